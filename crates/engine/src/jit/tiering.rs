//! When to optimize, and how much to bet.
//!
//! Each function has a budget, which the interpreter spends as it runs the function's instructions. When it is gone,
//! the function is compiled: at its next call, or in the middle of the loop that is running. Only counts decide, never
//! the clock, so a program is optimized the same way on every run.
//!
//! Optimizing and deoptimizing must not alternate forever. Mostly they cannot, because the interpreter widens the
//! feedback of the site whose guard failed. Where it has nothing to widen, the site loses [`Trust`] instead.

use super::compile::Installed;
use super::{Compiler, adapters, oracle, warm};
use bytecode::{Instruction, Offset, Register};
use contract::{CALL_COST, Trust};
use events::{Event, Invalidation};
use optimizer::Entry;
use runtime::{Closure, Context, Coroutine, Gc, Info, Record, Result, Trace, Tracer, Value, Vm};
use rustc_hash::FxHashMap;
use std::cell::RefCell;

/// In instructions. V8's limit is 60 KB of bytecode.
const LARGEST_FUNCTION: usize = 40_000;
/// Instructions times registers. Each exit saves the live registers, so this bounds the size of the code.
const LARGEST_AREA: usize = 2_000_000;
/// A site with more failures than the lattices of its feedback have steps is hopeless.
const MOST_FAILURES: u8 = 8;
/// A loop that has run this many turns in one go is better served by its own code than by code for the function.
const LONG_LOOP: u32 = 500_000;
/// Stepping out of a loop and in again takes as long as a few hundred turns of a tight one.
const MOST_TURNS: u32 = 1 << 16;
const REMEMBERED_INVALIDATIONS: usize = 16;

/// What the compiler keeps for one function.
#[derive(Default)]
pub struct Tier {
    pub code: Vec<Gc<Installed>>,
    pub sites: FxHashMap<Offset, SiteHistory>,
    /// How often the function has been resumed at each place that has no code yet.
    resumptions: FxHashMap<Offset, u32>,
    pub failed_guards: u32,
    /// Each makes the wait for the next compilation longer.
    pub discarded: u32,
    /// `%OptimizeFunctionOnNextCall` was called.
    pub is_requested: bool,
    /// `%OptimizeOsr` was called.
    pub wants_loop: bool,
    pub never_optimize: bool,
    pub warmth: warm::Warmth,
    /// Equal to the budget until the interpreter has run the function again.
    pub budget_after_discard: Option<i32>,
    has_long_loop: bool,
    /// Why the latest versions were discarded, by their ids, for the frames that have yet to leave them.
    invalidations: Vec<(u32, Invalidation)>,
}

impl Trace for Tier {
    fn trace(&self, tracer: &mut Tracer) {
        self.code.trace(tracer);
        self.warmth.trace(tracer);
    }
}

impl Tier {
    pub fn of(vm: &Vm, info: Info) -> Record<Tier> {
        Tier::existing(info).unwrap_or_else(|| {
            let tier = Gc::tenured(vm, RefCell::new(Tier::default()));
            info.tiering.state.set(tier.into());
            tier
        })
    }

    pub fn existing(info: Info) -> Option<Record<Tier>> {
        let state = info.tiering.state.get();
        state.is_internal().then(|| Gc::at(state.address()))
    }

    pub fn remember_invalidation(&mut self, code: u32, cause: Invalidation) {
        self.invalidations.truncate(REMEMBERED_INVALIDATIONS - 1);
        self.invalidations.insert(0, (code, cause));
    }

    pub fn invalidation(&self, code: u32) -> Option<Box<Invalidation>> {
        self.invalidations.iter().find(|known| known.0 == code).map(|known| known.1.clone().into())
    }

    pub fn code_for(&self, entry: Entry) -> Option<Gc<Installed>> {
        self.code.iter().copied().find(|code| code.entry == entry)
    }
}

/// The failed guards of one instruction.
#[derive(Default)]
pub struct SiteHistory {
    failures: u8,
    /// Those after which the feedback was still what the failed code had been compiled from.
    unexplained: u8,
    stays_in_loop: bool,
    /// The fingerprint behind the latest failure, until a compilation compares it, and whether the guard was hoisted.
    latest: Option<(u64, bool)>,
}

