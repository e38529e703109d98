//! Objects, functions, errors, symbols and reflection.

use runtime::Vm;

pub fn install(_vm: &Vm) {}
