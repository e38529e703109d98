//! The specification's operations that built-ins written in JavaScript share.

use crate::install;
use runtime::{Args, Builtin, Result, Vm};

static CONVERSIONS: runtime::HostedSource = hosted!("conversions.js");

static INTERNALS: &[Builtin] = &[
    Builtin::hosted("addObjects", 2, &CONVERSIONS, "addObjects"),
    Builtin::hosted("objectToText", 1, &CONVERSIONS, "objectToText"),
    Builtin::hosted("objectToNumber", 1, &CONVERSIONS, "objectToNumber"),
    Builtin::function("toObject", 2, to_object),
    Builtin::function("toLength", 1, |vm, args| Ok(vm.to_length(args[0])?.into())),
    Builtin::function("toInteger", 1, |vm, args| Ok(vm.to_integer(args[0])?.into())),
    Builtin::function("toNumber", 1, |vm, args| Ok(vm.to_number(args[0])?.into())),
    Builtin::function("show", 1, |vm, args| Ok(vm.new_string(&vm.show(args[0])).into())),
    Builtin::function("throwTypeError", 1, |vm, args| Err(vm.type_error(vm.show(args[0])))),
    Builtin::function("throwRangeError", 1, |vm, args| Err(vm.range_error(vm.show(args[0])))),
    Builtin::function("throwNotCallable", 1, |vm, args| {
        Err(vm.type_error(format!("{} is not a function", vm.show_with_type(args[0]))))
    }),
];

pub fn install(vm: &Vm) {
    install::internals(vm, INTERNALS);
    for (name, symbol) in vm.symbols.all() {
        let (initial, rest) = name.split_at(1);
        vm.define_internal(&format!("symbol{}{rest}", initial.to_ascii_uppercase()), symbol);
    }
}

/// The second argument, if there is one, is the method to blame.
fn to_object(vm: &Vm, args: &Args) -> Result {
    if args[0].is_nullish() && args[1].is_string() {
        return Err(vm.type_error(format!("{} called on null or undefined", vm.show(args[1]))));
    }
    Ok(vm.to_object(args[0])?.into())
}
