//! From bytecode and feedback to a graph.
//!
//! The builder is an interpreter that computes with nodes. It walks the bytecode once, in order, keeping for each
//! register the node that stands for its value. Where paths meet and a register differs, it makes a phi. At each site
//! it reads the feedback, and emits the guards and the one fast path that the feedback predicts.
//!
//! A guard needs somewhere to go: a *checkpoint*, which is the interpreter's frame at some instruction. That need not
//! be the guard's own instruction. Any earlier one will do if nothing that a program could observe has happened since,
//! as the interpreter just does that work again. So a checkpoint lasts until the next store or call, and all guards up
//! to there share one exit. The invariant: **no guard comes between an instruction's side effect and its end.**

mod allocation;
mod arithmetic;
mod calls;
mod control;
mod elements;
mod inlining;
mod instructions;
mod intrinsics;
mod probes;
mod properties;
mod variables;

use crate::ir::{Block, BlockId, Field, FrameState, Graph, NodeId, Op, Region, ShapeSet, Shapes, StateId, Wanted};
use crate::passes::{Memory, fold};
use crate::{Entry, Request};
use bytecode::{FeedbackSlot, Liveness, Offset, Register};
use contract::*;
use control::{Edge, OpenLoop};
use layout::{Address, Tag, Value};
use rustc_hash::FxHashMap;
use std::rc::Rc;

/// What the builder knows on one path.
#[derive(Clone, Default)]
struct State {
    /// Of the innermost frame. Those of its callers cannot change while it runs.
    registers: Vec<NodeId>,
    memory: Memory,
    checkpoint: Option<Checkpoint>,
    /// The last call, if assumptions have not been checked since.
    unchecked_call: Option<Place>,
    /// Whether the current instruction has had a side effect.
    has_acted: bool,
}

#[derive(Clone, Copy, PartialEq)]
struct Checkpoint {
    state: StateId,
    /// The interpreter would make the cells from this node on anew, so stores to them need no new checkpoint.
    first_node: NodeId,
}

/// What is worked out once for each function, however often it is inlined.
struct Analysis {
    liveness: Liveness,
    /// Each loop's header and its `JumpLoop`, outer loops first.
    loops: Vec<(Offset, Offset)>,
    /// How often the function's busiest call has run.
    busiest_call: u32,
}

/// The function being compiled, or one being inlined into it.
struct Frame<'a> {
    function: FunctionFacts<'a>,
    analysis: Rc<Analysis>,
    place: Place,
    caller_state: Option<StateId>,
    /// Its registers while it stands at an inlined call.
    waiting_registers: Vec<NodeId>,
    /// All arguments of an inlined call.
    arguments: Vec<NodeId>,
    /// Jumps to instructions that the walk has not reached.
    pending: FxHashMap<Offset, Vec<Edge>>,
    open_loops: Vec<OpenLoop>,
    returns: Vec<Edge>,
}

struct Builder<'a> {
    oracle: &'a dyn Oracle,
    request: Request<'a>,
    signature: Signature,
    graph: Graph,
    /// Nothing where no path leads.
    block: Option<BlockId>,
    state: State,
    frames: Vec<Frame<'a>>,
    analyses: FxHashMap<Address, Rc<Analysis>>,
    regions: FxHashMap<u32, Region>,
    /// The shapes that an object last had anywhere: no proof, but a better guess than a built-in's shared feedback.
    shape_hints: FxHashMap<NodeId, ShapeSet>,
    /// Constants that V8 would not know: the engine's own functions, and globals whose loads have never run.
    unseen: Vec<NodeId>,
    inlined_instructions: usize,
    /// The wasm parameters with the frame in memory and its count of arguments.
    incoming: Option<[NodeId; 2]>,
    undefined: NodeId,
}

pub fn build<'a>(request: Request<'a>, signature: Signature, oracle: &'a dyn Oracle, explains: bool) -> Graph {
    let mut graph = Graph::default();
    (graph.remarks, graph.keeps_arithmetic) =
        (explains.then(Default::default), !request.options.turbo_constant_folding);
    graph.blocks.push(Block::default());
    let undefined = graph.constant(Value::UNDEFINED);
    let mut builder = Builder {
        oracle,
        request,
        signature,
        graph,
        block: Some(BlockId(0)),
        state: State::default(),
        frames: Vec::new(),
        analyses: FxHashMap::default(),
        regions: FxHashMap::default(),
        shape_hints: FxHashMap::default(),
        unseen: Vec::new(),
        inlined_instructions: 0,
        incoming: None,
        undefined,
    };
    let function = oracle.function(request.function).expect("a function has bytecode before it is hot");
    builder.push_frame(function, None, false);
    let start = match request.entry {
        Entry::Call => Offset(0),
        Entry::Loop(offset) | Entry::Resume(offset) => offset,
    };
    builder.receive_registers(start);
    builder.walk(start);
    builder.graph
}

