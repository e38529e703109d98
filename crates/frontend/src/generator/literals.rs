//! Array, object and template literals.

use super::assignment::Key;
use super::builder::Argument::{Flag, Int, Text, Value};
use super::{Destination, Generator, SLOT};
use crate::syntax;
use bytecode::{Constant, Instruction::*, Register, RegisterList};
use oxc_ast::ast::*;
use oxc_span::GetSpan;

/// How many values one instruction puts in a literal. Each takes a register; the rest are added one by one.
const MAX_LITERAL_PREFIX: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MethodKind {
    Method = 0,
    Getter = 1,
    Setter = 2,
}

impl MethodKind {
    pub fn name_prefix(self) -> &'static str {
        ["", "get ", "set "][self as usize]
    }
}

impl From<ObjectMethodKind> for MethodKind {
    fn from(kind: ObjectMethodKind) -> Self {
        match kind {
            ObjectMethodKind::Method => MethodKind::Method,
            ObjectMethodKind::Get => MethodKind::Getter,
            ObjectMethodKind::Set => MethodKind::Setter,
        }
    }
}

impl From<MethodDefinitionKind> for MethodKind {
    fn from(kind: MethodDefinitionKind) -> Self {
        match kind {
            MethodDefinitionKind::Constructor | MethodDefinitionKind::Method => MethodKind::Method,
            MethodDefinitionKind::Get => MethodKind::Getter,
            MethodDefinitionKind::Set => MethodKind::Setter,
        }
    }
}

/// An element of an array literal or an argument list.
#[derive(Clone, Copy)]
pub enum Element<'a> {
    Value(&'a Expression<'a>),
    Spread(&'a SpreadElement<'a>),
    Gap,
}

impl<'a> From<&'a Argument<'a>> for Element<'a> {
    fn from(argument: &'a Argument<'a>) -> Self {
        match argument {
            Argument::SpreadElement(spread) => Element::Spread(spread),
            value => Element::Value(value.to_expression()),
        }
    }
}

impl<'a> From<&'a ArrayExpressionElement<'a>> for Element<'a> {
    fn from(element: &'a ArrayExpressionElement<'a>) -> Self {
        match element {
            ArrayExpressionElement::SpreadElement(spread) => Element::Spread(spread),
            ArrayExpressionElement::Elision(_) => Element::Gap,
            value => Element::Value(value.to_expression()),
        }
    }
}

