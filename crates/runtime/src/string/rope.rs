//! Joining strings now, and copying their characters only when somebody looks.
//!
//! ```js
//! for (const part of parts) { text += part; if (text.endsWith(";")) count++; }
//! ```
//!
//! Here each turn flattens a rope whose left end is the last turn's result. To keep that from being quadratic, a
//! buffer is given spare room the second time, and a rope that starts with the buffer's text appends to it in place.

use super::{JsString, SHORTEST_SHARED};
use crate::Bytes;
use heap::Heap;
use layout::cell::{bytes, string::*};
use layout::{Address, CellKind};
use smallvec::SmallVec;

impl JsString {
    /// Not rooted. Nothing if the result would be too long.
    #[inline]
    pub fn concat(heap: &Heap, left: JsString, right: JsString) -> Option<JsString> {
        let (length, wide) = (left.len() + right.len(), left.is_wide() || right.is_wide());
        if left.is_empty() || right.is_empty() {
            return Some(if left.is_empty() { right } else { left });
        } else if length > MAX_LENGTH {
            return None;
        } else if length < SHORTEST_SHARED {
            let both = JsString::uninitialized(heap, length, wide);
            // SAFETY: the string has room for both.
            unsafe {
                left.chars().write_to(both.characters(), wide);
                right.chars().write_to(both.characters().offset(left.len() << u32::from(wide)), wide);
            }
            return Some(both);
        }
        let rope = JsString::allocate(heap, CellKind::String, Address::NULL, SIZE);
        rope.store(WIDE, wide);
        rope.store(LENGTH, [length, 0, left.address().0, right.address().0]);
        Some(rope)
    }

    #[cold]
    pub(super) fn flatten(self) {
        let (wide, shift) = (self.is_wide(), u32::from(self.is_wide()));
        let size = self.len() << shift;
        let mut pending = SmallVec::<JsString, 32>::new();
        let descend = |mut string: JsString, pending: &mut SmallVec<_, 32>| {
            while string.is_rope() {
                pending.push(string.load(RIGHT));
                string = string.load(LEFT);
            }
            string
        };

        let first = descend(self, &mut pending);
        let growing = first.buffer_that_it_ends().filter(|_| first.is_wide() == wide);
        let has_room = |buffer: &Bytes| first.characters().0 - buffer.data().0 + size <= buffer.capacity();
        let (buffer, start, mut end) = match growing.filter(has_room) {
            Some(buffer) => (buffer, first.characters(), first.characters().offset(first.len() << shift)),
            None => {
                let capacity = if growing.is_some() && first.len() > self.len() / 2 { size * 2 } else { size };
                let buffer = Bytes::new(heap::heap_of(self.address()), capacity).expect("out of memory");
                pending.push(first);
                (buffer, buffer.data(), buffer.data())
            }
        };
        while let Some(next) = pending.pop() {
            let leaf = descend(next, &mut pending);
            // SAFETY: the leaves add up to `size`, which the buffer has room for past what other strings use.
            unsafe { leaf.chars().write_to(end, wide) };
            end = end.offset(leaf.len() << shift);
        }
        buffer.store(bytes::USED, end.0 - buffer.data().0);
        self.store(CHARACTERS, [start.0, 0, buffer.address().0]);
        heap::write_barrier(self.address(), buffer.into());
    }

    fn buffer_that_it_ends(self) -> Option<Bytes> {
        let buffer = (crate::kind_at(self.owner()) == CellKind::Bytes).then(|| Bytes::at(self.owner()))?;
        let end = self.characters().offset(self.len() << u32::from(self.is_wide()));
        (end == buffer.data().offset(buffer.load(bytes::USED))).then_some(buffer)
    }
}
