//! From counts to costs. `npm run bench:slow-paths` measures the prices.

use super::site::FeedbackState::{Cache, Lattice};
use super::site::Site;
use super::{Function, Profiler, State, probe};
use crate::Vm;
use bytecode::{Instruction, Offset};
use contract::ProbeWord;
use events::{Cost, Event, FunctionProfile, Profile, Seen, SiteProfile, SlowPath, ValueType};
use sorting::SortCompactly;

/// In milliseconds. Later waits grow with the run.
pub const FIRST_WAIT: f64 = 100.0;
const LONGEST_WAIT: f64 = 500.0;

const MOST_FUNCTIONS: usize = 500;
const MOST_SITES: usize = 1_500;
/// For one site.
const MOST_SEEN: usize = 8;
/// Of all sites together, since a shape may have a thousand.
const MOST_FIELDS: usize = 30_000;

/// In nanoseconds, as are all prices: one counted operation in each tier, with its share of those that are not counted.
const OPERATION: [f64; 3] = [4.5, 1.1, 0.2];
/// What a missing element costs on top, if its index is negative or a fraction.
const ODD_READ: f64 = 130.0;
/// A turn of a loop in a built-in that calls back.
const BUILTIN_TURN: f64 = 7.0;
/// A collection takes time for what survives it.
const MARKED_BYTE: f64 = 0.7;
/// Compiling, by us and then by the host.
const COMPILATION: f64 = 200_000.0;
const COMPILED_BYTE: f64 = 300.0;
/// The clock cannot tell less than this from nothing.
const SHORTEST_TIMED: f64 = 70.0;
const MILLISECOND: f64 = 1e6;

/// What one execution takes beyond the fast path.
fn price(path: SlowPath) -> f64 {
    match path {
        SlowPath::Polymorphic => 0.5,
        SlowPath::Megamorphic => 7.0,
        SlowPath::ManyKeys => 4.0,
        SlowPath::Dictionary => 14.0,
        SlowPath::HoleyElements => 0.1,
        SlowPath::WidenedElements => 0.2,
        SlowPath::SparseElements => 50.0,
        SlowPath::MissingElement => 1.0,
        SlowPath::MixedTypes => 18.0,
        SlowPath::ManyTargets => 12.0,
        // The least that a call of the runtime takes.
        SlowPath::Runtime => 14.0,
        SlowPath::Allocation => 0.08,
    }
}

impl Profiler {
    #[cold]
    pub fn report(&self, vm: &Vm, is_final: bool) {
        let (mut state, started) = (self.state.borrow_mut(), vm.host.monotonic_clock());
        let profile = state.profile(vm, is_final);
        vm.host.emit(Event::Profiled(Box::new(profile)));
        let now = vm.host.monotonic_clock();
        state.stopwatch.excuse(now - started);
        state.schedule.1 = now + (now - state.schedule.0).clamp(FIRST_WAIT, LONGEST_WAIT);
    }
}

/// The indices of the greatest, in order.
fn greatest(values: &[f64], most: usize) -> impl Iterator<Item = usize> {
    let mut order: Vec<_> = values.iter().enumerate().map(|(index, value)| (!value.to_bits(), index)).collect();
    order.sort_compactly();
    order.into_iter().take(most).map(|entry| entry.1)
}

impl State {
    /// Shares out each built-in's turns among the sites that call it. Nobody calls a helper such as the one that
    /// merges runs for `sort`, so its turns go to the callers of its file's other functions.
    fn builtin_turns(&mut self) -> Vec<f64> {
        let mut shares = vec![0.0; self.sites.len()];
        let callers: Vec<_> =
            (0..).zip(&self.sites).filter_map(|(at, site)| Some((at, site.builtin?, site.count))).collect();
        for (info, turns) in &mut self.builtins {
            *turns += info.code().and_then(|code| code.feedback.last()).map_or(0, |word| u64::from(word.take()));
            let is_called = callers.iter().any(|caller| caller.1 == *info);
            let own = || callers.iter().filter(|it| if is_called { it.1 == *info } else { it.1.script == info.script });
            let calls = own().map(|caller| caller.2).sum::<u64>().max(1);
            own().for_each(|&(at, _, count): &(usize, _, _)| shares[at] += *turns as f64 * count as f64 / calls as f64);
        }
        shares
    }

