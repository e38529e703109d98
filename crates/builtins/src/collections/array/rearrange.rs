//! The methods that overwrite elements in place.

use super::like;
use runtime::{Args, Attributes, ElementsKind, Key, Object, Result, Value, Vm};
use std::ops::Range;

pub fn reverse(vm: &Vm, args: &Args) -> Result {
    let (object, length) = like::receiver(vm, args)?;
    match like::fast_elements(vm, object, length) {
        Some(elements) => elements.reverse(),
        None => like::each(vm, 0..length / 2, &mut |lower| {
            let upper = length - 1 - lower;
            let values = (like::get_if_present(vm, object, lower)?, like::get_if_present(vm, object, upper)?);
            if values != (None, None) {
                like::set_or_delete(vm, object, lower, values.1)?;
                like::set_or_delete(vm, object, upper, values.0)?;
            }
            Ok(())
        })?,
    }
    Ok(object.into())
}

pub fn fill(vm: &Vm, args: &Args) -> Result {
    let ((object, length), value) = (like::receiver(vm, args)?, args[0]);
    let range = like::relative_range(vm, args[1], args[2], length)?;
    if range == (0..length) {
        allocate_if_blank(vm, object, length)?;
    }
    if like::fast_elements(vm, object, length).is_none() || range.is_empty() {
        like::each(vm, range, &mut |index| like::set(vm, object, index, value))?;
        return Ok(object.into());
    }
    vm.widen_elements(object, ElementsKind::of(value));
    let encoded = object.elements_kind().encode(value).unwrap_or(value);
    object.elements_mut().unwrap_or_default()[like::narrow(&range)].fill(encoded);
    object.barrier();
    Ok(object.into())
}

/// A very long `new Array(length)` starts as an empty table. This gives it fast elements, which the caller must fill,
/// so that they need not pass through the table one by one.
fn allocate_if_blank(vm: &Vm, array: Object, length: u64) -> Result<()> {
    let is_blank = array.is_array() && array.plain_table_size() == Some(0) && u64::from(array.length()) == length;
    let can_grow = || array.shape().root().extensible && vm.validity(array.shape()).no_elements();
    if is_blank && length != 0 && like::fits(length) && can_grow() {
        vm.reserve(length * size_of::<Value>() as u64)?;
        vm.set_array_length(array, 0);
        vm.put(array, Key::Index(0), 0, Attributes::DEFAULT);
        vm.reserve_elements(array, length as u32);
        array.set_length_unchecked(length as u32);
    }
    Ok(())
}

/// The source and the target that the arguments of `copyWithin` select.
pub fn copied_range(vm: &Vm, args: &Args, length: u64) -> Result<(Range<u64>, u64)> {
    let to = vm.to_relative_index(args[0], length, 0)?;
    let from = like::relative_range(vm, args[1], args[2], length)?;
    Ok((from.start..from.end.min(from.start + length - to), to))
}

pub fn copy_within(vm: &Vm, args: &Args) -> Result {
    let (object, length) = like::receiver(vm, args)?;
    let (from, to) = copied_range(vm, args, length)?;
    match like::fast_elements(vm, object, length) {
        Some(elements) => elements.copy_within(like::narrow(&from), to as usize),
        None => like::move_elements(vm, object, from.clone(), to, from.start < to && to < from.end)?,
    }
    Ok(object.into())
}
