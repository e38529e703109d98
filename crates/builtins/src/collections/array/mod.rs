//! `Array`.
//!
//! The specification lets each method work on anything with a `length`, one property access at a time, and a getter
//! may change the array between any two. So each method has a generic path that does just that. It takes a fast path
//! only after its arguments are converted, when no more JavaScript can run, and only if [`like::is_fast`] says that
//! nobody could tell the difference.
//!
//! <https://tc39.es/ecma262/#sec-array-objects>

mod copy;
mod create;
pub(super) mod join;
pub(crate) mod like;
pub(super) mod rearrange;
mod resize;
pub(super) mod search;
pub(super) mod sort;

use super::binary::typed_array::{length_shortcut, validate};
use super::method;
use crate::install::{self, return_this};
use runtime::{Args, Attributes, Builtin, Class, HostedSource, Object, Protector, Result, Value, Vm};

static CALLBACKS: HostedSource = hosted!("callbacks.js");
static FROM: HostedSource = hosted!("from.js");
pub(super) static ITERATOR: HostedSource = hosted!("iterator.js");
pub(super) static SORT: HostedSource = hosted!("sort.js");

static CONSTRUCTOR: Builtin = Builtin::constructor("Array", 1, create::construct);

static STATICS: &[Builtin] = &[
    Builtin::function("Array.isArray", 1, create::is_array),
    Builtin::hosted("Array.from", 1, &FROM, "from"),
    Builtin::hosted("Array.fromAsync", 1, &FROM, "fromAsync"),
    Builtin::function("Array.of", 0, create::of),
    Builtin::function("get Array[Symbol.species]", 0, return_this),
];

static METHODS: &[Builtin] = &[
    Builtin::function("Array.prototype.at", 1, search::at).with_shortcut(search::at_shortcut),
    Builtin::function("Array.prototype.concat", 1, copy::concat),
    Builtin::function("Array.prototype.copyWithin", 2, rearrange::copy_within),
    Builtin::function("Array.prototype.fill", 1, rearrange::fill),
    Builtin::hosted("Array.prototype.find", 1, &CALLBACKS, "find"),
    Builtin::hosted("Array.prototype.findIndex", 1, &CALLBACKS, "findIndex"),
    Builtin::hosted("Array.prototype.findLast", 1, &CALLBACKS, "findLast"),
    Builtin::hosted("Array.prototype.findLastIndex", 1, &CALLBACKS, "findLastIndex"),
    Builtin::function("Array.prototype.lastIndexOf", 1, search::last_index_of),
    Builtin::function("Array.prototype.pop", 0, resize::pop).with_shortcut(resize::pop_shortcut),
    Builtin::function("Array.prototype.push", 1, resize::push),
    Builtin::function("Array.prototype.reverse", 0, rearrange::reverse),
    Builtin::function("Array.prototype.shift", 0, resize::shift).with_shortcut(resize::shift_shortcut),
    Builtin::function("Array.prototype.unshift", 1, resize::unshift),
    Builtin::function("Array.prototype.slice", 2, copy::slice).with_shortcut(copy::slice_shortcut),
    Builtin::hosted("Array.prototype.sort", 1, &SORT, "sort"),
    Builtin::function("Array.prototype.splice", 2, resize::splice),
    Builtin::function("Array.prototype.includes", 1, search::includes).with_shortcut(search::includes_shortcut),
    Builtin::function("Array.prototype.indexOf", 1, search::index_of).with_shortcut(search::index_of_shortcut),
    Builtin::function("Array.prototype.join", 1, join::join),
    Builtin::hosted("Array.prototype.keys", 0, &ITERATOR, "keys"),
    Builtin::hosted("Array.prototype.entries", 0, &ITERATOR, "entries"),
    Builtin::hosted("Array.prototype.values", 0, &ITERATOR, "values"),
    Builtin::hosted("Array.prototype.forEach", 1, &CALLBACKS, "forEach"),
    Builtin::hosted("Array.prototype.filter", 1, &CALLBACKS, "filter"),
    Builtin::hosted("Array.prototype.flat", 0, &CALLBACKS, "flat"),
    Builtin::hosted("Array.prototype.flatMap", 1, &CALLBACKS, "flatMap"),
    Builtin::hosted("Array.prototype.map", 1, &CALLBACKS, "map"),
    Builtin::hosted("Array.prototype.every", 1, &CALLBACKS, "every"),
    Builtin::hosted("Array.prototype.some", 1, &CALLBACKS, "some"),
    Builtin::hosted("Array.prototype.reduce", 1, &CALLBACKS, "reduce"),
    Builtin::hosted("Array.prototype.reduceRight", 1, &CALLBACKS, "reduceRight"),
    Builtin::function("Array.prototype.toReversed", 0, copy::to_reversed),
    Builtin::hosted("Array.prototype.toSorted", 1, &SORT, "toSorted"),
    Builtin::function("Array.prototype.toSpliced", 2, copy::to_spliced),
    Builtin::function("Array.prototype.with", 2, copy::with),
    Builtin::function("Array.prototype.toLocaleString", 0, join::to_locale_string),
    Builtin::function("Array.prototype.toString", 0, join::to_string),
];

