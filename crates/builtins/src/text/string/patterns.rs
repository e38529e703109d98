//! The methods that hand their work to a regular expression, or to anything with the right symbol.

use super::require_this;
use crate::text::regexp::{self, RegExp};
use ::regexp::Flags;
use runtime::{Args, Name, Object, Result, Value, ValueExt, Vm};

/// The method by which a pattern takes over. A primitive is never asked for one.
pub fn method_of(vm: &Vm, pattern: Value, symbol: Name) -> Result<Option<Object>> {
    if pattern.is_object() { vm.get_method(pattern, symbol) } else { Ok(None) }
}

/// `matchAll` and `replaceAll` refuse a regular expression that would stop at the first match.
pub fn require_global(vm: &Vm, method: &str, pattern: Value) -> Result<()> {
    let is_global = match RegExp::pristine(vm, pattern) {
        Some(regexp) => regexp.flags().contains(Flags::GLOBAL),
        None if regexp::is_regexp(vm, pattern)? => {
            let flags = vm.get(pattern, vm.names.flags)?;
            if flags.is_nullish() {
                let complaint = format!("The .flags property of the argument to {method} cannot be null or undefined");
                return Err(vm.type_error(complaint));
            }
            vm.to_string(flags)?.chars().iter().any(|letter| letter == u16::from(b'g'))
        }
        None => true,
    };
    if is_global { Ok(()) } else { Err(vm.type_error(format!("{method} called with a non-global RegExp argument"))) }
}

fn delegate(vm: &Vm, args: &Args, symbol: Name, flags: Value) -> Result {
    let this = require_this(vm, args)?;
    if let Some(method) = method_of(vm, args[0], symbol)? {
        return vm.call(method, args[0], &[this]);
    }
    let subject = vm.to_string(this)?;
    vm.invoke(regexp::create(vm, args[0], flags)?, symbol, &[subject.into()])
}

pub fn match_(vm: &Vm, args: &Args) -> Result {
    match args.this.as_string().zip(RegExp::pristine(vm, args[0])) {
        Some((subject, regexp)) => regexp.match_(vm, subject),
        None => delegate(vm, args, vm.symbols.match_, Value::UNDEFINED),
    }
}

pub fn search(vm: &Vm, args: &Args) -> Result {
    match args.this.as_string().zip(RegExp::pristine(vm, args[0])) {
        Some((subject, regexp)) => regexp.search(vm, subject),
        None => delegate(vm, args, vm.symbols.search, Value::UNDEFINED),
    }
}

pub fn match_all(vm: &Vm, args: &Args) -> Result {
    require_this(vm, args)?;
    require_global(vm, "String.prototype.matchAll", args[0])?;
    delegate(vm, args, vm.symbols.match_all, vm.character_string(b'g'.into()).into())
}
