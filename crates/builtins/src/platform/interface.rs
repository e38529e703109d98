//! Classes that the runtime does not know, such as `TextDecoder`.

use crate::install;
use runtime::{Args, Builtin, CellKind, Class, Object, Record, Result, Root, Shape, Trace, ValueExt, Vm};

/// Makes a class, and returns its constructor and its prototype. It defines no global.
pub fn define(vm: &Vm, parent: Class, builtin: &'static Builtin, methods: &'static [Builtin]) -> (Object, Object) {
    let prototype = vm.new_object_with_prototype(Some(vm.prototype(parent)));
    let constructor = install::constructor_for(vm, prototype, builtin);
    install::methods(vm, prototype, methods);
    (constructor, prototype)
}

/// Installs a class as a global, and returns its prototype.
pub fn install(vm: &Vm, parent: Class, builtin: &'static Builtin, methods: &'static [Builtin]) -> Object {
    let (constructor, prototype) = define(vm, parent, builtin, methods);
    install::to_string_tag(vm, prototype, builtin.name);
    install::global(vm, builtin.name, constructor);
    prototype
}

/// The shape of an object with a hidden record.
pub fn instance_shape(vm: &Vm, prototype: Option<Object>) -> Shape {
    vm.root_shape(Root::new(CellKind::Data, prototype, 0))
}

/// The shape of the object that a constructor is to make.
pub fn constructed_shape(vm: &Vm, args: &Args) -> Result<Shape> {
    Ok(instance_shape(vm, vm.get(install::require_new(vm, args)?, vm.names.prototype)?.as_object()))
}

pub fn this_record<T: Trace>(vm: &Vm, args: &Args) -> Result<Record<T>> {
    args.this.data().ok_or_else(|| install::incompatible_receiver(vm, args))
}
