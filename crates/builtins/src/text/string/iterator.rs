//! Iterating over a string's code points.

use super::this_string;
use crate::install::{self};
use crate::text::units::{code_point_at, width};
use runtime::{Args, Builtin, Class, JsString, Protector, Result, Value, ValueExt, Vm};
use std::cell::Cell;

struct StringIterator {
    string: JsString,
    index: Cell<u32>,
}

runtime::impl_trace!(StringIterator { string });

static CREATE: &[Builtin] = &[Builtin::function("String.prototype[Symbol.iterator]", 0, create)];
static METHODS: &[Builtin] =
    &[Builtin::function("StringIterator.prototype.next", 0, next).with_shortcut(|vm, this, _, _, _| step(vm, this))];

pub fn install(vm: &Vm) {
    let (strings, iterators) = (vm.prototype(Class::String), vm.prototype(Class::StringIterator));
    install::methods(vm, strings, CREATE);
    install::methods(vm, iterators, METHODS);
    install::to_string_tag(vm, iterators, "String Iterator");
    vm.protect(Protector::CollectionIteration, strings, vm.symbols.iterator);
    vm.protect(Protector::CollectionIteration, iterators, vm.names.next);
}

fn create(vm: &Vm, args: &Args) -> Result {
    let iterator = StringIterator { string: this_string(vm, args)?, index: Cell::new(0) };
    Ok(vm.new_data_object(vm.instance_shape(Class::StringIterator), iterator).into())
}

fn next(vm: &Vm, args: &Args) -> Result {
    step(vm, args.this).ok_or_else(|| install::incompatible_receiver(vm, args))
}

/// The result is not rooted.
fn step(vm: &Vm, iterator: Value) -> Option<Value> {
    let (iterator, _scope) = (iterator.data::<StringIterator>()?.read(), vm.scope());
    let (string, start) = (iterator.string, iterator.index.get());
    let Some(code_point) = code_point_at(string.chars(), start as usize) else {
        return Some(vm.iterator_result(Value::UNDEFINED, true).into());
    };
    iterator.index.set(start + width(code_point) as u32);
    Some(vm.iterator_result(vm.substring(string, start, iterator.index.get()).into(), false).into())
}
