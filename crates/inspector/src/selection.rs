//! One selection across every layer.
//!
//! Whatever was clicked becomes a [`Link`]. If it names an instruction, the lines that come from that instruction light
//! up, and those of its very node more strongly. If it is a range of source, so do those of every instruction in it.

use crate::layers::{Scene, javascript};
use crate::listing::{Link, Listing};
use crate::source::contains;
use bytecode::Span;
use contract::Place;
use inspection::Layer;

/// A range in UTF-16 units, and whether it is the selection itself rather than something related.
pub type Highlight = (u32, u32, bool);

/// An instruction's span starts where V8 would point, which is inside the expression that it comes from.
fn starts_in(outer: Span, inner: Span) -> bool {
    (outer.start..outer.end).contains(&inner.start)
}

impl Scene<'_> {
    pub fn places_in(&self, span: Span) -> impl Iterator<Item = Place> {
        let is_inside = move |&place: &Place| self.compilation.own_span(place).is_some_and(|own| starts_in(span, own));
        self.compilation.places().filter(is_inside)
    }

    /// The nodes of the syntax tree around a range, the innermost first. A property's name stands for the whole access.
    fn syntax_around(&self, span: Span) -> Vec<Span> {
        let outline = self.source.outline(self.source.function_at(span));
        let nodes = outline.iter().filter(|node| !matches!(&*node.kind, "IdentifierName" | "PrivateIdentifier"));
        let mut around: Vec<_> = nodes.map(|node| node.span).filter(|&node| contains(node, span)).collect();
        around.sort_by_key(|node| node.end - node.start);
        around
    }

    /// What a caret stands for: the smallest expression around it that has any code, or else its line.
    pub fn around_caret(&self, caret: u32) -> Span {
        let line = self.source.line_at(caret);
        let around = self.syntax_around(Span { start: caret, end: caret + 1 });
        let mut on_line = around.into_iter().take_while(|&node| contains(line, node));
        on_line.find(|&node| self.places_in(node).next().is_some()).unwrap_or(line)
    }

    /// The whole expression that an instruction's span points into, unless that takes several lines.
    pub fn expression_at(&self, span: Span) -> Span {
        let line = self.source.line_at(span.start);
        let node = self.syntax_around(span).into_iter().next().filter(|&node| contains(line, node));
        node.unwrap_or(Span { end: span.end.min(line.end).max(span.start), ..span })
    }

    /// The selection in the source, and then each call that it was inlined through.
    fn spans(&self, selection: Link) -> Vec<Span> {
        let spans = selection.place.into_iter().flat_map(|place| self.compilation.spans(place));
        spans.map(|span| self.expression_at(span)).chain(selection.span).collect()
    }

    pub fn source_highlights(&self, selection: Link, units: &dyn Fn(Span) -> [u32; 2]) -> Vec<Highlight> {
        let ranges = self.spans(selection).into_iter().map(units).enumerate();
        ranges.filter(|(_, [start, end])| start < end).map(|(index, [start, end])| (start, end, index == 0)).collect()
    }

    pub fn highlights(&self, selection: Link, layer: Layer, listing: &Listing) -> Vec<Highlight> {
        let strength: &dyn Fn(Link) -> Option<bool> = match layer {
            Layer::JavaScript => {
                return self.source_highlights(selection, &|span| javascript::from_source(self.source, span));
            }
            Layer::Syntax => {
                let Some(&wanted) = self.spans(selection).last() else { return Vec::new() };
                let spans = listing.rows.iter().filter_map(|row| row.1.span);
                let is_exact = spans.clone().any(|span| contains(wanted, span));
                let around = spans.filter(|&span| contains(span, wanted)).min_by_key(|span| span.end - span.start);
                &move |row| match row.span? {
                    span if is_exact => contains(wanted, span).then_some(span == wanted),
                    span => (Some(span) == around).then_some(true),
                }
            }
            _ => &|row| self.strength(selection, layer, row),
        };
        let mut highlights = Vec::<Highlight>::new();
        for &([start, end], link) in &listing.rows {
            match (strength(link), highlights.last_mut()) {
                (Some(is_strong), Some(last)) if last.1 + 1 == start && last.2 == is_strong => last.1 = end,
                (Some(is_strong), _) => highlights.push((start, end, is_strong)),
                (None, _) => {}
            }
        }
        highlights
    }

    fn strength(&self, selection: Link, layer: Layer, row: Link) -> Option<bool> {
        let is_selected = |place| match selection.span {
            Some(span) => self.compilation.own_span(place).is_some_and(|own| starts_in(span, own)),
            None => selection.place == Some(place),
        };
        let Some(depth) = self.compilation.calls(row.place?).position(is_selected) else {
            // Baseline code inlines nothing, so there the call stands for what it calls.
            let outermost = self.compilation.calls(selection.place?).last();
            return (layer == Layer::Stubs && outermost == row.place).then_some(false);
        };
        Some(depth == 0 && selection.node.zip(row.node).is_none_or(|(selected, own)| selected == own))
    }
}
