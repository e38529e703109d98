//! The tabs beside the editor, and the pane that is open.

use super::run::Status;
use super::{App, console, findings};
use crate::link::Pane;
use crate::text::{self, Text};
use leptos::prelude::*;
use wasm_bindgen::JsCast;

type Build = fn(App) -> AnyView;

/// These are built only while they are open, so a run pays nothing for them.
const DEEP_PANES: &[(Pane, Text, Build)] = &[
    (Pane::Timeline, text::timeline::TITLE, super::timeline::timeline),
    (Pane::Shapes, text::shapes::TITLE, super::shapes::shapes),
    (Pane::Code, text::code::TITLE, super::code::code),
    (Pane::Compare, text::compare::COMPARE, super::compare::compare),
    (Pane::Lessons, text::lessons::LESSONS, super::lessons::lessons),
];

/// Only a phone has a tab for the findings. Wider screens show them under the console.
const FIRST_PANES: [(Pane, Text); 2] = [(Pane::Console, text::CONSOLE), (Pane::Findings, text::FINDINGS)];

pub fn labels() -> impl Iterator<Item = (Pane, Text)> {
    FIRST_PANES.into_iter().chain(DEEP_PANES.iter().map(|&(pane, label, _)| (pane, label)))
}

pub fn panes(app: App) -> AnyView {
    let open = Memo::new(move |_| DEEP_PANES.iter().position(|row| row.0 == app.view.pane.get()));
    let tabs: Vec<_> = labels().map(|(pane, label)| tab(app, pane, label)).collect();
    let deep_pane = move || open.get().map(|index| untrack(|| (DEEP_PANES[index].2)(app)));
    view! {
        <div class="panes" data-pane=move || app.view.pane.get().name()>
            <div class="tabs">
                <div role="tablist" aria-label=app.say(text::PANES) on:keydown=step_through_tabs>{tabs}</div>
                {status(app)}
            </div>
            <div class="pane" role="tabpanel" aria-labelledby=move || format!("tab-{}", app.view.pane.get().name())>
                <div class="pane" hidden=move || open.get().is_some()>
                    {console::console(app)} {findings::findings(app)}
                </div>
                {deep_pane}
            </div>
        </div>
    }
    .into_any()
}

fn tab(app: App, pane: Pane, label: Text) -> AnyView {
    let is_open = move || app.view.pane.get() == pane;
    view! {
        <button
            role="tab"
            id=format!("tab-{}", pane.name())
            aria-selected=move || is_open().to_string()
            tabindex=move || if is_open() { "0" } else { "-1" }
            on:click=move |_| app.view.pane.set(pane)
        >
            {app.say(label)}
        </button>
    }
    .into_any()
}

impl App {
    /// For a button in another pane, which is about to go and cannot keep the focus.
    pub fn open_pane(self, pane: Pane) {
        self.view.pane.set(pane);
        let tab = document().get_element_by_id(&format!("tab-{}", pane.name()));
        tab.map(|tab| tab.unchecked_into::<web_sys::HtmlElement>().focus());
    }
}

fn step_through_tabs(event: web_sys::KeyboardEvent) {
    let step = match event.key().as_str() {
        "ArrowLeft" => web_sys::Element::previous_element_sibling,
        "ArrowRight" => web_sys::Element::next_element_sibling,
        _ => return,
    };
    let mut others = std::iter::successors(step(&event_target(&event)), step);
    if let Some(tab) = others.find(|tab| tab.client_width() > 0) {
        let tab: web_sys::HtmlElement = tab.unchecked_into();
        tab.focus().ok();
        tab.click();
    }
}

fn status(app: App) -> AnyView {
    let status = app.run.status;
    let words = move || {
        let locale = app.locale.get();
        match status.get() {
            Status::Idle => String::new(),
            Status::Running => text::RUNNING.get(locale).into(),
            Status::Finished { milliseconds } => text::FINISHED.fill(locale, milliseconds.ceil() as u64),
            Status::Failed => text::FAILED.get(locale).into(),
            Status::Stopped => text::STOPPED.get(locale).into(),
        }
    };
    view! { <span class="status" class:running=move || status.get() == Status::Running role="status">{words}</span> }
        .into_any()
}
