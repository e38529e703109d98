//! Promises, and the `await` of async functions. <https://tc39.es/ecma262/#sec-promise-objects>
//!
//! The specification makes two resolving functions and a capability record for every `then`. No program can see those
//! unless it subclasses `Promise`, so here a reaction usually points straight at the promise that it settles, and an
//! `await` straight at the coroutine that it resumes.

use super::object;
use crate::install::{self};
use frontend::ResumeMode;
use runtime::*;
use smallvec::SmallVec;

static SOURCE: HostedSource = hosted!("promise.js");

static CONSTRUCTOR: Builtin = Builtin::constructor("Promise", 1, construct);

static STATICS: &[Builtin] = &[
    Builtin::hosted("Promise.all", 1, &SOURCE, "promiseAll"),
    Builtin::hosted("Promise.allSettled", 1, &SOURCE, "promiseAllSettled"),
    Builtin::hosted("Promise.any", 1, &SOURCE, "promiseAny"),
    Builtin::function("Promise.resolve", 1, |vm, args| match args.this.is_object() {
        true => coerce(vm, args.this, args[0]).map(Value::from),
        false => Err(vm.type_error("PromiseResolve called on non-object")),
    }),
    Builtin::hosted("Promise.withResolvers", 0, &SOURCE, "promiseWithResolvers"),
    Builtin::hosted("Promise.race", 1, &SOURCE, "promiseRace"),
    Builtin::function("Promise.reject", 1, |vm, args| {
        let target = Target::new(vm, args.this)?;
        target.settle(vm, Err(args[0]))?;
        Ok(target.promise().into())
    }),
    Builtin::hosted("Promise.try", 1, &SOURCE, "promiseTry"),
    Builtin::function("get Promise[Symbol.species]", 0, install::return_this),
];

static METHODS: &[Builtin] = &[
    Builtin::function("Promise.prototype.then", 2, then),
    Builtin::hosted("Promise.prototype.catch", 1, &SOURCE, "promiseCatch"),
    Builtin::hosted("Promise.prototype.finally", 1, &SOURCE, "promiseFinally"),
];

static INTERNALS: &[Builtin] = &[
    Builtin::function("createPromise", 0, |vm, _| Ok(new_promise(vm).into())),
    Builtin::function("resolvePromise", 2, |vm, args| resolve(vm, object(args[0]), args[1]).map(|()| Value::UNDEFINED)),
    Builtin::function("rejectPromise", 2, |vm, args| {
        settle(vm, object(args[0]), Err(args[1]));
        Ok(Value::UNDEFINED)
    }),
    Builtin::function("awaitValue", 2, await_value),
    Builtin::function("coerceToPromise", 2, |vm, args| coerce(vm, args[0], args[1]).map(Value::from)),
    Builtin::function("promiseSpecies", 1, |vm, args| species(vm, object(args[0]))),
    Builtin::function("newPromiseCapability", 1, |vm, args| {
        let (Capability { promise, resolve, reject }, result) = (Capability::new(vm, args[0])?, vm.new_object());
        for (name, value) in [("promise", promise.into()), ("resolve", resolve), ("reject", reject)] {
            vm.put(result, vm.name(name), value, Attributes::DEFAULT);
        }
        Ok(result.into())
    }),
];

pub fn install(vm: &Vm) {
    let (constructor, prototype) =
        (install::class(vm, Class::Promise, &CONSTRUCTOR, STATICS, METHODS), vm.prototype(Class::Promise));
    install::to_string_tag(vm, prototype, "Promise");
    install::internals(vm, INTERNALS);
    vm.protect(Protector::Promise, prototype, vm.names.constructor);
    vm.protect(Protector::Promise, constructor, vm.symbols.species);
}

/// A value, or the reason for a rejection.
pub type Outcome = std::result::Result<Value, Value>;

/// The hidden record of a promise.
#[derive(Default)]
pub struct Promise {
    pub outcome: Option<Outcome>,
    is_handled: bool,
    /// The latest reaction: its two handlers and its target, with the reaction before it as its parent.
    reactions: Option<Context>,
}

impl Trace for Promise {
    fn trace(&self, tracer: &mut Tracer) {
        (self.outcome.map(|(Ok(value) | Err(value))| value), self.reactions).trace(tracer);
    }
}

fn record(promise: Object) -> Record<Promise> {
    promise.data().expect("a promise")
}

pub fn new_promise(vm: &Vm) -> Object {
    vm.new_data_object(vm.instance_shape(Class::Promise), Promise::default())
}

/// Turns an exception into a rejection. A termination stays an error.
pub fn outcome_of(vm: &Vm, result: Result) -> Result<Outcome> {
    result.map(Ok).or_else(|thrown| vm.catch(thrown).map(Err))
}

