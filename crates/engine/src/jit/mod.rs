//! Where the running program meets the compilers.
//!
//! ```text
//!                 budget runs out                    a guard fails, or an assumption breaks
//!   interpreter -------------------> optimized code ----------------------------------------> interpreter
//!                 `tiering`, `compile`                `deopt`                                  with wider feedback
//! ```
//!
//! - `warm` gives a function baseline code on its way from the interpreter.
//! - `tiering` decides when to compile and how boldly, and remembers which guesses have failed.
//! - `compile` runs the optimizer against `oracle`, which answers from the live heap, and installs the result.
//! - `adapters` and `helpers` are what generated code calls.
//! - `deopt` turns an exit back into interpreter frames, and `explain` says why it was taken.
//!
//! The invariant: code that relies on something false never runs another instruction that depends on it.

mod adapters;
mod compile;
mod deopt;
mod explain;
mod helpers;
mod natives;
mod oracle;
mod record;
mod tiering;
mod warm;

pub use adapters::make_current;
pub use natives::install_natives;

use compile::Installed;
use contract::{Assumption, Format, Site};
use interpreter::RebuiltFrame;
use runtime::{
    Address, CallInfo, Closure, Frame, Gc, Info, Jit, Result, Scope, Tracer, Value, Vm, is_marked, record_tag,
};
use rustc_hash::FxHashMap;
use std::cell::{Cell, RefCell};
use std::ops::ControlFlow;

pub struct Compiler {
    /// All code that may still run, by id. It is held weakly: its function or a frame keeps it alive.
    code: RefCell<FxHashMap<u32, Gc<Installed>>>,
    /// The same code, in the order of its sites.
    by_site: RefCell<Vec<Gc<Installed>>>,
    next_id: Cell<u32>,
    next_site: Cell<u32>,
    free_slots: RefCell<Vec<u32>>,
    batches: warm::Batches,
    recordings: record::Recordings,
    /// Where exits save their values. Generated code finds it through `exit_pointer`.
    exit_buffer: RefCell<Vec<u64>>,
    exit_pointer: Cell<u32>,
    /// What code that was entered from a loop has left for `loop_is_hot`, and whether it just wants to be re-entered.
    left_loop: Cell<Option<(Vec<RebuiltFrame>, bool)>>,
    /// Counts towards `--deopt-every-n-times`.
    stress: Cell<u32>,
}

impl Compiler {
    /// Nothing if every function is to stay in the interpreter.
    pub fn for_vm(vm: &Vm) -> Option<Box<dyn Jit>> {
        (!vm.options.jitless && (vm.options.opt || vm.options.sparkplug) && vm.host.wasm().is_some()).then(|| {
            Box::new(Compiler {
                code: RefCell::default(),
                by_site: RefCell::default(),
                next_id: Cell::new(0),
                next_site: Cell::new(record_tag::ACTIVATION + 1),
                free_slots: RefCell::default(),
                batches: warm::Batches::default(),
                recordings: record::Recordings::default(),
                exit_buffer: RefCell::default(),
                exit_pointer: Cell::new(0),
                left_loop: Cell::new(None),
                stress: Cell::new(0),
            }) as Box<dyn Jit>
        })
    }

    fn of(vm: &Vm) -> Option<&Compiler> {
        (vm.jit()? as &dyn std::any::Any).downcast_ref()
    }

    /// The code that a frame on the shadow stack runs, and the call that it stands at.
    fn site<'a>(&self, frame: Address) -> (Gc<Installed>, &'a Site) {
        // SAFETY: a compiled frame starts with the id of its site.
        let (id, all) = (unsafe { frame.read::<u32>(0) }, self.by_site.borrow());
        let installed = all[all.partition_point(|code| code.first_site <= id) - 1];
        (installed, &installed.get().code().sites[(id - installed.first_site) as usize])
    }
}

/// The hooks through which Rust runs JavaScript.
pub const HOOKS: runtime::Hooks = runtime::Hooks { resume: tiering::resume, ..interpreter::HOOKS };

/// In wasm, a pointer is an address.
fn address_of<T>(place: *const T) -> Address {
    Address(place.expose_provenance() as u32)
}

impl Jit for Compiler {
    fn function_created(&self, _: &Vm, info: Info) {
        adapters::reset_entries(info);
    }

    fn bytecode_generated(&self, vm: &Vm, info: Info) {
        tiering::renew_budget(vm, info);
    }

    fn function_is_hot(&self, vm: &Vm, closure: Closure) {
        if !self.warm_up(vm, closure.info()) {
            self.optimize_function(vm, closure);
            self.stay_in_baseline(vm, closure.info());
        }
    }

    fn loop_is_hot(&self, vm: &Vm, frame: &Frame) -> Option<Result> {
        let info = frame.info;
        if self.warm_up(vm, info) {
            return None;
        }
        let outcome = self.enter_loop(vm, info, frame.offset(), frame.values().to_vec());
        self.stay_in_baseline(vm, info);
        outcome
    }

    fn invalidate(&self, vm: &Vm, code: u32, assumption: Assumption, reason: &'static str) {
        let installed = self.code.borrow().get(&code).copied();
        installed
            .inspect(|&installed| deopt::invalidate(vm, installed, format!("dependent {reason}"), Some(assumption)));
    }

    fn describe_frame(
        &self,
        _: &Vm,
        frame: Address,
        visit: &mut dyn FnMut(CallInfo) -> ControlFlow<()>,
    ) -> ControlFlow<(), u32> {
        let (installed, site) = self.site(frame);
        for (activation, offset) in installed.code().calls_at(site.place) {
            let site = Some((Info::at(activation.function), offset));
            visit(CallInfo { callee: None, this: Value::UNDEFINED, is_construct: activation.constructs, site })?;
        }
        ControlFlow::Continue(installed.code().frame_size)
    }

    fn trace_frame(&self, _: &Vm, frame: Address, tracer: &mut Tracer) -> u32 {
        let (installed, site) = self.site(frame);
        tracer.mark(installed.address());
        for &(offset, format) in &site.references {
            // SAFETY: the code stored a value of this format there before its call.
            unsafe {
                if format == Format::Boxed {
                    tracer.mark_value(frame.read(offset))
                } else {
                    tracer.mark(frame.read(offset))
                }
            }
        }
        installed.code().frame_size
    }

    fn trace_roots(&self, _: &mut Tracer) {}

    fn sweep(&self, vm: &Vm, scope: Scope) {
        let free = |slot| {
            vm.host.wasm().inspect(|wasm| wasm.clear_slot(slot));
            self.free_slots.borrow_mut().push(slot);
        };
        if scope == Scope::Full {
            self.batches.sweep().into_iter().for_each(free);
        }
        let mut by_site = self.by_site.borrow_mut();
        if scope == Scope::Minor || by_site.iter().all(|installed| is_marked(installed.address())) {
            return;
        }
        let mut code = self.code.borrow_mut();
        for dead in by_site.extract_if(.., |installed| !is_marked(installed.address())) {
            code.remove(&dead.id);
            free(dead.slot);
        }
        vm.retain_dependencies(|id| code.contains_key(&id));
    }
}
