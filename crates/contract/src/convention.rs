//! How compiled functions are called, and what they leave on the shadow stack.
//!
//! A function has one of two signatures, and returns a boxed value or `Value::THROWN`:
//!
//! ```text
//! (sp, callee, this, a0, a1, ...)   exactly its declared parameters, as wasm parameters
//! (sp, frame, count)                `frame` points at [callee, unused, this, new.target, a0, a1, ...]
//! ```
//!
//! Each function also has a table of entries, one for each signature that a caller might use. All but the entry for
//! its own signature lead to adapters, and so does that one until the function is optimized. So a call is a load and
//! a `call_indirect`, and changing tiers is a store.
//!
//! The collector cannot see wasm locals. Before a call, compiled code copies the references that it still needs to its
//! frame on the shadow stack, under the id of a [`Site`] that says where they are. Nothing moves, so nothing is read
//! back.
//!
//! ```text
//! sp -> | site id | outgoing frame ... | references ... | padding for what the host's own stack has spent |
//! ```

use crate::{Format, Place};
use bytecode::{Bytecode, Register};
use layout::Address;
use serde::{Deserialize, Serialize};

/// More parameters than this would not travel in machine registers anyway.
pub const MAX_DIRECT_ARGUMENTS: usize = 6;

/// Where a frame's outgoing arguments start.
pub const OUTGOING_FRAME: u32 = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Signature {
    Direct { arguments: u8 },
    InMemory,
}

impl Signature {
    pub const COUNT: usize = MAX_DIRECT_ARGUMENTS + 2;

    /// The signature of a function's own code.
    pub fn of(bytecode: &Bytecode) -> Signature {
        if bytecode.needs().is_empty() {
            Signature::passing(bytecode.parameter_count.into())
        } else {
            Signature::InMemory
        }
    }

    pub fn passing(arguments: usize) -> Signature {
        if arguments <= MAX_DIRECT_ARGUMENTS {
            Signature::Direct { arguments: arguments as u8 }
        } else {
            Signature::InMemory
        }
    }

    /// Its place in a table of entries.
    pub fn index(self) -> usize {
        match self {
            Signature::Direct { arguments } => arguments.into(),
            Signature::InMemory => Signature::COUNT - 1,
        }
    }
}

/// The bytes from the start of a frame in memory to one of its registers.
pub const fn register_offset(register: Register) -> u32 {
    register.0 as u32 * 8
}

/// A call in compiled code, as the collector and stack traces see it.
#[derive(Clone, Debug)]
pub struct Site {
    pub place: Place,
    /// Byte offsets from the stack pointer.
    pub references: Box<[(u32, Format)]>,
}

/// Where generated code finds the engine.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Linkage {
    /// The first argument of helpers.
    pub vm: Address,
    /// The heap's [`layout::Shared`].
    pub shared: Address,
    /// The bytes from a function info to its table of entries.
    pub entries_offset: u32,
    /// The table indices of the adapters, which can call any object.
    pub adapters: [u32; Signature::COUNT],
    /// A word that points at the buffer in which exits save values.
    pub exit_buffer: Address,
    /// A byte that is set when this code is invalidated.
    pub invalidated: Address,
    /// What this code's exits pass to `Helper::Deoptimize`.
    pub code: u32,
    /// The id of this code's first [`Site`].
    pub first_site: u32,
    /// Under `--profile`, a word that points at the probe of the running instruction. Otherwise null.
    pub running_probe: Address,
}

/// What a call costs a function's budget beyond its instructions. A budget has as much for each run that it allows, so
/// a function that a loop calls on each turn is hot before the loop is.
pub const CALL_COST: u32 = 40;

/// What a baseline body returns when the interpreter is to go on from the frame's instruction.
pub const HANDED_BACK: layout::Value = layout::Value::tagged(layout::Tag::Special, 2);

/// What `Helper::Step` returns if the instruction did not just go on to the next.
pub const STEP_THREW: u32 = 1;
pub const STEP_JUMPED: u32 = 2;

/// The byte offsets in an interpreted frame, and where the newest one is, for baseline code.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct FrameLayout {
    pub caller: u32,
    pub end: u32,
    pub pc: u32,
    pub code: u32,
    pub info: u32,
    /// The offset and contents of the word that says that the frame's result goes to compiled code.
    pub entry_flags: (u32, u32),
    pub registers: u32,
    pub newest_frame: Address,
    pub registers_end: Address,
    /// The record on the shadow stack that stands for the frame. It starts with its tag and size, and its
    /// payload is the frame before.
    pub record_tag: u32,
    pub record_payload: u32,
    pub record_size: u32,
}
