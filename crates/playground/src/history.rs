//! The events of one run, in order. An index into them names a moment, which links can carry because a program logs
//! the same on every run.

use events::Event;

#[derive(Default)]
pub struct History {
    /// The engine's host caps how many of each kind it sends.
    pub events: Vec<Event>,
}
