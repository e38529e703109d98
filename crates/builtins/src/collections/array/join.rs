//! Arrays and typed arrays as text.

use super::like;
use runtime::{Args, Chars, JsString, Object, Result, StringBuilder, Value, ValueExt, Vm, impl_trace};

/// The arrays that are being joined. As in V8, one that contains itself stands for the empty string there.
#[derive(Default)]
struct Joining(Vec<Object>);

impl_trace!(Joining { 0 });

pub fn join(vm: &Vm, args: &Args) -> Result {
    let (object, length) = like::receiver(vm, args)?;
    join_elements(vm, object, length, args[0])
}

pub fn join_elements(vm: &Vm, object: Object, length: u64, separator: Value) -> Result {
    let separator = if separator.is_undefined() { comma(vm) } else { vm.to_string(separator)? };
    match like::readable_elements(vm, object, length) {
        Some(elements) if elements.iter().all(|element| element.is_string() || element.is_smi()) => {
            join_simple(vm, elements, separator)
        }
        _ => join_with(vm, object, length, separator, &mut |text, element| {
            text.push_string(vm.to_string(element)?);
            Ok(())
        }),
    }
}

/// Strings and small integers run no JavaScript, and contain no array.
fn join_simple(vm: &Vm, elements: &[Value], separator: JsString) -> Result {
    let size = |element: &Value| u64::from(element.as_string().map_or(1, JsString::len) + separator.len());
    let shortest = elements.iter().map(size).sum::<u64>().saturating_sub(separator.len().into());
    if shortest > JsString::MAX_LENGTH.into() {
        return Err(vm.string_too_long());
    }
    let mut text = StringBuilder::with_capacity(shortest as usize + 16);
    for (index, &element) in elements.iter().enumerate() {
        if index != 0 {
            push_separator(&mut text, separator);
        }
        match element.as_smi() {
            Some(integer) => text.push_chars(Chars::Latin1(itoa::Buffer::new().format(integer).as_bytes())),
            None => text.push_string(JsString::at(element.address())),
        }
    }
    Ok(text.finish(vm)?.into())
}

#[inline]
fn push_separator(text: &mut StringBuilder, separator: JsString) {
    match separator.len() {
        0 => {}
        1 => text.push(separator.chars().at(0)),
        _ => text.push_string(separator),
    }
}

pub fn to_locale_string(vm: &Vm, args: &Args) -> Result {
    let (object, length) = like::receiver(vm, args)?;
    join_localized(vm, args, object, length)
}

pub fn join_localized(vm: &Vm, args: &Args, object: Object, length: u64) -> Result {
    let method = vm.root(vm.name("toLocaleString"));
    join_with(vm, object, length, comma(vm), &mut |text, element| {
        text.push_string(vm.to_string(vm.invoke(element, method, &[args[0], args[1]])?)?);
        Ok(())
    })
}

pub fn to_string(vm: &Vm, args: &Args) -> Result {
    let object = vm.to_object(args.this)?;
    let join = vm.get(object, vm.names.join)?;
    vm.call(if join.is_callable() { join } else { vm.internal("objectToString").unwrap_or_default() }, object, &[])
}

fn comma(vm: &Vm) -> JsString {
    vm.character_string(b','.into())
}

type Writer<'a> = &'a mut dyn FnMut(&mut StringBuilder, Value) -> Result<()>;

fn join_with(vm: &Vm, object: Object, length: u64, separator: JsString, write: Writer) -> Result {
    let joining = vm.state::<Joining>();
    if joining.read().0.contains(&object) {
        return Ok(vm.empty_string().into());
    } else if length.saturating_sub(1).saturating_mul(separator.len().into()) > JsString::MAX_LENGTH.into() {
        return Err(vm.string_too_long());
    }
    joining.write().0.push(object);
    let mut text = StringBuilder::with_capacity(length.min(1 << 16) as usize * 8);
    let outcome = like::find(vm, 0..length, &mut |index| {
        if index != 0 {
            push_separator(&mut text, separator);
        }
        let element = vm.get_index(object, index)?;
        if !element.is_nullish() {
            write(&mut text, element)?;
        }
        Ok(text.is_too_long())
    });
    joining.write().0.pop();
    outcome?;
    Ok(text.finish(vm)?.into())
}
