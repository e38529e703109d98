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

use super::method;
use crate::install::{self, incompatible_receiver};
use runtime::{
    Args, Builtin, Class, HostedSource, Name, Object, Protector, Record, Result, Trace, Value, ValueExt, Vm,
};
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

fn this_record<T: Trace>(vm: &Vm, args: &Args) -> Result<Record<T>> {
    args.this.data().ok_or_else(|| incompatible_receiver(vm, args))
}

/// Whether iterating over a `Map` or a `Set` gives its entries or members, and does nothing else.
fn iterates_plainly(vm: &Vm, collection: Value, class: Class) -> bool {
    vm.shape_of(collection) == Some(vm.instance_shape(class)) && vm.is_intact(Protector::CollectionIteration)
}

/// The `set` or `add` method that a constructor calls for each item of its argument. Nothing if it has no argument.
fn find_adder(vm: &Vm, collection: Object, iterable: Value, name: Name) -> Result<Option<Object>> {
    let find = || {
        let adder = vm.get(collection, name)?;
        adder.as_callable().ok_or_else(|| super::not_a_method(vm, collection, name, adder))
    };
    (!iterable.is_nullish()).then(find).transpose()
}

/// Gives `add` a key and a value for each item that a map is made from, or each item that a set is made from.
fn add_all(vm: &Vm, iterable: Value, class: Class, add: &dyn Fn(&[Value]) -> Result<()>) -> Result<()> {
    vm.iterate(iterable, |item| {
        match item.as_object() {
            _ if matches!(class, Class::Set | Class::WeakSet) => add(&[item])?,
            Some(entry) => add(&[vm.get_index(entry, 0)?, vm.get_index(entry, 1)?])?,
            None => return Err(vm.type_error(format!("Iterator value {} is not an entry object", vm.show(item)))),
        }
        Ok(ControlFlow::Continue(()))
    })
}
