//! Running a compiler again, long after the heap that it looked at is gone.
//!
//! ```js
//! const area = (r) => r.w * r.h;
//! while (Date.now() < end) area(Math.random() < 1e-6 ? circle : square);
//! ```
//!
//! To show the graph that `area` was compiled from, the engine could keep every graph, which would slow each run down
//! for a pane that few open. Or the page could run the program again, and get another graph. But a compiler is a pure
//! function of what its [`contract::Oracle`] answers. So the engine keeps only those answers, in order, and whoever
//! wants the graph plays them back to the same compiler.
//!
//! The invariant: a replay makes the very bytes that the engine ran, which [`Snapshot::made`] checks.
#![forbid(unsafe_code)]

mod tape;

pub use tape::{Feedback, Recorder, Replay};

use base64::prelude::{BASE64_STANDARD, Engine};
use bytecode::{Bytecode, FunctionIndex, Offset};
use contract::{FrameLayout, Linkage};
use layout::{Address, Value};
use serde::{Deserialize, Serialize};
use std::hash::BuildHasher;
use std::rc::Rc;

/// What the compilers were told to do.
#[derive(Serialize, Deserialize)]
pub enum Subject {
    Optimized {
        /// The id in the compilation's other events.
        code: u32,
        function: Address,
        closure: Option<Address>,
        /// Where a running function enters, and whether that is a loop's start rather than the end of a `Suspend`.
        midway: Option<(Offset, bool)>,
        name: String,
        flags: Vec<String>,
    },
    Baseline {
        functions: Vec<BaselineFunction>,
        layout: FrameLayout,
    },
}

#[derive(Serialize, Deserialize)]
pub struct BaselineFunction {
    pub name: String,
    pub info: Address,
    pub code: Address,
    pub instructions: Address,
    pub budget: Address,
}

/// What never changes about a function. Only the first snapshot of a run that needs it has it.
#[derive(Serialize, Deserialize)]
pub struct Function {
    /// The id in events.
    pub id: u32,
    pub name: String,
    /// The script's name and the function's place in it. A built-in has neither.
    pub source: Option<(String, FunctionIndex)>,
    pub bytecode: Rc<Bytecode>,
}

/// The oracle's part of a snapshot.
#[derive(Default, Serialize, Deserialize)]
pub struct Answers {
    #[serde(serialize_with = "in_one_piece")]
    tape: Vec<u8>,
    lists: Vec<Vec<Value>>,
    descriptions: Vec<(Value, String)>,
    /// The id of each function that was asked about, by the address of its info.
    pub functions: Vec<(Address, u32)>,
}

/// Postcard writes the same either way.
fn in_one_piece<S: serde::Serializer>(bytes: &[u8], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_bytes(bytes)
}

/// One compilation. The format is private to one build.
#[derive(Serialize, Deserialize)]
pub struct Snapshot {
    pub subject: Subject,
    pub linkage: Linkage,
    pub answers: Answers,
    pub new_functions: Vec<Function>,
    /// The [`digest`] of the module that the engine ran.
    pub digest: u64,
}

pub fn digest(wasm: &[u8]) -> u64 {
    rustc_hash::FxBuildHasher.hash_one(wasm)
}

impl Snapshot {
    pub fn encode(&self) -> String {
        BASE64_STANDARD.encode(postcard::to_vec(self).expect("a snapshot is plain data"))
    }

    pub fn decode(text: &str) -> Option<Snapshot> {
        postcard::from_bytes(&BASE64_STANDARD.decode(text).ok()?).ok()
    }

    /// Whether this is the module that the engine ran.
    pub fn made(&self, wasm: &[u8]) -> bool {
        digest(wasm) == self.digest
    }
}
