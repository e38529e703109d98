//! Collects instructions, and keeps the books on registers, labels and constants.

use super::{Destination, SLOT};
use crate::syntax;
use bytecode::{
    Bytecode, Constant, ConstantIndex, Handler, Instruction, Instruction::*, JumpTable, NamedVariable, Offset,
    Register, RegisterList,
};
use oxc_span::Span;
use rustc_hash::FxHashMap;
use std::ops::Range;

const MAX_REGISTERS: u16 = 65_000;

/// A jump target. Until the function is finished, jumps hold the label's number in place of an offset.
pub type Label = Offset;

#[derive(Default)]
struct LabelState {
    offset: Offset,
    is_used: bool,
}

/// The top of the register stack at some moment.
#[derive(Clone, Copy)]
pub struct Mark(u16);

/// An argument of an internal function.
#[derive(Clone, Copy)]
pub enum Argument<'t> {
    Value(Register),
    Constant(ConstantIndex),
    Text(&'t str),
    Int(i32),
    Flag(bool),
}

pub struct Builder<'a> {
    bytecode: Bytecode,
    labels: Vec<LabelState>,
    names: FxHashMap<&'a str, ConstantIndex>,
    span: Span,
    next_register: u16,
    /// False after a jump, until the next label that is jumped to. Dead code is dropped.
    is_reachable: bool,
    /// The start of the latest loop or handler, which cannot share its offset with another.
    claimed: Option<Offset>,
}

impl<'a> Builder<'a> {
    pub fn new(parameter_count: usize, span: Span) -> Option<Self> {
        let parameter_count = u16::try_from(parameter_count).ok().filter(|&count| count < MAX_REGISTERS)?;
        let register_count = Register::FIRST_PARAMETER.0 + parameter_count;
        Some(Builder {
            bytecode: Bytecode { parameter_count, register_count, ..Bytecode::default() },
            labels: Vec::new(),
            names: FxHashMap::default(),
            span,
            next_register: register_count,
            is_reachable: true,
            claimed: None,
        })
    }

    /// Nothing if the function ran out of registers.
    pub fn finish(mut self) -> Option<Bytecode> {
        let jumps = self.bytecode.instructions.iter_mut().filter_map(Instruction::target_mut);
        for target in jumps.chain(self.bytecode.jump_tables.iter_mut().flat_map(|table| &mut table.targets)) {
            *target = self.labels[target.index()].offset;
        }
        self.bytecode.assign_slots();
        (self.bytecode.register_count < MAX_REGISTERS).then_some(self.bytecode)
    }

    /// Sets the source position of the instructions that follow.
    pub fn at(&mut self, span: Span) -> &mut Self {
        self.span = span;
        self
    }

    pub fn span(&self) -> Span {
        self.span
    }

    pub fn emit(&mut self, instruction: Instruction) {
        if self.is_reachable {
            if let Some(label) = instruction.target() {
                self.labels[label.index()].is_used = true;
            }
            self.is_reachable = instruction.falls_through();
            self.bytecode.instructions.push(instruction);
            self.bytecode.spans.push(syntax::span(self.span));
        }
    }

    /// Emits a call, with the text that an error message should quote.
    pub fn emit_call(&mut self, instruction: Instruction, callee: Span) {
        if self.is_reachable {
            self.bytecode.callee_spans.push((self.here(), syntax::span(callee)));
        }
        self.emit(instruction);
    }

    pub fn copy(&mut self, dst: Register, src: Register) {
        if dst != src {
            self.emit(Move { dst, src });
        }
    }

    /// Names a register, or a slot of the context in it, from here to the end of the function.
    pub fn name_variable(&mut self, name: &str, register: Register, slot: Option<u32>) {
        let (start, end) = (self.here(), Offset(u32::MAX));
        self.bytecode.variables.push(NamedVariable { name: name.into(), register, slot, start, end });
    }

    pub fn named_variables(&self) -> usize {
        self.bytecode.variables.len()
    }

