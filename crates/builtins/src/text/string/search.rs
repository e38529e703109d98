//! The methods that look for one string in another.

use super::{method_name, method_of, require_this, this_string, to_position};
use crate::text::regexp::{RegExp, is_regexp};
use crate::text::units::{find, find_last, occurs_at};
use runtime::{Args, ElementsKind, JsString, Result, Storage, Value, ValueExt, Vm};

fn index_or_minus_one(index: Option<usize>) -> Value {
    Value::smi(index.map_or(-1, |index| index as i32))
}

/// The first argument of a method that would mislead if it took a regular expression as text.
#[inline]
fn needle(vm: &Vm, args: &Args) -> Result<JsString> {
    if args[0].is_object() && is_regexp(vm, args[0])? {
        return Err(vm.type_error(format!("First argument to {} must not be a regular expression", method_name(args))));
    }
    vm.to_string(args[0])
}

pub fn index_of(vm: &Vm, args: &Args) -> Result {
    let (string, needle) = (this_string(vm, args)?, vm.to_string(args[0])?);
    let from = to_position(vm, args[1], string, 0)?;
    Ok(index_or_minus_one(find(string.chars(), needle.chars(), from as usize)))
}

pub fn last_index_of(vm: &Vm, args: &Args) -> Result {
    let (string, needle, from) = (this_string(vm, args)?, vm.to_string(args[0])?, vm.to_number(args[1])?);
    let from = if from.is_nan() { usize::MAX } else { from as usize };
    Ok(index_or_minus_one(find_last(string.chars(), needle.chars(), from)))
}

pub fn includes(vm: &Vm, args: &Args) -> Result {
    let (string, needle) = (this_string(vm, args)?, needle(vm, args)?);
    let from = to_position(vm, args[1], string, 0)?;
    Ok(find(string.chars(), needle.chars(), from as usize).is_some().into())
}

pub fn starts_with(vm: &Vm, args: &Args) -> Result {
    let (string, needle) = (this_string(vm, args)?, needle(vm, args)?);
    let start = to_position(vm, args[1], string, 0)?;
    Ok(occurs_at(string.chars(), needle.chars(), start as usize).into())
}

pub fn ends_with(vm: &Vm, args: &Args) -> Result {
    let (string, needle) = (this_string(vm, args)?, needle(vm, args)?);
    let start = to_position(vm, args[1], string, string.len())?.checked_sub(needle.len());
    Ok(start.is_some_and(|start| occurs_at(string.chars(), needle.chars(), start as usize)).into())
}

pub fn split(vm: &Vm, args: &Args) -> Result {
    let this = require_this(vm, args)?;
    if let Some((subject, regexp)) = this.as_string().zip(RegExp::pristine(vm, args[0]))
        && args[1].is_undefined()
    {
        return regexp.split(vm, subject, u32::MAX);
    } else if let Some(method) = method_of(vm, args[0], vm.symbols.split)? {
        return vm.call(method, args[0], &[this, args[1]]);
    }
    let string = vm.to_string(this)?;
    let limit = if args[1].is_undefined() { u32::MAX } else { vm.to_uint32(args[1])? };
    let (separator, text) = (vm.to_string(args[0])?.chars(), string.chars());
    if separator.is_empty() {
        let count = limit.min(string.len());
        if count > Storage::MAX_CAPACITY {
            return Err(vm.range_error("Invalid array length"));
        }
        vm.reserve(u64::from(count) * size_of::<Value>() as u64)?;
        let pieces = vm.new_array_with_capacity(ElementsKind::Packed, count);
        text.iter().take(limit as usize).for_each(|unit| vm.append(pieces, vm.character_string(unit).into()));
        return Ok(pieces.into());
    }
    let (pieces, mut start) = (vm.new_array_with_capacity(ElementsKind::Packed, 4), 0);
    while pieces.length() < limit {
        let _scope = vm.scope();
        let found = find(text, separator, start).filter(|_| !args[0].is_undefined());
        vm.append(pieces, vm.substring(string, start as u32, found.unwrap_or(text.len()) as u32).into());
        let Some(end) = found else { break };
        start = end + separator.len();
    }
    Ok(pieces.into())
}
