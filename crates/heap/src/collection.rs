//! Marking, sorting the blocks afterwards, and deciding when to do it again.
//!
//! Only the runtime knows what a cell points at, so it drives: [`Heap::begin`], mark the roots, visit each cell that
//! [`Tracer::next_cell`] yields, clear weak references, [`Heap::finish`].

use crate::block::{self, BLOCK_SIZE, Block, Marks, is_marked};
use crate::{Heap, memory};
use layout::cell::{AGE, Age};
use layout::{Address, Value, size_class};
use rustc_hash::FxHashMap;

/// Small enough to stay in the processor's cache, and large enough to make scanning the roots rare.
const SMALLEST_NURSERY: usize = 4 << 20;
const LARGEST_NURSERY: usize = 128 << 20;
/// After a full collection the heap may grow by this much, and by one and a half times what had to be traced. The
/// first part makes small heaps cheap, and the second keeps the cost per allocated byte constant in large ones.
const SMALLEST_GROWTH: usize = 18 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    /// Frees young cells only.
    Minor,
    Full,
}

pub(crate) struct Budget {
    allocated: usize,
    nursery: usize,
    /// Bytes in marked cells.
    old: usize,
    /// Bytes that marked cells own outside the heap.
    external: usize,
    /// The part of those that a full collection last found to be inert.
    inert: usize,
    /// The size, young cells included, at which a full collection is due.
    ceiling: usize,
    stress_interval: u32,
    stress_count: u32,
}

impl Budget {
    pub fn new(stress_interval: u32) -> Budget {
        let (nursery, ceiling) = (SMALLEST_NURSERY, SMALLEST_GROWTH);
        Budget { allocated: 0, nursery, old: 0, external: 0, inert: 0, ceiling, stress_interval, stress_count: 0 }
    }

    fn size(&self) -> usize {
        (self.old + self.external).saturating_add(self.allocated)
    }

    pub fn is_stressed(&self) -> bool {
        self.stress_interval != 0
    }

    /// Returns whether it is time to collect.
    pub fn spend(&mut self, bytes: usize) -> bool {
        self.allocated = self.allocated.saturating_add(bytes);
        self.stress_count += u32::from(self.is_stressed());
        self.is_spent()
    }

    fn is_spent(&self) -> bool {
        self.allocated >= self.nursery || (self.is_stressed() && self.stress_count >= self.stress_interval)
    }
}

/// One collection's list of cells that are marked but not yet looked into.
pub struct Tracer {
    scope: Scope,
    gray: Vec<Address>,
    /// Values of weak tables, by the key that has not been reached yet.
    waiting: FxHashMap<Address, Vec<Value>>,
    /// Roughly the bytes looked at, which sizes the next nursery.
    work: usize,
    external: usize,
    inert: usize,
}

impl Tracer {
    pub fn scope(&self) -> Scope {
        self.scope
    }

    /// Keeps a cell alive. The address may be null.
    #[inline(always)]
    pub fn mark(&mut self, cell: Address) {
        if cell.0 >= Address::RESERVED && block::set_mark(cell) {
            self.gray.push(cell);
        }
    }

    #[inline(always)]
    pub fn mark_value(&mut self, value: Value) {
        if value.is_cell() {
            self.mark(value.address());
        }
    }

    #[inline]
    pub fn mark_values(&mut self, values: &[Value]) {
        self.work += size_of_val(values);
        values.iter().for_each(|&value| self.mark_value(value));
    }

    /// Keeps alive an allocation that has no header, and whose contents its owner marks.
    #[inline(always)]
    pub fn mark_storage(&mut self, start: Address) {
        block::set_mark(start);
    }

    /// Keeps `value` alive only if something else keeps the cell `key` alive.
    pub fn mark_ephemeron(&mut self, key: Address, value: Value) {
        self.work += 16;
        if is_marked(key) {
            self.mark_value(value);
        } else if value.is_cell() {
            self.waiting.entry(key).or_default().push(value);
        }
    }

    /// Counts memory that a surviving cell owns outside the heap.
    pub fn count_external(&mut self, bytes: usize) {
        self.external += bytes;
    }

    /// Says that this much of that memory needs no tracing, so it is no reason to let the heap grow further.
    pub fn count_inert(&mut self, bytes: usize) {
        self.inert += bytes;
    }

