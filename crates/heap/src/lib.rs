//! The allocator and the collector. They know cells by address and size, and nothing about JavaScript.
//!
//! Most objects die young:
//!
//! ```js
//! for (let i = 0; i < 1e6; i++) total += new Point(i, i).length();
//! ```
//!
//! So a collection should cost time for the few that survive, not for the many that died or the many that are old.
//! The usual way is to copy the survivors out of a nursery. But generated wasm keeps references in locals that nobody
//! can update, so here nothing ever moves. Instead, marks are *sticky*: a minor collection leaves the marks of earlier
//! ones in place, so it stops wherever it reaches an old cell. The gaps between marked cells are the free memory.
//!
//! ```text
//! block:  | old | . . . free run . . . | old | old | . . free run . . |
//!                 ^ next               ^ end
//! ```
//!
//! The invariant: an old cell that points at a young one is in the remembered set. [`write_barrier`] keeps it.
//!
//! Allocation never collects. It asks for a collection, and the runtime starts one at its next safepoint.

mod block;
mod collection;
mod heap;
mod memory;

pub use block::is_marked;
pub use collection::{Scope, Tracer};
pub use heap::{Heap, heap_of, remember, write_barrier};
