//! The globals that are not ECMAScript's but that snippets assume: `console`, timers and the like.

use runtime::Vm;

pub fn install(_vm: &Vm) {}
