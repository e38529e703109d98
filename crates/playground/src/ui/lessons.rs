//! The list of lessons, and one lesson above the console.

use super::parts::button;
use super::{App, browser, console, panes};
use crate::lessons::{Lesson, Version};
use crate::link;
use crate::text::Locale;
use crate::text::lessons::*;
use leptos::html;
use leptos::prelude::*;

#[derive(Clone, Copy, Default)]
enum Download {
    #[default]
    Waiting,
    Failed,
    Done(&'static [Lesson]),
}

/// What outlasts a visit to another pane.
#[derive(Clone, Copy, Default)]
pub struct Reading {
    download: RwSignal<Download>,
    scrolled: StoredValue<i32>,
}

fn download(app: App) {
    app.reading.download.set(Download::Waiting);
    leptos::task::spawn_local(async move {
        let json = app.bindings().load_lessons().await.ok().and_then(|json| json.as_string());
        let lessons: Option<Vec<Lesson>> = json.and_then(|json| serde_json::from_str(&json).ok());
        app.reading.download.set(lessons.map_or(Download::Failed, |lessons| Download::Done(lessons.leak())));
    });
}

pub fn lessons(app: App) -> AnyView {
    if !matches!(app.reading.download.get(), Download::Done(_)) {
        download(app);
    }
    let content = move || {
        let locale = app.locale.get();
        let message = match app.reading.download.get() {
            Download::Waiting => (LOADING, None),
            Download::Failed => (NOT_LOADED, Some(button("", TRY_AGAIN.get(locale), move || download(app)))),
            Download::Done(all) => {
                let open = app.view.lesson.with(|id| all.iter().position(|lesson| Some(&lesson.id) == id.as_ref()));
                return untrack(|| open.map_or_else(|| contents(app, all, locale), |it| lesson(app, all, it, locale)));
            }
        };
        view! { <p class="empty" role="status">{message.0.get(locale)} " " {message.1}</p> }.into_any()
    };
    view! { <section class="lessons">{content}</section> }.into_any()
}

/// The reader's own code stays in the editor until they ask for the lesson's.
fn open(app: App, all: &'static [Lesson], index: Option<usize>) {
    let shown = app.program();
    let is_ours =
        app.document.example.get_untracked().is_some() || all.iter().any(|it| it.version_of(&shown).is_some());
    app.reading.scrolled.set_value(0);
    app.view.lesson.set(index.map(|index| all[index].id.clone()));
    if let (Some(index), true) = (index, is_ours) {
        load(app, &all[index], Version::Original);
    }
    // The button that was pressed is about to go.
    request_animation_frame(|| browser::focus(".lessons .scroller"));
}

fn load(app: App, lesson: &Lesson, version: Version) {
    if app.document.drafts.with_untracked(|drafts| drafts.open_key().is_some()) {
        app.show_toast(DRAFT_KEPT);
    }
    app.show_new(lesson.program(version, app.locale.get_untracked()));
    // A reload then comes back to the lesson.
    browser::set_fragment(&link::encode(&app.link()).unwrap_or_default());
    app.start();
}

fn contents(app: App, all: &'static [Lesson], locale: Locale) -> AnyView {
    let mut index = 0;
    let chapter = |lessons: &'static [Lesson]| {
        let first = index + 1;
        let row = |lesson: &'static Lesson| {
            let this = index;
            index += 1;
            view! { <li>{button("quiet", lesson.title.get(locale), move || open(app, all, Some(this)))}</li> }
        };
        let rows: Vec<_> = lessons.iter().map(row).collect();
        view! { <div><h3>{lessons[0].chapter.get(locale)}</h3><ol start=first>{rows}</ol></div> }
    };
    let chapters = all.chunk_by(|one, other| one.chapter.get(locale) == other.chapter.get(locale));
    view! {
        <div class="scroller" tabindex="-1">
            <article>
                <h2>{WELCOME.get(locale)}</h2>
                <p>{INTRODUCTION.get(locale)}</p>
                <nav class="contents" aria-label=ALL.get(locale)>{chapters.map(chapter).collect::<Vec<_>>()}</nav>
            </article>
        </div>
    }
    .into_any()
}

fn lesson(app: App, all: &'static [Lesson], index: usize, locale: Locale) -> AnyView {
    let lesson = &all[index];
    if let Some((version, _)) = lesson.version_of(&app.program()).filter(|shown| shown.1 != locale) {
        request_animation_frame(move || load(app, lesson, version));
    }
    let text = NodeRef::<html::Div>::new();
    text.on_load(move |text| request_animation_frame(move || text.set_scroll_top(app.reading.scrolled.get_value())));
    let scrolled = move |event| app.reading.scrolled.set_value(event_target::<web_sys::Element>(&event).scroll_top());
    let step = |class, label: String, to: usize| {
        (to < all.len()).then(|| button(class, label, move || open(app, all, Some(to))))
    };
    let next_title = all.get(index + 1).map_or("", |next| next.title.get(locale));
    view! {
        <header>
            {button("quiet all", ALL.get(locale), move || open(app, all, None))}
            <span>{format!("{} / {}", index + 1, all.len())}</span>
            {step("quiet previous", PREVIOUS.get(locale).into(), index.wrapping_sub(1))}
            {step("quiet next", NEXT.get(locale).into(), index + 1)}
        </header>
        <div class="scroller" tabindex="0" role="document" aria-label=lesson.title.get(locale) node_ref=text on:scroll=scrolled>
            <article>
                <h2>{lesson.title.get(locale)}</h2>
                <div inner_html=lesson.html.get(locale)></div>
                {step("next", NEXT_IS.fill(locale, next_title), index + 1)}
            </article>
        </div>
        {actions(app, lesson, locale)}
        {console::console(app)}
    }
    .into_any()
}

fn actions(app: App, lesson: &'static Lesson, locale: Locale) -> AnyView {
    let shown = move || {
        // An edit changes the drafts, and loading a program starts a run.
        app.document.drafts.track();
        app.run.number.track();
        match lesson.version_of(&app.program()) {
            Some((Version::Fixed, _)) => "fixed",
            Some(_) => "original",
            None => "",
        }
    };
    let compare = move || {
        load(app, lesson, Version::Compared);
        app.compare_after_run();
    };
    let see = move || {
        if let Some((function, layer)) = &lesson.code {
            app.code.choose(function, *layer);
        }
        app.open_pane(lesson.pane);
    };
    let pane_name = panes::labels().find(|row| row.0 == lesson.pane).map_or("", |row| row.1.get(locale));
    view! {
        <footer data-shown=shown>
            {button("original", RUN_PROGRAM.get(locale), move || load(app, lesson, Version::Original))}
            {button("fixed", APPLY_FIX.get(locale), move || load(app, lesson, Version::Fixed))}
            {button("both", COMPARE_THEM.get(locale), compare)}
            {button("", SEE_PANE.fill(locale, pane_name), see)}
        </footer>
    }
    .into_any()
}
