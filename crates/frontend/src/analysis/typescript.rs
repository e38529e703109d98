//! The parts of TypeScript that exist at run time: enums and namespaces.
//!
//! Both are an object plus a scope in which the object's members can be named bare. Declarations of the same name
//! merge, so the set of members belongs to the name and not to one block.

use super::{Analyzer, Use};
use crate::scope::{Analysis, Container, FROM_THE_START, MembersId, ScopeId, ScopeKind, VariableKind, hidden};
use crate::syntax;
use bytecode::{Constant, Text};
use oxc_ast::ast::*;
use oxc_ast_visit::VisitJs;
use oxc_ecmascript::ToInt32;

/// `import name = root.a.b`, which runs only if `name` is used as a value.
pub struct Alias<'a> {
    name: &'a str,
    root: Use<'a>,
}

/// A name with a lone surrogate is refused.
pub fn enum_member_name<'a>(member: &TSEnumMember<'a>) -> &'a str {
    member.id.static_name().as_str().unwrap_or_default()
}

impl<'a> Analyzer<'a> {
    fn members_of(&mut self, name: &'a str, is_exported: bool) -> MembersId {
        let container =
            self.current().members.filter(|_| is_exported).map_or(Container::Scope(self.scope), Container::Members);
        let next = MembersId(self.analysis.namespaces.len() as u32);
        *self.analysis.namespaces.entry((container, name)).or_insert(next)
    }

    /// Declares the variable of an enum or namespace, which a class or function may have declared already.
    fn declare_merged(&mut self, id: &BindingIdentifier<'a>) {
        let name = id.name.as_str();
        if self.current().kind != ScopeKind::Script {
            self.declare(self.scope, name, VariableKind::Var, FROM_THE_START);
        } else if self.analysis.find(self.scope, name).is_none() {
            self.declare_var(name);
        }
        self.write(name, id.span.start);
    }

    fn in_members_scope(&mut self, kind: ScopeKind, start: u32, members: MembersId, visit: impl FnOnce(&mut Self)) {
        self.in_scope(kind, start, |this| {
            this.analysis[this.scope].members = Some(members);
            this.declare(this.scope, hidden::MEMBERS, VariableKind::Hidden, FROM_THE_START);
            visit(this);
        });
    }

    pub(super) fn enum_declaration(&mut self, declaration: &'a TSEnumDeclaration<'a>, is_exported: bool) {
        if !declaration.declare {
            self.declare_merged(&declaration.id);
        }
        let members = self.members_of(declaration.id.name.as_str(), is_exported);
        self.in_members_scope(ScopeKind::Block, declaration.body.span.start, members, |this| {
            let mut next = Some(0.0);
            for member in &declaration.body.members {
                member.initializer.iter().for_each(|value| this.visit_expression(value));
                let value = match &member.initializer {
                    _ if !declaration.r#const || this.error.is_some() => None,
                    Some(value) => this.analysis.evaluate(this.scope, value),
                    None => next.map(Constant::Number),
                };
                next = if let Some(Constant::Number(number)) = value { Some(number + 1.0) } else { None };
                if member.id.static_name().has_lone_surrogate() {
                    this.refuse("lone surrogates in the names of enum members", member.span);
                }
                this.analysis.members.insert((members, enum_member_name(member)), value);
            }
        });
    }

    pub(super) fn namespace(&mut self, namespace: &'a TSNamespaceDeclaration<'a>, is_exported: bool, is_ambient: bool) {
        if !syntax::is_instantiated(namespace) {
            return;
        }
        let is_ambient = is_ambient || namespace.declare;
        if !is_ambient {
            self.declare_merged(&namespace.id);
        }
        let members = self.members_of(namespace.id.name.as_str(), is_exported);
        self.in_members_scope(ScopeKind::Body, namespace.span.start, members, |this| match &namespace.body {
            TSNamespaceDeclarationBody::TSNamespaceDeclaration(inner) => {
                this.analysis.members.insert((members, inner.id.name.as_str()), None);
                this.nested(|| inner.span, |this| this.namespace(inner, true, is_ambient));
            }
            TSNamespaceDeclarationBody::TSModuleBlock(block) => this.visit_statements(&block.body),
        });
    }

    /// An exported variable is only a property. Everything else is a local variable, copied to the property.
    pub(super) fn namespace_export(&mut self, declaration: &'a Declaration<'a>) {
        let Some(members) = self.current().members else { return };
        syntax::declared_names(declaration, |name| _ = self.analysis.members.insert((members, name), None));
        match declaration {
            Declaration::VariableDeclaration(variables) => {
                for declarator in &variables.declarations {
                    self.visit_binding_pattern(&declarator.id);
                    declarator.init.iter().for_each(|value| self.visit_expression(value));
                }
            }
            Declaration::TSEnumDeclaration(declaration) => self.enum_declaration(declaration, true),
            Declaration::TSNamespaceDeclaration(namespace) => self.namespace(namespace, true, false),
            Declaration::TSImportEqualsDeclaration(alias) => self.alias(alias, true),
            _ => self.visit_declaration(declaration),
        }
    }

