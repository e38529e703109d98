//! The arguments of `console.log` as one line, with the `%` placeholders of a leading string filled in.

use crate::numeric::{parse_float, parse_integer};
use crate::platform::inspect::{Options, inspect, inspect_with, is_builtin_prototype};
use crate::platform::kind::proxy_parts;
use runtime::{Args, Object, Result, Value, ValueExt, Vm};

pub fn format(vm: &Vm, values: &[Value]) -> Result<String> {
    let (mut parts, mut rest) = (Vec::new(), values.iter().copied());
    if let [first, _, ..] = values
        && let Some(template) = first.as_string()
    {
        rest.next();
        parts.push(fill(vm, &template.to_string(), &mut rest)?);
    }
    for value in rest {
        parts.push(value.as_string().map_or_else(|| inspect(vm, value), |text| Ok(text.to_string()))?);
    }
    Ok(parts.join(" "))
}

/// A placeholder for which no value is left stays as it is.
fn fill(vm: &Vm, mut template: &str, values: &mut impl Iterator<Item = Value>) -> Result<String> {
    let mut text = String::new();
    while let Some((before, after)) = template.split_once('%') {
        let (letter, rest) = after.split_at(after.ceil_char_boundary(1));
        text += before;
        match letter {
            "%" => text.push('%'),
            "s" | "d" | "i" | "f" | "j" | "o" | "O" | "c" if let Some(value) = values.next() => {
                text += &substitute(vm, letter, value)?;
            }
            _ => text.extend(["%", letter]),
        }
        template = rest;
    }
    Ok(text + template)
}

fn substitute(vm: &Vm, letter: &str, value: Value) -> Result<String> {
    let number = |number: f64| inspect(vm, number.into());
    match letter {
        "s" if value.is_string() || has_own_text(vm, value)? => Ok(vm.to_string(value)?.to_string()),
        "s" => inspect_with(vm, value, Options { depth: 0.0, ..Options::default() }),
        "d" | "i" | "f" if value.is_symbol() => number(f64::NAN),
        "d" | "i" if value.is_bigint() => inspect(vm, value),
        "d" => number(vm.to_number(value)?),
        "i" => number(parse_integer(vm.to_string(value)?.chars(), 0)),
        "f" => number(parse_float(vm.to_string(value)?.chars())),
        "j" => json(vm, value),
        "o" => {
            inspect_with(vm, value, Options { depth: 4.0, show_hidden: true, show_proxy: true, ..Options::default() })
        }
        "O" => inspect(vm, value),
        // `%c` takes a style, which plain text cannot show.
        _ => Ok(String::new()),
    }
}

/// Whether it is a function, or an object for which the program has written a conversion to text.
fn has_own_text(vm: &Vm, value: Value) -> Result<bool> {
    let target = std::iter::successors(value.as_object(), |&object| Some(proxy_parts(object)??[0])).last();
    let converts = |holder: &Object| {
        [vm.names.to_string, vm.symbols.to_primitive].into_iter().any(|key| vm.stored_property(*holder, key).is_some())
    };
    match std::iter::successors(target, |holder| holder.shape().prototype()).find(converts) {
        Some(holder) if !value.is_callable() => Ok(!is_builtin_prototype(vm, holder)?),
        holder => Ok(holder.is_some()),
    }
}

fn json(vm: &Vm, value: Value) -> Result<String> {
    let args = Args { callee: vm.global(), this: Value::UNDEFINED, new_target: Value::UNDEFINED, values: &[value] };
    match crate::text::stringify(vm, &args).map_err(|thrown| vm.catch(thrown)) {
        Ok(text) => Ok(vm.show(text)),
        Err(Ok(error)) if vm.show(error).starts_with("TypeError: Converting circular") => Ok("[Circular]".into()),
        Err(error) => Err(vm.throw(error?)),
    }
}
