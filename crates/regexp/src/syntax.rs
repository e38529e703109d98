//! Parsing with oxc, and wording its errors as V8 does.

use crate::{Flags, Tree, lower};
use oxc_allocator::Allocator;
use oxc_regular_expression::{LiteralParser, Options};
use std::fmt::{self, Write};

/// Parsing and compiling recurse on groups and classes, on a host stack of which an unknown part is in use.
const DEEPEST_NESTING: usize = 120;

pub(crate) const TOO_LARGE: &str = "Regular expression too large";

#[derive(Debug)]
pub struct SyntaxError {
    source: String,
    flags: Flags,
    reason: &'static str,
}

impl SyntaxError {
    fn new(source: &[u16], flags: Flags, reason: &'static str) -> SyntaxError {
        SyntaxError { source: String::from_utf16_lossy(source), flags, reason }
    }

    /// For a valid pattern that the interpreter refuses.
    pub fn too_large(source: &[u16], flags: Flags) -> SyntaxError {
        SyntaxError::new(source, flags, TOO_LARGE)
    }
}

impl fmt::Display for SyntaxError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Invalid regular expression: /{}/{}: {}", self.source, self.flags, self.reason)
    }
}

pub fn parse(source: &[u16], flags: Flags) -> Result<Tree, SyntaxError> {
    let (text, arena) = (to_utf8(source, flags.is_unicode()), Allocator::default());
    let mode = (flags & (Flags::UNICODE | Flags::UNICODE_SETS)).to_string();
    let parse = || {
        check_outline(&text, flags)?;
        let pattern = LiteralParser::new(&arena, &text, Some(&mode), Options::default()).parse().map_err(|error| {
            let span = error.labels.first().map(|label| (label.offset() as usize, label.len() as usize));
            let (start, length) = span.unwrap_or_default();
            let rest = |from| text.get(from..).unwrap_or_default();
            reword(&error.message, rest(start), rest(start + length), flags)
        })?;
        lower::lower(&pattern, &text, flags)
    };
    parse().map_err(|reason| SyntaxError::new(source, flags, reason))
}

/// The same pattern, with escapes for the surrogates that are characters on their own.
fn to_utf8(source: &[u16], is_unicode: bool) -> String {
    let (mut text, mut is_escaped) = (String::with_capacity(source.len()), false);
    for decoded in char::decode_utf16(source.iter().copied()) {
        let mut units = [0; 2];
        let surrogates: &[u16] = match &decoded {
            Ok(character) if is_unicode || character.len_utf16() == 1 => {
                text.push(*character);
                &[]
            }
            Ok(character) => character.encode_utf16(&mut units),
            Err(lone) => &[lone.unpaired_surrogate()],
        };
        for (index, unit) in surrogates.iter().enumerate() {
            _ = match (is_unicode, is_escaped && index == 0) {
                (false, false) => write!(text, "\\u{unit:X}"),
                (false, true) => write!(text, "u{unit:X}"),
                (true, false) => write!(text, "\\u{{{unit:X}}}"),
                (true, true) => text.write_char(char::REPLACEMENT_CHARACTER),
            };
        }
        is_escaped = decoded == Ok('\\') && !is_escaped;
    }
    text
}

/// Finds the errors that oxc would overflow the stack on, let through or describe vaguely.
fn check_outline(text: &str, flags: Flags) -> Result<(), &'static str> {
    let (mut bytes, mut groups, mut classes) = (text.bytes(), 0usize, 0usize);
    while let Some(byte) = bytes.next() {
        match byte {
            b'\\' => {
                let letter = bytes.next().ok_or("\\ at end of pattern")?;
                if flags.is_unicode() {
                    check_strict_escape(letter, &text.as_bytes()[text.len() - bytes.len()..], classes > 0)?;
                }
            }
            b'[' if classes == 0 || flags.contains(Flags::UNICODE_SETS) => classes += 1,
            b']' => classes = classes.saturating_sub(1),
            b'(' if classes == 0 => groups += 1,
            b')' if classes == 0 => groups = groups.saturating_sub(1),
            _ => {}
        }
        if groups + classes > DEEPEST_NESTING {
            return Err(TOO_LARGE);
        }
    }
    if classes > 0 { Err("Unterminated character class") } else { Ok(()) }
}

