//! Sets of characters in the form that a matcher tests: a bitmap for Latin-1, and a rule for the rest.

use crate::set::{CharSet, LAST_CODE_POINT, Ranges};

/// How the subject is read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Encoding {
    Latin1,
    /// UTF-16, where each unit is a character.
    Units,
    /// UTF-16, where a surrogate pair is one character.
    Pairs,
}

impl Encoding {
    /// In bytes.
    pub fn unit_size(self) -> u32 {
        if self == Encoding::Latin1 { 1 } else { 2 }
    }

    pub fn last_character(self) -> u32 {
        match self {
            Encoding::Latin1 => 0xFF,
            Encoding::Units => 0xFFFF,
            Encoding::Pairs => LAST_CODE_POINT,
        }
    }
}

#[derive(Clone)]
pub struct Class {
    pub low: [u64; 4],
    pub high: High,
}

/// Which characters above Latin-1 are in a class.
#[derive(Clone)]
pub enum High {
    None,
    All,
    Some(CharSet),
}

impl Class {
    pub const MOST_RARE: usize = 4;
    pub const NOTHING: Class = Class { low: [0; 4], high: High::None };
    pub const EVERYTHING: Class = Class { low: [u64::MAX; 4], high: High::All };

    pub fn new(set: &CharSet, encoding: Encoding) -> Class {
        match set {
            CharSet::Listed(ranges) => Class::listed(ranges, encoding),
            CharSet::Property(property) => Class {
                low: property.page(0),
                high: if encoding == Encoding::Latin1 { High::None } else { High::Some(set.clone()) },
            },
        }
    }

    pub fn listed(ranges: &Ranges, encoding: Encoding) -> Class {
        if encoding == Encoding::Latin1 || ranges.as_slice().last().is_none_or(|range| range.1 <= 0xFF) {
            return Class { low: bitmap(ranges), high: High::None };
        }
        let rest = ranges.clipped(0x100, encoding.last_character());
        let high = match rest.as_slice() {
            [] => High::None,
            [(0x100, last)] if *last == encoding.last_character() => High::All,
            _ => High::Some(CharSet::Listed(rest)),
        };
        Class { low: bitmap(ranges), high }
    }

    #[inline(always)]
    pub fn contains(&self, code: u32) -> bool {
        match (self.low.get(code as usize >> 6), &self.high) {
            (Some(word), _) => word >> (code & 63) & 1 == 1,
            (None, High::Some(set)) => set.contains(code),
            (None, high) => matches!(high, High::All),
        }
    }

    /// Its members, unless they come from a property.
    pub fn ranges(&self) -> Option<Ranges> {
        let high = match &self.high {
            High::None => &[],
            High::All => &[(0x100, LAST_CODE_POINT)][..],
            High::Some(CharSet::Listed(ranges)) => ranges.as_slice(),
            High::Some(CharSet::Property(_)) => return None,
        };
        let mut ranges = Vec::new();
        for (base, mut word) in (0..).step_by(64).zip(self.low) {
            while word != 0 {
                let first = word.trailing_zeros();
                let end = first + (word >> first).trailing_ones();
                ranges.push((base + first, base + end - 1));
                word &= u64::MAX.unbounded_shl(end);
            }
        }
        ranges.extend_from_slice(high);
        Some(Ranges::new(ranges))
    }

    /// Whether a member may take two units, or be mistaken for half of a pair.
    pub fn needs_decoding(&self, encoding: Encoding) -> bool {
        let has_any = |ranges: &Ranges, first, last| !ranges.clipped(first, last).as_slice().is_empty();
        match &self.high {
            _ if encoding != Encoding::Pairs => false,
            High::None => false,
            High::Some(CharSet::Listed(ranges)) => {
                has_any(ranges, 0xD800, 0xDFFF) || has_any(ranges, 0x10000, LAST_CODE_POINT)
            }
            High::All | High::Some(CharSet::Property(_)) => true,
        }
    }

    /// Whether it has few enough members to compare the subject with each.
    pub fn is_rare(&self) -> bool {
        !self.has_high() && self.low.iter().map(|word| word.count_ones() as usize).sum::<usize>() <= Class::MOST_RARE
    }

    fn has_high(&self) -> bool {
        !matches!(self.high, High::None)
    }

    /// At least the members of both. Above Latin-1 it has all characters or none, so it can be tested on any unit.
    pub fn union(&self, other: &Class) -> Class {
        let high = if self.has_high() || other.has_high() { High::All } else { High::None };
        Class { low: std::array::from_fn(|word| self.low[word] | other.low[word]), high }
    }

    /// At most the members that the other lacks.
    pub fn without(&self, other: &Class) -> Class {
        let high = if other.has_high() { High::None } else { self.high.clone() };
        Class { low: std::array::from_fn(|word| self.low[word] & !other.low[word]), high }
    }

    /// False only if they surely have no member in common.
    pub fn may_overlap(&self, other: &Class) -> bool {
        (self.has_high() && other.has_high()) || self.low.iter().zip(other.low).any(|(own, other)| own & other != 0)
    }
}

fn bitmap(ranges: &Ranges) -> [u64; 4] {
    let mut words = [0; 4];
    for &(first, last) in ranges.as_slice() {
        for word in first >> 6..(last.min(0xFF) >> 6) + 1 {
            let (lowest, highest) = (first.saturating_sub(word << 6), (last - (word << 6)).min(63));
            words[word as usize] |= u64::MAX << lowest & u64::MAX >> (63 - highest);
        }
    }
    words
}
