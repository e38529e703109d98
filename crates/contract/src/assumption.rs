//! Facts that optimized code may rely on without checking, because the runtime says when they stop being true.

use layout::{Address, Value};
use serde::{Deserialize, Serialize};

/// What every value stored in a field has been. It only widens: `Smi` to `Double`, and anything to `Tagged`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[repr(u8)]
pub enum Representation {
    Smi,
    /// Any number, stored as a double even when it is whole.
    Double,
    /// Anything but a number.
    HeapObject,
    Tagged,
}

impl Representation {
    pub const fn of(value: Value) -> Representation {
        if value.is_smi() {
            Representation::Smi
        } else if value.is_double() {
            Representation::Double
        } else {
            Representation::HeapObject
        }
    }

    pub fn join(self, other: Representation) -> Representation {
        use Representation::*;
        match (self, other) {
            (Smi, Double) | (Double, Smi) => Double,
            _ if self == other => self,
            _ => Tagged,
        }
    }
}

/// What a global variable or a prototype's property has held. It only moves down this list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[repr(u8)]
pub enum CellState {
    /// Only `undefined` or the hole.
    Unset,
    Constant,
    /// Several values, all with one tag or all doubles.
    SameType,
    Mutable,
    /// The property was deleted or redefined. The cell holds the hole, and nothing writes it again.
    Dead,
}

/// A group of built-in properties that no program has touched yet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Protector {
    /// Iterating over an array reads its elements in order, and does nothing else.
    ArrayIteration,
    /// `Array.prototype.constructor[Symbol.species]` is `Array`.
    ArraySpecies,
    TypedArraySpecies,
    /// Nothing built in has a `Symbol.isConcatSpreadable`.
    ConcatSpreadable,
    /// The iterators of maps, sets and strings.
    CollectionIteration,
    /// `RegExp.prototype`'s methods, flag getters and species.
    RegExp,
    /// `Promise.prototype.then`, `Promise.resolve` and the species.
    Promise,
}

/// A field's facts live on its owner: the shape that added the field.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Assumption {
    /// This validity cell holds.
    PrototypeChain(Address),
    /// This property cell stays in its [`CellState`].
    Cell(Address),
    /// This owner's field keeps its [`Representation`].
    FieldRepresentation(Address),
    /// Each value in this owner's field had one known shape when it was stored. It still has, if that shape is stable.
    FieldType(Address),
    /// This owner's field is never assigned after it is added. That says nothing about an object that has since moved
    /// to an unrelated shape, so folding a load needs the object's shape too.
    FieldConstant(Address),
    /// No object has left this shape.
    StableShape(Address),
    /// This shape is not deprecated.
    CurrentShape(Address),
    /// This closure goes on constructing objects of the same shape and size.
    InitialShape(Address),
    /// This array site keeps its elements kind.
    ArraySite(Address),
    /// No second closure of this function is made.
    SingleClosure(Address),
    /// This typed array, which is not empty, keeps its length and its memory.
    TypedData(Address),
    Intact(Protector),
}

impl Assumption {
    /// The cell that it is about, which code that makes the assumption keeps alive.
    pub fn cell(self) -> Option<Address> {
        use Assumption::*;
        match self {
            PrototypeChain(cell)
            | Cell(cell)
            | FieldRepresentation(cell)
            | FieldType(cell)
            | FieldConstant(cell)
            | StableShape(cell)
            | CurrentShape(cell)
            | InitialShape(cell)
            | ArraySite(cell)
            | TypedData(cell)
            | SingleClosure(cell) => Some(cell),
            Intact(_) => None,
        }
    }
}
