//! Counts the generated modules that are alive, because hosts have room for only so many.
//!
//! A module lives while a table slot holds one of its functions. Firefox fails at about 16,000 modules in a process,
//! and takes a tenth of a second over each failure.

use std::collections::HashMap;

/// The TypeScript compiler needs about 1,100. The limit is the same on every host, so that the log is too.
const MOST_MODULES: usize = 8192;
/// The WebAssembly JS API's limit for one function. No batch of several comes near it.
const LARGEST_MODULE: usize = 7_654_321;

#[derive(Default)]
pub struct Modules {
    /// The number of the module that each slot has a function of.
    owners: HashMap<u32, u32>,
    /// For each live module, how many slots it has.
    slot_counts: HashMap<u32, u32>,
    next_number: u32,
    /// How many were alive when the host refused one. Other tabs may have taken its room.
    refused_at: Option<usize>,
}

impl Modules {
    pub fn has_room_for(&self, module: &[u8]) -> bool {
        self.slot_counts.len() < self.refused_at.unwrap_or(MOST_MODULES) && module.len() <= LARGEST_MODULE
    }

    pub fn note_refusal(&mut self) {
        self.refused_at = Some(self.slot_counts.len());
    }

    /// The slots must have been released.
    pub fn add(&mut self, slots: &[u32]) {
        self.next_number += 1;
        self.owners.extend(slots.iter().map(|&slot| (slot, self.next_number)));
        self.slot_counts.insert(self.next_number, slots.len() as u32);
    }

    pub fn release(&mut self, slot: u32) {
        let Some(owner) = self.owners.remove(&slot) else { return };
        if let Some(count @ 2..) = self.slot_counts.remove(&owner) {
            self.slot_counts.insert(owner, count - 1);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_module_makes_room_when_its_last_slot_is_released() {
        let mut modules = Modules::default();
        for number in 0..MOST_MODULES as u32 {
            assert!(modules.has_room_for(&[]));
            modules.add(&[2 * number, 2 * number + 1]);
        }
        for (slot, has_room) in [(0, false), (0, false), (2, false), (1, true)] {
            modules.release(slot);
            assert_eq!(modules.has_room_for(&[]), has_room);
        }
        assert!(!modules.has_room_for(&vec![0; LARGEST_MODULE + 1]));
    }

    #[test]
    fn a_host_that_has_refused_is_not_asked_for_as_many_again() {
        let mut modules = Modules::default();
        modules.add(&[1]);
        modules.note_refusal();
        assert!(!modules.has_room_for(&[]));
        modules.release(1);
        assert!(modules.has_room_for(&[]));
    }
}
