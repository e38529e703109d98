//! Statements and declarations.

use super::builder::Argument::{Constant as Name, Value};
use super::builder::{Label, small_integer};
use super::control::{Control, Exit, LabelSet};
use super::patterns::{BindingMode, Target};
use super::{Generator, SLOT};
use crate::limits::MAX_JUMP_TABLE;
use crate::scope::hidden;
use bytecode::{FunctionKind, Instruction::*, Register};
use oxc_ast::ast::*;
use oxc_span::GetSpan;

/// A `switch` with fewer cases compares them one by one.
const MIN_JUMP_TABLE_CASES: usize = 4;
/// A jump table has at most this many entries for each case.
const MAX_JUMP_TABLE_SPREAD: usize = 8;

/// For a declaration that needs disposal, whether that is asynchronous.
pub fn disposal(declaration: &VariableDeclaration) -> Option<bool> {
    declaration.kind.is_using().then(|| declaration.kind.is_await_using())
}

impl<'a> Generator<'_, 'a> {
    pub fn statements(&mut self, statements: &'a [Statement<'a>]) {
        let disposals = statements.iter().filter_map(|statement| match statement {
            Statement::VariableDeclaration(declaration) => disposal(declaration),
            _ => None,
        });
        self.disposing(disposals.max(), |this| statements.iter().for_each(|statement| this.statement(statement)));
    }

    pub fn disposing(&mut self, disposal: Option<bool>, body: impl FnOnce(&mut Self)) {
        match disposal {
            Some(is_async) => self.with_resources(is_async, body),
            None => body(self),
        }
    }

    pub fn block(&mut self, block: &'a BlockStatement<'a>) {
        self.in_scope(block.span.start, |this| this.statements(&block.body));
    }

    pub fn reset_completion(&mut self) {
        if let Some(dst) = self.completion {
            self.emit(LoadUndefined { dst });
        }
    }

    pub fn statement(&mut self, statement: &'a Statement<'a>) {
        self.labeled_statement(statement, LabelSet::new());
    }

    fn labeled_statement(&mut self, statement: &'a Statement<'a>, mut labels: LabelSet<'a>) {
        use Statement::*;
        let mark = self.at(statement.span()).mark();
        if statement.is_iteration_statement()
            || matches!(statement, IfStatement(_) | SwitchStatement(_) | TryStatement(_) | WithStatement(_))
        {
            self.reset_completion();
        }
        match statement {
            ExpressionStatement(it) if self.completion.is_some() => {
                let value = self.value(&it.expression);
                self.builder.deliver(value, self.completion);
            }
            ExpressionStatement(it) => self.effect(&it.expression),
            BlockStatement(block) => self.block(block),
            IfStatement(it) => self.if_statement(it),
            WhileStatement(it) => self.plain_loop(labels, Some(&it.test), &it.body, |_, _| {}),
            DoWhileStatement(it) => {
                self.plain_loop(labels, None, &it.body, |this, end| this.branch(&it.test, false, end))
            }
            ForStatement(it) => self.for_statement(it, labels),
            ForInStatement(it) => self.for_in(it, labels),
            ForOfStatement(it) => self.for_of(it, labels),
            SwitchStatement(it) => self.switch_statement(it),
            LabeledStatement(it) => {
                labels.push(it.label.name.as_str());
                self.breakable([it.label.name.as_str()].into(), |this, _| this.labeled_statement(&it.body, labels));
            }
            BreakStatement(it) => self.break_or_continue(true, it.label.as_ref().map(|label| label.name.as_str())),
            ContinueStatement(it) => self.break_or_continue(false, it.label.as_ref().map(|label| label.name.as_str())),
            ReturnStatement(it) => self.return_statement(it.argument.as_ref(), it.span),
            ThrowStatement(it) => {
                let value = self.value(&it.argument);
                self.at(it.span).emit(Throw { value });
            }
            TryStatement(it) => self.try_statement(it),
            WithStatement(it) => {
                let value = self.value(&it.object);
                let object = self.at(it.span).call_internal("toBindingObject", &[Value(value)], None);
                self.in_scope(it.span.start, |this| {
                    this.initialize_hidden(hidden::DYNAMIC, object);
                    this.statement(&it.body);
                });
            }
            ExportDeclaration(it) if self.analysis[self.scope].members.is_some() => {
                self.namespace_export(&it.declaration)
            }
            ExportDeclaration(it) => self.declaration(&it.declaration),
            ExportDefaultDeclaration(it) => self.default_export(&it.declaration),
            _ => statement.as_declaration().into_iter().for_each(|declaration| self.declaration(declaration)),
        }
        self.release(mark);
    }

    pub fn declaration(&mut self, declaration: &'a Declaration<'a>) {
        match declaration {
            Declaration::TSImportEqualsDeclaration(alias) => self.alias(alias),
            _ if declaration.declare() => {}
            Declaration::VariableDeclaration(variables) => self.variable_declaration(variables),
            Declaration::FunctionDeclaration(function) => self.assign_block_function(function),
            Declaration::ClassDeclaration(class) => self.class_declaration(class),
            Declaration::TSEnumDeclaration(declaration) => self.enum_declaration(declaration, None),
            Declaration::TSNamespaceDeclaration(namespace) => self.namespace(namespace, None),
            _ => {}
        }
    }

    fn default_export(&mut self, export: &'a ExportDefaultDeclarationKind<'a>) {
        if let ExportDefaultDeclarationKind::ClassDeclaration(class) = export {
            self.class_declaration(class);
        } else if let Some(expression) = export.as_expression() {
            let value = self.value(expression);
            self.initialize_hidden(hidden::DEFAULT_EXPORT, value);
        }
    }

    fn class_declaration(&mut self, class: &'a Class<'a>) {
        let value = self.class(class, None, None);
        self.initialize_hidden(class.id.as_ref().map_or(hidden::DEFAULT_EXPORT, |id| &id.name), value);
    }

    /// In sloppy code, reaching a function's declaration in a block copies it to the `var` of the same name.
    fn assign_block_function(&mut self, function: &Function<'a>) {
        let has_var = self.analysis.block_functions_with_var.contains(&function.span.start);
        let Some(name) = function.id.as_ref().filter(|_| has_var).map(|id| id.name.as_str()) else { return };
        let value = self.load_hidden(self.scope, name, None);
        if self.analysis[self.scope].var_scope.is_some() {
            self.store_in_var_scope(name, value);
        } else {
            let name = self.name(name);
            self.run_internal("assignBlockFunction", &[Name(name), Value(value)]);
        }
    }

    pub fn variable_declaration(&mut self, declaration: &'a VariableDeclaration<'a>) {
        let mode = BindingMode::of(declaration);
        for declarator in &declaration.declarations {
            let (mark, target) = (self.mark(), Target::binding(&declarator.id, None, mode));
            match (&declarator.init, disposal(declaration)) {
                (Some(init), Some(is_async)) => {
                    let value = self.value(init);
                    self.at(declarator.span);
                    self.add_resource(value, is_async);
                    self.assign_value(target, value);
                }
                (Some(init), None) => _ = self.assign_expression(target, init, declarator.span, None),
                (None, _) if declaration.kind.is_var() => {}
                (None, _) => self.assign_with(target, declarator.span.end, |this, dst| this.load_undefined(dst)),
            }
            self.release(mark);
        }
    }

    pub fn catch_clause(&mut self, clause: &'a CatchClause<'a>, exception: Register) {
        self.at(clause.span);
        self.reset_completion();
        self.in_scope(clause.span.start, |this| {
            if let Some(parameter) = &clause.param {
                this.assign_value(Target::binding(&parameter.pattern, None, BindingMode::Initialize), exception);
            }
            this.block(&clause.body);
        });
    }

    pub fn return_statement(&mut self, argument: Option<&'a Expression<'a>>, span: Span) {
        let value = match argument {
            Some(argument) if self.function.kind == FunctionKind::AsyncGenerator => {
                let value = self.value(argument);
                self.await_value(value, None)
            }
            Some(argument) => self.value(argument),
            None => self.at(span).load_undefined(None),
        };
        self.at(span);
        self.take_exit(Exit::Return, value);
    }

    fn if_statement(&mut self, mut statement: &'a IfStatement<'a>) {
        let end = self.label();
        loop {
            let otherwise = if statement.alternate.is_some() { self.label() } else { end };
            self.branch(&statement.test, false, otherwise);
            self.if_branch(&statement.consequent);
            let Some(alternate) = &statement.alternate else { break };
            self.jump(end);
            self.bind(otherwise);
            match alternate {
                Statement::IfStatement(next) => statement = next,
                last => break self.if_branch(last),
            }
        }
        self.bind(end);
    }

    fn if_branch(&mut self, statement: &'a Statement<'a>) {
        match statement {
            Statement::FunctionDeclaration(function) => {
                self.in_scope(function.span.start, |this| this.statement(statement))
            }
            _ => self.statement(statement),
        }
    }

    /// Compiles the part of a loop that `continue` leaves.
    pub fn loop_body(&mut self, labels: LabelSet<'a>, body: impl FnOnce(&mut Self)) {
        let next = self.label();
        self.with_control(Control::Continue(labels, next), body);
        self.bind(next);
    }

    /// `after` runs at the end of each turn, and gets the label that leaves the loop.
    fn plain_loop(
        &mut self,
        labels: LabelSet<'a>,
        test: Option<&'a Expression<'a>>,
        body: &'a Statement<'a>,
        after: impl FnOnce(&mut Self, Label),
    ) {
        let span = self.span();
        self.breakable(LabelSet::new(), |this, end| {
            let header = this.loop_header();
            test.into_iter().for_each(|test| this.branch(test, false, end));
            this.loop_body(labels, |this| this.statement(body));
            after(this, end);
            this.at(span).emit(JumpLoop { target: header });
        });
    }

    fn for_statement(&mut self, statement: &'a ForStatement<'a>, labels: LabelSet<'a>) {
        let declaration = match &statement.init {
            Some(ForStatementInit::VariableDeclaration(declaration)) => Some(&**declaration),
            _ => None,
        };
        let outer_context = self.context;
        self.in_scope(statement.span.start, |this| {
            // Closures made in one turn must not see the next turn change a `let`.
            let is_let = declaration.is_some_and(|it| it.kind == VariableDeclarationKind::Let);
            let context = Some(this.context).filter(|&context| is_let && context != outer_context);
            let start_turn = |this: &mut Self| {
                context.into_iter().for_each(|context| this.emit(CloneContext { dst: context, context }))
            };
            this.disposing(declaration.and_then(disposal), |this| {
                declaration.into_iter().for_each(|declaration| this.variable_declaration(declaration));
                statement.init.iter().filter_map(ForStatementInit::as_expression).for_each(|init| this.effect(init));
                start_turn(this);
                this.at(statement.span);
                this.plain_loop(labels, statement.test.as_ref(), &statement.body, |this, _| {
                    start_turn(this);
                    statement.update.iter().for_each(|update| this.effect(update));
                });
            });
        });
    }

    fn switch_statement(&mut self, statement: &'a SwitchStatement<'a>) {
        let tests = || statement.cases.iter().filter_map(|case| case.test.as_ref());
        let subject = self.value(&statement.discriminant);
        let is_changed =
            |this: &Self, test: &Expression| this.is_written_within(subject, test.span().start, test.span().end);
        let is_changed = tests().any(|test| is_changed(self, test));
        let subject = if is_changed { self.produce(None, |dst| Move { dst, src: subject }) } else { subject };
        self.in_scope(statement.span.start, |this| {
            this.breakable(LabelSet::new(), |this, end| {
                let cases: Vec<_> = statement.cases.iter().map(|case| (case, this.label())).collect();
                let default = cases.iter().find(|(case, _)| case.test.is_none()).map_or(end, |&(_, label)| label);
                let tested: Vec<_> =
                    cases.iter().filter_map(|&(case, label)| Some((case.test.as_ref()?, label))).collect();
                if this.jump_table(subject, &tested, default).is_none() {
                    tested.iter().for_each(|&(test, label)| this.jump_if_case(subject, test, label));
                }
                this.jump(default);
                for (case, label) in cases {
                    this.bind(label);
                    this.statements(&case.consequent);
                }
            });
        });
    }

    /// Emits a `Switch`, if the cases are integers that lie close together.
    fn jump_table(&mut self, subject: Register, cases: &[(&'a Expression<'a>, Label)], default: Label) -> Option<()> {
        let values = cases.iter().map(|(test, _)| small_integer(&self.number_literal(test)?));
        let values = values.collect::<Option<Vec<_>>>().filter(|values| values.len() >= MIN_JUMP_TABLE_CASES)?;
        let (first, last) = (*values.iter().min()?, *values.iter().max()?);
        if last.abs_diff(first) as usize >= MAX_JUMP_TABLE.min(values.len() * MAX_JUMP_TABLE_SPREAD) {
            return None;
        }
        let mut targets = vec![default; last.abs_diff(first) as usize + 1];
        for (value, &(_, label)) in values.iter().zip(cases).rev() {
            targets[value.abs_diff(first) as usize] = label;
        }
        self.switch(subject, first, targets);
        Some(())
    }

    fn jump_if_case(&mut self, lhs: Register, test: &'a Expression<'a>, target: Label) {
        let mark = self.mark();
        let instruction = match self.small_integer_literal(test) {
            Some(rhs) => JumpIfStrictEqualSmi { when: true, lhs, rhs, target, slot: SLOT },
            None => JumpIfStrictEqual { when: true, lhs, rhs: self.value(test), target, slot: SLOT },
        };
        self.at(test.span()).emit(instruction);
        self.release(mark);
    }
}
