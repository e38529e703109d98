//! Scope analysis: one walk that records declarations and uses, then a pass that matches them up.
//!
//! Uses cannot be resolved on sight, because a declaration may come later in the text.

mod eval;
mod functions;
mod modules;
mod resolve;
mod typescript;
mod walk;

pub use typescript::enum_member_name;

use crate::errors::error;
use crate::limits::MAX_NESTING;
use crate::scope::*;
use crate::{Goal, ParseOptions};
use bytecode::{FunctionIndex, FunctionKind, SyntaxError};
use oxc_allocator::Allocator;
use oxc_ast::ast::Program;
use oxc_ast_visit::VisitJs;
use oxc_span::Span;

/// Where the text came from.
#[derive(Clone, Copy)]
pub enum Surroundings<'outer, 'tree> {
    None,
    IndirectEval,
    DirectEval(&'outer Analysis<'tree>, ScopeId),
    DynamicFunction { body: Span },
}

struct Use<'a> {
    name: &'a str,
    scope: ScopeId,
    position: u32,
    /// For an assignment, how many loops are around it.
    write: Option<u32>,
}

/// A function declaration in a block of sloppy code.
struct BlockFunction<'a> {
    name: &'a str,
    scope: ScopeId,
    position: u32,
}

struct Analyzer<'a> {
    analysis: Analysis<'a>,
    arena: &'a Allocator,
    options: ParseOptions,
    is_dynamic_function: bool,
    scope: ScopeId,
    loop_depth: u32,
    nesting: u32,
    /// The name for the anonymous function that is about to be visited.
    next_name: FunctionName<'a>,
    uses: Vec<Use<'a>>,
    block_functions: Vec<BlockFunction<'a>>,
    aliases: Vec<typescript::Alias<'a>>,
    error: Option<SyntaxError>,
}

pub fn analyze<'a>(
    program: &'a Program<'a>,
    arena: &'a Allocator,
    options: ParseOptions,
    surroundings: Surroundings,
) -> Result<Analysis<'a>, SyntaxError> {
    let mut analyzer = Analyzer {
        analysis: Analysis::default(),
        arena,
        options,
        is_dynamic_function: matches!(surroundings, Surroundings::DynamicFunction { .. }),
        scope: ScopeId(0),
        loop_depth: 0,
        nesting: 0,
        next_name: FunctionName::Anonymous,
        uses: Vec::new(),
        block_functions: Vec::new(),
        aliases: Vec::new(),
        error: None,
    };
    analyzer.begin_program(program, surroundings);
    analyzer.visit_statements(&program.body);
    analyzer.check_eval_declarations();
    analyzer.hoist_block_functions();
    analyzer.mark_exports(program);
    analyzer.resolve();
    analyzer.describe_module(program);
    analyzer.error.map_or(Ok(analyzer.analysis), Err)
}

impl<'a> Analyzer<'a> {
    fn begin_program(&mut self, program: &'a Program<'a>, surroundings: Surroundings) {
        let is_module = program.source_type.is_module();
        let kind = match surroundings {
            Surroundings::None if is_module => ScopeKind::Module,
            Surroundings::None => ScopeKind::Script,
            _ => ScopeKind::Eval,
        };
        let parent = match surroundings {
            Surroundings::DirectEval(outer, scope) => Some(self.import_scopes(outer, scope)),
            _ => None,
        };
        let strict = is_module || program.has_use_strict_directive() || self.options.goal == Goal::SelfHosted;
        self.scope = self.new_scope(kind, parent, TOP_LEVEL, strict, 0);
        self.analysis.functions.push(Function {
            node: FunctionNode::Program(program),
            kind: FunctionKind::TopLevel,
            name: FunctionName::Anonymous,
            span: Span::sized(0, program.source_text.len() as u32),
            name_span: Span::empty(0),
            scope: self.scope,
            body_scope: self.scope,
            callable_from: 0,
            arguments: ArgumentsUse::None,
            aliasing: Aliasing::Never,
            expected_properties: 0,
        });
        if is_module {
            self.analysis.module = Some(Default::default());
            self.declare_captured(self.scope, hidden::MODULE, VariableKind::Hidden);
        }
    }

    fn fail(&mut self, message: impl Into<String>, span: Span) {
        self.error.get_or_insert_with(|| error(message, span));
    }

    fn refuse(&mut self, what: &str, span: Span) {
        self.fail(format!("jitscope does not support {what}"), span);
    }

