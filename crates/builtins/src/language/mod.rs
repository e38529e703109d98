//! What the syntax itself needs: classes, coroutines, promises, `eval` and modules.
//!
//! Much of this is *internals*: functions that bytecode loads by name for operations too rare to have an instruction.
//! Only the front end's bytecode and other built-ins can call those, so they trust the types of their arguments.

mod coroutines;
mod declarations;
mod definitions;
mod disposal;
mod errors;
mod eval;
mod module;
pub mod promise;

pub use module::run_module;

use crate::install::{self};
use runtime::{Class, JsString, Key, Object, Value, ValueExt, Vm};

pub fn install(vm: &Vm) {
    for table in [declarations::INTERNALS, definitions::INTERNALS, errors::INTERNALS, module::INTERNALS] {
        install::internals(vm, table);
    }
    // Bytecode compares callees with these, to know that they will only read `arguments`.
    vm.define_internal("functionApply", vm.realm().function_apply.get());
    vm.define_internal("functionCall", vm.realm().function_call.get());
    vm.define_internal("builtinSlice", vm.peek(vm.prototype(Class::Array), vm.name("slice")).unwrap_or_default());
    eval::install(vm);
    coroutines::install(vm);
    promise::install(vm);
    disposal::install(vm);
}

fn object(value: Value) -> Object {
    value.as_object().expect("this argument of an internal is an object")
}

fn text(value: Value) -> JsString {
    value.as_string().expect("this argument of an internal is a string")
}

fn key(vm: &Vm, value: Value) -> Key {
    vm.as_key(value).expect("this argument of an internal is a key")
}
