//! Code points and searches in UTF-16 text of either width.

use memchr::memmem;
use runtime::Chars;
use smallvec::SmallVec;

/// A needle up to this long is compared wherever its first and last units occur. A longer one is worth the set-up of a
/// search that stays linear.
const SHORT_NEEDLE: usize = 16;
/// That set-up costs about as much as this many failed comparisons.
const FREE_MISSES: usize = 64;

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
        (Chars::Latin1(text), Chars::Latin1(needle)) => find_units(text, needle, find_byte_pair),
        (Chars::Latin1(text), _) => find_units(text, &narrow(needle)?, find_byte_pair),
        (Chars::Utf16(text), _) => find_units(text, &widen(needle), find_pair),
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

/// The first place where a list has one byte and, at the same index, a second list has another.
#[inline]
fn find_byte_pair([heads, tails]: [&[u8]; 2], [head, tail]: [u8; 2]) -> Option<usize> {
    const ONES: u64 = u64::MAX / 0xFF;
    let words = heads.as_chunks().0;
    for (index, (&first, &last)) in words.iter().zip(tails.as_chunks().0).enumerate() {
        let differ = |word, byte| u64::from_le_bytes(word) ^ (ONES * u64::from(byte));
        let differences = differ(first, head) | differ(last, tail);
        // A byte that is zero borrows, and no byte below the lowest such one is disturbed.
        let zeros = differences.wrapping_sub(ONES) & !differences & ONES << 7;
        if zeros != 0 {
            return Some(index * 8 + zeros.trailing_zeros() as usize / 8);
        }
    }
    let passed = words.len() * 8;
    Some(passed + find_pair([&heads[passed..], &tails[passed..]], [head, tail])?)
}

#[inline]
fn find_pair<T: Copy + Eq>([heads, tails]: [&[T]; 2], [head, tail]: [T; 2]) -> Option<usize> {
    heads.iter().zip(tails).position(|(&first, &last)| first == head && last == tail)
}

#[inline]
fn starts_with<T: Eq>(text: &[T], needle: &[T]) -> bool {
    needle.iter().zip(text).all(|(a, b)| a == b)
}

#[inline]
fn find_units<T: bytemuck::Pod + Eq>(
    text: &[T],
    needle: &[T],
    find_ends: impl Fn([&[T]; 2], [T; 2]) -> Option<usize>,
) -> Option<usize> {
    let (last, mut index, mut misses) = (needle.len() - 1, 0, 0);
    // A short needle whose ends turn out to be nearly everywhere is treated as a long one.
    while needle.len() <= SHORT_NEEDLE && misses < FREE_MISSES + index / 4 {
        index += find_ends([&text[index..text.len() - last], &text[index + last..]], [needle[0], needle[last]])?;
        if last < 2 || starts_with(&text[index + 1..], &needle[1..last]) {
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
    fn a_search_agrees_with_comparing_everywhere() {
        let text: Vec<u8> = (0..150u32).map(|index| b"ab\x01\xE1"[(index * index / 7 % 4) as usize]).collect();
        let wide: Vec<u16> = text.iter().map(|&byte| byte.into()).collect();
        for needle in (1..=SHORT_NEEDLE + 1).flat_map(|length| text.windows(length).step_by(5)) {
            for from in 0..=text.len() {
                let expected = (from..text.len()).find(|&index| text[index..].starts_with(needle));
                assert_eq!(find(Chars::Latin1(&text), Chars::Latin1(needle), from), expected);
                assert_eq!(find(Chars::Utf16(&wide), Chars::Latin1(needle), from), expected);
            }
        }
    }

    #[test]
    fn a_search_takes_a_needle_of_the_other_width() {
        assert_eq!(find(Chars::Latin1(b"abab"), Chars::Utf16(&[97, 98]), 1), Some(2));
        assert_eq!(find(Chars::Latin1(b"abab"), Chars::Utf16(&[0x161]), 0), None);
        assert_eq!(find_last(Chars::Utf16(&[97, 0x100, 97]), Chars::Latin1(b"a"), 1), Some(0));
    }
}
