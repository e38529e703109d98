//! Leaving out work that is done only for the collector's sake.
//!
//! ```js
//! list = {value, next: list};
//! ```
//!
//! The write barrier is for old cells, and a cell is young until the first collection after its birth. So stores need
//! no barrier between an allocation and the next safepoint. And a loop that allocates nothing can never make a
//! collection due, so it need not poll for one.

use crate::Why;
use crate::ir::{Graph, Loops, NodeId, Op};

pub fn remove_barriers(graph: &mut Graph) {
    let loops = Loops::of(graph);
    for each in &loops.all {
        let mut nodes = each.members.iter().flat_map(|&block| &graph[block].nodes).copied();
        let allocation = nodes.find(|&node| graph[node].op.effects().allocates);
        let mut nodes = std::mem::take(&mut graph[each.latch].nodes);
        nodes.retain(|&node| {
            if graph[node].op != Op::Poll {
                return true;
            }
            graph.remark(
                if allocation.is_some() { Why::LoopAllocates } else { Why::NothingAllocated },
                node,
                allocation,
            );
            allocation.is_some()
        });
        graph[each.latch].nodes = nodes;
    }

    let mut young_at_end: Vec<Vec<NodeId>> = Vec::new();
    for block in graph.block_ids() {
        // A back edge has no entry yet, and brings no young cells.
        let incoming =
            graph[block].predecessors.iter().map(|from| young_at_end.get(from.index()).cloned().unwrap_or_default());
        let common = |a: Vec<NodeId>, b: Vec<NodeId>| a.into_iter().filter(|cell| b.contains(cell)).collect();
        let mut young = incoming.reduce(common).unwrap_or_default();
        let mut nodes = std::mem::take(&mut graph[block].nodes);
        nodes.retain(|&id| {
            match graph[id].op {
                Op::WriteBarrier => {
                    let holder = graph.original(graph[id].inputs[0]);
                    let is_young = young.contains(&holder);
                    graph.remark(if is_young { Why::StillYoung } else { Why::MayBeOld }, id, Some(holder));
                    return !is_young;
                }
                Op::Allocate { .. } => young.push(id),
                op if op.effects().safepoint => young.clear(),
                _ => {}
            }
            true
        });
        graph[block].nodes = nodes;
        young_at_end.push(young);
    }
}
