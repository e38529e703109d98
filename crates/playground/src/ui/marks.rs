//! What the editor draws on the source. The other side is `Mark` in web/page/marks.ts.

use crate::advice::advise;
use crate::findings::{Analysis, Cause, is_top_level};
use crate::text::{self, Locale};
use events::{CacheState, Location};
use serde::Serialize;

/// More would only hide the source.
const MOST_OF_A_KIND: usize = 300;
/// The editor takes all marks again whenever one changes.
const MOST_SITES: usize = 1_000;

#[derive(Serialize)]
struct Mark {
    start: u32,
    end: u32,
    kind: &'static str,
    /// Stands at the end of the line, unless it is empty.
    note: String,
    /// With a message the range is underlined, and hovering shows it.
    message: Option<String>,
}

pub fn to_json(analysis: &Analysis, file: &str, locale: Locale) -> String {
    let mut marks = Vec::new();
    let mut mark = |location: &Option<Location>, kind, note: &str, message: Option<&str>| {
        if let Some(&Location { start, end, .. }) = location.as_ref().filter(|location| location.file == file) {
            marks.push(Mark { start, end, kind, note: note.into(), message: message.map(String::from) });
        }
    };
    if let Some(failure) = &analysis.failure {
        let message: String = failure.text.lines().next().unwrap_or_default().chars().take(200).collect();
        mark(&failure.location, "error", &message, Some(&message));
    }
    for finding in analysis.ranked().into_iter().filter(|finding| !finding.is_harmless()).take(MOST_OF_A_KIND) {
        let advice = advise(finding);
        let note = match finding.cause {
            Cause::Megamorphic { .. } => "megamorphic",
            Cause::Dictionary { .. } => "dictionary",
            Cause::Disabled { .. } => text::GIVEN_UP.get(locale),
            _ => &advice.term,
        };
        let is_whole_function = matches!(finding.cause, Cause::Disabled { .. });
        mark(&finding.location, "finding", note, (!is_whole_function).then(|| advice.explanation.get(locale)));
        mark(&finding.origin, "finding", text::CAUSE.get(locale), None);
    }
    for optimized in analysis.optimized.values().take(MOST_OF_A_KIND) {
        let note = match optimized.whole_versions {
            // Top-level code has no line of its own.
            _ if is_top_level(&optimized.function) => continue,
            0 => text::OPTIMIZED_IN_LOOP,
            1 => text::OPTIMIZED,
            _ => text::OPTIMIZED_TIMES,
        };
        mark(&optimized.function.location, "optimized", &note.fill(locale, optimized.whole_versions), None);
    }
    for site in analysis.sites.values().take(MOST_SITES) {
        let entries = site.entries.iter().map(|(shape, handler)| format!("\n{}: {handler}", shape.description));
        let message = format!("{} {}{}", site.cache, site.state, entries.collect::<String>());
        let kind = if site.state == CacheState::Polymorphic { "polymorphic" } else { "site" };
        mark(&Some(site.location.clone()), kind, "", Some(&message));
    }
    serde_json::to_string(&marks).expect("marks are plain data")
}
