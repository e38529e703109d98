//! The engine as a wasm module. One build serves the page's worker and Node.
//!
//! `session` is what JavaScript calls, and `world` is what the engine calls. Events leave through [`outbox`], and on
//! their way to the page also through [`flood`]. Those two and [`modules`] know nothing of JavaScript, and are tested
//! natively.
#![deny(unsafe_code)]

#[cfg(target_arch = "wasm32")]
mod ceiling;
pub mod flood;
pub mod modules;
pub mod outbox;
#[cfg(target_arch = "wasm32")]
mod recycler;
#[cfg(target_arch = "wasm32")]
mod session;
#[cfg(target_arch = "wasm32")]
mod stacks;
#[cfg(target_arch = "wasm32")]
mod world;
