//! Testing the tag of a boxed value.

use crate::{Assembler, Local};
use contract::Type;
use layout::Tag;
use smallvec::SmallVec;
use std::fmt;

/// Tags are consecutive numbers, so a run of them takes one comparison. The ends are bits of a [`Type`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TagRun {
    first: u8,
    last: u8,
    /// The test is for a tag outside the run.
    negated: bool,
}

impl TagRun {
    /// The tests of which one passes exactly if a value of the known type has the wanted one. There are none if the
    /// known type settles that.
    pub fn separating(known: Type, wanted: Type) -> SmallVec<TagRun, 4> {
        let (mut accepted, rejected) = ((known & wanted).bits(), (known - wanted).bits());
        let around =
            |bits: u16, negated| TagRun { first: bits.trailing_zeros() as u8, last: bits.ilog2() as u8, negated };
        let mut runs = SmallVec::new();
        while accepted != 0 && rejected != 0 {
            let (inside, outside) = (around(accepted, false), around(rejected, true));
            let (run, passed) = match (inside.bits() & rejected, outside.bits() & accepted) {
                (_, 0) if outside.first == outside.last && inside.first != inside.last => (outside, accepted),
                (0, _) => (inside, accepted),
                (_, 0) => (outside, accepted),
                _ => (TagRun { last: inside.first, ..inside }, 1 << inside.first),
            };
            runs.push(run);
            accepted -= passed;
        }
        runs
    }

    fn bits(self) -> u16 {
        (2 << self.last) - (1 << self.first)
    }
}

impl fmt::Display for TagRun {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let tag = |bit: u8| Type::from_bits_retain(1 << bit);
        write!(f, "is {}{}", if self.negated { "not " } else { "" }, tag(self.first))?;
        if self.first == self.last { Ok(()) } else { write!(f, "..{}", tag(self.last)) }
    }
}

/// The high word of the one tag in this type, or the highest of a double.
fn high_word(bit: u8) -> i32 {
    Tag::Smi as i32 - 1 + i32::from(bit)
}

impl Assembler {
    /// `[] -> [whether the boxed value has the wanted type]`, given what is known of it.
    pub fn has_type(&mut self, value: Local, known: Type, wanted: Type) {
        let runs = TagRun::separating(known, wanted);
        if runs.is_empty() {
            self.op().i32_const(known.may_be(wanted).into());
        }
        for (index, &run) in runs.iter().enumerate() {
            self.has_tag(value, run);
            if index > 0 {
                self.op().i32_or();
            }
        }
    }

    /// `[] -> [whether the boxed value passes the test]`
    pub fn has_tag(&mut self, value: Local, TagRun { first, last, negated }: TagRun) {
        let mut op = self.op();
        op.local_get(value).i64_const(32).i64_shr_u().i32_wrap_i64();
        match (first, high_word(last)) {
            (0, highest) => op.i32_const(highest).i32_le_u(),
            (_, tag) if first == last && negated => {
                op.i32_const(tag).i32_ne();
                return;
            }
            (_, tag) if first == last => op.i32_const(tag).i32_eq(),
            (_, -1) => op.i32_const(high_word(first)).i32_ge_u(),
            _ => op.i32_const(high_word(first)).i32_sub().i32_const((last - first).into()).i32_le_u(),
        };
        if negated {
            op.i32_eqz();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_runs_pass_exactly_the_wanted_tags() {
        for known in (1..=Type::ANY.bits()).step_by(7).chain([Type::ANY.bits()]).map(Type::from_bits_retain) {
            for wanted in (0..=Type::ANY.bits()).step_by(5).map(Type::from_bits_retain) {
                let runs = TagRun::separating(known, wanted);
                let passed = runs.iter().fold(0, |all, run| all | if run.negated { !run.bits() } else { run.bits() });
                assert_eq!(runs.is_empty(), known.is(wanted) || !known.may_be(wanted));
                assert!(runs.is_empty() || passed & known.bits() == (known & wanted).bits(), "{known} as {wanted}");
            }
        }
    }
}
