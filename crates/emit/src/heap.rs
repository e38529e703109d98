//! Allocating, the write barrier, and reading properties and strings.

use crate::{Assembler, Local, at};
use contract::{Action, Helper, Plan, SharedCacheEntry};
use layout::cell::{AGE, Age, object, property_cell, string, validity};
use layout::{Address, Run, SIZE_CLASSES, Shared, Value, size_class};
use std::mem::offset_of;
use wasm_encoder::BlockType;
use wasm_encoder::ValType::{I32, I64};

impl Assembler {
    /// Puts the address of uninitialized memory in `cell`. This never collects: it only asks for a collection.
    pub fn allocate(&mut self, bytes: u32, cell: Local) {
        let class = size_class(bytes);
        // The run is two words on every target, whatever the width of a pointer.
        let run = self.linkage.shared.0 + (offset_of!(Shared, runs) + class * size_of::<Run>()) as u32;
        let (next, end) = (run + offset_of!(Run, next) as u32, run + offset_of!(Run, end) as u32);
        self.op().i32_const(0).i32_load(at(next)).local_tee(cell).i32_const(0).i32_load(at(end)).i32_eq();
        self.if_unlikely();
        self.begin_helper(Helper::Refill);
        self.op().i32_const(class as i32);
        self.call_helper(Helper::Refill);
        self.op().local_set(cell).else_();
        self.op().i32_const(0).local_get(cell).i32_const(SIZE_CLASSES[class] as i32).i32_add().i32_store(at(next));
        self.end();
    }

    /// `[cell] -> [whether storing a reference in it needs the barrier]`
    pub fn is_old(&mut self) {
        self.op().i32_load8_u(at(AGE)).i32_const(Age::Old as i32).i32_eq();
    }

    /// `[] -> [property, or the hole]`. This is `SharedTable::find` and the two commonest plans.
    pub fn load_shared(&mut self, object: Local, name: Local, table: Address) {
        let [shape, entry] = [I32; 2].map(|ty| self.borrow_local(ty));
        let plan = |offset: usize| at(table.0 + (offset_of!(SharedCacheEntry, plan) + offset) as u32);
        let (done, missed) = (self.block(BlockType::Result(I64)), self.block(BlockType::Empty));
        let miss_if = |asm: &mut Self| asm.hint(false).br_if(missed);
        let mut op = self.op();
        op.local_get(object).i32_load(at(object::SHAPE)).local_tee(shape);
        op.i32_const(3)
            .i32_shr_u()
            .local_get(shape)
            .i32_const(13)
            .i32_shr_u()
            .i32_xor()
            .local_get(name)
            .i32_const(3)
            .i32_shr_u()
            .i32_add();
        op.i32_const(SharedCacheEntry::COUNT as i32 - 1).i32_and();
        op.i32_const(size_of::<SharedCacheEntry>().ilog2() as i32).i32_shl().local_tee(entry);
        op.i32_load(plan(offset_of!(Plan, shape))).local_get(shape).i32_ne();
        miss_if(self);
        let name_in_entry = at(table.0 + offset_of!(SharedCacheEntry, name) as u32);
        self.op().local_get(entry).i32_load(name_in_entry).local_get(name).i32_ne();
        miss_if(self);

        let action = plan(offset_of!(Plan, action));
        self.op().local_get(entry).i32_load8_u(action).i32_const(Action::InlineField as i32).i32_eq();
        self.if_(BlockType::Empty);
        self.op()
            .local_get(object)
            .local_get(entry)
            .i32_load16_u(plan(offset_of!(Plan, offset)))
            .i32_add()
            .i64_load(at(0));
        self.br(done);
        self.end();
        self.op().local_get(entry).i32_load8_u(action).i32_const(Action::PrototypeCell as i32).i32_ne();
        miss_if(self);
        self.op()
            .local_get(entry)
            .i32_load(plan(offset_of!(Plan, validity)))
            .i32_load8_u(at(validity::HOLDS))
            .i32_eqz();
        miss_if(self);
        self.op().local_get(entry).i32_load(plan(offset_of!(Plan, target))).i64_load(at(property_cell::VALUE));
        self.br(done);
        self.end();
        self.op().i64_const(Value::HOLE.bits() as i64);
        self.end();
        [shape, entry].into_iter().for_each(|local| self.return_local(local));
    }

    /// `[] -> [code unit]`, for an index within the string.
    pub fn char_code_at(&mut self, text: Local, index: Local) {
        self.with_local(I32, |asm, characters| {
            asm.op().local_get(text).i32_load(at(string::CHARACTERS)).local_tee(characters).i32_eqz();
            asm.if_unlikely();
            asm.begin_helper(Helper::Flatten);
            asm.op().local_get(text);
            asm.call_helper(Helper::Flatten);
            asm.op().local_set(characters);
            asm.end();
            asm.op().local_get(text).i32_load8_u(at(string::WIDE));
            asm.if_value(I32);
            asm.op().local_get(characters).local_get(index).i32_const(1).i32_shl().i32_add().i32_load16_u(at(0));
            asm.op().else_().local_get(characters).local_get(index).i32_add().i32_load8_u(at(0));
            asm.end();
        });
    }

    /// `[] -> [whether two strings have the same text]`. Strings that know their atoms need no look at the text.
    pub fn strings_equal(&mut self, lhs: Local, rhs: Local) {
        let (left, right) = (self.borrow_local(I32), self.borrow_local(I32));
        self.op().local_get(lhs).i32_load(at(string::ATOM)).local_tee(left).i32_eqz();
        self.op().local_get(rhs).i32_load(at(string::ATOM)).local_tee(right).i32_eqz().i32_or();
        self.if_value(I32);
        self.op().local_get(lhs).i32_load(at(string::LENGTH)).local_get(rhs).i32_load(at(string::LENGTH)).i32_eq();
        self.hint(false).if_value(I32);
        self.begin_helper(Helper::StringsEqual);
        self.op().local_get(lhs).local_get(rhs);
        self.call_helper(Helper::StringsEqual);
        self.op().else_().i32_const(0);
        self.end();
        self.op().else_().local_get(left).local_get(right).i32_eq();
        self.end();
        self.return_local(left);
        self.return_local(right);
    }
}
