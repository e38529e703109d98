//! V8's words for text that is not JSON.

use runtime::{Chars, Thrown, Vm};

/// How many characters are quoted on each side of an unexpected token.
const CONTEXT: usize = 10;

/// What people parse by accident, after some value was turned into a string.
const ACCIDENTS: [&str; 4] = ["undefined", "NaN", "Infinity", "[object Object]"];

#[derive(Clone, Copy)]
pub enum Problem {
    UnexpectedToken,
    TextAfterValue,
    Described(&'static str),
}

#[cold]
pub fn throw(vm: &Vm, text: Chars, position: usize, problem: Problem) -> Thrown {
    let located = |what: &str, preposition: &str| {
        let (line, column) = line_and_column(text.slice(0..position));
        format!("{what} {preposition} JSON at position {position} (line {line} column {column})")
    };
    vm.syntax_error(match (problem, text.get(position).map(|unit| unit.min(0xFF) as u8)) {
        (Problem::Described(what), _) => located(what, "in"),
        (Problem::TextAfterValue, _) => located("Unexpected non-whitespace character", "after"),
        (_, None) => "Unexpected end of JSON input".into(),
        (_, Some(b'"')) => located("Unexpected string", "in"),
        (_, Some(b'-' | b'0'..=b'9')) => located("Unexpected number", "in"),
        _ if ACCIDENTS.iter().any(|accident| text == *accident) => format!("\"{text}\" is not valid JSON"),
        _ => {
            let token = text.slice(position..position + 1);
            format!("Unexpected token '{token}', {} is not valid JSON", excerpt(text, position))
        }
    })
}

fn excerpt(text: Chars, position: usize) -> String {
    if text.len() <= 2 * CONTEXT {
        return format!("\"{text}\"");
    }
    let shown = text.slice(position.saturating_sub(CONTEXT)..text.len().min(position + CONTEXT));
    let dots = |is_cut: bool| if is_cut { "..." } else { "" };
    format!("{}\"{shown}\"{}", dots(position >= CONTEXT), dots(position + CONTEXT < text.len()))
}

fn line_and_column(before: Chars) -> (usize, usize) {
    let (mut line, mut line_start) = (1, 0);
    for (index, unit) in before.iter().enumerate() {
        if unit == 10 || (unit == 13 && before.get(index + 1) != Some(10)) {
            (line, line_start) = (line + 1, index + 1);
        }
    }
    (line, before.len() - line_start + 1)
}