    fn profile(&mut self, vm: &Vm, is_final: bool) -> Profile {
        for index in 0..self.functions.len() {
            let info = self.functions[index].info;
            let probes = (0..).map_while(|offset| probe(info, Offset(offset)));
            let has_run = |probe: &&super::Probe| probe[..=ProbeWord::Site as usize].iter().any(|it| it.get() != 0);
            probes.filter(has_run).for_each(|probe| _ = self.settle(probe));
        }
        let (mut totals, (cells, bytes)) = (self.totals.clone(), vm.heap.allocated());
        (totals.allocations, totals.allocated_bytes) =
            (cells - self.allocated_before.0, bytes - self.allocated_before.1);
        let byte =
            price(SlowPath::Allocation) + self.marked_bytes as f64 * MARKED_BYTE / totals.allocated_bytes.max(1) as f64;

        let mut functions: Vec<_> = self.functions.iter().map(Function::profile).collect();
        let costs: Vec<_> =
            self.builtin_turns().into_iter().zip(&self.sites).map(|(turns, site)| site.costs(byte, turns)).collect();
        let mut weights = Vec::new();
        for (site, costs) in self.sites.iter().zip(&costs) {
            let (function, slow) =
                (&mut functions[site.function], costs.iter().fold(0.0, |sum, it| sum + it.milliseconds));
            function.milliseconds += slow;
            weights.push(slow + site.count as f64 * OPERATION[2] / MILLISECOND);
            match site.instruction {
                Instruction::Return { .. } => function.calls += site.count,
                Instruction::JumpLoop { .. } => function.loop_turns += site.count,
                _ => {}
            }
            for &(path, count) in &site.paths {
                match path {
                    SlowPath::Megamorphic | SlowPath::ManyKeys => totals.megamorphic_lookups += count,
                    SlowPath::Dictionary | SlowPath::SparseElements => totals.dictionary_lookups += count,
                    _ => {}
                }
            }
        }

        let mut fields = MOST_FIELDS;
        let site = |index: usize| self.sites[index].profile(costs[index].clone(), &mut fields);
        let heat: Vec<_> = functions.iter().map(|function| function.milliseconds).collect();
        Profile {
            is_final,
            milliseconds: heat.iter().sum(),
            totals,
            functions: greatest(&heat, MOST_FUNCTIONS).map(|index| functions[index].clone()).collect(),
            sites: greatest(&weights, MOST_SITES).filter_map(site).collect(),
        }
    }
}

impl Function {
    /// Less what its sites add.
    fn profile(&self) -> FunctionProfile {
        let cost = |since: [u64; 3], less: f64| {
            let tier = |tier: usize| (self.operations[tier] - since[tier]) as f64 * (OPERATION[tier] - less);
            (tier(0) + tier(1) + tier(2)) / MILLISECOND
        };
        let compiling = f64::from(self.compilations) * COMPILATION + self.compiled_bytes as f64 * COMPILED_BYTE;
        FunctionProfile {
            function: self.info.describe(),
            calls: 0,
            loop_turns: 0,
            operations: self.operations,
            milliseconds: cost([0; 3], 0.0) + compiling / MILLISECOND,
            unoptimized_milliseconds: cost([0; 3], OPERATION[2]),
            relearning_milliseconds: self.at_first_loss.map_or(0.0, |since| cost(since, OPERATION[2])),
            compilations: self.compilations,
            compile_milliseconds: compiling / MILLISECOND,
        }
    }
}

