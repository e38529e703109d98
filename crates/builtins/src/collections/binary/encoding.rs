//! A `Uint8Array` to and from base64 and hexadecimal.
//! <https://tc39.es/ecma262/#sec-additional-properties-of-uint8array>
//!
//! Decoding is written out here because a program can see where it stopped, and how much it wrote before an error.

use super::typed_array::{allocate, bytes, receiver};
use crate::install::{self, incompatible_receiver};
use base64::Engine;
use base64::engine::general_purpose::{STANDARD, STANDARD_NO_PAD, URL_SAFE, URL_SAFE_NO_PAD};
use runtime::{Args, Attributes, Builtin, Chars, Class, ElementsKind, JsString, Object, Result, Value, ValueExt, Vm};

static STATICS: &[Builtin] = &[
    Builtin::function("Uint8Array.fromBase64", 1, |vm, args| create(vm, &base64_decoder(vm, args)?)),
    Builtin::function("Uint8Array.fromHex", 1, |vm, args| create(vm, &hex_decoder(vm, args)?)),
];

static METHODS: &[Builtin] = &[
    Builtin::function("Uint8Array.prototype.toBase64", 0, to_base64),
    Builtin::function("Uint8Array.prototype.setFromBase64", 1, |vm, args| {
        this(vm, args).and_then(|_| overwrite(vm, args, &base64_decoder(vm, args)?))
    }),
    Builtin::function("Uint8Array.prototype.toHex", 0, to_hex),
    Builtin::function("Uint8Array.prototype.setFromHex", 1, |vm, args| {
        this(vm, args).and_then(|_| overwrite(vm, args, &hex_decoder(vm, args)?))
    }),
];

pub fn install(vm: &Vm) {
    install::methods(vm, vm.constructor(Class::Uint8Array), STATICS);
    install::methods(vm, vm.prototype(Class::Uint8Array), METHODS);
}

fn this(vm: &Vm, args: &Args) -> Result<Object> {
    let array = args.this.as_object().filter(|array| array.elements_kind() == ElementsKind::Uint8);
    array.ok_or_else(|| incompatible_receiver(vm, args))
}

fn option(vm: &Vm, options: Value, name: &str) -> Result {
    match options {
        Value::UNDEFINED => Ok(options),
        _ if options.is_object() => vm.get(options, vm.name(name)),
        _ => Err(vm.type_error("invalid_argument")),
    }
}

/// Which of the choices an option names. The first is the default.
fn choice(vm: &Vm, options: Value, name: &str, choices: &[&str]) -> Result<usize> {
    let value = option(vm, options, name)?;
    let is_chosen =
        |&choice: &&str| value.is_undefined() || value.as_string().is_some_and(|text| text.chars() == choice);
    choices.iter().position(is_chosen).ok_or_else(|| vm.type_error(format!("invalid option {}", vm.show(value))))
}

fn is_for_urls(vm: &Vm, options: Value) -> Result<bool> {
    Ok(choice(vm, options, "alphabet", &["base64", "base64url"])? == 1)
}

/// The array's bytes, if their text, at `units` characters for every `per` bytes, is not too long.
fn encodable<'a>(vm: &Vm, args: &Args, units: usize, per: usize) -> Result<&'a [u8]> {
    let bytes = bytes(receiver(vm, args)?.0);
    if bytes.len().div_ceil(per) > JsString::MAX_LENGTH as usize / units {
        Err(vm.string_too_long())
    } else {
        Ok(bytes)
    }
}

fn to_base64(vm: &Vm, args: &Args) -> Result {
    this(vm, args)?;
    let engine = match (is_for_urls(vm, args[0])?, option(vm, args[0], "omitPadding")?.is_truthy()) {
        (false, false) => &STANDARD,
        (false, true) => &STANDARD_NO_PAD,
        (true, false) => &URL_SAFE,
        (true, true) => &URL_SAFE_NO_PAD,
    };
    Ok(vm.new_string(&engine.encode(encodable(vm, args, 4, 3)?)).into())
}

fn to_hex(vm: &Vm, args: &Args) -> Result {
    this(vm, args)?;
    let digits = |&byte: &u8| [byte >> 4, byte & 15].map(|digit| b"0123456789abcdef"[digit as usize]);
    let text: Vec<[u8; 2]> = encodable(vm, args, 2, 1)?.iter().map(digits).collect();
    Ok(vm.string_from_chars(Chars::Latin1(text.as_flattened())).into())
}

/// How many characters were read, or what is wrong with them.
type Decoded = std::result::Result<usize, &'static str>;

/// Appends to a list, up to a limit on its length.
trait Decoder: Fn(&mut Vec<u8>, usize) -> Decoded {}
impl<F: Fn(&mut Vec<u8>, usize) -> Decoded> Decoder for F {}