    /// Counts bytes that were looked at one reference at a time.
    pub fn count_work(&mut self, bytes: usize) {
        self.work += bytes;
    }

    /// The next cell whose references must be marked. It is old from now on.
    #[inline]
    pub fn next_cell(&mut self) -> Option<Address> {
        let cell = self.gray.pop()?;
        // SAFETY: only cells with a header are gray.
        unsafe { cell.write(AGE, Age::Old) };
        self.work += 16;
        if !self.waiting.is_empty() {
            self.release_waiting(cell);
        }
        Some(cell)
    }

    #[cold]
    fn release_waiting(&mut self, key: Address) {
        if let Some(values) = self.waiting.remove(&key) {
            self.mark_values(&values);
        }
    }
}

impl Heap {
    /// The collection that is due, if any.
    pub fn due(&self) -> Option<Scope> {
        let budget = &self.state.borrow().budget;
        let scope = if budget.size() >= budget.ceiling { Scope::Full } else { Scope::Minor };
        budget.is_spent().then_some(scope)
    }

    pub fn is_stressed(&self) -> bool {
        self.state.borrow().budget.is_stressed()
    }

    /// Bytes in use, counting garbage that has not been found yet.
    pub fn size(&self) -> usize {
        self.state.borrow().budget.size()
    }

    /// The inert bytes that survived the latest full collection.
    pub fn inert_size(&self) -> usize {
        self.state.borrow().budget.inert
    }

    pub fn begin(&self, scope: Scope) -> Tracer {
        let mut gray = self.remembered.take();
        if scope == Scope::Full {
            gray.clear();
            self.state.borrow().blocks().for_each(Block::clear_marks);
        }
        Tracer { scope, gray, waiting: FxHashMap::default(), work: 0, external: 0, inert: 0 }
    }

    /// Runs `full_marking` after a minor marking, and panics if it reaches a cell that the minor one missed. That
    /// means that some store skipped the write barrier.
    pub fn verify_barriers<T>(&self, full_marking: impl FnOnce() -> T) -> T {
        let before: Vec<(Block, Marks)> = self.state.borrow().blocks().map(|block| (block, block.marks())).collect();
        let result = full_marking();
        for (block, minor) in before {
            for (index, (minor, full)) in minor.into_iter().zip(block.marks()).enumerate() {
                let missed = full & !minor;
                if missed != 0 {
                    let cell = block.start().offset((index as u32 * 64 + missed.trailing_zeros()) * 8);
                    // SAFETY: the cell is marked, so it is allocated, and at least eight bytes long.
                    let header = unsafe { cell.read::<u64>(0) };
                    panic!("missed write barrier: cell {cell:?} of {} bytes, header {header:#x}", block.cell_size());
                }
            }
        }
        result
    }

    /// Frees every cell that is not marked.
    pub fn finish(&self, tracer: Tracer) {
        let state = &mut *self.state.borrow_mut();
        self.handed_out.set(self.allocated());
        for run in &self.shared.runs {
            run.next.set(0);
            run.end.set(0);
        }
        let mut blocks = std::mem::take(&mut state.young);
        if tracer.scope == Scope::Full {
            blocks.append(&mut state.full);
            state.partial.iter_mut().for_each(|partial| blocks.append(partial));
            state.budget.external = 0;
        }
        // In reverse, so that blocks are reused in the order in which they were first used.
        for block in blocks.into_iter().rev() {
            let ((before, survivors), size) = (block.recount(), block.cell_size());
            state.budget.old = state.budget.old + (survivors * size) as usize - (before * size) as usize;
            if state.budget.is_stressed() {
                poison(block);
            }
            if survivors == 0 && block.is_large() {
                memory::give_back(block.start(), block.length_in_blocks());
            } else if survivors == 0 {
                state.empty.push(block.start());
            } else if survivors * 4 > block.capacity() * 3 {
                state.full.push(block);
            } else {
                state.partial[size_class(size)].push(block);
            }
        }

        let budget = &mut state.budget;
        budget.external += tracer.external;
        (budget.allocated, budget.stress_count) = (0, 0);
        let live = budget.old + budget.external;
        match tracer.scope {
            Scope::Full => {
                budget.inert = tracer.inert;
                let growth = (live.saturating_sub(budget.inert) / 2 * 3).saturating_add(SMALLEST_GROWTH);
                budget.ceiling = live.saturating_add(growth);
            }
            // Allocating in proportion to the work keeps the cost per byte constant, however large the roots and the
            // remembered arrays are.
            Scope::Minor => {
                let largest = (live / 2).clamp(2 * SMALLEST_NURSERY, LARGEST_NURSERY);
                budget.nursery = tracer.work.saturating_mul(4).clamp(SMALLEST_NURSERY, largest);
            }
        }
        budget.nursery =
            budget.nursery.clamp(SMALLEST_NURSERY, budget.ceiling.saturating_sub(live).max(SMALLEST_NURSERY));
        let surplus = state.empty.len().saturating_sub(budget.nursery / BLOCK_SIZE as usize + 64);
        state.empty.drain(..surplus).for_each(|start| memory::give_back(start, 1));
    }
}

