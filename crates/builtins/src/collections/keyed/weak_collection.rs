//! `WeakMap` and `WeakSet`.
//!
//! An entry keeps its value alive only while something else keeps its key alive, even if the value points at the key:
//!
//! ```js
//! map.set(key, { key }); // both are freed once the program lets go of `key`
//! ```
//!
//! The collector calls such a pair an ephemeron.

use super::{CALLBACKS, tagged_class};
use crate::install::{self, require_new};
use runtime::Class::{self, WeakMap, WeakSet};
use runtime::{Args, Builtin, Record, Result, Trace, Tracer, Value, ValueExt, Vm, is_marked};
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
    Builtin::function("WeakMap.prototype.delete", 1, |vm, args| delete(vm, args, WeakMap)),
    Builtin::function("WeakMap.prototype.get", 1, |vm, args| Ok(get(vm, args, WeakMap)?.unwrap_or_default())),
    Builtin::function("WeakMap.prototype.set", 2, |vm, args| insert(vm, args, WeakMap, args[1])),
    Builtin::function("WeakMap.prototype.has", 1, |vm, args| Ok(get(vm, args, WeakMap)?.is_some().into())),
    Builtin::function("WeakMap.prototype.getOrInsert", 2, |vm, args| {
        get(vm, args, WeakMap)?.map_or_else(|| insert(vm, args, WeakMap, args[1]).map(|_| args[1]), Ok)
    }),
    Builtin::hosted("WeakMap.prototype.getOrInsertComputed", 2, &CALLBACKS, "computeInWeakMap"),
];

static SET_METHODS: &[Builtin] = &[
    Builtin::function("WeakSet.prototype.delete", 1, |vm, args| delete(vm, args, WeakSet)),
    Builtin::function("WeakSet.prototype.has", 1, |vm, args| Ok(get(vm, args, WeakSet)?.is_some().into())),
    Builtin::function("WeakSet.prototype.add", 1, |vm, args| insert(vm, args, WeakSet, Value::UNDEFINED)),
];

static INTERNALS: &[Builtin] = &[
    Builtin::function("isWeakMap", 1, |_, args| {
        Ok(args[0].data::<WeakTable>().is_some_and(|table| table.read().class == WeakMap).into())
    }),
    Builtin::function("weakMapRequireKey", 1, |vm, args| require_key(vm, args[0], WeakMap)),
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

fn require_key(vm: &Vm, key: Value, class: Class) -> Result {
    let complaint =
        if class == WeakMap { "Invalid value used as weak map key" } else { "Invalid value used in weak set" };
    if can_be_held_weakly(key) { Ok(key) } else { Err(vm.type_error(complaint)) }
}

fn construct(vm: &Vm, args: &Args, class: Class) -> Result {
    let shape = vm.shape_for(require_new(vm, args)?, class)?;
    let collection = vm.new_data_object(shape, WeakTable { class, entries: FxHashMap::default() });
    super::add_all(vm, collection, args[0], if class == WeakMap { vm.names.set } else { vm.names.add }, &|_, _, _| {
        false
    })
}

#[inline]
fn this_table(vm: &Vm, args: &Args, class: Class) -> Result<Record<WeakTable>> {
    super::this_record(vm, args, |table: &WeakTable| table.class == class)
}

fn get(vm: &Vm, args: &Args, class: Class) -> Result<Option<Value>> {
    Ok(this_table(vm, args, class)?.read().entries.get(&args[0]).copied())
}

fn insert(vm: &Vm, args: &Args, class: Class, value: Value) -> Result {
    let (table, key) = (this_table(vm, args, class)?, require_key(vm, args[0], class)?);
    if table.write().entries.insert(key, value).is_none() {
        vm.add_pressure(ENTRY_SIZE);
    }
    Ok(args.this)
}

fn delete(vm: &Vm, args: &Args, class: Class) -> Result {
    Ok(this_table(vm, args, class)?.write().entries.remove(&args[0]).is_some().into())
}