fn only_allocates(instruction: Instruction) -> bool {
    use Instruction::*;
    matches!(
        instruction,
        CreateObjectLiteral { .. }
            | CreateArrayLiteral { .. }
            | CreateConstantArray { .. }
            | CreateClosure { .. }
            | CreateContext { .. }
            | CloneContext { .. }
    )
}

impl Site {
    fn costs(&self, byte: f64, builtin_turns: f64) -> Vec<Cost> {
        let cost = |path, count: u64, each: f64| Cost { path, count, milliseconds: count as f64 * each / MILLISECOND };
        let mut costs: Vec<_> = self.paths.iter().map(|&(path, count)| cost(path, count, price(path))).collect();
        let missing = costs.iter_mut().filter(|it| it.path == SlowPath::MissingElement);
        missing.for_each(|it| it.milliseconds += self.odd_reads as f64 * ODD_READ / MILLISECOND);
        // These run after a callback, or before the next task, and would be charged for a built-in's own work.
        let is_bystander = matches!(self.instruction, Instruction::Return { .. } | Instruction::JumpLoop { .. });
        let timed = Some(self.timing.milliseconds()).filter(|it| it * MILLISECOND > SHORTEST_TIMED * self.count as f64);
        // The bytes stand for these. On a slow machine the clock would rank them above causes that have only a price.
        let timed = timed.filter(|_| !only_allocates(self.instruction));
        let timed = timed.unwrap_or(0.0).max(self.helper_calls as f64 * price(SlowPath::Runtime) / MILLISECOND);
        let timed = timed.max(builtin_turns * BUILTIN_TURN / MILLISECOND);
        if !is_bystander && timed > 0.0 {
            // A slow path that keeps missing the shared cache, or hashing long keys, takes more than its price.
            match costs.iter_mut().find(|it| (it.count * 2 > self.count || self.odd_reads > 0) && price(it.path) >= 1.0)
            {
                Some(usual) => usual.milliseconds = usual.milliseconds.max(timed),
                None => costs.push(Cost { path: SlowPath::Runtime, count: self.count, milliseconds: timed }),
            }
        }
        costs.extend((self.bytes > 0).then(|| cost(SlowPath::Allocation, self.bytes, byte)));
        costs
    }

    fn profile(&self, costs: Vec<Cost>, fields: &mut usize) -> Option<SiteProfile> {
        let counts: Vec<_> = self.buckets.iter().map(|bucket| bucket.count as f64).collect();
        let fits = |bucket: &&Seen| {
            let size = bucket.value.as_ref().and_then(|value| value.shape.as_ref()).map_or(0, |it| it.fields.len());
            fields.checked_sub(size).map(|rest| *fields = rest).is_some()
        };
        let mut seen: Vec<_> = greatest(&counts, MOST_SEEN).map(|it| &self.buckets[it]).filter(fits).cloned().collect();
        if self.unseen > 0 {
            let arity = self.buckets.first().map_or(0, |bucket| bucket.types.len());
            let is_numeric = self.states.iter().any(|state| state.1 == Lattice("Number"));
            let types = vec![ValueType::Number; if is_numeric { arity } else { 0 }];
            let since = self.states.last().map_or(0, |state| state.0 + 1);
            seen.push(Seen { count: self.unseen, since, types, value: None, handler: None });
        }
        let word = |state| match state {
            Cache(state) => state.to_string(),
            Lattice(name) => name.into(),
        };
        let name = self.property_name().map(|name| name.to_string());
        Some(SiteProfile {
            function: self.info.id,
            bytecode_offset: self.offset.0,
            location: self.info.position(self.offset)?.location(),
            kind: self.kind,
            name: name.unwrap_or_else(|| self.instruction.name().into()).chars().take(100).collect(),
            count: self.count,
            states: self.states.iter().map(|&(since, state)| (since, word(state))).collect(),
            seen,
            distinct: self.buckets.len() as u32,
            costs,
        })
    }
}
