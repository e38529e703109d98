//! `Number`, and the global functions on numbers. <https://tc39.es/ecma262/#sec-number-objects>

use super::decimal::{Decimal, Precision};
use super::{locale_number, parse_float, parse_integer, to_radix};
use crate::install;
use runtime::{Args, Attributes, Builtin, Chars, Class, MAX_SAFE_INTEGER, Result, Value, ValueExt, Vm};

static CONSTRUCTOR: Builtin = Builtin::constructor("Number", 1, |vm, args| {
    let numeric = if args.is_empty() { Value::smi(0) } else { vm.to_numeric(args[0])? };
    let number = numeric.as_bigint().map_or(numeric, |bigint| bigint.to_number().into());
    if args.new_target.is_undefined() {
        return Ok(number);
    }
    Ok(vm.new_object_with_hidden_value(vm.shape_for(args.new_target, Class::Number)?, number).into())
});

static STATICS: &[Builtin] = &[
    Builtin::function("Number.isFinite", 1, |_, args| test(args, f64::is_finite)),
    Builtin::function("Number.isInteger", 1, |_, args| test(args, |number| number.fract() == 0.0)),
    Builtin::function("Number.isNaN", 1, |_, args| test(args, f64::is_nan)),
    Builtin::function("Number.isSafeInteger", 1, |_, args| {
        test(args, |number| number.fract() == 0.0 && number.abs() <= MAX_SAFE_INTEGER as f64)
    }),
];

static METHODS: &[Builtin] = &[
    Builtin::function("Number.prototype.toExponential", 1, to_exponential),
    Builtin::function("Number.prototype.toFixed", 1, to_fixed),
    Builtin::function("Number.prototype.toPrecision", 1, to_precision),
    Builtin::function("Number.prototype.toString", 1, to_string),
    Builtin::function("Number.prototype.valueOf", 0, |vm, args| Ok(this_number(vm, args)?.into())),
    Builtin::function("Number.prototype.toLocaleString", 0, |vm, args| {
        locale_number::to_locale_string(vm, this_number(vm, args)?.into(), args)
    }),
];

static GLOBALS: &[Builtin] = &[
    Builtin::function("parseFloat", 1, |vm, args| Ok(parse_float(vm.to_string(args[0])?.chars()).into())),
    Builtin::function("parseInt", 2, |vm, args| {
        let (text, radix) = (vm.to_string(args[0])?, vm.to_uint32(args[1])?);
        Ok(parse_integer(text.chars(), radix).into())
    }),
    Builtin::function("isFinite", 1, |vm, args| Ok(vm.to_number(args[0])?.is_finite().into())),
    Builtin::function("isNaN", 1, |vm, args| Ok(vm.to_number(args[0])?.is_nan().into())),
];

const CONSTANTS: [(&str, f64); 8] = [
    ("MAX_VALUE", f64::MAX),
    ("MIN_VALUE", f64::from_bits(1)),
    ("NaN", f64::NAN),
    ("NEGATIVE_INFINITY", f64::NEG_INFINITY),
    ("POSITIVE_INFINITY", f64::INFINITY),
    ("MAX_SAFE_INTEGER", MAX_SAFE_INTEGER as f64),
    ("MIN_SAFE_INTEGER", -(MAX_SAFE_INTEGER as f64)),
    ("EPSILON", f64::EPSILON),
];

pub fn install(vm: &Vm) {
    let constructor = install::class(vm, Class::Number, &CONSTRUCTOR, STATICS, METHODS);
    install::methods(vm, vm.global(), GLOBALS);
    for name in ["parseFloat", "parseInt"].map(|name| vm.name(name)) {
        vm.put(constructor, name, vm.peek(vm.global(), name).unwrap_or_default(), Attributes::HIDDEN);
    }
    for (name, value) in CONSTANTS {
        vm.put(constructor, vm.name(name), value, Attributes::empty());
    }
}

fn test(args: &Args, holds: impl Fn(f64) -> bool) -> Result {
    Ok(args[0].as_number().is_some_and(holds).into())
}

fn this_number(vm: &Vm, args: &Args) -> Result<f64> {
    vm.to_number(install::this_primitive(vm, args, Value::is_number, "Number")?)
}

fn digit_count(vm: &Vm, count: f64, least: u8, argument: &str) -> Result<i32> {
    match (least.into()..=100.0).contains(&count) {
        true => Ok(count as i32),
        false => Err(vm.range_error(format!("{argument} must be between {least} and 100"))),
    }
}

/// The number's sign, and then whatever `write` appends.
fn signed(vm: &Vm, number: f64, write: impl FnOnce(&mut String)) -> Result {
    let mut text = String::with_capacity(32);
    text.extend((number < 0.0).then_some('-'));
    write(&mut text);
    Ok(vm.new_string(&text).into())
}

