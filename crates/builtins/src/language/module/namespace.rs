//! The object of `import * as name`. <https://tc39.es/ecma262/#sec-module-namespace-exotic-objects>

use super::Module;
use super::link::{Resolution, resolve_export};
use runtime::*;
use rustc_hash::{FxHashMap, FxHashSet};
use sorting::SortCompactly;

struct Namespace {
    keys: Vec<Key>,
    cells: FxHashMap<Key, Context>,
}

impl Trace for Namespace {
    fn trace(&self, tracer: &mut Tracer) {
        self.cells.trace(tracer);
    }

    fn as_exotic(&self) -> Option<&dyn Exotic> {
        Some(self)
    }
}

/// The cell that holds the module's namespace. It exists before the object does, since that may export itself.
pub fn namespace_cell(vm: &Vm, module: Module) -> Result<Context> {
    if let Some(cell) = module.read().namespace {
        return Ok(cell);
    }
    let cell = *module.write().namespace.insert(Context::new(vm, Address::NULL, 1));
    let mut namespace = Namespace { keys: Vec::new(), cells: FxHashMap::default() };
    for name in exported_names(module) {
        if let Resolution::Cell(cell) = resolve_export(vm, module, &name, &mut Default::default())? {
            namespace.keys.push(vm.key(&name));
            namespace.cells.insert(vm.key(&name), cell);
        }
    }
    let object = vm.new_exotic(None, false, namespace);
    vm.put(object, vm.symbols.to_string_tag, vm.new_string("Module"), Attributes::empty());
    vm.ordinary_prevent_extensions(object);
    cell.set(0, object.into());
    Ok(cell)
}

/// Every name that the module might export, in the order of their UTF-16 units.
fn exported_names(module: Module) -> Vec<String> {
    let (mut names, mut pending, mut seen) = (Vec::new(), vec![module], FxHashSet::default());
    while let Some(module) = pending.pop() {
        if seen.insert(module.address().0) {
            let module = module.read();
            names.extend(module.interface.exports.iter().map(|(name, _)| name.clone()));
            pending.extend(module.interface.star_exports.iter().map(|&request| module.dependencies[request]));
        }
    }
    names.sort_compactly_by(|a, b| a.encode_utf16().cmp(b.encode_utf16()));
    names.dedup();
    names
}

impl Exotic for Namespace {
    fn get_own_property(&self, vm: &Vm, this: Object, key: Key) -> Result<Option<Property>> {
        match self.cells.get(&key).map(|cell| cell.get(0)) {
            Some(Value::HOLE) => Err(vm.reference_error(format!("Cannot access '{key}' before initialization"))),
            Some(value) => Ok(Some(Property::new(vm.root(value), Attributes::WRITABLE | Attributes::ENUMERABLE))),
            None => Ok(vm.ordinary_get_own_property(this, key)),
        }
    }

    fn define_own_property(&self, vm: &Vm, this: Object, key: Key, descriptor: &Descriptor) -> Result<bool> {
        let Some(current) = self.get_own_property(vm, this, key)? else { return Ok(false) };
        let changes_nothing = descriptor.value.is_none_or(|value| same_value(value, current.value))
            && descriptor.writable.is_none_or(|writable| writable == current.is_writable());
        Ok(changes_nothing && descriptor.is_compatible(false, Some(current)))
    }

    fn has_property(&self, vm: &Vm, this: Object, key: Key) -> Result<bool> {
        Ok(self.cells.contains_key(&key) || vm.ordinary_get_own_property(this, key).is_some())
    }

    fn set(&self, _: &Vm, _: Object, _: Key, _: Value, _: Value) -> Result<bool> {
        Ok(false)
    }

    fn delete(&self, vm: &Vm, this: Object, key: Key) -> Result<bool> {
        Ok(!self.has_property(vm, this, key)?)
    }

    fn own_keys(&self, vm: &Vm, this: Object) -> Result<Vec<Key>> {
        Ok([self.keys.clone(), vm.ordinary_own_keys(this)].concat())
    }
}
