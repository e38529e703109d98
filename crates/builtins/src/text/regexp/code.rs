//! Installing and running a pattern's wasm.

use events::Event;
use regexp::{Compiled, Entry, LARGEST_FRAME, Outcome, Plan, UNMATCHED};
use runtime::{Chars, Vm, WasmHost};
use std::cell::{Cell, RefCell};
use std::rc::Rc;

/// Firefox holds about 16,000 modules, and the optimizer needs most of them.
const MOST_MODULES: u32 = 4096;
const FIRST_SLOTS: u32 = 32;

/// In words. Few matches backtrack over more than this.
pub const USUAL_FRAME: usize = 16 << 10;

/// What the code of all patterns shares.
#[derive(Default)]
pub struct Machine {
    /// The table slots that no live pattern uses. Filling one again frees the module that was in it.
    free_slots: Rc<RefCell<Vec<u32>>>,
    slot_count: Cell<u32>,
    frame: RefCell<Vec<u32>>,
}

pub struct Code {
    compiled: Compiled,
    group_count: usize,
    slot: u32,
    free_slots: Rc<RefCell<Vec<u32>>>,
}

impl Drop for Code {
    fn drop(&mut self) {
        self.free_slots.borrow_mut().push(self.slot);
    }
}

impl Machine {
    fn take_slot(&self, wasm: &dyn WasmHost) -> Option<u32> {
        let (mut free, count) = (self.free_slots.borrow_mut(), self.slot_count.get());
        if free.is_empty() && count < MOST_MODULES {
            let added = count.max(FIRST_SLOTS);
            let first = wasm.grow_table(added);
            free.extend(first..first + added);
            self.slot_count.set(count + added);
        }
        free.pop()
    }

    /// Nothing where the pattern has to stay in the interpreter. `literal` names it in logs and profiles.
    pub fn compile(&self, vm: &Vm, plan: &Plan, is_wide: bool, literal: String) -> Option<Code> {
        let (wasm, started) = (vm.host.wasm().filter(|_| !vm.options.jitless)?, vm.host.monotonic_clock());
        let (compiled, group_count) = (plan.compile(&literal)?, plan.group_count as usize);
        let mut code = Code { compiled, group_count, slot: self.take_slot(wasm)?, free_slots: self.free_slots.clone() };
        let module = std::mem::take(&mut code.compiled.module);
        if !wasm.instantiate(&module, &code.compiled.imports, &[code.slot]) {
            return None;
        }
        let mut frame = self.frame.borrow_mut();
        let size = frame.len().max(code.compiled.frame_size + USUAL_FRAME);
        frame.resize(size, 0);
        let milliseconds = vm.host.monotonic_clock() - started;
        let location = vm.current_position().map(|position| position.location());
        vm.host.emit(Event::RegexpCompiled { literal, is_wide, bytes: module.len() as u32, milliseconds, location });
        Some(code)
    }

    /// The text must be of the width that the code was compiled for. Replaces the captures only if there is a match.
    #[inline]
    pub fn run(&self, code: &Code, search: Search, captures: &mut Vec<u32>) -> Outcome {
        let mut outcome = code.run(search, &mut self.frame.borrow_mut(), captures);
        let mut size = code.compiled.frame_size + USUAL_FRAME;
        while outcome == Outcome::FrameTooSmall && size < LARGEST_FRAME {
            size = LARGEST_FRAME.min(size * 8);
            outcome = code.run(search, &mut vec![0; size], captures);
        }
        outcome
    }
}

/// `start` is at most the text's length.
#[derive(Clone, Copy)]
pub struct Search<'a> {
    pub text: Chars<'a>,
    pub start: usize,
    pub is_sticky: bool,
}

impl Code {
    #[inline]
    fn run(&self, search: Search, frame: &mut [u32], captures: &mut Vec<u32>) -> Outcome {
        let (bytes, shift) = match search.text {
            Chars::Latin1(units) => (units, 0),
            Chars::Utf16(units) => (bytemuck::cast_slice(units), 1),
        };
        // SAFETY: in wasm a function pointer is a table index, and this slot holds an `Entry` for as long as the code
        // is alive. It reads only the subject and its own constants, and writes only the frame.
        let entry = unsafe { std::mem::transmute::<usize, Entry>(self.slot as usize) };
        let (subject, position, room) =
            (bytes.as_ptr_range(), bytes[search.start << shift..].as_ptr(), frame.as_mut_ptr_range());
        let outcome = entry(subject.start, subject.end, position, room.start, room.end, search.is_sticky.into());
        if outcome == Outcome::Match {
            let index = |address: u32| (address - subject.start.addr() as u32) >> shift;
            captures.resize(2 * self.group_count, 0);
            for (bounds, &[start, end]) in captures.as_chunks_mut().0.iter_mut().zip(frame.as_chunks().0) {
                *bounds = if end == 0 { [UNMATCHED; 2] } else { [index(start), index(end)] };
            }
        }
        outcome
    }
}
