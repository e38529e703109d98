//! From a tree to steps.
//!
//! Each node is given a label to go to when it cannot match, and returns a label that makes it *retry*: match in its
//! next way, or else fail. In a sequence, one node's retry is the next one's failure. So where to backtrack to is known
//! while compiling, and a node that can match in only one way costs nothing to backtrack over:
//!
//! ```text
//! /<.*>/            '<'  or fail
//!                   floor = position; skip '.'
//!         resume:   saved = position
//!                   '>'  or retry
//!                   succeed
//!         retry:    position = saved; give back to a '>', or fail at floor; jump resume
//! ```
//!
//! What a node needs for retrying is in slots of its own. Only a loop around such nodes needs the stack, to keep their
//! slots from each earlier turn. The invariant: a node that fails leaves the stack and the captures as it found them.

mod class;
mod predict;
mod step;

pub(crate) use class::{Class, Encoding, High};
pub(crate) use predict::Landmark;
pub(crate) use step::*;

use crate::property::PropertyStrings;
use crate::set::Ranges;
use crate::tree::{Assertion, Look, Node, Repeat, Tree};
use std::ops::Range;
use std::rc::Rc;
use step::Condition::*;
use step::Direction::{Backward, Forward};
use step::Operand::{Number, Position, StackTop};

/// A character that must repeat more often than this gets a counted loop.
const LONGEST_UNROLLED: u32 = 64;

/// One attempt to match at one position. Running past the last step is failure.
pub struct Plan {
    pub(crate) steps: Vec<Step>,
    /// For each label, the index of its step.
    pub(crate) places: Vec<u32>,
    pub(crate) slot_count: u32,
    /// Counts the whole match.
    pub group_count: u32,
    /// No match starts at a character of this class.
    pub(crate) never_first: Class,
    pub(crate) landmark: Option<Landmark>,
    pub(crate) encoding: Encoding,
    pub(crate) is_unicode: bool,
}

impl Plan {
    /// For subjects in UTF-16 if `is_wide`, or else in Latin-1.
    pub fn new(tree: &Tree, is_wide: bool) -> Plan {
        let (group_count, is_unicode) = (tree.group_count, tree.flags.is_unicode());
        let encoding = match (is_wide, is_unicode) {
            (false, _) => Encoding::Latin1,
            (true, false) => Encoding::Units,
            (true, true) => Encoding::Pairs,
        };
        let (steps, retries, slot_count) = (Vec::with_capacity(16), Vec::new(), start_of(group_count));
        let mut planner = Planner { encoding, direction: Forward, steps, retries, label_count: 0, slot_count };
        let fail = planner.label();
        planner.node(&tree.root, &Class::EVERYTHING, fail);

        let Planner { mut steps, retries, label_count, slot_count, .. } = planner;
        steps.push(Step::Succeed);
        // In this order, most jumps from one retry to another go forward, which wasm does directly.
        steps.extend(retries.into_iter().rev().flatten());
        steps.push(Step::Label(fail));
        let mut places = vec![0; label_count as usize];
        for (index, step) in (0..).zip(&steps) {
            if let Step::Label(label) = step {
                places[label.0 as usize] = index;
            }
        }
        let first = tree.root.first(&Class::EVERYTHING, encoding);
        let (never_first, landmark) = (Class::EVERYTHING.without(&first), Landmark::find(&tree.root, &first, encoding));
        Plan { steps, places, slot_count, group_count, never_first, landmark, encoding, is_unicode }
    }
}

struct Planner {
    encoding: Encoding,
    direction: Direction,
    steps: Vec<Step>,
    retries: Vec<Vec<Step>>,
    label_count: u32,
    slot_count: u32,
}

fn save(slot: Slot, from: Operand) -> Step {
    Step::Move { to: Operand::Slot(slot), from }
}

fn restore(to: Operand, slot: Slot) -> Step {
    Step::Move { to, from: Operand::Slot(slot) }
}

fn clear(groups: &Range<u32>) -> impl Iterator<Item = Step> + use<> {
    groups.clone().map(|group| save(end_of(group), Operand::Unmatched))
}

impl Planner {
    fn label(&mut self) -> Label {
        self.label_count += 1;
        Label(self.label_count - 1)
    }

