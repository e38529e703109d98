//! `String` and its prototype. <https://tc39.es/ecma262/#sec-string-objects>

mod collation;
mod construct;
mod html;
mod iterator;
mod pad;
mod patterns;
mod search;
mod slice;
mod unicode;

pub use patterns::{method_of, require_global};

use super::replace;
use crate::install::{self};
use runtime::{Args, Attributes, Builtin, Class, JsString, NativeFunction, Result, Thrown, Value, ValueExt, Vm};

static CONSTRUCTOR: Builtin = Builtin::constructor("String", 1, construct::string);

static STATICS: &[Builtin] = &[
    Builtin::function("String.fromCharCode", 1, construct::from_char_code),
    Builtin::function("String.fromCodePoint", 1, construct::from_code_point),
    Builtin::function("String.raw", 1, construct::raw),
];

/// A row for a method that neither throws nor runs JavaScript when it is given only strings and numbers. In that case
/// its body is its own shortcut.
macro_rules! infallible {
    ($name:literal, $length:literal, $body:expr) => {
        Builtin::function($name, $length, $body).with_shortcut(|vm, this, first, second, _| {
            let (body, _scope): (NativeFunction, _) = ($body, vm.scope());
            let is_plain = |value: Value| value.is_number() || value.is_string() || value.is_undefined();
            let args = Args { callee: vm.global(), this, new_target: Value::UNDEFINED, values: &[first, second] };
            (this.is_string() && is_plain(first) && is_plain(second)).then(|| body(vm, &args).ok())?
        })
    };
}

static METHODS: &[Builtin] = &[
    infallible!("String.prototype.at", 1, slice::at),
    infallible!("String.prototype.charAt", 1, slice::char_at),
    infallible!("String.prototype.charCodeAt", 1, slice::char_code_at),
    infallible!("String.prototype.codePointAt", 1, slice::code_point_at),
    Builtin::function("String.prototype.concat", 1, pad::concat),
    infallible!("String.prototype.endsWith", 1, search::ends_with),
    infallible!("String.prototype.includes", 1, search::includes),
    infallible!("String.prototype.indexOf", 1, search::index_of),
    Builtin::function("String.prototype.isWellFormed", 0, unicode::is_well_formed),
    infallible!("String.prototype.lastIndexOf", 1, search::last_index_of),
    Builtin::function("String.prototype.localeCompare", 1, collation::locale_compare),
    Builtin::function("String.prototype.match", 1, patterns::match_),
    Builtin::function("String.prototype.matchAll", 1, patterns::match_all),
    Builtin::function("String.prototype.normalize", 0, unicode::normalize),
    Builtin::function("String.prototype.padEnd", 1, pad::pad_end),
    Builtin::function("String.prototype.padStart", 1, pad::pad_start),
    Builtin::function("String.prototype.repeat", 1, pad::repeat),
    Builtin::hosted("String.prototype.replace", 2, &replace::SOURCE, "replace"),
    Builtin::hosted("String.prototype.replaceAll", 2, &replace::SOURCE, "replaceAll"),
    Builtin::function("String.prototype.search", 1, patterns::search),
    infallible!("String.prototype.slice", 2, slice::slice),
    Builtin::function("String.prototype.split", 2, search::split),
    infallible!("String.prototype.substr", 2, slice::substr),
    infallible!("String.prototype.substring", 2, slice::substring),
    infallible!("String.prototype.startsWith", 1, search::starts_with),
    Builtin::function("String.prototype.toString", 0, value_of),
    Builtin::function("String.prototype.toWellFormed", 0, unicode::to_well_formed),
    infallible!("String.prototype.trim", 0, |vm, args| slice::trim(vm, args, true, true)),
    infallible!("String.prototype.trimStart", 0, |vm, args| slice::trim(vm, args, true, false)),
    infallible!("String.prototype.trimEnd", 0, |vm, args| slice::trim(vm, args, false, true)),
    Builtin::function("String.prototype.toLocaleLowerCase", 0, unicode::to_locale_lower_case),
    Builtin::function("String.prototype.toLocaleUpperCase", 0, unicode::to_locale_upper_case),
    Builtin::function("String.prototype.toLowerCase", 0, unicode::to_lower_case),
    Builtin::function("String.prototype.toUpperCase", 0, unicode::to_upper_case),
    Builtin::function("String.prototype.valueOf", 0, value_of),
];

pub fn install(vm: &Vm) {
    let prototype = vm.prototype(Class::String);
    install::class(vm, Class::String, &CONSTRUCTOR, STATICS, METHODS);
    install::methods(vm, prototype, html::METHODS);
    for (alias, name) in [("trimLeft", "trimStart"), ("trimRight", "trimEnd")] {
        let function = vm.peek(prototype, vm.name(name)).expect("a method of the table");
        vm.put(prototype, vm.name(alias), function, Attributes::HIDDEN);
    }
    iterator::install(vm);
}

fn method_name(args: &Args) -> &'static str {
    args.callee.builtin().map_or("", |builtin| builtin.name)
}

#[cold]
pub fn called_on_nothing(vm: &Vm, method: &str) -> Thrown {
    vm.type_error(format!("{method} called on null or undefined"))
}

fn require_this(vm: &Vm, args: &Args) -> Result {
    if args.this.is_nullish() { Err(called_on_nothing(vm, method_name(args))) } else { Ok(args.this) }
}

#[inline(always)]
fn this_string(vm: &Vm, args: &Args) -> Result<JsString> {
    #[inline(never)]
    fn convert(vm: &Vm, args: &Args) -> Result<JsString> {
        vm.to_string(require_this(vm, args)?)
    }
    args.this.as_string().map_or_else(|| convert(vm, args), Ok)
}

/// `ToIntegerOrInfinity`, saturating. No string is long enough for that to matter.
#[inline(always)]
fn to_integer(vm: &Vm, value: Value) -> Result<i32> {
    match value.as_smi() {
        Some(integer) => Ok(integer),
        None if value.is_undefined() => Ok(0),
        None => Ok(vm.to_number(value)? as i32),
    }
}

/// A position that is moved into the string if it lies outside.
#[inline(always)]
fn to_position(vm: &Vm, value: Value, string: JsString, if_undefined: u32) -> Result<u32> {
    Ok(if value.is_undefined() { if_undefined } else { (to_integer(vm, value)?.max(0) as u32).min(string.len()) })
}

/// The tag of the preferred locale, in lower case.
#[inline]
fn first_locale(vm: &Vm, locales: Value) -> Result<Option<String>> {
    let first = locales.as_object().map_or(Ok(locales), |list| vm.get_index(list, 0))?;
    Ok(first.as_string().map(|tag| tag.to_string().to_ascii_lowercase()))
}

fn value_of(vm: &Vm, args: &Args) -> Result {
    install::this_primitive(vm, args, Value::is_string, "String")
}
