//! Telling built-in objects apart and looking inside them, with no way for the program to notice or interfere.

use crate::text::RegExp;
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
        _ if object.is_callable() => "Function",
        _ if Kind::of(vm, object) == Kind::Module => "Module",
        class => class.map_or("Object", Class::name),
    }
}

pub fn regexp_literal(vm: &Vm, object: Object) -> runtime::Result<String> {
    let Some(regexp) = RegExp::of(object) else { return Ok(String::new()) };
    Ok(format!(
        "/{}/{}",
        regexp.source(vm)?,
        vm.show(vm.get_with_receiver(vm.prototype(Class::RegExp), vm.names.flags.into(), object.into())?)
    ))
}

/// The first members of a collection, or the next ones of its iterator.
pub struct Preview {
    /// Keys and values, which are rooted. If there are no pairs, the two are the same.
    pub members: Vec<[Value; 2]>,
    pub has_pairs: bool,
    pub omitted: usize,
}

//INTERIM
pub fn preview(_: &Vm, _: Object, _: usize) -> Preview {
    Preview { members: Vec::new(), has_pairs: false, omitted: 0 }
}

pub fn collection_size(_: Object) -> u32 {
    0
}

pub fn proxy_parts(_: Object) -> Option<Option<[Object; 2]>> {
    None
}

pub fn viewed_bytes<'a>(_: Object) -> Option<&'a mut [u8]> {
    None
}

pub fn buffer_bytes<'a>(_: Object) -> Option<&'a [u8]> {
    None
}
