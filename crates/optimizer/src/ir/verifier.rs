//! The rules that every pass must keep. Debug builds check them after each.

use super::{BlockId, Dominators, Graph, NodeId, Op, Transfer};
use contract::Type;

/// Names the first rule that the graph breaks.
pub fn verify(graph: &Graph) -> Result<(), String> {
    let require = |holds: bool, rule: &str, at: &dyn std::fmt::Debug| {
        holds.then_some(()).ok_or_else(|| format!("{at:?}: {rule}"))
    };
    for id in graph.block_ids() {
        let (block, terminator) = (&graph[id], &graph[id].terminator);
        require(block.predecessors.is_empty() == (id.0 == 0), "only the first block has no predecessor", &id)?;
        let agrees = |&to: &BlockId| graph[to].predecessors.contains(&id);
        require(terminator.targets.iter().all(agrees), "each target lists its predecessor", &id)?;
        let agrees = |&from: &BlockId| graph[from].terminator.targets.contains(&id);
        require(block.predecessors.iter().all(agrees), "each predecessor lists its target", &id)?;
        if block.predecessors.iter().any(|&from| from >= id) {
            let jumps = block.predecessors.iter().all(|&from| graph[from].terminator.kind == Transfer::Jump);
            let shaped = matches!(block.predecessors[..], [entry, _] if entry < id);
            require(jumps && shaped, "a loop has one jump in, then one jump back", &id)?;
        }
    }

    let dominators = Dominators::of(graph);
    let mut definitions = vec![None; graph.nodes.len()];
    for block in graph.block_ids() {
        for (position, node) in graph[block].phis.iter().chain(&graph[block].nodes).enumerate() {
            require(definitions[node.index()].replace((block, position)).is_none(), "a node is in one place", node)?;
        }
    }
    let is_visible = |node: NodeId, block, position| match definitions[node.index()] {
        Some((home, defined)) if home == block => defined < position,
        Some((home, _)) => dominators.dominates(home, block),
        None => graph.value(node).is_some(),
    };
    for id in graph.block_ids() {
        let block = &graph[id];
        for phi in &block.phis {
            require(graph[*phi].inputs.len() == block.predecessors.len(), "a phi has an input for each edge", phi)?;
            for (&input, &from) in graph[*phi].inputs.iter().zip(&block.predecessors) {
                require(is_visible(input, from, usize::MAX), "a phi's input dominates its edge", phi)?;
                require(graph[input].ty.is(graph[*phi].ty), "a phi's type covers its inputs", phi)?;
            }
        }
        for (position, node_id) in (block.phis.len()..).zip(&block.nodes) {
            let node = &graph[*node_id];
            let visible = |&input: &NodeId| is_visible(input, id, position);
            require(node.inputs.iter().all(visible), "an input dominates its use", node_id)?;
            require(node.state.is_some() == node.op.effects().exits, "exactly the guards have a state", node_id)?;
            let wanted = match node.op {
                Op::Arithmetic(..) | Op::Int32(_) | Op::CheckBounds | Op::Uint32ToFloat64 => Type::INT32 | Type::RAW,
                Op::Float64(_) | Op::Float64Unary(_) | Op::TruncateToInt32 | Op::Compare(..) => Type::NUMBER,
                Op::Not => Type::BOOLEAN,
                _ => Type::all(),
            };
            require(
                node.inputs.iter().all(|&input| graph[input].ty.is(wanted)),
                "inputs have the right type",
                node_id,
            )?;
            if let Some(state) = node.state {
                let mut complete = true;
                let is_removed = |value| graph[state].removed.iter().any(|cell| cell.0 == value);
                graph.for_each_in_state(state, |value| complete &= visible(&value) || is_removed(value));
                require(complete, "a state's values dominate the guard, or are described in it", node_id)?;
            }
        }
        let visible = |input| is_visible(input, id, usize::MAX);
        require(block.terminator.input.is_none_or(visible), "a terminator's input dominates it", &id)?;
    }
    Ok(())
}