impl<'a> Generator<'_, 'a> {
    pub fn array_literal(&mut self, literal: &'a ArrayExpression<'a>, dst: Destination) -> Register {
        let constants = literal.elements.iter().map(|element| match element.as_expression()? {
            Expression::StringLiteral(it) => Some(Constant::String(syntax::literal_text(it.value))),
            other => self.number_literal(other),
        });
        match constants.collect::<Option<Box<[_]>>>().filter(|constants| !constants.is_empty()) {
            Some(constants) => {
                let values = self.constant(Constant::List(constants));
                self.produce(dst, |dst| CreateConstantArray { dst, values, slot: SLOT })
            }
            None => self.build_array(&literal.elements.iter().map(Element::from).collect::<Vec<_>>(), dst),
        }
    }

    pub fn build_array(&mut self, elements: &[Element<'a>], dst: Destination) -> Register {
        let prefix =
            elements.iter().take(MAX_LITERAL_PREFIX).take_while(|it| !matches!(it, Element::Spread(_))).count();
        let (span, result) = (self.span(), if prefix == elements.len() { dst } else { Some(self.scratch(dst)) });
        let mark = self.mark();
        for &element in &elements[..prefix] {
            let register = self.temporary();
            self.element(element, Some(register));
        }
        let (values, array) = (self.list_since(mark), self.output(mark, result));
        self.at(span).emit(CreateArrayLiteral { dst: array, values, slot: SLOT });
        for &element in &elements[prefix..] {
            let value = self.element(element, None);
            match element {
                Element::Spread(spread) => self.spread_into(array, value, spread),
                _ => self.emit(AppendElement { array, value }),
            }
            self.release(mark);
        }
        self.deliver(array, dst)
    }

    fn element(&mut self, element: Element<'a>, dst: Destination) -> Register {
        match element {
            Element::Value(value) => self.expression(value, dst),
            Element::Spread(spread) => self.expression(&spread.argument, dst),
            Element::Gap => self.produce(dst, |dst| LoadHole { dst }),
        }
    }

    pub fn spread_into(&mut self, array: Register, iterable: Register, spread: &SpreadElement) {
        let text = self.quote(Some(spread.argument.span()));
        self.at(spread.argument.span()).run_internal("spreadInto", &[Value(array), Value(iterable), Text(text)]);
    }

    /// Evaluates the key of a literal, class member or pattern, to a primitive in a register of its own.
    pub fn property_key(&mut self, key: &'a PropertyKey<'a>) -> Key {
        match key {
            PropertyKey::StaticIdentifier(id) => Key::Named(self.name(id.name.as_str())),
            PropertyKey::PrivateIdentifier(id) => Key::Computed(self.private_key(id).0),
            PropertyKey::StaticStringLiteral(it) | PropertyKey::StringLiteral(it) => self.string_key(it),
            PropertyKey::StaticNumericLiteral(it) | PropertyKey::NumericLiteral(it) => {
                Key::Computed(self.load_constant(Constant::Number(it.value), None))
            }
            PropertyKey::StaticBigIntLiteral(it) => {
                Key::Computed(self.load_constant(Constant::String(syntax::text(&it.value)), None))
            }
            _ => {
                let dst = self.temporary();
                self.evaluate_into(key.to_expression(), dst);
                Key::Computed(self.produce(Some(dst), |dst| ToPropertyKey { dst, src: dst }))
            }
        }
    }

    pub fn define(&mut self, object: Register, key: Key, value: Register) {
        self.emit(match key {
            Key::Named(name) => DefineNamedProperty { object, value, name, slot: SLOT },
            Key::Computed(key) => DefineKeyedProperty { object, key, value, slot: SLOT },
        });
    }

    /// Evaluates the value of a property. An anonymous function is named after a key that was computed just now.
    pub fn property_value(&mut self, value: &'a Expression<'a>, written_key: &PropertyKey, key: Key) -> Register {
        match (value.get_inner_expression(), key) {
            _ if !syntax::is_computed(written_key) || !syntax::is_anonymous_function(value) => self.value(value),
            (Expression::ClassExpression(class), Key::Computed(name)) => self.class(class, Some(name), None),
            (function, _) => self.method_closure(function.span(), written_key, key, MethodKind::Method),
        }
    }

    pub fn method_closure(
        &mut self,
        function: Span,
        written_key: &PropertyKey,
        key: Key,
        kind: MethodKind,
    ) -> Register {
        let closure = self.closure(self.analysis.function_at[&function.start], None);
        if let (true, Key::Computed(key)) = (syntax::is_computed(written_key), key) {
            self.run_internal("setFunctionName", &[Value(closure), Value(key), Text(kind.name_prefix())]);
        }
        closure
    }

    pub fn define_method(
        &mut self,
        object: Register,
        key: Key,
        closure: Register,
        kind: MethodKind,
        is_enumerable: bool,
    ) {
        let key = self.key_register(key);
        self.run_internal(
            "defineMethod",
            &[Value(object), Value(key), Value(closure), Int(kind as i32), Flag(is_enumerable)],
        );
    }

    pub fn object_literal(&mut self, literal: &'a ObjectExpression<'a>, dst: Destination) -> Register {
        let mut keys = Vec::new();
        for property in literal.properties.iter().take(MAX_LITERAL_PREFIX) {
            let key = match property {
                ObjectPropertyKind::ObjectProperty(it) if !syntax::sets_prototype(it) => &it.key,
                ObjectPropertyKind::MethodProperty(it) if it.kind == ObjectMethodKind::Method => &it.key,
                _ => break,
            };
            match syntax::key_text(key).filter(|key| !syntax::may_be_index(key) && !keys.contains(key)) {
                Some(key) => keys.push(key),
                None => break,
            }
        }
        let (prefix, mut others) = literal.properties.split_at(keys.len());
        let has_scope = self.analysis.scope_at.contains_key(&literal.span.start);
        let object =
            if others.is_empty() && !has_scope { dst.unwrap_or_else(|| self.temporary()) } else { self.scratch(dst) };
        self.in_scope(literal.span.start, |this| {
            let mark = this.mark();
            if let [ObjectPropertyKind::SpreadProperty(spread), rest @ ..] = &literal.properties[..] {
                let source = this.value(&spread.argument);
                this.at(spread.span).call_internal("cloneProperties", &[Value(source)], Some(object));
                others = rest;
            } else {
                let keys = this
                    .constant(Constant::ObjectKeys { keys: keys.into(), capacity: literal.properties.len() as u32 });
                let values = this.literal_values(prefix);
                this.at(literal.span).emit(CreateObjectLiteral { dst: object, values, keys, slot: SLOT });
            }
            if has_scope {
                this.initialize_hidden(crate::scope::hidden::HOME, object);
            }
            for property in others {
                this.release(mark);
                this.add_property(object, property);
            }
        });
        self.deliver(object, dst)
    }

    /// Evaluates the values of plain properties and methods into consecutive registers.
    fn literal_values(&mut self, properties: &'a [ObjectPropertyKind<'a>]) -> RegisterList {
        if properties.iter().all(|property| property.as_property().is_some()) {
            return self
                .register_list(properties.iter().filter_map(ObjectPropertyKind::as_property).map(|it| &it.value));
        }
        let first = self.mark();
        for property in properties {
            let register = self.temporary();
            match property {
                ObjectPropertyKind::ObjectProperty(it) => self.evaluate_into(&it.value, register),
                ObjectPropertyKind::MethodProperty(it) => {
                    self.closure(self.analysis.function_at[&it.value.span.start], Some(register));
                }
                ObjectPropertyKind::SpreadProperty(_) => unreachable!("a spread has no key"),
            }
        }
        self.list_since(first)
    }

    fn add_property(&mut self, object: Register, property: &'a ObjectPropertyKind<'a>) {
        match property {
            ObjectPropertyKind::SpreadProperty(spread) => {
                let source = self.value(&spread.argument);
                self.at(spread.span).run_internal("copyProperties", &[Value(object), Value(source)]);
            }
            ObjectPropertyKind::ObjectProperty(it) if syntax::sets_prototype(it) => {
                let prototype = self.value(&it.value);
                self.run_internal("setLiteralPrototype", &[Value(object), Value(prototype)]);
            }
            ObjectPropertyKind::ObjectProperty(it) => {
                let key = self.property_key(&it.key);
                let value = self.property_value(&it.value, &it.key, key);
                self.at(it.span);
                self.define(object, key, value);
            }
            ObjectPropertyKind::MethodProperty(it) => {
                let key = self.property_key(&it.key);
                let closure = self.method_closure(it.value.span, &it.key, key, it.kind.into());
                match it.kind {
                    ObjectMethodKind::Method => {
                        self.at(it.span);
                        self.define(object, key, closure);
                    }
                    accessor => self.define_method(object, key, closure, accessor.into(), true),
                }
            }
        }
    }

    pub fn template(&mut self, template: &'a TemplateLiteral<'a>, dst: Destination) -> Register {
        let (text, piece) = (self.scratch(dst), self.temporary());
        let mut is_first = true;
        let mut append = |this: &mut Self, load: &dyn Fn(&mut Self, Register)| {
            if std::mem::take(&mut is_first) {
                return load(this, text);
            }
            load(this, piece);
            this.emit(Add { dst: text, lhs: text, rhs: piece, slot: SLOT });
        };
        for (index, quasi) in template.quasis.iter().enumerate() {
            let cooked = quasi.value.cooked.unwrap_or(oxc_str::JSStr::empty());
            if !cooked.is_empty() || template.expressions.is_empty() {
                let constant = self.string(cooked);
                append(self, &|this, dst| this.emit(LoadConstant { dst, constant }));
            }
            if let Some(expression) = template.expressions.get(index) {
                append(self, &|this, dst| {
                    let mark = this.mark();
                    let src = this.value(expression);
                    this.at(expression.span()).emit(ToString { dst, src, slot: SLOT });
                    this.release(mark);
                });
            }
        }
        self.deliver(text, dst)
    }
}
