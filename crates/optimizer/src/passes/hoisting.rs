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

use crate::Why;
use crate::ir::{Dominators, Graph, Loops, Op, Regions};
use contract::Oracle;

pub fn hoist_invariants(graph: &mut Graph, oracle: &dyn Oracle) {
    let (loops, dominators, mut homes) = (Loops::of(graph), Dominators::of(graph), graph.homes());
    for each in loops.all.iter().rev() {
        let writers = each.writers(graph, &homes);
        let writes = graph.written_by(&writers);
        for &block in &each.members {
            let runs_every_turn = dominators.dominates(block, each.latch);
            let explains = graph.explains() && loops.around(block).next().is_some_and(|own| own.header == each.header);
            if !runs_every_turn && !explains {
                continue;
            }
            let mut nodes = std::mem::take(&mut graph[block].nodes);
            nodes.retain(|&id| {
                let (node, effects) = (&graph[id], graph[id].op.effects());
                let stays = |why, cause| {
                    // That `i * 2` stays in the loop is no news, but that a guard or a load does may be.
                    if explains && (effects.exits || effects.reads != Regions::NONE) {
                        graph.remark(why, id, cause);
                    }
                    true
                };
                if !effects.is_repeatable() || (effects.exits && super::always_fails(graph, id)) {
                    return true;
                } else if let Some(&input) = node.inputs.iter().find(|input| homes[input.index()] >= each.header) {
                    return stays(Why::InputChanges, Some(input));
                } else if !runs_every_turn {
                    return stays(Why::NotEveryTurn, None);
                } else if effects.exits && !super::may_hoist(graph, oracle, id) {
                    return stays(Why::FailedOutside, None);
                }
                match node.op {
                    _ if !effects.reads.intersects(writes) => {}
                    Op::CheckShape(shapes) if graph.shapes(shapes).stable => graph.assume_stable(shapes),
                    _ => {
                        let mut suspects = writers.iter().copied().take_while(|_| explains);
                        let writer = suspects.find(|&writer| graph.written_by(&[writer]).intersects(effects.reads));
                        return stays(Why::LoopWrites, writer);
                    }
                }
                if effects.exits {
                    (graph[id].state, graph[id].hoisted) = (graph[each.header].entry_state, true);
                }
                graph.remark(Why::Hoisted, id, None);
                graph[each.preheader].nodes.push(id);
                homes[id.index()] = each.preheader;
                false
            });
            graph[block].nodes = nodes;
        }
    }
}
