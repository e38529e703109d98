//! The byte offsets of every field that generated code touches.
//!
//! A cell is one allocation. Each starts with the same eight bytes:
//!
//! ```text
//! 0        4      5     6
//! | shape  | kind | age | two bytes for the kind's own use
//! ```
//!
//! Only an object has a shape in its first word, and no other value's first word ever equals a shape. The payloads of
//! `undefined`, `null` and the booleans, read as addresses, point at zeros. So comparing the first word with a shape
//! is safe for any value that is not a number.

use crate::Address;
use serde::{Deserialize, Serialize};

pub const KIND: u32 = 4;
pub const AGE: u32 = 5;

/// Where a cell stands with the collector. Storing a reference into an `Old` cell needs the write barrier.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum Age {
    Young,
    Old,
    /// Old, and already listed for the next collection to look at.
    Remembered,
}

/// The order matters: objects start at `Object`, and callable ones at `CallableExotic`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[repr(u8)]
pub enum CellKind {
    String = 1,
    Symbol,
    Bytes,
    Context,
    Coroutine,
    PropertyCell,
    Accessor,
    Validity,
    /// A Rust value: a shape, a BigInt, the table behind a `Map`.
    Record,
    /// Nothing but properties.
    Object,
    Arguments,
    Array,
    TypedArray,
    /// Ordinary, with one hidden value: a `Map`, a `Date`, an error, a wrapped number.
    Data,
    StringWrapper,
    /// Its hidden value decides what property access means: a proxy, a module namespace.
    Exotic,
    CallableExotic,
    Bound,
    Native,
    Closure,
}

impl CellKind {
    pub const fn is_callable(self) -> bool {
        self as u8 >= CellKind::CallableExotic as u8
    }

    pub const fn is_exotic(self) -> bool {
        matches!(self, CellKind::Exotic | CellKind::CallableExotic)
    }

    /// For an object, the bytes before its in-object properties.
    pub const fn fixed_size(self) -> u32 {
        match self {
            CellKind::Object | CellKind::Arguments => 16,
            CellKind::TypedArray | CellKind::Native | CellKind::Closure => 32,
            _ => 24,
        }
    }

    /// The first eight bytes of a young cell.
    pub const fn header(self, first_word: Address) -> u64 {
        (self as u64) << 32 | first_word.0 as u64
    }
}

/// ```text
/// | header | slots | elements | fields of its kind | in-object properties ...
///              |        '--> storage for obj[0], obj[1], ...
///              '--> storage for the properties that did not fit, or a dictionary
/// ```
///
/// Property slots that the shape does not use yet may hold anything.
pub mod object {
    pub const SHAPE: u32 = 0;
    pub const SLOTS: u32 = 8;
    pub const ELEMENTS: u32 = 12;
    /// The hidden value of `Data`, `StringWrapper`, `Bound` and exotic objects.
    pub const DATA: u32 = 16;
}

/// A run of values, which only its object points at. The pointer is to the first value, with the header before it.
/// Storage has no age: the barrier and the collector go through the owner.
///
/// An array's elements are valid up to its length, which is at most the capacity. Any other object's elements are
/// valid up to the capacity, with holes for the missing ones.
pub mod storage {
    use crate::Address;
    pub const HEADER_SIZE: u32 = 8;
    /// Bytes before the first value: the capacity in values.
    pub const CAPACITY_BEFORE: u32 = 4;
    /// Bytes before the first value: how many values `shift` has dropped since the allocation's start.
    pub const SHIFTED_BEFORE: u32 = 8;
    /// Storage with no capacity, in the reserved zeros.
    pub const EMPTY: Address = Address(16);
}

pub mod array {
    pub const LENGTH: u32 = 16;
    /// The site that made the array or last widened its elements, or null.
    pub const ORIGIN: u32 = 20;
}

/// `ELEMENTS` points at the first byte. The buffer keeps that and the length current, and the length is zero while
/// the array is detached or out of bounds.
pub mod typed_array {
    pub const LENGTH: u32 = super::array::LENGTH;
    /// A record that keeps the bytes alive.
    pub const VIEW: u32 = 20;
}

