//! The operations that a processor has an instruction for.

use emit::Assembler;
use emit::ValType::{self, F64, I32, I64};

macro_rules! primitives {
    ($($parameters:tt -> $result:ident { $($name:ident $symbol:literal $($instruction:ident)+,)* })*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Primitive { $($($name,)*)* }

        impl Primitive {
            /// In a listing, one that starts with a letter is written as a call, and any other between its operands.
            pub fn symbol(self) -> &'static str {
                match self { $($(Primitive::$name => $symbol,)*)* }
            }

            pub fn types(self) -> (&'static [ValType], ValType) {
                match self { $($(Primitive::$name)|* => (&$parameters, $result),)* }
            }

            pub(super) fn write(self, asm: &mut Assembler) {
                match self { $($(Primitive::$name => _ = asm.op()$(.$instruction())+,)*)* }
            }
        }
    };
}

primitives! {
    [I32, I32] -> I32 {
        Add "+" i32_add,
        Sub "-" i32_sub,
        Mul "*" i32_mul,
        Div "/" i32_div_s,
        DivUnsigned "/u" i32_div_u,
        Rem "%" i32_rem_s,
        RemUnsigned "%u" i32_rem_u,
        And "&" i32_and,
        Or "|" i32_or,
        Xor "^" i32_xor,
        ShiftLeft "<<" i32_shl,
        ShiftRight ">>" i32_shr_s,
        ShiftRightUnsigned ">>>" i32_shr_u,
        Equal "==" i32_eq,
        NotEqual "!=" i32_ne,
        Less "<" i32_lt_s,
        LessOrEqual "<=" i32_le_s,
        Greater ">" i32_gt_s,
        Below "<u" i32_lt_u,
        BelowOrEqual "<=u" i32_le_u,
        Above ">u" i32_gt_u,
        AboveOrEqual ">=u" i32_ge_u,
    }
    [I32] -> I32 {
        IsZero "IsZero" i32_eqz,
        CountLeadingZeros "CountLeadingZeros" i32_clz,
    }
    [I32] -> I64 { SignExtend "SignExtend" i64_extend_i32_s, }
    [I32] -> F64 { UnsignedToFloat "UnsignedToFloat" f64_convert_i32_u, }
    [I64] -> I32 { LowHalf "LowHalf" i32_wrap_i64, }
    [I64, I64] -> I64 { LongMul "*" i64_mul, }
    [I64, I64] -> I32 {
        LongEqual "==" i64_eq,
        LongNotEqual "!=" i64_ne,
    }
    [F64, F64] -> F64 {
        FloatAdd "+" f64_add,
        FloatSub "-" f64_sub,
        FloatMul "*" f64_mul,
        FloatDiv "/" f64_div,
        FloatMin "Min" f64_min,
        FloatMax "Max" f64_max,
    }
    [F64, F64] -> I32 {
        FloatEqual "==" f64_eq,
        FloatLess "<" f64_lt,
        FloatLessOrEqual "<=" f64_le,
        FloatGreater ">" f64_gt,
    }
    [F64] -> F64 {
        Negate "Negate" f64_neg,
        Abs "Abs" f64_abs,
        Sqrt "Sqrt" f64_sqrt,
        Floor "Floor" f64_floor,
        Ceil "Ceil" f64_ceil,
        Trunc "Trunc" f64_trunc,
        RoundToSingle "RoundToSingle" f32_demote_f64 f64_promote_f32,
    }
}