    pub fn end_variables(&mut self, range: Range<usize>) {
        let end = self.here();
        self.bytecode.variables[range].iter_mut().for_each(|variable| variable.end = end);
    }

    pub fn here(&self) -> Offset {
        Offset(self.bytecode.instructions.len() as u32)
    }

    pub fn label(&mut self) -> Label {
        self.labels.push(LabelState::default());
        Offset(self.labels.len() as u32 - 1)
    }

    pub fn jump(&mut self, target: Label) {
        self.emit(Jump { target });
    }

    pub fn bind(&mut self, label: Label) {
        if self.labels[label.index()].is_used {
            self.leave_claimed_offset();
            self.labels[label.index()].offset = self.here();
            self.is_reachable = true;
        }
    }

    /// Emits a jump to the next instruction, if a loop or handler starts here.
    fn leave_claimed_offset(&mut self) {
        if self.claimed.take() == Some(self.here()) {
            let next = self.label();
            self.jump(next);
            self.bind(next);
        }
    }

    /// Starts a loop, and returns the target for its `JumpLoop`.
    pub fn loop_header(&mut self) -> Label {
        self.leave_claimed_offset();
        let header = self.label();
        self.labels[header.index()].offset = self.here();
        self.claimed = self.is_reachable.then_some(self.here());
        header
    }

    /// Starts the code that runs when something in `range` throws. Nothing may fall through to here.
    pub fn handler(&mut self, range: Range<Offset>, exception: Register) {
        debug_assert!(!self.is_reachable);
        if !range.is_empty() {
            self.bytecode.handlers.push(Handler { start: range.start, end: range.end, target: self.here(), exception });
            self.claimed = Some(self.here());
            self.is_reachable = true;
        }
    }

    pub fn switch(&mut self, value: Register, first: i32, targets: Vec<Label>) {
        if self.is_reachable {
            targets.iter().for_each(|label| self.labels[label.index()].is_used = true);
            self.emit(Switch { value, table: self.bytecode.jump_tables.len() as u32 });
            self.bytecode.jump_tables.push(JumpTable { first, targets });
        }
    }

    pub fn mark(&self) -> Mark {
        Mark(self.next_register)
    }

    pub fn release(&mut self, mark: Mark) {
        self.next_register = mark.0;
    }

    /// Releases what was taken since `mark`, but not `result`.
    pub fn release_except(&mut self, mark: Mark, result: Register) {
        self.next_register = mark.0.max(result.0 + 1);
    }

    pub fn temporary(&mut self) -> Register {
        let register = Register(self.next_register);
        self.next_register = (self.next_register + 1).min(MAX_REGISTERS + 8);
        self.bytecode.register_count = self.bytecode.register_count.max(self.next_register);
        register
    }

    /// Whether the next temporary has never been used, and so still holds `undefined`.
    pub fn next_is_untouched(&self) -> bool {
        self.next_register == self.bytecode.register_count
    }

    /// The registers taken since `mark`.
    pub fn list_since(&self, mark: Mark) -> RegisterList {
        RegisterList { first: mark.0, count: self.next_register - mark.0 }
    }

    /// The register for the result of an instruction whose operands were computed since `mark`. It may reuse theirs.
    pub fn output(&mut self, mark: Mark, dst: Destination) -> Register {
        self.release(mark);
        dst.unwrap_or_else(|| self.temporary())
    }

    /// Emits an instruction that has no temporaries of its own.
    pub fn produce(&mut self, dst: Destination, instruction: impl FnOnce(Register) -> Instruction) -> Register {
        let dst = dst.unwrap_or_else(|| self.temporary());
        self.emit(instruction(dst));
        dst
    }

    /// Puts a finished value where it was asked for.
    pub fn deliver(&mut self, value: Register, dst: Destination) -> Register {
        self.copy(dst.unwrap_or(value), value);
        dst.unwrap_or(value)
    }

