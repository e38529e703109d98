//! Sets of characters.

use crate::property::PropertySet;
use smallvec::SmallVec;
use std::rc::Rc;

#[derive(Clone)]
pub(crate) enum CharSet {
    Listed(Ranges),
    Property(Rc<PropertySet>),
}

impl CharSet {
    pub fn contains(&self, code: u32) -> bool {
        match self {
            CharSet::Listed(ranges) => ranges.contains(code),
            CharSet::Property(property) => property.contains(code),
        }
    }
}

/// Inclusive ranges of code points, in order, with gaps between them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Ranges(SmallVec<(u32, u32), 4>);

pub(crate) const LAST_CODE_POINT: u32 = 0x10_FFFF;

impl Ranges {
    pub fn new(ranges: impl IntoIterator<Item = (u32, u32)>) -> Ranges {
        let mut ranges: SmallVec<(u32, u32), 4> = ranges.into_iter().collect();
        ranges.sort_unstable();
        ranges.dedup_by(|next, kept| {
            let touches = next.0 <= kept.1 + 1;
            if touches {
                kept.1 = kept.1.max(next.1);
            }
            touches
        });
        Ranges(ranges)
    }

    /// For those that are in order and apart already.
    #[inline]
    pub fn of<const COUNT: usize>(ranges: [(impl Into<u32>, impl Into<u32>); COUNT]) -> Ranges {
        Ranges(ranges.map(|(first, last)| (first.into(), last.into())).into())
    }

    pub fn digits() -> Ranges {
        Ranges::of([('0', '9')])
    }

    pub fn word(folds: bool) -> Ranges {
        let word = Ranges::of([('0', '9'), ('A', 'Z'), ('_', '_'), ('a', 'z')]);
        if folds { word.with_all_cases(true) } else { word }
    }

    pub fn line_terminators() -> Ranges {
        Ranges::of([('\n', '\n'), ('\r', '\r'), ('\u{2028}', '\u{2029}')])
    }

    pub fn white_space() -> Ranges {
        let singles = [0x20, 0xA0, 0x1680, 0x2028, 0x2029, 0x202F, 0x205F, 0x3000, 0xFEFF].map(|code| (code, code));
        Ranges::new(singles.into_iter().chain([(9, 13), (0x2000, 0x200A)]))
    }

    pub fn as_slice(&self) -> &[(u32, u32)] {
        &self.0
    }

    pub fn contains(&self, code: u32) -> bool {
        self.0.get(self.0.partition_point(|range| range.1 < code)).is_some_and(|range| range.0 <= code)
    }

    pub fn complement(&self) -> Ranges {
        let starts = [0].into_iter().chain(self.0.iter().map(|range| range.1 + 1));
        let ends = self.0.iter().map(|range| range.0).chain([LAST_CODE_POINT + 1]);
        Ranges(starts.zip(ends).filter(|(start, end)| start < end).map(|(start, end)| (start, end - 1)).collect())
    }

    /// The part from `first` to `last`.
    pub fn clipped(&self, first: u32, last: u32) -> Ranges {
        let clipped = self.0.iter().map(|range| (range.0.max(first), range.1.min(last)));
        Ranges(clipped.filter(|range| range.0 <= range.1).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranges_merge_and_invert() {
        let ranges = Ranges::new([(5, 9), (0, 2), (3, 3), (6, 7)]);
        assert_eq!(ranges.as_slice(), [(0, 3), (5, 9)]);
        assert_eq!(ranges.complement().as_slice(), [(4, 4), (10, LAST_CODE_POINT)]);
        assert_eq!(ranges.complement().complement(), ranges);
    }
}
