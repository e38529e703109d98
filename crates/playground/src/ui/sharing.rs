//! Making links to what is on the screen, and restoring what a link shows.

use super::{App, browser};
use crate::link::{self, Link, LinkError};
use crate::text::{self, Text};
use leptos::prelude::*;

/// After the page's address and before the fragment, this asks for the compact page.
pub const EMBED_QUERY: &str = "?embed";

impl App {
    pub fn link(self) -> Link {
        let program = self.program();
        // An event and a seed mean nothing once the program has been edited.
        let seed = self.run.seed_of(&program);
        Link {
            program,
            seed,
            pane: self.view.pane.get_untracked(),
            event: seed.and(self.view.event.get_untracked()),
            lesson: self.view.lesson.get_untracked(),
        }
    }

    pub fn refuse_link(self, error: LinkError) {
        let text = match error {
            LinkError::Damaged => text::LINK_DAMAGED,
            LinkError::FromNewerRelease => text::LINK_NEWER,
            LinkError::TooLarge => text::LINK_TOO_LARGE,
        };
        self.warn(text, "");
    }

    /// Also puts it in the address bar.
    fn fragment(self) -> Option<String> {
        let fragment = link::encode(&self.link()).map_err(|error| self.refuse_link(error)).ok()?;
        browser::set_fragment(&fragment);
        Some(fragment)
    }

    fn copy(self, content: String, done: Text) {
        leptos::task::spawn_local(async move {
            let copied = self.bindings().copy(&content).await;
            self.show_toast(if copied.is_ok() { done } else { text::LINK_NOT_COPIED });
        });
    }

    pub fn share(self) {
        self.fragment().inspect(|fragment| self.copy(browser::address_with(fragment), text::LINK_COPIED));
    }

    pub fn share_embedded(self) {
        let Some(fragment) = self.fragment() else { return };
        let address = browser::address_with(&(EMBED_QUERY.to_owned() + &fragment)).replace('&', "&amp;");
        let frame = format!(
            r#"<iframe src="{address}" title="jitscope" loading="lazy" style="width: 100%; height: 480px; border: 1px solid #8884"></iframe>"#
        );
        self.copy(frame, text::EMBED_COPIED);
    }

    pub fn open_whole_page(self) {
        if let Some(fragment) = self.fragment() {
            window()
                .open_with_url_and_target_and_features(&browser::address_with(&fragment), "_blank", "noopener")
                .ok();
        }
    }
}
