//! An event in words.

use super::function_of;
use crate::findings::{is_harmless, is_top_level};
use crate::text::{self, Locale, Text, timeline as words};
use events::{DeoptKind, Event};

pub struct Detail {
    /// It has a gap for the subject.
    pub headline: Text,
    pub subject: (String, bool),
    pub why: String,
    pub facts: Vec<(Text, String)>,
}

impl Detail {
    pub fn title(&self, locale: Locale) -> String {
        self.headline.fill(locale, &self.subject.0)
    }
}

/// What the event is about, and whether that is a name from the program.
pub fn subject(event: &Event, locale: Locale) -> (String, bool) {
    match (event, function_of(event)) {
        (Event::RegexpCompiled { literal, .. }, _) => (literal.clone(), true),
        (_, Some(function)) if is_top_level(function) => (text::TOP_LEVEL.get(locale).into(), false),
        (_, Some(function)) if function.name.is_empty() => (words::ANONYMOUS.get(locale).into(), false),
        (_, Some(function)) => (function.name.clone(), true),
        (_, None) => (String::new(), false),
    }
}

pub fn describe(event: &Event, locale: Locale) -> Detail {
    let (mut facts, subject) = (Vec::new(), subject(event, locale));
    let mut note = |label: Text, value: String| facts.push((label, value));
    let took = |milliseconds: &f64| locale.duration(*milliseconds);
    let (headline, why) = match event {
        Event::FunctionStarted { .. } => (words::STARTED, words::STARTED_WHY),
        Event::BaselineCompiled { .. } => (words::WARM, words::WARM_WHY),
        Event::CompileFinished { code, milliseconds } => {
            note(words::TOOK, took(&milliseconds.iter().sum()));
            note(words::PHASES, milliseconds.iter().map(took).collect::<Vec<_>>().join(" + "));
            note(words::VERSION, code.id.to_string());
            if code.osr_offset.is_some() {
                (words::HOT_LOOP, words::HOT_LOOP_WHY)
            } else {
                (words::HOT, words::HOT_WHY)
            }
        }
        Event::OsrEntered { .. } => (words::ENTERED, words::ENTERED_WHY),
        Event::CodeRetired { .. } => (words::RETIRED, words::RETIRED_WHY),
        Event::Deoptimized(deopt) if deopt.kind == DeoptKind::Lazy => (words::LAZY, words::LAZY_WHY),
        Event::Deoptimized(deopt) => {
            note(words::REASON, deopt.reason.clone());
            (words::DEOPTIMIZED, if is_harmless(&deopt.reason) { words::HARMLESS_WHY } else { words::DEOPTIMIZED_WHY })
        }
        Event::CodeInvalidated { reason, .. } => {
            note(words::REASON, reason.clone());
            (words::INVALIDATED, words::INVALIDATED_WHY)
        }
        Event::OptimizationDisabled { reason, .. } => {
            note(words::REASON, reason.clone());
            (words::DISABLED, words::DISABLED_WHY)
        }
        Event::RegexpCompiled { bytes, milliseconds, .. } => {
            note(words::TOOK, took(milliseconds));
            note(words::SIZE, words::BYTES.fill(locale, bytes));
            (words::REGEXP, words::REGEXP_WHY)
        }
        Event::Collected { full, bytes_before, bytes_after, milliseconds, .. } => {
            let megabytes = |bytes: &u32| f64::from(*bytes) / f64::from(1 << 20);
            note(words::TOOK, took(milliseconds));
            note(words::HEAP, format!("{:.1} → {:.1} MB", megabytes(bytes_before), megabytes(bytes_after)));
            if *full { (words::FULL, words::FULL_WHY) } else { (words::MINOR, words::MINOR_WHY) }
        }
        _ => return Detail { headline: words::OTHER, subject, why: event.to_string(), facts },
    };
    Detail { headline, subject, why: why.get(locale).into(), facts }
}
