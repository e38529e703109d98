//! `DataView`.

use super::{Buffer, View, bad_offset, detached, method_name, out_of_bounds};
use crate::install::{self, incompatible_receiver, require_new};
use runtime::{Args, Builtin, Class, ElementsKind, Gc, Object, Result, Shape, Value, ValueExt, Vm};

static CONSTRUCTOR: Builtin = Builtin::constructor("DataView", 1, construct);

macro_rules! methods {
    ($($kind:ident),*) => {
        &[
            Builtin::function("get DataView.prototype.buffer", 0, |vm, args| {
                this(vm, args)?;
                Ok(View::buffer_of(vm, vm.to_object(args.this)?).map_or(Value::UNDEFINED, Value::from))
            }),
            Builtin::function("get DataView.prototype.byteLength", 0, |vm, args| {
                Ok(bytes(vm, args, this(vm, args)?)?.len().into())
            }),
            Builtin::function("get DataView.prototype.byteOffset", 0, |vm, args| {
                let view = this(vm, args)?;
                bytes(vm, args, view).map(|_| view.offset.into())
            }),
            $(
                Builtin::function(concat!("DataView.prototype.get", stringify!($kind)), 1, |vm, args| {
                    get(vm, args, ElementsKind::$kind)
                })
                .with_shortcut(|vm, this, offset, order, _| try_get(vm, this, ElementsKind::$kind, offset, order)),
                Builtin::function(concat!("DataView.prototype.set", stringify!($kind)), 2, |vm, args| {
                    set(vm, args, ElementsKind::$kind)
                })
                .with_shortcut(|_, this, offset, value, order| {
                    try_set(this, ElementsKind::$kind, offset, value, order)
                }),
            )*
        ]
    };
}

static METHODS: &[Builtin] =
    methods!(Int8, Uint8, Int16, Uint16, Int32, Uint32, Float16, Float32, Float64, BigInt64, BigUint64);

const OUTSIDE: &str = "Offset is outside the bounds of the DataView";

pub fn install(vm: &Vm) {
    install::class(vm, Class::DataView, &CONSTRUCTOR, &[], METHODS);
    install::to_string_tag(vm, vm.prototype(Class::DataView), "DataView");
}

fn construct(vm: &Vm, args: &Args) -> Result {
    let new_target = require_new(vm, args)?;
    let complaint = || vm.type_error("First argument to DataView constructor must be an ArrayBuffer");
    let (object, buffer) = args[0].as_object().zip(args[0].data::<Buffer>()).ok_or_else(complaint)?;
    let offset = vm.to_index(args[1])?.ok_or_else(|| bad_offset(vm, &vm.show(args[1])))?;
    // Each conversion can run code that shrinks or detaches the buffer.
    let room = || match buffer.read().len().checked_sub(offset) {
        _ if buffer.read().is_detached() => Err(detached(vm, "DataView constructor")),
        room => room.ok_or_else(|| bad_offset(vm, &offset.to_string())),
    };
    let within = |length: Option<u64>, room| {
        let complaint = || vm.range_error(format!("Invalid DataView length {}", vm.show(args[2])));
        length.filter(|&length| length <= room).ok_or_else(complaint)
    };
    let room_at_first = room()?;
    let length = match args[2].is_undefined() {
        true => buffer.read().max_length.is_none().then_some(room_at_first),
        false => Some(within(vm.to_index(args[2])?, room_at_first)?),
    };
    let shape = vm.shape_for(new_target, Class::DataView)?;
    within(length.or(Some(0)), room()?)?;
    Ok(on_buffer(vm, shape, object, offset as u32, length.map(|length| length as u32)).into())
}

/// The offset and the length, in bytes, are within the buffer.
pub fn on_buffer(vm: &Vm, shape: Shape, buffer: Object, offset: u32, fixed_length: Option<u32>) -> Object {
    vm.new_object_with_hidden_value(shape, View::new(vm, buffer, offset, fixed_length).into())
}

#[inline]
fn view_of(value: Value) -> Option<Gc<View>> {
    Gc::from_value(value.as_object()?.hidden_value()?)
}

fn this(vm: &Vm, args: &Args) -> Result<Gc<View>> {
    view_of(args.this).ok_or_else(|| incompatible_receiver(vm, args))
}

fn bytes<'a>(vm: &Vm, args: &Args, view: Gc<View>) -> Result<&'a mut [u8]> {
    view.bytes().ok_or_else(|| out_of_bounds(vm, &method_name(args)))
}

fn get(vm: &Vm, args: &Args, kind: ElementsKind) -> Result {
    let (view, offset) = (this(vm, args)?, to_offset(vm, args[0])?);
    bytes(vm, args, view)?;
    try_get(vm, args.this, kind, offset, args[1]).ok_or_else(|| vm.range_error(OUTSIDE))
}

fn set(vm: &Vm, args: &Args, kind: ElementsKind) -> Result {
    let (view, offset, value) = (this(vm, args)?, to_offset(vm, args[0])?, vm.to_typed_value(kind, args[1])?);
    bytes(vm, args, view)?;
    try_set(args.this, kind, offset, value, args[2]).ok_or_else(|| vm.range_error(OUTSIDE))
}

fn to_offset(vm: &Vm, value: Value) -> Result {
    vm.to_index(value)?.map(Value::from).ok_or_else(|| vm.range_error(OUTSIDE))
}

/// Nothing unless the offset is a small integer, and the element is in bounds.
#[inline(always)]
fn element<'a>(this: Value, kind: ElementsKind, offset: Value) -> Option<&'a mut [u8]> {
    view_of(this)?.bytes()?.get_mut(offset.as_smi()? as usize..)?.get_mut(..kind.size() as usize)
}

/// Converts an element's bits between the order that an argument asks for and little-endian.
#[inline(always)]
fn reorder(bits: u64, kind: ElementsKind, is_little_endian: Value) -> u64 {
    if is_little_endian.is_truthy() { bits } else { bits.swap_bytes() >> (64 - 8 * kind.size()) }
}

#[inline(never)]
fn try_get(vm: &Vm, this: Value, kind: ElementsKind, offset: Value, is_little_endian: Value) -> Option<Value> {
    let bits = element(this, kind, offset)?.iter().rfold(0, |bits, &byte| bits << 8 | u64::from(byte));
    Some(runtime::decode_typed(vm, kind, reorder(bits, kind, is_little_endian)))
}

#[inline(never)]
fn try_set(this: Value, kind: ElementsKind, offset: Value, value: Value, is_little_endian: Value) -> Option<Value> {
    let is_converted = if kind.is_bigint() { value.is_bigint() } else { value.is_number() };
    let mut bits = reorder(runtime::encode_typed(kind, is_converted.then_some(value)?), kind, is_little_endian);
    for byte in element(this, kind, offset)? {
        (*byte, bits) = (bits as u8, bits >> 8);
    }
    Some(Value::UNDEFINED)
}
