//! Running a pattern on a string: in the interpreter at first, and as wasm once that is worth compiling.

use super::code::{Code, Search, USUAL_FRAME};
use super::pattern::Pattern;
use crate::text::units::code_point_at;
use regexp::{Outcome, Plan, Tree};
use runtime::{Chars, JsString, Result, Vm};
use std::cell::{Cell, OnceCell};

/// Work is counted in characters that the interpreter may have to look at. This much takes it about as long as compiling
/// does, so a long subject is never interpreted, and short ones are several hundred times.
const WORK_BEFORE_COMPILING: usize = 20_000;
const WORK_PER_MATCH: usize = 16;

const LONGEST_LOGGED_SOURCE: usize = 80;

pub struct Matcher {
    tree: Tree,
    is_anchored: bool,
    /// For Latin-1 and for UTF-16.
    tiers: [Tiers; 2],
}

#[derive(Default)]
struct Tiers {
    plan: OnceCell<Plan>,
    work: Cell<usize>,
    code: OnceCell<Option<Code>>,
}

impl Matcher {
    pub fn new(tree: Tree) -> Matcher {
        Matcher { is_anchored: tree.is_anchored(), tree, tiers: Default::default() }
    }
}

impl Pattern {
    /// On success the captures are the world's latest.
    #[inline]
    pub fn find(&self, vm: &Vm, subject: JsString, start: u32, is_sticky: bool) -> Result<bool> {
        self.try_find(vm, subject, start, is_sticky).ok_or_else(|| vm.stack_overflow())
    }

    /// Like `find`, but it gives nothing where there is too much to backtrack over.
    pub fn try_find(&self, vm: &Vm, subject: JsString, start: u32, is_sticky: bool) -> Option<bool> {
        let (text, start) = (subject.chars(), start as usize);
        if start > text.len() {
            return Some(false);
        }
        let splits_pair = self.flags.is_unicode() && start > 0 && code_point_at(text, start - 1) > Some(0xFFFF);
        let (start, is_sticky) = (start - usize::from(splits_pair), is_sticky || self.matcher.is_anchored);
        let (search, world) = (Search { text, start, is_sticky }, self.world);
        let outcome = match self.matcher.tiers[usize::from(matches!(text, Chars::Utf16(_)))].code.get() {
            Some(Some(code)) => world.machine.run(code, search, &mut world.captures.borrow_mut()),
            _ => Outcome::Undecided,
        };
        let outcome = if outcome == Outcome::Undecided { self.run_cold(vm, search) } else { outcome };
        if outcome == Outcome::Match {
            world.subject.set(subject);
            world.input.set(None);
            world.barrier();
        }
        (outcome != Outcome::FrameTooSmall).then_some(outcome == Outcome::Match)
    }

    #[inline(never)]
    fn run_cold(&self, vm: &Vm, search: Search) -> Outcome {
        let (Search { text, start, is_sticky }, world) = (search, self.world);
        let is_wide = matches!(text, Chars::Utf16(_));
        let Tiers { plan, work, code } = &self.matcher.tiers[usize::from(is_wide)];
        let plan = plan.get_or_init(|| Plan::new(&self.matcher.tree, is_wide));
        let mut captures = world.captures.borrow_mut();

        work.set(work.get().saturating_add(WORK_PER_MATCH + text.len() - start));
        if code.get().is_none()
            && (work.get() >= WORK_BEFORE_COMPILING || vm.options.eager_jit)
            && let Some(code) = code.get_or_init(|| world.machine.compile(vm, plan, is_wide, self.abbreviated()))
            && let outcome = world.machine.run(code, search, &mut captures)
            && outcome != Outcome::Undecided
        {
            return outcome;
        }

        let mut frame = world.frame.borrow_mut();
        let outcome = match text {
            Chars::Latin1(units) => plan.interpret(units, start, is_sticky, &mut frame),
            Chars::Utf16(units) => plan.interpret(units, start, is_sticky, &mut frame),
        };
        if outcome == Outcome::Match {
            frame[..2 * plan.group_count as usize].clone_into(&mut captures);
        }
        if frame.capacity() > USUAL_FRAME {
            *frame = Vec::new();
        }
        outcome
    }

    fn abbreviated(&self) -> String {
        let source = self.source.chars();
        let shown = source.slice(0..source.len().min(LONGEST_LOGGED_SOURCE));
        let dots = if shown.len() < source.len() { "..." } else { "" };
        format!("/{shown}{dots}/{}", self.flags).replace('\n', "\\n").replace('\r', "\\r")
    }
}
