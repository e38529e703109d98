//! Unchecked access to an interpreted frame. The front end makes only operands that are in range for their function,
//! which is what lets every access here skip its bounds check.

use bytecode::{ConstantIndex, FeedbackSlot, Instruction, Offset, Register, RegisterList};
use runtime::{Code, Frame, Info, Link, Name, Result, Value, Vm};

/// A frame that is on the register stack.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Active(*mut Frame);

impl Active {
    #[inline(always)]
    pub fn current(vm: &Vm) -> Active {
        Active(vm.stack.frame.get())
    }

    /// Links a frame with room for `length` values, which the caller initializes before anything can collect.
    #[inline(always)]
    pub fn push(vm: &Vm, info: Info, code: &Code, length: usize, result: Register, link: Link) -> Result<Active> {
        let caller = vm.stack.frame.get();
        let frame: *mut Frame =
            if caller.is_null() { vm.stack.registers_start } else { Active(caller).header().end }.cast();
        let first = Frame::first_register(frame);
        if (first.addr() / 8).saturating_add(length) > vm.stack.registers_end.addr() / 8 {
            return Err(vm.stack_overflow());
        }
        let (end, pc) = (first.wrapping_add(length), code.instructions);
        let header = Frame { caller, end, pc, code, info, argument_count: 0, result, link, is_replaced: false };
        // SAFETY: the header and the values fit in the register stack, past every live frame.
        unsafe { frame.write(header) };
        vm.stack.frame.set(frame);
        Ok(Active(frame))
    }

    /// Unlinks the frame and gives its caller. It can still be read until the next push.
    #[inline(always)]
    pub fn pop(self, vm: &Vm) -> Active {
        vm.stack.frame.set(self.header().caller);
        Active(self.header().caller)
    }

    #[inline(always)]
    pub fn header<'a>(self) -> &'a Frame {
        // SAFETY: an `Active` points at a written header.
        unsafe { &*self.0 }
    }

    #[inline(always)]
    fn change(self, change: impl FnOnce(&mut Frame)) {
        // SAFETY: as above, and no caller keeps `header` across a change.
        change(unsafe { &mut *self.0 });
    }

    #[inline(always)]
    pub fn code<'a>(self) -> &'a Code {
        // SAFETY: the frame keeps its function alive.
        unsafe { &*self.header().code }
    }

    #[inline(always)]
    pub fn info(self) -> Info {
        self.header().info
    }

    #[inline(always)]
    pub fn link(self) -> Link {
        self.header().link
    }

    pub fn set_link(self, link: Link) {
        self.change(|frame| frame.link = link);
    }

    pub fn is_replaced(self) -> bool {
        self.header().is_replaced
    }

    #[inline(always)]
    pub fn set_replaced(self, is_replaced: bool) {
        self.change(|frame| frame.is_replaced = is_replaced);
    }

    #[inline(always)]
    pub fn set_argument_count(self, count: u32) {
        self.change(|frame| frame.argument_count = count);
    }

    #[inline(always)]
    pub fn pc(self) -> *const Instruction {
        self.header().pc
    }

    #[inline(always)]
    pub fn set_pc(self, pc: *const Instruction) {
        self.change(|frame| frame.pc = pc);
    }

    #[inline(always)]
    pub fn instruction<'a>(self) -> &'a Instruction {
        // SAFETY: every function ends in an instruction that does not fall through.
        unsafe { &*self.pc() }
    }

    #[inline(always)]
    pub fn offset(self) -> Offset {
        self.header().offset()
    }

    #[inline(always)]
    pub fn advance(self) {
        self.set_pc(self.pc().wrapping_add(1));
    }

    #[inline(always)]
    pub fn jump(self, target: Offset) {
        self.set_pc(self.code().instructions.wrapping_add(target.index()));
    }

    #[inline(always)]
    pub fn slot(self, index: usize) -> *mut Value {
        // SAFETY: callers stay within the frame. Saying so lets wasm fold the header's size into each access.
        unsafe { self.0.cast::<Value>().add(index).byte_add(size_of::<Frame>()) }
    }

    #[inline(always)]
    pub fn get(self, register: Register) -> Value {
        // SAFETY: the register is one of this function's.
        unsafe { self.slot(register.index()).read() }
    }

    #[inline(always)]
    pub fn set(self, register: Register, value: impl Into<Value>) {
        self.write(register.index(), value.into());
    }

    #[inline(always)]
    pub fn write(self, index: usize, value: Value) {
        // SAFETY: the index is below the length that the frame was pushed with. A volatile store keeps a short loop of
        // these from becoming `memory.copy` or `memory.fill`, which hosts run outside wasm.
        unsafe { self.slot(index).write_volatile(value) }
    }

    #[inline(always)]
    pub fn initialize(self, first: usize, values: &[Value]) {
        values.iter().enumerate().for_each(|(index, &value)| self.write(first + index, value));
    }

    /// The registers do not change while the instruction that names them runs.
    #[inline(always)]
    pub fn list<'a>(self, list: RegisterList) -> &'a [Value] {
        // SAFETY: the registers are this function's.
        unsafe { std::slice::from_raw_parts(self.slot(list.first.into()), list.count.into()) }
    }

    #[inline(always)]
    pub fn constant(self, index: ConstantIndex) -> Value {
        // SAFETY: the constant is one of this function's.
        unsafe { *self.code().constants.get_unchecked(index.0 as usize) }
    }

    #[inline(always)]
    pub fn name(self, index: ConstantIndex) -> Name {
        Name::at(self.constant(index).address())
    }

    /// A slot of the feedback vector, as the type that its kind calls for.
    #[inline(always)]
    pub fn feedback<'a, T>(self, slot: FeedbackSlot) -> &'a T {
        // SAFETY: the slot is one of this function's, and each instruction asks for the type of its own slot.
        unsafe { &*self.code().feedback.as_ptr().add(slot.0 as usize).cast() }
    }
}
