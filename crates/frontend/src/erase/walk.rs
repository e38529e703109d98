//! Deleting types, and keeping track of the scope.

use super::Eraser;
use oxc_ast::AstKind;
use oxc_ast::ast::*;
use oxc_ast_visit::{Visit, walk};
use oxc_span::GetSpan;
use oxc_syntax::scope::ScopeFlags;

fn opens_scope(kind: AstKind) -> bool {
    use AstKind::*;
    matches!(
        kind,
        BlockStatement(_)
            | ForStatement(_)
            | ForInStatement(_)
            | ForOfStatement(_)
            | CatchClause(_)
            | StaticBlock(_)
            | Class(_)
            | FunctionBody(_)
    )
}

impl<'a> Eraser<'_, 'a> {
    /// Visits something in the scope that the analysis made for the node at `start`.
    pub(super) fn in_scope(&mut self, start: u32, visit: impl FnOnce(&mut Self)) {
        self.scopes.push(self.analysis.scope_at.get(&start).copied().unwrap_or(self.scope()));
        visit(self);
        self.scopes.pop();
    }

    fn function(&mut self, start: u32, parameters: &FormalParameters<'a>, body: impl FnOnce(&mut Self)) {
        let function = self.analysis.function_at.get(&start);
        self.scopes.push(function.map_or(self.scope(), |&index| self.analysis[index].scope));
        self.visit_formal_parameters(parameters);
        body(self);
        self.scopes.pop();
    }

    /// Removes the `?` or `!` after a name.
    pub(super) fn remove_mark(&mut self, name_end: u32) {
        let start = self.next_token(name_end);
        self.remove(start, start + 1);
    }

    /// In a loop, since a chain may be thousands of terms long.
    fn operator_chain(&mut self, mut left: &Expression<'a>) {
        let mut rights = Vec::new();
        loop {
            let (next, right) = match left {
                Expression::BinaryExpression(it) => (&it.left, &it.right),
                Expression::LogicalExpression(it) => (&it.left, &it.right),
                _ => break,
            };
            rights.push(right);
            left = next;
        }
        self.visit_expression(left);
        rights.iter().rev().for_each(|right| self.visit_expression(right));
    }

    /// For `expression as T`, `expression satisfies T` and `expression!`.
    fn keep_only(&mut self, expression: &Expression<'a>, whole: Span) {
        self.visit_expression(expression);
        self.remove(expression.span().end, whole.end);
    }
}

impl<'a> Visit<'a> for Eraser<'_, 'a> {
    fn enter_node(&mut self, kind: AstKind<'a>) {
        if let AstKind::FunctionBody(_) = kind {
            self.scopes.push(self.analysis[self.analysis[self.scope()].function].body_scope);
        } else if opens_scope(kind) {
            self.scopes.push(self.analysis.scope_at.get(&kind.span().start).copied().unwrap_or(self.scope()));
        }
    }

    fn leave_node(&mut self, kind: AstKind<'a>) {
        if opens_scope(kind) {
            self.scopes.pop();
        }
    }

    fn visit_statement(&mut self, it: &Statement<'a>) {
        let it = self.alloc(it);
        if self.is_type_only(it) {
            return self.remove_whole(it.span());
        }
        match (it.as_declaration(), it.as_module_declaration(), it) {
            (Some(declaration), ..) => self.declaration(declaration, None),
            (_, Some(declaration), _) => self.module_declaration(declaration),
            (.., Statement::ExpressionStatement(statement)) if self.calls_super(statement) => {}
            _ => walk::walk_statement(self, it),
        }
        self.terminate(it.span().end);
    }

    fn visit_if_statement(&mut self, mut it: &IfStatement<'a>) {
        loop {
            self.visit_expression(&it.test);
            self.visit_statement(&it.consequent);
            match &it.alternate {
                Some(Statement::IfStatement(next)) => it = next,
                Some(last) => return self.visit_statement(last),
                None => return,
            }
        }
    }

    fn visit_switch_statement(&mut self, it: &SwitchStatement<'a>) {
        self.visit_expression(&it.discriminant);
        self.in_scope(it.span.start, |this| this.visit_switch_cases(&it.cases));
    }

    fn visit_expression(&mut self, it: &Expression<'a>) {
        match self.analysis.const_enum_value(self.scope(), it) {
            Some(value) => self.inline(it.span(), &value),
            None if it.is_binaryish() => self.operator_chain(it),
            None => walk::walk_expression(self, it),
        }
    }

