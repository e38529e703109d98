//! Why a program is slow, and what to change.
//!
//! - `analysis` folds the run's events, and knows each function's tier, each cache and each deopt.
//! - `gather` joins that with the profile of a second run. It files each symptom under its cause, so that one `delete`
//!   with twenty slow reads is one finding, and ranks the causes by their cost.
//! - `summary` picks a finding's headline and advice, with `builtins` for slow calls. `card` lists its evidence, with
//!   `cause` for a deopt's details.
//! - `marks` is what the editor draws.

mod analysis;
mod builtins;
pub mod card;
pub mod cause;
mod finding;
mod gather;
pub mod marks;
pub mod phrase;
pub mod summary;

pub use analysis::Analysis;
pub use finding::{Finding, Kind};
pub use gather::gather;

use events::FunctionRef;

/// Whether the code merely reached a path that had not run before it was optimized.
pub fn is_harmless(reason: &str) -> bool {
    reason.starts_with("Insufficient type feedback")
}

/// A script's own code has no name, and starts where the script does.
pub fn is_top_level(function: &FunctionRef) -> bool {
    function.name.is_empty() && function.location.as_ref().is_some_and(|location| location.start == 0)
}

/// Names a place in both runs of a program. Ids would not, if the program reads the clock.
type Place = (usize, u32);

fn place(location: Option<&events::Location>) -> Place {
    location.map_or((0, u32::MAX), |location| (location.file.len(), location.start))
}
