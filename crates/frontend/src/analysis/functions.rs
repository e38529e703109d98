//! The scopes and hidden variables of functions, methods and classes.

use super::{Analyzer, BlockFunction};
use crate::scope::*;
use crate::{Goal, syntax};
use bytecode::{FunctionIndex, FunctionKind};
use oxc_ast::ast::{self, ClassElement, MethodDefinitionKind, ObjectPropertyKind, PropertyKey, Statement};
use oxc_ast_visit::VisitJs;
use oxc_span::{GetSpan, Span};

/// What the place of a function in the source says about it.
#[derive(Clone, Copy)]
struct Header<'a> {
    node: FunctionNode<'a>,
    kind: FunctionKind,
    /// Nothing for an arrow.
    receiver: Option<Receiver>,
    name: FunctionName<'a>,
    span: Span,
    name_span: Span,
    callable_from: u32,
}

fn kind_of(function: &ast::Function, plain: FunctionKind) -> FunctionKind {
    match (function.r#async, function.generator) {
        (false, false) => plain,
        (false, true) => FunctionKind::Generator,
        (true, false) => FunctionKind::Async,
        (true, true) => FunctionKind::AsyncGenerator,
    }
}

fn key_name<'a>(prefix: &'static str, key: &'a PropertyKey<'a>) -> FunctionName<'a> {
    if syntax::is_computed(key) { FunctionName::Anonymous } else { FunctionName::Key(prefix, key) }
}

impl<'a> Analyzer<'a> {
    fn new_function(&mut self, header: Header<'a>, strict: bool) -> FunctionIndex {
        let Header { node, kind, receiver, name, span, name_span, callable_from } = header;
        let index = FunctionIndex(self.analysis.functions.len() as u32);
        let is_simple = node.parameters().is_none_or(syntax::has_simple_parameters);
        let scope_kind = if is_simple { ScopeKind::Function } else { ScopeKind::Parameters };
        let scope = self.new_scope(scope_kind, Some(self.scope), index, strict, span.start);
        if let Some(receiver) = receiver {
            self.analysis[scope].receiver = (scope, receiver);
        }
        let body_scope =
            if is_simple { scope } else { self.new_scope(ScopeKind::Body, Some(scope), index, strict, span.start) };
        self.analysis.functions.push(Function {
            node,
            kind,
            name,
            span,
            name_span,
            scope,
            body_scope,
            callable_from,
            arguments: ArgumentsUse::None,
            aliasing: Aliasing::Never,
            expected_properties: 0,
        });
        index
    }

    fn parameters(&mut self, parameters: &ast::FormalParameters<'a>) {
        let is_simple = self.current().kind == ScopeKind::Function;
        for item in &parameters.items {
            item.decorators.iter().for_each(|decorator| self.refuse("decorators", decorator.span));
            match &item.pattern {
                ast::BindingPattern::BindingIdentifier(id) if is_simple => {
                    self.declare(self.scope, id.name.as_str(), VariableKind::Parameter, FROM_THE_START);
                }
                pattern => {
                    self.declare_pattern(pattern, VariableKind::Parameter, item.span.end);
                    self.visit_binding_pattern(pattern);
                }
            }
            if let Some(value) = &item.initializer {
                self.visit_initializer(&item.pattern, value);
            }
        }
        if let Some(rest) = &parameters.rest {
            self.declare_pattern(&rest.rest.argument, VariableKind::Parameter, rest.span.end);
            self.visit_binding_pattern(&rest.rest.argument);
        }
    }

    fn function_parts(
        &mut self,
        index: FunctionIndex,
        parameters: &ast::FormalParameters<'a>,
        body: impl FnOnce(&mut Self),
    ) {
        let Function { scope, body_scope, .. } = self.analysis[index];
        self.within(scope, |this| this.parameters(parameters));
        self.within(body_scope, body);
        if self.analysis[index].arguments != ArgumentsUse::None {
            // A parameter or `let` of this name hides the object. A `var` starts out holding it.
            let variable = self.declare(scope, "arguments", VariableKind::Var, FROM_THE_START);
            variable.assignments += 1;
            if variable.kind != VariableKind::Var {
                self.analysis[index].arguments = ArgumentsUse::None;
            }
        }
    }

    fn function_with_body(&mut self, header: Header<'a>, function: &'a ast::Function<'a>) -> FunctionIndex {
        let index = self.new_function(header, function.has_use_strict_directive());
        self.analysis.function_at.insert(function.span.start, index);
        self.function_parts(index, &function.params, |this| {
            function.body.iter().for_each(|body| this.visit_statements(&body.statements));
        });
        index
    }

