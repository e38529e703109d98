//! The methods that take one character or one piece out of a string.

use super::{this_string, to_integer, to_position};
use crate::text::units;
use runtime::{Args, JsString, Result, Value, Vm};

/// A negative index becomes one past the end of any string.
#[inline(always)]
fn string_and_index(vm: &Vm, args: &Args) -> Result<(JsString, usize)> {
    Ok((this_string(vm, args)?, to_integer(vm, args[0])?.cast_unsigned() as usize))
}

pub fn at(vm: &Vm, args: &Args) -> Result {
    let (string, index) = (this_string(vm, args)?, to_integer(vm, args[0])?);
    let index = if index < 0 { string.len().wrapping_add_signed(index) } else { index as u32 };
    Ok(string.chars().get(index as usize).map_or(Value::UNDEFINED, |unit| vm.character_string(unit).into()))
}

pub fn char_at(vm: &Vm, args: &Args) -> Result {
    let (string, index) = string_and_index(vm, args)?;
    Ok(string.chars().get(index).map_or(vm.empty_string(), |unit| vm.character_string(unit)).into())
}

pub fn char_code_at(vm: &Vm, args: &Args) -> Result {
    let (string, index) = string_and_index(vm, args)?;
    Ok(string.chars().get(index).map_or(Value::NAN, |unit| Value::smi(unit.into())))
}

pub fn code_point_at(vm: &Vm, args: &Args) -> Result {
    let (string, index) = string_and_index(vm, args)?;
    Ok(units::code_point_at(string.chars(), index).map_or(Value::UNDEFINED, Value::from))
}

/// Like [`to_position`], but a negative one counts from the end.
#[inline(always)]
fn to_relative_position(vm: &Vm, value: Value, string: JsString, if_undefined: u32) -> Result<u32> {
    Ok(match to_integer(vm, value)? {
        _ if value.is_undefined() => if_undefined,
        index @ ..0 => string.len().saturating_add_signed(index),
        index => string.len().min(index as u32),
    })
}

pub fn slice(vm: &Vm, args: &Args) -> Result {
    let string = this_string(vm, args)?;
    let start = to_relative_position(vm, args[0], string, 0)?;
    let end = to_relative_position(vm, args[1], string, string.len())?;
    Ok(vm.substring(string, start, end.max(start)).into())
}

pub fn substr(vm: &Vm, args: &Args) -> Result {
    let string = this_string(vm, args)?;
    let start = to_relative_position(vm, args[0], string, 0)?;
    let length = to_position(vm, args[1], string, string.len())?;
    Ok(vm.substring(string, start, string.len().min(start + length)).into())
}

pub fn substring(vm: &Vm, args: &Args) -> Result {
    let string = this_string(vm, args)?;
    let (start, end) = (to_position(vm, args[0], string, 0)?, to_position(vm, args[1], string, string.len())?);
    Ok(vm.substring(string, start.min(end), start.max(end)).into())
}

pub fn trim(vm: &Vm, args: &Args, at_start: bool, at_end: bool) -> Result {
    let string = this_string(vm, args)?;
    let head = if at_end { string.chars().trim_end() } else { string.chars() };
    let kept = if at_start { head.trim_start() } else { head };
    Ok(vm.substring(string, (head.len() - kept.len()) as u32, head.len() as u32).into())
}
