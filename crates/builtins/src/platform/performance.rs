//! `performance.now`: the milliseconds since the engine started.

use crate::install;
use runtime::{Attributes, Builtin, Vm};

static NOW: Builtin = Builtin::function("performance.now", 0, |vm, args| {
    Ok((vm.host.monotonic_clock() - vm.to_number(args.captures().get(0))?).into())
});

pub fn install(vm: &Vm) {
    let performance = vm.new_object();
    vm.use_cells(performance);
    vm.put(performance, vm.name("now"), vm.new_native(&NOW, &[vm.host.monotonic_clock().into()]), Attributes::HIDDEN);
    vm.put(performance, vm.name("timeOrigin"), vm.host.wall_clock(), Attributes::ENUMERABLE);
    install::to_string_tag(vm, performance, "Performance");
    install::global(vm, "performance", performance);
}