    fn slot(&mut self) -> Slot {
        self.slot_count += 1;
        self.slot_count - 1
    }

    /// Places steps away from the main line. They must end in a jump.
    fn retry(&mut self, steps: impl IntoIterator<Item = Step>) -> Label {
        let label = self.label();
        self.retries.push([Step::Label(label)].into_iter().chain(steps).collect());
        label
    }

    /// Nothing is predicted in a lookbehind.
    fn first(&self, node: &Node, follow: &Class) -> Class {
        if self.direction == Forward { node.first(follow, self.encoding) } else { Class::EVERYTHING }
    }

    /// Goes to `otherwise` unless the next unit could start the node. Returns whether that can be told.
    fn guard(&mut self, node: &Node, first: &Class, otherwise: Label) -> bool {
        let is_possible = self.direction == Forward && !node.may_be_empty();
        self.steps.extend(is_possible.then(|| Step::JumpIf(!Beside(Forward, first.clone()), otherwise)));
        is_possible
    }

    /// Returns the node's retry.
    fn node(&mut self, node: &Node, follow: &Class, fail: Label) -> Label {
        match node {
            Node::Set(set) => self.character(Class::new(set, self.encoding), fail),
            Node::Strings(strings) => self.strings(strings, fail),
            Node::Sequence(nodes) => self.sequence(nodes, follow, fail),
            Node::Choice(nodes) => self.choice(&Vec::from_iter(nodes), follow, fail),
            Node::Repeat(repeat) => self.repeat(repeat, follow, fail),
            Node::Group(group, body) => self.group(*group, body, follow, fail),
            Node::Look(look) => self.look(look, fail),
            Node::Assertion(assertion) => {
                self.steps.push(Step::JumpIf(!self.assertion(*assertion), fail));
                fail
            }
            &Node::BackReference { group, ignore_case } => {
                self.steps.push(Step::BackReference { group, ignore_case, direction: self.direction, fail });
                fail
            }
        }
    }

    /// Neighbours share one check for the end of the subject.
    fn character(&mut self, class: Class, fail: Label) -> Label {
        let direction = self.direction;
        match self.steps.last_mut() {
            _ if class.needs_decoding(self.encoding) => self.steps.push(Step::CodePoint { class, direction, fail }),
            Some(Step::Units { classes, direction: Forward, fail: same }) if direction == Forward && *same == fail => {
                classes.push(class);
            }
            _ => self.steps.push(Step::Units { classes: vec![class], direction, fail }),
        }
        fail
    }

    fn strings(&mut self, strings: &Rc<PropertyStrings>, fail: Label) -> Label {
        let (start, bound, resume) = (self.slot(), self.slot(), self.label());
        self.steps.extend([save(start, Position), save(bound, Number(strings.length_bound)), Step::Label(resume)]);
        self.steps.push(Step::Strings { strings: strings.clone(), bound, direction: self.direction, fail });
        self.retry([restore(Position, start), Step::Jump(resume)])
    }

    fn sequence(&mut self, nodes: &[Node], follow: &Class, fail: Label) -> Label {
        if self.direction == Backward {
            return nodes.iter().rev().fold(fail, |fail, node| self.node(node, follow, fail));
        }
        let mut follows = Vec::with_capacity(nodes.len());
        follows.push(follow.clone());
        for pair in nodes.windows(2).rev() {
            // A single character has no use for what follows it, and is all that the node before it can see.
            let is_needed = !matches!(pair[0], Node::Set(_));
            follows.push(if is_needed { self.first(&pair[1], &follows[follows.len() - 1]) } else { Class::EVERYTHING });
        }
        nodes.iter().zip(follows.iter().rev()).fold(fail, |fail, (node, follow)| self.node(node, follow, fail))
    }

