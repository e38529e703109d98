//! What the front end produces for one function: a cheap template up front, and bytecode at its first call.

use crate::{FeedbackSlot, Instruction, Offset, Register, SlotKind};
use bitflags::bitflags;
use serde::{Deserialize, Serialize};

/// A range of a script's source, in UTF-8 bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Span {
    pub start: u32,
    pub end: u32,
}

/// Which of a script's functions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct FunctionIndex(pub u32);

/// A JavaScript string, which need not be valid Unicode.
pub type Text = Box<[u16]>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum FunctionKind {
    /// The top level of a script, module or `eval`.
    TopLevel,
    /// A `function`: it can be called and constructed.
    Normal,
    /// An arrow, method, accessor or field initializer: it has no `prototype`, and cannot be constructed.
    Method,
    /// Class constructors throw by themselves when `new.target` is undefined. They start with no `prototype`.
    BaseConstructor,
    DerivedConstructor,
    Generator,
    Async,
    AsyncGenerator,
}

impl FunctionKind {
    pub fn is_constructor(self) -> bool {
        matches!(self, Self::Normal | Self::BaseConstructor | Self::DerivedConstructor)
    }
}

/// What making a closure needs to know, before the function has bytecode.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FunctionTemplate {
    /// The `name` property.
    pub name: Text,
    /// What logs and stack traces call a function with no name, such as `Point.prototype.add`.
    pub inferred_name: Option<Box<str>>,
    pub kind: FunctionKind,
    pub strict: bool,
    /// The `length` property.
    pub length: u16,
    /// How many properties the function seems to give `this`, which sizes the first objects that it constructs.
    pub expected_properties: u16,
    /// The text that `toString` returns.
    pub span: Span,
    /// What to select in an editor to point at the function: its name, or its first token.
    pub name_span: Span,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Constant {
    Number(f64),
    String(Text),
    /// Decimal digits, after a minus sign if negative.
    BigInt(Box<str>),
    /// The name of a property of `Symbol`, such as `iterator`.
    WellKnownSymbol(Box<str>),
    Function(FunctionIndex),
    /// The leading keys of an object literal, all distinct and none an array index, and how many properties the
    /// whole literal has.
    ObjectKeys {
        keys: Box<[Text]>,
        capacity: u32,
    },
    /// Numbers and strings for `CreateConstantArray`. `LoadConstant` gives them as one shared array, for internal
    /// functions to read.
    List(Box<[Constant]>),
    /// The frozen array that a tagged template passes to its tag.
    TemplateObject {
        cooked: Box<[Option<Text>]>,
        raw: Box<[Text]>,
    },
}

/// If an instruction in `start..end` throws, the exception goes to `exception` and execution to `target`, which is
/// at or after `end`. Nothing but an exception reaches `target`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Handler {
    pub start: Offset,
    pub end: Offset,
    pub target: Offset,
    pub exception: Register,
}

/// Where a variable is kept while the instructions in `start..end` run. Only explanations use it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct NamedVariable {
    pub name: Box<str>,
    pub register: Register,
    /// If closures capture the variable, the register holds a context, and this is the variable's slot.
    pub slot: Option<u32>,
    pub start: Offset,
    pub end: Offset,
}

/// The forward targets of a `Switch`, for the values from `first` up.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct JumpTable {
    pub first: i32,
    pub targets: Vec<Offset>,
}

bitflags! {
    /// What a function's code needs from its caller, beyond its declared parameters.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Needs: u8 {
        /// It has `arguments` or a rest parameter.
        const ALL_ARGUMENTS = 1;
        const NEW_TARGET = 2;
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Bytecode {
    pub instructions: Vec<Instruction>,
    /// For each instruction, the source that it came from. The span starts where V8 would point: at the operator of
    /// `a + b`, at the name in `a.b` and `a.b()`.
    pub spans: Vec<Span>,
    /// For calls and constructs, in order of offset, the callee expression that "... is not a function" quotes.
    pub callee_spans: Vec<(Offset, Span)>,
    pub constants: Vec<Constant>,
    /// Inner handlers come before those around them.
    pub handlers: Vec<Handler>,
    pub jump_tables: Vec<JumpTable>,
    /// Those of outer scopes come first.
    pub variables: Vec<NamedVariable>,
    /// Declared parameters, not counting a rest parameter.
    pub parameter_count: u16,
    /// All registers, the fixed ones and parameters included.
    pub register_count: u16,
    /// The size of the feedback vector.
    pub feedback_words: u32,
}

impl Bytecode {
    /// Lays out the feedback vector.
    pub fn assign_slots(&mut self) {
        self.feedback_words = 0;
        for (kind, slot) in self.instructions.iter_mut().filter_map(Instruction::slot_mut) {
            *slot = FeedbackSlot(self.feedback_words);
            self.feedback_words += kind.words();
        }
    }

    pub fn slots(&self) -> impl Iterator<Item = (SlotKind, FeedbackSlot)> {
        self.instructions.iter().filter_map(|instruction| instruction.slot())
    }

    pub fn handler_at(&self, offset: Offset) -> Option<&Handler> {
        self.handlers.iter().find(|handler| (handler.start..handler.end).contains(&offset))
    }

    /// Where execution can go after the instruction at `offset`, exceptions aside.
    pub fn successors(&self, offset: Offset) -> impl Iterator<Item = Offset> {
        let next = self.instructions[offset.index()].falls_through().then(|| offset.next());
        next.into_iter().chain(self.jump_targets(offset))
    }

    pub fn jump_targets(&self, offset: Offset) -> impl Iterator<Item = Offset> {
        let instruction = self.instructions[offset.index()];
        let table = match instruction {
            Instruction::Switch { table, .. } => &self.jump_tables[table as usize].targets[..],
            _ => &[],
        };
        instruction.target().into_iter().chain(table.iter().copied())
    }

    pub fn needs(&self) -> Needs {
        use crate::Operand::{Read, ReadList};
        let mut needs = Needs::empty();
        for instruction in &self.instructions {
            if let Instruction::CreateArguments { .. } | Instruction::CreateRestParameter { .. } = instruction {
                needs |= Needs::ALL_ARGUMENTS;
            }
            instruction.for_each_operand(&mut |operand| match operand {
                Read(Register::NEW_TARGET) => needs |= Needs::NEW_TARGET,
                ReadList(list) if list.iter().any(|r| r == Register::NEW_TARGET) => needs |= Needs::NEW_TARGET,
                _ => {}
            });
        }
        needs
    }
}
