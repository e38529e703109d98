//! What a compiler may ask about the running program.
//!
//! A compiler never touches the heap. It holds addresses only as names, and asks an [`Oracle`] what they stand for.
//! No program code runs during a compilation, so the answers are one consistent snapshot.

use crate::{CallFeedback, CellState, Plan, Representation, Seen, Types};
use bytecode::{Bytecode, ConstantIndex, FeedbackSlot, FunctionKind, Offset, TypeName};
use events::CacheState;
use layout::{Address, CellKind, ElementsKind, Value};
use serde::{Deserialize, Serialize};

/// What all closures of one function share.
#[derive(Clone, Copy)]
pub struct FunctionFacts<'a> {
    pub info: Address,
    pub bytecode: &'a Bytecode,
    pub kind: FunctionKind,
    /// Written in JavaScript but part of the engine. Its feedback mixes what all its callers have passed.
    pub is_builtin: bool,
    /// It has run often enough for its feedback to mean something.
    pub is_warm: bool,
    /// `%NeverOptimizeFunction` was called on it.
    pub never_optimize: bool,
    /// The address of its feedback vector.
    pub feedback: Address,
}

/// How earlier guesses at one instruction have fared.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Trust {
    /// Guards go on failing, and the site gets generic code.
    Lost,
    /// A guard failed and the feedback learned nothing from it, so the guess must have gone beyond the feedback.
    Doubted,
    /// A guard failed, and the feedback has widened since.
    Corrected,
    Full,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SiteFacts {
    pub state: CacheState,
    pub seen: Seen,
    /// At a keyed site, the one name that it has seen.
    pub name: Option<Value>,
    /// Its plans. One for a deprecated shape is given as a generic one for the replacement.
    pub plans: Vec<Plan>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct ShapeFacts {
    pub kind: CellKind,
    pub elements_kind: ElementsKind,
    /// Set for the stand-in shape of a type of primitive.
    pub primitive: Option<TypeName>,
    /// An object or `null`.
    pub prototype: Value,
    /// Whether that is the original `Array.prototype` or `Object.prototype`.
    pub has_plain_prototype: bool,
    pub object_size: u32,
    pub stable: bool,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct FieldFacts {
    pub owner: Address,
    /// The property's name, as an internal value.
    pub name: Address,
    pub is_inline: bool,
    pub offset: u32,
    pub representation: Representation,
    /// A stable shape that all its values have.
    pub shape: Option<Address>,
    pub constant: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    Load,
    Store,
    Define,
    Has,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Callable {
    Closure {
        info: Address,
        context: Address,
    },
    /// A built-in written in Rust, by its qualified name.
    Native(&'static str),
    /// The result of `bind`.
    Bound,
    Other,
}

/// Things that every program has.
#[derive(Clone, Copy, Debug)]
pub enum Known {
    GlobalThis,
    /// The names.
    Prototype,
    HasInstance,
    TypeName(TypeName),
    /// The address of a table of words: the string for each Latin-1 character.
    CharacterStrings,
    /// The address of the table that megamorphic loads share.
    SharedLoads,
    ArrayShape(ElementsKind),
    ArgumentsShape {
        strict: bool,
    },
    /// The fields of `arguments` after its length; the first is for strict functions only.
    ArgumentsField(usize),
}

pub trait Oracle {
    /// Nothing if the function has never been called.
    fn function(&self, info: Address) -> Option<FunctionFacts<'_>>;
    /// An entry of the constant pool. For a nested function, its info.
    fn constant(&self, info: Address, index: ConstantIndex) -> Value;
    /// The values of a constant list.
    fn constant_list(&self, info: Address, index: ConstantIndex) -> &[Value];
    /// The shape of a function's closures, once making another can no longer break an assumption.
    fn closure_shape(&self, info: Address) -> Option<Address>;

    /// Whether a slot of one word holds anything.
    fn has_run(&self, info: Address, slot: FeedbackSlot) -> bool;
    fn types(&self, info: Address, slot: FeedbackSlot) -> Types;
    fn site(&self, info: Address, slot: FeedbackSlot) -> SiteFacts;
    fn call(&self, info: Address, slot: FeedbackSlot) -> CallFeedback;
    /// The shape that an object literal makes.
    fn literal_shape(&self, info: Address, slot: FeedbackSlot) -> Option<Address>;
    /// The site of an array literal, or null if it has never run.
    fn literal_site(&self, info: Address, slot: FeedbackSlot) -> Address;
    fn trust(&self, info: Address, offset: Offset) -> Trust;
    /// False once a guard for this instruction has failed outside its loop and taught the feedback nothing.
    fn may_hoist(&self, info: Address, offset: Offset) -> bool;

    /// The property cell of a global variable, if reading or writing it is all that the access does.
    fn global(&self, name: Value, access: Access) -> Option<Address>;
    fn internal(&self, info: Address, name: Value) -> Option<Value>;
    /// Whether the cell is a script's `let`, `const` or `class`.
    fn is_lexical(&self, cell: Address) -> bool;
    fn cell(&self, cell: Address) -> (CellState, Value);

    fn shape_of(&self, object: Address) -> Address;
    fn shape(&self, shape: Address) -> ShapeFacts;
    fn field(&self, owner: Address) -> FieldFacts;
    /// All fields of a shape, in order.
    fn fields(&self, shape: Address) -> Vec<FieldFacts>;
    /// The interned form of a key, if it is a symbol or a string that is no index.
    fn name(&self, key: Value) -> Option<Value>;
    /// Says that code will read this name from this very object, in case the engine can store it in a better way.
    fn expect_reads(&self, object: Address, name: Value);
    /// How to serve this access for this shape, as things stand.
    fn plan(&self, shape: Address, name: Value, access: Access) -> Plan;
    /// A validity that covers the shape's prototypes, and whether it promises that none of them has elements.
    fn prototype_chain(&self, shape: Address) -> (Address, bool);
    fn array_site_kind(&self, site: Address) -> ElementsKind;
    /// The shape of the objects that a closure constructs, if it has constructed any.
    fn initial_shape(&self, closure: Address) -> Option<Address>;
    /// A closure's `prototype`, if its initial shape has that prototype and so `Assumption::InitialShape` covers it.
    fn instance_prototype(&self, closure: Address) -> Option<Value>;
    fn callable(&self, object: Address) -> Callable;
    /// Whether a built-in has a usual case for [`Helper::Shortcut`](crate::Helper::Shortcut) to run.
    fn has_shortcut(&self, builtin: Address) -> bool;
    /// A bound function's target, `this` and arguments.
    fn bound(&self, function: Address) -> Vec<Value>;
    fn is_intact(&self, protector: crate::Protector) -> bool;

    /// A value stored in a cell or in storage.
    fn read(&self, cell: Address, offset: u32) -> Value;
    fn read_word(&self, cell: Address, offset: u32) -> Address;
    fn known(&self, what: Known) -> Value;
    /// A value in a few words. Internal values may be shapes and names.
    fn describe(&self, value: Value) -> String;
}
