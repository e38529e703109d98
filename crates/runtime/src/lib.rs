//! The objects and operations of JavaScript.

mod host;

pub use host::*;
