//! How to leave optimized code. [DEOPT]
//!
//! ```js
//! function square(x) { return x * x; }
//! function f(n) { return square(n) + 1; }
//! ```
//!
//! Optimized `f` has no frame for `square` and holds `x` as a bare `i32`. If the product overflows, the interpreter
//! must take over, and it needs two frames full of boxed values. The generated code only saves its live locals, raw,
//! and names an [`Exit`]. The exit's [`Recipe`] tells the engine how to make frames of them.

use crate::{Encoding, Format, Type};
use bytecode::{BinaryOperator, Offset, Register};
use layout::{Address, Value};

macro_rules! reasons {
    ($($(#[$doc:meta])* $name:ident: $text:literal,)*) => {
        /// Why optimized code was left.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Reason { $($(#[$doc])* $name,)* }

        impl Reason {
            /// TurboFan's spelling.
            pub fn text(self) -> &'static str {
                match self { $(Reason::$name => $text,)* }
            }
        }
    };
}

reasons! {
    NotASmi: "not a Smi",
    Smi: "Smi",
    NotANumber: "not a Number",
    NotAHeapNumber: "not a heap number",
    NotANumberOrOddball: "not a Number or Oddball",
    NotAString: "not a String",
    NotABigInt: "not a BigInt",
    NotASymbol: "not a Symbol",
    NotAnObject: "not a JavaScript object",
    NotAnObjectOrNullish: "not a JavaScript object, Null or Undefined",
    NotAnArrayIndex: "not an array index",
    Overflow: "overflow",
    MinusZero: "minus zero",
    LostPrecision: "lost precision",
    LostPrecisionOrNaN: "lost precision or NaN",
    DivisionByZero: "division by zero",
    WrongMap: "wrong map",
    WrongInstanceType: "wrong instance type",
    WrongName: "wrong name",
    WrongValue: "wrong value",
    ValueMismatch: "value mismatch",
    WrongCallTarget: "wrong call target",
    WrongFeedbackCell: "wrong feedback cell",
    OutOfBounds: "out of bounds",
    Hole: "hole",
    CouldNotGrow: "could not grow elements",
    ColdBinary: "Insufficient type feedback for binary operation",
    ColdCompare: "Insufficient type feedback for compare operation",
    ColdUnary: "Insufficient type feedback for unary operation",
    ColdCall: "Insufficient type feedback for call",
    ColdConstruct: "Insufficient type feedback for construct",
    ColdNamedAccess: "Insufficient type feedback for generic named access",
    ColdKeyedAccess: "Insufficient type feedback for generic keyed access",
    /// `--deopt-every-n-times` asked for it.
    Forced: "forced",
    /// An assumption broke during a call: a lazy deoptimization.
    Invalidated: "(unknown)",
    /// No deoptimization: a long loop steps out and in again, to pick up the host's better machine code.
    Reenter: "re-entry",
}

impl Reason {
    /// Whether the code met a site that had never run, and so made no wrong guess.
    pub fn is_cold(self) -> bool {
        (Reason::ColdBinary as u8..=Reason::ColdKeyedAccess as u8).contains(&(self as u8))
    }
}

/// One of the functions in a piece of code: the outermost, which comes first, or an inlined call.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Activation {
    /// The function info.
    pub function: Address,
    pub called_at: Option<Place>,
    pub constructs: bool,
}

/// An instruction of one of the code's [`Activation`]s.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Place {
    pub activation: u32,
    pub offset: Offset,
}

/// What a guard wanted. An exit passes two operands, of which the first is what arrived instead.
#[derive(Clone, Debug, PartialEq)]
pub enum Expectation {
    Nothing,
    Type(Type),
    Shapes(Box<[Address]>),
    /// The second operand.
    Value,
    /// A closure of the function info in the second operand.
    Closure,
    /// An index below the second operand.
    Index,
    /// An element at the index in the second operand.
    Element,
    /// A Smi as the result for the two operands.
    SmiResult(BinaryOperator),
}

#[derive(Clone, Debug)]
pub struct Exit {
    pub reason: Reason,
    pub expectation: Expectation,
    /// The instruction that the guard protects. The interpreter may resume earlier, if nothing between has an effect.
    pub place: Place,
    /// Whether the guard was moved out of a loop, so that it may have failed for code that would never have run.
    pub hoisted: bool,
    /// An index into [`Code::recipes`](crate::Code::recipes).
    pub recipe: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    Constant(Value),
    /// An index into the exit buffer.
    Saved(u32, Format),
    /// An index into [`Recipe::cells`].
    Cell(u32),
}

#[derive(Clone, Debug, Default)]
pub struct Recipe {
    /// From the outermost, which stands at the call to the next.
    pub frames: Vec<FrameRecipe>,
    /// Allocations that escape analysis removed.
    pub cells: Vec<CellRecipe>,
}

#[derive(Clone, Debug)]
pub struct FrameRecipe {
    pub place: Place,
    /// The registers that are left out are dead.
    pub registers: Vec<(Register, Source)>,
}

#[derive(Clone, Debug)]
pub struct CellRecipe {
    pub size: u32,
    /// The bytes from the start of the allocation to where references point.
    pub bias: u32,
    pub format: Format,
    pub fields: Vec<(i32, Encoding, Source)>,
}
