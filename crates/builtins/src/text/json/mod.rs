//! `JSON`. Nesting is kept on explicit stacks, so its depth does not depend on the host's.
//!
//! <https://tc39.es/ecma262/#sec-json-object>

mod parse;
mod quote;
mod raw;
mod revive;
mod scan;
mod stringify;
mod syntax_error;

pub use stringify::stringify;

use crate::install::{self};
use runtime::{Args, Attributes, Builtin, Object, Result, Value, ValueExt, Vm};

/// Callbacks and proxies can make up levels without end. Real data is nowhere near this deep.
const DEEPEST_NESTING: usize = 1 << 20;

static FUNCTIONS: &[Builtin] = &[
    Builtin::function("JSON.parse", 2, parse),
    Builtin::function("JSON.stringify", 3, stringify::stringify),
    Builtin::function("JSON.rawJSON", 1, raw::raw_json),
    Builtin::function("JSON.isRawJSON", 1, |_, args| Ok(raw::text_of(args[0]).is_some().into())),
];

pub fn install(vm: &Vm) {
    install::namespace(vm, "JSON", FUNCTIONS);
    vm.define_internal("parseJson", vm.new_native(&FUNCTIONS[0], &[]));
}

fn parse(vm: &Vm, args: &Args) -> Result {
    let text = vm.to_string(args[0])?;
    match args[1].as_callable() {
        None => parse::parse(vm, text.chars(), None),
        Some(reviver) => revive::parse_and_revive(vm, text, reviver),
    }
}

/// `{"": value}`, which a callback sees as the holder of the outermost value.
fn wrap(vm: &Vm, value: Value) -> Object {
    let holder = vm.new_object();
    vm.put(holder, vm.names.empty, value, Attributes::DEFAULT);
    holder
}
