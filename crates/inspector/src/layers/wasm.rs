//! The module as WebAssembly text.

use super::Scene;
use crate::listing::{Link, Listing};

/// Blocks nest deeply, so each level is one space.
const INDENT: &str = " ";
/// Nothing is gained by pushing the code out of sight.
const DEEPEST: usize = 24;

pub fn disassemble(module: &[u8]) -> String {
    let mut text = wasmprinter::PrintFmtWrite(String::new());
    match wasmprinter::Config::new().print(module, &mut text) {
        Ok(()) => text.0,
        Err(error) => format!("{}\n;; {error}", text.0),
    }
}

impl Scene<'_> {
    pub(super) fn wasm(&self) -> Listing {
        let (mut listing, mut storage, marks) = (Listing::default(), String::new(), &self.compilation.marks);
        let mut config = wasmprinter::Config::new();
        let lines = config.indent_text(INDENT).offsets_and_lines(&self.compilation.wasm, &mut storage);
        let mut lines = lines.expect("the host has accepted this module").peekable();
        while let Some((offset, line)) = lines.next() {
            // A hint is stored apart from the branch that it stands before.
            let is_hint = line.trim_start().starts_with("(@");
            let origin = if is_hint { lines.peek().and_then(|next| next.0) } else { offset };
            let before = marks.partition_point(|mark| origin.is_some_and(|origin| u64::from(mark.0) <= origin));
            let link = before.checked_sub(1).map_or(Link::default(), |index| marks[index].1);
            let depth = line.len() - line.trim_start().len();
            let gutter = offset.filter(|_| !is_hint).map(|offset| format!("{offset:x}")).unwrap_or_default();
            let text = line.get(depth.saturating_sub(DEEPEST)..).unwrap_or_default().trim_end();
            listing.push(gutter, text, self.class(link), link);
        }
        let first = listing.rows.iter().find(|row| row.1.place.is_some());
        listing.drawn.focus = first.map_or(0, |row| row.0[0]);
        listing
    }
}