impl<'a> Builder<'a> {
    fn receive_registers(&mut self, start: Offset) {
        let (bytecode, analysis) = (self.frame().function.bytecode, self.frame().analysis.clone());
        let is_call = self.request.entry == Entry::Call;
        if self.signature == Signature::InMemory {
            self.incoming =
                Some([self.add(Op::Parameter(1), &[], Type::RAW), self.add(Op::Parameter(2), &[], Type::INT32)]);
        }
        let receive = |this: &mut Self, register: Register, ty| match this.incoming {
            Some([frame, _]) => {
                this.load(Field::new(register_offset(register), Encoding::Value, Region::RUNTIME), frame, ty)
            }
            None => {
                // The stack pointer comes first, and neither the context nor `new.target` is passed.
                let index = match register {
                    Register::CALLEE => 1,
                    Register::THIS => 2,
                    Register(parameter) => parameter - 1,
                };
                this.add(Op::Parameter(index.into()), &[], ty)
            }
        };
        let callee = match self.request.closure {
            Some(closure) => {
                self.graph.assume(Assumption::SingleClosure(self.request.function));
                self.object(closure)
            }
            None => receive(self, Register::CALLEE, Type::OBJECT),
        };
        self.enter_closure(callee);

        let end =
            if is_call { Register::FIRST_PARAMETER.0 + bytecode.parameter_count } else { bytecode.register_count };
        for register in
            (Register::THIS.0..end).map(Register).filter(|&register| analysis.liveness.before(start).contains(register))
        {
            let value = match (self.incoming, register.0.checked_sub(Register::FIRST_PARAMETER.0)) {
                (Some([_, count]), Some(index)) if is_call => {
                    let index = self.int(index.into());
                    let is_passed = self.less(index, count);
                    let undefined = self.undefined;
                    self.either(is_passed, None, |this| Some(receive(this, register, Type::ANY)), |_| Some(undefined))
                        .expect("both ways go on")
                }
                _ => receive(self, register, Type::ANY),
            };
            self.set(register, value);
        }
    }

    /// Starts a frame's registers.
    fn enter_closure(&mut self, callee: NodeId) {
        let context = match self.graph.value(callee).map(|closure| self.oracle.callable(closure.address())) {
            Some(Callable::Closure { context, .. }) => self.internal(context),
            _ => self.load(Field::word(layout::cell::closure::CONTEXT, Region::IMMUTABLE), callee, Type::INTERNAL),
        };
        self.state.registers = vec![self.undefined; self.frame().function.bytecode.register_count.into()];
        self.set(Register::CALLEE, callee);
        self.set(Register::CONTEXT, context);
    }

