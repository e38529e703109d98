//! Strings, symbols and property keys.
//!
//! A string is a sequence of 16-bit units, stored in one byte each where they all fit. It takes one of three forms,
//! so that neither `a + b` nor `slice` has to copy:
//!
//! ```text
//! inline   | length | characters-. | hash | h e l l o |
//!                                '--------^
//! slice    | length | characters ---> into the owner | hash | owner |
//! rope     | length | null | left | right |
//! ```
//!
//! Reading a rope's characters flattens it, in place, into a slice of a new buffer.

mod atoms;
mod builder;
mod chars;
mod key;
mod names;
mod rope;

pub(crate) use atoms::Atoms;
pub use builder::StringBuilder;
pub use chars::*;
pub use key::*;
pub use names::*;

use crate::{Result, Thrown, Vm};
use heap::{Heap, Tracer};
use layout::cell::string::*;
use layout::{Address, CellKind};

/// Shorter results are copied: a rope or slice would take as much room, and keep more alive.
const SHORTEST_SHARED: u32 = 13;

handle!(JsString, String);

impl JsString {
    pub const MAX_LENGTH: u32 = MAX_LENGTH;

    /// An inline string whose characters are not written yet.
    #[inline]
    fn uninitialized(heap: &Heap, length: u32, wide: bool) -> JsString {
        let string = JsString::allocate(heap, CellKind::String, Address::NULL, INLINE + (length << u32::from(wide)));
        string.store(WIDE, [wide, true]);
        string.store(LENGTH, [length, string.address().offset(INLINE).0, 0]);
        string
    }

    /// Not rooted.
    pub(crate) fn copy(heap: &Heap, chars: Chars) -> JsString {
        let wide = !chars.fits_latin1();
        let string = JsString::uninitialized(heap, chars.len() as u32, wide);
        // SAFETY: the string has room for exactly these characters.
        unsafe { chars.write_to(string.characters(), wide) };
        string
    }

    /// In UTF-16 code units.
    #[inline(always)]
    pub fn len(self) -> u32 {
        self.load(LENGTH)
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.len() == 0
    }

    #[inline(always)]
    fn is_wide(self) -> bool {
        self.load(WIDE)
    }

    #[inline(always)]
    fn characters(self) -> Address {
        self.load(CHARACTERS)
    }

    #[inline(always)]
    pub fn is_rope(self) -> bool {
        self.characters().is_null()
    }

    /// The cell that holds a flat string's characters.
    fn owner(self) -> Address {
        if self.load(IS_INLINE) { self.address() } else { self.load(OWNER) }
    }

    /// The characters, which stay where they are for as long as the string is alive.
    #[inline(always)]
    pub fn chars<'a>(self) -> Chars<'a> {
        if self.is_rope() {
            self.flatten();
        }
        let (start, length) = (self.characters(), self.len() as usize);
        // SAFETY: a flat string has this many units there, and they never change.
        unsafe {
            match self.is_wide() {
                true => Chars::Utf16(std::slice::from_raw_parts(start.pointer(), length)),
                false => Chars::Latin1(std::slice::from_raw_parts(start.pointer(), length)),
            }
        }
    }

    /// Depends only on the text, and is never zero.
    #[inline]
    pub fn hash_code(self) -> u32 {
        let chars = self.chars();
        if self.load::<u32>(HASH) == 0 {
            self.store(HASH, chars.hash_code());
        }
        self.load(HASH)
    }

    /// Compares the text, where `==` compares addresses.
    #[inline]
    pub fn equals(self, other: JsString) -> bool {
        match (self.atom(), other.atom()) {
            (Some(a), Some(b)) => a == b,
            _ => self == other || (self.len() == other.len() && self.chars() == other.chars()),
        }
    }

    /// The interned string with this text, if that has been looked up.
    #[inline(always)]
    pub fn atom(self) -> Option<Name> {
        self.load(ATOM)
    }

    pub(crate) fn trace_contents(self, tracer: &mut Tracer) {
        tracer.mark(self.load(ATOM));
        if self.is_rope() {
            tracer.mark(self.load(LEFT));
        }
        if !self.load::<bool>(IS_INLINE) {
            tracer.mark(self.load(RIGHT));
        }
    }
}

/// Lone surrogates become U+FFFD.
impl std::fmt::Display for JsString {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.chars().fmt(f)
    }
}

impl Vm {
    pub fn new_string(&self, text: &str) -> JsString {
        with_chars(text, |chars| self.string_from_chars(chars))
    }

    /// The text must be no longer than [`JsString::MAX_LENGTH`].
    #[inline]
    pub fn string_from_chars(&self, chars: Chars) -> JsString {
        match chars.len() {
            0 => self.empty_string(),
            1 => self.character_string(chars.at(0)),
            _ => self.root(JsString::copy(&self.heap, chars)),
        }
    }

    #[inline]
    pub fn empty_string(&self) -> JsString {
        self.names.empty.to_string_unchecked()
    }

    #[inline]
    pub fn character_string(&self, unit: u16) -> JsString {
        match self.characters.get(unit as usize) {
            Some(&string) => string,
            None => self.root(JsString::copy(&self.heap, Chars::Utf16(&[unit]))),
        }
    }

    /// The units from `start` up to `end`, which must be in bounds.
    pub fn substring(&self, string: JsString, start: u32, end: u32) -> JsString {
        let chars = string.chars().slice(start as usize..end as usize);
        if end - start == string.len() {
            return string;
        } else if end - start < SHORTEST_SHARED {
            return self.string_from_chars(chars);
        }
        let slice = JsString::allocate(&self.heap, CellKind::String, Address::NULL, SIZE);
        let characters = string.characters().offset(start << u32::from(string.is_wide()));
        slice.store(WIDE, string.is_wide());
        slice.store(LENGTH, [end - start, characters.0, 0, string.owner().0]);
        self.root(slice)
    }

    pub fn concat(&self, left: JsString, right: JsString) -> Result<JsString> {
        JsString::concat(&self.heap, left, right).map(|both| self.root(both)).ok_or_else(|| self.string_too_long())
    }

    pub fn string_too_long(&self) -> Thrown {
        self.range_error("Invalid string length")
    }
}
