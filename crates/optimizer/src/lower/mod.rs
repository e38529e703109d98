//! From the graph to the [low level](crate::low).
//!
//! Each node becomes a few statements that end by setting its register. This is the last place that knows what a type
//! or a shape is, so it also writes down what the engine needs to understand the code later: which stack slots hold
//! references at each call, and how to rebuild frames at each exit.

mod arithmetic;
mod calls;
mod exits;
mod guards;
mod memory;
mod nodes;
mod probes;
mod registers;
mod roots;
mod values;

use crate::ir::{BlockId, Dominators, Graph, NodeId, Op, StateId, Transfer};
use crate::low::{self, Edge, Ending, Expression, Function, Primitive, Register, Statement};
use contract::{Exit, Format, Linkage, OUTGOING_FRAME, Recipe, Signature, Site};
use layout::{ElementsKind, Value};
use rustc_hash::{FxHashMap, FxHashSet};

pub struct Lowered {
    pub function: Function,
    pub sites: Vec<Site>,
    pub exits: Vec<Exit>,
    /// One for each of the function's lists of saved registers.
    pub recipes: Vec<Recipe>,
    /// The cells whose addresses are in the code or its recipes.
    pub references: FxHashSet<Value>,
}

struct Lowering<'a> {
    graph: &'a Graph,
    linkage: Linkage,
    out: Lowered,
    dominators: Dominators,
    registers: registers::Registers,
    roots: FxHashMap<NodeId, Vec<NodeId>>,
    frame: calls::Frame,
    /// Guards with one frame state share a recipe.
    recipe_indices: FxHashMap<StateId, u32>,
    block: BlockId,
    node: NodeId,
    /// Registers that the node being lowered has borrowed, and those that earlier nodes have given back.
    borrowed: Vec<Register>,
    spare: Vec<Register>,
}

pub fn lower(graph: &Graph, signature: Signature, is_midway: bool, linkage: Linkage) -> Lowered {
    let mut function = Function::new(signature);
    let mut ops = graph.blocks.iter().flat_map(|block| &block.nodes).map(|&node| graph[node].op);
    function.checks_entry = !is_midway;
    function.impure_floats =
        ops.clone().any(|op| matches!(op, Op::LoadTyped(ElementsKind::Float32 | ElementsKind::Float64)));
    let needs_frame = ops.any(|op| op.effects().allocates || op.effects().safepoint);
    let registers = registers::Registers::assign(graph, &mut function);
    let mut lowering = Lowering {
        graph,
        linkage,
        out: Lowered {
            function,
            sites: Vec::new(),
            exits: Vec::new(),
            recipes: Vec::new(),
            references: FxHashSet::default(),
        },
        dominators: Dominators::of(graph),
        roots: roots::live_references(graph, &registers),
        registers,
        frame: calls::Frame::new(OUTGOING_FRAME + 8 * calls::outgoing_values(graph) as u32),
        recipe_indices: FxHashMap::default(),
        block: BlockId(0),
        node: NodeId(0),
        borrowed: Vec::new(),
        spare: Vec::new(),
    };
    graph.block_ids().for_each(|block| lowering.lower_block(block));
    lowering.out.function.frame = needs_frame.then_some(lowering.frame.used);
    lowering.out
}

