//! Strings, regular expressions, numbers, dates and JSON.

use runtime::Vm;

pub fn install(_vm: &Vm) {}
