//! Everything between a source and its wasm, worked out after the run and away from it.
//!
//! ```text
//! source ─────▶ `source` ──────────────────▶ JavaScript, syntax tree, bytecode ─┐
//! events ─────▶ `run` ─▶ a snapshot ─▶ `compilation` ─▶ feedback, stubs, graph, wasm ─┴─▶ `layers` ─▶ `pane`
//! ```
//!
//! Each line of each listing knows the instruction or the source that it comes from, and `selection` joins them on that.
//!
//! This is a wasm module of its own, which only those who look download. An instance serves one run and is then
//! dropped whole, so it never frees what it has read.
#![forbid(unsafe_code)]

#[macro_use]
mod words;

mod compilation;
mod details;
#[cfg(target_arch = "wasm32")]
mod exports;
mod feedback;
mod layers;
mod listing;
mod pane;
mod pickers;
mod positions;
mod run;
mod selection;
mod source;

pub use layers::wasm::disassemble;
pub use pane::Pane;
pub use source::erase_types;
