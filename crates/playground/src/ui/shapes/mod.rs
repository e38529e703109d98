//! The Shapes pane: its state, its controls and its keys.

mod details;
mod graph;

use super::App;
use super::list::List;
use super::parts::{Button, group, live, search, span};
use crate::findings::phrase::count;
use crate::link;
use crate::shapes::grid::{Filter, Grid};
use crate::shapes::{Forest, WrongMap, wrong_map};
use crate::text::{self, shapes as words};
use crate::timeline::detail::subject;
use events::{Event, MOST_SHAPE_EVENTS};
use leptos::prelude::*;

/// The menu lists this many. The Timeline leads to all of them.
const MOST_WRONG_MAPS: usize = 200;

#[derive(Clone, Copy)]
struct Pane {
    app: App,
    forest: Memo<Forest>,
    grid: Memo<Grid>,
    /// The index in the history of the deopt whose shapes are compared.
    deopt: Memo<Option<usize>>,
    /// Which of that deopt's expected shapes is compared, if not the closest.
    expected: RwSignal<Option<usize>>,
    node: RwSignal<Option<usize>>,
    filter: RwSignal<String>,
    has_incidental: RwSignal<bool>,
    list: List,
}

pub fn shapes(app: App) -> AnyView {
    let pane = Pane::new(app);
    Effect::new(move || {
        app.run.number.track();
        app.view.event.track();
        pane.deopt.track();
        pane.expected.set(None);
        pane.node.set(None);
        untrack(|| pane.follow_event());
    });
    view! {
        <section class="shapes deep" aria-label=app.say(words::TITLE)>
            {controls(pane)}
            {live(Box::new(move || remarks(pane)))}
            <div class="board" on:keydown=move |event| pane.press(&event)>{graph::graph(pane)}</div>
            {details::details(pane)}
        </section>
    }
    .into_any()
}

impl Pane {
    fn new(app: App) -> Pane {
        let (history, filter, has_incidental) = (app.run.history, RwSignal::<String>::default(), RwSignal::new(false));
        // Most events change no shape.
        let last_change = Memo::new(move |_| {
            let events = &history.read().events;
            let past = app.view.event.get().and_then(|last| events.get(..=last)).unwrap_or(events);
            past.iter().rposition(|event| matches!(event, Event::Shape(_)))
        });
        let forest = Memo::new(move |_| {
            app.run.number.track();
            let last = last_change.get();
            let events = &history.read_untracked().events;
            Forest::new(last.and_then(|last| events.get(..=last)).unwrap_or_default())
        });
        let deopt = Memo::new(move |_| {
            let events = &history.read().events;
            match app.view.event.get() {
                Some(index) => events.get(index).and_then(wrong_map).map(|_| index),
                None => events.iter().position(|event| wrong_map(event).is_some()),
            }
        });
        let grid = Memo::new(move |_| {
            let pinned = compared(app, deopt.get());
            let filter = Filter { text: &filter.read(), has_incidental: has_incidental.get(), pinned: &pinned };
            Grid::new(&forest.read(), &filter)
        });
        let (expected, node, list) = (RwSignal::new(None), RwSignal::new(None), List::new(graph::ROW_HEIGHT));
        Pane { app, forest, grid, deopt, expected, node, filter, has_incidental, list }
    }

    /// Brings the shape that the selected event is about into view.
    fn follow_event(self) {
        let (forest, history) = (self.forest.read(), self.app.run.history.read());
        let event = self.app.view.event.get().and_then(|index| history.events.get(index));
        let named = match event {
            Some(Event::CacheChanged { shape, .. }) => forest.find(shape.id),
            _ => None,
        };
        self.node.set(named);
        let arrived = compared(self.app, self.deopt.get()).first().copied();
        let grid = self.grid.read();
        let arrived =
            grid.cells.iter().find(|cell| Some(forest.nodes[cell.node].shape.id) == arrived).map(|cell| cell.node);
        let newest = event.and_then(|_| grid.cells.iter().map(|cell| cell.node).max());
        named.or(arrived).or(newest).inspect(|&node| graph::reveal(self, node));
    }

