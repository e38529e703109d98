//! `WeakMap` and `WeakSet`.
//!
//! An entry keeps its value alive only while something else keeps its key alive, even if the value points at the key:
//!
//! ```js
//! map.set(key, { key }); // both are freed once the program lets go of `key`
//! ```
//!
//! The collector calls such a pair an ephemeron.

use super::{CALLBACKS, method, tagged_class};
use crate::install::{self, incompatible_receiver, require_new};
use runtime::Class::{self, WeakMap, WeakSet};
use runtime::{Args, Builtin, Record, Result, Thrown, Trace, Tracer, Value, ValueExt, Vm, is_marked};
use rustc_hash::FxHashMap;

const ENTRY_SIZE: usize = 32;

pub struct WeakTable {
    /// `WeakMap` or `WeakSet`.
    pub class: Class,
    entries: FxHashMap<Value, Value>,
}

impl Trace for WeakTable {
    fn trace(&self, tracer: &mut Tracer) {
        self.entries.iter().for_each(|(key, &value)| tracer.mark_ephemeron(key.address(), value));
    }

    fn holds_weakly(&self) -> bool {
        true
    }

    fn sweep(&mut self, _: &Vm) {
        self.entries.retain(|key, _| is_marked(key.address()));
        self.entries.shrink_to(self.entries.len() * 4);
    }

    fn external_size(&self) -> usize {
        self.entries.len() * ENTRY_SIZE
    }
}

static MAP: Builtin = Builtin::constructor("WeakMap", 0, |vm, args| construct(vm, args, WeakMap));
static SET: Builtin = Builtin::constructor("WeakSet", 0, |vm, args| construct(vm, args, WeakSet));

static MAP_METHODS: &[Builtin] = &[
    method("WeakMap.prototype.delete", 1, |_, this, key, _, _| delete(this, WeakMap, key)),
    method("WeakMap.prototype.get", 1, |_, this, key, _, _| Some(get(this, WeakMap, key)?.unwrap_or_default())),
    Builtin::function("WeakMap.prototype.set", 2, |vm, args| Err(refusal(vm, args, WeakMap)))
        .with_shortcut(|vm, this, key, value, _| insert(vm, this, WeakMap, key, value)),
    method("WeakMap.prototype.has", 1, |_, this, key, _, _| Some(get(this, WeakMap, key)?.is_some().into())),
    Builtin::function("WeakMap.prototype.getOrInsert", 2, |vm, args| Err(refusal(vm, args, WeakMap))).with_shortcut(
        |vm, this, key, value, _| {
            get(this, WeakMap, key)?.or_else(|| insert(vm, this, WeakMap, key, value).map(|_| value))
        },
    ),
    Builtin::hosted("WeakMap.prototype.getOrInsertComputed", 2, &CALLBACKS, "computeInWeakMap"),
];

static SET_METHODS: &[Builtin] = &[
    method("WeakSet.prototype.delete", 1, |_, this, key, _, _| delete(this, WeakSet, key)),
    method("WeakSet.prototype.has", 1, |_, this, key, _, _| Some(get(this, WeakSet, key)?.is_some().into())),
    Builtin::function("WeakSet.prototype.add", 1, |vm, args| Err(refusal(vm, args, WeakSet)))
        .with_shortcut(|vm, this, key, _, _| insert(vm, this, WeakSet, key, Value::UNDEFINED)),
];

static INTERNALS: &[Builtin] = &[
    method("isWeakMap", 1, |_, _, value, _, _| Some(table_of(value, WeakMap).is_some().into())),
    method("canBeHeldWeakly", 1, |_, _, value, _, _| Some(can_be_held_weakly(value).into())),
];

pub fn install(vm: &Vm) {
    tagged_class(vm, WeakMap, &MAP, &[], MAP_METHODS);
    tagged_class(vm, WeakSet, &SET, &[], SET_METHODS);
    install::internals(vm, INTERNALS);
    for (method, internal) in [("get", "weakMapGet"), ("has", "weakMapHas"), ("set", "weakMapSet")] {
        super::share_method(vm, WeakMap, method, internal);
    }
}

/// Whether the value has an identity that a program cannot make again.
pub fn can_be_held_weakly(value: Value) -> bool {
    value.is_object() || value.as_symbol().is_some_and(|symbol| !symbol.is_registered())
}

fn construct(vm: &Vm, args: &Args, class: Class) -> Result {
    let shape = vm.shape_for(require_new(vm, args)?, class)?;
    let collection = vm.new_data_object(shape, WeakTable { class, entries: FxHashMap::default() });
    let name = if class == WeakMap { vm.names.set } else { vm.names.add };
    if let Some(adder) = super::find_adder(vm, collection, args[0], name)? {
        super::add_all(vm, args[0], class, &|arguments| vm.call(adder, collection, arguments).map(drop))?;
    }
    Ok(collection.into())
}

#[inline]
fn table_of(collection: Value, class: Class) -> Option<Record<WeakTable>> {
    collection.data::<WeakTable>().filter(|table| table.read().class == class)
}

#[inline]
fn get(collection: Value, class: Class, key: Value) -> Option<Option<Value>> {
    Some(table_of(collection, class)?.read().entries.get(&key).copied())
}

fn insert(vm: &Vm, collection: Value, class: Class, key: Value, value: Value) -> Option<Value> {
    let table = table_of(collection, class).filter(|_| can_be_held_weakly(key))?;
    if table.write().entries.insert(key, value).is_none() {
        vm.add_pressure(ENTRY_SIZE);
    }
    Some(collection)
}

/// Why [`insert`] declined.
fn refusal(vm: &Vm, args: &Args, class: Class) -> Thrown {
    match table_of(args.this, class) {
        None => incompatible_receiver(vm, args),
        Some(_) if class == WeakMap => vm.type_error("Invalid value used as weak map key"),
        Some(_) => vm.type_error("Invalid value used in weak set"),
    }
}

fn delete(collection: Value, class: Class, key: Value) -> Option<Value> {
    Some(table_of(collection, class)?.write().entries.remove(&key).is_some().into())
}
