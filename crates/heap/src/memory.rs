//! Where blocks come from. All heaps of a process share one address space, and give their blocks back to it.

use crate::block::BLOCK_SIZE;
use layout::Address;
use std::collections::BTreeMap;
use std::sync::Mutex;

/// Growing wasm memory is slow, so ask for 2 MB at least.
const GROWTH_BLOCKS: u32 = 128;

/// The first block of each free extent, and its length in blocks. Neighbours are always merged.
static FREE: Mutex<BTreeMap<u32, u32>> = Mutex::new(BTreeMap::new());

pub fn take(count: u32) -> Option<Address> {
    let mut free = FREE.lock().unwrap();
    let fits = |free: &BTreeMap<u32, u32>| free.iter().find(|extent| *extent.1 >= count).map(|(&a, &b)| (a, b));
    let (first, length) = match fits(&free) {
        Some(extent) => extent,
        None => {
            let wanted = count.next_multiple_of(GROWTH_BLOCKS);
            insert(&mut free, grow(wanted)?, wanted);
            fits(&free)?
        }
    };
    free.remove(&first);
    if length > count {
        free.insert(first + count, length - count);
    }
    Some(Address(first * BLOCK_SIZE))
}

pub fn give_back(start: Address, count: u32) {
    insert(&mut FREE.lock().unwrap(), start.0 / BLOCK_SIZE, count);
}

fn insert(free: &mut BTreeMap<u32, u32>, first: u32, count: u32) {
    let count = count + free.remove(&(first + count)).unwrap_or(0);
    match free.range_mut(..first).next_back() {
        Some((&before, length)) if before + *length == first => *length += count,
        _ => drop(free.insert(first, count)),
    }
}

/// Extends the address space, and returns the number of its first new block.
#[cfg(target_arch = "wasm32")]
fn grow(count: u32) -> Option<u32> {
    const BLOCKS_PER_PAGE: u32 = 65536 / BLOCK_SIZE;
    let page = std::arch::wasm32::memory_grow(0, (count / BLOCKS_PER_PAGE) as usize);
    (page != usize::MAX).then(|| page as u32 * BLOCKS_PER_PAGE)
}

#[cfg(not(target_arch = "wasm32"))]
fn grow(count: u32) -> Option<u32> {
    const SIZE: usize = 1 << 32;
    static NEXT: Mutex<u32> = Mutex::new(0);
    let mut next = NEXT.lock().unwrap();
    if *next == 0 {
        // The system backs these pages only once they are touched. Block 0 stays zero, for `Address::RESERVED`.
        // SAFETY: no address exists before the first block does, and the lock makes this happen once.
        unsafe { layout::set_base(vec![0u64; SIZE / 8].leak().as_mut_ptr().cast()) };
        *next = 1;
    }
    let first = *next;
    *next = first.checked_add(count).filter(|&end| end < (SIZE / BLOCK_SIZE as usize) as u32)?;
    Some(first)
}
