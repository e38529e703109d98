//! The whole program without its types. Positions map through the edits, so it needs no rows.

use super::Scene;
use crate::listing::{Drawn, Listing};
use crate::source::Source;
use bytecode::Span;

const SOURCE: usize = 0;
const ERASED: usize = 1;

impl Scene<'_> {
    pub(super) fn javascript(&self) -> Listing {
        let [focus, _] = from_source(self.source, self.source.function(self.function).extent);
        let drawn = Drawn { text: self.source.erased().0.text.clone(), focus, ..Drawn::default() };
        Listing { drawn, ..Listing::default() }
    }
}

/// A range that starts or ends inside an edit takes in all of what stands for that.
fn translate(edits: &[[Span; 2]], span: Span, from: usize) -> Span {
    let map = |position: u32, is_end: bool| {
        let before = edits.partition_point(|edit| edit[from].start < position);
        let Some(edit) = before.checked_sub(1).map(|index| edits[index]) else { return position };
        match position.checked_sub(edit[from].end) {
            Some(distance) => edit[1 - from].end + distance,
            None if is_end => edit[1 - from].end,
            None => edit[1 - from].start,
        }
    };
    Span { start: map(span.start, false), end: map(span.end, span.start < span.end) }
}

/// In UTF-16 units.
pub fn from_source(source: &Source, span: Span) -> [u32; 2] {
    let (erased, positions) = source.erased();
    positions.units(translate(&erased.edits, span, SOURCE))
}

pub fn to_source(source: &Source, start: u32, end: u32) -> Span {
    let (erased, positions) = source.erased();
    translate(&erased.edits, Span { start: positions.byte(start), end: positions.byte(end) }, ERASED)
}
