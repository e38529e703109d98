//! Dominators and loops.

use super::{BlockId, Graph, NodeId, Op, Regions};

/// A block dominates another if every path to the other goes through it. What it has computed or checked is then
/// still true there.
pub struct Dominators {
    parents: Vec<BlockId>,
    /// Each block's range in a walk of the tree. A subtree's ranges lie inside that of its root.
    ranges: Vec<(u32, u32)>,
}

impl Dominators {
    pub fn of(graph: &Graph) -> Dominators {
        // Back edges change nothing, and all other predecessors come earlier, so one pass is enough.
        let mut parents = vec![BlockId(0); graph.blocks.len()];
        for block in graph.block_ids().skip(1) {
            let common = |mut a: BlockId, mut b: BlockId| {
                while a != b {
                    (a, b) = (a.min(b), parents[a.max(b).index()]);
                }
                a
            };
            let forward = graph[block].predecessors.iter().copied().filter(|&from| from < block);
            parents[block.index()] = forward.reduce(common).expect("every block is reachable");
        }
        let mut sizes = vec![1; parents.len()];
        (1..parents.len()).rev().for_each(|block| sizes[parents[block].index()] += sizes[block]);
        let (mut ranges, mut next) = (vec![(0, sizes[0]); parents.len()], vec![1; parents.len()]);
        for block in 1..parents.len() {
            let start = next[parents[block].index()];
            next[parents[block].index()] += sizes[block];
            (ranges[block], next[block]) = ((start, start + sizes[block]), start + 1);
        }
        Dominators { parents, ranges }
    }

    /// The nearest dominator. The first block is its own.
    pub fn parent(&self, block: BlockId) -> BlockId {
        self.parents[block.index()]
    }

    pub fn dominates(&self, a: BlockId, b: BlockId) -> bool {
        let (start, end) = self.ranges[a.index()];
        (start..end).contains(&self.ranges[b.index()].0)
    }
}

pub struct Loop {
    /// The only way in, which ends in a jump to the header.
    pub preheader: BlockId,
    pub header: BlockId,
    /// The block with the back edge.
    pub latch: BlockId,
    /// The blocks that can reach the back edge, in order. Others between header and latch only lead out.
    pub members: Vec<BlockId>,
    /// An index into [`Loops::all`].
    pub outer: Option<usize>,
}

impl Loop {
    /// The nodes that may change cells that existed before the loop.
    pub fn writers(&self, graph: &Graph, homes: &[BlockId]) -> Vec<NodeId> {
        let is_new = |cell| graph.is_allocation(cell) && homes[cell.index()] >= self.header;
        let writes = |&id: &NodeId| match graph[id].op {
            Op::Store(_) if is_new(graph.original(graph[id].inputs[1])) => false,
            op => op.effects().writes != Regions::NONE,
        };
        self.members.iter().flat_map(|&block| &graph[block].nodes).copied().filter(writes).collect()
    }
}

pub struct Loops {
    /// Outer loops come before those inside them.
    pub all: Vec<Loop>,
    innermost: Vec<Option<usize>>,
}

impl Loops {
    pub fn of(graph: &Graph) -> Loops {
        let mut loops = Loops { all: Vec::new(), innermost: vec![None; graph.blocks.len()] };
        for header in graph.block_ids() {
            let [preheader, latch] = graph[header].predecessors[..] else { continue };
            if latch < header {
                continue;
            }
            let mut is_member = vec![false; latch.index() - header.index() + 1];
            let mut work = vec![latch];
            while let Some(block) = work.pop() {
                if block >= header && !std::mem::replace(&mut is_member[block.index() - header.index()], true) {
                    work.extend(graph[block].predecessors.iter().filter(|_| block != header));
                }
            }
            let members = (header.0..).zip(is_member).filter(|pair| pair.1).map(|pair| BlockId(pair.0)).collect();
            let outer = loops.innermost[header.index()];
            loops.innermost[header.index()..=latch.index()].fill(Some(loops.all.len()));
            loops.all.push(Loop { preheader, header, latch, members, outer });
        }
        loops
    }

    /// The loops whose range of blocks includes this one, from the innermost.
    pub fn around(&self, block: BlockId) -> impl Iterator<Item = &Loop> {
        let indices = std::iter::successors(self.innermost[block.index()], |&index| self.all[index].outer);
        indices.map(|index| &self.all[index])
    }

    pub fn headed_by(&self, block: BlockId) -> Option<&Loop> {
        self.around(block).next().filter(|found| found.header == block)
    }
}