pub mod closure {
    /// What all closures of one function share.
    pub const INFO: u32 = 16;
    pub const CONTEXT: u32 = 20;
    /// The shape of the objects that it constructs; null before the first, and after `prototype` is assigned.
    pub const INITIAL_SHAPE: u32 = 24;
}

pub mod native {
    pub const BUILTIN: u32 = 16;
    pub const CAPTURES: u32 = 24;
}

/// Flat text has `CHARACTERS`; a rope has null there, and two halves.
pub mod string {
    /// The interned string with the same text, or null if nobody has asked. An atom and a symbol point at themselves,
    /// so comparing this word with a property name checks a key.
    pub const ATOM: u32 = 0;
    /// One byte: 0 for Latin-1, 1 for UTF-16.
    pub const WIDE: u32 = 6;
    /// One byte: 1 if the characters are in this cell, at `INLINE`.
    pub const IS_INLINE: u32 = 7;
    pub const LENGTH: u32 = 8;
    pub const CHARACTERS: u32 = 12;
    /// Zero until it is computed.
    pub const HASH: u32 = 16;
    pub const INLINE: u32 = 20;
    /// The cell that holds the characters, if they are not inline.
    pub const OWNER: u32 = 20;
    pub const LEFT: u32 = 16;
    pub const RIGHT: u32 = 20;
    pub const SIZE: u32 = 24;
    /// As in V8.
    pub const MAX_LENGTH: u32 = (1 << 29) - 24;
}

pub mod symbol {
    pub const IS_PRIVATE: u32 = 6;
    pub const IS_REGISTERED: u32 = 7;
    pub const DESCRIPTION: u32 = 8;
    pub const HASH: u32 = super::string::HASH;
    pub const SIZE: u32 = 24;
}

/// Memory with no references in it.
pub mod bytes {
    pub const CAPACITY: u32 = 8;
    pub const USED: u32 = 12;
    pub const DATA: u32 = 16;
}

pub mod context {
    pub const PARENT: u32 = 8;
    pub const LENGTH: u32 = 12;
    pub const SLOTS: u32 = 16;
}

/// The registers of a suspended function, which are always valid values.
pub mod coroutine {
    /// One byte: 1 after `Suspend`, 0 once it is resumed.
    pub const SUSPENDED: u32 = 6;
    /// The offset of the `Suspend` instruction that it stopped at.
    pub const OFFSET: u32 = 8;
    pub const LENGTH: u32 = super::context::LENGTH;
    pub const REGISTERS: u32 = super::context::SLOTS;
}

/// One global variable, or one property of a prototype. It holds the hole before initialization and after deletion.
pub mod property_cell {
    pub const STATE: u32 = 6;
    pub const IS_LEXICAL: u32 = 7;
    pub const VALUE: u32 = 8;
    pub const SIZE: u32 = 16;
}

/// A getter and a setter, each a function or `undefined`. It never changes.
pub mod accessor {
    pub const GETTER: u32 = 8;
    pub const SETTER: u32 = 16;
    pub const SIZE: u32 = 24;
}

/// A promise that no object on a prototype chain has gained, lost or redefined a property.
pub mod validity {
    /// One byte.
    pub const HOLDS: u32 = 6;
    /// One byte: 1 if, while it holds, no object on the chain answers to an index.
    pub const NO_ELEMENTS: u32 = 7;
    pub const SIZE: u32 = 16;
}

pub mod record {
    pub const VTABLE: u32 = 8;
    pub const PAYLOAD: u32 = 16;
}

/// The start of a shape's record.
pub mod shape {
    /// An object's address, or null.
    pub const PROTOTYPE: u32 = super::record::PAYLOAD;
    /// One byte.
    pub const ELEMENTS_KIND: u32 = PROTOTYPE + 4;
    /// One byte.
    pub const IS_DEPRECATED: u32 = PROTOTYPE + 12;
}
