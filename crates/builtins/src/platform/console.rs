//! `console` and `print`.

use crate::install::{self};
use events::{ConsoleLevel, Event};
use runtime::{Args, Builtin, ErrorData, Result, Value, ValueExt, Vm};

static METHODS: &[Builtin] = &[Builtin::function("console.log", 0, log), Builtin::function("console.error", 0, log)];
static GLOBALS: &[Builtin] = &[Builtin::function("print", 1, log)];

pub fn install(vm: &Vm) {
    install::namespace(vm, "console", METHODS);
    install::methods(vm, vm.global(), GLOBALS);
}

pub fn inspect(vm: &Vm, value: Value) -> Result<String> {
    Ok(vm.show(if value.data::<ErrorData>().is_some() { vm.get(value, vm.names.stack)? } else { value }))
}

fn log(vm: &Vm, args: &Args) -> Result {
    let text = args.values.iter().map(|&value| inspect(vm, value)).collect::<Result<Vec<_>>>()?.join(" ");
    let location = vm.current_position().map(|position| position.location());
    vm.host.emit(Event::Console { level: ConsoleLevel::Log, text, location });
    Ok(Value::UNDEFINED)
}
