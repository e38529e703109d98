//! `Math.sumPrecise`: adding with no rounding until the end.
//!
//! Every finite number is a whole multiple of 2^-1074, so the sum is kept as one wide integer in that unit.

use super::decompose;
use num_bigint::{BigInt, Sign};
use num_traits::ToPrimitive;
use runtime::{Args, Result, Vm};
use std::ops::ControlFlow;

/// Limb `n` counts in units of 2^(16n). A term takes at most 69 of a limb's bits, which leaves room for more terms
/// than can be iterated, so nothing is carried until the end.
const LIMB_STEP: usize = 16;
const UNIT_EXPONENT: i32 = -1074;

struct Sum {
    limbs: [i128; 2048 / LIMB_STEP],
    /// The sum of the terms that are infinite, NaN or zero, and of a zero for each other term.
    special: f64,
}

impl Sum {
    fn add(&mut self, term: f64) {
        if !term.is_finite() || term == 0.0 {
            self.special += term;
            return;
        }
        self.special += 0.0;
        let (mantissa, exponent) = decompose(term);
        let position = (exponent - UNIT_EXPONENT) as usize;
        let magnitude = i128::from(mantissa) << (position % LIMB_STEP);
        self.limbs[position / LIMB_STEP] += if term < 0.0 { -magnitude } else { magnitude };
    }

    fn total(&self) -> f64 {
        let units = self.limbs.iter().rev().fold(BigInt::ZERO, |high, &limb| (high << LIMB_STEP) + limb);
        if !self.special.is_finite() || units.sign() == Sign::NoSign {
            return self.special;
        }
        // Keep 64 bits, and note in the lowest whether any of the dropped ones was set, so that rounding happens once.
        let dropped = units.bits().saturating_sub(64);
        let is_inexact = units.trailing_zeros().is_some_and(|zeros| zeros < dropped);
        let top = (units.magnitude() >> dropped).to_u64().unwrap_or_default() | u64::from(is_inexact);
        let magnitude = libm::scalbn(top as f64, dropped as i32 + UNIT_EXPONENT);
        if units.sign() == Sign::Minus { -magnitude } else { magnitude }
    }
}

pub fn sum_precise(vm: &Vm, args: &Args) -> Result {
    let mut sum = Sum { limbs: [0; _], special: -0.0 };
    vm.iterate(args[0], |value| {
        sum.add(value.as_number().ok_or_else(|| vm.type_error(format!("{} is not a number", vm.show(value))))?);
        Ok(ControlFlow::Continue(()))
    })?;
    Ok(sum.total().into())
}