    fn visit_call_expression(&mut self, it: &CallExpression<'a>) {
        let assigns = it.callee.is_super() && !self.properties.is_empty();
        if assigns {
            self.insert(it.span.start, "(");
        }
        walk::walk_call_expression(self, it);
        if assigns {
            self.insert(it.span.end, format!("{}, this)", self.assignments(", ", "")));
        }
    }

    fn visit_identifier_reference(&mut self, it: &IdentifierReference<'a>) {
        self.qualify(it.name.as_str(), it.span, false);
    }

    fn visit_object_property(&mut self, it: &ObjectProperty<'a>) {
        match &it.value {
            Expression::Identifier(id) if it.shorthand => self.qualify(id.name.as_str(), id.span, true),
            _ => walk::walk_object_property(self, it),
        }
    }

    fn visit_assignment_target_property_identifier(&mut self, it: &AssignmentTargetPropertyIdentifier<'a>) {
        self.qualify(it.binding.name.as_str(), it.binding.span, true);
        it.init.iter().for_each(|value| self.visit_expression(value));
    }

    fn visit_variable_declarator(&mut self, it: &VariableDeclarator<'a>) {
        if it.definite {
            self.remove_mark(it.id.span().end);
        }
        walk::walk_variable_declarator(self, it);
    }

    fn visit_function(&mut self, it: &Function<'a>, _: ScopeFlags) {
        it.type_parameters.iter().for_each(|parameters| self.visit_ts_type_parameter_declaration(parameters));
        if let Some(this) = &it.this_param {
            self.remove(this.span.start, self.next_token(self.past(this.span.end, ',')));
        }
        self.function(it.span.start, &it.params, |this| {
            it.return_type.iter().for_each(|ty| this.remove(it.params.span.end, ty.span.end));
            it.body.iter().for_each(|body| this.visit_function_body(body));
        });
    }

    /// No line may break after `return` or `async`, or before `=>`, so the space around the types goes too.
    fn visit_arrow_function_expression(&mut self, it: &ArrowFunctionExpression<'a>) {
        it.type_parameters.iter().for_each(|parameters| self.remove(parameters.span.start, it.params.span.start));
        self.function(it.span.start, &it.params, |this| {
            it.return_type.iter().for_each(|ty| this.remove(it.params.span.end, ty.span.end));
            this.visit_arrow_function_body(&it.body);
        });
    }

    fn visit_formal_parameter(&mut self, it: &FormalParameter<'a>) {
        if it.has_modifier() {
            self.remove(it.span.start, it.pattern.span().start);
        }
        if it.optional {
            self.remove_mark(it.pattern.span().end);
        }
        walk::walk_formal_parameter(self, it);
    }

    fn visit_class(&mut self, it: &Class<'a>) {
        self.class(self.alloc(it));
    }

    fn visit_class_element(&mut self, it: &ClassElement<'a>) {
        self.class_element(it);
    }

    fn visit_ts_class_implements(&mut self, _: &TSClassImplements<'a>) {}

    fn visit_ts_type_annotation(&mut self, it: &TSTypeAnnotation<'a>) {
        self.remove(it.span.start, it.span.end);
    }

    fn visit_ts_type_parameter_declaration(&mut self, it: &TSTypeParameterDeclaration<'a>) {
        self.remove(it.span.start, it.span.end);
    }

    fn visit_ts_type_parameter_instantiation(&mut self, it: &TSTypeParameterInstantiation<'a>) {
        self.remove(it.span.start, it.span.end);
    }

    fn visit_ts_as_expression(&mut self, it: &TSAsExpression<'a>) {
        self.keep_only(&it.expression, it.span);
    }

    fn visit_ts_satisfies_expression(&mut self, it: &TSSatisfiesExpression<'a>) {
        self.keep_only(&it.expression, it.span);
    }

    fn visit_ts_non_null_expression(&mut self, it: &TSNonNullExpression<'a>) {
        self.keep_only(&it.expression, it.span);
    }

    /// `<T>expression`, whose first token may mean something else once it comes first.
    fn visit_ts_type_assertion(&mut self, it: &TSTypeAssertion<'a>) {
        let (start, starts) = (it.expression.span().start, ["{", "+", "-", "/", "function", "class", "async"]);
        let is_grouped = starts.iter().any(|first| self.after(start).starts_with(first));
        self.replace(it.span.start, start, if is_grouped { "(" } else { "" });
        self.visit_expression(&it.expression);
        if is_grouped {
            self.insert(it.span.end, ")");
        }
    }
}
