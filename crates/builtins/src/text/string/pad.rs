//! The methods that make a string longer.

use super::{this_string, to_integer};
use runtime::{Args, Chars, JsString, Result, Vm};

pub fn concat(vm: &Vm, args: &Args) -> Result {
    let join = |joined, &next| vm.concat(joined, vm.to_string(next)?);
    Ok(args.values.iter().try_fold(this_string(vm, args)?, join)?.into())
}

pub fn repeat(vm: &Vm, args: &Args) -> Result {
    let (string, count) = (this_string(vm, args)?, vm.to_integer(args[0])?);
    if count < 0.0 || count.is_infinite() {
        return Err(vm.range_error(format!("Invalid count value: {}", vm.show(args[0]))));
    }
    Ok(cycle(vm, string, (count * f64::from(string.len())) as u32)?.into())
}

pub fn pad_start(vm: &Vm, args: &Args) -> Result {
    let string = this_string(vm, args)?;
    Ok(vm.concat(padding(vm, args, string)?, string)?.into())
}

pub fn pad_end(vm: &Vm, args: &Args) -> Result {
    let string = this_string(vm, args)?;
    Ok(vm.concat(string, padding(vm, args, string)?)?.into())
}

fn padding(vm: &Vm, args: &Args, string: JsString) -> Result<JsString> {
    let missing = (to_integer(vm, args[0])?.max(0) as u32).saturating_sub(string.len());
    let filler = match args[1] {
        filler if missing == 0 || filler.is_undefined() => vm.character_string(b' '.into()),
        filler => vm.to_string(filler)?,
    };
    cycle(vm, filler, missing)
}

/// The first `length` units of the string repeated without end.
fn cycle(vm: &Vm, string: JsString, length: u32) -> Result<JsString> {
    if length <= string.len() || string.is_empty() {
        return Ok(vm.substring(string, 0, length.min(string.len())));
    } else if length > JsString::MAX_LENGTH {
        return Err(vm.string_too_long());
    }
    // A long result is a rope of doublings, which costs nothing until it is read.
    const LONGEST_COPIED: u32 = 4096;
    const SHORT: usize = 32;
    let copies = length.min(LONGEST_COPIED).div_ceil(string.len()) as usize;
    let copied = (copies * string.len() as usize).min(length as usize);
    let mut block = match string.chars() {
        _ if copies == 1 => string,
        // `repeat` leaves wasm for each doubling.
        Chars::Latin1(units) if copied <= SHORT => {
            let mut short = [0; SHORT];
            short[..copied].iter_mut().zip(units.iter().cycle()).for_each(|(to, &from)| *to = from);
            vm.string_from_chars(Chars::Latin1(&short[..copied]))
        }
        Chars::Latin1(units) => vm.string_from_chars(Chars::Latin1(&units.repeat(copies)[..copied])),
        Chars::Utf16(units) => vm.string_from_chars(Chars::Utf16(&units.repeat(copies)[..copied])),
    };
    let (mut blocks, mut result) = (length / block.len(), vm.substring(block, 0, length % block.len()));
    loop {
        if blocks & 1 == 1 {
            result = vm.concat(block, result)?;
        }
        blocks >>= 1;
        if blocks == 0 {
            return Ok(result);
        }
        block = vm.concat(block, block)?;
    }
}
