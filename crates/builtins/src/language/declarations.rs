//! Variables that are found by name at run time: globals, those of `with`, and those that `eval` declares.

use super::{key, object};
use runtime::{Args, Attributes, Builtin, Context, Descriptor, Key, Name, Result, Value, ValueExt, Vm};

pub static INTERNALS: &[Builtin] = &[
    Builtin::function("declareGlobals", 6, declare_globals),
    Builtin::function("assignBlockFunction", 2, assign_block_function),
    Builtin::function("deleteGlobal", 1, |vm, args| {
        let name = name(vm, args[0]);
        Ok((!vm.has_lexical(name) && vm.delete(vm.global(), name)?).into())
    }),
    Builtin::function("createVariableObject", 0, |vm, _| Ok(vm.new_object_with_prototype(None).into())),
    Builtin::function("declareEvalVariables", 2, declare_eval_variables),
    Builtin::function("toBindingObject", 1, |vm, args| Ok(vm.to_object(args[0])?.into())),
    Builtin::function("hasBinding", 3, has_binding),
    Builtin::function("getBinding", 3, get_binding),
    Builtin::function("setBinding", 4, set_binding),
    Builtin::function("mapArguments", 3, map_arguments),
];

fn name(vm: &Vm, value: Value) -> Name {
    let Key::Name(name) = key(vm, value) else { unreachable!("an identifier is no index") };
    name
}

/// The elements of a list that is a constant in the bytecode.
fn list(value: Value) -> Vec<Value> {
    object(value).elements().unwrap_or_default().to_vec()
}

fn names(vm: &Vm, value: Value) -> Vec<Name> {
    list(value).into_iter().map(|value| name(vm, value)).collect()
}

/// Checks every name before it creates any. <https://tc39.es/ecma262/#sec-globaldeclarationinstantiation>
fn declare_globals(vm: &Vm, args: &Args) -> Result {
    let [lets, consts, functions, vars, block_functions] = std::array::from_fn(|index| names(vm, args[index]));
    let global = vm.global();
    let (existing, is_extensible) = (|name| vm.stored_property(global, name), vm.is_extensible(global)?);

    let is_permanent = |name| existing(name).is_some_and(|property| !property.is_configurable());
    let lexical_clash = lets.iter().chain(&consts).find(|&&name| vm.has_lexical(name) || is_permanent(name));
    if let Some(name) = lexical_clash.or(functions.iter().chain(&vars).find(|&&name| vm.has_lexical(name))) {
        return Err(vm.syntax_error(format!("Identifier '{name}' has already been declared")));
    }
    let is_fixed =
        |name| is_permanent(name) && existing(name).is_some_and(|it| !it.is_writable() || !it.is_enumerable());
    if let Some(name) = functions.iter().find(|&&name| is_fixed(name)) {
        return Err(vm.type_error(format!("Cannot redefine property: {name}")));
    }
    if let Some(name) = functions.iter().chain(&vars).find(|&&name| !is_extensible && existing(name).is_none()) {
        return Err(vm.type_error(format!("Cannot add property {name}, object is not extensible")));
    }

    // Only what `eval` declares can be deleted.
    let attributes =
        if args[5].is_truthy() { Attributes::DEFAULT } else { Attributes::DEFAULT - Attributes::CONFIGURABLE };
    let unset = Descriptor::data(Value::UNDEFINED, attributes);
    for &name in functions.iter().filter(|&&name| !is_permanent(name)) {
        vm.define_property(global, name, &unset)?;
    }
    for &name in block_functions.iter().chain(&vars).filter(|&&name| !vm.has_lexical(name) && existing(name).is_none())
    {
        vm.define_own_property(global, name, &unset)?;
    }
    lets.into_iter().for_each(|name| vm.declare_lexical(name, false));
    consts.into_iter().for_each(|name| vm.declare_lexical(name, true));
    Ok(Value::UNDEFINED)
}

fn assign_block_function(vm: &Vm, args: &Args) -> Result {
    let name = name(vm, args[0]);
    if !vm.has_lexical(name) {
        vm.assign(vm.global().into(), name.into(), args[1], false)?;
    }
    Ok(Value::UNDEFINED)
}

fn declare_eval_variables(vm: &Vm, args: &Args) -> Result {
    let variables = object(args[0]);
    for name in names(vm, args[1]).into_iter().filter(|&name| vm.stored_property(variables, name).is_none()) {
        vm.put(variables, name, Value::UNDEFINED, Attributes::DEFAULT);
    }
    Ok(Value::UNDEFINED)
}

/// <https://tc39.es/ecma262/#sec-object-environment-records-hasbinding-n>
fn has_binding(vm: &Vm, args: &Args) -> Result {
    let (holder, name, is_with) = (object(args[0]), name(vm, args[1]), args[2].is_truthy());
    let is_found = vm.has_property(holder, name)?;
    if !is_found || !is_with {
        return Ok(is_found.into());
    }
    let unscopables = vm.get(holder, vm.symbols.unscopables)?;
    Ok((!unscopables.is_object() || !vm.get(unscopables, name)?.is_truthy()).into())
}

/// The property may have been deleted since `hasBinding` found it. This says whether it is still there.
fn check_binding(vm: &Vm, args: &Args, strict: Value) -> Result<bool> {
    let name = name(vm, args[1]);
    let exists = vm.has_property(object(args[0]), name)?;
    if !exists && strict.is_truthy() { Err(vm.not_defined(name)) } else { Ok(exists) }
}

fn get_binding(vm: &Vm, args: &Args) -> Result {
    if check_binding(vm, args, args[2])? { vm.get(args[0], key(vm, args[1])) } else { Ok(Value::UNDEFINED) }
}

fn set_binding(vm: &Vm, args: &Args) -> Result {
    check_binding(vm, args, args[3])?;
    vm.assign(args[0], key(vm, args[1]), args[2], args[3].is_truthy())?;
    Ok(Value::UNDEFINED)
}

/// The list has each parameter's slot in the context, or -1.
fn map_arguments(vm: &Vm, args: &Args) -> Result {
    if object(args[0]).as_exotic().is_some() {
        return Ok(args[0]);
    }
    let slots: Vec<_> = list(args[2]).into_iter().map(|slot| u32::try_from(slot.as_smi()?).ok()).collect();
    Ok(vm.map_arguments(object(args[0]), Context::at(args[1].address()), &slots).into())
}
