//! The engine's half of `replace.js`.
//!
//! The list that they share holds the subject and then, for each match, a count of groups, a start, an end, the matched
//! text and the groups. Where there are names or many groups, one array of all the arguments stands in for the groups.
//! The JavaScript overwrites each matched text with its replacement.

use super::{Finder, Splicer};
use crate::text::regexp::Captures;
use runtime::{Args, ElementsKind, Result, Value, ValueExt, Vm};

const MOST_LISTED_GROUPS: usize = 3;

/// What a replacer function is called with.
pub fn arguments(vm: &Vm, captures: Captures) -> Vec<Value> {
    let mut arguments: Vec<Value> = (0..captures.group_count()).map(|group| captures.value(vm, group)).collect();
    let named = Some(captures.by_name(vm, &arguments)).filter(|named| named.is_object());
    arguments.extend([captures.start().into(), captures.subject.into()].into_iter().chain(named));
    arguments
}

/// `replaceListCalls(subject, pattern, all)` gives `undefined` where finding the matches could have effects or fail.
pub fn list(vm: &Vm, args: &Args) -> Result {
    let Some((subject, finder)) = args[0].as_string().zip(Finder::plain(vm, args[1], args[2].is_truthy())) else {
        return Ok(Value::UNDEFINED);
    };
    let list = vm.new_array_with_capacity(ElementsKind::Packed, 8);
    vm.append(list, subject.into());
    finder.for_each_match(vm, subject, &mut |captures| {
        let groups = 1..captures.group_count();
        let is_listed = groups.len() <= MOST_LISTED_GROUPS && captures.names.is_empty();
        for number in [if is_listed { groups.len() as u32 } else { 1 }, captures.start(), captures.end()] {
            vm.append(list, number.into());
        }
        vm.append(list, captures.value(vm, 0));
        match is_listed {
            true => groups.for_each(|group| vm.append(list, captures.value(vm, group))),
            false => vm.append(list, vm.new_array(&arguments(vm, captures)).into()),
        }
    })?;
    Ok(list.into())
}

/// `replaceJoin(list)`
pub fn join(vm: &Vm, args: &Args) -> Result {
    let list = args[0].as_object().and_then(|list| list.elements()).expect("a list of calls");
    let (string, number) = (|value: Value| value.as_string().expect("text"), |value: Value| value.as_number());
    let (mut splicer, mut rest) = (Splicer::new(string(list[0])), &list[1..]);
    while let [count, start, end, text, groups @ ..] = rest {
        let [count, start, end] = [count, start, end].map(|&value| number(value).expect("a number") as u32);
        splicer.cut(start, end).push_string(string(*text));
        rest = &groups[count as usize..];
    }
    splicer.finish(vm)
}
