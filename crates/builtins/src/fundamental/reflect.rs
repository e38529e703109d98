//! <https://tc39.es/ecma262/#sec-reflect-object>

use super::object::{describe_own, keys_to_array, prototype_argument};
use crate::install;
use runtime::{Args, Builtin, HostedSource, Key, Object, Result, Value, ValueExt, Vm};

static FILE: HostedSource = hosted!("reflect.js");

static FUNCTIONS: &[Builtin] = &[
    Builtin::function("Reflect.defineProperty", 3, |vm, args| {
        let (target, key) = target_and_key(vm, args)?;
        Ok(vm.define_own_property(target, key, &vm.to_descriptor(args[2])?)?.into())
    }),
    Builtin::function("Reflect.deleteProperty", 2, |vm, args| {
        Ok(vm.delete(target(vm, args)?, vm.to_key(args[1])?)?.into())
    }),
    Builtin::hosted("Reflect.apply", 3, &FILE, "apply"),
    Builtin::function("Reflect.construct", 2, |vm, args| {
        let constructor = |value: Value| value.as_constructor().ok_or_else(|| vm.not_a_constructor(value));
        let (target, new_target) = (constructor(args[0])?, constructor(args[if args.len() > 2 { 2 } else { 0 }])?);
        Ok(vm.construct(target, &vm.arguments_from(args[1])?, Some(new_target))?.into())
    }),
    Builtin::function("Reflect.get", 2, |vm, args| {
        let (target, key) = target_and_key(vm, args)?;
        vm.get_with_receiver(target, key, args[if args.len() > 2 { 2 } else { 0 }])
    }),
    Builtin::function("Reflect.getOwnPropertyDescriptor", 2, |vm, args| {
        describe_own(vm, target(vm, args)?, vm.to_key(args[1])?)
    }),
    Builtin::function("Reflect.getPrototypeOf", 1, |vm, args| {
        Ok(vm.get_prototype_of(target(vm, args)?)?.map_or(Value::NULL, Value::from))
    }),
    Builtin::function("Reflect.has", 2, |vm, args| Ok(vm.has_property(target(vm, args)?, vm.to_key(args[1])?)?.into())),
    Builtin::function("Reflect.isExtensible", 1, |vm, args| Ok(vm.is_extensible(target(vm, args)?)?.into())),
    Builtin::function("Reflect.ownKeys", 1, |vm, args| Ok(keys_to_array(vm, vm.own_keys(target(vm, args)?)?))),
    Builtin::function("Reflect.preventExtensions", 1, |vm, args| Ok(vm.prevent_extensions(target(vm, args)?)?.into())),
    Builtin::function("Reflect.set", 3, |vm, args| {
        let (target, key) = target_and_key(vm, args)?;
        Ok(vm.set_with_receiver(target, key, args[2], args[if args.len() > 3 { 3 } else { 0 }])?.into())
    }),
    Builtin::function("Reflect.setPrototypeOf", 2, |vm, args| {
        Ok(vm.set_prototype_of(target(vm, args)?, prototype_argument(vm, args[1])?)?.into())
    }),
];

pub fn install(vm: &Vm) {
    install::namespace(vm, "Reflect", FUNCTIONS);
    vm.define_internal("reflectFunctionApply", vm.realm().function_apply.get());
}

/// The first argument, which must be an object.
pub fn target(vm: &Vm, args: &Args) -> Result<Object> {
    let name = || args.callee.builtin().map_or("", |builtin| builtin.name);
    args[0].as_object().ok_or_else(|| vm.type_error(format!("{} called on non-object", name())))
}

fn target_and_key(vm: &Vm, args: &Args) -> Result<(Object, Key)> {
    Ok((target(vm, args)?, vm.to_key(args[1])?))
}
