//! The program in the editor: where it comes from, and where edits to it go.

use super::App;
use super::browser::{self, Storage};
use crate::drafts::{Drafts, Store};
use crate::examples::{EXAMPLES, Example};
use crate::link::{self, Link, LinkError};
use crate::program::{Program, file_name};
use crate::text;
use events::Language;
use leptos::prelude::*;
use std::time::Duration;

const OPEN_DRAFT_KEY: &str = "jitscope.open-draft";
pub const AS_I_TYPE_KEY: &str = "jitscope.run-as-i-type";
const TYPING_PAUSE: Duration = Duration::from_millis(600);

/// The source itself lives in the editor.
#[derive(Clone, Copy)]
pub struct Document {
    pub language: RwSignal<Language>,
    pub flags: RwSignal<Vec<String>>,
    /// The example that is shown, until it is edited.
    pub example: RwSignal<Option<&'static Example>>,
    pub drafts: RwSignal<Drafts<Storage>>,
    pub has_unsaved: Memo<bool>,
    pub runs_as_typed: RwSignal<bool>,
    pending_run: StoredValue<Option<TimeoutHandle>>,
}

impl Document {
    pub fn new() -> Self {
        let drafts = RwSignal::new(Drafts::new(Storage::Shared));
        Document {
            language: RwSignal::default(),
            flags: RwSignal::default(),
            example: RwSignal::new(None),
            drafts,
            has_unsaved: Memo::new(move |_| drafts.with(Drafts::has_unsaved)),
            runs_as_typed: RwSignal::new(Storage::Shared.get(AS_I_TYPE_KEY).is_some_and(|value| value == "true")),
            pending_run: StoredValue::new(None),
        }
    }

    pub fn cancel_pending_run(self) {
        self.pending_run.get_value().inspect(|timeout| timeout.clear());
    }

    /// Acts on the drafts, and notes which one a reload of this tab should open.
    pub fn change_drafts<T>(self, change: impl FnOnce(&mut Drafts<Storage>) -> T) -> T {
        let mut drafts = self.drafts.write();
        let result = change(&mut drafts);
        drafts.open_key().map(|key| Storage::Tab.set(OPEN_DRAFT_KEY, key));
        result
    }
}

impl App {
    pub fn program(self) -> Program {
        let Document { language, flags, .. } = self.document;
        Program {
            source: self.bindings().editor().text(),
            language: language.get_untracked(),
            flags: flags.get_untracked(),
            second: self.view.second.get_untracked().map(Box::new),
        }
    }

    fn show(self, mut program: Program) {
        self.notice.set(None);
        if let Some(error) = program.remove_bad_flags().first() {
            self.warn(text::FLAG_IGNORED, error);
        }
        let editor = self.bindings().editor();
        editor.load(program.source.trim_start_matches('\u{feff}'));
        editor.set_typescript(program.language == Language::TypeScript);
        self.document.language.set(program.language);
        self.document.flags.set(program.flags);
        self.document.example.set(None);
        self.view.second.set(program.second.map(|second| *second));
        self.view.event.set(None);
    }

    /// Leaves the open draft as it is. The first edit starts a new one.
    pub fn show_new(self, program: Program) {
        self.document.change_drafts(Drafts::close);
        self.show(program);
    }

    fn show_example(self, example: &'static Example) {
        self.show_new(example.program(self.locale.get_untracked()));
        self.document.example.set(Some(example));
    }

    /// Falls back on the latest draft, and then on the first example.
    fn show_draft(self, key: Option<&str>) {
        match self.document.change_drafts(|drafts| drafts.open(key)) {
            Some(program) => self.show(program),
            None => self.show_example(&EXAMPLES[0]),
        }
    }

    fn show_own_draft(self) {
        self.show_draft(Storage::Tab.get(OPEN_DRAFT_KEY).as_deref());
    }

    /// Returns the link's seed.
    fn show_address(self) -> Result<Option<u32>, LinkError> {
        let fragment = browser::fragment();
        if fragment.is_empty() {
            self.show_own_draft();
            return Ok(None);
        }
        let Link { program, seed, pane, event, lesson } = link::decode(&fragment)?;
        self.show_new(program);
        self.view.pane.set(pane);
        self.view.event.set(event);
        self.view.lesson.set(lesson);
        Ok(seed)
    }

    pub fn open_at_load(self) {
        let seed = self.show_address().inspect_err(|_| self.show_own_draft());
        self.start_unless_it_hung(seed.unwrap_or_default());
        seed.map_err(|error| self.refuse_link(error)).ok();
    }

    pub fn open_address(self) {
        match self.show_address() {
            Ok(seed) => self.start_with(seed),
            Err(error) => self.refuse_link(error),
        }
    }

    pub fn open_example(self, example: &'static Example) {
        browser::set_fragment("");
        self.show_example(example);
        self.start();
    }

    pub fn open_draft(self, key: &str) {
        browser::set_fragment("");
        self.show_draft(Some(key));
        self.start();
    }

    /// The file becomes a new draft.
    pub fn open_file(self, input: web_sys::HtmlInputElement) {
        let name = input.value().to_lowercase();
        let is_typescript = [".ts", ".mts", ".cts"].iter().any(|ending| name.ends_with(ending));
        let language = if is_typescript { Language::TypeScript } else { Language::JavaScript };
        leptos::task::spawn_local(async move {
            let Some(source) = self.bindings().read_file(&input).await.ok().and_then(|text| text.as_string()) else {
                return self.warn(text::FILE_UNREADABLE, "");
            };
            self.show_new(Program { source, language, flags: self.document.flags.get_untracked(), second: None });
            self.save();
            self.start();
        });
    }

    pub fn save_file(self) {
        let program = self.program();
        self.bindings().save_file(file_name(program.language), &program.source);
    }

    pub fn save(self) {
        browser::set_fragment("");
        self.document.example.set(None);
        let program = self.program();
        self.document.change_drafts(|drafts| drafts.save(program, js_sys::Date::now() as u64));
    }

    pub fn edited(self) {
        self.save();
        self.document.cancel_pending_run();
        if self.document.runs_as_typed.get_untracked() {
            self.document.pending_run.set_value(set_timeout_with_handle(move || self.start(), TYPING_PAUSE).ok());
        }
    }

    pub fn set_language(self, language: Language) {
        if language != self.document.language.get_untracked() {
            self.document.language.set(language);
            self.bindings().editor().set_typescript(language == Language::TypeScript);
            self.edited();
        }
    }

    pub fn set_flags(self, flags: Vec<String>) {
        self.document.flags.set(flags);
        self.save();
        self.start();
    }

    pub fn storage_changed(self) {
        self.document.change_drafts(Drafts::keep_own_copy);
    }
}
