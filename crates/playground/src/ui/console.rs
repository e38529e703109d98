//! The program's output and the engine's log, in the order in which they happened.

use super::App;
use super::run::{Chunk, Status};
use crate::findings::is_harmless;
use crate::text;
use events::{ConsoleLevel, Event};
use leptos::html;
use leptos::prelude::*;

pub fn console(app: App) -> AnyView {
    let run = app.run;
    let is_silent = move || matches!(run.status.get(), Status::Finished { .. }) && run.chunks.with(Vec::is_empty);
    let log = NodeRef::<html::Div>::new();
    log.on_load(move |log| app.bindings().follow_end(&log));
    let chunks = move || {
        let number = run.number.get();
        (0..run.chunks.with(Vec::len)).map(move |index| (number, index))
    };
    let chunk = move |(_, index): (u32, usize)| match run.chunks.with_untracked(|chunks| chunks[index].clone()) {
        Chunk::Lines(events) => {
            let lines: Vec<_> = events.iter().map(|event| line(app, event)).collect();
            view! { <div class="chunk" style=format!("--lines: {}", events.len())>{lines}</div> }.into_any()
        }
        Chunk::Omitted(count) => {
            view! { <div class="omitted">{move || text::OMITTED.fill(app.locale.get(), count.get())}</div> }.into_any()
        }
    };
    view! {
        <section class="console">
            <div class="scroller" role="log" tabindex="0" aria-label=app.say(text::CONSOLE) node_ref=log>
                <div><For each=chunks key=|key| *key children=chunk /></div>
            </div>
            <p class="empty" hidden=move || !is_silent()>{app.say(text::NO_OUTPUT)}</p>
        </section>
    }
    .into_any()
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
