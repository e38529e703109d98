//! `replace` and `replaceAll`, for strings and regular expressions alike.

mod by_exec;
mod calls;
mod template;

use super::regexp::{Captures, RegExp, require_object};
use super::string::{called_on_nothing, method_of, require_global};
use super::units::find;
use crate::install::{self};
use regexp::Flags;
use runtime::{Args, Builtin, Chars, HostedSource, JsString, Object, Result, StringBuilder, Value, ValueExt, Vm};

pub static SOURCE: HostedSource = hosted!("replace.js");

static INTERNALS: &[Builtin] = &[
    Builtin::function("replaceInString", 4, replace_in_string),
    Builtin::function("replaceByRegExp", 3, replace_by_regexp),
    Builtin::function("replaceListCalls", 3, calls::list),
    Builtin::function("replaceJoin", 1, calls::join),
];

pub fn install(vm: &Vm) {
    install::internals(vm, INTERNALS);
    vm.define_internal("replaceApply", vm.realm().function_apply.get());
}

#[derive(Clone, Copy)]
enum Replacement {
    Template(JsString),
    Function(Object),
}

impl Replacement {
    fn from_value(vm: &Vm, value: Value) -> Result<Replacement> {
        Ok(match value.as_callable() {
            Some(function) => Replacement::Function(function),
            None => Replacement::Template(vm.to_string(value)?),
        })
    }
}

/// A way to find matches that runs no JavaScript.
#[derive(Clone, Copy)]
enum Finder {
    Text { needle: JsString, all: bool },
    Pristine(RegExp),
}

impl Finder {
    #[inline]
    fn plain(vm: &Vm, pattern: Value, all: bool) -> Option<Finder> {
        let regexp = || RegExp::pristine(vm, pattern).filter(|regexp| !all || regexp.flags().contains(Flags::GLOBAL));
        pattern.as_string().map(|needle| Finder::Text { needle, all }).or_else(|| regexp().map(Finder::Pristine))
    }

    fn for_each_match(self, vm: &Vm, subject: JsString, visit: &mut dyn FnMut(Captures)) -> Result<()> {
        let (needle, all) = match self {
            Finder::Text { needle, all } => (needle.chars(), all),
            Finder::Pristine(regexp) => return regexp.for_each_match(vm, subject, visit),
        };
        for start in occurrences(subject.chars(), needle, all) {
            let _scope = vm.scope();
            visit(Captures { subject, bounds: &[start as u32, (start + needle.len()) as u32], names: &[] });
        }
        Ok(())
    }

    fn replace_by_template(self, vm: &Vm, subject: JsString, template: JsString) -> Result {
        let (mut splicer, mut parts) = (Splicer::new(subject), None);
        if let Finder::Text { needle, all } = self
            && let (needle, text) = (needle.chars(), template.chars())
            && find(text, Chars::Latin1(b"$"), 0).is_none()
        {
            for start in occurrences(subject.chars(), needle, all) {
                splicer.cut(start as u32, (start + needle.len()) as u32).push_chars(text);
            }
            return splicer.finish(vm);
        }
        self.for_each_match(vm, subject, &mut |captures| {
            let parse = || template::parse(template.chars(), captures.group_count(), !captures.names.is_empty());
            template::expand(parts.get_or_insert_with(parse), captures, splicer.cut(captures.start(), captures.end()));
        })?;
        splicer.finish(vm)
    }

    /// For the calls that `replace.js` leaves to Rust, because a conversion came first.
    fn replace_by_function(self, vm: &Vm, subject: JsString, function: Object) -> Result {
        let (mut splicer, mut spans) = (Splicer::new(subject), Vec::new());
        self.for_each_match(vm, subject, &mut |captures| spans.push([captures.start(), captures.end()]))?;
        for bounds in spans {
            let _scope = vm.scope();
            let arguments = calls::arguments(vm, Captures { subject, bounds: &bounds, names: &[] });
            let text = vm.to_string(vm.call(function, Value::UNDEFINED, &arguments)?)?;
            splicer.cut(bounds[0], bounds[1]).push_string(text);
        }
        splicer.finish(vm)
    }
}

