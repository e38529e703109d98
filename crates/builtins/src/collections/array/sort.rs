//! The parts of sorting that call no comparator: taking the elements out, the default order, and putting them back.

use super::{create, like};
use runtime::{Args, Chars, ElementsKind, JsString, Result, Value, ValueExt, Vm};
use std::cmp::Ordering;

/// `arraySortInput(object, length, skipsHoles)`: a new list of the elements, where `undefined` comes last. Its kind is
/// always the same, so that the code in `sort.js` sees one shape.
pub fn input(vm: &Vm, args: &Args) -> Result {
    let (object, length, skips_holes) = (vm.to_object(args[0])?, vm.to_length(args[1])?, args[2].is_truthy());
    let list = match like::dense_elements(vm, object, length) {
        Some(elements) => like::new_array(vm, ElementsKind::Packed, elements),
        None => {
            let list = vm.new_array_with_capacity(ElementsKind::Packed, 0);
            if skips_holes {
                like::each_present(vm, object, 0..length, true, &mut |_, value| {
                    vm.append(list, value);
                    Ok(())
                })?;
            } else {
                create::require_valid_length(vm, length)?;
                like::append_elements(vm, list, object, 0..length)?;
            }
            list
        }
    };
    let (elements, mut defined) = (list.elements_mut().unwrap_or_default(), 0);
    for index in 0..elements.len() {
        if !elements[index].is_undefined() {
            elements.swap(defined, index);
            defined += 1;
        }
    }
    Ok(list.into())
}

/// `arraySortOutput(list, object, length)`: stores the sorted list in the object, followed by holes. With no object it
/// makes an array.
pub fn output(vm: &Vm, args: &Args) -> Result {
    let (list, length) = (vm.to_object(args[0])?, vm.to_length(args[2])?);
    let values = || list.elements().unwrap_or_default();
    let Some(object) = args[1].as_object() else { return Ok(vm.new_array(values()).into()) };
    if u64::from(list.length()) == length && like::fast_elements(vm, object, length).is_some() {
        vm.widen_elements(object, like::kind_with(object.elements_kind(), values()));
        like::write(object, 0, values());
    } else {
        let (count, mut delete) = (list.length().into(), |index| like::set_or_delete(vm, object, index, None));
        like::each(vm, 0..count, &mut |index| like::set(vm, object, index, values()[index as usize]))?;
        match like::sparse_indices(vm, object, &(count..length)) {
            Some(indices) => indices.into_iter().try_for_each(delete)?,
            None => like::each(vm, count..length, &mut delete)?,
        }
    }
    Ok(object.into())
}

/// An element, with enough of its text packed into an integer that most comparisons need look no further.
struct Entry {
    prefix: u64,
    /// Nothing if the prefix is the whole text.
    text: Option<JsString>,
    value: Value,
}

/// `arraySortAsText(list)`: the order with no comparator, in which 10 comes before 9.
pub fn as_text(vm: &Vm, args: &Args) -> Result {
    let list = vm.to_object(args[0])?;
    let values = || list.elements_mut().unwrap_or_default();
    let count = values().partition_point(|value| !value.is_undefined());
    if count < 2 {
        return Ok(list.into());
    }
    let all_are_smis = values()[..count].iter().all(|value| value.is_smi());
    let mut entries = Vec::with_capacity(count);
    for index in 0..count {
        let value = values()[index];
        let text = (!all_are_smis).then(|| vm.to_string(value)).transpose()?;
        let prefix = text.map_or_else(|| pack_digits(value.as_smi().unwrap_or(0)), |text| pack_units(text.chars()));
        entries.push(Entry { prefix, text, value });
    }
    entries.sort_by(|a, b| {
        let whole = || a.text.zip(b.text).map_or(Ordering::Equal, |(a, b)| a.chars().cmp(&b.chars()));
        a.prefix.cmp(&b.prefix).then_with(whole)
    });
    values().iter_mut().zip(entries).for_each(|(target, entry)| *target = entry.value);
    Ok(list.into())
}

/// Five bits for each character of the integer's text.
fn pack_digits(integer: i32) -> u64 {
    let mut buffer = itoa::Buffer::new();
    let digits = buffer.format(integer).bytes();
    (1..).zip(digits).fold(0, |packed, (place, digit)| packed | u64::from(digit - b',') << (64 - 5 * place))
}

/// Eight bits for each of the first characters, up to and including the first that is too large to tell apart.
fn pack_units(text: Chars) -> u64 {
    let mut packed = [0; 8];
    for (byte, unit) in packed.iter_mut().zip(text.iter()) {
        *byte = unit.min(0xFF) as u8;
        if *byte == 0xFF {
            break;
        }
    }
    u64::from_be_bytes(packed)
}
