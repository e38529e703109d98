//! What a part of a pattern must see next if it is to match.
//!
//! In `/\d+px/`, no digit that the loop could give back is a `p`, so it need not remember how to give any back. In
//! `/true|false/`, one look at the next character picks the only alternative worth trying.

use super::class::{Class, Encoding};
use crate::set::Ranges;
use crate::tree::{Assertion, Node};

impl Node {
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
