//! Turning tables of built-ins into properties.

use bytecode::ParsedScript;
use frontend::{Goal, ParseOptions};
use runtime::{Accessor, Args, Attributes, Builtin, Class, Name, Object, Result, Thrown, Value, Vm};
use std::rc::Rc;

/// A JavaScript file beside the calling one, for [`Builtin::hosted`]: `static FILE: HostedSource = hosted!("a.js");`.
macro_rules! hosted {
    ($path:literal) => {
        runtime::HostedSource { text: include_str!($path), parse: $crate::install::parse_hosted }
    };
}

pub fn parse_hosted(text: &str) -> Rc<dyn ParsedScript> {
    let options = ParseOptions { goal: Goal::SelfHosted, ..ParseOptions::default() };
    frontend::parse(text, options).unwrap_or_else(|error| panic!("a built-in does not parse: {error:?}"))
}

fn key_of(vm: &Vm, builtin: &Builtin) -> Name {
    let key = builtin.name_parts().1;
    let symbol = key.strip_prefix("[Symbol.").and_then(|rest| vm.symbols.find(rest.trim_end_matches(']')));
    symbol.unwrap_or_else(|| vm.name(key))
}

/// Gives the holder a method, getter or setter for each row, as its name says.
pub fn methods(vm: &Vm, holder: Object, table: &'static [Builtin]) {
    vm.use_cells(holder);
    for builtin in table {
        let (key, function) = (key_of(vm, builtin), Value::from(vm.new_native(builtin, &[])));
        let existing = || vm.stored_property(holder, key).and_then(|property| property.accessor());
        let (getter, setter) = match builtin.name_parts().0 {
            "get " => (function, existing().map_or(Value::UNDEFINED, Accessor::setter)),
            "set " => (existing().map_or(Value::UNDEFINED, Accessor::getter), function),
            _ => {
                vm.put(holder, key, function, Attributes::HIDDEN);
                continue;
            }
        };
        vm.put(holder, key, Accessor::new(vm, getter, setter), Attributes::ACCESSOR | Attributes::CONFIGURABLE);
    }
}

pub fn global(vm: &Vm, name: &str, value: impl Into<Value>) {
    vm.put(vm.global(), vm.name(name), value, Attributes::HIDDEN);
}

/// Makes a constructor and links it with a prototype. It defines no global.
pub fn constructor_for(vm: &Vm, prototype: Object, builtin: &'static Builtin) -> Object {
    let constructor = vm.new_native(builtin, &[]);
    vm.use_cells(constructor);
    vm.put(constructor, vm.names.prototype, prototype, Attributes::empty());
    vm.put(prototype, vm.names.constructor, constructor, Attributes::HIDDEN);
    constructor
}

/// Installs a built-in class as a global, and returns its constructor.
pub fn class(
    vm: &Vm,
    class: Class,
    builtin: &'static Builtin,
    statics: &'static [Builtin],
    prototype_methods: &'static [Builtin],
) -> Object {
    let constructor = constructor_for(vm, vm.prototype(class), builtin);
    vm.set_constructor(class, constructor);
    methods(vm, constructor, statics);
    methods(vm, vm.prototype(class), prototype_methods);
    global(vm, builtin.name, constructor);
    constructor
}

/// Installs a global such as `Math`.
pub fn namespace(vm: &Vm, name: &str, table: &'static [Builtin]) -> Object {
    let object = vm.new_object();
    methods(vm, object, table);
    to_string_tag(vm, object, name);
    global(vm, name, object);
    object
}

pub fn to_string_tag(vm: &Vm, holder: Object, tag: &str) {
    vm.put(holder, vm.symbols.to_string_tag, vm.name(tag), Attributes::CONFIGURABLE);
}

/// Makes each row available under its name to bytecode and to built-ins written in JavaScript.
pub fn internals(vm: &Vm, table: &'static [Builtin]) {
    table.iter().for_each(|builtin| vm.define_internal(builtin.name, vm.new_native(builtin, &[])));
}

/// A row for [`internals`] that makes a function of one JavaScript file available outside it.
pub const fn shared(file: &'static runtime::HostedSource, function: &'static str) -> Builtin {
    Builtin::hosted(function, 0, file, function)
}

/// The body of `get [Symbol.species]` and of `[Symbol.iterator]` on an iterator.
pub fn return_this(_: &Vm, args: &Args) -> Result {
    Ok(args.this)
}

/// The error for a method whose `this` is not of its class.
#[cold]
pub fn incompatible_receiver(vm: &Vm, args: &Args) -> Thrown {
    let name = args.callee.builtin().map_or("", |builtin| builtin.name);
    vm.type_error(format!("Method {name} called on incompatible receiver {}", vm.show(args.this)))
}

/// The `new.target` of a constructor that cannot be called without `new`.
pub fn require_new(vm: &Vm, args: &Args) -> Result {
    let name = || args.callee.builtin().map_or("", |builtin| builtin.name);
    let complaint = || vm.type_error(format!("Constructor {} requires 'new'", name()));
    Some(args.new_target).filter(|target| target.is_object()).ok_or_else(complaint)
}

/// The primitive that `this` is or wraps, for a method of `Number`, `String` and the like.
pub fn this_primitive(vm: &Vm, args: &Args, is_wanted: fn(Value) -> bool, class: &str) -> Result {
    let value = runtime::ValueExt::as_object(args.this).map_or(Some(args.this), Object::wrapped_primitive);
    let name = || args.callee.builtin().map_or("", |builtin| builtin.name);
    value
        .filter(|&value| is_wanted(value))
        .ok_or_else(|| vm.type_error(format!("{} requires that 'this' be a {class}", name())))
}
