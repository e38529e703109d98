//! A hash table that remembers insertion order, as dictionaries, `Map` and `Set` must.
//!
//! Entries lie in a list in the order of their arrival, and the hash table holds positions in that list. Removing an
//! entry leaves a gap, and the list is closed up once half of it is gaps.

use crate::Trace;
use hashbrown::HashTable;
use heap::Tracer;

struct Slot<T> {
    entry: Option<T>,
    hash: u32,
    /// Increases along the list, and survives closing up, so that a cursor can find its place again.
    serial: u64,
}

pub struct OrderedTable<T> {
    slots: Vec<Slot<T>>,
    positions: HashTable<u32>,
    next_serial: u64,
    /// Every slot before this is a gap, so that using the table as a queue costs constant time.
    first_live: usize,
}

/// A place in an iteration that stays right while entries come and go.
#[derive(Clone, Copy, Default)]
pub struct Cursor {
    position: usize,
    /// The lowest serial that has not been visited.
    serial: u64,
}

/// Spreads a hash over the bits that the table looks at.
#[inline(always)]
pub(crate) fn spread(hash: u32) -> u64 {
    let mixed = u64::from(hash).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    mixed ^ mixed >> 32
}

impl<T> Default for OrderedTable<T> {
    fn default() -> Self {
        OrderedTable { slots: Vec::new(), positions: HashTable::new(), next_serial: 0, first_live: 0 }
    }
}

impl<T> OrderedTable<T> {
    /// What an entry costs, for reporting pressure.
    pub const ENTRY_SIZE: usize = size_of::<Slot<T>>() + 8;

    pub fn len(&self) -> usize {
        self.positions.len()
    }

    pub fn is_empty(&self) -> bool {
        self.positions.is_empty()
    }

    #[inline]
    fn position(&self, hash: u32, matches: impl Fn(&T) -> bool) -> Option<usize> {
        let is_it = |&position: &u32| {
            let slot = &self.slots[position as usize];
            slot.hash == hash && slot.entry.as_ref().is_some_and(&matches)
        };
        self.positions.find(spread(hash), is_it).map(|&position| position as usize)
    }

    #[inline]
    pub fn find(&self, hash: u32, matches: impl Fn(&T) -> bool) -> Option<&T> {
        self.slots[self.position(hash, matches)?].entry.as_ref()
    }

    #[inline]
    pub fn find_mut(&mut self, hash: u32, matches: impl Fn(&T) -> bool) -> Option<&mut T> {
        let position = self.position(hash, matches)?;
        self.slots[position].entry.as_mut()
    }

    /// Adds an entry that is not in the table.
    pub fn push(&mut self, hash: u32, entry: T) {
        let slots = &mut self.slots;
        slots.push(Slot { entry: Some(entry), hash, serial: self.next_serial });
        self.next_serial += 1;
        self.positions.insert_unique(spread(hash), slots.len() as u32 - 1, |&at| spread(slots[at as usize].hash));
    }

    pub fn remove(&mut self, hash: u32, matches: impl Fn(&T) -> bool) -> Option<T> {
        let position = self.position(hash, matches)?;
        self.positions.find_entry(spread(hash), |&at| at as usize == position).ok()?.remove();
        let entry = self.slots[position].entry.take();
        if self.slots.len() > 2 * self.len() + 8 {
            self.close_up();
        }
        self.first_live += self.slots[self.first_live..].iter().take_while(|slot| slot.entry.is_none()).count();
        entry
    }

    pub fn clear(&mut self) {
        *self = OrderedTable { next_serial: self.next_serial, ..Default::default() };
    }

    fn close_up(&mut self) {
        self.slots.retain(|slot| slot.entry.is_some());
        self.slots.shrink_to(self.slots.len() * 4);
        self.first_live = 0;
        self.positions = HashTable::with_capacity(self.slots.len() * 2);
        for (position, slot) in (0..).zip(&self.slots) {
            self.positions.insert_unique(spread(slot.hash), position, |&at| spread(self.slots[at as usize].hash));
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = &T> {
        self.slots.iter().filter_map(|slot| slot.entry.as_ref())
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.slots.iter_mut().filter_map(|slot| slot.entry.as_mut())
    }

    /// The entry after those that the cursor has seen.
    pub fn next(&self, cursor: &mut Cursor) -> Option<&T> {
        let last_seen = self.slots.get(cursor.position.wrapping_sub(1));
        if cursor.position != 0 && last_seen.is_none_or(|slot| slot.serial + 1 != cursor.serial) {
            cursor.position = self.slots.partition_point(|slot| slot.serial < cursor.serial);
        }
        let start = cursor.position.max(self.first_live);
        let (position, slot) = (start..).zip(&self.slots[start..]).find(|(_, slot)| slot.entry.is_some())?;
        *cursor = Cursor { position: position + 1, serial: slot.serial + 1 };
        slot.entry.as_ref()
    }
}

impl<T: Trace> Trace for OrderedTable<T> {
    fn trace(&self, tracer: &mut Tracer) {
        self.iter().for_each(|entry| entry.trace(tracer));
        tracer.count_work(self.external_size());
    }

    fn external_size(&self) -> usize {
        self.slots.len() * Self::ENTRY_SIZE
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cursor_keeps_its_place_when_the_list_closes_up() {
        let (mut table, mut cursor) = (OrderedTable::default(), Cursor::default());
        (0..100).for_each(|n| table.push(n, n));
        (0..50).for_each(|n| assert_eq!(table.next(&mut cursor), Some(&n)));
        (0..90).filter(|&n| n != 70).for_each(|n| assert_eq!(table.remove(n, |&entry| entry == n), Some(n)));
        assert_eq!(table.next(&mut cursor), Some(&70));
        table.clear();
        table.push(7, 7);
        assert_eq!(table.next(&mut cursor), Some(&7));
        assert_eq!(table.next(&mut cursor), None);
    }
}
