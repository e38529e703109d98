//! Installs `DisposableStack`, `AsyncDisposableStack` and the internals of `using`.

use crate::install::{self};
use runtime::{Args, Attributes, Builtin, Class, HostedSource, Result, Value, ValueExt, Vm};

static SOURCE: HostedSource = hosted!("disposal.js");

static INTERNALS: &[Builtin] = &[
    install::shared(&SOURCE, "createResources"),
    install::shared(&SOURCE, "addResource"),
    install::shared(&SOURCE, "recordDisposalError"),
    install::shared(&SOURCE, "continueDisposal"),
    install::shared(&SOURCE, "initializeDisposableStack"),
    Builtin::function("newDisposableStack", 1, |vm, args| {
        Ok(vm.new_object_with_shape(vm.instance_shape(stack_class(args[0].is_truthy()))).into())
    }),
];

static STACK: Builtin = Builtin::constructor("DisposableStack", 0, |vm, args| construct(vm, args, false));
static ASYNC_STACK: Builtin = Builtin::constructor("AsyncDisposableStack", 0, |vm, args| construct(vm, args, true));

static STACK_METHODS: &[Builtin] = &[
    Builtin::hosted("DisposableStack.prototype.use", 1, &SOURCE, "disposableStackUse"),
    Builtin::hosted("DisposableStack.prototype.dispose", 0, &SOURCE, "disposableStackDispose"),
    Builtin::hosted("DisposableStack.prototype.adopt", 2, &SOURCE, "disposableStackAdopt"),
    Builtin::hosted("DisposableStack.prototype.defer", 1, &SOURCE, "disposableStackDefer"),
    Builtin::hosted("DisposableStack.prototype.move", 0, &SOURCE, "disposableStackMove"),
    Builtin::hosted("get DisposableStack.prototype.disposed", 0, &SOURCE, "disposableStackDisposed"),
];

static ASYNC_STACK_METHODS: &[Builtin] = &[
    Builtin::hosted("AsyncDisposableStack.prototype.use", 1, &SOURCE, "asyncDisposableStackUse"),
    Builtin::hosted("AsyncDisposableStack.prototype.disposeAsync", 0, &SOURCE, "asyncDisposableStackDispose"),
    Builtin::hosted("AsyncDisposableStack.prototype.adopt", 2, &SOURCE, "asyncDisposableStackAdopt"),
    Builtin::hosted("AsyncDisposableStack.prototype.defer", 1, &SOURCE, "asyncDisposableStackDefer"),
    Builtin::hosted("AsyncDisposableStack.prototype.move", 0, &SOURCE, "asyncDisposableStackMove"),
    Builtin::hosted("get AsyncDisposableStack.prototype.disposed", 0, &SOURCE, "asyncDisposableStackDisposed"),
];

pub fn install(vm: &Vm) {
    install::internals(vm, INTERNALS);
    for (class, constructor, methods, symbol, method) in [
        (Class::DisposableStack, &STACK, STACK_METHODS, vm.symbols.dispose, "dispose"),
        (Class::AsyncDisposableStack, &ASYNC_STACK, ASYNC_STACK_METHODS, vm.symbols.async_dispose, "disposeAsync"),
    ] {
        let prototype = vm.prototype(class);
        install::class(vm, class, constructor, &[], methods);
        install::to_string_tag(vm, prototype, class.name());
        vm.put(prototype, symbol, vm.peek(prototype, vm.name(method)).unwrap_or_default(), Attributes::HIDDEN);
    }
}

fn stack_class(is_async: bool) -> Class {
    if is_async { Class::AsyncDisposableStack } else { Class::DisposableStack }
}

fn construct(vm: &Vm, args: &Args, is_async: bool) -> Result {
    let stack = vm.new_object_with_shape(vm.shape_for(install::require_new(vm, args)?, stack_class(is_async))?);
    vm.call(
        vm.internal("initializeDisposableStack").unwrap_or_default(),
        Value::UNDEFINED,
        &[stack.into(), is_async.into()],
    )
}
