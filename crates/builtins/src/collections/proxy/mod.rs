//! `Proxy`: an object whose every internal method asks a handler first.
//!
//! <https://tc39.es/ecma262/#sec-proxy-object-internal-methods-and-internal-slots>

mod invariants;
mod traps;

use crate::install::{self, require_new};
use runtime::{Args, Attributes, Builtin, Exotic, Object, Result, Trace, Tracer, Value, ValueExt, Vm};
use std::cell::Cell;

pub struct Proxy {
    /// The target and the handler, until it is revoked.
    pub parts: Cell<Option<(Object, Object)>>,
    is_constructor: bool,
}

impl Trace for Proxy {
    fn trace(&self, tracer: &mut Tracer) {
        self.parts.trace(tracer);
    }

    fn as_exotic(&self) -> Option<&dyn Exotic> {
        Some(self)
    }
}

static CONSTRUCTOR: Builtin = Builtin::constructor("Proxy", 2, |vm, args| {
    require_new(vm, args)?;
    create(vm, args)
});
static STATICS: &[Builtin] = &[Builtin::function("Proxy.revocable", 2, revocable)];
static REVOKE: Builtin = Builtin::function("", 0, |_, args| {
    let proxy = args.captures().get(0).as_object().and_then(Object::exotic_data::<Proxy>);
    proxy.inspect(|proxy| proxy.parts.set(None));
    Ok(Value::UNDEFINED)
});

pub fn install(vm: &Vm) {
    let constructor = vm.new_native(&CONSTRUCTOR, &[]);
    install::methods(vm, constructor, STATICS);
    install::global(vm, "Proxy", constructor);
}

fn create(vm: &Vm, args: &Args) -> Result {
    let complaint = || vm.type_error("Cannot create proxy with a non-object as target or handler");
    let (target, handler) = args[0].as_object().zip(args[1].as_object()).ok_or_else(complaint)?;
    let proxy = Proxy { parts: Some((target, handler)).into(), is_constructor: target.is_constructor() };
    Ok(vm.new_exotic(None, target.is_callable(), proxy).into())
}

fn revocable(vm: &Vm, args: &Args) -> Result {
    let (proxy, result) = (create(vm, args)?, vm.new_object());
    vm.put(result, vm.name("proxy"), proxy, Attributes::DEFAULT);
    vm.put(result, vm.name("revoke"), vm.new_native(&REVOKE, &[proxy]), Attributes::DEFAULT);
    Ok(result.into())
}