pub fn settle(vm: &Vm, promise: Object, outcome: Outcome) {
    let (latest, is_handled) = {
        let mut record = record(promise).write();
        record.outcome = Some(outcome);
        (record.reactions.take(), record.is_handled)
    };
    if let (Err(reason), false) = (outcome, is_handled) {
        vm.track_rejection(promise, Some(reason));
    }
    let earlier = |reaction: &Context| (!reaction.parent().is_null()).then(|| Context::at(reaction.parent()));
    let reactions: SmallVec<_, 2> = std::iter::successors(latest, earlier).collect();
    reactions.into_iter().rev().for_each(|reaction| schedule(vm, reaction.values(), outcome));
}

/// Fulfils the promise, or makes it follow `value` if that has a `then`.
pub fn resolve(vm: &Vm, promise: Object, value: Value) -> Result<()> {
    let then = match value.as_object() {
        Some(other) if other == promise => Err(vm.type_error("Chaining cycle detected for promise #<Promise>")),
        Some(other) => vm.get(other, vm.names.then),
        None => Ok(Value::UNDEFINED),
    };
    match outcome_of(vm, then)? {
        Ok(then) if then.is_callable() => {
            vm.enqueue_microtask(Job { run: follow, values: [promise.into(), value, then] })
        }
        outcome => settle(vm, promise, outcome.map(|_| value)),
    }
    Ok(())
}

fn follow(vm: &Vm, [promise, thenable, then]: [Value; 3]) -> Result<()> {
    run_executor(vm, object(promise), then, thenable)
}

/// Hands a function the means to settle the promise, and rejects it if the function throws.
fn run_executor(vm: &Vm, promise: Object, executor: Value, this: Value) -> Result<()> {
    let functions = resolving_functions(vm, promise);
    if let Err(reason) = outcome_of(vm, vm.call(executor, this, &functions))? {
        vm.call(functions[1], Value::UNDEFINED, &[reason])?;
    }
    Ok(())
}

/// The pair shares a box with the promise in it. Whichever is called first takes the promise out.
fn resolving_functions(vm: &Vm, promise: Object) -> [Value; 2] {
    fn take_promise(vm: &Vm, args: &Args) -> Option<Object> {
        let shared = Context::at(args.captures().get(0).address());
        let promise = vm.root(shared.get(0));
        shared.set(0, Value::UNDEFINED);
        promise.as_object()
    }
    static RESOLVE: Builtin = Builtin::function("", 1, |vm, args| {
        take_promise(vm, args).map(|promise| resolve(vm, promise, args[0])).transpose()?;
        Ok(Value::UNDEFINED)
    });
    static REJECT: Builtin = Builtin::function("", 1, |vm, args| {
        take_promise(vm, args).inspect(|&promise| settle(vm, promise, Err(args[0])));
        Ok(Value::UNDEFINED)
    });
    let shared = Context::from_values(vm, Address::NULL, &[promise.into()]);
    [&RESOLVE, &REJECT].map(|builtin| vm.new_native(builtin, &[shared.into()]).into())
}

fn construct(vm: &Vm, args: &Args) -> Result {
    if args.new_target.is_undefined() {
        return Err(vm.type_error("Promise constructor cannot be invoked without 'new'"));
    }
    if !args[0].is_callable() {
        return Err(vm.type_error(format!("Promise resolver {} is not a function", vm.show(args[0]))));
    }
    let promise = vm.new_data_object(vm.shape_for(args.new_target, Class::Promise)?, Promise::default());
    run_executor(vm, promise, args[0], Value::UNDEFINED)?;
    Ok(promise.into())
}

/// <https://tc39.es/ecma262/#sec-promisecapability-records>
struct Capability {
    promise: Object,
    resolve: Value,
    reject: Value,
}

impl_trace!(Capability { promise, resolve, reject });

impl Capability {
    fn new(vm: &Vm, constructor: Value) -> Result<Capability> {
        static EXECUTOR: Builtin = Builtin::function("", 2, |vm, args| {
            let received = Context::at(args.captures().get(0).address());
            if received.values() != [Value::UNDEFINED; 2] {
                return Err(vm.type_error("Promise executor has already been invoked with non-undefined arguments"));
            }
            (0..2).for_each(|index| received.set(index, args[index as usize]));
            Ok(Value::UNDEFINED)
        });
        let received = Context::from_values(vm, Address::NULL, &[Value::UNDEFINED; 2]);
        let promise = vm.construct(constructor, &[vm.new_native(&EXECUTOR, &[received.into()]).into()], None)?;
        if !received.values().iter().all(|function| function.is_callable()) {
            return Err(vm.type_error("Promise resolve or reject function is not callable"));
        }
        Ok(Capability { promise, resolve: received.get(0), reject: received.get(1) })
    }
}

/// A promise that something will settle: a plain one, or a capability for any other kind.
#[derive(Clone, Copy)]
struct Target(Value);

