//! The ruler and the lanes.

use super::Pane;
use crate::findings::is_top_level;
use crate::text::timeline as words;
use crate::timeline::detail::{describe, subject};
use crate::timeline::track::{Piece, nearest, pieces};
use crate::timeline::{Kind, Subject, Tier};
use crate::ui::parts::{figure, group, live, span};
use leptos::html;
use leptos::prelude::*;
use wasm_bindgen::JsCast;

/// A pointer that moves further than this many pixels drags.
const CLICK_SLACK: i32 = 4;
/// Turning the wheel by this many pixels doubles the scale.
const WHEEL_DOUBLING: f64 = 120.0;
/// A label further to the right would be cut off.
const LAST_LABEL: f64 = 0.84;

#[derive(Clone, Copy)]
struct Board {
    pane: Pane,
    /// As wide as the tracks, and over them.
    overlay: NodeRef<html::Div>,
    /// Where the pointer last was while it was down, and whether it has dragged.
    drag: StoredValue<(i32, bool)>,
}

pub fn board(pane: Pane) -> AnyView {
    let (app, board) = (pane.app, Board { pane, overlay: NodeRef::new(), drag: StoredValue::default() });
    let lanes = pane.lanes.view(
        app.say(words::LANES),
        Box::new(move || pane.timeline.read().lanes.len()),
        Box::new(move |index| board.lane(index)),
    );
    let count = move || pane.timeline.read().steps.len();
    let value = move || pane.selected_step().unwrap_or_else(count);
    let value_in_words = move || {
        let (locale, history) = (app.locale.get(), app.run.history.read());
        match app.view.event.get().and_then(|index| Some((index, history.events.get(index)?))) {
            Some((index, event)) => {
                format!("{}: {}", locale.duration(history.time(index)), describe(event, locale).title(locale))
            }
            None => words::END_OF_RUN.get(locale).into(),
        }
    };
    let height = move || format!("--lanes: {}px", pane.timeline.read().lanes.len() * super::LANE_HEIGHT);
    view! {
        <div class="board" style=height on:wheel=move |event| board.turn_wheel(&event)>
            <div
                class="ruler"
                role="slider"
                tabindex="0"
                aria-label=app.say(words::SCRUBBER)
                aria-valuemax=move || count().to_string()
                aria-valuenow=move || value().to_string()
                aria-valuetext=value_in_words
                on:pointerdown=move |event| board.scrub(&event, true)
                on:pointermove=move |event| board.scrub(&event, false)
            ></div>
            <div
                class="lanes"
                on:pointerdown=move |event| board.drag.set_value((event.client_x(), false))
                on:pointermove=move |event| board.pan(&event)
            >
                {lanes}
            </div>
            <div class="overlay" aria-hidden="true">
                <div node_ref=board.overlay>{live(Box::new(move || board.guides()))}</div>
            </div>
        </div>
    }
    .into_any()
}

fn stretch(from: f64, to: f64) -> String {
    format!("left: {:.3}%; width: {:.3}%", from * 100.0, (to - from) * 100.0)
}

pub fn class_of(piece: Piece) -> &'static str {
    match piece {
        Piece::Tier(Tier::Interpreter) => "bar interpreter",
        Piece::Tier(Tier::Baseline) => "bar baseline",
        Piece::Tier(Tier::Loop) => "bar loop",
        Piece::Tier(Tier::Optimized) => "bar optimized",
        Piece::Busy => "bar busy",
        Piece::Mark(Kind::Started, _) => "bar interpreter",
        Piece::Mark(Kind::Baseline, _) => "mark compiled warm",
        Piece::Mark(Kind::Collected, _) => "mark collected",
        Piece::Mark(Kind::CollectedFully, _) => "mark collected full",
        Piece::Mark(Kind::Compiled | Kind::RegexpCompiled, _) => "mark compiled",
        Piece::Mark(Kind::Osr, _) => "mark osr",
        Piece::Mark(Kind::HarmlessDeopt | Kind::Retired, _) => "mark harmless",
        Piece::Mark(Kind::Deopt, _) => "mark deopt",
        Piece::Mark(Kind::Disabled, _) => "mark disabled",
    }
}

