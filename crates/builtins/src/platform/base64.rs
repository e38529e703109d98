//! `atob` and `btoa`, which hold bytes as the characters of a string.

use super::exception::{required_argument, throw_dom_exception};
use crate::install;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use base64::{DecodeError, Engine, alphabet};
use runtime::{Args, Builtin, Chars, JsString, Result, Thrown, Vm};

/// <https://infra.spec.whatwg.org/#forgiving-base64>
const FORGIVING: GeneralPurposeConfig = GeneralPurposeConfig::new().with_decode_allow_trailing_bits(true);
static PADDED: GeneralPurpose = GeneralPurpose::new(&alphabet::STANDARD, FORGIVING);
static UNPADDED: GeneralPurpose =
    GeneralPurpose::new(&alphabet::STANDARD, FORGIVING.with_decode_padding_mode(DecodePaddingMode::RequireNone));

static GLOBALS: &[Builtin] = &[Builtin::function("atob", 1, decode), Builtin::function("btoa", 1, encode)];

pub fn install(vm: &Vm) {
    install::methods(vm, vm.global(), GLOBALS);
}

fn invalid(vm: &Vm, message: &str) -> Thrown {
    throw_dom_exception(vm, "InvalidCharacterError", message)
}

fn input_bytes(vm: &Vm, args: &Args) -> Result<Vec<u8>> {
    match vm.to_string(required_argument(vm, args, "input")?)?.chars() {
        Chars::Latin1(bytes) => Ok(bytes.into()),
        wide if wide.fits_latin1() => Ok(wide.iter().map(|unit| unit as u8).collect()),
        _ => Err(invalid(vm, "Invalid character")),
    }
}

fn encode(vm: &Vm, args: &Args) -> Result {
    let bytes = input_bytes(vm, args)?;
    if bytes.len().div_ceil(3) * 4 > JsString::MAX_LENGTH as usize {
        return Err(vm.string_too_long());
    }
    Ok(vm.new_string(&PADDED.encode(bytes)).into())
}

fn decode(vm: &Vm, args: &Args) -> Result {
    let mut text = input_bytes(vm, args)?;
    text.retain(|byte| !byte.is_ascii_whitespace());
    match if text.len() % 4 == 0 { &PADDED } else { &UNPADDED }.decode(text) {
        Ok(bytes) => Ok(vm.string_from_chars(Chars::Latin1(&bytes)).into()),
        Err(DecodeError::InvalidLength(_)) => Err(invalid(vm, "The string to be decoded is not correctly encoded.")),
        Err(_) => Err(invalid(vm, "Invalid character")),
    }
}
