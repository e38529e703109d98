//! The lessons, as scripts/lib/lessons.ts gathers them from web/lessons.

use crate::examples::in_one_language;
use crate::link::Pane;
use crate::program::Program;
use crate::text::Locale;
use inspection::Layer;
use serde::Deserialize;

/// English, then Chinese.
#[derive(Debug, Deserialize)]
pub struct Both(String, String);

impl Both {
    pub fn get(&self, locale: Locale) -> &str {
        if locale == Locale::Chinese { &self.1 } else { &self.0 }
    }
}

#[derive(Debug, Deserialize)]
pub struct Lesson {
    /// Links name a lesson by this.
    pub id: String,
    pub chapter: Both,
    pub title: Both,
    /// Made by the build from the site's own files. Nothing that a visitor writes gets into it.
    pub html: Both,
    /// The one that shows the lesson's point.
    pub pane: Pane,
    /// For the Code pane: a function, and which layer of it.
    pub code: Option<(String, Layer)>,
    program: Program,
    fixed: Program,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Version {
    Original,
    Fixed,
    /// The original, with the fixed program as its second.
    Compared,
}

impl Lesson {
    pub fn program(&self, version: Version, locale: Locale) -> Program {
        let Program { source, language, flags, .. } =
            if version == Version::Fixed { &self.fixed } else { &self.program };
        Program {
            source: in_one_language(source, locale),
            language: *language,
            flags: flags.clone(),
            second: (version == Version::Compared).then(|| Box::new(self.program(Version::Fixed, locale))),
        }
    }

    /// Nothing if the program is another, or has been edited.
    pub fn version_of(&self, program: &Program) -> Option<(Version, Locale)> {
        let versions = [Version::Original, Version::Fixed, Version::Compared];
        let mut all = versions.into_iter().flat_map(|it| [(it, Locale::English), (it, Locale::Chinese)]);
        all.find(|&(version, locale)| self.program(version, locale) == *program)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lesson() -> Lesson {
        let json = r#"{"id": "a", "chapter": ["C", "章"], "title": ["T", "题"], "html": ["", ""], "pane": "shapes",
            "program": {"source": "// Slow.\n//zh 慢。\nslow();\n", "flags": ["--jitless"]},
            "fixed": {"source": "// Fast.\n//zh 快。\nfast();\n", "flags": []}}"#;
        serde_json::from_str(json).unwrap()
    }

    #[test]
    fn a_comparison_has_both_programs_in_the_readers_language() {
        let compared = lesson().program(Version::Compared, Locale::Chinese);
        assert_eq!((compared.source.as_str(), compared.flags.len()), ("// 慢。\nslow();\n", 1));
        assert_eq!(compared.second.unwrap().source, "// 快。\nfast();\n");
    }

    #[test]
    fn any_change_makes_a_program_the_readers_own() {
        let lesson = lesson();
        let fixed = lesson.program(Version::Fixed, Locale::Chinese);
        assert_eq!(lesson.version_of(&fixed), Some((Version::Fixed, Locale::Chinese)));
        assert_eq!(lesson.version_of(&Program { source: fixed.source.clone() + " ", ..fixed.clone() }), None);
        assert_eq!(lesson.version_of(&Program { flags: vec!["--no-opt".into()], ..fixed.clone() }), None);
        assert_eq!(lesson.version_of(&Program { second: Some(Box::new(fixed.clone())), ..fixed }), None);
    }
}
