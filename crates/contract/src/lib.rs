//! What the runtime and the compilers agree on. The runtime writes feedback and keeps assumptions; the compilers read
//! the one and rely on the other, and neither side sees the other's code.
#![forbid(unsafe_code)]

mod assumption;
mod feedback;

pub use assumption::*;
pub use feedback::*;
