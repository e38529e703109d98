//! Telling built-in objects apart and looking inside them, with no way for the program to notice or interfere.

use crate::collections::binary::{Buffer, View, typed_array};
use crate::collections::keyed::{CollectionIterator, Table, Yield};
use crate::collections::proxy::Proxy;
use runtime::{CellKind, Class, ErrorData, Object, Value, Vm};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Ordinary,
    Function,
    Arguments,
    Array,
    TypedArray,
    ArrayBuffer,
    DataView,
    Map,
    Set,
    MapIterator,
    SetIterator,
    WeakCollection,
    Promise,
    RegExp,
    Date,
    /// Also an object that only inherits from `Error.prototype`.
    Error,
    /// Such as `new Number(1)`.
    Wrapper,
    /// A module's namespace.
    Module,
}

impl Kind {
    pub fn of(vm: &Vm, object: Object) -> Kind {
        let mut prototypes = std::iter::successors(object.shape().prototype(), |holder| holder.shape().prototype());
        match (object.kind(), object.shape().root().class) {
            _ if object.is_callable() => Kind::Function,
            _ if object.wrapped_primitive().is_some() => Kind::Wrapper,
            (CellKind::Array, _) => Kind::Array,
            (CellKind::TypedArray, _) => Kind::TypedArray,
            (CellKind::Arguments, _) => Kind::Arguments,
            (CellKind::Exotic, _) if !object.is_proxy() => Kind::Module,
            (_, Some(Class::ArrayBuffer)) => Kind::ArrayBuffer,
            (_, Some(Class::DataView)) => Kind::DataView,
            (_, Some(Class::Map)) => Kind::Map,
            (_, Some(Class::Set)) => Kind::Set,
            (_, Some(Class::MapIterator)) => Kind::MapIterator,
            (_, Some(Class::SetIterator)) => Kind::SetIterator,
            (_, Some(Class::WeakMap | Class::WeakSet)) => Kind::WeakCollection,
            (_, Some(Class::Promise)) => Kind::Promise,
            (_, Some(Class::RegExp)) => Kind::RegExp,
            (_, Some(Class::Date)) => Kind::Date,
            _ if object.data::<ErrorData>().is_some() => Kind::Error,
            _ if prototypes.any(|prototype| prototype == vm.prototype(Class::Error)) => Kind::Error,
            _ => Kind::Ordinary,
        }
    }
}

/// The built-in class that made the object, whatever its prototype is now.
pub fn builtin_class(vm: &Vm, object: Object) -> &'static str {
    let primitive = object.wrapped_primitive().and_then(|primitive| vm.to_object(primitive).ok());
    match primitive.unwrap_or(object).shape().root().class {
        _ if object.is_array() => "Array",
        _ if object.kind() == CellKind::StringWrapper => "String",
        _ if object.is_typed_array() => typed_array::class_of(object.elements_kind()).name(),
        _ if object.is_callable() => "Function",
        _ if Kind::of(vm, object) == Kind::Module => "Module",
        class => class.map_or("Object", Class::name),
    }
}

/// The first members of a collection, or the next ones of its iterator.
pub struct Preview {
    /// Keys and values, which are rooted. If there are no pairs, the two are the same.
    pub members: Vec<[Value; 2]>,
    pub has_pairs: bool,
    pub omitted: usize,
}

pub fn preview(vm: &Vm, object: Object, limit: usize) -> Preview {
    let iterator = object.data::<CollectionIterator>().map(|iterator| *iterator.read());
    let start = object.data::<Table>().map(|table| {
        CollectionIterator::new(table, if table.read().class == Class::Map { Yield::Entries } else { Yield::Values })
    });
    let mut iterator = iterator.or(start).expect("a collection or its iterator");
    let yields = iterator.yields;
    let mut rest = std::iter::from_fn(|| iterator.step()).map(|(key, value)| match yields {
        Yield::Keys => [key; 2],
        Yield::Values => [value; 2],
        Yield::Entries => [key, value],
    });
    let members: Vec<_> = rest.by_ref().take(limit).collect();
    vm.root_all(members.as_flattened());
    let omitted = if start.is_some() { collection_size(object) - members.len() } else { rest.count() };
    Preview { members, has_pairs: yields == Yield::Entries, omitted }
}

pub fn collection_size(object: Object) -> usize {
    object.data::<Table>().map_or(0, |table| table.read().len())
}

/// For a proxy, its target and its handler unless it is revoked.
pub fn proxy_parts(object: Object) -> Option<Option<[Object; 2]>> {
    object.exotic_data::<Proxy>().map(|proxy| proxy.parts.get().map(Into::into))
}

/// The bytes of a buffer or a view, of which a detached one has none. Do not keep them across a call of JavaScript.
pub fn viewed_bytes<'a>(object: Object) -> Option<&'a mut [u8]> {
    let of_buffer = || object.data::<Buffer>().map(|buffer| buffer.read().bytes());
    View::of(object).map(|view| view.bytes().unwrap_or_default()).or_else(of_buffer)
}
