//! What all closures of one function share: its bytecode, its feedback and its tier. V8 calls it `SharedFunctionInfo`.

use super::{Position, Script};
use crate::{Attributes, BigInt, CallCache, Chars, Context, Gc, PropertyCache, Result, Tiering, Trace, Vm};
use bytecode::{
    Bytecode, Constant, FeedbackSlot, FunctionIndex, FunctionKind, FunctionTemplate, Needs, Offset, SlotKind,
};
use events::{Event, FunctionRef};
use heap::Tracer;
use layout::{Address, Value};
use std::cell::{Cell, OnceCell};
use std::rc::Rc;

/// Tenured, so closures and caches point at it with no barrier.
pub type Info = Gc<FunctionInfo>;

#[repr(C)]
pub struct FunctionInfo {
    pub tiering: Tiering,
    /// Counts down by the instructions that the interpreter runs. Below zero, the function is hot.
    pub budget: Cell<i32>,
    /// How many closures have been made, up to two.
    pub closure_count: Cell<u8>,
    code: OnceCell<Code>,
    pub id: u32,
    pub script: Gc<Script>,
    source: Source,
    pub template: FunctionTemplate,
}

#[derive(Clone, Copy)]
pub(crate) enum Source {
    Index(FunctionIndex),
    /// A top-level function of a built-in script that may not be parsed yet.
    Declared(&'static str),
}

/// What a function gains at its first call.
pub struct Code {
    pub bytecode: Rc<Bytecode>,
    /// Copies of the bytecode's own, so that a call follows one pointer less.
    pub instructions: *const bytecode::Instruction,
    pub register_count: u16,
    pub parameter_count: u16,
    pub needs_all_arguments: bool,
    /// The constant pool as values. A string is an atom, a function is its [`Info`], and the keys of an object literal
    /// are a [`Context`] of the capacity and then the names.
    pub constants: Box<[Value]>,
    /// Under `--profile`, the probes follow.
    pub feedback: Box<[Cell<u32>]>,
    /// The slots that hold addresses.
    traced_slots: Box<[(SlotKind, FeedbackSlot)]>,
}

impl Code {
    /// A `Types`, `Global` or `Literal` slot.
    pub fn word(&self, slot: FeedbackSlot) -> &Cell<u32> {
        &self.feedback[slot.0 as usize]
    }

    pub fn property_cache(&self, slot: FeedbackSlot) -> &PropertyCache {
        let words = &self.feedback[slot.0 as usize..][..SlotKind::Property.words() as usize];
        // SAFETY: the type is a cell of this size and alignment, and all zeros are a valid value of it.
        unsafe { &*words.as_ptr().cast() }
    }

    pub fn call_cache(&self, slot: FeedbackSlot) -> &CallCache {
        let words = &self.feedback[slot.0 as usize..][..SlotKind::Call.words() as usize];
        // SAFETY: as above.
        unsafe { &*words.as_ptr().cast() }
    }
}

impl FunctionInfo {
    /// Not rooted.
    pub fn new(vm: &Vm, script: Gc<Script>, index: FunctionIndex) -> Info {
        FunctionInfo::with_template(vm, script, Source::Index(index), script.parsed().template(index))
    }

    pub(crate) fn with_template(vm: &Vm, script: Gc<Script>, source: Source, template: FunctionTemplate) -> Info {
        let id = vm.last_function_id.replace(vm.last_function_id.get() + 1) + 1;
        let (tiering, budget, closure_count) = (Tiering::default(), i32::MAX.into(), 0.into());
        let info = FunctionInfo { tiering, budget, closure_count, code: OnceCell::new(), id, script, source, template };
        let info = Gc::tenured(vm, info);
        vm.jit().inspect(|jit| jit.function_created(vm, info));
        info
    }

    /// Nothing before the first call.
    #[inline(always)]
    pub fn code(&self) -> Option<&Code> {
        self.code.get()
    }

    #[inline(always)]
    pub fn kind(&self) -> FunctionKind {
        self.template.kind
    }

    /// Which function of its script this is.
    pub fn index(&self) -> FunctionIndex {
        match self.source {
            Source::Index(index) => index,
            Source::Declared(name) => {
                self.script.parsed().declared_function(name).unwrap_or_else(|| panic!("no built-in function {name}"))
            }
        }
    }

    /// What logs call it.
    pub fn debug_name(&self) -> String {
        match &self.template.inferred_name {
            Some(name) if self.template.name.is_empty() || self.script.is_builtin() => name.to_string(),
            _ => String::from_utf16_lossy(&self.template.name),
        }
    }

    pub fn describe(&self) -> FunctionRef {
        let location = (!self.script.is_builtin()).then(|| self.script.location(self.template.name_span));
        FunctionRef { id: self.id, name: self.debug_name(), location }
    }

