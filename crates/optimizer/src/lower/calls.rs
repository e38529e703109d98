//! Calls, and the frame that shows the collector what is live across them.

use super::Lowering;
use crate::ir::{BlockId, Callee, Graph, NodeId, Op};
use crate::low::{self, Expression, Primitive, Register, SP, Statement};
use contract::{Format, Helper, OUTGOING_FRAME, Signature, Site, Type, register_offset};
use emit::{Routine, Scalar, value_type};
use layout::cell::closure;
use layout::{CellKind, Value};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

type Operands = SmallVec<Expression, 10>;

pub struct Frame {
    pub used: u32,
    /// Values that share a register are never live together, so they share a slot too.
    slots: FxHashMap<Register, u32>,
    /// A block that has stored the value in its slot.
    stored_in: FxHashMap<NodeId, BlockId>,
}

impl Frame {
    pub fn new(reserved: u32) -> Frame {
        Frame { used: reserved, slots: FxHashMap::default(), stored_in: FxHashMap::default() }
    }
}

/// The size of the largest frame that the function passes in memory.
pub fn outgoing_values(graph: &Graph) -> usize {
    let nodes = graph.blocks.iter().flat_map(|block| &block.nodes).map(|&node| &graph[node]);
    nodes
        .filter(|node| matches!(node.op, Op::Call(_, Signature::InMemory)))
        .map(|node| node.inputs.len() + 1)
        .max()
        .unwrap_or(0)
}

impl Lowering<'_> {
    fn store_in_frame(&mut self, offset: u32, value: Expression, format: Format) {
        let (scalar, address) = (Scalar::holding(value_type(format)), self.get(SP));
        self.add(Statement::Store { scalar, address, offset, value });
    }

    /// Stores the live references and the site's id. `always_runs` says that later code may count on those stores.
    fn record_site(&mut self, always_runs: bool, mut references: Vec<(u32, Format)>) {
        for value in self.roots.remove(&self.node).unwrap_or_default() {
            let (register, format, frame) = (self.register(value), self.graph[value].ty.format(), &mut self.frame);
            let slot = *frame.slots.entry(register).or_insert_with(|| {
                frame.used += 8;
                frame.used - 8
            });
            references.push((slot, format));
            if frame.stored_in.get(&value).is_some_and(|&block| self.dominators.dominates(block, self.block)) {
                continue;
            }
            frame.stored_in.extend(always_runs.then_some((value, self.block)));
            let reference = self.get(register);
            self.store_in_frame(slot, reference, format);
        }
        let site = self.int((self.linkage.first_site + self.out.sites.len() as u32) as i32);
        self.store_in_frame(0, site, Format::INT32);
        self.out.sites.push(Site { place: self.graph[self.node].place, references: references.into() });
    }

    fn finish_call(&mut self, mut result: Expression) {
        if self.registers.of(self.node).is_some() {
            self.set_result(result);
            if self.graph[self.node].caught {
                return;
            }
            result = self.result();
        }
        self.add(Statement::ReturnIfThrown(result));
    }

    pub(super) fn call_helper(&mut self, helper: Helper, inputs: &[NodeId]) -> Expression {
        let operands = inputs.iter().zip(helper.parameters()).map(|(&input, ty)| self.value(input, ty.format()));
        let operands: Operands = operands.collect();
        self.op(low::Op::CallHelper(helper), &operands)
    }

    pub(super) fn poll(&mut self) {
        let is_interrupted = self.op(low::Op::Inline(Routine::IsInterrupted), &[]);
        self.begin_if(is_interrupted, Some(false));
        self.record_site(false, Vec::new());
        let call = self.call_helper(Helper::Poll, &[]);
        self.finish_call(call);
        self.add(Statement::End);
    }

    pub(super) fn helper(&mut self, helper: Helper) {
        let call = self.call_helper(helper, &self.graph[self.node].inputs);
        if helper.class().is_safepoint() {
            self.record_site(true, Vec::new());
            self.finish_call(call);
        } else if helper.result().is_some() {
            self.set_result(call);
        } else {
            self.add(Statement::Do(call));
        }
    }

    pub(super) fn call(&mut self, callee: Callee, signature: Signature) {
        let (inputs, sp) = (&self.graph[self.node].inputs, self.get(SP));
        let (mut operands, mut outgoing) = (Operands::from(&[sp]), Vec::new());
        if signature == Signature::InMemory {
            let registers = (bytecode::Register::THIS.0..).map(bytecode::Register);
            for (&input, register) in inputs.iter().zip(std::iter::once(bytecode::Register::CALLEE).chain(registers)) {
                let (slot, value) = (OUTGOING_FRAME + register_offset(register), self.value(input, Format::Boxed));
                self.store_in_frame(slot, value, Format::Boxed);
                outgoing.extend(self.graph[input].ty.may_be(Type::CELL).then_some((slot, Format::Boxed)));
            }
            operands.push(self.with_constant(sp, Primitive::Add, OUTGOING_FRAME as i32));
            operands.push(self.int(inputs.len() as i32 - 3));
        } else {
            operands.push(self.word(inputs[0]));
            inputs[1..].iter().for_each(|&input| operands.push(self.value(input, Format::Boxed)));
        }
        self.record_site(true, outgoing);

        let entry = emit::entry_offset(&self.linkage, signature);
        let call = match callee {
            Callee::Itself => self.op(low::Op::CallSelf, &operands),
            // A helper gets the stack pointer unasked.
            Callee::Runtime(helper) => self.op(low::Op::CallHelper(helper), &operands[1..]),
            Callee::Closure(info) => {
                let info = self.literal(Value::internal(info), Format::RAW);
                operands.push(self.load(Scalar::I32, info, entry));
                self.op(low::Op::CallIndirect(signature), &operands)
            }
            Callee::Unknown => {
                let object = self.in_register(inputs[0], Type::OBJECT.format());
                let is_closure = self.has_kind(object, CellKind::Closure, CellKind::Closure);
                let info = self.load(Scalar::I32, object, closure::INFO);
                let own_entry = self.load(Scalar::I32, info, entry);
                let adapter = self.int(self.linkage.adapters[signature.index()] as i32);
                operands.push(self.choose(is_closure, None, own_entry, adapter));
                self.op(low::Op::CallIndirect(signature), &operands)
            }
        };
        self.finish_call(call);
    }
}
