//! `Map`.

use super::iterator::{Yield, iterate};
use super::{CALLBACKS, Table, method};
use crate::install::return_this;
use runtime::{Builtin, Class::Map, Value, Vm};

static CONSTRUCTOR: Builtin = Builtin::constructor("Map", 0, |vm, args| Table::construct(vm, args, Map));

static STATICS: &[Builtin] = &[
    Builtin::hosted("Map.groupBy", 2, &CALLBACKS, "groupBy"),
    Builtin::function("get Map[Symbol.species]", 0, return_this),
];

static METHODS: &[Builtin] = &[
    method("Map.prototype.get", 1, |_, this, key, _, _| {
        Some(Table::of(this, Map)?.read().get(key).unwrap_or_default())
    }),
    method("Map.prototype.set", 2, |vm, this, key, value, _| {
        Table::of(this, Map)?.write().set(vm, key, value);
        Some(this)
    }),
    method("Map.prototype.has", 1, |_, this, key, _, _| Some(Table::of(this, Map)?.read().has(key).into())),
    method("Map.prototype.delete", 1, |_, this, key, _, _| Some(Table::of(this, Map)?.write().delete(key).into())),
    method("Map.prototype.clear", 0, |_, this, _, _, _| Some(Table::of(this, Map)?.write().clear())),
    method("Map.prototype.entries", 0, |vm, this, _, _, _| iterate(vm, this, Map, Yield::Entries)),
    Builtin::hosted("Map.prototype.forEach", 1, &CALLBACKS, "forEachOfMap"),
    method("Map.prototype.keys", 0, |vm, this, _, _, _| iterate(vm, this, Map, Yield::Keys)),
    method("get Map.prototype.size", 0, |_, this, _, _, _| Some(Table::of(this, Map)?.read().len().into())),
    method("Map.prototype.values", 0, |vm, this, _, _, _| iterate(vm, this, Map, Yield::Values)),
    method("Map.prototype.getOrInsert", 2, get_or_insert),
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

fn get_or_insert(vm: &Vm, this: Value, key: Value, value: Value, _: Value) -> Option<Value> {
    let mut table = Table::of(this, Map)?.write();
    table.get(key).or_else(|| {
        table.set(vm, key, value);
        Some(value)
    })
}
