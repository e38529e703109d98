//! Reading a regular expression's source and flags.

use super::object::{RegExp, require_object};
use regexp::Flags;
use runtime::{Args, Builtin, Class, JsString, Result, StringBuilder, Value, ValueExt, Vm};

pub static GETTERS: &[Builtin] = &[
    Builtin::function("get RegExp.prototype.dotAll", 0, |vm, args| flag(vm, args, Flags::DOT_ALL)),
    Builtin::function("get RegExp.prototype.flags", 0, flags),
    Builtin::function("get RegExp.prototype.global", 0, |vm, args| flag(vm, args, Flags::GLOBAL)),
    Builtin::function("get RegExp.prototype.hasIndices", 0, |vm, args| flag(vm, args, Flags::HAS_INDICES)),
    Builtin::function("get RegExp.prototype.ignoreCase", 0, |vm, args| flag(vm, args, Flags::IGNORE_CASE)),
    Builtin::function("get RegExp.prototype.multiline", 0, |vm, args| flag(vm, args, Flags::MULTILINE)),
    Builtin::function("get RegExp.prototype.source", 0, source),
    Builtin::function("get RegExp.prototype.sticky", 0, |vm, args| flag(vm, args, Flags::STICKY)),
    Builtin::function("get RegExp.prototype.unicode", 0, |vm, args| flag(vm, args, Flags::UNICODE)),
    Builtin::function("get RegExp.prototype.unicodeSets", 0, |vm, args| flag(vm, args, Flags::UNICODE_SETS)),
];

const EMPTY_SOURCE: &str = "(?:)";

/// Nothing for `RegExp.prototype`, on which the getters work although it is no regular expression.
fn receiver(vm: &Vm, args: &Args) -> Result<Option<RegExp>> {
    let regexp = RegExp::of(args.this);
    if regexp.is_some() || args.this == vm.prototype(Class::RegExp).into() {
        return Ok(regexp);
    }
    let property = args.callee.builtin().map_or("", |builtin| builtin.name_parts().1);
    Err(vm.type_error(format!("RegExp.prototype.{property} getter called on non-RegExp object")))
}

fn flag(vm: &Vm, args: &Args, flag: Flags) -> Result {
    Ok(receiver(vm, args)?.map_or(Value::UNDEFINED, |regexp| regexp.flags().contains(flag).into()))
}

fn flags(vm: &Vm, args: &Args) -> Result {
    if let Some(regexp) = RegExp::pristine(vm, args.this) {
        return Ok(vm.new_string(&regexp.flags().to_string()).into());
    }
    let complaint = || format!("RegExp.prototype.flags getter called on non-object {}", vm.show(args.this));
    let (object, mut flags) = (args.this.as_object().ok_or_else(|| vm.type_error(complaint()))?, Flags::empty());
    for (flag, _, property) in Flags::ALL {
        flags.set(flag, vm.get(object, vm.name(property))?.is_truthy());
    }
    Ok(vm.new_string(&flags.to_string()).into())
}

fn source(vm: &Vm, args: &Args) -> Result {
    Ok(receiver(vm, args)?.map_or_else(|| Ok(vm.new_string(EMPTY_SOURCE)), |regexp| regexp.source(vm))?.into())
}

impl RegExp {
    /// The source as it can stand between two slashes. <https://tc39.es/ecma262/#sec-escaperegexppattern>
    pub fn source(self, vm: &Vm) -> Result<JsString> {
        let source = self.pattern.source;
        if source.is_empty() {
            return Ok(vm.new_string(EMPTY_SOURCE));
        }
        let (mut text, mut is_escaped, mut in_class) =
            (StringBuilder::with_capacity(source.len() as usize), false, false);
        for unit in source.chars().iter() {
            let character = char::from_u32(unit.into()).unwrap_or_default();
            let escape = match character {
                '/' if !in_class => "\\/",
                '\n' => "\\n",
                '\r' => "\\r",
                '\u{2028}' => "\\u2028",
                '\u{2029}' => "\\u2029",
                _ => "",
            };
            if escape.is_empty() {
                text.push(unit)
            } else {
                text.push_str(&escape[usize::from(is_escaped)..])
            }
            if !is_escaped && matches!(character, '[' | ']') {
                in_class = character == '[';
            }
            is_escaped = character == '\\' && !is_escaped;
        }
        if text.len() == source.len() as usize && text.chars() == source.chars() { Ok(source) } else { text.finish(vm) }
    }
}

pub fn to_string(vm: &Vm, args: &Args) -> Result {
    let (object, mut text) = (require_object(vm, "toString", args.this)?, StringBuilder::default());
    for name in [vm.names.source, vm.names.flags] {
        text.push_str("/");
        text.push_string(vm.to_string(vm.get(object, name)?)?);
    }
    Ok(text.finish(vm)?.into())
}
