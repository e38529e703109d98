//! Storage and the address bar.

use crate::drafts::Store;
use crate::text::Locale;
use leptos::prelude::{document, window};
use wasm_bindgen::{JsCast, JsValue};

pub const LOCALE_KEY: &str = "jitscope.locale";

/// Either of the browser's stores. One that is blocked is empty, and refuses every write.
#[derive(Clone, Copy)]
pub enum Storage {
    Shared,
    /// Private to this tab, and kept across reloads.
    Tab,
}

impl Storage {
    fn area(self) -> Option<web_sys::Storage> {
        match self {
            Storage::Shared => window().local_storage().ok()?,
            Storage::Tab => window().session_storage().ok()?,
        }
    }
}

impl Store for Storage {
    fn keys(&self) -> Vec<String> {
        self.area().map(|area| (0..).map_while(|index| area.key(index).ok()?).collect()).unwrap_or_default()
    }

    fn get(&self, key: &str) -> Option<String> {
        self.area()?.get_item(key).ok()?
    }

    fn set(&self, key: &str, value: &str) -> bool {
        self.area().is_some_and(|area| area.set_item(key, value).is_ok())
    }

    fn remove(&self, key: &str) {
        self.area().map(|area| area.remove_item(key));
    }

    fn unique_id(&self) -> String {
        format!("{:x}", js_sys::Math::random().to_bits())
    }
}

pub fn preferred_locale() -> Locale {
    let tag = Storage::Shared.get(LOCALE_KEY).or_else(|| window().navigator().language());
    Locale::from_tag(&tag.unwrap_or_default())
}

pub fn root() -> web_sys::Element {
    document().document_element().expect("a document has a root")
}

pub fn set_root_attribute(name: &str, value: &str) {
    root().set_attribute(name, value).expect("a valid name");
}

/// With its `#`, or empty.
pub fn fragment() -> String {
    window().location().hash().unwrap_or_default()
}

/// With its `?`, or empty.
pub fn query() -> String {
    window().location().search().unwrap_or_default()
}

/// This page's address, with `ending` in place of its query and fragment.
pub fn address_with(ending: &str) -> String {
    let address = window().location().href().unwrap_or_default();
    address.split(['?', '#']).next().unwrap_or_default().to_owned() + ending
}

/// Adds nothing to the history, and fires no `hashchange`.
pub fn set_fragment(new: &str) {
    if let (true, Ok(history)) = (fragment() != new, window().history()) {
        history.replace_state_with_url(&JsValue::NULL, "", Some(&address_with(&(query() + new)))).ok();
    }
}

pub fn focus(selector: &str) {
    let element = document().query_selector(selector).ok().flatten();
    element.map(|element| element.unchecked_into::<web_sys::HtmlElement>().focus());
}
