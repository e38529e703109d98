//! Calls, and the frame that shows the collector what is live across them.

use super::Lowering;
use crate::ir::{BlockId, Callee, Graph, NodeId, Op};
use bytecode::Register;
use contract::{Format, Helper, OUTGOING_FRAME, Signature, Site, Type, register_offset};
use emit::ValType::I32;
use emit::{Assembler, Local, at};
use layout::cell::{KIND, closure};
use layout::{CellKind, Value};
use rustc_hash::FxHashMap;

pub struct Frame {
    used: u32,
    /// Values that share a local are never live together, so they share a slot too.
    slots: FxHashMap<Local, u32>,
    /// A block that has stored the value in its slot.
    stored_in: FxHashMap<NodeId, BlockId>,
}

impl Frame {
    pub fn new(reserved: u32) -> Frame {
        Frame { used: reserved, slots: FxHashMap::default(), stored_in: FxHashMap::default() }
    }

    /// At least what the host's own frame takes, so that the shadow stack runs out before the host's does.
    pub fn size(&self, local_count: u32) -> u32 {
        self.used.max(64 + 8 * local_count)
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
    /// Stores the live references and the site's id. `always_runs` says that later code may count on those stores.
    fn record_site(&mut self, id: NodeId, always_runs: bool, mut references: Vec<(u32, Format)>) {
        for value in self.roots.remove(&id).unwrap_or_default() {
            let (local, format, frame) = (self.result(value), self.graph[value].ty.format(), &mut self.frame);
            let slot = *frame.slots.entry(local).or_insert_with(|| {
                frame.used += 8;
                frame.used - 8
            });
            references.push((slot, format));
            if frame.stored_in.get(&value).is_some_and(|&block| self.dominators.dominates(block, self.block)) {
                continue;
            }
            frame.stored_in.extend(always_runs.then_some((value, self.block)));
            let mut op = self.asm.op();
            op.local_get(Assembler::SP).local_get(local);
            if format == Format::Boxed {
                op.i64_store(at(slot))
            } else {
                op.i32_store(at(slot))
            };
        }
        let site = self.asm.linkage.first_site + self.sites.len() as u32;
        self.asm.op().local_get(Assembler::SP).i32_const(site as i32).i32_store(at(0));
        self.sites.push(Site { place: self.graph[id].place, references: references.into() });
    }

    /// `[result] -> []`
    fn finish_call(&mut self, id: NodeId) {
        match (self.locals.of(id), self.graph[id].caught) {
            (Some(_), true) => return self.set(id),
            (Some(local), false) => _ = self.asm.op().local_tee(local),
            (None, _) => {}
        }
        self.asm.return_if_thrown();
    }

    pub(super) fn poll(&mut self, id: NodeId) {
        self.asm.is_interrupted();
        self.asm.if_unlikely();
        self.record_site(id, false, Vec::new());
        self.asm.begin_helper(Helper::Poll);
        self.asm.call_helper(Helper::Poll);
        self.finish_call(id);
        self.asm.end();
    }

    pub(super) fn helper(&mut self, id: NodeId, helper: Helper) {
        if helper == Helper::Remainder {
            let [lhs, rhs] = [0, 1].map(|index| self.in_local(self.graph[id].inputs[index], Format::Float));
            self.asm.remainder(lhs, rhs);
            return self.set(id);
        }
        if helper.class().is_safepoint() {
            self.record_site(id, true, Vec::new());
        }
        self.asm.begin_helper(helper);
        for (&input, ty) in self.graph[id].inputs.iter().zip(helper.parameters()) {
            self.push(input, ty.format());
        }
        self.asm.call_helper(helper);
        if helper.class().is_safepoint() {
            self.finish_call(id);
        } else if helper.result().is_some() {
            self.set(id);
        }
    }

    pub(super) fn call(&mut self, id: NodeId, callee: Callee, signature: Signature) {
        let inputs = &self.graph[id].inputs;
        let mut outgoing = Vec::new();
        if signature == Signature::InMemory {
            let registers = std::iter::once(Register::CALLEE).chain((Register::THIS.0..).map(Register));
            for (&input, register) in inputs.iter().zip(registers) {
                let slot = OUTGOING_FRAME + register_offset(register);
                self.asm.op().local_get(Assembler::SP);
                self.push(input, Format::Boxed);
                self.asm.op().i64_store(at(slot));
                outgoing.extend(self.graph[input].ty.may_be(Type::CELL).then_some((slot, Format::Boxed)));
            }
        }
        self.record_site(id, true, outgoing);

        if let Callee::Runtime(helper) = callee {
            self.asm.begin_helper(helper);
        } else {
            self.asm.op().local_get(Assembler::SP);
        }
        if signature == Signature::InMemory {
            let count = inputs.len() as i32 - 3;
            self.asm.op().local_get(Assembler::SP).i32_const(OUTGOING_FRAME as i32).i32_add().i32_const(count);
        } else {
            self.push(inputs[0], Type::OBJECT.format());
            inputs[1..].iter().for_each(|&input| self.push(input, Format::Boxed));
        }
        match callee {
            Callee::Itself => self.asm.call_self(),
            Callee::Runtime(helper) => self.asm.call_helper(helper),
            Callee::Closure(info) => {
                self.keep_alive(Value::internal(info));
                self.asm.address(info).load_entry(signature);
                self.asm.call_entry(signature);
            }
            Callee::Unknown => {
                let object = self.in_local(inputs[0], Type::OBJECT.format());
                self.asm.op().local_get(object).i32_load8_u(at(KIND)).i32_const(CellKind::Closure as i32).i32_eq();
                self.asm.if_value(I32);
                self.asm.op().local_get(object).i32_load(at(closure::INFO));
                self.asm.load_entry(signature);
                let adapter = self.asm.linkage.adapters[signature.index()];
                self.asm.op().else_().i32_const(adapter as i32);
                self.asm.end();
                self.asm.call_entry(signature);
            }
        }
        self.finish_call(id);
    }
}
