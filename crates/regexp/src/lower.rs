//! From oxc's syntax tree to a [`Tree`].

use crate::members::{self, Members};
use crate::property::{PropertySet, PropertyStrings};
use crate::set::{CharSet, Ranges};
use crate::tree::{Assertion, Look, Node, Repeat};
use crate::{Flags, Tree};
use oxc_regular_expression::ast::*;
use oxc_regular_expression::visit::{Visit, walk};
use rustc_hash::FxHashMap;
use std::rc::Rc;

type Result<T> = std::result::Result<T, &'static str>;

/// No subject is this long, so a greater count makes no difference.
const GREATEST_COUNT: u64 = 1 << 29;

pub fn lower(pattern: &Pattern, text: &str, flags: Flags) -> Result<Tree> {
    let mut names = Names::default();
    if text.contains("(?<") {
        names.visit_pattern(pattern);
    }
    let mut lowering = Lowering { text, flags, group_count: 1, names };
    let root = lowering.disjunction(&pattern.body)?;
    Ok(Tree { root, flags, group_count: lowering.group_count, names: lowering.names.list })
}

/// The groups' names, which are found first because a reference may come before its group.
#[derive(Default)]
struct Names {
    list: Vec<(String, Vec<u32>)>,
    positions: FxHashMap<String, usize>,
    last_group: u32,
}

impl<'a> Visit<'a> for Names {
    fn visit_capturing_group(&mut self, group: &CapturingGroup<'a>) {
        self.last_group += 1;
        if let Some(name) = &group.name {
            let position = *self.positions.entry(decode_name(name)).or_insert_with_key(|name| {
                self.list.push((name.clone(), Vec::new()));
                self.list.len() - 1
            });
            self.list[position].1.push(self.last_group);
        }
        walk::walk_capturing_group(self, group);
    }
}

/// Resolves the `\u` escapes of a name that oxc has checked.
fn decode_name(name: &str) -> String {
    let mut pieces = name.split("\\u");
    let mut units: Vec<u16> = pieces.next().unwrap_or_default().encode_utf16().collect();
    for piece in pieces {
        let braced = piece.strip_prefix('{').and_then(|rest| rest.split_once('}'));
        let (digits, rest) = braced.or(piece.split_at_checked(4)).unwrap_or_default();
        let code = u32::from_str_radix(digits, 16).unwrap_or_default();
        match char::from_u32(code) {
            Some(character) => units.extend_from_slice(character.encode_utf16(&mut [0; 2])),
            None => units.push(code as u16),
        }
        units.extend(rest.encode_utf16());
    }
    String::from_utf16_lossy(&units)
}

struct Lowering<'t> {
    text: &'t str,
    /// As the enclosing modifiers, such as `(?i:`, have left them.
    flags: Flags,
    group_count: u32,
    names: Names,
}

fn single_or(mut nodes: Vec<Node>, several: fn(Vec<Node>) -> Node) -> Node {
    if nodes.len() == 1 { nodes.remove(0) } else { several(nodes) }
}

