//! The language that the front end speaks to every tier.
//!
//! ```text
//! function add(a, b) {          0  GetNamedProperty r0, a0, [0:"x"], FBV[0]
//!   return a.x + b;             1  Add r0, r0, a1, FBV[6]
//! }                             2  Return r0
//! ```
//!
//! A function's whole state is its registers and an offset. There is no accumulator, no operand stack and no hidden
//! "current context", so leaving optimized code, entering it mid-loop and suspending a generator are all the same
//! thing: copying registers.
#![forbid(unsafe_code)]

mod function;
mod instruction;
mod liveness;
mod operand;
mod operator;
mod printer;
mod script;

pub use function::*;
pub use instruction::*;
pub use liveness::{Liveness, RegisterSet};
pub use operand::*;
pub use operator::*;
pub use script::*;
