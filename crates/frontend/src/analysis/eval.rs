//! Direct `eval`, from both sides: the caller keeps everything where it can be found, and the evaluated text starts
//! from a copy of the caller's scopes.

use super::Analyzer;
use crate::scope::*;
use oxc_span::Span;

impl<'a> Analyzer<'a> {
    pub(super) fn make_dynamic(&mut self, scope: ScopeId) {
        self.analysis[scope].is_dynamic = true;
        self.declare(scope, hidden::DYNAMIC, VariableKind::Hidden, FROM_THE_START);
    }

    pub(super) fn expose_to_eval(&mut self, call: Span) {
        self.use_receiver(hidden::THIS);
        self.use_home();
        self.use_super_call();
        let receiver = self.current().receiver.1;
        if receiver != Receiver::TopLevel {
            self.use_receiver(hidden::NEW_TARGET);
        }
        if !matches!(receiver, Receiver::Fields { .. }) {
            self.use_arguments(ArgumentsUse::Escapes, call);
        }
        if let Some(scope) = self.own_var_scope(self.scope).filter(|_| !self.current().strict) {
            self.make_dynamic(scope);
        }
        let mut next = Some(self.scope);
        while let Some(scope) = next.filter(|&scope| !self.analysis[scope].sees_eval) {
            self.analysis[scope].sees_eval = true;
            next = self.analysis[scope].parent;
        }
    }

    /// Copies the scopes around a call of `eval`, and returns the innermost.
    pub(super) fn import_scopes(&mut self, outer: &Analysis, innermost: ScopeId) -> ScopeId {
        let mut chain: Vec<_> = outer.chain(innermost).collect();
        chain.reverse();
        let copy_of = |scope: ScopeId| ScopeId(chain.iter().position(|&each| each == scope).unwrap_or(0) as u32);
        let mut parent = None;
        for scope in chain.iter().map(|&id| &outer[id]) {
            let id = self.new_scope(scope.kind, parent, OUTSIDE, scope.strict, 0);
            let copy = &mut self.analysis[id];
            copy.receiver = (copy_of(scope.receiver.0), scope.receiver.1);
            (copy.is_dynamic, copy.sees_eval) = (scope.is_dynamic, true);
            (copy.context_length, copy.context_depth) = (scope.context_length, scope.context_depth);
            for variable in scope.variables.iter().map(|&id| &outer[id]).filter(|it| it.location != Location::Global) {
                let initialized_at = if variable.initialized_at == FROM_THE_START { FROM_THE_START } else { UNKNOWN };
                let copy = self.declare(id, self.arena.alloc_str(variable.name), variable.kind, initialized_at);
                (copy.location, copy.assignments) = (variable.location, variable.assignments);
            }
            parent = Some(id);
        }
        copy_of(innermost)
    }

    /// Whether a `var` called `name` would have to pass a `let` or the like on its way up from `from`.
    pub(super) fn blocks_var(&self, from: ScopeId, name: &str) -> bool {
        let target = self.analysis[from].var_scope;
        for scope in self.analysis.chain(from) {
            let blocks = self.analysis.find(scope, name).is_some_and(|id| match self.analysis[id].kind {
                VariableKind::Let | VariableKind::Const => true,
                VariableKind::Var | VariableKind::Parameter => self.analysis[scope].kind == ScopeKind::Parameters,
                _ => false,
            });
            if blocks || Some(scope) == target {
                return blocks;
            }
        }
        false
    }

    pub(super) fn check_eval_declarations(&mut self) {
        let top = &self.analysis[self.analysis[TOP_LEVEL].scope];
        let Some(caller) = top.parent.filter(|_| !top.strict) else { return };
        let functions = top.hoisted.iter().map(|&(name, _)| name);
        let conflict =
            functions.chain(self.analysis.outer.vars.iter().copied()).find(|name| self.blocks_var(caller, name));
        if let Some(name) = conflict {
            self.fail(format!("Identifier '{name}' has already been declared"), Span::empty(0));
        }
    }
}
