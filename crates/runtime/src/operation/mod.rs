//! The specification's abstract operations on any value.

mod access;
mod arithmetic;
mod bigint;
mod compare;
mod convert;
mod describe;
mod iterate;
mod number_text;
mod show;
mod small_integer;
mod value;

pub use arithmetic::*;
pub use bigint::*;
pub use compare::*;
pub use convert::*;
pub use describe::type_of_value;
pub use iterate::*;
pub use number_text::*;
pub use value::*;
