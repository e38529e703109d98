//! The globals that are not ECMAScript's but that snippets assume: `console`, timers and the like.

mod base64;
mod clone;
mod console;
mod encoding;
mod exception;
mod inspect;
mod interface;
mod kind;
mod performance;
mod timers;

pub use inspect::inspect;

use runtime::Vm;

pub fn install(vm: &Vm) {
    console::install(vm);
    performance::install(vm);
    timers::install(vm);
    exception::install(vm);
    clone::install(vm);
    base64::install(vm);
    encoding::install(vm);
}
