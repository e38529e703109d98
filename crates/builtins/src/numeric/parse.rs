//! `parseInt` and `parseFloat`, which read a number from the start of some text and ignore the rest.

use num_bigint::BigUint;
use num_traits::ToPrimitive;
use runtime::{Chars, parse_number};

/// In any radix, a whole number with more significant digits than this is infinite.
const MOST_DIGITS: usize = 1025;

/// The index after the run of digits that starts at `start`.
fn skip_digits(chars: Chars, start: usize, radix: u32) -> usize {
    (start..chars.len()).find(|&index| digit(chars.at(index), radix).is_none()).unwrap_or(chars.len())
}

fn digit(unit: u16, radix: u32) -> Option<u32> {
    char::from(u8::try_from(unit).ok()?).to_digit(radix)
}

/// The index after the character at `index` if it is one of these, or else `index`.
fn skip_one(chars: Chars, index: usize, choices: &[u8]) -> usize {
    index + usize::from(choices.iter().any(|&choice| chars.get(index) == Some(choice.into())))
}

/// <https://tc39.es/ecma262/#sec-parsefloat-string>
pub fn parse_float(chars: Chars) -> f64 {
    let chars = chars.trim_start();
    let start = skip_one(chars, 0, b"+-");
    let word_end = chars.len().min(start + "Infinity".len());
    if chars.slice(start..word_end) == "Infinity" {
        return parse_number(chars.slice(0..word_end));
    }
    let mantissa_end = skip_digits(chars, skip_one(chars, skip_digits(chars, start, 10), b"."), 10);
    let marker_end = skip_one(chars, mantissa_end, b"eE");
    let exponent_start = skip_one(chars, marker_end, b"+-");
    let exponent_end = skip_digits(chars, exponent_start, 10);
    let end = if marker_end > mantissa_end && exponent_end > exponent_start { exponent_end } else { mantissa_end };
    if end == 0 { f64::NAN } else { parse_number(chars.slice(0..end)) }
}

/// A radix of 0 lets the text choose. <https://tc39.es/ecma262/#sec-parseint-string-radix>
pub fn parse_integer(chars: Chars, radix: u32) -> f64 {
    let chars = chars.trim_start();
    let start = skip_one(chars, 0, b"+-");
    let has_prefix = skip_one(chars, start, b"0") > start && skip_one(chars, start + 1, b"xX") > start + 1;
    let (start, radix) = match radix {
        0 | 16 if has_prefix => (start + 2, 16),
        0 => (start, 10),
        2..=36 => (start, radix),
        _ => return f64::NAN,
    };
    let end = skip_digits(chars, start, radix);
    let digits = chars.slice(start..end).iter().filter_map(|unit| digit(unit, radix));
    let magnitude = match end - start {
        0 => f64::NAN,
        count if count <= 10 || count <= (53 / ((radix - 1).ilog2() + 1)) as usize => {
            digits.fold(0, |high, digit| high * u64::from(radix) + u64::from(digit)) as f64
        }
        _ => long_integer(digits.skip_while(|&digit| digit == 0).take(MOST_DIGITS).map(|d| d as u8).collect(), radix),
    };
    if chars.get(0) == Some(b'-'.into()) { -magnitude } else { magnitude }
}

fn long_integer(digits: Vec<u8>, radix: u32) -> f64 {
    if radix == 10 || radix.is_power_of_two() {
        return BigUint::from_radix_be(&digits, radix).and_then(|integer| integer.to_f64()).unwrap_or(f64::NAN);
    }
    // Other radixes may be approximated. Rounding after each 32 bits' worth of digits gives V8's results.
    digits.chunks((u32::MAX / 36).ilog(radix) as usize).fold(0.0, |high, chunk| {
        let low = chunk.iter().fold(0, |high, &digit| high * radix + u32::from(digit));
        high * f64::from(radix.pow(chunk.len() as u32)) + f64::from(low)
    })
}
