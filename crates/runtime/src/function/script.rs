//! Source texts, and positions in them.

use crate::{Gc, Trace, Vm};
use bytecode::{ParsedScript, Span};
use events::Location;
use heap::Tracer;
use layout::Value;
use std::cell::{Cell, OnceCell};
use std::rc::Rc;

/// A file of built-ins written in JavaScript. It is parsed when one of them is first called.
pub struct HostedSource {
    pub text: &'static str,
    pub parse: fn(&str) -> Rc<dyn ParsedScript>,
}

pub struct Script {
    pub name: String,
    parsed: OnceCell<Rc<dyn ParsedScript>>,
    hosted: Option<&'static HostedSource>,
    checkpoints: OnceCell<Vec<Checkpoint>>,
    /// For the standard library's use, as for a module's record. Storing here needs the barrier.
    pub data: Cell<Value>,
}

/// A place whose line and UTF-16 offset are known, so that finding another's never scans far.
#[derive(Clone, Copy, Default)]
struct Checkpoint {
    byte: u32,
    unit: u32,
    /// Counted from 0, as is `column`.
    line: u32,
    column: u32,
}

const CHECKPOINT_DISTANCE: u32 = 128;

impl Checkpoint {
    /// Moves to the first character boundary at or after `byte`.
    fn advance(mut self, source: &str, byte: u32) -> Checkpoint {
        while self.byte < byte {
            let rest = &source[self.byte as usize..];
            // Eight bytes at once, if none is a control character or beyond ASCII.
            const ONES: u64 = u64::MAX / 0xFF;
            let word = rest.as_bytes().first_chunk().map_or(0, |&word| u64::from_le_bytes(word));
            let plain = ((word.wrapping_sub(ONES * 0x20) | word) & ONES << 7).trailing_zeros() / 8;
            if let count @ 1.. = plain.min(byte - self.byte) {
                (self.byte, self.unit, self.column) = (self.byte + count, self.unit + count, self.column + count);
                continue;
            }
            let Some(c) = rest.chars().next() else { break };
            self.byte += c.len_utf8() as u32;
            self.unit += c.len_utf16() as u32;
            self.column += c.len_utf16() as u32;
            if matches!(c, '\n' | '\u{2028}' | '\u{2029}') || (c == '\r' && !rest[1..].starts_with('\n')) {
                (self.line, self.column) = (self.line + 1, 0);
            }
        }
        self
    }
}

impl Script {
    pub fn new(vm: &Vm, name: &str, parsed: Rc<dyn ParsedScript>) -> Gc<Script> {
        Script::register(vm, name, parsed.into(), None)
    }

    pub(crate) fn hosted(vm: &Vm, source: &'static HostedSource) -> Gc<Script> {
        Script::register(vm, "<anonymous>", OnceCell::new(), Some(source))
    }

    fn register(
        vm: &Vm,
        name: &str,
        parsed: OnceCell<Rc<dyn ParsedScript>>,
        hosted: Option<&'static HostedSource>,
    ) -> Gc<Script> {
        let script = Script { name: name.into(), parsed, hosted, checkpoints: OnceCell::new(), data: Cell::default() };
        vm.root(Gc::tenured(vm, script))
    }

    /// Whether it is part of the engine, whose source users never see.
    pub fn is_builtin(&self) -> bool {
        self.hosted.is_some()
    }

    pub fn parsed(&self) -> &Rc<dyn ParsedScript> {
        self.parsed.get_or_init(|| self.hosted.map(|source| (source.parse)(source.text)).expect("a hosted source"))
    }

    pub fn text(&self, span: Span) -> &str {
        self.parsed().source().get(span.start as usize..span.end as usize).unwrap_or_default()
    }

    pub fn location(&self, span: Span) -> Location {
        let source = self.parsed().source();
        let checkpoints = self.checkpoints.get_or_init(|| {
            let next = |last: &Checkpoint| {
                ((last.byte as usize) < source.len()).then(|| last.advance(source, last.byte + CHECKPOINT_DISTANCE))
            };
            std::iter::successors(Some(Checkpoint::default()), next).collect()
        });
        let before = |byte| checkpoints[checkpoints.partition_point(|known| known.byte <= byte) - 1];
        let start = before(span.start).advance(source, span.start);
        let is_near = (span.start..span.start + CHECKPOINT_DISTANCE).contains(&span.end);
        locate(&self.name, start, if is_near { start } else { before(span.end) }.advance(source, span.end))
    }
}

fn locate(file: &str, start: Checkpoint, end: Checkpoint) -> Location {
    Location { file: file.into(), line: start.line + 1, column: start.column + 1, start: start.unit, end: end.unit }
}

/// Where a span is in a source that has no [`Script`], because it did not parse.
pub fn location_in(file: &str, source: &str, span: Span) -> Location {
    let start = Checkpoint::default().advance(source, span.start);
    locate(file, start, start.advance(source, span.end))
}

/// The whole line that a span starts on.
pub fn line_at(source: &str, span: Span) -> &str {
    let (before, after) = source.split_at(source.floor_char_boundary(span.start as usize));
    let breaks = ['\n', '\r', '\u{2028}', '\u{2029}'];
    let start = before.len() - before.rsplit(breaks).next().unwrap_or_default().len();
    &source[start..before.len() + after.find(breaks).unwrap_or(after.len())]
}

impl Trace for Script {
    fn trace(&self, tracer: &mut Tracer) {
        self.data.trace(tracer);
        tracer.count_inert(self.external_size());
    }

    fn external_size(&self) -> usize {
        self.parsed.get().map_or(0, |parsed| parsed.size())
    }
}

/// A place in a user's program. It is cheap to keep, and becomes a line and column only when it is shown.
#[derive(Clone, Copy)]
pub struct Position {
    pub script: Gc<Script>,
    pub span: Span,
}

crate::impl_trace!(Position { script });

impl Position {
    pub fn location(&self) -> Location {
        self.script.location(self.span)
    }

    pub fn source_line(&self) -> &str {
        line_at(self.script.parsed().source(), self.span)
    }
}
