//! The events of one run, in order. An index into them names a moment, which links can carry because a program logs
//! the same on every run.

use events::Event;

#[derive(Default)]
pub struct History {
    /// The engine's host caps how many of each kind it sends.
    pub events: Vec<Event>,
    times: Vec<f64>,
}

impl History {
    /// Takes events as JSON Lines, each of which ends with its `time`.
    pub fn append(&mut self, lines: &str) {
        for line in lines.lines() {
            self.events.push(serde_json::from_str(line).expect("the engine is built with the page"));
            let time = line.trim_end_matches('}').rsplit(':').next().and_then(|time| serde_json::from_str(time).ok());
            // A line that waited at the end of a flood is older than what came through meanwhile.
            self.times.push(time.unwrap_or(0.0f64).max(self.times.last().copied().unwrap_or(0.0)));
        }
    }

    /// Milliseconds from the start of the run to an event. They never decrease.
    pub fn time(&self, index: usize) -> f64 {
        self.times.get(index).or(self.times.last()).copied().unwrap_or(0.0)
    }
}
