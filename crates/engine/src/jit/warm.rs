//! Giving warm functions baseline code.
//!
//! A module costs a fixed time to instantiate, so warm functions wait in a batch. It is compiled once it is large
//! enough, or once one of them has waited as long again as it took to get warm.
//!
//! Only small functions stop here on their way to the optimizer. A large body soon looks hot to the host, which then
//! spends its optimizing compiler on code that is about to be replaced, while optimized code waits behind it. A large
//! function gets baseline code once it is known to stay in this tier.

use super::oracle::{self, LiveHeap};
use super::tiering::{self, Tier};
use super::{Compiler, adapters, address_of, helpers};
use bytecode::Offset;
use contract::{Oracle, Signature};
use events::Event;
use runtime::{Address, BaselineBody, Info, Trace, Tracer, Vm, is_marked};
use snapshot::{BaselineFunction, Recorder, Subject};
use sorting::SortCompactly;
use std::cell::RefCell;

/// In instructions.
const BATCH_SIZE: usize = 1000;
/// Hosts take long over one huge wasm function, and such a function is mostly code that runs once.
const LARGEST_FUNCTION: usize = 20_000;
/// A function that stays in this tier is compiled again, this often at most, if its feedback has changed.
const MOST_VERSIONS: u8 = 6;
/// The host optimizes each version anew, which takes as long as running each instruction some 200,000 times. So a version
/// must first have run, or wasted, a fair part of that. A miss wastes about this many instructions.
const RUNS_PER_VERSION: u64 = 50_000;
const MISS_COST: u64 = 200;
/// How long a function that stays in this tier runs between two visits to the engine.
const RUN_BUDGET: i32 = 1 << 21;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Stage {
    #[default]
    Cold,
    Waiting,
    /// It has baseline code, or will never get any.
    Settled,
}

/// What this tier keeps for one function.
#[derive(Default)]
pub struct Warmth {
    pub stage: Stage,
    /// The table slot for calls from generated code.
    pub entry: Option<(Signature, u32)>,
    /// Those of earlier versions too, which may still be running.
    references: Vec<Address>,
    versions: u8,
    /// The instructions that have run since its feedback was last looked at.
    spent: u64,
    fingerprint: u64,
}

impl Trace for Warmth {
    fn trace(&self, tracer: &mut Tracer) {
        self.references.iter().for_each(|&cell| tracer.mark(cell));
    }
}

/// It holds its functions weakly.
#[derive(Default)]
pub struct Batches {
    waiting: RefCell<Vec<Info>>,
    slots: RefCell<Vec<(Info, u32)>>,
}

impl Batches {
    /// Returns the table slots that have become free.
    pub fn sweep(&self) -> Vec<u32> {
        self.waiting.borrow_mut().retain(|info| is_marked(info.address()));
        self.slots.borrow_mut().extract_if(.., |(info, _)| !is_marked(info.address())).map(|(_, slot)| slot).collect()
    }
}

fn length(info: Info) -> usize {
    info.code().map_or(0, |code| code.bytecode.instructions.len())
}

fn fingerprint(info: Info) -> u64 {
    (0..length(info) as u32).fold(0, |all, offset| all.rotate_left(1) ^ oracle::fingerprint(info, Offset(offset)))
}

/// How many runs of the function make it warm, if that is what its budget is to count next.
pub fn threshold(vm: &Vm, info: Info) -> Option<u32> {
    let stage = Tier::existing(info).map_or(Stage::Cold, |tier| tier.read().warmth.stage);
    let is_worth_it =
        length(info) <= vm.options.baseline_size_limit as usize || !vm.options.opt || vm.options.always_sparkplug;
    let is_next = vm.options.sparkplug && is_worth_it && !vm.options.eager_jit && stage != Stage::Settled;
    is_next.then_some(if vm.options.always_sparkplug { 0 } else { vm.options.baseline_threshold })
}

impl Compiler {
    /// Takes the next step towards baseline code. Returns false if the spent budget was the optimizer's.
    pub(super) fn warm_up(&self, vm: &Vm, info: Info) -> bool {
        let tier = Tier::of(vm, info);
        if threshold(vm, info).is_none() || tier.read().is_requested || std::mem::take(&mut tier.write().wants_loop) {
            return false;
        }
        let has_waited = std::mem::replace(&mut tier.write().warmth.stage, Stage::Waiting) == Stage::Waiting;
        let mut waiting = self.batches.waiting.borrow_mut();
        if length(info) > LARGEST_FUNCTION {
            tier.write().warmth.stage = Stage::Settled;
        } else if !has_waited {
            waiting.push(info);
        }
        if has_waited || vm.options.always_sparkplug || waiting.iter().copied().map(length).sum::<usize>() >= BATCH_SIZE
        {
            self.compile_baseline(vm, &std::mem::take(&mut *waiting));
        }
        tiering::renew_budget(vm, info);
        true
    }