impl Target {
    fn new(vm: &Vm, constructor: Value) -> Result<Target> {
        if vm.is_builtin_constructor(constructor, Class::Promise) {
            return Ok(Target(new_promise(vm).into()));
        }
        Ok(Target(vm.root(Gc::new(vm, Capability::new(vm, constructor)?)).into()))
    }

    fn promise(self) -> Object {
        Gc::<Capability>::from_value(self.0).map_or_else(|| object(self.0), |capability| capability.promise)
    }

    fn settle(self, vm: &Vm, outcome: Outcome) -> Result<()> {
        match (Gc::<Capability>::from_value(self.0), outcome) {
            (Some(capability), Ok(value)) => _ = vm.call(capability.resolve, Value::UNDEFINED, &[value])?,
            (Some(capability), Err(reason)) => _ = vm.call(capability.reject, Value::UNDEFINED, &[reason])?,
            (None, Ok(value)) => resolve(vm, self.promise(), value)?,
            (None, Err(_)) => settle(vm, self.promise(), outcome),
        }
        Ok(())
    }
}

/// <https://tc39.es/ecma262/#sec-promise-resolve>
fn coerce(vm: &Vm, constructor: Value, value: Value) -> Result<Object> {
    if value.data::<Promise>().is_some() && vm.get(value, vm.names.constructor)? == constructor {
        return Ok(object(value));
    }
    let target = Target::new(vm, constructor)?;
    target.settle(vm, Ok(value))?;
    Ok(target.promise())
}

fn species(vm: &Vm, promise: Object) -> Result {
    let default = vm.constructor(Class::Promise);
    if promise.shape() == vm.instance_shape(Class::Promise) && vm.is_intact(Protector::Promise) {
        return Ok(default.into());
    }
    vm.species_constructor(promise, default).map(Value::from)
}

fn then(vm: &Vm, args: &Args) -> Result {
    if args.this.data::<Promise>().is_none() {
        return Err(install::incompatible_receiver(vm, args));
    }
    let target = Target::new(vm, species(vm, object(args.this))?)?;
    react(vm, object(args.this), [args[0], args[1], target.0]);
    Ok(target.promise().into())
}

/// Calls one of two functions when the promise settles.
pub fn when_settled(vm: &Vm, promise: Object, on_fulfilled: impl Into<Value>, on_rejected: Object) {
    react(vm, promise, [on_fulfilled.into(), on_rejected.into(), new_promise(vm).into()]);
}

fn mark_handled(vm: &Vm, promise: Object) {
    let mut record = record(promise).write();
    if !std::mem::replace(&mut record.is_handled, true) && matches!(record.outcome, Some(Err(_))) {
        vm.track_rejection(promise, None);
    }
}

/// <https://tc39.es/ecma262/#sec-performpromisethen>
fn react(vm: &Vm, promise: Object, reaction: [Value; 3]) {
    mark_handled(vm, promise);
    let mut record = record(promise).write();
    match record.outcome {
        Some(outcome) => schedule(vm, &reaction, outcome),
        None => {
            let earlier = record.reactions.map_or(Address::NULL, Context::address);
            record.reactions = Some(Context::from_values(vm, earlier, &reaction));
        }
    }
}

/// A reaction with no target is an `await`, whose handlers are both the coroutine.
fn schedule(vm: &Vm, reaction: &[Value], outcome: Outcome) {
    let (handler, target, Ok(value) | Err(value)) = (reaction[usize::from(outcome.is_err())], reaction[2], outcome);
    let mode = if outcome.is_ok() { ResumeMode::Next } else { ResumeMode::Throw };
    vm.enqueue_microtask(match (target.is_undefined(), handler.is_callable()) {
        (true, _) => Job { run: resume, values: [handler, value, Value::smi(mode as i32)] },
        (false, true) => Job { run: run_handler, values: [handler, value, target] },
        (false, false) => Job { run: pass_on, values: [outcome.is_ok().into(), value, target] },
    });
}

fn resume(vm: &Vm, [coroutine, value, mode]: [Value; 3]) -> Result<()> {
    vm.resume(Coroutine::at(coroutine.address()), value, mode).map(drop)
}

fn run_handler(vm: &Vm, [handler, value, target]: [Value; 3]) -> Result<()> {
    Target(target).settle(vm, outcome_of(vm, vm.call(handler, Value::UNDEFINED, &[value]))?)
}

fn pass_on(vm: &Vm, [is_fulfilled, value, target]: [Value; 3]) -> Result<()> {
    Target(target).settle(vm, if is_fulfilled.is_truthy() { Ok(value) } else { Err(value) })
}

/// <https://tc39.es/ecma262/#await>
fn await_value(vm: &Vm, args: &Args) -> Result {
    let (reaction, value) = ([args[0], args[0], Value::UNDEFINED], args[1]);
    if value.is_object() {
        react(vm, coerce(vm, vm.constructor(Class::Promise).into(), value)?, reaction);
    } else {
        schedule(vm, &reaction, Ok(value));
    }
    Ok(Value::UNDEFINED)
}
