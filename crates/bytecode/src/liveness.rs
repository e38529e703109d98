//! Which registers still matter at each instruction.
//!
//! A register is live if some path reads it before writing it. Optimized code keeps only live registers for its
//! exits, so a tight answer here means fewer values held in machine registers there.

use crate::{Bytecode, Offset, Operand, Register};

/// A borrowed set of registers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RegisterSet<'a>(&'a [u64]);

impl<'a> RegisterSet<'a> {
    pub fn contains(self, register: Register) -> bool {
        self.0[register.index() / 64] >> (register.index() % 64) & 1 == 1
    }

    pub fn iter(self) -> impl Iterator<Item = Register> + 'a {
        self.0.iter().enumerate().flat_map(|(index, &word)| {
            let without_lowest = |&bits: &u64| Some(bits & (bits - 1)).filter(|&rest| rest != 0);
            std::iter::successors(Some(word).filter(|&bits| bits != 0), without_lowest)
                .map(move |bits| Register((index * 64) as u16 + bits.trailing_zeros() as u16))
        })
    }
}

pub struct Liveness {
    words_per_set: usize,
    sets: Vec<u64>,
}

impl Liveness {
    pub fn of(bytecode: &Bytecode) -> Liveness {
        let length = bytecode.instructions.len();
        let words_per_set = usize::from(bytecode.register_count).div_ceil(64);
        let mut liveness = Liveness { words_per_set, sets: vec![0; (length + 1) * words_per_set] };
        let mut handlers = vec![None; length];
        for handler in bytecode.handlers.iter().rev() {
            handlers[handler.start.index()..handler.end.index()].fill(Some(handler));
        }

        let mut live = vec![0; words_per_set];
        let mut changed = true;
        while std::mem::take(&mut changed) {
            for offset in (0..length as u32).rev().map(Offset) {
                live.fill(0);
                for successor in bytecode.successors(offset) {
                    live.iter_mut().zip(liveness.before(successor).0).for_each(|(word, more)| *word |= more);
                }
                let instruction = &bytecode.instructions[offset.index()];
                instruction.for_each_operand(&mut |operand| {
                    if let Operand::Write(register) = operand {
                        live[register.index() / 64] &= !(1 << (register.index() % 64));
                    }
                });
                let mut add = |register: Register| live[register.index() / 64] |= 1 << (register.index() % 64);
                instruction.for_each_operand(&mut |operand| match operand {
                    Operand::Read(register) | Operand::ReadWrite(register) => add(register),
                    Operand::ReadList(list) => list.iter().for_each(&mut add),
                    _ => {}
                });
                // An instruction that throws writes nothing, so the handler sees the registers from before it.
                if let Some(handler) = handlers[offset.index()] {
                    liveness
                        .before(handler.target)
                        .iter()
                        .filter(|&register| register != handler.exception)
                        .for_each(add);
                }
                let set = &mut liveness.sets[offset.index() * words_per_set..][..words_per_set];
                changed |= *set != *live;
                set.copy_from_slice(&live);
            }
        }
        liveness
    }

    /// The registers that are live just before the instruction at `offset`.
    pub fn before(&self, offset: Offset) -> RegisterSet<'_> {
        RegisterSet(&self.sets[offset.index() * self.words_per_set..][..self.words_per_set])
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Handler, Instruction::*};

    #[test]
    fn loops_and_handlers_keep_registers_alive() {
        let [a, b, error] = [4, 5, 6].map(Register);
        let bytecode = Bytecode {
            instructions: vec![
                LogicalNot { dst: b, src: a },
                JumpLoop { target: Offset(0) },
                Move { dst: a, src: error },
                Return { value: b },
            ],
            handlers: vec![Handler { start: Offset(0), end: Offset(1), target: Offset(2), exception: error }],
            register_count: 7,
            ..Bytecode::default()
        };
        let liveness = Liveness::of(&bytecode);
        let live = |offset| liveness.before(Offset(offset)).iter().collect::<Vec<_>>();
        assert_eq!([live(0), live(1), live(2), live(3)], [vec![a, b], vec![a, b], vec![b, error], vec![b]]);
    }
}
