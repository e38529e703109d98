//! The page's state and its views.

mod bindings;
mod browser;
mod code;
mod compare;
mod console;
mod document;
mod findings;
mod lessons;
mod list;
mod measure;
mod menus;
mod panes;
mod parts;
mod run;
mod shapes;
mod sharing;
mod timeline;
mod toolbar;
mod view;

use crate::text::{self, Locale, Text};
use bindings::Bindings;
use document::Document;
use leptos::prelude::*;
use leptos::{ev, html};
use run::Run;
use std::time::Duration;
use wasm_bindgen::prelude::*;

const TOAST_DURATION: Duration = Duration::from_secs(4);

/// A message that stays until it is dismissed.
#[derive(Clone)]
struct Notice {
    text: Text,
    detail: String,
    link: Option<String>,
}

/// Handles to all the state, passed by value to every view.
#[derive(Clone, Copy)]
struct App {
    bindings: StoredValue<Bindings, LocalStorage>,
    locale: RwSignal<Locale>,
    notice: RwSignal<Option<Notice>>,
    toast: RwSignal<Option<Text>>,
    code: code::Choices,
    document: Document,
    run: Run,
    view: view::View,
    comparing: compare::Comparing,
    reading: lessons::Reading,
}

impl App {
    fn bindings(self) -> Bindings {
        self.bindings.get_value()
    }

    /// The text in the current language, for a view.
    fn say(self, text: Text) -> Signal<&'static str> {
        Signal::derive(move || text.get(self.locale.get()))
    }

    fn warn(self, text: Text, detail: impl ToString) {
        self.notice.set(Some(Notice { text, detail: detail.to_string(), link: None }));
    }

    fn show_toast(self, text: Text) {
        self.toast.set(Some(text));
        set_timeout(move || self.toast.set(None), TOAST_DURATION);
    }
}

#[wasm_bindgen]
pub fn mount(bindings: Bindings) {
    console_error_panic_hook::set_once();
    leptos::mount::mount_to_body(move || {
        let app = App {
            bindings: StoredValue::new_local(bindings),
            locale: RwSignal::new(browser::preferred_locale()),
            notice: RwSignal::new(None),
            toast: RwSignal::new(None),
            code: code::Choices::default(),
            document: Document::new(),
            run: Run::new(),
            view: view::View::default(),
            comparing: compare::Comparing::default(),
            reading: lessons::Reading::default(),
        };
        connect(app);
        page(app)
    });
}

fn connect(app: App) {
    app.bindings().connect(
        Closure::<dyn Fn()>::new(move || app.edited()).into_js_value(),
        Closure::<dyn Fn(String)>::new(move |lines: String| app.receive(&lines)).into_js_value(),
        Closure::<dyn Fn(String, f64)>::new(move |outcome: String, time| app.ended(&outcome, time)).into_js_value(),
    );
    window_event_listener(ev::hashchange, move |_| app.open_address());
    window_event_listener(ev::storage, move |_| app.storage_changed());
    window_event_listener(ev::beforeunload, move |event| {
        if app.document.has_unsaved.get_untracked() {
            event.prevent_default();
        }
    });
    window_event_listener(ev::keydown, move |event| {
        if event.key() == "Enter" && (event.ctrl_key() || event.meta_key()) {
            event.prevent_default();
            app.start();
        }
    });
    Effect::new(move || {
        let locale = app.locale.get();
        browser::set_root_attribute("lang", text::LANGUAGE_TAG.get(locale));
        leptos::prelude::document().set_title(text::PAGE_TITLE.get(locale));
        app.bindings().editor().set_label(text::EDITOR.get(locale));
    });
    Effect::new(move || findings::mark_source(app));
    app.connect_compare();
    app.open_at_load();
}

fn page(app: App) -> AnyView {
    let editor = NodeRef::<html::Div>::new();
    editor.on_load(move |parent| app.bindings().editor().attach(&parent));
    let editor_percent = RwSignal::new(48.0);
    // The Code pane's layers stand side by side, so the splitter has a second place for it.
    let other_percent = StoredValue::new(33.0);
    Effect::new(move |was_code: Option<bool>| {
        let is_code = app.view.pane.get() == crate::link::Pane::Code;
        if is_code != was_code.unwrap_or_default() {
            other_percent.update_value(|other| std::mem::swap(other, &mut editor_percent.write()));
        }
        is_code
    });
    view! {
        {toolbar::toolbar(app)}
        {notices(app)}
        <main style=("--editor-size", move || format!("{}%", editor_percent.get()))>
            <div class="editor" node_ref=editor></div>
            {splitter(app, editor_percent)}
            {panes::panes(app)}
        </main>
        <div class="toast" role="status">{move || app.toast.get().map(|text| text.get(app.locale.get()))}</div>
    }
    .into_any()
}

fn notices(app: App) -> AnyView {
    let unsaved = move || {
        let bar = || view! { <div class="notice" role="alert"><p>{app.say(text::NOT_SAVED)}</p></div> };
        app.document.has_unsaved.get().then(bar)
    };
    let notice = move || {
        app.notice.get().map(|Notice { text, detail, link }| {
            let link = link.map(|link| view! { " " <a href=link>{app.say(text::REPRODUCTION)}</a> });
            view! {
                <div class="notice" role="alert">
                    <p>{text.fill(app.locale.get(), detail)} {link}</p>
                    <button class="quiet" on:click=move |_| app.notice.set(None)>{app.say(text::DISMISS)}</button>
                </div>
            }
        })
    };
    (unsaved, notice).into_any()
}

fn splitter(app: App, percent: RwSignal<f64>) -> AnyView {
    let move_to = move |target: f64| percent.set(target.clamp(10.0, 80.0));
    view! {
        <div
            class="splitter"
            role="separator"
            tabindex="0"
            aria-label=app.say(text::RESIZE)
            aria-valuenow=move || percent.get().round()
            on:pointerdown=|event| {
                event.prevent_default();
                event_target::<web_sys::Element>(&event).set_pointer_capture(event.pointer_id()).ok();
            }
            on:pointermove=move |event| {
                let splitter = event_target::<web_sys::HtmlElement>(&event);
                if splitter.has_pointer_capture(event.pointer_id()) {
                    let main: web_sys::HtmlElement = splitter.parent_element().expect("it is in main").unchecked_into();
                    // A phone has the editor above the panes.
                    let (before, whole) = if splitter.client_width() > splitter.client_height() {
                        (event.client_y() - main.offset_top(), main.client_height())
                    } else {
                        (event.client_x(), main.client_width())
                    };
                    move_to(100.0 * f64::from(before) / f64::from(whole));
                }
            }
            on:keydown=move |event| match event.key().as_str() {
                "ArrowLeft" | "ArrowUp" => move_to(percent.get() - 4.0),
                "ArrowRight" | "ArrowDown" => move_to(percent.get() + 4.0),
                _ => {}
            }
        ></div>
    }
    .into_any()
}
