//! Imports and exports.

use super::Analyzer;
use crate::module::{Export, Imported, ModuleInterface, Request};
use crate::scope::{FunctionName, Location, ScopeKind, UNKNOWN, VariableId, VariableKind, hidden};
use crate::syntax;
use oxc_ast::ast::*;
use oxc_ast_visit::VisitJs;
use oxc_span::GetSpan;
use rustc_hash::FxHashMap;
use sorting::SortCompactly;

impl<'a> Analyzer<'a> {
    pub(super) fn module_declaration(&mut self, declaration: &'a ModuleDeclaration<'a>) {
        match declaration {
            ModuleDeclaration::ImportDeclaration(import) if import.phase.is_some() => {
                self.refuse("source and deferred imports", import.span);
            }
            ModuleDeclaration::ImportDeclaration(import) => {
                for (local, _) in imported_values(import) {
                    self.declare(self.scope, local, VariableKind::Import, UNKNOWN);
                }
            }
            ModuleDeclaration::ExportDeclaration(export) if self.current().members.is_some() => {
                self.namespace_export(&export.declaration);
            }
            ModuleDeclaration::ExportDeclaration(export) => match &export.declaration {
                Declaration::TSImportEqualsDeclaration(alias) => self.alias(alias, true),
                declaration => self.visit_declaration(declaration),
            },
            ModuleDeclaration::ExportDefaultDeclaration(export) => self.default_export(export),
            ModuleDeclaration::TSExportAssignment(export) => self.refuse("`export =`", export.span),
            _ => {}
        }
    }

    fn default_export(&mut self, export: &'a ExportDefaultDeclaration<'a>) {
        self.next_name = FunctionName::Plain("default");
        match &export.declaration {
            ExportDefaultDeclarationKind::FunctionDeclaration(function) => self.plain_function(function),
            ExportDefaultDeclarationKind::ClassDeclaration(class) => self.class(class),
            ExportDefaultDeclarationKind::TSInterfaceDeclaration(_) => {}
            value => {
                let name = std::mem::take(&mut self.next_name);
                self.declare(self.scope, hidden::DEFAULT_EXPORT, VariableKind::Const, UNKNOWN);
                self.visit_named(value.to_expression(), name);
            }
        }
        self.next_name = FunctionName::Anonymous;
    }

    /// Each exported name with its variable. Types have no variable, and so drop out.
    fn local_exports(&self, program: &'a Program<'a>) -> Vec<(&'a str, VariableId)> {
        let mut names = Vec::new();
        for statement in &program.body {
            match statement {
                Statement::ExportDeclaration(export) => {
                    syntax::declared_names(&export.declaration, |name| names.push((name, name)));
                }
                Statement::ExportNamedDeclaration(export) if export.export_kind.is_value() => {
                    names.extend(exported_values(&export.specifiers));
                }
                Statement::ExportDefaultDeclaration(export) => {
                    let id = match &export.declaration {
                        ExportDefaultDeclarationKind::FunctionDeclaration(function) => function.id.as_ref(),
                        ExportDefaultDeclarationKind::ClassDeclaration(class) => class.id.as_ref(),
                        _ => None,
                    };
                    names.push(("default", id.map_or(hidden::DEFAULT_EXPORT, |id| id.name.as_str())));
                }
                _ => {}
            }
        }
        // Overloads and merged declarations export one name several times.
        names.sort_compactly();
        names.dedup();
        names.into_iter().filter_map(|(name, local)| Some((name, self.analysis.find(self.scope, local)?))).collect()
    }

    pub(super) fn mark_exports(&mut self, program: &'a Program<'a>) {
        if self.current().kind == ScopeKind::Module {
            for (_, id) in self.local_exports(program) {
                (self.analysis[id].is_exported, self.analysis[id].is_used) = (true, true);
            }
        }
    }