    fn nested(&mut self, span: impl FnOnce() -> Span, visit: impl FnOnce(&mut Self)) {
        if self.nesting == MAX_NESTING {
            return self.fail(format!("The source nests too deeply: the limit is {MAX_NESTING} levels"), span());
        }
        self.nesting += 1;
        visit(self);
        self.nesting -= 1;
    }

    fn current(&self) -> &Scope<'a> {
        &self.analysis[self.scope]
    }

    fn new_scope(
        &mut self,
        kind: ScopeKind,
        parent: Option<ScopeId>,
        function: FunctionIndex,
        strict: bool,
        start: u32,
    ) -> ScopeId {
        let id = ScopeId(self.analysis.scopes.len() as u32);
        let outer = parent.map(|parent| &self.analysis[parent]);
        let strict = strict || outer.is_some_and(|outer| outer.strict);
        let holds_vars = match kind {
            ScopeKind::Module | ScopeKind::Function | ScopeKind::Parameters | ScopeKind::Body => true,
            ScopeKind::Eval => strict,
            ScopeKind::Script | ScopeKind::Block | ScopeKind::Switch | ScopeKind::With => false,
        };
        self.analysis.scopes.push(Scope {
            kind,
            parent,
            function,
            strict,
            start,
            loop_depth: self.loop_depth,
            var_scope: if holds_vars { Some(id) } else { outer.and_then(|outer| outer.var_scope) },
            receiver: outer.map_or((id, Receiver::TopLevel), |outer| outer.receiver),
            variables: Vec::new(),
            name_bits: 0,
            hoisted: Vec::new(),
            is_dynamic: false,
            sees_eval: false,
            members: None,
            context_length: 0,
            context_depth: 0,
        });
        id
    }

    /// Visits something in a new scope, which the generator will find by `start`.
    fn in_scope(&mut self, kind: ScopeKind, start: u32, visit: impl FnOnce(&mut Self)) {
        let scope = self.new_scope(kind, Some(self.scope), self.current().function, false, start);
        self.analysis.scope_at.insert(start, scope);
        self.within(scope, visit);
    }

    fn within(&mut self, scope: ScopeId, visit: impl FnOnce(&mut Self)) {
        let outer = std::mem::replace(&mut self.scope, scope);
        visit(self);
        self.scope = outer;
    }

    fn in_loop(&mut self, visit: impl FnOnce(&mut Self)) {
        self.loop_depth += 1;
        visit(self);
        self.loop_depth -= 1;
    }

    /// Declares a variable, unless the scope has it already. oxc reports the redeclarations that are errors.
    fn declare(&mut self, scope: ScopeId, name: &'a str, kind: VariableKind, initialized_at: u32) -> &mut Variable<'a> {
        let next = VariableId(self.analysis.variables.len() as u32);
        let id = *self.analysis.names.entry((scope, name)).or_insert(next);
        if id == next {
            self.analysis[scope].variables.push(id);
            self.analysis[scope].name_bits |= name_bit(name);
            self.analysis.variables.push(Variable {
                name,
                kind,
                scope,
                location: Location::Register,
                initialized_at,
                is_used: false,
                is_captured: false,
                is_exported: false,
                is_checked: false,
                assignments: u8::from(kind != VariableKind::Var),
                writes: Default::default(),
            });
        }
        &mut self.analysis[id]
    }

    fn declare_captured(&mut self, scope: ScopeId, name: &'a str, kind: VariableKind) -> &mut Variable<'a> {
        let variable = self.declare(scope, name, kind, FROM_THE_START);
        variable.is_captured = true;
        variable
    }

    /// The scope that takes a `var` from here, unless that is the global object or belongs to the caller of `eval`.
    fn own_var_scope(&self, from: ScopeId) -> Option<ScopeId> {
        self.analysis[from].var_scope.filter(|&scope| self.analysis[scope].function != OUTSIDE)
    }

    fn declare_var(&mut self, name: &'a str) {
        match self.own_var_scope(self.scope) {
            Some(scope) => _ = self.declare(scope, name, VariableKind::Var, FROM_THE_START),
            None => self.analysis.outer.vars.push(name),
        }
    }

    fn read(&mut self, name: &'a str, position: u32) {
        if matches!(name, "eval" | "arguments") {
            self.analysis.restricted_reads.insert(position);
        }
        self.uses.push(Use { name, scope: self.scope, position, write: None });
    }

    fn write(&mut self, name: &'a str, position: u32) {
        self.uses.push(Use { name, scope: self.scope, position, write: Some(self.loop_depth) });
    }
}
