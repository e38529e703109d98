//! The letters after a pattern.

use std::fmt::{self, Write};

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Flags: u8 {
        const HAS_INDICES = 1 << 0;
        const GLOBAL = 1 << 1;
        const IGNORE_CASE = 1 << 2;
        const MULTILINE = 1 << 3;
        const DOT_ALL = 1 << 4;
        const UNICODE = 1 << 5;
        const UNICODE_SETS = 1 << 6;
        const STICKY = 1 << 7;
    }
}

impl Flags {
    /// Each flag with its letter and its property, in the order in which they are written.
    pub const ALL: [(Flags, char, &str); 8] = [
        (Flags::HAS_INDICES, 'd', "hasIndices"),
        (Flags::GLOBAL, 'g', "global"),
        (Flags::IGNORE_CASE, 'i', "ignoreCase"),
        (Flags::MULTILINE, 'm', "multiline"),
        (Flags::DOT_ALL, 's', "dotAll"),
        (Flags::UNICODE, 'u', "unicode"),
        (Flags::UNICODE_SETS, 'v', "unicodeSets"),
        (Flags::STICKY, 'y', "sticky"),
    ];

    #[inline]
    pub fn from_letter(letter: u16) -> Option<Flags> {
        Flags::ALL.iter().find(|row| row.1 as u16 == letter).map(|row| row.0)
    }

    /// Nothing if a letter is unknown or repeated, or for `u` with `v`.
    #[inline]
    pub fn parse(mut letters: impl Iterator<Item = u16>) -> Option<Flags> {
        let add = |flags: Flags, letter| Some(flags | Flags::from_letter(letter).filter(|&new| !flags.contains(new))?);
        letters.try_fold(Flags::empty(), add).filter(|flags| !flags.contains(Flags::UNICODE | Flags::UNICODE_SETS))
    }

    /// Whether a surrogate pair is one character.
    #[inline]
    pub fn is_unicode(self) -> bool {
        self.intersects(Flags::UNICODE | Flags::UNICODE_SETS)
    }

    /// Whether case is ignored by Unicode's case folding.
    pub(crate) fn folds(self) -> bool {
        self.is_unicode() && self.contains(Flags::IGNORE_CASE)
    }
}

impl fmt::Display for Flags {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        Flags::ALL.iter().filter(|row| self.contains(row.0)).try_for_each(|row| f.write_char(row.1))
    }
}
