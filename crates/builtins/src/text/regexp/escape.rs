//! `RegExp.escape`. <https://tc39.es/ecma262/#sec-regexp.escape>

use crate::text::units::{code_points, is_surrogate};
use runtime::{Args, Result, StringBuilder, ValueExt, Vm, is_white_space};

const SYNTAX: &str = "^$\\.*+?()[]{}|/";
const OTHER_PUNCTUATORS: &str = ",-=<>#&!%:;@~'`\"";

pub fn escape(vm: &Vm, args: &Args) -> Result {
    let input = args[0].as_string().ok_or_else(|| vm.type_error("input argument must be a string"))?;
    let mut output = StringBuilder::with_capacity(input.len() as usize);
    for code in code_points(input.chars()) {
        let character = char::from_u32(code).unwrap_or_default();
        // A first letter or digit could otherwise continue an escape such as `\1` that stands before it.
        let needs_number = (output.is_empty() && character.is_ascii_alphanumeric())
            || OTHER_PUNCTUATORS.contains(character)
            || is_surrogate(code)
            || u16::try_from(code).is_ok_and(is_white_space);
        match code {
            9..=13 => output.push_str(["\\t", "\\n", "\\v", "\\f", "\\r"][code as usize - 9]),
            _ if SYNTAX.contains(character) => output.push_str(&format!("\\{character}")),
            0..=0xFF if needs_number => output.push_str(&format!("\\x{code:02x}")),
            _ if needs_number => output.push_str(&format!("\\u{code:04x}")),
            _ => output.push_code_point(code),
        }
    }
    Ok(output.finish(vm)?.into())
}