impl Lowering<'_> {
    fn disjunction(&mut self, disjunction: &Disjunction) -> Result<Node> {
        let mut alternatives = Vec::with_capacity(disjunction.body.len());
        for alternative in &disjunction.body {
            let mut terms = Vec::with_capacity(alternative.body.len());
            for term in &alternative.body {
                terms.push(self.term(term)?);
            }
            alternatives.push(single_or(terms, Node::Sequence));
        }
        Ok(single_or(alternatives, Node::Choice))
    }

    fn term(&mut self, term: &Term) -> Result<Node> {
        let first_group = self.group_count;
        Ok(match term {
            Term::BoundaryAssertion(assertion) => Node::Assertion(self.assertion(&assertion.kind)?),
            Term::LookAroundAssertion(look) => {
                use LookAroundAssertionKind::*;
                Node::Look(Box::new(Look {
                    body: self.disjunction(&look.body)?,
                    behind: matches!(look.kind, Lookbehind | NegativeLookbehind),
                    negated: matches!(look.kind, NegativeLookahead | NegativeLookbehind),
                    groups: first_group..self.group_count,
                }))
            }
            Term::Quantifier(quantifier) => Node::Repeat(Box::new(Repeat {
                body: self.term(&quantifier.body)?,
                min: quantifier.min.min(GREATEST_COUNT) as u32,
                max: quantifier.max.filter(|&max| max < GREATEST_COUNT).map(|max| max as u32),
                greedy: quantifier.greedy,
                groups: first_group..self.group_count,
            })),
            Term::CapturingGroup(group) => {
                self.group_count += 1;
                Node::Group(first_group, Box::new(self.disjunction(&group.body)?))
            }
            Term::IgnoreGroup(group) => {
                let outer = self.flags;
                group.modifiers.iter().for_each(|modifiers| self.modify(modifiers));
                let body = self.disjunction(&group.body)?;
                self.flags = outer;
                body
            }
            Term::IndexedReference(reference) => self.reference(reference.index),
            // At most one group of a name has matched, and a reference to any other matches nothing.
            Term::NamedReference(reference) => {
                let position = self.names.positions.get(&decode_name(&reference.name));
                let groups = &self.names.list[*position.ok_or("Invalid named capture referenced")?].1;
                single_or(groups.iter().map(|&group| self.reference(group)).collect(), Node::Sequence)
            }
            Term::Dot(_) if self.flags.contains(Flags::DOT_ALL) => listed(Ranges::default().complement()),
            Term::Dot(_) => listed(Ranges::line_terminators().complement()),
            Term::CharacterClassEscape(escape) => listed(members::escape(escape, self.flags)),
            Term::Character(character) => listed(members::range(character.value, character.value, self.flags)),
            // With `v`, case is folded before the complement is taken, as it is for a class.
            Term::UnicodePropertyEscape(escape) if escape.negative && self.flags.contains(Flags::UNICODE_SETS) => {
                self.property(&format!("[^\\p{}]", &escape.span.source_text(self.text)[2..]), false)?
            }
            Term::UnicodePropertyEscape(escape) => self.property(escape.span.source_text(self.text), escape.strings)?,
            Term::CharacterClass(class) => match Members::of(class, self.flags) {
                Some(members) => members.into_node(self.flags),
                None => self.property(class.span.source_text(self.text), class.strings)?,
            },
        })
    }

    fn modify(&mut self, modifiers: &Modifiers) {
        let all = [(Modifier::I, Flags::IGNORE_CASE), (Modifier::M, Flags::MULTILINE), (Modifier::S, Flags::DOT_ALL)];
        for (modifier, flag) in all {
            if (modifiers.enabling | modifiers.disabling).contains(modifier) {
                self.flags.set(flag, modifiers.enabling.contains(modifier));
            }
        }
    }

    fn assertion(&self, kind: &BoundaryAssertionKind) -> Result<Assertion> {
        use BoundaryAssertionKind::*;
        Ok(match (kind, self.flags.contains(Flags::MULTILINE)) {
            (Start, false) => Assertion::Start,
            (Start, true) => Assertion::LineStart,
            (End, false) => Assertion::End,
            (End, true) => Assertion::LineEnd,
            (Boundary, _) => Assertion::WordBoundary { negated: false, folds: self.flags.folds() },
            (NegativeBoundary, _) => Assertion::WordBoundary { negated: true, folds: self.flags.folds() },
            (StartBuffer | EndBuffer | EndBufferOptionalNewline, _) => return Err("Invalid escape"),
        })
    }

    fn reference(&self, group: u32) -> Node {
        Node::BackReference { group, ignore_case: self.flags.contains(Flags::IGNORE_CASE) }
    }

    fn property(&self, atom: &str, has_strings: bool) -> Result<Node> {
        let node = match has_strings {
            true => PropertyStrings::new(atom, self.flags).map(|strings| Node::Strings(Rc::new(strings))),
            false => PropertySet::new(atom, self.flags).map(|set| Node::Set(CharSet::Property(Rc::new(set)))),
        };
        node.ok_or("Invalid property name")
    }
}

fn listed(ranges: Ranges) -> Node {
    Node::Set(CharSet::Listed(ranges))
}
