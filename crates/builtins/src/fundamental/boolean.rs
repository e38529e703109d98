//! <https://tc39.es/ecma262/#sec-boolean-objects>

use crate::install;
use runtime::{Args, Builtin, Class, Result, Value, ValueExt, Vm};

static CONSTRUCTOR: Builtin = Builtin::constructor("Boolean", 1, |vm, args| {
    let value = Value::from(args[0].is_truthy());
    if args.new_target.is_undefined() {
        return Ok(value);
    }
    Ok(vm.new_object_with_hidden_value(vm.shape_for(args.new_target, Class::Boolean)?, value).into())
});

static METHODS: &[Builtin] = &[
    Builtin::function("Boolean.prototype.toString", 0, |vm, args| Ok(vm.to_string(this_boolean(vm, args)?)?.into())),
    Builtin::function("Boolean.prototype.valueOf", 0, this_boolean),
];

pub fn install(vm: &Vm) {
    install::class(vm, Class::Boolean, &CONSTRUCTOR, &[], METHODS);
}

fn this_boolean(vm: &Vm, args: &Args) -> Result {
    install::this_primitive(vm, args, Value::is_boolean, "Boolean")
}
