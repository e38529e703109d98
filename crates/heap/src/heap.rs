//! Handing out cells, and the write barrier.

use crate::block::{self, BLOCK_SIZE, Block, HEADER_SIZE};
use crate::collection::Budget;
use crate::memory;
use layout::cell::{AGE, Age};
use layout::{Address, LARGEST_SMALL_CELL, SIZE_CLASSES, Shared, Value, size_class};
use std::cell::{Cell, RefCell};

pub struct Heap {
    pub shared: Shared,
    pub(crate) state: RefCell<State>,
    pub(crate) remembered: RefCell<Vec<Address>>,
    pub(crate) handed_out: Cell<(u64, u64)>,
}

pub(crate) struct State {
    /// For each size class, blocks with room that have not been allocated from since the last collection.
    pub partial: [Vec<Block>; SIZE_CLASSES.len()],
    /// Blocks allocated from since the last collection. Only these can hold young cells.
    pub young: Vec<Block>,
    /// Blocks with too little room to be worth searching.
    pub full: Vec<Block>,
    /// Kept back from `memory`, since the most recently used are still in the processor's cache.
    pub empty: Vec<Address>,
    /// Memory that is not collected, such as stacks.
    pub fixed: Vec<(Address, u32)>,
    pub budget: Budget,
}

impl Heap {
    /// With a `stress_interval`, a collection is asked for after that many allocations, and checks the heap.
    pub fn new(stress_interval: u32) -> Box<Heap> {
        let state = State {
            partial: std::array::from_fn(|_| Vec::new()),
            young: Vec::new(),
            full: Vec::new(),
            empty: Vec::new(),
            fixed: Vec::new(),
            budget: Budget::new(stress_interval),
        };
        let shared = Shared { stack_limit: 0.into(), runs: std::array::from_fn(|_| Default::default()) };
        Box::new(Heap { shared, state: state.into(), remembered: RefCell::default(), handed_out: Cell::default() })
    }

    /// Uninitialized memory for a young cell.
    #[inline(always)]
    pub fn allocate(&self, bytes: u32) -> Address {
        if bytes > LARGEST_SMALL_CELL {
            return self.try_allocate(bytes).expect("out of memory");
        }
        let class = size_class(bytes);
        let run = &self.shared.runs[class];
        let cell = run.next.get();
        if cell == run.end.get() {
            return self.refill(class);
        }
        run.next.set(cell + SIZE_CLASSES[class]);
        Address(cell)
    }

    /// For sizes that a program chooses, where running out of memory is an error that it can catch.
    #[inline(never)]
    pub fn try_allocate(&self, bytes: u32) -> Option<Address> {
        if bytes <= LARGEST_SMALL_CELL {
            return Some(self.allocate(bytes));
        }
        let start = memory::take(bytes.checked_add(HEADER_SIZE)?.div_ceil(BLOCK_SIZE))?;
        let block = Block::format(start, self, bytes);
        self.state.borrow_mut().young.push(block);
        self.add_pressure(bytes as usize);
        self.hand_out(1, bytes);
        Some(block.first_cell())
    }

    /// How many bytes an allocation of this size really gets.
    pub fn rounded_size(bytes: u32) -> u32 {
        if bytes > LARGEST_SMALL_CELL { bytes } else { SIZE_CLASSES[size_class(bytes)] }
    }

    /// Finds the next free run of a size class, and takes its first cell.
    #[cold]
    pub fn refill(&self, class: usize) -> Address {
        let (run, size) = (&self.shared.runs[class], SIZE_CLASSES[class]);
        let mut state = self.state.borrow_mut();
        let used_up = Address(run.end.get());
        let mut found = if used_up.is_null() { None } else { Block::of(used_up.back(size)).free_run(used_up) };
        let (start, end) = loop {
            if let Some(found) = found {
                break found;
            }
            let partial = state.partial[class].pop();
            let block = partial.unwrap_or_else(|| match state.empty.pop() {
                Some(start) => Block::of(start).reuse(size),
                None => Block::format(memory::take(1).expect("out of memory"), self, size),
            });
            state.young.push(block);
            found = if partial.is_some() {
                block.free_run(block.first_cell())
            } else {
                Some((block.first_cell(), block.end()))
            };
        };
        // Under stress each allocation comes here, so that it can be counted.
        let end = if state.budget.is_stressed() { start.offset(size) } else { end };
        run.next.set(start.0 + size);
        run.end.set(end.0);
        self.hand_out((end.0 - start.0) / size, end.0 - start.0);
        if state.budget.spend((end.0 - start.0) as usize) {
            self.shared.stack_limit.set(Shared::INTERRUPT);
        }
        start
    }

    fn hand_out(&self, cells: u32, bytes: u32) {
        self.handed_out.update(|(all_cells, all_bytes)| (all_cells + u64::from(cells), all_bytes + u64::from(bytes)));
    }

    /// Like [`Heap::allocated`], but with the whole of each run that has been started on.
    pub fn handed_out(&self) -> (u64, u64) {
        self.handed_out.get()
    }

    /// How many cells have ever been allocated, and their bytes.
    pub fn allocated(&self) -> (u64, u64) {
        self.shared.runs.iter().zip(SIZE_CLASSES).fold(self.handed_out(), |(cells, bytes), (run, size)| {
            let unused = run.end.get() - run.next.get();
            (cells - u64::from(unused / size), bytes - u64::from(unused))
        })
    }

    /// Counts memory that a cell owns outside the heap towards the next collection.
    pub fn add_pressure(&self, bytes: usize) {
        if self.state.borrow_mut().budget.spend(bytes) {
            self.shared.stack_limit.set(Shared::INTERRUPT);
        }
    }

    /// Makes a new cell old at once, so that other old cells can point at it with no barrier. Its header must be
    /// written. Only a full collection frees it.
    pub fn tenure(&self, cell: Address) {
        if block::set_mark(cell) {
            remember(cell);
        }
    }

    /// Memory that lasts as long as the heap, and that the collector ignores.
    pub fn allocate_fixed(&self, bytes: u32) -> Address {
        let count = bytes.div_ceil(BLOCK_SIZE);
        let start = memory::take(count).expect("out of memory");
        self.state.borrow_mut().fixed.push((start, count));
        start
    }
}

impl State {
    pub fn blocks(&self) -> impl Iterator<Item = Block> {
        self.partial.iter().flatten().chain(&self.young).chain(&self.full).copied()
    }
}

impl Drop for State {
    fn drop(&mut self) {
        let used = self.blocks().map(|block| (block.start(), block.length_in_blocks()));
        let empty = self.empty.iter().map(|&start| (start, 1));
        for (start, count) in used.chain(empty).chain(self.fixed.iter().copied()) {
            memory::give_back(start, count);
        }
    }
}

/// Call this when `value` is stored in the cell `holder`, or in storage that it owns.
#[inline(always)]
pub fn write_barrier(holder: Address, value: Value) {
    // SAFETY: the holder is a live cell, and every cell has an age.
    if value.is_cell() && unsafe { holder.read::<u8>(AGE) } == Age::Old as u8 {
        remember(holder);
    }
}

/// The barrier's slow path: the next minor collection will look inside this old cell.
#[cold]
pub fn remember(holder: Address) {
    // SAFETY: as above.
    unsafe { holder.write(AGE, Age::Remembered) };
    Block::of(holder).heap().remembered.borrow_mut().push(holder);
}

/// The heap that a live cell belongs to.
pub fn heap_of<'a>(cell: Address) -> &'a Heap {
    Block::of(cell).heap()
}
