//! The bar at the top of the page.

use super::browser::{self, LOCALE_KEY, Storage};
use super::run::Status;
use super::sharing::EMBED_QUERY;
use super::{App, menus};
use crate::drafts::Store;
use crate::examples::EXAMPLES;
use crate::text::{self, Locale};
use events::Language;
use leptos::prelude::*;

const THEME_KEY: &str = "jitscope.theme";

pub fn toolbar(app: App) -> AnyView {
    if browser::query() == EMBED_QUERY {
        return embedded_toolbar(app);
    }
    view! {
        <header class="toolbar">
            <h1><span class="logo"></span>"jitscope"</h1>
            <div class="group source">{examples(app)} {language_switch(app)}</div>
            <div class="group actions">
                {run_and_stop(app)}
                <button class="icon-share" on:click=move |_| app.share()>{app.say(text::SHARE)}</button>
                <button class="quiet embed" on:click=move |_| app.share_embedded()>{app.say(text::EMBED)}</button>
            </div>
            <div class="group settings">
                {menus::drafts(app)} {menus::options(app)} {locale_switch(app)} {theme_switch(app)}
            </div>
        </header>
    }
    .into_any()
}

fn embedded_toolbar(app: App) -> AnyView {
    view! {
        <header class="toolbar embedded">
            <h1><span class="logo"></span>"jitscope"</h1>
            {run_and_stop(app)}
            <button class="quiet" on:click=move |_| app.open_whole_page()>{app.say(text::OPEN_WHOLE_PAGE)}</button>
        </header>
    }
    .into_any()
}

fn run_and_stop(app: App) -> AnyView {
    let is_idle = move || app.run.status.get() != Status::Running;
    view! {
        <button class="primary icon-run" title=app.say(text::RUN_SHORTCUT) on:click=move |_| app.start()>
            {app.say(text::RUN)}
        </button>
        <button class="icon-stop" disabled=is_idle on:click=move |_| app.stop()>{app.say(text::STOP)}</button>
    }
    .into_any()
}

fn examples(app: App) -> AnyView {
    let shown = move || app.document.example.get().map_or("", |example| example.file);
    let choose = move |event| {
        let file = event_target_value(&event);
        EXAMPLES.iter().find(|example| example.file == file).inspect(|example| app.open_example(example));
    };
    let option = |file: &'static str, title| {
        view! { <option value=file disabled=file.is_empty() prop:selected=move || shown() == file>{app.say(title)}</option> }
    };
    let choices: Vec<_> = EXAMPLES.iter().map(|example| option(example.file, example.title)).collect();
    view! { <select aria-label=app.say(text::EXAMPLES) on:change=choose>{option("", text::EXAMPLES)} {choices}</select> }
        .into_any()
}

fn language_switch(app: App) -> AnyView {
    let choice = move |language: Language, label: &'static str, title: &'static str| {
        let is_chosen = move || (app.document.language.get() == language).to_string();
        view! { <button aria-pressed=is_chosen title=title on:click=move |_| app.set_language(language)>{label}</button> }
    };
    view! {
        <div class="switch" role="group" aria-label=app.say(text::LANGUAGE)>
            {choice(Language::JavaScript, "JS", "JavaScript")} {choice(Language::TypeScript, "TS", "TypeScript")}
        </div>
    }
    .into_any()
}

fn locale_switch(app: App) -> AnyView {
    let switch = move |_| {
        let locale = if app.locale.get() == Locale::English { Locale::Chinese } else { Locale::English };
        app.locale.set(locale);
        Storage::Shared.set(LOCALE_KEY, text::LANGUAGE_TAG.get(locale));
        app.document.example.get().inspect(|example| app.open_example(example));
    };
    view! { <button class="quiet" on:click=switch>{app.say(text::OTHER_LOCALE)}</button> }.into_any()
}

fn theme_switch(app: App) -> AnyView {
    Storage::Shared.get(THEME_KEY).inspect(|theme| browser::set_root_attribute("data-theme", theme));
    let switch = |_| {
        let prefers_dark =
            || window().match_media("(prefers-color-scheme: dark)").ok().flatten().is_some_and(|it| it.matches());
        let is_dark = browser::root().get_attribute("data-theme").map_or_else(prefers_dark, |theme| theme == "dark");
        let theme = if is_dark { "light" } else { "dark" };
        browser::set_root_attribute("data-theme", theme);
        Storage::Shared.set(THEME_KEY, theme);
    };
    let label = app.say(text::THEME);
    view! { <button class="quiet icon-theme" aria-label=label title=label on:click=switch></button> }.into_any()
}