/// Where the needle starts, with no overlaps: each time, or only the first.
fn occurrences<'a>(text: Chars<'a>, needle: Chars<'a>, all: bool) -> impl Iterator<Item = usize> + 'a {
    let mut from = Some(0);
    std::iter::from_fn(move || find(text, needle, from?).inspect(|at| from = all.then(|| at + needle.len().max(1))))
}

/// Copies a subject from left to right, with new text in place of the parts that are cut out.
struct Splicer {
    subject: JsString,
    /// How much of the subject has been copied or cut.
    consumed: u32,
    /// Where the first cut starts. What comes before it is added last, when it may need no copy.
    first_cut: Option<u32>,
    output: StringBuilder,
}

impl Splicer {
    /// A result shares the ends of its subject if they are this long.
    const SHORTEST_SHARED_END: u32 = 256;

    fn new(subject: JsString) -> Splicer {
        Splicer { subject, consumed: 0, first_cut: None, output: StringBuilder::default() }
    }

    /// Returns the place for the new text.
    #[inline]
    fn cut(&mut self, start: u32, end: u32) -> &mut StringBuilder {
        if self.first_cut.is_none() {
            self.consumed = if start < Splicer::SHORTEST_SHARED_END { 0 } else { start };
            self.first_cut = Some(self.consumed);
            self.output =
                StringBuilder::with_capacity(2 * self.subject.len().min(Splicer::SHORTEST_SHARED_END) as usize);
        }
        self.output.push_chars(self.subject.chars().slice(self.consumed as usize..start as usize));
        self.consumed = end;
        &mut self.output
    }

    fn finish(mut self, vm: &Vm) -> Result {
        let (subject, length) = (self.subject, self.subject.len());
        let Some(head) = self.first_cut else { return Ok(subject.into()) };
        self.consumed = self.consumed.min(length);
        if length - self.consumed < Splicer::SHORTEST_SHARED_END {
            self.cut(length, length);
        }
        let mut result = self.output.finish(vm)?;
        if head > 0 {
            result = vm.concat(vm.substring(subject, 0, head), result)?;
        }
        if self.consumed < length {
            result = vm.concat(result, vm.substring(subject, self.consumed, length))?;
        }
        Ok(result.into())
    }
}

/// `replaceInString(this, pattern, replacement, all)`. <https://tc39.es/ecma262/#sec-string.prototype.replaceall>
fn replace_in_string(vm: &Vm, args: &Args) -> Result {
    let (this, pattern, replacement, all) = (args[0], args[1], args[2], args[3].is_truthy());
    if let (Some(subject), Some(template)) = (this.as_string(), replacement.as_string())
        && let Some(finder) = Finder::plain(vm, pattern, all)
    {
        return finder.replace_by_template(vm, subject, template);
    }
    let name = if all { "String.prototype.replaceAll" } else { "String.prototype.replace" };
    if this.is_nullish() {
        return Err(called_on_nothing(vm, name));
    } else if all {
        require_global(vm, name, pattern)?;
    }
    if let Some(method) = method_of(vm, pattern, vm.symbols.replace)? {
        return vm.call(method, pattern, &[this, replacement]);
    }
    let (subject, finder) = (vm.to_string(this)?, Finder::Text { needle: vm.to_string(pattern)?, all });
    match Replacement::from_value(vm, replacement)? {
        Replacement::Template(template) => finder.replace_by_template(vm, subject, template),
        Replacement::Function(function) => finder.replace_by_function(vm, subject, function),
    }
}

/// `replaceByRegExp(this, subject, replacement)`
fn replace_by_regexp(vm: &Vm, args: &Args) -> Result {
    let (object, subject) = (require_object(vm, "@@replace", args[0])?, vm.to_string(args[1])?);
    match (Replacement::from_value(vm, args[2])?, RegExp::pristine(vm, object)) {
        (Replacement::Template(text), Some(regexp)) => Finder::Pristine(regexp).replace_by_template(vm, subject, text),
        (replacement, _) => by_exec::replace(vm, object, subject, replacement),
    }
}
