//! Numbers, BigInts, `Math` and dates.

mod bigint;
mod date;
mod decimal;
mod locale;
mod locale_number;
mod math;
mod number;
mod parse;
mod random;
mod sum;

pub(crate) use date::Date;
pub(crate) use parse::{parse_float, parse_integer};

use runtime::{Args, Result, Value, ValueExt, Vm};

pub fn install(vm: &Vm) {
    math::install(vm);
    number::install(vm);
    bigint::install(vm);
    date::install(vm);
}

/// A method's receiver as a primitive, out of its wrapper if it has one.
fn this_primitive<T>(vm: &Vm, args: &Args, class: &str, convert: fn(Value) -> Option<T>) -> Result<T> {
    let primitive = args.this.as_object().and_then(|wrapper| wrapper.wrapped_primitive()).unwrap_or(args.this);
    convert(primitive).ok_or_else(|| {
        let method = args.callee.builtin().map_or("", |builtin| builtin.name);
        vm.type_error(format!("{method} requires that 'this' be a {class}"))
    })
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
