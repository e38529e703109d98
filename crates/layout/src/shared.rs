//! The state that generated code shares with the allocator.

use std::cell::Cell;

/// Cells of one size share a block. Small sizes are exact; larger ones divide a block evenly.
pub const SIZE_CLASSES: [u32; 34] = [
    16, 24, 32, 40, 48, 56, 64, 72, 80, 88, 96, 104, 112, 120, 128, 144, 176, 208, 256, 320, 400, 496, 640, 800, 1000,
    1144, 1336, 1608, 2008, 2680, 3216, 4024, 5368, 8056,
];

pub const LARGEST_SMALL_CELL: u32 = SIZE_CLASSES[SIZE_CLASSES.len() - 1];

static CLASS_BY_WORDS: [u8; LARGEST_SMALL_CELL as usize / 8 + 1] = {
    let mut table = [0; LARGEST_SMALL_CELL as usize / 8 + 1];
    let (mut words, mut class) = (0, 0);
    while words < table.len() {
        class += (words as u32 * 8 > SIZE_CLASSES[class]) as usize;
        table[words] = class as u8;
        words += 1;
    }
    table
};

/// The index in [`SIZE_CLASSES`] for a cell of at most [`LARGEST_SMALL_CELL`] bytes.
#[inline(always)]
pub fn size_class(bytes: u32) -> usize {
    let words = bytes.div_ceil(8) as usize;
    if words <= 16 { words.saturating_sub(2) } else { CLASS_BY_WORDS[words] as usize }
}

/// Free memory for one size class. To allocate: if `next != end`, take `next` and add the class's size to it.
/// The memory is not zeroed.
#[derive(Default)]
#[repr(C)]
pub struct Run {
    pub next: Cell<u32>,
    pub end: Cell<u32>,
}

#[repr(C)]
pub struct Shared {
    /// Generated code may run only while its stack pointer is at or above this. The heap sets it to
    /// [`Shared::INTERRUPT`] when it wants a collection, so that one comparison checks both.
    pub stack_limit: Cell<u32>,
    pub runs: [Run; SIZE_CLASSES.len()],
}

impl Shared {
    pub const INTERRUPT: u32 = u32::MAX;
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_size_gets_the_smallest_class_that_fits() {
        for bytes in 1..=LARGEST_SMALL_CELL {
            assert_eq!(Some(size_class(bytes)), SIZE_CLASSES.iter().position(|&size| size >= bytes));
        }
    }
}