    pub(super) fn plain_function(&mut self, function: &'a ast::Function<'a>) {
        if function.body.is_none() {
            return;
        }
        let own_name = function.id.as_ref().map(|id| id.name.as_str());
        let given_name = std::mem::take(&mut self.next_name);
        let is_declaration = function.is_declaration();
        let is_builtin = self.options.goal == Goal::SelfHosted;
        let header = Header {
            node: FunctionNode::Function(function),
            kind: kind_of(function, if is_builtin { FunctionKind::Method } else { FunctionKind::Normal }),
            receiver: Some(Receiver::Function),
            name: own_name.map_or(given_name, FunctionName::Plain),
            span: function.span,
            name_span: function
                .id
                .as_ref()
                .map_or(Span::sized(function.span.start, if function.r#async { 5 } else { 8 }), |id| id.span),
            callable_from: if is_declaration { self.current().start } else { function.span.start },
        };
        let binds_own_name = !std::mem::take(&mut self.is_dynamic_function);
        let index = self.function_with_body(header, function);
        if is_declaration {
            self.hoist(own_name.unwrap_or(hidden::DEFAULT_EXPORT), index, function.span.start);
        } else if let Some(name) = own_name.filter(|_| binds_own_name) {
            self.declare(self.analysis[index].scope, name, VariableKind::FunctionName, FROM_THE_START);
        }
    }

    fn hoist(&mut self, name: &'a str, index: FunctionIndex, position: u32) {
        let scope = self.scope;
        self.analysis[scope].hoisted.push((name, index));
        if matches!(self.current().kind, ScopeKind::Block | ScopeKind::Switch) {
            self.declare(scope, name, VariableKind::Let, FROM_THE_START);
            if !self.current().strict && self.analysis[index].kind == FunctionKind::Normal {
                self.block_functions.push(BlockFunction { name, scope, position });
            }
        } else if self.own_var_scope(scope).is_some() {
            let variable = self.declare(scope, name, VariableKind::Var, FROM_THE_START);
            variable.assignments = variable.assignments.saturating_add(1);
        }
    }

    pub(super) fn arrow_function(&mut self, arrow: &'a ast::ArrowFunctionExpression<'a>) {
        let header = Header {
            node: FunctionNode::Arrow(arrow),
            kind: if arrow.r#async { FunctionKind::Async } else { FunctionKind::Method },
            receiver: None,
            name: std::mem::take(&mut self.next_name),
            span: arrow.span,
            name_span: arrow.params.span,
            callable_from: arrow.span.start,
        };
        let index = self.new_function(header, arrow.has_use_strict_directive());
        self.analysis.function_at.insert(arrow.span.start, index);
        self.function_parts(index, &arrow.params, |this| this.visit_arrow_function_body(&arrow.body));
    }

    fn method_header(
        function: &'a ast::Function<'a>,
        key: &'a PropertyKey<'a>,
        prefix: &'static str,
        span: Span,
    ) -> Header<'a> {
        Header {
            node: FunctionNode::Function(function),
            kind: kind_of(function, FunctionKind::Method),
            receiver: Some(Receiver::Method { is_static: false }),
            name: key_name(prefix, key),
            span,
            name_span: key.span(),
            callable_from: span.start,
        }
    }

    pub(super) fn object_literal(&mut self, literal: &'a ast::ObjectExpression<'a>) {
        let visit = |this: &mut Self| {
            for property in &literal.properties {
                property.key().inspect(|key| this.visit_property_key(key));
                match property {
                    ObjectPropertyKind::ObjectProperty(it) if syntax::sets_prototype(it) => {
                        this.visit_expression(&it.value)
                    }
                    ObjectPropertyKind::ObjectProperty(it) => this.visit_named(&it.value, key_name("", &it.key)),
                    ObjectPropertyKind::MethodProperty(it) => {
                        let prefix = crate::MethodKind::from(it.kind).name_prefix();
                        this.function_with_body(Self::method_header(&it.value, &it.key, prefix, it.span), &it.value);
                    }
                    ObjectPropertyKind::SpreadProperty(spread) => this.visit_expression(&spread.argument),
                }
            }
        };
        if literal.properties.iter().any(|property| matches!(property, ObjectPropertyKind::MethodProperty(_))) {
            self.in_scope(ScopeKind::Block, literal.span.start, visit);
        } else {
            visit(self);
        }
    }

    /// A class has two scopes: one with its name, which `extends` sees, and one with its private names.
    pub(super) fn class(&mut self, class: &'a ast::Class<'a>) {
        let given_name = std::mem::take(&mut self.next_name);
        if class.declare {
            return;
        }
        class.decorators.iter().for_each(|decorator| self.refuse("decorators", decorator.span));
        let own_name = class.id.as_ref().map(|id| id.name.as_str());
        if class.is_declaration() {
            self.declare(self.scope, own_name.unwrap_or(hidden::DEFAULT_EXPORT), VariableKind::Let, class.span.end + 1);
        }
        self.in_scope(ScopeKind::Block, class.span.start, |this| {
            this.analysis[this.scope].strict = true;
            if let Some(name) = own_name {
                this.declare(this.scope, name, VariableKind::Const, class.span.end);
            }
            class.heritage.iter().for_each(|heritage| this.visit_expression(&heritage.expression));
            let name = own_name.map_or(given_name, FunctionName::Plain);
            this.in_scope(ScopeKind::Block, class.body.span.start, |this| this.class_body(class, name));
        });
    }

    fn class_body(&mut self, class: &'a ast::Class<'a>, name: FunctionName<'a>) {
        let is_derived = class.heritage.is_some();
        let header = Header {
            node: FunctionNode::Constructor(class),
            kind: if is_derived { FunctionKind::DerivedConstructor } else { FunctionKind::BaseConstructor },
            receiver: Some(if is_derived {
                Receiver::DerivedConstructor
            } else {
                Receiver::Method { is_static: false }
            }),
            name,
            span: class.span,
            name_span: class.id.as_ref().map_or(Span::sized(class.span.start, 5), |id| id.span),
            callable_from: class.span.end,
        };
        // The functions that define instance fields and static fields, made when first needed.
        let mut initializers = [None, None];
        let mut initializer_scope = |this: &mut Self, is_static: bool| {
            let index = *initializers[usize::from(is_static)]
                .get_or_insert_with(|| this.field_initializer(class, header, is_static));
            this.analysis[index].scope
        };
        let mut field_count = syntax::parameter_properties(class).count();
        if field_count > 0 {
            initializer_scope(self, false);
        }
        for element in &class.body.body {
            if element.has_decorator() {
                self.refuse("decorators", element.span());
            }
            match element {
                ClassElement::MethodDefinition(method)
                    if method.value.body.is_some() && !method.kind.is_constructor() =>
                {
                    self.class_method(method, class);
                    if method.key.is_private_identifier() {
                        initializer_scope(self, method.r#static);
                    }
                }
                ClassElement::PropertyDefinition(field) if syntax::is_real_field(field) => {
                    field_count += usize::from(!field.r#static);
                    self.field_key(field);
                    let scope = initializer_scope(self, field.r#static);
                    if let Some(value) = &field.value {
                        self.within(scope, |this| this.visit_named(value, key_name("", &field.key)));
                    }
                }
                ClassElement::StaticBlock(block) => {
                    let scope = initializer_scope(self, true);
                    self.within(scope, |this| {
                        this.in_scope(ScopeKind::Body, block.span.start, |this| this.visit_statements(&block.body));
                    });
                }
                ClassElement::AccessorProperty(field) if !field.r#type.is_abstract() => {
                    self.refuse("`accessor` fields", field.span)
                }
                _ => {}
            }
        }
        let constructor = self.constructor(class, header);
        let count = &mut self.analysis[constructor].expected_properties;
        *count = (*count).max(field_count.try_into().unwrap_or(u16::MAX));
        let [fields, static_fields] = initializers;
        self.analysis.class_at.insert(class.span.start, ClassFunctions { constructor, fields, static_fields });
    }

    fn field_initializer(
        &mut self,
        class: &'a ast::Class<'a>,
        constructor: Header<'a>,
        is_static: bool,
    ) -> FunctionIndex {
        let header = Header {
            node: FunctionNode::Fields { class, is_static },
            kind: FunctionKind::Method,
            receiver: Some(Receiver::Fields { is_static }),
            name: FunctionName::Plain(if is_static {
                "<static_initializer>"
            } else {
                "<instance_members_initializer>"
            }),
            ..constructor
        };
        if !is_static {
            self.declare_captured(self.scope, hidden::FIELDS, VariableKind::Hidden);
        }
        self.new_function(header, true)
    }

    fn constructor(&mut self, class: &'a ast::Class<'a>, header: Header<'a>) -> FunctionIndex {
        let function = syntax::constructor_of(class);
        let index = match function {
            Some(function) => self.function_with_body(header, function),
            None => self.new_function(header, true),
        };
        if class.heritage.is_some() {
            // After a `super()` that is a statement of the body itself, `this` needs no more checks.
            let statements =
                function.and_then(|function| function.body.as_ref()).map_or(&[][..], |body| &body.statements);
            let super_call = statements.iter().find(|statement| {
                matches!(statement, Statement::ExpressionStatement(it) if it.expression.is_super_call_expression())
            });
            let this = self.declare(self.analysis[index].scope, hidden::THIS, VariableKind::Hidden, UNKNOWN);
            this.initialized_at = super_call.map_or(UNKNOWN, |statement| statement.span().end);
        }
        index
    }

    fn class_method(&mut self, method: &'a ast::MethodDefinition<'a>, class: &ast::Class) {
        let is_static = method.r#static;
        if let PropertyKey::PrivateIdentifier(key) = &method.key {
            let name = self.arena.alloc_str(&syntax::private_name(key));
            self.declare_captured(self.scope, hidden::brand(is_static), VariableKind::Hidden);
            let accessor = |has_getter| VariableKind::PrivateAccessor { is_static, has_getter };
            match method.kind {
                MethodDefinitionKind::Get => {
                    self.declare_captured(self.scope, name, accessor(true)).kind = accessor(true)
                }
                MethodDefinitionKind::Set => {
                    self.declare_captured(self.scope, name, accessor(false));
                    self.declare_captured(
                        self.scope,
                        self.arena.alloc_str(&hidden::setter(name)),
                        VariableKind::Hidden,
                    );
                }
                _ => _ = self.declare_captured(self.scope, name, VariableKind::PrivateMethod { is_static }),
            }
        } else {
            self.visit_property_key(&method.key);
        }
        // `toString` shows a static method without the keyword.
        let FunctionNode::Program(program) = self.analysis[TOP_LEVEL].node else {
            unreachable!("the top level is a program")
        };
        let text = method.span.source_text(program.source_text);
        let shown = text.strip_prefix("static").filter(|_| is_static).map_or(text, syntax::skip_trivia);
        let span = Span::new(method.span.end - shown.len() as u32, method.span.end);
        let header = Header {
            receiver: Some(Receiver::Method { is_static }),
            callable_from: class.span.end,
            ..Self::method_header(&method.value, &method.key, crate::MethodKind::from(method.kind).name_prefix(), span)
        };
        self.function_with_body(header, &method.value);
    }

    fn field_key(&mut self, field: &ast::PropertyDefinition<'a>) {
        if let PropertyKey::PrivateIdentifier(key) = &field.key {
            self.declare_captured(
                self.scope,
                self.arena.alloc_str(&syntax::private_name(key)),
                VariableKind::PrivateField,
            );
        } else if syntax::is_computed(&field.key) {
            self.visit_property_key(&field.key);
            self.declare_captured(
                self.scope,
                self.arena.alloc_str(&hidden::field_key(field.span.start)),
                VariableKind::Hidden,
            );
        }
    }

    /// Makes `this`, `new.target` or the running constructor available here.
    pub(super) fn use_receiver(&mut self, name: &'static str) {
        let scope = self.current().receiver.0;
        let is_inner = self.analysis[scope].function != self.current().function;
        self.declare(scope, name, VariableKind::Hidden, FROM_THE_START).is_captured |= is_inner;
    }

    /// Makes `super.x` available here, if it is allowed.
    pub(super) fn use_home(&mut self) -> bool {
        let (scope, receiver) = self.current().receiver;
        let Some((home, owner)) = receiver.home().zip(self.analysis[scope].parent) else { return false };
        self.declare_captured(owner, home, VariableKind::Hidden);
        self.use_receiver(hidden::THIS);
        true
    }

    /// Makes `super()` available here, if it is allowed.
    pub(super) fn use_super_call(&mut self) -> bool {
        let is_allowed = self.current().receiver.1 == Receiver::DerivedConstructor;
        if is_allowed {
            [hidden::THIS, hidden::NEW_TARGET, hidden::CALLEE].into_iter().for_each(|name| self.use_receiver(name));
        }
        is_allowed
    }

    pub(super) fn use_arguments(&mut self, how: ArgumentsUse, span: Span) {
        let (scope, receiver) = self.current().receiver;
        let function = self.analysis[scope].function;
        match receiver {
            Receiver::Fields { .. } => {
                self.fail("'arguments' is not allowed in class field initializer or static initialization block", span);
            }
            _ if receiver == Receiver::TopLevel || function == OUTSIDE => {}
            _ => self.analysis[function].arguments = self.analysis[function].arguments.max(how),
        }
    }
}
