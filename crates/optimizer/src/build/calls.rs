//! Calls and `new`.
//!
//! The more is known about the target, the less a call costs:
//!
//! ```text
//! nothing           load the entry for this many arguments from the function, call it through the table
//! its function      the same, with the entry's address as a constant, and exactly the arguments that it declares
//! it is this code   a direct call
//! it is small       no call: see `inlining`
//! ```

use super::Builder;
use super::allocation::INFO;
use crate::Entry;
use crate::ir::{Callee, NodeId, Op, Wanted};
use crate::passes::Location;
use bytecode::{FeedbackSlot, FunctionKind};
use contract::*;
use layout::{Address, CellKind, Value};
use sorting::SortCompactly;

/// As many targets as a polymorphic cache can have loaded.
const MOST_TARGETS: usize = 4;

impl Builder<'_> {
    pub(super) fn call_site(
        &mut self,
        callee: NodeId,
        this: NodeId,
        arguments: &[NodeId],
        slot: FeedbackSlot,
    ) -> Option<NodeId> {
        let feedback = self.oracle.call(self.info(), slot);
        // As in V8, a call that has never run is worth waiting for only if its target could be inlined afterwards.
        let is_known = self.graph.value(callee).is_some() && !self.unseen.contains(&callee);
        self.leave_if_cold(feedback.state == TargetState::Uninitialized && is_known, Reason::ColdCall)?;
        let callee = self.check_target(callee, feedback.state, feedback.target);
        self.call(callee, this, arguments, Some(feedback))
    }

    /// The function info of a value that is known to be a closure.
    fn function_of(&self, callee: NodeId) -> Option<Address> {
        match self.graph.value(callee) {
            Some(value) => match value.is_object().then(|| self.oracle.callable(value.address()))? {
                Callable::Closure { info, .. } => Some(info),
                Callable::Native(_) | Callable::Bound | Callable::Other => None,
            },
            None => match self.graph[callee].op {
                Op::Check(_, Wanted::Closure) => self.graph.value(self.graph[callee].inputs[2]),
                _ if self.kind_of(callee) != Some(CellKind::Closure) => None,
                _ => self.graph.value(self.state.memory.value_at(Location::new(&self.graph, INFO, &[callee]))?),
            }
            .map(Value::address),
        }
    }

    /// Guards that the callee is what the feedback has seen, unless the graph knows better.
    pub(super) fn check_target(&mut self, callee: NodeId, state: TargetState, target: Address) -> NodeId {
        let callee = Some(self.graph.original(callee))
            .filter(|&original| self.graph.value(original).is_some())
            .unwrap_or(callee);
        if self.graph.value(callee).is_some() || self.function_of(callee).is_some() || !self.speculates() {
            return callee;
        }
        match state {
            TargetState::Exact => {
                let expected = self.object(target);
                self.check_value(callee, expected, Reason::WrongCallTarget);
                expected
            }
            TargetState::AnyClosure if self.oracle.function(target).is_some_and(|function| function.is_warm) => {
                let (is_closure, expected) =
                    (self.has_kind(callee, CellKind::Closure, CellKind::Closure), self.internal(target));
                let check = Op::Check(Reason::WrongFeedbackCell, Wanted::Closure);
                let closure = self.add(check, &[is_closure, callee, expected], Type::OBJECT);
                let info = self.load(INFO, closure, Type::INTERNAL);
                let same = self.test(Op::Same, &[info, expected]);
                self.add(check, &[same, closure, expected], Type::OBJECT)
            }
            _ => callee,
        }
    }

    /// Accessors and the targets of `call` and `apply` have no feedback of their own.
    pub(super) fn call(
        &mut self,
        callee: NodeId,
        this: NodeId,
        arguments: &[NodeId],
        feedback: Option<CallFeedback>,
    ) -> Option<NodeId> {
        if let Some(function) = self.function_of(callee).and_then(|info| self.oracle.function(info)) {
            return self.call_closure(function, [callee, this, self.undefined], arguments, feedback, false);
        }
        let constant = self.graph.value(callee).filter(|value| value.is_object()).map(Value::address);
        match constant.map(|function| (function, self.oracle.callable(function))) {
            Some((_, Callable::Native(name))) => return self.call_builtin(name, callee, this, arguments, feedback),
            Some((function, Callable::Bound)) => {
                let mut parts: Vec<_> =
                    self.oracle.bound(function).into_iter().map(|part| self.constant(part)).collect();
                // A chain of them can be as long as the program likes.
                if self.kind_of(parts[0]) != Some(CellKind::Bound) && parts.len() <= MAX_DIRECT_ARGUMENTS {
                    parts.extend(arguments);
                    let feedback = feedback.map(|site| CallFeedback { count: site.count, ..Default::default() });
                    return self.call(parts[0], parts[1], &parts[2..], feedback);
                }
            }
            _ => {}
        }
        if let Some(targets) = self.possible_targets(callee) {
            return self.call_one_of(callee, &targets, this, arguments, feedback);
        }
        let is_object = self.test(Op::HasType(Type::OBJECT), &[callee]);
        let call = |builder: &mut Self| {
            let object = builder.narrow(callee, Type::OBJECT);
            Some(builder.emit_call(
                Callee::Unknown,
                Signature::passing(arguments.len()),
                [object, this, builder.undefined],
                arguments,
            ))
        };
        self.either(is_object, Some(true), call, |this| this.throw_with(Helper::ThrowNotCallable, &[callee]))
    }

    fn call_builtin(
        &mut self,
        name: &str,
        callee: NodeId,
        this: NodeId,
        arguments: &[NodeId],
        feedback: Option<CallFeedback>,
    ) -> Option<NodeId> {
        if let Some(result) = self.intrinsic(name, callee, this, arguments, feedback) {
            return result;
        }
        let call = |builder: &mut Self| Some(builder.call_builtin_in_full(callee, this, arguments));
        if !self.graph.value(callee).is_some_and(|builtin| self.oracle.has_shortcut(builtin.address())) {
            return call(self);
        }
        let [a, b, c] = [0, 1, 2].map(|index| arguments.get(index).copied().unwrap_or(self.undefined));
        let result = self.helper(Helper::Shortcut, &[callee, this, a, b, c]);
        let has_declined = self.test(Op::HasType(Type::HOLE), &[result]);
        self.either(has_declined, Some(false), call, |_| Some(result))
    }

    pub(super) fn call_builtin_in_full(&mut self, callee: NodeId, this: NodeId, arguments: &[NodeId]) -> NodeId {
        self.emit_call(
            Callee::Runtime(Helper::CallBuiltin),
            Signature::InMemory,
            [callee, this, self.undefined],
            arguments,
        )
    }

    /// A polymorphic method load is a phi of constants, one for each shape.
    fn possible_targets(&self, callee: NodeId) -> Option<Vec<NodeId>> {
        let phi = &self.graph[callee];
        let mut targets = phi.inputs.to_vec();
        targets.sort_compactly();
        targets.dedup();
        // A loop's phi has one input so far, and any type.
        let is_choice = phi.op == Op::Phi && phi.ty == Type::OBJECT && targets.len() <= MOST_TARGETS;
        Some(targets).filter(|targets| is_choice && targets.iter().all(|&target| self.graph.value(target).is_some()))
    }

    fn call_one_of(
        &mut self,
        callee: NodeId,
        targets: &[NodeId],
        this: NodeId,
        arguments: &[NodeId],
        feedback: Option<CallFeedback>,
    ) -> Option<NodeId> {
        let call = |builder: &mut Self| builder.call(targets[0], this, arguments, feedback);
        if targets.len() == 1 {
            return call(self);
        }
        let is_first = self.test(Op::Same, &[callee, targets[0]]);
        self.either(is_first, None, call, |builder| {
            builder.call_one_of(callee, &targets[1..], this, arguments, feedback)
        })
    }

    /// `head` is the callee, `this` and `new.target`.
    fn call_closure(
        &mut self,
        function: FunctionFacts<'_>,
        head: [NodeId; 3],
        arguments: &[NodeId],
        feedback: Option<CallFeedback>,
        constructs: bool,
    ) -> Option<NodeId> {
        let function = self.oracle.function(function.info)?;
        if self.decide_to_inline(function, arguments.len(), feedback) {
            return self.inline(function, head, arguments, constructs);
        }
        let (signature, mut arguments) = (Signature::of(function.bytecode), arguments.to_vec());
        if let Signature::Direct { arguments: count } = signature {
            arguments.resize(count.into(), self.undefined);
        }
        let is_itself = function.info == self.request.function && self.request.entry == Entry::Call;
        let result = self.emit_call(
            if is_itself { Callee::Itself } else { Callee::Closure(function.info) },
            signature,
            head,
            &arguments,
        );
        Some(if constructs { self.constructed(function.kind, result, head[1]) } else { result })
    }

    fn emit_call(&mut self, callee: Callee, signature: Signature, head: [NodeId; 3], arguments: &[NodeId]) -> NodeId {
        let head = if signature == Signature::InMemory { &head[..] } else { &head[..2] };
        self.add(Op::Call(callee, signature), &[head, arguments].concat(), Type::ANY)
    }

    /// The result of `new`, given what the constructor returned.
    pub(super) fn constructed(&mut self, kind: FunctionKind, returned: NodeId, this: NodeId) -> NodeId {
        let as_object = |builder: &mut Self| {
            Some(if builder.ty(returned) == Type::OBJECT { returned } else { builder.narrow(returned, Type::OBJECT) })
        };
        let is_object = if kind == FunctionKind::DerivedConstructor {
            self.boolean(true)
        } else {
            self.test(Op::HasType(Type::OBJECT), &[returned])
        };
        self.either(is_object, None, as_object, |_| Some(this)).expect("both ways go on")
    }

    pub(super) fn construct_site(
        &mut self,
        callee: NodeId,
        new_target: NodeId,
        arguments: &[NodeId],
        slot: FeedbackSlot,
    ) -> Option<NodeId> {
        let feedback = self.oracle.call(self.info(), slot);
        self.leave_if_cold(feedback.state == TargetState::Uninitialized, Reason::ColdConstruct)?;
        let exact = |state| if state == TargetState::Exact { state } else { TargetState::Generic };
        let is_plain = self.graph.original(callee) == self.graph.original(new_target);
        let callee = self.check_target(callee, exact(feedback.state), feedback.target);
        let new_target =
            if is_plain { callee } else { self.check_target(new_target, exact(feedback.inner_state), feedback.inner) };

        let constant =
            |builder: &Self, node| builder.graph.value(node).filter(|value| value.is_object()).map(Value::address);
        if is_plain
            && let Some(Callable::Native("Array")) = constant(self, callee).map(|callee| self.oracle.callable(callee))
            && let Some(array) = self.intrinsic("Array", callee, self.undefined, arguments, Some(feedback))
        {
            return array;
        }
        if let Some(function) = self
            .function_of(callee)
            .and_then(|info| self.oracle.function(info))
            .filter(|function| function.kind.is_constructor())
        {
            let this = match (function.kind, constant(self, new_target)) {
                (FunctionKind::DerivedConstructor, _) => Some(self.constant(Value::HOLE)),
                // As in V8, the code does not come to depend on the prototype of a constructor that has hardly run.
                _ if !function.is_warm => {
                    self.decide_to_inline(function, arguments.len(), Some(feedback));
                    None
                }
                (_, Some(closure)) => self.oracle.initial_shape(closure).map(|shape| {
                    self.graph.assume(Assumption::InitialShape(closure));
                    // With a checkpoint from before the object exists, the stores that fill it need no new ones.
                    self.checkpoint();
                    self.allocate_object(shape, None)
                }),
                (_, None) => None,
            };
            if let Some(this) = this {
                return self.call_closure(function, [callee, this, new_target], arguments, Some(feedback), true);
            }
        }
        let object = self.emit_call(
            Callee::Runtime(Helper::Construct),
            Signature::InMemory,
            [callee, self.undefined, new_target],
            arguments,
        );
        Some(self.narrow(object, Type::OBJECT))
    }
}
