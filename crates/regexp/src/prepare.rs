//! One pass over a pattern before oxc sees it.
//!
//! It respells what oxc cannot take or would misread, and finds the errors that oxc would overflow the stack on, let
//! through or describe vaguely.

use crate::Flags;
use crate::syntax::TOO_LARGE;

type Result<T> = std::result::Result<T, &'static str>;

/// Parsing and compiling recurse on groups and classes, on a host stack of which an unknown part is in use.
const DEEPEST_NESTING: usize = 256;

/// The same pattern in UTF-8.
pub fn prepare(source: &[u16], flags: Flags) -> Result<String> {
    let parentheses = source.iter().filter(|&&unit| unit == u16::from(b'(')).count();
    let (mut text, mut rest, mut groups, mut classes) = (String::with_capacity(source.len()), source, 0usize, 0usize);
    while let [unit, after @ ..] = rest {
        if let Ok(plain @ ..0x80) = u8::try_from(*unit)
            && !matches!(plain, b'\\' | b'[' | b']' | b'(' | b')')
        {
            text.push(plain.into());
            rest = after;
            continue;
        }
        let next: [u8; 4] = std::array::from_fn(|index| rest.get(index).map_or(0, |&unit| unit.min(0xFF) as u8));
        match next[0] {
            b'\\' if rest.len() == 1 => return Err("\\ at end of pattern"),
            b'\\' if flags.is_unicode() => check_strict_escape(next, classes > 0)?,
            b'\\' => {
                if let Some((respelled, length)) = respell_legacy_escape(next, classes > 0, parentheses) {
                    text += &respelled;
                    rest = &rest[length..];
                    continue;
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
        let is_escape = next[0] == b'\\';
        rest = copy_character(&rest[usize::from(is_escape)..], is_escape, flags, &mut text);
    }
    if classes > 0 { Err("Unterminated character class") } else { Ok(text) }
}

/// A surrogate that is a character on its own becomes an escape. Returns the rest of the source.
fn copy_character<'a>(source: &'a [u16], is_escaped: bool, flags: Flags, text: &mut String) -> &'a [u16] {
    let reach = if flags.is_unicode() { 2 } else { 1 };
    let Some(Ok(character)) = char::decode_utf16(source.iter().copied().take(reach)).next() else {
        *text += &if flags.is_unicode() { format!("\\u{{{:X}}}", source[0]) } else { format!("\\u{:X}", source[0]) };
        return &source[1..];
    };
    text.extend(is_escaped.then_some('\\').into_iter().chain([character]));
    &source[character.len_utf16()..]
}

/// New text for the start of an escape, and how many units it replaces.
///
/// <https://tc39.es/ecma262/#sec-regular-expressions-patterns>
fn respell_legacy_escape(escape: [u8; 4], is_in_class: bool, parentheses: usize) -> Option<(String, usize)> {
    match escape {
        [_, b'c', control @ (b'0'..=b'9' | b'_'), _] if is_in_class => Some((format!("\\x{:02X}", control % 32), 3)),
        // Unless it is a reference, `\400` is `\40` and a zero: an octal escape stays below 256.
        [_, b'4'..=b'7', b'0'..=b'7', b'0'..=b'7'] if is_in_class || parentheses < 400 => Some(("\\0".into(), 1)),
        _ => None,
    }
}

fn check_strict_escape(escape: [u8; 4], is_in_class: bool) -> Result<()> {
    let [_, letter, first, second] = escape;
    match letter {
        b'c' if !first.is_ascii_alphabetic() => Err("Invalid Unicode escape"),
        b'0' if first.is_ascii_digit() => Err("Invalid decimal escape"),
        b'k' if first != b'<' => Err("Invalid named reference"),
        b'p' | b'P' if first != b'{' => Err("Invalid property name"),
        b'x' if !(first.is_ascii_hexdigit() && second.is_ascii_hexdigit()) => Err("Invalid escape"),
        _ if letter.is_ascii_digit() || b"bBcdDfknpPrsStuvwWx^$\\.*+?()[]{}|/".contains(&letter) => Ok(()),
        _ if is_in_class && (letter == b'q' || letter.is_ascii_punctuation()) => Ok(()),
        _ => Err("Invalid escape"),
    }
}
