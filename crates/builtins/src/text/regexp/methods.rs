//! `match`, `search` and `split`, as a regular expression does them.

use super::exec::{execute, next_index, or_null, step_past_empty_match};
use super::object::{RegExp, observed_flags, require_object};
use regexp::Flags;
use runtime::{Args, Class, ElementsKind, JsString, Object, Result, Value, Vm, same_value};

fn new_list(vm: &Vm) -> Object {
    vm.new_array_with_capacity(ElementsKind::Packed, 4)
}

fn null_if_empty(list: Object) -> Value {
    or_null(Some(list).filter(|list| list.length() > 0))
}

impl RegExp {
    /// For a pristine regular expression, as are the next two.
    pub(in crate::text) fn match_(self, vm: &Vm, subject: JsString) -> Result {
        if !self.flags().contains(Flags::GLOBAL) {
            return self.exec(vm, subject).map(or_null);
        }
        let matches = new_list(vm);
        self.for_each_match(vm, subject, |captures| vm.append(matches, captures.value(vm, 0)))?;
        Ok(null_if_empty(matches))
    }

    pub(in crate::text) fn search(self, vm: &Vm, subject: JsString) -> Result {
        let found = self.pattern.find(vm, subject, 0, self.flags().contains(Flags::STICKY))?;
        Ok(if found { self.pattern.with_captures(|captures| captures.start().into()) } else { Value::smi(-1) })
    }

    pub(in crate::text) fn split(self, vm: &Vm, subject: JsString, limit: u32) -> Result {
        let (pattern, pieces, scope) = (self.pattern, new_list(vm), vm.scope());
        let add = |piece: Value| _ = (pieces.length() < limit).then(|| vm.append(pieces, piece));
        let (mut piece_start, mut from) = (0, 0);
        while pieces.length() < limit && from < subject.len() && pattern.find(vm, subject, from, false)? {
            pattern.with_captures(|captures| {
                if captures.start() == subject.len() {
                    from = subject.len();
                } else if captures.end() == piece_start {
                    from = next_index(subject, from.into(), pattern.flags) as u32;
                } else {
                    add(vm.substring(subject, piece_start, captures.start()).into());
                    (1..captures.group_count()).for_each(|group| add(captures.value(vm, group)));
                    (piece_start, from) = (captures.end(), captures.end());
                }
            });
            scope.clear();
        }
        if !(subject.is_empty() && pattern.find(vm, subject, 0, false)?) {
            add(vm.substring(subject, piece_start, subject.len()).into());
        }
        Ok(pieces.into())
    }
}

/// <https://tc39.es/ecma262/#sec-regexp.prototype-%symbol.match%>
pub fn match_(vm: &Vm, args: &Args) -> Result {
    let (object, subject) = (require_object(vm, "@@match", args.this)?, vm.to_string(args[0])?);
    if let Some(regexp) = RegExp::pristine(vm, object) {
        return regexp.match_(vm, subject);
    }
    let (_, flags) = observed_flags(vm, object)?;
    if !flags.contains(Flags::GLOBAL) {
        return execute(vm, object, subject).map(or_null);
    }
    vm.set(object, vm.names.last_index, 0)?;
    let (matches, scope) = (new_list(vm), vm.scope());
    while let Some(result) = execute(vm, object, subject)? {
        vm.append(matches, step_past_empty_match(vm, object, result, subject, flags)?.into());
        scope.clear();
        vm.poll()?;
    }
    Ok(null_if_empty(matches))
}

/// <https://tc39.es/ecma262/#sec-regexp.prototype-%symbol.search%>
pub fn search(vm: &Vm, args: &Args) -> Result {
    let (object, subject) = (require_object(vm, "@@search", args.this)?, vm.to_string(args[0])?);
    if let Some(regexp) = RegExp::pristine(vm, object) {
        return regexp.search(vm, subject);
    }
    let exchange = |wanted: Value| {
        let current = vm.get(object, vm.names.last_index)?;
        if !same_value(current, wanted) {
            vm.set(object, vm.names.last_index, wanted)?;
        }
        Ok(current)
    };
    let previous = exchange(Value::smi(0))?;
    let result = execute(vm, object, subject)?;
    exchange(previous)?;
    result.map_or(Ok(Value::smi(-1)), |result| vm.get(result, vm.names.index))
}

/// <https://tc39.es/ecma262/#sec-regexp.prototype-%symbol.split%>
pub fn split(vm: &Vm, args: &Args) -> Result {
    let (object, subject) = (require_object(vm, "@@split", args.this)?, vm.to_string(args[0])?);
    let limit = || if args[1].is_undefined() { Ok(u32::MAX) } else { vm.to_uint32(args[1]) };
    if let Some(regexp) = RegExp::pristine(vm, object).filter(|_| !args[1].is_object()) {
        return regexp.split(vm, subject, limit()?);
    }
    let constructor = vm.species_constructor(object, vm.constructor(Class::RegExp))?;
    let (mut letters, flags) = observed_flags(vm, object)?;
    if !flags.contains(Flags::STICKY) {
        letters = vm.concat(letters, vm.new_string("y"))?;
    }
    let splitter = vm.construct(constructor, &[object.into(), letters.into()], None)?;
    split_by_exec(vm, splitter, flags, subject, limit()?).map(Value::from)
}

fn split_by_exec(vm: &Vm, splitter: Object, flags: Flags, subject: JsString, limit: u32) -> Result<Object> {
    let (pieces, scope) = (new_list(vm), vm.scope());
    if limit == 0 || (subject.is_empty() && execute(vm, splitter, subject)?.is_some()) {
        return Ok(pieces);
    }
    let fills = |piece: Value| {
        vm.append(pieces, piece);
        pieces.length() == limit
    };
    let (mut piece_start, mut position) = (0, 0);
    while position < subject.len() {
        scope.clear();
        vm.poll()?;
        vm.set(splitter, vm.names.last_index, position)?;
        let result = execute(vm, splitter, subject)?;
        let end = match result {
            Some(_) => vm.to_length(vm.get(splitter, vm.names.last_index)?)?.min(subject.len().into()) as u32,
            None => piece_start,
        };
        let Some(result) = result.filter(|_| end != piece_start) else {
            position = next_index(subject, position.into(), flags) as u32;
            continue;
        };
        if fills(vm.substring(subject, piece_start, position).into()) {
            return Ok(pieces);
        }
        for group in 1..vm.length_of(result)? {
            if fills(vm.get_index(result, group)?) {
                return Ok(pieces);
            }
        }
        (piece_start, position) = (end, end);
    }
    fills(vm.substring(subject, piece_start, subject.len()).into());
    Ok(pieces)
}
