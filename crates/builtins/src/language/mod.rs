//! What the syntax itself needs: classes, coroutines, promises, `eval` and modules.

use runtime::Vm;

pub fn install(_vm: &Vm) {}
