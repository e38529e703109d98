//! The Code pane: which function, version and layers are shown, and what is said of the selection.
//!
//! Each change goes to the inspector as a request. Its listings go straight to web/page/layers.ts, and the rest of its
//! answer comes here as a [`Frame`].

pub mod bindings;
mod layer;

use super::parts::{self, Button, group, live, span};
use super::{App, findings};
use crate::text::{Text, code as words};
use events::Language;
use inspection::{Action, Details, Frame, Layer, Picker, Request};
use leptos::prelude::*;
use std::time::Duration;
use wasm_bindgen::prelude::*;

/// While a program runs, the pane catches up with it this often.
const REFRESH_PERIOD: Duration = Duration::from_millis(300);
/// With more functions than this there is a filter.
const FEW_FUNCTIONS: u32 = 30;
/// Narrower windows show one layer at a time. web/style/phone.css has the same width.
const PHONE_WIDTH: i32 = 700;

/// What lasts while the pane is closed, and from one run to the next.
#[derive(Clone, Copy)]
pub struct Choices {
    /// The latest choice last.
    layers: RwSignal<Vec<Layer>>,
    is_listed: RwSignal<bool>,
    filter: RwSignal<String>,
    function: StoredValue<Option<String>>,
    is_refresh_due: StoredValue<bool>,
}

impl Default for Choices {
    fn default() -> Self {
        Choices {
            layers: RwSignal::new(vec![Layer::Graph, Layer::Bytecode]),
            is_listed: RwSignal::default(),
            filter: RwSignal::default(),
            function: StoredValue::default(),
            is_refresh_due: StoredValue::default(),
        }
    }
}

impl Choices {
    pub fn choose(self, function: &str, layer: Layer) {
        self.function.set_value(Some(function.into()));
        self.layers.set(vec![layer]);
    }
}

#[derive(Clone, Copy)]
struct Pane {
    app: App,
    /// Nothing until the first answer.
    frame: RwSignal<Option<Frame>>,
    failure: RwSignal<Option<String>>,
    is_narrow: RwSignal<bool>,
    /// Those that are shown.
    layers: Memo<Vec<Layer>>,
}

fn is_narrow() -> bool {
    super::browser::root().client_width() < PHONE_WIDTH
}

impl App {
    fn ran_typescript(self) -> bool {
        self.run.number.track();
        self.run.program.with_value(|program| program.as_ref().is_some_and(|it| it.language == Language::TypeScript))
    }
}

impl Pane {
    fn new(app: App) -> Pane {
        let is_narrow = RwSignal::new(is_narrow());
        let layers = Memo::new(move |_| {
            let (mut layers, is_typescript) = (app.code.layers.get(), app.ran_typescript());
            layers.retain(|&layer| layer != Layer::JavaScript || is_typescript);
            let latest = layers.last().copied().unwrap_or(Layer::Bytecode);
            if is_narrow.get() || layers.is_empty() { vec![latest] } else { layers }
        });
        Pane { app, frame: RwSignal::default(), failure: RwSignal::default(), is_narrow, layers }
    }

    fn ask(self, action: Action) {
        let Pane { app, .. } = self;
        let Some(layers) = self.layers.try_get_untracked() else { return };
        let request = Request {
            action,
            is_chinese: app.locale.get_untracked() == crate::text::Locale::Chinese,
            layers,
            filter: app.code.filter.get_untracked(),
            chosen: app.code.function.get_value(),
        };
        app.bindings().layers().ask(&serde_json::to_string(&request).expect("a request is plain data"));
    }

    /// A part of the frame, which tells its readers only when it changes.
    fn part<T: PartialEq + Default + Send + Sync + 'static>(self, select: fn(&Frame) -> T) -> Memo<T> {
        Memo::new(move |_| self.frame.read().as_ref().map(select).unwrap_or_default())
    }

    fn connect(self) {
        let Pane { app, .. } = self;
        let listener = |listen: Box<dyn Fn(String)>| Closure::wrap(listen).into_js_value();
        app.bindings().layers().open(
            listener(Box::new(move |json| self.ask(serde_json::from_str(&json).expect("an action")))),
            listener(Box::new(move |json| {
                let frame: Frame = serde_json::from_str(&json).expect("the inspector is built with the page");
                app.code.function.set_value(frame.chosen.clone());
                self.failure.set(None);
                self.frame.set(Some(frame));
            })),
            listener(Box::new(move |message| self.failure.set(Some(message)))),
        );
        let resized = window_event_listener(leptos::ev::resize, move |_| self.is_narrow.set(is_narrow()));
        on_cleanup(move || {
            resized.remove();
            app.bindings().layers().close();
        });
        Effect::new(move || {
            app.run.number.track();
            if let Some(index) = app.view.event.get() {
                self.ask(Action::Event(index as u32));
            }
        });
        Effect::new(move || {
            app.locale.track();
            app.code.filter.track();
            self.layers.track();
            app.bindings().layers().set_picture(!app.code.is_listed.get());
            self.ask(Action::Refresh);
        });
        Effect::new(move || {
            app.run.history.track();
            app.run.profile.track();
            if !app.code.is_refresh_due.try_update_value(|is_due| std::mem::replace(is_due, true)).unwrap_or(true) {
                let refresh = move || {
                    app.code.is_refresh_due.set_value(false);
                    self.ask(Action::Refresh);
                };
                set_timeout(refresh, REFRESH_PERIOD);
            }
        });
    }

    /// At least one layer stays.
    fn toggle(self, layer: Layer) {
        let mut layers = if self.is_narrow.get() { Vec::new() } else { self.layers.get() };
        match layers.iter().position(|&shown| shown == layer) {
            Some(_) if layers.len() == 1 => return,
            Some(index) => _ = layers.remove(index),
            None => layers.push(layer),
        }
        self.app.code.layers.set(layers);
    }
}

