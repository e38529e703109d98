//! The function's bytecode and then that of each call inlined into it, with what the feedback slots held.

use super::Scene;
use crate::listing::{Link, Listing};
use contract::Place;

/// A constant can be a string of any length.
const MOST_CHARACTERS: usize = 160;

impl Scene<'_> {
    pub fn instruction_text(&self, place: Place) -> String {
        let text = self.compilation.unit(place).bytecode.instruction_text(&self.compilation.instruction(place));
        match text.char_indices().nth(MOST_CHARACTERS) {
            Some((end, _)) => format!("{}…", &text[..end]),
            None => text,
        }
    }

    pub(super) fn bytecode(&self) -> Listing {
        let (mut listing, locale) = (Listing::default(), self.locale);
        for place in self.compilation.places() {
            let unit = self.compilation.unit(place);
            if let (Some(call), 0) = (unit.called_at, place.offset.0) {
                let (name, caller) = (locale.name(&unit.name), self.place_name(call));
                listing.heading(
                    &say!(locale, "{name}, inlined at {caller}", "{name}，内联于 {caller}"),
                    Link::place(call),
                );
            }
            let feedback = self.feedback(place).map(|words| format!("  ; {}", words.brief)).unwrap_or_default();
            let link = Link::place(place);
            listing.push(
                format!("@{}", place.offset.0),
                &(self.instruction_text(place) + &feedback),
                self.class(link),
                link,
            );
            if place.offset.index() + 1 == unit.bytecode.instructions.len() {
                self.tables(&mut listing, place);
            }
        }
        listing
    }

    /// Where a `Switch` or an exception goes.
    fn tables(&self, listing: &mut Listing, last: Place) {
        let (bytecode, locale) = (&self.compilation.unit(last).bytecode, self.locale);
        let mut push =
            |text: String, offset| listing.push("", &text, String::new(), Link::place(Place { offset, ..last }));
        for (index, table) in bytecode.jump_tables.iter().enumerate() {
            for (value, &target) in (i64::from(table.first)..).zip(&table.targets) {
                let to = target.0;
                push(say!(locale, "; table {index}: {value} → @{to}", "; 跳转表 {index}：{value} → @{to}"), target);
            }
        }
        for handler in &bytecode.handlers {
            let [start, end, to] = [handler.start.0, handler.end.0, handler.target.0];
            let text = say!(locale, "; a throw in @{start}..@{end} → @{to}", "; @{start}..@{end} 中抛出异常 → @{to}");
            push(text, handler.target);
        }
    }

    /// As in `@4 of area`.
    pub fn place_name(&self, place: Place) -> String {
        let (offset, name) = (place.offset.0, self.locale.name(&self.compilation.unit(place).name));
        say!(self.locale, "@{offset} of {name}", "{name} 的 @{offset}")
    }
}