static ITERATOR_METHODS: &[Builtin] = &[Builtin::hosted("Array Iterator.prototype.next", 0, &ITERATOR, "next")];

static INTERNALS: &[Builtin] = &[
    Builtin::function("arrayIsArray", 1, create::is_array),
    Builtin::function("arrayConstruct", 2, create::construct_or_create),
    Builtin::function("arraySpeciesCreate", 2, create::species_create).with_shortcut(create::empty_shortcut),
    Builtin::function("arrayReserveLike", 1, |_, _| Ok(Value::UNDEFINED)).with_shortcut(create::reserve_like),
    Builtin::function("arraySortInput", 3, sort::input),
    Builtin::function("arraySortAsText", 1, sort::as_text),
    Builtin::function("arraySortOutput", 3, sort::output),
    method("arrayIteratorCreate", 0, |vm, _, _, _, _| {
        Some(Object::new(vm, vm.instance_shape(Class::ArrayIterator)).into())
    }),
    Builtin::function("arrayIteratorLength", 1, iterated_length).with_shortcut(length_shortcut),
];

const UNSCOPABLE: &str = "at copyWithin entries fill find findIndex findLast findLastIndex flat flatMap includes keys \
                          toReversed toSorted toSpliced values";

pub fn install(vm: &Vm) {
    let constructor = install::class(vm, Class::Array, &CONSTRUCTOR, STATICS, METHODS);
    let (prototype, iterator_prototype) = (vm.prototype(Class::Array), vm.prototype(Class::ArrayIterator));
    vm.realm().array_values.set(super::alias(vm, prototype, vm.symbols.iterator, "values"));
    let unscopables = vm.new_object_with_prototype(None);
    UNSCOPABLE.split(' ').for_each(|name| vm.put(unscopables, vm.name(name), Value::TRUE, Attributes::DEFAULT));
    vm.put(prototype, vm.symbols.unscopables, unscopables, Attributes::CONFIGURABLE);
    install::methods(vm, iterator_prototype, ITERATOR_METHODS);
    install::to_string_tag(vm, iterator_prototype, "Array Iterator");
    install::internals(vm, INTERNALS);
    vm.define_internal("arrayConstructor", constructor);
    vm.define_internal("objectToString", vm.peek(vm.prototype(Class::Object), vm.names.to_string).unwrap_or_default());

    vm.protect(Protector::ArrayIteration, prototype, vm.symbols.iterator);
    vm.protect(Protector::ArrayIteration, iterator_prototype, vm.names.next);
    for class in [Class::ArrayIterator, Class::Iterator, Class::Object] {
        vm.protect(Protector::ArrayIteration, vm.prototype(class), vm.names.return_);
    }
    vm.protect(Protector::ArraySpecies, prototype, vm.names.constructor);
    vm.protect(Protector::ArraySpecies, constructor, vm.symbols.species);
    for class in [Class::Array, Class::Object] {
        vm.protect(Protector::ConcatSpreadable, vm.prototype(class), vm.symbols.is_concat_spreadable);
    }
}

/// `arrayIteratorLength(object)`
fn iterated_length(vm: &Vm, args: &Args) -> Result {
    let object = vm.to_object(args[0])?;
    if object.is_typed_array() {
        return Ok(validate(vm, args[0], &|| "Array Iterator.prototype.next".into())?.length().into());
    }
    vm.length_of(object).map(Value::from)
}
