//! Classes.
//!
//! A class is a constructor, a prototype, and up to two hidden functions: one that gives each instance its fields, and
//! one that runs the static fields and blocks. Private methods are not stored on instances. Each instance gets one
//! private *brand*, and the methods stay in the class's context.

use super::assignment::Key;
use super::builder::Argument::{Text, Value};
use super::{Destination, Generator, MethodKind, SLOT};
use crate::scope::{VariableKind, hidden};
use crate::syntax;
use bytecode::{Instruction::*, Register, RegisterList};
use oxc_ast::ast::*;

impl<'a> Generator<'_, 'a> {
    /// `name` holds the computed key that names an anonymous class.
    pub fn class(&mut self, class: &'a Class<'a>, name: Option<Register>, dst: Destination) -> Register {
        let constructor = self.scratch(dst);
        self.in_scope(class.span.start, |this| {
            let parent = class.heritage.as_ref().map(|heritage| this.value(&heritage.expression));
            let name_variable = class.id.as_ref().and_then(|id| this.analysis.find(this.scope, &id.name));
            this.in_scope(class.body.span.start, |this| {
                let functions = this.analysis.class_at[&class.span.start];
                this.at(class.span);
                this.create_private_names(functions.constructor);
                this.closure(functions.constructor, Some(constructor));
                if let Some(name) = name {
                    this.run_internal("setFunctionName", &[Value(constructor), Value(name), Text("")]);
                }
                let prototype = match parent {
                    Some(parent) => {
                        this.call_internal("defineDerivedClass", &[Value(constructor), Value(parent)], None)
                    }
                    None => this.call_internal("defineClass", &[Value(constructor)], None),
                };
                this.initialize_hidden(hidden::HOME, prototype);
                this.initialize_hidden(hidden::STATIC_HOME, constructor);
                class.body.body.iter().for_each(|element| this.class_element(element, constructor, prototype));
                if let Some(fields) = functions.fields {
                    let initializer = this.closure(fields, None);
                    this.initialize_hidden(hidden::FIELDS, initializer);
                }
                name_variable.into_iter().for_each(|id| this.initialize(id, constructor));
                if let Some(fields) = functions.static_fields {
                    let initializer = this.closure(fields, None);
                    this.run_initializer(initializer, constructor);
                }
            });
        });
        self.deliver(constructor, dst)
    }

    fn create_private_names(&mut self, constructor: bytecode::FunctionIndex) {
        let analysis = self.analysis;
        for &id in &analysis[self.scope].variables {
            let description = match analysis[id].name {
                hidden::BRAND | hidden::STATIC_BRAND => String::from_utf16_lossy(&analysis[constructor].name.text()),
                name if analysis[id].kind == VariableKind::PrivateField => name.into(),
                _ => continue,
            };
            let mark = self.mark();
            let symbol = self.call_internal("createPrivateName", &[Text(&description)], None);
            self.initialize(id, symbol);
            self.release(mark);
        }
    }

    fn class_element(&mut self, element: &'a ClassElement<'a>, constructor: Register, prototype: Register) {
        let mark = self.mark();
        match element {
            ClassElement::MethodDefinition(method) if method.value.body.is_some() && !method.kind.is_constructor() => {
                let kind = MethodKind::from(method.kind);
                self.at(method.span);
                if let PropertyKey::PrivateIdentifier(key) = &method.key {
                    let name = syntax::private_name(key);
                    let closure = self.closure(self.analysis.function_at[&method.value.span.start], None);
                    self.initialize_hidden(
                        &if kind == MethodKind::Setter { hidden::setter(&name) } else { name },
                        closure,
                    );
                } else {
                    let key = self.property_key(&method.key);
                    let closure = self.method_closure(method.value.span, &method.key, key, kind);
                    self.define_method(
                        if method.r#static { constructor } else { prototype },
                        key,
                        closure,
                        kind,
                        false,
                    );
                }
            }
            ClassElement::PropertyDefinition(field)
                if syntax::is_real_field(field) && syntax::is_computed(&field.key) =>
            {
                let key = self.property_key(&field.key);
                let key = self.key_register(key);
                self.initialize_hidden(&hidden::field_key(field.span.start), key);
            }
            _ => {}
        }
        self.release(mark);
    }

    fn run_initializer(&mut self, callee: Register, receiver: Register) {
        self.produce(None, |dst| CallProperty {
            dst,
            callee,
            receiver,
            arguments: RegisterList::default(),
            slot: SLOT,
        });
    }

    /// Gives a new instance the fields of the class whose constructor this code is in.
    pub fn initialize_fields(&mut self, instance: Register) {
        let class_scope = self.analysis[self.analysis[self.scope].receiver.0].parent;
        if let Some(id) = class_scope.and_then(|scope| self.analysis.find(scope, hidden::FIELDS)) {
            let mark = self.mark();
            let initializer = self.load_variable(id, None);
            self.run_initializer(initializer, instance);
            self.release(mark);
        }
    }

    /// The body of the function that defines fields on `this`.
    pub fn define_fields(&mut self, class: &'a Class<'a>, is_static: bool) {
        let (mark, class_scope) = (self.mark(), self.analysis[self.scope].parent);
        if let Some(brand) = class_scope.and_then(|scope| self.analysis.find(scope, hidden::brand(is_static))) {
            let (key, value) =
                (self.load_variable(brand, None), self.produce(None, |dst| LoadBoolean { value: true, dst }));
            self.define(Register::THIS, Key::Computed(key), value);
        }
        for id in syntax::parameter_properties(class).filter(|_| !is_static) {
            self.release(mark);
            let (key, value) = (self.name(id.name.as_str()), self.at(id.span).load_undefined(None));
            self.define(Register::THIS, Key::Named(key), value);
        }
        for element in &class.body.body {
            self.release(mark);
            match element {
                ClassElement::PropertyDefinition(field)
                    if field.r#static == is_static && syntax::is_real_field(field) =>
                {
                    self.define_field(field)
                }
                ClassElement::StaticBlock(block) if is_static => {
                    self.in_scope(block.span.start, |this| this.statements(&block.body))
                }
                _ => {}
            }
        }
    }

    fn define_field(&mut self, field: &'a PropertyDefinition<'a>) {
        self.at(field.span);
        let key = if syntax::is_computed(&field.key) {
            Key::Computed(self.load_hidden(self.scope, &hidden::field_key(field.span.start), None))
        } else {
            self.property_key(&field.key)
        };
        let value = match &field.value {
            Some(value) => self.property_value(value, &field.key, key),
            None => self.load_undefined(None),
        };
        self.at(field.span);
        self.define(Register::THIS, key, value);
    }
}
