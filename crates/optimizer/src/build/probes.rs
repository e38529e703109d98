//! Counting, under `--profile`. It must change nothing that the passes decide, so it uses no value that they might
//! remove, and is no side effect: a deoptimization counts the few instructions that it repeats twice.

use super::Builder;
use crate::ir::{NodeId, Op, Probe};
use bytecode::{Instruction, Offset, Rhs, SlotKind};
use contract::{ProbeWord, Type, is_probed, is_steady_access, probe_index, probed_operands};

impl Builder<'_> {
    /// Goes before an instruction. Returns what to add after it, where its guards have passed.
    pub(super) fn probe(&mut self, instruction: &Instruction) -> Option<Op> {
        let frame = self.frame();
        self.block.filter(|_| self.request.options.profile && is_probed(instruction))?;
        if frame.function.is_builtin {
            // Inlined into the user's code, its loop is as good as one of the user's own.
            if matches!(instruction, Instruction::JumpLoop { .. }) && self.frames[0].function.is_builtin {
                let turns = frame.function.feedback.offset(4 * probe_index(frame.function.bytecode, Offset(0)));
                self.add(Op::Probe(Probe::Count(ProbeWord::Steady), turns), &[], Type::empty());
            }
            return None;
        }
        let probe = frame.function.feedback.offset(4 * probe_index(frame.function.bytecode, frame.place.offset));
        let op = |action| Op::Probe(action, probe);
        self.add(op(Probe::Enter), &[], Type::empty());
        let (Some((first, second)), Some((kind, slot))) = (probed_operands(instruction), instruction.slot()) else {
            let recurs = matches!(instruction, Instruction::JumpLoop { .. } | Instruction::Return { .. });
            self.add(op(if recurs { Probe::Tick } else { Probe::Count(ProbeWord::Steady) }), &[], Type::empty());
            return None;
        };
        let second = second.map(|second| match second {
            Rhs::Register(register) => self.get(register),
            Rhs::Smi(value) => self.int(value),
        });
        let operands = [self.get(first), second.unwrap_or(self.undefined)];
        let subject = self.graph.original(operands[0]);
        let is_constant = self.graph.value(subject).is_some();
        let (is_steady, is_known) = match kind {
            SlotKind::Types => {
                let types = self.oracle.types(self.info(), slot);
                (types.is_steady(), types.is_numeric())
            }
            SlotKind::Call => (self.oracle.call(self.info(), slot).state.is_steady(), is_constant),
            _ => {
                let (site, shapes) = (self.oracle.site(self.info(), slot), self.state.memory.shapes_of(subject));
                let has_one_shape = is_constant || shapes.is_some_and(|it| self.graph.shapes(it).members.len() == 1);
                (is_steady_access(instruction, site.state, site.seen), has_one_shape && second.is_none())
            }
        };
        if is_steady || is_known || operands.iter().any(|&it| self.graph.is_allocation(self.graph.original(it))) {
            let count = op(Probe::Count(if is_steady { ProbeWord::Steady } else { ProbeWord::Unseen }));
            // A jump has two ways out.
            instruction.target().inspect(|_| _ = self.add(count, &[], Type::empty()));
            return instruction.target().is_none().then_some(count);
        }
        let operands = operands.map(|operand| if kind == SlotKind::Types { self.stand_in(operand) } else { operand });
        self.add(op(Probe::Observe), &operands, Type::empty());
        None
    }

    /// Only the type matters, and a use of the value would keep it from being truncated.
    fn stand_in(&mut self, value: NodeId) -> NodeId {
        if self.ty(value) == Type::INT32 { self.int(0) } else { value }
    }
}
