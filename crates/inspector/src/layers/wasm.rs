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
        for (offset, line) in lines.expect("the host has accepted this module") {
            let before = marks.partition_point(|mark| offset.is_some_and(|offset| u64::from(mark.0) <= offset));
            let link = before.checked_sub(1).map_or(Link::default(), |index| marks[index].1);
            let depth = line.len() - line.trim_start().len();
            let gutter = offset.map(|offset| format!("{offset:x}")).unwrap_or_default();
            let text = line.get(depth.saturating_sub(DEEPEST)..).unwrap_or_default().trim_end();
            listing.push(gutter, text, self.class(link), link);
        }
        let first = listing.rows.iter().find(|row| row.1.place.is_some());
        listing.drawn.focus = first.map_or(0, |row| row.0[0]);
        listing
    }
}
