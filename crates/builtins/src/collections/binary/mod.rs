//! `ArrayBuffer`, and the two kinds of view on it: typed arrays and `DataView`.
//!
//! ```text
//! typed array --> View --> ArrayBuffer --> Buffer --> Bytes
//!   |   ^- - - - - - - - - - - - - - - - - - -'         ^
//!   '---- pointer and length ---------------------------'
//! ```
//!
//! A typed array points straight at its bytes, so that reading an element is one bounds check and one load. In return
//! the buffer knows its arrays, weakly, and corrects them when it is resized or detached. Most arrays are never asked
//! for their `buffer`, so that is made on demand.
//!
//! <https://tc39.es/ecma262/#sec-structured-data>

mod array_buffer;
mod buffer;
pub(crate) mod data_view;
mod encoding;
pub(crate) mod typed_array;
mod view;

pub(crate) use buffer::Buffer;
pub(crate) use view::View;

use runtime::{Args, Thrown, Vm};

pub fn install(vm: &Vm) {
    array_buffer::install(vm);
    typed_array::install(vm);
    encoding::install(vm);
    data_view::install(vm);
}

/// The running built-in's name, as V8's messages spell it.
fn method_name(args: &Args) -> String {
    args.callee.builtin().map_or("", |builtin| builtin.name).replace("TypedArray", "%TypedArray%")
}

#[cold]
fn detached(vm: &Vm, operation: &str) -> Thrown {
    vm.type_error(format!("Cannot perform {operation} on a detached ArrayBuffer"))
}

#[cold]
fn out_of_bounds(vm: &Vm, operation: &str) -> Thrown {
    vm.type_error(format!("Cannot perform {operation} on a detached or out-of-bounds ArrayBuffer"))
}

#[cold]
fn bad_offset(vm: &Vm, offset: &str) -> Thrown {
    vm.range_error(format!("Start offset {offset} is outside the bounds of the buffer"))
}