fn check_strict_escape(letter: u8, rest: &[u8], is_in_class: bool) -> Result<(), &'static str> {
    let starts_with = |count, test: fn(&u8) -> bool| rest.get(..count).is_some_and(|bytes| bytes.iter().all(test));
    match letter {
        b'c' if !starts_with(1, u8::is_ascii_alphabetic) => Err("Invalid Unicode escape"),
        b'0' if starts_with(1, u8::is_ascii_digit) => Err("Invalid decimal escape"),
        b'k' if !rest.starts_with(b"<") => Err("Invalid named reference"),
        b'p' | b'P' if !rest.starts_with(b"{") => Err("Invalid property name"),
        b'x' if !starts_with(2, u8::is_ascii_hexdigit) => Err("Invalid escape"),
        _ if is_in_class || letter.is_ascii_digit() || b"bBcdDfknpPrsStuvwWx^$\\.*+?()[]{}|/".contains(&letter) => {
            Ok(())
        }
        _ => Err("Invalid escape"),
    }
}

/// A part of oxc's message, and V8's message. The first that fits counts.
const REWORDINGS: &[(&str, &str)] = &[
    ("Duplicated capturing group names", "Duplicate capture group name"),
    ("Too many capturing groups", "Too many captures"),
    ("Lone quantifier", "Nothing to repeat"),
    ("Invalid braced quantifier", "Nothing to repeat"),
    ("out of order in braced", "numbers out of order in {} quantifier"),
    ("range out of order", "Range out of order in character class"),
    ("range with invalid atom", "Invalid character class"),
    ("Invalid indexed reference", "Invalid escape"),
    ("Invalid extended atom escape", "Invalid named reference"),
    ("Group specifier is empty", "Invalid named capture referenced"),
    ("Invalid named reference", "Invalid named capture referenced"),
    ("group name", "Invalid capture group name"),
    ("surrogate pair", "Invalid capture group name"),
    ("Invalid class operands", "Negated character class may contain strings"),
    ("class with strings", "Negated character class may contain strings"),
    ("property", "Invalid property name"),
    ("Property", "Invalid property name"),
    ("unicode escape", "Invalid Unicode escape"),
    ("hex digits", "Invalid Unicode escape"),
    ("Number is too large", TOO_LARGE),
    ("Unexpected `&`", "Invalid character in character class"),
    ("Unexpected character inside", "Invalid set operation in character class"),
    ("Invalid class atom", "Invalid escape"),
    ("Duplicated modifier", "Repeated flag in flag group"),
    ("Invalid modifiers", "Repeated flag in flag group"),
    ("Empty modifiers", "Invalid flag group"),
    ("Unknown modifiers", "Invalid group"),
];

/// `from` is the pattern from the start of what oxc points at, and `after` from its end.
fn reword(message: &str, from: &str, after: &str, flags: Flags) -> &'static str {
    if let Some((_, wording)) = REWORDINGS.iter().find(|(part, _)| message.contains(part)) {
        return wording;
    }
    // The other messages say only that parsing stopped, so the reason is whatever it stopped at.
    match (after.as_bytes(), message.contains("class")) {
        ([], _) if from.starts_with("(?") && from.len() == 2 => "Invalid group",
        ([], _) => "Unterminated group",
        ([b'\\', b'u', ..], _) => "Invalid Unicode escape",
        ([b'\\', ..], _) => "Invalid escape",
        (_, true) => "Invalid character in character class",
        ([b')', ..], _) => "Unmatched ')'",
        ([b'{', ..], _) if flags.is_unicode() => "Incomplete quantifier",
        ([b'}' | b']', ..], _) => "Lone quantifier brackets",
        ([b'*' | b'+' | b'?' | b'{', ..], _) => "Nothing to repeat",
        _ => "Invalid group",
    }
}
