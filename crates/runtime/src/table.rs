//! A hash table that remembers insertion order, as dictionaries, `Map` and `Set` must.
//!
//! Entries lie in a list in the order of their arrival. Those whose hashes pick the same bucket are chained by their
//! positions in that list:
//!
//! ```text
//! buckets   | 3 | - | 2 | - |
//! slots     | a | (gap) | c | d, next 0 |
//! ```
//!
//! Removing an entry leaves a gap, and the list is closed up once half of it is gaps.

use crate::Trace;
use heap::Tracer;

/// Ends a chain. It is past the end of any list.
const NOWHERE: u32 = u32::MAX - 1;
/// In the place of a link, marks a gap.
const GAP: u32 = u32::MAX;
/// A list this short has no buckets, and is searched from end to end.
const LONGEST_UNHASHED: usize = 8;

#[derive(Clone, Copy)]
struct Slot<T> {
    entry: T,
    hash: u32,
    /// The position of the next entry in the bucket.
    next: u32,
    /// Increases along the list, and survives closing up, so that a cursor can find its place again.
    serial: u64,
}

#[derive(Clone)]
pub struct OrderedTable<T> {
    slots: Vec<Slot<T>>,
    /// The position of each bucket's newest entry. The length is a power of two, and at least that of the list.
    buckets: Box<[u32]>,
    len: usize,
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

/// Spreads a hash over all the bits of a longer one.
#[inline(always)]
pub(crate) fn spread(hash: u32) -> u64 {
    let mixed = u64::from(hash).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    mixed ^ mixed >> 32
}

impl<T> Default for OrderedTable<T> {
    fn default() -> Self {
        OrderedTable { slots: Vec::new(), buckets: Box::default(), len: 0, next_serial: 0, first_live: 0 }
    }
}

impl<T: Copy> OrderedTable<T> {
    /// What an entry costs, for reporting pressure.
    pub const ENTRY_SIZE: usize = size_of::<Slot<T>>() + 8;

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The top bits of the product, which depend on all the bits of the hash.
    #[inline(always)]
    fn bucket(&self, hash: u32) -> usize {
        ((u64::from(hash.wrapping_mul(0x9E37_79B9)) * self.buckets.len() as u64) >> 32) as usize
    }

    #[inline(always)]
    fn position(&self, hash: u32, matches: impl Fn(&T) -> bool) -> Option<usize> {
        let Some(&(mut position)) = self.buckets.get(self.bucket(hash)) else {
            return self.slots.iter().position(|slot| slot.hash == hash && slot.next != GAP && matches(&slot.entry));
        };
        loop {
            let slot = self.slots.get(position as usize)?;
            if slot.hash == hash && matches(&slot.entry) {
                return Some(position as usize);
            }
            position = slot.next;
        }
    }

    #[inline]
    pub fn find(&self, hash: u32, matches: impl Fn(&T) -> bool) -> Option<&T> {
        Some(&self.slots[self.position(hash, matches)?].entry)
    }

    #[inline]
    pub fn find_mut(&mut self, hash: u32, matches: impl Fn(&T) -> bool) -> Option<&mut T> {
        let position = self.position(hash, matches)?;
        Some(&mut self.slots[position].entry)
    }

    /// Adds an entry that is not in the table.
    #[inline]
    pub fn push(&mut self, hash: u32, entry: T) {
        if self.slots.len() >= self.buckets.len().max(LONGEST_UNHASHED) {
            self.close_up();
        }
        let (bucket, position) = (self.bucket(hash), self.slots.len() as u32);
        let next = self.buckets.get_mut(bucket).map_or(NOWHERE, |newest| std::mem::replace(newest, position));
        self.slots.push(Slot { entry, hash, next, serial: self.next_serial });
        self.next_serial += 1;
        self.len += 1;
    }

    pub fn remove(&mut self, hash: u32, matches: impl Fn(&T) -> bool) -> Option<T> {
        let position = self.position(hash, matches)?;
        self.unlink(hash, position);
        let entry = self.slots[position].entry;
        self.len -= 1;
        if self.slots.len() > 2 * self.len + LONGEST_UNHASHED {
            self.close_up();
        }
        self.first_live += self.slots[self.first_live..].iter().take_while(|slot| slot.next == GAP).count();
        Some(entry)
    }

    /// Takes a slot out of its chain, so that adding and removing one key again and again makes no chain long.
    fn unlink(&mut self, hash: u32, position: usize) {
        let (bucket, next) = (self.bucket(hash), std::mem::replace(&mut self.slots[position].next, GAP));
        let Some(mut link) = self.buckets.get_mut(bucket) else { return };
        while *link as usize != position {
            let newer = *link as usize;
            link = &mut self.slots[newer].next;
        }
        *link = next;
    }

    pub fn clear(&mut self) {
        *self = OrderedTable { next_serial: self.next_serial, ..Default::default() };
    }

    /// Drops the gaps, and makes enough buckets for at least half as many entries again.
    #[inline(never)]
    fn close_up(&mut self) {
        if self.slots.len() != self.len {
            self.slots.retain(|slot| slot.next != GAP);
            self.slots.shrink_to((self.len * 4).max(LONGEST_UNHASHED));
        }
        let count = if self.len * 2 <= LONGEST_UNHASHED { 0 } else { (self.len * 3 / 2 + 8).next_power_of_two() };
        (self.buckets, self.first_live) = (vec![NOWHERE; count].into(), 0);
        for position in 0..self.len.min(count) {
            let bucket = self.bucket(self.slots[position].hash);
            self.slots[position].next = std::mem::replace(&mut self.buckets[bucket], position as u32);
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = &T> {
        self.slots.iter().filter(|slot| slot.next != GAP).map(|slot| &slot.entry)
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.slots.iter_mut().filter(|slot| slot.next != GAP).map(|slot| &mut slot.entry)
    }

    /// The entry after those that the cursor has seen.
    #[inline]
    pub fn next(&self, cursor: &mut Cursor) -> Option<&T> {
        let last_seen = self.slots.get(cursor.position.wrapping_sub(1));
        if cursor.position != 0 && last_seen.is_none_or(|slot| slot.serial + 1 != cursor.serial) {
            cursor.position = self.slots.partition_point(|slot| slot.serial < cursor.serial);
        }
        let start = cursor.position.max(self.first_live);
        let (position, slot) = (start..).zip(&self.slots[start..]).find(|(_, slot)| slot.next != GAP)?;
        *cursor = Cursor { position: position + 1, serial: slot.serial + 1 };
        Some(&slot.entry)
    }
}

impl<T: Trace + Copy> Trace for OrderedTable<T> {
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

    #[test]
    fn it_agrees_with_a_list_while_it_grows_and_shrinks() {
        let (mut table, mut list, mut seed) = (OrderedTable::default(), Vec::new(), 1u32);
        for turn in 0..20_000 {
            seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            // Three keys share each hash, and every other phase only removes.
            let (key, adds) = ((seed >> 8) % 150, turn / 1000 % 2 == 0 && seed >> 30 != 0);
            let position = list.iter().position(|&entry| entry == key);
            assert_eq!(table.find(key / 3, |&entry| entry == key).is_some(), position.is_some());
            if !adds {
                assert_eq!(table.remove(key / 3, |&entry| entry == key), position.map(|at| list.remove(at)));
            } else if position.is_none() {
                table.push(key / 3, key);
                list.push(key);
            }
            assert!(table.iter().eq(&list) && table.len() == list.len());
        }
    }
}
