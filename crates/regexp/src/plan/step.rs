//! The instructions of a backtracking matcher.
//!
//! Its state is a position in the subject, a frame of numbered slots and a stack. The first slots are the captures. A
//! step that fails may leave the position anywhere: whoever is retried restores its own.

use super::class::Class;
use crate::property::PropertyStrings;
use std::rc::Rc;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Label(pub u32);

pub type Slot = u32;

/// A lookbehind matches from right to left.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    Forward,
    Backward,
}

impl Direction {
    pub fn opposite(self) -> Direction {
        if self == Direction::Forward { Direction::Backward } else { Direction::Forward }
    }
}

#[derive(Clone, Copy)]
pub enum Operand {
    Position,
    StackTop,
    Slot(Slot),
    Number(u32),
    /// The end of a group that has not matched.
    Unmatched,
    /// Only for [`Step::JumpThrough`].
    Label(Label),
}

pub enum Condition {
    Equal(Operand, Operand),
    Less(Operand, Operand),
    /// The subject ends here, on that side.
    AtEdge(Direction),
    /// There is a unit on that side, and it is in the class.
    Beside(Direction, Class),
    Not(Box<Condition>),
    Either(Box<[Condition; 2]>),
    ExactlyOne(Box<[Condition; 2]>),
}

impl std::ops::Not for Condition {
    type Output = Condition;

    fn not(self) -> Condition {
        Condition::Not(Box::new(self))
    }
}

pub enum Step {
    Label(Label),
    Jump(Label),
    JumpIf(Condition, Label),
    /// To the label that the slot holds.
    JumpThrough(Slot),
    Move {
        to: Operand,
        from: Operand,
    },
    Add(Slot, i32),
    Push(Vec<Slot>),
    Pop(Vec<Slot>),
    /// Passes one unit of each class. They are listed from left to right.
    Units {
        classes: Vec<Class>,
        direction: Direction,
        fail: Label,
    },
    /// Passes one character that may be a surrogate pair.
    CodePoint {
        class: Class,
        direction: Direction,
        fail: Label,
    },
    /// Passes all the characters of the class that it can. With a limit, they must be single units.
    Skip {
        class: Class,
        direction: Direction,
        limit: Option<u32>,
    },
    /// Undoes a skip, one character at least, until the next is in `follow`. It fails at the position in `floor`.
    GiveBack {
        floor: Slot,
        follow: Class,
        direction: Direction,
        fail: Label,
    },
    BackReference {
        group: u32,
        ignore_case: bool,
        direction: Direction,
        fail: Label,
    },
    /// Passes the longest member that is shorter than the number in `bound`, and leaves its length there.
    Strings {
        strings: Rc<PropertyStrings>,
        bound: Slot,
        direction: Direction,
        fail: Label,
    },
    Succeed,
}

pub fn start_of(group: u32) -> Slot {
    2 * group
}

pub fn end_of(group: u32) -> Slot {
    2 * group + 1
}
