//! The program's output and the engine's log, in the order in which they happened.

use super::App;
use super::parts::{Button, figure, group, live, span};
use super::run::Status;
use crate::console::Console;
use crate::findings::is_harmless;
use crate::findings::phrase::count;
use crate::text::{self, console as words};
use events::{ConsoleLevel, Event};
use leptos::html;
use leptos::prelude::*;
use wasm_bindgen::JsCast;

/// In pixels. It stands in for the height of lines that have not been laid out.
const LINE_HEIGHT: usize = 27;
/// The end of a flood is a gap and two chunks around it. They are always there, for a reader who follows the end.
const LAST_CHUNKS: usize = 3;

/// The number of a run, and its console.
type Lines = Memo<(u32, Console)>;

pub fn console(app: App) -> AnyView {
    let run = app.run;
    let lines: Lines = Memo::new_owning(move |old: Option<(u32, Console)>| {
        let number = run.number.get();
        let old = old.filter(|old| old.0 == number).map(|old| old.1);
        let (is_new, mut console) = (old.is_none(), old.unwrap_or_default());
        let has_grown = console.catch_up(&run.history.read().events, &run.options());
        ((number, console), is_new || has_grown)
    });
    let is_silent = move || matches!(run.status.get(), Status::Finished { .. }) && lines.read().1.chunks.is_empty();
    let (log, near) = (NodeRef::<html::Div>::new(), RwSignal::new((0, 0)));
    log.on_load(move |log| app.bindings().follow_end(&log));
    let scrolled = move |_| {
        let range = log.get().and_then(|log| chunks_near_view(&log)).unwrap_or_default();
        near.maybe_update(|old| std::mem::replace(old, range) != range);
    };
    let keys = move || lines.with(|&(number, ref console)| (0..console.chunks.len()).map(move |index| (number, index)));
    view! {
        <section class="console">
            <div class="scroller" role="log" tabindex="0" aria-label=app.say(text::CONSOLE) node_ref=log on:scroll=scrolled>
                <div><For each=keys key=|key| *key children=move |(_, index)| chunk(app, lines, near, index) /></div>
            </div>
            <p class="empty" hidden=move || !is_silent()>{app.say(text::NO_OUTPUT)}</p>
            {live(Box::new(move || Vec::from_iter(lines.read().1.is_virtual().then(|| footer(app, lines)))))}
        </section>
    }
    .into_any()
}

/// The first and the last chunk within a screen of what is in view.
fn chunks_near_view(log: &web_sys::Element) -> Option<(usize, usize)> {
    let first = log.first_element_child()?.first_element_child();
    let chunks = std::iter::successors(first, web_sys::Element::next_element_sibling);
    let tops: Vec<_> = chunks.map(|chunk| chunk.unchecked_into::<web_sys::HtmlElement>().offset_top()).collect();
    let at = |top: i32| tops.partition_point(|&start| start - tops[0] <= top).saturating_sub(1);
    Some((at(log.scroll_top() - log.client_height()), at(log.scroll_top() + 2 * log.client_height())))
}

fn chunk(app: App, lines: Lines, near: RwSignal<(usize, usize)>, index: usize) -> AnyView {
    let state = Memo::new(move |_| {
        let (console, (first, last)) = (&lines.read().1, near.get());
        let is_near = index == 0 || (first..=last).contains(&index) || index + LAST_CHUNKS >= console.chunks.len();
        (console.chunks.get(index).cloned().unwrap_or_default(), is_near || !console.is_virtual())
    });
    if state.read_untracked().0.events.is_empty() {
        let words = move || text::OMITTED.fill(app.locale.get(), count(state.read().0.omitted));
        return view! { <div class="omitted">{words}</div> }.into_any();
    }
    let element = NodeRef::<html::Div>::new();
    let content = move || {
        let ((chunk, is_shown), history) = (&*state.read(), app.run.history.read_untracked());
        if *is_shown {
            return chunk.events.iter().filter_map(|&index| Some(line(app, history.events.get(index)?))).collect();
        }
        // A chunk that is emptied keeps its height, so that nothing moves.
        let measured = element.get_untracked().map(|element| element.offset_height() as usize);
        let height = measured.filter(|&height| height > 0).unwrap_or(chunk.lines * LINE_HEIGHT);
        vec![figure("gap", format!("height: {height}px"), None)]
    };
    let style = move || format!("--height: {}px", state.read().0.lines * LINE_HEIGHT);
    view! { <div class="chunk" style=style node_ref=element>{live(Box::new(content))}</div> }.into_any()
}

