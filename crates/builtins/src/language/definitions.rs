//! What classes, object literals, spreads and enums need beyond single instructions.

use super::{key, object, text};
use frontend::MethodKind;
use runtime::{Args, Attributes, Builtin, Class, Descriptor, Key, Object, Result, Value, ValueExt, Vm};
use smallvec::SmallVec;

pub static INTERNALS: &[Builtin] = &[
    Builtin::function("defineClass", 1, |vm, args| {
        Ok(link_prototype(vm, object(args[0]), Some(vm.prototype(Class::Object))))
    }),
    Builtin::function("defineDerivedClass", 2, define_derived_class),
    Builtin::function("defineMethod", 5, define_method),
    Builtin::function("setFunctionName", 3, set_function_name),
    Builtin::function("createPrivateName", 1, |vm, args| Ok(vm.new_private_name(text(args[0])).into())),
    Builtin::function("getSuper", 3, get_super),
    Builtin::function("setSuper", 5, set_super),
    Builtin::function("setLiteralPrototype", 2, |vm, args| {
        if args[1].is_object() || args[1].is_null() {
            vm.ordinary_set_prototype_of(object(args[0]), args[1].as_object());
        }
        Ok(Value::UNDEFINED)
    }),
    Builtin::function("cloneProperties", 1, |vm, args| match args[0].as_object().and_then(|it| vm.clone_plain(it)) {
        Some(clone) => Ok(clone.into()),
        None => copy_properties(vm, vm.new_object(), args[0], &[]),
    }),
    Builtin::function("copyProperties", 2, |vm, args| copy_properties(vm, object(args[0]), args[1], &[])),
    Builtin::function("copyRemainingProperties", 2, copy_remaining_properties),
    Builtin::function("appendPackedElements", 2, append_packed_elements),
    Builtin::function("defineEnumMember", 3, define_enum_member),
];

fn link_prototype(vm: &Vm, constructor: Object, parent: Option<Object>) -> Value {
    let prototype = vm.new_object_with_prototype(parent);
    vm.use_cells(prototype);
    vm.put(prototype, vm.names.constructor, constructor, Attributes::HIDDEN);
    vm.materialize(constructor);
    vm.put(constructor, vm.names.prototype, prototype, Attributes::empty());
    prototype.into()
}

/// <https://tc39.es/ecma262/#sec-runtime-semantics-classdefinitionevaluation>
fn define_derived_class(vm: &Vm, args: &Args) -> Result {
    let (constructor, parent) = (object(args[0]), args[1]);
    if parent.is_null() {
        return Ok(link_prototype(vm, constructor, None));
    }
    let complaint = || vm.type_error(format!("Class extends value {} is not a constructor or null", vm.show(parent)));
    let inherited = vm.get(parent.as_constructor().ok_or_else(complaint)?, vm.names.prototype)?;
    if !inherited.is_object() && !inherited.is_null() {
        return Err(
            vm.type_error(format!("Class extends value does not have valid prototype property {}", vm.show(inherited)))
        );
    }
    let prototype = link_prototype(vm, constructor, inherited.as_object());
    vm.ordinary_set_prototype_of(constructor, parent.as_object());
    Ok(prototype)
}

fn define_method(vm: &Vm, args: &Args) -> Result {
    let (key, function) = (vm.to_key(args[1])?, Some(args[2]));
    let common = Descriptor { enumerable: Some(args[4].is_truthy()), configurable: Some(true), ..Default::default() };
    let descriptor = match args[3].as_smi() {
        Some(kind) if kind == MethodKind::Getter as i32 => Descriptor { get: function, ..common },
        Some(kind) if kind == MethodKind::Setter as i32 => Descriptor { set: function, ..common },
        _ => Descriptor { value: function, writable: Some(true), ..common },
    };
    vm.define_property(object(args[0]), key, &descriptor)?;
    Ok(Value::UNDEFINED)
}

