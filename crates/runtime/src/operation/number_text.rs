//! Numbers to text and back.

use crate::{Chars, JsString, Vm};
use num_traits::ToPrimitive;
use std::cell::Cell;

/// <https://tc39.es/ecma262/#sec-numeric-types-number-tostring>, in base 10.
pub fn format_number(number: f64) -> String {
    ryu_js::Buffer::new().format(number).into()
}

pub(super) fn split_radix_prefix(text: &str) -> Option<(u32, &str)> {
    let (prefix, digits) = text.split_at_checked(2)?;
    match prefix {
        "0x" | "0X" => Some((16, digits)),
        "0o" | "0O" => Some((8, digits)),
        "0b" | "0B" => Some((2, digits)),
        _ => None,
    }
}

/// <https://tc39.es/ecma262/#sec-stringtonumber>
pub fn parse_number(chars: Chars) -> f64 {
    if let Some(index) = chars.as_index() {
        return index.into();
    }
    let text = chars.trim_start().trim_end().to_string();
    // Rust's grammar for decimals is JavaScript's, except that it also takes words such as `inf` and `nan`.
    let is_decimal = text.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'+' | b'-' | b'.' | b'e' | b'E'));
    match &text[..] {
        "" => 0.0,
        "Infinity" | "+Infinity" => f64::INFINITY,
        "-Infinity" => f64::NEG_INFINITY,
        _ if is_decimal => text.parse().unwrap_or(f64::NAN),
        _ if split_radix_prefix(&text).is_some() => {
            super::parse_bigint(chars).and_then(|integer| integer.to_f64()).unwrap_or(f64::NAN)
        }
        _ => f64::NAN,
    }
}

/// The text of recently converted numbers, by their bits. Each collection empties it.
pub(crate) struct NumberStrings(Box<[NumberString]>);

type NumberString = Cell<Option<(u64, JsString)>>;

impl Default for NumberStrings {
    fn default() -> NumberStrings {
        NumberStrings(vec![Cell::new(None); 1024].into())
    }
}

impl NumberStrings {
    pub fn clear(&self) {
        self.0.iter().for_each(|entry| entry.set(None));
    }
}

impl Vm {
    pub fn number_to_string(&self, number: f64) -> JsString {
        let (bits, whole) = (number.to_bits(), number as i32);
        let hash = if f64::from(whole) == number { whole as u64 } else { bits ^ bits >> 32 ^ bits >> 44 };
        let entry = &self.number_strings.0[hash as usize % 1024];
        if let Some((_, string)) = entry.get().filter(|entry| entry.0 == bits) {
            return self.root(string);
        }
        let string = match f64::from(whole) == number {
            true => self.string_from_chars(Chars::Latin1(itoa::Buffer::new().format(whole).as_bytes())),
            false => self.string_from_chars(Chars::Latin1(ryu_js::Buffer::new().format(number).as_bytes())),
        };
        entry.set(Some((bits, string)));
        string
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::with_chars;

    #[test]
    fn text_converts_by_javascripts_grammar() {
        for (text, number) in [("", 0.0), (" 12 ", 12.0), ("0x1F", 31.0), ("-.5e1", -5.0), ("5.", 5.0), ("007", 7.0)] {
            assert_eq!(with_chars(text, parse_number), number, "{text}");
        }
        for text in ["inf", "infinity", "nan", "-0x1", "0x", "1_0", "1e", ".", "1 2"] {
            assert!(with_chars(text, parse_number).is_nan(), "{text}");
        }
    }
}
