//! The operations of the IR.
//!
//! Boxing is not among them. A node's [`Type`] decides how it is held (see [`Type::format`]), each operation says
//! which format it wants, and lowering converts where the two differ.

use super::Region;
use bytecode::BinaryOperator;
use contract::{Encoding, Helper, Reason, Signature, Type};
use layout::{CellKind, ElementsKind, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Op {
    /// In no block: it is written out at each use.
    Constant(Value),
    /// One of the wasm function's parameters.
    Parameter(u32),
    /// One input for each predecessor of its block.
    Phi,
    /// `[value]`, which the code above has shown to have this node's type. It stays where it is, and so keeps
    /// whatever uses it from being moved above that code.
    Narrow,
    /// `[value]`, which has this node's type wherever it is seen.
    Cast,
    /// `[int32]`, which was to be rounded up or down. That does nothing, but only while the division that the int32 may
    /// come from keeps checking for a fraction.
    Rounded,
    /// `[object]`, which the code above has shown to have one of these shapes.
    AssumeShape(ShapeSet),
    /// `[object]`, which has one of these shapes wherever it is seen, as long as the code's assumptions hold.
    TrustShape(ShapeSet),

    /// `[value]`, if it has this node's type.
    CheckType(Reason),
    /// `[float]` as an int32, if it is whole and in range. Unlike `CheckType`, it lets minus zero pass as zero.
    CheckWhole,
    /// `[value]`, if it is an object with one of these shapes.
    CheckShape(ShapeSet),
    /// `[index, length]`: the index, if it is at least zero and below the length.
    CheckBounds,
    /// `[condition, value, reference]`: the value, if the condition holds. The reference is for the log.
    Check(Reason, Wanted),
    /// Exits if an assumption has broken.
    CheckValid,
    /// Exits when this entry into a loop has used up its turns.
    CountTurn,
    /// `[value]` as a number, if it is one or, where `oddballs` says so, `undefined`, `null` or a boolean.
    ToFloat64 { oddballs: bool, reason: Reason },
    /// `[lhs, rhs]`: JavaScript's result for two int32s. It exits if that is no int32, unless a check is off because
    /// a pass has shown that it cannot fail or cannot matter.
    Arithmetic(BinaryOperator, Checks),

    /// `[lhs, rhs]`, modulo 2^32.
    Int32(IntOp),
    /// `[lhs, rhs]`
    Float64(FloatOp),
    /// `[number]`
    Float64Unary(FloatUnaryOp),
    /// `[int32]`
    CountLeadingZeros,
    /// `[int32]`, read as unsigned.
    Uint32ToFloat64,
    /// `[number]`, as `| 0` gives it.
    TruncateToInt32,

    /// `[lhs, rhs]`
    Compare(Domain, Condition),
    /// `[lhs, rhs]`: whether tag and payload are the same.
    Same,
    /// `[lhs, rhs]`: `===` for any two values.
    StrictEqual,
    /// `[value]`
    HasType(Type),
    /// `[value]`: whether it is an object whose kind is in this range.
    HasKind(CellKind, CellKind),
    /// `[value, object]`: whether the object is on the value's prototype chain. It exits at a proxy.
    InheritsFrom,
    /// `[value]`
    ToBoolean,
    /// `[boolean]`
    Not,
    /// `[condition, if true, if false]`
    Select,
    /// `[value]`
    HoleToUndefined,
    /// `[value]`: a sloppy function's `this`.
    CoerceThis,

    /// `[cell]`, or `[storage, index, owner]`. The owner is an input so that it outlives the use of its storage.
    Load(Field),
    /// The value, then as `Load`.
    Store(Field),
    /// `[value, name, table]`: the property, if the table that megamorphic sites share says where it is, or the hole.
    LoadShared,
    /// `[bytes, index, owner]`
    LoadTyped(ElementsKind),
    /// `[value, bytes, index, owner]`
    StoreTyped(ElementsKind),
    /// `[string, index]`
    CharCodeAt,
    /// Uninitialized memory. The result points `bias` bytes into it.
    Allocate { size: u32, bias: u32 },
    /// `[holder, value]`: tells the collector if an old cell may now point at a young one.
    WriteBarrier,

    /// The helper's parameters.
    Helper(Helper),
    /// `[callee, this, arguments...]`, with `new.target` after `this` if they are passed in memory.
    Call(Callee, Signature),
    /// `[result of a call that is caught]`
    Threw,
    /// Lets the collector run.
    Poll,
    /// Under `--profile`, counts in the probe at this address.
    Probe(Probe, layout::Address),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Probe {
    /// Makes it the running one.
    Enter,
    Count(contract::ProbeWord),
    /// Counts, and now and then lets the profiler report.
    Tick,
    /// `[first, second]`: shows the operands to the profiler.
    Observe,
}

impl Op {
    /// The input that this operation passes on unchanged, with more known about it.
    pub fn narrows(self) -> Option<usize> {
        match self {
            Op::Narrow | Op::AssumeShape(_) | Op::CheckType(_) | Op::CheckShape(_) | Op::CheckBounds => Some(0),
            Op::Cast | Op::Rounded | Op::TrustShape(_) => Some(0),
            Op::Check(..) => Some(1),
            _ => None,
        }
    }
}

/// An index into [`Graph::shape_sets`](super::Graph::shape_sets).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ShapeSet(pub u32);

/// What the log says that a `Check` wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Wanted {
    Nothing,
    Value,
    Closure,
    Element,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Checks {
    /// The result is out of range, a fraction or NaN.
    pub overflow: bool,
    pub minus_zero: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum IntOp {
    Add,
    Sub,
    Mul,
    /// Division and remainder give zero for a divisor of zero.
    Div,
    DivUnsigned,
    Mod,
    ModUnsigned,
    And,
    Or,
    Xor,
    ShiftLeft,
    ShiftRight,
    ShiftRightUnsigned,
}

impl IntOp {
    pub fn apply(self, lhs: i32, rhs: i32) -> i32 {
        match self {
            IntOp::Add => lhs.wrapping_add(rhs),
            IntOp::Sub => lhs.wrapping_sub(rhs),
            IntOp::Mul => lhs.wrapping_mul(rhs),
            IntOp::Div | IntOp::DivUnsigned | IntOp::Mod | IntOp::ModUnsigned if rhs == 0 => 0,
            IntOp::Div => lhs.wrapping_div(rhs),
            IntOp::DivUnsigned => (lhs as u32 / rhs as u32) as i32,
            IntOp::Mod => lhs.wrapping_rem(rhs),
            IntOp::ModUnsigned => (lhs as u32 % rhs as u32) as i32,
            IntOp::And => lhs & rhs,
            IntOp::Or => lhs | rhs,
            IntOp::Xor => lhs ^ rhs,
            IntOp::ShiftLeft => lhs.wrapping_shl(rhs as u32),
            IntOp::ShiftRight => lhs.wrapping_shr(rhs as u32),
            IntOp::ShiftRightUnsigned => (lhs as u32).wrapping_shr(rhs as u32) as i32,
        }
    }

    /// The operation that gives `(lhs operator rhs) | 0` for int32 operands, if the exact result is below 2^53.
    pub fn truncating(operator: BinaryOperator) -> Option<IntOp> {
        Some(match operator {
            BinaryOperator::Add => IntOp::Add,
            BinaryOperator::Sub => IntOp::Sub,
            BinaryOperator::Mul => IntOp::Mul,
            BinaryOperator::Div => IntOp::Div,
            BinaryOperator::Mod => IntOp::Mod,
            BinaryOperator::Exp => return None,
            BinaryOperator::BitwiseAnd => IntOp::And,
            BinaryOperator::BitwiseOr => IntOp::Or,
            BinaryOperator::BitwiseXor => IntOp::Xor,
            BinaryOperator::ShiftLeft => IntOp::ShiftLeft,
            BinaryOperator::ShiftRight => IntOp::ShiftRight,
            BinaryOperator::ShiftRightLogical => IntOp::ShiftRightUnsigned,
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FloatOp {
    Add,
    Sub,
    Mul,
    Div,
    Min,
    Max,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FloatUnaryOp {
    Negate,
    Abs,
    Sqrt,
    Floor,
    Ceil,
    Trunc,
    /// To the nearest float32.
    Fround,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Domain {
    Int32,
    Uint32,
    Float64,
}

/// `a > b` is `b < a`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Condition {
    Equal,
    Less,
    LessOrEqual,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Field {
    pub offset: i32,
    pub encoding: Encoding,
    pub region: Region,
}

impl Field {
    pub const fn new(offset: u32, encoding: Encoding, region: Region) -> Field {
        Field { offset: offset as i32, encoding, region }
    }

    pub const fn word(offset: u32, region: Region) -> Field {
        Field::new(offset, Encoding::Word, region)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Callee {
    /// The code being compiled.
    Itself,
    /// A closure of this function info.
    Closure(layout::Address),
    /// Any object, callable or not.
    Unknown,
    /// A helper that takes a frame in memory.
    Runtime(Helper),
}
