//! One run of the program, as the page follows it.

use super::browser::{self, Storage};
use super::measure::{Measuring, USUAL_LIMIT};
use super::{App, Notice};
use crate::drafts::Store;
use crate::findings::Analysis;
use crate::history::History;
use crate::link::Link;
use crate::program::{Program, file_name};
use crate::{link, text};
use events::{FailureKind, Language, Location, Options, Profile};
use leptos::prelude::*;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::Arc;

/// Holds a fingerprint of the source from the start of a run until its proper end.
const UNFINISHED_KEY: &str = "jitscope.unfinished";

#[derive(Clone, Copy, PartialEq)]
pub enum Status {
    Idle,
    Running,
    Finished { milliseconds: f64 },
    Failed,
    Stopped,
}

#[derive(Clone, Copy)]
pub struct Run {
    pub status: RwSignal<Status>,
    /// Counts the runs, to tell their histories apart.
    pub number: RwSignal<u32>,
    pub analysis: RwSignal<Analysis>,
    pub history: RwSignal<History>,
    /// The latest report of the second run, which measures.
    pub profile: RwSignal<Option<Arc<Profile>>>,
    pub measuring: RwSignal<Measuring>,
    pub program: StoredValue<Option<Program>>,
    /// What `Math.random` starts from, unless a flag says so.
    pub seed: StoredValue<u32>,
    /// When the run began and when it ended, by the page's clock.
    span: StoredValue<(f64, f64)>,
}

impl Run {
    pub fn new() -> Self {
        Run {
            status: RwSignal::new(Status::Idle),
            number: RwSignal::default(),
            analysis: RwSignal::default(),
            history: RwSignal::default(),
            profile: RwSignal::default(),
            measuring: RwSignal::default(),
            program: StoredValue::default(),
            seed: StoredValue::default(),
            span: StoredValue::default(),
        }
    }

    /// Nothing if the run is of another program.
    pub fn seed_of(self, program: &Program) -> Option<u32> {
        let is_same = |ran: &Program| ran.source == program.source && ran.flags == program.flags;
        self.program.with_value(|ran| ran.as_ref().is_some_and(is_same)).then(|| self.seed.get_value())
    }

    /// What the engine calls the editor's source. Other locations are in code made by `eval`.
    pub fn file(self) -> &'static str {
        self.program.with_value(|program| program.as_ref().map_or("", |program| file_name(program.language)))
    }

    /// Those of both the run and the one that measures it.
    pub fn flags(self) -> Vec<String> {
        let mut flags = vec!["--allow-natives-syntax".into(), format!("--random-seed={}", self.seed.get_value())];
        self.program.with_value(|program| flags.extend(program.iter().flat_map(|it| it.flags.clone())));
        flags
    }

    /// Those that say which events are logged.
    pub fn options(self) -> Options {
        self.program.with_value(|program| Options::from_flags(&program.as_ref()?.flags).ok()).unwrap_or_default()
    }

    /// In milliseconds, so far or in all. It is never less than the time of the latest event.
    pub fn elapsed(self) -> f64 {
        let (began, ended) = self.span.get_value();
        let elapsed = match self.status.get() {
            Status::Finished { milliseconds } => milliseconds,
            Status::Running => js_sys::Date::now() - began,
            Status::Idle | Status::Failed | Status::Stopped => ended - began,
        };
        elapsed.max(self.history.with_untracked(|history| history.time(usize::MAX)))
    }
}

fn fingerprint(source: &str) -> String {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(source).to_string()
}

impl App {
    pub fn start(self) {
        self.view.event.set(None);
        self.start_with(None);
    }

