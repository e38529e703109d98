//! The objects and operations of JavaScript, shared by every tier and by the standard library.
//!
//! # Rules for code that uses this crate
//!
//! **Errors.** An operation that can throw returns [`Result`]. The exception itself waits in the [`Vm`].
//!
//! **Roots.** The collector runs only inside calls that can run JavaScript, and in [`Vm::poll`]. Whatever a `Vm` method
//! makes or returns is rooted until the running built-in returns, or until an enclosing [`Vm::scope`] ends. A value
//! that you read directly out of a cell or record is not: pass it to [`Vm::root`] if you keep it across such a call.
//! A long loop opens a scope for each turn and polls, so that it holds on to no garbage.
//!
//! **Borrows.** Never keep a [`Record`]'s `read` or `write` guard, or a slice of elements, across such a call.

#[macro_use]
mod memory;

mod cache;
mod dependencies;
mod error;
mod function;
mod host;
mod jit;
mod jobs;
mod object;
mod operation;
mod profile;
mod realm;
mod shape;
mod stack;
mod string;
mod table;
mod vm;

pub use cache::*;
pub use contract::Protector;
pub use error::*;
pub use function::*;
pub use heap::{Scope, Tracer, is_marked};
pub use host::*;
pub use jit::*;
pub use jobs::*;
pub use layout::{Address, CellKind, ElementsKind, Value};
pub use memory::*;
pub use object::*;
pub use operation::*;
pub use profile::{Profiler, Tier};
pub use realm::*;
pub use shape::*;
pub use stack::*;
pub use string::*;
pub use table::*;
pub use vm::*;
