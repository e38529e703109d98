//! `JSON.rawJSON`: text that `stringify` writes as it is.

use super::parse::parse;
use super::syntax_error::{self, Problem};
use runtime::{Args, Attributes, CellKind, JsString, Result, Root, Value, ValueExt, Vm};

struct RawJson(JsString);

runtime::impl_trace!(RawJson { 0 });

pub fn text_of(value: Value) -> Option<JsString> {
    value.data::<RawJson>().map(|raw| raw.read().0)
}

pub fn raw_json(vm: &Vm, args: &Args) -> Result {
    let string = vm.to_string(args[0])?;
    let text = string.chars();
    let is_one_of = |unit: u16, bytes: &[u8]| u8::try_from(unit).is_ok_and(|byte| bytes.contains(&byte));
    if text.get(0).is_some_and(|first| is_one_of(first, b"[{ \t\n\r")) {
        return Err(syntax_error::throw(vm, text, 0, Problem::UnexpectedToken));
    } else if text.iter().next_back().is_none_or(|last| is_one_of(last, b" \t\n\r")) {
        return Err(vm.syntax_error("Invalid value for JSON.rawJSON"));
    }
    parse(vm, text, None)?;
    let object = vm.new_data_object(vm.root_shape(Root::new(CellKind::Data, None, 1)), RawJson(string));
    vm.put(object, vm.name("rawJSON"), string, Attributes::ENUMERABLE);
    vm.ordinary_prevent_extensions(object);
    Ok(object.into())
}
