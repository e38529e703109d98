//! Which characters are the same when case is ignored. <https://tc39.es/ecma262/#sec-runtime-semantics-canonicalize-ch>

use crate::set::Ranges;
use std::ops::RangeInclusive;
use std::sync::OnceLock;

/// Every character with another case is in one of these.
const CASED_BLOCKS: [RangeInclusive<char>; 13] = [
    'A'..='\u{58F}',
    '\u{10A0}'..='\u{10FF}',
    '\u{13A0}'..='\u{13FF}',
    '\u{1C80}'..='\u{24FF}',
    '\u{2C00}'..='\u{2D2F}',
    '\u{A640}'..='\u{A7FF}',
    '\u{AB30}'..='\u{ABBF}',
    '\u{FB00}'..='\u{FF5A}',
    '\u{10400}'..='\u{10DFF}',
    '\u{118A0}'..='\u{118FF}',
    '\u{16E40}'..='\u{16EFF}',
    '\u{1DF00}'..='\u{1DFFF}',
    '\u{1E900}'..='\u{1E95F}',
];

/// The two characters outside ASCII that Unicode folds into it: the long s and the Kelvin sign.
const FOLDED_TO_ASCII: [(u8, u32); 2] = [(b's', 0x17F), (b'k', 0x212A)];

fn single(mut mapped: impl ExactSizeIterator<Item = char>, otherwise: char) -> char {
    if mapped.len() == 1 { mapped.next().unwrap_or(otherwise) } else { otherwise }
}

/// The one character that stands for all its cases.
pub fn canonical(character: char, is_unicode: bool) -> char {
    let upper = single(character.to_uppercase(), character);
    match character {
        _ if !is_unicode && (character.len_utf16() == 2 || upper.is_ascii() != character.is_ascii()) => character,
        _ if !is_unicode => upper,
        // Where simple case folding is not the lower case of the upper case.
        'ı' => character,
        '\u{1FD3}' => '\u{390}',
        '\u{1FE3}' => '\u{3B0}',
        '\u{FB05}' => '\u{FB06}',
        _ => single(upper.to_lowercase(), upper),
    }
}

/// Each character that is not canonical, with the one that is.
fn pairs(is_unicode: bool) -> &'static [(u32, u32)] {
    static TABLES: [OnceLock<Vec<(u32, u32)>>; 2] = [const { OnceLock::new() }; 2];
    TABLES[usize::from(is_unicode)].get_or_init(|| {
        let all = CASED_BLOCKS.into_iter().flatten().map(|one| (one.into(), canonical(one, is_unicode).into()));
        all.filter(|(one, canonical)| one != canonical).collect()
    })
}

impl Ranges {
    /// Adds the other cases of its members.
    pub fn with_all_cases(&self, is_unicode: bool) -> Ranges {
        let with = |ranges: &Ranges, added: &mut dyn Iterator<Item = u32>| {
            Ranges::new(ranges.as_slice().iter().copied().chain(added.map(|code| (code, code))))
        };
        // Most sets are one character of the pattern.
        if let &[(code @ ..0x80, last)] = self.as_slice()
            && code == last
            && !(is_unicode && FOLDED_TO_ASCII.iter().any(|pair| u32::from(pair.0) == code | 0x20))
        {
            let (upper, lower) = (code & !0x20, code | 0x20);
            let is_letter = (code as u8).is_ascii_alphabetic();
            return if is_letter { Ranges::of([(upper, upper), (lower, lower)]) } else { Ranges::of([(code, code)]) };
        }
        if self.as_slice().last().is_none_or(|range| range.1 < 0x80) {
            let codes = self.as_slice().iter().flat_map(|range| range.0 as u8..=range.1 as u8);
            let cased = with(self, &mut codes.filter(u8::is_ascii_alphabetic).map(|letter| (letter ^ 0x20).into()));
            let folded = FOLDED_TO_ASCII.iter().filter(|pair| is_unicode && cased.contains(pair.0.into()));
            return with(&cased, &mut folded.map(|pair| pair.1));
        }
        let pairs = pairs(is_unicode);
        let canonicals = with(self, &mut pairs.iter().filter(|pair| self.contains(pair.0)).map(|pair| pair.1));
        with(&canonicals, &mut pairs.iter().filter(|pair| canonicals.contains(pair.1)).map(|pair| pair.0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cases(character: char, is_unicode: bool) -> String {
        let ranges = Ranges::new([(character.into(), character.into())]).with_all_cases(is_unicode);
        ranges.as_slice().iter().flat_map(|range| range.0..=range.1).filter_map(char::from_u32).collect()
    }

    #[test]
    fn the_blocks_hold_every_cased_character() {
        for character in ('\0'..=char::MAX).filter(|one| !CASED_BLOCKS.iter().any(|block| block.contains(one))) {
            assert_eq!([canonical(character, false), canonical(character, true)], [character; 2]);
        }
    }

    #[test]
    fn unicode_folds_more() {
        assert_eq!([cases('k', false), cases('k', true), cases('\u{212A}', true)], ["Kk", "Kk\u{212A}", "Kk\u{212A}"]);
        assert_eq!([cases('ß', false), cases('ß', true), cases('ı', true)], ["ß", "ßẞ", "ı"]);
        assert_eq!([cases('ς', false), cases('𐐀', true)], ["Σςσ", "𐐀𐐨"]);
    }
}
