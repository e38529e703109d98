//! The methods that make a new array from the elements of others.

use super::{create, like, resize};
use runtime::{Args, ElementsKind, Object, Protector, Result, Value, ValueExt, Vm};
use smallvec::SmallVec;
use std::ops::Range;

pub fn slice(vm: &Vm, args: &Args) -> Result {
    let (object, length) = like::receiver(vm, args)?;
    Ok(species_slice(vm, object, length, like::relative_range(vm, args[0], args[1], length)?)?.into())
}

pub fn slice_shortcut(vm: &Vm, this: Value, start: Value, end: Value, _: Value) -> Option<Value> {
    let array = like::as_fast(vm, this).filter(|&array| create::has_no_species(vm, array))?;
    let is_plain = |bound: Value| bound.is_smi() || bound.is_undefined();
    let range =
        (is_plain(start) && is_plain(end)).then(|| like::relative_range(vm, start, end, array.length().into()))?;
    Some(like::new_array(vm, array.elements_kind(), &array.elements()?[like::narrow(&range.ok()?)]).into())
}

pub fn species_slice(vm: &Vm, object: Object, length: u64, range: Range<u64>) -> Result<Object> {
    let (constructor, count) = (create::species(vm, object)?, range.end - range.start);
    if constructor.is_none() {
        if let Some(elements) = like::fast_elements(vm, object, length) {
            return Ok(like::new_array(vm, object.elements_kind(), &elements[like::narrow(&range)]));
        }
        // As in `slice.call(arguments)`, or for a frozen array.
        let elements = object.elements().or_else(|| object.locked_elements());
        let elements = elements.filter(|all| range.end <= all.len() as u64 && object.hidden_value().is_none());
        if let Some(values) = elements.map(|all| &all[like::narrow(&range)]).filter(|all| !all.contains(&Value::HOLE)) {
            return Ok(vm.new_array(values));
        }
    }
    // An array of our own stays packed if it grows as it is filled.
    create::require_valid_length(vm, if constructor.is_none() { count } else { 0 })?;
    let result = create::create(vm, constructor, if constructor.is_none() { 0 } else { count })?;
    like::copy_elements(vm, object, range, result, 0)?;
    like::set_length(vm, result, count)?;
    Ok(result)
}

pub fn concat(vm: &Vm, args: &Args) -> Result {
    let object = like::require_receiver(vm, args)?;
    let (constructor, first) = (create::species(vm, object)?, Value::from(object));
    let items = || std::iter::once(&first).chain(args.values);
    if let Some(result) = constructor.is_none().then(|| concat_fast(vm, items())).flatten() {
        return Ok(result.into());
    }
    let (result, mut total) = (create::create(vm, constructor, 0)?, 0);
    for &item in items() {
        if let Some(source) = spreadable(vm, item)? {
            let length = vm.length_of(source)?;
            like::require_safe_length(vm, total + length)?;
            like::copy_elements(vm, source, 0..length, result, total)?;
            total += length;
        } else {
            like::require_safe_length(vm, total + 1)?;
            vm.create_property(result, vm.index_key(total), item)?;
            total += 1;
        }
    }
    like::set_length(vm, result, total)?;
    Ok(result.into())
}

/// <https://tc39.es/ecma262/#sec-isconcatspreadable>
fn spreadable(vm: &Vm, item: Value) -> Result<Option<Object>> {
    let Some(object) = item.as_object() else { return Ok(None) };
    let choice = vm.get(object, vm.symbols.is_concat_spreadable)?;
    Ok(if choice.is_undefined() { vm.is_array(item)? } else { choice.is_truthy() }.then_some(object))
}

/// Nothing if some item needs the generic path.
fn concat_fast<'a>(vm: &Vm, items: impl Iterator<Item = &'a Value>) -> Option<Object> {
    let (mut parts, mut kind) = (SmallVec::<&[Value], 4>::new(), ElementsKind::PackedSmi);
    for item in items {
        match item.as_object() {
            Some(array) if create::is_bare(vm, array) && like::is_fast(vm, array) => {
                parts.push(array.elements()?);
                kind = kind.join(array.elements_kind());
            }
            Some(object) if !is_single(vm, object) => return None,
            _ => {
                parts.push(std::slice::from_ref(item));
                kind = kind.join(ElementsKind::of(*item));
            }
        }
    }
    let fits = like::fits(parts.iter().map(|part| part.len() as u64).sum());
    (fits && vm.is_intact(Protector::ConcatSpreadable)).then(|| like::join_parts(vm, kind, &parts))
}

/// Whether an object is sure not to be spread, judging without running any JavaScript.
fn is_single(vm: &Vm, object: Object) -> bool {
    let has_no_say = |holder: Object| {
        !holder.kind().is_exotic() && vm.stored_property(holder, vm.symbols.is_concat_spreadable).is_none()
    };
    !object.is_array() && std::iter::successors(Some(object), |holder| holder.shape().prototype()).all(has_no_say)
}

/// The kind for a copy that is known to have no holes.
fn packed_kind(array: Object) -> ElementsKind {
    ElementsKind::FAST[array.elements_kind() as usize & !1]
}

pub fn to_reversed(vm: &Vm, args: &Args) -> Result {
    let (object, length) = like::receiver(vm, args)?;
    if let Some(elements) = like::dense_elements(vm, object, length) {
        let result = like::new_array(vm, packed_kind(object), elements);
        result.elements_mut().unwrap_or_default().reverse();
        return Ok(result.into());
    }
    create::require_valid_length(vm, length)?;
    let result = vm.new_array(&[]);
    like::each(vm, 0..length, &mut |turn| {
        vm.get_index(object, length - 1 - turn).map(|value| vm.append(result, value))
    })?;
    Ok(result.into())
}

pub fn to_spliced(vm: &Vm, args: &Args) -> Result {
    let (object, length) = like::receiver(vm, args)?;
    copy_replacing(vm, object, length, resize::spliced_range(vm, args, length)?, args.rest(2))
}

pub fn with(vm: &Vm, args: &Args) -> Result {
    let (object, length) = like::receiver(vm, args)?;
    let index = like::absolute_index(vm, args[0], length)?.filter(|&index| index < length);
    let index = index.ok_or_else(|| vm.range_error(format!("Invalid index : {}", vm.show(args[0]))))?;
    copy_replacing(vm, object, length, index..index + 1, &[args[1]])
}

/// A new array with the items in the place of a range, and no holes.
fn copy_replacing(vm: &Vm, object: Object, length: u64, range: Range<u64>, items: &[Value]) -> Result {
    let total = create::require_valid_length(vm, range.start + items.len() as u64 + (length - range.end))?;
    if let Some(elements) = like::dense_elements(vm, object, length).filter(|_| like::fits(total.into())) {
        let parts = [&elements[..range.start as usize], items, &elements[range.end as usize..]];
        return Ok(like::join_parts(vm, like::kind_with(packed_kind(object), items), &parts).into());
    }
    let result = vm.new_array(&[]);
    like::append_elements(vm, result, object, 0..range.start)?;
    items.iter().for_each(|&item| vm.append(result, item));
    like::append_elements(vm, result, object, range.end..length)?;
    Ok(result.into())
}
