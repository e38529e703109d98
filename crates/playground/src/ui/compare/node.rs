//! Check in Node: each version as JavaScript, with the command that runs it.

use crate::compare::node::{Command, command};
use crate::compare::second_of;
use crate::program::Program;
use crate::text::compare::*;
use crate::text::{Locale, Text};
use crate::ui::App;
use crate::ui::parts::{button, paragraph};
use events::Language;
use leptos::prelude::*;
use wasm_bindgen::JsCast;

/// The file and the clipboard get all of a longer program.
const SHOWN_CHARACTERS: usize = 20_000;

pub fn commands(app: App) -> AnyView {
    let locale = app.locale.get();
    let mut parts = vec![paragraph("aside", NODE_STEPS.get(locale).into())];
    if let Some(first) = app.comparing.subject.get() {
        let second = Some(second_of(&first)).filter(|it| (&it.source, &it.flags) != (&first.source, &first.flags));
        let second_file =
            if second.as_ref().is_some_and(|it| it.source == first.source) { "app.js" } else { "app-b.js" };
        parts.push(version(app, A, first, "app.js", locale));
        parts.extend(second.map(|second| version(app, B, second, second_file, locale)));
    }
    parts.into_any()
}

fn copy(app: App, text: String) {
    leptos::task::spawn_local(async move {
        app.show_toast(if app.bindings().copy(&text).await.is_ok() { COPIED } else { NOT_COPIED });
    });
}

async fn javascript(app: App, program: Program) -> Result<String, String> {
    if program.language == Language::JavaScript {
        return Ok(program.source);
    }
    let erased = app.bindings().inspector().erase(&program.source).await;
    let erased = erased.map_err(|error| String::from(error.unchecked_into::<js_sys::Error>().message()))?;
    Ok(erased.as_string().unwrap_or_default())
}

fn version(app: App, label: Text, program: Program, file: &'static str, locale: Locale) -> AnyView {
    let Command { line, notes } = command(&program.flags, file);
    let notes: Vec<_> = notes.into_iter().map(|(text, flags)| paragraph("aside", text.fill(locale, flags))).collect();
    let erased = ArcRwSignal::new(None);
    let arriving = erased.clone();
    leptos::task::spawn_local(async move { arriving.set(Some(javascript(app, program).await)) });
    let code = move || {
        erased.get().map(|erased| match erased {
            Ok(source) => code(app, source, file, locale),
            Err(error) => paragraph("failed", NOT_ERASED.fill(locale, error)),
        })
    };
    let shown = line.clone();
    view! {
        <div class="node">
            <h2>{format!("{} · {file}", label.get(locale))}</h2>
            <pre class="command">{shown}</pre>
            {notes}
            {button("", COPY_COMMAND.get(locale), move || copy(app, line.clone()))}
            {code}
        </div>
    }
    .into_any()
}

fn code(app: App, source: String, file: &'static str, locale: Locale) -> AnyView {
    let cut = source.char_indices().nth(SHOWN_CHARACTERS);
    let shown = cut.map_or_else(|| source.clone(), |(end, _)| source[..end].to_owned() + "…");
    let saved = source.clone();
    vec![
        button("", COPY_CODE.get(locale), move || copy(app, source.clone())),
        button("", SAVE.fill(locale, file), move || app.bindings().save_file(file, &saved)),
        view! { <pre class="javascript" tabindex="0">{shown}</pre> }.into_any(),
    ]
    .into_any()
}
