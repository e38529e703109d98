//! The intermediate representation: a control-flow graph in static single assignment form.
//!
//! ```text
//! function area(r) {          v3 = CheckShape({w, h}) v2     : object    exits to @0
//!   return r.w * r.h;         v4 = Load(w) v3                : int32
//! }                           v5 = Load(h) v3                : int32
//!                             v6 = Arithmetic(Mul) v4, v5    : int32     exits to @0
//! ```
//!
//! Each node is computed in one place and never changes, so a fact about a node holds wherever the node is visible.
//! A guard yields its input under a new name, and what depends on the guard uses that name. This is all that keeps
//! `Load(w)` behind the check, and it lets a pass move any node whose inputs it has moved.
//!
//! The verifier's checklist is the exact definition.

mod analysis;
mod effects;
mod op;
mod verifier;

pub use analysis::{Dominators, Loop, Loops};
pub use effects::*;
pub use op::*;
pub use verifier::verify;

use crate::remarks::{Record, Why};
use bytecode::Register;
use contract::{Activation, Assumption, InliningDecision, Place, Type};
use layout::{Address, Value};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use std::cell::RefCell;
use std::ops::{Index, IndexMut};

macro_rules! indices {
    ($($id:ident indexes $table:ident of $type:ty;)*) => {$(
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $id(pub u32);

        impl $id {
            pub fn index(self) -> usize { self.0 as usize }
        }

        impl Index<$id> for Graph {
            type Output = $type;
            fn index(&self, id: $id) -> &$type { &self.$table[id.index()] }
        }

        impl IndexMut<$id> for Graph {
            fn index_mut(&mut self, id: $id) -> &mut $type { &mut self.$table[id.index()] }
        }
    )*};
}

indices! {
    NodeId indexes nodes of Node;
    BlockId indexes blocks of Block;
    StateId indexes states of FrameState;
}

pub type Inputs = SmallVec<NodeId, 4>;

#[derive(Clone, Debug)]
pub struct Node {
    pub op: Op,
    pub inputs: Inputs,
    /// Empty if there is no result.
    pub ty: Type,
    /// Where the interpreter takes over if this node exits.
    pub state: Option<StateId>,
    pub place: Place,
    /// An exception from this node goes to a `Threw` branch, and not to the caller.
    pub caught: bool,
    pub hoisted: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Block {
    pub predecessors: SmallVec<BlockId, 2>,
    pub phis: Vec<NodeId>,
    pub nodes: Vec<NodeId>,
    pub terminator: Terminator,
    /// For a loop's header, the state on the way in, which guards that leave the loop take as theirs.
    pub entry_state: Option<StateId>,
}

#[derive(Clone, Debug, Default)]
pub struct Terminator {
    pub kind: Transfer,
    pub input: Option<NodeId>,
    pub targets: SmallVec<BlockId, 2>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Transfer {
    /// The block ends in a guard that always fails, or in a call that always throws.
    #[default]
    Unreachable,
    Jump,
    /// To the first target if the input is true.
    Branch {
        likely: Option<bool>,
    },
    /// To `targets[cases[input - first]]`, or to the last target if there is no such case.
    Switch {
        first: i32,
        cases: Box<[u32]>,
    },
    Return,
}

/// The interpreter's frame at one instruction.
#[derive(Clone, Debug)]
pub struct FrameState {
    pub place: Place,
    pub registers: Vec<(Register, NodeId)>,
    /// The frame that this one was inlined into.
    pub caller: Option<StateId>,
    /// What the allocations that were removed would hold by now, for this frame and its callers.
    pub removed: Vec<(NodeId, Vec<(Field, NodeId)>)>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Shapes {
    pub members: SmallVec<Address, 4>,
    /// No object has ever left any of them.
    pub stable: bool,
}

/// Blocks are in the order in which they are emitted: only a loop's one back edge goes backwards, and a loop's blocks
/// are consecutive.
#[derive(Default)]
pub struct Graph {
    pub nodes: Vec<Node>,
    pub blocks: Vec<Block>,
    pub states: Vec<FrameState>,
    pub shape_sets: Vec<Shapes>,
    pub activations: Vec<Activation>,
    pub assumptions: Vec<Assumption>,
    pub inlining: Vec<InliningDecision>,
    /// What each named region stands for, for the view.
    pub region_names: FxHashMap<Region, Address>,
    /// Those since the last pass, if they are wanted.
    pub(crate) remarks: Option<RefCell<Vec<Record>>>,
    /// One for each decision to inline, if remarks are wanted.
    pub(crate) inlining_reasons: Vec<Why>,
    /// Constant folding is off, so even the builder leaves `2 * 3` as it is.
    pub(crate) keeps_arithmetic: bool,
    constants: FxHashMap<Value, NodeId>,
    replacements: Vec<NodeId>,
}

impl Graph {
    /// Makes a node that is in no block yet.
    pub fn add(&mut self, op: Op, inputs: &[NodeId], ty: Type, place: Place) -> NodeId {
        let id = NodeId(self.nodes.len() as u32);
        let inputs = Inputs::from(inputs);
        self.nodes.push(Node { op, inputs, ty, state: None, place, caught: false, hoisted: false });
        self.replacements.push(id);
        id
    }

