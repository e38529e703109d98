//! What a property is called.

use super::{Chars, JsString, with_chars};
use crate::{Trace, ValueExt, Vm, kind_at};
use heap::{Heap, Tracer};
use layout::cell::symbol::*;
use layout::{Address, CellKind, Tag, Value};
use std::fmt;

handle!(Symbol, Symbol);

impl Symbol {
    pub(crate) fn new(heap: &Heap, description: Option<JsString>) -> Symbol {
        let symbol = Symbol::allocate(heap, CellKind::Symbol, Address::NULL, SIZE);
        symbol.store(layout::cell::string::ATOM, symbol);
        symbol.store(DESCRIPTION, description);
        symbol.store(HASH, symbol.address());
        heap.tenure(symbol.address());
        symbol
    }

    pub fn description(self) -> Option<JsString> {
        self.load(DESCRIPTION)
    }

    /// Whether `Symbol.for` made it.
    pub fn is_registered(self) -> bool {
        self.load(IS_REGISTERED)
    }

    pub fn set_registered(self) {
        self.store(IS_REGISTERED, true);
    }

    pub fn name(self) -> Name {
        Name::at(self.address())
    }
}

handle! {
    /// An interned string or a symbol.
    Name
}

impl Name {
    pub fn as_symbol(self) -> Option<Symbol> {
        (kind_at(self.address()) == CellKind::Symbol).then(|| Symbol::at(self.address()))
    }

    pub fn as_string(self) -> Option<JsString> {
        self.as_symbol().is_none().then(|| self.to_string_unchecked())
    }

    /// For a name that is known not to be a symbol.
    #[inline(always)]
    pub fn to_string_unchecked(self) -> JsString {
        JsString::at(self.address())
    }

    /// A private name is never inherited or listed, and passes through no proxy.
    #[inline]
    pub fn is_private(self) -> bool {
        self.as_symbol().is_some_and(|symbol| symbol.load(IS_PRIVATE))
    }

    #[inline(always)]
    pub fn hash_code(self) -> u32 {
        self.load(HASH)
    }
}

impl From<Name> for Value {
    #[inline]
    fn from(name: Name) -> Value {
        Value::tagged(if name.as_symbol().is_some() { Tag::Symbol } else { Tag::String }, name.address().0)
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.as_symbol().map(Symbol::description) {
            None => self.to_string_unchecked().fmt(f),
            Some(Some(description)) if self.is_private() => description.fmt(f),
            Some(Some(description)) => write!(f, "Symbol({description})"),
            Some(None) => f.write_str("Symbol()"),
        }
    }
}

/// A key has one form only: text that spells an array index, from 0 to 2^32 - 2, is always an `Index`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Key {
    Index(u32),
    Name(Name),
}

impl Key {
    pub fn as_symbol(self) -> Option<Symbol> {
        if let Key::Name(name) = self { name.as_symbol() } else { None }
    }

    pub fn is_private(self) -> bool {
        matches!(self, Key::Name(name) if name.is_private())
    }
}

impl From<Name> for Key {
    fn from(name: Name) -> Key {
        Key::Name(name)
    }
}

impl Trace for Key {
    fn trace(&self, tracer: &mut Tracer) {
        if let Key::Name(name) = self {
            name.trace(tracer);
        }
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Key::Index(index) => index.fmt(f),
            Key::Name(name) => name.fmt(f),
        }
    }
}

impl Vm {
    pub fn new_symbol(&self, description: Option<JsString>) -> Symbol {
        self.root(Symbol::new(&self.heap, description))
    }

    /// The description includes the `#`.
    pub fn new_private_name(&self, description: JsString) -> Symbol {
        let symbol = self.new_symbol(Some(description));
        symbol.store(IS_PRIVATE, true);
        symbol
    }

    pub fn key(&self, text: &str) -> Key {
        with_chars(text, |chars| self.key_from_chars(chars))
    }

    pub fn key_from_chars(&self, chars: Chars) -> Key {
        chars.as_index().map_or_else(|| self.intern_chars(chars).into(), Key::Index)
    }

    /// For array-likes, whose indices go up to 2^53.
    #[inline]
    pub fn index_key(&self, index: u64) -> Key {
        if index < u32::MAX.into() { Key::Index(index as u32) } else { self.name(&index.to_string()).into() }
    }

    /// The key that a value names, if finding it needs no conversion. The value keeps the key alive.
    #[inline]
    pub fn as_key(&self, value: Value) -> Option<Key> {
        if let Some(string) = value.as_string() {
            Some(string.chars().as_index().map_or_else(|| self.intern(string).into(), Key::Index))
        } else if let Some(number) = value.as_number() {
            (f64::from(number as u32) == number && number as u32 != u32::MAX).then_some(Key::Index(number as u32))
        } else {
            value.as_symbol().map(|symbol| symbol.name().into())
        }
    }

    /// The string or symbol that programs see.
    pub fn key_to_value(&self, key: Key) -> Value {
        match key {
            Key::Index(index) => self.number_to_string(index.into()).into(),
            Key::Name(name) => name.into(),
        }
    }
}
