//! From the graph to wasm.
//!
//! ```text
//! (func (param sp callee this a0 ...) (result i64)
//!   check the stack, and take a frame
//!   block $leave  block $exit1  block $exit0
//!     the body, in which each guard is `if (failed) { say which; br $exitN }`
//!   end  save what frame state 0 needs; br $leave
//!   end  save what frame state 1 needs
//!   end  return Deoptimize(...))
//! ```
//!
//! Every value lives in a local and every node is a few instructions between `local.get` and `local.set`. The host's
//! compiler turns locals back into SSA and allocates registers, so there is nothing to gain from being clever here.

mod arithmetic;
mod calls;
mod exits;
mod locals;
mod nodes;
mod roots;

use crate::Inspection;
use crate::ir::{BlockId, Dominators, Graph, NodeId, Op, Transfer};
use contract::{Code, Exit, Format, Linkage, OUTGOING_FRAME, Signature, Site, Type};
use emit::{Assembler, BlockType, Label, Local, Structure, value_type};
use layout::{ElementsKind, Value};
use rustc_hash::{FxHashMap, FxHashSet};

struct Lowering<'a> {
    graph: &'a Graph,
    asm: Assembler,
    dominators: Dominators,
    locals: locals::Locals,
    roots: FxHashMap<NodeId, Vec<NodeId>>,
    block: BlockId,
    /// For each block, where a branch to it goes while its scope is open.
    forward_labels: Vec<Option<Label>>,
    loop_labels: Vec<Option<Label>>,
    /// Locals that the node being lowered has borrowed.
    borrowed: Vec<Local>,
    frame: calls::Frame,
    sites: Vec<Site>,
    exits: Vec<Exit>,
    exit_nodes: Vec<u32>,
    exit_states: exits::States,
    references: FxHashSet<Value>,
}

pub fn lower(mut graph: Graph, signature: Signature, is_osr: bool, linkage: Linkage, name: &str) -> Inspection {
    let (assumptions, inlining) = (std::mem::take(&mut graph.assumptions), std::mem::take(&mut graph.inlining));
    let graph = &graph;
    let mut asm = Assembler::new(signature, linkage);
    let mut ops = graph.blocks.iter().flat_map(|block| &block.nodes).map(|&node| graph[node].op);
    asm.impure_floats =
        ops.clone().any(|op| matches!(op, Op::LoadTyped(ElementsKind::Float32 | ElementsKind::Float64)));
    let outgoing = calls::outgoing_values(graph);
    // A function that neither calls nor allocates can run with any stack and any heap.
    let is_leaf = !ops.any(|op| op.effects().allocates || op.effects().safepoint);
    let locals = locals::Locals::assign(graph, &mut asm);
    let mut lowering = Lowering {
        graph,
        asm,
        dominators: Dominators::of(graph),
        roots: roots::live_references(graph, &locals),
        locals,
        block: BlockId(0),
        forward_labels: vec![None; graph.blocks.len()],
        loop_labels: vec![None; graph.blocks.len()],
        borrowed: Vec::new(),
        frame: calls::Frame::new(OUTGOING_FRAME + 8 * outgoing as u32),
        sites: Vec::new(),
        exits: Vec::new(),
        exit_nodes: Vec::new(),
        exit_states: exits::States::default(),
        references: FxHashSet::default(),
    };
    lowering.body();
    let frame_size = if is_leaf { 0 } else { lowering.frame.size(lowering.asm.local_count()) };
    let (recipes, saved_values) = lowering.exit_blocks(frame_size);
    if !is_leaf {
        lowering.asm.prepend(|asm| {
            if !is_osr {
                asm.check_entry();
            }
            asm.op().local_get(Assembler::SP).i32_const(frame_size as i32).i32_sub().local_set(Assembler::SP);
        });
    }

    let Lowering { asm, sites, exits, exit_nodes, references, .. } = lowering;
    let shapes = graph.shape_sets.iter().flat_map(|set| set.members.iter().copied());
    let functions = graph.activations.iter().map(|activation| activation.function);
    let cells = references.into_iter().map(Value::address).filter(|address| !address.is_null());
    let references = cells.chain(shapes).chain(functions).collect();
    let (wasm, imports, marks) = asm.finish(name);
    let activations = graph.activations.clone();
    let code = Code {
        wasm,
        imports,
        signature,
        frame_size,
        activations,
        sites,
        exits,
        recipes,
        saved_values,
        assumptions,
        references,
        inlining,
    };
    let places =
        marks.into_iter().map(|(offset, node)| (offset, node.map(|id| (id, graph[NodeId(id)].place)))).collect();
    Inspection { stages: Vec::new(), code, places, exit_nodes }
}

