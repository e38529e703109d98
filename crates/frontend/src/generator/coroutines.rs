//! Generators, async functions and modules: code that stops in the middle and goes on later.
//!
//! All of them use one instruction, `Suspend`, which saves the registers and returns. What a suspension *means* is up
//! to the built-ins that resume it. A plain `yield` needs no word to them; for anything else the function first calls
//! an internal that says what it is waiting for.

use super::builder::Argument::Value;
use super::control::Exit;
use super::{Destination, Generator, SLOT};
use bytecode::{FunctionKind, Instruction::*, Register};
use oxc_ast::ast::YieldExpression;

/// How a coroutine should go on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ResumeMode {
    Next = 0,
    Throw = 1,
    Return = 2,
}

#[derive(Clone, Copy)]
pub struct Coroutine {
    saved: Register,
    /// The generator object, or the promise of an async function.
    owner: Register,
}

impl<'a> Generator<'_, 'a> {
    fn coroutine(&self) -> Coroutine {
        self.coroutine.expect("oxc allows `yield` and `await` only in coroutines")
    }

    pub fn generator_body(&mut self, body: impl FnOnce(&mut Self)) {
        let create =
            if self.function.kind == FunctionKind::Generator { "createGenerator" } else { "createAsyncGenerator" };
        let saved = self.produce(None, |dst| CreateCoroutine { dst });
        let owner = self.call_internal(create, &[Value(saved), Value(Register::CALLEE)], None);
        self.coroutine = Some(Coroutine { saved, owner });
        let value = self.temporary();
        self.catching_returns(value, |this| {
            this.suspend(owner, true, Some(value));
            body(this);
        });
        self.run_internal("finishGenerator", &[Value(owner)]);
        self.emit(Return { value });
    }

    pub fn async_body(&mut self, saved: Option<Register>, body: impl FnOnce(&mut Self)) {
        let saved = saved.unwrap_or_else(|| self.produce(None, |dst| CreateCoroutine { dst }));
        let owner = self.call_internal("createPromise", &[], None);
        self.coroutine = Some(Coroutine { saved, owner });
        let value = self.temporary();
        let range = self.catching_returns(value, body);
        self.run_internal("resolvePromise", &[Value(owner), Value(value)]);
        self.emit(Return { value: owner });
        self.handler(range, value);
        self.run_internal("rejectPromise", &[Value(owner), Value(value)]);
        self.emit(Return { value: owner });
    }

    /// A module stops once its functions and cells exist, so that it can be linked before anything runs.
    pub fn module_body(&mut self, is_async: bool, body: impl FnOnce(&mut Self)) {
        let (saved, context) = (self.produce(None, |dst| CreateCoroutine { dst }), self.context);
        let mark = self.mark();
        let value = self.call_internal(
            "instantiateModule",
            &[Value(Register::FIRST_PARAMETER), Value(saved), Value(context)],
            None,
        );
        let mode = self.temporary();
        self.emit(Suspend { received: value, mode, coroutine: saved, value });
        self.release(mark);
        if is_async { self.async_body(Some(saved), body) } else { body(self) }
    }

    /// Suspends, and then does as the resumer says.
    fn suspend(&mut self, value: Register, can_return: bool, dst: Destination) -> Register {
        let received = self.scratch(dst);
        let mark = self.mark();
        let (mode, proceed, coroutine) = (self.temporary(), self.label(), self.coroutine().saved);
        let is = |wanted: ResumeMode, target| JumpIfStrictEqualSmi {
            when: true,
            lhs: mode,
            rhs: wanted as i32,
            target,
            slot: SLOT,
        };
        self.emit(Suspend { received, mode, coroutine, value });
        self.emit(is(ResumeMode::Next, proceed));
        if can_return {
            let throw = self.label();
            self.emit(is(ResumeMode::Throw, throw));
            self.take_exit(Exit::Return, received);
            self.bind(throw);
        }
        self.emit(Throw { value: received });
        self.bind(proceed);
        self.release(mark);
        self.deliver(received, dst)
    }

    pub fn await_value(&mut self, value: Register, dst: Destination) -> Register {
        let Coroutine { saved, owner } = self.coroutine();
        if self.function.kind == FunctionKind::AsyncGenerator {
            self.run_internal("awaitInGenerator", &[Value(owner)]);
            self.suspend(value, false, dst)
        } else {
            self.run_internal("awaitValue", &[Value(saved), Value(value)]);
            self.suspend(owner, false, dst)
        }
    }

    pub fn yield_expression(&mut self, expression: &'a YieldExpression<'a>, dst: Destination) -> Register {
        let value = match &expression.argument {
            Some(argument) => self.value(argument),
            None => self.load_undefined(None),
        };
        self.at(expression.span);
        if expression.delegate {
            let owner = self.coroutine().owner;
            self.run_internal("delegateGenerator", &[Value(owner)]);
        }
        self.suspend(value, true, dst)
    }
}
