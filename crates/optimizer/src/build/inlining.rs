//! Replacing a call with the body of its target.
//!
//! ```js
//! const dot = (a, b) => a.x * b.x + a.y * b.y;
//! function lengthSquared(v) { return dot(v, v); }
//! ```
//!
//! Saving the call is the smaller gain. Once the body is in the caller's graph, `v` is checked once and not twice,
//! nothing is boxed to be passed, and no unknown code runs, so all that is known about memory stays known.
//!
//! The builder walks the callee's bytecode with a new frame. Each frame state inside points to one for the caller at
//! the call, so that a deoptimization can rebuild both.

use super::{Analysis, Builder, Frame};
use crate::Why;
use crate::ir::NodeId;
use bytecode::{Instruction, Liveness, Offset, Register, SlotKind};
use contract::{Activation, CallFeedback, FunctionFacts, Place};
use sorting::SortCompactly;
use std::rc::Rc;

/// In instructions. A body this small is no larger than the code for a call.
const SMALL: usize = 24;
/// V8 stops at about 100 of our instructions. Our calls cost more than its calls, so we go further.
const LARGEST: usize = 160;
/// The host's compiler slows down on large functions, and until it is done, the code runs at a third of its speed.
const BUDGET: usize = 700;
const BUDGET_FOR_SMALL: usize = 1600;
const DEEPEST: usize = 8;
const MOST_ARGUMENTS: usize = 24;
/// A call that runs this many times less often than the function's busiest is not worth its size.
const RARITY: u32 = 40;

impl<'a> Builder<'a> {
    pub(super) fn push_frame(
        &mut self,
        function: FunctionFacts<'a>,
        caller_state: Option<crate::ir::StateId>,
        constructs: bool,
    ) {
        let bytecode = function.bytecode;
        let analysis = self.analyses.entry(function.info).or_insert_with(|| {
            let back_edge = |(offset, instruction): (u32, &Instruction)| match instruction {
                Instruction::JumpLoop { target } => Some((*target, Offset(offset))),
                _ => None,
            };
            let mut loops: Vec<_> = (0..).zip(&bytecode.instructions).filter_map(back_edge).collect();
            loops.sort_compactly_by_key(|&(start, end)| (start, std::cmp::Reverse(end)));
            let calls = bytecode.slots().filter(|slot| slot.0 == SlotKind::Call);
            let busiest_call = calls.map(|(_, slot)| self.oracle.call(function.info, slot).count).max().unwrap_or(0);
            Rc::new(Analysis { liveness: Liveness::of(bytecode), loops, busiest_call })
        });
        let called_at = self.frames.last().map(|caller| caller.place);
        let place = Place { activation: self.graph.activations.len() as u32, offset: Offset(0) };
        self.graph.activations.push(Activation { function: function.info, called_at, constructs });
        self.frames.push(Frame {
            function,
            analysis: analysis.clone(),
            place,
            caller_state,
            waiting_registers: Vec::new(),
            arguments: Vec::new(),
            pending: Default::default(),
            open_loops: Vec::new(),
            returns: Vec::new(),
        });
    }

    pub(super) fn decide_to_inline(
        &mut self,
        function: FunctionFacts,
        arguments: usize,
        feedback: Option<CallFeedback>,
    ) -> bool {
        let refusal = self.reason_not_to_inline(function, arguments, feedback);
        self.graph.decide_inlining(self.frame().place, function.info, refusal.unwrap_or(Why::Inlined));
        refusal.is_none()
    }

    fn reason_not_to_inline(
        &self,
        function: FunctionFacts,
        arguments: usize,
        feedback: Option<CallFeedback>,
    ) -> Option<Why> {
        let (instructions, caller) = (&function.bytecode.instructions, self.frame());
        let size = instructions.len();
        let is_rare = feedback.is_some_and(|site| {
            site.count == 0 || (size > SMALL && site.count < caller.analysis.busiest_call / RARITY)
        });
        let recursion = self.frames.iter().filter(|frame| frame.function.info == function.info).count();
        let reasons = [
            (!self.request.options.turbo_inlining, Why::InliningOff),
            (function.never_optimize, Why::NeverOptimized),
            (!function.is_warm, Why::HardlyRun),
            (size > LARGEST || arguments > MOST_ARGUMENTS, Why::TooLarge),
            (self.inlined_instructions + size > if size <= SMALL { BUDGET_FOR_SMALL } else { BUDGET }, Why::OverBudget),
            (self.frames.len() > DEEPEST, Why::TooDeep),
            (recursion > usize::from(size <= SMALL) * 2, Why::Recursive),
            (is_rare, Why::RareCall),
        ];
        let suspends = || instructions.iter().any(|instruction| matches!(instruction, Instruction::Suspend { .. }));
        reasons
            .into_iter()
            .find(|reason| reason.0)
            .map(|reason| reason.1)
            .or_else(|| suspends().then_some(Why::Suspends))
    }

    /// `head` is the callee, `this` and `new.target`. Returns nothing if the function never returns.
    pub(super) fn inline(
        &mut self,
        function: FunctionFacts<'a>,
        head: [NodeId; 3],
        arguments: &[NodeId],
        constructs: bool,
    ) -> Option<NodeId> {
        self.inlined_instructions += function.bytecode.instructions.len();
        // Until the callee has a side effect, its guards can simply go back to before the call.
        self.checkpoint();
        let (caller, instruction) = (self.frame(), self.current_instruction());
        let (offset, liveness) = (caller.place.offset, &caller.analysis.liveness);
        let result = instruction.result();
        let handler = caller.function.bytecode.handler_at(offset).map(|handler| liveness.before(handler.target));
        let is_needed = |&register: &Register| {
            (Some(register) != result && liveness.before(offset.next()).contains(register))
                || handler.is_some_and(|live| live.contains(register))
        };
        let caller_state = self.frame_state(liveness.before(offset).iter().filter(is_needed).collect());
        self.frame_mut().waiting_registers = std::mem::take(&mut self.state.registers);

        self.push_frame(function, Some(caller_state), constructs);
        self.enter_closure(head[0]);
        let parameters = &arguments[..arguments.len().min(function.bytecode.parameter_count.into())];
        for (register, &value) in (Register::THIS.0..).zip(head[1..].iter().chain(parameters)) {
            self.set(Register(register), value);
        }
        self.frame_mut().arguments = arguments.to_vec();
        self.walk(Offset(0));

        let returns = self.frames.pop().expect("the frame was just pushed").returns;
        let result = self.join(returns);
        self.state.has_acted = true;
        result
    }

    pub(super) fn result_of_inlined(&mut self, returned: NodeId) -> NodeId {
        let frame = self.frame();
        match self.graph.activations[frame.place.activation as usize].constructs {
            true => self.constructed(frame.function.kind, returned, self.get(Register::THIS)),
            false => returned,
        }
    }
}
