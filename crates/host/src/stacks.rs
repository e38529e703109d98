//! More stack than the host gives a thread. web/engine/stacks.ts is the other side.

use crate::world::Embedder;
use js_sys::Function;
use std::cell::Cell;

/// Rust has a stack in memory too, which grows down to address 0 and is shared by all of the host's.
const SPARE_BYTES_IN_MEMORY: usize = 4 << 20;

/// See [`engine::WasmHost::call_on_new_stack`].
pub fn call(embedder: &Embedder, function: &Function, argument: u32, is_done: &Cell<bool>) {
    if (&raw const argument).addr() < SPARE_BYTES_IN_MEMORY {
        return;
    }
    // A trap only rejects the promise, which the session unwraps.
    let promise = embedder.call_on_new_stack(function, argument);
    if !is_done.get() && !promise.is_undefined() {
        wasm_bindgen::throw_val(promise);
    }
}
