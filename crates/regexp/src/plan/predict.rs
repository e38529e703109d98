//! What a part of a pattern must see next if it is to match.
//!
//! In `/\d+px/`, no digit that the loop could give back is a `p`, so it need not remember how to give any back. In
//! `/true|false/`, one look at the next character picks the only alternative worth trying.

use super::class::{Class, Encoding};
use crate::set::Ranges;
use crate::tree::{Assertion, Node};

/// A search checks for a landmark before each attempt, so it must be near.
const FARTHEST_LANDMARK: u32 = 16;

/// A character that every match has near its start, such as the `%` of `/\d\d?%/`. Scanning for it is quicker than
/// trying each position where a match could begin.
pub struct Landmark {
    /// All other characters.
    pub others: Class,
    /// The most units that a match has before it.
    pub distance: u32,
}

impl Landmark {
    /// Nothing if the first character is as telling.
    pub(super) fn find(root: &Node, first: &Class, encoding: Encoding) -> Option<Landmark> {
        // Stepping back by units could end inside a surrogate pair.
        (!first.is_rare() && encoding != Encoding::Pairs).then(|| root.landmark(0, encoding))?
    }
}

impl Node {
    fn longest_match(&self) -> Option<u32> {
        match self {
            Node::Set(_) => Some(1),
            Node::Sequence(nodes) => nodes.iter().try_fold(0, |sum, node| node.longest_match()?.checked_add(sum)),
            Node::Choice(nodes) => nodes.iter().try_fold(0, |most, node| Some(node.longest_match()?.max(most))),
            Node::Repeat(repeat) => repeat.max?.checked_mul(repeat.body.longest_match()?),
            Node::Group(_, body) => body.longest_match(),
            Node::Look(_) | Node::Assertion(_) => Some(0),
            Node::Strings(_) | Node::BackReference { .. } => None,
        }
    }

    fn landmark(&self, mut distance: u32, encoding: Encoding) -> Option<Landmark> {
        match self {
            Node::Set(set) => {
                let class = Class::new(set, encoding);
                class.is_rare().then(|| Landmark { others: Class::EVERYTHING.without(&class), distance })
            }
            Node::Group(_, body) => body.landmark(distance, encoding),
            Node::Sequence(nodes) => {
                for node in nodes {
                    if let Some(landmark) = node.landmark(distance, encoding) {
                        return Some(landmark);
                    }
                    distance = node.longest_match()?.checked_add(distance).filter(|&sum| sum <= FARTHEST_LANDMARK)?;
                }
                None
            }
            _ => None,
        }
    }

    pub(super) fn may_be_empty(&self) -> bool {
        match self {
            Node::Set(_) => false,
            Node::Sequence(nodes) => nodes.iter().all(Node::may_be_empty),
            Node::Choice(nodes) => nodes.iter().any(Node::may_be_empty),
            Node::Repeat(repeat) => repeat.min == 0 || repeat.body.may_be_empty(),
            Node::Group(_, body) => body.may_be_empty(),
            Node::Strings(_) | Node::Look(_) | Node::Assertion(_) | Node::BackReference { .. } => true,
        }
    }

    /// If this node and what follows it match, the next unit is in the result, or else the subject has ended. `follow`
    /// says the same of what follows.
    pub(super) fn first(&self, follow: &Class, encoding: Encoding) -> Class {
        match self {
            Node::Set(set) => Class::new(set, encoding).union(&Class::NOTHING),
            Node::Sequence(nodes) => {
                let reached = nodes.iter().position(|node| !node.may_be_empty()).map_or(nodes.len(), |last| last + 1);
                nodes[..reached].iter().rev().fold(follow.clone(), |follow, node| node.first(&follow, encoding))
            }
            Node::Choice(nodes) => {
                nodes.iter().fold(Class::NOTHING, |all, node| all.union(&node.first(follow, encoding)))
            }
            Node::Repeat(repeat) if repeat.min == 0 => repeat.body.first(follow, encoding).union(follow),
            Node::Repeat(repeat) => repeat.body.first(follow, encoding),
            Node::Group(_, body) => body.first(follow, encoding),
            Node::Look(look) if !look.behind && !look.negated => look.body.first(&Class::EVERYTHING, encoding),
            Node::Assertion(Assertion::End) => Class::NOTHING,
            Node::Assertion(Assertion::LineEnd) => {
                Class::listed(&Ranges::line_terminators(), encoding).union(&Class::NOTHING)
            }
            Node::Look(_) | Node::Assertion(_) => follow.clone(),
            Node::Strings(_) | Node::BackReference { .. } => Class::EVERYTHING,
        }
    }
}
