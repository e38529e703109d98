//! The statements that count, under `--profile`.

use super::Lowering;
use crate::ir::Probe;
use crate::low::{Expression, Primitive, Statement};
use contract::{Helper, ProbeWord, TICK_MASK};
use emit::Scalar;
use layout::Address;

impl Lowering<'_> {
    pub(super) fn probe(&mut self, action: Probe, probe: Address) {
        let word = |word: ProbeWord| probe.offset(4 * word as u32);
        match action {
            Probe::Enter => {
                let probe = self.int(probe.0 as i32);
                self.store_word(self.linkage.running_probe, probe);
            }
            Probe::Count(counter) => {
                let count = self.with_word(word(counter), Primitive::Add, 1);
                self.store_word(word(counter), count);
            }
            Probe::Tick => {
                self.probe(Probe::Count(ProbeWord::Steady), probe);
                let low_bits = self.with_word(word(ProbeWord::Steady), Primitive::And, TICK_MASK as i32);
                let is_due = self.unary(Primitive::IsZero, low_bits);
                self.begin_if(is_due, Some(false));
                self.helper(Helper::Tick);
                self.add(Statement::End);
            }
            Probe::Observe => self.helper(Helper::Observe),
        }
    }

    fn with_word(&mut self, place: Address, primitive: Primitive, constant: i32) -> Expression {
        let nowhere = self.int(0);
        let word = self.load(Scalar::I32, nowhere, place.0);
        self.with_constant(word, primitive, constant)
    }

    fn store_word(&mut self, place: Address, value: Expression) {
        let address = self.int(0);
        self.add(Statement::Store { scalar: Scalar::I32, address, offset: place.0, value });
    }
}
