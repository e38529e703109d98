//! Calls, in all their forms.

use super::assignment::{Key, Place};
use super::builder::Argument::{Int, Value};
use super::builder::Mark;
use super::{Destination, Generator, SLOT};
use crate::scope::{Aliasing, Binding, FunctionNode, hidden};
use crate::syntax;
use bytecode::{Constant, Instruction::*, Register, RegisterList, TypeName};
use oxc_ast::ast::*;
use oxc_span::GetSpan;

/// A call with more arguments than this passes them in an array, to keep frames small.
const MAX_LISTED_ARGUMENTS: usize = 256;

#[derive(Clone, Copy)]
enum Arguments {
    List(RegisterList),
    Array(Register),
}

#[derive(Clone, Copy)]
struct Callee {
    function: Register,
    receiver: Option<Register>,
    /// The callee's text.
    span: Span,
    /// Where errors point: at `b` in `a.b()`.
    position: u32,
}

impl<'a> Generator<'_, 'a> {
    /// Evaluates a function and its receiver, which must last until `end`.
    fn callee(&mut self, expression: &'a Expression<'a>, end: u32) -> Callee {
        let (inner, span) = (expression.get_inner_expression(), expression.span());
        let place = match inner {
            Expression::Identifier(id) => Place::Name(self.reference(id.name.as_str(), id.span)),
            Expression::ChainExpression(chain) if let Some(member) = chain.expression.as_member_expression() => {
                // In `(a?.b)()` the parentheses end the chain, but `a` is still the receiver.
                let receiver = self.load_undefined(None);
                let function = self.optional_chain(
                    None,
                    |dst| LoadUndefined { dst },
                    |this, dst| {
                        let place = this.member_place(member, end);
                        this.load(place, Some(dst));
                        this.receiver_of(place).into_iter().for_each(|object| this.copy(receiver, object));
                    },
                );
                return Callee { function, receiver: Some(receiver), span, position: span.start };
            }
            _ if let Some(member) = inner.as_member_expression() => self.member_place(member, end),
            _ => return Callee { function: self.value_until(inner, end), receiver: None, span, position: span.end },
        };
        let function = self.load(place, None);
        let position = self.span().start;
        Callee { function: self.preserve(function, span.end, end), receiver: self.receiver_of(place), span, position }
    }

    fn receiver_of(&mut self, place: Place) -> Option<Register> {
        match place {
            Place::Property { object, .. } | Place::Branded { object, .. } => Some(object),
            Place::Super { receiver, .. } => Some(receiver),
            Place::Name(reference) => match reference.binding {
                Binding::Member(object) => Some(self.load_variable(object, None)),
                _ => reference.dynamic.map(|dynamic| dynamic.receiver),
            },
            Place::Uninitialized(_) => None,
        }
    }

    /// Evaluates expressions into consecutive registers.
    pub fn register_list(&mut self, values: impl Iterator<Item = &'a Expression<'a>> + Clone) -> RegisterList {
        self.variables_in_a_row(values.clone()).unwrap_or_else(|| self.fresh_register_list(values))
    }

    pub fn fresh_register_list(&mut self, values: impl Iterator<Item = &'a Expression<'a>>) -> RegisterList {
        let first = self.mark();
        for value in values {
            let register = self.temporary();
            self.evaluate_into(value, register);
        }
        self.list_since(first)
    }

    /// Finds the values already in place, as those of `f(a, b)` often are.
    fn variables_in_a_row(&self, values: impl Iterator<Item = &'a Expression<'a>>) -> Option<RegisterList> {
        let mut list = RegisterList::default();
        for value in values {
            let (name, position) = match value {
                Expression::Identifier(id) => (id.name.as_str(), id.span.start),
                Expression::ThisExpression(this) => (hidden::THIS, this.span.start),
                _ => return None,
            };
            let Binding::Variable { id, may_be_hole: false } = self.static_binding(name, position)? else {
                return None;
            };
            let register = self.registers.get(&id).filter(|it| list.count == 0 || it.0 == list.first + list.count)?;
            list = RegisterList { first: register.0 - list.count, count: list.count + 1 };
        }
        Some(list)
    }

    fn arguments(&mut self, arguments: &'a [Argument<'a>]) -> Arguments {
        match arguments {
            [Argument::SpreadElement(spread)] => {
                let (array, is_plain) = (self.temporary(), self.label());
                self.evaluate_into(&spread.argument, array);
                self.at(spread.span).emit(JumpIfPlainArray { when: true, value: array, target: is_plain, slot: SLOT });
                let copy = self.empty_array();
                self.spread_into(copy, array, spread);
                self.copy(array, copy);
                self.bind(is_plain);
                Arguments::Array(array)
            }
            _ if arguments.len() > MAX_LISTED_ARGUMENTS || arguments.iter().any(Argument::is_spread) => {
                Arguments::Array(self.arguments_array(arguments))
            }
            _ => Arguments::List(self.register_list(arguments.iter().map(Argument::to_expression))),
        }
    }

    fn arguments_array(&mut self, arguments: &'a [Argument<'a>]) -> Register {
        self.build_array(&arguments.iter().map(Into::into).collect::<Vec<_>>(), None)
    }

    fn emit_plain_call(
        &mut self,
        callee: Callee,
        arguments: Arguments,
        end: u32,
        mark: Mark,
        dst: Destination,
    ) -> Register {
        let Callee { function, mut receiver, span, position } = callee;
        if let (Arguments::Array(_), None) = (arguments, receiver) {
            receiver = Some(self.load_undefined(None));
        }
        let dst = self.at(Span::new(position, end)).output(mark, dst);
        let instruction = match (arguments, receiver) {
            (Arguments::List(arguments), None) => {
                CallUndefinedReceiver { dst, callee: function, arguments, slot: SLOT }
            }
            (Arguments::List(arguments), Some(receiver)) => {
                CallProperty { dst, callee: function, receiver, arguments, slot: SLOT }
            }
            (Arguments::Array(array), receiver) => {
                CallWithSpread { dst, callee: function, receiver: receiver.unwrap_or(dst), array, slot: SLOT }
            }
        };
        self.emit_call(instruction, span);
        dst
    }

    pub fn call(&mut self, call: &'a CallExpression<'a>, dst: Destination) -> Register {
        if call.callee.is_super() {
            return self.super_call(call, dst);
        }
        if syntax::is_direct_eval(call) {
            return self.possibly_eval(call, dst);
        }
        let mark = self.mark();
        let callee = self.callee(&call.callee, call.span.end);
        self.check_optional(call.optional, callee.function);
        if self.function.aliasing == Aliasing::OnDemand
            && let Some(forwarding) = syntax::forwarding(call)
        {
            self.alias_arguments_unless_built_in(callee, forwarding);
        }
        let arguments = self.arguments(&call.arguments);
        self.emit_plain_call(callee, arguments, call.span.end, mark, dst)
    }

    fn alias_arguments_unless_built_in(&mut self, callee: Callee, forwarding: syntax::Forwarding) {
        let (mark, is_other, end) = (self.mark(), self.label(), self.label());
        for (lhs, expected) in
            [(callee.function, forwarding.method)].into_iter().chain(callee.receiver.zip(forwarding.receiver))
        {
            let rhs = self.load_internal(expected, None);
            self.emit(JumpIfStrictEqual { when: false, lhs, rhs, target: is_other, slot: SLOT });
            self.release(mark);
        }
        self.jump(end);
        self.bind(is_other);
        self.map_arguments();
        self.bind(end);
    }

    /// `eval(text)` sees the caller's variables, but only if `eval` turns out to be the real one.
    fn possibly_eval(&mut self, call: &'a CallExpression<'a>, dst: Destination) -> Register {
        let (result, is_other, end) = (self.scratch(dst), self.label(), self.label());
        let mark = self.mark();
        let callee = self.callee(&call.callee, call.span.end);
        let array = self.arguments_array(&call.arguments);
        let real = self.at(call.span).load_internal("eval", None);
        self.emit(JumpIfStrictEqual { when: false, lhs: callee.function, rhs: real, target: is_other, slot: SLOT });
        self.call_internal("firstElement", &[Value(array)], Some(result));
        self.emit(JumpIfTypeOf { when: false, value: result, type_name: TypeName::String as u16, target: end });
        let arguments = [Value(result), Value(Register::CALLEE), Int(self.scope.0 as i32), Value(self.context)];
        let code = self.call_internal("compileDirectEval", &arguments, None);
        self.emit(CallUndefinedReceiver { dst: result, callee: code, arguments: RegisterList::default(), slot: SLOT });
        self.jump(end);
        self.bind(is_other);
        self.emit_plain_call(callee, Arguments::Array(array), call.span.end, mark, Some(result));
        self.bind(end);
        self.deliver(result, dst)
    }

    fn emit_construct(
        &mut self,
        callee: Register,
        new_target: Register,
        arguments: Arguments,
        text: Span,
        dst: Register,
    ) {
        let instruction = match arguments {
            Arguments::List(arguments) => Construct { dst, callee, new_target, arguments, slot: SLOT },
            Arguments::Array(array) => ConstructWithSpread { dst, callee, new_target, array, slot: SLOT },
        };
        self.emit_call(instruction, text);
    }

    pub fn construct(&mut self, new: &'a NewExpression<'a>, dst: Destination) -> Register {
        let mark = self.mark();
        let callee = self.value_until(&new.callee, new.span.end);
        let arguments = self.arguments(&new.arguments);
        let dst = self.at(new.span).output(mark, dst);
        self.emit_construct(callee, callee, arguments, new.callee.span(), dst);
        dst
    }

    fn super_call(&mut self, call: &'a CallExpression<'a>, dst: Destination) -> Register {
        let instance = self.scratch(dst);
        let constructor = self.load_hidden(self.scope, hidden::CALLEE, None);
        self.emit(GetPrototype { dst: instance, object: constructor });
        let arguments = self.arguments(&call.arguments);
        let new_target = self.load_hidden(self.scope, hidden::NEW_TARGET, None);
        self.at(call.span);
        self.emit_construct(instance, new_target, arguments, call.callee.span(), instance);
        let this = self.nearest(self.scope, hidden::THIS).expect("a derived constructor has `this`");
        let value = self.load_variable(this, None);
        self.skip_if(
            |target| JumpIfHole { when: true, value, target },
            |code| code.throw_reference_error("Super constructor may only be called once"),
        );
        self.initialize(this, instance);
        self.initialize_fields(instance);
        if let FunctionNode::Constructor(class) = self.function.node {
            self.assign_parameter_properties(class, instance);
        }
        self.deliver(instance, dst)
    }

    pub fn tagged_template(&mut self, it: &'a TaggedTemplateExpression<'a>, dst: Destination) -> Register {
        let mark = self.mark();
        let callee = self.callee(&it.tag, it.span.end);
        let first = self.mark();
        let cooked = it.quasi.quasis.iter().map(syntax::cooked_text).collect();
        let raw = it.quasi.quasis.iter().map(|quasi| syntax::text(&quasi.value.raw)).collect();
        self.load_constant(Constant::TemplateObject { cooked, raw }, None);
        self.fresh_register_list(it.quasi.expressions.iter());
        self.emit_plain_call(callee, Arguments::List(self.list_since(first)), it.span.end, mark, dst)
    }

    /// `%Name(...)`
    pub fn intrinsic(&mut self, it: &'a V8IntrinsicExpression<'a>, dst: Destination) -> Register {
        if self.is_self_hosted
            && let Some(result) = self.inline_intrinsic(it, dst)
        {
            return result;
        }
        let mark = self.mark();
        let name = self.constant(Constant::String(syntax::text(&format!("%{}", it.name.name))));
        let function = self.produce(None, |dst| LoadInternal { dst, name, slot: SLOT });
        let arguments = self.arguments(&it.arguments);
        let callee = Callee { function, receiver: None, span: it.name.span, position: it.span.start };
        self.emit_plain_call(callee, arguments, it.span.end, mark, dst)
    }

    /// The intrinsics by which built-ins reach instructions that JavaScript has no syntax for.
    fn inline_intrinsic(&mut self, it: &'a V8IntrinsicExpression<'a>, dst: Destination) -> Option<Register> {
        let (mark, end) = (self.mark(), it.span.end);
        let operand = |this: &mut Self, argument: &'a Argument<'a>| this.value_until(argument.to_expression(), end);
        Some(match (it.name.name.as_str(), &it.arguments[..]) {
            ("Call", [function, receiver, arguments @ ..]) => {
                let span = function.span();
                let callee = Callee {
                    function: operand(self, function),
                    receiver: Some(operand(self, receiver)),
                    span,
                    position: it.span.start,
                };
                let arguments = self.arguments(arguments);
                self.emit_plain_call(callee, arguments, end, mark, dst)
            }
            ("Resume", [coroutine, value, mode]) => {
                let [coroutine, value, mode] = [coroutine, value, mode].map(|argument| operand(self, argument));
                self.produce(dst, |dst| Resume { dst, coroutine, value, mode })
            }
            ("DefineElement", [object, key, value]) => {
                let [object, key, value] = [object, key, value].map(|argument| operand(self, argument));
                self.define(object, Key::Computed(key), value);
                self.deliver(value, dst)
            }
            ("DefineField", [Argument::PrivateFieldExpression(field), value]) => {
                let (object, value) = (self.value_until(&field.object, end), operand(self, value));
                let key = self.private_key(&field.field).0;
                self.define(object, Key::Computed(key), value);
                self.deliver(value, dst)
            }
            ("ToString", [value]) => {
                let src = operand(self, value);
                self.produce(dst, |dst| ToString { dst, src, slot: SLOT })
            }
            _ => {
                self.intrinsic_test(it)?;
                self.boolean_from(dst, |this, target| _ = this.branch_on_intrinsic(it, false, target))
            }
        })
    }

    fn intrinsic_test(
        &self,
        it: &V8IntrinsicExpression,
    ) -> Option<fn(bool, Register, bytecode::Offset) -> bytecode::Instruction> {
        match it.name.name.as_str() {
            _ if !self.is_self_hosted || it.arguments.len() != 1 => None,
            "IsObject" => Some(|when, value, target| JumpIfObject { when, value, target }),
            "IsCallable" => {
                Some(|when, value, target| JumpIfTypeOf { when, value, type_name: TypeName::Function as u16, target })
            }
            "IsPlainArray" => Some(|when, value, target| JumpIfPlainArray { when, value, target, slot: SLOT }),
            _ => None,
        }
    }

    /// Emits the jump for an intrinsic that is a test, or returns false if it is none.
    pub fn branch_on_intrinsic(
        &mut self,
        it: &'a V8IntrinsicExpression<'a>,
        when: bool,
        target: bytecode::Offset,
    ) -> bool {
        let Some(jump) = self.intrinsic_test(it) else { return false };
        let value = self.value(it.arguments[0].to_expression());
        self.emit(jump(when, value, target));
        true
    }
}
