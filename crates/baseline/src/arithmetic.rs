//! Stubs for operators. Each covers only what its site has recorded already, so it has no feedback to write: anything
//! new goes to the interpreter, which records it.

use crate::{Compiler, Path};
use bytecode::{
    Binary, BinaryOperator, CompareOperator, Comparison, Instruction, Outcome, Register, Rhs, UnaryOperator,
};
use contract::{Format, Helper, Type, Types};
use layout::Value;

/// The type of the operands that a site has seen.
fn operand_type(seen: Types) -> Type {
    let table = [
        (Types::SMI, Type::INT32),
        (Types::DOUBLE, Type::DOUBLE),
        (Types::BOOLEAN, Type::BOOLEAN),
        (Types::NULLISH, Type::NULLISH),
        (Types::STRING, Type::STRING),
        (Types::SYMBOL, Type::SYMBOL),
        (Types::OBJECT, Type::OBJECT),
    ];
    table.into_iter().filter(|row| seen.contains(row.0)).map(|row| row.1).collect()
}

impl Compiler<'_> {
    pub(crate) fn operator(&mut self, instruction: Instruction) {
        let Some((_, slot)) = instruction.slot().filter(|slot| slot.0 == bytecode::SlotKind::Types) else {
            return self.step();
        };
        let seen = self.oracle.types(self.info(), slot);
        let with_constant = |operator, unary: bytecode::Unary, constant| Binary {
            operator,
            dst: unary.dst,
            lhs: unary.src,
            rhs: Rhs::Smi(constant),
            slot,
        };
        let binary = instruction.as_binary().or(instruction.as_unary().and_then(|unary| match unary.operator {
            UnaryOperator::Inc => Some(with_constant(BinaryOperator::Add, unary, 1)),
            UnaryOperator::Dec => Some(with_constant(BinaryOperator::Sub, unary, 1)),
            UnaryOperator::Negate => Some(with_constant(BinaryOperator::Mul, unary, -1)),
            UnaryOperator::BitwiseNot => Some(with_constant(BinaryOperator::BitwiseXor, unary, -1)),
            _ => None,
        }));
        match (binary, instruction.as_comparison(), instruction.as_unary()) {
            // `"1"++` joins no strings.
            (Some(binary), _, Some(_)) => self.stub(|this| this.binary(binary, seen - Types::STRING)),
            (Some(binary), ..) => self.stub(|this| this.binary(binary, seen)),
            (_, Some(comparison), _) => self.stub(|this| this.comparison(comparison, seen)),
            (.., Some(unary)) => {
                let unchanged = if unary.operator == UnaryOperator::ToString { Type::STRING } else { Type::NUMBER };
                self.copy_if(unary.dst, unary.src, operand_type(seen) & unchanged);
            }
            _ => self.step(),
        }
    }

    fn load_operands(&mut self, lhs: Register, rhs: Rhs) {
        self.load_into(lhs, self.values[0]);
        match rhs {
            Rhs::Register(register) => self.load(register),
            Rhs::Smi(constant) => self.push_constant(Value::smi(constant)),
        }
        self.asm.op().local_set(self.values[1]);
    }

    /// `[] -> [whether both operands have this type]`
    fn both(&mut self, rhs: Rhs, wanted: Type) {
        self.asm.has_type(self.values[0], Type::ANY, wanted);
        if let Rhs::Register(_) = rhs {
            self.asm.has_type(self.values[1], Type::ANY, wanted);
            self.asm.op().i32_and();
        }
    }

    /// Goes to the label unless both operands have this type. Hosts make better code of two branches than of an `and`.
    fn require_both(&mut self, rhs: Rhs, wanted: Type, otherwise: emit::Label) {
        for value in self.values.into_iter().take(if let Rhs::Register(_) = rhs { 2 } else { 1 }) {
            self.asm.has_type(value, Type::ANY, Type::ANY - wanted);
            self.asm.br_if(otherwise);
        }
    }

    /// One of several cases of a stub. If both operands have this type, it runs and finishes the instruction.
    fn case_for_both(&mut self, rhs: Rhs, wanted: Type, body: impl FnOnce(&mut Self)) {
        let next = self.asm.block(emit::BlockType::Empty);
        self.require_both(rhs, wanted, next);
        body(self);
        self.asm.br(self.done);
        self.asm.end();
    }

    fn push_operands(&mut self, known: Type, format: Format) {
        for value in self.values {
            self.asm.op().local_get(value);
            self.asm.unbox(known, format);
        }
    }

    /// The case for Smis. A site that has never run gets one too, which records that it has.
    fn smi_case(&mut self, rhs: Rhs, seen: Types, slot: bytecode::FeedbackSlot, body: impl FnOnce(&mut Self)) {
        if seen.is_empty() || seen.contains(Types::SMI) {
            self.note(Path::Smis);
            self.case_for_both(rhs, Type::INT32, |this| {
                if seen.is_empty() {
                    let slot = emit::at(this.slot_address(slot));
                    let mut op = this.asm.op();
                    op.i32_const(0)
                        .i32_const(0)
                        .i32_load(slot)
                        .i32_const(Types::SMI.bits() as i32)
                        .i32_or()
                        .i32_store(slot);
                }
                body(this);
            });
        }
    }

    fn binary(&mut self, Binary { operator, dst, lhs, rhs, slot }: Binary, seen: Types) {
        use BinaryOperator::*;
        self.load_operands(lhs, rhs);
        let numbers = operand_type(seen) & Type::NUMBER;
        let has_doubles = seen.intersects(Types::DOUBLE | Types::DOUBLE_RESULT) && !numbers.is_empty();
        let slow = self.slow;
        if operator != Exp && !(operator == Div && has_doubles) {
            // A result that is no Smi falls through to the case for doubles, where the site has recorded one.
            let falls_through =
                has_doubles && (matches!(operator, Add | Sub | Mul) || seen.contains(Types::DOUBLE_RESULT));
            self.slow = if falls_through { self.asm.block(emit::BlockType::Empty) } else { slow };
            self.smi_case(rhs, seen, slot, |this| this.store(dst, |this| this.smi_operation(operator)));
            if std::mem::replace(&mut self.slow, slow) != slow {
                self.asm.end();
            }
        }
        if operator == Add && seen.contains(Types::STRING) {
            self.asm.has_type(self.values[0], Type::ANY, Type::STRING);
            self.asm.has_type(self.values[1], Type::ANY, Type::STRING);
            self.asm.op().i32_or();
            self.case(|this| {
                this.run_helper(Helper::Binary, Some(dst), |this| {
                    this.asm.op().local_get(this.values[0]).local_get(this.values[1]);
                    this.push_slot(slot);
                    this.asm.op().i32_const(Add as i32);
                });
            });
        }
        if operator != Exp && has_doubles {
            self.note(Path::Numbers);
            self.require_both(rhs, numbers, slow);
            self.store(dst, |this| {
                this.number_operation(operator);
            });
        } else {
            self.asm.br(slow);
        }
    }

    /// `[] -> [boxed result]`
    fn number_operation(&mut self, operator: BinaryOperator) {
        use BinaryOperator::*;
        let is_bitwise = !matches!(operator, Add | Sub | Mul | Div | Mod);
        for value in self.values {
            self.asm.op().local_get(value);
            self.asm.unbox(Type::NUMBER, Format::Float);
            if is_bitwise {
                self.asm.truncate_to_int32();
            }
        }
        match operator {
            Add => _ = self.asm.op().f64_add(),
            Sub => _ = self.asm.op().f64_sub(),
            Mul => _ = self.asm.op().f64_mul(),
            Div => _ = self.asm.op().f64_div(),
            Mod => {
                let [lhs, rhs] = [(); 2].map(|()| self.asm.borrow_local(emit::ValType::F64));
                self.asm.op().local_set(rhs).local_set(lhs);
                self.asm.remainder(lhs, rhs);
                [lhs, rhs].into_iter().for_each(|local| self.asm.return_local(local));
            }
            ShiftRightLogical => _ = self.asm.op().i32_shr_u().f64_convert_i32_u(),
            _ => {
                self.word_operation(operator);
                return self.asm.convert(Type::INT32, Format::Boxed);
            }
        }
        self.asm.convert(Type::NUMBER, Format::Boxed);
    }

    /// `[lhs, rhs] -> [result]`. A division takes both as unsigned.
    fn word_operation(&mut self, operator: BinaryOperator) {
        use BinaryOperator::*;
        let mut op = self.asm.op();
        match operator {
            Div => op.i32_div_u(),
            Mod => op.i32_rem_u(),
            BitwiseAnd => op.i32_and(),
            BitwiseOr => op.i32_or(),
            BitwiseXor => op.i32_xor(),
            ShiftLeft => op.i32_shl(),
            ShiftRight => op.i32_shr_s(),
            _ => op.i32_shr_u(),
        };
    }

    /// `[] -> [boxed result]`, or leaves if that would be no Smi.
    fn smi_operation(&mut self, operator: BinaryOperator) {
        use BinaryOperator::*;
        let ([lhs, rhs], [result, ..]) = (self.values, self.words);
        if let Div | Mod = operator {
            self.asm.op().local_get(lhs).i32_wrap_i64().i32_const(0).i32_lt_s();
            self.asm.op().local_get(rhs).i32_wrap_i64().i32_const(0).i32_le_s().i32_or();
            self.slow_if();
        }
        if let Add | Sub | Mul = operator {
            self.asm.op().local_get(lhs).i64_extend32_s().local_get(rhs).i64_extend32_s();
            let mut op = self.asm.op();
            match operator {
                Add => op.i64_add(),
                Sub => op.i64_sub(),
                _ => op.i64_mul(),
            };
            self.asm.with_local(emit::ValType::I64, |asm, wide| {
                asm.op().local_tee(wide).i32_wrap_i64().local_tee(result).i64_extend_i32_s().local_get(wide).i64_ne();
            });
        } else {
            self.push_operands(Type::INT32, Format::INT32);
            self.word_operation(operator);
            self.asm.op().local_set(result);
        }
        let mut op = self.asm.op();
        let can_fail = match operator {
            Add | Sub | Mul => true,
            Div => {
                op.local_get(result).local_get(rhs).i32_wrap_i64().i32_mul().local_get(lhs).i32_wrap_i64().i32_ne();
                true
            }
            ShiftRightLogical => {
                op.local_get(result).i32_const(0).i32_lt_s();
                true
            }
            _ => false,
        };
        if can_fail {
            self.slow_if();
        }
        if operator == Mul {
            // Zero from a negative operand is minus zero.
            self.asm.op().local_get(result).i32_eqz();
            self.asm.if_(emit::BlockType::Empty);
            self.asm.op().local_get(lhs).local_get(rhs).i64_or().i32_wrap_i64().i32_const(0).i32_lt_s();
            self.slow_if();
            self.asm.end();
        }
        self.asm.op().local_get(result);
        self.asm.convert(Type::INT32, Format::Boxed);
    }

    fn comparison(&mut self, Comparison { operator, lhs, rhs, outcome, slot }: Comparison, seen: Types) {
        use CompareOperator::*;
        let finish = |this: &mut Self, test: &dyn Fn(&mut Self)| match outcome {
            Outcome::Jump { when, target } => {
                test(this);
                this.jump_if(when, target);
            }
            Outcome::Store(dst) => this.store(dst, |this| {
                test(this);
                this.asm.convert(Type::BOOLEAN, Format::Boxed);
            }),
        };
        self.load_operands(lhs, rhs);
        self.smi_case(rhs, seen, slot, |this| {
            finish(this, &|this| {
                this.push_operands(Type::INT32, Format::INT32);
                let mut op = this.asm.op();
                match operator {
                    Equal | StrictEqual => op.i32_eq(),
                    Less => op.i32_lt_s(),
                    LessOrEqual => op.i32_le_s(),
                    Greater => op.i32_gt_s(),
                    GreaterOrEqual => op.i32_ge_s(),
                };
            });
        });
        let (types, [left, right], [first, second, _]) = (operand_type(seen), self.values, self.words);
        if types.may_be(Type::DOUBLE) {
            self.note(Path::Numbers);
            self.case_for_both(rhs, types & Type::NUMBER, |this| {
                finish(this, &|this| {
                    this.push_operands(Type::NUMBER, Format::Float);
                    let mut op = this.asm.op();
                    match operator {
                        Equal | StrictEqual => op.f64_eq(),
                        Less => op.f64_lt(),
                        LessOrEqual => op.f64_le(),
                        Greater => op.f64_gt(),
                        GreaterOrEqual => op.f64_ge(),
                    };
                });
            });
        }
        let is_register = matches!(rhs, Rhs::Register(_));
        if matches!(operator, Equal | StrictEqual) && types.may_be(Type::STRING) && is_register {
            self.note(Path::Strings);
            self.case_for_both(rhs, Type::STRING, |this| {
                this.push_operands(Type::STRING, Format::INT32);
                this.asm.op().local_set(second).local_set(first);
                finish(this, &|this| this.asm.strings_equal(first, second));
            });
        }
        // Values of these types are equal only if their bits are.
        let unique = match operator {
            // A pair of strings has gone the way above.
            StrictEqual if types != Type::STRING => types - Type::DOUBLE,
            Equal => types & Type::OBJECT,
            _ => Type::empty(),
        };
        if !(unique - Type::INT32).is_empty() {
            self.note(Path::Bits(unique));
            self.case_for_both(rhs, unique, |this| {
                finish(this, &|this| _ = this.asm.op().local_get(left).local_get(right).i64_eq())
            });
        }
        if operator == Equal && is_register && types.may_be(Type::NULLISH) {
            // `null` and `undefined` equal each other, and nothing else.
            self.note(Path::Bits(Type::NULLISH));
            self.both(rhs, types);
            self.values.into_iter().for_each(|value| self.asm.has_type(value, Type::ANY, Type::NULLISH));
            self.asm.op().i32_or().i32_and();
            self.case(|this| finish(this, &|this| this.both(rhs, Type::NULLISH)));
        }
        self.asm.br(self.slow);
    }
}
