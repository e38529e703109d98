//! Boxing, unboxing and testing values.

use crate::{Assembler, Local, at};
use contract::{Format, Helper, Type};
use layout::cell::string;
use layout::{Tag, Value};
use wasm_encoder::ValType::{self, F64, I32, I64};

/// Adding this to a double below 2^51 leaves the nearest integer in the low bits of the sum. It is quicker than
/// wasm's own conversions, which must trap or saturate.
const ROUNDER: f64 = (3u64 << 51) as f64;

pub fn value_type(format: Format) -> ValType {
    match format {
        Format::Word(_) => I32,
        Format::Float => F64,
        Format::Boxed => I64,
    }
}

/// A change in how a value is held, which leaves it the same value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Conversion {
    AddTag(Tag),
    BoxDouble,
    /// As a Smi if it is whole.
    BoxNumber,
    Payload,
    UnboxDouble,
    /// From a Smi or a double.
    UnboxNumber,
    IntToFloat,
    /// To the nearest, for a float below 2^51.
    FloatToInt,
}

impl Conversion {
    /// From the format of this type to another, which the value must fit.
    pub fn between(ty: Type, to: Format) -> Option<Conversion> {
        match (ty.format(), to) {
            (Format::Word(_), Format::Word(_)) | (Format::Float, Format::Float) => None,
            (Format::Word(tag), Format::Boxed) => Some(Conversion::AddTag(tag)),
            (Format::Word(_), Format::Float) => Some(Conversion::IntToFloat),
            (Format::Float, Format::Word(_)) => Some(Conversion::FloatToInt),
            (Format::Float, Format::Boxed) if ty == Type::DOUBLE => Some(Conversion::BoxDouble),
            (Format::Float, Format::Boxed) => Some(Conversion::BoxNumber),
            (Format::Boxed, _) => Conversion::unboxing(ty, to),
        }
    }

    /// From a boxed value of this type.
    pub fn unboxing(ty: Type, to: Format) -> Option<Conversion> {
        match to {
            Format::Boxed => None,
            Format::Word(_) => Some(Conversion::Payload),
            Format::Float if ty.may_be(Type::INT32) => Some(Conversion::UnboxNumber),
            Format::Float => Some(Conversion::UnboxDouble),
        }
    }

    /// What it takes, and what it gives.
    pub fn types(self) -> (ValType, ValType) {
        match self {
            Conversion::AddTag(_) => (I32, I64),
            Conversion::BoxDouble | Conversion::BoxNumber => (F64, I64),
            Conversion::Payload => (I64, I32),
            Conversion::UnboxDouble | Conversion::UnboxNumber => (I64, F64),
            Conversion::IntToFloat => (I32, F64),
            Conversion::FloatToInt => (F64, I32),
        }
    }
}

impl Assembler {
    pub fn constant(&mut self, value: Value, format: Format) {
        match (format, value.as_number()) {
            (Format::Word(_), Some(number)) => self.op().i32_const(number as i32),
            (Format::Word(_), None) => self.op().i32_const(value.address().0 as i32),
            (Format::Float, number) => self.op().f64_const(number.unwrap_or(f64::NAN).into()),
            (Format::Boxed, _) => self.op().i64_const(value.bits() as i64),
        };
    }

    /// `[value held as its type says] -> [the same value in another format]`. The value must fit that format.
    pub fn convert(&mut self, ty: Type, to: Format) {
        Conversion::between(ty, to).into_iter().for_each(|conversion| self.apply(conversion));
    }

    /// `[boxed value of this type] -> [value]`
    pub fn unbox(&mut self, ty: Type, to: Format) {
        Conversion::unboxing(ty, to).into_iter().for_each(|conversion| self.apply(conversion));
    }

    pub fn apply(&mut self, conversion: Conversion) {
        match conversion {
            Conversion::AddTag(tag) => self.add_tag(tag),
            Conversion::BoxDouble => self.box_double(),
            Conversion::BoxNumber => self.box_number(),
            Conversion::IntToFloat => _ = self.op().f64_convert_i32_s(),
            Conversion::FloatToInt => self.round_to_int32(),
            Conversion::Payload => _ = self.op().i32_wrap_i64(),
            Conversion::UnboxDouble => _ = self.op().f64_reinterpret_i64(),
            Conversion::UnboxNumber => self.with_local(I64, |asm, value| {
                asm.op().local_set(value);
                asm.has_type(value, Type::NUMBER, Type::INT32);
                asm.if_value(F64);
                asm.op().local_get(value).i32_wrap_i64().f64_convert_i32_s().else_();
                asm.op().local_get(value).f64_reinterpret_i64();
                asm.end();
            }),
        }
    }

