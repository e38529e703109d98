//! Which references the collector must be shown at each safepoint.

use super::registers::{Registers, for_each_use};
use crate::ir::{BlockId, Graph, NodeId, Op};
use contract::Type;
use rustc_hash::FxHashMap;

/// Walks back from each use of a reference to its definition, and lists it at every safepoint on the way.
pub fn live_references(graph: &Graph, registers: &Registers) -> FxHashMap<NodeId, Vec<NodeId>> {
    let mut roots = FxHashMap::<NodeId, Vec<NodeId>>::default();
    let safepoints_in = |nodes: &[NodeId]| -> Vec<_> {
        nodes.iter().copied().enumerate().filter(|&(_, node)| graph[node].op.effects().safepoint).collect()
    };
    let safepoints: Vec<_> = graph.blocks.iter().map(|block| safepoints_in(&block.nodes)).collect();
    if safepoints.iter().all(Vec::is_empty) {
        return roots;
    }

    let (homes, mut first_index) = (graph.homes(), vec![0; graph.nodes.len()]);
    let mut uses = Vec::new();
    for block in graph.block_ids() {
        let nodes = &graph[block].nodes;
        nodes.iter().zip(1..).for_each(|(node, next)| first_index[node.index()] = next);
        for_each_use(graph, block, |value, index| {
            let value = registers.owner(value);
            if graph[value].ty.may_be(Type::CELL) && registers.of(value).is_some() {
                // A function looks after its own arguments, but a helper expects them to stay alive while it runs.
                let during = nodes.get(index).is_some_and(|&node| matches!(graph[node].op, Op::Helper(_)));
                uses.push((value, block, index + usize::from(during)));
            }
        });
    }
    // Of a value's uses in one block, only the last matters.
    uses.sort_unstable_by_key(|&(value, block, end)| (value, block, std::cmp::Reverse(end)));
    uses.dedup_by_key(|&mut (value, block, _)| (value, block));

    let mut is_live_in = vec![None; graph.blocks.len()];
    let mut work: Vec<(BlockId, usize)> = Vec::new();
    for (value, block, end) in uses {
        work.push((block, end));
        while let Some((block, end)) = work.pop() {
            let is_home = homes[value.index()] == block;
            let (start, all) = (if is_home { first_index[value.index()] } else { 0 }, &safepoints[block.index()]);
            for (_, safepoint) in
                all[all.partition_point(|each| each.0 < start)..].iter().take_while(|each| each.0 < end)
            {
                let listed = roots.entry(*safepoint).or_default();
                if listed.last() != Some(&value) {
                    listed.push(value);
                }
            }
            if !is_home && is_live_in[block.index()].replace(value) != Some(value) {
                work.extend(graph[block].predecessors.iter().map(|&from| (from, usize::MAX)));
            }
        }
    }
    roots
}
