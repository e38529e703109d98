//! Arrays, typed arrays, keyed collections, iterators and proxies.

use runtime::Vm;

pub fn install(_vm: &Vm) {}
