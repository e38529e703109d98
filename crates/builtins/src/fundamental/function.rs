//! <https://tc39.es/ecma262/#sec-properties-of-the-function-prototype-object>

use crate::install;
use runtime::{Accessor, Args, Attributes, BoundFunction, Builtin, Class, Result, Value, ValueExt, Vm};

static METHODS: &[Builtin] = &[
    Builtin::function("Function.prototype.apply", 2, apply),
    Builtin::function("Function.prototype.bind", 1, bind),
    Builtin::function("Function.prototype.call", 1, |vm, args| vm.call(args.this, args[0], args.rest(1))),
    Builtin::function("Function.prototype.toString", 0, to_string),
];

static HAS_INSTANCE: Builtin = Builtin::function("Function.prototype[Symbol.hasInstance]", 1, |vm, args| {
    args.this.as_object().map_or(Ok(false), |function| vm.ordinary_has_instance(function, args[0])).map(Value::from)
});

pub fn install(vm: &Vm) {
    let (prototype, realm) = (vm.prototype(Class::Function), vm.realm());
    for name in [vm.names.arguments, vm.name("caller")] {
        let thrower = Accessor::new(vm, realm.thrower_accessor.getter(), realm.thrower_accessor.setter());
        vm.put(prototype, name, thrower, Attributes::ACCESSOR | Attributes::CONFIGURABLE);
    }
    install::methods(vm, prototype, METHODS);
    realm.function_call.set(vm.peek(prototype, vm.name("call")).unwrap_or_default());
    realm.function_apply.set(vm.peek(prototype, vm.names.apply).unwrap_or_default());
    realm.function_has_instance.set(vm.new_native(&HAS_INSTANCE, &[]).into());
    vm.put(prototype, vm.symbols.has_instance, realm.function_has_instance.get(), Attributes::empty());
}

fn apply(vm: &Vm, args: &Args) -> Result {
    let function = args.this.as_callable().ok_or_else(|| {
        let (shown, type_name) = (vm.show(args.this), args.this.type_name().as_str());
        vm.type_error(format!(
            "Function.prototype.apply was called on {shown}, which is {type_name} and not a function"
        ))
    })?;
    vm.call(function, args[0], &if args[1].is_nullish() { Vec::new() } else { vm.arguments_from(args[1])? })
}

fn bind(vm: &Vm, args: &Args) -> Result {
    let target = args.this.as_callable().ok_or_else(|| vm.type_error("Bind must be called on a function"))?;
    Ok(vm.bind(BoundFunction { target, this: args[0], arguments: args.rest(1).into() })?.into())
}

fn to_string(vm: &Vm, args: &Args) -> Result {
    let complaint = || vm.type_error("Function.prototype.toString requires that 'this' be a Function");
    Ok(vm.new_string(&vm.function_source(args.this.as_callable().ok_or_else(complaint)?)).into())
}
