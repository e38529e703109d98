//! Atoms that name a Unicode property, such as `\p{Greek}` or `[\p{L}\d]`.
//!
//! The `regress` library has the tables for these, but shows them only by matching. So it is given the atom alone, and
//! asked about the characters that turn up. No other module knows it.

use crate::Flags;
use regress::Regex;
use rustc_hash::FxHashMap;
use std::cell::RefCell;

/// In units: more than the longest emoji sequence.
const LONGEST_EMOJI: usize = 24;

fn build(pattern: &str, flags: Flags) -> Option<Regex> {
    let (icase, unicode_sets) = (flags.contains(Flags::IGNORE_CASE), flags.contains(Flags::UNICODE_SETS));
    let flags = regress::Flags { icase, unicode: true, unicode_sets, ..Default::default() };
    Regex::with_flags(pattern, flags).ok()
}

/// An atom that matches one character.
pub struct PropertySet {
    /// Matches a run of members.
    regex: Regex,
    /// A bitmap for each page of 256 code points that has been asked about.
    pages: RefCell<FxHashMap<u32, [u64; 4]>>,
}

impl PropertySet {
    /// Nothing if a property is unknown.
    pub fn new(atom: &str, flags: Flags) -> Option<PropertySet> {
        Some(PropertySet { regex: build(&format!("{atom}+"), flags)?, pages: RefCell::default() })
    }

    pub fn contains(&self, code: u32) -> bool {
        self.page(code >> 8)[code as usize >> 6 & 3] >> (code & 63) & 1 == 1
    }

    pub fn page(&self, number: u32) -> [u64; 4] {
        *self.pages.borrow_mut().entry(number).or_insert_with(|| self.probe(number))
    }

    /// No page holds both halves of a surrogate pair, so its characters can stand side by side.
    fn probe(&self, page: u32) -> [u64; 4] {
        let (mut units, mut bitmap) = (Vec::with_capacity(512), [0; 4]);
        for code in page << 8..(page + 1) << 8 {
            match char::from_u32(code) {
                Some(character) => units.extend_from_slice(character.encode_utf16(&mut [0; 2])),
                None => units.push(code as u16),
            }
        }
        let width = units.len() >> 8;
        for run in self.regex.find_from_utf16(&units, 0) {
            (run.start() / width..run.end() / width).for_each(|index| bitmap[index >> 6] |= 1 << (index & 63));
        }
        bitmap
    }
}

/// An atom whose members may be strings, such as `\p{RGI_Emoji}`.
pub struct PropertyStrings {
    at_start: Regex,
    at_end: Regex,
    /// No member has as many units as this.
    pub length_bound: u32,
}

impl PropertyStrings {
    /// Nothing if a property is unknown.
    pub fn new(atom: &str, flags: Flags) -> Option<PropertyStrings> {
        // Only in a class are the members tried longest first.
        let (at_start, at_end) = (build(&format!("^[{atom}]"), flags)?, build(&format!("[{atom}]$"), flags)?);
        Some(PropertyStrings { at_start, at_end, length_bound: (LONGEST_EMOJI + atom.len()) as u32 })
    }

    /// The length of the longest member that the text starts with, or ends with.
    pub fn longest(&self, text: &[u16], is_at_end: bool) -> Option<usize> {
        let regex = if is_at_end { &self.at_end } else { &self.at_start };
        regex.find_from_utf16(text, 0).next().map(|found| found.range.len())
    }
}
