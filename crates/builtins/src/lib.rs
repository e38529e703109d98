//! The standard library.
//!
//! Each built-in is a row in a table, with its full name and a function. Those that call back into the program are
//! written in JavaScript, beside the Rust that installs them: there the optimizer can inline them and their callbacks,
//! and recursion through them needs none of the host's stack. The rest are Rust, and follow the rules at the top of the
//! `runtime` crate.

#[macro_use]
mod install;

mod collections;
mod fundamental;
mod language;
mod numeric;
mod platform;
mod text;

pub use language::run_module;

pub use numeric::random::next as random;
pub use platform::inspect;

use runtime::Vm;

/// Fills a new world's prototypes and global object.
pub fn install_all(vm: &Vm) {
    let _scope = vm.scope();
    fundamental::install(vm);
    numeric::install(vm);
    text::install(vm);
    collections::install(vm);
    language::install(vm);
    platform::install(vm);
}