fn to_fixed(vm: &Vm, args: &Args) -> Result {
    let number = this_number(vm, args)?;
    let fraction = digit_count(vm, vm.to_integer(args[0])?, 0, "toFixed() digits argument")?;
    if number.is_nan() || number.abs() >= 1e21 {
        return Ok(vm.number_to_string(number).into());
    }
    signed(vm, number, |text| Decimal::nearest(number, Precision::Fraction(fraction)).write_fixed(text, fraction))
}

fn to_exponential(vm: &Vm, args: &Args) -> Result {
    let (number, fraction) = (this_number(vm, args)?, vm.to_integer(args[0])?);
    if !number.is_finite() {
        return Ok(vm.number_to_string(number).into());
    }
    if args[0].is_undefined() {
        let decimal = Decimal::shortest(number);
        return signed(vm, number, |text| decimal.write_exponential(text, decimal.len() - 1));
    }
    let fraction = digit_count(vm, fraction, 0, "toExponential() argument")?;
    signed(vm, number, |text| {
        Decimal::nearest(number, Precision::Significant(fraction + 1)).write_exponential(text, fraction);
    })
}

fn to_precision(vm: &Vm, args: &Args) -> Result {
    let (number, count) = (this_number(vm, args)?, vm.to_integer(args[0])?);
    if args[0].is_undefined() || !number.is_finite() {
        return Ok(vm.number_to_string(number).into());
    }
    let count = digit_count(vm, count, 1, "toPrecision() argument")?;
    let decimal = Decimal::nearest(number, Precision::Significant(count));
    signed(vm, number, |text| match (-5..=count).contains(&decimal.point) {
        true => decimal.write_fixed(text, count - decimal.point),
        false => decimal.write_exponential(text, count - 1),
    })
}

fn to_string(vm: &Vm, args: &Args) -> Result {
    let (number, radix) = (this_number(vm, args)?, to_radix(vm, args[0])?);
    if radix == 10 || !number.is_finite() {
        return Ok(vm.number_to_string(number).into());
    }
    let (fraction, carries) = fraction_digits(number.abs(), radix);
    let mut text = whole_digits(number.abs().floor() + f64::from(carries), radix);
    let (whole_length, is_negative) = (text.len(), number < 0.0);
    text.reverse();
    text.extend(&fraction);
    text.iter_mut().for_each(|digit| *digit += if *digit < 10 { b'0' } else { b'a' - 10 });
    (!fraction.is_empty()).then(|| text.insert(whole_length, b'.'));
    is_negative.then(|| text.insert(0, b'-'));
    Ok(vm.string_from_chars(Chars::Latin1(&text)).into())
}

type Digits = smallvec::SmallVec<u8, 64>;

/// The lowest first. Those below the number's precision are zeros.
fn whole_digits(mut whole: f64, radix: u32) -> Digits {
    let (mut digits, base) = (Digits::new(), f64::from(radix));
    while whole / base > MAX_SAFE_INTEGER as f64 {
        whole /= base;
        digits.push(0);
    }
    // Past 2^53 the subtraction rounds, which is how V8 gets its digits there.
    while whole > MAX_SAFE_INTEGER as f64 {
        let digit = layout::number::remainder(whole, base);
        digits.push(digit as u8);
        whole = (whole - digit) / base;
    }
    let (mut rest, radix) = (whole as u64, u64::from(radix));
    while rest >= radix {
        let quotient = if radix.is_power_of_two() { rest >> radix.trailing_zeros() } else { rest / radix };
        digits.push((rest - quotient * radix) as u8);
        rest = quotient;
    }
    digits.push(rest as u8);
    digits
}

/// As many digits as tell the number from its neighbours, and whether rounding them carried into the whole part.
fn fraction_digits(number: f64, radix: u32) -> (Digits, bool) {
    let (mut digits, base) = (Digits::new(), f64::from(radix));
    let (mut rest, mut uncertainty) = (number.fract(), ((number.next_up() - number) / 2.0).max(f64::from_bits(1)));
    while rest >= uncertainty {
        let digit = (rest * base) as u8;
        (rest, uncertainty) = (rest * base - f64::from(digit), uncertainty * base);
        digits.push(digit);
        if (rest > 0.5 || (rest == 0.5 && digit % 2 == 1)) && rest + uncertainty > 1.0 {
            digits.truncate(digits.iter().rposition(|&digit| u32::from(digit) + 1 < radix).map_or(0, |last| last + 1));
            let carries = digits.last_mut().map(|last| *last += 1).is_none();
            return (digits, carries);
        }
    }
    (digits, false)
}
