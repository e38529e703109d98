//! Removing what nothing needs.
//!
//! A node is needed if it has an effect, or if a needed node, a branch or the state of a needed guard uses it.

use crate::ir::{Graph, NodeId};

pub fn remove_dead_code(graph: &mut Graph) {
    let mut work: Vec<NodeId> = Vec::new();
    for block in &graph.blocks {
        work.extend(block.nodes.iter().filter(|&&node| graph[node].op.effects().required));
        work.extend(block.terminator.input);
    }
    let (mut needed, mut state_needed) = (vec![false; graph.nodes.len()], vec![false; graph.states.len()]);
    while let Some(id) = work.pop() {
        if std::mem::replace(&mut needed[id.index()], true) {
            continue;
        }
        work.extend(&graph[id].inputs);
        if let Some(state) = graph[id].state.filter(|state| !std::mem::replace(&mut state_needed[state.index()], true))
        {
            graph.for_each_in_state(state, |value| work.push(value));
        }
    }
    for block in &mut graph.blocks {
        block.phis.retain(|phi| needed[phi.index()]);
        block.nodes.retain(|node| needed[node.index()]);
    }
}
