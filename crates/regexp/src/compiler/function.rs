//! From steps to one wasm function: the search around an attempt, jumps, slots and the stack.
//!
//! Wasm can jump forward only out of a block, and back only to the top of a loop. So each label is the end of a block,
//! and a jump back goes round through a table:
//!
//! ```text
//! loop                            one attempt for each position
//!   loop
//!     block block block
//!       br_table state
//!     end  steps ...  end  steps ...  end  steps ...
//!   end
//! end
//! ```

use super::module::{Constants, LOCAL_COUNT, PARAMETER_COUNT};
use crate::Outcome;
use crate::plan::{Condition, Direction, Encoding, Label, Operand, Plan, Slot, Step, end_of, start_of};
use emit::at;
use wasm_encoder::{BlockType, InstructionSink, ValType};

// The parameters, as `Entry` has them.
pub const BEGIN: u32 = 0;
pub const END: u32 = 1;
pub const POSITION: u32 = 2;
const FRAME: u32 = 3;
const FRAME_END: u32 = 4;
const IS_STICKY: u32 = 5;

const ATTEMPT_START: u32 = 6;
const STACK_TOP: u32 = 7;
const STATE: u32 = 8;
// These hold nothing from one step to the next.
pub const CHARACTER: u32 = 9;
pub const OTHER: u32 = 10;
pub const CURSOR: u32 = 11;
pub const BOUND: u32 = 12;
pub const VECTOR: u32 = PARAMETER_COUNT + LOCAL_COUNT;

/// An open block or loop, by how many others are around it.
#[derive(Clone, Copy)]
pub struct Scope(u32);

pub struct Writer {
    pub encoding: Encoding,
    pub constants: Constants,
    code: Vec<u8>,
    depth: u32,
    dispatch: Scope,
    /// For each label that is still ahead, the block that ends there.
    blocks: Vec<Option<Scope>>,
    /// The labels that the table leads to. A label's state is one more than its index.
    dispatched: Vec<Label>,
}

pub fn write_function(plan: &Plan) -> (Vec<u8>, Constants) {
    let (encoding, constants, blocks) = (plan.encoding, Constants::default(), vec![None; plan.places.len()]);
    let mut writer =
        Writer { encoding, constants, code: Vec::new(), depth: 0, dispatch: Scope(0), blocks, dispatched: Vec::new() };
    writer.search(plan);
    (writer.code, writer.constants)
}

