//! Keeps what people type.
//!
//! Only editing a draft changes it, and only its Delete button removes it. Editing a link or an example starts a new
//! draft. When two tabs show one draft and one of them edits it, the other carries on with a copy.

use crate::program::Program;
use serde::{Deserialize, Serialize};
use sorting::SortCompactly;

const KEY_PREFIX: &str = "jitscope.draft.v1.";

/// The browser's storage, which all tabs share.
pub trait Store {
    fn keys(&self) -> Vec<String>;
    fn get(&self, key: &str) -> Option<String>;
    /// False if storage is full or blocked.
    fn set(&self, key: &str, value: &str) -> bool;
    fn remove(&self, key: &str);
    fn unique_id(&self) -> String;
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Draft {
    #[serde(skip)]
    pub key: String,
    /// Milliseconds since 1970.
    pub edited: u64,
    #[serde(flatten)]
    pub program: Program,
}

pub struct Drafts<S> {
    store: S,
    /// The draft in this tab's editor, if it shows one.
    open: Option<Draft>,
    /// What the store held for `open` when this tab last read or wrote it.
    last_stored: Option<String>,
    /// Drafts that the store refused. They last as long as the tab.
    unsaved: Vec<Draft>,
}

impl<S: Store> Drafts<S> {
    pub fn new(store: S) -> Self {
        Drafts { store, open: None, last_stored: None, unsaved: Vec::new() }
    }

    /// The most recently edited comes first.
    pub fn list(&self) -> Vec<Draft> {
        let is_superseded = |key: &String| self.unsaved.iter().any(|draft| draft.key == *key);
        let keys = self.store.keys().into_iter().filter(|key| key.starts_with(KEY_PREFIX) && !is_superseded(key));
        let stored = keys.filter_map(|key| {
            let draft = serde_json::from_str(&self.store.get(&key)?).ok()?;
            Some(Draft { key, ..draft })
        });
        let mut drafts: Vec<_> = stored.chain(self.unsaved.iter().cloned()).collect();
        drafts.sort_compactly_by_key(|draft| std::cmp::Reverse(draft.edited));
        drafts
    }

    pub fn open_key(&self) -> Option<&str> {
        self.open.as_ref().map(|draft| draft.key.as_str())
    }

    pub fn has_unsaved(&self) -> bool {
        !self.unsaved.is_empty()
    }

    /// Opens the draft with this key, or failing that the most recent one.
    pub fn open(&mut self, key: Option<&str>) -> Option<Program> {
        let drafts = self.list();
        self.open = drafts.iter().find(|draft| Some(draft.key.as_str()) == key).or(drafts.first()).cloned();
        self.last_stored = self.open_key().and_then(|key| self.store.get(key));
        self.open.as_ref().map(|draft| draft.program.clone())
    }

    /// The editor now shows something else, which an edit will turn into a new draft.
    pub fn close(&mut self) {
        self.open = None;
    }

    pub fn save(&mut self, program: Program, edited: u64) {
        let key = self.open_key().map(str::to_owned);
        self.unsaved.retain(|draft| Some(&draft.key) != key.as_ref());
        let key = key.filter(|key| self.store.get(key) == self.last_stored).unwrap_or_else(|| {
            self.last_stored = None;
            KEY_PREFIX.to_owned() + &self.store.unique_id()
        });
        let draft = Draft { key, edited, program };
        let json = serde_json::to_string(&draft).expect("a draft is plain data");
        if self.store.set(&draft.key, &json) {
            self.last_stored = Some(json);
        } else {
            self.unsaved.push(draft.clone());
        }
        self.open = Some(draft);
    }

    /// To be called when another tab has written to the store.
    pub fn keep_own_copy(&mut self) {
        if let Some(draft) = self.open.clone().filter(|draft| self.store.get(&draft.key) != self.last_stored) {
            self.save(draft.program, draft.edited);
        }
    }

    /// Deleting makes room, so this also tries again to store what was refused.
    pub fn delete(&mut self, key: &str) {
        self.store.remove(key);
        self.unsaved.retain(|draft| draft.key != key);
        self.open.take_if(|draft| draft.key == key);
        if let Some(draft) = self.open.clone().filter(|_| self.has_unsaved()) {
            self.save(draft.program, draft.edited);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::cell::{Cell, RefCell};
    use std::collections::BTreeMap;

    #[derive(Default)]
    struct Memory {
        entries: RefCell<BTreeMap<String, String>>,
        is_full: Cell<bool>,
        ids: Cell<u32>,
    }

    impl Store for &Memory {
        fn keys(&self) -> Vec<String> {
            self.entries.borrow().keys().cloned().collect()
        }
        fn get(&self, key: &str) -> Option<String> {
            self.entries.borrow().get(key).cloned()
        }
        fn set(&self, key: &str, value: &str) -> bool {
            if !self.is_full.get() {
                self.entries.borrow_mut().insert(key.into(), value.into());
            }
            !self.is_full.get()
        }
        fn remove(&self, key: &str) {
            self.entries.borrow_mut().remove(key);
        }
        fn unique_id(&self) -> String {
            self.ids.replace(self.ids.get() + 1).to_string()
        }
    }

    fn program(source: &str) -> Program {
        Program { source: source.into(), language: Default::default(), flags: vec![], second: None }
    }

    fn sources(drafts: &Drafts<&Memory>) -> Vec<String> {
        drafts.list().into_iter().map(|draft| draft.program.source).collect()
    }

    #[test]
    fn edits_replace_a_draft_until_it_is_closed() {
        let store = Memory::default();
        let mut tab = Drafts::new(&store);
        tab.save(program("a"), 1);
        tab.save(program("ab"), 2);
        tab.close();
        tab.save(program("from a link"), 3);
        assert_eq!(sources(&tab), ["from a link", "ab"]);
    }

    #[test]
    fn two_tabs_keep_their_own_text() {
        for is_told in [true, false] {
            let store = Memory::default();
            let (mut first, mut second) = (Drafts::new(&store), Drafts::new(&store));
            first.save(program("first"), 1);
            assert_eq!(second.open(None), Some(program("first")));
            second.save(program("second"), 2);
            if is_told {
                first.keep_own_copy();
                assert_eq!(sources(&second), ["second", "first"]);
            }
            first.save(program("first again"), 3);
            assert_eq!(sources(&second), ["first again", "second"]);
        }
    }

    #[test]
    fn a_refused_draft_stays_in_memory_until_there_is_room() {
        let store = Memory::default();
        let mut tab = Drafts::new(&store);
        tab.save(program("old"), 1);
        let old = tab.open_key().unwrap().to_owned();
        tab.close();
        store.is_full.set(true);
        tab.save(program("n"), 2);
        tab.save(program("new"), 3);
        assert!(tab.has_unsaved());
        assert_eq!(sources(&tab), ["new", "old"]);

        store.is_full.set(false);
        tab.delete(&old);
        assert!(!tab.has_unsaved());
        assert_eq!(sources(&Drafts::new(&store)), ["new"]);
    }

    #[test]
    fn version_1_stays_readable() {
        let store = Memory::default();
        (&store).set("jitscope.draft.v1.x", r#"{"edited":5,"source":"let 甲","language":"js","flags":[]}"#);
        assert_eq!(Drafts::new(&store).open(None), Some(program("let 甲")));
    }
}
