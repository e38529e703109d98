//! Why optimized code was left, as data. The log words it in English, and the page in the reader's language.

use crate::{FunctionRef, Location, ShapeLayout};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum ValueType {
    Smi,
    /// A number that is no Smi.
    Double,
    /// Either of the two.
    Number,
    String,
    Boolean,
    Undefined,
    Null,
    BigInt,
    Symbol,
    Function,
    Object,
    Hole,
    /// Only ever wanted, by a field that has held no number.
    NonNumber,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ValueRef {
    #[serde(rename = "type")]
    pub ty: ValueType,
    /// As in source, cut short: `1.5`, `"a"` or `{x: 1, y: 2}`. For a function, its name.
    pub text: String,
    pub shape: Option<Box<ShapeLayout>>,
    pub origin: Option<Origin>,
}

/// The statement that made a value what it is.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Origin {
    pub change: Change,
    pub location: Location,
    /// For a widened array, the first element that needs the wider kind, as in `[3] = "a"`.
    pub element: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Change {
    /// It made the shape, the array or the function.
    Created,
    /// It changed the array's elements kind.
    Widened,
    /// These three made the object a dictionary: by `delete`, by one property too many, and by giving it an accessor
    /// that others of its shape lack.
    Deleted,
    Grew,
    GainedAccessor,
}

/// What a guard wanted, and what arrived.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Guard {
    pub wanted: Wanted,
    pub types: Vec<ValueType>,
    pub shapes: Vec<ShapeLayout>,
    /// See [`Wanted`].
    pub reference: Option<ValueRef>,
    pub arrived: ValueRef,
    pub learned_from: Teacher,
    pub learned_at: Option<Location>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Wanted {
    /// One of the `types`.
    Type,
    /// One of the `shapes`.
    Shape,
    /// The `reference` itself.
    Value,
    /// Any closure of the `reference`.
    Closure,
    /// An index below the `reference`.
    Index,
    /// An element at the index in `reference`.
    Element,
    /// A Smi as the result. The text of what arrived is the whole sum, as in `7 / 2 = 3.5`.
    SmiResult,
}

/// What a guard was made from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Teacher {
    /// An operator's type feedback.
    Operator,
    InlineCache,
    /// A call's feedback, and for a built-in the arguments that its fast path takes.
    Call,
    /// What a field has held since it was added.
    Field,
    /// The elements kind of the arrays that were stored to or made.
    Elements,
    /// What a global variable has held.
    Variable,
}

/// Something that code took for granted and never checked.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Assumed {
    pub fact: Fact,
    /// The name of the field, variable or function, if it is known.
    pub subject: String,
    /// Where the field was added, the shape or function made, or the array literal written.
    pub learned_at: Option<Location>,
    /// What the subject has become: a value, a representation or an elements kind.
    pub now: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Fact {
    PrototypesUnchanged,
    /// A global variable keeps its value, or its type.
    Variable,
    /// So does a prototype's property.
    PrototypeProperty,
    FieldRepresentation,
    FieldShape,
    FieldConstant,
    /// No object leaves the shape.
    StableShape,
    /// The shape's Smi fields hold no fraction.
    CurrentShape,
    ConstructorPrototype,
    LiteralElementsKind,
    TypedArrayBuffer,
    BuiltinsUntouched,
}

/// Why a frame that was running the code had to leave it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Invalidation {
    pub reason: String,
    pub assumption: Option<Assumed>,
    /// The statement that broke it.
    pub location: Option<Location>,
}

/// An interpreter frame that a deoptimization built.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FrameRef {
    pub function: FunctionRef,
    /// Where it goes on, or the call that it waits at.
    pub location: Option<Location>,
    pub variables: Vec<VariableRef>,
    /// How many more variables it has.
    pub omitted: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct VariableRef {
    pub name: String,
    /// Nothing if the code did not keep it, since it is never read again.
    pub value: Option<String>,
    /// Escape analysis had removed this object, and the deoptimization allocated it.
    pub is_materialized: bool,
}
