//! Regular expressions, apart from any JavaScript object.
//!
//! ```text
//! source ─ oxc ─▶ Tree ─┬─ cold ─▶ Interpreter (the `regress` library)
//!                       └─ hot ──▶ steps ─▶ a wasm module
//! ```
//!
//! Both tiers start from the same [`Tree`], in which flags, escapes and names are already resolved. Both report a match
//! as *captures*: a start and an end for the whole match, and then for each group.
#![forbid(unsafe_code)]

mod case;
mod compiler;
mod flags;
mod interpreter;
mod lower;
mod members;
mod prepare;
mod set;
mod syntax;
mod tree;

pub use compiler::{Compiled, Entry, Outcome, compile};
pub use flags::Flags;
pub use interpreter::Interpreter;
pub use syntax::{SyntaxError, parse};
pub use tree::Tree;

/// The start and end of a group that took no part in the match.
pub const UNMATCHED: u32 = u32::MAX;
