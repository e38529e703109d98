//! Calling a closure, and being called. Both follow optimized code's convention, so neither side knows the other's tier.

use crate::{Compiler, Function, Path};
use bytecode::{FeedbackSlot, Register, RegisterList};
use contract::{CallFeedback, Format, FrameLayout, Helper, Signature, TargetState, Type};
use emit::{Assembler, ValType, at};
use layout::cell::{KIND, closure};
use layout::{CellKind, Value};
use std::mem::offset_of;

impl Compiler<'_> {
    pub(crate) fn call(
        &mut self,
        dst: Register,
        callee: Register,
        receiver: Option<Register>,
        arguments: RegisterList,
        slot: FeedbackSlot,
    ) {
        let (feedback, signature) = (self.oracle.call(self.info(), slot), Signature::passing(arguments.count.into()));
        let is_native = feedback.state == TargetState::Exact
            && !matches!(self.oracle.callable(feedback.target), contract::Callable::Closure { .. });
        if is_native || signature == Signature::InMemory {
            return self.step();
        }
        let ([value, _], [function, info, target], slot) = (self.values, self.words, self.slot_address(slot));
        let field = |offset: usize| at(slot + offset as u32);
        self.stub(|this| {
            this.note(Path::Closure);
            this.load_into(callee, value);
            this.require_type(value, Type::OBJECT);
            let mut op = this.asm.op();
            op.local_get(value)
                .i32_wrap_i64()
                .local_tee(function)
                .i32_load8_u(at(KIND))
                .i32_const(CellKind::Closure as i32)
                .i32_ne();
            this.slow_if();

            // The call must be one that the slot covers already.
            let mut op = this.asm.op();
            op.i32_const(0)
                .i32_load(field(offset_of!(CallFeedback, target)))
                .local_tee(target)
                .local_get(function)
                .i32_eq();
            op.local_get(function).i32_load(at(closure::INFO)).local_tee(info).local_get(target).i32_eq().i32_or();
            op.i32_const(0)
                .i32_load8_u(field(offset_of!(CallFeedback, state)))
                .i32_const(TargetState::Generic as i32)
                .i32_eq()
                .i32_or();
            this.slow_unless();
            let count = field(offset_of!(CallFeedback, count));
            this.asm.op().i32_const(0).i32_const(0).i32_load(count).i32_const(1).i32_add().i32_store(count);

            this.save_pc();
            this.asm.op().local_get(Assembler::SP).local_get(function);
            match receiver {
                Some(receiver) => this.load(receiver),
                None => this.push_constant(Value::UNDEFINED),
            }
            arguments.iter().for_each(|argument| this.load(argument));
            this.asm.op().local_get(info);
            this.asm.load_entry(signature);
            this.asm.call_entry(signature);
            this.asm.op().local_set(value);
            this.asm.has_type(value, Type::ANY, Type::HOLE);
            this.asm.hint(false).br_if(this.thrown);
            this.store(dst, |this| _ = this.asm.op().local_get(value));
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
