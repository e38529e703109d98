//! The middle tier: bytecode to wasm in one pass, with no IR and no guesses. V8's is called Sparkplug.
//!
//! Much of an interpreter's time goes on finding out what to do: fetch the instruction, jump to its case, fetch its
//! operands. All of that is known before the function runs. So this compiler pastes one *stub* for each instruction,
//! with the operands filled in and cut down to the types that the site has seen:
//!
//! ```text
//! Add r0, a0, a1      if a0 and a1 are Smis and the sum fits:  r0 = the sum
//!                     otherwise:                               have the interpreter run this one instruction
//! ```
//!
//! The invariant: the registers stay in the interpreter's own frame. So the interpreter can run any single instruction
//! on this code's behalf, and records feedback as it does; either tier can take over from the other in the middle of a
//! loop; and there is never anything to deoptimize.
//!
//! Each function becomes a *body*, `(sp, frame, offset)`, which runs an existing frame. Most also get an *entry* with
//! the signature of optimized code, which makes the frame first.
#![forbid(unsafe_code)]

mod allocation;
mod arithmetic;
mod calls;
mod cases;
mod control;
mod helpers;
mod instructions;
mod properties;

pub use cases::{Case, Path};

use bytecode::{FeedbackSlot, Offset, Register};
use contract::{FrameLayout, FunctionFacts, Helper, Linkage, Oracle, Signature, Type};
use emit::{Assembler, BlockType, Label, Local, ValType, at};
use layout::{Address, Value};

/// A function to compile, and the addresses of its parts.
pub struct Function<'a> {
    pub name: String,
    pub facts: FunctionFacts<'a>,
    pub code: Address,
    pub instructions: Address,
    pub budget: Address,
}

/// One module for a batch of functions.
pub struct Module {
    pub wasm: Vec<u8>,
    pub imports: Vec<Helper>,
    pub functions: Vec<Compiled>,
    /// After [`inspect`]: where in the module each of the `cases` starts, by its index.
    pub marks: emit::Marks,
    pub cases: Vec<Case>,
}

/// Its exports are its body and then its entry, if it has one.
pub struct Compiled {
    pub entry: Option<Signature>,
    /// The cells whose addresses are in the code.
    pub references: Vec<Address>,
}

pub fn compile(functions: &[Function], oracle: &dyn Oracle, linkage: Linkage, layout: FrameLayout) -> Module {
    run(functions, oracle, linkage, layout, None)
}

/// Makes the same module as [`compile`] from the same questions, and says what its parts are for.
pub fn inspect(functions: &[Function], oracle: &dyn Oracle, linkage: Linkage, layout: FrameLayout) -> Module {
    run(functions, oracle, linkage, layout, Some(Vec::new()))
}

fn run(
    functions: &[Function],
    oracle: &dyn Oracle,
    linkage: Linkage,
    layout: FrameLayout,
    mut cases: Option<Vec<Case>>,
) -> Module {
    let mut asm = Assembler::empty(linkage);
    let functions = functions.iter().enumerate().map(|(number, function)| {
        asm.begin_function(Signature::InMemory);
        let (values, words) =
            ([(); 2].map(|()| asm.new_local(ValType::I64)), [(); 3].map(|()| asm.new_local(ValType::I32)));
        let exit = asm.block(BlockType::Empty);
        let mut compiler = Compiler {
            asm: &mut asm,
            function,
            number,
            cases: cases.as_mut(),
            oracle,
            layout,
            values,
            words,
            offset: Offset(0),
            thrown: exit,
            slow: exit,
            done: exit,
            scopes: Vec::new(),
            references: Vec::new(),
        };
        compiler.body();
        let references = compiler.references;
        asm.mark(None);
        asm.end();
        asm.constant(Value::THROWN, contract::Format::Boxed);
        let body = asm.end_function(&format!("baseline {}", function.name));

        let entry = Some(Signature::of(function.facts.bytecode)).filter(|&signature| signature != Signature::InMemory);
        entry.inspect(|&signature| calls::entry(&mut asm, function, signature, body, layout));
        Compiled { entry, references }
    });
    let functions = functions.collect();
    let (wasm, imports, marks) = asm.finish_with_marks();
    Module { wasm, imports, functions, marks, cases: cases.unwrap_or_default() }
}

/// The body's parameters, after the stack pointer.
const FRAME: Local = 1;
/// Where to start. It is zero once that place is reached.
const START: Local = 2;

