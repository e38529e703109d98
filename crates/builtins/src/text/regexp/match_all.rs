//! `matchAll` and its iterator.

use super::exec::{execute, step_past_empty_match};
use super::object::{RegExp, observed_flags, require_object};
use crate::install::{self};
use regexp::Flags;
use runtime::{Args, Builtin, Class, JsString, Object, Result, Value, ValueExt, Vm};

#[derive(Clone, Copy)]
struct Matches {
    /// Nothing once the iterator is done.
    matcher: Option<Object>,
    subject: JsString,
    flags: Flags,
}

runtime::impl_trace!(Matches { matcher, subject });

static METHODS: &[Builtin] = &[Builtin::function("%RegExpStringIterator%.prototype.next", 0, next)];

pub fn install(vm: &Vm) {
    let prototype = vm.prototype(Class::RegExpStringIterator);
    install::methods(vm, prototype, METHODS);
    install::to_string_tag(vm, prototype, "RegExp String Iterator");
}

/// <https://tc39.es/ecma262/#sec-regexp-prototype-%symbol.matchall%>
pub fn match_all(vm: &Vm, args: &Args) -> Result {
    let (object, subject) = (require_object(vm, "@@matchAll", args.this)?, vm.to_string(args[0])?);
    let (matcher, flags) = match RegExp::pristine(vm, object) {
        Some(regexp) => (regexp.duplicate(vm), regexp.flags()),
        None => {
            let constructor = vm.species_constructor(object, vm.constructor(Class::RegExp))?;
            let (letters, flags) = observed_flags(vm, object)?;
            (vm.construct(constructor, &[object.into(), letters.into()], None)?, flags)
        }
    };
    let last_index = vm.to_length(vm.get(object, vm.names.last_index)?)?;
    vm.set(matcher, vm.names.last_index, Value::number(last_index as f64))?;
    let matches = Matches { matcher: Some(matcher), subject, flags };
    Ok(vm.new_data_object(vm.instance_shape(Class::RegExpStringIterator), matches).into())
}

fn next(vm: &Vm, args: &Args) -> Result {
    let state = args.this.data::<Matches>().ok_or_else(|| install::incompatible_receiver(vm, args))?;
    let Matches { matcher, subject, flags } = *state.read();
    let result = matcher.map_or(Ok(None), |matcher| execute(vm, vm.root(matcher), subject))?;
    match matcher.zip(result).filter(|_| flags.contains(Flags::GLOBAL)) {
        Some((matcher, result)) => drop(step_past_empty_match(vm, matcher, result, subject, flags)?),
        None => state.write().matcher = None,
    }
    Ok(vm.iterator_result(result.map_or(Value::UNDEFINED, Value::from), result.is_none()).into())
}
