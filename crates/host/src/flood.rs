//! Protects the page from a program such as `for (;;) console.log(i++)`.
//!
//! The start of a flood gets through, and so does its end, where a program tends to print its answer. What lies
//! between is counted. Deopts and the like have an allowance of their own, so that output cannot crowd them out.

use events::{CacheState, Event, Failure};
use std::collections::VecDeque;

const HEAD_LINES: usize = 10_000;
/// Of JSON, in which even an empty line takes some 150.
const HEAD_BYTES: usize = 4 << 20;
const TAIL_LINES: usize = 20;
/// For each group of [`Event::allowance`]. A name, and so any event, can be as long as the source.
const GROUP_BYTES: usize = 16 << 20;
/// A large program uses up the allowance for caches as it starts. These many that make findings still pass.
const SLOW_ACCESSES: usize = 2_000;
/// Each release lets a whole tail through, so there must be an end to them.
const EARLY_RELEASES: usize = 50;
const LINE_BYTES: usize = 200_000;
const TAIL_LINE_BYTES: usize = 4_000;

/// An event as a line of JSON.
pub type Line = String;

#[derive(Clone, Copy, Default)]
struct Spent {
    events: usize,
    bytes: usize,
}

impl Spent {
    /// The event's line, if it is within these limits.
    fn admit(&mut self, event: &Event, time: f64, events: usize, bytes: usize) -> Option<Line> {
        (self.bytes < bytes && spend(&mut self.events, events)).then(|| {
            let line = encode(event, time);
            self.bytes += line.len();
            line
        })
    }
}

#[derive(Default)]
pub struct FloodGate {
    head: Spent,
    groups: [Spent; 5],
    slow_accesses: Spent,
    releases: usize,
    tail: VecDeque<(Event, f64)>,
    /// Lines that fell out of the tail since they were last reported, and when the latest came.
    omitted: (u64, f64),
}

impl FloodGate {
    /// `time` is in milliseconds since the run began, and becomes a field of the line.
    pub fn offer(&mut self, mut event: Event, time: f64, is_logged: bool, pass: &mut impl FnMut(Line)) {
        shorten(&mut event, LINE_BYTES);
        let allowed =
            event.allowance().and_then(|(index, most)| self.groups[index].admit(&event, time, most, GROUP_BYTES));
        let allowed = allowed.or_else(|| {
            is_slow_access(&event).then(|| self.slow_accesses.admit(&event, time, SLOW_ACCESSES, GROUP_BYTES))?
        });
        if matches!(event, Event::Failed(_)) {
            self.release_tail(pass);
            pass(encode(&event, time));
        } else if is_capped_by_engine(&event) {
            pass(encode(&event, time));
        } else if let Some(line) = allowed {
            if is_logged && !self.tail.is_empty() {
                if !spend(&mut self.releases, EARLY_RELEASES) {
                    self.omitted = (self.omitted.0 + self.tail.drain(..).count() as u64, time);
                }
                self.release_tail(pass);
            }
            pass(line);
        } else if !is_logged {
            // It would have made no line, so there is none to count.
        } else if let Some(line) = self.head.admit(&event, time, HEAD_LINES, HEAD_BYTES) {
            pass(line);
        } else {
            if self.tail.len() == TAIL_LINES {
                self.omitted = (self.omitted.0 + 1, self.tail.pop_front().map_or(time, |oldest| oldest.1));
            }
            shorten(&mut event, TAIL_LINE_BYTES);
            self.tail.push_back((event, time));
        }
    }

    pub fn report_omitted(&mut self, pass: &mut impl FnMut(Line)) {
        if let (count @ 1.., time) = std::mem::take(&mut self.omitted) {
            pass(encode(&Event::Omitted { count }, time));
        }
    }

    pub fn release_tail(&mut self, pass: &mut impl FnMut(Line)) {
        let fits = |(event, time): (Event, f64)| Some(encode(&event, time)).filter(|line| line.len() <= LINE_BYTES);
        let (count, lines) = (self.tail.len(), self.tail.drain(..).filter_map(fits).collect::<Vec<_>>());
        self.omitted.0 += (count - lines.len()) as u64;
        self.report_omitted(pass);
        lines.into_iter().for_each(pass);
    }
}

