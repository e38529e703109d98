//! Arithmetic that differs from Rust's. The interpreter, the helpers of generated code and constant folding all call
//! these, so they cannot disagree.

/// The Smi with exactly this value. Minus zero has none.
#[inline(always)]
pub fn as_smi(value: f64) -> Option<i32> {
    let smi = value as i32;
    (f64::from(smi).to_bits() == value.to_bits()).then_some(smi)
}

/// <https://tc39.es/ecma262/#sec-toint32>
#[inline]
pub fn to_int32(value: f64) -> i32 {
    const TWO_TO_THE_63: f64 = (1u64 << 63) as f64;
    if value.abs() < TWO_TO_THE_63 {
        return value as i64 as i32;
    }
    // The value is its mantissa shifted left. Infinities and NaN shift it out altogether.
    let shift = ((value.to_bits() >> 52) & 0x7FF) as u32 - 1075;
    let low = (value.to_bits() as u32).checked_shl(shift).unwrap_or(0) as i32;
    if value < 0.0 { low.wrapping_neg() } else { low }
}

/// <https://tc39.es/ecma262/#sec-touint8clamp>
#[inline]
pub fn to_uint8_clamped(value: f64) -> u8 {
    value.round_ties_even() as u8
}

/// <https://tc39.es/ecma262/#sec-numeric-types-number-remainder>
#[inline]
pub fn remainder(lhs: f64, rhs: f64) -> f64 {
    // Whole numbers are common, as in hashes and random generators, and dividing them is far quicker than `fmod`.
    let (whole_lhs, whole_rhs) = (lhs as i64, rhs as i64);
    if whole_lhs as f64 == lhs && whole_rhs as f64 == rhs && whole_lhs != i64::MAX && (1..i64::MAX).contains(&whole_rhs)
    {
        return ((whole_lhs % whole_rhs) as f64).copysign(lhs);
    }
    libm::fmod(lhs, rhs)
}

/// <https://tc39.es/ecma262/#sec-numeric-types-number-exponentiate>
pub fn exponentiate(base: f64, exponent: f64) -> f64 {
    if exponent.is_nan() || (base.abs() == 1.0 && exponent.is_infinite()) {
        f64::NAN
    } else if exponent == 2.0 {
        base * base
    } else if exponent.fract() == 0.0 && (1.0..=LARGEST_WHOLE_EXPONENT).contains(&exponent.abs()) && base.is_normal() {
        whole_power(base, exponent as i32)
    } else {
        libm::pow(base, exponent)
    }
}

/// Up to here, powers of a mantissa and their rounding errors stay clear of underflow.
const LARGEST_WHOLE_EXPONENT: f64 = 900.0;

/// `libm::pow` may be off in the last bit, which shows: `10 ** -5` would be 0.000009999999999999999. This squares and
/// multiplies at twice the precision, with each value as a number and its rounding error.
fn whole_power(base: f64, exponent: i32) -> f64 {
    let ((mantissa, scale), count) = (libm::frexp(base), exponent.unsigned_abs());
    let multiply =
        |(a, a_error): (f64, f64), (b, b_error): (f64, f64)| (a * b, product_error(a, b) + (a * b_error + a_error * b));
    let (power, error) = (0..count.ilog2()).rev().fold((mantissa, 0.0), |power, bit| {
        let square = multiply(power, power);
        if count >> bit & 1 == 1 { multiply(square, (mantissa, 0.0)) } else { square }
    });
    let rounded = if exponent > 0 {
        power + error
    } else {
        let inverse = 1.0 / power;
        inverse + inverse * (1.0 - inverse * power - product_error(inverse, power) - inverse * error)
    };
    libm::scalbn(rounded, scale * exponent)
}

/// What `a * b` loses to rounding. Halves of 26 bits multiply exactly (Dekker, 1971).
fn product_error(a: f64, b: f64) -> f64 {
    let [(a_high, a_low), (b_high, b_low)] = [a, b].map(|number| {
        let spread = number * f64::from((1 << 27) + 1);
        let high = spread - (spread - number);
        (high, number - high)
    });
    a_high * b_high - a * b + a_high * b_low + a_low * b_high + a_low * b_low
}

/// The bits of the nearest half-precision number.
pub fn to_float16(value: f64) -> u16 {
    let sign = if value.is_sign_negative() { 0x8000 } else { 0 };
    let magnitude = value.abs();
    if value.is_nan() {
        return 0x7E00;
    }
    if magnitude >= 65520.0 {
        return sign | 0x7C00;
    }
    let exponent = ((magnitude.to_bits() >> 52) as i32 - 1023).max(-14);
    // A mantissa that rounds up to 2048 carries into the exponent by itself.
    let mantissa = libm::scalbn(magnitude, 10 - exponent).round_ties_even() as u16;
    sign | ((((exponent + 14) as u16) << 10) + mantissa)
}

pub fn from_float16(bits: u16) -> f64 {
    let (exponent, mantissa) = (i32::from(bits >> 10 & 31), f64::from(bits & 1023));
    let magnitude = match exponent {
        0 => libm::scalbn(mantissa, -24),
        31 if mantissa == 0.0 => f64::INFINITY,
        31 => return f64::NAN,
        _ => libm::scalbn(mantissa + 1024.0, exponent - 25),
    };
    if bits & 0x8000 == 0 { magnitude } else { -magnitude }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn to_int32_wraps_at_any_magnitude() {
        assert_eq!(to_int32(4294967297.5), 1);
        assert_eq!(to_int32(-1e20), -1661992960);
        assert_eq!(to_int32(f64::INFINITY), 0);
        assert_eq!(to_int32(f64::NAN), 0);
    }

    #[test]
    fn a_remainder_has_the_sign_of_the_dividend() {
        assert_eq!(remainder(-4.0, 2.0).to_bits(), (-0.0f64).to_bits());
        assert_eq!(remainder(5.5, -2.0), 1.5);
        assert_eq!(remainder(9223372036854775808.0, 10.0), 8.0);
    }

    #[test]
    fn powers_of_ten_equal_their_literals() {
        for exponent in -307..=309 {
            assert_eq!(exponentiate(10.0, exponent.into()), format!("1e{exponent}").parse().unwrap(), "{exponent}");
        }
        assert_eq!([exponentiate(-2.0, -3.0), exponentiate(0.25, 537.0)], [-0.125, f64::from_bits(1)]);
    }

    #[test]
    fn every_half_precision_number_survives_a_round_trip() {
        for bits in (0..=u16::MAX).filter(|&bits| !from_float16(bits).is_nan()) {
            assert_eq!(to_float16(from_float16(bits)), bits);
        }
    }
}