    fn choice(&mut self, alternatives: &[&Node], follow: &Class, fail: Label) -> Label {
        let firsts: Vec<Class> = alternatives.iter().map(|node| self.first(node, follow)).collect();
        let mut laters = vec![Class::NOTHING];
        for first in firsts.iter().skip(1).rev() {
            laters.push(first.union(&laters[laters.len() - 1]));
        }
        let (done, mut start, mut ends) = (self.label(), None, Vec::new());
        for (index, (node, first)) in alternatives.iter().zip(&firsts).enumerate() {
            let (next, later) = (self.label(), &laters[alternatives.len() - 1 - index]);
            let is_last_hope =
                index + 1 == alternatives.len() || (self.guard(node, first, next) && !first.may_overlap(later));
            let undo = (!is_last_hope).then(|| (self.label(), *start.get_or_insert_with(|| self.slot())));
            self.steps.extend(undo.map(|(_, start)| save(start, Position)));
            let retry = self.node(node, follow, undo.map_or(fail, |(label, _)| label));
            // The first jump gives way to a note of the retry, if any alternative turns out to have one.
            ends.push((self.steps.len(), retry));
            self.steps.extend([Step::Jump(done), Step::Jump(done)]);
            self.steps
                .extend(undo.into_iter().flat_map(|(label, start)| [Step::Label(label), restore(Position, start)]));
            self.steps.push(Step::Label(next));
        }
        self.steps.push(Step::Label(done));
        if ends.iter().all(|&(_, retry)| retry == fail) {
            return fail;
        }
        let taken = self.slot();
        ends.into_iter().for_each(|(index, retry)| self.steps[index] = save(taken, Operand::Label(retry)));
        self.retry([Step::JumpThrough(taken)])
    }

    fn group(&mut self, group: u32, body: &Node, follow: &Class, fail: Label) -> Label {
        // The end is written last in either direction, because it marks the group as matched.
        let entry = if self.direction == Forward { start_of(group) } else { self.slot() };
        self.steps.push(save(entry, Position));
        let retry = self.node(body, follow, fail);
        match self.direction {
            Forward => self.steps.push(save(end_of(group), Position)),
            Backward => self.steps.extend([save(start_of(group), Position), save(end_of(group), Operand::Slot(entry))]),
        }
        self.retry([save(end_of(group), Operand::Unmatched), Step::Jump(retry)])
    }

    /// A lookaround is never retried, so it drops whatever its body pushed.
    fn look(&mut self, look: &Look, fail: Label) -> Label {
        let (position, stack, absent) = (self.slot(), self.slot(), self.label());
        self.steps.extend([save(position, Position), save(stack, StackTop)]);
        let outer = std::mem::replace(&mut self.direction, if look.behind { Backward } else { Forward });
        self.node(&look.body, &Class::EVERYTHING, if look.negated { absent } else { fail });
        self.direction = outer;
        self.steps.push(restore(StackTop, stack));
        let undo = clear(&look.groups).chain([Step::Jump(fail)]);
        let retry = if look.negated {
            self.steps.extend(undo.chain([Step::Label(absent)]));
            fail
        } else if look.groups.is_empty() {
            fail
        } else {
            self.retry(undo)
        };
        self.steps.push(restore(Position, position));
        retry
    }

    fn assertion(&self, assertion: Assertion) -> Condition {
        let beside = |side, ranges: &Ranges| Beside(side, Class::listed(ranges, self.encoding));
        let line_edge = |side| Either(Box::new([AtEdge(side), beside(side, &Ranges::line_terminators())]));
        match assertion {
            Assertion::Start => AtEdge(Backward),
            Assertion::End => AtEdge(Forward),
            Assertion::LineStart => line_edge(Backward),
            Assertion::LineEnd => line_edge(Forward),
            Assertion::WordBoundary { negated, folds } => {
                let boundary = ExactlyOne(Box::new([Backward, Forward].map(|side| beside(side, &Ranges::word(folds)))));
                if negated { !boundary } else { boundary }
            }
        }
    }

    fn repeat(&mut self, repeat: &Repeat, follow: &Class, fail: Label) -> Label {
        if let Node::Set(set) = &repeat.body
            && let class = Class::new(set, self.encoding)
            && let extra = repeat.max.map(|max| max - repeat.min)
            && repeat.min <= LONGEST_UNROLLED
            && (matches!(extra, None | Some(0)) || (repeat.greedy && !class.needs_decoding(self.encoding)))
        {
            (0..repeat.min).for_each(|_| _ = self.character(class.clone(), fail));
            return match extra {
                Some(0) => fail,
                _ if repeat.greedy || !class.may_overlap(follow) && extra.is_none() => {
                    self.greedy_characters(class, extra, follow, fail)
                }
                _ => self.lazy_characters(class, follow, fail),
            };
        }
        let (body, nothing) = (&repeat.body, &Node::Sequence(Vec::new()));
        match (repeat.min, repeat.max) {
            (0, Some(1)) if !body.may_be_empty() => {
                self.choice(&if repeat.greedy { [body, nothing] } else { [nothing, body] }, follow, fail)
            }
            _ => self.counted_loop(repeat, follow, fail),
        }
    }

