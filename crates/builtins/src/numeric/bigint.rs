//! `BigInt`. Its operators are in the runtime. <https://tc39.es/ecma262/#sec-bigint-objects>

use super::{locale_number, to_radix};
use crate::install;
use num_bigint::BigInt as Integer;
use num_traits::{FromPrimitive, Signed};
use runtime::{Args, BigInt, Builtin, Class, Hint, Result, Value, Vm};

static CONSTRUCTOR: Builtin = Builtin::constructor("BigInt", 1, |vm, args| {
    if !args.new_target.is_undefined() {
        return Err(vm.type_error("BigInt is not a constructor"));
    }
    let value = vm.to_primitive(args[0], Hint::Number)?;
    let Some(number) = value.as_number() else { return Ok(vm.to_bigint(value)?.into()) };
    if number as i64 as f64 == number && number < i64::MAX as f64 {
        return Ok(BigInt::small(vm, (number as i64).into()).into());
    }
    match Integer::from_f64(number).filter(|_| number.fract() == 0.0) {
        Some(integer) => Ok(vm.new_bigint(integer).into()),
        None => Err(vm.range_error(format!(
            "The number {} cannot be converted to a BigInt because it is not an integer",
            vm.show(value)
        ))),
    }
});

static STATICS: &[Builtin] = &[
    Builtin::function("BigInt.asUintN", 2, |vm, args| wrap(vm, args, false)),
    Builtin::function("BigInt.asIntN", 2, |vm, args| wrap(vm, args, true)),
];

static METHODS: &[Builtin] = &[
    Builtin::function("BigInt.prototype.toLocaleString", 0, |vm, args| {
        locale_number::to_locale_string(vm, this_bigint(vm, args)?.into(), args)
    }),
    Builtin::function("BigInt.prototype.toString", 0, |vm, args| {
        let (bigint, radix) = (this_bigint(vm, args)?, to_radix(vm, args[0])?);
        Ok(vm.new_string(&bigint.to_text(radix)).into())
    }),
    Builtin::function("BigInt.prototype.valueOf", 0, |vm, args| Ok(this_bigint(vm, args)?.into())),
];

pub fn install(vm: &Vm) {
    install::class(vm, Class::BigInt, &CONSTRUCTOR, STATICS, METHODS);
    install::to_string_tag(vm, vm.prototype(Class::BigInt), "BigInt");
}

fn this_bigint(vm: &Vm, args: &Args) -> Result<BigInt> {
    Ok(BigInt::at(install::this_primitive(vm, args, Value::is_bigint, "BigInt")?.address()))
}

/// Keeps the low bits of a BigInt's two's complement.
fn wrap(vm: &Vm, args: &Args, is_signed: bool) -> Result {
    let bits = vm.to_index(args[0])?;
    let bits = bits.ok_or_else(|| vm.range_error("Invalid value: not (convertible to) a safe integer"))?;
    let bigint = vm.to_bigint(args[1])?;
    if let 1..=64 = bits {
        let (spare, top) = (64 - bits, bigint.low_bits() << (64 - bits));
        return Ok(
            BigInt::small(vm, if is_signed { (top as i64 >> spare).into() } else { (top >> spare).into() }).into()
        );
    }
    let integer = bigint.integer();
    if integer.bits() < bits && (is_signed || !integer.is_negative()) {
        return Ok(bigint.into());
    } else if bits > BigInt::MAX_BITS {
        return Err(vm.range_error("Maximum BigInt size exceeded"));
    }
    let modulus = Integer::from(1) << bits;
    let low: Integer = &*integer & (&modulus - 1);
    Ok(vm.new_bigint(if is_signed && bits > 0 && low.bit(bits - 1) { low - modulus } else { low }).into())
}
