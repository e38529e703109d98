//! The iterators of maps and sets.

use super::Table;
use crate::collections::array::like;
use crate::install::{self, to_string_tag};
use runtime::{Args, Builtin, Class, Cursor, ElementsKind, Gc, Record, Result, Value, ValueExt, Vm, impl_trace};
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
}

static MAP_METHODS: &[Builtin] =
    &[Builtin::function("Map Iterator.prototype.next", 0, |vm, args| next(vm, args, Class::Map))];
static SET_METHODS: &[Builtin] =
    &[Builtin::function("Set Iterator.prototype.next", 0, |vm, args| next(vm, args, Class::Set))];
static INTERNALS: &[Builtin] = &[
    Builtin::function("mapWalk", 1, |vm, args| Ok(walk(vm, args[0], Class::Map))),
    Builtin::function("setWalk", 1, |vm, args| Ok(walk(vm, args[0], Class::Set))),
    Builtin::function("collectionAdvance", 1, advance),
];

pub fn install(vm: &Vm) {
    for (class, methods, tag) in
        [(Class::MapIterator, MAP_METHODS, "Map Iterator"), (Class::SetIterator, SET_METHODS, "Set Iterator")]
    {
        install::methods(vm, vm.prototype(class), methods);
        to_string_tag(vm, vm.prototype(class), tag);
    }
    install::internals(vm, INTERNALS);
}

/// `keys`, `values` or `entries`.
pub fn iterate(vm: &Vm, args: &Args, class: Class, yields: Yield) -> Result {
    let shape = vm.instance_shape(if class == Class::Map { Class::MapIterator } else { Class::SetIterator });
    Ok(vm.new_data_object(shape, CollectionIterator::new(Table::of(vm, args, class)?, yields)).into())
}

fn next(vm: &Vm, args: &Args, class: Class) -> Result {
    let mut iterator = super::this_record(vm, args, |iterator: &CollectionIterator| iterator.class == class)?.write();
    let value = iterator.step().map(|(key, value)| match iterator.yields {
        Yield::Keys => key,
        Yield::Values => value,
        Yield::Entries => like::new_array(vm, ElementsKind::Packed, &[key, value]).into(),
    });
    Ok(vm.iterator_result(value.unwrap_or_default(), value.is_none()).into())
}

/// `mapWalk(map)`: an array of a key, a value and an iterator, or `undefined` if that is no map. A walk allocates
/// nothing for each entry.
fn walk(vm: &Vm, collection: Value, class: Class) -> Value {
    collection.data::<Table>().filter(|table| table.read().class == class).map_or(Value::UNDEFINED, |table| {
        let iterator = Gc::new(vm, RefCell::new(CollectionIterator::new(table, Yield::Entries)));
        like::new_array(vm, ElementsKind::Packed, &[Value::UNDEFINED, Value::UNDEFINED, iterator.into()]).into()
    })
}

/// `collectionAdvance(walk)`: puts the next key and value in the walk, or returns false.
fn advance(vm: &Vm, args: &Args) -> Result {
    let walk = vm.to_object(args[0])?;
    let slots = walk.elements_mut().unwrap_or_default();
    let entry = Record::<CollectionIterator>::at(slots[2].address()).write().step();
    (slots[0], slots[1]) = entry.unwrap_or_default();
    walk.barrier();
    Ok(entry.is_some().into())
}
