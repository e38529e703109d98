//! The methods of `ArrayBuffer`.

use super::{Buffer, View, detached, method_name};
use crate::collections::array::like;
use crate::install::{self, incompatible_receiver, require_new, return_this};
use runtime::{Args, Builtin, Class, Record, Result, Value, ValueExt, Vm};

static CONSTRUCTOR: Builtin = Builtin::constructor("ArrayBuffer", 1, construct);

static STATICS: &[Builtin] = &[
    Builtin::function("ArrayBuffer.isView", 1, |_, args| Ok(args[0].as_object().and_then(View::of).is_some().into())),
    Builtin::function("get ArrayBuffer[Symbol.species]", 0, return_this),
];

static METHODS: &[Builtin] = &[
    Builtin::function("get ArrayBuffer.prototype.byteLength", 0, |vm, args| Ok(this(vm, args)?.read().len().into())),
    Builtin::function("ArrayBuffer.prototype.slice", 2, slice),
    Builtin::function("get ArrayBuffer.prototype.maxByteLength", 0, |vm, args| {
        let buffer = this(vm, args)?.read();
        Ok(buffer.max_length.filter(|_| !buffer.is_detached()).unwrap_or(buffer.len()).into())
    }),
    Builtin::function("get ArrayBuffer.prototype.resizable", 0, |vm, args| {
        Ok(this(vm, args)?.read().max_length.is_some().into())
    }),
    Builtin::function("ArrayBuffer.prototype.resize", 1, resize),
    Builtin::function("ArrayBuffer.prototype.transfer", 0, |vm, args| transfer(vm, args, true)),
    Builtin::function("ArrayBuffer.prototype.transferToFixedLength", 0, |vm, args| transfer(vm, args, false)),
    Builtin::function("get ArrayBuffer.prototype.detached", 0, |vm, args| {
        Ok(this(vm, args)?.read().is_detached().into())
    }),
];

const INVALID_LENGTH: &str = "Invalid array buffer length";

pub fn install(vm: &Vm) {
    install::class(vm, Class::ArrayBuffer, &CONSTRUCTOR, STATICS, METHODS);
    install::to_string_tag(vm, vm.prototype(Class::ArrayBuffer), "ArrayBuffer");
}

fn this(vm: &Vm, args: &Args) -> Result<Record<Buffer>> {
    args.this.data().ok_or_else(|| incompatible_receiver(vm, args))
}

fn require_attached(vm: &Vm, args: &Args, buffer: Record<Buffer>) -> Result<Record<Buffer>> {
    if buffer.read().is_detached() { Err(detached(vm, &method_name(args))) } else { Ok(buffer) }
}

fn construct(vm: &Vm, args: &Args) -> Result {
    let new_target = require_new(vm, args)?;
    let length = vm.to_index(args[0])?.ok_or_else(|| vm.range_error(INVALID_LENGTH))?;
    let maximum = if args[1].is_object() { vm.get(args[1], vm.name("maxByteLength"))? } else { Value::UNDEFINED };
    let to_maximum = || {
        let maximum = vm.to_index(maximum)?.filter(|&maximum| maximum >= length);
        maximum.ok_or_else(|| vm.range_error("Invalid array buffer max length"))
    };
    let maximum = (!maximum.is_undefined()).then(to_maximum).transpose()?;
    Ok(Buffer::create_with_shape(vm, vm.shape_for(new_target, Class::ArrayBuffer)?, length, maximum)?.0.into())
}

fn slice(vm: &Vm, args: &Args) -> Result {
    let source = require_attached(vm, args, this(vm, args)?)?;
    let length = source.read().len();
    let range = like::narrow(&like::relative_range(vm, args[0], args[1], length)?);
    let constructor = vm.species_constructor(vm.to_object(args.this)?, vm.constructor(Class::ArrayBuffer))?;
    let result = Value::from(vm.construct(constructor, &[range.len().into()], None)?);
    let target = require_attached(vm, args, this(vm, &Args { this: result, ..*args })?)?;
    if target == source {
        return Err(vm.type_error("ArrayBuffer subclass returned this from species constructor"));
    } else if target.read().len() < range.len() as u64 {
        return Err(vm.type_error("Derived ArrayBuffer constructor created a buffer which was too small"));
    }
    let bytes = require_attached(vm, args, source)?.read().bytes();
    let remaining = bytes.get(range.start..range.end.min(bytes.len())).unwrap_or_default();
    target.read().bytes()[..remaining.len()].copy_from_slice(remaining);
    Ok(result)
}

fn resize(vm: &Vm, args: &Args) -> Result {
    let buffer = this(vm, args)?;
    let maximum = buffer.read().max_length.ok_or_else(|| incompatible_receiver(vm, args))?;
    let invalid = || vm.range_error("ArrayBuffer.prototype.resize: Invalid length parameter");
    let length = vm.to_index(args[0])?.ok_or_else(invalid)?;
    require_attached(vm, args, buffer)?;
    if length > maximum {
        return Err(invalid());
    }
    buffer.write().resize(vm, length).map(|()| Value::UNDEFINED)
}

fn transfer(vm: &Vm, args: &Args, stays_resizable: bool) -> Result {
    let source = this(vm, args)?;
    let length = if args[0].is_undefined() { Some(source.read().len()) } else { vm.to_index(args[0])? };
    let length = length.ok_or_else(|| vm.range_error(INVALID_LENGTH))?;
    let mut source = require_attached(vm, args, source)?.write();
    let maximum = source.max_length.filter(|_| stays_resizable);
    if maximum.is_some_and(|maximum| length > maximum) {
        return Err(vm.range_error(INVALID_LENGTH));
    }
    // The memory changes hands, unless it is too small or mostly wasted.
    let result = match source.memory.filter(|_| (source.len() / 2..=source.len()).contains(&length)) {
        Some(memory) => Buffer::wrap(vm, vm.instance_shape(Class::ArrayBuffer), memory, length as u32, maximum).0,
        None => {
            let ((result, target), kept) = (Buffer::create(vm, length, maximum)?, length.min(source.len()) as usize);
            target.read().bytes()[..kept].copy_from_slice(&source.bytes()[..kept]);
            result
        }
    };
    source.detach(vm);
    Ok(result.into())
}
