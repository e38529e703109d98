//! Small views that the panes share. Their arguments are boxed, so each is compiled once.

use super::App;
use crate::text::{Locale, Text};
use leptos::prelude::*;

type Test = Box<dyn Fn() -> bool + Send + Sync>;

pub struct Button {
    label: Text,
    help: Option<Text>,
    /// Drawn by the style sheet, in place of the label.
    icon: Option<&'static str>,
    is_enabled: Option<Test>,
    is_pressed: Option<Test>,
}

impl Button {
    pub fn new(label: Text) -> Self {
        Button { label, help: None, icon: None, is_enabled: None, is_pressed: None }
    }

    pub fn icon(icon: &'static str, label: Text) -> Self {
        Button { icon: Some(icon), ..Button::new(label).help(label) }
    }

    pub fn help(self, help: Text) -> Self {
        Button { help: Some(help), ..self }
    }

    pub fn enabled(self, test: Test) -> Self {
        Button { is_enabled: Some(test), ..self }
    }

    pub fn pressed(self, test: Test) -> Self {
        Button { is_pressed: Some(test), ..self }
    }

    /// A button that cannot be used keeps the focus, so that the keys of its pane go on working.
    pub fn view(self, app: App, action: Box<dyn Fn()>) -> AnyView {
        let Button { label, help, icon, is_enabled, is_pressed } = self;
        let say = move |text: Option<Text>| -> Box<dyn FnMut() -> Option<&'static str> + Send> {
            Box::new(move || Some(text?.get(app.locale.get())))
        };
        let state = |test: Option<Test>, wanted: bool| -> Box<dyn FnMut() -> Option<&'static str> + Send> {
            Box::new(move || Some(if test.as_ref()?() == wanted { "true" } else { "false" }))
        };
        view! {
            <button
                data-icon=icon
                title=say(help)
                aria-label=say(icon.and(Some(label)))
                aria-disabled=state(is_enabled, false)
                aria-pressed=state(is_pressed, true)
                on:click=move |_| action()
            >
                {say(icon.is_none().then_some(label))}
            </button>
        }
        .into_any()
    }
}

pub fn search(app: App, label: Text, change: Box<dyn Fn(String)>) -> AnyView {
    let (label, input) = (app.say(label), move |event| change(event_target_value(&event)));
    view! { <input type="text" spellcheck="false" aria-label=label placeholder=label on:input=input /> }.into_any()
}

pub fn span(class: &'static str, text: impl Into<String>) -> AnyView {
    fn span(class: &'static str, text: String) -> AnyView {
        view! { <span class=class>{text}</span> }.into_any()
    }
    span(class, text.into())
}

pub fn group(class: &'static str, children: Vec<AnyView>) -> AnyView {
    view! { <div class=class>{children}</div> }.into_any()
}

/// An empty element that the style sheet draws.
pub fn figure(class: &'static str, style: String, title: Option<String>) -> AnyView {
    view! { <i class=class style=style title=title></i> }.into_any()
}

pub fn live(view: Box<dyn Fn() -> Vec<AnyView> + Send + Sync>) -> AnyView {
    view.into_any()
}

/// `subject` goes in the gap of `text`, set as code if it is a name from the program.
pub fn phrase(text: Text, locale: Locale, (subject, is_code): (String, bool)) -> AnyView {
    let (before, after) = text.get(locale).split_once("{}").unwrap_or((text.get(locale), ""));
    let (whole, part) = if is_code { ("headline", "name") } else { ("headline sentence", "") };
    view! { <span class=whole>{before} {span(part, subject)} {after}</span> }.into_any()
}

pub fn heading(text: Text, locale: Locale, subject: (String, bool)) -> AnyView {
    view! { <h3 aria-live="polite">{phrase(text, locale, subject)}</h3> }.into_any()
}

pub fn facts(facts: Vec<(String, AnyView)>) -> AnyView {
    let facts: Vec<_> = facts.into_iter().map(|(label, value)| view! { <dt>{label}</dt><dd>{value}</dd> }).collect();
    view! { <dl>{facts}</dl> }.into_any()
}

/// The part under a pane's picture, which says what is selected.
pub fn details(app: App, label: Text, content: Box<dyn Fn() -> Vec<AnyView> + Send + Sync>) -> AnyView {
    view! { <div class="details" role="region" tabindex="0" aria-label=app.say(label)>{live(content)}</div> }.into_any()
}

/// For a view that is rebuilt when the language changes.
pub fn button(class: &'static str, label: impl Into<String>, act: impl Fn() + 'static) -> AnyView {
    fn erased(class: &'static str, label: String, act: Box<dyn Fn()>) -> AnyView {
        view! { <button class=class on:click=move |_| act()>{label}</button> }.into_any()
    }
    erased(class, label.into(), Box::new(act))
}

pub fn paragraph(class: &'static str, text: String) -> AnyView {
    view! { <p class=class>{text}</p> }.into_any()
}