impl Board {
    fn lane(self, index: usize) -> AnyView {
        let (pane, app) = (self.pane, self.pane.app);
        let (timeline, axis, locale) = (pane.timeline.read(), pane.axis.get(), app.locale.get());
        let (lane, history) = (&timeline.lanes[index], app.run.history.read_untracked());
        let event = |step: usize| &history.events[timeline.steps[step].event];
        let (name, is_code) = match lane.subject {
            Subject::Collector => (words::COLLECTOR.get(locale).into(), false),
            Subject::Regexps => (words::REGEXPS.get(locale).into(), false),
            Subject::Function => subject(event(lane.steps[0]), locale),
        };
        let function = crate::timeline::function_of(event(lane.steps[0]));
        let line = function
            .filter(|function| !is_top_level(function))
            .and_then(|function| Some(function.location.as_ref()?.line));
        let label = vec![
            span(if is_code { "name" } else { "sentence" }, name.clone()),
            span("aside", line.map(|line| format!(":{line}")).unwrap_or_default()),
            span("count", if lane.deopts > 0 { lane.deopts.to_string() } else { String::new() }),
        ];
        let draw = |(piece, from, to)| {
            let title = if let Piece::Mark(_, step) = piece { Some(describe(event(step), locale)) } else { None };
            figure(class_of(piece), stretch(from, to), title.map(|detail| detail.title(locale)))
        };
        let track = group("track", pieces(&timeline, lane, &axis).into_iter().map(draw).collect());
        let is_selected = move || {
            let (step, timeline) = (pane.selected_step(), pane.timeline.read());
            step.zip(timeline.lanes.get(index)).is_some_and(|(step, lane)| lane.steps.binary_search(&step).is_ok())
        };
        let click = move |event: web_sys::MouseEvent| {
            if !self.drag.get_value().1 {
                self.pick(Some(index), event.client_x());
            }
        };
        view! {
            <div class="lane" class:selected=is_selected on:click=click>
                <div class="label" title=name>{label}</div>
                {track}
            </div>
        }
        .into_any()
    }

    /// The ticks, the part of the run that is shown, and the selected moment.
    fn guides(self) -> Vec<AnyView> {
        let (pane, locale) = (self.pane, self.pane.app.locale.get());
        let (timeline, axis) = (pane.timeline.read(), pane.axis.get());
        if timeline.steps.is_empty() {
            return Vec::new();
        }
        let ticks = axis.ticks();
        let is_in_seconds = ticks.iter().all(|tick| tick.2 == 0 && (tick.0 as usize).is_multiple_of(1000));
        let tick = |(value, place, decimals): (f64, f64, usize)| {
            let label = match format!("{value:.decimals$}") {
                value if axis.is_by_order => format!("#{value}"),
                _ if is_in_seconds => words::SECONDS.fill(locale, value as usize / 1000),
                value => words::MILLISECONDS.fill(locale, value),
            };
            figure("tick", stretch(place, place), (place < LAST_LABEL).then_some(label))
        };
        let mut guides: Vec<_> = ticks.into_iter().map(tick).collect();
        let (from, to) = axis.overview();
        guides.extend((to - from < 1.0).then(|| figure("overview", stretch(from, to), None)));
        if let Some(step) = pane.selected_step() {
            let time = pane.app.view.event.get().map(|event| pane.app.run.history.read_untracked().time(event));
            let place = axis.place(time.filter(|_| !axis.is_by_order).unwrap_or(axis.value(&timeline, step)));
            guides.push(figure("future", stretch(place.clamp(0.0, 1.0), 1.0), None));
            guides.extend((0.0..=1.0).contains(&place).then(|| figure("cursor", stretch(place, place), None)));
        }
        guides
    }

    fn place(self, client_x: i32) -> f64 {
        let Some(overlay) = self.overlay.get() else { return 0.0 };
        let parents = std::iter::successors(Some(web_sys::HtmlElement::from(overlay.clone())), |element| {
            Some(element.offset_parent()?.unchecked_into())
        });
        let left: i32 = parents.map(|element| element.offset_left()).sum();
        f64::from(client_x - left) / f64::from(overlay.client_width().max(1))
    }

    fn pick(self, lane: Option<usize>, client_x: i32) {
        let (pane, place) = (self.pane, self.place(client_x).clamp(0.0, 1.0));
        let event = pane.timeline.with(|timeline| {
            let step = nearest(timeline, lane.and_then(|lane| timeline.lanes.get(lane)), &pane.axis.get(), place)?;
            Some(timeline.steps[step].event)
        });
        pane.select(event);
    }

    fn scrub(self, event: &web_sys::PointerEvent, is_start: bool) {
        let ruler = event_target::<web_sys::Element>(event);
        if is_start {
            ruler.set_pointer_capture(event.pointer_id()).ok();
        }
        if ruler.has_pointer_capture(event.pointer_id()) {
            self.pick(None, event.client_x());
        }
    }

    fn pan(self, event: &web_sys::PointerEvent) {
        let (last, has_dragged) = self.drag.get_value();
        if event.buttons() == 1 && (has_dragged || (event.client_x() - last).abs() > CLICK_SLACK) {
            self.drag.set_value((event.client_x(), true));
            self.move_by(last - event.client_x());
        }
    }

    fn move_by(self, pixels: i32) {
        let axis = self.pane.axis.get();
        self.pane.show(axis.is_by_order, axis.panned(self.place(pixels) - self.place(0)));
    }

    /// Pinching a touchpad arrives as the wheel with Ctrl.
    fn turn_wheel(self, event: &web_sys::WheelEvent) {
        let (across, down) = (event.delta_x(), event.delta_y());
        if event.ctrl_key() || event.meta_key() {
            let factor = 1.0 + (down.abs() / WHEEL_DOUBLING).min(1.0);
            self.pane.zoom(if down < 0.0 { factor } else { 1.0 / factor }, Some(self.place(event.client_x())));
        } else if event.shift_key() || across.abs() > down.abs() {
            self.move_by((across + down) as i32);
        } else {
            return;
        }
        event.prevent_default();
    }
}
