//! Objects, functions, errors, symbols and reflection.

mod boolean;
mod error;
mod function;
mod internals;
mod natives;
mod object;
mod object_prototype;
mod reflect;
pub mod symbol;

use crate::install;
use runtime::{Attributes, Value, Vm};

pub fn install(vm: &Vm) {
    install::global(vm, "globalThis", vm.global());
    for (name, value) in [("undefined", Value::UNDEFINED), ("NaN", Value::NAN), ("Infinity", f64::INFINITY.into())] {
        vm.put(vm.global(), vm.name(name), value, Attributes::empty());
    }
    object::install(vm);
    function::install(vm);
    error::install(vm);
    symbol::install(vm);
    boolean::install(vm);
    reflect::install(vm);
    internals::install(vm);
    natives::install(vm);
}
