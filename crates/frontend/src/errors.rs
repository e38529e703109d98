//! Turns oxc's diagnostics into the messages that people know from V8.

use crate::syntax;
use bytecode::SyntaxError;
use oxc_diagnostics::OxcDiagnostic;
use oxc_span::Span;

pub fn error(message: impl Into<String>, span: Span) -> SyntaxError {
    SyntaxError { message: message.into(), span: syntax::span(span) }
}

/// oxc sees the text of an `eval` without the code around it, so scope analysis makes these checks in its place.
pub fn depends_on_surroundings(diagnostic: &OxcDiagnostic) -> bool {
    let starts = [
        "Unexpected new.target",
        "'super' can only",
        "Super calls are not",
        "Private identifier '#",
        "Private field '#",
    ];
    starts.iter().any(|start| diagnostic.message.starts_with(start))
}

/// Whether oxc complains of an assignment to `eval` or `arguments` at a position where it is only read.
pub fn mistakes_read(diagnostic: &OxcDiagnostic, reads: &rustc_hash::FxHashSet<u32>) -> bool {
    diagnostic.message.starts_with("Cannot assign to '")
        && diagnostic.labels.iter().all(|label| reads.contains(&label.offset()))
}

/// How oxc's message starts, and V8's message. `{}` stands for the text that the error points at.
const REWORDINGS: &[(&str, &str)] = &[
    ("Identifier `", "Identifier '{}' has already been declared"),
    ("Label `", "Label '{}' has already been declared"),
    ("Use of undefined label", "Undefined label '{}'"),
    ("Unterminated string", "Invalid or unexpected token"),
    ("Unterminated multiline comment", "Invalid or unexpected token"),
    ("Invalid Character", "Invalid or unexpected token"),
    ("Invalid characters after number", "Invalid or unexpected token"),
    ("Unterminated regular expression", "Invalid regular expression: missing /"),
    ("Unexpected flag", "Invalid regular expression flags"),
    ("Flag ", "Invalid regular expression flags"),
    ("The 'u' and 'v' regular", "Invalid regular expression flags"),
    ("Missing initializer in const", "Missing initializer in const declaration"),
    ("Cannot assign to this expression", "Invalid left-hand side in assignment"),
    ("Cannot assign to '", "Unexpected eval or arguments in strict mode"),
    ("A 'return' statement can only", "Illegal return statement"),
    ("'with' statements are not allowed", "Strict mode code may not include a with statement"),
    ("The keyword '", "Unexpected strict mode reserved word"),
    ("Multiple constructor implementations", "A class may only have one constructor"),
    ("Missing catch or finally", "Missing catch or finally after try"),
    ("`await` is only allowed", "await is only valid in async functions and the top level bodies of modules"),
];

pub fn reword(diagnostic: &OxcDiagnostic, source: &str) -> SyntaxError {
    let message = &*diagnostic.message;
    // A second label points back at an earlier declaration or an opening bracket.
    let label = diagnostic.labels.iter().max_by_key(|label| label.offset());
    let span = label.map_or(Span::empty(0), |label| Span::sized(label.offset(), label.len()));
    if let Some(character) = source.get(span.start as usize..).and_then(|rest| rest.trim_start().chars().next())
        && let Some(cause) = encoding_fault(character)
    {
        return error(format!("Invalid or unexpected token: {cause}"), span);
    }
    if message.starts_with("Expected a semicolon") {
        return unexpected_token(source, next_token(source, span.start));
    }
    if message == "Unexpected token" || message.starts_with("Expected `") {
        return unexpected_token(source, span);
    }
    match REWORDINGS.iter().find(|(start, _)| message.starts_with(start)) {
        Some((_, wording)) => error(wording.replace("{}", text_at(source, span)), span),
        None => error(message, span),
    }
}

/// What it usually means when this character, which nobody types, stands outside a string.
fn encoding_fault(character: char) -> Option<&'static str> {
    match character {
        '\0' => Some("a NUL character. If the file is UTF-16, save it as UTF-8"),
        char::REPLACEMENT_CHARACTER => Some("U+FFFD, so the text was read in the wrong encoding. Save it as UTF-8"),
        _ => None,
    }
}

fn text_at(source: &str, span: Span) -> &str {
    source.get(span.start as usize..span.end as usize).unwrap_or_default()
}

/// The word or single character that follows `position`.
fn next_token(source: &str, position: u32) -> Span {
    let rest = source.get(position as usize..).unwrap_or_default().trim_start();
    let word = rest.find(|c| !oxc_syntax::identifier::is_identifier_part(c)).unwrap_or(rest.len());
    let length = word.max(rest.chars().next().map_or(0, char::len_utf8));
    Span::sized((source.len() - rest.len()) as u32, length as u32)
}

fn unexpected_token(source: &str, span: Span) -> SyntaxError {
    let token = text_at(source, span);
    let message = match token.chars().next() {
        None => "Unexpected end of input".into(),
        Some('"' | '\'') => "Unexpected string".into(),
        Some('`') => "Unexpected template string".into(),
        Some('0'..='9') => "Unexpected number".into(),
        Some(first) if oxc_syntax::identifier::is_identifier_start(first) && !is_keyword(token) => {
            format!("Unexpected identifier '{token}'")
        }
        Some(_) => format!("Unexpected token '{token}'"),
    };
    error(message, span)
}

fn is_keyword(word: &str) -> bool {
    oxc_syntax::keyword::is_reserved_keyword(word)
}
