//! What a run under `--profile` has counted so far. docs/findings.md says how counts become milliseconds.

use crate::{FunctionRef, Location, ValueRef, ValueType};
use serde::{Deserialize, Serialize};
use std::fmt::{self, Display, Formatter};

/// How many rows each table of the log has.
const LOGGED_ROWS: usize = 10;

/// Each report replaces the one before.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Profile {
    /// Whether the program has ended, normally or with an error.
    pub is_final: bool,
    /// The cost of all work so far, of which every other cost is a part.
    pub milliseconds: f64,
    pub totals: Totals,
    /// The costliest first, as are the sites. Both lists are cut short.
    pub functions: Vec<FunctionProfile>,
    pub sites: Vec<SiteProfile>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Totals {
    /// Failed guards.
    pub eager_deopts: u64,
    /// Pieces of code that a broken assumption threw away.
    pub lazy_deopts: u64,
    pub optimized_compiles: u64,
    pub baseline_compiles: u64,
    /// Property accesses for which neither the site's cache nor the shared one had a fast path yet.
    pub cache_misses: u64,
    pub megamorphic_lookups: u64,
    pub dictionary_lookups: u64,
    /// Cells of the heap. An array and its elements are two.
    pub allocations: u64,
    pub allocated_bytes: u64,
    pub collections: u64,
    /// These five count all that was made, and not only what is still in use.
    pub bytecode_bytes: u64,
    pub feedback_bytes: u64,
    pub baseline_code_bytes: u64,
    pub optimized_code_bytes: u64,
    pub deopt_data_bytes: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FunctionProfile {
    pub function: FunctionRef,
    /// Calls that have returned, inlined ones too.
    pub calls: u64,
    pub loop_turns: u64,
    /// How many of its sites' operations ran in the interpreter, in baseline code and in optimized code.
    pub operations: [u64; 3],
    pub milliseconds: f64,
    /// How much less its operations in the lower tiers would have cost in optimized code.
    pub unoptimized_milliseconds: f64,
    /// The part of that which came after it first lost its optimized code.
    pub relearning_milliseconds: f64,
    pub compilations: u32,
    pub compile_milliseconds: f64,
}

/// One instruction that has run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SiteProfile {
    /// The id of its function.
    pub function: u32,
    pub bytecode_offset: u32,
    pub location: Location,
    pub kind: SiteKind,
    /// The name of the property, or else of the instruction.
    pub name: String,
    pub count: u64,
    /// Each state that its feedback has been in, by V8's name, with the [`Seen::since`] at which it got there.
    pub states: Vec<(u32, String)>,
    /// The most frequent first.
    pub seen: Vec<Seen>,
    /// How many kinds of thing it has seen, of which `seen` has the first few. Counting stops at a few hundred.
    pub distinct: u32,
    pub costs: Vec<Cost>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum SiteKind {
    Operator,
    Property,
    Call,
    Other,
}

/// One pair of types, shape or call target that a site has met.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Seen {
    pub count: u64,
    /// How many [milestones](crate::Event::is_milestone) came before it was first seen.
    pub since: u32,
    /// Of an operator's operands. With neither these nor a value, optimized code knew the type and did not look.
    pub types: Vec<ValueType>,
    /// The first such receiver or callee.
    pub value: Option<ValueRef>,
    /// How a property access serves the shape, such as `field` or `prototype`.
    pub handler: Option<String>,
}

/// What one slow path took at one site, beyond what the fast path would have.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cost {
    pub path: SlowPath,
    /// Executions, or for `Allocation` bytes.
    pub count: u64,
    pub milliseconds: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum SlowPath {
    Polymorphic,
    Megamorphic,
    /// As in `object[key]`, with changing names.
    ManyKeys,
    Dictionary,
    /// A plain array that may have holes.
    HoleyElements,
    /// An array that began with numbers and now takes any value.
    WidenedElements,
    SparseElements,
    /// A read past the end or of a hole.
    MissingElement,
    /// An operator that has met both numbers and other types.
    MixedTypes,
    /// A call that has had too many targets to inline one.
    ManyTargets,
    /// Time in a built-in or in the runtime, by the clock.
    Runtime,
    /// Making cells, and their share of collecting.
    Allocation,
}

impl Display for Profile {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let (totals, percent) = (&self.totals, |part: f64| (part * 100.0 / self.milliseconds).round() as u32);
        writeln!(f, "--- Profile ---")?;
        let rows = [
            (totals.eager_deopts, "failed guards"),
            (totals.lazy_deopts, "invalidations"),
            (totals.baseline_compiles, "baseline compilations"),
            (totals.optimized_compiles, "optimized compilations"),
            (totals.cache_misses, "cache misses"),
            (totals.megamorphic_lookups, "megamorphic lookups"),
            (totals.dictionary_lookups, "dictionary lookups"),
            (totals.allocations, "allocations"),
            (totals.allocated_bytes, "bytes allocated"),
            (totals.collections, "collections"),
            (totals.bytecode_bytes, "bytes of bytecode"),
            (totals.feedback_bytes, "bytes of feedback"),
            (totals.baseline_code_bytes, "bytes of baseline code"),
            (totals.optimized_code_bytes, "bytes of optimized code"),
            (totals.deopt_data_bytes, "bytes of deopt data"),
        ];
        rows.iter().try_for_each(|(count, what)| writeln!(f, "{count:>12} {what}"))?;

        writeln!(f, "\n cost       calls  interpreted     baseline    optimized  function")?;
        for row in self.functions.iter().take(LOGGED_ROWS) {
            write!(f, "{:>4}%{:>12}", percent(row.milliseconds), row.calls)?;
            row.operations.iter().try_for_each(|count| write!(f, "{count:>13}"))?;
            write!(f, "  {}", row.function.display_name())?;
            row.function.location.iter().try_for_each(|location| write!(f, " at {location}"))?;
            writeln!(f)?;
        }

        writeln!(f, "\n cost       count  slow path")?;
        let mut costs: Vec<_> =
            self.sites.iter().flat_map(|site| site.costs.iter().map(move |cost| (site, cost))).collect();
        for _ in 0..LOGGED_ROWS {
            let costliest = (0..costs.len()).max_by_key(|&index| costs[index].1.milliseconds.to_bits());
            let Some((site, cost)) = costliest.map(|index| costs.swap_remove(index)) else { break };
            if percent(cost.milliseconds) > 0 {
                let (share, Cost { count, path, .. }) = (percent(cost.milliseconds), cost);
                writeln!(f, "{share:>4}%{count:>12}  {path:?}: {} at {}", site.subject(), site.location)?;
            }
        }
        f.write_str("--- End profile ---")
    }
}

impl SiteProfile {
    /// For a call, its most frequent target; otherwise the site's name.
    pub fn subject(&self) -> &str {
        let callee = self.seen.first().and_then(|seen| seen.value.as_ref()).filter(|_| self.kind == SiteKind::Call);
        callee.map_or(&self.name, |callee| &callee.text)
    }
}