impl SiteHistory {
    pub fn record(&mut self, fingerprint: u64, hoisted: bool) {
        self.latest = Some((fingerprint, hoisted));
    }

    /// How far to trust the site, and whether its guards may leave their loops.
    pub fn judge(&mut self, info: Info, offset: Offset) -> (Trust, bool) {
        match self
            .latest
            .take()
            .map(|(fingerprint, hoisted)| (fingerprint == oracle::fingerprint(info, offset), hoisted))
        {
            Some((true, true)) => self.stays_in_loop = true,
            Some((is_unchanged, _)) => {
                self.failures = self.failures.saturating_add(1);
                self.unexplained = self.unexplained.saturating_add(is_unchanged.into());
            }
            None => {}
        }
        let trust = match (self.failures, self.unexplained) {
            (MOST_FAILURES.., _) | (_, 2..) => Trust::Lost,
            (_, 1) => Trust::Doubted,
            (1.., _) => Trust::Corrected,
            (0, 0) => Trust::Full,
        };
        (trust, !self.stays_in_loop)
    }
}

/// V8 gives a function no feedback until it has run about this often, and cannot inline it before.
pub fn is_warm(vm: &Vm, info: Info) -> bool {
    const RUNS: u32 = 8;
    let size = info.code().map_or(0, |code| code.bytecode.instructions.len() as u32) + CALL_COST;
    let first_budget = warm::threshold(vm, info).unwrap_or(vm.options.optimization_threshold).saturating_mul(size);
    let spent = i64::from(first_budget) - i64::from(info.budget.get());
    Tier::existing(info).is_some() || info.script.is_builtin() || spent >= i64::from(RUNS * CALL_COST)
}

pub fn renew_budget(vm: &Vm, info: Info) {
    let Some(code) = info.code() else { return };
    let (discarded, is_requested) =
        Tier::existing(info).map_or((0, false), |tier| (tier.read().discarded, tier.read().is_requested));
    let size = code.bytecode.instructions.len() as u32 + CALL_COST;
    let threshold = warm::threshold(vm, info).unwrap_or(vm.options.optimization_threshold);
    let budget = threshold.saturating_mul(size).saturating_mul(1 << (discarded / 2).min(12));
    let is_due = is_requested
        || threshold == 0
        || (vm.options.eager_jit && discarded < vm.options.max_deopts && info.tiering.entry.get().is_none());
    info.budget.set(if is_due { -1 } else { budget.min(i32::MAX as u32) as i32 });
}

/// Continues a coroutine, in optimized code once it has often been resumed at this place.
pub fn resume(vm: &Vm, coroutine: Coroutine, value: Value, mode: Value) -> Result {
    let has_room = vm.stack.pointer.get() >= vm.stack.soft_limit();
    let closure = Closure::at(coroutine.registers()[Register::CALLEE.index()].address());
    let installed = Compiler::of(vm)
        .filter(|_| has_room)
        .and_then(|jit| jit.code_for_resumption(vm, closure, coroutine.offset().next()));
    let suspend = closure.info().get().code().map(|code| code.bytecode.instructions[coroutine.offset().index()]);
    let (Some(installed), Some(Instruction::Suspend { received, mode: mode_register, .. })) = (installed, suspend)
    else {
        return (interpreter::HOOKS.resume)(vm, coroutine, value, mode);
    };
    let registers = Context::at(coroutine.address());
    registers.set(received.0.into(), value);
    registers.set(mode_register.0.into(), mode);
    coroutine.set_suspended(false);
    adapters::run_from(vm, installed.slot, coroutine.registers(), 0)
}

impl Compiler {
    pub(super) fn optimize_function(&self, vm: &Vm, closure: Closure) {
        let (info, tier) = (closure.info(), Tier::of(vm, closure.info()));
        let is_requested = std::mem::take(&mut tier.write().is_requested);
        if tier.read().has_long_loop && !is_requested {
            // New code would run its first long loop unoptimized by the host, and the loop's own code is there already.
            return info.budget.set(0);
        }
        let reason = if is_requested { "requested" } else { "hot and stable" };
        let needs_code = tier.read().code_for(Entry::Call).is_none();
        if !needs_code || self.optimize(vm, closure, Entry::Call, reason).is_some() {
            renew_budget(vm, info);
        }
    }