impl Lowering<'_> {
    fn lower_block(&mut self, block: BlockId) {
        let start = self.out.function.statements.len();
        self.block = block;
        for &node in &self.graph[block].nodes {
            self.node = node;
            self.lower_node();
            self.spare.append(&mut self.borrowed);
        }
        let (ending, function) = (self.ending(), &mut self.out.function);
        function.blocks.push(low::Block { statements: start..function.statements.len(), ending });
    }

    fn ending(&mut self) -> Ending {
        let terminator = &self.graph[self.block].terminator;
        let (targets, input) = (&terminator.targets, || terminator.input.expect("the terminator has an input"));
        match &terminator.kind {
            Transfer::Unreachable => Ending::Unreachable,
            Transfer::Return => Ending::Return(self.value(input(), Format::Boxed)),
            Transfer::Jump => Ending::Jump(self.edge(targets[0])),
            &Transfer::Branch { likely } => {
                let (condition, if_true, if_false) = (self.word(input()), self.edge(targets[0]), self.edge(targets[1]));
                Ending::Branch { condition, likely, if_true, if_false }
            }
            Transfer::Switch { first, cases } => {
                let key = self.word(input());
                let targets = cases.iter().map(|&case| &targets[case as usize]).chain(targets.last());
                let targets = targets.map(|target| target.0).collect();
                Ending::Switch { index: self.with_constant(key, Primitive::Sub, *first), targets }
            }
        }
    }

    /// It sets those phis of the target that do not hold their value for this edge already.
    fn edge(&mut self, target: BlockId) -> Edge {
        let (graph, mut moves) = (self.graph, Vec::new());
        let edge = graph[target].predecessors.iter().position(|&from| from == self.block).expect("the edge exists");
        for &phi in &graph[target].phis {
            let (input, format) = (graph[phi].inputs[edge], graph[phi].ty.format());
            if self.registers.of(input) != self.registers.of(phi) || format != graph[input].ty.format() {
                moves.push((self.register(phi), self.value(input, format)));
            }
        }
        Edge { target: target.0, moves }
    }

    fn input(&self, index: usize) -> NodeId {
        self.graph[self.node].inputs[index]
    }

    /// None of a node's inputs shares its register, unless the node only passes that input on.
    fn register(&self, id: NodeId) -> Register {
        self.registers.of(id).expect("a node with a type has a register")
    }

    fn add(&mut self, statement: Statement) {
        self.out.function.statements.push((statement, self.node.0));
    }

    fn set_result(&mut self, value: Expression) {
        self.add(Statement::Set(self.register(self.node), value));
    }

    fn result(&mut self) -> Expression {
        self.get(self.register(self.node))
    }

    fn begin_if(&mut self, condition: Expression, likely: Option<bool>) {
        self.add(Statement::If { condition, likely });
    }

    fn op(&mut self, op: low::Op, operands: &[Expression]) -> Expression {
        self.out.function.add(op, operands)
    }

    fn get(&mut self, register: Register) -> Expression {
        self.op(low::Op::Get(register), &[])
    }

    fn int(&mut self, word: i32) -> Expression {
        self.op(low::Op::Word(word), &[])
    }

    fn unary(&mut self, primitive: Primitive, operand: Expression) -> Expression {
        self.op(low::Op::Primitive(primitive), &[operand])
    }

    fn binary(&mut self, lhs: Expression, primitive: Primitive, rhs: Expression) -> Expression {
        self.op(low::Op::Primitive(primitive), &[lhs, rhs])
    }

    fn with_constant(&mut self, lhs: Expression, primitive: Primitive, rhs: i32) -> Expression {
        let rhs = self.int(rhs);
        self.binary(lhs, primitive, rhs)
    }

    fn choose(&mut self, condition: Expression, likely: Option<bool>, yes: Expression, no: Expression) -> Expression {
        self.op(low::Op::Choose { likely }, &[condition, yes, no])
    }

    /// A register with the value, until the next node.
    fn borrow(&mut self, value: Expression) -> Register {
        let function = &mut self.out.function;
        let ty = function.ty(value).expect("the expression has a value");
        let spare = self.spare.iter().position(|&register| function.registers[register as usize] == ty);
        let register = spare.map_or_else(|| function.new_register(ty), |index| self.spare.swap_remove(index));
        self.borrowed.push(register);
        self.add(Statement::Set(register, value));
        register
    }

    /// Computes a value here and now, so that it can be read several times.
    fn keep(&mut self, value: Expression) -> Expression {
        let register = self.out.function.register(value).unwrap_or_else(|| self.borrow(value));
        self.get(register)
    }
}
