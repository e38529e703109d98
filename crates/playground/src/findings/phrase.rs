//! Sentences with pieces of code in them. Those stand between two [`CODE`] marks, which a program's own text can never
//! add: it enters only through [`code`] and [`plain`].

use super::is_top_level;
use crate::text::{self, Locale, Text, findings as words};
use events::FunctionRef;

pub const CODE: char = '\u{1}';
/// In characters.
const LONGEST: usize = 160;

pub fn plain(text: &str) -> String {
    let mut kept: String = text.chars().filter(|&it| it != CODE).take(LONGEST).collect();
    kept.extend(text.chars().nth(LONGEST).map(|_| '…'));
    kept
}

pub fn code(text: &str) -> String {
    format!("{CODE}{}{CODE}", plain(text))
}

/// Starts with a capital, unless it starts with code.
pub fn sentence(mut phrase: String) -> String {
    phrase.get_mut(..1).into_iter().for_each(str::make_ascii_uppercase);
    phrase
}

pub fn unmarked(phrase: &str) -> String {
    phrase.replace(CODE, "")
}

impl Locale {
    /// In the text, backticks go around code, and `{0}` stands for the first phrase.
    pub fn say(self, text: Text, phrases: &[&str]) -> String {
        let (mut said, mut rest) = (String::new(), text.get(self));
        while let Some(first) = rest.chars().next() {
            let length = match *rest.as_bytes() {
                [b'{', digit @ b'0'..=b'9', b'}', ..] => {
                    said += phrases.get(usize::from(digit - b'0')).unwrap_or(&"");
                    3
                }
                _ => {
                    said.push(if first == '`' { CODE } else { first });
                    first.len_utf8()
                }
            };
            rest = &rest[length..];
        }
        // The tables put spaces around a gap, which Chinese wants only if Latin letters come to stand there.
        let is_wide = |it: Option<char>| it.is_some_and(|it| it >= '\u{3000}');
        let is_kept = |&(at, it): &(usize, char)| {
            it != ' ' || !is_wide(said[..at].chars().next_back()) || !is_wide(said[at + 1..].chars().next())
        };
        said.char_indices().filter(is_kept).map(|it| it.1).collect()
    }

    pub fn function(self, function: &FunctionRef) -> String {
        match &*function.name {
            _ if is_top_level(function) => text::TOP_LEVEL.get(self).into(),
            "" => text::ANONYMOUS.get(self).into(),
            name => code(name),
        }
    }

    pub fn either(self, phrases: Vec<String>) -> String {
        phrases.join(words::OR.get(self))
    }

    pub fn duration(self, milliseconds: f64) -> String {
        let tenths = (milliseconds * 10.0).round() as u64;
        let number = match tenths {
            0 => "< 0.1".into(),
            1..100 => format!("≈ {}.{}", tenths / 10, tenths % 10),
            _ => format!("≈ {}", count((tenths + 5) / 10)),
        };
        self.say(words::MILLISECONDS, &[&number])
    }
}

/// As in `1,234,567`.
pub fn count(number: u64) -> String {
    if number < 1000 { number.to_string() } else { format!("{},{:03}", count(number / 1000), number % 1000) }
}

pub fn percent(share: f64) -> String {
    match (share * 100.0).round() as u32 {
        0 => "<1%".into(),
        whole => format!("{whole}%"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_can_add_neither_code_marks_nor_gaps() {
        let said = Locale::English.say(Text("{0} and `{ ...a }` and {1}", ""), &[&code("`{1}\u{1}"), "b"]);
        assert_eq!(said.split(CODE).collect::<Vec<_>>(), ["", "`{1}", " and ", "{ ...a }", " and b"]);
    }

    #[test]
    fn chinese_has_spaces_only_around_latin() {
        let said = |name| Locale::Chinese.say(Text("", "在 {0} 中"), &[name]);
        assert_eq!([said("f"), said("顶层代码")], ["在 f 中", "在顶层代码中"]);
    }

    #[test]
    fn figures_are_rounded() {
        let durations = [0.04, 0.26, 9.94, 9.96, 1234.5].map(|it| Locale::English.duration(it));
        assert_eq!(durations, ["< 0.1 ms", "≈ 0.3 ms", "≈ 9.9 ms", "≈ 10 ms", "≈ 1,235 ms"]);
        assert_eq!([count(1_002_003), percent(0.004), percent(0.617)], ["1,002,003", "<1%", "62%"]);
    }
}
