//! The findings pane: a card for each cause of slowness, the costliest first and open.

use super::App;
use super::measure::{LONG_LIMIT, Measuring};
use super::parts::{Button, facts, group, live, span};
use super::run::Status;
use crate::findings::card::{self, Line};
use crate::findings::marks::{self, Moment};
use crate::findings::phrase::{CODE, code, count, percent};
use crate::findings::summary::summarize;
use crate::findings::{Analysis, Finding, Kind, cause, gather};
use crate::link::Pane;
use crate::text::{self, Locale, Text, findings as words};
use events::{Event, FrameRef, Location};
use leptos::prelude::*;

const MOST_CARDS: usize = 50;

/// The parts of cards that the reader has opened or closed, which stay so while the list changes.
type Toggled = RwSignal<Vec<(String, bool)>>;

pub fn findings(app: App) -> AnyView {
    let (run, toggled) = (app.run, Toggled::default());
    Effect::new(move || {
        run.number.track();
        toggled.set(Vec::new());
    });
    let summary = move || {
        let (locale, analysis) = (app.locale.get(), run.analysis.read());
        let optimizations = text::OPTIMIZATIONS.fill(locale, analysis.optimizations);
        let counts = format!("{optimizations} · {}", text::DEOPTS.fill(locale, analysis.deopts));
        let is_measuring = run.measuring.get() == Measuring::Running;
        vec![
            span("status running", if is_measuring { words::MEASURING.get(locale) } else { "" }),
            span("status", counts),
        ]
    };
    let content = move || {
        let (locale, analysis, profile) = (app.locale.get(), run.analysis.read(), run.profile.get());
        let ranked = gather(&analysis, profile.as_deref());
        let remark = match (ranked.len(), run.status.get(), run.measuring.get()) {
            (0, Status::Running | Status::Idle, _) | (0, _, Measuring::Running) => Some(text::FINDINGS_PENDING),
            (0, Status::Finished { .. }, _) if analysis.optimizations == 0 => Some(text::NOTHING_HOT),
            (0, ..) => Some(text::NO_FINDINGS),
            (count, ..) => (count > MOST_CARDS).then_some(text::MORE_FINDINGS),
        };
        let cards = ranked.iter().take(MOST_CARDS).enumerate();
        let mut views: Vec<_> = cards.map(|(index, finding)| card(app, finding, index == 0, toggled)).collect();
        views.extend(remark.map(|text| span("empty", text.fill(locale, ranked.len().saturating_sub(MOST_CARDS)))));
        if run.measuring.get() == Measuring::Cut {
            let again = Button::new(words::MEASURE_LONGER).view(app, Box::new(move || app.measure(LONG_LIMIT)));
            views.push(group("partial", vec![span("", words::MEASURED_START.get(locale)), again]));
        }
        views
    };
    let is_busy =
        move || (run.status.get() == Status::Running || run.measuring.get() == Measuring::Running).to_string();
    view! {
        <section class="findings" aria-label=app.say(text::FINDINGS) aria-busy=is_busy>
            <header><h2>{app.say(text::FINDINGS)}</h2>{live(Box::new(summary))}</header>
            <div class="scroller" tabindex="0">{live(Box::new(content))}</div>
        </section>
    }
    .into_any()
}

/// Draws the run on the source, as it was at the selected event or else at its end.
pub fn mark_source(app: App) {
    let (run, locale, profile) = (app.run, app.locale.get(), app.run.profile.get());
    let (whole, history) = (run.analysis.read(), run.history.read_untracked());
    let events = app.view.event.get().and_then(|index| history.events.get(..=index));
    let then = events.map(Analysis::of);
    // What a deopt met is recorded only after it.
    let is_between = events.and_then(<[_]>::last).is_some_and(|event| !event.is_milestone());
    let before = then.as_ref().map(|then| then.milestones + u32::from(is_between));
    let moment = Moment { analysis: then.as_ref().unwrap_or(&whole), profile: profile.as_deref(), before };
    app.bindings().editor().set_marks(&marks::to_json(moment, run.file(), locale));
}

pub fn phrase(phrase: &str) -> Vec<AnyView> {
    let piece = |(index, text): (usize, &str)| match index % 2 {
        0 => text.to_owned().into_any(),
        _ => view! { <code>{text.to_owned()}</code> }.into_any(),
    };
    phrase.split(CODE).enumerate().filter(|piece| !piece.1.is_empty()).map(piece).collect()
}

fn line(app: App, line: &Line) -> AnyView {
    group("", phrase(&line.phrase).into_iter().chain(app.source_link(line.location.as_ref())).collect())
}

fn row(app: App, row: card::Row, locale: Locale) -> (String, AnyView) {
    (row.label.get(locale).into(), group("", row.lines.iter().map(|it| line(app, it)).collect()))
}

/// What a deopt or an invalidation expected, and what it met.
pub fn cause_rows(app: App, event: &Event, locale: Locale) -> Vec<(String, AnyView)> {
    let quote = |location: &Location| source_line(app, location).map(|line| code(&line)).unwrap_or_default();
    let rows = card::details(event, locale, &quote).into_iter().filter(|row| !row.lines.is_empty());
    rows.map(|it| row(app, it, locale)).collect()
}

/// Nothing for code that `eval` made.
fn source_line(app: App, location: &Location) -> Option<String> {
    let is_here = location.file == app.run.file();
    app.run.program.with_value(|program| card::source_line(&program.as_ref().filter(|_| is_here)?.source, location))
}

