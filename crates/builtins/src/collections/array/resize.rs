//! The methods that change an array's length.

use super::{copy, like};
use runtime::{Args, MAX_SAFE_INTEGER, Object, Result, Value, Vm};
use std::ops::Range;

pub fn push(vm: &Vm, args: &Args) -> Result {
    let (object, length) = like::receiver(vm, args)?;
    let total = length + args.len() as u64;
    if like::is_fast(vm, object) && like::fits(total) {
        args.values.iter().for_each(|&value| vm.append(object, value));
        return Ok(total.into());
    }
    if total > MAX_SAFE_INTEGER {
        return Err(vm.type_error(format!(
            "Pushing {} elements on an array-like of length {length} is disallowed, as the total surpasses 2**53-1",
            args.len()
        )));
    }
    replace(vm, object, length, length..length, args.values)
}

pub fn pop(vm: &Vm, args: &Args) -> Result {
    let (object, length) = like::receiver(vm, args)?;
    remove_one(vm, object, length, length.saturating_sub(1))
}

pub fn pop_shortcut(vm: &Vm, this: Value, _: Value, _: Value, _: Value) -> Option<Value> {
    let array = like::as_fast(vm, this)?;
    let last = *array.elements()?.last()?;
    array.set_length_unchecked(array.length() - 1);
    Some(last.hole_to_undefined())
}

pub fn shift(vm: &Vm, args: &Args) -> Result {
    let (object, length) = like::receiver(vm, args)?;
    remove_one(vm, object, length, 0)
}

pub fn shift_shortcut(vm: &Vm, this: Value, _: Value, _: Value, _: Value) -> Option<Value> {
    let array = like::as_fast(vm, this)?;
    let first = *array.elements()?.first()?;
    replace_fast(vm, array, 0..1, &[]);
    Some(first.hole_to_undefined())
}

fn remove_one(vm: &Vm, object: Object, length: u64, index: u64) -> Result {
    let value = if length == 0 { Value::UNDEFINED } else { vm.get_index(object, index)? };
    replace(vm, object, length, index..length.min(index + 1), &[])?;
    Ok(value)
}

pub fn unshift(vm: &Vm, args: &Args) -> Result {
    let (object, length) = like::receiver(vm, args)?;
    like::require_safe_length(vm, length + args.len() as u64)?;
    replace(vm, object, length, 0..0, args.values)
}

pub fn splice(vm: &Vm, args: &Args) -> Result {
    let (object, length) = like::receiver(vm, args)?;
    let range = spliced_range(vm, args, length)?;
    let removed = copy::species_slice(vm, object, length, range.clone())?;
    replace(vm, object, length, range, args.rest(2))?;
    Ok(removed.into())
}

/// What the arguments of `splice` or `toSpliced` remove.
pub fn spliced_range(vm: &Vm, args: &Args, length: u64) -> Result<Range<u64>> {
    let start = vm.to_relative_index(args[0], length, 0)?;
    let count = if args.len() == 1 { length } else { vm.to_length(args[1])? }.min(length - start);
    like::require_safe_length(vm, length - count + args.rest(2).len() as u64)?;
    Ok(start..start + count)
}

/// Puts the items in the place of a range, and gives the new length. Every method here comes down to this.
fn replace(vm: &Vm, object: Object, length: u64, range: Range<u64>, items: &[Value]) -> Result {
    let items_end = range.start + items.len() as u64;
    let total = items_end + (length - range.end);
    if like::fast_elements(vm, object, length).is_some() && like::fits(total) {
        replace_fast(vm, object, like::narrow(&range), items);
        return Ok(total.into());
    }
    if total != length {
        like::move_elements(vm, object, range.end..length, items_end, total > length)?;
    }
    like::each(vm, 0..length.saturating_sub(total), &mut |turn| {
        like::set_or_delete(vm, object, length - 1 - turn, None)
    })?;
    (range.start..).zip(items).try_for_each(|(index, &item)| like::set(vm, object, index, item))?;
    like::set_length(vm, object, total)?;
    Ok(total.into())
}

/// Moves whichever side of the range is shorter, so that an array works as a queue from either end.
fn replace_fast(vm: &Vm, array: Object, range: Range<usize>, items: &[Value]) {
    /// Below this, moving the tail is quicker than giving up capacity at the front.
    const SHORTEST_SHIFTED: usize = 16;
    let length = array.length() as usize;
    let total = length - range.len() + items.len();
    let elements = || array.elements_mut().unwrap_or_default();
    vm.widen_elements(array, like::kind_with(array.elements_kind(), items));
    let moves_head = range.start + SHORTEST_SHIFTED < length - range.end;
    if moves_head && total < length {
        move_within(elements(), 0..range.start, length - total);
        array.shift_elements((length - total) as u32);
    } else if moves_head && total > length {
        array.unshift_elements(vm, (total - length) as u32);
        move_within(elements(), total - length..total - length + range.start, 0);
    } else if total != length {
        vm.reserve_elements(array, total as u32);
        array.set_length_unchecked(total.max(length) as u32);
        move_within(elements(), range.end..length, range.start + items.len());
        array.set_length_unchecked(total as u32);
    }
    if !items.is_empty() {
        like::write(array, range.start, items);
    }
}

/// In wasm a bulk copy is a call into the host, which is not worth making for a few values.
#[inline]
fn move_within(elements: &mut [Value], from: Range<usize>, to: usize) {
    let start = from.start;
    match from.len() {
        17.. => elements.copy_within(from, to),
        _ if to < start => from.for_each(|index| elements[to + index - start] = elements[index]),
        _ => from.rev().for_each(|index| elements[to + index - start] = elements[index]),
    }
}
