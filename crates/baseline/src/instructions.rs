//! Which stub each instruction gets. One with none is always left to the interpreter.

use crate::{Compiler, Path};
use bytecode::{Instruction, Instruction::*, Register, TypeName};
use contract::{Access, CALL_COST, CellState, Format, Helper, Type};
use emit::{ValType, at};
use layout::cell::{KIND, context, property_cell};
use layout::{Address, CellKind, Value};

impl Compiler<'_> {
    pub(crate) fn instruction(&mut self, instruction: Instruction) {
        let ([value, _], [holder, ..]) = (self.values, self.words);
        let set = |this: &mut Self, dst, value| this.store(dst, |this| this.push_constant(value));
        match instruction {
            Move { dst, src } => self.store(dst, |this| this.load(src)),
            LoadUndefined { dst } => set(self, dst, Value::UNDEFINED),
            LoadNull { dst } => set(self, dst, Value::NULL),
            LoadHole { dst } => set(self, dst, Value::HOLE),
            LoadBoolean { value, dst } => set(self, dst, value.into()),
            LoadSmi { dst, value } => set(self, dst, value.into()),
            LoadConstant { dst, constant } => set(self, dst, self.oracle.constant(self.info(), constant)),

            LoadGlobal { dst, slot, .. } | LoadInternal { dst, slot, .. } => self.stub(|this| {
                this.cached_cell(slot, holder);
                this.asm.op().local_get(holder).i64_load(at(property_cell::VALUE)).local_set(value);
                this.require_type(value, Type::PRESENT);
                this.store(dst, |this| _ = this.asm.op().local_get(value));
            }),
            StoreGlobal { value: src, slot, .. } => self.stub(|this| {
                this.cached_cell(slot, holder);
                this.load_into(src, value);
                this.store_in_cell(holder, value);
            }),
            LoadContextSlot { dst, context, depth, index, .. } => self.store(dst, |this| {
                this.context(context, depth);
                this.asm.op().i64_load(at(context::SLOTS + index * 8));
            }),
            StoreContextSlot { value: src, context, depth, index } => {
                self.load_into(src, value);
                self.context(context, depth);
                self.asm.op().local_tee(holder).local_get(value).i64_store(at(context::SLOTS + index * 8));
                self.write_barrier(holder, value);
            }
            ThrowIfHole { value, .. } => self.copy_if(value, value, Type::PRESENT),
            CoerceThis { dst, src } => self.copy_if(dst, src, Type::OBJECT),
            ToPropertyKey { dst, src } => self.copy_if(dst, src, Type::ANY - Type::OBJECT),
            LogicalNot { dst, src } => self.store(dst, |this| {
                this.load_into(src, value);
                this.asm.is_truthy(value, Type::PRESENT);
                this.asm.op().i32_eqz();
                this.asm.convert(Type::BOOLEAN, Format::Boxed);
            }),

            Jump { target } => self.asm.br(self.label(target)),
            JumpLoop { target } => self.back_edge(target),
            JumpIfTruthy { when, value: src, target } => {
                self.load_into(src, value);
                self.asm.has_type(value, Type::ANY, Type::DOUBLE | Type::STRING | Type::BIGINT);
                self.asm.if_value(ValType::I32);
                self.asm.is_truthy(value, Type::DOUBLE | Type::STRING | Type::BIGINT);
                self.asm.op().else_().local_get(value).i32_wrap_i64();
                self.asm.end();
                self.jump_if(when, target);
            }
            JumpIfUndefined { when, value, target } => self.test(value, Type::UNDEFINED).jump_if(when, target),
            JumpIfNull { when, value, target } => self.test(value, Type::NULL).jump_if(when, target),
            JumpIfNullish { when, value, target } => self.test(value, Type::NULLISH).jump_if(when, target),
            JumpIfHole { when, value, target } => self.test(value, Type::HOLE).jump_if(when, target),
            JumpIfObject { when, value, target } => self.test(value, Type::OBJECT).jump_if(when, target),
            JumpIfTypeOf { when, value, type_name, target } => {
                self.test_type_name(value, TypeName::ALL[usize::from(type_name)]).jump_if(when, target);
            }
            Switch { value: src, table } => {
                let table = &self.function.facts.bytecode.jump_tables[table as usize];
                let next = self.asm.block(emit::BlockType::Empty);
                self.test(src, Type::DOUBLE).asm.if_unlikely();
                self.hand_back();
                self.asm.end();
                self.test(src, Type::ANY - Type::INT32).asm.br_if(next);
                self.asm.op().local_get(value).i32_wrap_i64().i32_const(table.first).i32_sub();
                let labels: Vec<_> = table.targets.iter().map(|&target| self.label(target)).collect();
                self.asm.br_table(labels.into_iter(), next);
                self.asm.end();
            }

            GetNamedProperty { dst, object, name, slot } => self.get_named(dst, object, name, slot),
            SetNamedProperty { strict, object, value, name, slot } => self.set_named(object, name, value, slot, strict),
            DefineNamedProperty { object, value, slot, .. } => {
                self.named(object, &self.oracle.site(self.info(), slot), Access::Store, value, &Self::step);
            }
            GetKeyedProperty { dst, object, key, slot } => self.keyed(object, key, slot, Access::Load, dst, &|this| {
                this.run_helper(Helper::GetKeyed, Some(dst), |this| {
                    [object, key].into_iter().for_each(|operand| this.load(operand));
                    this.push_slot(slot);
                });
            }),
            SetKeyedProperty { strict, object, key, value, slot } => {
                self.keyed(object, key, slot, Access::Store, value, &|this| {
                    this.run_helper(Helper::SetKeyed, None, |this| {
                        [object, key, value].into_iter().for_each(|operand| this.load(operand));
                        this.push_slot(slot);
                        this.asm.op().i32_const(strict.into());
                    });
                });
            }
            TestInstanceOf { dst, value, constructor, slot } => self.instance_of(dst, value, constructor, slot),

            CreateContext { dst, parent, length } => self.create_context(dst, parent, length),
            CreateClosure { dst, context, function } => self.create_closure(dst, context, function),
            CreateObjectLiteral { dst, values, slot, .. } => self.object_literal(dst, values, slot),
            CreateArrayLiteral { dst, values, .. } => self.literal_from_list(dst, values),
            CreateConstantArray { dst, .. } => self.execute(dst, &[]),
            CreateArguments { strict, dst } => {
                self.run_helper(Helper::FrameArguments, Some(dst), |this| _ = this.asm.op().i32_const(strict.into()));
            }

            Construct { dst, callee, new_target, arguments, slot } => {
                self.construct(dst, callee, new_target, arguments, slot);
            }
            CallProperty { dst, callee, receiver, arguments, slot } => {
                self.call(dst, callee, Some(receiver), arguments, slot)
            }
            CallUndefinedReceiver { dst, callee, arguments, slot } => self.call(dst, callee, None, arguments, slot),
            Return { value } => {
                self.spend_budget(self.offset.0 + CALL_COST);
                self.load(value);
                self.asm.op().return_();
            }
            Suspend { .. } => self.hand_back(),
            _ => self.operator(instruction),
        }
    }

    /// `[] -> [whether the register has this type]`
    fn test(&mut self, register: Register, wanted: Type) -> &mut Self {
        self.load_into(register, self.values[0]);
        self.asm.has_type(self.values[0], Type::ANY, wanted);
        self
    }

    fn test_type_name(&mut self, register: Register, name: TypeName) -> &mut Self {
        let wanted = match name {
            TypeName::Undefined => Type::UNDEFINED,
            TypeName::Boolean => Type::BOOLEAN,
            TypeName::Number => Type::NUMBER,
            TypeName::String => Type::STRING,
            TypeName::Symbol => Type::SYMBOL,
            TypeName::BigInt => Type::BIGINT,
            TypeName::Object | TypeName::Function => {
                self.test(register, Type::OBJECT).asm.if_value(ValType::I32);
                self.load_payload(register);
                self.asm.op().i32_load8_u(at(KIND)).i32_const(CellKind::CallableExotic as i32).i32_ge_u();
                self.asm.op().i32_const((name == TypeName::Function).into()).i32_eq().else_();
                self.test(register, if name == TypeName::Object { Type::NULL } else { Type::empty() }).asm.end();
                return self;
            }
        };
        self.test(register, wanted)
    }

    /// For a conversion or check that lets values of one type through unchanged.
    pub(crate) fn copy_if(&mut self, dst: Register, src: Register, unchanged: Type) {
        self.stub(|this| {
            this.note(Path::Unchanged(unchanged));
            this.test(src, Type::ANY - unchanged).slow_if();
            if dst != src {
                this.store(dst, |this| _ = this.asm.op().local_get(this.values[0]));
            }
        });
    }

    fn context(&mut self, start: Register, depth: u16) {
        self.load_payload(start);
        (0..depth).for_each(|_| _ = self.asm.op().i32_load(at(context::PARENT)));
    }

    /// Reads the slot when the code runs, so that a variable that is defined later needs no new code.
    fn cached_cell(&mut self, slot: bytecode::FeedbackSlot, cell: emit::Local) {
        self.note(Path::Global);
        let slot = at(self.slot_address(slot));
        self.asm.op().i32_const(0).i32_load(slot).local_tee(cell).i32_const(Address::RESERVED as i32).i32_lt_u();
        self.slow_if();
    }

    /// Stores a value that leaves the cell's state as it is.
    pub(crate) fn store_in_cell(&mut self, cell: emit::Local, value: emit::Local) {
        let state_is = |this: &mut Self, state: CellState| {
            this.asm.op().local_get(cell).i32_load8_u(at(property_cell::STATE)).i32_const(state as i32).i32_eq();
        };
        state_is(self, CellState::SameType);
        self.asm.op().local_get(cell).i64_load(at(property_cell::VALUE)).local_get(value).i64_xor();
        self.asm.op().i64_const(32).i64_shr_u().i64_eqz().i32_and();
        state_is(self, CellState::Mutable);
        self.asm.op().i32_or();
        self.slow_unless();
        self.asm.op().local_get(cell).local_get(value).i64_store(at(property_cell::VALUE));
        self.write_barrier(cell, value);
    }
}