    /// Nothing if the function must stay in a lower tier, and then its budget is not renewed.
    fn optimize(&self, vm: &Vm, closure: Closure, entry: Entry, reason: &str) -> Option<Gc<Installed>> {
        let (info, tier) = (closure.info(), Tier::of(vm, closure.info()));
        if tier.read().never_optimize || tier.read().failed_guards >= vm.options.max_deopts || !vm.options.opt {
            return None;
        }
        let (length, registers) = info.code().map(|code| (code.bytecode.instructions.len(), code.register_count))?;
        if length > LARGEST_FUNCTION || length * usize::from(registers) > LARGEST_AREA {
            disable(vm, info, "the function is too large to optimize");
            tier.write().never_optimize = true;
            return None;
        }
        if !info.script.is_builtin() {
            vm.host.emit(Event::MarkedForOptimization { function: info.describe(), reason: reason.into() });
        }
        let Some(installed) = self.compile(vm, closure, entry) else {
            disable(vm, info, "there is no room for more generated code");
            tier.write().never_optimize = true;
            return None;
        };
        tier.write().code.push(installed);
        Some(installed)
    }

    fn code_for_resumption(&self, vm: &Vm, closure: Closure, offset: Offset) -> Option<Gc<Installed>> {
        let tier = Tier::of(vm, closure.info());
        let known = tier.read().code_for(Entry::Resume(offset));
        known.or_else(|| {
            let wait = if vm.options.eager_jit { 0 } else { vm.options.optimization_threshold.saturating_mul(2) };
            let mut state = tier.write();
            let wait = wait.saturating_add(state.discarded).saturating_mul(1 << (state.discarded / 2).min(12));
            let count = state.resumptions.entry(offset).or_default();
            *count = if *count >= wait { 0 } else { *count + 1 };
            let is_due = *count == 0;
            drop(state);
            is_due.then(|| self.optimize(vm, closure, Entry::Resume(offset), "hot and stable")).flatten()
        })
    }

    /// Runs the rest of an interpreted frame in optimized code. Nothing if the interpreter is to go on, perhaps from
    /// somewhere else.
    pub(super) fn enter_loop(&self, vm: &Vm, info: Info, header: Offset, mut registers: Vec<Value>) -> Option<Result> {
        let tier = Tier::of(vm, info);
        if !vm.options.use_osr || vm.stack.pointer.get() < vm.stack.soft_limit() {
            // Left at zero, the function would never be compiled at a call; left below, each turn would come here.
            self.optimize_function(vm, Closure::at(registers[Register::CALLEE.index()].address()));
            return None;
        }
        let known = tier.read().code_for(Entry::Loop(header));
        let closure = Closure::at(registers[Register::CALLEE.index()].address());
        let installed = known.or_else(|| self.optimize(vm, closure, Entry::Loop(header), "hot and stable"))?;
        if known.is_none() && installed.is_reported() {
            vm.host.emit(Event::OsrEntered { code: installed.describe() });
        }
        let (_scope, mut total) = (vm.scope(), 0u32);
        vm.root(installed);
        loop {
            let turns = installed.turns.replace((installed.turns.get() + installed.turns.get() / 4).min(MOST_TURNS));
            let result = adapters::run_from(vm, installed.slot, &registers, turns);
            match self.left_loop.take() {
                Some((mut frames, true)) => {
                    registers = frames.remove(0).values;
                    total = total.saturating_add(turns);
                    vm.host.poll();
                }
                outcome => {
                    tier.write().has_long_loop = total >= LONG_LOOP && !installed.invalidated.get();
                    // The function has proved itself hot, so its next call need not wait.
                    if installed.invalidated.get() {
                        renew_budget(vm, info)
                    } else {
                        info.budget.set(-1)
                    }
                    return match outcome {
                        Some((frames, _)) => interpreter::restore_frames(vm, &frames).err().map(Err),
                        None => Some(result),
                    };
                }
            }
        }
    }
}

pub fn disable(vm: &Vm, info: Info, reason: &str) {
    if !info.script.is_builtin() {
        vm.host.emit(Event::OptimizationDisabled { function: info.describe(), reason: reason.into() });
    }
}
