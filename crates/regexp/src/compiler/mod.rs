//! The tier for hot patterns: one wasm function for each pattern and width of subject.
//!
//! [`plan`] turns the tree into [`step`]s, which are jumps and tests, and [`wasm`] writes those out.

mod class;
mod module;
mod plan;
mod predict;
mod step;
mod text;
mod wasm;

use crate::Tree;
use class::Encoding;

/// The generated function. Positions are addresses in the subject, whose bounds are `begin` and `end`.
///
/// `frame` is memory to work in, up to `frame_end`. After a match it starts with the captures, where an end of zero
/// marks a group that took no part.
pub type Entry = extern "C" fn(
    begin: *const u8,
    end: *const u8,
    position: *const u8,
    frame: *mut u32,
    frame_end: *mut u32,
    is_sticky: u32,
) -> Outcome;

#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(u32)]
pub enum Outcome {
    NoMatch,
    Match,
    /// Try again with a larger frame.
    FrameTooSmall,
    /// The answer depends on the case of a character outside ASCII, so ask the interpreter.
    Undecided,
}

pub struct Compiled {
    /// It imports `e.memory` and, as `f.0`, `f.1`, ..., the functions at the table indices in `imports`. Its export `0`
    /// is an [`Entry`].
    pub module: Vec<u8>,
    pub imports: Vec<u32>,
    /// The fewest words that a frame may have.
    pub frame_size: usize,
    /// The code holds the addresses of these, so it may run only while they are alive.
    _constants: module::Constants,
}

/// Compiles for subjects in UTF-16 if `is_wide`, or else in Latin-1. Nothing for a pattern that is very large or has a
/// property of strings. Host profilers show the function as `name`.
pub fn compile(tree: &Tree, is_wide: bool, name: &str) -> Option<Compiled> {
    let encoding = match (is_wide, tree.flags.is_unicode()) {
        (false, _) => Encoding::Latin1,
        (true, false) => Encoding::Units,
        (true, true) => Encoding::Pairs,
    };
    let plan = plan::plan(tree, encoding)?;
    let (body, constants) = wasm::write_function(&plan, encoding);
    let (module, imports) = module::assemble(body, name);
    Some(Compiled { module, imports, frame_size: plan.slot_count as usize, _constants: constants })
}
