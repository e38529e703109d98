//! Arrays, typed arrays, keyed collections, iterators and proxies.

pub(crate) mod array;
pub(crate) mod binary;
mod iterator;
pub(crate) mod keyed;
pub(crate) mod proxy;

use crate::install::incompatible_receiver;
use runtime::{Attributes, Builtin, Name, Object, Shortcut, Thrown, Value, Vm};

pub fn install(vm: &Vm) {
    iterator::install(vm);
    array::install(vm);
    keyed::install(vm);
    binary::install(vm);
    proxy::install(vm);
}

/// A method that can fail only by being called on the wrong kind of object, which is when its shortcut declines.
const fn method(name: &'static str, length: u8, shortcut: Shortcut) -> Builtin {
    Builtin::function(name, length, |vm, args| Err(incompatible_receiver(vm, args))).with_shortcut(shortcut)
}

/// Makes one of the holder's methods available under a second key too, and returns it.
fn alias(vm: &Vm, holder: Object, key: Name, original: &str) -> Value {
    let method = vm.peek(holder, vm.name(original)).expect("the method is installed");
    vm.put(holder, key, method, Attributes::HIDDEN);
    method
}

/// The error for a property that should have been a function.
#[cold]
fn not_a_method(vm: &Vm, holder: Object, name: Name, value: Value) -> Thrown {
    let (value, holder) = (vm.show(value), vm.show(holder.into()));
    vm.type_error(format!("'{value}' returned for property '{name}' of object '{holder}' is not a function"))
}
