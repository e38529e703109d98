//! Loading and storing numbers of each width.

use crate::{Assembler, MemArg};
use layout::ElementsKind;
use wasm_encoder::ValType;

/// How a number sits in memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scalar {
    I8,
    U8,
    /// A byte that is stored by rounding a float and limiting it to 0..=255.
    Clamped,
    I16,
    U16,
    I32,
    I64,
    F32,
    F64,
}

impl Scalar {
    /// For the kinds of typed array that compiled code handles.
    pub fn of(kind: ElementsKind) -> Scalar {
        match kind {
            ElementsKind::Int8 => Scalar::I8,
            ElementsKind::Uint8 => Scalar::U8,
            ElementsKind::Uint8Clamped => Scalar::Clamped,
            ElementsKind::Int16 => Scalar::I16,
            ElementsKind::Uint16 => Scalar::U16,
            ElementsKind::Float32 => Scalar::F32,
            ElementsKind::Float64 => Scalar::F64,
            _ => Scalar::I32,
        }
    }

    /// The one that keeps all bits of a local.
    pub fn holding(ty: ValType) -> Scalar {
        match ty {
            ValType::I64 => Scalar::I64,
            ValType::F64 => Scalar::F64,
            _ => Scalar::I32,
        }
    }

    pub fn name(self) -> &'static str {
        ["i8", "u8", "clamped", "i16", "u16", "i32", "i64", "f32", "f64"][self as usize]
    }

    pub fn size(self) -> u32 {
        match self {
            Scalar::I8 | Scalar::U8 | Scalar::Clamped => 1,
            Scalar::I16 | Scalar::U16 => 2,
            Scalar::I32 | Scalar::F32 => 4,
            Scalar::I64 | Scalar::F64 => 8,
        }
    }

    /// What a load gives.
    pub fn loaded(self) -> ValType {
        match self {
            Scalar::F32 | Scalar::F64 => ValType::F64,
            Scalar::I64 => ValType::I64,
            _ => ValType::I32,
        }
    }

    /// What a store takes.
    pub fn stored(self) -> ValType {
        if self == Scalar::Clamped { ValType::F64 } else { self.loaded() }
    }
}

impl Assembler {
    /// `[address] -> [value]`
    pub fn load(&mut self, scalar: Scalar, place: MemArg) {
        let mut op = self.op();
        match scalar {
            Scalar::I8 => op.i32_load8_s(place),
            Scalar::U8 | Scalar::Clamped => op.i32_load8_u(place),
            Scalar::I16 => op.i32_load16_s(place),
            Scalar::U16 => op.i32_load16_u(place),
            Scalar::I32 => op.i32_load(place),
            Scalar::I64 => op.i64_load(place),
            Scalar::F32 => op.f32_load(place).f64_promote_f32(),
            Scalar::F64 => op.f64_load(place),
        };
    }

    /// `[address, value] -> []`
    pub fn store(&mut self, scalar: Scalar, place: MemArg) {
        let mut op = self.op();
        match scalar {
            Scalar::I8 | Scalar::U8 => op.i32_store8(place),
            Scalar::Clamped => {
                op.f64_const(255.0.into()).f64_min().f64_nearest().i32_trunc_sat_f64_u().i32_store8(place)
            }
            Scalar::I16 | Scalar::U16 => op.i32_store16(place),
            Scalar::I32 => op.i32_store(place),
            Scalar::I64 => op.i64_store(place),
            Scalar::F32 => op.f32_demote_f64().f32_store(place),
            Scalar::F64 => op.f64_store(place),
        };
    }
}
