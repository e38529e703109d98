//! Writing wasm: what any compiler of ours needs, whatever it compiles from.
//!
//! [`Assembler`] builds a module, one function at a time. The other modules add sequences to it: boxing and testing values,
//! allocating, and calling. [`Structure`] turns a graph of jumps into wasm's nested blocks.
#![forbid(unsafe_code)]

mod assembler;
mod calls;
mod heap;
mod module;
mod routine;
mod scalar;
mod structure;
mod tags;
mod values;

pub use assembler::{Assembler, Label, Local, Marks, at};
pub use calls::{entry_offset, parameters};
pub use routine::Routine;
pub use scalar::Scalar;
pub use structure::{Scope, Structure};
pub use tags::TagRun;
pub use values::{Conversion, value_type};
pub use wasm_encoder::{BlockType, MemArg, ValType};
