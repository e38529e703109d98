//! What the runtime and the compilers agree on. The runtime writes feedback and keeps assumptions; the compilers read
//! the one and rely on the other, and neither side sees the other's code.
#![forbid(unsafe_code)]

mod assumption;
mod code;
mod convention;
mod exit;
mod feedback;
mod format;
mod helper;
mod oracle;
mod probe;

pub use assumption::*;
pub use code::*;
pub use convention::*;
pub use exit::*;
pub use feedback::*;
pub use format::*;
pub use helper::*;
pub use oracle::*;
pub use probe::*;
