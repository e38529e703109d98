//! The twelve typed arrays, and the `TypedArray` class that they inherit their methods from.
//!
//! Each method is written once. It moves bytes where it can, and otherwise matches on the elements kind for each
//! element, since a copy of it for each type would cost more in download than it saves in time.

mod construct;
mod copy;
mod overwrite;

pub(crate) use construct::{allocate, on_buffer};
pub(crate) use overwrite::find_bits;

use super::{View, method_name, out_of_bounds};
use crate::collections::alias;
use crate::collections::array::search::{Search, element_at, search};
use crate::collections::array::{ITERATOR, SORT, join};
use crate::install::{self, incompatible_receiver, return_this};
use runtime::{
    Args, Attributes, Builtin, Class, ElementsKind, HostedSource, Object, Protector, Result, Value, ValueExt, Vm,
};

static CALLBACKS: HostedSource = hosted!("callbacks.js");

macro_rules! kinds {
    ($($class:ident),*) => {
        /// In the order of their elements kinds.
        static KINDS: &[(Class, Builtin)] = &[$((
            Class::$class,
            Builtin::constructor(stringify!($class), 3, |vm, args| construct::construct(vm, args, Class::$class)),
        )),*];
    };
}

kinds! {
    Int8Array, Uint8Array, Uint8ClampedArray, Int16Array, Uint16Array, Int32Array, Uint32Array, Float16Array,
    Float32Array, Float64Array, BigInt64Array, BigUint64Array
}

static CONSTRUCTOR: Builtin = Builtin::constructor("TypedArray", 0, |vm, _| {
    Err(vm.type_error("Abstract class TypedArray not directly constructable"))
});

static STATICS: &[Builtin] = &[
    Builtin::function("TypedArray.of", 0, construct::of),
    Builtin::hosted("TypedArray.from", 1, &CALLBACKS, "from"),
    Builtin::function("get TypedArray[Symbol.species]", 0, return_this),
];

static METHODS: &[Builtin] = &[
    Builtin::function("get TypedArray.prototype.buffer", 0, |vm, args| {
        Ok(View::buffer_of(vm, this(vm, args)?).map_or(Value::UNDEFINED, Value::from))
    }),
    Builtin::function("get TypedArray.prototype.byteLength", 0, |vm, args| Ok(bytes(this(vm, args)?).len().into())),
    Builtin::function("get TypedArray.prototype.byteOffset", 0, |vm, args| Ok(byte_offset(this(vm, args)?).into())),
    Builtin::function("get TypedArray.prototype.length", 0, |vm, args| Ok(this(vm, args)?.length().into())),
    Builtin::hosted("TypedArray.prototype.entries", 0, &ITERATOR, "typedEntries"),
    Builtin::hosted("TypedArray.prototype.keys", 0, &ITERATOR, "typedKeys"),
    Builtin::hosted("TypedArray.prototype.values", 0, &ITERATOR, "typedValues"),
    Builtin::function("TypedArray.prototype.at", 1, |vm, args| {
        receiver(vm, args).and_then(|(array, length)| element_at(vm, array, length, args[0]))
    }),
    Builtin::function("TypedArray.prototype.copyWithin", 2, overwrite::copy_within),
    Builtin::hosted("TypedArray.prototype.every", 1, &CALLBACKS, "every"),
    Builtin::function("TypedArray.prototype.fill", 1, overwrite::fill),
    Builtin::hosted("TypedArray.prototype.find", 1, &CALLBACKS, "find"),
    Builtin::hosted("TypedArray.prototype.findIndex", 1, &CALLBACKS, "findIndex"),
    Builtin::hosted("TypedArray.prototype.findLast", 1, &CALLBACKS, "findLast"),
    Builtin::hosted("TypedArray.prototype.findLastIndex", 1, &CALLBACKS, "findLastIndex"),
    Builtin::function("TypedArray.prototype.includes", 1, |vm, args| find(vm, args, Search::Includes)),
    Builtin::function("TypedArray.prototype.indexOf", 1, |vm, args| find(vm, args, Search::IndexOf)),
    Builtin::function("TypedArray.prototype.join", 1, |vm, args| {
        receiver(vm, args).and_then(|(array, length)| join::join_elements(vm, array, length, args[0]))
    }),
    Builtin::function("TypedArray.prototype.lastIndexOf", 1, |vm, args| find(vm, args, Search::LastIndexOf)),
    Builtin::function("TypedArray.prototype.reverse", 0, |vm, args| Ok(overwrite::reverse(receiver(vm, args)?.0))),
    Builtin::function("TypedArray.prototype.set", 1, overwrite::set),
    Builtin::function("TypedArray.prototype.slice", 2, copy::slice),
    Builtin::hosted("TypedArray.prototype.some", 1, &CALLBACKS, "some"),
    Builtin::hosted("TypedArray.prototype.sort", 1, &SORT, "sortTyped"),
    Builtin::function("TypedArray.prototype.subarray", 2, copy::subarray),
    Builtin::function("TypedArray.prototype.toReversed", 0, |vm, args| {
        copy::duplicate(vm, receiver(vm, args)?.0).map(overwrite::reverse)
    }),
    Builtin::hosted("TypedArray.prototype.toSorted", 1, &SORT, "toSortedTyped"),
    Builtin::function("TypedArray.prototype.with", 2, copy::with),
    Builtin::hosted("TypedArray.prototype.filter", 1, &CALLBACKS, "filter"),
    Builtin::hosted("TypedArray.prototype.forEach", 1, &CALLBACKS, "forEach"),
    Builtin::hosted("TypedArray.prototype.map", 1, &CALLBACKS, "map"),
    Builtin::hosted("TypedArray.prototype.reduce", 1, &CALLBACKS, "reduce"),
    Builtin::hosted("TypedArray.prototype.reduceRight", 1, &CALLBACKS, "reduceRight"),
    Builtin::function("TypedArray.prototype.toLocaleString", 0, |vm, args| {
        receiver(vm, args).and_then(|(array, length)| join::join_localized(vm, args, array, length))
    }),
    Builtin::function("get TypedArray.prototype[Symbol.toStringTag]", 0, |vm, args| {
        Ok(as_typed(args.this).map_or(Value::UNDEFINED, |array| vm.name(class_of(array.elements_kind()).name()).into()))
    }),
];