/// A button that opens and closes a part of a card, and whether that is open.
fn fold(toggled: Toggled, key: String, is_open: bool, label: Vec<AnyView>) -> (AnyView, bool) {
    let is_open = toggled.with(|all| all.iter().rfind(|it| it.0 == key).map_or(is_open, |it| it.1));
    let id = key.clone();
    let toggle = move |_| {
        toggled.write().push((key.clone(), !is_open));
        // The list is drawn anew.
        let id = key.clone();
        request_animation_frame(move || {
            let button = document().get_element_by_id(&id);
            button.map(|button| wasm_bindgen::JsCast::unchecked_into::<web_sys::HtmlElement>(button).focus());
        });
    };
    let button =
        view! { <button class="fold" id=id aria-expanded=is_open.to_string() on:click=toggle>{label}</button> };
    (button.into_any(), is_open)
}

fn card(app: App, finding: &Finding, is_first: bool, toggled: Toggled) -> AnyView {
    let (locale, is_harmless) = (app.locale.get(), finding.is_harmless());
    let summary = summarize(finding, locale);
    let key = format!("finding-{}-{}", finding.kind as u8, finding.location.map_or(0, |it| it.start));
    let (button, is_open) =
        fold(toggled, key.clone(), is_first && !is_harmless, vec![group("", phrase(&summary.headline))]);

    let mut badges = Vec::new();
    badges.extend((!is_harmless && !summary.term.is_empty()).then(|| span("badge term", summary.term.clone())));
    badges.extend(
        (finding.deopts() > 1 && finding.sites.is_empty()).then(|| span("badge", format!("×{}", finding.deopts()))),
    );
    badges.extend(is_harmless.then(|| span("badge", words::HARMLESS.get(locale))));
    badges.extend(finding.share.filter(|_| !is_harmless).map(|share| {
        let (help, style) = (words::SHARE_HELP.get(locale), format!("--heat:{}%", (share * 100.0) as u32));
        view! { <span class="badge share" title=help style=style>{percent(share)}</span> }.into_any()
    }));
    badges.extend(app.source_link(finding.location));

    let mut body = Vec::new();
    if is_open {
        let (source, row) = (|location: &Location| source_line(app, location), |it| row(app, it, locale));
        let fix = summary.fix.map(|fix| (words::FIX.get(locale).into(), group("fix", phrase(&locale.say(fix, &[])))));
        body.push(group("why", phrase(&locale.say(summary.why, &[]))));
        body.push(facts(card::rows(finding, locale, &source).into_iter().map(row).chain(fix).collect()));

        let (mut actions, rebuilt) = (Vec::new(), card::frames(finding));
        let label = vec![span("", format!("{} ({})", words::FRAMES.get(locale), rebuilt.len()))];
        let (button, shows_frames) = fold(toggled, key + "-frames", false, label);
        actions.extend((!rebuilt.is_empty()).then_some(button));
        actions.extend(finding.event.map(|event| group("links", links(app, finding, event, locale))));
        body.push(group("actions", actions));
        body.extend(shows_frames.then(|| frames(app, rebuilt, locale)));
    }
    let is_calm = is_harmless || finding.kind == Kind::PlainWork;
    view! {
        <article class:harmless=is_calm>
            <header><h3>{button}</h3>{group("badges", badges)}</header>
            {body}
        </article>
    }
    .into_any()
}

fn links(app: App, finding: &Finding, event: usize, locale: Locale) -> Vec<AnyView> {
    let diff = finding.incidents.iter().find(|it| it.guard().is_some_and(|guard| !guard.shapes.is_empty()));
    let compiled = app.run.analysis.with_untracked(|analysis| analysis.function(finding.function)?.event);
    let panes: [(Pane, Text, Option<usize>); 3] = [
        (Pane::Timeline, text::timeline::TITLE, Some(event)),
        (Pane::Shapes, text::shapes::TITLE, diff.map(|incident| incident.index)),
        (Pane::Code, words::CODE, finding.incidents.first().map(|incident| incident.index).or(compiled)),
    ];
    let link = |(pane, label, event): (Pane, Text, Option<usize>)| {
        let open = move || {
            app.view.event.set(event);
            app.open_pane(pane);
        };
        let is_shown = event.is_some() || (pane == Pane::Shapes && finding.kind == Kind::ManyShapes);
        is_shown.then(|| Button::new(label).view(app, Box::new(open)))
    };
    std::iter::once(span("", words::SHOW_IN.get(locale))).chain(panes.into_iter().filter_map(link)).collect()
}

/// The frames that a deopt rebuilt, the innermost first.
pub fn frames(app: App, frames: &[FrameRef], locale: Locale) -> AnyView {
    let frame = |frame: &FrameRef| {
        let mut phrases: Vec<_> = frame.variables.iter().map(|variable| cause::variable(variable, locale)).collect();
        phrases.extend((frame.omitted > 0).then(|| locale.say(words::AND_MORE, &[&count(frame.omitted.into())])));
        phrases.extend(phrases.is_empty().then(|| locale.say(words::NO_VARIABLES, &[])));
        let title = line(app, &Line { phrase: locale.function(&frame.function), location: frame.location.clone() });
        group("frame", std::iter::once(title).chain(phrases.iter().map(|it| group("", phrase(it)))).collect())
    };
    group("frames", frames.iter().map(frame).collect())
}
