//! A pattern with nothing left to look up: no flags, no escapes, no names.

use crate::Flags;
use crate::property::PropertyStrings;
use crate::set::CharSet;
use std::ops::Range;
use std::rc::Rc;

pub struct Tree {
    pub(crate) root: Node,
    pub(crate) flags: Flags,
    /// Counts the whole match, which is group 0.
    pub group_count: u32,
    /// Each name with its groups. Groups in different alternatives may share a name.
    pub names: Vec<(String, Vec<u32>)>,
}

pub(crate) enum Node {
    /// One character.
    Set(CharSet),
    Strings(Rc<PropertyStrings>),
    Sequence(Vec<Node>),
    Choice(Vec<Node>),
    Repeat(Box<Repeat>),
    Group(u32, Box<Node>),
    Look(Box<Look>),
    Assertion(Assertion),
    BackReference {
        group: u32,
        ignore_case: bool,
    },
}

pub(crate) struct Repeat {
    pub body: Node,
    pub min: u32,
    pub max: Option<u32>,
    pub greedy: bool,
    /// The groups in the body.
    pub groups: Range<u32>,
}

pub(crate) struct Look {
    pub body: Node,
    pub behind: bool,
    pub negated: bool,
    /// The groups in the body.
    pub groups: Range<u32>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Assertion {
    Start,
    End,
    LineStart,
    LineEnd,
    /// Under Unicode case folding, two more characters count as letters.
    WordBoundary {
        negated: bool,
        folds: bool,
    },
}

impl Tree {
    /// Whether it can match only at the start of the subject.
    pub fn is_anchored(&self) -> bool {
        self.root.is_anchored()
    }
}

impl Node {
    fn is_anchored(&self) -> bool {
        match self {
            Node::Assertion(assertion) => *assertion == Assertion::Start,
            Node::Sequence(nodes) => nodes.iter().any(Node::is_anchored),
            Node::Choice(nodes) => nodes.iter().all(Node::is_anchored),
            Node::Group(_, body) => body.is_anchored(),
            Node::Repeat(repeat) => repeat.min > 0 && repeat.body.is_anchored(),
            Node::Set(_) | Node::Strings(_) | Node::Look(_) | Node::BackReference { .. } => false,
        }
    }
}
