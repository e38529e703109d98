//! The compiler's work as plain data: the graph after each pass, and the pass's remarks. `--print-ir` prints this, and
//! the page draws it.

mod graph;
pub(crate) mod low;
mod print;

pub(crate) use graph::Viewer;
pub use print::print;

use crate::ir::{BlockId, Graph};
use crate::{Pass, Why};
use contract::{Place, Reason};

#[derive(Clone, Debug)]
pub struct Stage {
    pub pass: Pass,
    /// Whether the blocks differ from those of the stage before.
    pub changed: bool,
    pub blocks: Vec<Block>,
    /// A pass that runs twice does not repeat itself.
    pub remarks: Vec<Remark>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Block {
    /// Its position. Blocks move up when one before them is removed.
    pub id: u32,
    pub predecessors: Vec<u32>,
    pub successors: Vec<u32>,
    pub is_loop: bool,
    /// Phis come first.
    pub nodes: Vec<Node>,
    pub terminator: String,
}

impl Block {
    fn of(graph: &Graph, id: BlockId, nodes: Vec<Node>, terminator: String) -> Block {
        let (block, ids) = (&graph[id], |blocks: &[BlockId]| blocks.iter().map(|block| block.0).collect());
        let (predecessors, successors) = (ids(&block.predecessors), ids(&block.terminator.targets));
        let is_loop = block.predecessors.iter().any(|&from| from >= id);
        Block { id: id.0, predecessors, successors, is_loop, nodes, terminator }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Node {
    /// The same in every stage that has the node.
    pub id: u32,
    /// In the low level, the node of the graph that this comes from. Before that, the node's own id.
    pub origin: u32,
    /// What the text of other nodes calls the result, if there is one. It too is the same in every stage.
    pub name: Option<String>,
    /// The operation and its operands.
    pub text: String,
    /// Ids. Constants are only in the text, and so are the low level's registers.
    pub inputs: Vec<u32>,
    pub ty: Option<String>,
    pub guard: Option<Guard>,
    /// [`contract::Code::calls_at`] gives the function, the offset and the calls that it was inlined through.
    pub place: Place,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Guard {
    /// Each way in which it can fail.
    pub reasons: Vec<Reason>,
    /// Where the interpreter takes over.
    pub resumes_at: Place,
    pub hoisted: bool,
}

#[derive(Clone, Debug)]
pub struct Remark {
    pub why: Why,
    pub place: Place,
    /// Nothing for a call that was or was not inlined. The pass may have removed the node.
    pub node: Option<u32>,
    /// The node as the pass found it, or the callee.
    pub subject: String,
    /// The id and text of the node that made the pass act or decline.
    pub cause: Option<(u32, String)>,
}
