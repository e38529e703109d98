//! The examples menu. In an example's file each `//` comment is followed by its translation, marked `//zh`.

use crate::program::Program;
use crate::text::{Locale, Text};
use events::Language;

pub struct Example {
    pub file: &'static str,
    pub title: Text,
    flags: &'static str,
    bilingual_source: &'static str,
}

macro_rules! examples {
    ($($file:literal, $english:literal, $chinese:literal, $flags:literal;)*) => {
        /// The page opens on the first.
        pub static EXAMPLES: &[Example] = &[$(Example {
            file: $file,
            title: Text($english, $chinese),
            flags: $flags,
            bilingual_source: include_str!(concat!("../../../web/examples/", $file)),
        },)*];
    };
}

examples! {
    "types.ts", "Types are erased", "类型会被擦除", "--trace-opt --trace-deopt";
    "shapes.js", "An extra property", "多了一个属性", "--trace-opt --trace-deopt";
    "megamorphic.js", "From one shape to five", "从一种形状到五种", "--trace-ic";
    "osr.js", "Optimizing a running loop", "优化正在运行的循环", "--trace-opt --trace-deopt";
    "escape.js", "Inlining and escape analysis", "内联与逃逸分析", "--trace-turbo-inlining --trace-gc";
    "natives.js", "V8's natives", "V8 内部函数", "--trace-opt --trace-deopt";
    "code.js", "Bytecode and wasm", "字节码与 wasm", "--print-bytecode --print-bytecode-filter=area --print-opt-code";
}

/// Keeps the comments of one language, in an example's source or a lesson's.
pub fn in_one_language(bilingual_source: &str, locale: Locale) -> String {
    let other_language = if locale == Locale::Chinese { "// " } else { "//zh " };
    let lines = bilingual_source.lines().filter(|line| !line.trim_start().starts_with(other_language));
    lines.map(|line| line.replacen("//zh ", "// ", 1) + "\n").collect()
}

impl Example {
    pub fn program(&self, locale: Locale) -> Program {
        Program {
            source: in_one_language(self.bilingual_source, locale),
            language: if self.file.ends_with(".ts") { Language::TypeScript } else { Language::JavaScript },
            flags: self.flags.split(' ').map(String::from).collect(),
            second: None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_example_has_good_flags_and_comments_in_both_languages() {
        for example in EXAMPLES {
            let (mut english, chinese) = (example.program(Locale::English), example.program(Locale::Chinese));
            assert_eq!(english.remove_bad_flags(), [], "{}", example.file);
            assert!(english.source.is_ascii() && english.source.starts_with("// "), "{}", example.file);
            assert!(!chinese.title().is_ascii(), "{}", example.file);
        }
    }
}
