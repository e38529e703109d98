//! `RegExp.$1` and the other properties of the constructor that describe the latest match.

use super::world::World;
use runtime::{Args, Builtin, Result, Value, Vm};

macro_rules! accessors {
    ($($($name:literal),+ => $get:expr, $set:expr;)*) => {
        &[$($(
            Builtin::function(concat!("get RegExp.", $name), 0, $get),
            Builtin::function(concat!("set RegExp.", $name), 1, $set),
        )+)*]
    };
}

pub static ACCESSORS: &[Builtin] = accessors! {
    "input", "$_" => input, set_input;
    "lastMatch", "$&" => |vm, _| piece(vm, |captures, _| group(captures, 0)), ignore;
    "lastParen", "$+" => |vm, _| piece(vm, |captures, _| group(captures, (captures.len() / 2 - 1).max(1))), ignore;
    "leftContext", "$`" => |vm, _| piece(vm, |captures, _| (0, captures[0])), ignore;
    "rightContext", "$'" => |vm, _| piece(vm, |captures, length| (captures[1], length)), ignore;
    "$1", "$2", "$3", "$4", "$5", "$6", "$7", "$8", "$9" => numbered_group, ignore;
};

fn input(vm: &Vm, _: &Args) -> Result {
    let world = World::get(vm);
    Ok(world.input.get().unwrap_or(world.subject.get()).into())
}

fn set_input(vm: &Vm, args: &Args) -> Result {
    let (input, world) = (vm.to_string(args[0])?, World::get(vm));
    world.input.set(Some(input));
    world.barrier();
    Ok(Value::UNDEFINED)
}

fn ignore(_: &Vm, _: &Args) -> Result {
    Ok(Value::UNDEFINED)
}

/// The part of the subject that `bounds` picks, given the captures and the subject's length.
fn piece(vm: &Vm, bounds: impl Fn(&[u32], u32) -> (u32, u32)) -> Result {
    let world = World::get(vm);
    let (start, end) = bounds(&world.captures.borrow(), world.subject.get().len());
    Ok(vm.substring(world.subject.get(), start, end).into())
}

/// A group that is missing or unmatched is empty.
fn group(captures: &[u32], index: usize) -> (u32, u32) {
    match captures.get(2 * index..2 * index + 2) {
        Some(&[start, end]) if end != regexp::UNMATCHED => (start, end),
        _ => (0, 0),
    }
}

fn numbered_group(vm: &Vm, args: &Args) -> Result {
    let digit = args.callee.builtin().and_then(|builtin| builtin.name.bytes().last()).unwrap_or(b'0');
    piece(vm, |captures, _| group(captures, usize::from(digit - b'0')))
}
