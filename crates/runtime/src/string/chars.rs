//! Borrowed text in either width.

use layout::Address;
use std::cmp::Ordering;
use std::fmt::{self, Write};
use std::hash::Hasher;
use std::ops::Range;

/// `Utf16` text may happen to fit in Latin-1; comparing and hashing do not depend on the width.
#[derive(Clone, Copy, Debug)]
pub enum Chars<'a> {
    Latin1(&'a [u8]),
    Utf16(&'a [u16]),
}

/// Lends Rust text as JavaScript text.
pub fn with_chars<T>(text: &str, action: impl FnOnce(Chars) -> T) -> T {
    match text.is_ascii() {
        true => action(Chars::Latin1(text.as_bytes())),
        false => action(Chars::Utf16(&text.encode_utf16().collect::<Vec<_>>())),
    }
}

/// Whether `trim` removes this unit.
pub fn is_white_space(unit: u16) -> bool {
    matches!(unit, 9..=13 | 32 | 0xA0 | 0x1680 | 0x2000..=0x200A | 0x2028 | 0x2029 | 0x202F | 0x205F | 0x3000 | 0xFEFF)
}

impl<'a> Chars<'a> {
    #[inline(always)]
    pub fn len(self) -> usize {
        match self {
            Chars::Latin1(units) => units.len(),
            Chars::Utf16(units) => units.len(),
        }
    }

    pub fn is_empty(self) -> bool {
        self.len() == 0
    }

    #[inline(always)]
    pub fn get(self, index: usize) -> Option<u16> {
        match self {
            Chars::Latin1(units) => units.get(index).map(|&unit| unit.into()),
            Chars::Utf16(units) => units.get(index).copied(),
        }
    }

    #[inline(always)]
    pub fn at(self, index: usize) -> u16 {
        self.get(index).expect("index within the text")
    }

    #[inline]
    pub fn slice(self, range: Range<usize>) -> Chars<'a> {
        match self {
            Chars::Latin1(units) => Chars::Latin1(&units[range]),
            Chars::Utf16(units) => Chars::Utf16(&units[range]),
        }
    }

    #[inline]
    pub fn iter(self) -> impl DoubleEndedIterator<Item = u16> + ExactSizeIterator + Clone + 'a {
        (0..self.len()).map(move |index| self.at(index))
    }

    pub fn trim_start(self) -> Chars<'a> {
        self.slice(self.iter().take_while(|&unit| is_white_space(unit)).count()..self.len())
    }

    pub fn trim_end(self) -> Chars<'a> {
        self.slice(0..self.len() - self.iter().rev().take_while(|&unit| is_white_space(unit)).count())
    }

    #[inline]
    pub fn fits_latin1(self) -> bool {
        match self {
            Chars::Latin1(_) => true,
            Chars::Utf16(units) => units.iter().all(|&unit| unit < 256),
        }
    }

    /// The array index that this text spells, in its one canonical way.
    #[inline]
    pub fn as_index(self) -> Option<u32> {
        let digit = |unit: u16| Some(u64::from(unit).wrapping_sub(48)).filter(|&digit| digit < 10);
        if digit(self.get(0)?)? == 0 && self.len() > 1 || self.len() > 10 {
            return None;
        }
        let value = self.iter().try_fold(0, |value, unit| Some(value * 10 + digit(unit)?))?;
        u32::try_from(value).ok().filter(|&index| index != u32::MAX)
    }

    pub(crate) fn hash_code(self) -> u32 {
        let mut hasher = rustc_hash::FxHasher::default();
        match self {
            Chars::Latin1(units) => hasher.write(units),
            _ if self.fits_latin1() => hasher.write(&self.iter().map(|unit| unit as u8).collect::<Vec<_>>()),
            Chars::Utf16(units) => units.iter().for_each(|&unit| hasher.write_u16(unit)),
        }
        (hasher.finish() as u32).max(1)
    }

    /// # Safety
    /// `target` must have room for the units at that width, which they must fit, and not overlap them.
    #[inline]
    pub(super) unsafe fn write_to(self, target: Address, wide: bool) {
        // SAFETY: the caller's promise.
        unsafe {
            match (self, wide) {
                (Chars::Latin1(units), false) => copy(units, target.pointer()),
                (Chars::Utf16(units), true) => copy(units, target.pointer()),
                (_, true) => (0..).zip(self.iter()).for_each(|(index, unit)| target.write(index * 2, unit)),
                (_, false) => (0..).zip(self.iter()).for_each(|(index, unit)| target.write(index, unit as u8)),
            }
        }
    }
}

/// Copies without wasm's `memory.copy` where the run is short, since hosts make that a call out of wasm.
///
/// # Safety
/// As for [`std::ptr::copy_nonoverlapping`].
#[inline]
pub unsafe fn copy<T: Copy>(source: &[T], target: *mut T) {
    let (size, source, target) = (size_of_val(source), source.as_ptr().cast::<u8>(), target.cast::<u8>());
    // SAFETY: every access is within the first `size` bytes of both sides. The last may overlap the one before.
    unsafe {
        macro_rules! copy_at {
            ($type:ty, $at:expr) => {
                target.add($at).cast::<$type>().write_unaligned(source.add($at).cast::<$type>().read_unaligned())
            };
        }
        match size {
            0 => {}
            1..4 => [0, size / 2, size - 1].into_iter().for_each(|at| copy_at!(u8, at)),
            4..8 => [0, size - 4].into_iter().for_each(|at| copy_at!(u32, at)),
            8..=16 => [0, size - 8].into_iter().for_each(|at| copy_at!(u64, at)),
            17..=32 => [0, 8, size - 16, size - 8].into_iter().for_each(|at| copy_at!(u64, at)),
            33..=64 => [0, 16, size - 32, size - 16].into_iter().for_each(|at| copy_at!(u128, at)),
            _ => std::ptr::copy_nonoverlapping(source, target, size),
        }
    }
}

impl PartialEq for Chars<'_> {
    #[inline]
    fn eq(&self, other: &Chars) -> bool {
        match (*self, *other) {
            (Chars::Latin1(a), Chars::Latin1(b)) => a == b,
            (Chars::Utf16(a), Chars::Utf16(b)) => a == b,
            (a, b) => a.len() == b.len() && a.iter().eq(b.iter()),
        }
    }
}

impl Eq for Chars<'_> {}

impl PartialEq<&str> for Chars<'_> {
    fn eq(&self, other: &&str) -> bool {
        self.iter().eq(other.encode_utf16())
    }
}

impl Ord for Chars<'_> {
    fn cmp(&self, other: &Self) -> Ordering {
        match (*self, *other) {
            (Chars::Latin1(a), Chars::Latin1(b)) => a.cmp(b),
            (a, b) => a.iter().cmp(b.iter()),
        }
    }
}

impl PartialOrd for Chars<'_> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Chars<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Chars::Latin1(units) = self
            && units.is_ascii()
            && let Ok(text) = str::from_utf8(units)
        {
            return f.write_str(text);
        }
        char::decode_utf16(self.iter()).try_for_each(|c| f.write_char(c.unwrap_or(char::REPLACEMENT_CHARACTER)))
    }
}