    fn frame(&self) -> &Frame<'a> {
        &self.frames[self.frames.len() - 1]
    }

    fn frame_mut(&mut self) -> &mut Frame<'a> {
        self.frames.last_mut().expect("there is always a frame")
    }

    fn info(&self) -> Address {
        self.frame().function.info
    }

    fn get(&self, register: Register) -> NodeId {
        self.state.registers[register.index()]
    }

    fn set(&mut self, register: Register, value: NodeId) {
        self.state.registers[register.index()] = value;
    }

    fn constant(&mut self, value: Value) -> NodeId {
        self.graph.constant(value)
    }

    fn int(&mut self, value: i32) -> NodeId {
        self.constant(Value::smi(value))
    }

    fn boolean(&mut self, value: bool) -> NodeId {
        self.constant(Value::boolean(value))
    }

    fn internal(&mut self, cell: Address) -> NodeId {
        self.constant(Value::internal(cell))
    }

    fn object(&mut self, cell: Address) -> NodeId {
        self.constant(Value::tagged(Tag::Object, cell.0))
    }

    fn known(&mut self, what: Known) -> NodeId {
        self.constant(self.oracle.known(what))
    }

    fn slot_address(&mut self, slot: FeedbackSlot) -> NodeId {
        self.int(self.frame().function.feedback.offset(slot.0 * 4).0 as i32)
    }

    fn ty(&self, value: NodeId) -> Type {
        self.graph[value].ty
    }

    /// Adds a node to the current block, unless it folds away.
    fn add(&mut self, op: Op, inputs: &[NodeId], ty: Type) -> NodeId {
        let id = self.graph.add(op, inputs, ty, self.frame().place);
        let remembers = self.request.options.turbo_load_elimination;
        let simpler = fold(&mut self.graph, id).or_else(|| self.state.memory.visit(&mut self.graph, id, remembers));
        if let Some(simpler) = simpler {
            return simpler;
        }
        let effects = self.graph[id].op.effects();
        if effects.exits {
            self.graph[id].state = Some(self.checkpoint());
        }
        let block = self.block.expect("nodes are added only where a path leads");
        self.graph[block].nodes.push(id);
        if self.is_observable(id) {
            (self.state.checkpoint, self.state.has_acted) = (None, true);
            if effects.safepoint {
                self.state.unchecked_call = Some(self.frame().place);
                self.catch_exceptions(id);
            }
        }
        id
    }

    /// Whether running the node twice would differ from running it once.
    fn is_observable(&self, id: NodeId) -> bool {
        match self.graph[id].op {
            Op::Store(_) => {
                let cell = self.graph.original(self.graph[id].inputs[1]);
                !self.graph.is_allocation(cell)
                    || self.state.checkpoint.is_some_and(|checkpoint| cell < checkpoint.first_node)
            }
            Op::Helper(helper) => {
                matches!(helper.class(), HelperClass::Runs | HelperClass::Writes) || helper == Helper::Random
            }
            op => matches!(op, Op::StoreTyped(_) | Op::Call(..)),
        }
    }

    fn checkpoint(&mut self) -> StateId {
        if let Some(checkpoint) = self.state.checkpoint {
            return checkpoint.state;
        }
        assert!(!self.state.has_acted, "an exit here would repeat a side effect");
        let frame = self.frame();
        let live = frame.analysis.liveness.before(frame.place.offset).iter().collect();
        let state = self.frame_state(live);
        self.state.checkpoint = Some(Checkpoint { state, first_node: NodeId(self.graph.nodes.len() as u32) });
        state
    }

    fn frame_state(&mut self, mut live: Vec<Register>) -> StateId {
        let frame = self.frame();
        // The context follows from the callee. The result of a `new` is its `this`, unless it returns an object.
        live.retain(|&register| register > Register::CONTEXT);
        live.push(Register::CALLEE);
        if self.graph.activations[frame.place.activation as usize].constructs && !live.contains(&Register::THIS) {
            live.push(Register::THIS);
        }
        let registers = live.into_iter().map(|register| (register, self.get(register))).collect();
        let state = FrameState { place: frame.place, registers, caller: frame.caller_state, removed: Vec::new() };
        self.graph.states.push(state);
        StateId(self.graph.states.len() as u32 - 1)
    }

    /// Whether to bet on the current instruction's feedback.
    fn speculates(&self) -> bool {
        self.trust() != Trust::Lost
    }

    fn trust(&self) -> Trust {
        self.oracle.trust(self.info(), self.frame().place.offset)
    }

    /// For a site that has never run. Rather than guess, leave: if it ever does run, the interpreter will find out.
    /// Returns only where generic code is wanted instead.
    fn leave_if_cold(&mut self, is_cold: bool, reason: Reason) -> Option<()> {
        if !is_cold
            || self.request.options.eager_jit
            || self.frame().function.is_builtin
            || self.trust() <= Trust::Doubted
        {
            return Some(());
        }
        let never = self.boolean(false);
        self.check(never, reason);
        self.block = None;
        None
    }

    fn check(&mut self, condition: NodeId, reason: Reason) {
        self.add(Op::Check(reason, Wanted::Nothing), &[condition, self.undefined], Type::empty());
    }

    fn check_type(&mut self, value: NodeId, ty: Type, reason: Reason) -> NodeId {
        let checked = self.add(Op::CheckType(reason), &[value], ty);
        self.rename(value, checked)
    }

    fn check_value(&mut self, value: NodeId, expected: NodeId, reason: Reason) {
        let same = self.test(Op::StrictEqual, &[value, expected]);
        self.add(Op::Check(reason, Wanted::Value), &[same, value, expected], self.ty(value));
    }

    /// Lets later instructions use what a guard has found out.
    fn rename(&mut self, value: NodeId, checked: NodeId) -> NodeId {
        self.state.registers.iter_mut().filter(|register| **register == value).for_each(|register| *register = checked);
        checked
    }

    fn narrow(&mut self, value: NodeId, ty: Type) -> NodeId {
        self.add(Op::Narrow, &[value], ty)
    }

    fn test(&mut self, op: Op, inputs: &[NodeId]) -> NodeId {
        self.add(op, inputs, Type::BOOLEAN)
    }

    fn helper(&mut self, helper: Helper, inputs: &[NodeId]) -> NodeId {
        self.add(Op::Helper(helper), inputs, helper.result().unwrap_or(Type::empty()))
    }

    fn load(&mut self, field: Field, cell: NodeId, ty: Type) -> NodeId {
        self.add(Op::Load(field), &[cell], ty)
    }

    fn store(&mut self, field: Field, cell: NodeId, value: NodeId) {
        self.add(Op::Store(field), &[value, cell], Type::empty());
    }

    fn barrier(&mut self, holder: NodeId, value: NodeId) {
        self.add(Op::WriteBarrier, &[holder, value], Type::empty());
    }

    /// The region for a property name or a property cell, or with a small number, for a slot of contexts.
    fn region(&mut self, key: Address) -> Region {
        let count = self.regions.len();
        *self.regions.entry(key.0).or_insert_with(|| Region::named(count))
    }

    fn shape_set(&mut self, members: &[Address]) -> ShapeSet {
        let stable = members.iter().all(|&shape| self.oracle.shape(shape).stable);
        self.graph.shape_set(Shapes { members: members.into(), stable })
    }
}
