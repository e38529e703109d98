//! Moving work out of loops, guards included.
//!
//! ```js
//! for (let i = 0; i < points.length; i++) sum += points[i].x * scale;
//! ```
//!
//! The shape and length of `points` and the type of `scale` are the same on every turn, so they are checked once,
//! before the loop. A guard that fails there resumes the interpreter at the start of the loop.
//!
//! That is a bet: the loop might have ended before it reached the guard. So only guards that run on every turn move,
//! and one that has failed outside its loop for no good reason stays inside from then on.

use crate::ir::{Dominators, Graph, Loops, Op};
use contract::Oracle;

pub fn hoist_invariants(graph: &mut Graph, oracle: &dyn Oracle) {
    let (loops, dominators, mut homes) = (Loops::of(graph), Dominators::of(graph), graph.homes());
    for each in loops.all.iter().rev() {
        let writes = each.writes(graph, &homes);
        for &block in each.members.iter().filter(|&&block| dominators.dominates(block, each.latch)) {
            let mut nodes = std::mem::take(&mut graph[block].nodes);
            nodes.retain(|&id| {
                let (node, effects) = (&graph[id], graph[id].op.effects());
                if node.inputs.iter().any(|input| homes[input.index()] >= each.header)
                    || (effects.exits && !super::may_hoist(graph, oracle, id))
                {
                    return true;
                }
                match node.op {
                    Op::CheckShape(shapes) if effects.reads.intersects(writes) && graph.shapes(shapes).stable => {
                        graph.assume_stable(shapes);
                    }
                    _ if effects.is_repeatable() && !effects.reads.intersects(writes) => {}
                    _ => return true,
                }
                if effects.exits {
                    (graph[id].state, graph[id].hoisted) = (graph[each.header].entry_state, true);
                }
                graph[each.preheader].nodes.push(id);
                homes[id.index()] = each.preheader;
                false
            });
            graph[block].nodes = nodes;
        }
    }
}
