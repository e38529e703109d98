//! Replacement text, in which `$1`, `$&` and their like stand for parts of a match.
//!
//! <https://tc39.es/ecma262/#sec-getsubstitution>

use crate::text::regexp::Captures;
use crate::text::units::find;
use runtime::{Chars, StringBuilder};
use smallvec::SmallVec;

#[derive(Clone, Copy)]
pub enum Part<'a> {
    Text(Chars<'a>),
    Before,
    After,
    /// Zero is the whole match.
    Group(usize),
    Named(Chars<'a>),
}

pub type Parts<'a> = SmallVec<Part<'a>, 4>;

/// `group_count` counts the whole match.
pub fn parse(template: Chars<'_>, group_count: usize, has_names: bool) -> Parts<'_> {
    let (mut parts, mut text_start, mut from) = (Parts::new(), 0, 0);
    // Once a name has found no end, neither will a later one.
    let mut has_names = has_names;
    while let Some(dollar) = find(template, Chars::Latin1(b"$"), from) {
        from = dollar + 1;
        let rest = template.slice(from..template.len());
        let Some((part, length)) = reference(rest, group_count, has_names) else {
            has_names &= rest.get(0) != Some(b'<'.into());
            continue;
        };
        parts.extend((text_start < dollar).then(|| Part::Text(template.slice(text_start..dollar))));
        parts.push(part);
        from += length;
        text_start = from;
    }
    parts.extend((text_start < template.len()).then(|| Part::Text(template.slice(text_start..template.len()))));
    parts
}

/// What the text after a dollar sign refers to, and how much of it does.
fn reference(text: Chars<'_>, group_count: usize, has_names: bool) -> Option<(Part<'_>, usize)> {
    let digit = |index| Some(char::from_u32(text.get(index)?.into())?.to_digit(10)? as usize);
    let group = |index: usize, length| (1..group_count).contains(&index).then_some((Part::Group(index), length));
    match u8::try_from(text.get(0)?).ok()? {
        b'$' => Some((Part::Text(text.slice(0..1)), 1)),
        b'&' => Some((Part::Group(0), 1)),
        b'`' => Some((Part::Before, 1)),
        b'\'' => Some((Part::After, 1)),
        b'<' if has_names => find(text, Chars::Latin1(b">"), 0).map(|end| (Part::Named(text.slice(1..end)), end + 1)),
        _ => {
            let first = digit(0)?;
            digit(1).and_then(|second| group(first * 10 + second, 2)).or(group(first, 1))
        }
    }
}

#[inline]
pub fn expand(parts: &[Part], captures: Captures, output: &mut StringBuilder) {
    let subject = captures.subject.chars();
    for &part in parts {
        let text = match part {
            Part::Text(text) => Some(text),
            Part::Before => Some(subject.slice(0..captures.start() as usize)),
            Part::After => Some(subject.slice(captures.end() as usize..subject.len())),
            Part::Group(group) => captures.text(group),
            Part::Named(wanted) => {
                let entry = captures.names.iter().find(|(name, _)| name.to_string_unchecked().chars() == wanted);
                entry.and_then(|(_, groups)| captures.text(captures.matched_among(groups)?))
            }
        };
        text.inspect(|&text| output.push_chars(text));
    }
}