    pub(super) fn alias(&mut self, alias: &'a TSImportEqualsDeclaration<'a>, is_exported: bool) {
        if alias.import_kind.is_type() {
            return;
        }
        let Some((root, _)) = syntax::alias_path(alias) else { return self.refuse("`import = require()`", alias.span) };
        let name = alias.id.name.as_str();
        let variable = self.declare(self.scope, name, VariableKind::Var, FROM_THE_START);
        (variable.assignments, variable.is_used) = (1, is_exported);
        let root = Use { name: root.name.as_str(), scope: self.scope, position: root.span.start, write: None };
        self.aliases.push(Alias { name, root });
    }

    pub(super) fn resolve_aliases(&mut self) {
        // Backwards, since an alias may be the only user of an earlier one.
        while let Some(Alias { name, root }) = self.aliases.pop() {
            if self.analysis.find(root.scope, name).is_some_and(|id| self.analysis[id].is_used) {
                self.resolve_use(&root);
            }
        }
    }
}

impl<'a> Analysis<'a> {
    /// The members of the namespace or enum that an expression such as `A.B` names.
    fn members_named(&self, from: ScopeId, expression: &Expression<'a>) -> Option<MembersId> {
        let name = match expression {
            Expression::Identifier(id) => id.name.as_str(),
            Expression::StaticMemberExpression(member) => {
                let container = Container::Members(self.members_named(from, &member.object)?);
                return self.namespaces.get(&(container, member.property.name.as_str())).copied();
            }
            _ => return None,
        };
        for scope in self.chain(from) {
            let mut containers =
                [Container::Scope(scope)].into_iter().chain(self[scope].members.map(Container::Members));
            let found = containers.find_map(|container| self.namespaces.get(&(container, name)));
            if found.is_some() || self.find(scope, name).is_some() {
                return found.copied();
            }
        }
        None
    }

    /// The value of `E.member` or `E["member"]`, where `E` is a `const enum`.
    pub fn const_enum_value(&self, from: ScopeId, expression: &Expression<'a>) -> Option<Constant> {
        if self.namespaces.is_empty() {
            return None;
        }
        let member = expression.as_member_expression()?;
        let name = member.static_property_name()?.as_str()?;
        self.members.get(&(self.members_named(from, member.object())?, name))?.clone()
    }

    /// Evaluates the initializer of a member of a `const enum`.
    fn evaluate(&self, scope: ScopeId, expression: &Expression<'a>) -> Option<Constant> {
        match expression.get_inner_expression() {
            Expression::NumericLiteral(number) => Some(Constant::Number(number.value)),
            Expression::StringLiteral(it) => Some(Constant::String(syntax::literal_text(it.value))),
            Expression::Identifier(id) => self.members.get(&(self[scope].members?, id.name.as_str()))?.clone(),
            Expression::UnaryExpression(unary) => match (unary.operator, self.evaluate(scope, &unary.argument)?) {
                (UnaryOperator::UnaryPlus, Constant::Number(number)) => Some(Constant::Number(number)),
                (UnaryOperator::UnaryNegation, Constant::Number(number)) => Some(Constant::Number(-number)),
                (UnaryOperator::BitwiseNot, Constant::Number(number)) => {
                    Some(Constant::Number((!number.to_int_32()).into()))
                }
                _ => None,
            },
            Expression::BinaryExpression(binary) => {
                match (self.evaluate(scope, &binary.left)?, self.evaluate(scope, &binary.right)?) {
                    (Constant::Number(left), Constant::Number(right)) => {
                        arithmetic(binary.operator, left, right).map(Constant::Number)
                    }
                    (left, right) if binary.operator == BinaryOperator::Addition => {
                        Some(Constant::String([to_text(left)?, to_text(right)?].concat().into()))
                    }
                    _ => None,
                }
            }
            Expression::TemplateLiteral(template) => {
                let mut text = syntax::cooked_text(&template.quasis[0])?.into_vec();
                for (value, quasi) in template.expressions.iter().zip(&template.quasis[1..]) {
                    text.extend(to_text(self.evaluate(scope, value)?)?);
                    text.extend(syntax::cooked_text(quasi)?);
                }
                Some(Constant::String(text.into()))
            }
            other => self.const_enum_value(scope, other),
        }
    }
}

fn to_text(constant: Constant) -> Option<Text> {
    match constant {
        Constant::String(text) => Some(text),
        Constant::Number(number) => Some(syntax::number_text(number)),
        _ => None,
    }
}

fn arithmetic(operator: BinaryOperator, left: f64, right: f64) -> Option<f64> {
    let (left_bits, right_bits) = (left.to_int_32(), right.to_int_32());
    Some(match operator {
        BinaryOperator::Addition => left + right,
        BinaryOperator::Subtraction => left - right,
        BinaryOperator::Multiplication => left * right,
        BinaryOperator::Division => left / right,
        BinaryOperator::Remainder => left % right,
        BinaryOperator::Exponential => left.powf(right),
        BinaryOperator::BitwiseAnd => (left_bits & right_bits).into(),
        BinaryOperator::BitwiseOR => (left_bits | right_bits).into(),
        BinaryOperator::BitwiseXOR => (left_bits ^ right_bits).into(),
        BinaryOperator::ShiftLeft => left_bits.wrapping_shl(right_bits as u32).into(),
        BinaryOperator::ShiftRight => left_bits.wrapping_shr(right_bits as u32).into(),
        BinaryOperator::ShiftRightZeroFill => (left_bits as u32).wrapping_shr(right_bits as u32).into(),
        _ => return None,
    })
}
