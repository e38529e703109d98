//! The tier for hot patterns: one wasm function for each plan.

mod function;
mod module;
mod text;

use crate::Outcome;
use crate::plan::{Plan, Step};

/// Each label is a nested block, and hosts compile very deep nests slowly.
const MOST_LABELS: usize = 6000;
/// Counts steps, characters to test and slots to copy.
const GREATEST_SIZE: usize = 40_000;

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

impl Plan {
    /// Nothing for a pattern that is very large or has a property of strings. Profilers show the function as `name`.
    pub fn compile(&self, name: &str) -> Option<Compiled> {
        let size_of = |step: &Step| match step {
            Step::Strings { .. } => None,
            Step::Units { classes, .. } => Some(classes.len()),
            Step::Push(slots) | Step::Pop(slots) => Some(slots.len()),
            _ => Some(1),
        };
        if self.places.len() > MOST_LABELS || self.steps.iter().map(size_of).sum::<Option<usize>>()? > GREATEST_SIZE {
            return None;
        }
        let (body, constants) = function::write_function(self);
        let (module, imports) = module::assemble(body, name);
        Some(Compiled { module, imports, frame_size: self.slot_count as usize, _constants: constants })
    }
}
