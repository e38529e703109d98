//! The iterators of maps and sets.

use super::{Table, method};
use crate::collections::array::like;
use crate::install::{self, to_string_tag};
use runtime::{
    Args, Builtin, Class, Cursor, ElementsKind, Gc, Object, Protector, Record, Result, Value, ValueExt, Vm, impl_trace,
};
use std::cell::RefCell;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Yield {
    Keys,
    Values,
    Entries,
}

#[derive(Clone, Copy)]
pub struct CollectionIterator {
    /// Nothing once it has ended, after which it ignores new entries.
    table: Option<Record<Table>>,
    cursor: Cursor,
    /// `Map` or `Set`.
    pub class: Class,
    pub yields: Yield,
}

impl_trace!(CollectionIterator { table });

impl CollectionIterator {
    pub fn new(table: Record<Table>, yields: Yield) -> CollectionIterator {
        CollectionIterator { table: Some(table), cursor: Cursor::default(), class: table.read().class, yields }
    }

    /// The next key and value, which are not rooted. Step a copy to look ahead.
    #[inline]
    pub fn step(&mut self) -> Option<(Value, Value)> {
        let entry = self.table?.read().next(&mut self.cursor);
        self.table = self.table.filter(|_| entry.is_some());
        entry
    }

    /// Not rooted.
    #[inline]
    fn next_value(&mut self, vm: &Vm) -> Option<Value> {
        self.step().map(|(key, value)| match self.yields {
            Yield::Keys => key,
            Yield::Values => value,
            Yield::Entries => Object::new_array(vm, vm.array_shape(ElementsKind::Packed), &[key, value], 2).into(),
        })
    }
}

static MAP_METHODS: &[Builtin] =
    &[method("Map Iterator.prototype.next", 0, |vm, this, _, _, _| next(vm, this, Class::Map))];
static SET_METHODS: &[Builtin] =
    &[method("Set Iterator.prototype.next", 0, |vm, this, _, _, _| next(vm, this, Class::Set))];
static INTERNALS: &[Builtin] = &[
    method("mapWalk", 1, |vm, _, map, _, _| Some(walk(vm, map, Class::Map))),
    method("setWalk", 1, |vm, _, set, _, _| Some(walk(vm, set, Class::Set))),
    method("collectionAdvance", 1, |_, _, walk, _, _| advance(walk)),
    Builtin::function("collectionDrain", 3, drain),
];

pub fn install(vm: &Vm) {
    for (class, iterator_class, methods, tag) in [
        (Class::Map, Class::MapIterator, MAP_METHODS, "Map Iterator"),
        (Class::Set, Class::SetIterator, SET_METHODS, "Set Iterator"),
    ] {
        let prototype = vm.prototype(iterator_class);
        install::methods(vm, prototype, methods);
        to_string_tag(vm, prototype, tag);
        vm.protect(Protector::CollectionIteration, vm.prototype(class), vm.symbols.iterator);
        vm.protect(Protector::CollectionIteration, prototype, vm.names.next);
    }
    install::internals(vm, INTERNALS);
}

/// `keys`, `values` or `entries`.
pub fn iterate(vm: &Vm, collection: Value, class: Class, yields: Yield) -> Option<Value> {
    let shape = vm.instance_shape(if class == Class::Map { Class::MapIterator } else { Class::SetIterator });
    Some(vm.new_data_object(shape, CollectionIterator::new(Table::of(collection, class)?, yields)).into())
}

fn next(vm: &Vm, iterator: Value, class: Class) -> Option<Value> {
    let value = iterator.data::<CollectionIterator>().filter(|it| it.read().class == class)?.write().next_value(vm);
    Some(vm.iterator_result(value.unwrap_or_default(), value.is_none()).into())
}

/// `collectionDrain(array, iterator, next)`: appends all that an iterator yields to a new array, if it belongs to a map
/// or a set and `next` is its own. Returns whether it did.
fn drain(vm: &Vm, args: &Args) -> Result {
    let is_own = |iterator: &Record<CollectionIterator>| {
        let own = if iterator.read().class == Class::Map { MAP_METHODS } else { SET_METHODS };
        args[2].as_object().and_then(Object::builtin).is_some_and(|next| std::ptr::eq(next, &own[0]))
    };
    let Some(iterator) = args[1].data().filter(is_own) else { return Ok(Value::FALSE) };
    let (array, mut iterator) = (vm.to_object(args[0])?, iterator.write());
    std::iter::from_fn(|| iterator.next_value(vm)).for_each(|value| vm.append(array, value));
    Ok(Value::TRUE)
}

/// `mapWalk(map)`: an array of a key, a value and an iterator, or `undefined` if that is no map. A walk allocates
/// nothing for each entry.
fn walk(vm: &Vm, collection: Value, class: Class) -> Value {
    Table::of(collection, class).map_or(Value::UNDEFINED, |table| {
        let iterator = Gc::new(vm, RefCell::new(CollectionIterator::new(table, Yield::Entries)));
        like::new_array(vm, ElementsKind::Packed, &[Value::UNDEFINED, Value::UNDEFINED, iterator.into()]).into()
    })
}

/// `collectionAdvance(walk)`: puts the next key and value in the walk, or returns false.
fn advance(walk: Value) -> Option<Value> {
    let walk = walk.as_object()?;
    let [key, value, iterator] = walk.elements_mut()? else { return None };
    let entry = Record::<CollectionIterator>::at(iterator.address()).write().step();
    (*key, *value) = entry.unwrap_or_default();
    walk.barrier();
    Some(entry.is_some().into())
}
