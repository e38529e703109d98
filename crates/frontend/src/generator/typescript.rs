//! Enums, namespaces and parameter properties, with the behaviour of the JavaScript that `tsc` would write.

use super::assignment::{Key, Place};
use super::builder::Argument::{Constant as Name, Value};
use super::patterns::{BindingMode, Target};
use super::{Generator, SLOT};
use crate::analysis::enum_member_name;
use crate::scope::hidden;
use crate::syntax;
use bytecode::{Constant, Instruction::*, Register};
use oxc_ast::ast::*;

impl<'a> Generator<'_, 'a> {
    pub fn assign_parameter_properties(&mut self, class: &'a Class<'a>, instance: Register) {
        for id in syntax::parameter_properties(class) {
            let mark = self.at(id.span).mark();
            let value = self.load_hidden(self.function.scope, &id.name, None);
            let place = self.property_place(instance, id);
            self.store(place, value);
            self.release(mark);
        }
    }

    fn property_place(&mut self, object: Register, id: &BindingIdentifier<'a>) -> Place<'a> {
        Place::Property { object, key: Key::Named(self.name(id.name.as_str())), span: id.span }
    }

    /// `E = parent.E || (parent.E = {})`, or `E || (E = {})` for a declaration that no namespace exports.
    fn merged_object(&mut self, id: &BindingIdentifier<'a>, parent: Option<Register>) -> Register {
        let (object, exists) = (self.temporary(), self.label());
        let variable = Place::Name(self.reference(id.name.as_str(), id.span));
        let place = parent.map_or(variable, |parent| self.property_place(parent, id));
        self.load(place, Some(object));
        self.emit(JumpIfTruthy { when: true, value: object, target: exists });
        let keys = self.constant(Constant::ObjectKeys { keys: Box::default(), capacity: 0 });
        self.emit(CreateObjectLiteral { dst: object, values: Default::default(), keys, slot: SLOT });
        self.store(place, object);
        self.bind(exists);
        if parent.is_some() {
            self.store(variable, object);
        }
        object
    }

    pub fn enum_declaration(&mut self, declaration: &'a TSEnumDeclaration<'a>, parent: Option<Register>) {
        let object = self.merged_object(&declaration.id, parent);
        self.in_scope(declaration.body.span.start, |this| {
            this.initialize_hidden(hidden::MEMBERS, object);
            let value = this.produce(None, |dst| LoadSmi { dst, value: -1 });
            for member in &declaration.body.members {
                match &member.initializer {
                    Some(initializer) => this.evaluate_into(initializer, value),
                    None => this.at(member.span).emit(Inc { dst: value, src: value, slot: SLOT }),
                }
                let name = this.name(enum_member_name(member));
                this.at(member.span).run_internal("defineEnumMember", &[Value(object), Name(name), Value(value)]);
            }
        });
    }

    pub fn namespace(&mut self, namespace: &'a TSNamespaceDeclaration<'a>, parent: Option<Register>) {
        if !syntax::is_instantiated(namespace) {
            return;
        }
        let object = self.merged_object(&namespace.id, parent);
        self.in_scope(namespace.span.start, |this| {
            this.initialize_hidden(hidden::MEMBERS, object);
            match &namespace.body {
                TSNamespaceDeclarationBody::TSNamespaceDeclaration(inner) => this.namespace(inner, Some(object)),
                TSNamespaceDeclarationBody::TSModuleBlock(block) => this.statements(&block.body),
            }
        });
    }

    pub fn namespace_export(&mut self, declaration: &'a Declaration<'a>) {
        let object = self.load_hidden(self.scope, hidden::MEMBERS, None);
        match declaration {
            _ if declaration.declare() => {}
            Declaration::VariableDeclaration(variables) => {
                for (declarator, value) in variables.declarations.iter().filter_map(|it| Some((it, it.init.as_ref()?)))
                {
                    let mark = self.mark();
                    self.assign_expression(
                        Target::binding(&declarator.id, None, BindingMode::Assign),
                        value,
                        declarator.span,
                        None,
                    );
                    self.release(mark);
                }
            }
            Declaration::TSEnumDeclaration(declaration) => self.enum_declaration(declaration, Some(object)),
            Declaration::TSNamespaceDeclaration(namespace) => self.namespace(namespace, Some(object)),
            Declaration::FunctionDeclaration(function) if function.body.is_none() => {}
            Declaration::TSTypeAliasDeclaration(_) | Declaration::TSInterfaceDeclaration(_) => {}
            _ => {
                self.declaration(declaration);
                let Some((id, variable)) =
                    declaration.id().and_then(|id| Some((id, self.analysis.find(self.scope, &id.name)?)))
                else {
                    return;
                };
                let (value, place) = (self.load_variable(variable, None), self.property_place(object, id));
                self.store(place, value);
            }
        }
    }

    pub fn alias(&mut self, alias: &'a TSImportEqualsDeclaration<'a>) {
        let variable = self.analysis.find(self.scope, &alias.id.name).filter(|&id| self.analysis[id].is_used);
        let Some((variable, (root, path))) = variable.zip(syntax::alias_path(alias)) else { return };
        let root = self.reference(root.name.as_str(), root.span);
        let root = self.load_reference(root, false, None);
        let value = path.into_iter().fold(root, |object, name| self.get_named(object, name, None));
        self.initialize(variable, value);
    }
}
