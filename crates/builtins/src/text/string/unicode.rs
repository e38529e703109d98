//! Case, normal forms and lone surrogates.

use super::this_string;
use crate::text::units::{code_points, is_surrogate};
use runtime::{Args, Chars, JsString, Result, StringBuilder, Value, Vm};
use smallvec::SmallVec;
use unicode_normalization::UnicodeNormalization;

/// Rewrites each stretch of valid Unicode, and keeps the lone surrogates between them.
fn transform(vm: &Vm, string: JsString, rewrite: &dyn Fn(&str) -> String) -> Result {
    let (mut output, mut stretch) = (StringBuilder::with_capacity(string.len() as usize), String::new());
    for code_point in code_points(string.chars()) {
        match char::from_u32(code_point) {
            Some(character) => stretch.push(character),
            None => {
                output.push_str(&rewrite(&std::mem::take(&mut stretch)));
                output.push_code_point(code_point);
            }
        }
    }
    output.push_str(&rewrite(&stretch));
    Ok(output.finish(vm)?.into())
}

/// Maps unit by unit, unless some unit has no counterpart of its own width, or one that depends on its neighbours.
#[inline]
fn change_case(
    vm: &Vm,
    string: JsString,
    latin1: impl Fn(u8) -> Option<u8>,
    character: impl Fn(char) -> Option<char>,
    whole: fn(&str) -> String,
) -> Result {
    let wide = |unit: u16| match u8::try_from(unit) {
        Ok(byte) => latin1(byte).map(u16::from),
        Err(_) => u16::try_from(character(char::from_u32(unit.into())?)?).ok(),
    };
    let changed = match string.chars() {
        Chars::Latin1(units) if units.iter().all(|&unit| latin1(unit) == Some(unit)) => Some(string),
        Chars::Latin1(units) => map_units(units, &latin1).map(|units| vm.string_from_chars(Chars::Latin1(&units))),
        Chars::Utf16(units) => map_units(units, wide).map(|units| vm.string_from_chars(Chars::Utf16(&units))),
    };
    changed.map_or_else(|| transform(vm, string, &whole), |changed| Ok(changed.into()))
}

#[inline]
fn map_units<U: Copy>(units: &[U], map: impl Fn(U) -> Option<U>) -> Option<SmallVec<U, 128>> {
    let mut mapped = SmallVec::from(units);
    for unit in &mut mapped {
        *unit = map(*unit)?;
    }
    Some(mapped)
}

fn only(mut characters: impl ExactSizeIterator<Item = char>) -> Option<char> {
    characters.next().filter(|_| characters.len() == 0)
}

fn is_capital(byte: u8) -> bool {
    matches!(char::from(byte), 'A'..='Z' | 'À'..='Ö' | 'Ø'..='Þ')
}

pub fn to_lower_case(vm: &Vm, args: &Args) -> Result {
    let lower = |byte| Some(if is_capital(byte) { byte | 0x20 } else { byte });
    let wide = |character: char| only(character.to_lowercase()).filter(|_| character != 'Σ');
    change_case(vm, this_string(vm, args)?, lower, wide, str::to_lowercase)
}

pub fn to_upper_case(vm: &Vm, args: &Args) -> Result {
    let upper = |byte: u8| match char::from(byte) {
        'µ' | 'ß' | 'ÿ' => None,
        _ => Some(if is_capital(byte & !0x20) { byte & !0x20 } else { byte }),
    };
    change_case(vm, this_string(vm, args)?, upper, |character| only(character.to_uppercase()), str::to_uppercase)
}

/// Whether the first locale is Turkish or Azerbaijani, where `i` and `I` are different letters.
fn has_dotless_i(vm: &Vm, locales: Value) -> Result<bool> {
    let tag = super::first_locale(vm, locales)?.unwrap_or_default();
    Ok(matches!(tag.split('-').next(), Some("tr" | "az")))
}

pub fn to_locale_lower_case(vm: &Vm, args: &Args) -> Result {
    if !has_dotless_i(vm, args[0])? {
        return to_lower_case(vm, args);
    }
    let rewrite = |text: &str| text.replace("I\u{307}", "i").replace('İ', "i").replace('I', "ı").to_lowercase();
    transform(vm, this_string(vm, args)?, &rewrite)
}

pub fn to_locale_upper_case(vm: &Vm, args: &Args) -> Result {
    if !has_dotless_i(vm, args[0])? {
        return to_upper_case(vm, args);
    }
    transform(vm, this_string(vm, args)?, &|text| text.replace('i', "İ").to_uppercase())
}

pub fn normalize(vm: &Vm, args: &Args) -> Result {
    let string = this_string(vm, args)?;
    let form = if args[0].is_undefined() { "NFC".into() } else { vm.to_string(args[0])?.to_string() };
    let rewrite: fn(&str) -> String = match &form[..] {
        "NFC" => |text| text.nfc().collect(),
        "NFD" => |text| text.nfd().collect(),
        "NFKC" => |text| text.nfkc().collect(),
        "NFKD" => |text| text.nfkd().collect(),
        _ => return Err(vm.range_error("The normalization form should be one of NFC, NFD, NFKC, NFKD.")),
    };
    let is_ascii = matches!(string.chars(), Chars::Latin1(bytes) if bytes.is_ascii());
    if is_ascii { Ok(string.into()) } else { transform(vm, string, &rewrite) }
}

fn has_lone_surrogate(string: JsString) -> bool {
    let Chars::Utf16(mut rest) = string.chars() else { return false };
    while let Some(index) = rest.iter().position(|&unit| is_surrogate(unit.into())) {
        let [0xD800..0xDC00, 0xDC00..0xE000, after @ ..] = &rest[index..] else { return true };
        rest = after;
    }
    false
}

pub fn is_well_formed(vm: &Vm, args: &Args) -> Result {
    Ok((!has_lone_surrogate(this_string(vm, args)?)).into())
}

pub fn to_well_formed(vm: &Vm, args: &Args) -> Result {
    let string = this_string(vm, args)?;
    Ok(if has_lone_surrogate(string) { vm.new_string(&string.to_string()) } else { string }.into())
}
