//! Writing a string as JSON. <https://tc39.es/ecma262/#sec-quotejsonstring>

use super::scan::Unit;
use crate::text::units::{code_point_at, is_surrogate};
use runtime::{Chars, StringBuilder};

#[inline]
pub fn quote(output: &mut StringBuilder, mut text: Chars) {
    output.push(b'"'.into());
    loop {
        let plain = match text {
            Chars::Latin1(units) => u8::plain_length(units),
            Chars::Utf16(units) => well_formed_plain_length(units),
        };
        output.push_chars(text.slice(0..plain));
        let Some(special) = text.get(plain) else { break };
        push_escape(output, special);
        text = text.slice(plain + 1..text.len());
    }
    output.push(b'"'.into());
}

/// Stops at a lone surrogate too.
fn well_formed_plain_length(units: &[u16]) -> usize {
    let mut length = 0;
    loop {
        length += match code_point_at(Chars::Utf16(units), length) {
            None | Some(0..0x20 | 0x22 | 0x5C) => return length,
            Some(code_point) if is_surrogate(code_point) => return length,
            Some(code_point) => crate::text::units::width(code_point),
        };
    }
}

fn push_escape(output: &mut StringBuilder, unit: u16) {
    let letter = match unit {
        8 => b'b',
        9 => b't',
        10 => b'n',
        12 => b'f',
        13 => b'r',
        0x22 | 0x5C => unit as u8,
        _ => return output.push_str(&format!("\\u{unit:04x}")),
    };
    output.push_chars(Chars::Latin1(&[b'\\', letter]));
}
