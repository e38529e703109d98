//! The steps that the methods share: generic ones for any array-like, and bulk ones for fast elements.

use runtime::{Args, ElementsKind, MAX_SAFE_INTEGER, Object, Result, Storage, Value, ValueExt, Vm};
use std::ops::Range;

/// Whether the object is an array that is nothing more than its run of elements: a hole inherits no value and no
/// setter, and every element can be written, added and deleted.
#[inline]
pub fn is_fast(vm: &Vm, object: Object) -> bool {
    object.is_array() && object.elements_kind().is_fast() && vm.validity(object.shape()).no_elements()
}

/// The value, if it is an array that [`is_fast`].
#[inline]
pub fn as_fast(vm: &Vm, value: Value) -> Option<Object> {
    value.as_object().filter(|&object| is_fast(vm, object))
}

/// The elements of a fast array, holes included, if it still has the length that was read earlier.
#[inline]
pub fn fast_elements<'a>(vm: &Vm, object: Object, length: u64) -> Option<&'a mut [Value]> {
    (is_fast(vm, object) && u64::from(object.length()) == length).then(|| object.elements_mut())?
}

/// Like [`fast_elements`], for reading only, which a frozen or sealed array allows too.
#[inline]
pub fn readable_elements<'a>(vm: &Vm, object: Object, length: u64) -> Option<&'a [Value]> {
    let locked = || object.locked_elements().filter(|all| object.is_array() && all.len() as u64 == length);
    fast_elements(vm, object, length).map(|all| &*all).or_else(locked)
}

/// Like [`fast_elements`], for an array with no holes.
pub fn dense_elements<'a>(vm: &Vm, object: Object, length: u64) -> Option<&'a mut [Value]> {
    fast_elements(vm, object, length).filter(|all| !object.elements_kind().is_holey() || !all.contains(&Value::HOLE))
}

/// Whether fast elements can be this long.
#[inline]
pub fn fits(length: u64) -> bool {
    length <= Storage::MAX_CAPACITY.into()
}

/// The narrowest kind that covers `kind` and holds the values, none of which is the hole.
#[inline]
pub fn kind_with(kind: ElementsKind, values: &[Value]) -> ElementsKind {
    if kind < ElementsKind::Packed && values.iter().any(|value| !value.is_number()) {
        kind.join(ElementsKind::Packed)
    } else if kind.is_smi() && values.iter().any(|value| value.is_double()) {
        kind.join(ElementsKind::PackedDouble)
    } else {
        kind
    }
}

/// A new array of values that are already stored as `kind` stores them.
#[inline]
pub fn new_array(vm: &Vm, kind: ElementsKind, values: &[Value]) -> Object {
    vm.root(Object::new_array(vm, vm.array_shape(kind), values, values.len() as u32))
}

/// Overwrites fast elements, whose kind is wide enough for the values.
#[inline]
pub fn write(array: Object, start: usize, values: &[Value]) {
    let kind = array.elements_kind();
    let targets = &mut array.elements_mut().unwrap_or_default()[start..start + values.len()];
    if kind.is_double() || values.len() <= 4 {
        targets.iter_mut().zip(values).for_each(|(target, &value)| *target = kind.encode(value).unwrap_or(value));
    } else {
        targets.copy_from_slice(values);
    }
    if kind >= ElementsKind::Packed {
        array.barrier();
    }
}

/// A new array of a kind that is wide enough for all the parts, which together [`fits`].
pub fn join_parts(vm: &Vm, kind: ElementsKind, parts: &[&[Value]]) -> Object {
    let length = parts.iter().map(|part| part.len() as u32).sum();
    let array = vm.new_array_with_capacity(kind, length);
    array.set_length_unchecked(length);
    let mut start = 0;
    for part in parts {
        write(array, start, part);
        start += part.len();
    }
    array
}

/// Adds values, none of them the hole, to the end of a new array.
pub fn append_all(vm: &Vm, array: Object, values: &[Value]) {
    let (length, total) = (array.length(), u64::from(array.length()) + values.len() as u64);
    if !array.elements_kind().is_fast() || !fits(total) {
        return values.iter().for_each(|&value| vm.append(array, value));
    }
    vm.widen_elements(array, kind_with(array.elements_kind(), values));
    vm.reserve_elements(array, total as u32);
    array.set_length_unchecked(total as u32);
    write(array, length as usize, values);
}

/// `this` as an object, and its length.
#[inline]
pub fn receiver(vm: &Vm, args: &Args) -> Result<(Object, u64)> {
    let object = vm.to_object(args.this)?;
    Ok((object, vm.length_of(object)?))
}

/// For the few methods whose error V8 words with their name.
#[inline]
pub fn require_receiver(vm: &Vm, args: &Args) -> Result<Object> {
    if args.this.is_nullish() {
        let name = args.callee.builtin().map_or("", |builtin| builtin.name);
        return Err(vm.type_error(format!("{name} called on null or undefined")));
    }
    args.this.as_object().map_or_else(|| vm.to_object(args.this), Ok)
}

