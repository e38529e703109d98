//! Calling a closure, and being called. Both follow optimized code's convention, so neither side knows the other's tier.

use crate::{Compiler, Function, Path};
use bytecode::{FeedbackSlot, Register, RegisterList};
use contract::{CallFeedback, Callable, Format, FrameLayout, Helper, Signature, TargetState, Type};
use emit::{Assembler, ValType, at};
use layout::cell::{KIND, closure};
use layout::{CellKind, Value};
use std::mem::offset_of;

/// Where a call's slot has a function, and how exact that is.
type Record = (usize, usize);
const TARGET: Record = (offset_of!(CallFeedback, target), offset_of!(CallFeedback, state));
const INNER: Record = (offset_of!(CallFeedback, inner), offset_of!(CallFeedback, inner_state));

impl Compiler<'_> {
    fn field(&self, slot: FeedbackSlot, offset: usize) -> emit::MemArg {
        at(self.slot_address(slot) + offset as u32)
    }

    /// Goes on only with a closure that the slot covers already, which is then in the first scratch word, with its info
    /// in the second.
    fn require_closure(&mut self, register: Register, slot: FeedbackSlot, (target, state): Record) {
        let ([value, _], [function, info, recorded]) = (self.values, self.words);
        let (target, state) = (self.field(slot, target), self.field(slot, state));
        self.load_into(register, value);
        self.require_type(value, Type::OBJECT);
        let mut op = self.asm.op();
        op.local_get(value).i32_wrap_i64().local_tee(function);
        op.i32_load8_u(at(KIND)).i32_const(CellKind::Closure as i32).i32_ne();
        self.slow_if();

        let mut op = self.asm.op();
        op.local_get(function).i32_load(at(closure::INFO)).local_set(info);
        op.i32_const(0).i32_load(target).local_tee(recorded).local_get(function).i32_ne();
        self.asm.if_(emit::BlockType::Empty);
        let mut op = self.asm.op();
        op.local_get(info).local_get(recorded).i32_eq();
        op.i32_const(0).i32_load8_u(state).i32_const(TargetState::Generic as i32).i32_eq().i32_or();
        self.slow_unless();
        self.asm.end();
    }

    /// A slot that has let go of its exact target never has another, so this is the one that the compiler saw.
    fn require_exact_target(&mut self, register: Register, slot: FeedbackSlot) {
        let target = self.field(slot, TARGET.0);
        self.load(register);
        self.asm.op().i32_const(0).i32_load(target);
        self.asm.convert(Type::OBJECT, Format::Boxed);
        self.asm.op().i64_ne();
        self.slow_if();
    }

    fn count_call(&mut self, slot: FeedbackSlot) {
        let count = self.field(slot, offset_of!(CallFeedback, count));
        self.asm.op().i32_const(0).i32_const(0).i32_load(count).i32_const(1).i32_add().i32_store(count);
    }

    fn load_receiver(&mut self, receiver: Option<Register>) {
        match receiver {
            Some(receiver) => self.load(receiver),
            None => self.push_constant(Value::UNDEFINED),
        }
    }

    pub(crate) fn call(
        &mut self,
        dst: Register,
        callee: Register,
        receiver: Option<Register>,
        arguments: RegisterList,
        slot: FeedbackSlot,
    ) {
        let feedback = self.oracle.call(self.info(), slot);
        let target = (feedback.state == TargetState::Exact).then(|| self.oracle.callable(feedback.target));
        let first = Register(arguments.first);
        match (target, receiver) {
            (None | Some(Callable::Closure { .. }), _) => self.stub(|this| {
                this.note(Path::Closure);
                this.require_closure(callee, slot, TARGET);
                this.count_call(slot);
                this.call_closure(dst, receiver, arguments);
            }),
            (Some(Callable::Native("Function.prototype.call")), Some(function)) if arguments.count > 0 => {
                self.stub(|this| {
                    this.note(Path::Closure);
                    this.require_exact_target(callee, slot);
                    this.require_closure(function, slot, INNER);
                    this.count_call(slot);
                    this.call_closure(
                        dst,
                        Some(first),
                        RegisterList { first: first.0 + 1, count: arguments.count - 1 },
                    );
                });
            }
            (Some(Callable::Native("Function.prototype.apply")), Some(function)) if arguments.count == 2 => {
                self.stub(|this| {
                    this.require_exact_target(callee, slot);
                    this.require_closure(function, slot, INNER);
                    this.count_call(slot);
                    this.run_helper(Helper::Apply, Some(dst), |this| {
                        std::iter::once(function).chain(arguments.iter()).for_each(|operand| this.load(operand));
                    });
                });
            }
            // These three leave feedback of their own.
            (Some(Callable::Native("Function.prototype.call" | "Function.prototype.apply" | "Array")), _)
            | (Some(Callable::Bound | Callable::Other), _) => self.step(),
            (Some(Callable::Native(_)), _) => self.stub(|this| {
                this.require_exact_target(callee, slot);
                this.count_call(slot);
                this.run_helper(Helper::CallBuiltinWithList, Some(dst), |this| {
                    this.load_payload(callee);
                    this.load_receiver(receiver);
                    this.push_list(arguments);
                });
            }),
        }
    }

    /// After [`Compiler::require_closure`].
    fn call_closure(&mut self, dst: Register, receiver: Option<Register>, arguments: RegisterList) {
        let ([function, info, _], signature) = (self.words, Signature::passing(arguments.count.into()));
        if signature == Signature::InMemory {
            return self.run_helper(Helper::CallWithList, Some(dst), |this| {
                this.asm.op().local_get(function);
                this.load_receiver(receiver);
                this.push_list(arguments);
            });
        }
        self.save_pc();
        self.asm.op().local_get(Assembler::SP).local_get(function);
        self.load_receiver(receiver);
        arguments.iter().for_each(|argument| self.load(argument));
        self.asm.op().local_get(info);
        self.asm.load_entry(signature);
        self.asm.call_entry(signature);
        self.finish_call(Some(dst));
    }

    pub(crate) fn construct(
        &mut self,
        dst: Register,
        callee: Register,
        new_target: Register,
        arguments: RegisterList,
        slot: FeedbackSlot,
    ) {
        self.stub(|this| {
            if new_target != callee {
                this.load(new_target);
                this.load(callee);
                this.asm.op().i64_ne();
                this.asm.if_(emit::BlockType::Empty);
                this.require_closure(new_target, slot, INNER);
                this.asm.end();
            }
            this.require_closure(callee, slot, TARGET);
            this.count_call(slot);
            this.run_helper(Helper::ConstructWithList, Some(dst), |this| {
                this.load_payload(callee);
                this.load_payload(new_target);
                this.push_list(arguments);
            });
        });
    }

    pub(crate) fn instance_of(&mut self, dst: Register, value: Register, constructor: Register, slot: FeedbackSlot) {
        let is_exact = self.oracle.call(self.info(), slot).state == TargetState::Exact;
        self.stub(|this| {
            if is_exact {
                this.require_exact_target(constructor, slot);
            } else {
                this.require_closure(constructor, slot, TARGET);
            }
            this.count_call(slot);
            this.run_helper(Helper::InstanceOf, Some(dst), |this| {
                this.load(value);
                this.load(constructor);
            });
        });
    }
}

