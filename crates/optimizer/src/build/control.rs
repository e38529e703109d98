//! Walking the bytecode: branches, merges, loops and exceptions.

use super::{Builder, State};
use crate::Entry;
use crate::ir::{Block, BlockId, NodeId, Op, Terminator, Transfer, Wanted};
use bytecode::{Instruction, JumpTable, Offset, Operand, Register, RegisterSet};
use contract::{Helper, Reason, Type};
use layout::Value;
use sorting::SortCompactly;

/// A way out of a block, whose other end is not made yet. So blocks are made in the order in which they are emitted.
pub struct Edge {
    from: BlockId,
    /// Which of the terminator's targets.
    slot: usize,
    state: State,
    /// What the path computed, if it is one way of evaluating an expression.
    value: NodeId,
}

pub struct OpenLoop {
    header: BlockId,
    end: Offset,
    phis: Vec<(Register, NodeId)>,
}

impl Builder<'_> {
    pub(super) fn walk(&mut self, start: Offset) {
        let (bytecode, analysis) = (self.frame().function.bytecode, self.frame().analysis.clone());
        let makes_arguments = |it: &Instruction| {
            matches!(it, Instruction::CreateArguments { .. } | Instruction::CreateRestParameter { .. })
        };
        let forces_exits = self.request.options.deopt_every_n_times != 0;
        // Until `arguments` is made, the registers are not the whole state.
        let prologue = if forces_exits { bytecode.instructions.iter().rposition(makes_arguments) } else { None };
        let mut offset = start;
        while let Some(&instruction) = bytecode.instructions.get(offset.index()) {
            self.frame_mut().place.offset = offset;
            if let Some(mut edges) = self.frame_mut().pending.remove(&offset) {
                edges.extend(self.block.map(|_| self.leave(self.undefined)));
                self.merge(edges, Some(analysis.liveness.before(offset)));
                if let Some(handler) = bytecode.handlers.iter().find(|handler| handler.target == offset) {
                    let exception = self.uncaught(Op::Helper(Helper::Catch), Type::ANY);
                    self.set(handler.exception, exception);
                }
            }
            if self.block.is_some() {
                self.state.has_acted = false;
                let loops = &analysis.loops[analysis.loops.partition_point(|found| found.0 < offset)..];
                if self.frames.len() > 1 || !matches!(instruction, Instruction::Return { .. }) {
                    self.check_assumptions();
                }
                loops.iter().take_while(|found| found.0 == offset).for_each(|&(_, end)| self.open_loop(offset, end));
                if forces_exits && self.state.checkpoint.is_none() && Some(offset.index()) > prologue {
                    let passes = self.helper(Helper::PassesStress, &[]);
                    self.add(Op::Check(Reason::Forced, Wanted::Nothing), &[passes, self.undefined], Type::empty());
                }
            }
            let count = self.probe(&instruction);
            offset = match instruction {
                Instruction::JumpLoop { target } => self.close_loop(offset, target),
                _ => {
                    self.block.inspect(|_| _ = self.instruction(instruction));
                    self.block.and(count).inspect(|&count| _ = self.add(count, &[], Type::empty()));
                    offset.next()
                }
            };
        }
    }

    /// A call may have broken something that the code assumes. If so, the interpreter takes over just after it.
    pub(super) fn check_assumptions(&mut self) {
        if let Some(call) = self.state.unchecked_call.take() {
            let check = self.add(Op::CheckValid, &[], Type::empty());
            self.graph[check].place = call;
        }
    }

    /// Adds a safepoint that runs no JavaScript, and throws only what no program may catch.
    fn uncaught(&mut self, op: Op, ty: Type) -> NodeId {
        let (id, block) = (self.graph.add(op, &[], ty, self.frame().place), self.block.expect("a path leads here"));
        self.graph[block].nodes.push(id);
        id
    }

    fn open_loop(&mut self, start: Offset, end: Offset) {
        // Guards that are hoisted out of the loop will need this.
        let entry_state = Some(self.checkpoint());
        let entry = self.leave(self.undefined);
        let header = self.new_block(std::slice::from_ref(&entry));
        self.graph[header].entry_state = entry_state;
        self.state = State { checkpoint: None, ..entry.state };
        self.state.memory.forget(&self.graph, crate::ir::Regions::ALL);

        let (bytecode, analysis) = (self.frame().function.bytecode, self.frame().analysis.clone());
        let mut written = vec![false; bytecode.register_count.into()];
        for instruction in &bytecode.instructions[start.index()..end.index()] {
            instruction.for_each_operand(&mut |operand| {
                if let Operand::Write(register) | Operand::ReadWrite(register) = operand {
                    written[register.index()] = true;
                }
            });
        }
        let handlers = bytecode.handlers.iter().filter(|handler| (start..=end).contains(&handler.target));
        handlers.for_each(|handler| written[handler.exception.index()] = true);
        let mut phis = Vec::new();
        for register in analysis.liveness.before(start).iter().filter(|register| written[register.index()]) {
            let phi = self.graph.add(Op::Phi, &[self.get(register)], Type::ANY, self.frame().place);
            self.graph[header].phis.push(phi);
            self.set(register, phi);
            phis.push((register, phi));
        }
        self.frame_mut().open_loops.push(OpenLoop { header, end, phis });
        if self.frames.len() == 1 && self.request.entry == Entry::Loop(start) {
            self.add(Op::CountTurn, &[], Type::empty());
        }
    }

    /// Returns the offset at which the walk goes on.
    fn close_loop(&mut self, end: Offset, start: Offset) -> Offset {
        let open = self.frame_mut().open_loops.pop_if(|open| open.end == end);
        match (self.block, open) {
            (None, _) => {}
            // The code was entered in the middle of this loop, and has now done the rest of that turn. A jump into a
            // loop has no form in wasm, so the walk goes back and builds the whole loop as a second copy.
            (Some(_), None) => return start,
            (Some(_), Some(OpenLoop { header, phis, .. })) => {
                self.uncaught(Op::Poll, Type::empty());
                let Edge { from, state, .. } = self.leave(self.undefined);
                self.graph[from].terminator.targets[0] = header;
                self.graph[header].predecessors.push(from);
                phis.into_iter()
                    .for_each(|(register, phi)| self.graph[phi].inputs.push(state.registers[register.index()]));
            }
        }
        end.next()
    }

    pub(super) fn terminate(&mut self, kind: Transfer, input: Option<NodeId>, targets: usize) -> BlockId {
        let block = self.block.take().expect("a path leads here");
        self.graph[block].terminator =
            Terminator { kind, input, targets: std::iter::repeat_n(block, targets).collect() };
        block
    }

    /// Ends the current path, to be joined with others later.
    pub(super) fn leave(&mut self, value: NodeId) -> Edge {
        Edge { from: self.terminate(Transfer::Jump, None, 1), slot: 0, state: std::mem::take(&mut self.state), value }
    }

    /// Goes on where the condition is `when`, if it can be, and returns the edge for where it is not, if there is one.
    pub(super) fn branch(&mut self, condition: NodeId, when: bool, likely: Option<bool>) -> Option<Edge> {
        if let Some(value) = self.graph.value(condition) {
            return (value != Value::boolean(when)).then(|| self.leave(self.undefined));
        }
        let from = self.terminate(Transfer::Branch { likely: likely.map(|likely| likely == when) }, Some(condition), 2);
        let other = Edge { from, slot: usize::from(when), state: self.state.clone(), value: self.undefined };
        self.connect(&[(from, usize::from(!when))]);
        Some(other)
    }

    fn new_block(&mut self, edges: &[Edge]) -> BlockId {
        self.connect(&edges.iter().map(|edge| (edge.from, edge.slot)).collect::<Vec<_>>())
    }

    fn connect(&mut self, ends: &[(BlockId, usize)]) -> BlockId {
        let block = BlockId(self.graph.blocks.len() as u32);
        self.graph.blocks.push(Block { predecessors: ends.iter().map(|end| end.0).collect(), ..Block::default() });
        ends.iter().for_each(|&(from, slot)| self.graph[from].terminator.targets[slot] = block);
        *self.block.insert(block)
    }

    /// Goes on where these edges meet, and returns the value that they bring. Nothing if there are none.
    pub(super) fn join(&mut self, edges: impl IntoIterator<Item = Edge>) -> Option<NodeId> {
        self.merge(edges.into_iter().collect(), None)
    }

    fn merge(&mut self, mut edges: Vec<Edge>, live: Option<RegisterSet>) -> Option<NodeId> {
        if edges.len() <= 1 {
            let edge = edges.pop()?;
            if edge.from.index() + 1 == self.graph.blocks.len()
                && self.graph[edge.from].terminator.kind == Transfer::Jump
            {
                self.graph[edge.from].terminator = Terminator::default();
                self.block = Some(edge.from);
            } else {
                self.connect(&[(edge.from, edge.slot)]);
            }
            self.state = edge.state;
            return Some(edge.value);
        }
        let block = self.new_block(&edges);
        let mut inputs = Vec::new();
        let mut merge_values = |this: &mut Self, pick: &dyn Fn(&Edge) -> NodeId| {
            inputs.clear();
            inputs.extend(edges.iter().map(pick));
            this.common_value(&inputs).unwrap_or_else(|| {
                let ty = inputs.iter().fold(Type::empty(), |ty, &input| ty | this.ty(input));
                let phi = this.graph.add(Op::Phi, &inputs, ty, this.frame().place);
                this.graph[block].phis.push(phi);
                phi
            })
        };
        let value = merge_values(self, &|edge| edge.value);
        let mut registers = edges[0].state.registers.clone();
        for (index, register) in registers.iter_mut().enumerate() {
            // A dead register may still be asked for: `this` by a constructor, the callee by every frame state.
            if index <= Register::THIS.index() || live.is_none_or(|live| live.contains(Register(index as u16))) {
                *register = merge_values(self, &|edge| edge.state.registers[index]);
            } else {
                *register = self.undefined;
            }
        }
        self.state = State { registers, ..edges.pop()?.state };
        for Edge { state, .. } in edges {
            self.state.memory.intersect(&state.memory);
            self.state.checkpoint = self.state.checkpoint.filter(|&checkpoint| Some(checkpoint) == state.checkpoint);
            self.state.unchecked_call = self.state.unchecked_call.or(state.unchecked_call);
            self.state.has_acted |= state.has_acted;
        }
        Some(value)
    }

    /// The most that all paths know, if they hold one value under the names that different guards gave it.
    fn common_value(&self, values: &[NodeId]) -> Option<NodeId> {
        let names = |value| {
            std::iter::successors(Some(value), |&id: &NodeId| Some(self.graph[id].inputs[self.graph[id].op.narrows()?]))
        };
        names(values[0]).find(|&name| values[1..].iter().all(|&value| names(value).any(|other| other == name)))
    }

    /// `condition ? yes : no`. An arm that returns nothing has ended its path.
    pub(super) fn either(
        &mut self,
        condition: NodeId,
        likely: Option<bool>,
        yes: impl FnOnce(&mut Self) -> Option<NodeId>,
        no: impl FnOnce(&mut Self) -> Option<NodeId>,
    ) -> Option<NodeId> {
        let otherwise = self.branch(condition, true, likely);
        let first = self.block.and_then(|_| yes(self)).map(|value| self.leave(value));
        let second = self.join(otherwise).and_then(|_| no(self)).map(|value| self.leave(value));
        self.join(first.into_iter().chain(second))
    }

    /// Runs `action` only if the condition holds, which it rarely does.
    pub(super) fn rarely(&mut self, condition: NodeId, action: impl FnOnce(&mut Self)) {
        let undefined = Some(self.undefined);
        let act = |this: &mut Self| {
            action(this);
            this.block.and(undefined)
        };
        self.either(condition, Some(false), act, |_| undefined);
    }

    pub(super) fn jump(&mut self, target: Offset) {
        let edge = self.leave(self.undefined);
        self.frame_mut().pending.entry(target).or_default().push(edge);
    }

    pub(super) fn jump_if(&mut self, condition: NodeId, when: bool, target: Offset) {
        if let Some(edge) = self.branch(condition, !when, None) {
            self.frame_mut().pending.entry(target).or_default().push(edge);
        }
    }

    pub(super) fn switch(&mut self, value: NodeId, table: &JumpTable) {
        let key = if self.ty(value) == Type::INT32 {
            value
        } else {
            let (is_smi, absent) =
                (self.test(Op::HasType(Type::INT32), &[value]), self.int(table.first.wrapping_sub(1)));
            let convert = |this: &mut Self| Some(this.helper(Helper::SwitchKey, &[value, absent]));
            self.either(is_smi, Some(true), |this| Some(this.narrow(value, Type::INT32)), convert)
                .expect("both ways go on")
        };
        let next = self.frame().place.offset.next();
        if let Some(key) = self.graph.int32(key) {
            return self.jump(table.targets.get(key.wrapping_sub(table.first) as usize).copied().unwrap_or(next));
        }
        let mut targets = table.targets.clone();
        targets.sort_compactly();
        targets.dedup();
        let cases = table.targets.iter().map(|target| targets.partition_point(|other| other < target) as u32).collect();
        targets.push(next);
        let from = self.terminate(Transfer::Switch { first: table.first, cases }, Some(key), targets.len());
        // Each case gets a block of its own, which has room for the moves of phis.
        let state = std::mem::take(&mut self.state);
        for (slot, target) in targets.into_iter().enumerate() {
            self.connect(&[(from, slot)]);
            self.state = state.clone();
            self.jump(target);
        }
    }

    /// If a `try` in this function or one that it is inlined into covers the call, branches there when it throws.
    pub(super) fn catch_exceptions(&mut self, call: NodeId) {
        let mut frames = self.frames.iter().enumerate().rev();
        let found = frames
            .find_map(|(depth, frame)| Some((depth, frame.function.bytecode.handler_at(frame.place.offset)?.target)));
        let Some((depth, target)) = found else { return };
        self.graph[call].caught = true;
        let threw = self.test(Op::Threw, &[call]);
        let mut edge = self.branch(threw, false, Some(true)).expect("the condition is no constant");
        if depth + 1 < self.frames.len() {
            edge.state.registers = self.frames[depth].waiting_registers.clone();
        }
        self.frames[depth].pending.entry(target).or_default().push(edge);
    }

    /// Ends the path with a helper that always throws.
    pub(super) fn throw_with(&mut self, helper: Helper, inputs: &[NodeId]) -> Option<NodeId> {
        self.helper(helper, inputs);
        self.block = None;
        None
    }

    pub(super) fn return_(&mut self, value: NodeId) {
        if self.frames.len() == 1 {
            self.terminate(Transfer::Return, Some(value), 0);
        } else {
            let value = self.result_of_inlined(value);
            let mut edge = self.leave(value);
            edge.state.registers = self.frames[self.frames.len() - 2].waiting_registers.clone();
            self.frame_mut().returns.push(edge);
        }
    }
}
