//! Entering scopes, and reading and writing the variables in them.

use super::builder::Argument::{Constant as Name, Flag, Value};
use super::builder::Mark;
use super::{Destination, Generator, SLOT};
use crate::scope::{Binding, FROM_THE_START, Location, ScopeId, ScopeKind, VariableId, VariableKind, hidden};
use bytecode::{Constant, FunctionIndex, Instruction::*, Register};
use oxc_span::Span;
use smallvec::SmallVec;

/// A name, resolved as far as it can be before its value is read or written.
#[derive(Clone, Copy)]
pub struct Reference<'a> {
    pub name: &'a str,
    pub span: Span,
    pub binding: Binding,
    /// Inside `with`, or near a sloppy `eval`.
    pub dynamic: Option<Dynamic>,
}

#[derive(Clone, Copy)]
pub struct Dynamic {
    /// The object that turned out to have the name, or `undefined`.
    pub holder: Register,
    /// What a call of the name gets as `this`.
    pub receiver: Register,
}

/// What leaving a scope goes back to.
pub struct Outer {
    scope: ScopeId,
    context: Register,
    mark: Mark,
    /// The scope's own entries among the function's named variables.
    named: std::ops::Range<usize>,
}

impl<'a> Generator<'_, 'a> {
    pub fn is_strict(&self) -> bool {
        self.analysis[self.scope].strict
    }

    /// Compiles something in the scope that starts at `start`, if the analysis made one there.
    pub fn in_scope<T>(&mut self, start: u32, body: impl FnOnce(&mut Self) -> T) -> T {
        let Some(&scope) = self.analysis.scope_at.get(&start) else { return body(self) };
        let outer = self.open_scope(scope);
        self.hoist_functions();
        let result = body(self);
        self.close_scope(outer);
        result
    }

    /// Makes a scope's context and takes its registers. A variable that is in `self.registers` already arrives there.
    pub fn open_scope(&mut self, id: ScopeId) -> Outer {
        let mut outer = Outer { scope: self.scope, context: self.context, mark: self.mark(), named: 0..0 };
        let analysis = self.analysis;
        let scope = &analysis[id];
        self.scope = id;
        if scope.context_length > 0 {
            let (parent, length) = (self.context, scope.context_length);
            self.context = self.produce(None, |dst| CreateContext { dst, parent, length });
            self.contexts.insert(id, self.context);
        }
        for &variable in scope.variables.iter().filter(|&&it| analysis[it].location == Location::Register) {
            let register = self.registers.get(&variable).copied().unwrap_or_else(|| self.fresh_register(variable));
            self.own(register, Some(variable));
            self.registers.insert(variable, register);
        }
        let mark = self.mark();
        let mut undefined = None;
        for &id in scope.variables.iter().filter(|&&it| analysis[it].location != Location::Register) {
            let variable = &analysis[id];
            if let Location::Cell(index) = variable.location
                && variable.kind != VariableKind::Import
            {
                let context = self.context;
                let cell = self.produce(None, |dst| CreateContext { dst, parent: Register::CONTEXT, length: 1 });
                self.emit(StoreContextSlot { value: cell, context, depth: 0, index });
                self.release(mark);
                undefined = None;
            }
            if let Some(value) = self.registers.remove(&id) {
                self.initialize(id, value);
            } else if variable.kind == VariableKind::Var {
                let value = *undefined.get_or_insert_with(|| self.load_undefined(None));
                self.initialize(id, value);
            }
        }
        if scope.is_dynamic && scope.kind != ScopeKind::With {
            let object = self.call_internal("createVariableObject", &[], None);
            self.initialize_hidden(hidden::DYNAMIC, object);
        }
        self.release(mark);
        outer.named = self.name_variables();
        outer
    }

    /// Leaves out the variables that the source does not have, whose names start with a dot.
    fn name_variables(&mut self) -> std::ops::Range<usize> {
        let (analysis, first) = (self.analysis, self.named_variables());
        for id in analysis[self.scope].variables.iter().filter(|_| !self.is_self_hosted).collect::<Vec<_>>() {
            let variable = &analysis[*id];
            let (register, slot) = match variable.location {
                _ if variable.name.starts_with(['.', '#']) || variable.kind == VariableKind::FunctionName => continue,
                Location::Register => (self.registers[id], None),
                Location::Slot(index) => (self.context, Some(index)),
                _ => continue,
            };
            self.name_variable(variable.name, register, slot);
        }
        first..self.named_variables()
    }

    fn fresh_register(&mut self, id: VariableId) -> Register {
        let variable = &self.analysis[id];
        let is_undefined = self.next_is_untouched() && self.analysis[self.scope].var_scope == Some(self.scope);
        let dst = self.temporary();
        if variable.is_checked {
            self.emit(LoadHole { dst });
        } else if variable.kind == VariableKind::Var && !is_undefined {
            self.emit(LoadUndefined { dst });
        }
        dst
    }

    pub fn close_scope(&mut self, outer: Outer) {
        self.end_variables(outer.named);
        for variable in &self.analysis[self.scope].variables {
            if let Some(register) = self.registers.remove(variable) {
                self.own(register, None);
            }
        }
        (self.scope, self.context) = (outer.scope, outer.context);
        self.release(outer.mark);
    }

    fn own(&mut self, register: Register, owner: Option<VariableId>) {
        self.owners.resize(self.owners.len().max(register.index() + 1), None);
        self.owners[register.index()] = owner;
    }

    fn owner(&self, register: Register) -> Option<VariableId> {
        self.owners.get(register.index()).copied().flatten()
    }

    /// A register in which to build a result in several steps: the destination, unless that is a variable.
    pub fn scratch(&mut self, dst: Destination) -> Register {
        dst.filter(|&register| self.owner(register).is_none()).unwrap_or_else(|| self.temporary())
    }

    pub fn is_written_within(&self, register: Register, start: u32, end: u32) -> bool {
        self.owner(register).is_some_and(|id| self.analysis[id].is_written_within(start, end))
    }

    /// Copies a variable's register if the source in `start..end` assigns to it, as in `a + (a = 1)`.
    pub fn preserve(&mut self, src: Register, start: u32, end: u32) -> Register {
        if self.is_written_within(src, start, end) { self.produce(None, |dst| Move { dst, src }) } else { src }
    }

    pub fn closure(&mut self, index: FunctionIndex, dst: Destination) -> Register {
        let (context, function) = (self.context, self.constant(Constant::Function(index)));
        self.produce(dst, |dst| CreateClosure { dst, context, function })
    }

    pub fn hoist_functions(&mut self) {
        let analysis = self.analysis;
        for &(name, index) in &analysis[self.scope].hoisted {
            let mark = self.mark();
            self.at(analysis[index].name_span);
            let variable = analysis.find(self.scope, name);
            let value = self.closure(index, variable.and_then(|id| self.registers.get(&id).copied()));
            match variable {
                Some(id) => self.initialize(id, value),
                None => self.store_in_var_scope(name, value),
            }
            self.release(mark);
        }
    }

    /// Assigns to a `var`, passing by any block variable or `with` object of the same name.
    pub fn store_in_var_scope(&mut self, name: &'a str, value: Register) {
        let Some(scope) = self.analysis[self.scope].var_scope else {
            let name = self.name(name);
            return self.emit(StoreGlobal { strict: false, value, name, slot: SLOT });
        };
        match self.analysis.find(scope, name).filter(|&id| self.analysis[id].kind != VariableKind::FunctionName) {
            Some(id) => self.initialize(id, value),
            None => {
                let (object, name) = (self.load_hidden(scope, hidden::DYNAMIC, None), self.name(name));
                self.emit(SetNamedProperty { strict: false, object, value, name, slot: SLOT });
            }
        }
    }

    /// The context and depth through which this function reaches a scope's context.
    fn path_to(&self, scope: ScopeId) -> (Register, u16) {
        if let Some(&register) = self.contexts.get(&scope) {
            return (register, 0);
        }
        let closed_over =
            self.analysis[self.function.scope].parent.map_or(0, |parent| self.analysis[parent].context_depth);
        (Register::CONTEXT, (closed_over - self.analysis[scope].context_depth) as u16)
    }

    /// Reads a variable, which may yield the hole.
    pub fn load_variable(&mut self, id: VariableId, dst: Destination) -> Register {
        let variable = &self.analysis[id];
        let immutable = variable.is_immutable();
        match variable.location {
            Location::Register => self.builder.deliver(self.registers[&id], dst),
            Location::Slot(index) => {
                let (context, depth) = self.path_to(variable.scope);
                self.produce(dst, |dst| LoadContextSlot { immutable, dst, context, depth, index })
            }
            Location::Cell(index) => {
                let mark = self.mark();
                let context = self.load_cell(variable.scope, index);
                let dst = self.output(mark, dst);
                self.produce(Some(dst), |dst| LoadContextSlot { immutable, dst, context, depth: 0, index: 0 })
            }
            Location::Global => self.load_global(variable.name, false, dst),
        }
    }

    fn load_cell(&mut self, scope: ScopeId, index: u32) -> Register {
        let (context, depth) = self.path_to(scope);
        self.produce(None, |dst| LoadContextSlot { immutable: true, dst, context, depth, index })
    }

    /// Writes a variable with no checks.
    pub fn initialize(&mut self, id: VariableId, value: Register) {
        let variable = &self.analysis[id];
        match variable.location {
            Location::Register => self.builder.copy(self.registers[&id], value),
            Location::Slot(index) => {
                let (context, depth) = self.path_to(variable.scope);
                self.emit(StoreContextSlot { value, context, depth, index });
            }
            Location::Cell(index) => {
                let mark = self.mark();
                let context = self.load_cell(variable.scope, index);
                self.emit(StoreContextSlot { value, context, depth: 0, index: 0 });
                self.release(mark);
            }
            Location::Global => {
                let name = self.name(variable.name);
                self.emit(InitializeGlobal { value, name });
            }
        }
    }

    /// Gives a value to a variable of the current scope, if the analysis found a need for it.
    pub fn initialize_hidden(&mut self, name: &str, value: Register) {
        if let Some(id) = self.analysis.find(self.scope, name) {
            self.initialize(id, value);
        }
    }

    /// The nearest variable of this name, for names that `with` and `eval` cannot supply.
    pub fn nearest(&self, from: ScopeId, name: &str) -> Option<VariableId> {
        self.analysis.chain(from).find_map(|scope| self.analysis.find(scope, name))
    }

    pub fn load_hidden(&mut self, from: ScopeId, name: &str, dst: Destination) -> Register {
        let id = self.nearest(from, name).expect("the analysis declares each hidden variable that is used");
        self.load_variable(id, dst)
    }

    pub fn load_this(&mut self, span: Span, dst: Destination) -> Register {
        let binding = self.analysis.lookup(self.scope, hidden::THIS, span.start, |_| {});
        self.load_static(Reference { name: hidden::THIS, span, binding, dynamic: None }, false, dst)
    }

    /// What a name means, unless that depends on a `with` or an `eval`.
    pub fn static_binding(&self, name: &'a str, position: u32) -> Option<Binding> {
        let mut is_static = true;
        let binding = self.analysis.lookup(self.scope, name, position, |_| is_static = false);
        is_static.then_some(binding)
    }

    pub fn reference(&mut self, name: &'a str, span: Span) -> Reference<'a> {
        let mut scopes = SmallVec::<ScopeId, 2>::new();
        let binding = self.analysis.lookup(self.scope, name, span.start, |scope| scopes.push(scope));
        let dynamic = (!scopes.is_empty()).then(|| self.search_objects(&scopes, name, span));
        Reference { name, span, binding, dynamic }
    }

    fn search_objects(&mut self, scopes: &[ScopeId], name: &'a str, span: Span) -> Dynamic {
        let (holder, receiver, found, name) = (self.temporary(), self.temporary(), self.label(), self.name(name));
        let mark = self.at(span).mark();
        for &scope in scopes {
            let is_with = self.analysis[scope].kind == ScopeKind::With;
            self.load_hidden(scope, hidden::DYNAMIC, Some(holder));
            self.emit(if is_with { Move { dst: receiver, src: holder } } else { LoadUndefined { dst: receiver } });
            let value = self.call_internal("hasBinding", &[Value(holder), Name(name), Flag(is_with)], None);
            self.emit(JumpIfTruthy { when: true, value, target: found });
            self.release(mark);
        }
        self.emit(LoadUndefined { dst: holder });
        self.emit(LoadUndefined { dst: receiver });
        self.bind(found);
        Dynamic { holder, receiver }
    }

    /// Emits both ways to use a reference: through the object that has the name, and as if there were none.
    pub fn dynamic_or_static(
        &mut self,
        holder: Register,
        dynamic: impl FnOnce(&mut Self),
        otherwise: impl FnOnce(&mut Self),
    ) {
        let (not_found, end) = (self.label(), self.label());
        self.emit(JumpIfUndefined { when: true, value: holder, target: not_found });
        dynamic(self);
        self.jump(end);
        self.bind(not_found);
        otherwise(self);
        self.bind(end);
    }

    pub fn load_reference(&mut self, reference: Reference<'a>, inside_typeof: bool, dst: Destination) -> Register {
        let Some(Dynamic { holder, .. }) = reference.dynamic else {
            return self.load_static(reference, inside_typeof, dst);
        };
        let dst = dst.unwrap_or_else(|| self.temporary());
        let arguments = [Value(holder), Name(self.name(reference.name)), Flag(self.is_strict())];
        self.dynamic_or_static(
            holder,
            |this| _ = this.call_internal("getBinding", &arguments, Some(dst)),
            |this| _ = this.load_static(reference, inside_typeof, Some(dst)),
        );
        dst
    }

    fn load_static(&mut self, reference: Reference<'a>, inside_typeof: bool, dst: Destination) -> Register {
        self.at(reference.span);
        match reference.binding {
            Binding::Variable { id, .. } if self.analysis[id].location == Location::Global => {
                self.load_global(reference.name, inside_typeof, dst)
            }
            Binding::Variable { id, may_be_hole: false } => self.load_variable(id, dst),
            Binding::Variable { id, may_be_hole: true } => {
                let early = dst.filter(|&register| self.owner(register).is_none());
                let (value, name) = (self.load_variable(id, early), self.name(reference.name));
                self.emit(ThrowIfHole { value, name });
                self.deliver(value, dst)
            }
            Binding::Member(object) => {
                let object = self.load_variable(object, None);
                self.get_named(object, reference.name, dst)
            }
            Binding::Global => match reference.name {
                "undefined" => self.load_undefined(dst),
                "NaN" => self.load_constant(Constant::Number(f64::NAN), dst),
                "Infinity" => self.load_constant(Constant::Number(f64::INFINITY), dst),
                name if let Some(&number) = self.analysis.numbers.get(name) => {
                    self.load_constant(Constant::Number(number), dst)
                }
                name if self.is_self_hosted => self.load_internal(name, dst),
                name => self.load_global(name, inside_typeof, dst),
            },
        }
    }

    fn load_global(&mut self, name: &'a str, inside_typeof: bool, dst: Destination) -> Register {
        let name = self.name(name);
        self.produce(dst, |dst| LoadGlobal { inside_typeof, dst, name, slot: SLOT })
    }

    /// The register of a variable that an assignment can simply overwrite.
    pub fn writable_register(&self, reference: Reference) -> Option<Register> {
        let (Binding::Variable { id, may_be_hole: false }, None) = (reference.binding, reference.dynamic) else {
            return None;
        };
        let is_writable = !matches!(self.analysis[id].kind, VariableKind::Const | VariableKind::FunctionName);
        self.registers.get(&id).copied().filter(|_| is_writable)
    }

    pub fn store_reference(&mut self, reference: Reference<'a>, value: Register) {
        let Some(Dynamic { holder, .. }) = reference.dynamic else { return self.store_static(reference, value) };
        let arguments = [Value(holder), Name(self.name(reference.name)), Value(value), Flag(self.is_strict())];
        self.dynamic_or_static(
            holder,
            |this| this.run_internal("setBinding", &arguments),
            |this| this.store_static(reference, value),
        );
    }

    fn store_static(&mut self, reference: Reference<'a>, value: Register) {
        let (mark, strict) = (self.mark(), self.is_strict());
        match reference.binding {
            Binding::Variable { id, may_be_hole } if self.analysis[id].location != Location::Global => {
                let variable = &self.analysis[id];
                if may_be_hole && variable.kind != VariableKind::Import {
                    debug_assert_ne!(variable.initialized_at, FROM_THE_START);
                    self.load_static(reference, false, None);
                }
                match variable.kind {
                    VariableKind::FunctionName if !strict => {}
                    VariableKind::Const | VariableKind::Import | VariableKind::FunctionName => {
                        self.throw_type_error("Assignment to constant variable.");
                    }
                    _ => self.initialize(id, value),
                }
            }
            Binding::Member(object) => {
                let (object, name) = (self.load_variable(object, None), self.name(reference.name));
                self.emit(SetNamedProperty { strict, object, value, name, slot: SLOT });
            }
            _ => {
                let name = self.name(reference.name);
                self.emit(StoreGlobal { strict, value, name, slot: SLOT });
            }
        }
        self.release(mark);
    }
}
