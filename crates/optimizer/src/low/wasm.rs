//! From the low level to wasm.
//!
//! ```text
//! (func (param sp callee this a0 ...) (result i64)
//!   check the stack, and take a frame
//!   block $leave  block $exit1  block $exit0
//!     the body, in which each exit is `if (failed) { say which; br $exitN }`
//!   end  save the registers of list 0; br $leave
//!   end  save the registers of list 1
//!   end  return Deoptimize(...))
//! ```
//!
//! A register is a local. The host's compiler turns locals back into SSA and allocates real registers, so there is
//! nothing to gain from being clever here.

use super::{Edge, Ending, Expression, Function, Op, SP, Statement};
use contract::{Helper, Linkage};
use emit::ValType::{I32, I64};
use emit::{Assembler, BlockType, Label, Local, Marks, Scalar, Structure, at};
use smallvec::SmallVec;

pub struct Module {
    pub wasm: Vec<u8>,
    pub imports: Vec<Helper>,
    pub frame_size: u32,
    /// The node that each run of instructions comes from, if that was asked for.
    pub marks: Marks,
}

pub fn assemble(function: &Function, linkage: Linkage, name: &str, marks_origins: bool) -> Module {
    let mut asm = Assembler::new(function.signature, linkage);
    asm.impure_floats = function.impure_floats;
    function.registers[asm.local_count() as usize..].iter().for_each(|&ty| _ = asm.new_local(ty));
    let labels = vec![None; function.blocks.len()];
    let mut writer =
        Writer { function, asm, block: 0, forward_labels: labels.clone(), loop_labels: labels, loops: Vec::new() };
    writer.body(marks_origins);

    // At least what the host's own frame takes, so that the shadow stack runs out before the host's does.
    let frame_size = function.frame.map_or(0, |used| used.max(64 + 8 * writer.asm.local_count()));
    writer.exits(frame_size);
    if function.frame.is_some() {
        writer.asm.prepend(|asm| {
            if function.checks_entry {
                asm.check_entry();
            }
            asm.op().local_get(SP).i32_const(frame_size as i32).i32_sub().local_set(SP);
        });
    }
    let (wasm, imports, marks) = writer.asm.finish(name);
    Module { wasm, imports, frame_size, marks }
}

struct Writer<'a> {
    function: &'a Function,
    asm: Assembler,
    block: u32,
    /// For each block, where a branch to it goes while its scope is open.
    forward_labels: Vec<Option<Label>>,
    loop_labels: Vec<Option<Label>>,
    /// The open `Loop` statements.
    loops: Vec<Label>,
}

