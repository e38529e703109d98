//! Jumps, and starting in the middle of a function.
//!
//! The interpreter hands a frame over at a loop's start, at an exception handler, or after a `Suspend`. Wasm cannot
//! jump into a loop, so the body goes to the start of the outermost loop around that place, which sends it on to the
//! next, until it arrives.

use crate::{Compiler, Path, START};
use bytecode::{Instruction, Offset, SlotKind};
use contract::{HANDED_BACK, Helper, TargetState};
use emit::{BlockType, Label, Structure, at};
use events::CacheState;
use std::collections::{BTreeMap, BTreeSet};

/// A function of more instructions than this gets no code for the paths that it has never taken.
const LONGEST_WHOLE: usize = 48;

/// Each instruction is a basic block, after block 0, which only picks the start.
fn block(offset: Offset) -> u32 {
    offset.0 + 1
}

/// One hop towards the start: if that is in `first..=last`, go to `first`.
struct Hop {
    first: Offset,
    last: Offset,
}

impl Compiler<'_> {
    /// The hops to try in block 0 and at each loop's start.
    fn hops(&self) -> BTreeMap<u32, Vec<Hop>> {
        let bytecode = self.function.facts.bytecode;
        let mut loop_ends = BTreeMap::new();
        let mut starts: BTreeSet<Offset> = bytecode.handlers.iter().map(|handler| handler.target).collect();
        for (offset, instruction) in (0..).map(Offset).zip(&bytecode.instructions) {
            match *instruction {
                Instruction::JumpLoop { target } => _ = loop_ends.insert(target, offset),
                Instruction::Suspend { .. } => _ = starts.insert(offset.next()),
                _ => {}
            }
        }
        starts.extend(loop_ends.keys());
        let (mut hops, mut enclosing) = (BTreeMap::<u32, Vec<Hop>>::new(), Vec::<Offset>::new());
        for first in starts {
            enclosing.retain(|header| loop_ends[header] >= first);
            let last = loop_ends.get(&first).copied();
            hops.entry(enclosing.last().copied().map_or(0, block))
                .or_default()
                .push(Hop { first, last: last.unwrap_or(first) });
            enclosing.extend(last.map(|_| first));
        }
        // Only a loop that sends the body on can take it to any place but its own start.
        let senders: BTreeSet<u32> = hops.keys().copied().collect();
        hops.values_mut()
            .flatten()
            .filter(|hop| !senders.contains(&block(hop.first)))
            .for_each(|hop| hop.last = hop.first);
        hops
    }

    pub(crate) fn body(&mut self) {
        let (bytecode, hops) = (self.function.facts.bytecode, self.hops());
        let offsets = (0..bytecode.instructions.len() as u32).map(Offset);
        let jumps = offsets.flat_map(|from| bytecode.jump_targets(from).map(move |to| (block(from), block(to))));
        let entries = hops.iter().flat_map(|(&from, hops)| hops.iter().map(move |hop| (from, block(hop.first))));
        let count = bytecode.instructions.len() + 1;
        let mut pending = Structure::of(count, jumps.chain(entries)).0.into_iter().peekable();
        let unvisited = self.unvisited();
        for index in 0..count as u32 {
            while let Some(scope) = pending.next_if(|scope| scope.start == index) {
                let label = if scope.is_loop { self.asm.loop_() } else { self.asm.block(BlockType::Empty) };
                self.scopes.push((scope, label));
            }
            if index == 0 || hops.contains_key(&index) {
                self.dispatch(hops.get(&index).map_or(&[], |hops| hops));
            }
            if let Some(offset) = index.checked_sub(1) {
                self.offset = Offset(offset);
                self.note(Path::Common);
                if unvisited.get(offset as usize) == Some(&true) {
                    self.hand_back();
                } else {
                    self.probe();
                    self.instruction(bytecode.instructions[offset as usize]);
                }
            }
            self.asm.mark(None);
            while self.scopes.pop_if(|(scope, _)| scope.end == index + 1).is_some() {
                self.asm.end();
            }
        }
        self.asm.op().unreachable();
    }

    /// For each instruction, whether it is a call or a property access that has never run. Leaving there makes the rest
    /// of its path unreachable, and the host spends no time on that. A function that has not run at all is kept whole.
    fn unvisited(&self) -> Vec<bool> {
        let instructions = &self.function.facts.bytecode.instructions;
        if instructions.len() <= LONGEST_WHOLE {
            return Vec::new();
        }
        let has_run = |instruction: &Instruction| match instruction.slot()? {
            (SlotKind::Property, slot) => Some(self.oracle.site(self.info(), slot).state != CacheState::Uninitialized),
            (SlotKind::Call, slot) => Some(self.oracle.call(self.info(), slot).state != TargetState::Uninitialized),
            _ => None,
        };
        let runs: Vec<_> = instructions.iter().map(has_run).collect();
        let has_feedback = runs.contains(&Some(true));
        runs.into_iter().map(|run| has_feedback && run == Some(false)).collect()
    }

    /// Under `--profile`, shows the instruction to the profiler before it runs.
    fn probe(&mut self) {
        let facts = self.function.facts;
        let is_counted = !facts.is_builtin && contract::is_probed(&facts.bytecode.instructions[self.offset.index()]);
        if is_counted && !self.asm.linkage.running_probe.is_null() {
            self.save_pc();
            self.asm.begin_helper(Helper::ObserveFrame);
            self.asm.op().local_get(crate::FRAME);
            self.asm.call_helper(Helper::ObserveFrame);
        }
    }

    fn dispatch(&mut self, hops: &[Hop]) {
        self.asm.op().local_get(START);
        self.asm.if_unlikely();
        for hop in hops {
            self.asm.op().local_get(START).i32_const(hop.first.0 as i32).i32_sub().local_tee(self.words[0]);
            self.asm.op().i32_const((hop.last.0 - hop.first.0) as i32).i32_le_u();
            self.asm.if_(BlockType::Empty);
            self.asm.op().local_get(START).i32_const(0).local_get(self.words[0]).select().local_set(START);
            let label = self.label(hop.first);
            self.asm.br(label);
            self.asm.end();
        }
        // It is no place to start, so the interpreter goes on.
        self.push_constant(HANDED_BACK);
        self.asm.op().return_();
        self.asm.end();
    }

    /// For a forward jump.
    pub(crate) fn label(&self, target: Offset) -> Label {
        let found = self.scopes.iter().rev().find(|(scope, _)| !scope.is_loop && scope.end == block(target));
        found.expect("an open block ends at each jump's target").1
    }

    /// `[condition] -> []`
    pub(crate) fn jump_if(&mut self, when: bool, target: Offset) {
        if !when {
            self.asm.op().i32_eqz();
        }
        let label = self.label(target);
        self.asm.br_if(label);
    }

    /// `[] -> [what is left]`
    pub(crate) fn spend_budget(&mut self, cost: u32) {
        let budget = at(self.function.budget.0);
        self.asm.op().i32_const(0).i32_const(0).i32_load(budget).i32_const(cost as i32).i32_sub();
        self.asm.op().local_tee(self.words[0]).i32_store(budget).local_get(self.words[0]);
    }

    /// Leaves the running instruction, and whatever follows, to the interpreter.
    pub(crate) fn hand_back(&mut self) {
        self.note(Path::HandBack);
        self.save_pc();
        self.push_constant(HANDED_BACK);
        self.asm.op().return_();
    }

    /// The interpreter sees to a spent budget and to a collection, and comes back at the loop's start.
    pub(crate) fn back_edge(&mut self, header: Offset) {
        self.spend_budget(self.offset.0 - header.0 + 1);
        self.asm.op().i32_const(0).i32_lt_s();
        self.asm.is_collection_due();
        self.asm.op().i32_or();
        self.asm.if_unlikely();
        self.hand_back();
        self.asm.end();
        let found = self.scopes.iter().rev().find(|(scope, _)| scope.is_loop);
        self.asm.br(found.expect("a back edge ends the innermost loop").1);
    }
}