    fn add_tag(&mut self, tag: Tag) {
        self.op().i64_extend_i32_u().i64_const(Value::tagged(tag, 0).bits() as i64).i64_or();
    }

    /// `[f64] -> [f64 that is safe to store as a value]`
    pub fn purify(&mut self) {
        if self.impure_floats {
            self.with_local(F64, |asm, number| {
                asm.op().local_tee(number).f64_const(f64::NAN.into());
                asm.op().local_get(number).local_get(number).f64_eq().select();
            });
        }
    }

    fn box_double(&mut self) {
        self.purify();
        self.op().i64_reinterpret_f64();
    }

    /// As `Value::number`: a whole number becomes a Smi, so that code that expects one is not let down.
    fn box_number(&mut self) {
        let (number, whole) = (self.borrow_local(F64), self.borrow_local(I32));
        self.op().local_tee(number);
        self.round_to_int32();
        self.op().local_set(whole);
        self.is_exactly(number, whole);
        self.if_value(I64);
        self.op().local_get(whole);
        self.add_tag(Tag::Smi);
        self.else_();
        self.op().local_get(number);
        self.box_double();
        self.end();
        self.return_local(number);
        self.return_local(whole);
    }

    fn round_to_int32(&mut self) {
        self.op().f64_const(ROUNDER.into()).f64_add().i64_reinterpret_f64().i32_wrap_i64();
    }

    /// `[] -> [whether the float and the int32 are the same number]`. Minus zero is not zero.
    pub fn is_exactly(&mut self, number: Local, whole: Local) {
        self.op().local_get(whole).f64_convert_i32_s().i64_reinterpret_f64();
        self.op().local_get(number).i64_reinterpret_f64().i64_eq();
    }

    /// `[f64] -> [i32]`, as `x | 0` does it.
    pub fn truncate_to_int32(&mut self) {
        self.with_local(F64, |asm, number| {
            asm.op().local_tee(number).f64_abs().f64_const(((1u64 << 51) as f64).into()).f64_lt();
            asm.hint(true).if_value(I32);
            asm.op().local_get(number).f64_trunc();
            asm.round_to_int32();
            asm.op().else_().local_get(number);
            asm.call_helper(Helper::ToInt32);
            asm.end();
        });
    }

    /// `[] -> [lhs % rhs]`. Whole numbers, as in hashes and big-number arithmetic, need no call.
    pub fn remainder(&mut self, lhs: Local, rhs: Local) {
        self.with_local(F64, |asm, rest| {
            let mut op = asm.op();
            op.local_get(lhs)
                .local_get(lhs)
                .local_get(rhs)
                .f64_div()
                .f64_floor()
                .local_get(rhs)
                .f64_mul()
                .f64_sub()
                .local_set(rest);
            // Below 2^52 the product and the difference are exact, so a rest that is in range is the right one.
            op.local_get(lhs).i64_reinterpret_f64().i64_const(((1u64 << 52) as f64).to_bits() as i64).i64_lt_u();
            op.local_get(lhs).f64_floor().local_get(lhs).f64_eq().i32_and();
            op.local_get(rhs).f64_floor().local_get(rhs).f64_eq().i32_and();
            op.local_get(rest)
                .f64_const(0.0.into())
                .f64_ge()
                .i32_and()
                .local_get(rest)
                .local_get(rhs)
                .f64_lt()
                .i32_and();
            asm.hint(true).if_value(F64);
            asm.op().local_get(rest).else_().local_get(lhs).local_get(rhs);
            asm.call_helper(Helper::Remainder);
            asm.end();
        });
    }

    /// `[] -> [whether the boxed value is truthy]`
    pub fn is_truthy(&mut self, value: Local, known: Type) {
        let mut open = 0;
        if known.may_be(Type::STRING) {
            self.has_type(value, known, Type::STRING);
            self.if_value(I32);
            self.op().local_get(value).i32_wrap_i64().i32_load(at(string::LENGTH)).i32_const(0).i32_ne().else_();
            open += 1;
        }
        if known.may_be(Type::DOUBLE) {
            self.has_type(value, known, Type::DOUBLE);
            self.if_value(I32);
            self.op().local_get(value).f64_reinterpret_i64().f64_abs().f64_const(0.0.into()).f64_gt().else_();
            open += 1;
        }
        if known.may_be(Type::BIGINT) {
            self.has_type(value, known, Type::BIGINT);
            self.hint(false).if_value(I32);
            self.op().local_get(value);
            self.call_helper(Helper::ToBoolean);
            self.else_();
            open += 1;
        }
        // Of the rest, exactly the falsy ones have a payload of zero.
        self.op().local_get(value).i32_wrap_i64().i32_const(0).i32_ne();
        (0..open).for_each(|_| self.end());
    }
}
