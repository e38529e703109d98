//! How values and cells lie in memory.
//!
//! The interpreter is Rust and optimized code is generated wasm, yet both read and write the same objects. This crate
//! is the one place that says where each field is. It allocates nothing and decides nothing.

mod address;
pub mod cell;
mod elements_kind;
pub mod number;
mod shared;
mod value;

pub use address::*;
pub use cell::CellKind;
pub use elements_kind::*;
pub use shared::*;
pub use value::*;
