//! The tier for cold patterns, and the only module that knows the `regress` library.
//!
//! `regress` takes its patterns as text, so the tree is written out again, in a plain form.

use crate::set::{CharSet, Ranges};
use crate::tree::{Assertion, Node};
use crate::{Flags, Tree, UNMATCHED};
use regress::{Match, Regex};
use rustc_hash::FxHashMap;
use std::cell::{OnceCell, RefCell};

/// `regress` recurses once for each alternative, so a longer list is written as a balanced tree.
const MOST_ALTERNATIVES: usize = 16;

pub struct Interpreter {
    regex: Regex,
    is_unicode: bool,
    is_sticky: bool,
}

impl Interpreter {
    /// A sticky interpreter tries only the position that it is given. Nothing if the pattern is too large.
    pub fn new(tree: &Tree, is_sticky: bool) -> Option<Interpreter> {
        let is_unicode = tree.flags.is_unicode();
        let mut writer = Writer { pattern: Vec::new(), last_character: if is_unicode { u32::MAX } else { 0xFFFF } };
        writer.node(&tree.root);
        if is_sticky {
            // `regress` always searches. With this it always stops at once, and the extra group tells why.
            writer.text("()|");
        }
        Some(Interpreter { regex: build(&writer.pattern, tree.flags)?, is_unicode, is_sticky })
    }

    /// Replaces the captures only if there is a match.
    pub fn find(&self, subject: &[u16], start: usize, captures: &mut Vec<u32>) -> bool {
        let is_real = |found: &Match| !self.is_sticky || found.captures.last().is_some_and(Option::is_some);
        let Some(found) = search(&self.regex, self.is_unicode, subject, start).filter(is_real) else { return false };
        captures.clear();
        for group in found.groups().take(found.groups().len() - usize::from(self.is_sticky)) {
            captures.extend(group.map_or([UNMATCHED; 2], |range| [range.start as u32, range.end as u32]));
        }
        true
    }
}

fn build(pattern: &[u32], flags: Flags) -> Option<Regex> {
    let (unicode, unicode_sets) = (flags.is_unicode(), flags.contains(Flags::UNICODE_SETS));
    Regex::from_unicode(pattern.iter().copied(), regress::Flags { unicode, unicode_sets, ..Default::default() }).ok()
}

fn search(regex: &Regex, is_unicode: bool, subject: &[u16], start: usize) -> Option<Match> {
    if is_unicode { regex.find_from_utf16(subject, start).next() } else { regex.find_from_ucs2(subject, start).next() }
}

/// Tells which characters an atom such as `\p{Greek}` matches, by trying it on each that is asked about.
pub(crate) struct Oracle {
    text: String,
    flags: Flags,
    regex: OnceCell<Option<Regex>>,
    answers: RefCell<FxHashMap<u32, bool>>,
}

impl Oracle {
    pub fn new(text: String, flags: Flags) -> Oracle {
        Oracle { text, flags, regex: OnceCell::new(), answers: RefCell::default() }
    }

    pub fn contains(&self, code: u32) -> bool {
        *self.answers.borrow_mut().entry(code).or_insert_with(|| {
            let regex = self.regex.get_or_init(|| build(&Vec::from_iter(self.text.chars().map(u32::from)), self.flags));
            let mut units = [code as u16; 2];
            let length = char::from_u32(code).map_or(1, |character| character.encode_utf16(&mut units).len());
            regex.as_ref().is_some_and(|regex| search(regex, self.flags.is_unicode(), &units[..length], 0).is_some())
        })
    }
}

struct Writer {
    /// Code points, so that a surrogate needs no escape.
    pattern: Vec<u32>,
    last_character: u32,
}

impl Writer {
    fn text(&mut self, text: &str) {
        self.pattern.extend(text.chars().map(u32::from));
    }

    fn character(&mut self, code: u32) {
        if u8::try_from(code).is_ok_and(|byte| byte.is_ascii_punctuation()) {
            self.text("\\x");
            self.pattern.extend([code >> 4, code & 15].map(|digit| u32::from(b"0123456789abcdef"[digit as usize])));
        } else {
            self.pattern.push(code);
        }
    }

    fn ranges(&mut self, ranges: &Ranges) {
        match *ranges.clipped(0, self.last_character).as_slice() {
            [(first, last)] if first == last => self.character(first),
            ref ranges => {
                self.text("[");
                for &(first, last) in ranges {
                    self.character(first);
                    self.text("-");
                    self.character(last);
                }
                self.text("]");
            }
        }
    }

    fn enclosed(&mut self, opening: &str, alternatives: &[Node]) {
        self.text(opening);
        let alternatives = if let [Node::Choice(inner)] = alternatives { inner } else { alternatives };
        if alternatives.len() > MOST_ALTERNATIVES {
            let (first, second) = alternatives.split_at(alternatives.len() / 2);
            self.enclosed("(?:", first);
            self.enclosed("|(?:", second);
        } else {
            for (index, alternative) in alternatives.iter().enumerate() {
                self.text(if index == 0 { "" } else { "|" });
                self.node(alternative);
            }
        }
        self.text(")");
    }

    fn node(&mut self, node: &Node) {
        use std::slice::from_ref;
        match node {
            Node::Set(CharSet::Listed(ranges)) => self.ranges(ranges),
            Node::Set(CharSet::Opaque(oracle)) => self.text(&oracle.text),
            Node::Strings(text) => self.text(text),
            Node::Sequence(nodes) => nodes.iter().for_each(|node| self.node(node)),
            Node::Choice(nodes) => self.enclosed("(?:", nodes),
            Node::Group(_, body) => self.enclosed("(", from_ref(body)),
            Node::Look(look) => {
                let opening = [["(?=", "(?!"], ["(?<=", "(?<!"]][usize::from(look.behind)][usize::from(look.negated)];
                self.enclosed(opening, from_ref(&look.body));
            }
            Node::Repeat(repeat) => {
                self.enclosed("(?:", from_ref(&repeat.body));
                let max = repeat.max.map(|max| max.to_string()).unwrap_or_default();
                self.text(&format!("{{{},{max}}}{}", repeat.min, if repeat.greedy { "" } else { "?" }));
            }
            Node::Assertion(assertion) => self.text(match *assertion {
                Assertion::Start => "^",
                Assertion::End => "$",
                Assertion::LineStart => "(?m:^)",
                Assertion::LineEnd => "(?m:$)",
                Assertion::WordBoundary { negated, folds } => {
                    [["\\b", "(?i:\\b)"], ["\\B", "(?i:\\B)"]][usize::from(negated)][usize::from(folds)]
                }
            }),
            Node::BackReference { group, ignore_case } => {
                self.text(&format!("(?{}:\\{group})", if *ignore_case { "i" } else { "" }));
            }
        }
    }
}
