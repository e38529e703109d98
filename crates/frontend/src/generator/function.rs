//! How each kind of function starts and ends.

use super::builder::Argument::{Constant as Listed, Flag, Value};
use super::patterns::{BindingMode, Target};
use super::{Generator, SLOT};
use crate::scope::{
    Aliasing, ArgumentsUse, FunctionNode, Location, Receiver, ScopeKind, VariableId, VariableKind, hidden,
};
use crate::syntax;
use bytecode::{Constant, ConstantIndex, FunctionKind, Instruction::*, Register};
use oxc_ast::ast::{ArrowFunctionBody, BindingPattern, Program};
use oxc_span::Span;

fn parameter_register(index: usize) -> Register {
    Register(Register::FIRST_PARAMETER.0 + index as u16)
}

impl<'a> Generator<'_, 'a> {
    pub fn function_body(&mut self) {
        let function = self.function;
        if let FunctionNode::Program(program) = function.node {
            return self.program(program);
        }
        let rest = self.collect_arguments();
        if let FunctionNode::Constructor(_) = function.node {
            self.require_new();
        }
        self.receive_variables();
        self.open_scope(function.scope);
        match function.kind {
            FunctionKind::Async => self.async_body(None, |this| {
                this.bind_parameters(rest);
                this.body();
            }),
            FunctionKind::Generator | FunctionKind::AsyncGenerator => {
                self.bind_parameters(rest);
                self.generator_body(Self::body);
            }
            FunctionKind::DerivedConstructor => {
                self.bind_parameters(rest);
                self.derived_constructor_body(rest);
            }
            _ => {
                if let FunctionNode::Constructor(_) = function.node {
                    self.initialize_fields(Register::THIS);
                }
                self.bind_parameters(rest);
                if let FunctionNode::Constructor(class) = function.node {
                    self.assign_parameter_properties(class, Register::THIS);
                }
                self.body();
            }
        }
    }

    /// Makes `arguments`, and returns the array of the remaining arguments if the function needs it.
    fn collect_arguments(&mut self) -> Option<Register> {
        let function = self.function;
        let scope = &self.analysis[function.scope];
        if function.arguments != ArgumentsUse::None {
            let strict = scope.strict || scope.kind == ScopeKind::Parameters;
            let arguments = self.produce(None, |dst| CreateArguments { strict, dst });
            self.arrives_in("arguments", arguments);
        }
        let first = match function.node.parameters() {
            Some(parameters) => parameters.rest.as_ref().map(|_| parameters.items.len() as u16)?,
            None => (function.kind == FunctionKind::DerivedConstructor).then_some(0)?,
        };
        Some(self.produce(None, |dst| CreateRestParameter { dst, first }))
    }

    fn require_new(&mut self) {
        let name = String::from_utf16_lossy(&self.function.name.text());
        let subject = if name.is_empty() { "Class constructors".into() } else { format!("Class constructor {name}") };
        self.skip_if(
            |target| JumpIfUndefined { when: false, value: Register::NEW_TARGET, target },
            |code| code.throw_type_error(&format!("{subject} cannot be invoked without 'new'")),
        );
    }

    fn arrives_in(&mut self, name: &str, register: Register) {
        if let Some(id) = self.analysis.find(self.function.scope, name) {
            self.registers.insert(id, register);
        }
    }

    /// Notes which variables the caller has already put in registers.
    fn receive_variables(&mut self) {
        let (analysis, scope) = (self.analysis, self.function.scope);
        let is_global_this = match analysis[scope].kind {
            ScopeKind::Module => false,
            _ => !analysis[scope].strict || analysis[scope].receiver.1 == Receiver::TopLevel,
        };
        if is_global_this && analysis.find(scope, hidden::THIS).is_some() {
            self.emit(CoerceThis { dst: Register::THIS, src: Register::THIS });
        }
        self.arrives_in(hidden::THIS, Register::THIS);
        self.arrives_in(hidden::NEW_TARGET, Register::NEW_TARGET);
        self.arrives_in(hidden::CALLEE, Register::CALLEE);
        if let Some(&id) =
            analysis[scope].variables.iter().rfind(|&&id| analysis[id].kind == VariableKind::FunctionName)
        {
            self.registers.insert(id, Register::CALLEE);
        }
        for (index, item) in self.function.node.parameters().iter().flat_map(|it| &it.items).enumerate() {
            if let BindingPattern::BindingIdentifier(name) = &item.pattern
                && let Some(id) = analysis.find(scope, &name.name)
                && (analysis[scope].kind == ScopeKind::Function || analysis[id].location == Location::Register)
            {
                self.registers.insert(id, parameter_register(index));
            }
        }
    }

    fn bind_parameters(&mut self, rest: Option<Register>) {
        let (analysis, function) = (self.analysis, self.function);
        let Some(parameters) = function.node.parameters() else { return };
        if function.aliasing == Aliasing::FromEntry {
            self.map_arguments();
        }
        if function.body_scope != function.scope {
            let mark = self.mark();
            for (index, item) in parameters.items.iter().enumerate() {
                let target = Target::binding(&item.pattern, item.initializer.as_deref(), BindingMode::Initialize);
                self.at(item.span);
                self.assign_value(target, parameter_register(index));
            }
            if let Some((pattern, array)) = parameters.rest.as_ref().zip(rest) {
                self.assign_value(Target::binding(&pattern.rest.argument, None, BindingMode::Initialize), array);
            }
            self.release(mark);
            self.open_scope(function.body_scope);
            for &id in
                analysis[function.body_scope].variables.iter().filter(|&&id| analysis[id].kind == VariableKind::Var)
            {
                let outer = analysis.find(function.scope, analysis[id].name);
                if let Some(parameter) = outer.filter(|&it| analysis[it].kind != VariableKind::FunctionName) {
                    let mark = self.mark();
                    let value = self.load_variable(parameter, None);
                    self.initialize(id, value);
                    self.release(mark);
                }
            }
        }
        self.hoist_functions();
    }

    /// Ties each element of `arguments` to the context slot of its parameter. Of two with one name, the last counts.
    pub fn map_arguments(&mut self) {
        let (analysis, scope) = (self.analysis, self.function.scope);
        let Some((parameters, variable)) = self.function.node.parameters().zip(analysis.find(scope, "arguments"))
        else {
            return;
        };
        let mut seen = rustc_hash::FxHashSet::default();
        let variables =
            parameters.items.iter().filter_map(|item| analysis.find(scope, &item.pattern.get_identifier_name()?));
        let slot = |id: VariableId| match analysis[id].location {
            Location::Slot(index) if seen.insert(id) => Constant::Number(index.into()),
            _ => Constant::Number(-1.0),
        };
        let mut slots: Vec<_> = variables.rev().map(slot).collect();
        slots.reverse();
        let (mark, slots, context) = (self.mark(), self.constant(Constant::List(slots.into())), self.contexts[&scope]);
        let object = self.load_variable(variable, None);
        self.call_internal("mapArguments", &[Value(object), Value(context), Listed(slots)], Some(object));
        self.initialize(variable, object);
        self.release(mark);
    }

    fn body(&mut self) {
        let body = match self.function.node {
            FunctionNode::Function(function) => function.body.as_deref(),
            FunctionNode::Constructor(class) => {
                syntax::constructor_of(class).and_then(|function| function.body.as_deref())
            }
            FunctionNode::Arrow(arrow) => match &arrow.body {
                ArrowFunctionBody::FunctionBody(body) => Some(&**body),
                expression => return self.return_statement(expression.as_expression(), arrow.span),
            },
            FunctionNode::Fields { class, is_static } => {
                self.define_fields(class, is_static);
                None
            }
            FunctionNode::Program(_) => None,
        };
        body.into_iter().for_each(|body| self.statements(&body.statements));
        self.return_statement(None, self.closing_brace());
    }

    pub fn closing_brace(&self) -> Span {
        Span::new(self.function.span.end.saturating_sub(1), self.function.span.end)
    }

    fn derived_constructor_body(&mut self, rest: Option<Register>) {
        if let (None, Some(array)) = (self.function.node.parameters(), rest) {
            let callee = self.produce(None, |dst| GetPrototype { dst, object: Register::CALLEE });
            let new_target = Register::NEW_TARGET;
            let value =
                self.produce(Some(callee), |dst| ConstructWithSpread { dst, callee, new_target, array, slot: SLOT });
            self.initialize_fields(value);
            return self.emit(Return { value });
        }
        let value = self.temporary();
        self.catching_returns(value, Self::body);
        let (is_object, is_undefined) = (self.label(), self.label());
        self.emit(JumpIfUndefined { when: true, value, target: is_undefined });
        self.emit(JumpIfObject { when: true, value, target: is_object });
        self.throw_type_error("Derived constructors may only return object or undefined");
        self.bind(is_object);
        self.emit(Return { value });
        self.bind(is_undefined);
        let (value, name) = (self.load_hidden(self.scope, hidden::THIS, None), self.name(hidden::THIS));
        self.emit(ThrowIfHole { value, name });
        self.emit(Return { value });
    }

    fn program(&mut self, program: &'a Program<'a>) {
        self.receive_variables();
        self.arrives_in(hidden::MODULE, Register::FIRST_PARAMETER);
        self.open_scope(self.function.scope);
        if let Some(module) = &self.analysis.module {
            self.hoist_functions();
            return self.module_body(module.has_top_level_await, |this| {
                this.statements(&program.body);
                this.return_statement(None, this.closing_brace());
            });
        }
        self.declare_outer_names();
        self.hoist_functions();
        let value = self.load_undefined(None);
        if self.analysis[self.scope].kind == ScopeKind::Eval {
            self.completion = Some(value);
            if let Some(last) = program.directives.iter().rfind(|directive| !directive.span.is_empty()) {
                let text = syntax::literal_text(last.expression.value);
                self.load_constant(Constant::String(text), Some(value));
            }
        }
        self.statements(&program.body);
        self.emit(Return { value });
    }

    fn name_list(&mut self, names: impl Iterator<Item = &'a str>) -> ConstantIndex {
        self.constant(Constant::List(names.map(|name| Constant::String(syntax::text(name))).collect()))
    }

    /// Creates the variables that a script or sloppy `eval` adds to the global object or to its caller.
    fn declare_outer_names(&mut self) {
        let analysis = self.analysis;
        let scope = &analysis[self.scope];
        let (vars, block_functions) =
            (analysis.outer.vars.iter().copied(), analysis.outer.block_functions.iter().copied());
        let functions = scope.hoisted.iter().map(|&(name, _)| name);
        let mark = self.mark();
        match scope.var_scope {
            None => {
                let globals = |kind| {
                    let variables = scope.variables.iter().map(move |&id| &analysis[id]);
                    variables.filter(move |it| it.location == Location::Global && it.kind == kind).map(|it| it.name)
                };
                let arguments = [
                    Listed(self.name_list(globals(VariableKind::Let))),
                    Listed(self.name_list(globals(VariableKind::Const))),
                    Listed(self.name_list(functions)),
                    Listed(self.name_list(vars)),
                    Listed(self.name_list(block_functions)),
                    Flag(scope.kind == ScopeKind::Eval),
                ];
                self.run_internal("declareGlobals", &arguments);
            }
            Some(caller) if caller != self.scope => {
                let is_new = |name: &&str| {
                    analysis.find(caller, name).is_none_or(|id| analysis[id].kind == VariableKind::FunctionName)
                };
                let names = self.name_list(block_functions.chain(functions).chain(vars).filter(is_new));
                let object = self.load_hidden(caller, hidden::DYNAMIC, None);
                self.run_internal("declareEvalVariables", &[Value(object), Listed(names)]);
            }
            Some(_) => {}
        }
        self.release(mark);
    }
}