struct Compiler<'a> {
    asm: &'a mut Assembler,
    function: &'a Function<'a>,
    /// The function's place in the batch.
    number: usize,
    cases: Option<&'a mut Vec<Case>>,
    oracle: &'a dyn Oracle,
    layout: FrameLayout,
    /// Scratch locals. Nothing stays in them from one instruction to the next.
    values: [Local; 2],
    words: [Local; 3],
    offset: Offset,
    thrown: Label,
    /// Inside a stub: where to go if it does not apply, and when it has finished.
    slow: Label,
    done: Label,
    scopes: Vec<(emit::Scope, Label)>,
    references: Vec<Address>,
}

impl Compiler<'_> {
    fn info(&self) -> Address {
        self.function.facts.info
    }

    fn place(&self, register: Register) -> emit::MemArg {
        at(self.layout.registers + register.0 as u32 * 8)
    }

    fn load(&mut self, register: Register) {
        let place = self.place(register);
        self.asm.op().local_get(FRAME).i64_load(place);
    }

    /// The low word of a register.
    fn load_payload(&mut self, register: Register) {
        let place = self.place(register);
        self.asm.op().local_get(FRAME).i32_load(place);
    }

    fn load_into(&mut self, register: Register, local: Local) {
        self.load(register);
        self.asm.op().local_set(local);
    }

    /// Stores the boxed value that `value` pushes.
    fn store(&mut self, register: Register, value: impl FnOnce(&mut Self)) {
        self.asm.op().local_get(FRAME);
        value(self);
        let place = self.place(register);
        self.asm.op().i64_store(place);
    }

    fn push_constant(&mut self, value: Value) {
        self.asm.constant(value, contract::Format::Boxed);
    }

    /// Pushes the address of a cell, which the code then keeps alive.
    fn push_cell(&mut self, cell: Address) {
        self.references.push(cell);
        self.asm.address(cell);
    }

    fn slot_address(&self, slot: FeedbackSlot) -> u32 {
        self.function.facts.feedback.0 + slot.0 * 4
    }

    fn push_pc(&mut self) {
        self.asm.address(self.function.instructions.offset(self.offset.0 * size_of::<bytecode::Instruction>() as u32));
    }

    /// Tells the frame which instruction is running.
    fn save_pc(&mut self) {
        self.asm.op().local_get(FRAME);
        self.push_pc();
        self.asm.op().i32_store(at(self.layout.pc));
    }

    /// Has the interpreter run this instruction.
    fn step(&mut self) {
        self.note(Path::Step);
        self.asm.begin_helper(Helper::Step);
        self.push_pc();
        self.asm.call_helper(Helper::Step);
        match self.function.facts.bytecode.instructions[self.offset.index()].target() {
            None => self.asm.hint(false).br_if(self.thrown),
            Some(target) => {
                self.asm.op().local_tee(self.words[0]).i32_const(contract::STEP_JUMPED as i32).i32_eq();
                let label = self.label(target);
                self.asm.br_if(label);
                self.asm.op().local_get(self.words[0]);
                self.asm.hint(false).br_if(self.thrown);
            }
        }
    }

    /// Writes a fast path, which leaves through `slow` where it does not apply.
    fn stub(&mut self, fast: impl FnOnce(&mut Self)) {
        self.stub_or(fast, Self::step);
    }

    fn stub_or(&mut self, fast: impl FnOnce(&mut Self), slow: impl FnOnce(&mut Self)) {
        self.done = self.asm.block(BlockType::Empty);
        self.slow = self.asm.block(BlockType::Empty);
        fast(self);
        self.asm.br(self.done);
        self.asm.end();
        slow(self);
        self.asm.end();
    }

    /// `[condition] -> []`
    fn slow_if(&mut self) {
        self.asm.hint(false).br_if(self.slow);
    }

    fn slow_unless(&mut self) {
        self.asm.op().i32_eqz();
        self.slow_if();
    }

    fn require_type(&mut self, value: Local, wanted: Type) {
        self.asm.has_type(value, Type::ANY, Type::ANY - wanted);
        self.slow_if();
    }

    /// One of several cases of a stub. If `[condition]` holds, it runs and finishes the instruction.
    fn case(&mut self, body: impl FnOnce(&mut Self)) {
        self.asm.if_(BlockType::Empty);
        body(self);
        self.asm.br(self.done);
        self.asm.end();
    }

    fn write_barrier(&mut self, holder: Local, value: Local) {
        self.asm.has_type(value, Type::ANY, Type::CELL);
        self.asm.if_(BlockType::Empty);
        self.asm.op().local_get(holder);
        self.asm.is_old();
        self.asm.if_unlikely();
        self.asm.op().local_get(holder);
        self.asm.call_helper(Helper::Remember);
        self.asm.end();
        self.asm.end();
    }
}