pub fn require_safe_length(vm: &Vm, length: u64) -> Result<u64> {
    if length > MAX_SAFE_INTEGER { Err(vm.type_error("Invalid array length")) } else { Ok(length) }
}

/// The first index for which `test` holds. Each turn is a safepoint, and has a root scope of its own.
pub fn find(vm: &Vm, indices: Range<u64>, test: &mut dyn FnMut(u64) -> Result<bool>) -> Result<Option<u64>> {
    let scope = vm.scope();
    for index in indices {
        scope.clear();
        vm.poll()?;
        if test(index)? {
            return Ok(Some(index));
        }
    }
    Ok(None)
}

/// Like [`find`], for a loop that runs to its end.
pub fn each(vm: &Vm, indices: Range<u64>, visit: &mut dyn FnMut(u64) -> Result<()>) -> Result<()> {
    find(vm, indices, &mut |index| visit(index).map(|()| false)).map(drop)
}

/// The indices in the range at which a mostly empty array has elements, if finding and reading them runs no JavaScript.
/// With these, a method on `new Array(1e9)` takes as long as there are elements, and not a minute.
pub fn sparse_indices(vm: &Vm, object: Object, range: &Range<u64>) -> Option<Vec<u64>> {
    let is_sparse = object.is_array() && (object.plain_table_size()? as u64) < (range.end - range.start) / 16;
    let indices = || object.stored_indices().into_iter().map(u64::from).filter(|index| range.contains(index)).collect();
    (is_sparse && vm.validity(object.shape()).no_elements()).then(indices)
}

/// Visits the elements in the range that are no holes. `visit` runs no JavaScript, unless `may_skip` is false.
pub fn each_present(
    vm: &Vm,
    object: Object,
    range: Range<u64>,
    may_skip: bool,
    visit: &mut dyn FnMut(u64, Value) -> Result<()>,
) -> Result<()> {
    let mut try_index = |index| get_if_present(vm, object, index)?.map_or(Ok(()), |value| visit(index, value));
    match may_skip.then(|| sparse_indices(vm, object, &range)).flatten() {
        Some(indices) => indices.into_iter().try_for_each(try_index),
        None => each(vm, range, &mut try_index),
    }
}

/// Nothing for a hole.
pub fn get_if_present(vm: &Vm, object: Object, index: u64) -> Result<Option<Value>> {
    let key = vm.index_key(index);
    match (!object.kind().is_exotic()).then(|| vm.ordinary_get_own_property(object, key)).flatten() {
        Some(own) => vm.read_property(own, object.into()).map(Some),
        None => vm.has_property(object, key)?.then(|| vm.get(object, key)).transpose(),
    }
}

pub fn set(vm: &Vm, object: Object, index: u64, value: Value) -> Result<()> {
    vm.set(object, vm.index_key(index), value)
}

pub fn set_or_delete(vm: &Vm, object: Object, index: u64, value: Option<Value>) -> Result<()> {
    let key = vm.index_key(index);
    match value {
        Some(value) => vm.set(object, key, value),
        None if vm.delete(object, key)? => Ok(()),
        None => Err(vm.cannot_delete(object, key)),
    }
}

pub fn set_length(vm: &Vm, object: Object, length: u64) -> Result<()> {
    vm.set(object, vm.names.length, length)
}

/// Moves elements and holes within an object, from whichever end leaves none overwritten before it is read.
pub fn move_elements(vm: &Vm, object: Object, from: Range<u64>, to: u64, backwards: bool) -> Result<()> {
    let count = from.end - from.start;
    each(vm, 0..count, &mut |turn| {
        let offset = if backwards { count - 1 - turn } else { turn };
        set_or_delete(vm, object, to + offset, get_if_present(vm, object, from.start + offset)?)
    })
}

/// Creates a property in `target` for each element that `source` has.
pub fn copy_elements(vm: &Vm, source: Object, from: Range<u64>, target: Object, to: u64) -> Result<()> {
    let first = from.start;
    each_present(vm, source, from, target.is_array() && target != source, &mut |index, value| {
        vm.create_property(target, vm.index_key(to + index - first), value)
    })
}

/// Appends elements to a new array, reading holes as `undefined`.
pub fn append_elements(vm: &Vm, target: Object, source: Object, from: Range<u64>) -> Result<()> {
    each(vm, from, &mut |index| vm.get_index(source, index).map(|value| vm.append(target, value)))
}

/// An index that counts from the end if it is negative. Nothing if it is before the start.
pub fn absolute_index(vm: &Vm, index: Value, length: u64) -> Result<Option<u64>> {
    let index = vm.to_number(index)? as i64;
    Ok(if index < 0 { length.checked_add_signed(index) } else { Some(index as u64) })
}

/// The range that a `start` and an `end` argument select.
pub fn relative_range(vm: &Vm, start: Value, end: Value, length: u64) -> Result<Range<u64>> {
    let start = vm.to_relative_index(start, length, 0)?;
    Ok(start..vm.to_relative_index(end, length, length)?.max(start))
}

/// A range that is known to lie within memory.
#[inline]
pub fn narrow(range: &Range<u64>) -> Range<usize> {
    range.start as usize..range.end as usize
}
