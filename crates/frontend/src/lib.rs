//! From source text to bytecode.
//!
//! 1. oxc parses the text into a syntax tree, and finds its early errors (`script`).
//! 2. One walk over the whole tree decides where each variable lives (`analysis`, which fills in `scope`).
//! 3. When a function is first called, a walk over just that function writes its bytecode (`generator`).
//!
//! TypeScript is compiled from the same tree, so every position is one in the user's own source.
#![forbid(unsafe_code)]

mod analysis;
mod erase;
mod errors;
mod flatten;
mod generator;
mod limits;
pub mod module;
mod outline;
mod scope;
mod script;
mod surrogates;
mod syntax;

pub use erase::Erased;
pub use generator::{MethodKind, ResumeMode};
pub use limits::was_descending;
pub use outline::SyntaxNode;
pub use script::{Goal, ParseOptions, Script, parse, parse_dynamic_function, parse_eval};
pub use surrogates::DynamicSource;