    pub fn constant(&mut self, value: Value) -> NodeId {
        if let Some(&id) = self.constants.get(&value) {
            return id;
        }
        let id = self.add(Op::Constant(value), &[], Type::of(value), Place::default());
        self.constants.insert(value, id);
        id
    }

    pub fn value(&self, id: NodeId) -> Option<Value> {
        match self[id].op {
            Op::Constant(value) => Some(value),
            _ => None,
        }
    }

    pub fn int32(&self, id: NodeId) -> Option<i32> {
        self.value(id)?.as_smi()
    }

    /// The value behind any guards.
    pub fn original(&self, mut id: NodeId) -> NodeId {
        while let Some(input) = self[id].op.narrows() {
            id = self[id].inputs[input];
        }
        id
    }

    pub fn is_allocation(&self, id: NodeId) -> bool {
        matches!(self[id].op, Op::Allocate { .. })
    }

    pub fn shapes(&self, set: ShapeSet) -> &Shapes {
        &self.shape_sets[set.0 as usize]
    }

    pub fn shape_set(&mut self, shapes: Shapes) -> ShapeSet {
        let known = self.shape_sets.iter().position(|known| *known == shapes);
        ShapeSet(known.unwrap_or_else(|| {
            self.shape_sets.push(shapes);
            self.shape_sets.len() - 1
        }) as u32)
    }

    pub fn assume(&mut self, assumption: Assumption) {
        if !self.assumptions.contains(&assumption) {
            self.assumptions.push(assumption);
        }
    }

    /// Relies on objects with these shapes keeping them, whatever code runs.
    pub fn assume_stable(&mut self, set: ShapeSet) {
        for shape in self.shapes(set).members.clone() {
            self.assume(Assumption::StableShape(shape));
        }
    }

    pub fn block_ids(&self) -> impl DoubleEndedIterator<Item = BlockId> + use<> {
        (0..self.blocks.len() as u32).map(BlockId)
    }

    /// The block that defines each node. Constants count as being in the first.
    pub fn homes(&self) -> Vec<BlockId> {
        let mut homes = vec![BlockId(0); self.nodes.len()];
        for block in self.block_ids() {
            self[block].phis.iter().chain(&self[block].nodes).for_each(|node| homes[node.index()] = block);
        }
        homes
    }

    /// Every node that an exit to this state needs, removed allocations included.
    pub fn for_each_in_state(&self, state: StateId, mut visit: impl FnMut(NodeId)) {
        self[state].removed.iter().flat_map(|(_, fields)| fields).for_each(|&(_, value)| visit(value));
        for frame in std::iter::successors(Some(state), |&frame| self[frame].caller) {
            self[frame].registers.iter().for_each(|&(_, value)| visit(value));
        }
    }

    /// Notes that uses of `old` should be uses of `new`. [`Graph::apply_replacements`] makes it so.
    pub fn replace(&mut self, old: NodeId, new: NodeId) {
        self.replacements[old.index()] = new;
    }

    pub fn resolve(&self, id: NodeId) -> NodeId {
        resolve(&self.replacements, id)
    }

    pub fn apply_replacements(&mut self) {
        let update = |id: &mut NodeId| *id = resolve(&self.replacements, *id);
        for block in &mut self.blocks {
            block.phis.retain(|phi| self.replacements[phi.index()] == *phi);
            block.nodes.retain(|node| self.replacements[node.index()] == *node);
            for node in block.phis.iter().chain(&block.nodes) {
                self.nodes[node.index()].inputs.iter_mut().for_each(update);
            }
            block.terminator.input.iter_mut().for_each(update);
        }
        for state in &mut self.states {
            state.registers.iter_mut().for_each(|(_, value)| update(value));
            state.removed.iter_mut().flat_map(|(_, fields)| fields).for_each(|(_, value)| update(value));
        }
    }

    /// Offers each node of a block, with its inputs up to date, to `visit`, which may name a node to take its place.
    pub fn rewrite(&mut self, block: BlockId, mut visit: impl FnMut(&mut Graph, NodeId) -> Option<NodeId>) {
        for position in 0..self[block].nodes.len() {
            let id = self[block].nodes[position];
            self.nodes[id.index()].inputs.iter_mut().for_each(|input| *input = resolve(&self.replacements, *input));
            match visit(self, id) {
                Some(replacement) => self.replace(id, replacement),
                None if !self[id].op.effects().exits => self[id].state = None,
                None => {}
            }
        }
    }
}

fn resolve(replacements: &[NodeId], mut id: NodeId) -> NodeId {
    while replacements[id.index()] != id {
        id = replacements[id.index()];
    }
    id
}
