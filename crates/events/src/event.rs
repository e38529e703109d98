//! Everything that a run can report.
//!
//! Events fire on transitions (a cache changes state, a tier changes), never on fast paths. Ids are sequence
//! numbers, so a program reports the same events on every run.

use crate::{Assumed, FrameRef, Guard, Invalidation, Profile};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Language {
    #[default]
    #[serde(rename = "js")]
    JavaScript,
    #[serde(rename = "ts")]
    TypeScript,
}

/// A range of source text, counted in UTF-16 code units as editors and V8 count.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Location {
    pub file: String,
    /// Counted from 1, as is `column`.
    pub line: u32,
    pub column: u32,
    pub start: u32,
    pub end: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FunctionRef {
    /// Shared by all closures of one function, like V8's `SharedFunctionInfo`.
    pub id: u32,
    /// Empty for anonymous functions and top-level code.
    pub name: String,
    /// Absent for a built-in that is written in JavaScript.
    pub location: Option<Location>,
}

impl FunctionRef {
    pub fn display_name(&self) -> &str {
        if self.name.is_empty() { "<anonymous>" } else { &self.name }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ShapeRef {
    pub id: u32,
    /// For instance `{x, y}` or `Array(PACKED_SMI_ELEMENTS)`.
    pub description: String,
    pub created_at: Option<Location>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ConsoleLevel {
    Log,
    Info,
    Warn,
    Error,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[repr(u8)]
pub enum CacheState {
    Uninitialized,
    Monomorphic,
    Polymorphic,
    Megamorphic,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum DeoptKind {
    /// A guard failed.
    Eager,
    /// Something else broke an assumption while this code was on the stack.
    Lazy,
}

/// One version of a function's optimized code.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CodeRef {
    /// V8's "opt id".
    pub id: u32,
    pub function: FunctionRef,
    /// The loop at which the code is entered, if it was compiled for on-stack replacement.
    pub osr_offset: Option<u32>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Deopt {
    pub kind: DeoptKind,
    /// In TurboFan's spelling.
    pub reason: String,
    pub code: CodeRef,
    pub bytecode_offset: u32,
    pub exit: u32,
    /// Where it happened, then each call through which that place was inlined.
    pub stack: Vec<Location>,
    /// What the guard wanted, in words.
    pub expected: Option<String>,
    /// What arrived, in words.
    pub actual: Option<String>,
    /// The line that created the shape that arrived, or that widened its elements.
    pub actual_origin: Option<Location>,
    /// Those three as data. Nothing for a lazy deopt, and for a site that had never run.
    pub guard: Option<Box<Guard>>,
    /// For a lazy deopt.
    pub invalidation: Option<Box<Invalidation>>,
    /// The call through which the code was entered.
    pub called_from: Option<Location>,
    /// The innermost first.
    pub frames: Vec<FrameRef>,
}

/// Why a run ended early.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum FailureKind {
    Syntax,
    Uncaught,
    /// The program went past one of the engine's limits.
    Limit,
    /// A bug in the engine.
    Crash,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Failure {
    pub kind: FailureKind,
    /// The whole report as Node prints it: for an error, its name, message and stack.
    pub text: String,
    pub location: Option<Location>,
    /// The line of source that `location` starts on.
    pub source_line: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "event", rename_all = "kebab-case")]
pub enum Event {
    /// Output of the program, without the final line break.
    Console {
        level: ConsoleLevel,
        text: String,
        location: Option<Location>,
    },
    Failed(Failure),
    /// Stands in for events that the host left out of a flood.
    Omitted {
        count: u64,
    },
    /// The function's first call. Only an observed run reports it.
    FunctionStarted {
        function: FunctionRef,
    },
    BytecodeGenerated {
        function: FunctionRef,
        listing: String,
    },
    CacheChanged {
        /// V8's name for the kind of site, such as `LoadIC`.
        cache: String,
        function: FunctionRef,
        location: Location,
        key: String,
        from: CacheState,
        to: CacheState,
        shape: ShapeRef,
        /// How the site now serves that shape, such as `field` or `prototype`.
        handler: String,
    },
    Shape(crate::ShapeEvent),
    ElementsWidened {
        from: String,
        to: String,
        location: Option<Location>,
    },
    BaselineCompiled {
        function: FunctionRef,
    },
    MarkedForOptimization {
        function: FunctionRef,
        reason: String,
    },
    CompileStarted {
        code: CodeRef,
    },
    /// `milliseconds` are the times to build the graph, to optimize and emit it, and to instantiate the module.
    CompileFinished {
        code: CodeRef,
        milliseconds: [f64; 3],
    },
    /// The optimizer's graph, after a pass that changed it.
    GraphPrinted {
        code: CodeRef,
        pass: String,
        listing: String,
    },
    InliningDecided {
        code: CodeRef,
        callee: FunctionRef,
        location: Location,
        /// Why the call was not inlined, if it was not.
        refusal: Option<String>,
    },
    /// A hot regular expression became a wasm module of this many bytes, for subjects in UTF-16 or else in Latin-1.
    RegexpCompiled {
        /// As in `/a+/g`. A long one is cut short.
        literal: String,
        is_wide: bool,
        bytes: u32,
        milliseconds: f64,
        location: Option<Location>,
    },
    CodePrinted {
        code: CodeRef,
        wat: String,
    },
    /// What a compilation read from the heap, for the inspector to compile it again. It may refer to earlier ones.
    CompileRecorded {
        snapshot: String,
    },
    OsrEntered {
        code: CodeRef,
    },
    Deoptimized(Deopt),
    /// `location` is the statement that broke the assumption.
    CodeInvalidated {
        code: CodeRef,
        reason: String,
        /// What the code took for granted, in words.
        assumed: Option<String>,
        /// The same as data.
        assumption: Option<Assumed>,
        location: Option<Location>,
    },
    /// The code was made for a function's only closure, and a second has appeared. That is no deopt: frames that are
    /// running it go on.
    CodeRetired {
        code: CodeRef,
    },
    OptimizationDisabled {
        function: FunctionRef,
        reason: String,
    },
    Collected {
        full: bool,
        bytes_before: u32,
        bytes_after: u32,
        /// The part of that which sources and syntax trees took at the latest full collection.
        syntax_bytes: u32,
        milliseconds: f64,
    },
    Profiled(Box<Profile>),
}

impl Event {
    /// These come in the same order with and without `--profile`, so counting them names a moment in both runs.
    pub fn is_milestone(&self) -> bool {
        match self {
            Event::Deoptimized(deopt) => deopt.kind == DeoptKind::Eager,
            other => matches!(other, Event::CompileFinished { .. } | Event::CodeInvalidated { .. }),
        }
    }
}
