//! Strings, regular expressions, URIs and JSON.

mod string;
mod units;
mod uri;

use runtime::Vm;

pub fn install(vm: &Vm) {
    string::install(vm);
    uri::install(vm);
}
