//! The methods that make a typed array from another.

use super::construct::species_create;
use super::{allocate, bytes, overwrite, receiver, this};
use crate::collections::array::like;
use crate::collections::binary::{View, method_name};
use runtime::{Args, Object, Result, Value, Vm};

pub fn duplicate(vm: &Vm, array: Object) -> Result<Object> {
    let copy = allocate(vm, array.elements_kind(), array.length().into())?;
    bytes(copy).copy_from_slice(bytes(array));
    Ok(copy)
}

pub fn slice(vm: &Vm, args: &Args) -> Result {
    let (array, length) = receiver(vm, args)?;
    let range = like::relative_range(vm, args[0], args[1], length)?;
    let result = species_create(vm, array, &[(range.end - range.start).into()], &|| method_name(args))?;
    if range.is_empty() {
        return Ok(result.into());
    }
    let (start, end) = (range.start as u32, range.end.min(receiver(vm, args)?.1) as u32);
    // A subclass can return a view on the same buffer, and then the order of copying shows.
    if result.elements_kind() == array.elements_kind() && !overwrite::overlap(result, array) {
        let size = array.elements_kind().size() as usize;
        let source = bytes(array).get(start as usize * size..end as usize * size).unwrap_or_default();
        bytes(result)[..source.len()].copy_from_slice(source);
    } else {
        overwrite::convert(vm, result, 0, array, start..end);
    }
    Ok(result.into())
}

pub fn subarray(vm: &Vm, args: &Args) -> Result {
    let array = this(vm, args)?;
    let (view, buffer) = View::of(array).zip(View::buffer_of(vm, array)).expect("a typed array has a view");
    let range = like::relative_range(vm, args[0], args[1], array.length().into())?;
    let offset = u64::from(view.offset) + range.start * u64::from(array.elements_kind().size());
    let arguments = [buffer.into(), offset.into(), (range.end - range.start).into()];
    let follows_end = view.fixed_length.is_none() && args[1].is_undefined();
    Ok(species_create(vm, array, &arguments[..if follows_end { 2 } else { 3 }], &|| method_name(args))?.into())
}

pub fn with(vm: &Vm, args: &Args) -> Result {
    let (array, length) = receiver(vm, args)?;
    let (index, kind) = (like::absolute_index(vm, args[0], length)?, array.elements_kind());
    let value = vm.to_typed_value(kind, args[1])?;
    let index = index.filter(|&index| index < array.length().into());
    let index = index.ok_or_else(|| vm.range_error("Invalid typed array index"))?;
    let result = allocate(vm, kind, length)?;
    let kept = bytes(result).len().min(bytes(array).len());
    bytes(result)[..kept].copy_from_slice(&bytes(array)[..kept]);
    // The conversions may have shrunk the array, and what it has lost reads as `undefined`.
    (array.length().into()..length).try_for_each(|lost| like::set(vm, result, lost, Value::UNDEFINED))?;
    result.set_typed_element(index as u32, value);
    Ok(result.into())
}
