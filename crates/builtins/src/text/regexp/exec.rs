//! One match: `exec`, `test`, and the objects that describe a match.

use super::object::{RegExp, incompatible_receiver, require_object};
use super::pattern::Pattern;
use crate::text::units::{code_point_at, width};
use regexp::{Flags, UNMATCHED};
use runtime::{
    Args, Attributes, CellKind, Chars, ElementsKind, Gc, JsString, MOST_INLINE_PROPERTIES, Name, Object, Result, Root,
    Value, ValueExt, Vm,
};

/// A match as positions in its subject.
#[derive(Clone, Copy)]
pub struct Captures<'a> {
    pub subject: JsString,
    /// A start and an end for each group.
    pub bounds: &'a [u32],
    pub names: &'a [(Name, Vec<u32>)],
}

impl<'a> Captures<'a> {
    pub fn start(self) -> u32 {
        self.bounds[0]
    }

    pub fn end(self) -> u32 {
        self.bounds[1]
    }

    /// Counts the whole match.
    pub fn group_count(self) -> usize {
        self.bounds.len() / 2
    }

    #[inline]
    fn span(self, group: usize) -> Option<(u32, u32)> {
        Some((self.bounds[2 * group], self.bounds[2 * group + 1])).filter(|span| span.1 != UNMATCHED)
    }

    #[inline]
    pub fn text(self, group: usize) -> Option<Chars<'a>> {
        self.span(group).map(|(start, end)| self.subject.chars().slice(start as usize..end as usize))
    }

    #[inline]
    pub fn value(self, vm: &Vm, group: usize) -> Value {
        self.span(group).map_or(Value::UNDEFINED, |(start, end)| vm.substring(self.subject, start, end).into())
    }

    /// The one that matched, of the groups that share a name.
    pub fn matched_among(self, groups: &[u32]) -> Option<usize> {
        groups.iter().map(|&group| group as usize).find(|&group| self.span(group).is_some())
    }

    /// The `groups` object, given a value for each group, or `undefined` if none has a name.
    #[inline]
    pub fn by_name(self, vm: &Vm, values: &[Value]) -> Value {
        if self.names.is_empty() { Value::UNDEFINED } else { self.groups_object(vm, values).into() }
    }

    fn groups_object(self, vm: &Vm, values: &[Value]) -> Object {
        let capacity = self.names.len().min(MOST_INLINE_PROPERTIES.into()) as u8;
        let object = vm.new_object_with_shape(vm.root_shape(Root::new(CellKind::Object, None, capacity)));
        for (name, groups) in self.names {
            let value = self.matched_among(groups).map_or(Value::UNDEFINED, |group| values[group]);
            vm.put(object, *name, value, Attributes::DEFAULT);
        }
        object
    }

    /// The `indices` of a match with the `d` flag.
    fn indices(self, vm: &Vm) -> Object {
        let pair = |(start, end): (u32, u32)| vm.new_array(&[start.into(), end.into()]).into();
        let pairs: Vec<Value> =
            (0..self.group_count()).map(|group| self.span(group).map_or(Value::UNDEFINED, pair)).collect();
        let indices = vm.new_array(&pairs);
        vm.put(indices, vm.names.groups, self.by_name(vm, &pairs), Attributes::DEFAULT);
        indices
    }
}

impl Pattern {
    /// Lends the latest match, which must be this pattern's. The action may not run JavaScript.
    #[inline]
    pub fn with_captures<T>(&self, action: impl FnOnce(Captures) -> T) -> T {
        let bounds = self.world.captures.borrow();
        action(Captures { subject: self.world.subject.get(), bounds: &bounds, names: &self.names })
    }

    /// The array that `exec` returns for the latest match.
    fn result(&self, vm: &Vm) -> Object {
        self.with_captures(|captures| {
            let count = captures.group_count() as u32;
            let array = Object::new_array(vm, vm.array_shape(ElementsKind::Packed), &[], count);
            array.set_length_unchecked(count);
            // Nothing collects before all are written.
            let values = array.elements_mut().unwrap_or_default();
            values.iter_mut().enumerate().for_each(|(group, value)| *value = captures.value(vm, group));
            let fields = [captures.start().into(), captures.subject.into(), captures.by_name(vm, values)];
            let shape = self.world.result_shape;
            (0..).zip(fields).for_each(|(index, value)| array.add_field(vm, shape, shape.location_of(index), value));
            if self.flags.contains(Flags::HAS_INDICES) {
                vm.put(array, vm.names.indices, captures.indices(vm), Attributes::DEFAULT);
            }
            vm.root(array)
        })
    }
}

impl RegExp {
    /// Matches as `exec` does, moving `lastIndex`. On success it gives the pattern, whose captures are the latest.
    ///
    /// <https://tc39.es/ecma262/#sec-regexpbuiltinexec>
    #[inline]
    fn advance(mut self, vm: &Vm, subject: JsString) -> Result<Option<Gc<Pattern>>> {
        let last_index = match self.plain_last_index() {
            Some(index) => index,
            None => {
                let index = vm.to_number(vm.get(self.object, vm.names.last_index)?)? as u32;
                self = RegExp::of(self.object).unwrap_or(self);
                index
            }
        };
        Ok(self.advance_from(vm, subject, last_index).ok_or_else(|| vm.stack_overflow())??.then_some(self.pattern))
    }

