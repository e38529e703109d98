//! What a module imports and exports, for the linker.
//!
//! Each imported or exported variable lives in a *cell*: a context with one slot. The module's own context holds the
//! cell, and linking copies the exporter's cell into the importer's context. Both then see one live variable.

use bytecode::Span;

/// A module that another one depends on.
#[derive(Clone, Debug)]
pub struct Request {
    pub specifier: String,
    /// The pairs in `with { type: "json" }`.
    pub attributes: Vec<(String, String)>,
    pub span: Span,
}

/// Something that another module exports.
#[derive(Clone, Debug)]
pub struct Imported {
    /// An index into [`ModuleInterface::requests`].
    pub request: usize,
    /// Nothing for the module's namespace object.
    pub name: Option<String>,
}

#[derive(Clone, Debug)]
pub enum Export {
    /// The slot of the module's context that holds the cell.
    Local(u32),
    Forwarded(Imported),
}

#[derive(Clone, Debug, Default)]
pub struct ModuleInterface {
    /// In the order in which they run.
    pub requests: Vec<Request>,
    /// Each with the slot of the module's context that receives the cell.
    pub imports: Vec<(u32, Imported)>,
    /// Sorted by name.
    pub exports: Vec<(String, Export)>,
    /// The requests of `export * from`.
    pub star_exports: Vec<usize>,
    pub has_top_level_await: bool,
}

impl ModuleInterface {
    pub fn export(&self, name: &str) -> Option<&Export> {
        let index = self.exports.binary_search_by(|(exported, _)| exported.as_str().cmp(name)).ok()?;
        Some(&self.exports[index].1)
    }
}
