//! The selected event in words, or else the run's totals.

use super::Pane;
use crate::link;
use crate::shapes::wrong_map;
use crate::text::{self, Text, timeline as words};
use crate::timeline::detail::describe;
use crate::timeline::{Kind, function_of};
use crate::ui::findings;
use crate::ui::parts::{self, Button, facts, group, heading, span};
use events::Event;
use leptos::prelude::*;

pub fn details(pane: Pane) -> AnyView {
    let app = pane.app;
    let selected = Memo::new(move |_| app.view.event.get().filter(|&it| it < app.run.history.read().events.len()));
    let content = move || selected.get().and_then(|index| event(pane, index)).unwrap_or_else(|| totals(pane));
    parts::details(app, words::SCRUBBER, Box::new(content))
}

fn event(pane: Pane, index: usize) -> Option<Vec<AnyView>> {
    let (app, locale) = (pane.app, pane.app.locale.get());
    let history = app.run.history.read_untracked();
    let event = history.events.get(index)?;
    let detail = describe(event, locale);
    let open = |label, pane| Button::new(label).view(app, Box::new(move || app.open_pane(pane)));
    let mut title = vec![heading(detail.headline, locale, detail.subject)];
    title.extend(app.source_link(event.location()));
    title.push(span("aside", locale.duration(history.time(index))));
    let mut links = Vec::from_iter(function_of(event).map(|_| open(words::SHOW_CODE, link::Pane::Code)));
    links
        .push(open(if wrong_map(event).is_some() { words::SHOW_DIFF } else { words::SHOW_SHAPES }, link::Pane::Shapes));
    title.push(group("links", links));
    let fact = |(label, value): (Text, String)| (label.get(locale).to_owned(), span("", value));
    let mut rows: Vec<_> = detail.facts.into_iter().map(fact).collect();
    rows.extend(findings::cause_rows(app, event, locale));
    if let Event::Deoptimized(deopt) = event {
        rows.push((text::findings::FRAMES.get(locale).into(), findings::frames(app, &deopt.frames, locale)));
    }
    Some(vec![group("title", title), span("prose", detail.why), facts(rows)])
}

fn totals(pane: Pane) -> Vec<AnyView> {
    let (timeline, locale) = (pane.timeline.read(), pane.app.locale.get());
    if timeline.steps.is_empty() {
        let text = if pane.filter.read().trim().is_empty() { words::NONE } else { words::NO_MATCH };
        return vec![span("prose aside", text.get(locale))];
    }
    let total = |(label, kinds): (Text, &[Kind])| {
        let value = match timeline.total(kinds) {
            (count, 0.0) => count.to_string(),
            (count, milliseconds) => format!("{count} · {}", locale.duration(milliseconds)),
        };
        group("", vec![span("aside", label.get(locale)), span("figure", value)])
    };
    let rows: [(Text, &[Kind]); 4] = [
        (words::COMPILATIONS, &[Kind::Compiled]),
        (words::DEOPTS, &[Kind::Deopt]),
        (words::REGEXP_COMPILATIONS, &[Kind::RegexpCompiled]),
        (words::COLLECTIONS, &[Kind::Collected, Kind::CollectedFully]),
    ];
    let mut content = vec![group("totals", rows.into_iter().map(total).collect())];
    content.extend(timeline.is_cut_short.then(|| span("prose capped", words::CAPPED.get(locale))));
    content.extend([span("prose aside", words::HINT.get(locale)), span("prose aside keys", words::KEYS.get(locale))]);
    content
}
