//! The tier for cold patterns, which runs a plan's steps one by one. Positions are indices into the subject.

use crate::case::canonical;
use crate::plan::Direction::{Backward, Forward};
use crate::plan::*;
use crate::property::PropertyStrings;
use crate::{LARGEST_FRAME, Outcome, UNMATCHED};

impl Plan {
    /// Searches from `start`, or if `is_sticky` tries only there. The subject has the width that the plan was made for.
    ///
    /// `frame` is memory to work in. After a match it starts with the captures.
    pub fn interpret<U>(&self, subject: &[U], start: usize, is_sticky: bool, frame: &mut Vec<u32>) -> Outcome
    where
        U: Copy + Into<u32>,
    {
        frame.clear();
        frame.resize(self.slot_count as usize, UNMATCHED);
        let mut machine = Machine { plan: self, subject, position: start, frame };
        loop {
            if !is_sticky {
                if let Some(Landmark { others, distance }) = &self.landmark {
                    let from = machine.position;
                    machine.skip(others, Forward, None);
                    machine.position = from.max(machine.position.saturating_sub(*distance as usize));
                }
                machine.skip(&self.never_first, Forward, None);
            }
            let start = machine.position;
            machine.frame[start_of(0) as usize] = start as u32;
            let outcome = machine.attempt();
            if outcome != Outcome::NoMatch || is_sticky || start == subject.len() {
                return outcome;
            }
            machine.position = start;
            machine.read(Forward);
        }
    }
}

struct Machine<'a, U> {
    plan: &'a Plan,
    subject: &'a [U],
    position: usize,
    /// The slots, and above them the stack.
    frame: &'a mut Vec<u32>,
}

impl<U: Copy + Into<u32>> Machine<'_, U> {
    fn attempt(&mut self) -> Outcome {
        let (plan, mut next) = (self.plan, 0);
        while let Some(step) = plan.steps.get(next) {
            let unless = |succeeded: bool, fail: Label| (!succeeded).then_some(fail);
            let jump = match *step {
                Step::Jump(label) => Some(label),
                Step::JumpIf(ref condition, label) => self.holds(condition).then_some(label),
                Step::JumpThrough(slot) => Some(Label(self.frame[slot as usize])),
                Step::Units { ref classes, direction, fail } => unless(self.units(classes, direction), fail),
                Step::CodePoint { ref class, direction, fail } => {
                    unless(self.read(direction).is_some_and(|code| class.contains(code)), fail)
                }
                Step::GiveBack { floor, ref follow, direction, fail } => {
                    unless(self.give_back(self.frame[floor as usize] as usize, follow, direction), fail)
                }
                Step::BackReference { group, ignore_case, direction, fail } => {
                    unless(self.back_reference(group, ignore_case, direction), fail)
                }
                Step::Strings { ref strings, bound, direction, fail } => {
                    unless(self.strings(strings, bound, direction), fail)
                }
                Step::Push(_) if self.frame.len() > LARGEST_FRAME => return Outcome::FrameTooSmall,
                Step::Succeed => {
                    self.frame[end_of(0) as usize] = self.position as u32;
                    return Outcome::Match;
                }
                _ => {
                    self.change_state(step);
                    None
                }
            };
            next = jump.map_or(next, |label| plan.places[label.0 as usize] as usize) + 1;
        }
        Outcome::NoMatch
    }

    /// For the steps that never jump.
    #[inline(always)]
    fn change_state(&mut self, step: &Step) {
        match *step {
            Step::Move { to, from } => match (to, self.value(from)) {
                (Operand::Slot(slot), value) => self.frame[slot as usize] = value,
                (Operand::StackTop, value) => self.frame.truncate(value as usize),
                (_, value) => self.position = value as usize,
            },
            Step::Add(slot, amount) => {
                self.frame[slot as usize] = self.frame[slot as usize].wrapping_add_signed(amount)
            }
            Step::Push(ref slots) => slots.iter().for_each(|&slot| self.frame.push(self.frame[slot as usize])),
            Step::Pop(ref slots) => {
                slots.iter().rev().for_each(|&slot| self.frame[slot as usize] = self.frame.pop().unwrap_or_default());
            }
            Step::Skip { ref class, direction, limit } => self.skip(class, direction, limit),
            _ => {}
        }
    }

    #[inline(always)]
    fn value(&self, operand: Operand) -> u32 {
        match operand {
            Operand::Position => self.position as u32,
            Operand::StackTop => self.frame.len() as u32,
            Operand::Slot(slot) => self.frame[slot as usize],
            Operand::Number(number) | Operand::Label(Label(number)) => number,
            Operand::Unmatched => UNMATCHED,
        }
    }

    fn holds(&self, condition: &Condition) -> bool {
        match condition {
            Condition::Equal(left, right) => self.value(*left) == self.value(*right),
            Condition::Less(left, right) => self.value(*left) < self.value(*right),
            Condition::AtEdge(side) => self.beside(*side).is_none(),
            Condition::Beside(side, class) => self.beside(*side).is_some_and(|unit| class.contains(unit)),
            Condition::Not(inner) => !self.holds(inner),
            Condition::Either(both) => self.holds(&both[0]) || self.holds(&both[1]),
            Condition::ExactlyOne(both) => self.holds(&both[0]) != self.holds(&both[1]),
        }
    }

    #[inline(always)]
    fn beside(&self, side: Direction) -> Option<u32> {
        self.subject.get(self.position.wrapping_sub(usize::from(side == Backward))).map(|&unit| unit.into())
    }

    #[inline(always)]
    fn advance(&mut self, direction: Direction, units: usize) {
        self.position = if direction == Forward { self.position + units } else { self.position - units };
    }

    /// The character whose two halves the position is between.
    #[inline(always)]
    fn split_pair(&self) -> Option<u32> {
        let has_pairs = size_of::<U>() == 2 && self.plan.encoding == Encoding::Pairs;
        match has_pairs.then(|| self.beside(Backward).zip(self.beside(Forward)))?? {
            (lead @ 0xD800..0xDC00, trail @ 0xDC00..0xE000) => Some(0x10000 + ((lead & 0x3FF) << 10 | trail & 0x3FF)),
            _ => None,
        }
    }

    /// Moves over one character.
    #[inline(always)]
    fn read(&mut self, direction: Direction) -> Option<u32> {
        let unit = self.beside(direction)?;
        self.advance(direction, 1);
        Some(self.split_pair().inspect(|_| self.advance(direction, 1)).unwrap_or(unit))
    }

    #[inline(always)]
    fn units(&mut self, classes: &[Class], direction: Direction) -> bool {
        let start = if direction == Forward { self.position } else { self.position.wrapping_sub(classes.len()) };
        let Some(units) = self.subject.get(start..).and_then(|rest| rest.get(..classes.len())) else { return false };
        self.advance(direction, classes.len());
        classes.iter().zip(units).all(|(class, &unit)| class.contains(unit.into()))
    }

    fn skip(&mut self, class: &Class, direction: Direction, limit: Option<u32>) {
        let mut reached = self.position;
        for _ in 0..limit.unwrap_or(u32::MAX) {
            match self.read(direction) {
                Some(code) if class.contains(code) => reached = self.position,
                _ => break,
            }
        }
        self.position = reached;
    }

    fn give_back(&mut self, floor: usize, follow: &Class, direction: Direction) -> bool {
        while self.position != floor {
            if self.read(direction.opposite()).is_some_and(|code| follow.contains(code)) {
                return true;
            }
        }
        false
    }

    fn back_reference(&mut self, group: u32, ignore_case: bool, direction: Direction) -> bool {
        let [start, end] = [start_of(group), end_of(group)].map(|slot| self.frame[slot as usize] as usize);
        if end == UNMATCHED as usize {
            return true;
        }
        let (plan, subject) = (self.plan, &self.subject[start..end]);
        let position = if direction == Forward { 0 } else { subject.len() };
        let mut captured = Machine { plan, subject, position, frame: &mut Vec::new() };
        let fold = |code| char::from_u32(code).map_or(code, |character| canonical(character, plan.is_unicode).into());
        std::iter::from_fn(|| captured.read(direction)).all(|wanted| {
            self.read(direction).is_some_and(|found| found == wanted || (ignore_case && fold(found) == fold(wanted)))
        })
    }

    fn strings(&mut self, strings: &PropertyStrings, bound: Slot, direction: Direction) -> bool {
        let (before, after) = self.subject.split_at(self.position);
        while let Some(most) = (self.frame[bound as usize] as usize).checked_sub(1) {
            let window = match direction {
                Forward => &after[..most.min(after.len())],
                Backward => &before[before.len().saturating_sub(most)..],
            };
            let units: Vec<u16> = window.iter().map(|&unit| unit.into() as u16).collect();
            let Some(length) = strings.longest(&units, direction == Backward) else { break };
            self.frame[bound as usize] = length as u32;
            self.position = before.len();
            self.advance(direction, length);
            if self.split_pair().is_none() {
                return true;
            }
        }
        false
    }
}

