//! What the runtime and the interpreter ask of the compilers, which they do not depend on.

use crate::{CallInfo, Closure, Frame, Info, Result, Vm};
use heap::{Scope, Tracer};
use layout::{Address, Value};
use std::cell::Cell;
use std::ops::ControlFlow;

/// Runs optimized code. `call` points at the callee, an unused value, `this`, `new.target` and `count` arguments.
/// It returns [`Value::THROWN`] if an exception is pending.
pub type GenericEntry = extern "C" fn(sp: Address, call: *const Value, count: u32) -> Value;

/// Runs the newest frame from an offset. It returns the frame's result, [`Value::THROWN`] with the frame's handlers not
/// yet tried, or [`contract::HANDED_BACK`]. It never pops the frame.
pub type BaselineBody = extern "C" fn(sp: Address, frame: *const Frame, start: bytecode::Offset) -> Value;

/// The compilers' part of a function's info, at the start of its record.
#[derive(Default)]
#[repr(C)]
pub struct Tiering {
    /// Where calls from the interpreter and from Rust go, while the function has optimized code.
    pub entry: Cell<Option<GenericEntry>>,
    /// Where calls from generated code go: a table index for each signature.
    pub entries: [Cell<u32>; contract::Signature::COUNT],
    /// The function's baseline code, which the interpreter hands its frames to.
    pub body: Cell<Option<BaselineBody>>,
    /// How often that code has left an instruction or a frame to the interpreter.
    pub misses: Cell<u32>,
    /// Storing here needs the barrier.
    pub state: Cell<Value>,
}

impl Tiering {
    #[inline(always)]
    pub fn count_miss(&self) {
        self.misses.update(|misses| misses.saturating_add(1));
    }
}

crate::impl_trace!(Tiering { state });

pub trait Jit: std::any::Any {
    fn function_created(&self, vm: &Vm, info: Info);

    /// The place to give the function its first budget.
    fn bytecode_generated(&self, vm: &Vm, info: Info);

    /// The budget ran out as the closure was called, before its frame was made. If this sets the entry, that very call
    /// takes it. It must renew the budget, and may neither collect nor run JavaScript.
    fn function_is_hot(&self, vm: &Vm, closure: Closure);

    /// The budget ran out at a back edge, and the frame, which is the newest, stands at the loop's first instruction.
    /// It must renew the budget. It may run the rest of the frame and give its result, or run part of it and leave the
    /// newest frame ready to go on.
    fn loop_is_hot(&self, vm: &Vm, frame: &Frame) -> Option<Result>;

    /// Something that this code depends on has stopped being true. It may be in the middle of changing the heap.
    fn invalidate(&self, vm: &Vm, code: u32, assumption: contract::Assumption, reason: &'static str);

    /// Visits the calls that a compiled frame stands for, the innermost first, and returns the frame's size.
    fn describe_frame(
        &self,
        vm: &Vm,
        frame: Address,
        visit: &mut dyn FnMut(CallInfo) -> ControlFlow<()>,
    ) -> ControlFlow<(), u32>;

    /// Marks what a compiled frame keeps alive, and returns the frame's size.
    fn trace_frame(&self, vm: &Vm, frame: Address, tracer: &mut Tracer) -> u32;

    fn trace_roots(&self, tracer: &mut Tracer);

    /// Marking is over: forget the cells that are not marked.
    fn sweep(&self, vm: &Vm, scope: Scope);
}
