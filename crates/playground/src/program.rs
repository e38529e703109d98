//! What a link, a draft or an example holds. Links and drafts are stored in this form, so fields may only be added.

use events::{FlagError, Language, Options};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Program {
    pub source: String,
    #[serde(default)]
    pub language: Language,
    #[serde(default = "default_flags")]
    pub flags: Vec<String>,
    /// What the Compare pane sets beside it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub second: Option<Box<Program>>,
}

pub fn default_flags() -> Vec<String> {
    vec!["--trace-opt".into(), "--trace-deopt".into()]
}

pub fn file_name(language: Language) -> &'static str {
    match language {
        Language::JavaScript => "app.js",
        Language::TypeScript => "app.ts",
    }
}

impl Program {
    /// Removes the flags that this release cannot apply, so that the rest of the program still runs.
    pub fn remove_bad_flags(&mut self) -> Vec<FlagError> {
        let (mut options, mut errors) = (Options::default(), Vec::new());
        self.flags.retain(|flag| options.apply(flag).map_err(|error| errors.push(error)).is_ok());
        errors.extend(self.second.iter_mut().flat_map(|second| second.remove_bad_flags()));
        errors
    }

    /// A few words by which to know the program again.
    pub fn title(&self) -> String {
        let mut lines = self.source.lines().map(|line| line.trim_start_matches(['/', '*', ' ', '\t']));
        lines.find(|line| !line.is_empty()).unwrap_or_default().chars().take(80).collect()
    }
}