    fn greedy_characters(&mut self, class: Class, limit: Option<u32>, follow: &Class, fail: Label) -> Label {
        let direction = self.direction;
        if !class.may_overlap(follow) {
            self.steps.push(Step::Skip { class, direction, limit });
            return fail;
        }
        let (floor, reached, resume) = (self.slot(), self.slot(), self.label());
        let skip = Step::Skip { class, direction, limit };
        self.steps.extend([save(floor, Position), skip, Step::Label(resume), save(reached, Position)]);
        let give_back = Step::GiveBack { floor, follow: follow.clone(), direction, fail };
        self.retry([restore(Position, reached), give_back, Step::Jump(resume)])
    }

    fn lazy_characters(&mut self, class: Class, follow: &Class, fail: Label) -> Label {
        let (direction, reached, resume) = (self.direction, self.slot(), self.label());
        let hopeless = Step::Skip { class: class.without(follow), direction, limit: None };
        self.steps.extend([Step::Label(resume), hopeless, save(reached, Position)]);
        let one_more = match class.needs_decoding(self.encoding) {
            true => Step::CodePoint { class, direction, fail },
            false => Step::Units { classes: vec![class], direction, fail },
        };
        self.retry([restore(Position, reached), one_more, Step::Jump(resume)])
    }

    /// Each turn first pushes the slots that the turn before has left, and pops them if it fails.
    ///
    /// <https://tc39.es/ecma262/#sec-runtime-semantics-repeatmatcher-abstract-operation>
    fn counted_loop(&mut self, repeat: &Repeat, follow: &Class, fail: Label) -> Label {
        let Repeat { body, min, max, greedy, groups } = repeat;
        let (count, reached, start) = (self.slot(), self.slot(), self.slot());
        let [head, turn, undo, stop, exit] = [(); 5].map(|()| self.label());
        let fewer_than = |turns: u32| Less(Operand::Slot(count), Number(turns));
        let first = self.first(body, follow);

        self.steps.extend([save(count, Number(0)), Step::Label(head)]);
        if !greedy {
            self.steps.push(Step::JumpIf(!fewer_than(*min), exit));
        }
        self.steps.push(Step::Label(turn));
        self.steps.extend(max.map(|max| Step::JumpIf(!fewer_than(max), stop)));
        self.guard(body, &first, stop);
        let push = self.steps.len();
        self.steps.extend([Step::Push(Vec::new()), save(start, Position), Step::Add(count, 1)]);
        self.steps.extend(clear(groups));
        let retry_body = self.node(body, &first.union(follow), undo);
        if body.may_be_empty() {
            let is_progress = Either(Box::new([fewer_than(min + 1), !Equal(Position, Operand::Slot(start))]));
            self.steps.push(Step::JumpIf(!is_progress, retry_body));
        }

        let saved: Vec<Slot> = (start..self.slot_count).chain(start_of(groups.start)..start_of(groups.end)).collect();
        self.steps[push] = Step::Push(saved.clone());
        self.steps.extend([Step::Jump(head), Step::Label(undo), restore(Position, start), Step::Pop(saved)]);
        self.steps.extend([Step::Add(count, -1), Step::Label(stop)]);
        let retry_last_turn = self.retry([Step::JumpIf(fewer_than(1), fail), Step::Jump(retry_body)]);
        if *greedy {
            self.steps.extend((*min > 0).then(|| Step::JumpIf(fewer_than(*min), retry_last_turn)));
            return retry_last_turn;
        }
        self.steps.extend([Step::Jump(retry_last_turn), Step::Label(exit), save(reached, Position)]);
        self.retry([restore(Position, reached), Step::Jump(turn)])
    }
}
