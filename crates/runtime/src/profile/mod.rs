//! The profiler behind `--profile`. Without that flag there is none, and generated code has no trace of it.
//!
//! A wasm engine cannot interrupt itself to take samples, and a browser's clock ticks every 100 µs at best, while a
//! slow path takes nanoseconds. So the profiler counts how often each site takes each slow path, and prices the counts.
//! Only calls into the runtime, whose time depends on their data, are timed.
//!
//! - `site` sorts one execution by what it met, and finds the slow path that this puts it on.
//! - `stopwatch` times the runtime.
//! - `report` has the prices, and makes the event.
//!
//! The invariant: the program's results, feedback and changes of tier are those of a run without it.

mod report;
mod site;
mod stopwatch;

use crate::{Frame, Info, Trace, Vm};
use bytecode::{Offset, Rhs};
use contract::{PROBE_WORDS, ProbeWord, is_probed, probe_index, probed_operands};
use events::Totals;
use heap::Tracer;
use layout::Value;
use rustc_hash::FxHashMap;
use site::Site;
use std::cell::{Cell, RefCell};
use stopwatch::Stopwatch;

type Probe = [Cell<u32>; PROBE_WORDS as usize];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tier {
    Interpreter,
    Baseline,
    Optimized,
}

#[derive(Default)]
pub struct Profiler {
    /// The probe of the latest instruction in the user's own code. Optimized code stores to it.
    running: Cell<Option<&'static Probe>>,
    state: RefCell<State>,
}

#[derive(Default)]
struct State {
    /// They are kept alive, and so are their probes.
    functions: Vec<Function>,
    /// Those written in JavaScript, with the turns of their loops in optimized code.
    builtins: Vec<(Info, u64)>,
    sites: Vec<Site>,
    /// For a site and a key, the index among that site's buckets.
    buckets: FxHashMap<(u32, u64), u16>,
    totals: Totals,
    /// The cells and bytes that the engine had allocated when the program began.
    allocated_before: (u64, u64),
    /// How much of the heap's count of bytes has been put down to sites.
    blamed_bytes: u64,
    /// The bytes that collections have found alive, and those that the latest left.
    marked_bytes: u64,
    old_bytes: u32,
    stopwatch: Stopwatch,
    /// When the program began, and when the next report is due.
    schedule: (f64, f64),
}

struct Function {
    info: Info,
    operations: [u64; 3],
    /// The operations that had run in the lower tiers when it first lost its optimized code.
    at_first_loss: Option<[u64; 3]>,
    compilations: u32,
    compiled_bytes: u64,
}

fn probe(info: Info, offset: Offset) -> Option<&'static Probe> {
    let code = info.get().code()?;
    code.feedback.get(probe_index(&code.bytecode, offset) as usize..)?.first_chunk()
}

impl Profiler {
    /// For generated code.
    pub fn running_probe(&self) -> *const () {
        self.running.as_ptr().cast()
    }

    /// A function has got its bytecode.
    pub(crate) fn add_function(&self, vm: &Vm, info: Info) {
        let (mut state, Some(code)) = (self.state.borrow_mut(), info.code()) else { return };
        if info.script.is_builtin() {
            return state.builtins.push((info, 0));
        } else if state.functions.is_empty() {
            state.allocated_before = vm.heap.allocated();
            state.old_bytes = vm.heap.size() as u32;
            state.blamed_bytes = vm.heap.handed_out().1;
            state.stopwatch.calibrate(vm);
            state.schedule = (vm.host.monotonic_clock(), 0.0);
            state.schedule.1 = state.schedule.0 + report::FIRST_WAIT;
        }
        let probes = (0..).map_while(|offset| probe(info, Offset(offset)));
        probes.for_each(|probe| probe[ProbeWord::Function as usize].set(state.functions.len() as u32));
        state.totals.bytecode_bytes +=
            (size_of_val(&code.bytecode.instructions[..]) + size_of_val(&*code.constants)) as u64;
        state.totals.feedback_bytes += u64::from(code.bytecode.feedback_words) * 4;
        let function = Function { info, operations: [0; 3], at_first_loss: None, compilations: 0, compiled_bytes: 0 };
        state.functions.push(function);
    }

    /// Counts the instruction that a frame stands at. Returns whether it may spend time in the runtime.
    pub fn observe_frame(&self, vm: &Vm, frame: &Frame, tier: Tier) -> bool {
        // SAFETY: `pc` is an instruction of the frame's function.
        let instruction = unsafe { &*frame.pc };
        if !is_probed(instruction) {
            return false;
        }
        let value = |register: bytecode::Register| frame.values()[register.index()];
        let operands = probed_operands(instruction).map_or([Value::UNDEFINED; 2], |(first, second)| match second {
            Some(Rhs::Register(second)) => [value(first), value(second)],
            Some(Rhs::Smi(second)) => [value(first), second.into()],
            None => [value(first), Value::UNDEFINED],
        });
        if let Some(probe) = probe(frame.info, frame.offset()) {
            self.running.set(Some(probe));
            self.observe(vm, operands, tier);
        }
        !operands[0].is_number() || !(operands[1].is_number() || operands[1].is_undefined())
    }