static INTERNALS: &[Builtin] = &[
    // Takes an array and the name of the method to blame, and gives the length.
    Builtin::function("typedArrayValidate", 2, |vm, args| {
        Ok(validate(vm, args[0], &|| vm.show(args[1]))?.length().into())
    })
    .with_shortcut(length_shortcut),
    Builtin::function("typedArrayItems", 3, construct::items_for_from),
    Builtin::function("typedArrayCreate", 3, |vm, args| {
        Ok(construct::create(vm, vm.to_object(args[0])?, &[args[1]], &|| vm.show(args[2]))?.into())
    }),
    Builtin::function("typedArraySpeciesCreate", 2, |vm, args| {
        Ok(construct::species_create(vm, vm.to_object(args[0])?, &[args[1]], &|| "Construct".into())?.into())
    }),
    Builtin::function("typedArrayClone", 1, |vm, args| Ok(copy::duplicate(vm, vm.to_object(args[0])?)?.into())),
    Builtin::function("typedArraySortAsNumbers", 1, |vm, args| Ok(overwrite::sort(vm.to_object(args[0])?))),
];

pub fn install(vm: &Vm) {
    let prototype = vm.prototype(Class::TypedArray);
    let parent = install::constructor_for(vm, prototype, &CONSTRUCTOR);
    vm.set_constructor(Class::TypedArray, parent);
    install::methods(vm, parent, STATICS);
    install::methods(vm, prototype, METHODS);
    install::internals(vm, INTERNALS);
    alias(vm, prototype, vm.symbols.iterator, "values");
    let to_string = vm.peek(vm.prototype(Class::Array), vm.names.to_string).unwrap_or_default();
    vm.put(prototype, vm.names.to_string, to_string, Attributes::HIDDEN);

    let size_name = vm.name("BYTES_PER_ELEMENT");
    for (class, builtin) in KINDS {
        let (constructor, prototype) = (install::class(vm, *class, builtin, &[], &[]), vm.prototype(*class));
        vm.ordinary_set_prototype_of(constructor, Some(parent));
        let size = vm.instance_shape(*class).elements_kind().size();
        [constructor, prototype].into_iter().for_each(|holder| vm.put(holder, size_name, size, Attributes::empty()));
        vm.protect(Protector::TypedArraySpecies, prototype, vm.names.constructor);
        vm.protect(Protector::TypedArraySpecies, constructor, vm.symbols.species);
    }
    vm.protect(Protector::TypedArraySpecies, parent, vm.symbols.species);
}

pub fn class_of(kind: ElementsKind) -> Class {
    KINDS[kind as usize - ElementsKind::Int8 as usize].0
}

/// A typed array's bytes. Do not keep the slice across a call that can run JavaScript, or beside one that overlaps it.
#[inline]
pub fn bytes<'a>(array: Object) -> &'a mut [u8] {
    assert!(array.is_typed_array());
    let length = array.length() * array.elements_kind().size();
    // SAFETY: the array's view keeps this many elements alive there.
    unsafe { std::slice::from_raw_parts_mut(array.typed_data().pointer(), length as usize) }
}

#[inline]
fn is_in_bounds(array: Object) -> bool {
    array.length() != 0 || View::of(array).is_some_and(|view| view.bytes().is_some())
}

fn byte_offset(array: Object) -> u32 {
    View::of(array).filter(|_| is_in_bounds(array)).map_or(0, |view| view.offset)
}

#[inline]
fn as_typed(value: Value) -> Option<Object> {
    value.as_object().filter(|object| object.is_typed_array())
}

/// `this`, whether or not it is in bounds.
#[inline]
fn this(vm: &Vm, args: &Args) -> Result<Object> {
    as_typed(args.this).ok_or_else(|| incompatible_receiver(vm, args))
}

/// The name of the operation to blame in an error.
type Blame<'a> = &'a dyn Fn() -> String;

/// <https://tc39.es/ecma262/#sec-validatetypedarray>
pub fn validate(vm: &Vm, value: Value, blame: Blame) -> Result<Object> {
    let array = as_typed(value).ok_or_else(|| vm.type_error("this is not a typed array."))?;
    if is_in_bounds(array) { Ok(array) } else { Err(out_of_bounds(vm, &blame())) }
}

/// `this`, which must be in bounds, and its length. Call it again after JavaScript has run.
pub(super) fn receiver(vm: &Vm, args: &Args) -> Result<(Object, u64)> {
    validate(vm, args.this, &|| method_name(args)).map(|array| (array, array.length().into()))
}

/// The length of a typed array that is not empty, and so is in bounds.
pub fn length_shortcut(_: &Vm, _: Value, array: Value, _: Value, _: Value) -> Option<Value> {
    Some(as_typed(array)?.length()).filter(|&length| length != 0).map(Value::from)
}

fn find(vm: &Vm, args: &Args, how: Search) -> Result {
    let (array, length) = receiver(vm, args)?;
    search(vm, args, array, length, how)
}
