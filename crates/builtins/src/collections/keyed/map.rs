//! `Map`.

use super::iterator::{Yield, iterate};
use super::{CALLBACKS, Table};
use crate::install::return_this;
use runtime::{Args, Builtin, Class::Map, Result, Vm};

static CONSTRUCTOR: Builtin = Builtin::constructor("Map", 0, |vm, args| Table::construct(vm, args, Map));

static STATICS: &[Builtin] = &[
    Builtin::hosted("Map.groupBy", 2, &CALLBACKS, "groupBy"),
    Builtin::function("get Map[Symbol.species]", 0, return_this),
];

static METHODS: &[Builtin] = &[
    Builtin::function("Map.prototype.get", 1, |vm, args| {
        Ok(Table::of(vm, args, Map)?.read().get(args[0]).unwrap_or_default())
    }),
    Builtin::function("Map.prototype.set", 2, |vm, args| {
        Table::of(vm, args, Map)?.write().set(vm, args[0], args[1]);
        Ok(args.this)
    }),
    Builtin::function("Map.prototype.has", 1, |vm, args| Ok(Table::of(vm, args, Map)?.read().has(args[0]).into())),
    Builtin::function("Map.prototype.delete", 1, |vm, args| {
        Ok(Table::of(vm, args, Map)?.write().delete(args[0]).into())
    }),
    Builtin::function("Map.prototype.clear", 0, |vm, args| Ok(Table::of(vm, args, Map)?.write().clear())),
    Builtin::function("Map.prototype.entries", 0, |vm, args| iterate(vm, args, Map, Yield::Entries)),
    Builtin::hosted("Map.prototype.forEach", 1, &CALLBACKS, "forEachOfMap"),
    Builtin::function("Map.prototype.keys", 0, |vm, args| iterate(vm, args, Map, Yield::Keys)),
    Builtin::function("get Map.prototype.size", 0, |vm, args| Ok(Table::of(vm, args, Map)?.read().len().into())),
    Builtin::function("Map.prototype.values", 0, |vm, args| iterate(vm, args, Map, Yield::Values)),
    Builtin::function("Map.prototype.getOrInsert", 2, get_or_insert),
    Builtin::hosted("Map.prototype.getOrInsertComputed", 2, &CALLBACKS, "computeInMap"),
];

pub fn install(vm: &Vm) {
    super::tagged_class(vm, Map, &CONSTRUCTOR, STATICS, METHODS);
    crate::collections::alias(vm, vm.prototype(Map), vm.symbols.iterator, "entries");
    vm.define_internal("mapConstructor", vm.constructor(Map));
    for (method, internal) in [("get", "mapGet"), ("has", "mapHas"), ("set", "mapSet")] {
        super::share_method(vm, Map, method, internal);
    }
}

fn get_or_insert(vm: &Vm, args: &Args) -> Result {
    let table = Table::of(vm, args, Map)?;
    let existing = table.read().get(args[0]);
    Ok(existing.unwrap_or_else(|| {
        table.write().set(vm, args[0], args[1]);
        args[1]
    }))
}
