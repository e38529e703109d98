//! A block holds cells of one size, after a header with their mark bits. Blocks are aligned, so masking a cell's
//! address finds its header. A large cell gets several blocks in a row, with one header.

use crate::Heap;
use layout::Address;
use std::cell::Cell;

pub const BLOCK_SIZE: u32 = 16 * 1024;
pub const HEADER_SIZE: u32 = 272;
pub const PAYLOAD_SIZE: u32 = BLOCK_SIZE - HEADER_SIZE;

/// One bit for every eight bytes. Only the bit at a cell's start is ever set.
pub type Marks = [u64; BLOCK_SIZE as usize / 8 / 64];

#[repr(C)]
struct Header {
    marks: Cell<Marks>,
    heap: *const Heap,
    cell_size: Cell<u32>,
    /// How many cells were marked when the block was last sorted.
    survivors: Cell<u32>,
}

const _: () = assert!(size_of::<Header>() <= HEADER_SIZE as usize);

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Block(Address);

impl Block {
    pub fn format(start: Address, heap: &Heap, cell_size: u32) -> Block {
        let header = Header { marks: Cell::new([0; _]), heap, cell_size: cell_size.into(), survivors: Cell::new(0) };
        // SAFETY: the caller has just taken these blocks, so nothing else uses them.
        unsafe { start.pointer::<Header>().write(header) };
        Block(start)
    }

    /// For a block with no marked cell.
    pub fn reuse(self, cell_size: u32) -> Block {
        self.header().cell_size.set(cell_size);
        self
    }

    #[inline(always)]
    pub fn of(cell: Address) -> Block {
        Block(Address(cell.0 & !(BLOCK_SIZE - 1)))
    }

    #[inline(always)]
    fn header<'a>(self) -> &'a Header {
        // SAFETY: a `Block` is made only by `format` or from a cell inside one.
        unsafe { &*self.0.pointer() }
    }

    pub fn heap<'a>(self) -> &'a Heap {
        // SAFETY: a heap is boxed, and outlives its cells.
        unsafe { &*self.header().heap }
    }

    pub fn start(self) -> Address {
        self.0
    }

    pub fn first_cell(self) -> Address {
        self.0.offset(HEADER_SIZE)
    }

    #[inline(always)]
    pub fn cell_size(self) -> u32 {
        self.header().cell_size.get()
    }

    pub fn is_large(self) -> bool {
        self.cell_size() > layout::LARGEST_SMALL_CELL
    }

    pub fn capacity(self) -> u32 {
        (PAYLOAD_SIZE / self.cell_size()).max(1)
    }

    pub fn end(self) -> Address {
        self.first_cell().offset(self.capacity() * self.cell_size())
    }

    pub fn length_in_blocks(self) -> u32 {
        (HEADER_SIZE + self.cell_size()).div_ceil(BLOCK_SIZE)
    }

    pub fn marks(self) -> Marks {
        self.header().marks.get()
    }

    pub fn clear_marks(self) {
        self.header().marks.set([0; _]);
    }

    /// Counts the marked cells, and returns the previous count too.
    pub fn recount(self) -> (u32, u32) {
        let count = self.mark_words().iter().map(|word| word.get().count_ones()).sum();
        (self.header().survivors.replace(count), count)
    }

    #[inline(always)]
    fn mark_words<'a>(self) -> &'a [Cell<u64>; size_of::<Marks>() / 8] {
        self.header().marks.as_array_of_cells()
    }

    /// The first stretch of unmarked cells at or after `from`, which is a cell boundary.
    pub fn free_run(self, mut from: Address) -> Option<(Address, Address)> {
        let end = self.end();
        while from < end && is_marked(from) {
            from = from.offset(self.cell_size());
        }
        if from >= end {
            return None;
        }
        let bit = (from.0 % BLOCK_SIZE / 8) as usize;
        let mut ignored = bit % 64;
        for (index, word) in self.mark_words().iter().enumerate().skip(bit / 64) {
            let word = word.get() >> ignored << ignored;
            if word != 0 {
                return Some((from, self.0.offset((index as u32 * 64 + word.trailing_zeros()) * 8)));
            }
            ignored = 0;
        }
        Some((from, end))
    }
}

#[inline(always)]
fn mark_bit<'a>(cell: Address) -> (&'a Cell<u64>, u64) {
    let bit = cell.0 % BLOCK_SIZE / 8;
    (&Block::of(cell).mark_words()[bit as usize / 64], 1 << (bit % 64))
}

/// Whether a cell is known to be alive: it is old, or the running collection has reached it.
#[inline(always)]
pub fn is_marked(cell: Address) -> bool {
    let (word, bit) = mark_bit(cell);
    word.get() & bit != 0
}

/// Returns whether the mark is new.
#[inline(always)]
pub fn set_mark(cell: Address) -> bool {
    let (word, bit) = mark_bit(cell);
    word.replace(word.get() | bit) & bit == 0
}
