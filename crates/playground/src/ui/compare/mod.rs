//! The Compare pane: version B above, and below it whatever was last asked for.

mod node;
mod results;
mod second;

use super::App;
use super::measure::Measuring;
use super::parts::{button, paragraph};
use super::run::Status;
use crate::compare::{Comparison, RUN_LIMIT};
use crate::link::Pane;
use crate::program::{Program, file_name};
use crate::text::compare::*;
use events::Language;
use leptos::prelude::*;
use wasm_bindgen::closure::Closure;

#[derive(Clone, Copy, Default, PartialEq)]
enum Showing {
    #[default]
    Help,
    /// A comparison that starts when the page's own run is over.
    Waiting,
    Measuring,
    Stopped,
    Measured,
    Node,
}

/// What outlasts a visit to another pane. Measuring goes on meanwhile.
#[derive(Clone, Copy, Default)]
pub struct Comparing {
    showing: RwSignal<Showing>,
    comparison: RwSignal<Option<Comparison>>,
    /// What is shown was made from this.
    subject: RwSignal<Option<Program>>,
    /// Counts the measurements, so that an old one knows to end.
    number: StoredValue<u32>,
}

impl App {
    pub fn connect_compare(self) {
        self.bindings().compare().set_on_edit(Closure::<dyn Fn()>::new(move || self.second_edited()).into_js_value());
        Effect::new(move || match self.comparing.showing.get() {
            Showing::Waiting if !self.is_busy() => self.start_comparison(Comparison::of_versions),
            Showing::Measuring if self.is_busy() => self.show_in_compare(Showing::Stopped),
            _ => {}
        });
    }

    /// The page's own runs would take the processor from those that are timed.
    fn is_busy(self) -> bool {
        self.run.status.get() == Status::Running || self.run.measuring.get() == Measuring::Running
    }

    pub fn compare_after_run(self) {
        self.show_in_compare(Showing::Waiting);
        self.comparing.comparison.set(None);
        self.open_pane(Pane::Compare);
    }

    /// Ends any measurement.
    fn show_in_compare(self, showing: Showing) {
        let state = self.comparing;
        state.number.update_value(|number| *number += 1);
        if state.showing.get_untracked() == Showing::Measuring {
            self.bindings().compare().stop();
        }
        if showing != Showing::Stopped {
            state.subject.set(Some(self.program()));
        }
        state.showing.set(showing);
    }

    fn start_comparison(self, plan: fn(&Program) -> Comparison) {
        let state = self.comparing;
        self.document.cancel_pending_run();
        if self.run.status.get_untracked() == Status::Running {
            self.stop();
        }
        self.stop_measuring();
        self.show_in_compare(Showing::Measuring);
        let mut comparison = plan(&self.program());
        let (number, seed) = (state.number.get_value(), self.run.seed.get_value().max(1));
        leptos::task::spawn_local(async move {
            let start = js_sys::Date::now();
            while state.number.get_value() == number {
                let trial = comparison.next(js_sys::Date::now() - start);
                state.comparison.set(Some(comparison.clone()));
                let Some(trial) = trial else { return state.showing.set(Showing::Measured) };
                let Program { source, language, .. } = &comparison.sides[trial.side].program;
                let (is_typescript, flags) = (*language == Language::TypeScript, comparison.flags(trial, seed));
                let compare = self.bindings().compare();
                let result = compare.run(file_name(*language), source, is_typescript, flags, RUN_LIMIT).await;
                let part = |index| js_sys::Reflect::get_u32(&result, index).unwrap_or_default();
                let text = |index| part(index).as_string().unwrap_or_default();
                let events = text(2).lines().filter_map(|line| serde_json::from_str(line).ok()).collect();
                comparison.record(trial, &text(0), part(1).as_f64().unwrap_or_default(), events);
            }
        });
    }
}

pub fn compare(app: App) -> AnyView {
    let state = app.comparing;
    let actions = move || {
        let locale = app.locale.get();
        vec![
            button("primary", COMPARE_VERSIONS.get(locale), move || app.start_comparison(Comparison::of_versions)),
            button("", CHART_TIERS.get(locale), move || app.start_comparison(Comparison::of_tiers)),
            button("", CHECK_IN_NODE.get(locale), move || app.show_in_compare(Showing::Node)),
        ]
    };
    let is_outdated = Memo::new(move |_| {
        // An edit changes the drafts, and opening a program starts a run.
        app.document.drafts.track();
        app.run.number.track();
        state.subject.with(|subject| subject.as_ref().is_some_and(|subject| *subject != app.program()))
    });
    let outdated = move || is_outdated.get().then(|| paragraph("differs", OUTDATED.get(app.locale.get()).into()));
    let content = move || match state.showing.get() {
        Showing::Help => paragraph("aside", HOW_TO.get(app.locale.get()).into()),
        Showing::Node => node::commands(app),
        showing => results::results(app, showing),
    };
    view! {
        <section class="compare">
            {second::second(app)}
            <div class="requests">{actions}</div>
            <div class="scroller" tabindex="0" role="region" aria-label=app.say(COMPARE)>{outdated} {content}</div>
        </section>
    }
    .into_any()
}
