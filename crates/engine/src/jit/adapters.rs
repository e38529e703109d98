//! The ways into and out of generated code.
//!
//! A call site passes as many arguments as it has, and a function's code takes as many as it declares. Where the two
//! differ, or the target is interpreted or built in, the call goes through an adapter here.
//!
//! In wasm a function pointer is an index into the table, which is how Rust and generated code call each other.

use contract::{MAX_DIRECT_ARGUMENTS, Signature};
use runtime::{Address, Args, GenericEntry, Info, Object, Result, Thrown, Value, ValueExt, Vm};
use std::cell::Cell;

thread_local! {
    /// The convention has no parameter to spare for it.
    static CURRENT: Cell<*const Vm> = const { Cell::new(std::ptr::null()) };
}

/// Call it before running any JavaScript in this vm.
pub fn make_current(vm: &Vm) {
    CURRENT.set(vm);
}

#[inline(always)]
pub fn encode(result: Result) -> Value {
    result.unwrap_or(Value::THROWN)
}

macro_rules! signatures {
    ($($count:literal: $adapter:ident $entry:ident($($argument:ident)*);)*) => {
        $(
            extern "C" fn $adapter(sp: Address, callee: Address, this: Value $(, $argument: Value)*) -> Value {
                call_anything(sp, Object::at(callee), this, Value::UNDEFINED, &[$($argument),*])
            }

            /// Calls code that declares this many parameters, with arguments from memory.
            extern "C" fn $entry(sp: Address, frame: *const Value, count: u32) -> Value {
                // SAFETY: the convention.
                let (callee, this, _, arguments) = unsafe { read_frame(frame, count) };
                call_direct(sp, $count, callee, this, arguments)
            }
        )*

        const ENTRIES: [GenericEntry; MAX_DIRECT_ARGUMENTS + 1] = [$($entry),*];

        pub fn table_indices() -> [u32; Signature::COUNT] {
            [$($adapter as *const (),)* in_memory as *const ()].map(|function| function.addr() as u32)
        }

        /// The callee is a closure with optimized code that declares `count` parameters.
        #[inline(always)]
        fn call_direct(sp: Address, count: u16, callee: Object, this: Value, arguments: &[Value]) -> Value {
            let slot = runtime::Closure::at(callee.address()).info().tiering.entries[usize::from(count)].get() as usize;
            let mut arguments = arguments.iter().copied();
            match count {
                $($count => {
                    $(let $argument = arguments.next().unwrap_or_default();)*
                    type Code = extern "C" fn(Address, Address, Value $(, signatures!(@value $argument))*) -> Value;
                    // SAFETY: that entry of the table has this signature.
                    unsafe { std::mem::transmute::<usize, Code>(slot)(sp, callee.address(), this $(, $argument)*) }
                })*
                _ => unreachable!("more parameters are passed in memory"),
            }
        }
    };
    (@value $argument:ident) => { Value };
}

signatures! {
    0: adapt_0 enter_0();
    1: adapt_1 enter_1(a);
    2: adapt_2 enter_2(a b);
    3: adapt_3 enter_3(a b c);
    4: adapt_4 enter_4(a b c d);
    5: adapt_5 enter_5(a b c d e);
    6: adapt_6 enter_6(a b c d e f);
}

/// The callee, `this`, `new.target` and the arguments.
///
/// # Safety
/// The frame must be laid out as the convention says, and outlive the slice.
#[inline(always)]
pub unsafe fn read_frame<'a>(frame: *const Value, count: u32) -> (Object, Value, Value, &'a [Value]) {
    // SAFETY: the caller's promise.
    unsafe {
        (
            Object::at((*frame).address()),
            *frame.add(2),
            *frame.add(3),
            std::slice::from_raw_parts(frame.add(4), count as usize),
        )
    }
}

extern "C" fn in_memory(sp: Address, frame: *const Value, count: u32) -> Value {
    // SAFETY: the convention.
    let (callee, this, new_target, arguments) = unsafe { read_frame(frame, count) };
    call_anything(sp, callee, this, new_target, arguments)
}

