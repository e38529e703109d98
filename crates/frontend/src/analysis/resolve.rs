//! After the walk: matches uses with declarations, and gives each variable its place.

use super::{Analyzer, BlockFunction, Use};
use crate::Goal;
use crate::scope::*;
use oxc_span::Span;
use smallvec::SmallVec;

/// Variables past this many in one scope go in its context. Registers are numbered in 16 bits, and each call pays to
/// clear them.
const MAX_REGISTER_VARIABLES: usize = 2000;

impl<'a> Analyzer<'a> {
    /// In sloppy code a function in a block is also a `var` of the function around it, if that would be no error.
    /// <https://tc39.es/ecma262/#sec-block-level-function-declarations-web-legacy-compatibility-semantics>
    pub(super) fn hoist_block_functions(&mut self) {
        for BlockFunction { name, scope, position } in std::mem::take(&mut self.block_functions) {
            let block = &self.analysis[scope];
            let (parent, loop_depth) = (block.parent, block.loop_depth);
            let parameter = self.analysis.find(self.analysis[block.function].scope, name);
            let is_arguments = name == "arguments" && self.analysis[block.function].arguments != ArgumentsUse::None;
            if is_arguments
                || parameter.is_some_and(|id| self.analysis[id].kind == VariableKind::Parameter)
                || parent.is_some_and(|parent| self.blocks_var(parent, name))
            {
                continue;
            }
            self.analysis.block_functions_with_var.insert(position);
            let Some(target) = self.own_var_scope(scope) else {
                self.analysis.outer.block_functions.push(name);
                continue;
            };
            self.declare(target, name, VariableKind::Var, FROM_THE_START).kind = VariableKind::Var;
            self.uses.push(Use { name, scope: target, position, write: Some(loop_depth) });
        }
    }

    pub(super) fn resolve(&mut self) {
        std::mem::take(&mut self.uses).iter().for_each(|it| self.resolve_use(it));
        self.resolve_aliases();
        (0..self.analysis.functions.len()).for_each(|index| self.finish_function(index));
        (0..self.analysis.scopes.len() as u32).map(ScopeId).for_each(|scope| self.place_variables(scope));
    }

    pub(super) fn resolve_use(&mut self, &Use { name, scope, position, write }: &Use<'a>) {
        let analysis = &mut self.analysis;
        let function = analysis[scope].function;
        let mut objects = SmallVec::<VariableId, 2>::new();
        let binding =
            analysis.lookup(scope, name, position, |scope| objects.extend(analysis.find(scope, hidden::DYNAMIC)));
        if let Binding::Member(object) = binding {
            objects.push(object);
        }
        for object in objects {
            analysis[object].is_captured |= analysis[analysis[object].scope].function != function;
        }
        let Binding::Variable { id, may_be_hole } = binding else {
            if name.starts_with('#') && self.options.goal != Goal::SelfHosted {
                let message = format!("Private field '{name}' must be declared in an enclosing class");
                self.fail(message, Span::sized(position, name.len() as u32));
            }
            return;
        };
        let Scope { function: owner, loop_depth, .. } = analysis[analysis[id].scope];
        let variable = &mut analysis[id];
        variable.is_used = true;
        variable.is_captured |= owner != function;
        variable.is_checked |= may_be_hole;
        if let Some(depth) =
            write.filter(|_| !matches!(variable.kind, VariableKind::Const | VariableKind::FunctionName))
        {
            let may_repeat = owner != function || depth > loop_depth;
            variable.assignments = variable.assignments.saturating_add(1 + u8::from(may_repeat));
            if !variable.is_captured {
                variable.writes.push(position);
            }
        }
    }

    fn finish_function(&mut self, index: usize) {
        let analysis = &mut self.analysis;
        let Function { scope, body_scope, arguments, .. } = analysis.functions[index];
        if scope != body_scope {
            // A `var` with the name of a parameter starts with its value.
            for id in analysis[body_scope].variables.clone() {
                if analysis.find(scope, analysis[id].name).is_some() {
                    analysis[id].assignments = analysis[id].assignments.saturating_add(1);
                }
            }
        } else if arguments != ArgumentsUse::None && !analysis[scope].strict {
            let mut parameters = analysis[scope].variables.clone();
            parameters.retain(|&id| analysis[id].kind == VariableKind::Parameter);
            let object = analysis.find(scope, "arguments");
            let is_replaced = object.is_some_and(|id| !analysis[id].is_immutable());
            let aliasing = |parameter: &Variable| match arguments {
                _ if !parameter.is_immutable() || analysis[scope].sees_eval || is_replaced => Aliasing::FromEntry,
                ArgumentsUse::Escapes if parameter.is_used => Aliasing::FromEntry,
                ArgumentsUse::Forwarded if parameter.is_used => Aliasing::OnDemand,
                _ => Aliasing::Never,
            };
            let aliasing = parameters.iter().map(|&id| aliasing(&analysis[id])).max().unwrap_or(Aliasing::Never);
            analysis.functions[index].aliasing = aliasing;
            if aliasing != Aliasing::Never {
                parameters.extend(object);
                for id in parameters {
                    analysis[id].is_captured |= analysis[id].kind == VariableKind::Parameter;
                    analysis[id].assignments = u8::MAX;
                }
            }
        }
    }

    fn place_variables(&mut self, id: ScopeId) {
        let analysis = &mut self.analysis;
        let Scope { kind, parent, function, sees_eval, .. } = analysis[id];
        if function == OUTSIDE {
            return;
        }
        let mut length = 0;
        let mut next_slot = || {
            length += 1;
            length - 1
        };
        for index in 0..analysis[id].variables.len() {
            let variable = analysis[id].variables[index];
            let variable = &mut analysis[variable];
            let can_be_assigned = matches!(
                variable.kind,
                VariableKind::Var | VariableKind::Parameter | VariableKind::Let | VariableKind::CatchParameter
            );
            if sees_eval && can_be_assigned || variable.kind == VariableKind::Import {
                variable.assignments = u8::MAX;
            }
            // A parameter's register holds the argument from the start, and so cannot hold the hole.
            let is_early_parameter = variable.kind == VariableKind::Parameter && variable.is_checked;
            variable.writes.sort_unstable();
            variable.location =
                if kind == ScopeKind::Script && matches!(variable.kind, VariableKind::Let | VariableKind::Const) {
                    Location::Global
                } else if variable.is_exported || variable.kind == VariableKind::Import {
                    Location::Cell(next_slot())
                } else if variable.is_captured || sees_eval || is_early_parameter || index >= MAX_REGISTER_VARIABLES {
                    Location::Slot(next_slot())
                } else {
                    Location::Register
                };
        }
        analysis[id].context_length = length;
        analysis[id].context_depth = parent.map_or(0, |parent| analysis[parent].context_depth) + u32::from(length > 0);
    }
}
