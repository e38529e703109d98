//! Making arrays, and letting subclasses choose what a method makes.

use super::like;
use runtime::{Args, Class, ElementsKind, Object, Protector, Result, Value, ValueExt, Vm};

pub fn construct(vm: &Vm, args: &Args) -> Result {
    let is_subclass = args.new_target.is_object() && args.new_target != args.callee.into();
    let prototype = is_subclass.then(|| vm.get(args.new_target, vm.names.prototype)).transpose()?;
    let array = vm.construct_array(None, args.values)?;
    if let Some(prototype) = prototype.and_then(Value::as_object) {
        vm.ordinary_set_prototype_of(array, Some(prototype));
    }
    Ok(array.into())
}

pub fn is_array(vm: &Vm, args: &Args) -> Result {
    vm.is_array(args[0]).map(Value::from)
}

pub fn of(vm: &Vm, args: &Args) -> Result {
    let Some(constructor) = custom_constructor(vm, args.this) else { return Ok(vm.new_array(args.values).into()) };
    let array = vm.construct(constructor, &[args.len().into()], None)?;
    (0..).zip(args.values).try_for_each(|(index, &value)| vm.create_property(array, vm.index_key(index), value))?;
    like::set_length(vm, array, args.len() as u64)?;
    Ok(array.into())
}

fn custom_constructor(vm: &Vm, value: Value) -> Option<Object> {
    value.as_constructor().filter(|_| !vm.is_builtin_constructor(value, Class::Array))
}

pub fn require_valid_length(vm: &Vm, length: u64) -> Result<u32> {
    u32::try_from(length).map_err(|_| vm.range_error("Invalid array length"))
}

/// Whether the object is an array with no named properties of its own and the built-in prototype.
#[inline]
pub fn is_bare(vm: &Vm, object: Object) -> bool {
    object.elements_kind().is_fast() && object.shape() == vm.array_shape(object.elements_kind())
}

/// Whether [`species`] is sure to find nothing, and to run no JavaScript.
#[inline]
pub fn has_no_species(vm: &Vm, object: Object) -> bool {
    is_bare(vm, object) && vm.is_intact(Protector::ArraySpecies)
}

/// The constructor of the arrays that an object's methods make, unless it is `Array`.
///
/// <https://tc39.es/ecma262/#sec-arrayspeciescreate>
pub fn species(vm: &Vm, object: Object) -> Result<Option<Object>> {
    if has_no_species(vm, object) || !vm.is_array(object.into())? {
        return Ok(None);
    }
    let constructor = vm.get(object, vm.names.constructor)?;
    let species = if constructor.is_object() { vm.get(constructor, vm.symbols.species)? } else { constructor };
    if constructor.is_undefined() || (constructor.is_object() && species.is_nullish()) {
        return Ok(None);
    } else if species.as_constructor().is_none() {
        return Err(vm.type_error("object.constructor[Symbol.species] is not a constructor"));
    }
    Ok(custom_constructor(vm, species))
}

/// `new constructor(length)`, or with no constructor `new Array(length)`.
pub fn create(vm: &Vm, constructor: Option<Object>, length: u64) -> Result<Object> {
    match constructor {
        Some(constructor) => vm.construct(constructor, &[length.into()], None),
        None => Ok(vm.new_array_of_length(None, require_valid_length(vm, length)?)),
    }
}

/// `arraySpeciesCreate(array, length)`
pub fn species_create(vm: &Vm, args: &Args) -> Result {
    Ok(create(vm, species(vm, vm.to_object(args[0])?)?, vm.to_length(args[1])?)?.into())
}

/// `arrayConstruct(constructor[, length])`, which makes an array if that is no constructor.
pub fn construct_or_create(vm: &Vm, args: &Args) -> Result {
    Ok(match custom_constructor(vm, args[0]) {
        Some(constructor) => vm.construct(constructor, args.rest(1), None)?.into(),
        None => create(vm, None, vm.to_length(args[1])?)?.into(),
    })
}

/// `arrayReserveLike(array)`: an empty array with room for as many elements, or `undefined` if a subclass may want to
/// make it. Filling that in order keeps it packed, where `new Array(length)` would start with holes.
pub fn reserve_like(vm: &Vm, _: Value, array: Value, _: Value, _: Value) -> Option<Value> {
    let array = array.as_object().filter(|&array| has_no_species(vm, array))?;
    Some(vm.new_array_with_capacity(ElementsKind::PackedSmi, array.length()).into())
}

/// `arraySpeciesCreate(array, 0)`
pub fn empty_shortcut(vm: &Vm, _: Value, array: Value, length: Value, _: Value) -> Option<Value> {
    (has_no_species(vm, array.as_object()?) && length == Value::smi(0)).then(|| vm.new_array(&[]).into())
}
