//! Following a name through re-exports to the variable that it stands for.

use super::Module;
use super::namespace::namespace_cell;
use frontend::module::{Export, Imported};
use runtime::{Context, Result, Vm};

#[derive(Clone, Copy, PartialEq)]
pub enum Resolution {
    Cell(Context),
    Missing,
    /// Two `export *` give it different meanings.
    Ambiguous,
}

/// The questions already asked, so that a circle of re-exports ends.
type Asked = rustc_hash::FxHashSet<(u32, String)>;

fn context(module: Module) -> Context {
    module.read().context.expect("a loaded module")
}

pub fn link(vm: &Vm, module: Module) -> Result<()> {
    let interface = module.read().interface.clone();
    let require = |imported: &Imported| {
        let problem = match resolve_import(vm, module, imported, &mut Asked::default())? {
            Resolution::Cell(cell) => return Ok(cell),
            Resolution::Missing => "does not provide an export named",
            Resolution::Ambiguous => "contains conflicting star exports for name",
        };
        let (specifier, name) =
            (&interface.requests[imported.request].specifier, imported.name.as_deref().unwrap_or_default());
        Err(vm.syntax_error(format!("The requested module '{specifier}' {problem} '{name}'")))
    };
    for (_, export) in &interface.exports {
        if let Export::Forwarded(imported) = export {
            require(imported)?;
        }
    }
    for (slot, imported) in &interface.imports {
        context(module).set(*slot, require(imported)?.into());
    }
    Ok(())
}

fn resolve_import(vm: &Vm, module: Module, imported: &Imported, asked: &mut Asked) -> Result<Resolution> {
    let source = module.read().dependencies[imported.request];
    match &imported.name {
        Some(name) => resolve_export(vm, source, name, asked),
        None => namespace_cell(vm, source).map(Resolution::Cell),
    }
}

/// <https://tc39.es/ecma262/#sec-resolveexport>
pub fn resolve_export(vm: &Vm, module: Module, name: &str, asked: &mut Asked) -> Result<Resolution> {
    let (_depth, interface) = (vm.descend()?, module.read().interface.clone());
    if !asked.insert((module.address().0, name.into())) {
        return Ok(Resolution::Missing);
    }
    match interface.export(name) {
        Some(Export::Local(slot)) => return Ok(Resolution::Cell(Context::at(context(module).get(*slot).address()))),
        Some(Export::Forwarded(imported)) => return resolve_import(vm, module, imported, asked),
        None => {}
    }
    let mut found = Resolution::Missing;
    for &request in interface.star_exports.iter().filter(|_| name != "default") {
        let source = module.read().dependencies[request];
        found = match resolve_export(vm, source, name, asked)? {
            Resolution::Missing => found,
            next if found == Resolution::Missing || found == next => next,
            _ => Resolution::Ambiguous,
        };
    }
    Ok(found)
}
