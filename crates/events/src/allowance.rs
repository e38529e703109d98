//! How many events the page gets, of the kinds that it draws conclusions from whether or not they are logged.

use crate::{Event, MOST_SHAPE_EVENTS};

const TIERING_EVENTS: usize = 5_000;
const CACHE_EVENTS: usize = 20_000;
const FUNCTION_EVENTS: usize = 5_000;
const COLLECTION_EVENTS: usize = 5_000;

impl Event {
    /// Which group the event is in, and how many events that may have.
    pub fn allowance(&self) -> Option<(usize, usize)> {
        Some(match self {
            Event::BaselineCompiled { .. }
            | Event::RegexpCompiled { .. }
            | Event::MarkedForOptimization { .. }
            | Event::CompileStarted { .. }
            | Event::CompileFinished { .. }
            | Event::OsrEntered { .. }
            | Event::Deoptimized(_)
            | Event::CodeInvalidated { .. }
            | Event::CodeRetired { .. }
            | Event::OptimizationDisabled { .. } => (0, TIERING_EVENTS),
            Event::CacheChanged { .. } => (1, CACHE_EVENTS),
            Event::Shape(_) => (2, MOST_SHAPE_EVENTS),
            Event::FunctionStarted { .. } => (3, FUNCTION_EVENTS),
            Event::Collected { .. } => (4, COLLECTION_EVENTS),
            _ => return None,
        })
    }
}