impl Writer {
    /// For instructions that neither open nor close a scope.
    pub fn op(&mut self) -> InstructionSink<'_> {
        InstructionSink::new(&mut self.code)
    }

    fn open(&mut self) -> Scope {
        self.depth += 1;
        Scope(self.depth - 1)
    }

    pub fn block(&mut self) -> Scope {
        self.op().block(BlockType::Empty);
        self.open()
    }

    pub fn loop_(&mut self) -> Scope {
        self.op().loop_(BlockType::Empty);
        self.open()
    }

    pub fn if_(&mut self) -> Scope {
        self.op().if_(BlockType::Empty);
        self.open()
    }

    /// Opens an `if` whose two branches each leave a number.
    pub fn if_value(&mut self) {
        self.op().if_(BlockType::Result(ValType::I32));
        self.open();
    }

    pub fn end(&mut self) {
        self.op().end();
        self.depth -= 1;
    }

    fn distance(&self, scope: Scope) -> u32 {
        self.depth - 1 - scope.0
    }

    pub fn br(&mut self, scope: Scope) {
        let distance = self.distance(scope);
        self.op().br(distance);
    }

    pub fn br_if(&mut self, scope: Scope) {
        let distance = self.distance(scope);
        self.op().br_if(distance);
    }

    pub fn finish_with(&mut self, outcome: Outcome) {
        self.op().i32_const(outcome as i32).return_();
    }

    fn state_of(&mut self, label: Label) -> i32 {
        let index = self.dispatched.iter().position(|&known| known == label).unwrap_or_else(|| {
            self.dispatched.push(label);
            self.dispatched.len() - 1
        });
        index as i32 + 1
    }

    fn jump(&mut self, label: Label) {
        let block = self.blocks[label.0 as usize];
        if block.is_none() {
            let state = self.state_of(label);
            self.op().i32_const(state).local_set(STATE);
        }
        self.br(block.unwrap_or(self.dispatch));
    }

    /// Takes the condition from wasm's stack.
    pub fn jump_if(&mut self, label: Label) {
        if let Some(block) = self.blocks[label.0 as usize] {
            return self.br_if(block);
        }
        self.if_();
        self.jump(label);
        self.end();
    }

    fn search(&mut self, plan: &Plan) {
        (1..plan.group_count).for_each(|group| self.assign(Operand::Slot(end_of(group)), Operand::Unmatched));
        self.op().local_get(FRAME).i32_const(4 * plan.slot_count as i32).i32_add().local_set(STACK_TOP);
        let (no_match, next_attempt) = (self.block(), self.loop_());
        self.op().local_get(IS_STICKY).i32_eqz();
        self.if_();
        plan.landmark.iter().for_each(|landmark| self.approach(landmark, no_match));
        self.skip(&plan.never_first, Direction::Forward, None);
        self.end();
        self.op().local_get(POSITION).local_set(ATTEMPT_START).i32_const(0).local_set(STATE);

        self.attempt(plan);

        self.op().local_get(ATTEMPT_START).local_tee(POSITION).local_get(END).i32_eq().local_get(IS_STICKY).i32_or();
        self.br_if(no_match);
        self.pass_character(Direction::Forward);
        self.br(next_attempt);
        self.end();
        self.end();
        self.op().i32_const(Outcome::NoMatch as i32).end();
    }

    fn attempt(&mut self, plan: &Plan) {
        self.dispatch = self.loop_();
        for step in plan.steps.iter().rev() {
            if let Step::Label(label) = step {
                self.blocks[label.0 as usize] = Some(self.block());
            }
        }
        // The table is written last, when it is known which labels it needs.
        let (blocks, entry, before) = (self.blocks.clone(), self.block(), std::mem::take(&mut self.code));
        self.end();
        plan.steps.iter().for_each(|step| self.step(step));
        self.end();

        let body = std::mem::replace(&mut self.code, before);
        let targets = self.dispatched.iter().map(|label| blocks[label.0 as usize].expect("a placed label"));
        let distances: Vec<u32> = [entry].into_iter().chain(targets).map(|scope| entry.0 - scope.0).collect();
        self.op().local_get(STATE).i32_eqz().br_if(0).local_get(STATE).br_table(distances, 0);
        self.code.extend(body);
    }

    pub fn operand(&mut self, operand: Operand) {
        match operand {
            Operand::Position => _ = self.op().local_get(POSITION),
            Operand::StackTop => _ = self.op().local_get(STACK_TOP),
            Operand::Slot(slot) => _ = self.op().local_get(FRAME).i32_load(at(4 * slot)),
            Operand::Number(number) => _ = self.op().i32_const(number as i32),
            Operand::Unmatched => _ = self.op().i32_const(0),
            Operand::Label(label) => {
                let state = self.state_of(label);
                self.op().i32_const(state);
            }
        }
    }

    fn assign(&mut self, to: Operand, from: Operand) {
        if let Operand::Slot(_) = to {
            self.op().local_get(FRAME);
        }
        self.operand(from);
        match to {
            Operand::Position => _ = self.op().local_set(POSITION),
            Operand::StackTop => _ = self.op().local_set(STACK_TOP),
            Operand::Slot(slot) => _ = self.op().i32_store(at(4 * slot)),
            Operand::Number(_) | Operand::Unmatched | Operand::Label(_) => unreachable!("a constant is no place"),
        }
    }

    /// Leaves 0 or 1.
    fn condition(&mut self, condition: &Condition) {
        match condition {
            Condition::Equal(left, right) | Condition::Less(left, right) => {
                self.operand(*left);
                self.operand(*right);
            }
            Condition::AtEdge(side) => self.is_at_edge(*side),
            Condition::Beside(side, class) => self.is_beside(*side, class),
            Condition::Not(inner) => self.condition(inner),
            Condition::Either(both) | Condition::ExactlyOne(both) => both.iter().for_each(|one| self.condition(one)),
        }
        match condition {
            Condition::Equal(..) => _ = self.op().i32_eq(),
            Condition::Less(..) => _ = self.op().i32_lt_u(),
            Condition::Not(_) => _ = self.op().i32_eqz(),
            Condition::Either(_) => _ = self.op().i32_or(),
            Condition::ExactlyOne(_) => _ = self.op().i32_xor(),
            Condition::AtEdge(_) | Condition::Beside(..) => {}
        }
    }

    fn push(&mut self, slots: &[Slot]) {
        let size = 4 * slots.len() as i32;
        self.op().local_get(FRAME_END).local_get(STACK_TOP).i32_sub().i32_const(size).i32_lt_u();
        self.if_();
        self.finish_with(Outcome::FrameTooSmall);
        self.end();
        for (index, slot) in (0..).zip(slots) {
            self.op().local_get(STACK_TOP).local_get(FRAME).i32_load(at(4 * slot)).i32_store(at(4 * index));
        }
        self.op().local_get(STACK_TOP).i32_const(size).i32_add().local_set(STACK_TOP);
    }

    fn pop(&mut self, slots: &[Slot]) {
        self.op().local_get(STACK_TOP).i32_const(4 * slots.len() as i32).i32_sub().local_set(STACK_TOP);
        for (index, slot) in (0..).zip(slots) {
            self.op().local_get(FRAME).local_get(STACK_TOP).i32_load(at(4 * index)).i32_store(at(4 * slot));
        }
    }

    fn step(&mut self, step: &Step) {
        match *step {
            Step::Label(label) => {
                self.end();
                self.blocks[label.0 as usize] = None;
            }
            Step::Jump(label) => self.jump(label),
            Step::JumpIf(ref condition, label) => {
                self.condition(condition);
                self.jump_if(label);
            }
            Step::JumpThrough(slot) => {
                self.operand(Operand::Slot(slot));
                self.op().local_set(STATE);
                self.br(self.dispatch);
            }
            Step::Move { to, from } => self.assign(to, from),
            Step::Add(slot, amount) => {
                self.op().local_get(FRAME);
                self.operand(Operand::Slot(slot));
                self.op().i32_const(amount).i32_add().i32_store(at(4 * slot));
            }
            Step::Push(ref slots) => self.push(slots),
            Step::Pop(ref slots) => self.pop(slots),
            Step::Units { ref classes, direction, fail } => self.units(classes, direction, fail),
            Step::CodePoint { ref class, direction, fail } => self.code_point(class, direction, fail),
            Step::Skip { ref class, direction, limit } => self.skip(class, direction, limit),
            Step::GiveBack { floor, ref follow, direction, fail } => self.give_back(floor, follow, direction, fail),
            Step::BackReference { group, ignore_case, direction, fail } => {
                self.back_reference(group, ignore_case, direction, fail);
            }
            Step::Strings { .. } => unreachable!("such a plan stays in the interpreter"),
            Step::Succeed => {
                self.op().local_get(FRAME).local_get(ATTEMPT_START).i32_store(at(4 * start_of(0)));
                self.assign(Operand::Slot(end_of(0)), Operand::Position);
                self.finish_with(Outcome::Match);
            }
        }
    }
}
