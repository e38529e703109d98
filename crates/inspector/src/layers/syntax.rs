//! The function's syntax tree, a node to a line.

use super::Scene;
use crate::listing::{Link, Listing, band};

impl Scene<'_> {
    pub(super) fn syntax(&self) -> Listing {
        let (mut listing, mut last_line) = (Listing::default(), 0);
        for node in self.source.outline(self.function).iter() {
            let line = self.source.positions.line(node.span.start);
            let gutter = if std::mem::replace(&mut last_line, line) == line { String::new() } else { line.to_string() };
            let (indent, fold) = ("  ".repeat(node.depth as usize), if node.is_folded { " …" } else { "" });
            let text = format!("{indent}{} {}", node.kind, node.detail);
            listing.push(gutter, &(text.trim_end().to_owned() + fold), band(line), Link::span(node.span));
        }
        listing
    }
}