/// With a `new_target`, the callee is a closure and `this` has been made.
pub fn call_anything(sp: Address, callee: Object, this: Value, new_target: Value, arguments: &[Value]) -> Value {
    // SAFETY: generated code runs only while its vm is current.
    let vm = unsafe { &*CURRENT.get() };
    let closure = callee.as_closure();
    if let Some(info) = closure.map(|closure| closure.info())
        && let Some(entry) = info.tiering.entry.get()
        && sp.0 >= vm.heap.shared.stack_limit.get()
    {
        let (count, sp) = (info.code().map_or(0, |code| code.parameter_count), runtime::below_adapter(sp));
        if info.tiering.entries[Signature::InMemory.index()].get() != entry as usize as u32 {
            return call_direct(sp, count, callee, this, arguments);
        }
        if arguments.len() <= MAX_DIRECT_ARGUMENTS {
            // The code takes all that it needs from the frame before anything can collect.
            let mut frame = [callee.into(), Value::UNDEFINED, this, new_target, this, this, this, this, this, this];
            // SAFETY: the frame has room for the most direct arguments.
            unsafe { runtime::copy(arguments, frame[4..4 + MAX_DIRECT_ARGUMENTS].as_mut_ptr()) };
            return entry(sp, frame.as_ptr(), arguments.len() as u32);
        }
    }

    vm.stack.pointer.set(sp);
    let _scope = vm.scope();
    if closure.is_none() || vm.is_interrupted() {
        [callee.into(), this, new_target].iter().chain(arguments).for_each(|&value| _ = vm.root(value));
    }
    encode(vm.poll().and_then(|()| match (closure, callee.builtin()) {
        (Some(closure), _) => (interpreter::HOOKS.run)(vm, closure, this, new_target, arguments),
        (_, Some(builtin)) => vm.call_native(builtin, &Args { callee, this, new_target, values: arguments }),
        _ if callee.is_callable() => vm.call(callee, this, arguments),
        _ => Err(vm.bad_callee(callee.into(), false)),
    }))
}

/// Calls a closure with the elements of a short array or untouched `arguments`. Nothing if they are anything else.
pub fn call_with_list(vm: &Vm, sp: Address, callee: Value, this: Value, list: Value) -> Option<Value> {
    let (callee, list) = (callee.as_closure()?, list.as_object()?);
    let elements = list.elements().filter(|all| all.len() <= MAX_DIRECT_ARGUMENTS && !all.contains(&Value::HOLE))?;
    let is_whole = |strict| {
        let length = || list.field(list.shape().location_of(0));
        list.shape() == vm.arguments_shape(strict) && length() == Value::from(elements.len())
    };
    (list.is_array() || is_whole(true) || is_whole(false)).then_some(())?;
    // A copy, since the callee may change the list.
    let mut arguments = [Value::UNDEFINED; MAX_DIRECT_ARGUMENTS];
    // SAFETY: a longer list was refused above.
    unsafe { runtime::copy(elements, arguments.as_mut_ptr()) };
    Some(call_anything(sp, callee.object(), this, Value::UNDEFINED, &arguments[..elements.len()]))
}

pub fn reset_entries(info: Info) {
    info.tiering.entry.set(None);
    info.tiering.entries.iter().zip(table_indices()).for_each(|(entry, adapter)| entry.set(adapter));
    let baseline = super::tiering::Tier::existing(info).and_then(|tier| tier.read().warmth.entry);
    baseline.inspect(|&(signature, slot)| info.tiering.entries[signature.index()].set(slot));
}

pub fn set_entries(info: Info, signature: Signature, slot: u32) {
    info.tiering.entries[signature.index()].set(slot);
    info.tiering.entry.set(Some(ENTRIES.get(signature.index()).copied().unwrap_or_else(|| generic_entry(slot))));
}

fn generic_entry(slot: u32) -> GenericEntry {
    // SAFETY: callers pass the slot of code that takes its frame in memory.
    unsafe { std::mem::transmute::<usize, GenericEntry>(slot as usize) }
}

/// Runs code that starts in the middle of a function, with these registers.
pub fn run_from(vm: &Vm, slot: u32, registers: &[Value], turns: u32) -> Result {
    let pointer = vm.stack.pointer.get();
    let result = generic_entry(slot)(runtime::below_adapter(pointer), registers.as_ptr(), turns);
    vm.stack.pointer.set(pointer);
    if result == Value::THROWN { Err(Thrown::PENDING) } else { Ok(result) }
}
