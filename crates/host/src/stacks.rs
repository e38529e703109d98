//! More stack than the host gives a thread.
//!
//! `WebAssembly.promising` exists so that wasm can wait for a promise, and for that it runs a function on a stack of its
//! own. A function that never waits has ended by the time that the call returns, so this is a plain call with a new stack.

use js_sys::{Function, Reflect};
use std::cell::Cell;
use wasm_bindgen::{prelude::*, throw_val};

/// Rust has a stack in memory too, which grows down to address 0 and is shared by all of the host's.
const SPARE_BYTES_IN_MEMORY: usize = 4 << 20;

/// The standard does not say where such a function runs. These hosts give it a new stack, larger than a worker's.
const HOSTS: [&str; 3] = ["Chrome/", "Firefox/", "Node.js/"];

thread_local! {
    static PROMISING: Option<Function> = {
        let get = |object: &str, name: &str| Reflect::get(&Reflect::get(&js_sys::global(), &object.into()).ok()?, &name.into()).ok();
        let agent = get("navigator", "userAgent").and_then(|agent| agent.as_string()).unwrap_or_default();
        get("WebAssembly", "promising").filter(|_| HOSTS.iter().any(|host| agent.contains(host))).and_then(|it| it.dyn_into().ok())
    };
}

/// See [`engine::WasmHost::call_on_new_stack`]. A large stack has room for all that the engine asks for.
pub fn call(function: &Function, argument: u32, is_done: &Cell<bool>, has_large_stack: bool) {
    if (&raw const argument).addr() < SPARE_BYTES_IN_MEMORY {
        return;
    } else if has_large_stack {
        return function.call1(&JsValue::UNDEFINED, &argument.into()).map_or_else(|error| throw_val(error), drop);
    }
    let Some(promising) = PROMISING.with(Clone::clone) else { return };
    let wrapped = promising.call1(&JsValue::UNDEFINED, function);
    let outcome = wrapped.and_then(|it| it.unchecked_into::<Function>().call1(&JsValue::UNDEFINED, &argument.into()));
    // An error means that no stack could be had. A trap only rejects the promise, which the session unwraps.
    if let Some(promise) = outcome.ok().filter(|_| !is_done.get()) {
        throw_val(promise);
    }
}
