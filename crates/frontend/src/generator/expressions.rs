//! The four ways to compile an expression: for its value, into a register, for its effects, or for a branch.

use super::builder::Argument::{Text, Value};
use super::builder::{Label, small_integer};
use super::{Destination, Generator, SLOT};
use crate::scope::{Binding, hidden};
use crate::syntax;
use bytecode::{Constant, Instruction::*, Register};
use oxc_ast::ast::*;
use oxc_span::GetSpan;

impl<'a> Generator<'_, 'a> {
    /// The result may be a variable's own register, which the caller must not write.
    pub fn value(&mut self, expression: &'a Expression<'a>) -> Register {
        self.expression(expression, None)
    }

    /// A value that must stay as it is while the source up to `end` runs.
    pub fn value_until(&mut self, expression: &'a Expression<'a>, end: u32) -> Register {
        let value = self.value(expression);
        self.preserve(value, expression.span().end, end)
    }

    pub fn evaluate_into(&mut self, expression: &'a Expression<'a>, dst: Register) {
        self.expression(expression, Some(dst));
    }

    pub fn expression(&mut self, expression: &'a Expression<'a>, dst: Destination) -> Register {
        let mark = self.mark();
        let result = self.dispatch(expression.get_inner_expression(), dst);
        self.release_except(mark, result);
        result
    }

    fn dispatch(&mut self, expression: &'a Expression<'a>, dst: Destination) -> Register {
        use Expression::*;
        let span = expression.span();
        self.at(span);
        match expression {
            Identifier(it) => {
                let reference = self.reference(it.name.as_str(), span);
                self.load_reference(reference, false, dst)
            }
            ThisExpression(_) => self.load_this(span, dst),
            NewTarget(_) => self.load_hidden(self.scope, hidden::NEW_TARGET, dst),
            BooleanLiteral(it) => self.produce(dst, |dst| LoadBoolean { value: it.value, dst }),
            NullLiteral(_) => self.produce(dst, |dst| LoadNull { dst }),
            NumericLiteral(it) => self.load_constant(Constant::Number(it.value), dst),
            BigIntLiteral(it) => self.load_constant(Constant::BigInt(it.value.as_str().into()), dst),
            StringLiteral(it) => {
                let constant = self.string(it.value);
                self.produce(dst, |dst| LoadConstant { dst, constant })
            }
            RegExpLiteral(it) => self.call_internal(
                "createRegExp",
                &[Text(&it.regex.pattern.text), Text(&it.regex.flags.to_string())],
                dst,
            ),
            TemplateLiteral(it) => self.template(it, dst),
            ArrayExpression(it) => self.array_literal(it, dst),
            ObjectExpression(it) => self.object_literal(it, dst),
            FunctionExpression(_) | ArrowFunctionExpression(_) => {
                self.closure(self.analysis.function_at[&span.start], dst)
            }
            ClassExpression(it) => self.class(it, None, dst),
            StaticMemberExpression(_) | ComputedMemberExpression(_) | PrivateFieldExpression(_) => {
                self.member(expression, dst)
            }
            ChainExpression(it) => {
                self.optional_chain(dst, |dst| LoadUndefined { dst }, |this, dst| this.chain_element(it, dst))
            }
            CallExpression(it) => self.call(it, dst),
            NewExpression(it) => self.construct(it, dst),
            TaggedTemplateExpression(it) => self.tagged_template(it, dst),
            V8IntrinsicExpression(it) => self.intrinsic(it, dst),
            AssignmentExpression(it) => self.assignment(it, dst),
            UpdateExpression(it) => self.update(it, it.prefix, dst),
            UnaryExpression(it) => self.unary(it, dst),
            BinaryExpression(it) if self.simple_test(it).is_some() => {
                self.boolean_from(dst, |this, target| this.branch(expression, false, target))
            }
            BinaryExpression(it) => self.binary(it, dst),
            LogicalExpression(it) => self.logical(it, dst),
            PrivateInExpression(it) => self.private_in(it, dst),
            ConditionalExpression(it) => self.conditional(it, dst),
            SequenceExpression(it) => {
                let last = self.all_but_last(it);
                self.expression(last, dst)
            }
            AwaitExpression(it) => {
                let value = self.value(&it.argument);
                self.at(span);
                self.await_value(value, dst)
            }
            YieldExpression(it) => self.yield_expression(it, dst),
            ImportMeta(_) => {
                let module = self.load_hidden(self.scope, hidden::MODULE, None);
                self.call_internal("importMeta", &[Value(module)], dst)
            }
            ImportExpression(it) => {
                let specifier = self.value_until(&it.source, span.end);
                let options =
                    it.options.as_ref().map(|options| self.value(options)).unwrap_or_else(|| self.load_undefined(None));
                self.at(span).call_internal(
                    "importDynamically",
                    &[Value(Register::CALLEE), Value(specifier), Value(options)],
                    dst,
                )
            }
            Super(_) | JSXElement(_) | JSXFragment(_) => unreachable!("the parser allows no such expression"),
            ParenthesizedExpression(_)
            | TSAsExpression(_)
            | TSSatisfiesExpression(_)
            | TSTypeAssertion(_)
            | TSNonNullExpression(_)
            | TSInstantiationExpression(_) => unreachable!("wrappers are removed"),
        }
    }

    pub fn effect(&mut self, expression: &'a Expression<'a>) {
        let mark = self.mark();
        match expression.get_inner_expression() {
            Expression::AssignmentExpression(it) if self.assign_in_parallel(it).is_some() => {}
            Expression::UpdateExpression(update) => _ = self.update(update, true, None),
            Expression::SequenceExpression(sequence) => sequence.expressions.iter().for_each(|each| self.effect(each)),
            Expression::LogicalExpression(logical) if logical.operator != LogicalOperator::Coalesce => {
                let (end, operands) = (self.label(), logical_operands(logical));
                operands[..operands.len() - 1].iter().for_each(|each| self.branch(each, logical.operator.is_or(), end));
                self.effect(&logical.right);
                self.bind(end);
            }
            Expression::ConditionalExpression(it) => {
                self.either(&it.test, |this| this.effect(&it.consequent), |this| this.effect(&it.alternate))
            }
            other if other.is_literal() => {}
            other => _ = self.value(other),
        }
        self.release(mark);
    }

    /// Jumps to `target` if the expression's truthiness equals `when`.
    pub fn branch(&mut self, expression: &'a Expression<'a>, when: bool, target: Label) {
        let (mark, expression) = (self.mark(), expression.get_inner_expression());
        match expression {
            Expression::BooleanLiteral(it) if it.value != when => {}
            Expression::NumericLiteral(it) if (it.value != 0.0) != when => {}
            Expression::BooleanLiteral(_) | Expression::NumericLiteral(_) => self.jump(target),
            Expression::UnaryExpression(it) if it.operator.is_not() => self.branch(&it.argument, !when, target),
            Expression::SequenceExpression(it) => {
                let last = self.all_but_last(it);
                self.branch(last, when, target);
            }
            Expression::LogicalExpression(it) if it.operator != LogicalOperator::Coalesce => {
                // The truthiness with which one operand settles the whole.
                let (settles, end, operands) = (it.operator.is_or(), self.label(), logical_operands(it));
                let settled = if settles == when { target } else { end };
                operands[..operands.len() - 1].iter().for_each(|each| self.branch(each, settles, settled));
                self.branch(&it.right, when, target);
                self.bind(end);
            }
            Expression::BinaryExpression(it) if self.branch_on_comparison(it, when, target) => {}
            Expression::V8IntrinsicExpression(it) if self.branch_on_intrinsic(it, when, target) => {}
            _ => {
                let value = self.value(expression);
                self.at(expression.span()).emit(JumpIfTruthy { when, value, target });
            }
        }
        self.release(mark);
    }

    fn all_but_last(&mut self, sequence: &'a SequenceExpression<'a>) -> &'a Expression<'a> {
        let (last, others) = sequence.expressions.split_last().expect("a sequence has operands");
        others.iter().for_each(|each| self.effect(each));
        last
    }

    fn either(&mut self, test: &'a Expression<'a>, then: impl FnOnce(&mut Self), otherwise: impl FnOnce(&mut Self)) {
        let (is_false, end) = (self.label(), self.label());
        self.branch(test, false, is_false);
        then(self);
        self.jump(end);
        self.bind(is_false);
        otherwise(self);
        self.bind(end);
    }

    /// The value of a test that exists only as a jump.
    pub fn boolean_from(&mut self, dst: Destination, jump_if_false: impl FnOnce(&mut Self, Label)) -> Register {
        let (dst, is_false, end) = (dst.unwrap_or_else(|| self.temporary()), self.label(), self.label());
        jump_if_false(self, is_false);
        self.emit(LoadBoolean { value: true, dst });
        self.jump(end);
        self.bind(is_false);
        self.emit(LoadBoolean { value: false, dst });
        self.bind(end);
        dst
    }

    fn conditional(&mut self, it: &'a ConditionalExpression<'a>, dst: Destination) -> Register {
        let dst = dst.unwrap_or_else(|| self.temporary());
        self.either(
            &it.test,
            |this| this.evaluate_into(&it.consequent, dst),
            |this| this.evaluate_into(&it.alternate, dst),
        );
        dst
    }

    fn logical(&mut self, logical: &'a LogicalExpression<'a>, dst: Destination) -> Register {
        let (value, end, operands) = (self.scratch(dst), self.label(), logical_operands(logical));
        for operand in &operands[..operands.len() - 1] {
            self.evaluate_into(operand, value);
            self.jump_if_settled(logical.operator, value, end);
        }
        self.evaluate_into(&logical.right, value);
        self.bind(end);
        self.deliver(value, dst)
    }

    /// Jumps if `value`, on the left of the operator, is the result.
    pub fn jump_if_settled(&mut self, operator: LogicalOperator, value: Register, target: Label) {
        self.emit(match operator {
            LogicalOperator::Coalesce => JumpIfNullish { when: false, value, target },
            _ => JumpIfTruthy { when: operator.is_or(), value, target },
        });
    }

    /// Compiles a chain with `?.` in it. `cut_short` gives the result when one of them meets `null` or `undefined`.
    pub fn optional_chain(
        &mut self,
        dst: Destination,
        cut_short: impl FnOnce(Register) -> bytecode::Instruction,
        chain: impl FnOnce(&mut Self, Register),
    ) -> Register {
        let (dst, nullish, end) = (dst.unwrap_or_else(|| self.temporary()), self.label(), self.label());
        let outer = self.short_circuit.replace(nullish);
        chain(self, dst);
        self.short_circuit = outer;
        self.jump(end);
        self.bind(nullish);
        self.emit(cut_short(dst));
        self.bind(end);
        dst
    }

    pub fn chain_element(&mut self, chain: &'a ChainExpression<'a>, dst: Register) {
        match &chain.expression {
            ChainElement::CallExpression(call) => _ = self.call(call, Some(dst)),
            ChainElement::TSNonNullExpression(cast) => self.evaluate_into(&cast.expression, dst),
            member => _ = self.load_member(member.to_member_expression(), Some(dst)),
        }
    }

    pub fn check_optional(&mut self, is_optional: bool, value: Register) {
        if let Some(target) = self.short_circuit.filter(|_| is_optional) {
            self.emit(JumpIfNullish { when: true, value, target });
        }
    }

    fn member(&mut self, expression: &'a Expression<'a>, dst: Destination) -> Register {
        match self.analysis.const_enum_value(self.scope, expression).or_else(|| self.well_known_symbol(expression)) {
            Some(constant) => self.load_constant(constant, dst),
            None => self.load_member(expression.to_member_expression(), dst),
        }
    }

    /// In a built-in, `Symbol.iterator` and its like are constants.
    pub fn well_known_symbol(&self, expression: &Expression) -> Option<Constant> {
        let Expression::StaticMemberExpression(member) = expression else { return None };
        (self.is_self_hosted && member.object.is_specific_id("Symbol"))
            .then(|| Constant::WellKnownSymbol(member.property.name.as_str().into()))
    }

    fn private_in(&mut self, test: &'a PrivateInExpression<'a>, dst: Destination) -> Register {
        let mark = self.mark();
        let (object, key) = (self.value(&test.right), self.private_key(&test.left).0);
        let dst = self.output(mark, dst);
        self.at(test.span).produce(Some(dst), |dst| TestIn { dst, key, object, slot: SLOT })
    }

    pub fn string(&mut self, value: oxc_str::JSStr<'a>) -> bytecode::ConstantIndex {
        match value.as_str() {
            Some(name) => self.name(name),
            None => self.constant(Constant::String(syntax::literal_text(value))),
        }
    }

    /// The value of `1`, `-1` or a numeric member of a `const enum`.
    pub fn number_literal(&self, expression: &Expression<'a>) -> Option<Constant> {
        match expression.get_inner_expression() {
            Expression::NumericLiteral(number) => Some(Constant::Number(number.value)),
            Expression::Identifier(id) => {
                let &number = self.analysis.numbers.get(id.name.as_str())?;
                (self.static_binding(id.name.as_str(), id.span.start)? == Binding::Global)
                    .then_some(Constant::Number(number))
            }
            Expression::UnaryExpression(unary) => match (unary.operator, &unary.argument) {
                (UnaryOperator::UnaryNegation, Expression::NumericLiteral(number)) => {
                    Some(Constant::Number(-number.value))
                }
                _ => None,
            },
            other => self.analysis.const_enum_value(self.scope, other).filter(|it| matches!(it, Constant::Number(_))),
        }
    }

    pub fn small_integer_literal(&self, expression: &Expression<'a>) -> Option<i32> {
        small_integer(&self.number_literal(expression)?)
    }

    pub fn is_undefined(&self, expression: &Expression<'a>) -> bool {
        match expression {
            Expression::Identifier(id) if id.name == "undefined" => {
                self.static_binding("undefined", id.span.start) == Some(Binding::Global)
            }
            _ => expression.is_void_0(),
        }
    }
}

/// The operands of `a && b && c`, which the tree nests to the left.
fn logical_operands<'a>(mut logical: &'a LogicalExpression<'a>) -> smallvec::SmallVec<&'a Expression<'a>, 4> {
    let mut operands = smallvec::SmallVec::from([&logical.right]);
    while let Expression::LogicalExpression(left) = &logical.left
        && left.operator == logical.operator
    {
        logical = left;
        operands.push(&logical.right);
    }
    operands.push(&logical.left);
    operands.reverse();
    operands
}
