//! Replacing through an object's own `exec`, whose results may be anything.
//!
//! <https://tc39.es/ecma262/#sec-regexp.prototype-%symbol.replace%>

use super::template::{self, Part};
use super::{Finder, Replacement, Splicer};
use crate::text::regexp::{RegExp, execute, observed_flags, step_past_empty_match};
use regexp::Flags;
use runtime::{JsString, MOST_ARGUMENTS, Object, Result, StringBuilder, Value, ValueExt, Vm};

pub fn replace(vm: &Vm, object: Object, subject: JsString, replacement: Replacement) -> Result {
    let (_, flags) = observed_flags(vm, object)?;
    if flags.contains(Flags::GLOBAL) {
        vm.set(object, vm.names.last_index, 0)?;
    }
    // A subclass, or an object with more properties, mostly leaves `exec` and the flags as they are.
    let exec = vm.peek(object, vm.names.exec).and_then(|exec| exec.as_object()?.builtin());
    if let (Replacement::Template(template), Some(regexp)) = (replacement, RegExp::of(object))
        && regexp.flags() == flags
        && exec.is_some_and(|exec| exec.name == "RegExp.prototype.exec")
    {
        return Finder::Pristine(regexp).replace_by_template(vm, subject, template);
    }
    let (results, mut splicer) = (all_results(vm, object, subject, flags)?, Splicer::new(subject));
    for index in 0..results.length() {
        let _scope = vm.scope();
        vm.poll()?;
        let found = Found::read(vm, vm.to_object(vm.get_index(results, index.into())?)?, subject)?;
        let text = match replacement {
            Replacement::Function(function) => {
                let named = Some(found.named).filter(|named| !named.is_undefined());
                let arguments = [&found.groups[..], &[found.start.into(), subject.into()], named.as_slice()].concat();
                vm.to_string(vm.call(function, Value::UNDEFINED, &arguments)?)?
            }
            Replacement::Template(template) => found.expand(vm, template, subject)?,
        };
        if found.start >= splicer.consumed {
            splicer.cut(found.start, found.end).push_string(text);
        }
    }
    splicer.finish(vm)
}

fn all_results(vm: &Vm, object: Object, subject: JsString, flags: Flags) -> Result<Object> {
    let (results, scope) = (vm.new_array(&[]), vm.scope());
    while let Some(result) = execute(vm, object, subject)? {
        vm.append(results, result.into());
        if !flags.contains(Flags::GLOBAL) {
            break;
        }
        step_past_empty_match(vm, object, result, subject, flags)?;
        scope.clear();
        vm.poll()?;
    }
    Ok(results)
}

/// What one result claims. Its end may lie past the subject's.
struct Found {
    start: u32,
    end: u32,
    /// Strings and `undefined`, starting with the whole match.
    groups: Vec<Value>,
    named: Value,
}

impl Found {
    fn read(vm: &Vm, result: Object, subject: JsString) -> Result<Found> {
        let length = vm.length_of(result)?;
        let matched = vm.to_string(vm.get_index(result, 0)?)?;
        let start = (vm.to_number(vm.get(result, vm.names.index)?)? as u32).min(subject.len());
        if length > MOST_ARGUMENTS as u64 {
            return Err(vm.stack_overflow());
        }
        let mut groups = vec![matched.into()];
        for index in 1..length {
            groups.push(text_or_undefined(vm, vm.get_index(result, index)?)?);
        }
        Ok(Found { start, end: start + matched.len(), groups, named: vm.get(result, vm.names.groups)? })
    }

    fn expand(&self, vm: &Vm, template: JsString, subject: JsString) -> Result<JsString> {
        let named = if self.named.is_undefined() { self.named } else { vm.to_object(self.named)?.into() };
        let mut output = StringBuilder::default();
        for part in template::parse(template.chars(), self.groups.len(), named.is_object()) {
            let piece = match part {
                Part::Text(text) => vm.string_from_chars(text).into(),
                Part::Before => vm.substring(subject, 0, self.start).into(),
                Part::After => vm.substring(subject, self.end.min(subject.len()), subject.len()).into(),
                Part::Group(group) => self.groups[group],
                Part::Named(name) => text_or_undefined(vm, vm.get(named, vm.key_from_chars(name))?)?,
            };
            piece.as_string().inspect(|&piece| output.push_string(piece));
        }
        output.finish(vm)
    }
}

fn text_or_undefined(vm: &Vm, value: Value) -> Result {
    if value.is_undefined() { Ok(value) } else { vm.to_string(value).map(Value::from) }
}
