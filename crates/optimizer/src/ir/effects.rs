//! What each operation does besides computing its result. Passes ask this, and so hold no lists of operations.

use super::{Checks, Graph, NodeId, Op, Probe};
use contract::HelperClass;

/// A part of the heap. Accesses to different regions never touch the same bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Region(u8);

impl Region {
    /// Written only while its cell is being made.
    pub const IMMUTABLE: Region = Region(0);
    pub const SHAPE: Region = Region(1);
    /// An object's pointers to its slots and its elements.
    pub const STORAGE: Region = Region(2);
    pub const LENGTH: Region = Region(3);
    pub const ELEMENT: Region = Region(4);
    pub const TYPED_ELEMENT: Region = Region(5);
    /// The length and data of typed arrays, and the engine's own state. Only the runtime writes these.
    pub const RUNTIME: Region = Region(6);
    pub const COROUTINE: Region = Region(7);
    const FIXED: [&str; 8] = ["immutable", "shape", "storage", "length", "element", "bytes", "runtime", "coroutine"];

    /// The region of the nth distinct property name, variable or global. Past 56 they share, which is only cautious.
    pub fn named(index: usize) -> Region {
        Region((Self::FIXED.len() + index % (64 - Self::FIXED.len())) as u8)
    }

    pub fn fixed_name(self) -> Option<&'static str> {
        Self::FIXED.get(usize::from(self.0)).copied()
    }

    pub const fn set(self) -> Regions {
        Regions(1 << self.0 & Regions::ALL.0)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Regions(u64);

impl Regions {
    pub const NONE: Regions = Regions(0);
    /// All that can change.
    pub const ALL: Regions = Regions(!1);

    pub fn intersects(self, other: Regions) -> bool {
        self.0 & other.0 != 0
    }

    pub const fn with(self, other: Regions) -> Regions {
        Regions(self.0 | other.0)
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Effects {
    pub reads: Regions,
    pub writes: Regions,
    /// It may leave optimized code, so it has a frame state.
    pub exits: bool,
    /// The collector may run, and an exception may be thrown.
    pub safepoint: bool,
    /// Each execution may make a new cell.
    pub allocates: bool,
    /// It means something only where it stands, so it is neither moved nor merged with another.
    pub pinned: bool,
    /// It stays even if nothing uses its result.
    pub required: bool,
}

impl Effects {
    /// Whether running it once is as good as running it twice, while nothing that it reads changes.
    pub fn is_repeatable(self) -> bool {
        self.writes == Regions::NONE && !self.safepoint && !self.allocates && !self.pinned
    }
}

impl Graph {
    pub fn written_by(&self, nodes: &[NodeId]) -> Regions {
        nodes.iter().fold(Regions::NONE, |writes, &id| writes.with(self[id].op.effects().writes))
    }
}

impl Op {
    pub fn effects(self) -> Effects {
        let pure = Effects::default();
        let guard = Effects { exits: true, required: true, ..pure };
        let write = |writes| Effects { writes, required: true, ..pure };
        let call = Effects { reads: Regions::ALL, safepoint: true, allocates: true, ..write(Regions::ALL) };
        match self {
            Op::Constant(_)
            | Op::Arithmetic(_, Checks { overflow: false, minus_zero: false })
            | Op::Cast
            | Op::Rounded
            | Op::TrustShape(_)
            | Op::Int32(_)
            | Op::Float64(_)
            | Op::Float64Unary(_)
            | Op::CountLeadingZeros
            | Op::Uint32ToFloat64
            | Op::TruncateToInt32
            | Op::Compare(..)
            | Op::Same
            | Op::StrictEqual
            | Op::HasType(_)
            | Op::HasKind(..)
            | Op::ToBoolean
            | Op::Not
            | Op::Select
            | Op::HoleToUndefined
            | Op::CharCodeAt => pure,
            Op::Parameter(_) | Op::Phi | Op::Narrow | Op::AssumeShape(_) | Op::Threw => {
                Effects { pinned: true, ..pure }
            }
            Op::CheckType(_) | Op::CheckWhole | Op::CheckBounds | Op::Check(..) | Op::ToFloat64 { .. } => guard,
            Op::CheckShape(_) | Op::InheritsFrom => Effects { reads: Region::SHAPE.set(), ..guard },
            Op::CheckValid | Op::CountTurn => Effects { pinned: true, ..guard },
            Op::Arithmetic(..) => Effects { exits: true, ..pure },
            Op::Load(field) => Effects { reads: field.region.set(), ..pure },
            Op::Store(field) => Effects { pinned: true, ..write(field.region.set()) },
            Op::LoadShared => Effects { reads: Regions::ALL, ..pure },
            Op::LoadTyped(_) => Effects { reads: Region::TYPED_ELEMENT.set(), ..pure },
            Op::StoreTyped(_) => write(Region::TYPED_ELEMENT.set()),
            Op::Allocate { .. } | Op::CoerceThis => Effects { allocates: true, ..pure },
            Op::WriteBarrier => Effects { pinned: true, required: true, ..pure },
            Op::Probe(Probe::Observe, _) => Effects { reads: Regions::ALL, pinned: true, required: true, ..pure },
            Op::Probe(..) => Effects { pinned: true, required: true, ..pure },
            Op::Poll => Effects { safepoint: true, required: true, ..pure },
            Op::Call(..) => call,
            Op::Helper(helper) => match helper.class() {
                HelperClass::Pure => pure,
                HelperClass::Reads => Effects { reads: Regions::ALL, ..pure },
                HelperClass::Allocates => Effects { reads: Regions::ALL, allocates: true, ..pure },
                HelperClass::Internal => Effects { allocates: true, required: true, ..pure },
                HelperClass::Grows => Effects { allocates: true, ..write(Region::STORAGE.set()) },
                HelperClass::Writes => Effects { safepoint: false, ..call },
                HelperClass::Reshapes => Effects { writes: Region::SHAPE.set().with(Region::ELEMENT.set()), ..call },
                HelperClass::Runs => call,
            },
        }
    }
}
