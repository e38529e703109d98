//! Which statements, imports and exports exist only for the type checker.

use super::Eraser;
use crate::syntax;
use oxc_ast::ast::*;
use oxc_ast_visit::{Visit, walk};
use oxc_span::GetSpan;

impl<'a> Eraser<'_, 'a> {
    fn is_used(&self, name: &str) -> bool {
        self.analysis.find(self.scope(), name).is_some_and(|id| self.analysis[id].is_used)
    }

    pub(super) fn is_type_only(&self, statement: &Statement<'a>) -> bool {
        if let Some(declaration) = syntax::declaration_of(statement) {
            return match declaration {
                Declaration::VariableDeclaration(it) => {
                    let is_property = statement.is_module_declaration() && self.objects.contains_key(&self.scope());
                    it.declare || (is_property && it.declarations.iter().all(|declarator| declarator.init.is_none()))
                }
                Declaration::FunctionDeclaration(it) => it.body.is_none(),
                Declaration::ClassDeclaration(it) => it.declare,
                Declaration::TSEnumDeclaration(it) => it.declare,
                Declaration::TSNamespaceDeclaration(it) => it.declare || !syntax::is_instantiated(it),
                Declaration::TSImportEqualsDeclaration(it) => !self.is_used(&it.id.name),
                _ => true,
            };
        }
        match statement {
            Statement::ImportDeclaration(it) => {
                it.specifiers.as_ref().is_some_and(|all| all.iter().all(|one| !self.is_used(&one.local().name)))
            }
            Statement::ExportNamedDeclaration(it) => it.export_kind.is_type(),
            Statement::ExportFromDeclaration(it) => it.export_kind.is_type(),
            Statement::ExportAllDeclaration(it) => it.export_kind.is_type(),
            Statement::ExportDefaultDeclaration(it) => match &it.declaration {
                ExportDefaultDeclarationKind::FunctionDeclaration(function) => function.body.is_none(),
                other => matches!(other, ExportDefaultDeclarationKind::TSInterfaceDeclaration(_)),
            },
            other => matches!(other, Statement::TSNamespaceExportDeclaration(_)),
        }
    }

    /// Removes an entry of a list, and the comma after it.
    fn remove_entry(&mut self, span: Span) {
        self.remove(span.start, self.next_token(self.past(span.end, ',')));
    }

    pub(super) fn module_declaration(&mut self, declaration: &'a ModuleDeclaration<'a>) {
        self.has_module_syntax |= !self.objects.contains_key(&self.scope());
        match declaration {
            ModuleDeclaration::ImportDeclaration(import) => {
                for specifier in import.specifiers.iter().flatten() {
                    match specifier {
                        _ if self.is_used(&specifier.local().name) => {}
                        // It follows a default import that stays, and `import a, {} from` is valid.
                        ImportDeclarationSpecifier::ImportNamespaceSpecifier(it) => {
                            self.replace(it.span.start, it.span.end, "{}");
                        }
                        _ => self.remove_entry(specifier.span()),
                    }
                }
            }
            ModuleDeclaration::ExportNamedDeclaration(export) => {
                for it in &export.specifiers {
                    if it.export_kind.is_type() || self.analysis.find(self.scope(), &it.local.name()).is_none() {
                        self.remove_entry(it.span);
                    }
                }
            }
            ModuleDeclaration::ExportFromDeclaration(export) => {
                let types = export.specifiers.iter().filter(|it| it.export_kind.is_type());
                types.for_each(|it| self.remove_entry(it.span));
            }
            ModuleDeclaration::ExportDeclaration(export) => {
                self.declaration(&export.declaration, Some(export.span.start));
            }
            _ => walk::walk_module_declaration(self, declaration),
        }
    }

    /// `export` is where that keyword stands before it, if it does.
    pub(super) fn declaration(&mut self, declaration: &'a Declaration<'a>, export: Option<u32>) {
        let span = declaration.span();
        let parent = self.objects.get(&self.scope()).filter(|_| export.is_some()).cloned();
        let id = declaration.id().map(|id| id.name.as_str());
        let is_merged = id.is_some_and(|name| !self.declared.insert((self.scope(), name)));
        let is_object =
            matches!(declaration, Declaration::TSEnumDeclaration(_) | Declaration::TSNamespaceDeclaration(_));
        if let Some(start) = export.filter(|_| parent.is_some() || (is_object && is_merged)) {
            self.remove(start, span.start);
        }
        match (declaration, &parent) {
            (Declaration::TSEnumDeclaration(it), _) => return self.enum_declaration(it, parent, is_merged),
            (Declaration::TSNamespaceDeclaration(it), _) => return self.namespace(it, parent, is_merged),
            (Declaration::VariableDeclaration(it), Some(parent)) => return self.exported_variables(it, parent),
            (Declaration::TSImportEqualsDeclaration(it), _) => {
                self.replace(span.start, it.id.span.start, "var ");
                syntax::alias_path(it).inspect(|(root, _)| self.visit_identifier_reference(root));
                self.replace(it.module_reference.span().end, span.end, ";");
            }
            _ => walk::walk_declaration(self, declaration),
        }
        if let (Some(parent), Some(name), Some(start)) = (parent, id, export) {
            self.insert(span.end, format!("{}{parent}.{name} = {name};", self.separator(start)));
        }
    }
}
