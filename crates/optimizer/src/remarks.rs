//! Why each pass acted, or did not.
//!
//! A pass names a node, a row of the table below, and often a second node that is the cause: the call through which an
//! object escapes, or the store that spoils a load. Nothing is recorded unless someone has asked.

use crate::ir::{Graph, NodeId};
use contract::Place;

macro_rules! passes {
    ($($pass:ident $name:literal { $($verdict:ident $why:ident: $text:literal,)* })*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Pass { $($pass,)* }

        impl Pass {
            pub const ALL: &[Pass] = &[$(Pass::$pass,)*];

            pub fn name(self) -> &'static str {
                match self { $(Pass::$pass => $name,)* }
            }
        }

        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Why { $($($why,)*)* }

        impl Why {
            pub const ALL: &[Why] = &[$($(Why::$why,)*)*];

            /// A key for translations.
            pub fn name(self) -> &'static str {
                match self { $($(Why::$why => stringify!($why),)*)* }
            }

            pub fn text(self) -> &'static str {
                match self { $($(Why::$why => $text,)*)* }
            }

            /// The builder inlines, folds and remembers loads as it goes, so their remarks also come with its graph.
            pub fn pass(self) -> Pass {
                match self { $($(Why::$why => Pass::$pass,)*)* }
            }

            pub fn acted(self) -> bool {
                match self { $($(Why::$why => passes!(@$verdict),)*)* }
            }
        }
    };
    (@acted) => { true };
    (@declined) => { false };
}

passes! {
    GraphBuilding "graph building" {}
    Inlining "inlining" {
        acted Inlined: "it is small enough, and the call is common",
        declined InliningOff: "inlining is off",
        declined NeverOptimized: "it is never optimized",
        declined HardlyRun: "it has hardly run",
        declined TooLarge: "it is too large",
        declined OverBudget: "the caller has used up its budget",
        declined TooDeep: "the calls nest too deeply",
        declined Recursive: "it is recursive",
        declined RareCall: "the call is rare",
        declined Suspends: "it can suspend",
    }
    Representations "representation selection" {
        acted HeldAsWord: "it has one type on every path, so it needs no tag",
        acted HeldAsFloat: "it is a number on every path, so it is held as a float",
        acted CheckedOnEntry: "the loop keeps it a number, so it is checked once on the way in",
        declined StaysBoxed: "it may have several types, so it stays boxed",
    }
    Folding "constant folding" {
        acted Computed: "its result is known",
        acted AlwaysPasses: "what is known of the value already passes this check",
        acted Simplified: "something simpler gives the same result",
        acted BranchDecided: "the condition is known, so the other way is removed",
        declined TypeUnknown: "the value may have another type",
    }
    ValueNumbering "value numbering" {
        acted Repeated: "the same was computed before",
        declined ComputedElsewhere: "the same was computed before, but not on every path to here",
    }
    LoadElimination "load elimination" {
        acted ValueKnown: "the value in memory is known",
        acted ShapeKnown: "the shape is known",
        declined StoreBetween: "a store may have changed it",
        declined CallBetween: "a call may have changed it",
        declined KnownElsewhere: "it is not known to be the same on every path to here",
        declined TooManyFacts: "too much else was read since",
    }
    Hoisting "hoisting" {
        acted Hoisted: "it is the same on every turn",
        declined InputChanges: "an input is computed inside the loop",
        declined LoopWrites: "the loop may change what it reads",
        declined NotEveryTurn: "it does not run on every turn",
        declined FailedOutside: "it has failed outside its loop before",
    }
    DeadCode "dead code elimination" {
        acted Unused: "nothing uses it",
        declined KeptForExit: "only a deoptimization would use it",
    }
    Escape "escape analysis" {
        acted NeverEscapes: "nothing else sees it",
        declined Returned: "it is returned",
        declined PassedToCall: "it is passed to a call",
        declined StoredOutside: "it is stored in something that stays",
        declined StorageStays: "its storage stays",
        declined VariableIndex: "it is accessed at an index that is not constant",
        declined Merged: "it meets another value where paths join",
        declined NeedsAddress: "an operation needs the real thing",
        declined ReadBack: "it is read back from another allocation",
        declined GaveUp: "the analysis could not follow all that happens to it",
    }
    Truncation "truncation" {
        acted Wraps: "only the low 32 bits are used",
        acted ZeroSignUnseen: "nothing tells minus zero from zero here",
        acted BackToIntegers: "integer arithmetic gives the same low 32 bits",
        declined WholeResultUsed: "the whole result is used",
        declined ExitNeedsResult: "a deoptimization would need the whole result",
        declined MayRound: "the exact result may be a fraction or pass 2^53",
    }
    Ranges "range analysis" {
        acted CannotOverflow: "the result always fits in an int32",
        acted NeverMinusZero: "the result is never minus zero",
        acted InBounds: "the index is always in bounds",
        declined MayOverflow: "the result may not be an int32",
        declined MayBeMinusZero: "the result may be minus zero",
        declined MayBeNegative: "the index may be negative",
        declined MayPassEnd: "the index is not known to be below the length",
    }
    StoreElimination "store elimination" {
        acted Overwritten: "it is overwritten before anything can look",
        declined SeenFirst: "something may look before it is overwritten",
    }
    Barriers "barrier elimination" {
        acted StillYoung: "no collection can have run since the holder was made",
        acted NothingAllocated: "the loop allocates nothing",
        declined MayBeOld: "the holder may have survived a collection",
        declined LoopAllocates: "the loop may allocate",
    }
    Lowering "lowering" {}
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Record {
    pub why: Why,
    pub node: NodeId,
    pub cause: Option<NodeId>,
}

impl Graph {
    /// Whether remarks are wanted. Work that only serves them asks this first, and must never change the graph.
    pub fn explains(&self) -> bool {
        self.remarks.is_some()
    }

    pub fn remark(&self, why: Why, node: NodeId, cause: Option<NodeId>) {
        if let Some(remarks) = &self.remarks {
            remarks.borrow_mut().push(Record { why, node, cause });
        }
    }

    pub fn decide_inlining(&mut self, place: Place, callee: layout::Address, why: Why) {
        self.inlining.push(contract::InliningDecision { place, callee, refusal: (!why.acted()).then(|| why.text()) });
        if self.explains() {
            self.inlining_reasons.push(why);
        }
    }
}