fn encode(event: &Event, time: f64) -> Line {
    let mut line = serde_json::to_string(event).expect("events are plain data");
    line.pop();
    let microseconds = (time * 1000.0) as u64;
    line + &format!(",\"time\":{}.{:03}}}", microseconds / 1000, microseconds % 1000)
}

fn spend(spent: &mut usize, allowance: usize) -> bool {
    let has_room = *spent < allowance;
    *spent += usize::from(has_room);
    has_room
}

fn is_slow_access(event: &Event) -> bool {
    matches!(event, Event::CacheChanged { to, handler, .. } if *to == CacheState::Megamorphic || handler == "dictionary")
}

fn is_capped_by_engine(event: &Event) -> bool {
    matches!(event, Event::Profiled(_) | Event::CompileRecorded { .. })
}

/// Cuts the event's free text down to `limit` bytes.
fn shorten(event: &mut Event, limit: usize) {
    if let Event::Failed(failure) = event {
        failure.source_line.take_if(|line| line.len() > limit);
    }
    if let Event::Console { text, .. }
    | Event::Failed(Failure { text, .. })
    | Event::BytecodeGenerated { listing: text, .. }
    | Event::GraphPrinted { listing: text, .. }
    | Event::CacheChanged { key: text, .. }
    | Event::CodePrinted { wat: text, .. } = event
        && text.len() > limit
    {
        let (kept, cut) = text.split_at(text.floor_char_boundary(limit));
        *text = format!("{kept}... {} more characters", cut.chars().count());
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use events::{ConsoleLevel, FunctionRef};

    fn line(text: impl ToString) -> Event {
        Event::Console { level: ConsoleLevel::Log, text: text.to_string(), location: None }
    }

    fn marked() -> Event {
        let function = FunctionRef { id: 1, name: "f".into(), location: None };
        Event::MarkedForOptimization { function, reason: "hot".into() }
    }

    fn through_gate(events: impl IntoIterator<Item = Event>) -> Vec<Event> {
        let (mut gate, mut passed) = (FloodGate::default(), Vec::new());
        let mut pass = |line: Line| passed.push(serde_json::from_str(&line).unwrap());
        events.into_iter().for_each(|event| gate.offer(event, 1.5, true, &mut pass));
        gate.release_tail(&mut pass);
        passed
    }

    #[test]
    fn a_flood_keeps_both_ends_and_counts_the_rest() {
        let total = HEAD_LINES + 777 + TAIL_LINES;
        let head = (0..HEAD_LINES).map(line);
        let tail = (total - TAIL_LINES..total).map(line);
        let expected: Vec<_> = head.chain([Event::Omitted { count: 777 }]).chain(tail).collect();
        assert_eq!(through_gate((0..total).map(line)), expected);
    }

    #[test]
    fn tiering_keeps_its_place_in_a_flood() {
        let passed = through_gate((0..HEAD_LINES).map(line).chain([line("before"), marked(), line("after")]));
        assert_eq!(passed[HEAD_LINES..], [line("before"), marked(), line("after")]);
    }

    #[test]
    fn every_line_of_a_mixed_flood_is_passed_or_counted() {
        let passed = through_gate((0..500_000).map(|index| if index % 50 == 0 { marked() } else { line(index) }));
        let lines = passed.iter().map(|event| if let Event::Omitted { count } = event { *count } else { 1 });
        assert_eq!(lines.sum::<u64>(), 500_000);
        assert!(
            passed.len() <= HEAD_LINES + 2 * marked().allowance().unwrap().1 + (EARLY_RELEASES + 1) * TAIL_LINES + 1
        );
    }

    #[test]
    fn long_names_cannot_make_a_flood_of_bytes() {
        let function = FunctionRef { id: 1, name: "f".repeat(1 << 20), location: None };
        let passed = through_gate((0..60).map(|_| Event::BaselineCompiled { function: function.clone() }));
        assert_eq!(passed.len(), ((GROUP_BYTES + HEAD_BYTES) >> 20) + 1);
        assert_eq!(passed.last(), Some(&Event::Omitted { count: 40 }));
    }

    #[test]
    fn a_long_line_is_cut_between_characters() {
        let kept = LINE_BYTES / "汉".len();
        let expected = line(format!("{}... 5 more characters", "汉".repeat(kept)));
        assert_eq!(through_gate([line("汉".repeat(kept + 5))]), [expected]);
    }
}