/// <https://tc39.es/ecma262/#sec-setfunctionname>
fn set_function_name(vm: &Vm, args: &Args) -> Result {
    let name = match args[1].as_symbol().map(|symbol| symbol.description()) {
        Some(Some(description)) => vm.concat(vm.concat(vm.new_string("["), description)?, vm.new_string("]"))?,
        Some(None) => vm.empty_string(),
        None => vm.to_string(args[1])?,
    };
    let function = object(args[0]);
    vm.materialize(function);
    vm.put(function, vm.names.name, vm.concat(text(args[2]), name)?, Attributes::CONFIGURABLE);
    Ok(Value::UNDEFINED)
}

fn super_base(vm: &Vm, args: &Args, is_store: bool) -> Result<(Object, Key)> {
    let base = args[0].as_object().ok_or_else(|| vm.cannot_access(args[0], vm.show(args[1]), is_store))?;
    Ok((base, vm.to_key(args[1])?))
}

fn get_super(vm: &Vm, args: &Args) -> Result {
    let (base, key) = super_base(vm, args, false)?;
    vm.get_with_receiver(base, key, args[2])
}

fn set_super(vm: &Vm, args: &Args) -> Result {
    let ((base, key), receiver) = (super_base(vm, args, true)?, args[3]);
    if !vm.set_with_receiver(base, key, args[2], receiver)? && args[4].is_truthy() {
        return Err(
            vm.type_error(format!("Cannot assign to read only property '{key}' of object '{}'", vm.show(receiver)))
        );
    }
    Ok(Value::UNDEFINED)
}

/// <https://tc39.es/ecma262/#sec-copydataproperties>
fn copy_properties(vm: &Vm, target: Object, source: Value, excluded: &[Key]) -> Result {
    if source.is_nullish() {
        return Ok(target.into());
    }
    let source = vm.to_object(source)?;
    if excluded.is_empty() && vm.copy_dictionary(target, source) {
        return Ok(target.into());
    } else if source.has_only_plain_fields() {
        let owners: SmallVec<_, 16> = source.shape().owners_in_reverse().collect();
        for owner in owners.into_iter().rev() {
            if let Some(name) = owner.name.filter(|&name| !excluded.contains(&name.into())) {
                vm.put(target, name, source.field(owner.location()), Attributes::DEFAULT);
            }
        }
        return Ok(target.into());
    }
    for key in vm.own_keys(source)?.into_iter().filter(|key| !excluded.contains(key)) {
        let Some(property) = vm.get_own_property(source, key)?.filter(|property| property.is_enumerable()) else {
            continue;
        };
        let value =
            if source.kind().is_exotic() { vm.get(source, key)? } else { vm.read_property(property, source.into())? };
        vm.put(target, key, value, Attributes::DEFAULT);
    }
    Ok(target.into())
}

fn copy_remaining_properties(vm: &Vm, args: &Args) -> Result {
    let taken = object(args[1]);
    let taken = (0..taken.length()).map(|index| vm.to_key(vm.get_index(taken, index.into())?));
    copy_properties(vm, vm.new_object(), args[0], &taken.collect::<Result<SmallVec<_, 8>>>()?)
}

/// Appends the elements of a plain array, or returns false if reading them might run JavaScript.
fn append_packed_elements(vm: &Vm, args: &Args) -> Result {
    let (target, source) = (object(args[0]), object(args[1]));
    let locked = || source.locked_elements().filter(|all| all.len() == source.length() as usize);
    let Some(elements) = source.elements().filter(|all| !all.contains(&Value::HOLE)).or_else(locked) else {
        return Ok(Value::FALSE);
    };
    crate::collections::array::like::append_all(vm, target, elements);
    Ok(Value::TRUE)
}

/// A member that is not a string can also be looked up by its value.
fn define_enum_member(vm: &Vm, args: &Args) -> Result {
    vm.set(args[0], key(vm, args[1]), args[2])?;
    if !args[2].is_string() {
        vm.set(args[0], vm.to_key(args[2])?, args[1])?;
    }
    Ok(Value::UNDEFINED)
}
