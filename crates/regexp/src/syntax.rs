//! Parsing with oxc, and wording its errors as V8 does.

use crate::prepare::prepare;
use crate::{Flags, Tree, lower};
use oxc_allocator::Allocator;
use oxc_regular_expression::{LiteralParser, Options};
use std::fmt;

pub(crate) const TOO_LARGE: &str = "Regular expression too large";

/// Enough for most patterns' syntax trees.
const ARENA_BYTES_PER_UNIT: usize = 128;

#[derive(Debug)]
pub struct SyntaxError {
    source: String,
    flags: Flags,
    reason: &'static str,
}

impl fmt::Display for SyntaxError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Invalid regular expression: /{}/{}: {}", self.source, self.flags, self.reason)
    }
}

pub fn parse(source: &[u16], flags: Flags) -> Result<Tree, SyntaxError> {
    let arena = Allocator::with_capacity(source.len() * ARENA_BYTES_PER_UNIT);
    let mode = if flags.contains(Flags::UNICODE_SETS) { Some("v") } else { flags.is_unicode().then_some("u") };
    let parse = || {
        let text = prepare(source, flags)?;
        let pattern = LiteralParser::new(&arena, &text, mode, Options::default()).parse().map_err(|error| {
            let span = error.labels.first().map(|label| (label.offset() as usize, label.len() as usize));
            let (start, length) = span.unwrap_or_default();
            let rest = |from| text.get(from..).unwrap_or_default();
            reword(&error.message, rest(start), rest(start + length), flags)
        })?;
        lower::lower(&pattern, &text, flags)
    };
    parse().map_err(|reason| SyntaxError { source: String::from_utf16_lossy(source), flags, reason })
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
