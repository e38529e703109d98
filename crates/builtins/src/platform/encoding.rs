//! `TextEncoder`, and `TextDecoder` for UTF-8, UTF-16 and Latin-1. <https://encoding.spec.whatwg.org/#api>

use super::exception::wrong_argument;
use super::interface::{self, this_record};
use super::kind::viewed_bytes;
use runtime::{Args, Attributes, Builtin, Chars, Class, ElementsKind, Result, StringBuilder, Value, ValueExt, Vm};

const BYTE_ORDER_MARK: u16 = 0xFEFF;

#[derive(Clone, Copy)]
enum Encoding {
    Utf8,
    Utf16(fn([u8; 2]) -> u16),
    /// What the web means by Latin-1.
    Windows1252,
}

/// Each with its labels, the first of which is its name.
const ENCODINGS: [(Encoding, &[&str]); 4] = [
    (Encoding::Utf8, &["utf-8", "utf8", "unicode-1-1-utf-8"]),
    (Encoding::Utf16(u16::from_le_bytes), &["utf-16le", "utf-16", "ucs-2", "unicode"]),
    (Encoding::Utf16(u16::from_be_bytes), &["utf-16be"]),
    (
        Encoding::Windows1252,
        &["windows-1252", "latin1", "iso-8859-1", "iso8859-1", "ascii", "us-ascii", "cp1252", "l1"],
    ),
];

/// The bytes from 0x80 to 0x9F. Every other byte is its own code point.
const WINDOWS_1252: &str = "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8D}Ž\u{8F}\u{90}‘’“”•–—˜™š›œ\u{9D}žŸ";

struct Decoder {
    encoding: Encoding,
    name: &'static str,
    is_fatal: bool,
    keeps_mark: bool,
    /// The start of a character that the last chunk of a stream ended in.
    unfinished: Vec<u8>,
    is_mid_stream: bool,
}

runtime::impl_trace!(Decoder {});

static ENCODER: Builtin = Builtin::constructor("TextEncoder", 0, |vm, args| {
    let encoder = vm.new_data_object(interface::constructed_shape(vm, args)?, "utf-8");
    vm.put(encoder, vm.name("encoding"), vm.name("utf-8"), Attributes::ENUMERABLE);
    Ok(encoder.into())
});

static ENCODER_METHODS: &[Builtin] = &[
    Builtin::function("TextEncoder.prototype.encode", 0, encode),
    Builtin::function("TextEncoder.prototype.encodeInto", 2, encode_into),
];

static DECODER: Builtin = Builtin::constructor("TextDecoder", 0, new_decoder);
static DECODER_METHODS: &[Builtin] = &[Builtin::function("TextDecoder.prototype.decode", 0, decode)];

pub fn install(vm: &Vm) {
    interface::install(vm, Class::Object, &ENCODER, ENCODER_METHODS);
    interface::install(vm, Class::Object, &DECODER, DECODER_METHODS);
}

fn encode(vm: &Vm, args: &Args) -> Result {
    let text = if args[0].is_undefined() { String::new() } else { vm.to_string(args[0])?.to_string() };
    let array = vm.construct(vm.constructor(Class::Uint8Array), &[text.len().into()], None)?;
    viewed_bytes(array).unwrap_or_default().copy_from_slice(text.as_bytes());
    Ok(array.into())
}

fn encode_into(vm: &Vm, args: &Args) -> Result {
    let source = args[0].as_string().ok_or_else(|| wrong_argument(vm, "src", "of type string", args[0]))?;
    let target = args[1].as_object().filter(|array| array.elements_kind() == ElementsKind::Uint8);
    let target = target.ok_or_else(|| wrong_argument(vm, "dest", "an instance of Uint8Array", args[1]))?;
    let (bytes, mut read, mut written) = (viewed_bytes(target).unwrap_or_default(), 0, 0);
    for c in char::decode_utf16(source.chars().iter()).map(|c| c.unwrap_or(char::REPLACEMENT_CHARACTER)) {
        let Some(room) = bytes.get_mut(written..written + c.len_utf8()) else { break };
        (read, written) = (read + c.len_utf16(), written + c.encode_utf8(room).len());
    }
    let result = vm.new_object();
    vm.put(result, vm.name("read"), read, Attributes::DEFAULT);
    vm.put(result, vm.name("written"), written, Attributes::DEFAULT);
    Ok(result.into())
}

fn option(vm: &Vm, options: Value, name: &str) -> Result<bool> {
    Ok(!options.is_nullish() && vm.get(options, vm.name(name))?.is_truthy())
}

