//! Percent-encoding: the URI functions, `escape` and `unescape`.

use super::units::{code_points, hexadecimal_at};
use crate::install::{self};
use runtime::{Builtin, Chars, Class, Result, StringBuilder, Thrown, Value, Vm};

/// What separates the parts of a URI, and so keeps its form when a whole one is encoded or decoded.
const RESERVED: &[u8] = b";/?:@&=+$,#";

static FUNCTIONS: &[Builtin] = &[
    Builtin::function("decodeURI", 1, |vm, args| decode(vm, args[0], RESERVED)),
    Builtin::function("decodeURIComponent", 1, |vm, args| decode(vm, args[0], b"")),
    Builtin::function("encodeURI", 1, |vm, args| encode(vm, args[0], RESERVED)),
    Builtin::function("encodeURIComponent", 1, |vm, args| encode(vm, args[0], b"")),
    Builtin::function("escape", 1, |vm, args| escape(vm, args[0])),
    Builtin::function("unescape", 1, |vm, args| unescape(vm, args[0])),
];

pub fn install(vm: &Vm) {
    install::methods(vm, vm.global(), FUNCTIONS);
}

fn malformed(vm: &Vm) -> Thrown {
    vm.throw_error(Class::URIError, &"URI malformed")
}

fn hexadecimal(byte: u8) -> [u8; 2] {
    [byte >> 4, byte & 15].map(|digit| b"0123456789ABCDEF"[usize::from(digit)])
}

fn push_escaped(output: &mut StringBuilder, byte: u8) {
    let [high, low] = hexadecimal(byte);
    output.push_chars(Chars::Latin1(&[b'%', high, low]));
}

/// <https://tc39.es/ecma262/#sec-encode>
fn encode(vm: &Vm, input: Value, kept: &[u8]) -> Result {
    let text = vm.to_string(input)?.chars();
    let mut output = StringBuilder::with_capacity(text.len() + text.len() / 2);
    for code_point in code_points(text) {
        let character = char::from_u32(code_point).ok_or_else(|| malformed(vm))?;
        for byte in character.encode_utf8(&mut [0; 4]).bytes() {
            let is_mark = matches!(byte, b'-' | b'_' | b'.' | b'!' | b'~' | b'*' | b'\'' | b'(' | b')');
            match byte.is_ascii_alphanumeric() || is_mark || kept.contains(&byte) {
                true => output.push(byte.into()),
                false => push_escaped(&mut output, byte),
            }
        }
    }
    Ok(output.finish(vm)?.into())
}

/// <https://tc39.es/ecma262/#sec-decode>
fn decode(vm: &Vm, input: Value, kept: &[u8]) -> Result {
    let text = vm.to_string(input)?.chars();
    let (mut output, mut index) = (StringBuilder::with_capacity(text.len()), 0);
    while let Some(unit) = text.get(index) {
        if unit != u16::from(b'%') {
            output.push(unit);
            index += 1;
            continue;
        }
        let character = escaped_character(text, index).ok_or_else(|| malformed(vm))?;
        match u8::try_from(character).is_ok_and(|byte| kept.contains(&byte)) {
            true => output.push_chars(text.slice(index..index + 3)),
            false => output.push_code_point(character.into()),
        }
        index += 3 * character.len_utf8();
    }
    Ok(output.finish(vm)?.into())
}

/// The character whose UTF-8 is spelled here, as in `%C3%A9`.
fn escaped_character(text: Chars, index: usize) -> Option<char> {
    let byte_at = |index| Some(hexadecimal_at(text, index + 1, 2).filter(|_| text.at(index) == u16::from(b'%'))? as u8);
    let mut bytes = [byte_at(index)?; 4];
    let length = (bytes[0].leading_ones() as usize).clamp(1, 4);
    for (offset, byte) in bytes.iter_mut().enumerate().take(length).skip(1) {
        *byte = byte_at(index + 3 * offset)?;
    }
    str::from_utf8(&bytes[..length]).ok()?.chars().next()
}

fn escape(vm: &Vm, input: Value) -> Result {
    let text = vm.to_string(input)?.chars();
    let mut output = StringBuilder::with_capacity(text.len());
    for unit in text.iter() {
        match unit.to_be_bytes() {
            [0, byte] if byte.is_ascii_alphanumeric() || b"@*_+-./".contains(&byte) => output.push(unit),
            [0, byte] => push_escaped(&mut output, byte),
            [high, low] => {
                output.push_chars(Chars::Latin1([*b"%u", hexadecimal(high), hexadecimal(low)].as_flattened()));
            }
        }
    }
    Ok(output.finish(vm)?.into())
}

fn unescape(vm: &Vm, input: Value) -> Result {
    let text = vm.to_string(input)?.chars();
    let (mut output, mut index) = (StringBuilder::with_capacity(text.len()), 0);
    while let Some(unit) = text.get(index) {
        let escaped = match text.get(index + 1) {
            _ if unit != u16::from(b'%') => None,
            Some(next) if next == u16::from(b'u') => hexadecimal_at(text, index + 2, 4).zip(Some(6)),
            _ => hexadecimal_at(text, index + 1, 2).zip(Some(3)),
        };
        let (unit, length) = escaped.unwrap_or((unit, 1));
        output.push(unit);
        index += length;
    }
    Ok(output.finish(vm)?.into())
}
