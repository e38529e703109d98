//! English and Simplified Chinese. V8's own terms, such as a deopt's reason, stay as V8 spells them.

/// Formats one of two texts.
macro_rules! say {
    ($locale:expr, $english:literal, $chinese:literal $(, $argument:expr)*) => {
        if $locale.is_chinese { format!($chinese $(, $argument)*) } else { format!($english $(, $argument)*) }
    };
}

pub mod opcodes;
pub mod passes;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Locale {
    pub is_chinese: bool,
}

impl Locale {
    pub fn pick<'a>(self, english: &'a str, chinese: &'a str) -> &'a str {
        if self.is_chinese { chinese } else { english }
    }

    pub fn list(self, items: impl Iterator<Item = String>) -> String {
        items.collect::<Vec<_>>().join(self.pick(", ", "、"))
    }

    /// A function's name, which may be empty.
    pub fn name(self, name: &str) -> &str {
        if name.is_empty() { self.pick("(anonymous)", "（匿名）") } else { name }
    }
}
