//! Arrays, typed arrays, keyed collections, iterators and proxies.

mod array;

use runtime::{Attributes, Name, Object, Value, Vm};

pub fn install(vm: &Vm) {
    static ITERATOR: &[runtime::Builtin] =
        &[runtime::Builtin::function("Iterator.prototype[Symbol.iterator]", 0, crate::install::return_this)];
    crate::install::methods(vm, vm.prototype(runtime::Class::Iterator), ITERATOR);
    array::install(vm);
}

/// Makes one of the holder's methods available under a second key too, and returns it.
fn alias(vm: &Vm, holder: Object, key: Name, original: &str) -> Value {
    let method = vm.peek(holder, vm.name(original)).expect("the method is installed");
    vm.put(holder, key, method, Attributes::HIDDEN);
    method
}
