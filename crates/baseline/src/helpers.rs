//! Calling the runtime with an instruction's operands, which is quicker than having the interpreter decode it.

use crate::{Compiler, FRAME, Path};
use bytecode::{FeedbackSlot, Register, RegisterList};
use contract::{Helper, Type};
use layout::Value;

impl Compiler<'_> {
    /// For a helper that may run JavaScript. `operands` pushes its parameters.
    pub(crate) fn run_helper(&mut self, helper: Helper, dst: Option<Register>, operands: impl FnOnce(&mut Self)) {
        self.note(Path::Helper(helper));
        self.save_pc();
        self.asm.begin_helper(helper);
        operands(self);
        self.asm.call_helper(helper);
        self.finish_call(dst);
    }

    /// `[result] -> []`
    pub(crate) fn finish_call(&mut self, dst: Option<Register>) {
        let result = self.values[0];
        self.asm.op().local_set(result);
        self.asm.has_type(result, Type::ANY, Type::HOLE);
        self.asm.hint(false).br_if(self.thrown);
        dst.into_iter().for_each(|dst| self.store(dst, |this| _ = this.asm.op().local_get(result)));
    }

    /// For the instructions that `Helper::Execute` knows.
    pub(crate) fn execute(&mut self, dst: Register, inputs: &[Register]) {
        self.run_helper(Helper::Execute, Some(dst), |this| {
            this.push_instruction();
            inputs.iter().for_each(|&input| this.load(input));
            (inputs.len()..3).for_each(|_| this.push_constant(Value::UNDEFINED));
        });
    }

    /// `[] -> [function info, offset]`
    pub(crate) fn push_instruction(&mut self) {
        let info = self.info();
        self.asm.address(info).op().i32_const(self.offset.0 as i32);
    }

    /// `[] -> [address, count]`
    pub(crate) fn push_list(&mut self, list: RegisterList) {
        let first = self.place(Register(list.first)).offset;
        self.asm.op().local_get(FRAME).i32_const(first as i32).i32_add().i32_const(list.count.into());
    }

    pub(crate) fn push_slot(&mut self, slot: FeedbackSlot) {
        let address = self.slot_address(slot);
        self.asm.op().i32_const(address as i32);
    }
}
