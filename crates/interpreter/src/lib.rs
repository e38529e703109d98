//! The first tier. It runs every function until that is hot, and takes over whenever optimized code gives up.
//!
//! Its second job matters as much as its first: each instruction leaves a note of what it saw (`Add`: "two Smis";
//! `GetNamedProperty`: "this shape"), and those notes are all that the optimizer knows about types.
//!
//! - `dispatch` is the loop, with the common case of each common instruction.
//! - `step` runs any one instruction in full. The loop falls back on it.
//! - `calls` pushes and pops frames. A call between interpreted functions uses none of the host's stack.
//! - `baseline` passes frames to and from baseline code, which works in these same frames.
//!
//! The invariant: between two instructions, the frames' registers are the program's whole state, and all are roots.

mod baseline;
mod calls;
mod dispatch;
mod frame;
mod measured;
mod step;

pub use baseline::{arguments_for_baseline, construct_for_baseline, finish_for_baseline, step_for_baseline};
use bytecode::{Offset, Register};
use calls::Call;
use frame::Active;
use runtime::{Closure, Coroutine, Hooks, Info, Link, Result, Thrown, Value, Vm};

pub const HOOKS: Hooks = Hooks { run, resume };

#[inline]
fn run(vm: &Vm, callee: Closure, this: Value, new_target: Value, arguments: &[Value]) -> Result {
    let call = Call { this, new_target, arguments, result: Register::CALLEE, link: Link::Entry };
    match calls::choose_tier(vm, callee)? {
        Some(entry) => calls::run_optimized(vm, entry, callee, &call),
        None => baseline::call(vm, callee, &call).unwrap_or_else(|| interpret(vm, callee, this, new_target, arguments)),
    }
}

/// Runs a call in the interpreter, even if the function has optimized code. The result is not rooted.
pub fn interpret(vm: &Vm, callee: Closure, this: Value, new_target: Value, arguments: &[Value]) -> Result {
    let call = Call { this, new_target, arguments, result: Register::CALLEE, link: Link::Entry };
    activate(vm, || {
        calls::push_frame(vm, callee, callee.info().prepare(vm)?, &call)?;
        Ok(vm.poll())
    })
}

fn resume(vm: &Vm, coroutine: Coroutine, value: Value, mode: Value) -> Result {
    activate(vm, || calls::push_coroutine(vm, coroutine, value, mode, Register::CALLEE, Link::Entry).map(Ok))
}

/// A frame that optimized code stood for.
pub struct RebuiltFrame {
    pub info: Info,
    /// In the innermost frame, the instruction to run next. In any other, the one that made the call.
    pub offset: Offset,
    pub values: Vec<Value>,
    /// Whether `this` is the result unless the frame returns an object. The outermost frame's caller sees to that.
    pub constructs: bool,
}

/// Finishes the calls that optimized code began, the outermost first in the list, and gives that one's result.
pub fn resume_frames(vm: &Vm, frames: &[RebuiltFrame]) -> Result {
    activate(vm, || {
        let RebuiltFrame { info, values, .. } = &frames[0];
        Active::push(vm, *info, info.prepare(vm)?, values.len(), Register::CALLEE, Link::Entry)?;
        Ok(restore_frames(vm, frames))
    })
}

/// Makes the newest frame the first of these, and pushes the others.
pub fn restore_frames(vm: &Vm, frames: &[RebuiltFrame]) -> Result<()> {
    let mut frame = Active::current(vm);
    for (depth, rebuilt) in frames.iter().enumerate() {
        if depth > 0 {
            let (result, link) = match frame.instruction().result() {
                None => (Register::CALLEE, Link::Setter),
                Some(result) => (result, if rebuilt.constructs { Link::Construct } else { Link::Call }),
            };
            frame = Active::push(vm, rebuilt.info, rebuilt.info.prepare(vm)?, rebuilt.values.len(), result, link)?;
        }
        // The caller of a constructor picks the result from the frame's `this`, whether or not the code had it.
        let this = (depth == 0 && frame.link() == Link::Construct).then(|| frame.get(Register::THIS));
        frame.initialize(0, &rebuilt.values);
        this.inspect(|&this| frame.set(Register::THIS, this));
        frame.jump(rebuilt.offset);
    }
    Ok(())
}

/// Runs until the entry frame returns. `start` pushes that frame, or fails; it may also begin it with an exception.
#[inline]
fn activate(vm: &Vm, start: impl FnOnce() -> Result<Result<()>>) -> Result {
    let _record = vm.enter_activation()?;
    let state = start()?;
    run_frames(vm, state.err())
}

#[inline(never)]
fn run_frames(vm: &Vm, mut pending: Option<Thrown>) -> Result {
    let scope = vm.scope();
    loop {
        if let Some(thrown) = pending.take() {
            unwind(vm, thrown)?;
            scope.clear();
        }
        // Hosts never switch a running wasm call to their better machine code, so the loop leaves now and then.
        let interpret = || match vm.profiler() {
            None => dispatch::run::<false>(vm, &scope),
            Some(profiler) => measured::run(vm, profiler, &scope),
        };
        match baseline::take_over(vm).transpose().map_or_else(interpret, |result| result.map(Some)) {
            Ok(Some(result)) => return Ok(result),
            Ok(None) => vm.host.poll(),
            Err(thrown) => pending = Some(thrown),
        }
    }
}

/// Pops frames up to one with a handler and moves it there, or fails once the entry frame is popped.
#[cold]
fn unwind(vm: &Vm, mut thrown: Thrown) -> Result<()> {
    loop {
        let frame = Active::current(vm);
        if let Some(handler) = frame.code().bytecode.handler_at(frame.offset()).filter(|_| !frame.is_replaced()) {
            match vm.catch(thrown) {
                Ok(exception) => {
                    frame.set(handler.exception, exception);
                    frame.jump(handler.target);
                    return Ok(());
                }
                Err(termination) => thrown = termination,
            }
        }
        frame.pop(vm);
        if frame.link() == Link::Entry {
            return Err(thrown);
        }
    }
}
