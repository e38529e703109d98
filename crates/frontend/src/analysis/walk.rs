//! The walk over statements and expressions.

use super::Analyzer;
use crate::scope::{
    ArgumentsUse, FROM_THE_START, FunctionName, Receiver, ScopeKind, TOP_LEVEL, UNKNOWN, VariableKind, hidden,
};
use crate::{Goal, syntax};
use oxc_ast::ast::*;
use oxc_ast_visit::{VisitJs, walk_js as walk};
use oxc_ecmascript::BoundNames;
use oxc_span::GetSpan;
use oxc_syntax::scope::ScopeFlags;
use smallvec::SmallVec;

impl<'a> Analyzer<'a> {
    /// Visits a value that gives `name` to an anonymous function.
    pub(super) fn visit_named(&mut self, value: &Expression<'a>, name: FunctionName<'a>) {
        if syntax::is_anonymous_function(value) {
            self.next_name = name;
        }
        self.visit_expression(value);
    }

    pub(super) fn visit_initializer(&mut self, pattern: &BindingPattern<'a>, value: &Expression<'a>) {
        let name = pattern.get_binding_identifier().filter(|_| pattern.is_binding_identifier());
        self.visit_named(value, name.map_or(FunctionName::Anonymous, |id| FunctionName::Plain(id.name.as_str())));
    }

    /// Declares the names in a pattern, which have their values after `end`.
    pub(super) fn declare_pattern(&mut self, pattern: &BindingPattern<'a>, kind: VariableKind, end: u32) {
        pattern.bound_names(&mut |id| _ = self.declare(self.scope, id.name.as_str(), kind, end.saturating_add(1)));
    }

    fn declarator(&mut self, kind: VariableDeclarationKind, declarator: &VariableDeclarator<'a>, is_assigned: bool) {
        let (pattern, end) = (&declarator.id, declarator.span.end);
        if self.options.goal == Goal::SelfHosted
            && self.current().kind == ScopeKind::Script
            && let (Some(name), Some(Expression::NumericLiteral(number))) =
                (pattern.get_identifier_name(), &declarator.init)
        {
            self.analysis.numbers.insert(name.as_str(), number.value);
            return;
        }
        match kind {
            VariableDeclarationKind::Var => pattern.bound_names(&mut |id| {
                self.declare_var(id.name.as_str());
                if is_assigned {
                    self.write(id.name.as_str(), id.span.start);
                }
            }),
            VariableDeclarationKind::Let => pattern.bound_names(&mut |id| {
                self.declare(self.scope, id.name.as_str(), VariableKind::Let, end + 1).assignments = is_assigned.into();
            }),
            _ => self.declare_pattern(pattern, VariableKind::Const, end),
        }
        if kind == VariableDeclarationKind::AwaitUsing {
            self.note_await();
        }
        self.visit_binding_pattern(pattern);
        if let Some(value) = &declarator.init {
            self.visit_initializer(pattern, value);
        }
    }

    fn note_await(&mut self) {
        if self.current().function == TOP_LEVEL
            && let Some(module) = &mut self.analysis.module
        {
            module.has_top_level_await = true;
        }
    }

    /// Sloppy code may write `if (x) function f() {}`, which counts as a block.
    fn visit_branch(&mut self, statement: &Statement<'a>) {
        match statement {
            Statement::FunctionDeclaration(function) => {
                self.in_scope(ScopeKind::Block, function.span.start, |this| this.visit_statement(statement));
            }
            _ => self.visit_statement(statement),
        }
    }

    fn for_each(&mut self, start: u32, left: &ForStatementLeft<'a>, right: &Expression<'a>, body: &Statement<'a>) {
        let ForStatementLeft::VariableDeclaration(declaration) = left else {
            self.in_loop(|this| this.visit_for_statement_left(left));
            self.visit_expression(right);
            return self.in_loop(|this| this.visit_statement(body));
        };
        // The subject sees the loop's variables, uninitialized.
        self.in_scope(ScopeKind::Block, declaration.span.start, |this| {
            for declarator in declaration.declarations.iter().filter(|_| !declaration.kind.is_var()) {
                this.declare_pattern(&declarator.id, VariableKind::Let, UNKNOWN);
            }
            this.visit_expression(right);
        });
        self.in_loop(|this| {
            this.in_scope(ScopeKind::Block, start, |this| {
                declaration.declarations.iter().for_each(|each| this.declarator(declaration.kind, each, true));
                this.visit_statement(body);
            });
        });
    }

