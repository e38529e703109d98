//! Giving each value a register.
//!
//! A register for each value would be correct, but each becomes a wasm local, and the host's quick compiler pays for
//! every local at every branch and gives each a stack slot. So values share: this is linear-scan register allocation
//! with as many registers as it likes, and no spilling.

use crate::ir::{BlockId, Graph, Loops, NodeId, Op};
use crate::low::{Function, Register};
use emit::value_type;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

pub struct Registers {
    /// A guard's result is its input, so where the two are held alike, the input's register serves both.
    owners: Vec<NodeId>,
    registers: Vec<Option<Register>>,
}

/// Calls `visit` with each value that a block needs and the index of the node that needs it. The terminator, and the
/// phis of its targets, come after the last node.
pub fn for_each_use(graph: &Graph, id: BlockId, mut visit: impl FnMut(NodeId, usize)) {
    let block = &graph[id];
    block.terminator.input.iter().for_each(|&input| visit(input, block.nodes.len()));
    for &target in block.terminator.targets.iter().filter(|&&target| !graph[target].phis.is_empty()) {
        let edge = graph[target].predecessors.iter().position(|&from| from == id).expect("the edge exists");
        graph[target].phis.iter().for_each(|&phi| visit(graph[phi].inputs[edge], block.nodes.len()));
    }
    let mut later_state = None;
    for (index, &node) in block.nodes.iter().enumerate().rev() {
        graph[node].inputs.iter().for_each(|&input| visit(input, index));
        if let Some(state) = graph[node].state.filter(|&state| later_state.replace(state) != Some(state)) {
            graph.for_each_in_state(state, |value| visit(value, index));
        }
    }
}

impl Registers {
    pub fn assign(graph: &Graph, function: &mut Function) -> Registers {
        let mut owners: Vec<_> = (0..graph.nodes.len() as u32).map(NodeId).collect();
        // A block's phis are at its start, its nodes follow, and its terminator is last.
        let (mut starts, mut defined_at) = (vec![0], vec![0; graph.nodes.len()]);
        for block in &graph.blocks {
            let start = starts[starts.len() - 1];
            block.phis.iter().for_each(|phi| defined_at[phi.index()] = start);
            for (position, &id) in (start + 1..).zip(&block.nodes) {
                defined_at[id.index()] = position;
                let input = graph[id].op.narrows().map(|input| graph[id].inputs[input]);
                let is_alike =
                    |&input: &NodeId| graph[input].ty.format() == graph[id].ty.format() && graph.value(input).is_none();
                owners[id.index()] = input.filter(is_alike).map_or(id, |input| owners[input.index()]);
            }
            starts.push(start + block.nodes.len() + 2);
        }

        let (loops, mut last_used) = (Loops::of(graph), defined_at.clone());
        for block in graph.block_ids() {
            for_each_use(graph, block, |value, index| {
                let owner = owners[value.index()].index();
                // A value from before a loop is needed again on the next turn.
                let outermost =
                    loops.around(block).take_while(|each| starts[each.header.index()] > defined_at[owner]).last();
                let end =
                    outermost.map_or(starts[block.index()] + 1 + index, |each| starts[each.latch.index() + 1] - 1);
                last_used[owner] = last_used[owner].max(end);
            });
        }

        let mut registers = vec![None; graph.nodes.len()];
        let mut in_use: [BinaryHeap<Reverse<(usize, Register)>>; 3] = Default::default();
        for &id in graph.blocks.iter().flat_map(|block| block.phis.iter().chain(&block.nodes)) {
            let ty = value_type(graph[id].ty.format());
            let pool = &mut in_use[usize::from(ty == emit::ValType::I64) + 2 * usize::from(ty == emit::ValType::F64)];
            registers[id.index()] = match graph[id].op {
                Op::Parameter(index) => Some(index),
                _ if owners[id.index()] != id => registers[owners[id.index()].index()],
                _ if graph[id].ty.is_empty() => None,
                _ => {
                    let is_free = pool.peek().is_some_and(|Reverse((end, _))| *end < defined_at[id.index()]);
                    let register = is_free
                        .then(|| pool.pop())
                        .flatten()
                        .map_or_else(|| function.new_register(ty), |free| free.0.1);
                    pool.push(Reverse((last_used[id.index()], register)));
                    Some(register)
                }
            };
        }
        Registers { owners, registers }
    }

    /// Nothing for constants and removed allocations.
    pub fn of(&self, id: NodeId) -> Option<Register> {
        self.registers[id.index()]
    }

    pub fn owner(&self, id: NodeId) -> NodeId {
        self.owners[id.index()]
    }
}
