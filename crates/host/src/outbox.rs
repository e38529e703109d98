//! Turns events into text, and decides when to send it.
//!
//! A write costs microseconds, which would dominate a program that prints in a loop. But a line that waits in a
//! buffer is never seen if the program then hangs in a regular expression. So the first few events of each short
//! period are written at once, and only a burst is batched.

use crate::flood::FloodGate;
use events::{Event, Options};

const PERIOD_MILLISECONDS: f64 = 25.0;
const IMMEDIATE_EVENTS_PER_PERIOD: u32 = 32;
const BATCH_BYTES: usize = 64 << 10;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    /// The log lines that the options ask for, on the stream where Node would print them.
    Text,
    /// Every event, as JSON Lines.
    Json,
    /// JSON Lines, less what the [`FloodGate`] holds back, each with its `time`.
    Capped,
}

pub trait Sink {
    /// Takes whole lines.
    fn write(&self, text: &str, is_error: bool);
    /// Milliseconds since some fixed moment.
    fn now(&self) -> f64;
}

pub struct Outbox<S> {
    options: Options,
    gate: FloodGate,
    batch: Batch<S>,
    started: f64,
    period_start: f64,
    events_in_period: u32,
}

impl<S: Sink> Outbox<S> {
    pub fn new(options: Options, format: Format, sink: S) -> Self {
        let started = sink.now();
        let batch = Batch { sink, format, text: String::new(), is_error: false };
        Outbox { options, gate: FloodGate::default(), batch, started, period_start: 0.0, events_in_period: 0 }
    }

    pub fn push(&mut self, event: Event) {
        let is_logged = event.is_logged(&self.options);
        if self.batch.format == Format::Text && !is_logged {
            return;
        }
        let now = self.batch.sink.now();
        match self.batch.format {
            Format::Text | Format::Json => self.batch.add(&event),
            Format::Capped => self.gate.offer(event, now - self.started, is_logged, &mut |it| self.batch.add_line(&it)),
        }
        self.poll_at(now);
        self.events_in_period += 1;
        if self.events_in_period <= IMMEDIATE_EVENTS_PER_PERIOD {
            self.batch.send();
        }
    }

    /// Sends what has waited for a whole period.
    pub fn poll(&mut self) {
        if self.events_in_period != 0 {
            self.poll_at(self.batch.sink.now());
        }
    }

    fn poll_at(&mut self, now: f64) {
        if self.events_in_period != 0 && now - self.period_start >= PERIOD_MILLISECONDS {
            (self.period_start, self.events_in_period) = (now, 0);
            self.flush();
        }
    }

    pub fn flush(&mut self) {
        self.gate.report_omitted(&mut |line| self.batch.add_line(&line));
        self.batch.send();
    }

    /// Sends everything that is left at the end of a run.
    pub fn finish(&mut self) {
        self.gate.release_tail(&mut |line| self.batch.add_line(&line));
        self.batch.send();
    }
}

/// Lines that are bound for one stream. Sending them when the stream changes keeps the two streams in order.
struct Batch<S> {
    sink: S,
    format: Format,
    text: String,
    is_error: bool,
}

impl<S: Sink> Batch<S> {
    fn add(&mut self, event: &Event) {
        if self.format == Format::Text {
            if event.is_error_output() != self.is_error {
                self.send();
                self.is_error = !self.is_error;
            }
            self.add_line(&event.to_string());
        } else {
            self.add_line(&serde_json::to_string(event).expect("events are plain data"));
        }
    }

    fn add_line(&mut self, line: &str) {
        self.text += line;
        self.text.push('\n');
        if self.text.len() >= BATCH_BYTES {
            self.send();
        }
    }

    fn send(&mut self) {
        if !self.text.is_empty() {
            self.sink.write(&self.text, self.is_error);
            self.text.clear();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use events::ConsoleLevel;
    use std::cell::{Cell, RefCell};

    #[derive(Default)]
    struct Recorder {
        writes: RefCell<Vec<(String, bool)>>,
        clock: Cell<f64>,
    }

    impl Sink for &Recorder {
        fn write(&self, text: &str, is_error: bool) {
            self.writes.borrow_mut().push((text.into(), is_error));
        }

        fn now(&self) -> f64 {
            self.clock.get()
        }
    }

    fn line(level: ConsoleLevel, text: &str) -> Event {
        Event::Console { level, text: text.into(), location: None }
    }

    #[test]
    fn a_burst_is_batched_in_order_and_sent_by_a_later_poll() {
        let recorder = Recorder::default();
        let mut outbox = Outbox::new(Options::default(), Format::Text, &recorder);
        (0..IMMEDIATE_EVENTS_PER_PERIOD).for_each(|_| outbox.push(line(ConsoleLevel::Log, "early")));
        assert_eq!(recorder.writes.take().len(), IMMEDIATE_EVENTS_PER_PERIOD as usize);

        outbox.push(line(ConsoleLevel::Log, "a"));
        outbox.push(line(ConsoleLevel::Log, "b"));
        outbox.push(line(ConsoleLevel::Error, "c"));
        outbox.poll();
        assert_eq!(recorder.writes.take(), [("a\nb\n".into(), false)]);

        recorder.clock.set(PERIOD_MILLISECONDS);
        outbox.poll();
        assert_eq!(recorder.writes.take(), [("c\n".into(), true)]);
    }

    #[test]
    fn only_text_is_filtered_by_the_options() {
        let writes = |format| {
            let recorder = Recorder::default();
            let event =
                Event::Collected { full: true, bytes_before: 2, bytes_after: 1, syntax_bytes: 0, milliseconds: 0.0 };
            Outbox::new(Options::default(), format, &recorder).push(event);
            recorder.writes.take().len()
        };
        assert_eq!((writes(Format::Text), writes(Format::Json)), (0, 1));
    }
}
