//! The runtime's view of a parsed source text. Only the front end knows what is behind it.

use crate::{Bytecode, FunctionIndex, FunctionTemplate, Span};
use std::any::Any;

/// Why some source cannot run: bad syntax, or something that the engine refuses by name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SyntaxError {
    pub message: String,
    pub span: Span,
}

pub trait ParsedScript: Any {
    fn source(&self) -> &str;

    /// The function whose body is the script's top level.
    fn top_level(&self) -> FunctionIndex;

    /// A function declared at the top level. This is how built-ins written in JavaScript are found.
    fn declared_function(&self, name: &str) -> Option<FunctionIndex>;

    fn template(&self, function: FunctionIndex) -> FunctionTemplate;

    /// Generates a function's bytecode, with its feedback slots assigned.
    fn generate(&self, function: FunctionIndex) -> Result<Bytecode, SyntaxError>;

    /// Roughly the bytes that the syntax tree holds on to.
    fn size(&self) -> usize;
}
