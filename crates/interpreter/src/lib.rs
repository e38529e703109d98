//! The first tier. It runs every function until that is hot, and takes over whenever optimized code gives up.
//!
//! Its second job matters as much as its first: each instruction leaves a note of what it saw (`Add`: "two Smis";
//! `GetNamedProperty`: "this shape"), and those notes are all that the optimizer knows about types.
//!
//! - `dispatch` is the loop, with the common case of each common instruction.
//! - `step` runs any one instruction in full. The loop falls back on it.
//! - `calls` pushes and pops frames. A call between interpreted functions uses none of the host's stack.
//!
//! The invariant: between two instructions, the frames' registers are the program's whole state, and all are roots.

mod calls;
mod dispatch;
mod frame;
mod step;

use bytecode::{Offset, Operand, Register};
use calls::Call;
use frame::Active;
use runtime::{Closure, Coroutine, Hooks, Info, Link, Result, Thrown, Value, Vm};

pub const HOOKS: Hooks = Hooks { run, resume };

fn run(vm: &Vm, callee: Closure, this: Value, new_target: Value, arguments: &[Value]) -> Result {
    let call = Call { this, new_target, arguments, result: Register::CALLEE, link: Link::Entry };
    match calls::choose_tier(vm, callee)? {
        Some(entry) => calls::run_optimized(vm, entry, callee, &call),
        None => interpret(vm, callee, this, new_target, arguments),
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
    /// In the innermost frame, the instruction to run next or that threw. In any other, the one that made the call.
    pub offset: Offset,
    /// Every register, and then any arguments beyond the declared parameters.
    pub values: Vec<Value>,
    /// Matters only before `CreateArguments` or `CreateRestParameter` has run.
    pub argument_count: u32,
    /// Whether `this` is the result unless the frame returns an object. The outermost frame's caller sees to that.
    pub constructs: bool,
}

/// Finishes the calls that optimized code began, the outermost first in the list, and gives that one's result.
pub fn resume_frames(vm: &Vm, frames: &[RebuiltFrame], pending: Option<Thrown>) -> Result {
    activate(vm, || {
        let mut caller: Option<Active> = None;
        for rebuilt in frames {
            let mut result = None;
            caller.inspect(|caller| {
                caller.instruction().for_each_operand(&mut |operand| {
                    if let Operand::Write(register) = operand {
                        result = Some(register);
                    }
                });
            });
            let link = match (caller, result) {
                (None, _) => Link::Entry,
                (_, None) => Link::Setter,
                _ if rebuilt.constructs => Link::Construct,
                _ => Link::Call,
            };
            let (code, result) = (rebuilt.info.prepare(vm)?, result.unwrap_or(Register::CALLEE));
            let frame = match Active::push(vm, rebuilt.info, code, rebuilt.values.len(), result, link) {
                Err(overflow) if caller.is_some() => return Ok(Err(overflow)),
                frame => frame?,
            };
            frame.initialize(0, &rebuilt.values);
            frame.set_argument_count(rebuilt.argument_count);
            frame.jump(rebuilt.offset);
            caller = Some(frame);
        }
        Ok(pending.map_or(Ok(()), Err))
    })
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
        match dispatch::run(vm, &scope) {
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
