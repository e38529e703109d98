//! Code points and searches in UTF-16 text of either width.

use memchr::memmem;
use runtime::Chars;
use smallvec::SmallVec;

/// A needle up to this long is compared wherever its first unit occurs. A longer one is worth the set-up of a search
/// that stays linear.
const SHORT_NEEDLE: usize = 16;

/// Calls to `memchr` and `memcmp` cost more than a plain loop over this many units.
const SHORT_SCAN: usize = 64;

pub fn is_surrogate(code_point: u32) -> bool {
    (0xD800..=0xDFFF).contains(&code_point)
}

/// How many units the code point takes.
pub fn width(code_point: u32) -> usize {
    1 + usize::from(code_point > 0xFFFF)
}

/// A surrogate that is not the first half of a pair gives itself.
#[inline]
pub fn code_point_at(text: Chars, index: usize) -> Option<u32> {
    let first = u32::from(text.get(index)?);
    Some(match (first, text.get(index + 1).map(u32::from)) {
        (0xD800..=0xDBFF, Some(second @ 0xDC00..=0xDFFF)) => 0x10000 + ((first & 0x3FF) << 10 | second & 0x3FF),
        _ => first,
    })
}

pub fn code_points(text: Chars) -> impl Iterator<Item = u32> {
    let mut index = 0;
    std::iter::from_fn(move || code_point_at(text, index).inspect(|&code_point| index += width(code_point)))
}

/// The value of exactly this many hexadecimal digits.
pub fn hexadecimal_at(text: Chars, index: usize, digits: usize) -> Option<u16> {
    let digit = |index| char::from_u32(text.get(index)?.into())?.to_digit(16);
    (index..index + digits).try_fold(0, |value, index| Some(value << 4 | digit(index)? as u16))
}

#[inline]
pub fn occurs_at(text: Chars, needle: Chars, index: usize) -> bool {
    index + needle.len() <= text.len() && text.slice(index..index + needle.len()) == needle
}

/// The first occurrence that starts at `from` or later.
#[inline]
pub fn find(text: Chars, needle: Chars, from: usize) -> Option<usize> {
    if from + needle.len() > text.len() {
        return None;
    } else if needle.is_empty() {
        return Some(from);
    }
    let found = match (text.slice(from..text.len()), needle) {
        (Chars::Latin1(text), Chars::Latin1(needle)) => find_units(text, needle, find_byte),
        (Chars::Latin1(text), _) => find_units(text, &narrow(needle)?, find_byte),
        (Chars::Utf16(text), _) => find_units(text, &widen(needle), |text, unit| text.iter().position(|&u| u == unit)),
    };
    Some(from + found?)
}

/// The last occurrence that starts at `from` or earlier.
pub fn find_last(text: Chars, needle: Chars, from: usize) -> Option<usize> {
    let last = from.min(text.len().checked_sub(needle.len())?);
    match text.slice(0..last + needle.len()) {
        _ if needle.is_empty() => Some(last),
        Chars::Latin1(text) => find_last_units(text, &narrow(needle)?),
        Chars::Utf16(text) => find_last_units(text, &widen(needle)),
    }
}

fn narrow(text: Chars) -> Option<SmallVec<u8, SHORT_NEEDLE>> {
    text.iter().map(|unit| u8::try_from(unit).ok()).collect()
}

fn widen(text: Chars) -> SmallVec<u16, SHORT_NEEDLE> {
    text.iter().collect()
}

#[inline]
fn find_byte(text: &[u8], byte: u8) -> Option<usize> {
    const ONES: u64 = u64::MAX / 0xFF;
    let (words, rest) = text[..text.len().min(SHORT_SCAN)].as_chunks();
    for (index, &word) in words.iter().enumerate() {
        // A byte that is zero borrows, and no byte below the lowest such one is disturbed.
        let differences = u64::from_le_bytes(word) ^ (ONES * u64::from(byte));
        let zeros = differences.wrapping_sub(ONES) & !differences & ONES << 7;
        if zeros != 0 {
            return Some(index * 8 + zeros.trailing_zeros() as usize / 8);
        }
    }
    let passed = words.len() * 8;
    let found = if text.len() > SHORT_SCAN {
        memchr::memchr(byte, &text[passed..])
    } else {
        rest.iter().position(|&it| it == byte)
    };
    Some(passed + found?)
}

#[inline]
fn starts_with<T: Eq>(text: &[T], needle: &[T]) -> bool {
    needle.iter().zip(text).all(|(a, b)| a == b)
}

#[inline]
fn find_units<T: bytemuck::Pod + Eq>(
    text: &[T],
    needle: &[T],
    find_unit: impl Fn(&[T], T) -> Option<usize>,
) -> Option<usize> {
    let (starts, mut index, mut misses) = (&text[..=text.len() - needle.len()], 0, 0);
    // A short needle whose first unit turns out to be nearly everywhere is treated as a long one.
    while needle.len() <= SHORT_NEEDLE && misses < SHORT_SCAN + index / 4 {
        index += find_unit(&starts[index..], needle[0])?;
        if starts_with(&text[index + 1..], &needle[1..]) {
            return Some(index);
        }
        (index, misses) = (index + 1, misses + 1);
    }
    Some(index + find_long(bytemuck::cast_slice(&text[index..]), bytemuck::cast_slice(needle), size_of::<T>())?)
}

/// Searches the bytes, and passes over occurrences that start in the middle of a unit.
fn find_long(text: &[u8], needle: &[u8], unit_size: usize) -> Option<usize> {
    let finder = memmem::Finder::new(needle);
    let next = |from: usize| Some(from + finder.find(&text[from..])?);
    std::iter::successors(next(0), |at| next(at + 1)).find(|at| at % unit_size == 0).map(|at| at / unit_size)
}

fn find_last_units<T: bytemuck::Pod + Eq>(text: &[T], needle: &[T]) -> Option<usize> {
    if needle.len() <= SHORT_NEEDLE {
        return text.windows(needle.len()).rposition(|window| window[0] == needle[0] && starts_with(window, needle));
    }
    let (text, needle): (&[u8], &[u8]) = (bytemuck::cast_slice(text), bytemuck::cast_slice(needle));
    let finder = memmem::FinderRev::new(needle);
    let mut occurrences = std::iter::successors(finder.rfind(text), |at| finder.rfind(&text[..at + needle.len() - 1]));
    occurrences.find(|at| at % size_of::<T>() == 0).map(|at| at / size_of::<T>())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_search_ignores_bytes_that_straddle_units() {
        let needle = [0x0201; 20];
        let text = [[0x0102; 30].as_slice(), &needle, &[0x0102; 30]].concat();
        assert_eq!(find(Chars::Utf16(&text), Chars::Utf16(&needle), 0), Some(30));
        assert_eq!(find(Chars::Utf16(&text), Chars::Utf16(&needle), 31), None);
        assert_eq!(find_last(Chars::Utf16(&text), Chars::Utf16(&needle), 99), Some(30));
    }

    #[test]
    fn a_search_takes_a_needle_of_the_other_width() {
        assert_eq!(find(Chars::Latin1(b"abab"), Chars::Utf16(&[97, 98]), 1), Some(2));
        assert_eq!(find(Chars::Latin1(b"abab"), Chars::Utf16(&[0x161]), 0), None);
        assert_eq!(find_last(Chars::Utf16(&[97, 0x100, 97]), Chars::Latin1(b"a"), 1), Some(0));
    }
}
