//! `RegExp`. <https://tc39.es/ecma262/#sec-regexp-regular-expression-objects>
//!
//! The language defines `match`, `replace` and `split` through properties that any program can replace: `exec`, `flags`,
//! `lastIndex`, `constructor`. Almost none does. So each method has two paths. One follows the specification step by
//! step. The other is for a *pristine* regular expression, whose shape and prototype are untouched, and it loops over
//! the matcher's captures with no result objects in between.

mod accessors;
mod code;
mod escape;
mod exec;
mod legacy;
mod match_all;
mod matcher;
mod methods;
mod object;
mod pattern;
mod world;

pub use exec::{Captures, execute, step_past_empty_match};
pub use object::{RegExp, create, is_regexp, observed_flags, require_object};

use super::replace;
use crate::install::{self};
use runtime::{Builtin, Class, Protector, Vm};

static CONSTRUCTOR: Builtin = Builtin::constructor("RegExp", 2, object::construct);

static STATICS: &[Builtin] = &[
    Builtin::function("RegExp.escape", 1, escape::escape),
    Builtin::function("get RegExp[Symbol.species]", 0, install::return_this),
];

static METHODS: &[Builtin] = &[
    Builtin::function("RegExp.prototype.exec", 1, exec::exec).with_shortcut(exec::exec_shortcut),
    Builtin::function("RegExp.prototype.compile", 2, object::compile),
    Builtin::function("RegExp.prototype.toString", 0, accessors::to_string),
    Builtin::function("RegExp.prototype.test", 1, exec::test).with_shortcut(exec::test_shortcut),
    Builtin::function("RegExp.prototype[Symbol.match]", 1, methods::match_),
    Builtin::function("RegExp.prototype[Symbol.matchAll]", 1, match_all::match_all),
    Builtin::hosted("RegExp.prototype[Symbol.replace]", 2, &replace::SOURCE, "replaceRegExp"),
    Builtin::function("RegExp.prototype[Symbol.search]", 1, methods::search),
    Builtin::function("RegExp.prototype[Symbol.split]", 2, methods::split),
];

static INTERNALS: &[Builtin] =
    &[Builtin::function("createRegExp", 2, object::create_literal).with_shortcut(object::create_known_literal)];

pub fn install(vm: &Vm) {
    let constructor = install::class(vm, Class::RegExp, &CONSTRUCTOR, STATICS, METHODS);
    let prototype = vm.prototype(Class::RegExp);
    install::methods(vm, prototype, accessors::GETTERS);
    install::methods(vm, constructor, legacy::ACCESSORS);
    install::internals(vm, INTERNALS);
    match_all::install(vm);

    let (names, symbols) = (&vm.names, &vm.symbols);
    let methods = [names.exec, symbols.match_, symbols.match_all, symbols.replace, symbols.search, symbols.split];
    let flags = regexp::Flags::ALL.map(|(.., property)| vm.name(property));
    for name in methods.into_iter().chain(flags).chain([names.flags, names.constructor]) {
        vm.protect(Protector::RegExp, prototype, name);
    }
    vm.protect(Protector::RegExp, constructor, symbols.species);
}
