//! `setTimeout`, `setInterval`, `setImmediate` and `queueMicrotask`.
//!
//! A timer is an object, as in Node, which converts to a number, as in a browser. Either one clears it.

use super::exception::wrong_argument;
use super::interface::{self, this_record};
use crate::install;
use runtime::{Args, Builtin, Class, Job, Object, Record, Result, TimerKey, Value, ValueExt, Vm};
use rustc_hash::FxHashMap;

/// A longer delay becomes the shortest, 1 ms.
const LONGEST_DELAY: f64 = i32::MAX as f64;
/// An immediate runs after the timers that are due now, and before any later one. Its delay is not zero, so that an
/// endless chain of immediates still lets the other timers fall due.
const IMMEDIATE_DELAY: f64 = 0.001;

struct Timer {
    /// The callback, and then its arguments. Empty once the timer is cleared.
    call: Vec<Value>,
    delay: f64,
    repeats: bool,
    /// Whether the run lasts until it has fired. `unref` says no.
    is_awaited: bool,
    pending: Option<TimerKey>,
    /// Zero until the program asks for it.
    id: u32,
}

runtime::impl_trace!(Timer { call });

#[derive(Default)]
struct Timers {
    prototype: Option<Object>,
    /// The timers that have been converted to numbers and may still fire.
    by_id: FxHashMap<u32, Record<Timer>>,
    last_id: u32,
    has_fired: bool,
}

runtime::impl_trace!(Timers { prototype, by_id });

static GLOBALS: &[Builtin] = &[
    Builtin::function("setTimeout", 2, |vm, args| set_delayed(vm, args, false)),
    Builtin::function("setInterval", 2, |vm, args| set_delayed(vm, args, true)),
    Builtin::function("setImmediate", 1, set_immediate),
    Builtin::function("clearTimeout", 1, |vm, args| clear(vm, args[0])),
    Builtin::function("clearInterval", 1, |vm, args| clear(vm, args[0])),
    Builtin::function("clearImmediate", 1, |vm, args| clear(vm, args[0])),
    Builtin::function("queueMicrotask", 1, queue_microtask),
];

static CONSTRUCTOR: Builtin = Builtin::constructor("Timeout", 0, |vm, _| Err(vm.type_error("Illegal constructor")));

static METHODS: &[Builtin] = &[
    Builtin::function("Timeout.prototype.ref", 0, |vm, args| set_awaited(vm, args, true)),
    Builtin::function("Timeout.prototype.unref", 0, |vm, args| set_awaited(vm, args, false)),
    Builtin::function("Timeout.prototype.hasRef", 0, |vm, args| {
        Ok(this_record::<Timer>(vm, args)?.read().is_awaited.into())
    }),
    Builtin::function("Timeout.prototype.refresh", 0, |vm, args| {
        schedule(vm, this_record(vm, args)?, args.this);
        Ok(args.this)
    }),
    Builtin::function("Timeout.prototype.close", 0, |vm, args| clear(vm, args.this).map(|_| args.this)),
    Builtin::function("Timeout.prototype[Symbol.dispose]", 0, |vm, args| clear(vm, args.this)),
    Builtin::function("Timeout.prototype[Symbol.toPrimitive]", 0, to_id),
];

pub fn install(vm: &Vm) {
    install::methods(vm, vm.global(), GLOBALS);
    let (_, prototype) = interface::define(vm, Class::Object, &CONSTRUCTOR, METHODS);
    vm.state::<Timers>().write().prototype = Some(prototype);
}

fn callback(vm: &Vm, args: &Args) -> Result {
    if args[0].is_callable() { Ok(args[0]) } else { Err(wrong_argument(vm, "callback", "of type function", args[0])) }
}

fn queue_microtask(vm: &Vm, args: &Args) -> Result {
    let values = [callback(vm, args)?, Value::UNDEFINED, Value::UNDEFINED];
    vm.enqueue_microtask(Job { values, run: |vm, [callback, ..]| vm.call(callback, Value::UNDEFINED, &[]).map(drop) });
    Ok(Value::UNDEFINED)
}

fn set_delayed(vm: &Vm, args: &Args, repeats: bool) -> Result {
    let (callback, delay) = (callback(vm, args)?, vm.to_number(args[1])?);
    let delay = if (1.0..=LONGEST_DELAY).contains(&delay) { delay.trunc() } else { 1.0 };
    Ok(start(vm, [&[callback], args.rest(2)].concat(), delay, repeats))
}

fn set_immediate(vm: &Vm, args: &Args) -> Result {
    // In Node, the timers of 1 ms that the main script sets are due by the time that it ends.
    let delay = IMMEDIATE_DELAY + if vm.state::<Timers>().read().has_fired { 0.0 } else { 1.0 };
    Ok(start(vm, [&[callback(vm, args)?], args.rest(1)].concat(), delay, false))
}

fn start(vm: &Vm, call: Vec<Value>, delay: f64, repeats: bool) -> Value {
    let timer = vm.new_record(Timer { call, delay, repeats, is_awaited: true, pending: None, id: 0 });
    let shape = interface::instance_shape(vm, vm.state::<Timers>().read().prototype);
    let object = vm.new_object_with_hidden_value(shape, timer.into()).into();
    schedule(vm, timer, object);
    object
}

/// Starts the timer's delay afresh, unless it has been cleared.
fn schedule(vm: &Vm, timer: Record<Timer>, object: Value) {
    let mut timer = timer.write();
    timer.pending.take().inspect(|&key| vm.cancel_timer(key));
    if !timer.call.is_empty() {
        let key = vm.set_timer(timer.delay, Job { run: fire, values: [object, Value::UNDEFINED, Value::UNDEFINED] });
        vm.await_timer(key, timer.is_awaited);
        timer.pending = Some(key);
    }
}

fn fire(vm: &Vm, [object, ..]: [Value; 3]) -> Result<()> {
    let (timer, timers) = (object.data::<Timer>().expect("a timer's job holds the timer"), vm.state::<Timers>());
    timers.write().has_fired = true;
    timer.write().pending = None;
    let call = timer.read().call.clone();
    vm.root_all(&call);
    vm.call(call[0], object, &call[1..])?;
    if timer.read().repeats {
        schedule(vm, timer, object);
    } else if timer.read().pending.is_none() {
        timers.write().by_id.remove(&timer.read().id);
    }
    Ok(())
}

fn clear(vm: &Vm, handle: Value) -> Result {
    let timers = vm.state::<Timers>();
    let id = if handle.is_number() || handle.is_string() { vm.to_uint32(handle)? } else { 0 };
    if let Some(timer) = handle.data::<Timer>().or_else(|| timers.read().by_id.get(&id).copied()) {
        let mut timer = timer.write();
        timer.call.clear();
        timer.pending.take().inspect(|&key| vm.cancel_timer(key));
        timers.write().by_id.remove(&timer.id);
    }
    Ok(Value::UNDEFINED)
}

fn set_awaited(vm: &Vm, args: &Args, is_awaited: bool) -> Result {
    let mut timer = this_record::<Timer>(vm, args)?.write();
    timer.is_awaited = is_awaited;
    timer.pending.inspect(|&key| vm.await_timer(key, is_awaited));
    Ok(args.this)
}

fn to_id(vm: &Vm, args: &Args) -> Result {
    let (timer, mut timers) = (this_record::<Timer>(vm, args)?, vm.state::<Timers>().write());
    if timer.read().id == 0 {
        timers.last_id += 1;
        timer.write().id = timers.last_id;
        timers.by_id.insert(timer.read().id, timer);
    }
    Ok(timer.read().id.into())
}