impl Lowering<'_> {
    fn body(&mut self) {
        let graph = self.graph;
        let jumps = graph.block_ids().flat_map(|from| {
            let terminator = &graph[from].terminator;
            let needs_label = move |to: &&BlockId| {
                let is_twice = terminator.targets.len() == 2 && terminator.targets[0] == terminator.targets[1];
                to.0 != from.0 + 1 || is_twice || matches!(terminator.kind, Transfer::Switch { .. })
            };
            terminator.targets.iter().filter(needs_label).map(move |to| (from.0, to.0))
        });
        let mut scopes = Structure::of(graph.blocks.len(), jumps).0.into_iter().peekable();
        let mut open_ends = Vec::new();
        for block in graph.block_ids() {
            self.block = block;
            while let Some(scope) = scopes.next_if(|scope| scope.start == block.0) {
                if scope.is_loop {
                    self.loop_labels[block.index()] = Some(self.asm.loop_());
                } else {
                    self.forward_labels[scope.end as usize] = Some(self.asm.block(BlockType::Empty));
                }
                open_ends.push(scope.end);
            }
            for &node in &graph[block].nodes {
                if graph.explains() {
                    self.asm.mark(Some(node.0));
                }
                self.node(node);
                self.borrowed.drain(..).for_each(|local| self.asm.return_local(local));
            }
            self.terminator();
            while open_ends.pop_if(|end| *end == block.0 + 1).is_some() {
                self.asm.end();
            }
        }
        self.asm.op().unreachable();
        if graph.explains() {
            self.asm.mark(None);
        }
    }

    fn terminator(&mut self) {
        let terminator = &self.graph[self.block].terminator;
        let (targets, input) = (&terminator.targets, || terminator.input.expect("the terminator has an input"));
        match &terminator.kind {
            Transfer::Unreachable => _ = self.asm.op().unreachable(),
            Transfer::Return => {
                self.push(input(), Format::Boxed);
                self.asm.op().return_();
            }
            Transfer::Jump => self.go_to(targets[0], true),
            Transfer::Branch { likely } => {
                // The edge to the next block goes last, where it needs no instruction.
                let when = targets[0].0 != self.block.0 + 1;
                let (taken, other) = (targets[usize::from(!when)], targets[usize::from(when)]);
                self.push(input(), Type::BOOLEAN.format());
                if !when {
                    self.asm.op().i32_eqz();
                }
                if let Some(likely) = *likely {
                    self.asm.hint(likely == when);
                }
                if self.moves(taken).is_empty() {
                    self.asm.br_if(self.label(taken));
                } else {
                    self.asm.if_(BlockType::Empty);
                    self.go_to(taken, false);
                    self.asm.end();
                }
                self.go_to(other, true);
            }
            Transfer::Switch { first, cases } => {
                self.push(input(), Format::INT32);
                self.asm.op().i32_const(*first).i32_sub();
                let labels: Vec<_> = targets.iter().map(|&target| self.label(target)).collect();
                self.asm.br_table(cases.iter().map(|&case| labels[case as usize]), labels[labels.len() - 1]);
            }
        }
    }

    fn label(&self, target: BlockId) -> Label {
        let labels = if target <= self.block { &self.loop_labels } else { &self.forward_labels };
        labels[target.index()].expect("every jump has a scope")
    }

    /// The phis of a target that do not hold their value for this edge already, with those values.
    fn moves(&self, target: BlockId) -> Vec<(NodeId, NodeId)> {
        let graph = self.graph;
        let edge = graph[target].predecessors.iter().position(|&from| from == self.block).expect("the edge exists");
        let moves = graph[target].phis.iter().map(|&phi| (phi, graph[phi].inputs[edge]));
        let format = |node: NodeId| graph[node].ty.format();
        moves
            .filter(|&(phi, input)| self.locals.of(input) != self.locals.of(phi) || format(phi) != format(input))
            .collect()
    }

    fn go_to(&mut self, target: BlockId, may_fall_through: bool) {
        // All values go on the operand stack before any phi is set, since one phi may be the input of another.
        let moves = self.moves(target);
        moves.iter().for_each(|&(phi, input)| self.push(input, self.graph[phi].ty.format()));
        moves.iter().rev().for_each(|&(phi, _)| self.set(phi));
        if !may_fall_through || target.0 != self.block.0 + 1 {
            self.asm.br(self.label(target));
        }
    }

    /// Puts a value on the operand stack, converting it if need be.
    fn push(&mut self, id: NodeId, format: Format) {
        if let Some(value) = self.graph.value(id) {
            self.keep_alive(value);
            return self.asm.constant(value, format);
        }
        let local = self.locals.of(id).expect("a value that is used has a local");
        self.asm.op().local_get(local);
        self.asm.convert(self.graph[id].ty, format);
    }

    fn keep_alive(&mut self, value: Value) {
        if value.is_cell() {
            self.references.insert(value);
        }
    }

    /// A local with the value, for sequences that read it more than once.
    fn in_local(&mut self, id: NodeId, format: Format) -> Local {
        let is_ready = value_type(self.graph[id].ty.format()) == value_type(format);
        self.locals.of(id).filter(|_| is_ready).unwrap_or_else(|| {
            let local = self.borrow(format);
            self.push(id, format);
            self.asm.op().local_set(local);
            local
        })
    }

    fn borrow(&mut self, format: Format) -> Local {
        let local = self.asm.borrow_local(value_type(format));
        self.borrowed.push(local);
        local
    }

    /// The local for a node's result, which none of its inputs shares.
    fn result(&self, id: NodeId) -> Local {
        self.locals.of(id).expect("a node with a type has a local")
    }

    fn set(&mut self, id: NodeId) {
        let local = self.result(id);
        self.asm.op().local_set(local);
    }
}