/// Writes the function that makes a frame as the interpreter would, and runs the body on it.
pub fn entry(asm: &mut Assembler, function: &Function, signature: Signature, body: u32, layout: FrameLayout) {
    const CALLEE: u32 = 1;
    const THIS: u32 = 2;
    let bytecode = function.facts.bytecode;
    asm.begin_function(signature);
    let ([caller, frame, end], result) = ([(); 3].map(|()| asm.new_local(ValType::I32)), asm.new_local(ValType::I64));
    let newest = at(layout.newest_frame.0);

    let mut op = asm.op();
    op.i32_const(0).i32_load(newest).local_tee(caller).i32_load(at(layout.end)).local_tee(frame);
    op.i32_const((layout.registers + u32::from(bytecode.register_count) * 8) as i32).i32_add().local_tee(end);
    op.i32_const(layout.registers_end.0 as i32).i32_gt_u();
    op.i32_const(0).i32_load(at(function.budget.0)).i32_const(0).i32_lt_s().i32_or();
    asm.is_interrupted();
    asm.op().i32_or();
    asm.hand_to_adapter_if();

    let mut op = asm.op();
    op.local_get(frame).local_get(caller).i32_store(at(layout.caller));
    op.local_get(frame).local_get(end).i32_store(at(layout.end));
    let header = [(layout.code, function.code.0), (layout.info, function.facts.info.0), layout.entry_flags];
    for (offset, word) in header {
        op.local_get(frame).i32_const(word as i32).i32_store(at(offset));
    }
    for register in (0..bytecode.register_count).map(Register) {
        asm.op().local_get(frame);
        let parameter =
            register.0.checked_sub(Register::FIRST_PARAMETER.0).filter(|&index| index < bytecode.parameter_count);
        match (register, parameter) {
            (Register::CALLEE, _) => {
                asm.op().local_get(CALLEE);
                asm.convert(Type::OBJECT, Format::Boxed);
            }
            (Register::CONTEXT, _) => {
                asm.op().local_get(CALLEE).i32_load(at(closure::CONTEXT));
                asm.convert(Type::INTERNAL, Format::Boxed);
            }
            (Register::THIS, _) => _ = asm.op().local_get(THIS),
            (_, Some(index)) => _ = asm.op().local_get(THIS + 1 + u32::from(index)),
            _ => asm.constant(Value::UNDEFINED, Format::Boxed),
        }
        asm.op().i64_store(at(layout.registers + u32::from(register.0) * 8));
    }

    // A record on the shadow stack says where this frame comes among the compiled ones.
    let mut op = asm.op();
    op.i32_const(0).local_get(frame).i32_store(newest);
    op.local_get(Assembler::SP).i32_const(layout.record_size as i32).i32_sub().local_tee(Assembler::SP);
    op.i64_const(i64::from(layout.record_size) << 32 | i64::from(layout.record_tag)).i64_store(at(0));
    op.local_get(Assembler::SP).local_get(caller).i32_store(at(layout.record_payload));
    op.local_get(Assembler::SP).local_get(frame).i32_const(0);
    asm.call_function(body);
    asm.op().local_set(result);
    asm.has_type(result, Type::ANY, Type::HOLE);
    asm.if_unlikely();
    asm.begin_helper(Helper::FinishFrame);
    asm.op().local_get(result);
    asm.call_helper(Helper::FinishFrame);
    asm.op().return_();
    asm.end();
    asm.op().i32_const(0).local_get(caller).i32_store(newest).local_get(result);
    asm.end_function(&format!("baseline entry {}", function.name));
}