    /// Counts an execution of the running site.
    pub fn observe(&self, vm: &Vm, operands: [Value; 2], tier: Tier) {
        let (state, Some(probe)) = (&mut *self.state.borrow_mut(), self.running.get()) else { return };
        let (index, milestones) = (state.settle(probe), state.milestones());
        let site = &mut state.sites[index];
        state.functions[site.function].operations[tier as usize] += 1;
        site.observe(vm, operands, milestones, index as u32, &mut state.buckets);
    }

    /// Changes the totals.
    pub fn count(&self, change: impl FnOnce(&mut Totals)) {
        change(&mut self.state.borrow_mut().totals);
    }

    /// A user's function has got optimized code. Compiling began at `started`, by the host's clock.
    pub fn optimized(&self, vm: &Vm, info: Info, code_bytes: usize, deopt_bytes: usize, started: f64) {
        let state = &mut *self.state.borrow_mut();
        state.stopwatch.excuse(vm.host.monotonic_clock() - started);
        let Some(function) = state.function(info) else { return };
        function.compilations += 1;
        function.compiled_bytes += code_bytes as u64;
        state.totals.optimized_compiles += 1;
        state.totals.optimized_code_bytes += code_bytes as u64;
        state.totals.deopt_data_bytes += deopt_bytes as u64;
    }

    /// A guard of the function's code has failed, or an assumption.
    pub fn deoptimized(&self, info: Info, is_eager: bool) {
        let state = &mut *self.state.borrow_mut();
        let Some(function) = state.function(info) else { return };
        function.at_first_loss.get_or_insert(function.operations);
        *if is_eager { &mut state.totals.eager_deopts } else { &mut state.totals.lazy_deopts } += 1;
    }

    pub(crate) fn collected(&self, is_full: bool, bytes_after: u32, milliseconds: f64) {
        let mut state = self.state.borrow_mut();
        state.totals.collections += 1;
        let before = std::mem::replace(&mut state.old_bytes, bytes_after);
        state.marked_bytes += u64::from(bytes_after.saturating_sub(if is_full { 0 } else { before }));
        state.stopwatch.excuse(milliseconds);
    }

    /// The running site calls the runtime.
    pub fn begin(&self, vm: &Vm, is_from_code: bool) {
        let (state, Some(probe)) = (&mut *self.state.borrow_mut(), self.running.get()) else { return };
        let index = state.site(probe);
        let site = &mut state.sites[index];
        if !site.calls_user_code {
            site.helper_calls += u64::from(is_from_code);
            state.stopwatch.begin(vm, index, &mut site.timing);
        }
    }

    /// The runtime returns.
    pub fn end(&self, vm: &Vm) {
        let (mut guard, Some(probe)) = (self.state.borrow_mut(), self.running.get()) else { return };
        let (index, state) = (guard.site(probe), &mut *guard);
        let now = state.stopwatch.end(vm, index, &mut state.sites[index].timing);
        // The heap counts a whole run of cells when it starts on one, so this samples allocations by their size.
        let handed_out = vm.heap.handed_out().1;
        state.sites[index].bytes += handed_out.saturating_sub(std::mem::replace(&mut state.blamed_bytes, handed_out));
        if now.is_some_and(|now| now >= state.schedule.1) {
            drop(guard);
            self.report(vm, false);
        }
    }

    /// Reports if that is due.
    pub fn tick(&self, vm: &Vm) {
        self.wait(vm, 0.0);
    }

    /// Reports if that will be due before the program, which is idle, next runs.
    pub fn wait(&self, vm: &Vm, milliseconds: f64) {
        if vm.host.monotonic_clock() + milliseconds >= self.state.borrow().schedule.1 {
            self.report(vm, false);
        }
    }

    pub(crate) fn trace(&self, tracer: &mut Tracer) {
        let state = self.state.borrow();
        state.functions.iter().for_each(|function| function.info.trace(tracer));
        state.builtins.iter().for_each(|builtin| builtin.0.trace(tracer));
        state.sites.iter().for_each(|site| site.builtin.trace(tracer));
    }
}

impl State {
    fn milestones(&self) -> u32 {
        (self.totals.optimized_compiles + self.totals.eager_deopts + self.totals.lazy_deopts) as u32
    }

    /// Nothing for a built-in.
    fn function(&mut self, info: Info) -> Option<&mut Function> {
        self.functions.get_mut(probe(info, Offset(0))?[ProbeWord::Function as usize].get() as usize)
    }

    /// The index of a probe's site, which is made when it is first needed.
    #[inline]
    fn site(&mut self, of: &'static Probe) -> usize {
        let word = &of[ProbeWord::Site as usize];
        if word.get() == 0 {
            let function = of[ProbeWord::Function as usize].get() as usize;
            let info = self.functions[function].info;
            let first = probe(info, Offset(0)).map_or(0, |first| first.as_ptr().addr());
            let offset = Offset(((of.as_ptr().addr() - first) / size_of::<Probe>()) as u32);
            self.sites.push(Site::new(function, info, offset));
            word.set(self.sites.len() as u32);
        }
        word.get() as usize - 1
    }

    /// Takes over what optimized code has counted in a probe, and returns the index of its site.
    fn settle(&mut self, probe: &'static Probe) -> usize {
        let index = self.site(probe);
        let [steady, unseen] =
            [ProbeWord::Steady, ProbeWord::Unseen].map(|word| u64::from(probe[word as usize].take()));
        self.functions[self.sites[index].function].operations[Tier::Optimized as usize] += steady + unseen;
        self.sites[index].settle(steady, unseen);
        index
    }
}
