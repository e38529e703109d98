//! Unary and binary operators.

use super::builder::Argument::Constant as Name;
use super::builder::{Label, Mark};
use super::{Destination, Generator, SLOT};
use crate::scope::{Binding, Location};
use crate::syntax;
use bytecode::{Binary, CompareOperator, Comparison, Instruction::*, Outcome, Register, Rhs, TypeName};
use oxc_ast::ast::*;
use oxc_span::GetSpan;
use smallvec::SmallVec;

/// A comparison with a constant that has a jump of its own, and needs no feedback.
#[derive(Clone, Copy)]
pub enum SimpleTest {
    Undefined,
    Null,
    Nullish,
    TypeOf(TypeName),
}

pub fn arithmetic(operator: BinaryOperator) -> Option<bytecode::BinaryOperator> {
    use bytecode::BinaryOperator::*;
    Some(match operator {
        BinaryOperator::Addition => Add,
        BinaryOperator::Subtraction => Sub,
        BinaryOperator::Multiplication => Mul,
        BinaryOperator::Division => Div,
        BinaryOperator::Remainder => Mod,
        BinaryOperator::Exponential => Exp,
        BinaryOperator::BitwiseAnd => BitwiseAnd,
        BinaryOperator::BitwiseOR => BitwiseOr,
        BinaryOperator::BitwiseXOR => BitwiseXor,
        BinaryOperator::ShiftLeft => ShiftLeft,
        BinaryOperator::ShiftRight => ShiftRight,
        BinaryOperator::ShiftRightZeroFill => ShiftRightLogical,
        _ => return None,
    })
}

/// The comparison, and whether the operator negates it.
fn comparison(operator: BinaryOperator) -> Option<(CompareOperator, bool)> {
    Some(match operator {
        BinaryOperator::Equality => (CompareOperator::Equal, false),
        BinaryOperator::Inequality => (CompareOperator::Equal, true),
        BinaryOperator::StrictEquality => (CompareOperator::StrictEqual, false),
        BinaryOperator::StrictInequality => (CompareOperator::StrictEqual, true),
        BinaryOperator::LessThan => (CompareOperator::Less, false),
        BinaryOperator::LessEqualThan => (CompareOperator::LessOrEqual, false),
        BinaryOperator::GreaterThan => (CompareOperator::Greater, false),
        BinaryOperator::GreaterEqualThan => (CompareOperator::GreaterOrEqual, false),
        _ => return None,
    })
}

