//! An event in words.

use super::function_of;
use crate::findings::{is_harmless, is_top_level};
use crate::shapes::diff::{closest, differences};
use crate::shapes::{WrongMap, wrong_map};
use crate::text::{self, Locale, Text, shapes, timeline as words};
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

/// To three digits or so.
pub fn duration(milliseconds: f64, locale: Locale) -> String {
    let decimals = usize::from(milliseconds < 1.0) + usize::from(milliseconds < 1000.0);
    words::MILLISECONDS.fill(locale, format!("{milliseconds:.decimals$}"))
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
    let mut note = |label: Text, value: Option<String>| facts.extend(value.map(|value| (label, value)));
    let took = |milliseconds: &f64| duration(*milliseconds, locale);
    let (headline, why) = match event {
        Event::FunctionStarted { .. } => (words::STARTED, words::STARTED_WHY),
        Event::BaselineCompiled { .. } => (words::WARM, words::WARM_WHY),
        Event::CompileFinished { code, milliseconds } => {
            note(words::TOOK, Some(took(&milliseconds.iter().sum())));
            note(words::PHASES, Some(milliseconds.iter().map(took).collect::<Vec<_>>().join(" + ")));
            note(words::VERSION, Some(code.id.to_string()));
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
            note(words::REASON, Some(deopt.reason.clone()));
            let difference = |map: WrongMap| {
                let found = differences(&map.expected[closest(map.expected, map.actual)], map.actual);
                found.iter().map(|it| it.words(locale)).collect::<Vec<_>>().join(" ")
            };
            note(words::DIFFERENCE, wrong_map(event).map(difference));
            note(shapes::EXPECTED, deopt.expected.clone());
            note(shapes::ACTUAL, deopt.actual.clone());
            (words::DEOPTIMIZED, if is_harmless(&deopt.reason) { words::HARMLESS_WHY } else { words::DEOPTIMIZED_WHY })
        }
        Event::CodeInvalidated { reason, assumed, .. } => {
            note(words::REASON, Some(reason.clone()));
            note(words::ASSUMED, assumed.clone());
            (words::INVALIDATED, words::INVALIDATED_WHY)
        }
        Event::OptimizationDisabled { reason, .. } => {
            note(words::REASON, Some(reason.clone()));
            (words::DISABLED, words::DISABLED_WHY)
        }
        Event::RegexpCompiled { bytes, milliseconds, .. } => {
            note(words::TOOK, Some(took(milliseconds)));
            note(words::SIZE, Some(words::BYTES.fill(locale, bytes)));
            (words::REGEXP, words::REGEXP_WHY)
        }
        Event::Collected { full, bytes_before, bytes_after, milliseconds, .. } => {
            let megabytes = |bytes: &u32| f64::from(*bytes) / f64::from(1 << 20);
            note(words::TOOK, Some(took(milliseconds)));
            note(words::HEAP, Some(format!("{:.1} → {:.1} MB", megabytes(bytes_before), megabytes(bytes_after))));
            if *full { (words::FULL, words::FULL_WHY) } else { (words::MINOR, words::MINOR_WHY) }
        }
        _ => return Detail { headline: words::OTHER, subject, why: event.to_string(), facts },
    };
    Detail { headline, subject, why: why.get(locale).into(), facts }
}
