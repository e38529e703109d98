//! Leaving optimized code. [DEOPT]
//!
//! *Eagerly*, when a guard fails: the code saves its live values and calls [`leave`], which boxes them, makes the
//! objects that escape analysis removed, and builds an interpreter frame for each function that was inlined there.
//!
//! *Lazily*, when other code breaks an assumption: [`invalidate`] takes the code out of use and sets its flag. Frames
//! that are running it are all waiting for calls to return. Each then sees the flag, and leaves as if a guard had
//! failed.

use super::compile::Installed;
use super::tiering::{self, Tier};
use super::{Compiler, adapters, explain};
use bytecode::Register;
use contract::{Assumption, Code, Encoding, Exit, Reason, Recipe, Source};
use events::{Event, Invalidation};
use interpreter::RebuiltFrame;
use optimizer::Entry;
use runtime::{Closure, Gc, Info, Result, Value, Vm};

/// Runs the rest of the call in the interpreter. The operands are what the guard was looking at.
pub fn leave(vm: &Vm, installed: Gc<Installed>, index: u32, operands: [Value; 2]) -> Result {
    let (jit, code) = (Compiler::of(vm).expect("there is compiled code"), installed.get().code());
    let exit = &code.exits[index as usize];
    let frames = rebuild(vm, code, &code.recipes[exit.recipe as usize], &jit.exit_buffer.borrow());
    if exit.reason != Reason::Reenter && installed.is_reported() {
        vm.host.emit(Event::Deoptimized(explain::deopt(vm, installed, index, operands, &frames)));
        let is_eager = exit.reason != Reason::Invalidated;
        vm.profiler().filter(|_| is_eager).inspect(|profiler| profiler.deoptimized(installed.info, true));
    }
    if !matches!(exit.reason, Reason::Reenter | Reason::Forced | Reason::Invalidated) {
        if !installed.invalidated.get() && installed.is_reported() {
            // Other calls of the function may be waiting in the same code.
            let location = Info::at(code.activations[exit.place.activation as usize].function)
                .position(exit.place.offset)
                .map(|position| position.location());
            let cause = Invalidation { reason: "a guard failed in another call".into(), assumption: None, location };
            Tier::of(vm, installed.info).write().remember_invalidation(installed.id, cause);
        }
        learn_from(vm, installed, exit, installed.fingerprint(index));
    }
    if let Entry::Loop(_) = installed.entry {
        // The interpreter's own frame is still there, and takes over.
        jit.left_loop.set(Some((frames, exit.reason == Reason::Reenter)));
        return Ok(Value::UNDEFINED);
    }
    let (info, result) = (vm.root(installed.info), interpreter::resume_frames(vm, &frames));
    Tier::of(vm, info).write().budget_after_discard = Some(info.budget.get());
    result
}

fn learn_from(vm: &Vm, installed: Gc<Installed>, exit: &Exit, fingerprint: u64) {
    let function = Info::at(installed.code().activations[exit.place.activation as usize].function);
    Tier::of(vm, function).write().sites.entry(exit.place.offset).or_default().record(fingerprint, exit.hoisted);
    let tier = Tier::of(vm, installed.info);
    // A built-in serves the whole program, and one caller's surprises must not slow down all others.
    if discard(vm, installed) && !exit.reason.is_cold() && !installed.info.script.is_builtin() {
        tier.write().failed_guards += 1;
        if tier.read().failed_guards == vm.options.max_deopts {
            let reason = format!("{} guards have failed (--max-deopts; V8 has no such limit)", vm.options.max_deopts);
            tiering::disable(vm, installed.info, &reason);
        }
    }
}

pub fn invalidate(vm: &Vm, installed: Gc<Installed>, reason: String, broken: Option<Assumption>) {
    if let Some(Assumption::SingleClosure(_)) = broken {
        // The code is still right for the closure that it was made for, so frames that are running it go on.
        if retire(vm, installed) && installed.is_reported() {
            vm.host.emit(Event::CodeRetired { code: installed.describe() });
        }
    } else if discard(vm, installed) && installed.is_reported() {
        let location = vm.current_position().map(|position| position.location());
        let assumption = broken.and_then(|broken| explain::assumption(vm, broken, &reason));
        let cause = Invalidation { reason: reason.clone(), assumption: assumption.clone(), location: location.clone() };
        Tier::of(vm, installed.info).write().remember_invalidation(installed.id, cause);
        vm.profiler().inspect(|profiler| profiler.deoptimized(installed.info, false));
        let assumed = assumption.as_ref().map(ToString::to_string);
        vm.host.emit(Event::CodeInvalidated { code: installed.describe(), reason, assumed, assumption, location });
    }
}

/// Returns whether the code was still in use.
fn discard(vm: &Vm, installed: Gc<Installed>) -> bool {
    if installed.invalidated.replace(true) {
        return false;
    }
    retire(vm, installed);
    true
}

/// Sends no more calls to the code. Returns whether any still went there.
fn retire(vm: &Vm, installed: Gc<Installed>) -> bool {
    let tier = Tier::of(vm, installed.info);
    let Some(index) = tier.read().code.iter().position(|&code| code == installed) else { return false };
    tier.write().code.remove(index);
    tier.write().discarded += 1;
    if installed.entry == Entry::Call {
        adapters::reset_entries(installed.info);
    }
    tiering::renew_budget(vm, installed.info);
    tier.write().budget_after_discard = Some(installed.info.budget.get());
    true
}

/// Nothing may collect until the frames are on the interpreter's stack.
fn rebuild(vm: &Vm, code: &Code, recipe: &Recipe, saved: &[u64]) -> Vec<RebuiltFrame> {
    // All cells are allocated before any is filled, since they may point at each other.
    let cells: Vec<_> = recipe.cells.iter().map(|cell| vm.heap.allocate(cell.size).offset(cell.bias)).collect();
    let value = |source| match source {
        Source::Constant(value) => value,
        Source::Saved(index, format) => format.decode(saved[index as usize]),
        Source::Cell(index) => recipe.cells[index as usize].format.decode(cells[index as usize].0.into()),
    };
    for (cell, &address) in recipe.cells.iter().zip(&cells) {
        for &(offset, encoding, source) in &cell.fields {
            let (place, value) = (address.offset(offset as u32), value(source));
            // SAFETY: these are the stores that the code would have made to a cell of this size.
            unsafe {
                match encoding {
                    Encoding::Value => place.write(0, value),
                    Encoding::Double => place.write(0, value.as_number().map_or(value, Value::double)),
                    Encoding::Word => place.write(0, value.address()),
                    Encoding::Byte => place.write(0, value.address().0 as u8),
                }
            }
        }
    }

    let rebuild_frame = |frame: &contract::FrameRecipe| {
        let activation = code.activations[frame.place.activation as usize];
        let info = Info::at(activation.function);
        let mut values = vec![Value::UNDEFINED; info.code().map_or(0, |code| code.register_count.into())];
        frame.registers.iter().for_each(|&(register, source)| values[register.index()] = value(source));
        let closure = Closure::at(values[Register::CALLEE.index()].address());
        values[Register::CONTEXT.index()] = Value::internal(closure.context());
        RebuiltFrame { info, offset: frame.place.offset, values, constructs: activation.constructs }
    };
    recipe.frames.iter().map(rebuild_frame).collect()
}
