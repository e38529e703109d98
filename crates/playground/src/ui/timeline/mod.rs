//! The Timeline pane: its state, its controls and its keys.

mod board;
mod details;
mod steps;

use super::App;
use super::list::List;
use super::parts::{Button, figure, group, live, search, span};
use super::run::Status;
use crate::text::timeline as words;
use crate::timeline::axis::{Axis, Range};
use crate::timeline::{Kind, Timeline};
use leptos::prelude::*;
use std::cell::Cell;
use std::time::Duration;

const LANE_HEIGHT: usize = 26;
const STEP_HEIGHT: usize = 24;
const ZOOM_FACTOR: f64 = 2.0;
/// How often the lanes grow while a program runs without any event.
const TICK: Duration = Duration::from_millis(200);

thread_local! {
    /// The run's number, the kind of axis and the zoom, kept while another pane is open.
    static LAST_LOOK: Cell<(u32, bool, Option<Range>)> = const { Cell::new((0, false, None)) };
}

#[derive(Clone, Copy)]
struct Pane {
    app: App,
    timeline: Memo<Timeline>,
    axis: Memo<Axis>,
    /// The run that it is for, whether the axis is by order, and the part that is shown.
    look: RwSignal<(u32, bool, Option<Range>)>,
    filter: RwSignal<String>,
    lanes: List,
    steps: List,
}

pub fn timeline(app: App) -> AnyView {
    let pane = Pane::new(app);
    Effect::new(move || {
        // A link selects its event before the run gets there.
        if let Some(step) = pane.selected_step() {
            untrack(|| pane.reveal(step));
        }
    });
    view! {
        <section class="timeline deep" aria-label=app.say(words::TITLE) on:keydown=move |event| pane.press(&event)>
            {controls(pane)} {board::board(pane)} {legend(app)} {steps::steps(pane)} {details::details(pane)}
        </section>
    }
    .into_any()
}

impl Pane {
    fn new(app: App) -> Pane {
        let (run, look, tick) = (app.run, RwSignal::new(LAST_LOOK.get()), Trigger::new());
        let filter = RwSignal::<String>::default();
        let timeline = Memo::new(move |_| {
            let history = run.history.read();
            Timeline::new(&history.events, &|index| history.time(index), &filter.read())
        });
        let axis = Memo::new(move |_| {
            if run.status.get() == Status::Running {
                tick.track();
            }
            let (number, is_by_order, zoom) = look.get();
            Axis::new(&timeline.read(), run.elapsed(), is_by_order, zoom.filter(|_| number == run.number.get()))
        });
        let clock = set_interval_with_handle(move || tick.notify(), TICK).ok();
        on_cleanup(move || _ = clock.map(|clock| clock.clear()));
        Pane { app, timeline, axis, look, filter, lanes: List::new(LANE_HEIGHT), steps: List::new(STEP_HEIGHT) }
    }

    /// The last step that is not after the selected event.
    fn selected_step(self) -> Option<usize> {
        let event = self.app.view.event.get()?;
        self.app.run.number.track();
        self.filter.track();
        if self.app.run.history.read_untracked().events.len() <= event {
            self.app.run.history.track();
            return None;
        }
        self.timeline.read_untracked().step_at(event)
    }

    fn reveal(self, step: usize) {
        let (timeline, axis) = (self.timeline.read(), self.axis.get());
        timeline.lane_of(step).inspect(|&lane| self.lanes.reveal(lane));
        self.steps.reveal(step);
        let place = axis.place_of(&timeline, step);
        if !(0.0..=1.0).contains(&place) {
            self.show(axis.is_by_order, axis.panned(place - 0.5));
        }
    }

    fn show(self, is_by_order: bool, zoom: Option<Range>) {
        LAST_LOOK.set((self.app.run.number.get_untracked(), is_by_order, zoom));
        self.look.set(LAST_LOOK.get());
    }

    /// Zooms around a place, or else around the selected event.
    fn zoom(self, factor: f64, around: Option<f64>) {
        let axis = self.axis.get();
        let selected = || self.selected_step().map(|step| axis.place_of(&self.timeline.read(), step));
        let around = around.or_else(selected).filter(|place| (0.0..=1.0).contains(place));
        self.show(axis.is_by_order, axis.zoomed(factor, around.unwrap_or(0.5)));
    }

