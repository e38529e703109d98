//! Making typed arrays.

use super::overwrite::{copy_array_like, copy_typed};
use super::{Blame, as_typed, class_of, validate};
use crate::collections::array::like;
use crate::collections::binary::{Buffer, View, bad_offset, buffer, detached, method_name};
use crate::collections::not_a_method;
use crate::install::require_new;
use runtime::{Args, Class, ElementsKind, Object, Protector, Record, Result, Shape, Thrown, Value, ValueExt, Vm};

/// A typed array full of zeros, with the built-in prototype.
pub fn allocate(vm: &Vm, kind: ElementsKind, length: u64) -> Result<Object> {
    allocate_with_shape(vm, vm.instance_shape(class_of(kind)), length)
}

fn allocate_with_shape(vm: &Vm, shape: Shape, length: u64) -> Result<Object> {
    Ok(View::new_array(vm, shape, buffer::allocate(vm, length * u64::from(shape.elements_kind().size()))?))
}

/// The offset and the length, in bytes, are within the buffer and are multiples of the elements' size.
pub fn on_buffer(vm: &Vm, shape: Shape, buffer: Object, offset: u32, fixed_length: Option<u32>) -> Object {
    let mut record = buffer.data::<Buffer>().expect("an ArrayBuffer").write();
    let array =
        vm.new_typed_array(shape, View::new(vm, buffer, offset, fixed_length).into(), record.max_length.is_some());
    record.arrays.push(array);
    View::update(vm, array, &record);
    array
}

#[cold]
fn bad_length(vm: &Vm, length: Value) -> Thrown {
    vm.range_error(format!("Invalid typed array length: {}", vm.show(length)))
}

pub fn construct(vm: &Vm, args: &Args, class: Class) -> Result {
    let new_target = require_new(vm, args)?;
    let Some(source) = args[0].as_object() else {
        let length = vm.to_index(args[0])?.ok_or_else(|| bad_length(vm, args[0]))?;
        return Ok(allocate_with_shape(vm, vm.shape_for(new_target, class)?, length)?.into());
    };
    let shape = vm.root(vm.shape_for(new_target, class)?);
    if let Some(buffer) = source.data() {
        return Ok(from_buffer(vm, shape, source, buffer, [args[1], args[2]])?.into());
    } else if source.is_typed_array() {
        let array = allocate_with_shape(vm, shape, validate(vm, args[0], &|| "Construct".into())?.length().into())?;
        return copy_typed(vm, array, 0, source).map(|()| array.into());
    }
    let items = items_of(vm, args[0], true)?;
    let length = vm.length_of(items)?;
    let array = allocate_with_shape(vm, shape, length)?;
    copy_array_like(vm, array, 0, items, length).map(|()| array.into())
}

/// <https://tc39.es/ecma262/#sec-initializetypedarrayfromarraybuffer>
fn from_buffer(
    vm: &Vm,
    shape: Shape,
    object: Object,
    buffer: Record<Buffer>,
    [start, count]: [Value; 2],
) -> Result<Object> {
    let (kind, size) = (shape.elements_kind(), u64::from(shape.elements_kind().size()));
    let misaligned =
        |what| vm.range_error(format!("{what} of {} should be a multiple of {size}", class_of(kind).name()));
    let offset = vm.to_index(start)?.ok_or_else(|| bad_offset(vm, &vm.show(start)))?;
    if offset % size != 0 {
        return Err(misaligned("start offset"));
    }
    let length =
        (!count.is_undefined()).then(|| vm.to_index(count)?.ok_or_else(|| bad_length(vm, count))).transpose()?;
    let (available, is_resizable) = (buffer.read().len(), buffer.read().max_length.is_some());
    let fixed_length = match length {
        _ if buffer.read().is_detached() => return Err(detached(vm, "Construct")),
        Some(length) if offset + length * size > available => return Err(bad_length(vm, length.into())),
        Some(length) => Some(length * size),
        None if !is_resizable && available % size != 0 => return Err(misaligned("byte length")),
        None if offset > available => return Err(bad_offset(vm, &offset.to_string())),
        None => (!is_resizable).then_some(available - offset),
    };
    Ok(on_buffer(vm, shape, object, offset as u32, fixed_length.map(|length| length as u32)))
}