    fn press(self, event: &web_sys::KeyboardEvent) {
        let (right, down) = match event.key().as_str() {
            _ if event.alt_key() || event.meta_key() => return,
            "ArrowLeft" => (-1, 0),
            "ArrowRight" => (1, 0),
            "ArrowUp" => (0, -1),
            "ArrowDown" => (0, 1),
            "Escape" => return self.node.set(None),
            _ => return,
        };
        event.prevent_default();
        let next = self.grid.read().neighbour(self.node.get(), right, down);
        if let Some(node) = next {
            self.node.set(next);
            graph::reveal(self, node);
        }
    }
}

/// The ids of the shape that arrived at a deopt, and then of those that were expected.
fn compared(app: App, deopt: Option<usize>) -> Vec<u32> {
    let history = app.run.history.read_untracked();
    let ids = |deopt: WrongMap| std::iter::once(deopt.actual).chain(deopt.expected).map(|it| it.shape.id).collect();
    deopt.and_then(|index| wrong_map(history.events.get(index)?)).map(ids).unwrap_or_default()
}

fn controls(pane: Pane) -> AnyView {
    let app = pane.app;
    let wrong_maps = Memo::new(move |_| {
        let (history, locale) = (app.run.history.read(), app.locale.get());
        let deopts = history.events.iter().enumerate().filter(|(_, event)| wrong_map(event).is_some());
        let label = |(index, event): (usize, &Event)| {
            let line = event.location().map(|location| format!(":{}", location.line)).unwrap_or_default();
            (index, format!("{}{line} · {}", subject(event, locale).0, locale.duration(history.time(index))))
        };
        (deopts.clone().count(), deopts.take(MOST_WRONG_MAPS).map(label).collect::<Vec<_>>())
    });
    let option = move |value: Option<usize>, label: String| {
        let is_selected = move || app.view.event.get() == value;
        let value = value.map(|value| value.to_string()).unwrap_or_default();
        view! { <option value=value prop:selected=is_selected>{label}</option> }.into_any()
    };
    let options = move || {
        let (count, deopts) = wrong_maps.get();
        let first = option(None, words::WRONG_MAPS.fill(app.locale.get(), count));
        std::iter::once(first).chain(deopts.into_iter().map(|(index, label)| option(Some(index), label))).collect()
    };
    let incidental = Button::new(words::INCIDENTAL).help(words::INCIDENTAL_HELP);
    let incidental = incidental.pressed(Box::new(move || pane.has_incidental.get()));
    view! {
        <div class="controls">
            {search(app, words::FILTER, Box::new(move |text| pane.filter.set(text)))}
            {incidental.view(app, Box::new(move || pane.has_incidental.set(!pane.has_incidental.get())))}
            <select
                aria-label=app.say(words::WRONG_MAP_MENU)
                disabled=move || wrong_maps.read().0 == 0
                on:change=move |event| app.view.event.set(event_target_value(&event).parse().ok())
            >
                {live(Box::new(options))}
            </select>
        </div>
    }
    .into_any()
}

/// What the reader must know to read the graph rightly.
fn remarks(pane: Pane) -> Vec<AnyView> {
    let (app, locale, mut remarks) = (pane.app, pane.app.locale.get(), Vec::new());
    let history = app.run.history.read();
    let moment = app.view.event.get().filter(|&index| index < history.events.len());
    if let Some(index) = moment {
        let content = vec![
            span("", words::AS_AT.fill(locale, locale.duration(history.time(index)))),
            Button::new(words::IN_TIMELINE).view(app, Box::new(move || app.open_pane(link::Pane::Timeline))),
            Button::new(text::timeline::TO_END).view(app, Box::new(move || app.view.event.set(None))),
        ];
        remarks.push(group("remark moment", content));
    }
    if pane.forest.read().events >= MOST_SHAPE_EVENTS {
        remarks.push(span("remark capped", words::CAPPED.fill(locale, count(MOST_SHAPE_EVENTS as u64))));
    }
    if pane.grid.read().rows() == 0 {
        let text = match moment {
            _ if !pane.filter.read().trim().is_empty() => words::NO_MATCH,
            Some(_) => words::NONE_YET,
            None => words::NONE,
        };
        remarks.push(span("empty", text.get(locale)));
    }
    remarks
}
