//! How large and how deep a source may be. docs/limits.md states these.

use std::cell::Cell;

/// The syntax tree takes about ten times as much, and shares 4 GB with the heap.
pub const SOURCE_MEGABYTES: usize = 64;

/// The walks recurse. Operator chains and `else if` chains are walked in loops, and count as one level.
pub const MAX_NESTING: u32 = 2000;

/// A wasm `br_table` holds 65,520 entries in V8, and some hosts take long over a large one.
pub const MAX_JUMP_TABLE: usize = 65_000;

thread_local! {
    static IS_DESCENDING: Cell<bool> = const { Cell::new(false) };
}

/// Runs work that recurses as deep as the source nests.
pub fn descend<T>(work: impl FnOnce() -> T) -> T {
    IS_DESCENDING.set(true);
    let result = work();
    IS_DESCENDING.set(false);
    result
}

/// oxc's parser has no limit of its own, so a deep enough source overflows the host's stack. That unwinds nothing, and
/// afterwards this tells whether the source was the cause.
pub fn was_descending() -> bool {
    IS_DESCENDING.get()
}