/// An iterable's values as an array, or else the source as an array-like. Where nothing can change an array of numbers
/// while it is read, it stands for its own values.
fn items_of(vm: &Vm, source: Value, runs_no_code: bool) -> Result<Object> {
    let is_numbers = |array: &Object| array.elements_kind() < ElementsKind::Packed && like::is_fast(vm, *array);
    if vm.is_plain_array(source) {
        let array = source.as_object().filter(|array| runs_no_code && is_numbers(array));
        return array.map_or_else(|| vm.iterable_to_array(source), Ok);
    } else if source.is_nullish() {
        return Err(vm.not_iterable(source));
    }
    let (method, object) = (vm.get(source, vm.symbols.iterator)?, vm.to_object(source)?);
    if method.is_nullish() {
        return Ok(object);
    }
    let method = method.as_callable().ok_or_else(|| not_a_method(vm, object, vm.symbols.iterator, method))?;
    let (iterator, items) = (vm.iterator_from_method(source, method)?, vm.new_array(&[]));
    like::find(vm, 0..u64::MAX, &mut |_| Ok(vm.iterator_step(iterator)?.map(|item| vm.append(items, item)).is_none()))?;
    Ok(items)
}

fn require_constructor(vm: &Vm, value: Value) -> Result<Object> {
    value.as_constructor().ok_or_else(|| vm.not_a_constructor(value))
}

/// `typedArrayItems(constructor, source, mapper)`: checks the arguments of `from`, and gives what it copies from.
pub fn items_for_from(vm: &Vm, args: &Args) -> Result {
    require_constructor(vm, args[0])?;
    if !args[2].is_undefined() && !args[2].is_callable() {
        return Err(vm.not_a_function(args[2]));
    }
    let is_built_in = super::KINDS.iter().any(|(class, _)| vm.is_builtin_constructor(args[0], *class));
    Ok(items_of(vm, args[1], is_built_in && args[2].is_undefined())?.into())
}

pub fn of(vm: &Vm, args: &Args) -> Result {
    let array = create(vm, require_constructor(vm, args.this)?, &[args.len().into()], &|| method_name(args))?;
    (0..).zip(args.values).try_for_each(|(index, &value)| like::set(vm, array, index, value))?;
    Ok(array.into())
}

/// <https://tc39.es/ecma262/#sec-typedarraycreatefromctor>
pub fn create(vm: &Vm, constructor: Object, arguments: &[Value], blame: Blame) -> Result<Object> {
    let result = Value::from(vm.construct(constructor, arguments, None)?);
    if as_typed(result).is_none() {
        return Err(vm.type_error(format!("Method {} called on incompatible receiver {}", blame(), vm.show(result))));
    }
    let array = validate(vm, result, blame)?;
    if arguments[0].as_number().is_some_and(|length| f64::from(array.length()) < length) {
        return Err(vm.type_error("Derived TypedArray constructor created an array which was too small"));
    }
    Ok(array)
}

/// The arguments are a length, or a buffer with an offset and perhaps a length.
pub fn species_create(vm: &Vm, model: Object, arguments: &[Value], blame: Blame) -> Result<Object> {
    let class = class_of(model.elements_kind());
    let shape = vm.instance_shape(class);
    if model.shape() == shape && vm.is_intact(Protector::TypedArraySpecies) {
        return match arguments[0].as_object().zip(arguments[0].data()) {
            Some((object, buffer)) => {
                from_buffer(vm, shape, object, buffer, [arguments[1], arguments.get(2).copied().unwrap_or_default()])
            }
            None => allocate_with_shape(vm, shape, vm.to_length(arguments[0])?),
        };
    }
    let array = create(vm, vm.species_constructor(model, vm.constructor(class))?, arguments, blame)?;
    super::overwrite::require_same_content(vm, array, model).map(|()| array)
}