    fn neighbour(self, is_forward: bool, least: Kind) -> Option<usize> {
        self.timeline.read().neighbour(self.app.view.event.get(), is_forward, least)
    }

    fn select(self, event: Option<usize>) {
        if event.is_some() && event != self.app.view.event.get() {
            self.app.view.event.set(event);
        }
    }

    fn press(self, event: &web_sys::KeyboardEvent) {
        let least = least_kind(event);
        let is_typing = event_target::<web_sys::Element>(event).tag_name() == "INPUT";
        match event.key().as_str() {
            _ if is_typing || event.ctrl_key() || event.meta_key() || event.alt_key() => return,
            "ArrowLeft" => self.select(self.neighbour(false, least)),
            "ArrowRight" => self.select(self.neighbour(true, least)),
            "Home" => self.select(self.timeline.with(|timeline| timeline.neighbour(None, true, least))),
            "End" | "Escape" => self.app.view.event.set(None),
            "+" | "=" => self.zoom(ZOOM_FACTOR, None),
            "-" => self.zoom(1.0 / ZOOM_FACTOR, None),
            "0" => self.show(self.axis.get().is_by_order, None),
            _ => return,
        }
        event.prevent_default();
    }
}

/// With Shift, the keys step through deopts only.
fn least_kind(event: &web_sys::KeyboardEvent) -> Kind {
    if event.shift_key() { Kind::HarmlessDeopt } else { Kind::Started }
}

fn controls(pane: Pane) -> AnyView {
    let app = pane.app;
    let step = |button: Button, is_forward, least| {
        let button = button.enabled(Box::new(move || pane.neighbour(is_forward, least).is_some()));
        button.view(app, Box::new(move || pane.select(pane.neighbour(is_forward, least))))
    };
    let scale = |label, help, is_by_order| {
        let button = Button::new(label).help(help).pressed(Box::new(move || pane.look.get().1 == is_by_order));
        button.view(app, Box::new(move || pane.show(is_by_order, None)))
    };
    let zoom = |icon, label, factor: f64| {
        let is_enabled = move || factor > 1.0 || pane.axis.get().overview() != (0.0, 1.0);
        Button::icon(icon, label).enabled(Box::new(is_enabled)).view(app, Box::new(move || pane.zoom(factor, None)))
    };
    let to_end = Button::icon("end", words::TO_END).enabled(Box::new(move || app.view.event.get().is_some()));
    let filter = move |text| {
        pane.filter.set(text);
        pane.show(pane.look.get().1, None);
    };
    let buttons = vec![
        step(Button::icon("previous", words::PREVIOUS), false, Kind::Started),
        step(Button::icon("next", words::NEXT), true, Kind::Started),
        to_end.view(app, Box::new(move || app.view.event.set(None))),
        step(Button::new(words::NEXT_DEOPT).help(words::NEXT_DEOPT_KEY), true, Kind::HarmlessDeopt),
        search(app, words::FILTER, Box::new(filter)),
        group(
            "switch",
            vec![scale(words::BY_TIME, words::BY_TIME_HELP, false), scale(words::BY_ORDER, words::BY_ORDER_HELP, true)],
        ),
        zoom("out", words::ZOOM_OUT, 1.0 / ZOOM_FACTOR),
        zoom("in", words::ZOOM_IN, ZOOM_FACTOR),
        zoom("fit", words::ZOOM_FIT, f64::MIN_POSITIVE),
    ];
    group("controls", buttons)
}

fn legend(app: App) -> AnyView {
    let entries = [
        ("bar interpreter", words::INTERPRETER),
        ("bar baseline", words::BASELINE),
        ("bar loop", words::LOOP),
        ("bar optimized", words::OPTIMIZED),
        ("bar busy", words::BUSY),
        ("mark compiled", words::COMPILE),
        ("mark osr", words::OSR),
        ("mark deopt", words::DEOPT),
        ("mark harmless", words::HARMLESS),
        ("mark disabled", words::GIVEN_UP),
        ("mark collected", words::COLLECTION),
    ];
    let entry = move |(class, text): (_, crate::text::Text)| {
        group("", vec![figure(class, String::new(), None), span("", text.get(app.locale.get()))])
    };
    group("legend", vec![live(Box::new(move || entries.into_iter().map(entry).collect()))])
}