/// Overwrites dead cells with bytes that are no valid kind, address or small number.
fn poison(block: Block) {
    let mut from = block.first_cell();
    while let Some((start, end)) = block.free_run(from) {
        // SAFETY: the run holds only dead cells.
        unsafe { start.pointer::<u8>().write_bytes(0xFF, (end.0 - start.0) as usize) };
        from = end;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::write_barrier;

    /// A cell with one reference, at offset 8.
    fn link(heap: &Heap, to: Address) -> Address {
        let cell = heap.allocate(16);
        // SAFETY: the cell is fresh and 16 bytes long.
        unsafe { cell.write(0, [0, u64::from(to.0)]) };
        cell
    }

    fn mark_from(heap: &Heap, scope: Scope, root: Address) -> Tracer {
        let mut tracer = heap.begin(scope);
        tracer.mark(root);
        while let Some(cell) = tracer.next_cell() {
            // SAFETY: every cell here is a link.
            tracer.mark(unsafe { cell.read(8) });
        }
        tracer
    }

    fn old_cell_pointing_at_a_young_one(heap: &Heap) -> (Address, Address) {
        let old = link(heap, Address::NULL);
        heap.finish(mark_from(heap, Scope::Minor, old));
        let young = link(heap, Address::NULL);
        // SAFETY: `old` survived.
        unsafe { old.write(8, young) };
        (old, young)
    }

    #[test]
    fn dead_cells_are_reused_and_live_ones_are_not() {
        let heap = Heap::new(0);
        let [dead, live] = [link(&heap, Address::NULL), link(&heap, Address::NULL)];
        heap.finish(mark_from(&heap, Scope::Minor, live));
        assert_eq!([heap.allocate(16), heap.allocate(16)], [dead, live.offset(16)]);
    }

    #[test]
    fn the_barrier_saves_a_young_cell_that_only_an_old_one_holds() {
        let heap = Heap::new(0);
        let (old, young) = old_cell_pointing_at_a_young_one(&heap);
        write_barrier(old, Value::internal(young));
        heap.finish(mark_from(&heap, Scope::Minor, old));
        assert!(is_marked(young));
        heap.finish(mark_from(&heap, Scope::Full, Address::NULL));
        assert_eq!(heap.size(), 0);
    }

    #[test]
    fn the_heap_stays_in_proportion_to_live_data_even_if_everything_survives_its_first_collection() {
        const CELLS: usize = 24_000;
        let live = CELLS * Heap::rounded_size(1000) as usize;
        let heap = Heap::new(0);
        let mut kept = vec![Address::NULL; CELLS];
        for turn in 0..CELLS * 10 {
            kept[turn % CELLS] = heap.allocate(1000);
            if let Some(scope) = heap.due() {
                assert!(heap.size() <= live * 5 / 2 + SMALLEST_GROWTH + SMALLEST_NURSERY, "{} bytes", heap.size());
                let mut tracer = heap.begin(scope);
                kept.iter().filter(|cell| !cell.is_null()).for_each(|&cell| tracer.mark_storage(cell));
                tracer.count_work(live);
                heap.finish(tracer);
            }
        }
    }

    #[test]
    #[should_panic(expected = "missed write barrier")]
    fn verification_finds_a_missing_barrier() {
        let heap = Heap::new(1);
        let (old, _) = old_cell_pointing_at_a_young_one(&heap);
        mark_from(&heap, Scope::Minor, old);
        heap.verify_barriers(|| mark_from(&heap, Scope::Full, old));
    }
}
