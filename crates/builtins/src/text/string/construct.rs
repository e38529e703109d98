//! The constructor and its static methods.

use runtime::{Args, Chars, Class, Result, StringBuilder, ValueExt, Vm};
use smallvec::SmallVec;

pub fn string(vm: &Vm, args: &Args) -> Result {
    let string = match args[0].as_symbol() {
        _ if args.is_empty() => vm.empty_string(),
        Some(symbol) if args.new_target.is_undefined() => {
            let opened = vm.concat(vm.new_string("Symbol("), symbol.description().unwrap_or(vm.empty_string()))?;
            vm.concat(opened, vm.new_string(")"))?
        }
        _ => vm.to_string(args[0])?,
    };
    if args.new_target.is_undefined() {
        return Ok(string.into());
    }
    Ok(vm.new_object_with_hidden_value(vm.shape_for(args.new_target, Class::String)?, string.into()).into())
}

pub fn from_char_code(vm: &Vm, args: &Args) -> Result {
    if let [code] = *args.values {
        return Ok(vm.character_string(vm.to_int32(code)? as u16).into());
    }
    let mut units = SmallVec::<u16, 16>::with_capacity(args.len());
    for &code in args.values {
        units.push(vm.to_int32(code)? as u16);
    }
    Ok(vm.string_from_chars(Chars::Utf16(&units)).into())
}

pub fn from_code_point(vm: &Vm, args: &Args) -> Result {
    let mut units = SmallVec::<u16, 16>::with_capacity(args.len());
    for &value in args.values {
        let number = vm.to_number(value)?;
        let code_point = number as u32;
        if f64::from(code_point) != number || code_point > char::MAX.into() {
            return Err(vm.range_error(format!("Invalid code point {}", vm.show(value))));
        }
        match char::from_u32(code_point) {
            Some(character) if code_point > 0xFFFF => units.extend(&*character.encode_utf16(&mut [0; 2])),
            _ => units.push(code_point as u16),
        }
    }
    Ok(vm.string_from_chars(Chars::Utf16(&units)).into())
}

pub fn raw(vm: &Vm, args: &Args) -> Result {
    let literals = vm.to_object(vm.get(vm.to_object(args[0])?, vm.names.raw)?)?;
    let (count, mut text, scope) = (vm.length_of(literals)?, StringBuilder::default(), vm.scope());
    for index in 0..count {
        text.push_string(vm.to_string(vm.get_index(literals, index)?)?);
        if index + 1 < count.min(args.len() as u64) {
            text.push_string(vm.to_string(args[index as usize + 1])?);
        }
        if text.is_too_long() {
            break;
        }
        scope.clear();
        vm.poll()?;
    }
    drop(scope);
    Ok(text.finish(vm)?.into())
}
