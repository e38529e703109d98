//! `break`, `continue` and `return`, and the clean-up that they may have to pass through.
//!
//! ```js
//! for (const x of list) { try { if (x) return 1; break; } finally { log(); } }
//! ```
//!
//! Code with clean-up (a `finally`, an open iterator, a `using`) is *guarded*. A jump out of it goes to a stub just
//! after it, outside its exception handler. The stub cleans up and then takes the same exit, which may meet the next
//! guard. A `finally` block is emitted once: each stub puts its number in a token register before going there.

use super::builder::Argument::{Flag, Value};
use super::builder::Label;
use super::{Generator, SLOT};
use bytecode::{Instruction::*, Offset, Register};
use oxc_ast::ast::TryStatement;
use smallvec::SmallVec;
use std::ops::Range;

pub type LabelSet<'a> = SmallVec<&'a str, 1>;

pub enum Control<'a> {
    /// Without labels, it is the target of a plain `break`.
    Break(LabelSet<'a>, Label),
    Continue(LabelSet<'a>, Label),
    Guard {
        value: Register,
        stubs: Vec<(Exit, Label)>,
    },
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Exit {
    /// To the control at this depth.
    Jump(usize, Label),
    Return,
}

pub struct Guarded {
    pub range: Range<Offset>,
    pub stubs: Vec<(Exit, Label)>,
}

/// The tokens that say how a `finally` was reached. Stubs number on from here.
const FELL_THROUGH: i32 = 0;
const THREW: i32 = 1;

impl<'a> Generator<'_, 'a> {
    pub fn with_control(&mut self, control: Control<'a>, body: impl FnOnce(&mut Self)) {
        self.controls.push(control);
        body(self);
        self.controls.pop();
    }

    /// Compiles something that `break` leaves.
    pub fn breakable(&mut self, labels: LabelSet<'a>, body: impl FnOnce(&mut Self, Label)) {
        let end = self.label();
        self.with_control(Control::Break(labels, end), |this| body(this, end));
        self.bind(end);
    }

    pub fn break_or_continue(&mut self, is_break: bool, name: Option<&str>) {
        let exit = self.controls.iter().enumerate().rev().find_map(|(depth, control)| {
            let (target, matches) = match control {
                Control::Break(labels, target) if is_break => {
                    (target, name.map_or(labels.is_empty(), |it| labels.contains(&it)))
                }
                Control::Continue(labels, target) if !is_break => (target, name.is_none_or(|it| labels.contains(&it))),
                _ => return None,
            };
            matches.then_some(Exit::Jump(depth, *target))
        });
        self.take_exit(exit.expect("oxc checks that the target exists"), Register::CALLEE);
    }

    /// Leaves through the guards in the way. `result` matters only for a return.
    pub fn take_exit(&mut self, exit: Exit, result: Register) {
        let depth = if let Exit::Jump(depth, _) = exit { depth } else { 0 };
        for control in self.controls[depth..].iter_mut().rev() {
            let Control::Guard { value, stubs } = control else { continue };
            let stub = stubs.iter().find(|stub| stub.0 == exit).map(|stub| stub.1).unwrap_or_else(|| {
                stubs.push((exit, self.builder.label()));
                stubs[stubs.len() - 1].1
            });
            if exit == Exit::Return {
                self.builder.copy(*value, result);
            }
            return self.builder.jump(stub);
        }
        match exit {
            Exit::Jump(_, target) => self.jump(target),
            Exit::Return => self.emit(Return { value: result }),
        }
    }

    /// Compiles `body`, sending the jumps that leave it to stubs. A `return` leaves its result in `value`.
    pub fn guarded(&mut self, value: Register, body: impl FnOnce(&mut Self)) -> Guarded {
        let start = self.here();
        self.controls.push(Control::Guard { value, stubs: Vec::new() });
        body(self);
        let Some(Control::Guard { stubs, .. }) = self.controls.pop() else { unreachable!("controls nest") };
        Guarded { range: start..self.here(), stubs }
    }

    /// Compiles a function's body so that each `return` comes here, with its result in `value`.
    pub fn catching_returns(&mut self, value: Register, body: impl FnOnce(&mut Self)) -> Range<Offset> {
        let Guarded { range, stubs } = self.guarded(value, body);
        stubs.into_iter().for_each(|(_, stub)| self.bind(stub));
        range
    }

    /// `finalizer` gets the token, and the register that has the exception if the token says that there is one.
    fn try_finally(&mut self, body: impl FnOnce(&mut Self), finalizer: impl FnOnce(&mut Self, Register, Register)) {
        let mark = self.mark();
        // The value is read only where it was written, but that is more than a compiler can see.
        let (token, value) = (self.temporary(), self.load_undefined(None));
        let (finally, end) = (self.label(), self.label());
        let Guarded { range, stubs } = self.guarded(value, body);
        let numbered = || (THREW + 1..).zip(&stubs);
        self.emit(LoadSmi { dst: token, value: FELL_THROUGH });
        self.jump(finally);
        for (number, &(_, stub)) in numbered() {
            self.bind(stub);
            self.emit(LoadSmi { dst: token, value: number });
            self.jump(finally);
        }
        self.handler(range, value);
        self.emit(LoadSmi { dst: token, value: THREW });
        self.bind(finally);
        finalizer(self, token, value);
        self.emit(JumpIfStrictEqualSmi { when: true, lhs: token, rhs: FELL_THROUGH, target: end, slot: SLOT });
        for (number, &(exit, _)) in numbered() {
            let next = self.label();
            self.emit(JumpIfStrictEqualSmi { when: false, lhs: token, rhs: number, target: next, slot: SLOT });
            self.take_exit(exit, value);
            self.bind(next);
        }
        self.emit(Throw { value });
        self.bind(end);
        self.release(mark);
    }

    /// Compiles `body`, and `handler` for when it throws.
    pub fn try_catch(&mut self, body: impl FnOnce(&mut Self), handler: impl FnOnce(&mut Self, Register)) {
        let (start, end, mark) = (self.here(), self.label(), self.mark());
        body(self);
        let range = start..self.here();
        self.jump(end);
        let exception = self.temporary();
        self.handler(range, exception);
        handler(self, exception);
        self.release(mark);
        self.bind(end);
    }

    pub fn try_statement(&mut self, statement: &'a TryStatement<'a>) {
        let body = |this: &mut Self| match &statement.handler {
            Some(clause) => this
                .try_catch(|this| this.block(&statement.block), |this, exception| this.catch_clause(clause, exception)),
            None => this.block(&statement.block),
        };
        let Some(finalizer) = &statement.finalizer else { return body(self) };
        self.try_finally(body, |this, _, _| {
            // In `eval`, the value of a `finally` block counts only if it jumps away.
            let saved = this.completion.map(|src| (src, this.produce(None, |dst| Move { dst, src })));
            this.reset_completion();
            this.block(finalizer);
            saved.into_iter().for_each(|(completion, saved)| this.copy(completion, saved));
        });
    }

    /// Compiles code with `using` declarations, whose resources are disposed of however it ends.
    pub fn with_resources(&mut self, is_async: bool, body: impl FnOnce(&mut Self)) {
        let mark = self.mark();
        let resources = self.call_internal("createResources", &[], None);
        let outer = self.resources.replace(resources);
        self.try_finally(body, |this, token, value| {
            this.skip_if(
                |target| JumpIfStrictEqualSmi { when: false, lhs: token, rhs: THREW, target, slot: SLOT },
                |code| code.run_internal("recordDisposalError", &[Value(resources), Value(value)]),
            );
            if !is_async {
                return this.run_internal("continueDisposal", &[Value(resources)]);
            }
            // Each step yields something to await, and the last yields the list itself.
            let (header, end) = (this.loop_header(), this.label());
            let pending = this.call_internal("continueDisposal", &[Value(resources)], None);
            this.emit(JumpIfStrictEqual { when: true, lhs: pending, rhs: resources, target: end, slot: SLOT });
            this.try_catch(
                |this| _ = this.await_value(pending, Some(pending)),
                |this, error| this.run_internal("recordDisposalError", &[Value(resources), Value(error)]),
            );
            this.emit(JumpLoop { target: header });
            this.bind(end);
        });
        self.resources = outer;
        self.release(mark);
    }

    pub fn add_resource(&mut self, value: Register, is_async: bool) {
        let resources = self.resources.expect("a block with `using` has a list of resources");
        self.run_internal("addResource", &[Value(resources), Value(value), Flag(is_async)]);
    }
}
