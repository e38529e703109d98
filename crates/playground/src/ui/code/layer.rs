//! The frame around one layer's listing, and the graph's slider and remarks.

use super::Pane;
use crate::text::{Text, code as words};
use crate::ui::parts::{Button, group, live, span};
use inspection::{Action, Layer, Remark, Stage};
use leptos::html;
use leptos::prelude::*;

/// The layer's name, and what it is.
pub fn words(layer: Layer) -> (Text, Text) {
    match layer {
        Layer::JavaScript => (words::JAVASCRIPT, words::JAVASCRIPT_HELP),
        Layer::Syntax => (words::SYNTAX, words::SYNTAX_HELP),
        Layer::Bytecode => (words::BYTECODE, words::BYTECODE_HELP),
        Layer::Stubs => (words::STUBS, words::STUBS_HELP),
        Layer::Graph => (words::GRAPH, words::GRAPH_HELP),
        Layer::Wasm => (words::WASM, words::WASM_HELP),
    }
}

pub fn layer(pane: Pane, layer: Layer) -> AnyView {
    let (app, (name, help), key) = (pane.app, words(layer), format!("{layer:?}").to_ascii_lowercase());
    let (listing, class) = (NodeRef::<html::Div>::new(), format!("layer {key}-layer"));
    Effect::new(move || {
        let label = name.get(app.locale.get());
        listing.get().inspect(|parent| app.bindings().layers().attach(&key, parent, label));
    });
    let why_empty = Memo::new(move |_| {
        pane.frame.read().as_ref()?.empty.iter().find(|empty| empty.0 == layer).map(|empty| empty.1.clone())
    });
    let (tool, above, below) = match layer {
        Layer::Graph => {
            let stage = pane.part(|frame| frame.stage.clone());
            (Some(as_text(pane, stage)), Some(slider(pane, stage)), Some(remarks(pane, stage)))
        }
        Layer::Wasm => (Some(download(pane)), None, None),
        _ => (None, None, None),
    };
    view! {
        <div class=class hidden=move || !pane.layers.read().contains(&layer)>
            <header><h2>{app.say(name)}</h2> <span class="aside">{app.say(help)}</span> {tool}</header>
            {live(Box::new(move || why_empty.get().map(|why| span("empty", why)).into_iter().collect()))}
            <div class="pane" hidden=move || why_empty.read().is_some()>
                {above} <div class="listing" node_ref=listing></div> {below}
            </div>
        </div>
    }
    .into_any()
}

fn download(pane: Pane) -> AnyView {
    let name = pane.part(|frame| frame.module.clone());
    let save = move || name.read().iter().for_each(|name| pane.app.bindings().layers().download(name));
    Button::new(words::DOWNLOAD).enabled(Box::new(move || name.read().is_some())).view(pane.app, Box::new(save))
}

fn as_text(pane: Pane, stage: Memo<Option<Stage>>) -> AnyView {
    let is_listed = pane.app.code.is_listed;
    let can_be_drawn = move || stage.read().as_ref().map(|stage| stage.can_be_drawn);
    Button::new(words::AS_TEXT)
        .enabled(Box::new(move || can_be_drawn() == Some(true)))
        .pressed(Box::new(move || is_listed.get() || can_be_drawn() == Some(false)))
        .view(pane.app, Box::new(move || is_listed.update(|is| *is ^= can_be_drawn() == Some(true))))
}

fn slider(pane: Pane, stage: Memo<Option<Stage>>) -> AnyView {
    let app = pane.app;
    // The index, and the last that there is.
    let position = Memo::new(move |_| stage.read().as_ref().map_or((0, 0), |stage| (stage.index, stage.count - 1)));
    let step = move |icon, label, by: i32| {
        let target = move || position.get().0.checked_add_signed(by).filter(|&index| index <= position.get().1);
        let go = move || target().into_iter().for_each(|index| pane.ask(Action::Stage(index)));
        Button::icon(icon, label).enabled(Box::new(move || target().is_some())).view(app, Box::new(go))
    };
    let caption = move || match stage.get() {
        Some(Stage { index, count, name, changes, .. }) => {
            vec![span("aside", format!("{}/{count}", index + 1)), span("pass sentence", name), span("aside", changes)]
        }
        None => Vec::new(),
    };
    view! {
        <div class="passes">
            {step("previous", words::PREVIOUS_PASS, -1)}
            <input
                type="range"
                aria-label=app.say(words::PASS)
                aria-valuetext=move || stage.read().as_ref().map(|stage| stage.name.clone())
                max=move || position.get().1
                prop:value=move || position.get().0
                on:input=move |event| pane.ask(event_target_value(&event).parse().map_or(Action::Refresh, Action::Stage))
            />
            {step("next", words::NEXT_PASS, 1)}
            {group("caption", vec![live(Box::new(caption))])}
        </div>
    }
    .into_any()
}

fn remarks(pane: Pane, stage: Memo<Option<Stage>>) -> AnyView {
    let app = pane.app;
    let remark = move |(index, Remark { acted, subject, reason })| {
        let (class, verdict) = if acted { ("acted", words::ACTED) } else { ("declined", words::DECLINED) };
        let text = group("", vec![span("name", subject), span("aside", reason)]);
        let parts = vec![span(class, verdict.get(app.locale.get())), text];
        view! { <button on:click=move |_| pane.ask(Action::Remark(index))>{parts}</button> }.into_any()
    };
    let all = move || (0..).zip(stage.get().map(|stage| stage.remarks).unwrap_or_default()).map(remark).collect();
    view! { <div class="remarks" role="group" aria-label=app.say(words::REMARKS)>{live(Box::new(all))}</div> }
        .into_any()
}
