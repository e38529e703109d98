//! Protects the page from a program such as `for (;;) console.log(i++)`.
//!
//! The start of a flood gets through, and so does its end, where a program tends to print its answer. What lies
//! between is counted. Deopts and the like have an allowance of their own, so that output cannot crowd them out.

use events::{Event, Failure};
use std::collections::VecDeque;

const HEAD_LINES: usize = 10_000;
const HEAD_BYTES: usize = 2 << 20;
const TAIL_LINES: usize = 20;
const TIERING_EVENTS: usize = 5_000;
/// Events that make no line, but that the page draws conclusions from.
const BACKGROUND_EVENTS: usize = 20_000;
/// Each release lets a whole tail through, so there must be an end to them.
const EARLY_RELEASES: usize = 50;
const LINE_BYTES: usize = 200_000;
const TAIL_LINE_BYTES: usize = 4_000;

#[derive(Default)]
pub struct FloodGate {
    head_lines: usize,
    head_bytes: usize,
    tiering_events: usize,
    background_events: usize,
    releases: usize,
    tail: VecDeque<Event>,
    /// Lines that fell out of the tail since they were last reported.
    omitted: u64,
}

impl FloodGate {
    pub fn offer(&mut self, mut event: Event, is_logged: bool, pass: &mut impl FnMut(Event)) {
        if matches!(event, Event::Failed(_)) {
            shorten(&mut event, LINE_BYTES);
            self.release_tail(pass);
            pass(event);
        } else if matches!(event, Event::CompileRecorded { .. }) {
            // The engine caps these itself, and each may refer to the ones before.
            pass(event);
        } else if is_tiering(&event) && spend(&mut self.tiering_events, TIERING_EVENTS) {
            if is_logged && !self.tail.is_empty() {
                if !spend(&mut self.releases, EARLY_RELEASES) {
                    self.omitted += self.tail.drain(..).count() as u64;
                }
                self.release_tail(pass);
            }
            pass(event);
        } else if !is_logged {
            let is_followed = matches!(event, Event::CacheChanged { .. } | Event::BaselineCompiled { .. });
            if is_followed && spend(&mut self.background_events, BACKGROUND_EVENTS) {
                pass(event);
            }
        } else if self.head_bytes < HEAD_BYTES && spend(&mut self.head_lines, HEAD_LINES) {
            self.head_bytes += shorten(&mut event, LINE_BYTES);
            pass(event);
        } else {
            if self.tail.len() == TAIL_LINES {
                self.tail.pop_front();
                self.omitted += 1;
            }
            shorten(&mut event, TAIL_LINE_BYTES);
            self.tail.push_back(event);
        }
    }

    pub fn report_omitted(&mut self, pass: &mut impl FnMut(Event)) {
        if self.omitted > 0 {
            pass(Event::Omitted { count: std::mem::take(&mut self.omitted) });
        }
    }

    pub fn release_tail(&mut self, pass: &mut impl FnMut(Event)) {
        self.report_omitted(pass);
        self.tail.drain(..).for_each(pass);
    }
}

fn spend(spent: &mut usize, allowance: usize) -> bool {
    let has_room = *spent < allowance;
    *spent += usize::from(has_room);
    has_room
}

fn is_tiering(event: &Event) -> bool {
    matches!(
        event,
        Event::BaselineCompiled { .. }
            | Event::MarkedForOptimization { .. }
            | Event::CompileStarted { .. }
            | Event::CompileFinished { .. }
            | Event::OsrEntered { .. }
            | Event::Deoptimized(_)
            | Event::CodeInvalidated { .. }
            | Event::OptimizationDisabled { .. }
    )
}

/// Cuts the event's free text down to `limit` bytes, and returns how many bytes it then has.
fn shorten(event: &mut Event, limit: usize) -> usize {
    let (Event::Console { text, .. }
    | Event::Failed(Failure { text, .. })
    | Event::BytecodeGenerated { listing: text, .. }
    | Event::GraphPrinted { listing: text, .. }
    | Event::CacheChanged { key: text, .. }
    | Event::CodePrinted { wat: text, .. }) = event
    else {
        return 0;
    };
    if text.len() > limit {
        let (kept, cut) = text.split_at(text.floor_char_boundary(limit));
        *text = format!("{kept}... {} more characters", cut.chars().count());
    }
    text.len()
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
        events.into_iter().for_each(|event| gate.offer(event, true, &mut |event| passed.push(event)));
        gate.release_tail(&mut |event| passed.push(event));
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
        assert!(passed.len() <= HEAD_LINES + 2 * TIERING_EVENTS + (EARLY_RELEASES + 1) * TAIL_LINES + 1);
    }

    #[test]
    fn a_long_line_is_cut_between_characters() {
        let kept = LINE_BYTES / "汉".len();
        let expected = line(format!("{}... 5 more characters", "汉".repeat(kept)));
        assert_eq!(through_gate([line("汉".repeat(kept + 5))]), [expected]);
    }
}