pub fn code(app: App) -> AnyView {
    let pane = Pane::new(app);
    pane.connect();
    let is_ready = pane.part(|frame| frame.problem.is_none());
    let is_hidden = move || !is_ready.get() || pane.failure.read().is_some();
    let count = move || pane.layers.read().len();
    let details = pane.part(|frame| frame.details.clone());
    view! {
        <section class="code deep" aria-label=app.say(words::TITLE)>
            {live(Box::new(move || obstacle(pane)))}
            <div class="pane" hidden=is_hidden>
                {controls(pane)}
                <div class="layers" data-count=count>{Vec::from(Layer::ALL.map(|layer| layer::layer(pane, layer)))}</div>
                {parts::details(app, words::DETAILS, Box::new(move || describe(app, details.get())))}
            </div>
        </section>
    }
    .into_any()
}

/// Why nothing can be shown, if that is so.
fn obstacle(pane: Pane) -> Vec<AnyView> {
    let (app, locale) = (pane.app, pane.app.locale.get());
    let message = |text: String| span("message", text);
    let content = match (pane.failure.get(), pane.frame.read().as_ref().map(|frame| frame.problem.clone())) {
        (Some(failure), _) => {
            let retry = Button::new(words::RETRY).view(app, Box::new(move || pane.ask(Action::Refresh)));
            vec![message(words::FAILED.fill(locale, failure)), retry]
        }
        (_, Some(Some(problem))) => vec![message(problem)],
        (_, Some(None)) => return Vec::new(),
        _ if app.run.number.get() == 0 => vec![message(words::NOT_RUN.get(locale).into())],
        _ => vec![message(words::LOADING.get(locale).into())],
    };
    vec![group("empty", content)]
}

fn controls(pane: Pane) -> AnyView {
    let app = pane.app;
    let has_many = pane.part(|frame| frame.function_count > FEW_FUNCTIONS);
    let toggle = move |layer| {
        let (name, help) = layer::words(layer);
        let button = Button::new(name).help(help).pressed(Box::new(move || pane.layers.read().contains(&layer)));
        button.view(app, Box::new(move || pane.toggle(layer)))
    };
    let toggles = move || Layer::ALL[usize::from(!app.ran_typescript())..].iter().copied().map(toggle).collect();
    view! {
        <div class="controls">
            <input
                type="text"
                spellcheck="false"
                hidden=move || !has_many.get() && app.code.filter.read().is_empty()
                aria-label=app.say(words::FILTER)
                placeholder=app.say(words::FILTER)
                prop:value=app.code.filter
                on:input=move |event| app.code.filter.set(event_target_value(&event))
            />
            {picker(pane, words::FUNCTION, |frame| frame.functions.clone(), Action::Function)}
            {picker(pane, words::VERSION, |frame| frame.versions.clone(), Action::Version)}
            <div class="choices" role="group" aria-label=app.say(words::LAYERS)>{live(Box::new(toggles))}</div>
        </div>
    }
    .into_any()
}

fn picker(pane: Pane, label: Text, select: fn(&Frame) -> Picker, choose: fn(u32) -> Action) -> AnyView {
    let picker = pane.part(select);
    let groups = move || {
        let Picker { groups, selected } = picker.get();
        let option = |(value, label): (u32, String)| {
            view! { <option value=value prop:selected={value == selected}>{label}</option> }.into_any()
        };
        let group = |(heading, options): (String, Vec<_>)| {
            view! { <optgroup label=heading>{options.into_iter().map(option).collect::<Vec<_>>()}</optgroup> }
                .into_any()
        };
        groups.into_iter().map(group).collect()
    };
    let change = move |event| pane.ask(event_target_value(&event).parse().map_or(Action::Refresh, choose));
    view! { <select aria-label=pane.app.say(label) on:change=change>{live(Box::new(groups))}</select> }.into_any()
}

fn describe(app: App, Details { title, help, facts }: Details) -> Vec<AnyView> {
    let help = help.split('`').zip(["", "name"].into_iter().cycle()).map(|(text, class)| span(class, text));
    let (history, mut rows) = (app.run.history.read_untracked(), Vec::new());
    for fact in facts {
        rows.push((fact.term, span(if fact.failure.is_some() { "failure" } else { "" }, fact.text)));
        if let Some(event) = fact.failure.and_then(|index| history.events.get(index as usize)) {
            rows.extend(findings::cause_rows(app, event, app.locale.get()));
        }
    }
    vec![view! { <h3 class="name">{title}</h3> }.into_any(), group("prose", help.collect()), parts::facts(rows)]
}