    /// For `%CompileBaseline`.
    pub(super) fn compile_baseline_now(&self, vm: &Vm, info: Info) {
        if info.tiering.body.get().is_none() && vm.options.sparkplug && length(info) <= LARGEST_FUNCTION {
            self.batches.waiting.borrow_mut().retain(|&other| other != info);
            self.compile_baseline(vm, &[info]);
            tiering::renew_budget(vm, info);
        }
    }

    /// Called when a spent budget has not been renewed, because the function will not be optimized.
    pub(super) fn stay_in_baseline(&self, vm: &Vm, info: Info) {
        if info.budget.get() == i32::MAX && vm.options.sparkplug && length(info) <= LARGEST_FUNCTION {
            let tier = Tier::of(vm, info);
            let (versions, known) = (tier.read().warmth.versions, tier.read().warmth.fingerprint);
            let spent = tier.read().warmth.spent + u64::from(info.tiering.misses.take()) * MISS_COST;
            let is_due = spent >= RUNS_PER_VERSION * length(info) as u64;
            tier.write().warmth.spent = if is_due { 0 } else { spent } + RUN_BUDGET as u64;
            if versions == 0 || (is_due && versions < MOST_VERSIONS && known != fingerprint(info)) {
                self.batches.waiting.borrow_mut().retain(|&other| other != info);
                self.compile_baseline(vm, &[info]);
            }
            info.budget.set(RUN_BUDGET);
            vm.host.poll();
        }
    }

    fn compile_baseline(&self, vm: &Vm, batch: &[Info]) {
        let (Some(wasm), heap, _scope) = (vm.host.wasm().filter(|_| !batch.is_empty()), LiveHeap(vm), vm.scope())
        else {
            return;
        };
        let is_recorded = self.recordings.is_on(vm) && batch.iter().any(|info| !info.script.is_builtin());
        let recorder = is_recorded.then(|| Recorder::new(&heap));
        let oracle: &dyn Oracle = recorder.as_ref().map_or(&heap, |recorder| recorder);
        let describe = |info: &Info| {
            let (facts, code) = (oracle.function(info.address())?, info.code()?);
            let (instructions, budget) = (address_of(code.instructions), address_of(&info.budget));
            Some(baseline::Function { name: info.debug_name(), facts, code: address_of(code), instructions, budget })
        };
        let functions: Vec<_> = batch.iter().map(|info| describe(info).expect("a warm function has run")).collect();
        let (linkage, layout) = (self.shared_linkage(vm), vm.stack.frame_layout());
        let module = baseline::compile(&functions, oracle, linkage, layout);
        let count = module.functions.iter().map(|function| 1 + usize::from(function.entry.is_some())).sum();
        let slots: Vec<u32> = (0..count).map(|_| self.take_slot(wasm)).collect();
        let imports: Vec<u32> = module.imports.iter().map(|&helper| helpers::table_index(helper)).collect();
        batch.iter().for_each(|&info| Tier::of(vm, info).write().warmth.stage = Stage::Settled);
        if !wasm.instantiate(&module.wasm, &imports, &slots) {
            return self.free_slots.borrow_mut().extend(slots);
        }
        let note = |baseline::Function { name, facts, code, instructions, budget }| BaselineFunction {
            name,
            info: facts.info,
            code,
            instructions,
            budget,
        };
        let functions = functions.into_iter().map(note).collect();
        if let Some(recorder) = recorder {
            self.recordings.send(vm, recorder, Subject::Baseline { functions, layout }, linkage, &module.wasm);
        }

        if let Some(profiler) = vm.profiler() {
            let own = || batch.iter().copied().filter(|info| !info.script.is_builtin());
            let share = own().map(length).sum::<usize>() * 1024 / batch.iter().copied().map(length).sum::<usize>();
            profiler.count(|totals| {
                totals.baseline_compiles += own().count() as u64;
                totals.baseline_code_bytes += module.wasm.len() as u64 * share as u64 / 1024;
            });
        }
        let mut slots = slots.into_iter();
        for (&info, compiled) in batch.iter().zip(module.functions) {
            let mut next_slot = || slots.next().inspect(|&slot| self.batches.slots.borrow_mut().push((info, slot)));
            // SAFETY: the slot holds a body, and in wasm a function pointer is a slot's index.
            info.tiering
                .body
                .set(next_slot().map(|slot| unsafe { std::mem::transmute::<usize, BaselineBody>(slot as usize) }));
            let mut tier = Tier::of(vm, info).write();
            let warmth = &mut tier.warmth;
            warmth.entry = compiled.entry.and_then(|signature| Some((signature, next_slot()?)));
            warmth.references.extend(compiled.references);
            warmth.references.sort_compactly();
            warmth.references.dedup();
            (warmth.versions, warmth.fingerprint) = (warmth.versions + 1, fingerprint(info));
            let is_first = warmth.versions == 1;
            drop(tier);
            if info.tiering.entry.get().is_none() {
                adapters::reset_entries(info);
            }
            if is_first && info.budget.get() >= 0 {
                tiering::renew_budget(vm, info);
            }
            if is_first && !info.script.is_builtin() {
                vm.host.emit(Event::BaselineCompiled { function: info.describe() });
            }
        }
    }
}
