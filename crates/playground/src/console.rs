//! The console's lines, in chunks. Lines wrap and so differ in height, which is why the console is virtual by the
//! chunk and not by the row.

use events::{Event, Options};

const CHUNK_ENTRIES: usize = 100;
const CHUNK_BYTES: usize = 32 << 10;
/// Up to this many chunks all lines are in the page, where the browser can search and select them.
const WHOLE_CHUNKS: usize = 12;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Chunk {
    /// Indices into the history.
    pub events: Vec<usize>,
    /// A chunk without events stands for this many lines.
    pub omitted: u64,
    /// Before any wrapping.
    pub lines: usize,
    bytes: usize,
}

#[derive(Default)]
pub struct Console {
    /// Only the last one ever changes.
    pub chunks: Vec<Chunk>,
    seen: usize,
}

impl Console {
    /// Takes in the events that it has not seen. Returns whether any of them is logged.
    pub fn catch_up(&mut self, events: &[Event], options: &Options) -> bool {
        let unseen = events.iter().enumerate().skip(std::mem::replace(&mut self.seen, events.len()));
        unseen.filter(|(_, event)| event.is_logged(options)).map(|(index, event)| self.add(index, event)).count() > 0
    }

    fn add(&mut self, index: usize, event: &Event) {
        let fits = |chunk: &Chunk| match event {
            Event::Omitted { .. } => chunk.events.is_empty(),
            _ => (1..CHUNK_ENTRIES).contains(&chunk.events.len()) && chunk.bytes < CHUNK_BYTES,
        };
        if !self.chunks.last().is_some_and(fits) {
            self.chunks.push(Chunk::default());
        }
        let chunk = self.chunks.last_mut().expect("one was just added");
        if let Event::Omitted { count } = event {
            chunk.omitted += count;
        } else {
            let text = event.to_string();
            chunk.events.push(index);
            chunk.bytes += text.len();
            chunk.lines += text.lines().count().max(1);
        }
    }

    pub fn is_virtual(&self) -> bool {
        self.chunks.len() > WHOLE_CHUNKS
    }

    /// How many entries were kept, and how many there were.
    pub fn counts(&self) -> (u64, u64) {
        let kept = self.chunks.iter().map(|chunk| chunk.events.len() as u64).sum();
        (kept, kept + self.chunks.iter().map(|chunk| chunk.omitted).sum::<u64>())
    }

    /// All that was kept, as the command line would print it.
    pub fn text(&self, events: &[Event]) -> String {
        let mut text = String::new();
        for chunk in &self.chunks {
            let gap = chunk.events.is_empty().then_some(Event::Omitted { count: chunk.omitted });
            for event in chunk.events.iter().map(|&index| &events[index]).chain(&gap) {
                text += &event.to_string();
                text.push('\n');
            }
        }
        text
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use events::ConsoleLevel;

    fn line(text: impl ToString) -> Event {
        Event::Console { level: ConsoleLevel::Log, text: text.to_string(), location: None }
    }

    #[test]
    fn lines_that_trickle_in_share_a_chunk_and_gaps_merge() {
        let unlogged =
            Event::Collected { full: true, bytes_before: 2, bytes_after: 1, syntax_bytes: 0, milliseconds: 0.0 };
        let gap = |count| Event::Omitted { count };
        let events = [line("a"), line("b\nc"), gap(2), unlogged, gap(3), line("d")];
        let mut console = Console::default();
        let changes: Vec<_> = (1..=6).map(|count| console.catch_up(&events[..count], &Options::default())).collect();
        assert_eq!(changes, [true, true, true, false, true, true]);
        assert_eq!(console.chunks.iter().map(|chunk| chunk.lines).collect::<Vec<_>>(), [3, 0, 1]);
        assert_eq!(console.counts(), (3, 8));
        assert_eq!(console.text(&events), "a\nb\nc\n[5 lines omitted]\nd\n");
    }

    #[test]
    fn many_lines_or_a_few_long_ones_make_it_virtual() {
        let is_virtual = |count, length| {
            let mut console = Console::default();
            console.catch_up(&vec![line("x".repeat(length)); count], &Options::default());
            console.is_virtual()
        };
        assert_eq!([is_virtual(1200, 10), is_virtual(1201, 10), is_virtual(13, CHUNK_BYTES)], [false, true, true]);
    }
}