    /// Nothing if there is too much to backtrack over. It throws only if `lastIndex` is not plain.
    #[inline]
    fn advance_from(self, vm: &Vm, subject: JsString, last_index: u32) -> Option<Result<bool>> {
        let (pattern, is_sticky) = (self.pattern, self.flags().contains(Flags::STICKY));
        if !is_sticky && !self.flags().contains(Flags::GLOBAL) {
            return pattern.try_find(vm, subject, 0, false).map(Ok);
        }
        let found = pattern.try_find(vm, subject, last_index, is_sticky)?;
        let end = if found { pattern.with_captures(|captures| captures.end()) } else { 0 };
        Some(self.set_last_index(vm, end).map(|()| found))
    }

    pub(super) fn exec(self, vm: &Vm, subject: JsString) -> Result<Option<Object>> {
        Ok(self.advance(vm, subject)?.map(|pattern| pattern.result(vm)))
    }

    /// Visits what `replace` would replace, for a pristine regular expression. Each visit has its own root scope, and
    /// may not run JavaScript.
    #[inline]
    pub(in crate::text) fn for_each_match(
        self,
        vm: &Vm,
        subject: JsString,
        mut visit: impl FnMut(Captures),
    ) -> Result<()> {
        let (pattern, scope) = (self.pattern, vm.scope());
        if !pattern.flags.contains(Flags::GLOBAL) {
            self.advance(vm, subject)?.inspect(|pattern| pattern.with_captures(visit));
            return Ok(());
        }
        let mut start = 0;
        while pattern.find(vm, subject, start, pattern.flags.contains(Flags::STICKY))? {
            start = pattern.with_captures(|captures| {
                visit(captures);
                let end = captures.end();
                if captures.start() == end { next_index(subject, end.into(), pattern.flags) as u32 } else { end }
            });
            scope.clear();
        }
        self.set_last_index(vm, 0)
    }
}

/// <https://tc39.es/ecma262/#sec-advancestringindex>
pub fn next_index(subject: JsString, index: u64, flags: Flags) -> u64 {
    let is_inside = flags.is_unicode() && index < subject.len().into();
    index + is_inside.then(|| code_point_at(subject.chars(), index as usize)).flatten().map_or(1, width) as u64
}

/// Keeps a loop of `exec` calls from finding the same empty match again. Returns the matched text.
pub fn step_past_empty_match(
    vm: &Vm,
    object: Object,
    result: Object,
    subject: JsString,
    flags: Flags,
) -> Result<JsString> {
    let matched = vm.to_string(vm.get_index(result, 0)?)?;
    if matched.is_empty() {
        let index = vm.to_length(vm.get(object, vm.names.last_index)?)?;
        vm.set(object, vm.names.last_index, Value::number(next_index(subject, index, flags) as f64))?;
    }
    Ok(matched)
}

/// Calls any object's `exec`. <https://tc39.es/ecma262/#sec-regexpexec>
pub fn execute(vm: &Vm, object: Object, subject: JsString) -> Result<Option<Object>> {
    if RegExp::pristine(vm, object).is_none()
        && let Some(exec) = vm.get(object, vm.names.exec)?.as_callable()
    {
        let result = vm.call(exec, object, &[subject.into()])?;
        if !result.is_object() && !result.is_null() {
            return Err(vm.type_error("RegExp exec method returned something other than an Object or null"));
        }
        return Ok(result.as_object());
    }
    require_regexp(vm, object.into())?.exec(vm, subject)
}

#[inline]
fn require_regexp(vm: &Vm, receiver: Value) -> Result<RegExp> {
    RegExp::of(receiver).ok_or_else(|| incompatible_receiver(vm, "exec", receiver))
}

pub fn or_null(result: Option<Object>) -> Value {
    result.map_or(Value::NULL, Value::from)
}

pub fn exec(vm: &Vm, args: &Args) -> Result {
    let subject = match args[0].as_string() {
        Some(subject) => subject,
        None => require_regexp(vm, args.this).and_then(|_| vm.to_string(args[0]))?,
    };
    require_regexp(vm, args.this)?.exec(vm, subject).map(or_null)
}

pub fn exec_shortcut(vm: &Vm, this: Value, subject: Value, _: Value, _: Value) -> Option<Value> {
    let makes_no_shape =
        |regexp: &RegExp| regexp.pattern.names.is_empty() && !regexp.flags().contains(Flags::HAS_INDICES);
    let (regexp, _scope) = (RegExp::of(this).filter(makes_no_shape)?, vm.scope());
    let found = regexp.advance_from(vm, subject.as_string()?, regexp.plain_last_index()?)?.ok()?;
    Some(or_null(found.then(|| regexp.pattern.result(vm))))
}

pub fn test_shortcut(vm: &Vm, this: Value, subject: Value, _: Value, _: Value) -> Option<Value> {
    let regexp = RegExp::pristine(vm, this)?;
    regexp.advance_from(vm, subject.as_string()?, regexp.plain_last_index()?)?.ok().map(Value::boolean)
}

pub fn test(vm: &Vm, args: &Args) -> Result {
    let (object, subject) = (require_object(vm, "test", args.this)?, vm.to_string(args[0])?);
    Ok(Value::boolean(match RegExp::pristine(vm, object) {
        Some(regexp) => regexp.advance(vm, subject)?.is_some(),
        None => execute(vm, object, subject)?.is_some(),
    }))
}
