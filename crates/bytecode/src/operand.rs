//! The kinds of operand that an instruction can have.

use serde::{Deserialize, Serialize};

/// A slot of a function's frame. The first four are fixed; parameters follow, then locals and temporaries.
///
/// On entry, parameters that the caller left out and all later registers hold `undefined`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[repr(transparent)]
pub struct Register(pub u16);

impl Register {
    /// The running function. Never written.
    pub const CALLEE: Register = Register(0);
    /// The context that the running function closed over, which is null if there was none. Never written.
    pub const CONTEXT: Register = Register(1);
    /// The receiver: the new object in a base constructor, where it is never written, and the hole in a derived one.
    pub const THIS: Register = Register(2);
    /// `undefined` in a plain call.
    pub const NEW_TARGET: Register = Register(3);
    pub const FIRST_PARAMETER: Register = Register(4);

    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// Consecutive registers, such as the arguments of a call.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[repr(C)]
pub struct RegisterList {
    pub first: u16,
    pub count: u16,
}

impl RegisterList {
    pub fn iter(self) -> impl DoubleEndedIterator<Item = Register> + ExactSizeIterator {
        (self.first..self.first + self.count).map(Register)
    }
}

/// An instruction's place in its function, counted in instructions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[repr(transparent)]
pub struct Offset(pub u32);

impl Offset {
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    #[inline]
    pub const fn next(self) -> Offset {
        Offset(self.0 + 1)
    }
}

/// An index into [`Bytecode::constants`](crate::Bytecode::constants).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[repr(transparent)]
pub struct ConstantIndex(pub u32);

/// Where an instruction's feedback starts in its function's feedback vector, counted in 32-bit words.
///
/// The front end leaves these at their default, and [`Bytecode::assign_slots`](crate::Bytecode::assign_slots)
/// gives each instruction its own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[repr(transparent)]
pub struct FeedbackSlot(pub u32);

/// What a feedback slot remembers. The `contract` crate has the layout of each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SlotKind {
    /// The types that an operator has seen.
    Types,
    /// The shapes that a property access has seen, and how to serve each.
    Property,
    /// The cell that holds a global variable.
    Global,
    /// The functions that a call has reached.
    Call,
    /// What a literal learned from the objects that it made.
    Literal,
}

impl SlotKind {
    pub const fn words(self) -> u32 {
        match self {
            SlotKind::Types | SlotKind::Global | SlotKind::Literal => 1,
            SlotKind::Call => 4,
            SlotKind::Property => 7,
        }
    }
}

/// One operand, as passes that treat all instructions alike see it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operand {
    Read(Register),
    Write(Register),
    ReadWrite(Register),
    ReadList(RegisterList),
    Constant(ConstantIndex),
    Target(Offset),
    Slot(SlotKind, FeedbackSlot),
    Immediate(i64),
    /// A switch and its name.
    Flag(&'static str, bool),
}