    pub(super) fn describe_module(&mut self, program: &'a Program<'a>) {
        let Some(mut module) = self.analysis.module.take() else { return };
        let mut imported = FxHashMap::default();
        for statement in &program.body {
            match statement {
                Statement::ImportDeclaration(import) => {
                    // TypeScript drops the imports that are not used as values, since they may be types.
                    let values = imported_values(import)
                        .filter_map(|(local, name)| Some((self.analysis.find(self.scope, local)?, name)));
                    let values: Vec<_> =
                        values.filter(|&(id, _)| self.analysis[id].is_used || !self.options.typescript).collect();
                    if self.options.typescript && import.specifiers.is_some() && values.is_empty() {
                        continue;
                    }
                    let request = add_request(&mut module, &import.source, import.with_clause.as_deref());
                    for (id, name) in values {
                        let source = Imported { request, name: name.map(String::from) };
                        module.imports.push((self.cell_slot(id), source.clone()));
                        imported.insert(id, source);
                    }
                }
                Statement::ExportFromDeclaration(export) if export.export_kind.is_value() => {
                    let request = add_request(&mut module, &export.source, export.with_clause.as_deref());
                    module.exports.extend(exported_values(&export.specifiers).map(|(name, source)| {
                        (name.into(), Export::Forwarded(Imported { request, name: Some(source.into()) }))
                    }));
                }
                Statement::ExportAllDeclaration(export) if export.export_kind.is_value() => {
                    let request = add_request(&mut module, &export.source, export.with_clause.as_deref());
                    match &export.exported {
                        Some(name) => {
                            module
                                .exports
                                .push((name.name().to_string(), Export::Forwarded(Imported { request, name: None })));
                        }
                        None => module.star_exports.push(request),
                    }
                }
                _ => {}
            }
        }
        for (name, id) in self.local_exports(program) {
            let export =
                imported.get(&id).cloned().map_or_else(|| Export::Local(self.cell_slot(id)), Export::Forwarded);
            module.exports.push((name.into(), export));
        }
        module.exports.sort_compactly_by(|a, b| a.0.cmp(&b.0));
        self.analysis.module = Some(module);
    }

    fn cell_slot(&self, id: VariableId) -> u32 {
        let Location::Cell(slot) = self.analysis[id].location else {
            unreachable!("imports and exports live in cells")
        };
        slot
    }
}

/// Each local name with the name that it imports, or nothing for a namespace.
fn imported_values<'a>(import: &'a ImportDeclaration<'a>) -> impl Iterator<Item = (&'a str, Option<&'a str>)> {
    import.specifiers.iter().flatten().filter(|_| import.import_kind.is_value()).filter_map(|specifier| {
        let name = match specifier {
            ImportDeclarationSpecifier::ImportSpecifier(named) if named.import_kind.is_type() => return None,
            ImportDeclarationSpecifier::ImportSpecifier(named) => Some(named.imported.name().as_str()),
            ImportDeclarationSpecifier::ImportDefaultSpecifier(_) => Some("default"),
            ImportDeclarationSpecifier::ImportNamespaceSpecifier(_) => None,
        };
        Some((specifier.local().name.as_str(), name))
    })
}

/// Each exported name with the name that it stands for.
fn exported_values<'a>(specifiers: &'a [ExportSpecifier<'a>]) -> impl Iterator<Item = (&'a str, &'a str)> {
    let values = specifiers.iter().filter(|specifier| specifier.export_kind.is_value());
    values.map(|specifier| (specifier.exported.name().as_str(), specifier.local.name().as_str()))
}

fn add_request(module: &mut ModuleInterface, source: &StringLiteral, clause: Option<&WithClause>) -> usize {
    let attributes = clause.iter().flat_map(|clause| &clause.with_entries);
    module.requests.push(Request {
        specifier: source.value.display().to_string(),
        attributes: attributes
            .map(|it| (it.key.as_js_str().display().to_string(), it.value.value.display().to_string()))
            .collect(),
        span: syntax::span(source.span()),
    });
    module.requests.len() - 1
}
