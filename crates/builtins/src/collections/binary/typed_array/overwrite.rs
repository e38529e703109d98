//! The methods that change a typed array in place, and others that work on its bits.

use super::{as_typed, bytes, copy, receiver, this, validate};
use crate::collections::array::{like, rearrange};
use crate::collections::binary::method_name;
use runtime::{Args, ElementsKind, Object, Result, Value, Vm};
use std::ops::Range;

/// Runs the body with the array's elements as unsigned integers of their size.
macro_rules! with_words {
    ($array:expr, |$words:ident: $word:ident| $body:expr) => {
        match $array.elements_kind().size() {
            1 => with_words!(@ u8, $array, $words, $word, $body),
            2 => with_words!(@ u16, $array, $words, $word, $body),
            4 => with_words!(@ u32, $array, $words, $word, $body),
            _ => with_words!(@ u64, $array, $words, $word, $body),
        }
    };
    (@ $type:ty, $array:expr, $words:ident, $word:ident, $body:expr) => {{
        type $word = $type;
        // SAFETY: any bits are an integer, and the elements are aligned, so the middle part is all of them.
        let $words = unsafe { bytes($array).align_to_mut::<$word>().1 };
        $body
    }};
}

pub fn reverse(array: Object) -> Value {
    with_words!(array, |words: Word| words.reverse());
    array.into()
}

/// The offset in the range of the first or the last element that has these bits.
pub fn find_bits(array: Object, range: Range<usize>, bits: u64, is_backwards: bool) -> Option<usize> {
    with_words!(array, |words: Word| {
        let (mut words, matches) = (words[range].iter(), |&word: &Word| word == bits as Word);
        if is_backwards { words.rposition(matches) } else { words.position(matches) }
    })
}

/// Sorts by number, with -0 before 0 and NaN last. It turns each element's bits into an unsigned integer that has the
/// same order, sorts those, and turns them back.
pub fn sort(array: Object) -> Value {
    use ElementsKind::*;
    let kind = array.elements_kind();
    let is_float = matches!(kind, Float16 | Float32 | Float64);
    let is_signed = is_float || matches!(kind, Int8 | Int16 | Int32 | BigInt64);
    let infinity = if is_float { runtime::encode_typed(kind, f64::INFINITY.into()) } else { u64::MAX };
    with_words!(array, |words: Word| {
        let sign = Word::from(is_signed) << (Word::BITS - 1);
        for word in words.iter_mut() {
            let is_negative_number = is_float && *word & sign != 0 && *word & !sign <= infinity as Word;
            *word = if is_negative_number {
                !*word
            } else if is_float {
                *word | sign
            } else {
                *word ^ sign
            };
        }
        words.sort_unstable();
        words.iter_mut().for_each(|word| *word = if is_float && *word & sign == 0 { !*word } else { *word ^ sign });
    });
    array.into()
}

pub fn fill(vm: &Vm, args: &Args) -> Result {
    let (array, length) = receiver(vm, args)?;
    let bits = runtime::encode_typed(array.elements_kind(), vm.to_typed_value(array.elements_kind(), args[0])?);
    let range = like::relative_range(vm, args[1], args[2], length)?;
    let range = like::narrow(&(range.start..range.end.min(receiver(vm, args)?.1)));
    with_words!(array, |words: Word| words.get_mut(range).unwrap_or_default().fill(bits as Word));
    Ok(array.into())
}

pub fn copy_within(vm: &Vm, args: &Args) -> Result {
    let (array, length) = receiver(vm, args)?;
    let (from, to) = rearrange::copied_range(vm, args, length)?;
    if !from.is_empty() {
        let count = (from.end - from.start).min(receiver(vm, args)?.1.saturating_sub(from.start.max(to)));
        let [from, to, count] = [from.start, to, count].map(|n| n as usize * array.elements_kind().size() as usize);
        if count != 0 {
            bytes(array).copy_within(from..from + count, to);
        }
    }
    Ok(array.into())
}

pub fn set(vm: &Vm, args: &Args) -> Result {
    let (array, offset) = (this(vm, args)?, vm.to_integer(args[1])?);
    let too_far = || vm.range_error("offset is out of bounds");
    if offset < 0.0 {
        return Err(too_far());
    }
    let (room, source) = (receiver(vm, args)?.1, vm.to_object(args[0])?);
    let length = match as_typed(args[0]) {
        Some(_) => validate(vm, args[0], &|| method_name(args))?.length().into(),
        None => vm.length_of(source)?,
    };
    if offset + length as f64 > room as f64 {
        return Err(too_far());
    }
    match source.is_typed_array() {
        true => copy_typed(vm, array, offset as u32, source)?,
        false => copy_array_like(vm, array, offset as u32, source, length)?,
    }
    Ok(Value::UNDEFINED)
}

pub fn require_same_content(vm: &Vm, a: Object, b: Object) -> Result<()> {
    if a.elements_kind().is_bigint() != b.elements_kind().is_bigint() {
        return Err(vm.type_error("Cannot mix BigInt and other types, use explicit conversions"));
    }
    Ok(())
}

pub fn overlap(a: Object, b: Object) -> bool {
    let span = |array: Object| array.typed_data()..array.typed_data().offset(bytes(array).len() as u32);
    span(a).start < span(b).end && span(b).start < span(a).end
}

/// Copies all of `source`, which fits at that offset and may share the target's buffer.
pub fn copy_typed(vm: &Vm, target: Object, offset: u32, source: Object) -> Result<()> {
    use ElementsKind::*;
    require_same_content(vm, target, source)?;
    let (to, from) = (target.elements_kind(), source.elements_kind());
    let is_integer = |kind| !matches!(kind, Float16 | Float32 | Float64);
    let keeps_bits =
        to.size() == from.size() && is_integer(to) && is_integer(from) && (to, from) != (Uint8Clamped, Int8);
    if to == from || keeps_bits {
        let count = bytes(source).len();
        assert!((offset * to.size()) as usize + count <= bytes(target).len());
        let start = target.typed_data().offset(offset * to.size());
        // SAFETY: both ranges were just checked to be within their arrays, and this copy allows overlap.
        unsafe { std::ptr::copy(source.typed_data().pointer::<u8>(), start.pointer(), count) };
    } else {
        let source = if overlap(target, source) { copy::duplicate(vm, source)? } else { source };
        convert(vm, target, offset, source, 0..source.length());
    }
    Ok(())
}

/// Copies elements one by one, between arrays that both hold numbers or both hold BigInts.
pub fn convert(vm: &Vm, target: Object, offset: u32, source: Object, indices: Range<u32>) {
    for (to, from) in (offset..).zip(indices) {
        target.set_typed_element(to, source.typed_element(vm, from).unwrap_or_default());
    }
}

pub fn copy_array_like(vm: &Vm, target: Object, offset: u32, source: Object, length: u64) -> Result<()> {
    // No code runs until an element needs converting.
    let elements = like::fast_elements(vm, source, length).unwrap_or_default();
    let copied =
        (offset..).zip(elements).take_while(|(index, value)| target.set_typed_element(*index, **value)).count();
    like::each(vm, copied as u64..length, &mut |index| {
        like::set(vm, target, u64::from(offset) + index, vm.get_index(source, index)?)
    })
}
