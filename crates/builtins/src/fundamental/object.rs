//! <https://tc39.es/ecma262/#sec-properties-of-the-object-constructor>

use super::object_prototype::METHODS;
use super::reflect::target;
use crate::install;
use runtime::{
    Args, Attributes, Builtin, Class, HostedSource, Key, Mode, Object, Result, Value, ValueExt, Vm, same_value,
};
use std::ops::ControlFlow;

static FILE: HostedSource = hosted!("object.js");

static CONSTRUCTOR: Builtin = Builtin::constructor("Object", 1, |vm, args| {
    let is_subclass = args.new_target.is_object() && args.new_target != args.callee.into();
    Ok(match is_subclass || args[0].is_nullish() {
        true => vm.new_object_with_shape(vm.shape_for(args.new_target, Class::Object)?).into(),
        false => vm.to_object(args[0])?.into(),
    })
});

static STATICS: &[Builtin] = &[
    Builtin::function("Object.assign", 2, assign),
    Builtin::function("Object.getOwnPropertyDescriptor", 2, |vm, args| {
        describe_own(vm, vm.to_object(args[0])?, vm.to_key(args[1])?)
    }),
    Builtin::function("Object.getOwnPropertyDescriptors", 1, get_own_property_descriptors),
    Builtin::function("Object.getOwnPropertyNames", 1, |vm, args| own_keys(vm, args[0], false)),
    Builtin::function("Object.getOwnPropertySymbols", 1, |vm, args| own_keys(vm, args[0], true)),
    Builtin::function("Object.hasOwn", 2, |vm, args| {
        Ok(vm.get_own_property(vm.to_object(args[0])?, vm.to_key(args[1])?)?.is_some().into())
    })
    .with_shortcut(|vm, _, object, key, _| vm.quick_has_own(object, key).map(Value::from)),
    Builtin::function("Object.is", 2, |_, args| Ok(same_value(args[0], args[1]).into())),
    Builtin::function("Object.preventExtensions", 1, |vm, args| {
        restrict(vm, args[0], "prevent extensions", |object| vm.prevent_extensions(object))
    }),
    Builtin::function("Object.seal", 1, |vm, args| restrict(vm, args[0], "seal", |o| vm.set_integrity_level(o, false))),
    Builtin::function("Object.create", 2, |vm, args| {
        let object = vm.new_object_with_prototype(prototype_argument(vm, args[0])?);
        if args[1].is_undefined() { Ok(object.into()) } else { define_properties(vm, object, args[1]) }
    }),
    Builtin::function("Object.defineProperties", 2, |vm, args| define_properties(vm, target(vm, args)?, args[1])),
    Builtin::function("Object.defineProperty", 3, |vm, args| {
        vm.define_property(target(vm, args)?, vm.to_key(args[1])?, &vm.to_descriptor(args[2])?).map(|()| args[0])
    }),
    Builtin::function("Object.freeze", 1, |vm, args| {
        restrict(vm, args[0], "freeze", |o| vm.set_integrity_level(o, true))
    }),
    Builtin::function("Object.getPrototypeOf", 1, |vm, args| prototype_of(vm, args[0])),
    Builtin::function("Object.setPrototypeOf", 2, set_prototype_of),
    Builtin::function("Object.isExtensible", 1, |vm, args| {
        args[0].as_object().map_or(Ok(false), |object| vm.is_extensible(object)).map(Value::from)
    }),
    Builtin::function("Object.isFrozen", 1, |vm, args| has_integrity_level(vm, args[0], true)),
    Builtin::function("Object.isSealed", 1, |vm, args| has_integrity_level(vm, args[0], false)),
    Builtin::function("Object.keys", 1, |vm, args| Ok(vm.enumerable_key_array(vm.to_object(args[0])?)?.into())),
    Builtin::function("Object.entries", 1, |vm, args| {
        list_properties(vm, args[0], &|key, value| vm.new_array(&[vm.key_to_value(key), value]).into())
    }),
    Builtin::function("Object.fromEntries", 1, from_entries),
    Builtin::function("Object.values", 1, |vm, args| list_properties(vm, args[0], &|_, value| value)),
    Builtin::hosted("Object.groupBy", 2, &FILE, "groupBy"),
];

static INTERNALS: &[Builtin] =
    &[Builtin::function("objectToKey", 1, |vm, args| Ok(vm.key_to_value(vm.to_key(args[0])?)))];

pub fn install(vm: &Vm) {
    install::class(vm, Class::Object, &CONSTRUCTOR, STATICS, METHODS);
    install::internals(vm, INTERNALS);
}

pub fn keys_to_array(vm: &Vm, keys: Vec<Key>) -> Value {
    vm.new_array(&keys.into_iter().map(|key| vm.key_to_value(key)).collect::<Vec<_>>()).into()
}

pub fn describe_own(vm: &Vm, object: Object, key: Key) -> Result {
    Ok(vm.get_own_property(object, key)?.map_or(Value::UNDEFINED, |own| vm.descriptor_to_object(&own.into()).into()))
}

pub fn prototype_argument(vm: &Vm, value: Value) -> Result<Option<Object>> {
    let complaint = || vm.type_error(format!("Object prototype may only be an Object or null: {}", vm.show(value)));
    if value.is_object() || value.is_null() { Ok(value.as_object()) } else { Err(complaint()) }
}

