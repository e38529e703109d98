//! Functions: the code that closures share, the closures themselves, built-ins, and calling any of them.

mod call;
mod closure;
mod info;
mod native;
mod script;

pub use call::*;
pub use closure::*;
pub use info::*;
pub use native::*;
pub use script::*;
