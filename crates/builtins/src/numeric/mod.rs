//! Numbers, BigInts, `Math` and dates.

mod bigint;
mod date;
mod decimal;
mod locale;
mod locale_number;
mod math;
mod number;
mod parse;
pub mod random;
mod sum;

pub(crate) use date::Date;
pub(crate) use parse::{parse_float, parse_integer};

use runtime::{Result, Value, Vm};

pub fn install(vm: &Vm) {
    math::install(vm);
    number::install(vm);
    bigint::install(vm);
    date::install(vm);
}

/// The argument of `toString`.
fn to_radix(vm: &Vm, value: Value) -> Result<u32> {
    match if value.is_undefined() { 10.0 } else { vm.to_integer(value)? } {
        radix @ 2.0..=36.0 => Ok(radix as u32),
        _ => Err(vm.range_error("toString() radix argument must be between 2 and 36")),
    }
}

/// The whole numbers for which a finite number's magnitude is `mantissa * 2^exponent`.
fn decompose(number: f64) -> (u64, i32) {
    let (fraction, biased) = (number.to_bits() & ((1 << 52) - 1), (number.to_bits() >> 52 & 0x7FF) as i32);
    if biased == 0 { (fraction, -1074) } else { (fraction | 1 << 52, biased - 1075) }
}
