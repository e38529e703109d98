//! The sequences that the optimizer's low level treats as helpers, although they are written out in place.

use crate::{Assembler, Local};
use contract::Type;
use layout::Address;
use wasm_encoder::ValType::{self, F64, I32, I64};

/// Each is described at the method that [`Assembler::routine`] calls for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Routine {
    Truncate,
    Purify,
    IsOld,
    IsInterrupted,
    IsExactly,
    Remainder,
    /// Given the tags that the value may have.
    IsTruthy(Type),
    StringsEqual,
    CharCodeAt,
    /// Given the table.
    LoadShared(Address),
}

impl Routine {
    /// Its name, whether its operands are in locals rather than on the stack, their types and that of its result.
    fn row(self) -> (&'static str, bool, &'static [ValType], ValType) {
        match self {
            Routine::Truncate => ("Truncate", false, &[F64], I32),
            Routine::Purify => ("Purify", false, &[F64], F64),
            Routine::IsOld => ("IsOld", false, &[I32], I32),
            Routine::IsInterrupted => ("IsInterrupted", false, &[], I32),
            Routine::IsExactly => ("IsExactly", true, &[F64, I32], I32),
            Routine::Remainder => ("Remainder", true, &[F64, F64], F64),
            Routine::IsTruthy(_) => ("IsTruthy", true, &[I64], I32),
            Routine::StringsEqual => ("StringsEqual", true, &[I32, I32], I32),
            Routine::CharCodeAt => ("CharCodeAt", true, &[I32, I32], I32),
            Routine::LoadShared(_) => ("LoadShared", true, &[I32, I32], I64),
        }
    }

    pub fn name(self) -> &'static str {
        self.row().0
    }

    pub fn reads_locals(self) -> bool {
        self.row().1
    }

    pub fn types(self) -> (&'static [ValType], ValType) {
        (self.row().2, self.row().3)
    }
}

impl Assembler {
    pub fn routine(&mut self, routine: Routine, locals: &[Local]) {
        match routine {
            Routine::Truncate => self.truncate_to_int32(),
            Routine::Purify => self.purify(),
            Routine::IsOld => self.is_old(),
            Routine::IsInterrupted => self.is_interrupted(),
            Routine::IsExactly => self.is_exactly(locals[0], locals[1]),
            Routine::Remainder => self.remainder(locals[0], locals[1]),
            Routine::IsTruthy(known) => self.is_truthy(locals[0], known),
            Routine::StringsEqual => self.strings_equal(locals[0], locals[1]),
            Routine::CharCodeAt => self.char_code_at(locals[0], locals[1]),
            Routine::LoadShared(table) => self.load_shared(locals[0], locals[1], table),
        }
    }
}
