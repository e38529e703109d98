//! One function's instructions, with labels in place of branch depths.

use contract::{Helper, Linkage, Signature};
use wasm_encoder::{BlockType, BranchHint, InstructionSink, MemArg, ValType};

pub type Local = u32;

/// An open block or loop.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Label(i32);

impl Label {
    /// A block around the whole body, counted from the innermost. These are opened afterwards, by
    /// [`Assembler::prepend`], so their number need not be known while the body is written.
    pub fn around_body(index: u32) -> Label {
        Label(-1 - index as i32)
    }
}

/// Byte offsets in order, each with the compiler's name for what the instructions from there on come from.
pub type Marks = Vec<(u32, Option<u32>)>;

/// A memory operand. Alignment is only a hint, and no host uses it.
pub fn at(offset: u32) -> MemArg {
    MemArg { offset: offset.into(), align: 0, target: Default::default(), ordering: None }
}

#[derive(Default)]
pub(crate) struct Instructions {
    pub bytes: Vec<u8>,
    pub hints: Vec<BranchHint>,
    /// Where it names a function of this module, and which. Their indices follow the imports', so they are known last.
    pub own_calls: Vec<(usize, u32)>,
    pub marks: Marks,
}

pub(crate) struct Finished {
    pub name: String,
    pub signature: Signature,
    pub locals: Vec<ValType>,
    pub instructions: Instructions,
}

pub struct Assembler {
    pub linkage: Linkage,
    pub(crate) signature: Signature,
    pub(crate) instructions: Instructions,
    pub(crate) locals: Vec<ValType>,
    pub(crate) types: Vec<(Vec<ValType>, Vec<ValType>)>,
    pub(crate) imports: Vec<Helper>,
    /// The table is imported only if it is used, because V8 updates every module that has it when it grows.
    pub(crate) uses_table: bool,
    pub(crate) finished: Vec<Finished>,
    /// Whether a float may be a NaN with a payload of the program's choosing, which must never be boxed as it is.
    pub impure_floats: bool,
    spare: Vec<Local>,
    depth: i32,
}

impl Assembler {
    /// A module whose first function is begun.
    pub fn new(signature: Signature, linkage: Linkage) -> Assembler {
        let mut asm = Assembler::empty(linkage);
        asm.begin_function(signature);
        asm
    }

    pub fn empty(linkage: Linkage) -> Assembler {
        Assembler {
            linkage,
            signature: Signature::InMemory,
            instructions: Instructions::default(),
            locals: Vec::new(),
            finished: Vec::new(),
            types: Vec::new(),
            imports: Vec::new(),
            uses_table: false,
            impure_floats: false,
            spare: Vec::new(),
            depth: 0,
        }
    }

    pub fn begin_function(&mut self, signature: Signature) {
        (self.signature, self.locals) = (signature, crate::calls::parameters(signature));
        self.spare.clear();
    }

    /// Returns the function's number, which is also the name of its export. Host profilers show it as `name`.
    pub fn end_function(&mut self, name: &str) -> u32 {
        let (locals, instructions) = (std::mem::take(&mut self.locals), std::mem::take(&mut self.instructions));
        self.finished.push(Finished { name: name.into(), signature: self.signature, locals, instructions });
        self.finished.len() as u32 - 1
    }

    /// For instructions that neither open nor close a block.
    pub fn op(&mut self) -> InstructionSink<'_> {
        InstructionSink::new(&mut self.instructions.bytes)
    }

    /// Says what the next instructions come from.
    pub fn mark(&mut self, origin: Option<u32>) {
        let Instructions { bytes, marks, .. } = &mut self.instructions;
        marks.pop_if(|mark| mark.0 == bytes.len() as u32);
        if marks.last().and_then(|mark| mark.1) != origin {
            marks.push((bytes.len() as u32, origin));
        }
    }

    pub fn new_local(&mut self, ty: ValType) -> Local {
        self.locals.push(ty);
        self.locals.len() as Local - 1
    }

    pub fn local_count(&self) -> u32 {
        self.locals.len() as u32
    }

    /// Lends a local to one sequence.
    pub fn with_local<T>(&mut self, ty: ValType, emit: impl FnOnce(&mut Self, Local) -> T) -> T {
        let local = self.borrow_local(ty);
        let result = emit(self, local);
        self.return_local(local);
        result
    }

    pub fn borrow_local(&mut self, ty: ValType) -> Local {
        match self.spare.iter().position(|&local| self.locals[local as usize] == ty) {
            Some(index) => self.spare.swap_remove(index),
            None => self.new_local(ty),
        }
    }

    pub fn return_local(&mut self, local: Local) {
        self.spare.push(local);
    }

    pub fn type_index(&mut self, parameters: &[ValType], results: &[ValType]) -> u32 {
        let known = self.types.iter().position(|ty| ty.0 == parameters && ty.1 == results);
        known.unwrap_or_else(|| {
            self.types.push((parameters.into(), results.into()));
            self.types.len() - 1
        }) as u32
    }

    fn open(&mut self) -> Label {
        self.depth += 1;
        Label(self.depth - 1)
    }

    pub fn block(&mut self, ty: BlockType) -> Label {
        self.op().block(ty);
        self.open()
    }

    pub fn loop_(&mut self) -> Label {
        self.op().loop_(BlockType::Empty);
        self.open()
    }

    pub fn if_(&mut self, ty: BlockType) -> Label {
        self.op().if_(ty);
        self.open()
    }

    /// An `if` whose body the host should lay out away from the hot path.
    pub fn if_unlikely(&mut self) {
        self.hint(false).if_(BlockType::Empty);
    }

    /// An `if` with an `else`, each of which leaves a value.
    pub fn if_value(&mut self, ty: ValType) {
        self.if_(BlockType::Result(ty));
    }

    pub fn else_(&mut self) {
        self.op().else_();
    }

    pub fn end(&mut self) {
        self.op().end();
        self.depth -= 1;
    }

    /// Says which way the next instruction, an `if` or `br_if`, will mostly go.
    pub fn hint(&mut self, taken: bool) -> &mut Self {
        let branch_func_offset = self.instructions.bytes.len() as u32;
        self.instructions.hints.push(BranchHint { branch_func_offset, branch_hint_value: taken.into() });
        self
    }

    fn distance(&self, label: Label) -> u32 {
        (self.depth - 1 - label.0) as u32
    }

    pub fn br(&mut self, label: Label) {
        let distance = self.distance(label);
        self.op().br(distance);
    }

    pub fn br_if(&mut self, label: Label) {
        let distance = self.distance(label);
        self.op().br_if(distance);
    }

    pub fn br_table(&mut self, labels: impl Iterator<Item = Label>, default: Label) {
        let distances: Vec<u32> = labels.map(|label| self.distance(label)).collect();
        let default = self.distance(default);
        self.op().br_table(distances, default);
    }

    /// Writes instructions in front of all those written so far.
    pub fn prepend(&mut self, emit: impl FnOnce(&mut Self)) {
        let rest = std::mem::take(&mut self.instructions);
        emit(self);
        let Instructions { bytes, hints, own_calls, marks } = &mut self.instructions;
        let shift = bytes.len();
        bytes.extend(rest.bytes);
        marks.extend(rest.marks.iter().map(|&(position, origin)| (position + shift as u32, origin)));
        own_calls.extend(rest.own_calls.iter().map(|&(position, function)| (position + shift, function)));
        let shifted =
            |hint: &BranchHint| BranchHint { branch_func_offset: hint.branch_func_offset + shift as u32, ..*hint };
        hints.extend(rest.hints.iter().map(shifted));
    }
}
