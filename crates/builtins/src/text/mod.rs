//! Strings, regular expressions, URIs and JSON.

mod json;
mod regexp;
mod replace;
mod string;
mod units;
mod uri;

pub(crate) use json::stringify;
pub(crate) use regexp::RegExp;

use runtime::Vm;

pub fn install(vm: &Vm) {
    string::install(vm);
    regexp::install(vm);
    replace::install(vm);
    uri::install(vm);
    json::install(vm);
}