fn footer(app: App, lines: Lines) -> AnyView {
    let (locale, (kept, all)) = (app.locale.get(), lines.read().1.counts());
    let counts = locale.say(words::KEPT, &[&count(kept), &count(all)]);
    let copy = move || {
        let text = lines.read().1.text(&app.run.history.read().events);
        leptos::task::spawn_local(async move {
            app.show_toast(if app.bindings().copy(&text).await.is_ok() { words::COPIED } else { words::NOT_COPIED });
        });
    };
    let copy = Button::new(words::COPY_ALL).view(app, Box::new(copy));
    group("kept", vec![span("", counts), copy])
}

/// The line's style, and the tag in its margin.
fn appearance(event: &Event) -> (&'static str, Option<&'static str>) {
    match event {
        Event::Console { level: ConsoleLevel::Warn, .. } => ("line warning", None),
        Event::Console { level: ConsoleLevel::Error, .. } | Event::Failed(_) => ("line error", None),
        Event::Console { .. } | Event::Omitted { .. } | Event::CompileRecorded { .. } => ("line", None),
        Event::Deoptimized(deopt) if is_harmless(&deopt.reason) => ("line harmless", Some("deopt")),
        Event::Deoptimized(_) | Event::CodeInvalidated { .. } | Event::OptimizationDisabled { .. } => {
            ("line deopt", Some("deopt"))
        }
        Event::MarkedForOptimization { .. } | Event::CompileStarted { .. } | Event::CompileFinished { .. } => {
            ("line opt", Some("opt"))
        }
        Event::BaselineCompiled { .. } => ("line opt warm", Some("warm")),
        Event::RegexpCompiled { .. } => ("line opt", Some("regexp")),
        Event::OsrEntered { .. } => ("line opt", Some("osr")),
        Event::CacheChanged { .. } => ("line trace", Some("ic")),
        Event::Shape(_) | Event::ElementsWidened { .. } => ("line trace", Some("map")),
        Event::Collected { .. } | Event::FunctionStarted { .. } | Event::CodeRetired { .. } | Event::Profiled(_) => {
            ("line trace", Some("gc"))
        }
        Event::InliningDecided { .. } => ("line trace", Some("inline")),
        Event::BytecodeGenerated { .. } | Event::CodePrinted { .. } | Event::GraphPrinted { .. } => {
            ("line listing", Some("code"))
        }
    }
}

/// The words of a log line that matter most.
fn gist(event: &Event) -> Option<String> {
    match event {
        Event::Deoptimized(deopt) => Some(format!("reason: {}", deopt.reason)),
        Event::CodeInvalidated { reason, .. } | Event::OptimizationDisabled { reason, .. } => {
            Some(format!("reason: {reason}"))
        }
        Event::CacheChanged { from, to, .. } => Some(format!("{from} -> {to}")),
        Event::ElementsWidened { from, to, .. } => Some(format!("{from} -> {to}")),
        Event::BaselineCompiled { function } | Event::MarkedForOptimization { function, .. } => {
            Some(format!("JSFunction {}", function.name))
        }
        _ => None,
    }
}

fn line(app: App, event: &Event) -> AnyView {
    let (class, tag) = appearance(event);
    // V8's deep indentation would waste a narrow pane.
    let text =
        if tag == Some("deopt") { event.to_string().replace("\n            ", "\n  ") } else { event.to_string() };
    let parts = gist(event).and_then(|gist| {
        let (before, after) = text.split_once(&gist)?;
        Some(view! { {before.to_owned()} <strong>{gist}</strong> {after.to_owned()} }.into_any())
    });
    // The style sheet cuts these lines short.
    let title = class.starts_with("line opt").then(|| text.clone());
    view! {
        <div class=class data-tag=tag title=title on:click=app.source_selector(event.location())>
            <samp>{parts.unwrap_or_else(|| text.into_any())}</samp>
            {app.source_link(event.location())}
        </div>
    }
    .into_any()
}
