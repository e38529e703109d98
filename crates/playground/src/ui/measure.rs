//! The second run, under `--profile`, which gives findings their costs. It starts when the first has ended or been
//! stopped, so that it never slows that one down.

use super::App;
use crate::program::file_name;
use events::{Event, Language};
use leptos::prelude::*;
use std::sync::Arc;
use wasm_bindgen::prelude::*;

/// In milliseconds. A program that took long to end gets up to three times as much.
pub const USUAL_LIMIT: u32 = 5_000;
pub const LONG_LIMIT: u32 = 60_000;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Measuring {
    #[default]
    NotYet,
    Running,
    /// It reached its time limit, or was stopped.
    Cut,
    Done,
}

impl App {
    pub fn measure(self, limit: u32) {
        let (run, Some(program)) = (self.run, self.run.program.get_value()) else { return };
        run.analysis.write_untracked().milliseconds = untrack(|| run.elapsed());
        // Logs would only slow it down.
        let is_kept = |flag: &&String| !flag.starts_with("--trace") && !flag.starts_with("--print");
        let mut flags: Vec<_> = run.flags().iter().filter(is_kept).cloned().collect();
        flags.push("--profile".into());
        let on_report = move |line: String| {
            let Ok(Event::Profiled(profile)) = serde_json::from_str(&line) else { return };
            // A longer run begins by repeating what is known.
            let known = run.profile.with_untracked(|known| known.as_ref().map_or(0.0, |known| known.milliseconds));
            if profile.is_final || profile.milliseconds > known {
                self.bindings().inspector().measure(&line);
                run.profile.set(Some(Arc::from(profile)));
            }
        };
        let on_end = move |is_cut: bool| run.measuring.set(if is_cut { Measuring::Cut } else { Measuring::Done });
        self.bindings().runner().measure(
            file_name(program.language),
            &program.source,
            program.language == Language::TypeScript,
            flags,
            limit,
            Closure::<dyn Fn(String)>::new(on_report).into_js_value(),
            Closure::<dyn Fn(bool)>::new(on_end).into_js_value(),
        );
        run.measuring.set(Measuring::Running);
    }

    /// Frees the processor for something that is to be timed.
    pub fn stop_measuring(self) {
        self.bindings().runner().stop_measuring();
    }
}
