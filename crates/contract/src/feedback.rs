//! What the interpreter remembers about each site, for the compilers to bet on.
//!
//! ```js
//! function area(r) { return r.w * r.h; }
//! area({w: 2, h: 3});
//! ```
//!
//! After this call, the site `r.w` holds "if the shape is `{w, h}`, load offset 16", and `*` holds "Smis only".
//! Feedback only ever widens, which is why optimizing and deoptimizing cannot go on forever.
//!
//! Each function has one vector of 32-bit words, all zero at first. These types are views of its slots. A `Global`
//! slot is the address of a property cell or [`UNCACHEABLE_GLOBAL`]. A `Literal` slot is the address of the finished
//! object's shape, or of an array site.

use bitflags::bitflags;
use bytecode::SlotKind;
use events::CacheState;
use layout::{Address, Tag, Value};
use serde::{Deserialize, Serialize};

/// In a `Global` slot: the variable has been an accessor, inherited or missing.
pub const UNCACHEABLE_GLOBAL: Address = Address(1);

bitflags! {
    /// Everything that an operator has seen as either operand. Empty means that it never ran.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
    #[repr(transparent)]
    pub struct Types: u32 {
        const SMI = 1;
        const DOUBLE = 1 << 1;
        const BOOLEAN = 1 << 2;
        /// `undefined` or `null`.
        const NULLISH = 1 << 3;
        const STRING = 1 << 4;
        const BIGINT = 1 << 5;
        const SYMBOL = 1 << 6;
        const OBJECT = 1 << 7;
        /// A result was no Smi although the operands were: an overflow, a fraction or minus zero.
        const DOUBLE_RESULT = 1 << 8;
    }
}

impl Types {
    #[inline]
    pub const fn of(value: Value) -> Types {
        match value.tag() {
            None => Types::DOUBLE,
            Some(Tag::Smi) => Types::SMI,
            Some(Tag::Boolean) => Types::BOOLEAN,
            Some(Tag::Undefined | Tag::Null | Tag::Special) => Types::NULLISH,
            Some(Tag::String) => Types::STRING,
            Some(Tag::BigInt) => Types::BIGINT,
            Some(Tag::Symbol) => Types::SYMBOL,
            Some(Tag::Object | Tag::Internal) => Types::OBJECT,
        }
    }
}

/// What a [`Plan`] does once the shape has matched. Whether it loads, stores or tests depends on the site: a test with
/// `in` is true for every action that would find a value, and false for `Missing`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[repr(u8)]
pub enum Action {
    /// No shortcut: run the whole operation.
    #[default]
    Generic,
    /// The receiver's own field, `offset` bytes into the object. `target` is the field's owner.
    InlineField,
    /// The receiver's own field, `offset` bytes into its slots. `target` is the field's owner.
    OutOfLineField,
    /// Add a field `offset` bytes into the object, and move it to the shape `target`, which owns the field.
    AddInlineField,
    /// Likewise, `offset` bytes into the slots, which may have to grow first.
    AddOutOfLineField,
    /// The data property in the property cell `target`, which belongs to a prototype.
    PrototypeCell,
    /// The data property in the property cell `target`, which belongs to the receiver, unless the cell is dead.
    OwnCell,
    /// Call the getter or setter of the accessor in the property cell `target`.
    Accessor,
    /// Call the getter or setter of the accessor in the receiver's own field, which `target` owns.
    OwnAccessor,
    /// Neither the receiver nor a prototype has the property.
    Missing,
    ArrayLength,
    StringLength,
    /// The built-in `length` getter of typed arrays, in the property cell `target`.
    TypedArrayLength,
    /// Look the name up in the receiver's dictionary.
    Dictionary,
    /// An indexed property, stored as the shape's elements kind says; for a string, a character.
    Element,
    /// For `JumpIfPlainArray`: it is one, while `Protector::ArrayIteration` is intact. `Missing` says that it is not.
    PlainArray,
}

/// One fast path: two guards and an action. The interpreter runs it, the compilers turn it into code, and the log
/// describes it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[repr(C)]
pub struct Plan {
    /// The receiver must have this shape. Each type of primitive has a stand-in shape of its own.
    pub shape: Address,
    pub action: Action,
    pub offset: u16,
    /// Unless it is null, this validity cell must hold.
    pub validity: Address,
    pub target: Address,
}

bitflags! {
    /// What a keyed site has met besides plain hits.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
    #[repr(transparent)]
    pub struct Seen: u8 {
        const INDEX = 1;
        const NAME = 1 << 1;
        /// A key that was not a Smi: a double, a string that spells an index, or something converted.
        const ODD_KEY = 1 << 2;
        /// A load or store past the end. A store exactly at the end of an array is `APPEND` instead.
        const OUT_OF_BOUNDS = 1 << 3;
        const HOLE = 1 << 4;
        const APPEND = 1 << 5;
        /// A store that changed the elements kind. The site has plans for the shapes before and after.
        const WIDENING = 1 << 6;
        /// A receiver whose shape was deprecated, and which had to be migrated.
        const MIGRATION = 1 << 7;
    }
}

/// An inline cache.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct PropertyFeedback {
    /// The first plan, where the interpreter finds it with no indirection. Its shape is null if there is none.
    pub first: Plan,
    /// At a keyed site, the one name that the plans are for, or null if they are for indices.
    pub name: Address,
    /// A record with the other plans, or null.
    pub more: Address,
    pub state: CacheState,
    pub seen: Seen,
}

/// The cache that all megamorphic sites share: one table for loads and one for stores.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C, align(32))]
pub struct SharedCacheEntry {
    pub plan: Plan,
    pub name: Address,
}

impl SharedCacheEntry {
    pub const COUNT: u32 = 4096;

    #[inline(always)]
    pub const fn index(shape: Address, name: Address) -> usize {
        ((shape.0 >> 3 ^ shape.0 >> 13).wrapping_add(name.0 >> 3) % Self::COUNT) as usize
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[repr(u8)]
pub enum TargetState {
    #[default]
    Uninitialized,
    /// Always the function object at the address.
    Exact,
    /// Always some closure of the function info at the address.
    AnyClosure,
    Generic,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[repr(C)]
pub struct CallFeedback {
    pub target: Address,
    /// If the target is `Function.prototype.call` or `apply`, the function that it called; if it is `Array`, the
    /// array site; at a construct whose `new.target` differs from the callee, that `new.target`.
    pub inner: Address,
    /// How often the site ran. It wraps.
    pub count: u32,
    pub state: TargetState,
    /// `Uninitialized` if `inner` is null or an array site.
    pub inner_state: TargetState,
}

const _: () = assert!(size_of::<PropertyFeedback>() == SlotKind::Property.words() as usize * 4);
const _: () = assert!(size_of::<CallFeedback>() == SlotKind::Call.words() as usize * 4);
