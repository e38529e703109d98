//! Working out what a class such as `[^a-z\d]` or `[\w--[aeiou]]` holds.

use crate::Flags;
use crate::case::canonical;
use crate::set::{CharSet, Ranges};
use crate::tree::Node;
use oxc_regular_expression::ast::*;
use sorting::SortCompactly;
use std::cmp::Reverse;
use std::collections::BTreeSet;

/// When case is ignored, the characters come in all their cases and the strings in the canonical one.
#[derive(Default)]
pub struct Members {
    characters: Ranges,
    /// Those of any length but one.
    strings: BTreeSet<Vec<u32>>,
}

impl From<Ranges> for Members {
    fn from(characters: Ranges) -> Members {
        Members { characters, strings: BTreeSet::new() }
    }
}

pub fn range(first: u32, last: u32, flags: Flags) -> Ranges {
    let ranges = Ranges::of([(first, last)]);
    if flags.contains(Flags::IGNORE_CASE) { ranges.with_all_cases(flags.is_unicode()) } else { ranges }
}

pub fn escape(escape: &CharacterClassEscape, flags: Flags) -> Ranges {
    use CharacterClassEscapeKind::*;
    let ranges = match escape.kind {
        D | NegativeD => Ranges::digits(),
        S | NegativeS => Ranges::white_space(),
        W | NegativeW => Ranges::word(flags.folds()),
    };
    if matches!(escape.kind, D | S | W) { ranges } else { ranges.complement() }
}

impl Members {
    /// Nothing if the class names a Unicode property.
    pub fn of(class: &CharacterClass, flags: Flags) -> Option<Members> {
        let operands = class.body.iter().map(|operand| Members::of_operand(operand, flags));
        let mut operands = operands.collect::<Option<Vec<_>>>()?.into_iter();
        let members = match class.kind {
            CharacterClassContentsKind::Union => Members::union(operands),
            CharacterClassContentsKind::Subtraction => operands.next()?.retain(Members::union(operands), false),
            CharacterClassContentsKind::Intersection => operands.reduce(|kept, other| kept.retain(other, true))?,
        };
        Some(if class.negative { members.characters.complement().into() } else { members })
    }

    fn of_operand(operand: &CharacterClassContents, flags: Flags) -> Option<Members> {
        use CharacterClassContents::*;
        Some(match operand {
            CharacterClassRange(bounds) => range(bounds.min.value, bounds.max.value, flags).into(),
            Character(character) => range(character.value, character.value, flags).into(),
            CharacterClassEscape(letter) => escape(letter, flags).into(),
            NestedCharacterClass(nested) => Members::of(nested, flags)?,
            ClassStringDisjunction(list) => Members::union(list.body.iter().map(|one| Members::of_string(one, flags))),
            UnicodePropertyEscape(_) => return None,
        })
    }

    fn of_string(string: &ClassString, flags: Flags) -> Members {
        if let [character] = &string.body[..] {
            return range(character.value, character.value, flags).into();
        }
        let fold =
            |code| char::from_u32(code).filter(|_| flags.folds()).map_or(code, |one| canonical(one, true).into());
        let codes = string.body.iter().map(|character| fold(character.value)).collect();
        Members { characters: Ranges::default(), strings: BTreeSet::from([codes]) }
    }

    fn union(parts: impl Iterator<Item = Members>) -> Members {
        let (mut ranges, mut strings) = (Vec::new(), BTreeSet::new());
        for part in parts {
            ranges.extend_from_slice(part.characters.as_slice());
            strings.extend(part.strings);
        }
        Members { characters: Ranges::new(ranges), strings }
    }

    /// Keeps the members that the other has too, or else those that it lacks.
    fn retain(mut self, other: Members, is_shared: bool) -> Members {
        self.strings.retain(|string| other.strings.contains(string) == is_shared);
        let unwanted = if is_shared { other.characters.complement() } else { other.characters };
        let gone = Ranges::new([self.characters.complement().as_slice(), unwanted.as_slice()].concat());
        Members { characters: gone.complement(), ..self }
    }

    /// Longer members are tried first.
    pub fn into_node(self, flags: Flags) -> Node {
        let set = |ranges| Node::Set(CharSet::Listed(ranges));
        if self.strings.is_empty() {
            return set(self.characters);
        }
        let spell = |string: &[u32]| Node::Sequence(string.iter().map(|&code| set(range(code, code, flags))).collect());
        let mut alternatives: Vec<_> = self.strings.iter().map(|string| (string.len(), spell(string))).collect();
        alternatives.push((1, set(self.characters)));
        alternatives.sort_compactly_by_key(|alternative| Reverse(alternative.0));
        Node::Choice(alternatives.into_iter().map(|alternative| alternative.1).collect())
    }
}
