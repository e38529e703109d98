//! The timeline's events as a list.

use super::Pane;
use super::board::class_of;
use crate::text::timeline as words;
use crate::timeline::detail::describe;
use crate::timeline::track::Piece;
use crate::ui::parts::{figure, phrase, span};
use leptos::prelude::*;

pub fn steps(pane: Pane) -> AnyView {
    let list = pane.steps.view(
        pane.app.say(words::EVENTS),
        Box::new(move || pane.timeline.read().steps.len()),
        Box::new(move |index| row(pane, index)),
    );
    let press = move |event: web_sys::KeyboardEvent| {
        if let key @ ("ArrowUp" | "ArrowDown") = event.key().as_str() {
            event.prevent_default();
            pane.select(pane.neighbour(key == "ArrowDown", super::least_kind(&event)));
        }
    };
    view! { <div class="steps" on:keydown=press>{list}</div> }.into_any()
}

fn row(pane: Pane, index: usize) -> AnyView {
    let (app, locale, step) = (pane.app, pane.app.locale.get(), pane.timeline.read().steps[index]);
    let detail = describe(&app.run.history.read_untracked().events[step.event], locale);
    // The first fact is the reason, or else how long it took.
    let gist = detail.facts.into_iter().next().map(|fact| fact.1).unwrap_or_default();
    let cells = vec![
        span("aside time", locale.duration(step.time)),
        figure(class_of(Piece::Mark(step.kind, index)), String::new(), None),
        phrase(detail.headline, locale, detail.subject),
        span("aside", gist),
    ];
    let is_selected = move || app.view.event.get() == Some(step.event);
    view! { <div class="step" class:selected=is_selected on:click=move |_| pane.select(Some(step.event))>{cells}</div> }
        .into_any()
}
