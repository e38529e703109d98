//! `for-in`, `for-of`, and the iterator protocol that array patterns share with it.
//!
//! An array whose iteration nobody has customized is walked by index, with no iterator object and no calls. Each step
//! has both paths, and the loop's body is emitted once. The optimizer drops the path that has never run.

use super::builder::Argument::{Text, Value};
use super::builder::Label;
use super::control::{Guarded, LabelSet};
use super::patterns::{BindingMode, Target};
use super::statements::disposal;
use super::{Destination, Generator, SLOT};
use bytecode::{Constant, Instruction::*, Register, RegisterList, TypeName};
use oxc_ast::ast::{Expression, ForInStatement, ForOfStatement, ForStatementLeft, Statement};
use oxc_span::{GetSpan, Span};

/// Longer source text is not quoted in "... is not iterable".
const MAX_QUOTED_LENGTH: u32 = 80;

#[derive(Clone, Copy)]
pub struct Iteration {
    /// The array or the iterator.
    pub object: Register,
    /// The iterator's `next` method.
    pub next: Register,
    pub index: Register,
    /// `undefined` for an array, `true` for an iterator, and `null` once a pattern has exhausted either.
    pub state: Register,
}

impl<'a> Generator<'_, 'a> {
    /// The text by which an error message names a value, or nothing if it should describe the value itself.
    pub fn quote(&self, source: Option<Span>) -> &'a str {
        source.filter(|span| span.size() <= MAX_QUOTED_LENGTH).map_or("", |span| span.source_text(self.source))
    }

    pub fn open_iteration(&mut self, iterable: Register, source: Option<Span>) -> Iteration {
        let object = self.produce(None, |dst| Move { dst, src: iterable });
        let index = self.produce(None, |dst| LoadSmi { dst, value: 0 });
        let (next, state) = (self.load_undefined(None), self.load_undefined(None));
        let (ready, fail, callable) = (self.label(), self.label(), self.label());
        self.emit(JumpIfPlainArray { when: true, value: object, target: ready, slot: SLOT });
        self.emit(JumpIfNullish { when: true, value: object, target: fail });
        let name = self.constant(Constant::WellKnownSymbol("iterator".into()));
        self.emit(GetNamedProperty { dst: next, object, name, slot: SLOT });
        self.emit(JumpIfTypeOf { when: true, value: next, type_name: TypeName::Function as u16, target: callable });
        self.bind(fail);
        let text = self.quote(source);
        self.throw("makeNotIterableError", &[Value(object), Text(text)]);
        self.bind(callable);
        self.emit(CallProperty {
            dst: object,
            callee: next,
            receiver: object,
            arguments: RegisterList::default(),
            slot: SLOT,
        });
        self.skip_if(
            |target| JumpIfObject { when: true, value: object, target },
            |code| code.throw_type_error("Result of the Symbol.iterator method is not an object"),
        );
        self.get_named(object, "next", Some(next));
        self.emit(LoadBoolean { value: true, dst: state });
        self.bind(ready);
        Iteration { object, next, index, state }
    }

    /// Calls `next`, and jumps to `done` or goes on with the value in `dst`.
    pub fn step_iterator(&mut self, iteration: Iteration, is_async: bool, dst: Destination, done: Label) {
        let mark = self.mark();
        let (callee, receiver, arguments) = (iteration.next, iteration.object, RegisterList::default());
        let result = self.produce(None, |dst| CallProperty { dst, callee, receiver, arguments, slot: SLOT });
        if is_async {
            self.await_value(result, Some(result));
        }
        self.require_result_object(result);
        let value = self.get_named(result, "done", None);
        self.emit(JumpIfTruthy { when: true, value, target: done });
        if dst.is_some() {
            self.get_named(result, "value", dst);
        }
        self.release(mark);
    }

    fn require_result_object(&mut self, value: Register) {
        self.skip_if(
            |target| JumpIfObject { when: true, value, target },
            |code| code.throw("makeIteratorResultError", &[Value(value)]),
        );
    }

    /// Jumps to `done`, or goes on with the next element in `dst`.
    pub fn step_array(&mut self, Iteration { object, index, .. }: Iteration, dst: Destination, done: Label) {
        let mark = self.mark();
        let length = self.get_named(object, "length", None);
        self.emit(JumpIfLess { when: false, lhs: index, rhs: length, target: done, slot: SLOT });
        self.emit(GetKeyedProperty { dst: dst.unwrap_or(length), object, key: index, slot: SLOT });
        self.emit(Inc { dst: index, src: index, slot: SLOT });
        self.release(mark);
    }

    /// Tells an unfinished iterator that it is no longer needed. After an exception, errors in that are ignored.
    pub fn close_iteration(&mut self, iteration: Iteration, after_exception: bool) {
        let close = if after_exception { "closeIteratorQuietly" } else { "closeIterator" };
        self.skip_if(
            |target| JumpIfNullish { when: true, value: iteration.state, target },
            |code| code.run_internal(close, &[Value(iteration.object)]),
        );
    }

    /// Emits the ways out of guarded code, each of which closes an iterator. `value` has the result or exception.
    pub fn close_on_exits(&mut self, guarded: Guarded, value: Register, close: impl Fn(&mut Self, bool)) {
        for (exit, stub) in guarded.stubs {
            self.bind(stub);
            close(self, false);
            self.take_exit(exit, value);
        }
        self.handler(guarded.range, value);
        close(self, true);
        self.emit(Throw { value });
    }

    fn close_async_iteration(&mut self, iteration: Iteration, after_exception: bool) {
        let close = |this: &mut Self| {
            let (mark, end) = (this.mark(), this.label());
            let value = this.get_named(iteration.object, "return", None);
            this.emit(JumpIfNullish { when: true, value, target: end });
            let arguments = RegisterList::default();
            this.emit(CallProperty { dst: value, callee: value, receiver: iteration.object, arguments, slot: SLOT });
            this.await_value(value, Some(value));
            this.require_result_object(value);
            this.bind(end);
            this.release(mark);
        };
        if after_exception { self.try_catch(close, |_, _| {}) } else { close(self) }
    }

    /// Evaluates what a loop walks over, into a register of its own.
    fn loop_subject(&mut self, left: &'a ForStatementLeft<'a>, right: &'a Expression<'a>) -> Register {
        let subject = self.temporary();
        match left {
            ForStatementLeft::VariableDeclaration(declaration) => {
                if declaration.declarations[0].init.is_some() {
                    self.variable_declaration(declaration);
                }
                self.in_scope(declaration.span.start, |this| this.evaluate_into(right, subject));
            }
            _ => self.evaluate_into(right, subject),
        }
        self.at(right.span());
        subject
    }

    /// One turn of a loop: binds `value` and runs the body.
    fn loop_turn(&mut self, start: u32, left: &'a ForStatementLeft<'a>, body: &'a Statement<'a>, value: Register) {
        let ForStatementLeft::VariableDeclaration(declaration) = left else {
            self.assign_value(Target::assignment(left.to_assignment_target(), None), value);
            return self.statement(body);
        };
        self.in_scope(start, |this| {
            this.disposing(disposal(declaration), |this| {
                disposal(declaration).into_iter().for_each(|is_async| this.add_resource(value, is_async));
                this.assign_value(
                    Target::binding(&declaration.declarations[0].id, None, BindingMode::of(declaration)),
                    value,
                );
                this.statement(body);
            });
        });
    }

    pub fn for_in(&mut self, statement: &'a ForInStatement<'a>, labels: LabelSet<'a>) {
        let object = self.loop_subject(&statement.left, &statement.right);
        let keys = self.produce(None, |dst| ForInPrepare { dst, object });
        let index = self.produce(None, |dst| LoadSmi { dst, value: 0 });
        self.breakable(LabelSet::new(), |this, end| {
            let header = this.loop_header();
            let key = this.produce(None, |dst| ForInNext { dst, object, keys, index });
            this.emit(JumpIfUndefined { when: true, value: key, target: end });
            this.loop_body(labels, |this| this.loop_turn(statement.span.start, &statement.left, &statement.body, key));
            this.at(statement.span).emit(JumpLoop { target: header });
        });
    }

    pub fn for_of(&mut self, statement: &'a ForOfStatement<'a>, labels: LabelSet<'a>) {
        let (is_async, source) = (statement.r#await, statement.right.span());
        // The subject's register goes on to hold each element, and at last a result or exception.
        let value = self.loop_subject(&statement.left, &statement.right);
        let iteration = if is_async {
            let text = self.quote(Some(source));
            let object = self.call_internal("getAsyncIterator", &[Value(value), Text(text)], None);
            Iteration { object, next: self.get_named(object, "next", None), index: object, state: object }
        } else {
            self.open_iteration(value, Some(source))
        };
        let close = if is_async { Self::close_async_iteration } else { Self::close_iteration };
        self.breakable(LabelSet::new(), |this, end| {
            let header = this.loop_header();
            if is_async {
                this.step_iterator(iteration, true, Some(value), end);
            } else {
                let (array, ready) = (this.label(), this.label());
                this.emit(JumpIfUndefined { when: true, value: iteration.state, target: array });
                this.step_iterator(iteration, false, Some(value), end);
                this.jump(ready);
                this.bind(array);
                this.step_array(iteration, Some(value), end);
                this.bind(ready);
            }
            let guarded = this.guarded(value, |this| {
                this.loop_body(labels, |this| {
                    this.loop_turn(statement.span.start, &statement.left, &statement.body, value)
                });
            });
            this.at(statement.span).emit(JumpLoop { target: header });
            this.at(source);
            this.close_on_exits(guarded, value, |this, threw| close(this, iteration, threw));
        });
    }
}
