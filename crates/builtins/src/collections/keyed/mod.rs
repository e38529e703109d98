//! `Map` and `Set`, their weak relatives, and weak references.
//!
//! <https://tc39.es/ecma262/#sec-keyed-collections>

mod iterator;
mod map;
mod set;
mod set_algebra;
mod table;
mod weak_collection;
mod weak_ref;

pub(crate) use iterator::{CollectionIterator, Yield};
pub(crate) use table::Table;

use crate::install::{self, incompatible_receiver};
use runtime::{Args, Builtin, Class, HostedSource, Name, Object, Record, Result, Trace, Value, ValueExt, Vm};
use std::ops::ControlFlow;

static CALLBACKS: HostedSource = hosted!("callbacks.js");

pub fn install(vm: &Vm) {
    map::install(vm);
    set::install(vm);
    iterator::install(vm);
    weak_collection::install(vm);
    weak_ref::install(vm);
}

/// Installs a class whose `Symbol.toStringTag` is its name.
fn tagged_class(
    vm: &Vm,
    class: Class,
    builtin: &'static Builtin,
    statics: &'static [Builtin],
    methods: &'static [Builtin],
) {
    install::class(vm, class, builtin, statics, methods);
    install::to_string_tag(vm, vm.prototype(class), builtin.name);
}

/// Lets `callbacks.js` call a method whatever the program does to the prototype.
fn share_method(vm: &Vm, class: Class, method: &str, internal: &str) {
    vm.define_internal(internal, vm.peek(vm.prototype(class), vm.name(method)).unwrap_or_default());
}

/// The record inside `this`, if it passes the test.
#[inline]
fn this_record<T: Trace>(vm: &Vm, args: &Args, test: impl FnOnce(&T) -> bool) -> Result<Record<T>> {
    args.this.data::<T>().filter(|record| test(&record.read())).ok_or_else(|| incompatible_receiver(vm, args))
}

/// Fills a new collection from a constructor's argument, by calling its `set` or `add` method. `shortcut` is told that
/// method with each key and value, and returns whether it has done the method's work.
fn add_all(
    vm: &Vm,
    collection: Object,
    iterable: Value,
    adder_name: Name,
    shortcut: &dyn Fn(Object, Value, Value) -> bool,
) -> Result {
    if iterable.is_nullish() {
        return Ok(collection.into());
    }
    let adder = vm.get(collection, adder_name)?;
    let adder = adder.as_callable().ok_or_else(|| super::not_a_method(vm, collection, adder_name, adder))?;
    let takes_pairs = adder_name == vm.names.set;
    vm.iterate(iterable, |item| {
        let pair = match item.as_object() {
            _ if !takes_pairs => [item; 2],
            Some(entry) => [vm.get_index(entry, 0)?, vm.get_index(entry, 1)?],
            None => return Err(vm.type_error(format!("Iterator value {} is not an entry object", vm.show(item)))),
        };
        if !shortcut(adder, pair[0], pair[1]) {
            vm.call(adder, collection, &pair[..1 + usize::from(takes_pairs)])?;
        }
        Ok(ControlFlow::Continue(()))
    })?;
    Ok(collection.into())
}
