//! Families of instructions that differ only in their operator.
//!
//! The interpreter wants one opcode per operator, so that it dispatches once. Everything else wants one case per
//! family, and gets it from these views.

use crate::{FeedbackSlot, Instruction, Offset, Register};
use serde::{Deserialize, Serialize};

/// The right-hand side of an operator.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rhs {
    Register(Register),
    Smi(i32),
}

/// Where the result of a comparison goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Store(Register),
    Jump { when: bool, target: Offset },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Binary {
    pub operator: BinaryOperator,
    pub dst: Register,
    pub lhs: Register,
    pub rhs: Rhs,
    pub slot: FeedbackSlot,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Unary {
    pub operator: UnaryOperator,
    pub dst: Register,
    pub src: Register,
    pub slot: FeedbackSlot,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Comparison {
    pub operator: CompareOperator,
    pub lhs: Register,
    pub rhs: Rhs,
    pub outcome: Outcome,
    pub slot: FeedbackSlot,
}

macro_rules! operators {
    (
        binary { $($binary:ident $(| $binary_smi:ident)?),* }
        unary { $($unary:ident),* }
        compare { $($compare:ident: $test:ident | $jump:ident $(| $jump_smi:ident)?),* }
    ) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
        #[repr(u8)]
        pub enum BinaryOperator { $($binary),* }

        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
        #[repr(u8)]
        pub enum UnaryOperator { $($unary),* }

        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
        #[repr(u8)]
        pub enum CompareOperator { $($compare),* }

        impl Instruction {
            pub fn as_binary(&self) -> Option<Binary> {
                let (operator, dst, lhs, rhs, slot) = match *self {
                    $(
                        Self::$binary { dst, lhs, rhs, slot } => (BinaryOperator::$binary, dst, lhs, Rhs::Register(rhs), slot),
                        $(Self::$binary_smi { dst, lhs, rhs, slot } => (BinaryOperator::$binary, dst, lhs, Rhs::Smi(rhs), slot),)?
                    )*
                    _ => return None,
                };
                Some(Binary { operator, dst, lhs, rhs, slot })
            }

            pub fn as_unary(&self) -> Option<Unary> {
                match *self {
                    $(Self::$unary { dst, src, slot } => Some(Unary { operator: UnaryOperator::$unary, dst, src, slot }),)*
                    _ => None,
                }
            }

            pub fn as_comparison(&self) -> Option<Comparison> {
                let (operator, lhs, rhs, outcome, slot) = match *self {
                    $(
                        Self::$test { dst, lhs, rhs, slot } => {
                            (CompareOperator::$compare, lhs, Rhs::Register(rhs), Outcome::Store(dst), slot)
                        }
                        Self::$jump { when, lhs, rhs, target, slot } => {
                            (CompareOperator::$compare, lhs, Rhs::Register(rhs), Outcome::Jump { when, target }, slot)
                        }
                        $(Self::$jump_smi { when, lhs, rhs, target, slot } => {
                            (CompareOperator::$compare, lhs, Rhs::Smi(rhs), Outcome::Jump { when, target }, slot)
                        })?
                    )*
                    _ => return None,
                };
                Some(Comparison { operator, lhs, rhs, outcome, slot })
            }
        }

        impl Binary {
            /// The instruction for this operation, or nothing if the operator has no form that takes a constant.
            pub fn encode(self) -> Option<Instruction> {
                let Binary { operator, dst, lhs, rhs, slot } = self;
                match (operator, rhs) {
                    $(
                        (BinaryOperator::$binary, Rhs::Register(rhs)) => Some(Instruction::$binary { dst, lhs, rhs, slot }),
                        $((BinaryOperator::$binary, Rhs::Smi(rhs)) => Some(Instruction::$binary_smi { dst, lhs, rhs, slot }),)?
                    )*
                    _ => None,
                }
            }
        }

        impl Unary {
            pub fn encode(self) -> Instruction {
                let Unary { operator, dst, src, slot } = self;
                match operator { $(UnaryOperator::$unary => Instruction::$unary { dst, src, slot },)* }
            }
        }

        impl Comparison {
            /// The instruction for this comparison, or nothing if it has no form that takes a constant.
            pub fn encode(self) -> Option<Instruction> {
                let Comparison { operator, lhs, rhs, outcome, slot } = self;
                match (operator, rhs, outcome) {
                    $(
                        (CompareOperator::$compare, Rhs::Register(rhs), Outcome::Store(dst)) => {
                            Some(Instruction::$test { dst, lhs, rhs, slot })
                        }
                        (CompareOperator::$compare, Rhs::Register(rhs), Outcome::Jump { when, target }) => {
                            Some(Instruction::$jump { when, lhs, rhs, target, slot })
                        }
                        $((CompareOperator::$compare, Rhs::Smi(rhs), Outcome::Jump { when, target }) => {
                            Some(Instruction::$jump_smi { when, lhs, rhs, target, slot })
                        })?
                    )*
                    _ => None,
                }
            }
        }
    };
}

operators! {
    binary {
        Add | AddSmi, Sub | SubSmi, Mul | MulSmi, Div, Mod, Exp,
        BitwiseAnd | BitwiseAndSmi, BitwiseOr | BitwiseOrSmi, BitwiseXor,
        ShiftLeft | ShiftLeftSmi, ShiftRight | ShiftRightSmi, ShiftRightLogical | ShiftRightLogicalSmi
    }
    unary { Inc, Dec, Negate, BitwiseNot, ToNumber, ToNumeric, ToString }
    compare {
        Equal: TestEqual | JumpIfEqual,
        StrictEqual: TestStrictEqual | JumpIfStrictEqual | JumpIfStrictEqualSmi,
        Less: TestLess | JumpIfLess,
        LessOrEqual: TestLessOrEqual | JumpIfLessOrEqual,
        Greater: TestGreater | JumpIfGreater,
        GreaterOrEqual: TestGreaterOrEqual | JumpIfGreaterOrEqual
    }
}

/// A result of `typeof`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum TypeName {
    Undefined,
    Object,
    Boolean,
    Number,
    String,
    Symbol,
    BigInt,
    Function,
}

impl TypeName {
    /// In the order of the discriminants.
    pub const ALL: [TypeName; 8] = {
        use TypeName::*;
        [Undefined, Object, Boolean, Number, String, Symbol, BigInt, Function]
    };

    pub fn as_str(self) -> &'static str {
        ["undefined", "object", "boolean", "number", "string", "symbol", "bigint", "function"][self as usize]
    }
}
