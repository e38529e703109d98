//! The vocabulary that the engine shares with the page and the command line.
//!
//! The engine never prints. It emits [`Event`]s, and [`log`] turns each into the lines that V8 would print.
//! [`Options`] travel the other way, and are declared once together with their flags.
#![forbid(unsafe_code)]

mod allowance;
mod cause;
mod event;
pub mod log;
mod options;
mod profile;
mod shape;
mod wording;

pub use cause::*;
pub use event::*;
pub use options::{FLAGS, Flag, FlagError, Options};
pub use profile::*;
pub use shape::*;