#[cfg(test)]
mod tests {
    use crate::{Flags, Outcome, Plan, UNMATCHED, parse};

    /// The text of each group, with `-` for one that took no part.
    fn groups(pattern: &str, flags: &str, subject: &str) -> Option<Vec<String>> {
        let utf16 = |text: &str| Vec::from_iter(text.encode_utf16());
        let tree = parse(&utf16(pattern), Flags::parse(flags.encode_utf16())?).ok()?;
        let (subject, mut frame) = (utf16(subject), Vec::new());
        let outcome = Plan::new(&tree, true).interpret(&subject, 0, false, &mut frame);
        let text = |bounds: &[u32]| match bounds[1] {
            UNMATCHED => "-".into(),
            end => String::from_utf16_lossy(&subject[bounds[0] as usize..end as usize]),
        };
        (outcome == Outcome::Match).then(|| frame.chunks(2).take(tree.group_count as usize).map(text).collect())
    }

    #[test]
    fn each_turn_of_a_loop_starts_with_its_groups_unmatched() {
        assert_eq!(groups("(?:(a)|(b))+", "", "ab").unwrap(), ["ab", "-", "b"]);
    }

    #[test]
    fn backtracking_returns_to_an_earlier_turn() {
        assert_eq!(groups("(a|ab)+c", "", "aabac").unwrap(), ["aabac", "a"]);
    }

    #[test]
    fn a_lookbehind_matches_from_the_right() {
        assert_eq!(groups(r"(?<=(\d+)(\d+))$", "", "1053").unwrap(), ["", "1", "053"]);
    }

    #[test]
    fn a_property_of_strings_tries_its_longest_member_first() {
        assert_eq!(groups(r"\p{RGI_Emoji}", "v", "a👍🏽").unwrap(), ["👍🏽"]);
        assert_eq!(groups(r"(\p{RGI_Emoji})🏽", "v", "a👍🏽").unwrap(), ["👍🏽", "👍"]);
        assert_eq!(groups(r"(?<=(\p{RGI_Emoji}))a", "v", "👍🏽a").unwrap(), ["a", "👍🏽"]);
    }
}