    /// Nothing inside a built-in.
    pub fn position(&self, offset: Offset) -> Option<Position> {
        let span = *self.code()?.bytecode.spans.get(offset.index())?;
        (!self.script.is_builtin()).then_some(Position { script: self.script, span })
    }
}

impl Info {
    /// Generates the bytecode if this is the first call.
    #[inline(always)]
    pub fn prepare<'a>(self, vm: &Vm) -> Result<&'a Code> {
        match self.get().code() {
            Some(code) => Ok(code),
            None => self.generate(vm),
        }
    }

    #[cold]
    fn generate<'a>(self, vm: &Vm) -> Result<&'a Code> {
        let bytecode = self.script.parsed().generate(self.index()).map_err(|error| vm.syntax_error(error.message))?;
        let _scope = vm.scope();
        let words = match vm.profiler() {
            None => bytecode.feedback_words,
            Some(_) if self.script.is_builtin() => bytecode.feedback_words + 1,
            Some(_) => contract::probe_index(&bytecode, Offset(bytecode.instructions.len() as u32)),
        };
        let code = Code {
            instructions: bytecode.instructions.as_ptr(),
            register_count: bytecode.register_count,
            parameter_count: bytecode.parameter_count,
            needs_all_arguments: bytecode.needs().contains(Needs::ALL_ARGUMENTS),
            constants: bytecode.constants.iter().map(|constant| self.materialize(vm, constant)).collect(),
            feedback: (0..words).map(|_| Cell::new(0)).collect(),
            traced_slots: bytecode.slots().filter(|slot| slot.0 != SlotKind::Types).collect(),
            bytecode: Rc::new(bytecode),
        };
        let code = self.get().code.get_or_init(|| code);
        self.barrier();
        vm.add_pressure(self.external_size());
        vm.profiler().inspect(|profiler| profiler.add_function(vm, self));
        if vm.options.observed && !self.script.is_builtin() {
            vm.host.emit(Event::FunctionStarted { function: self.describe() });
        }
        if vm.options.print_bytecode && !self.script.is_builtin() && vm.options.prints_bytecode_of(&self.debug_name()) {
            vm.host.emit(Event::BytecodeGenerated { function: self.describe(), listing: code.bytecode.to_string() });
        }
        vm.jit().inspect(|jit| jit.bytecode_generated(vm, self));
        Ok(code)
    }

    fn materialize(self, vm: &Vm, constant: &Constant) -> Value {
        let atom = |text: &[u16]| Value::from(vm.intern_chars(Chars::Utf16(text)));
        match constant {
            Constant::Number(number) => Value::number(*number),
            Constant::String(text) => atom(text),
            Constant::BigInt(digits) => BigInt::new(vm, digits.parse().expect("decimal digits")).into(),
            Constant::WellKnownSymbol(name) => vm.symbols.find(name).expect("a well-known symbol").into(),
            Constant::Function(index) => FunctionInfo::new(vm, self.script, *index).into(),
            Constant::ObjectKeys { keys, capacity } => {
                let values: Vec<Value> = [(*capacity).into()].into_iter().chain(keys.iter().map(|k| atom(k))).collect();
                Context::from_values(vm, Address::NULL, &values).into()
            }
            Constant::List(items) => {
                vm.new_array(&items.iter().map(|item| self.materialize(vm, item)).collect::<Vec<_>>()).into()
            }
            Constant::TemplateObject { cooked, raw } => {
                let cooked = cooked.iter().map(|text| text.as_deref().map_or(Value::UNDEFINED, atom));
                let raw = vm.new_array(&raw.iter().map(|text| atom(text)).collect::<Vec<_>>());
                let strings = vm.new_array(&cooked.collect::<Vec<_>>());
                vm.put(strings, vm.names.raw, raw, Attributes::empty());
                for array in [raw, strings] {
                    vm.set_integrity_level(array, true).expect("freezing an array cannot throw");
                }
                strings.into()
            }
        }
    }
}

impl Trace for FunctionInfo {
    fn trace(&self, tracer: &mut Tracer) {
        self.script.trace(tracer);
        self.tiering.trace(tracer);
        let Some(code) = self.code() else { return };
        tracer.mark_values(&code.constants);
        tracer.count_work(code.traced_slots.len() * 16);
        for &(kind, slot) in &code.traced_slots {
            match kind {
                SlotKind::Property => code.property_cache(slot).trace(tracer),
                SlotKind::Call => code.call_cache(slot).trace(tracer),
                _ => tracer.mark(Address(code.word(slot).get())),
            }
        }
    }

    fn holds_weakly(&self) -> bool {
        self.code().is_some()
    }

    fn sweep(&mut self, _: &Vm) {
        let Some(code) = self.code() else { return };
        let calls = code.traced_slots.iter().filter(|slot| slot.0 == SlotKind::Call);
        calls.for_each(|&(_, slot)| code.call_cache(slot).forget_dead_targets());
    }

    fn external_size(&self) -> usize {
        self.code().map_or(0, |code| code.bytecode.instructions.len() * 24 + code.bytecode.feedback_words as usize * 4)
    }
}
