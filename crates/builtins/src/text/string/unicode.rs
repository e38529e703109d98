//! Case, normal forms and lone surrogates.

use super::this_string;
use crate::text::units::{code_points, is_surrogate};
use runtime::{Args, Chars, JsString, Result, StringBuilder, Value, ValueExt, Vm};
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

fn as_ascii<'a>(string: JsString) -> Option<&'a [u8]> {
    match string.chars() {
        Chars::Latin1(bytes) if bytes.is_ascii() => Some(bytes),
        _ => None,
    }
}

#[inline]
fn change_case(vm: &Vm, string: JsString, ascii: impl Fn(&u8) -> u8, unicode: fn(&str) -> String) -> Result {
    let Some(bytes) = as_ascii(string) else { return transform(vm, string, &unicode) };
    if bytes.iter().all(|byte| ascii(byte) == *byte) {
        return Ok(string.into());
    }
    let mut changed = SmallVec::<[u8; 128]>::from_slice(bytes);
    changed.iter_mut().for_each(|byte| *byte = ascii(byte));
    Ok(vm.string_from_chars(Chars::Latin1(&changed)).into())
}

pub fn to_lower_case(vm: &Vm, args: &Args) -> Result {
    change_case(vm, this_string(vm, args)?, u8::to_ascii_lowercase, str::to_lowercase)
}

pub fn to_upper_case(vm: &Vm, args: &Args) -> Result {
    change_case(vm, this_string(vm, args)?, u8::to_ascii_uppercase, str::to_uppercase)
}

/// Whether the first locale is Turkish or Azerbaijani, where `i` and `I` are different letters.
fn has_dotless_i(vm: &Vm, locales: Value) -> Result<bool> {
    let first = locales.as_object().map_or(Ok(locales), |list| vm.get_index(list, 0))?;
    let tag = first.as_string().map(|tag| tag.to_string().to_ascii_lowercase()).unwrap_or_default();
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
    if as_ascii(string).is_some() { Ok(string.into()) } else { transform(vm, string, &rewrite) }
}

fn has_lone_surrogate(string: JsString) -> bool {
    matches!(string.chars(), Chars::Utf16(_)) && code_points(string.chars()).any(is_surrogate)
}

pub fn is_well_formed(vm: &Vm, args: &Args) -> Result {
    Ok((!has_lone_surrogate(this_string(vm, args)?)).into())
}

pub fn to_well_formed(vm: &Vm, args: &Args) -> Result {
    let string = this_string(vm, args)?;
    Ok(if has_lone_surrogate(string) { vm.new_string(&string.to_string()) } else { string }.into())
}
