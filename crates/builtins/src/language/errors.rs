//! The errors that bytecode and the built-ins of this folder throw, in V8's words.

use super::text;
use runtime::{Args, Attributes, Builtin, Class, Result, ValueExt, Vm};

pub static INTERNALS: &[Builtin] = &[
    Builtin::function("makeTypeError", 1, |vm, args| make(vm, Class::TypeError, text(args[0]).chars())),
    Builtin::function("makeReferenceError", 1, |vm, args| make(vm, Class::ReferenceError, text(args[0]).chars())),
    Builtin::function("makeNotCallableError", 1, |vm, args| vm.catch(vm.not_a_function(args[0]))),
    Builtin::function("makeNotIterableError", 2, |vm, args| match text(args[1]) {
        source if source.is_empty() => vm.catch(vm.not_iterable(args[0])),
        source => make(vm, Class::TypeError, format_args!("{} is not iterable", source.chars())),
    }),
    Builtin::function("makeIteratorResultError", 1, |vm, args| {
        make(vm, Class::TypeError, format_args!("Iterator result {} is not an object", vm.show(args[0])))
    }),
    Builtin::function("makeReceiverError", 2, |vm, args| {
        make(
            vm,
            Class::TypeError,
            format_args!("Method {} called on incompatible receiver {}", vm.show(args[0]), vm.show(args[1])),
        )
    }),
    Builtin::function("makeDestructuringError", 3, destructuring_error),
    Builtin::function("makeBrandError", 1, brand_error),
    Builtin::function("makeSuppressedError", 2, |vm, args| {
        let error = vm.new_error(Class::SuppressedError, "An error was suppressed during disposal");
        vm.put(error, vm.name("error"), args[0], Attributes::HIDDEN);
        vm.put(error, vm.name("suppressed"), args[1], Attributes::HIDDEN);
        Ok(error.into())
    }),
    Builtin::function("makeAggregateError", 1, |vm, args| {
        let error = vm.new_error(Class::AggregateError, "All promises were rejected");
        vm.put(error, vm.names.errors, args[0], Attributes::HIDDEN);
        Ok(error.into())
    }),
];

fn make(vm: &Vm, class: Class, message: impl ToString) -> Result {
    Ok(vm.new_error(class, &message.to_string()).into())
}

/// The arguments are the value, its source text and the pattern's first key. The last two may be empty.
fn destructuring_error(vm: &Vm, args: &Args) -> Result {
    let (value, source, key) = (vm.show(args[0]), text(args[1]), text(args[2]));
    let source = if source.is_empty() { value.clone() } else { source.chars().to_string() };
    let property = if key.is_empty() { String::new() } else { format!("property '{}' of ", key.chars()) };
    make(vm, Class::TypeError, format_args!("Cannot destructure {property}'{source}' as it is {value}."))
}

/// A brand's description is the name of its class.
fn brand_error(vm: &Vm, args: &Args) -> Result {
    let class = args[0].as_symbol().and_then(|brand| brand.description()).filter(|name| !name.is_empty());
    let class = class.map_or("anonymous".into(), |name| name.chars().to_string());
    make(vm, Class::TypeError, format_args!("Receiver must be an instance of class {class}"))
}
