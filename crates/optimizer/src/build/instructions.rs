//! One case for each instruction. Those with feedback to weigh have modules of their own.

use super::Builder;
use crate::ir::{NodeId, Op};
use bytecode::{Instruction, Operand, Outcome, Rhs, TypeName};
use contract::{Access, Helper, Known, Type};
use layout::{CellKind, Value};

impl Builder<'_> {
    /// Returns nothing if the path ends in the middle of the instruction.
    pub(super) fn instruction(&mut self, instruction: Instruction) -> Option<()> {
        use Instruction::*;
        let info = self.info();
        let pooled = |index| self.oracle.constant(info, index);
        let (dst, value) = match instruction {
            Move { dst, src } => (dst, self.get(src)),
            LoadUndefined { dst } => (dst, self.undefined),
            LoadNull { dst } => (dst, self.constant(Value::NULL)),
            LoadHole { dst } => (dst, self.constant(Value::HOLE)),
            LoadBoolean { value, dst } => (dst, self.boolean(value)),
            LoadSmi { dst, value } => (dst, self.int(value)),
            LoadConstant { dst, constant } => (dst, self.constant(pooled(constant))),

            LoadGlobal { dst, name, slot, .. } => (dst, self.load_global(pooled(name), slot)),
            StoreGlobal { value, name, slot, .. } => return self.store_global(pooled(name), self.get(value), slot),
            LoadInternal { dst, name, .. } => {
                let function = self.oracle.internal(info, pooled(name));
                let function = function.map(|function| self.constant(function)).unwrap_or_else(|| self.execute());
                self.unseen.push(function);
                (dst, function)
            }
            CreateContext { dst, parent, length } => (dst, self.create_context(self.get(parent), length)),
            CloneContext { dst, context } => (dst, self.clone_context(self.get(context))),
            LoadContextSlot { immutable, dst, context, depth, index } => {
                (dst, self.load_context_slot(self.get(context), depth, index, immutable))
            }
            StoreContextSlot { value, context, depth, index } => {
                return self.store_context_slot(self.get(context), depth, index, self.get(value));
            }
            ThrowIfHole { value, .. } => {
                let is_hole = self.test(Op::HasType(Type::HOLE), &[self.get(value)]);
                self.rarely(is_hole, |this| {
                    this.execute();
                    this.block = None;
                });
                return Some(());
            }

            ToPropertyKey { dst, src } => {
                let key = self.get(src);
                let is_object = self.test(Op::HasType(Type::OBJECT), &[key]);
                (dst, self.either(is_object, Some(false), |this| Some(this.execute()), |_| Some(key))?)
            }
            CoerceThis { dst, src } if self.ty(self.get(src)).is(Type::NULLISH) => (dst, self.known(Known::GlobalThis)),
            CoerceThis { dst, src } => (dst, self.add(Op::CoerceThis, &[self.get(src)], Type::OBJECT)),
            LogicalNot { dst, src } => {
                let truthy = self.test(Op::ToBoolean, &[self.get(src)]);
                (dst, self.test(Op::Not, &[truthy]))
            }
            TypeOf { dst, src } => (dst, self.type_of(self.get(src))),
            TestInstanceOf { dst, value, constructor, slot } => {
                (dst, self.instance_of(self.get(value), self.get(constructor), slot)?)
            }
            TestIn { dst, key, object, slot } => {
                (dst, self.keyed(Access::Has, self.get(object), self.get(key), None, slot)?)
            }

            Jump { target } => {
                self.jump(target);
                return Some(());
            }
            JumpLoop { .. } => unreachable!("the walk closes loops"),
            JumpIfTruthy { when, value, target }
            | JumpIfUndefined { when, value, target }
            | JumpIfNull { when, value, target }
            | JumpIfNullish { when, value, target }
            | JumpIfHole { when, value, target }
            | JumpIfObject { when, value, target }
            | JumpIfTypeOf { when, value, target, .. }
            | JumpIfPlainArray { when, value, target, .. } => {
                let condition = self.condition(instruction, self.get(value));
                self.jump_if(condition, when, target);
                return Some(());
            }
            Switch { value, table } => {
                self.switch(self.get(value), &self.frame().function.bytecode.jump_tables[table as usize]);
                return Some(());
            }

            GetNamedProperty { dst, object, name, slot } => {
                (dst, self.named(Access::Load, self.get(object), pooled(name), None, slot)?)
            }
            SetNamedProperty { object, value, name, slot, .. } => {
                return self
                    .named(Access::Store, self.get(object), pooled(name), Some(self.get(value)), slot)
                    .map(drop);
            }
            DefineNamedProperty { object, value, name, slot } => {
                return self
                    .named(Access::Define, self.get(object), pooled(name), Some(self.get(value)), slot)
                    .map(drop);
            }
            GetKeyedProperty { dst, object, key, slot } => {
                (dst, self.keyed(Access::Load, self.get(object), self.get(key), None, slot)?)
            }
            SetKeyedProperty { object, key, value, slot, .. } => {
                return self
                    .keyed(Access::Store, self.get(object), self.get(key), Some(self.get(value)), slot)
                    .map(drop);
            }
            DefineKeyedProperty { object, key, value, slot } => {
                return self
                    .keyed(Access::Define, self.get(object), self.get(key), Some(self.get(value)), slot)
                    .map(drop);
            }
            GetSuperProperty { dst, object, receiver, name, slot } => {
                (dst, self.super_property(self.get(object), self.get(receiver), pooled(name), slot)?)
            }
            GetPrototype { dst, object } => (dst, self.prototype_of(self.get(object))),

            CreateObjectLiteral { dst, values, slot, .. } => (dst, self.object_literal(&self.list(values), slot)?),
            CreateArrayLiteral { dst, values, slot } => (dst, self.array_literal(&self.list(values), slot)),
            CreateConstantArray { dst, values, slot } => (dst, self.constant_array(values, slot)),
            CreateClosure { dst, context, function } => {
                (dst, self.create_closure(self.get(context), pooled(function).address()))
            }
            CreateArguments { strict, dst } => (dst, self.create_arguments(strict)),
            CreateRestParameter { dst, first } => (dst, self.create_rest(first)),

            CallProperty { dst, callee, receiver, arguments, slot } => {
                (dst, self.call_site(self.get(callee), self.get(receiver), &self.list(arguments), slot)?)
            }
            CallUndefinedReceiver { dst, callee, arguments, slot } => {
                (dst, self.call_site(self.get(callee), self.undefined, &self.list(arguments), slot)?)
            }
            CallWithSpread { dst, callee, receiver, array, slot } => match self.known_elements(self.get(array)) {
                Some(arguments) => (dst, self.call_site(self.get(callee), self.get(receiver), &arguments, slot)?),
                None => {
                    let inputs = [callee, receiver, array].map(|register| self.get(register));
                    let is_closure = self.has_kind(inputs[0], CellKind::Closure, CellKind::Closure);
                    let apply = |this: &mut Self| Some(this.helper(Helper::Apply, &inputs));
                    (dst, self.either(is_closure, None, apply, |this| Some(this.execute()))?)
                }
            },
            Construct { dst, callee, new_target, arguments, slot } => {
                (dst, self.construct_site(self.get(callee), self.get(new_target), &self.list(arguments), slot)?)
            }
            ConstructWithSpread { dst, callee, new_target, array, slot } => {
                match self.known_elements(self.get(array)) {
                    Some(arguments) => {
                        (dst, self.construct_site(self.get(callee), self.get(new_target), &arguments, slot)?)
                    }
                    None => (dst, self.execute()),
                }
            }
            Return { value } => {
                self.return_(self.get(value));
                return None;
            }
            Throw { value } => return self.throw_with(Helper::Throw, &[self.get(value)]).map(drop),

            ForInNext { dst, object, keys, index } => {
                let (next, key) = self.next_key(self.get(object), self.get(keys), self.get(index))?;
                self.set(index, next);
                (dst, key)
            }
            CreateCoroutine { dst } => {
                let registers = self.int(self.frame().function.bytecode.register_count.into());
                (dst, self.helper(Helper::NewCoroutine, &[registers]))
            }
            Suspend { coroutine, value, .. } => {
                self.suspend(self.get(coroutine));
                self.return_(self.get(value));
                return None;
            }

            Resume { dst, coroutine, value, mode } => {
                (dst, self.helper(Helper::Resume, &[coroutine, value, mode].map(|register| self.get(register))))
            }
            DeleteProperty { dst, .. } | ForInPrepare { dst, .. } => (dst, self.execute()),
            InitializeGlobal { .. } | AppendElement { .. } => {
                self.execute();
                return Some(());
            }

            _ => return self.operator(instruction),
        };
        self.set(dst, value);
        Some(())
    }

    fn operator(&mut self, instruction: Instruction) -> Option<()> {
        let operand = |this: &mut Self, rhs| match rhs {
            Rhs::Register(register) => this.get(register),
            Rhs::Smi(value) => this.int(value),
        };
        if let Some(binary) = instruction.as_binary() {
            let rhs = operand(self, binary.rhs);
            let result = self.binary(binary.operator, self.get(binary.lhs), rhs, binary.slot)?;
            self.set(binary.dst, result);
        } else if let Some(unary) = instruction.as_unary() {
            let result = self.unary(unary.operator, self.get(unary.src), unary.slot)?;
            self.set(unary.dst, result);
        } else {
            let comparison = instruction.as_comparison().expect("every other instruction has a case of its own");
            let rhs = operand(self, comparison.rhs);
            let result = self.compare(comparison.operator, self.get(comparison.lhs), rhs, comparison.slot)?;
            match comparison.outcome {
                Outcome::Store(dst) => self.set(dst, result),
                Outcome::Jump { when, target } => self.jump_if(result, when, target),
            }
        }
        Some(())
    }

    fn list(&self, list: bytecode::RegisterList) -> Vec<NodeId> {
        list.iter().map(|register| self.get(register)).collect()
    }

    /// The generic code for the current instruction, where it is too rare to have a helper of its own.
    pub(super) fn execute(&mut self) -> NodeId {
        let mut inputs = self.here().to_vec();
        self.current_instruction().for_each_operand(&mut |operand| {
            if let Operand::Read(register) | Operand::ReadWrite(register) = operand {
                inputs.push(self.get(register));
            }
        });
        inputs.resize(5, self.undefined);
        self.helper(Helper::Execute, &inputs)
    }

    /// The current function's info and the current offset.
    pub(super) fn here(&mut self) -> [NodeId; 2] {
        [self.internal(self.info()), self.int(self.frame().place.offset.0 as i32)]
    }

    pub(super) fn current_instruction(&self) -> Instruction {
        self.frame().function.bytecode.instructions[self.frame().place.offset.index()]
    }

    fn condition(&mut self, jump: Instruction, value: NodeId) -> NodeId {
        let op = match jump {
            Instruction::JumpIfUndefined { .. } => Op::HasType(Type::UNDEFINED),
            Instruction::JumpIfNull { .. } => Op::HasType(Type::NULL),
            Instruction::JumpIfNullish { .. } => Op::HasType(Type::NULLISH),
            Instruction::JumpIfHole { .. } => Op::HasType(Type::HOLE),
            Instruction::JumpIfObject { .. } => Op::HasType(Type::OBJECT),
            Instruction::JumpIfPlainArray { slot, .. } => return self.is_plain_array(value, slot),
            Instruction::JumpIfTypeOf { type_name, .. } => {
                return self.has_type_name(value, TypeName::ALL[usize::from(type_name)]);
            }
            _ => Op::ToBoolean,
        };
        self.test(op, &[value])
    }

    pub(super) fn has_type_name(&mut self, value: NodeId, name: TypeName) -> NodeId {
        match name {
            TypeName::Function => self.has_kind(value, CellKind::CallableExotic, CellKind::Closure),
            TypeName::Object => {
                let (is_null, yes) = (self.test(Op::HasType(Type::NULL), &[value]), self.boolean(true));
                let is_plain = self.has_kind(value, CellKind::Object, CellKind::Exotic);
                self.test(Op::Select, &[is_null, yes, is_plain])
            }
            _ => self.test(Op::HasType(type_named(name)), &[value]),
        }
    }

    pub(super) fn has_kind(&mut self, value: NodeId, first: CellKind, last: CellKind) -> NodeId {
        match self.kind_of(value) {
            Some(kind) => self.boolean((first..=last).contains(&kind)),
            None => self.test(Op::HasKind(first, last), &[value]),
        }
    }

    fn type_of(&mut self, value: NodeId) -> NodeId {
        match TypeName::ALL.into_iter().find(|&name| self.ty(value).is(type_named(name))) {
            Some(name) => self.known(Known::TypeName(name)),
            None => self.helper(Helper::TypeOf, &[value]),
        }
    }
}

/// The values that are sure to have this `typeof`.
pub fn type_named(name: TypeName) -> Type {
    match name {
        TypeName::Undefined => Type::UNDEFINED,
        TypeName::Object => Type::NULL,
        TypeName::Boolean => Type::BOOLEAN,
        TypeName::Number => Type::NUMBER,
        TypeName::String => Type::STRING,
        TypeName::Symbol => Type::SYMBOL,
        TypeName::BigInt => Type::BIGINT,
        TypeName::Function => Type::empty(),
    }
}