    /// Visits the object of a property that is only read, which lets `arguments` stay unaliased.
    fn visit_read_object(&mut self, object: &Expression<'a>) {
        match object {
            Expression::Identifier(id) if id.name == "arguments" => {
                self.use_arguments(ArgumentsUse::Read, id.span);
                self.read("arguments", id.span.start);
            }
            _ => self.visit_expression(object),
        }
    }

    /// Visits a callee or an assignment target: an expression whose object is handed on or changed.
    fn visit_reference(&mut self, expression: &Expression<'a>) {
        match expression.get_inner_expression().as_member_expression() {
            Some(member) => self.nested(|| member.span(), |this| this.visit_member_expression(member)),
            None => self.visit_expression(expression),
        }
    }

    fn visit_operator_chain(&mut self, mut left: &Expression<'a>) {
        let mut rights = SmallVec::<_, 8>::new();
        loop {
            let (next, right) = match left {
                Expression::BinaryExpression(binary) => (&binary.left, &binary.right),
                Expression::LogicalExpression(logical) => (&logical.left, &logical.right),
                _ => break,
            };
            rights.push(right);
            left = next;
        }
        self.analysis.longest_chain = self.analysis.longest_chain.max(rights.len());
        self.visit_expression(left);
        rights.iter().rev().for_each(|right| self.visit_expression(right));
    }

    fn write_identifier(&mut self, id: &IdentifierReference<'a>) {
        if id.name == "arguments" {
            self.use_arguments(ArgumentsUse::Escapes, id.span);
        }
        self.write(id.name.as_str(), id.span.start);
    }

    /// The name that assigning to `target`, in an assignment that begins at `start`, gives a function.
    fn name_from_target(target: &AssignmentTarget<'a>, start: u32) -> FunctionName<'a> {
        match target {
            // A name in parentheses does not count.
            AssignmentTarget::AssignmentTargetIdentifier(id) if id.span.start == start => {
                FunctionName::Plain(id.name.as_str())
            }
            AssignmentTarget::StaticMemberExpression(member) if member.object.is_entity_name_expression() => {
                FunctionName::Inferred(member.span)
            }
            AssignmentTarget::StaticMemberExpression(member) => FunctionName::Inferred(member.property.span),
            _ => FunctionName::Anonymous,
        }
    }
}

/// Whether a statement may declare something in the block that it stands in.
fn declares_in_block(statement: &Statement) -> bool {
    match statement {
        Statement::VariableDeclaration(declaration) => !declaration.kind.is_var(),
        Statement::LabeledStatement(_) => true,
        _ => statement.is_declaration(),
    }
}

impl<'a> VisitJs<'a> for Analyzer<'a> {
    fn visit_statement(&mut self, it: &Statement<'a>) {
        self.nested(|| it.span(), |this| walk::walk_statement(this, it));
    }

    fn visit_block_statement(&mut self, it: &BlockStatement<'a>) {
        if it.body.iter().any(declares_in_block) {
            self.in_scope(ScopeKind::Block, it.span.start, |this| this.visit_statements(&it.body));
        } else {
            self.visit_statements(&it.body);
        }
    }

    fn visit_variable_declaration(&mut self, it: &VariableDeclaration<'a>) {
        for declarator in it.declarations.iter().filter(|_| !it.declare) {
            self.declarator(it.kind, declarator, declarator.init.is_some());
        }
    }

    fn visit_if_statement(&mut self, mut it: &IfStatement<'a>) {
        loop {
            self.visit_expression(&it.test);
            self.visit_branch(&it.consequent);
            match &it.alternate {
                Some(Statement::IfStatement(next)) => it = next,
                Some(last) => return self.visit_branch(last),
                None => return,
            }
        }
    }

    fn visit_while_statement(&mut self, it: &WhileStatement<'a>) {
        self.in_loop(|this| walk::walk_while_statement(this, it));
    }

    fn visit_do_while_statement(&mut self, it: &DoWhileStatement<'a>) {
        self.in_loop(|this| walk::walk_do_while_statement(this, it));
    }

    fn visit_for_statement(&mut self, it: &ForStatement<'a>) {
        let visit = |this: &mut Self| {
            it.init.iter().for_each(|init| this.visit_for_statement_init(init));
            this.in_loop(|this| {
                it.test.iter().chain(&it.update).for_each(|expression| this.visit_expression(expression));
                this.visit_statement(&it.body);
            });
        };
        if matches!(&it.init, Some(ForStatementInit::VariableDeclaration(init)) if !init.kind.is_var()) {
            self.in_scope(ScopeKind::Block, it.span.start, visit);
        } else {
            visit(self);
        }
    }

    fn visit_for_in_statement(&mut self, it: &ForInStatement<'a>) {
        self.for_each(it.span.start, &it.left, &it.right, &it.body);
    }

