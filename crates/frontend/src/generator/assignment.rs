//! Places: things that can be read and assigned to. A place's parts are evaluated once, so `a[i()] += 1` calls `i` once.

use super::builder::Argument::{Flag, Value};
use super::patterns::Target;
use super::variables::Reference;
use super::{Destination, Generator, SLOT};
use crate::scope::{VariableId, VariableKind, hidden};
use crate::syntax;
use bytecode::{Constant, ConstantIndex, Instruction::*, Register};
use oxc_ast::ast::*;
use oxc_span::GetSpan;

#[derive(Clone, Copy)]
pub enum Key {
    Named(ConstantIndex),
    Computed(Register),
}

#[derive(Clone, Copy)]
pub enum Place<'a> {
    Name(Reference<'a>),
    /// A variable at its declaration.
    Uninitialized(VariableId),
    Property {
        object: Register,
        key: Key,
        span: Span,
    },
    Super {
        object: Register,
        receiver: Register,
        key: Key,
        span: Span,
    },
    /// A private method or accessor. It lives in a variable of the class, and the object only carries a brand.
    Branded {
        object: Register,
        brand: Register,
        variable: VariableId,
        span: Span,
    },
}

impl<'a> Generator<'_, 'a> {
    pub fn key_register(&mut self, key: Key) -> Register {
        match key {
            Key::Named(constant) => self.produce(None, |dst| LoadConstant { dst, constant }),
            Key::Computed(register) => register,
        }
    }

    pub fn string_key(&mut self, key: &StringLiteral<'a>) -> Key {
        let constant = self.string(key.value);
        match key.value.as_bytes() {
            [b'0'..=b'9', ..] => Key::Computed(self.produce(None, |dst| LoadConstant { dst, constant })),
            _ => Key::Named(constant),
        }
    }

    /// Evaluates a key, which must last until the source position `end`.
    pub fn key_expression(&mut self, key: &'a Expression<'a>, end: u32) -> Key {
        match key {
            Expression::StringLiteral(it) => self.string_key(it),
            _ if let Some(symbol) = self.well_known_symbol(key) => Key::Named(self.constant(symbol)),
            _ => Key::Computed(self.value_until(key, end)),
        }
    }

    /// The symbol that an object must have for `object.#name` to work, and the variable if that symbol is a brand.
    pub fn private_key(&mut self, identifier: &PrivateIdentifier) -> (Register, Option<VariableId>) {
        let name = syntax::private_name(identifier);
        let Some(id) = self.nearest(self.scope, &name) else {
            // Built-ins share one set of private names, with no class around them.
            let name = self.constant(Constant::String(syntax::text(&name)));
            return (self.produce(None, |dst| LoadInternal { dst, name, slot: SLOT }), None);
        };
        match self.analysis[id].kind {
            VariableKind::PrivateMethod { is_static } | VariableKind::PrivateAccessor { is_static, .. } => {
                (self.load_hidden(self.analysis[id].scope, hidden::brand(is_static), None), Some(id))
            }
            _ => (self.load_variable(id, None), None),
        }
    }

    /// Evaluates the object and key, which must last until the source position `end`.
    pub fn member_place(&mut self, member: &'a MemberExpression<'a>, end: u32) -> Place<'a> {
        let is_super = member.object().is_super();
        let object = if is_super {
            self.load_this(member.object().span(), None)
        } else {
            self.value_until(member.object(), end)
        };
        self.check_optional(member.optional(), object);
        let (key, span) = match member {
            MemberExpression::StaticMemberExpression(it) => {
                (Key::Named(self.name(it.property.name.as_str())), it.property.span)
            }
            MemberExpression::ComputedMemberExpression(it) => {
                (self.key_expression(&it.expression, end), self.operator_span(it.object.span().end, it.span.end))
            }
            MemberExpression::PrivateFieldExpression(it) => match self.private_key(&it.field) {
                (brand, Some(variable)) => return Place::Branded { object, brand, variable, span: it.field.span },
                (key, None) => (Key::Computed(key), it.field.span),
            },
        };
        if !is_super {
            return Place::Property { object, key, span };
        }
        let (method, receiver) = self.analysis[self.scope].receiver;
        let home = self.load_hidden(method, receiver.home().expect("the analysis checks `super`"), None);
        Place::Super {
            object: self.produce(None, |dst| GetPrototype { dst, object: home }),
            receiver: object,
            key,
            span,
        }
    }

    pub fn simple_place(&mut self, target: &'a SimpleAssignmentTarget<'a>, end: u32) -> Place<'a> {
        if let Some(id) = syntax::assigned_identifier(target) {
            return Place::Name(self.reference(id.name.as_str(), id.span));
        }
        let cast = target.get_expression().map(|cast| cast.get_inner_expression().to_member_expression());
        self.member_place(cast.unwrap_or_else(|| target.to_member_expression()), end)
    }

    /// A place that will be read and then written. An object used as its key is converted only once.
    fn updatable_place(&mut self, target: &'a SimpleAssignmentTarget<'a>, end: u32) -> Place<'a> {
        let mut place = self.simple_place(target, end);
        if let SimpleAssignmentTarget::ComputedMemberExpression(member) = target
            && !matches!(
                member.expression,
                Expression::NumericLiteral(_) | Expression::BinaryExpression(_) | Expression::UpdateExpression(_)
            )
            && let Place::Property { object, key: Key::Computed(key), span }
            | Place::Super { object, key: Key::Computed(key), span, .. } = &mut place
        {
            let (object, src, dst) = (*object, *key, self.at(*span).temporary());
            // Reading from `null` must fail before the key is converted.
            self.skip_if(
                |target| JumpIfNullish { when: false, value: object, target },
                |code| code.emit(GetKeyedProperty { dst, object, key: src, slot: SLOT }),
            );
            *key = self.produce(Some(dst), |dst| ToPropertyKey { dst, src });
        }
        place
    }

    pub fn load_member(&mut self, member: &'a MemberExpression<'a>, dst: Destination) -> Register {
        let mark = self.mark();
        match self.member_place(member, member.span().end) {
            place @ Place::Property { .. } => {
                let dst = self.output(mark, dst);
                self.load(place, Some(dst))
            }
            place => self.load(place, dst),
        }
    }

    pub fn load(&mut self, place: Place<'a>, dst: Destination) -> Register {
        match place {
            Place::Name(reference) => self.load_reference(reference, false, dst),
            Place::Uninitialized(id) => self.load_variable(id, dst),
            Place::Property { object, key: Key::Named(name), span } => {
                self.at(span).produce(dst, |dst| GetNamedProperty { dst, object, name, slot: SLOT })
            }
            Place::Property { object, key: Key::Computed(key), span } => {
                self.at(span).produce(dst, |dst| GetKeyedProperty { dst, object, key, slot: SLOT })
            }
            Place::Super { object, receiver, key: Key::Named(name), span } => {
                self.at(span).produce(dst, |dst| GetSuperProperty { dst, object, receiver, name, slot: SLOT })
            }
            Place::Super { object, receiver, key: Key::Computed(key), span } => {
                self.at(span).call_internal("getSuper", &[Value(object), Value(key), Value(receiver)], dst)
            }
            Place::Branded { object, brand, variable, span } => {
                self.check_brand(object, brand, span);
                let VariableKind::PrivateAccessor { has_getter, .. } = self.analysis[variable].kind else {
                    return self.load_variable(variable, dst);
                };
                if !has_getter {
                    self.builder
                        .throw_type_error(&format!("'{}' was defined without a getter", self.analysis[variable].name));
                }
                let (callee, arguments) = (self.load_variable(variable, None), Default::default());
                self.produce(dst, |dst| CallProperty { dst, callee, receiver: object, arguments, slot: SLOT })
            }
        }
    }

    fn check_brand(&mut self, object: Register, brand: Register, span: Span) {
        let mark = self.at(span).mark();
        let value = self.produce(None, |dst| TestIn { dst, key: brand, object, slot: SLOT });
        self.skip_if(
            |target| JumpIfTruthy { when: true, value, target },
            |code| code.throw("makeBrandError", &[Value(brand)]),
        );
        self.release(mark);
    }

    pub fn store(&mut self, place: Place<'a>, value: Register) {
        let (mark, strict) = (self.mark(), self.is_strict());
        match place {
            Place::Name(reference) => self.store_reference(reference, value),
            Place::Uninitialized(id) => self.initialize(id, value),
            Place::Property { object, key: Key::Named(name), .. } => {
                self.emit(SetNamedProperty { strict, object, value, name, slot: SLOT })
            }
            Place::Property { object, key: Key::Computed(key), .. } => {
                self.emit(SetKeyedProperty { strict, object, key, value, slot: SLOT })
            }
            Place::Super { object, receiver, key, .. } => {
                let key = self.key_register(key);
                self.run_internal(
                    "setSuper",
                    &[Value(object), Value(key), Value(value), Value(receiver), Flag(strict)],
                );
            }
            Place::Branded { object, brand, variable, span } => {
                self.check_brand(object, brand, span);
                let variable = &self.analysis[variable];
                match (self.analysis.find(variable.scope, &hidden::setter(variable.name)), variable.kind) {
                    (Some(setter), _) => {
                        let (callee, dst) = (self.load_variable(setter, None), self.temporary());
                        let arguments = bytecode::RegisterList { first: value.0, count: 1 };
                        self.emit(CallProperty { dst, callee, receiver: object, arguments, slot: SLOT });
                    }
                    (None, VariableKind::PrivateMethod { .. }) => {
                        self.throw_type_error(&format!("Private method '{}' is not writable", variable.name));
                    }
                    (None, _) => self.throw_type_error(&format!("'{}' was defined without a setter", variable.name)),
                }
            }
        }
        self.release(mark);
    }

    /// The register that storing to a place comes down to writing, if there is one.
    pub fn direct_register(&self, place: Place) -> Destination {
        match place {
            Place::Name(reference) => self.writable_register(reference),
            Place::Uninitialized(id) => self.registers.get(&id).copied(),
            _ => None,
        }
    }

    pub fn assignment(&mut self, it: &'a AssignmentExpression<'a>, dst: Destination) -> Register {
        let span = self.operator_span(it.left.span().end, it.span.end);
        if it.operator.is_assign() {
            return self.assign_expression(Target::assignment(&it.left, None), &it.right, span, dst);
        }
        let place = self.updatable_place(it.left.to_simple_assignment_target(), it.span.end);
        let Some(operator) = it.operator.to_binary_operator() else {
            let (value, end) = (self.scratch(dst), self.label());
            self.load(place, Some(value));
            self.jump_if_settled(
                it.operator.to_logical_operator().expect("the other operators are handled"),
                value,
                end,
            );
            self.evaluate_into(&it.right, value);
            self.at(span);
            self.store(place, value);
            self.bind(end);
            return self.deliver(value, dst);
        };
        let mark = self.mark();
        let old = self.load(place, None);
        let old = self.preserve(old, span.start, span.end);
        let value = self.operate(operator, old, &it.right, span, mark, self.direct_register(place));
        self.store(place, value);
        self.deliver(value, dst)
    }

    /// `++x`, or `x++` if not `yields_new`.
    pub fn update(&mut self, it: &'a UpdateExpression<'a>, yields_new: bool, dst: Destination) -> Register {
        let old = (!yields_new).then(|| self.scratch(dst));
        let place = self.updatable_place(&it.argument, it.span.end);
        let mut src = self.load(place, None);
        self.at(it.span);
        if old.is_some() {
            src = self.produce(old, |dst| ToNumeric { dst, src, slot: SLOT });
        }
        let direct = self.direct_register(place);
        let new = self.produce(direct, |dst| match it.operator {
            UpdateOperator::Increment => Inc { dst, src, slot: SLOT },
            UpdateOperator::Decrement => Dec { dst, src, slot: SLOT },
        });
        self.store(place, new);
        self.deliver(old.unwrap_or(new), dst)
    }
}
