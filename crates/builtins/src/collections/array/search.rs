//! Finding an element by its index or by its value. Typed arrays search with the same code.

use super::like;
use crate::collections::binary::typed_array;
use runtime::{Args, ElementsKind, Object, Result, Value, ValueExt, Vm, same_value_zero, strict_equals};
use std::ops::Range;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Search {
    IndexOf,
    LastIndexOf,
    /// Unlike the others, it finds NaN, and finds `undefined` in a hole.
    Includes,
}

pub fn at(vm: &Vm, args: &Args) -> Result {
    let (object, length) = like::receiver(vm, args)?;
    element_at(vm, object, length, args[0])
}

pub fn at_shortcut(vm: &Vm, this: Value, index: Value, _: Value, _: Value) -> Option<Value> {
    let (elements, index) = (like::as_fast(vm, this)?.elements()?, index.as_smi()? as isize);
    let index = if index < 0 { elements.len().wrapping_add_signed(index) } else { index as usize };
    Some(elements.get(index)?.hole_to_undefined())
}

pub fn element_at(vm: &Vm, object: Object, length: u64, index: Value) -> Result {
    let index = like::absolute_index(vm, index, length)?.filter(|&index| index < length);
    index.map_or(Ok(Value::UNDEFINED), |index| vm.get_index(object, index))
}

pub fn index_of(vm: &Vm, args: &Args) -> Result {
    let object = like::require_receiver(vm, args)?;
    search(vm, args, object, vm.length_of(object)?, Search::IndexOf)
}

pub fn last_index_of(vm: &Vm, args: &Args) -> Result {
    let (object, length) = like::receiver(vm, args)?;
    search(vm, args, object, length, Search::LastIndexOf)
}

pub fn includes(vm: &Vm, args: &Args) -> Result {
    let (object, length) = like::receiver(vm, args)?;
    search(vm, args, object, length, Search::Includes)
}

pub fn index_of_shortcut(vm: &Vm, this: Value, wanted: Value, from: Value, _: Value) -> Option<Value> {
    let array = like::as_fast(vm, this).filter(|_| from.is_undefined())?;
    Some(scan(array.elements()?, array, wanted, Search::IndexOf).map_or(Value::smi(-1), Value::from))
}

pub fn includes_shortcut(vm: &Vm, this: Value, wanted: Value, from: Value, _: Value) -> Option<Value> {
    let array = like::as_fast(vm, this).filter(|_| from.is_undefined())?;
    Some(scan(array.elements()?, array, wanted, Search::Includes).is_some().into())
}

pub fn search(vm: &Vm, args: &Args, object: Object, length: u64, how: Search) -> Result {
    let range = match how {
        _ if length == 0 || args.len() < 2 => 0..length,
        Search::LastIndexOf => 0..like::absolute_index(vm, args[1], length)?.map_or(0, |last| length.min(last + 1)),
        _ => vm.to_relative_index(args[1], length, 0)?..length,
    };
    let found = match like::readable_elements(vm, object, length) {
        Some(elements) => {
            let offset = scan(&elements[like::narrow(&range)], object, args[0], how);
            offset.map(|offset| range.start + offset as u64)
        }
        None if object.is_typed_array() && u64::from(object.length()) >= length => {
            scan_typed(vm, object, range, args[0], how)
        }
        None => probe(vm, object, range, args[0], how)?,
    };
    Ok(if how == Search::Includes { found.is_some().into() } else { found.map_or(Value::smi(-1), Value::from) })
}

impl Search {
    #[inline]
    fn matches(self, element: Value, wanted: Value) -> bool {
        if self == Search::Includes { same_value_zero(element, wanted) } else { strict_equals(element, wanted) }
    }

    #[inline(always)]
    fn position(self, elements: &[Value], test: impl Fn(&Value) -> bool) -> Option<usize> {
        if self == Search::LastIndexOf { elements.iter().rposition(test) } else { elements.iter().position(test) }
    }
}

/// Chooses the cheapest comparison that is right for the wanted value.
fn scan(elements: &[Value], array: Object, wanted: Value, how: Search) -> Option<usize> {
    // The bits of up to two values are all there is to compare.
    let spellings = match wanted.as_number() {
        Some(number) if number.is_nan() => {
            return how
                .position(elements, |element| how == Search::Includes && element.as_number().is_some_and(f64::is_nan));
        }
        Some(number) if array.elements_kind().is_smi() => [Value::number(number + 0.0); 2],
        Some(0.0) => return how.position(elements, |element| element.as_number() == Some(0.0)),
        Some(number) => [Value::number(number), Value::double(number)],
        None if let Some(text) = wanted.as_string() => {
            return how.position(elements, |element| element.as_string().is_some_and(|other| other.equals(text)));
        }
        None if wanted.is_bigint() => return how.position(elements, |&element| strict_equals(element, wanted)),
        None if wanted.is_undefined() && how == Search::Includes => [wanted, Value::HOLE],
        None => [wanted; 2],
    };
    how.position(elements, |&element| element == spellings[0] || element == spellings[1])
}

fn scan_typed(vm: &Vm, array: Object, mut range: Range<u64>, wanted: Value, how: Search) -> Option<u64> {
    let (kind, is_backwards) = (array.elements_kind(), how == Search::LastIndexOf);
    // Zero and NaN have several spellings in a float. Any other value has one, or none if storing it would change it.
    let is_float = matches!(kind, ElementsKind::Float16 | ElementsKind::Float32 | ElementsKind::Float64);
    if !is_float || wanted.as_number().is_none_or(|number| number.abs() > 0.0) {
        let bits = runtime::encode_typed(kind, wanted) & u64::MAX >> (64 - 8 * kind.size());
        strict_equals(runtime::decode_typed(vm, kind, bits), wanted).then_some(())?;
        let bytes = || &typed_array::bytes(array)[like::narrow(&range)];
        let offset = match kind.size() {
            1 if is_backwards => memchr::memrchr(bits as u8, bytes()),
            1 => memchr::memchr(bits as u8, bytes()),
            _ => typed_array::find_bits(array, like::narrow(&range), bits, is_backwards),
        };
        return offset.map(|offset| range.start + offset as u64);
    }
    let test = |&index: &u64| array.typed_element(vm, index as u32).is_some_and(|element| how.matches(element, wanted));
    if how == Search::LastIndexOf { range.rfind(test) } else { range.find(test) }
}

fn probe(vm: &Vm, object: Object, range: Range<u64>, wanted: Value, how: Search) -> Result<Option<u64>> {
    if let Some(indices) =
        like::sparse_indices(vm, object, &range).filter(|_| how != Search::Includes || !wanted.is_undefined())
    {
        let is_match = |&index: &u64| vm.get_index(object, index).is_ok_and(|element| how.matches(element, wanted));
        let mut matches = indices.into_iter().filter(is_match);
        return Ok(if how == Search::LastIndexOf { matches.next_back() } else { matches.next() });
    }
    let index_at = |turn| if how == Search::LastIndexOf { range.end - 1 - turn } else { turn };
    let turn = like::find(vm, range.clone(), &mut |turn| {
        let element = match how {
            Search::Includes => Some(vm.get_index(object, turn)?),
            _ => like::get_if_present(vm, object, index_at(turn))?,
        };
        Ok(element.is_some_and(|element| how.matches(element, wanted)))
    })?;
    Ok(turn.map(index_at))
}
