//! Primitives and property keys.

use super::Inspector;
use runtime::{Chars, Key, Value, ValueExt};
use std::fmt::Write;

/// A string of up to this many units stays in one piece, however far to the right it stands.
const NEVER_SPLIT: usize = 16;

impl Inspector<'_> {
    pub(super) fn primitive(&self, value: Value) -> String {
        match value.as_string() {
            Some(string) => self.string(string.chars()),
            None if value == Value::double(-0.0) => "-0".into(),
            None if value.is_bigint() => self.vm.show(value) + "n",
            None => self.vm.show(value),
        }
    }

    /// A long string is split after each line break, and the pieces are joined with `+`.
    fn string(&self, whole: Chars) -> String {
        let shown = whole.slice(0..whole.len().min(self.options.max_string_length));
        let is_long = shown.len() > NEVER_SPLIT && shown.len() + self.indentation + 4 > self.options.break_length;
        let breaks = (1..shown.len()).filter(|&end| is_long && shown.at(end - 1) == b'\n'.into());
        let mut start = 0;
        let pieces = breaks.chain([shown.len()]).map(|end| quote(shown.slice(std::mem::replace(&mut start, end)..end)));
        let text = self.indent(&pieces.collect::<Vec<_>>().join(" +\n  "));
        if shown.len() < whole.len() { text + &more(whole.len() - shown.len(), "character") } else { text }
    }
}

/// `... 2 more items`
pub fn more(count: usize, noun: &str) -> String {
    format!("... {count} more {noun}{}", plural(count))
}

pub fn plural(count: usize) -> &'static str {
    if count > 1 { "s" } else { "" }
}

pub fn key(key: Key) -> String {
    let is_word = |chars: Chars| {
        let is_letter = |unit| matches!(u8::try_from(unit), Ok(b'a'..=b'z' | b'A'..=b'Z' | b'_'));
        chars.get(0).is_some_and(is_letter) && chars.iter().all(|unit| is_letter(unit) || (48..58).contains(&unit))
    };
    let Key::Name(name) = key else { return format!("'{key}'") };
    match name.as_string().map(|string| string.chars()) {
        None => runtime::with_chars(&name.to_string(), |chars| escape(chars, '\'')),
        Some(chars) if chars == "__proto__" => "['__proto__']".into(),
        Some(chars) if is_word(chars) => chars.to_string(),
        Some(chars) => quote(chars),
    }
}

/// With the first kind of quotation mark that needs no escapes.
fn quote(chars: Chars) -> String {
    let has = |mark: char| chars.iter().any(|unit| unit == mark as u16);
    let has_substitution = || (1..chars.len()).any(|end| chars.slice(end - 1..end + 1) == "${");
    let mark = ['\'', '"', '`'].into_iter().find(|&mark| !has(mark) && (mark != '`' || !has_substitution()));
    let mark = mark.unwrap_or('\'');
    format!("{mark}{}{mark}", escape(chars, mark))
}

fn escape(chars: Chars, mark: char) -> String {
    let mut text = String::with_capacity(chars.len());
    for decoded in char::decode_utf16(chars.iter()) {
        match decoded {
            Ok(c @ ('\u{8}' | '\t' | '\n' | '\u{C}' | '\r')) => text.extend(['\\', b"btnvfr"[c as usize - 8].into()]),
            Ok(c) if c == mark || c == '\\' => text.extend(['\\', c]),
            Ok(c) if c.is_control() => _ = write!(text, "\\x{:02X}", c as u32),
            Ok(c) => text.push(c),
            Err(lone) => _ = write!(text, "\\u{:x}", lone.unpaired_surrogate()),
        }
    }
    text
}