fn new_decoder(vm: &Vm, args: &Args) -> Result {
    let shape = interface::constructed_shape(vm, args)?;
    let label = if args[0].is_undefined() { "utf-8".into() } else { vm.to_string(args[0])?.to_string() };
    let known = ENCODINGS.iter().find(|entry| entry.1.iter().any(|known| known.eq_ignore_ascii_case(label.trim())));
    let &(encoding, labels) =
        known.ok_or_else(|| vm.range_error(format!("The \"{label}\" encoding is not supported")))?;
    let (name, is_fatal, keeps_mark) = (labels[0], option(vm, args[1], "fatal")?, option(vm, args[1], "ignoreBOM")?);
    let state = Decoder { encoding, name, is_fatal, keeps_mark, unfinished: Vec::new(), is_mid_stream: false };
    let decoder = vm.new_data_object(shape, state);
    for (key, value) in
        [("encoding", Value::from(vm.name(name))), ("fatal", is_fatal.into()), ("ignoreBOM", keeps_mark.into())]
    {
        vm.put(decoder, vm.name(key), value, Attributes::ENUMERABLE);
    }
    Ok(decoder.into())
}

fn decode(vm: &Vm, args: &Args) -> Result {
    let (decoder, has_more) = (this_record::<Decoder>(vm, args)?, option(vm, args[1], "stream")?);
    let chunk =
        if args[0].is_undefined() { Some(Default::default()) } else { args[0].as_object().and_then(viewed_bytes) };
    let chunk =
        chunk.ok_or_else(|| wrong_argument(vm, "input", "an instance of ArrayBuffer or ArrayBufferView", args[0]))?;

    let (mut decoder, mut text) = (decoder.write(), StringBuilder::with_capacity(chunk.len()));
    let mut joined = std::mem::take(&mut decoder.unfinished);
    let bytes: &[u8] = if joined.is_empty() {
        chunk
    } else {
        joined.extend_from_slice(chunk);
        &joined
    };
    let (complete, unfinished) = bytes.split_at(bytes.len() - decoder.encoding.unfinished_length(bytes));
    let is_valid = decoder.encoding.decode(complete, &mut text) && (has_more || unfinished.is_empty());
    let drops_mark = !std::mem::take(&mut decoder.is_mid_stream) && !decoder.keeps_mark;
    if !is_valid && decoder.is_fatal {
        return Err(vm.type_error(format!("The encoded data was not valid for encoding {}", decoder.name)));
    } else if has_more {
        (decoder.unfinished, decoder.is_mid_stream) = (unfinished.into(), !drops_mark || !text.is_empty());
    } else if !unfinished.is_empty() {
        text.push(char::REPLACEMENT_CHARACTER as u16);
    }
    let string = text.finish(vm)?;
    Ok(vm.substring(string, (drops_mark && string.chars().get(0) == Some(BYTE_ORDER_MARK)).into(), string.len()).into())
}

impl Encoding {
    /// How many bytes at the end start a character without finishing it.
    fn unfinished_length(self, bytes: &[u8]) -> usize {
        match self {
            Encoding::Utf8 => (1..=bytes.len().min(3))
                .find(|length| {
                    str::from_utf8(&bytes[bytes.len() - length..]).is_err_and(|error| error.error_len().is_none())
                })
                .unwrap_or(0),
            Encoding::Utf16(unit) => {
                let (pairs, odd) = bytes.as_chunks();
                odd.len() + 2 * usize::from(pairs.last().is_some_and(|&last| (0xD800..0xDC00).contains(&unit(last))))
            }
            Encoding::Windows1252 => 0,
        }
    }

    /// Returns whether the bytes were all valid. Those that are not become U+FFFD.
    fn decode(self, bytes: &[u8], text: &mut StringBuilder) -> bool {
        let mut is_valid = true;
        let mut replacement = || {
            is_valid = false;
            char::REPLACEMENT_CHARACTER
        };
        match self {
            Encoding::Utf8 | Encoding::Windows1252 if bytes.is_ascii() => text.push_chars(Chars::Latin1(bytes)),
            Encoding::Utf8 => bytes.utf8_chunks().for_each(|chunk| {
                text.push_str(chunk.valid());
                chunk.invalid().first().inspect(|_| text.push(replacement() as u16));
            }),
            Encoding::Utf16(unit) => char::decode_utf16(bytes.as_chunks().0.iter().map(|&pair| unit(pair)))
                .for_each(|c| text.push_code_point(c.unwrap_or_else(|_| replacement()).into())),
            Encoding::Windows1252 => bytes.iter().for_each(|&byte| {
                let special = (0x80..0xA0).contains(&byte).then(|| WINDOWS_1252.chars().nth(usize::from(byte) - 0x80));
                text.push(special.flatten().map_or(byte.into(), |c| c as u16));
            }),
        }
        is_valid
    }
}