pub fn prototype_of(vm: &Vm, value: Value) -> Result {
    Ok(vm.get_prototype_of(vm.to_object(value)?)?.map_or(Value::NULL, Value::from))
}

pub fn change_prototype(vm: &Vm, object: Object, prototype: Option<Object>) -> Result<()> {
    if vm.set_prototype_of(object, prototype)? {
        return Ok(());
    }
    Err(vm.type_error(if object.is_proxy() {
        "'setPrototypeOf' on proxy: trap returned falsish for property 'undefined'".into()
    } else if object == vm.prototype(Class::Object) {
        "Immutable prototype object 'Object.prototype' cannot have their prototype set".into()
    } else if object.shape().root().extensible {
        "Cyclic __proto__ value".into()
    } else {
        format!("{} is not extensible", vm.show(object.into()))
    }))
}

fn set_prototype_of(vm: &Vm, args: &Args) -> Result {
    if args[0].is_nullish() {
        return Err(vm.type_error("Object.setPrototypeOf called on null or undefined"));
    }
    let prototype = prototype_argument(vm, args[1])?;
    args[0].as_object().map_or(Ok(()), |object| change_prototype(vm, object, prototype)).map(|()| args[0])
}

fn assign(vm: &Vm, args: &Args) -> Result {
    let target = vm.to_object(args[0])?;
    for &source in args.rest(1).iter().filter(|source| !source.is_nullish()) {
        let source = vm.to_object(source)?;
        let is_table = source.shape().mode() == Mode::Dictionary;
        if !(is_table && assigning_defines(vm, target, source) && vm.copy_dictionary(target, source)) {
            vm.for_each_enumerable(source, true, &mut |key, value| vm.set(target, key, value))?;
        }
    }
    Ok(target.into())
}

/// Whether the target surely inherits no setter, and no read-only property, for a name that the source has.
fn assigning_defines(vm: &Vm, target: Object, source: Object) -> bool {
    let prototype = vm.prototype(Class::Object);
    let is_harmless = |(name, attributes): (_, Attributes)| {
        attributes.contains(Attributes::WRITABLE) || vm.stored_property(source, name).is_none()
    };
    target.shape().prototype() == Some(prototype) && vm.stored_names(prototype).into_iter().all(is_harmless)
}

fn list_properties(vm: &Vm, value: Value, item: &dyn Fn(Key, Value) -> Value) -> Result {
    let mut items = Vec::new();
    vm.for_each_enumerable(vm.to_object(value)?, false, &mut |key, value| {
        items.push(item(key, value));
        Ok(())
    })?;
    Ok(vm.new_array(&items).into())
}

fn own_keys(vm: &Vm, value: Value, symbols: bool) -> Result {
    let mut keys = vm.own_keys(vm.to_object(value)?)?;
    keys.retain(|key| key.as_symbol().is_some() == symbols);
    Ok(keys_to_array(vm, keys))
}

fn get_own_property_descriptors(vm: &Vm, args: &Args) -> Result {
    let (object, result) = (vm.to_object(args[0])?, vm.new_object());
    for key in vm.own_keys(object)? {
        let descriptor = describe_own(vm, object, key)?;
        if !descriptor.is_undefined() {
            vm.create_property(result, key, descriptor)?;
        }
    }
    Ok(result.into())
}

fn define_properties(vm: &Vm, object: Object, properties: Value) -> Result {
    let mut descriptors = Vec::new();
    vm.for_each_enumerable(vm.to_object(properties)?, true, &mut |key, value| {
        descriptors.push((key, vm.to_descriptor(value)?));
        Ok(())
    })?;
    descriptors.iter().try_for_each(|(key, descriptor)| vm.define_property(object, *key, descriptor))?;
    Ok(object.into())
}

fn from_entries(vm: &Vm, args: &Args) -> Result {
    let object = vm.new_object();
    vm.iterate(args[0], |entry| {
        let complaint = || vm.type_error(format!("Iterator value {} is not an entry object", vm.show(entry)));
        let entry = entry.as_object().ok_or_else(complaint)?;
        let (key, value) = (vm.get_index(entry, 0)?, vm.get_index(entry, 1)?);
        vm.put(object, vm.to_key(key)?, value, Attributes::DEFAULT);
        Ok(ControlFlow::Continue(()))
    })?;
    Ok(object.into())
}

fn restrict(vm: &Vm, value: Value, verb: &str, action: impl FnOnce(Object) -> Result<bool>) -> Result {
    if value.as_object().map_or(Ok(true), action)? { Ok(value) } else { Err(vm.type_error(format!("Cannot {verb}"))) }
}

fn has_integrity_level(vm: &Vm, value: Value, frozen: bool) -> Result {
    let Some(object) = value.as_object() else { return Ok(Value::TRUE) };
    if vm.is_extensible(object)? {
        return Ok(Value::FALSE);
    }
    for key in vm.own_keys(object)? {
        if vm.get_own_property(object, key)?.is_some_and(|own| own.is_configurable() || (frozen && own.is_writable())) {
            return Ok(Value::FALSE);
        }
    }
    Ok(Value::TRUE)
}