impl Writer<'_> {
    fn body(&mut self, marks_origins: bool) {
        let function = self.function;
        let mut jumps = Vec::new();
        for (from, block) in (0..).zip(&function.blocks) {
            let targets = block.ending.targets();
            let falls_through = !matches!(block.ending, Ending::Switch { .. }) && targets[..] != [from + 1; 2];
            jumps.extend(targets.into_iter().filter(|&to| to != from + 1 || !falls_through).map(|to| (from, to)));
        }
        let mut scopes = Structure::of(function.blocks.len(), jumps).0.into_iter().peekable();
        let mut open_ends = Vec::new();
        for (number, block) in (0..).zip(&function.blocks) {
            self.block = number;
            while let Some(scope) = scopes.next_if(|scope| scope.start == number) {
                if scope.is_loop {
                    self.loop_labels[number as usize] = Some(self.asm.loop_());
                } else {
                    self.forward_labels[scope.end as usize] = Some(self.asm.block(BlockType::Empty));
                }
                open_ends.push(scope.end);
            }
            for &(statement, origin) in &function.statements[block.statements.clone()] {
                if marks_origins {
                    self.asm.mark(Some(origin));
                }
                self.statement(statement);
            }
            self.ending(&block.ending);
            while open_ends.pop_if(|end| *end == number + 1).is_some() {
                self.asm.end();
            }
        }
        self.asm.op().unreachable();
        self.asm.mark(None);
    }

    fn ending(&mut self, ending: &Ending) {
        match ending {
            Ending::Unreachable => _ = self.asm.op().unreachable(),
            Ending::Return(value) => {
                self.push(*value);
                self.asm.op().return_();
            }
            Ending::Jump(edge) => self.follow(edge, true),
            Ending::Branch { condition, likely, if_true, if_false } => {
                // The edge to the next block goes last, where it needs no instruction.
                let when = if_true.target != self.block + 1;
                let (taken, other) = if when { (if_true, if_false) } else { (if_false, if_true) };
                self.push(*condition);
                if !when {
                    self.asm.op().i32_eqz();
                }
                self.hint(likely.map(|likely| likely == when));
                if taken.moves.is_empty() {
                    self.asm.br_if(self.label(taken.target));
                } else {
                    self.asm.if_(BlockType::Empty);
                    self.follow(taken, false);
                    self.asm.end();
                }
                self.follow(other, true);
            }
            Ending::Switch { index, targets } => {
                self.push(*index);
                let mut labels: Vec<_> = targets.iter().map(|&target| self.label(target)).collect();
                let default = labels.pop().expect("a switch has a default");
                self.asm.br_table(labels.into_iter(), default);
            }
        }
    }

    fn label(&self, target: u32) -> Label {
        let labels = if target <= self.block { &self.loop_labels } else { &self.forward_labels };
        labels[target as usize].expect("every jump has a scope")
    }

    fn follow(&mut self, edge: &Edge, may_fall_through: bool) {
        edge.moves.iter().for_each(|&(_, value)| self.push(value));
        edge.moves.iter().rev().for_each(|&(register, _)| _ = self.asm.op().local_set(register));
        if !may_fall_through || edge.target != self.block + 1 {
            self.asm.br(self.label(edge.target));
        }
    }

    fn hint(&mut self, likely: Option<bool>) {
        likely.into_iter().for_each(|likely| _ = self.asm.hint(likely));
    }

    fn statement(&mut self, statement: Statement) {
        match statement {
            Statement::Set(register, value) => {
                self.push(value);
                self.asm.op().local_set(register);
            }
            Statement::Store { scalar, address, offset, value } => {
                self.push_all(&[address, value]);
                self.asm.store(scalar, at(offset));
            }
            Statement::Do(call) => self.push(call),
            Statement::Allocate(register, bytes) => self.asm.allocate(bytes, register),
            Statement::ExitIf { condition, exit, saves, operands } => {
                self.push(condition);
                self.asm.if_unlikely();
                self.asm.op().i32_const(exit as i32);
                self.push_all(&operands);
                self.asm.br(Label::around_body(saves));
                self.asm.end();
            }
            Statement::ReturnIfThrown(result) => {
                self.push(result);
                self.asm.return_if_thrown();
            }
            Statement::If { condition, likely } => {
                self.push(condition);
                self.hint(likely);
                self.asm.if_(BlockType::Empty);
            }
            Statement::Else => self.asm.else_(),
            Statement::End => self.asm.end(),
            Statement::Loop => self.loops.push(self.asm.loop_()),
            Statement::RepeatIf(condition) => {
                self.push(condition);
                self.asm.br_if(self.loops.pop().expect("a loop is open"));
                self.asm.end();
            }
        }
    }

    fn push_all(&mut self, expressions: &[Expression]) {
        expressions.iter().for_each(|&expression| self.push(expression));
    }

    fn push(&mut self, expression: Expression) {
        let (function, (op, operands)) = (self.function, self.function.parts(expression));
        let local = |&operand| function.register(operand).expect("the operand is in a register");
        match op {
            Op::Get(register) => _ = self.asm.op().local_get(register),
            Op::Word(word) => _ = self.asm.op().i32_const(word),
            Op::Literal(value, format) => self.asm.constant(value, format),
            Op::Primitive(primitive) => {
                self.push_all(operands);
                primitive.write(&mut self.asm);
            }
            Op::Load(scalar, offset) => {
                self.push_all(operands);
                self.asm.load(scalar, at(offset));
            }
            Op::HasTag(run) => self.asm.has_tag(local(&operands[0]), run),
            Op::Convert(conversion) => {
                self.push_all(operands);
                self.asm.apply(conversion);
            }
            Op::Select => {
                self.push_all(operands);
                self.asm.op().select();
            }
            Op::Choose { likely } => {
                self.push(operands[0]);
                self.hint(likely);
                self.asm.if_value(function.ty(expression).expect("both ways have a value"));
                self.push(operands[1]);
                self.asm.else_();
                self.push(operands[2]);
                self.asm.end();
            }
            Op::Inline(routine) if routine.reads_locals() => {
                self.asm.routine(routine, &operands.iter().map(local).collect::<SmallVec<Local, 2>>());
            }
            Op::Inline(routine) => {
                self.push_all(operands);
                self.asm.routine(routine, &[]);
            }
            Op::CallHelper(helper) => {
                self.asm.begin_helper(helper);
                self.push_all(operands);
                self.asm.call_helper(helper);
            }
            Op::CallSelf => {
                self.push_all(operands);
                self.asm.call_self();
            }
            Op::CallIndirect(signature) => {
                self.push_all(operands);
                self.asm.call_entry(signature);
            }
        }
    }

    /// Wraps the body in one block for each list of registers to save.
    fn exits(&mut self, frame_size: u32) {
        let (lists, asm) = (&self.function.saves, &mut self.asm);
        if lists.is_empty() {
            return;
        }
        let ty = BlockType::FunctionType(asm.type_index(&[], &[I32, I64, I64]));
        asm.prepend(|asm| (0..=lists.len()).for_each(|_| _ = asm.op().block(ty)));

        let (linkage, buffer) = (asm.linkage, asm.borrow_local(I32));
        for (list, remaining) in lists.iter().zip((0..lists.len() as u32).rev()) {
            asm.op().end().i32_const(0).i32_load(at(linkage.exit_buffer.0)).local_set(buffer);
            for (slot, &register) in (0..).step_by(8).zip(list) {
                asm.op().local_get(buffer).local_get(register);
                asm.store(Scalar::holding(self.function.registers[register as usize]), at(slot));
            }
            asm.op().br(remaining);
        }

        let [exit, first, second] = [I32, I64, I64].map(|ty| asm.borrow_local(ty));
        asm.op().end().local_set(second).local_set(first).local_set(exit);
        asm.op().local_get(SP).i32_const(frame_size as i32).i32_add().local_set(SP);
        asm.begin_helper(Helper::Deoptimize);
        asm.op().i32_const(linkage.code as i32).local_get(exit).local_get(first).local_get(second);
        asm.call_helper(Helper::Deoptimize);
    }
}
