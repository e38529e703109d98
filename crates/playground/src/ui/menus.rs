//! The two panels that drop from the toolbar. They are native popovers, which the browser opens and dismisses.

use super::App;
use super::browser::Storage;
use super::document::AS_I_TYPE_KEY;
use crate::drafts::{Draft, Store};
use crate::program::default_flags;
use crate::text::{self, Locale, Text};
use events::{FLAGS, Flag, Options};
use leptos::prelude::*;
use wasm_bindgen::{JsCast, JsValue};

/// The content is built only while the panel is open.
fn menu(app: App, id: &'static str, label: Text, content: fn(App) -> AnyView) -> AnyView {
    let is_open = RwSignal::new(false);
    let toggled = move |event: web_sys::Event| {
        is_open.set(event_target::<web_sys::Element>(&event).matches(":popover-open") == Ok(true));
    };
    view! {
        <button class="quiet" popovertarget=id>{app.say(label)}</button>
        <div class="menu" id=id popover="auto" role="dialog" aria-label=app.say(label) on:toggle=toggled>
            {move || is_open.get().then(|| untrack(|| content(app)))}
        </div>
    }
    .into_any()
}

pub fn drafts(app: App) -> AnyView {
    menu(app, "drafts", text::DRAFTS, |app| {
        let rows = move || {
            let drafts = app.document.drafts.read();
            let row = |draft: Draft| draft_row(app, drafts.open_key() == Some(&draft.key), draft);
            drafts.list().into_iter().map(row).collect::<Vec<_>>()
        };
        let open_file = move |event| {
            app.open_file(event_target(&event));
            close_drafts();
        };
        view! {
            <ul>{rows}</ul>
            <p class="empty">{app.say(text::NO_DRAFTS)}</p>
            <footer>
                <label>
                    <input type="file" accept=".js,.mjs,.cjs,.ts,.mts,.cts" on:change=open_file />
                    {app.say(text::OPEN_FILE)}
                </label>
                <button class="quiet" on:click=move |_| app.save_file()>{app.say(text::SAVE_FILE)}</button>
            </footer>
        }
        .into_any()
    })
}

fn close_drafts() {
    document().get_element_by_id("drafts").map(|menu| menu.unchecked_into::<web_sys::HtmlElement>().hide_popover());
}

fn draft_row(app: App, is_open: bool, Draft { key, edited, program }: Draft) -> AnyView {
    let locale = app.locale.get();
    let title = Some(program.title()).filter(|title| !title.is_empty());
    let title = title.unwrap_or_else(|| text::EMPTY_DRAFT.get(locale).into());
    let date = js_sys::Date::new(&(edited as f64).into());
    let date = String::from(date.to_locale_string(text::LANGUAGE_TAG.get(locale), &JsValue::UNDEFINED));
    let (question, deleted_key) = (text::CONFIRM_DELETE.fill(locale, &title), key.clone());
    let delete = move |_| {
        if window().confirm_with_message(&question) == Ok(true) {
            app.document.change_drafts(|drafts| drafts.delete(&deleted_key));
        }
    };
    let open = move |_| {
        close_drafts();
        app.open_draft(&key);
    };
    view! {
        <li aria-current=is_open.to_string()>
            <button class="quiet draft" on:click=open><code>{title}</code><small>{date}</small></button>
            <button class="quiet" on:click=delete>{text::DELETE.get(locale)}</button>
        </li>
    }
    .into_any()
}

pub fn options(app: App) -> AnyView {
    menu(app, "options", text::OPTIONS, |app| {
        let as_typed = app.document.runs_as_typed;
        let set_as_typed = move |event| {
            as_typed.set(event_target_checked(&event));
            Storage::Shared.set(AS_I_TYPE_KEY, &as_typed.get().to_string());
        };
        // The page always has these on.
        let flags = FLAGS.iter().filter(|flag| !matches!(&*flag.name(), "allow-natives-syntax" | "record-compiles"));
        view! {
            <label><input type="checkbox" prop:checked=as_typed on:change=set_as_typed />{app.say(text::AS_I_TYPE)}</label>
            <header>
                <h2>{app.say(text::ENGINE_FLAGS)}</h2>
                <button class="quiet" on:click=move |_| app.set_flags(default_flags())>{app.say(text::RESET_FLAGS)}</button>
            </header>
            {flags.map(|flag| flag_row(app, flag)).collect::<Vec<_>>()}
        }
        .into_any()
    })
}

fn flag_row(app: App, flag: &'static Flag) -> AnyView {
    let options = move || app.document.flags.with(|flags| Options::from_flags(flags).unwrap_or_default());
    let change = move |event| {
        let input = event_target::<web_sys::HtmlInputElement>(&event);
        let value = if flag.placeholder.is_some() { input.value() } else { input.checked().to_string() };
        let mut options = options();
        match options.apply(&flag.with_value(value.trim())) {
            Ok(()) => app.set_flags(options.to_flags()),
            Err(error) => {
                input.set_value(&flag.value(&options));
                app.warn(text::FLAG_IGNORED, error);
            }
        }
    };
    let value = move || flag.value(&options());
    let input = if flag.placeholder.is_some() {
        view! { <input type="text" spellcheck="false" prop:value=value on:change=change /> }.into_any()
    } else {
        view! { <input type="checkbox" prop:checked=move || value() == "true" on:change=change /> }.into_any()
    };
    let translated = text::flags::chinese_help(&flag.name()).filter(|_| app.locale.get() == Locale::Chinese);
    view! {
        <label>{input}<span><code>{format!("--{}", flag.name())}</code><small>{translated.unwrap_or(flag.help)}</small></span></label>
    }
    .into_any()
}
