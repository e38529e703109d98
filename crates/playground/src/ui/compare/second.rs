//! Version B: its flags and its editor.

use crate::compare::engine_flags;
use crate::program::Program;
use crate::text::FLAG_IGNORED;
use crate::text::compare::*;
use crate::ui::App;
use crate::ui::parts::button;
use events::{FLAGS, Language, Options};
use leptos::html;
use leptos::prelude::*;

impl App {
    /// Until it is changed, B has no code of its own and follows A's flags.
    fn flags_of_second(self) -> Vec<String> {
        let own = self.view.second.with(|second| second.as_ref().map(|second| second.flags.clone()));
        own.unwrap_or_else(|| self.document.flags.get())
    }

    fn set_second(self, source: String, flags: Vec<String>) {
        let language = self.document.language.get_untracked();
        self.view.second.set(Some(Program { source, language, flags, second: None }));
        self.save();
    }

    /// The field shows no log flags, as measuring uses none. They are kept for the `node` command.
    fn set_flags_of_second(self, written: &str) {
        let shown = engine_flags(&self.flags_of_second());
        let mut flags = Options::from_flags(&self.flags_of_second()).unwrap_or_default().to_flags();
        flags.retain(|flag| !shown.contains(flag));
        flags.extend(written.split_whitespace().map(String::from));
        match Options::from_flags(&flags) {
            Ok(options) => {
                self.notice.set(None);
                self.set_second(self.bindings().compare().editor().text(), options.to_flags());
            }
            Err(error) => self.warn(FLAG_IGNORED, error),
        }
    }

    pub fn second_edited(self) {
        self.set_second(self.bindings().compare().editor().text(), self.flags_of_second());
    }
}

pub fn second(app: App) -> AnyView {
    let editor = move || app.bindings().compare().editor();
    let parent = NodeRef::<html::Div>::new();
    parent.on_load(move |parent| editor().attach(&parent));
    let source = move || app.view.second.with(|it| it.as_ref().map(|it| it.source.clone())).unwrap_or_default();
    Effect::new(move || {
        let source = source();
        if source != editor().text() {
            editor().load(&source);
        }
    });
    Effect::new(move || {
        editor().set_typescript(app.document.language.get() == Language::TypeScript);
        editor().set_label(EDITOR_B.get(app.locale.get()));
    });
    let flags = move || engine_flags(&app.flags_of_second()).join(" ");
    let add_flag = move |event| {
        let menu = event_target::<web_sys::HtmlInputElement>(&event);
        app.set_flags_of_second(&format!("{} {}", flags(), menu.value()));
        menu.set_value("");
    };
    let copy = move || app.set_second(app.program().source, app.flags_of_second());
    view! {
        <header>
            <h2>{app.say(VERSION_B)}</h2>
            <input
                type="text"
                spellcheck="false"
                autocapitalize="off"
                aria-label=app.say(FLAGS_B)
                placeholder=app.say(NO_FLAGS)
                prop:value=flags
                on:change=move |event| app.set_flags_of_second(&event_target_value(&event))
            />
            <select aria-label=app.say(ADD_FLAG) on:change=add_flag>
                <option value="">{app.say(ADD_FLAG)}</option>
                {switches()}
            </select>
        </header>
        <div class="second" class:same=move || source().is_empty()>
            <div class="editor" node_ref=parent></div>
            <p>
                <span>{app.say(SAME_CODE)}</span>
                {move || button("", COPY_A.get(app.locale.get()), copy)}
            </p>
        </div>
    }
    .into_any()
}

/// Each switch of the engine, the other way than by default.
fn switches() -> Vec<AnyView> {
    let defaults = Options::default();
    let switches = FLAGS.iter().filter(|flag| flag.placeholder.is_none() && flag.name() != "allow-natives-syntax");
    let flipped: Vec<_> =
        switches.map(|flag| flag.with_value(&(flag.value(&defaults) != "true").to_string())).collect();
    engine_flags(&flipped).into_iter().map(|flag| view! { <option>{flag}</option> }.into_any()).collect()
}