    pub fn start_with(self, seed: Option<u32>) {
        let (run, program) = (self.run, self.program());
        let seed = seed.unwrap_or_else(|| (js_sys::Math::random() * f64::from(i32::MAX)) as u32 + 1);
        run.seed.set_value(seed);
        self.document.cancel_pending_run();
        if self.notice.with_untracked(|notice| notice.as_ref().is_some_and(|it| it.text != text::FLAG_IGNORED)) {
            self.notice.set(None);
        }
        Storage::Tab.set(UNFINISHED_KEY, &fingerprint(&program.source));
        self.bindings().editor().pin_positions();
        run.program.set_value(Some(program.clone()));
        let (name, is_typescript) = (file_name(program.language), program.language == Language::TypeScript);
        let flags = std::iter::once("--record-compiles".into()).chain(run.flags()).collect();
        self.bindings().runner().start(name, &program.source, is_typescript, flags);
        self.bindings().inspector().begin(name, &program.source, is_typescript);
        run.profile.set(None);
        run.measuring.set(Measuring::NotYet);
        run.number.update(|number| *number += 1);
        run.analysis.set(Analysis::default());
        run.history.set(History::default());
        run.span.set_value((js_sys::Date::now(), 0.0));
        run.status.set(Status::Running);
    }

    pub fn start_unless_it_hung(self, seed: Option<u32>) {
        if Storage::Tab.get(UNFINISHED_KEY) == Some(fingerprint(&self.program().source)) {
            self.warn(text::NOT_RUN_AGAIN, "");
        } else {
            self.start_with(seed);
        }
    }

    pub fn stop(self) {
        self.document.cancel_pending_run();
        self.bindings().runner().stop();
        self.run.span.update_value(|span| span.1 = js_sys::Date::now());
        self.run.status.set(Status::Stopped);
        self.measure(USUAL_LIMIT);
    }

    /// Takes events as JSON Lines.
    pub fn receive(self, lines: &str) {
        let (run, known) = (self.run, self.run.history.with_untracked(|history| history.events.len()));
        run.history.write().append(lines);
        let history = run.history.read_untracked();
        let events = &history.events[known..];
        run.analysis.maybe_update(|analysis| events.iter().filter(|event| analysis.add(event)).count() > 0);
    }

    /// `outcome` is the `Outcome` of web/engine/session.ts, or else says why the worker could not run.
    pub fn ended(self, outcome: &str, milliseconds: f64) {
        self.run.span.update_value(|span| span.1 = span.0 + milliseconds);
        self.run.status.set(if outcome == "finished" { Status::Finished { milliseconds } } else { Status::Failed });
        if outcome == "crashed" {
            let fragment = self.run.program.get_value().and_then(|program| {
                link::encode(&Link { seed: Some(self.run.seed.get_value()), ..program.into() }).ok()
            });
            let link = fragment.map(|fragment| browser::address_with(&fragment));
            return self.notice.set(Some(Notice { text: text::CRASHED, detail: String::new(), link }));
        }
        Storage::Tab.remove(UNFINISHED_KEY);
        if !matches!(outcome, "finished" | "failed") {
            return self.warn(text::ENGINE_UNAVAILABLE, outcome);
        }
        let failure = self.run.analysis.with_untracked(|analysis| analysis.failure.as_ref().map(|it| it.kind));
        if failure != Some(FailureKind::Syntax) {
            self.measure(((milliseconds * 10.0) as u32).clamp(USUAL_LIMIT, 3 * USUAL_LIMIT));
        }
    }

    /// A button that selects the location's source, if the editor has it.
    pub fn source_link(self, location: Option<&Location>) -> Option<AnyView> {
        let &Location { line, column, start, end, .. } =
            location.filter(|location| location.file == self.run.file())?;
        let select = move |event: leptos::ev::MouseEvent| {
            event.stop_propagation();
            self.bindings().editor().select(start, end);
        };
        // The style sheet draws the position, which keeps it out of copied text.
        let place = format!("{line}:{column}");
        Some(view! { <button class="place" aria-label=place on:click=select></button> }.into_any())
    }

    /// What a click on a console line does, unless it ends a selection of its text.
    pub fn source_selector(self, location: Option<&Location>) -> impl Fn(leptos::ev::MouseEvent) + use<> {
        let range = location.filter(|location| location.file == self.run.file()).map(|it| (it.start, it.end));
        move |event| {
            let selection = window().get_selection().ok().flatten().filter(|selection| !selection.is_collapsed());
            let clicked = event_target::<web_sys::Node>(&event);
            let is_selecting =
                selection.is_some_and(|it| it.contains_node_with_allow_partial_containment(&clicked, true) == Ok(true));
            if let (Some((start, end)), false) = (range, is_selecting) {
                self.bindings().editor().select(start, end);
            }
        }
    }
}
