//! Running a pattern on a string: in the interpreter at first, and as wasm once that is worth compiling.

use super::code::{Code, Machine, Search};
use super::pattern::Pattern;
use regexp::{Interpreter, SyntaxError, Tree};
use runtime::{Chars, JsString, Result, Vm};
use std::cell::{Cell, OnceCell, RefCell};

/// Work is counted in characters that the interpreter may have to look at. This much takes it about as long as compiling
/// does, so a long subject is never interpreted, and short ones are a few hundred times.
const WORK_BEFORE_COMPILING: usize = 8192;
const WORK_PER_MATCH: usize = 24;

/// Enough for a loop over one text that also matches against pieces of others.
const MOST_WIDENED: usize = 8;

pub struct Matcher {
    tree: Tree,
    is_anchored: bool,
    /// One that searches, and a sticky one.
    interpreters: [OnceCell<Option<Interpreter>>; 2],
    /// For Latin-1 and for UTF-16.
    code: [OnceCell<Option<Code>>; 2],
    work: [Cell<usize>; 2],
}

impl Matcher {
    pub fn new(tree: Tree) -> Matcher {
        Matcher {
            is_anchored: tree.is_anchored(),
            tree,
            interpreters: Default::default(),
            code: Default::default(),
            work: Default::default(),
        }
    }
}

/// The memory that matching needs, kept from one match to the next.
#[derive(Default)]
pub struct Workspace {
    machine: Machine,
    /// The interpreter reads only UTF-16. These are copies of the latest Latin-1 subjects, the newest first.
    widened: RefCell<Vec<Widened>>,
}

struct Widened {
    original: JsString,
    units: Vec<u16>,
}

runtime::impl_trace!(Workspace { widened });
runtime::impl_trace!(Widened { original });

impl Pattern {
    /// On success the captures are the world's latest.
    pub fn find(&self, vm: &Vm, subject: JsString, start: u32, is_sticky: bool) -> Result<bool> {
        let (text, start) = (subject.chars(), start as usize);
        if start > text.len() {
            return Ok(false);
        }
        let splits_pair = || start > 0 && crate::text::units::code_point_at(text, start - 1) > Some(0xFFFF);
        let start = start - usize::from(self.flags.is_unicode() && splits_pair());
        let search = Search { text, start, is_sticky: is_sticky || self.matcher.is_anchored };
        let verdict = match self.code(vm, search) {
            Some(code) => self.world.workspace.machine.run(vm, code, search, &mut self.world.captures.borrow_mut())?,
            None => None,
        };
        let found = verdict.map_or_else(|| self.interpret(vm, subject, search), Ok)?;
        if found {
            self.world.subject.set(subject);
            self.world.input.set(None);
            self.world.barrier();
        }
        Ok(found)
    }

    #[inline]
    fn code(&self, vm: &Vm, search: Search) -> Option<&Code> {
        let is_wide = matches!(search.text, Chars::Utf16(_));
        let known = self.matcher.code[usize::from(is_wide)].get();
        known.or_else(|| self.compile_if_hot(vm, is_wide, search.text.len() - search.start))?.as_ref()
    }

    #[inline(never)]
    fn compile_if_hot(&self, vm: &Vm, is_wide: bool, length: usize) -> Option<&Option<Code>> {
        let Matcher { tree, code, work, .. } = &self.matcher;
        let work = &work[usize::from(is_wide)];
        work.set(work.get() + WORK_PER_MATCH + length);
        let compile = || self.world.workspace.machine.compile(vm, tree, is_wide, self.abbreviated());
        (work.get() >= WORK_BEFORE_COMPILING || vm.options.eager_jit)
            .then(|| code[usize::from(is_wide)].get_or_init(compile))
    }

    fn abbreviated(&self) -> String {
        const LONGEST_SHOWN: usize = 80;
        let source = self.source.chars();
        let (shown, dots) =
            if source.len() > LONGEST_SHOWN { (source.slice(0..LONGEST_SHOWN), "...") } else { (source, "") };
        format!("/{shown}{dots}/{}", self.flags).replace('\n', "\\n").replace('\r', "\\r")
    }

    #[inline(never)]
    fn interpret(&self, vm: &Vm, subject: JsString, Search { start, is_sticky, .. }: Search) -> Result<bool> {
        let Matcher { tree, interpreters, .. } = &self.matcher;
        let interpreter = interpreters[usize::from(is_sticky)].get_or_init(|| Interpreter::new(tree, is_sticky));
        let too_large = || SyntaxError::too_large(&Vec::from_iter(self.source.chars().iter()), self.flags);
        let interpreter = interpreter.as_ref().ok_or_else(|| vm.syntax_error(too_large()))?;
        let (mut short, mut widened) = ([0; 64], self.world.workspace.widened.borrow_mut());
        let units = match subject.chars() {
            Chars::Utf16(units) => units,
            Chars::Latin1(bytes) if bytes.len() <= short.len() => {
                short.iter_mut().zip(bytes).for_each(|(unit, &byte)| *unit = byte.into());
                &short[..bytes.len()]
            }
            Chars::Latin1(bytes) => self.widen(subject, bytes, &mut widened),
        };
        Ok(interpreter.find(units, start, &mut self.world.captures.borrow_mut()))
    }

    /// A slice of a recent subject shares its copy, or a parser that keeps cutting tokens off would be quadratic.
    fn widen<'a>(&self, subject: JsString, bytes: &[u8], recent: &'a mut Vec<Widened>) -> &'a [u16] {
        let offset_in = |copy: &Widened| {
            let Chars::Latin1(whole) = copy.original.chars() else { return None };
            bytes.as_ptr().addr().checked_sub(whole.as_ptr().addr()).filter(|at| at + bytes.len() <= whole.len())
        };
        let known = recent.iter().enumerate().find_map(|(index, copy)| Some((index, offset_in(copy)?)));
        let (index, offset) = known.unwrap_or_else(|| {
            recent.truncate(MOST_WIDENED - 1);
            recent.push(Widened { original: subject, units: bytes.iter().map(|&byte| byte.into()).collect() });
            self.world.barrier();
            (recent.len() - 1, 0)
        });
        recent[..=index].rotate_right(1);
        &recent[0].units[offset..][..bytes.len()]
    }
}
