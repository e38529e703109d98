//! The low level: what the machine does, in registers and at addresses.
//!
//! ```text
//! v1 = CheckShape({w, h}) v0          exit 0 (wrong map) if tag(x3) is not object
//!                                     w4 = Payload(x3)
//!                                     exit 1 (wrong map) if i32[w4] != &{w, h}
//! v2 = Load(.w +16) v1                w5 = i32[w4 + 16]
//! ```
//!
//! The graph on the left is made for reasoning: a node is one fact about JavaScript values. Here that knowledge has been
//! spent. A shape is a number to compare with, a type is a test of some bits, and boxing, which the graph leaves
//! unsaid, is written out. A value is in a register of 32 bits (`w`), of 64 bits (`x`) or for a float (`d`), and
//! registers are assigned many times, so phis have become moves on edges.
//!
//! A block is a list of statements, and their operands are trees of expressions. That suits wasm, where a tree is
//! evaluated on the operand stack and needs no locals. Nothing is optimized at this level, since the host's compiler
//! does that. The verifier's checklist is the exact definition.

mod primitive;
mod verifier;
mod wasm;

pub use primitive::Primitive;
pub use verifier::verify;
pub use wasm::{Module, assemble};

use contract::{Format, Helper, Signature};
use emit::{Conversion, Routine, Scalar, TagRun, ValType, value_type};
use layout::Value;
use std::ops::Range;

/// Becomes the wasm local of the same number. The function's parameters come first.
pub type Register = emit::Local;

pub const SP: Register = emit::Assembler::SP;

/// An expression is evaluated wherever it is mentioned, its operands first and in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Expression(u32);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Op {
    Get(Register),
    Word(i32),
    /// The bits that stand for a value in this format. Listings show the value, which says more.
    Literal(Value, Format),
    Primitive(Primitive),
    /// `[address]`, with a constant offset.
    Load(Scalar, u32),
    /// `[register with a boxed value]`
    HasTag(TagRun),
    /// `[value]`: boxing, unboxing, and going between integers and floats.
    Convert(Conversion),
    /// `[if true, if false, condition]`, with no branch.
    Select,
    /// `[condition, if true, if false]`, of which the last two are evaluated only if chosen.
    Choose {
        likely: Option<bool>,
    },
    /// A helper that is short enough to be written out in place.
    Inline(Routine),
    /// The helper's declared parameters.
    CallHelper(Helper),
    /// The function's own parameters.
    CallSelf,
    /// The signature's parameters, and then an index into the table of functions.
    CallIndirect(Signature),
}

#[derive(Clone, Copy, Debug)]
pub enum Statement {
    Set(Register, Expression),
    Store {
        scalar: Scalar,
        address: Expression,
        offset: u32,
        value: Expression,
    },
    /// A call with no result.
    Do(Expression),
    /// Puts the address of this many uninitialized bytes in the register.
    Allocate(Register, u32),
    /// Stores the registers of [`Function::saves`]`[saves]`, and leaves the rest of the call to the interpreter. The
    /// boxed operands are for the log, and are evaluated only then.
    ExitIf {
        condition: Expression,
        exit: u32,
        saves: u32,
        operands: [Expression; 2],
    },
    /// Returns the call's result if it stands for an exception.
    ReturnIfThrown(Expression),
    /// Up to the matching `Else` or `End`. Control flow that one node of the graph needs stays inside its block.
    If {
        condition: Expression,
        likely: Option<bool>,
    },
    Else,
    End,
    /// Up to the matching `RepeatIf`.
    Loop,
    RepeatIf(Expression),
}

#[derive(Clone, Debug)]
pub struct Edge {
    pub target: u32,
    /// All values are computed before any register is set.
    pub moves: Vec<(Register, Expression)>,
}

#[derive(Clone, Debug)]
pub enum Ending {
    Unreachable,
    Return(Expression),
    Jump(Edge),
    Branch {
        condition: Expression,
        likely: Option<bool>,
        if_true: Edge,
        if_false: Edge,
    },
    /// To `targets[index]`, or to the last target if there is no such index.
    Switch {
        index: Expression,
        targets: Vec<u32>,
    },
}

impl Ending {
    pub fn targets(&self) -> smallvec::SmallVec<u32, 2> {
        match self {
            Ending::Unreachable | Ending::Return(_) => Default::default(),
            Ending::Jump(edge) => [edge.target][..].into(),
            Ending::Branch { if_true, if_false, .. } => [if_true.target, if_false.target].into(),
            Ending::Switch { targets, .. } => targets[..].into(),
        }
    }
}

pub struct Block {
    pub statements: Range<usize>,
    pub ending: Ending,
}

/// Blocks keep the order and the numbers that they had in the graph.
pub struct Function {
    pub signature: Signature,
    pub registers: Vec<ValType>,
    pub blocks: Vec<Block>,
    /// Each with the id of the node that it comes from.
    pub statements: Vec<(Statement, u32)>,
    /// The lists of registers that exits save.
    pub saves: Vec<Vec<Register>>,
    /// The bytes that it uses from `sp` up. Nothing for a function that can run with any stack and any heap.
    pub frame: Option<u32>,
    /// Whether it looks at the stack's limit before it takes its frame.
    pub checks_entry: bool,
    /// Whether a float may be a NaN that would look like a tagged value.
    pub impure_floats: bool,
    /// Each operation with the end of its operands, which start where those of the one before end.
    expressions: Vec<(Op, u32)>,
    operands: Vec<Expression>,
}

impl Function {
    pub fn new(signature: Signature) -> Function {
        Function {
            signature,
            registers: emit::parameters(signature),
            blocks: Vec::new(),
            statements: Vec::new(),
            saves: Vec::new(),
            frame: None,
            checks_entry: false,
            impure_floats: false,
            expressions: vec![(Op::Word(0), 0)],
            operands: Vec::new(),
        }
    }

    pub fn new_register(&mut self, ty: ValType) -> Register {
        self.registers.push(ty);
        self.registers.len() as Register - 1
    }

    pub fn add(&mut self, op: Op, operands: &[Expression]) -> Expression {
        self.operands.extend_from_slice(operands);
        self.expressions.push((op, self.operands.len() as u32));
        Expression(self.expressions.len() as u32 - 1)
    }

    pub fn parts(&self, Expression(index): Expression) -> (Op, &[Expression]) {
        let ((_, start), (op, end)) = (self.expressions[index as usize - 1], self.expressions[index as usize]);
        (op, &self.operands[start as usize..end as usize])
    }

    /// The register, if reading it is all that the expression does.
    pub fn register(&self, expression: Expression) -> Option<Register> {
        match self.parts(expression).0 {
            Op::Get(register) => Some(register),
            _ => None,
        }
    }

    pub fn ty(&self, expression: Expression) -> Option<ValType> {
        let (op, operands) = self.parts(expression);
        Some(match op {
            Op::Get(register) => self.registers[register as usize],
            Op::Word(_) | Op::HasTag(_) => ValType::I32,
            Op::Literal(_, format) => value_type(format),
            Op::Primitive(primitive) => primitive.types().1,
            Op::Load(scalar, _) => scalar.loaded(),
            Op::Convert(conversion) => conversion.types().1,
            Op::Select | Op::Choose { .. } => self.ty(operands[1])?,
            Op::Inline(routine) => routine.types().1,
            Op::CallHelper(helper) => value_type(helper.result()?.format()),
            Op::CallSelf | Op::CallIndirect(_) => ValType::I64,
        })
    }
}