fn create(vm: &Vm, decode: &dyn Decoder) -> Result {
    let mut output = Vec::new();
    decode(&mut output, usize::MAX).map_err(|complaint| vm.syntax_error(complaint))?;
    let array = allocate(vm, ElementsKind::Uint8, output.len() as u64)?;
    bytes(array).copy_from_slice(&output);
    Ok(array.into())
}

fn overwrite(vm: &Vm, args: &Args, decode: &dyn Decoder) -> Result {
    let (target, mut output) = (bytes(receiver(vm, args)?.0), Vec::new());
    let read = decode(&mut output, target.len());
    target[..output.len()].copy_from_slice(&output);
    let (read, result) = (read.map_err(|complaint| vm.syntax_error(complaint))?, vm.new_object());
    vm.put(result, vm.name("read"), read, Attributes::DEFAULT);
    vm.put(result, vm.name("written"), output.len(), Attributes::DEFAULT);
    Ok(result.into())
}

fn input(vm: &Vm, args: &Args) -> Result<JsString> {
    args[0].as_string().ok_or_else(|| vm.type_error("input argument must be a string"))
}

fn hex_decoder(vm: &Vm, args: &Args) -> Result<impl Decoder + use<>> {
    const COMPLAINT: &str = "Input string must contain hex characters in even length";
    let text = input(vm, args)?.chars();
    Ok(move |output: &mut Vec<u8>, limit: usize| {
        let digit = |index| char::from_u32(text.at(index).into()).and_then(|c| c.to_digit(16)).ok_or(COMPLAINT);
        if text.len() % 2 != 0 {
            return Err(COMPLAINT);
        }
        for index in 0..limit.min(text.len() / 2) {
            output.push((digit(index * 2)? << 4 | digit(index * 2 + 1)?) as u8);
        }
        Ok(output.len() * 2)
    })
}

/// What to do with a last chunk of fewer than four characters.
#[derive(Clone, Copy, PartialEq, Eq)]
enum LastChunk {
    Loose,
    Strict,
    StopBeforePartial,
}

fn base64_decoder(vm: &Vm, args: &Args) -> Result<impl Decoder + use<>> {
    let (text, last_two) = (input(vm, args)?.chars(), if is_for_urls(vm, args[1])? { *b"-_" } else { *b"+/" });
    let handling = choice(vm, args[1], "lastChunkHandling", &["loose", "strict", "stop-before-partial"])?;
    let handling = [LastChunk::Loose, LastChunk::Strict, LastChunk::StopBeforePartial][handling];
    Ok(move |output: &mut Vec<u8>, limit: usize| decode_base64(text, last_two, handling, output, limit))
}

/// <https://tc39.es/ecma262/#sec-frombase64>
fn decode_base64(text: Chars, last_two: [u8; 2], handling: LastChunk, output: &mut Vec<u8>, limit: usize) -> Decoded {
    const INVALID: &str = "Found a character that cannot be part of a valid base64 string.";
    const INCOMPLETE: &str = "The base64 input terminates with a single character, excluding padding (=).";
    let characters = text.iter().map(|unit| unit.min(0xFF) as u8).zip(1..);
    let mut characters = characters.filter(|(character, _)| !character.is_ascii_whitespace());
    // The chunk so far, at six bits for each character, and where the last whole one ended.
    let (mut bits, mut count, mut read, mut padding) = (0u32, 0, 0, 0);
    while output.len() < limit {
        let Some((character, end)) = characters.next() else { break };
        let sextet = match character {
            b'=' if count >= 2 && count + padding < 4 => {
                padding += 1;
                continue;
            }
            _ if padding != 0 => return Err(INVALID),
            b'A'..=b'Z' => character - b'A',
            b'a'..=b'z' => character - b'a' + 26,
            b'0'..=b'9' => character - b'0' + 52,
            _ => 62 + last_two.iter().position(|&special| special == character).ok_or(INVALID)? as u8,
        };
        // With this character the chunk would hold `count` bytes.
        if count > limit - output.len() {
            return Ok(read);
        }
        (bits, count) = (bits << 6 | u32::from(sextet), count + 1);
        if count == 4 {
            output.extend_from_slice(&bits.to_be_bytes()[1..]);
            (bits, count, read) = (0, 0, end);
        }
    }
    if count == 0 {
        return Ok(if output.len() == limit { read } else { text.len() });
    }
    let bytes = (bits << (32 - 6 * count)).to_be_bytes();
    match (handling, count + padding == 4) {
        (LastChunk::StopBeforePartial, false) => return Ok(read),
        (_, false) if handling == LastChunk::Strict || count == 1 || padding != 0 => return Err(INCOMPLETE),
        (LastChunk::Strict, _) if bytes[count - 1] != 0 => {
            return Err("The base64 input terminates with non-zero padding bits.");
        }
        _ => output.extend_from_slice(&bytes[..count - 1]),
    }
    Ok(text.len())
}
