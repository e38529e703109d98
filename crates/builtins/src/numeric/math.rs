//! `Math`. <https://tc39.es/ecma262/#sec-math-object>

use super::{random, sum};
use crate::install;
use layout::number::{exponentiate, from_float16, to_float16};
use runtime::{Args, Attributes, Builtin, Result, Value, Vm};
use smallvec::SmallVec;
use std::f64::consts;

macro_rules! unary {
    ($name:literal, $function:expr) => {
        Builtin::function($name, 1, |vm, args| Ok($function(vm.to_number(args[0])?).into()))
    };
}

macro_rules! binary {
    ($name:literal, $convert:ident, $function:expr) => {
        Builtin::function($name, 2, |vm, args| Ok($function(vm.$convert(args[0])?, vm.$convert(args[1])?).into()))
    };
}

static FUNCTIONS: &[Builtin] = &[
    unary!("Math.abs", f64::abs),
    unary!("Math.acos", libm::acos),
    unary!("Math.acosh", libm::acosh),
    unary!("Math.asin", libm::asin),
    unary!("Math.asinh", libm::asinh),
    unary!("Math.atan", libm::atan),
    unary!("Math.atanh", libm::atanh),
    binary!("Math.atan2", to_number, libm::atan2),
    unary!("Math.ceil", f64::ceil),
    unary!("Math.cbrt", libm::cbrt),
    unary!("Math.expm1", libm::expm1),
    Builtin::function("Math.clz32", 1, |vm, args| Ok(vm.to_int32(args[0])?.leading_zeros().into())),
    unary!("Math.cos", libm::cos),
    unary!("Math.cosh", libm::cosh),
    unary!("Math.exp", libm::exp),
    unary!("Math.floor", f64::floor),
    unary!("Math.fround", |number| f64::from(number as f32)),
    Builtin::function("Math.hypot", 2, hypot),
    binary!("Math.imul", to_int32, i32::wrapping_mul),
    unary!("Math.log", libm::log),
    unary!("Math.log1p", libm::log1p),
    unary!("Math.log2", libm::log2),
    unary!("Math.log10", libm::log10),
    Builtin::function("Math.max", 2, |vm, args| extreme(vm, args, f64::NEG_INFINITY, libm::fmaximum)),
    Builtin::function("Math.min", 2, |vm, args| extreme(vm, args, f64::INFINITY, libm::fminimum)),
    binary!("Math.pow", to_number, exponentiate),
    Builtin::function("Math.random", 0, |vm, _| Ok(Value::double(random::next(vm)))),
    unary!("Math.round", round),
    unary!("Math.sign", |number: f64| if number == 0.0 { number } else { number.signum() }),
    unary!("Math.sin", libm::sin),
    unary!("Math.sinh", libm::sinh),
    unary!("Math.sqrt", f64::sqrt),
    unary!("Math.tan", libm::tan),
    unary!("Math.tanh", libm::tanh),
    unary!("Math.trunc", f64::trunc),
    unary!("Math.f16round", |number| from_float16(to_float16(number))),
    Builtin::function("Math.sumPrecise", 1, sum::sum_precise),
];

const CONSTANTS: [(&str, f64); 8] = [
    ("E", consts::E),
    ("LN10", consts::LN_10),
    ("LN2", consts::LN_2),
    ("LOG10E", consts::LOG10_E),
    ("LOG2E", consts::LOG2_E),
    ("PI", consts::PI),
    ("SQRT1_2", consts::FRAC_1_SQRT_2),
    ("SQRT2", consts::SQRT_2),
];

pub fn install(vm: &Vm) {
    let math = install::namespace(vm, "Math", FUNCTIONS);
    for (name, value) in CONSTANTS {
        vm.put(math, vm.name(name), value, Attributes::empty());
    }
}

/// Halves go up. Adding 0.5 and taking the floor would be wrong for the number just below 0.5, and for -0.
fn round(number: f64) -> f64 {
    let above = number.ceil();
    if above - 0.5 > number { above - 1.0 } else { above }
}

#[inline]
fn extreme(vm: &Vm, args: &Args, start: f64, choose: impl Fn(f64, f64) -> f64) -> Result {
    args.values.iter().try_fold(start, |best, &value| Ok(choose(best, vm.to_number(value)?))).map(Value::number)
}

/// Scales by the largest term so that no square overflows, and adds with Kahan's compensation.
fn hypot(vm: &Vm, args: &Args) -> Result {
    let terms = args.values.iter().map(|&value| vm.to_number(value)).collect::<Result<SmallVec<f64, 4>>>()?;
    let largest = terms.iter().fold(0.0, |largest, term| term.abs().max(largest));
    if largest.is_infinite() {
        return Ok(largest.into());
    }
    let scale = if largest == 0.0 { 1.0 } else { largest };
    let (mut sum, mut error) = (0.0, 0.0);
    for term in terms {
        let square = (term / scale) * (term / scale) - error;
        (sum, error) = (sum + square, (sum + square - sum) - square);
    }
    Ok((f64::sqrt(sum) * scale).into())
}
