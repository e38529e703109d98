//! The page. It never sees the engine, only the events that a worker sends.
//!
//! The modules here are plain logic and are tested natively. `ui` shows them with Leptos, and reaches CodeMirror and
//! the worker through the TypeScript in web/page.
#![forbid(unsafe_code)]

pub mod compare;
pub mod console;
pub mod drafts;
pub mod examples;
pub mod findings;
pub mod history;
pub mod lessons;
pub mod link;
pub mod program;
pub mod shapes;
pub mod text;
pub mod timeline;
#[cfg(target_arch = "wasm32")]
mod ui;
