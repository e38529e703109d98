//! What all tiers count under `--profile`, and where.
//!
//! The feedback vector of a user's function then goes on with one *probe* for each instruction. Lower tiers show every
//! operand to the profiler. Optimized code does so only where feedback leaves the type open. Elsewhere a guard has
//! settled it, and the code just adds one to a word of the probe.
//!
//! A built-in that is written in JavaScript has a single word there instead, for the turns of its loops.

use crate::{Seen, TargetState, Types};
use bytecode::{Bytecode, Instruction, Offset, Register, Rhs, SlotKind};
use events::CacheState;

/// The words of a probe.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ProbeWord {
    /// Executions with the one type, shape or target that the site's feedback had.
    Steady,
    /// Executions on which the code knew more than the feedback, and had nothing to look at.
    Unseen,
    /// These two are the profiler's own.
    Site,
    Function,
}

pub const PROBE_WORDS: u32 = 4;

/// A loop or function in optimized code lets the profiler report whenever these bits of its count are zero.
pub const TICK_MASK: u32 = 0xFFFF;

/// In words from the start of the feedback vector.
pub fn probe_index(bytecode: &Bytecode, offset: Offset) -> u32 {
    bytecode.feedback_words + offset.0 * PROBE_WORDS
}

/// Moves, loads of variables and plain jumps are too cheap to count.
pub fn is_probed(instruction: &Instruction) -> bool {
    use Instruction::*;
    let is_costly = matches!(
        instruction,
        JumpLoop { .. }
            | Return { .. }
            | Throw { .. }
            | DeleteProperty { .. }
            | AppendElement { .. }
            | CreateClosure { .. }
            | CreateArguments { .. }
            | CreateRestParameter { .. }
            | ForInPrepare { .. }
            | ForInNext { .. }
    );
    is_costly || instruction.slot().is_some_and(|slot| slot.0 != SlotKind::Global)
}

/// What the profiler looks at: an operator's operands, a receiver and its key, or a callee.
pub fn probed_operands(instruction: &Instruction) -> Option<(Register, Option<Rhs>)> {
    use Instruction::*;
    match *instruction {
        GetNamedProperty { object, .. }
        | SetNamedProperty { object, .. }
        | DefineNamedProperty { object, .. }
        | GetSuperProperty { object, .. }
        | JumpIfPlainArray { value: object, .. } => Some((object, None)),
        GetKeyedProperty { object, key, .. }
        | SetKeyedProperty { object, key, .. }
        | DefineKeyedProperty { object, key, .. }
        | TestIn { object, key, .. } => Some((object, Some(Rhs::Register(key)))),
        CallProperty { callee, .. }
        | CallUndefinedReceiver { callee, .. }
        | CallWithSpread { callee, .. }
        | Construct { callee, .. }
        | ConstructWithSpread { callee, .. }
        | TestInstanceOf { constructor: callee, .. } => Some((callee, None)),
        _ => (instruction.as_binary().map(|binary| (binary.lhs, Some(binary.rhs))))
            .or_else(|| instruction.as_comparison().map(|comparison| (comparison.lhs, Some(comparison.rhs))))
            .or_else(|| instruction.as_unary().map(|unary| (unary.src, None))),
    }
}

impl Types {
    /// Whether the operator has met one type only, and its optimized code would admit no other.
    pub fn is_steady(self) -> bool {
        [Types::SMI, Types::STRING, Types::BIGINT, Types::SYMBOL, Types::OBJECT].contains(&self)
    }

    pub fn is_numeric(self) -> bool {
        (Types::SMI | Types::DOUBLE | Types::DOUBLE_RESULT).contains(self)
    }
}

/// Whether each execution of a property access is like the last. Not if some of its reads find no element.
pub fn is_steady_access(instruction: &Instruction, state: CacheState, seen: Seen) -> bool {
    let may_miss = matches!(instruction, Instruction::GetKeyedProperty { .. });
    state == CacheState::Monomorphic && !(may_miss && seen.intersects(Seen::OUT_OF_BOUNDS | Seen::HOLE))
}

impl TargetState {
    pub fn is_steady(self) -> bool {
        matches!(self, TargetState::Exact | TargetState::AnyClosure)
    }
}