impl<'a> Generator<'_, 'a> {
    /// From the operator that follows `left_end` to `end`.
    pub fn operator_span(&self, left_end: u32, end: u32) -> Span {
        Span::new(end - syntax::skip_trivia(&self.source[left_end as usize..end as usize]).len() as u32, end)
    }

    pub fn binary(&mut self, outermost: &'a BinaryExpression<'a>, dst: Destination) -> Register {
        let mut chain: SmallVec<_, 4> = [outermost].into();
        let mut first = outermost;
        while let Expression::BinaryExpression(left) = &first.left
            && arithmetic(left.operator).is_some()
        {
            first = left;
            chain.push(first);
        }
        // `2 * x` is `x * 2`, which has a shorter form.
        let commutes = matches!(
            first.operator,
            BinaryOperator::Multiplication | BinaryOperator::BitwiseAnd | BinaryOperator::BitwiseOR
        );
        let swap = commutes && self.small_integer_literal(&first.left).is_some();
        let (left, mut right) = if swap { (&first.right, Some(&first.left)) } else { (&first.left, None) };
        let mark = self.mark();
        let mut value = self.value_until(left, first.span.end);
        while let Some(it) = chain.pop() {
            let span = self.operator_span(it.left.span().end, it.span.end);
            let dst = dst.filter(|_| chain.is_empty());
            value = self.operate(it.operator, value, right.take().unwrap_or(&it.right), span, mark, dst);
        }
        value
    }

    /// Evaluates `right` and applies an operator. The result may reuse the registers taken since `mark`.
    pub fn operate(
        &mut self,
        operator: BinaryOperator,
        lhs: Register,
        right: &'a Expression<'a>,
        span: Span,
        mark: Mark,
        dst: Destination,
    ) -> Register {
        let encode = |dst, rhs| Binary { operator: arithmetic(operator)?, dst, lhs, rhs, slot: SLOT }.encode();
        let constant = self.small_integer_literal(right).map(Rhs::Smi).filter(|&rhs| encode(lhs, rhs).is_some());
        let rhs = constant.unwrap_or_else(|| Rhs::Register(self.value(right)));
        let dst = self.at(span).output(mark, dst);
        match (encode(dst, rhs), comparison(operator), rhs) {
            (Some(instruction), ..) => self.emit(instruction),
            (_, Some((operator, negated)), _) => {
                let outcome = Outcome::Store(dst);
                self.emit(
                    Comparison { operator, lhs, rhs, outcome, slot: SLOT }.encode().expect("registers always encode"),
                );
                if negated {
                    self.emit(LogicalNot { dst, src: dst });
                }
            }
            (.., Rhs::Register(object)) if operator.is_in() => self.emit(TestIn { dst, key: lhs, object, slot: SLOT }),
            (.., Rhs::Register(constructor)) => self.emit(TestInstanceOf { dst, value: lhs, constructor, slot: SLOT }),
            (.., Rhs::Smi(_)) => unreachable!("a constant is chosen only where it encodes"),
        }
        dst
    }

    /// Recognizes `x === undefined`, `x == null`, `typeof x === "string"` and their like, and returns `x` too.
    pub fn simple_test(&self, it: &'a BinaryExpression<'a>) -> Option<(SimpleTest, &'a Expression<'a>)> {
        let is_strict =
            comparison(it.operator).filter(|_| it.operator.is_equality())?.0 == CompareOperator::StrictEqual;
        let (left, right) = (it.left.get_inner_expression(), it.right.get_inner_expression());
        [(left, right), (right, left)].into_iter().find_map(|(subject, constant)| match (subject, constant) {
            (Expression::UnaryExpression(unary), Expression::StringLiteral(name)) if unary.operator.is_typeof() => {
                let type_name = TypeName::ALL.into_iter().find(|it| name.value == it.as_str())?;
                Some((SimpleTest::TypeOf(type_name), &unary.argument))
            }
            _ if constant.is_null() => Some((if is_strict { SimpleTest::Null } else { SimpleTest::Nullish }, subject)),
            _ if self.is_undefined(constant) => {
                Some((if is_strict { SimpleTest::Undefined } else { SimpleTest::Nullish }, subject))
            }
            _ => None,
        })
    }

    /// Emits a fused compare-and-branch, or returns false if the operator has none.
    pub fn branch_on_comparison(&mut self, it: &'a BinaryExpression<'a>, when: bool, target: Label) -> bool {
        let Some((operator, negated)) = comparison(it.operator) else { return false };
        let when = when != negated;
        let instruction = match self.simple_test(it) {
            Some((SimpleTest::Undefined, subject)) => JumpIfUndefined { when, value: self.value(subject), target },
            Some((SimpleTest::Null, subject)) => JumpIfNull { when, value: self.value(subject), target },
            Some((SimpleTest::Nullish, subject)) => JumpIfNullish { when, value: self.value(subject), target },
            Some((SimpleTest::TypeOf(name), subject)) => {
                JumpIfTypeOf { when, value: self.typeof_operand(subject), type_name: name as u16, target }
            }
            None => {
                let (lhs, outcome) = (self.value_until(&it.left, it.span.end), Outcome::Jump { when, target });
                let encode = |rhs| Comparison { operator, lhs, rhs, outcome, slot: SLOT }.encode();
                let short = self.small_integer_literal(&it.right).and_then(|rhs| encode(Rhs::Smi(rhs)));
                short.or_else(|| encode(Rhs::Register(self.value(&it.right)))).expect("registers always encode")
            }
        };
        let span = self.operator_span(it.left.span().end, it.span.end);
        self.at(span).emit(instruction);
        true
    }

    fn typeof_operand(&mut self, operand: &'a Expression<'a>) -> Register {
        let Some(id) = operand.get_identifier_reference() else { return self.value(operand) };
        let reference = self.reference(id.name.as_str(), id.span);
        self.load_reference(reference, true, None)
    }

    pub fn unary(&mut self, unary: &'a UnaryExpression<'a>, dst: Destination) -> Register {
        let mark = self.mark();
        let src = match (unary.operator, &unary.argument) {
            (UnaryOperator::UnaryNegation, Expression::NumericLiteral(number)) => {
                return self.load_constant(bytecode::Constant::Number(-number.value), dst);
            }
            (UnaryOperator::LogicalNot, Expression::NumericLiteral(number)) => {
                return self.produce(dst, |dst| LoadBoolean { value: number.value == 0.0, dst });
            }
            (UnaryOperator::Void, argument) => {
                self.effect(argument);
                return self.load_undefined(dst);
            }
            (UnaryOperator::Delete, argument) => return self.delete(argument, dst),
            (UnaryOperator::Typeof, argument) => self.typeof_operand(argument),
            (_, argument) => self.value(argument),
        };
        let dst = self.at(unary.span).output(mark, dst);
        self.emit(match unary.operator {
            UnaryOperator::UnaryPlus => ToNumber { dst, src, slot: SLOT },
            UnaryOperator::UnaryNegation => Negate { dst, src, slot: SLOT },
            UnaryOperator::BitwiseNot => BitwiseNot { dst, src, slot: SLOT },
            UnaryOperator::LogicalNot => LogicalNot { dst, src },
            _ => TypeOf { dst, src },
        });
        dst
    }

    fn delete(&mut self, argument: &'a Expression<'a>, dst: Destination) -> Register {
        let (argument, dst) = (argument.get_inner_expression(), dst.unwrap_or_else(|| self.temporary()));
        let succeed = |dst| LoadBoolean { value: true, dst };
        match argument {
            Expression::Identifier(id) => self.delete_name(id, dst),
            Expression::ChainExpression(chain) if let Some(member) = chain.expression.as_member_expression() => {
                self.optional_chain(Some(dst), succeed, |this, dst| this.delete_member(member, dst));
            }
            _ if let Some(member) = argument.as_member_expression() => self.delete_member(member, dst),
            _ => {
                self.effect(argument);
                self.emit(succeed(dst));
            }
        }
        dst
    }

    fn delete_member(&mut self, member: &'a MemberExpression<'a>, dst: Register) {
        if member.object().is_super() {
            self.member_place(member, member.span().end);
            return self.throw_reference_error("Unsupported reference to 'super'");
        }
        let object = self.value_until(member.object(), member.span().end);
        self.check_optional(member.optional(), object);
        let key = match member {
            MemberExpression::ComputedMemberExpression(it) => self.value(&it.expression),
            _ => {
                let constant = self.string(member.static_property_name().expect("private names cannot be deleted"));
                self.produce(None, |dst| LoadConstant { dst, constant })
            }
        };
        let strict = self.is_strict();
        self.at(member.span()).emit(DeleteProperty { strict, dst, object, key });
    }

    fn delete_name(&mut self, id: &IdentifierReference<'a>, dst: Register) {
        let (reference, name) = (self.reference(id.name.as_str(), id.span), self.name(id.name.as_str()));
        let delete_declared = |this: &mut Self| match reference.binding {
            Binding::Variable { id, .. } if this.analysis[id].location != Location::Global => {
                this.emit(LoadBoolean { value: false, dst })
            }
            _ => _ = this.call_internal("deleteGlobal", &[Name(name)], Some(dst)),
        };
        let Some(dynamic) = reference.dynamic else { return delete_declared(self) };
        let delete_found = |this: &mut Self| {
            let key = this.produce(None, |dst| LoadConstant { dst, constant: name });
            this.emit(DeleteProperty { strict: false, dst, object: dynamic.holder, key });
        };
        self.dynamic_or_static(dynamic.holder, delete_found, delete_declared);
    }
}
