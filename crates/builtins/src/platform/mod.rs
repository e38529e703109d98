//! The globals that are not ECMAScript's but that snippets assume: `console`, timers and the like.

mod console;

pub use console::inspect;

use runtime::Vm;

pub fn install(vm: &Vm) {
    console::install(vm);
}
