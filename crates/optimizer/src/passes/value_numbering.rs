//! Computing nothing twice.
//!
//! ```js
//! const d = (a - b) * (a - b);
//! ```
//!
//! Two nodes with the same operation and inputs have the same value, so the second can use the first wherever the
//! first is sure to have run. That goes for guards too: the second `a - b` needs no checks of `a` and `b`.

use crate::Why;
use crate::ir::{Dominators, Graph, Regions};
use rustc_hash::FxHashMap;

pub fn number_values(graph: &mut Graph) {
    let dominators = Dominators::of(graph);
    let mut seen = FxHashMap::default();
    for block in graph.block_ids() {
        graph.rewrite(block, |graph, id| {
            let (node, effects) = (&graph[id], graph[id].op.effects());
            if !effects.is_repeatable() || effects.reads != Regions::NONE {
                return None;
            }
            let known = seen.entry((node.op, node.ty, node.inputs.clone())).or_insert((id, block));
            if !dominators.dominates(known.1, block) {
                graph.remark(Why::ComputedElsewhere, id, Some(known.0));
                *known = (id, block);
            }
            Some(known.0)
                .filter(|&earlier| earlier != id)
                .inspect(|&earlier| graph.remark(Why::Repeated, id, Some(earlier)))
        });
    }
    graph.apply_replacements();
}
