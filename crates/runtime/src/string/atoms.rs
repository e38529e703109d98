//! One string for each text that is used as a property name, so that names compare by address.

use super::{Chars, JsString, Name, with_chars};
use crate::Vm;
use crate::table::spread;
use hashbrown::HashTable;
use heap::Heap;
use layout::cell::string::{ATOM, HASH, IS_INLINE};
use std::cell::RefCell;

/// It holds its strings weakly.
#[derive(Default)]
pub(crate) struct Atoms(RefCell<HashTable<JsString>>);

impl Atoms {
    fn find_or_add(&self, heap: &Heap, chars: Chars, hash: u32, make: impl FnOnce() -> JsString) -> Name {
        let mut table = self.0.borrow_mut();
        let matches = |atom: &JsString| atom.load::<u32>(HASH) == hash && atom.chars() == chars;
        if let Some(atom) = table.find(spread(hash), matches) {
            return Name::at(atom.address());
        }
        let atom = make();
        atom.store(ATOM, atom);
        atom.store(HASH, hash);
        heap.tenure(atom.address());
        table.insert_unique(spread(hash), atom, |atom| spread(atom.load(HASH)));
        Name::at(atom.address())
    }

    pub fn intern(&self, heap: &Heap, chars: Chars) -> Name {
        self.find_or_add(heap, chars, chars.hash_code(), || JsString::copy(heap, chars))
    }

    pub fn sweep(&self) {
        self.0.borrow_mut().retain(|atom| heap::is_marked(atom.address()));
    }
}

impl Vm {
    /// The name with this text, which must not spell an array index: [`Vm::key`] takes any text.
    pub fn name(&self, text: &str) -> Name {
        with_chars(text, |chars| self.intern_chars(chars))
    }

    pub fn intern_chars(&self, chars: Chars) -> Name {
        self.root(self.atoms.intern(&self.heap, chars))
    }

    /// The string remembers the result, and keeps it alive.
    #[inline]
    pub fn intern(&self, string: JsString) -> Name {
        string.atom().unwrap_or_else(|| self.intern_uncached(string))
    }

    fn intern_uncached(&self, string: JsString) -> Name {
        let chars = string.chars();
        // A slice would keep its whole owner alive.
        let make = || if string.load(IS_INLINE) { string } else { JsString::copy(&self.heap, chars) };
        let atom = self.atoms.find_or_add(&self.heap, chars, string.hash_code(), make);
        string.store(ATOM, atom);
        atom
    }
}
