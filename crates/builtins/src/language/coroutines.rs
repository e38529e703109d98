//! Installs generators, async generators and the iterator protocol's helpers, which are written in JavaScript.

use super::eval;
use crate::install::{self};
use runtime::{Args, Attributes, Builtin, Class, HostedSource, Result, Value, Vm};

static GENERATOR: HostedSource = hosted!("generator.js");
static ITERATION: HostedSource = hosted!("iteration.js");

static INTERNALS: &[Builtin] = &[
    Builtin::function("newGeneratorObject", 1, |vm, args| new_generator_object(vm, args, Class::Generator)),
    Builtin::function("newAsyncGeneratorObject", 1, |vm, args| new_generator_object(vm, args, Class::AsyncGenerator)),
    install::shared(&GENERATOR, "createGenerator"),
    install::shared(&GENERATOR, "createAsyncGenerator"),
    install::shared(&GENERATOR, "finishGenerator"),
    install::shared(&GENERATOR, "delegateGenerator"),
    install::shared(&GENERATOR, "awaitInGenerator"),
    install::shared(&ITERATION, "openIterator"),
    install::shared(&ITERATION, "getAsyncIterator"),
    install::shared(&ITERATION, "requireIteratorResult"),
    install::shared(&ITERATION, "closeIterator"),
    install::shared(&ITERATION, "closeIteratorQuietly"),
    install::shared(&ITERATION, "spreadInto"),
    install::shared(&ITERATION, "makeMissingThrowError"),
];

static GENERATOR_METHODS: &[Builtin] = &[
    Builtin::hosted("Generator.prototype.next", 1, &GENERATOR, "generatorNext"),
    Builtin::hosted("Generator.prototype.return", 1, &GENERATOR, "generatorReturn"),
    Builtin::hosted("Generator.prototype.throw", 1, &GENERATOR, "generatorThrow"),
];

static ASYNC_GENERATOR_METHODS: &[Builtin] = &[
    Builtin::hosted("AsyncGenerator.prototype.next", 1, &GENERATOR, "asyncGeneratorNext"),
    Builtin::hosted("AsyncGenerator.prototype.return", 1, &GENERATOR, "asyncGeneratorReturn"),
    Builtin::hosted("AsyncGenerator.prototype.throw", 1, &GENERATOR, "asyncGeneratorThrow"),
];

static ASYNC_ITERATOR_METHODS: &[Builtin] = &[
    Builtin::function("AsyncIterator.prototype[Symbol.asyncIterator]", 0, install::return_this),
    Builtin::hosted("AsyncIterator.prototype[Symbol.asyncDispose]", 0, &ITERATION, "asyncIteratorDispose"),
];

pub fn install(vm: &Vm) {
    install::internals(vm, INTERNALS);
    install::methods(vm, vm.prototype(Class::AsyncIterator), ASYNC_ITERATOR_METHODS);
    for (class, builtin) in [
        (Class::GeneratorFunction, &eval::GENERATOR_FUNCTION),
        (Class::AsyncFunction, &eval::ASYNC_FUNCTION),
        (Class::AsyncGeneratorFunction, &eval::ASYNC_GENERATOR_FUNCTION),
    ] {
        let (prototype, constructor) =
            (vm.prototype(class), install::constructor_for(vm, vm.prototype(class), builtin));
        vm.set_constructor(class, constructor);
        vm.ordinary_set_prototype_of(constructor, Some(vm.constructor(Class::Function)));
        vm.put(prototype, vm.names.constructor, constructor, Attributes::CONFIGURABLE);
        install::to_string_tag(vm, prototype, class.name());
    }
    for (class, maker, methods) in [
        (Class::Generator, Class::GeneratorFunction, GENERATOR_METHODS),
        (Class::AsyncGenerator, Class::AsyncGeneratorFunction, ASYNC_GENERATOR_METHODS),
    ] {
        let (prototype, maker) = (vm.prototype(class), vm.prototype(maker));
        vm.put(maker, vm.names.prototype, prototype, Attributes::CONFIGURABLE);
        vm.put(prototype, vm.names.constructor, maker, Attributes::CONFIGURABLE);
        install::methods(vm, prototype, methods);
        install::to_string_tag(vm, prototype, class.name());
    }
}

/// The argument is the generator function, whose `prototype` the object inherits from.
fn new_generator_object(vm: &Vm, args: &Args, class: Class) -> Result {
    Ok(Value::from(vm.new_object_with_shape(vm.shape_for(args[0], class)?)))
}
