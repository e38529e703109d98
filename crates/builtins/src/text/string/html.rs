//! The old methods that wrap a string in an HTML tag. <https://tc39.es/ecma262/#sec-createhtml>

use super::this_string;
use runtime::{Args, Builtin, Result, StringBuilder, Vm};

pub static METHODS: &[Builtin] = &[
    Builtin::function("String.prototype.anchor", 1, |vm, args| element(vm, args, "a", Some("name"))),
    Builtin::function("String.prototype.big", 0, |vm, args| element(vm, args, "big", None)),
    Builtin::function("String.prototype.blink", 0, |vm, args| element(vm, args, "blink", None)),
    Builtin::function("String.prototype.bold", 0, |vm, args| element(vm, args, "b", None)),
    Builtin::function("String.prototype.fixed", 0, |vm, args| element(vm, args, "tt", None)),
    Builtin::function("String.prototype.fontcolor", 1, |vm, args| element(vm, args, "font", Some("color"))),
    Builtin::function("String.prototype.fontsize", 1, |vm, args| element(vm, args, "font", Some("size"))),
    Builtin::function("String.prototype.italics", 0, |vm, args| element(vm, args, "i", None)),
    Builtin::function("String.prototype.link", 1, |vm, args| element(vm, args, "a", Some("href"))),
    Builtin::function("String.prototype.small", 0, |vm, args| element(vm, args, "small", None)),
    Builtin::function("String.prototype.strike", 0, |vm, args| element(vm, args, "strike", None)),
    Builtin::function("String.prototype.sub", 0, |vm, args| element(vm, args, "sub", None)),
    Builtin::function("String.prototype.sup", 0, |vm, args| element(vm, args, "sup", None)),
];

#[inline(never)]
fn element(vm: &Vm, args: &Args, tag: &str, attribute: Option<&str>) -> Result {
    let (contents, mut html) = (this_string(vm, args)?, StringBuilder::default());
    html.push_str(&format!("<{tag}"));
    if let Some(attribute) = attribute {
        html.push_str(&format!(" {attribute}=\""));
        for unit in vm.to_string(args[0])?.chars().iter() {
            if unit == u16::from(b'"') { html.push_str("&quot;") } else { html.push(unit) }
        }
        html.push_str("\"");
    }
    html.push_str(">");
    html.push_string(contents);
    html.push_str(&format!("</{tag}>"));
    Ok(html.finish(vm)?.into())
}
