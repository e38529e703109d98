//! What each stub is made of, for whoever looks at a compilation. Nothing is kept unless someone has asked.

use crate::Compiler;
use bytecode::Offset;
use contract::{Helper, Plan, Type};

/// One way through an instruction's code.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Path {
    /// What the instruction always does. Each instruction starts with one.
    Common,
    /// The operands are Smis, and so is any number that results.
    Smis,
    Numbers,
    Strings,
    /// The operands have this type, in which only equal bits are equal values.
    Bits(Type),
    /// A value of this type needs no conversion, or passes the check.
    Unchanged(Type),
    Shape(Plan),
    /// The variable's cell is in the feedback slot.
    Global,
    /// The callee is a closure that the feedback slot covers.
    Closure,
    /// The table that megamorphic sites share says where the property is.
    SharedTable,
    /// The stub makes the cell itself.
    Allocate,
    /// The runtime gets the operands.
    Helper(Helper),
    /// The interpreter runs this one instruction.
    Step,
    /// The interpreter takes the frame back.
    HandBack,
}

#[derive(Clone, Copy, Debug)]
pub struct Case {
    /// Its place in the batch.
    pub function: usize,
    pub offset: Offset,
    pub path: Path,
}

impl Compiler<'_> {
    /// Says what the code from here on is for.
    pub(crate) fn note(&mut self, path: Path) {
        if let Some(cases) = &mut self.cases {
            self.asm.mark(Some(cases.len() as u32));
            cases.push(Case { function: self.number, offset: self.offset, path });
        }
    }
}
