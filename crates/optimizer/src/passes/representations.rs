//! Choosing how each variable is held.
//!
//! ```js
//! let sum = 0;
//! for (let i = 0; i < n; i++) sum += i / 2;
//! ```
//!
//! When the builder meets the loop it has not seen the body, so it gives the phis for `i` and `sum` no type, and they
//! would be boxed. But `i` is only ever `0` or an int32 sum, and `sum` only ever a number. This pass starts each phi
//! at the empty type and widens it until it covers its inputs. The type then picks an `i32` or an `f64`.

use crate::Why;
use crate::ir::{BlockId, Dominators, Graph, Loops, NodeId, Op};
use contract::{Format, Oracle, Reason, Type};
use sorting::SortCompactly;

pub fn infer_types(graph: &mut Graph) {
    remove_redundant_phis(graph);
    propagate(graph, &[]);
}

pub fn explain(graph: &Graph) {
    for &phi in graph.blocks.iter().filter(|_| graph.explains()).flat_map(|block| &block.phis) {
        match graph[phi].ty.format() {
            Format::Word(_) => graph.remark(Why::HeldAsWord, phi, None),
            Format::Float => graph.remark(Why::HeldAsFloat, phi, None),
            Format::Boxed => {
                let inputs = graph[phi].inputs.iter().copied().filter(|&input| input != phi);
                let oddest = inputs.max_by_key(|&input| (graph[input].ty - Type::NUMBER).bits().count_ones());
                graph.remark(Why::StaysBoxed, phi, oddest);
            }
        }
    }
}

/// A phi whose inputs are all one value, or itself, is that value.
fn remove_redundant_phis(graph: &mut Graph) {
    let phis: Vec<NodeId> = graph.blocks.iter().flat_map(|block| &block.phis).copied().collect();
    let mut changed = true;
    while std::mem::take(&mut changed) {
        for &phi in &phis {
            let is_itself = |input| graph.resolve(graph.original(input)) == phi;
            let mut inputs =
                graph[phi].inputs.iter().map(|&input| graph.resolve(input)).filter(|&input| !is_itself(input));
            if let Some(only) =
                inputs.next().filter(|&first| graph.resolve(phi) == phi && inputs.all(|other| other == first))
            {
                graph.replace(phi, only);
                changed = true;
            }
        }
    }
    graph.apply_replacements();
}

/// The phis in `hopeful` ignore the value that enters their loop.
fn propagate(graph: &mut Graph, hopeful: &[NodeId]) {
    let all = graph.blocks.iter().flat_map(|block| block.phis.iter().chain(&block.nodes)).copied();
    let derived: Vec<_> =
        all.filter(|&id| matches!(graph[id].op, Op::Phi | Op::Select | Op::HoleToUndefined)).collect();
    derived.iter().for_each(|&id| graph[id].ty = Type::empty());
    let mut changed = true;
    while std::mem::take(&mut changed) {
        for &id in &derived {
            let ignored = usize::from(graph[id].op == Op::Select || hopeful.binary_search(&id).is_ok());
            let mut ty = graph[id].inputs[ignored..].iter().fold(Type::empty(), |ty, &input| ty | graph[input].ty);
            if graph[id].op == Op::HoleToUndefined && ty.may_be(Type::HOLE) {
                ty = (ty - Type::HOLE) | Type::UNDEFINED;
            }
            changed |= std::mem::replace(&mut graph[id].ty, ty) != ty;
        }
    }
}

/// `while (n > 0) n--` keeps `n` boxed only because it arrives as a parameter. If the loop is going to check it anyway,
/// check it once on the way in.
pub fn unbox_loop_variables(graph: &mut Graph, oracle: &dyn Oracle) {
    let (loops, dominators) = (Loops::of(graph), Dominators::of(graph));
    let mut checked_in: Vec<(NodeId, NodeId, BlockId)> = Vec::new();
    for block in graph.block_ids() {
        for &check in &graph[block].nodes {
            let node = &graph[check];
            let wants_number = matches!(node.op, Op::CheckType(_) | Op::ToFloat64 { .. }) && node.ty.is(Type::NUMBER);
            if wants_number && graph[node.inputs[0]].op == Op::Phi {
                checked_in.push((node.inputs[0], check, block));
            }
        }
    }
    checked_in.sort_compactly();

    let mut candidates = Vec::new();
    for each in &loops.all {
        for &phi in &graph[each.header].phis {
            let entry = &graph[graph[phi].inputs[0]];
            if entry.ty.is(Type::NUMBER) || !entry.ty.may_be(Type::NUMBER) {
                continue;
            }
            // A loop that is entered from the interpreter has already been round once, and is worth a bolder guess.
            let was_running = matches!(entry.op, Op::Load(_)) && graph[entry.inputs[0]].op == Op::Parameter(1);
            let checks = checked_in[checked_in.partition_point(|found| found.0 < phi)..].iter();
            let check = checks.take_while(|found| found.0 == phi).find(|&&(_, check, block)| {
                let always_runs = dominators.dominates(block, each.latch);
                (always_runs || was_running) && super::may_hoist(graph, oracle, check)
            });
            candidates.extend(check.map(|found| (phi, found.1, each)));
        }
    }
    if candidates.is_empty() {
        return;
    }

    candidates.sort_compactly_by_key(|candidate| candidate.0);
    propagate(graph, &candidates.iter().map(|candidate| candidate.0).collect::<Vec<_>>());
    for (phi, check, each) in candidates {
        let ty = graph[phi].ty | graph[check].ty;
        if ty.is(Type::NUMBER) {
            let reason = if ty == Type::INT32 { Reason::NotASmi } else { Reason::NotANumberOrOddball };
            let entry = graph.add(Op::CheckType(reason), &[graph[phi].inputs[0]], ty, graph[check].place);
            (graph[entry].state, graph[entry].hoisted) = (graph[each.header].entry_state, true);
            graph[each.preheader].nodes.push(entry);
            graph[phi].inputs[0] = entry;
            graph.remark(Why::CheckedOnEntry, phi, Some(entry));
        }
    }
    propagate(graph, &[]);
}