    fn visit_for_of_statement(&mut self, it: &ForOfStatement<'a>) {
        if it.r#await {
            self.note_await();
        }
        self.for_each(it.span.start, &it.left, &it.right, &it.body);
    }

    fn visit_switch_statement(&mut self, it: &SwitchStatement<'a>) {
        self.visit_expression(&it.discriminant);
        self.in_scope(ScopeKind::Switch, it.span.start, |this| this.visit_switch_cases(&it.cases));
    }

    fn visit_catch_clause(&mut self, it: &CatchClause<'a>) {
        self.in_scope(ScopeKind::Block, it.span.start, |this| {
            match it.param.as_ref().map(|parameter| &parameter.pattern) {
                Some(BindingPattern::BindingIdentifier(id)) => {
                    this.declare(this.scope, id.name.as_str(), VariableKind::CatchParameter, FROM_THE_START);
                }
                Some(pattern) => {
                    this.declare_pattern(pattern, VariableKind::Let, pattern.span().end);
                    this.visit_binding_pattern(pattern);
                }
                None => {}
            }
            this.visit_block_statement(&it.body);
        });
    }

    fn visit_with_statement(&mut self, it: &WithStatement<'a>) {
        self.visit_expression(&it.object);
        self.in_scope(ScopeKind::With, it.span.start, |this| {
            this.make_dynamic(this.scope);
            this.visit_statement(&it.body);
        });
    }

    fn visit_binding_pattern(&mut self, it: &BindingPattern<'a>) {
        self.nested(|| it.span(), |this| walk::walk_binding_pattern(this, it));
    }

    fn visit_assignment_pattern(&mut self, it: &AssignmentPattern<'a>) {
        self.visit_binding_pattern(&it.left);
        self.visit_initializer(&it.left, &it.right);
    }

    fn visit_expression(&mut self, it: &Expression<'a>) {
        self.nested(
            || it.span(),
            |this| match it {
                Expression::BinaryExpression(_) | Expression::LogicalExpression(_) => this.visit_operator_chain(it),
                Expression::StaticMemberExpression(member) if member.property.name == "length" => {
                    this.visit_read_object(&member.object);
                }
                Expression::ComputedMemberExpression(member) => {
                    this.visit_read_object(&member.object);
                    this.visit_expression(&member.expression);
                }
                _ => walk::walk_expression(this, it),
            },
        );
    }

    fn visit_identifier_reference(&mut self, it: &IdentifierReference<'a>) {
        if it.name == "arguments" {
            self.use_arguments(ArgumentsUse::Escapes, it.span);
        }
        self.read(it.name.as_str(), it.span.start);
    }

    fn visit_private_identifier(&mut self, it: &PrivateIdentifier<'a>) {
        self.read(self.arena.alloc_str(&syntax::private_name(it)), it.span.start);
    }

    /// Classes handle their own keys, so this is the key of a literal or a pattern.
    fn visit_property_key(&mut self, it: &PropertyKey<'a>) {
        match it {
            PropertyKey::PrivateIdentifier(id) => self.fail(format!("Unexpected identifier '#{}'", id.name), id.span),
            _ => walk::walk_property_key(self, it),
        }
    }

    fn visit_reg_exp_literal(&mut self, it: &RegExpLiteral<'a>) {
        let Some(flags) = regexp::Flags::parse(it.regex.flags.to_string().encode_utf16()) else {
            return self.fail("Invalid regular expression flags", it.span);
        };
        if let Err(error) = regexp::parse(&syntax::text(&it.regex.pattern.text), flags) {
            self.fail(error.to_string(), it.span);
        }
    }

    fn visit_this_expression(&mut self, _: &ThisExpression) {
        self.use_receiver(hidden::THIS);
    }

    fn visit_new_target(&mut self, it: &NewTarget) {
        if self.current().receiver.1 == Receiver::TopLevel {
            self.fail("new.target expression is not allowed here", it.span);
        }
        self.use_receiver(hidden::NEW_TARGET);
    }

    fn visit_super(&mut self, it: &Super) {
        if !self.use_home() {
            self.fail("'super' keyword unexpected here", it.span);
        }
    }

    fn visit_call_expression(&mut self, it: &CallExpression<'a>) {
        match &it.callee {
            Expression::Super(callee) if !self.use_super_call() => {
                self.fail("'super' keyword unexpected here", callee.span)
            }
            Expression::Super(_) => {}
            callee => self.visit_reference(callee),
        }
        if syntax::is_direct_eval(it) {
            self.expose_to_eval(it.span);
        }
        let is_own_arguments = self.analysis[self.current().receiver.0].function == self.current().function;
        let forwarded = syntax::forwarding(it).filter(|_| is_own_arguments).map(|forwarding| forwarding.position);
        for (position, argument) in it.arguments.iter().enumerate() {
            match argument {
                _ if forwarded == Some(position) => {
                    self.use_arguments(ArgumentsUse::Forwarded, argument.span());
                    self.read("arguments", argument.span().start);
                }
                Argument::SpreadElement(spread) => self.visit_expression(&spread.argument),
                value => self.visit_expression(value.to_expression()),
            }
        }
    }

    fn visit_new_expression(&mut self, it: &NewExpression<'a>) {
        if it.callee.is_super() {
            self.fail("'super' keyword unexpected here", it.callee.span());
        }
        walk::walk_new_expression(self, it);
    }

    fn visit_tagged_template_expression(&mut self, it: &TaggedTemplateExpression<'a>) {
        self.visit_reference(&it.tag);
        self.visit_template_literal(&it.quasi);
    }

    fn visit_unary_expression(&mut self, it: &UnaryExpression<'a>) {
        match it.operator {
            UnaryOperator::Delete => self.visit_reference(&it.argument),
            _ => self.visit_expression(&it.argument),
        }
    }

    fn visit_await_expression(&mut self, it: &AwaitExpression<'a>) {
        self.note_await();
        self.visit_expression(&it.argument);
    }

    fn visit_import_expression(&mut self, it: &ImportExpression<'a>) {
        if it.phase.is_some() {
            self.refuse("source and deferred imports", it.span);
        }
        walk::walk_import_expression(self, it);
    }

    fn visit_simple_assignment_target(&mut self, it: &SimpleAssignmentTarget<'a>) {
        match (syntax::assigned_identifier(it), it.get_expression()) {
            (Some(id), _) => self.write_identifier(id),
            (None, Some(cast)) if cast.get_inner_expression().is_member_expression() => self.visit_reference(cast),
            (None, Some(cast)) => self.fail("Invalid left-hand side in assignment", cast.span()),
            (None, None) => walk::walk_simple_assignment_target(self, it),
        }
    }

    fn visit_assignment_target_pattern(&mut self, it: &AssignmentTargetPattern<'a>) {
        self.nested(|| it.span(), |this| walk::walk_assignment_target_pattern(this, it));
    }

    fn visit_assignment_expression(&mut self, it: &AssignmentExpression<'a>) {
        if let AssignmentTarget::StaticMemberExpression(member) = &it.left
            && let Expression::ThisExpression(_) = member.object
        {
            let function = self.current().function;
            let count = &mut self.analysis[function].expected_properties;
            *count = count.saturating_add(1);
        }
        self.visit_assignment_target(&it.left);
        if it.operator.is_assign() || it.operator.is_logical() {
            self.visit_named(&it.right, Self::name_from_target(&it.left, it.span.start));
        } else {
            self.visit_expression(&it.right);
        }
    }

    fn visit_assignment_target_with_default(&mut self, it: &AssignmentTargetWithDefault<'a>) {
        self.visit_assignment_target(&it.binding);
        self.visit_named(&it.init, Self::name_from_target(&it.binding, it.span.start));
    }

    fn visit_assignment_target_property_identifier(&mut self, it: &AssignmentTargetPropertyIdentifier<'a>) {
        self.write_identifier(&it.binding);
        if let Some(value) = &it.init {
            self.visit_named(value, FunctionName::Plain(it.binding.name.as_str()));
        }
    }

    fn visit_object_expression(&mut self, it: &ObjectExpression<'a>) {
        self.object_literal(self.alloc(it));
    }

    fn visit_function(&mut self, it: &Function<'a>, _: ScopeFlags) {
        self.plain_function(self.alloc(it));
    }

    fn visit_arrow_function_expression(&mut self, it: &ArrowFunctionExpression<'a>) {
        self.arrow_function(self.alloc(it));
    }

    fn visit_class(&mut self, it: &Class<'a>) {
        self.class(self.alloc(it));
    }

    fn visit_module_declaration(&mut self, it: &ModuleDeclaration<'a>) {
        self.module_declaration(self.alloc(it));
    }

    fn visit_declaration(&mut self, it: &Declaration<'a>) {
        match self.alloc(it) {
            Declaration::TSEnumDeclaration(declaration) => self.enum_declaration(declaration, false),
            Declaration::TSNamespaceDeclaration(declaration) => self.namespace(declaration, false, false),
            Declaration::TSImportEqualsDeclaration(declaration) => self.alias(declaration, false),
            Declaration::TSExternalModuleDeclaration(_) | Declaration::TSGlobalDeclaration(_) => {}
            _ => walk::walk_declaration(self, it),
        }
    }
}
