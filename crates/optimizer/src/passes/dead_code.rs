//! Removing what nothing needs.
//!
//! A node is needed if it has an effect, or if a needed node, a branch or the state of a needed guard uses it.

use crate::Why;
use crate::ir::{Graph, NodeId, Op};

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
    if graph.explains() {
        explain(graph, &needed);
    }
    for block in &mut graph.blocks {
        block.phis.retain(|phi| needed[phi.index()]);
        block.nodes.retain(|node| needed[node.index()]);
    }
}

fn explain(graph: &Graph, needed: &[bool]) {
    let all = || graph.blocks.iter().flat_map(|block| block.phis.iter().chain(&block.nodes)).copied();
    let (mut is_input, mut exits) = (vec![false; needed.len()], vec![None; needed.len()]);
    graph.blocks.iter().filter_map(|block| block.terminator.input).for_each(|input| is_input[input.index()] = true);
    for id in all().filter(|id| needed[id.index()]) {
        graph[id].inputs.iter().for_each(|input| is_input[input.index()] = true);
        if let Some(state) = graph[id].state {
            graph.for_each_in_state(state, |value| _ = exits[value.index()].get_or_insert(id));
        }
    }
    // The others take no instructions, whether they stay or go.
    for id in all().filter(|&id| graph[id].op.narrows().is_none() && !matches!(graph[id].op, Op::Parameter(_))) {
        if !needed[id.index()] {
            graph.remark(Why::Unused, id, None);
        } else if !is_input[id.index()] && !graph[id].op.effects().required {
            graph.remark(Why::KeptForExit, id, exits[id.index()]);
        }
    }
}
