//! Calling helpers and other functions. The convention is described in `contract`.

use crate::{Assembler, Local, at, value_type};
use contract::{Helper, Linkage, Signature};
use layout::{Address, Shared, Value};
use std::iter::repeat_n;
use wasm_encoder::ValType::{self, I32, I64};

pub fn parameters(signature: Signature) -> Vec<ValType> {
    match signature {
        Signature::Direct { arguments } => {
            [I32, I32].into_iter().chain(repeat_n(I64, 1 + arguments as usize)).collect()
        }
        Signature::InMemory => vec![I32; 3],
    }
}

/// The bytes from a function info to the table index that a call with this signature goes to.
pub fn entry_offset(linkage: &Linkage, signature: Signature) -> u32 {
    linkage.entries_offset + 4 * signature.index() as u32
}

pub(crate) fn helper_type(helper: Helper) -> (Vec<ValType>, Vec<ValType>) {
    let hidden = usize::from(helper.class().takes_vm()) + usize::from(helper.class().is_safepoint());
    let parameters = repeat_n(I32, hidden).chain(helper.parameters().iter().map(|ty| value_type(ty.format())));
    (parameters.collect(), helper.result().map(|ty| value_type(ty.format())).into_iter().collect())
}

impl Assembler {
    /// The shadow stack pointer, which is every function's first parameter.
    pub const SP: Local = 0;

    pub fn address(&mut self, address: Address) -> &mut Self {
        self.op().i32_const(address.0 as i32);
        self
    }

    /// Pushes the arguments that come before a helper's declared ones.
    pub fn begin_helper(&mut self, helper: Helper) {
        if helper.class().takes_vm() {
            self.address(self.linkage.vm);
        }
        if helper.class().is_safepoint() {
            self.op().local_get(Self::SP);
        }
    }

    pub fn call_helper(&mut self, helper: Helper) {
        if self.linkage.running_probe.is_null() || !helper.is_timed() {
            return self.call_import(helper);
        }
        self.begin_helper(Helper::BeginTiming);
        self.call_import(Helper::BeginTiming);
        self.call_import(helper);
        self.begin_helper(Helper::EndTiming);
        self.call_import(Helper::EndTiming);
    }

    fn call_import(&mut self, helper: Helper) {
        let index = self.imports.iter().position(|&known| known == helper).unwrap_or_else(|| {
            self.imports.push(helper);
            self.imports.len() - 1
        });
        self.op().call(index as u32);
    }

    /// Calls the function being written, with no trip through the table.
    pub fn call_self(&mut self) {
        self.call_function(self.finished.len() as u32);
    }

    /// Calls a function of this module by its number.
    pub fn call_function(&mut self, function: u32) {
        // Any index that takes two bytes will do, until `finish` knows the real one.
        self.op().call(128);
        self.instructions.own_calls.push((self.instructions.bytes.len() - 2, function));
    }

    /// `[function info] -> [table index]`
    pub fn load_entry(&mut self, signature: Signature) {
        let offset = entry_offset(&self.linkage, signature);
        self.op().i32_load(at(offset));
    }

    /// `[arguments..., table index] -> [result]`
    pub fn call_entry(&mut self, signature: Signature) {
        let ty = self.type_index(&parameters(signature), &[I64]);
        self.uses_table = true;
        self.op().call_indirect(0, ty);
    }

    /// `[] -> [whether the stack is low or a collection is due]`
    pub fn is_interrupted(&mut self) {
        self.op().local_get(Self::SP);
        self.stack_limit().i32_lt_u();
    }

    /// `[] -> [whether a collection is due]`
    pub fn is_collection_due(&mut self) {
        self.stack_limit().i32_const(Shared::INTERRUPT as i32).i32_eq();
    }

    fn stack_limit(&mut self) -> wasm_encoder::InstructionSink<'_> {
        let limit = self.linkage.shared.0 + std::mem::offset_of!(Shared, stack_limit) as u32;
        self.op().i32_const(0).i32_load(at(limit));
        self.op()
    }

    /// Hands the whole call to the adapter if it cannot go ahead here and now.
    pub fn check_entry(&mut self) {
        self.is_interrupted();
        self.hand_to_adapter_if();
    }

    /// `[condition] -> []`
    pub fn hand_to_adapter_if(&mut self) {
        self.if_unlikely();
        for parameter in 0..parameters(self.signature).len() {
            self.op().local_get(parameter as u32);
        }
        let adapter = self.linkage.adapters[self.signature.index()];
        self.op().i32_const(adapter as i32);
        self.call_entry(self.signature);
        self.op().return_();
        self.end();
    }

    /// `[result] -> []`, unless an exception is pending, which goes to the caller.
    pub fn return_if_thrown(&mut self) {
        self.op().i64_const(Value::THROWN.bits() as i64).i64_eq();
        self.if_unlikely();
        self.op().i64_const(Value::THROWN.bits() as i64).return_();
        self.end();
    }
}
