//! Regular expressions, apart from any JavaScript object.
//!
//! ```text
//! source ─ oxc ─▶ Tree ─▶ Plan ─┬─ cold ─▶ interpreted
//!                               └─ hot ──▶ a wasm module
//! ```
//!
//! In a [`Tree`], flags, escapes and names are already resolved. A [`Plan`] is the steps of a backtracking matcher for
//! one width of subject, and both tiers run the same steps. They report a match as *captures*: a start and an end for
//! the whole match, and then for each group.
#![forbid(unsafe_code)]

mod case;
mod compiler;
mod flags;
mod interpreter;
mod lower;
mod members;
mod plan;
mod prepare;
mod property;
mod set;
mod syntax;
mod tree;

pub use compiler::{Compiled, Entry};
pub use flags::Flags;
pub use plan::Plan;
pub use syntax::{SyntaxError, parse};
pub use tree::Tree;

/// The end of a group that took no part in the match.
pub const UNMATCHED: u32 = u32::MAX;

/// In words: the most that one match may remember for backtracking. V8 stops at a quarter of this.
pub const LARGEST_FRAME: usize = 64 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
pub enum Outcome {
    NoMatch,
    Match,
    /// There was too much to remember for backtracking.
    FrameTooSmall,
    /// From compiled code only: the answer depends on the case of a character outside ASCII, so interpret the plan.
    Undecided,
}