    pub fn constant(&mut self, constant: Constant) -> ConstantIndex {
        self.bytecode.constants.push(constant);
        ConstantIndex(self.bytecode.constants.len() as u32 - 1)
    }

    /// A string constant, shared by all its uses.
    pub fn name(&mut self, name: &'a str) -> ConstantIndex {
        let constants = &mut self.bytecode.constants;
        *self.names.entry(name).or_insert_with(|| {
            constants.push(Constant::String(syntax::text(name)));
            ConstantIndex(constants.len() as u32 - 1)
        })
    }

    pub fn load_constant(&mut self, constant: Constant, dst: Destination) -> Register {
        if let Some(value) = small_integer(&constant) {
            return self.produce(dst, |dst| LoadSmi { dst, value });
        }
        let constant = self.constant(constant);
        self.produce(dst, |dst| LoadConstant { dst, constant })
    }

    pub fn load_undefined(&mut self, dst: Destination) -> Register {
        self.produce(dst, |dst| LoadUndefined { dst })
    }

    pub fn load_internal(&mut self, name: &'a str, dst: Destination) -> Register {
        let name = self.name(name);
        self.produce(dst, |dst| LoadInternal { dst, name, slot: SLOT })
    }

    pub fn get_named(&mut self, object: Register, name: &'a str, dst: Destination) -> Register {
        let name = self.name(name);
        self.produce(dst, |dst| GetNamedProperty { dst, object, name, slot: SLOT })
    }

    /// Calls one of the engine's own functions, for its result.
    pub fn call_internal(&mut self, name: &'static str, arguments: &[Argument], dst: Destination) -> Register {
        let mark = self.mark();
        let callee = self.load_internal(name, None);
        let arguments = match *arguments {
            [Argument::Value(only)] => RegisterList { first: only.0, count: 1 },
            _ => {
                let first = self.mark();
                arguments.iter().for_each(|&argument| self.push_argument(argument));
                self.list_since(first)
            }
        };
        let dst = self.output(mark, dst);
        self.emit(CallUndefinedReceiver { dst, callee, arguments, slot: SLOT });
        dst
    }

    /// Calls one of the engine's own functions, for its effect.
    pub fn run_internal(&mut self, name: &'static str, arguments: &[Argument]) {
        let mark = self.mark();
        self.call_internal(name, arguments, None);
        self.release(mark);
    }

    fn push_argument(&mut self, argument: Argument) {
        match argument {
            Argument::Value(src) => self.produce(None, |dst| Move { dst, src }),
            Argument::Constant(constant) => self.produce(None, |dst| LoadConstant { dst, constant }),
            Argument::Text(text) => self.load_constant(Constant::String(syntax::text(text)), None),
            Argument::Int(value) => self.produce(None, |dst| LoadSmi { dst, value }),
            Argument::Flag(value) => self.produce(None, |dst| LoadBoolean { dst, value }),
        };
    }

    /// Throws the error that an internal function makes.
    pub fn throw(&mut self, maker: &'static str, arguments: &[Argument]) {
        let mark = self.mark();
        let value = self.call_internal(maker, arguments, None);
        self.emit(Throw { value });
        self.release(mark);
    }

    pub fn throw_type_error(&mut self, message: &str) {
        self.throw("makeTypeError", &[Argument::Text(message)]);
    }

    pub fn throw_reference_error(&mut self, message: &str) {
        self.throw("makeReferenceError", &[Argument::Text(message)]);
    }

    /// Emits `body`, and before it a jump that skips it.
    pub fn skip_if(&mut self, jump: impl FnOnce(Label) -> Instruction, body: impl FnOnce(&mut Self)) {
        let end = self.label();
        self.emit(jump(end));
        body(self);
        self.bind(end);
    }
}

pub fn small_integer(constant: &Constant) -> Option<i32> {
    let &Constant::Number(number) = constant else { return None };
    (f64::from(number as i32).to_bits() == number.to_bits()).then_some(number as i32)
}
