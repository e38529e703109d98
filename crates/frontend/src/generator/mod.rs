//! Writes the bytecode of one function.
//!
//! Registers are handed out like a stack: a scope's variables first, then the temporaries of the expression being
//! compiled. An expression is told where its result should go, so `x = a + b` is one instruction.
//!
//! **The rule for destinations:** if the destination is a variable, it is written once, last. The expression may still
//! read the old value, or throw and leave the old value to a `catch`.

mod assignment;
mod builder;
mod calls;
mod classes;
mod control;
mod coroutines;
mod expressions;
mod function;
mod iteration;
mod literals;
mod operators;
mod patterns;
mod statements;
mod typescript;
mod variables;

pub use coroutines::ResumeMode;
pub use literals::MethodKind;

use crate::errors::error;
use crate::scope::{Analysis, Function, ScopeId, VariableId};
use builder::{Builder, Label};
use bytecode::{Bytecode, FeedbackSlot, FunctionIndex, Register, SyntaxError};
use rustc_hash::FxHashMap;
use std::ops::{Deref, DerefMut};

/// Every instruction's feedback slot, until the finished function lays them out.
const SLOT: FeedbackSlot = FeedbackSlot(0);

/// Where an expression's result must go. Nothing leaves the choice to the expression.
type Destination = Option<Register>;

struct Generator<'g, 'a> {
    builder: Builder<'a>,
    analysis: &'g Analysis<'a>,
    source: &'a str,
    function: &'g Function<'a>,
    is_self_hosted: bool,
    scope: ScopeId,
    /// The register with the innermost context.
    context: Register,
    contexts: FxHashMap<ScopeId, Register>,
    registers: FxHashMap<VariableId, Register>,
    /// The variable that each register holds, if any.
    owners: Vec<Option<VariableId>>,
    controls: Vec<control::Control<'a>>,
    /// Where `?.` jumps to.
    short_circuit: Option<Label>,
    /// In `eval`, the value of the last statement.
    completion: Option<Register>,
    /// The list that `using` adds to.
    resources: Option<Register>,
    coroutine: Option<coroutines::Coroutine>,
}

impl<'a> Deref for Generator<'_, 'a> {
    type Target = Builder<'a>;
    fn deref(&self) -> &Builder<'a> {
        &self.builder
    }
}

impl<'a> DerefMut for Generator<'_, 'a> {
    fn deref_mut(&mut self) -> &mut Builder<'a> {
        &mut self.builder
    }
}

pub fn generate<'a>(
    analysis: &Analysis<'a>,
    source: &'a str,
    index: FunctionIndex,
    is_self_hosted: bool,
) -> Result<Bytecode, SyntaxError> {
    let function = &analysis[index];
    let parameter_count = function.node.parameters().map_or(0, |parameters| parameters.items.len());
    let is_module = index == crate::scope::TOP_LEVEL && analysis.module.is_some();
    let too_large = || error("The function is too large: it needs more than 65,000 registers", function.name_span);
    let mut generator = Generator {
        builder: Builder::new(parameter_count + usize::from(is_module), function.name_span).ok_or_else(too_large)?,
        analysis,
        source,
        function,
        is_self_hosted,
        scope: function.scope,
        context: Register::CONTEXT,
        contexts: FxHashMap::default(),
        registers: FxHashMap::default(),
        owners: Vec::new(),
        controls: Vec::new(),
        short_circuit: None,
        completion: None,
        resources: None,
        coroutine: None,
    };
    generator.function_body();
    generator.builder.finish().ok_or_else(too_large)
}
