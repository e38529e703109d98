//! Removing branches whose way is known, and the blocks that nothing reaches then.

use crate::ir::{BlockId, Graph, Op, Terminator, Transfer};
use layout::Value;

pub fn prune_branches(graph: &mut Graph) {
    let mut reachable = vec![false; graph.blocks.len()];
    reachable[0] = true;
    for block in graph.block_ids() {
        if !reachable[block.index()] {
            for target in std::mem::take(&mut graph[block].terminator).targets {
                remove_edge(graph, block, target);
            }
            continue;
        }
        if let (Transfer::Branch { .. }, Some(condition)) =
            (&graph[block].terminator.kind, graph[block].terminator.input)
        {
            if graph[condition].op == Op::Not {
                let negated = graph[condition].inputs[0];
                let terminator = &mut graph[block].terminator;
                terminator.input = Some(negated);
                terminator.targets.swap(0, 1);
                if let Transfer::Branch { likely: Some(likely) } = &mut terminator.kind {
                    *likely = !*likely;
                }
            } else if let Some(value) = graph.value(condition) {
                let mut targets = std::mem::take(&mut graph[block].terminator.targets);
                let skipped = targets.remove(usize::from(value == Value::TRUE));
                graph[block].terminator = Terminator { kind: Transfer::Jump, input: None, targets };
                remove_edge(graph, block, skipped);
            }
        }
        graph[block].terminator.targets.iter().for_each(|target| reachable[target.index()] = true);
    }

    if reachable.contains(&false) {
        let mut count = 0;
        let renumbered: Vec<_> = reachable.iter().map(|&kept| (BlockId(count), count += u32::from(kept)).0).collect();
        let mut kept = reachable.into_iter();
        graph.blocks.retain(|_| kept.next() == Some(true));
        for block in &mut graph.blocks {
            block
                .predecessors
                .iter_mut()
                .chain(&mut block.terminator.targets)
                .for_each(|id| *id = renumbered[id.index()]);
        }
    }
}

fn remove_edge(graph: &mut Graph, from: BlockId, to: BlockId) {
    let index = graph[to].predecessors.iter().position(|&block| block == from).expect("the edge exists");
    graph[to].predecessors.remove(index);
    for phi in graph[to].phis.clone() {
        graph[phi].inputs.remove(index);
    }
}
