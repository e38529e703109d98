//! The loop. Each arm handles its instruction's common case, and leaves anything else to [`step`].

use crate::baseline;
use crate::calls::{self, Call};
use crate::frame::Active;
use crate::step::step;
use bytecode::{BinaryOperator as Binary, CompareOperator as Compare, Instruction::*, Register, TypeName};
use contract::{Seen, Types};
use runtime::{
    Address, CallCache, Closure, Context, Gc, Object, PropertyCache, PropertyCell, Result, RootScope, Value, ValueExt,
    Vm, compare_alike, number_operation, smi_operation,
};
use std::cell::Cell;

/// Back edges and calls between two visits to the host.
const FUEL: u32 = 20_000;

#[inline(always)]
fn note(types: &Cell<Types>, seen: Types) {
    types.set(types.get() | seen);
}

#[inline(always)]
fn number_types(a: Value, b: Value) -> Types {
    match (a.is_smi(), b.is_smi()) {
        (true, true) => Types::SMI | Types::DOUBLE_RESULT,
        (false, false) => Types::DOUBLE,
        _ => Types::SMI | Types::DOUBLE,
    }
}

#[inline(always)]
fn arithmetic(operator: Binary, a: Value, b: Value, types: &Cell<Types>) -> Option<Value> {
    if let (Some(a), Some(b)) = (a.as_smi(), b.as_smi())
        && let Some(result) = smi_operation(operator, a, b)
    {
        note(types, Types::SMI);
        return Some(Value::smi(result));
    }
    let (x, y) = (a.as_number()?, b.as_number()?);
    note(types, number_types(a, b));
    Some(match operator {
        Binary::Add | Binary::Sub | Binary::Mul | Binary::Div => number_operation(operator, x, y),
        _ => rare_arithmetic(operator, x, y),
    })
}

#[inline(never)]
fn rare_arithmetic(operator: Binary, a: f64, b: f64) -> Value {
    number_operation(operator, a, b)
}

#[inline(always)]
fn comparison(operator: Compare, a: Value, b: Value, types: &Cell<Types>) -> Option<bool> {
    if let (Some(a), Some(b)) = (a.as_smi(), b.as_smi()) {
        note(types, Types::SMI);
        Some(compare_alike(operator, a, b))
    } else if let (Some(x), Some(y)) = (a.as_number(), b.as_number()) {
        note(types, number_types(a, b));
        Some(compare_alike(operator, x, y))
    } else if operator == Compare::StrictEqual || (operator == Compare::Equal && a.tag() == b.tag()) {
        Some(identity(a, b, types))
    } else {
        None
    }
}

#[inline(never)]
fn identity(a: Value, b: Value, types: &Cell<Types>) -> bool {
    note(types, Types::of(a) | Types::of(b));
    runtime::strict_equals(a, b)
}

/// The object and index of an element access that its site has seen the like of.
#[inline(always)]
fn known_element(cache: &PropertyCache, object: Value, key: Value) -> Option<(Object, usize)> {
    let (object, index) = (object.as_object()?, key.as_smi()?);
    cache.knows_elements_of(object.shape()).then_some((object, index as u32 as usize))
}

#[inline(always)]
fn load_element(vm: &Vm, object: Object, index: usize) -> Option<Value> {
    match object.elements() {
        Some(elements) => elements.get(index).copied().filter(|value| !value.is_hole()),
        None => load_typed(vm, object, index as u32),
    }
}

#[inline(never)]
fn load_typed(vm: &Vm, object: Object, index: u32) -> Option<Value> {
    object.is_typed_array().then(|| object.typed_element(vm, index))?
}

#[inline(always)]
fn store_element(vm: &Vm, cache: &PropertyCache, object: Object, index: usize, value: Value) -> Option<()> {
    match object.elements_mut().and_then(|elements| elements.get_mut(index)).filter(|old| !old.is_hole()) {
        Some(element) => *element = object.elements_kind().encode(value)?,
        None => store_new_element(vm, cache, object, index as u32, value)?,
    }
    if value.is_cell() {
        object.barrier();
    }
    Some(())
}

/// Fills a hole, appends within the capacity, or writes to a typed array.
#[inline(never)]
fn store_new_element(vm: &Vm, cache: &PropertyCache, object: Object, index: u32, value: Value) -> Option<()> {
    if object.is_typed_array() {
        return (index < object.length() && object.set_typed_element(index, value)).then_some(());
    }
    let value =
        object.elements_kind().encode(value).filter(|_| object.is_array() && vm.inherits_no_elements(object))?;
    if index == object.length() && index < object.storage().capacity() {
        cache.note(Seen::APPEND);
        object.set_length_unchecked(index + 1);
    } else {
        cache.note((index < object.length()).then_some(Seen::HOLE)?);
    }
    object.elements_mut()?[index as usize] = value;
    Some(())
}

#[inline(always)]
fn cached_cell(slot: &Cell<u32>) -> Option<PropertyCell> {
    (slot.get() > contract::UNCACHEABLE_GLOBAL.0).then(|| PropertyCell::at(Address(slot.get())))
}

/// Runs the newest frame and those that it calls. Gives the entry frame's result, or nothing once the fuel is spent.
///
/// With `SINGLE` it stops after one instruction, or after pushing a frame for it.
#[inline(never)]
pub fn run<const SINGLE: bool>(vm: &Vm, scope: &RootScope) -> Result<Option<Value>> {
    let mut frame = Active::current(vm);
    let mut pc = frame.pc();
    let mut fuel = FUEL;

    'dispatch: loop {
        // An arm ends in one of these. An attempt that gives `None` falls out of the match, to the slow path.
        macro_rules! go {
            ($pc:expr) => {{
                pc = $pc;
                if SINGLE {
                    frame.set_pc(pc);
                    return Ok(None);
                }
                continue 'dispatch;
            }};
        }
        macro_rules! next {
            ($effect:expr) => {{
                let () = $effect;
                go!(pc.wrapping_add(1))
            }};
        }
        macro_rules! attempt {
            ($dst:ident = $attempt:expr) => {
                if let Some(value) = $attempt {
                    next!(frame.set($dst, value))
                }
            };
        }
        macro_rules! branch {
            ($condition:expr, $when:ident, $target:ident) => {
                go!(if $condition == $when {
                    frame.code().instructions.wrapping_add($target.index())
                } else {
                    pc.wrapping_add(1)
                })
            };
        }
        macro_rules! binary {
            ($operator:ident, $dst:ident, $lhs:ident, $rhs:expr, $slot:ident) => {
                attempt!($dst = arithmetic(Binary::$operator, frame.get($lhs), $rhs, frame.feedback($slot)))
            };
        }
        macro_rules! compare_and_branch {
            ($operator:ident, $when:ident, $lhs:ident, $rhs:expr, $target:ident, $slot:ident) => {
                if let Some(outcome) = comparison(Compare::$operator, frame.get($lhs), $rhs, frame.feedback($slot)) {
                    branch!(outcome, $when, $target)
                }
            };
        }
        let get = move |register: Register| frame.get(register);
        let context = move |register, depth| Context::at(get(register).address()).ancestor(depth);
        let plan = move |slot, object| frame.feedback::<PropertyCache>(slot).find(vm.shape_of(object)?);

        let pending_call = 'instruction: {
            // SAFETY: `pc` is an instruction of the frame's function.
            match *unsafe { &*pc } {
                Move { dst, src } => next!(frame.set(dst, get(src))),
                LoadUndefined { dst } => next!(frame.set(dst, Value::UNDEFINED)),
                LoadNull { dst } => next!(frame.set(dst, Value::NULL)),
                LoadHole { dst } => next!(frame.set(dst, Value::HOLE)),
                LoadBoolean { value, dst } => next!(frame.set(dst, value)),
                LoadSmi { dst, value } => next!(frame.set(dst, value)),
                LoadConstant { dst, constant } => next!(frame.set(dst, frame.constant(constant))),

                LoadGlobal { dst, slot, .. } | LoadInternal { dst, slot, .. } => {
                    attempt!(dst = cached_cell(frame.feedback(slot)).map(PropertyCell::value).filter(|v| !v.is_hole()));
                }
                StoreGlobal { value, slot, .. } => {
                    if cached_cell(frame.feedback(slot)).is_some_and(|cell| cell.try_set(get(value))) {
                        next!(())
                    }
                }
                LoadContextSlot { dst, context: start, depth, index, .. } => {
                    next!(frame.set(dst, context(start, depth).get(index)))
                }
                StoreContextSlot { value, context: start, depth, index } => {
                    next!(context(start, depth).set(index, get(value)))
                }
                ThrowIfHole { value, .. } if !get(value).is_hole() => next!(()),

                Add { dst, lhs, rhs, slot } => binary!(Add, dst, lhs, get(rhs), slot),
                Sub { dst, lhs, rhs, slot } => binary!(Sub, dst, lhs, get(rhs), slot),
                Mul { dst, lhs, rhs, slot } => binary!(Mul, dst, lhs, get(rhs), slot),
                Div { dst, lhs, rhs, slot } => binary!(Div, dst, lhs, get(rhs), slot),
                Mod { dst, lhs, rhs, slot } => binary!(Mod, dst, lhs, get(rhs), slot),
                BitwiseAnd { dst, lhs, rhs, slot } => binary!(BitwiseAnd, dst, lhs, get(rhs), slot),
                BitwiseOr { dst, lhs, rhs, slot } => binary!(BitwiseOr, dst, lhs, get(rhs), slot),
                BitwiseXor { dst, lhs, rhs, slot } => binary!(BitwiseXor, dst, lhs, get(rhs), slot),
                ShiftLeft { dst, lhs, rhs, slot } => binary!(ShiftLeft, dst, lhs, get(rhs), slot),
                ShiftRight { dst, lhs, rhs, slot } => binary!(ShiftRight, dst, lhs, get(rhs), slot),
                ShiftRightLogical { dst, lhs, rhs, slot } => binary!(ShiftRightLogical, dst, lhs, get(rhs), slot),
                AddSmi { dst, lhs, rhs, slot } => binary!(Add, dst, lhs, rhs.into(), slot),
                SubSmi { dst, lhs, rhs, slot } => binary!(Sub, dst, lhs, rhs.into(), slot),
                MulSmi { dst, lhs, rhs, slot } => binary!(Mul, dst, lhs, rhs.into(), slot),
                BitwiseAndSmi { dst, lhs, rhs, slot } => binary!(BitwiseAnd, dst, lhs, rhs.into(), slot),
                BitwiseOrSmi { dst, lhs, rhs, slot } => binary!(BitwiseOr, dst, lhs, rhs.into(), slot),
                ShiftLeftSmi { dst, lhs, rhs, slot } => binary!(ShiftLeft, dst, lhs, rhs.into(), slot),
                ShiftRightSmi { dst, lhs, rhs, slot } => binary!(ShiftRight, dst, lhs, rhs.into(), slot),
                ShiftRightLogicalSmi { dst, lhs, rhs, slot } => binary!(ShiftRightLogical, dst, lhs, rhs.into(), slot),
                Inc { dst, src, slot } => binary!(Add, dst, src, Value::smi(1), slot),
                Dec { dst, src, slot } => binary!(Sub, dst, src, Value::smi(1), slot),
                ToNumber { dst, src, slot } | ToNumeric { dst, src, slot } if get(src).is_number() => {
                    note(frame.feedback(slot), Types::of(get(src)));
                    next!(frame.set(dst, get(src)))
                }
                CoerceThis { dst, src } if get(src).is_object() => next!(frame.set(dst, get(src))),
                ToPropertyKey { dst, src } if !get(src).is_object() => next!(frame.set(dst, get(src))),
                LogicalNot { dst, src } => next!(frame.set(dst, !get(src).is_truthy())),
                TestStrictEqual { dst, lhs, rhs, slot } => {
                    next!(frame.set(dst, identity(get(lhs), get(rhs), frame.feedback(slot))))
                }

                Jump { target } => go!(frame.code().instructions.wrapping_add(target.index())),
                JumpLoop { target } if !SINGLE => {
                    let (header, budget) =
                        (frame.code().instructions.wrapping_add(target.index()), &frame.info().budget);
                    let left = budget.get().saturating_sub(((pc.addr() - header.addr()) / 16) as i32 + 1);
                    budget.set(left);
                    fuel = fuel.saturating_sub(1);
                    if left >= 0 && fuel != 0 && !vm.is_interrupted() && frame.info().tiering.body.get().is_none() {
                        go!(header)
                    }
                }
                JumpIfTruthy { when, value, target } => branch!(get(value).is_truthy(), when, target),
                JumpIfUndefined { when, value, target } => branch!(get(value).is_undefined(), when, target),
                JumpIfNull { when, value, target } => branch!(get(value).is_null(), when, target),
                JumpIfNullish { when, value, target } => branch!(get(value).is_nullish(), when, target),
                JumpIfHole { when, value, target } => branch!(get(value).is_hole(), when, target),
                JumpIfObject { when, value, target } => branch!(get(value).is_object(), when, target),
                JumpIfTypeOf { when, value, type_name, target } => {
                    branch!((get(value).type_name() == TypeName::ALL[usize::from(type_name) % 8]), when, target)
                }
                JumpIfEqual { when, lhs, rhs, target, slot } => {
                    compare_and_branch!(Equal, when, lhs, get(rhs), target, slot)
                }
                JumpIfStrictEqual { when, lhs, rhs, target, slot } => {
                    compare_and_branch!(StrictEqual, when, lhs, get(rhs), target, slot)
                }
                JumpIfStrictEqualSmi { when, lhs, rhs, target, slot } => {
                    compare_and_branch!(StrictEqual, when, lhs, rhs.into(), target, slot)
                }
                JumpIfLess { when, lhs, rhs, target, slot } => {
                    compare_and_branch!(Less, when, lhs, get(rhs), target, slot)
                }
                JumpIfLessOrEqual { when, lhs, rhs, target, slot } => {
                    compare_and_branch!(LessOrEqual, when, lhs, get(rhs), target, slot)
                }
                JumpIfGreater { when, lhs, rhs, target, slot } => {
                    compare_and_branch!(Greater, when, lhs, get(rhs), target, slot)
                }
                JumpIfGreaterOrEqual { when, lhs, rhs, target, slot } => {
                    compare_and_branch!(GreaterOrEqual, when, lhs, get(rhs), target, slot)
                }

                GetNamedProperty { dst, object, name, slot } => {
                    let (cache, object) = (frame.feedback::<PropertyCache>(slot), get(object));
                    let known = match cache.is_megamorphic() {
                        true => {
                            vm.shape_of(object).and_then(|shape| vm.shared_cache.loads.find(shape, frame.name(name)))
                        }
                        false => plan(slot, object),
                    };
                    attempt!(dst = known.and_then(|plan| vm.try_load(&plan, object)));
                }
                SetNamedProperty { object, value, slot, .. } | DefineNamedProperty { object, value, slot, .. } => {
                    if let Some(target) = get(object).as_object()
                        && plan(slot, target.into()).is_some_and(|plan| vm.try_store(&plan, target, get(value)))
                    {
                        next!(())
                    }
                }
                GetKeyedProperty { dst, object, key, slot } => {
                    let element = known_element(frame.feedback(slot), get(object), get(key));
                    attempt!(dst = element.and_then(|(object, index)| load_element(vm, object, index)));
                }
                SetKeyedProperty { object, key, value, slot, .. } => {
                    let cache = frame.feedback(slot);
                    if let Some((object, index)) = known_element(cache, get(object), get(key))
                        && store_element(vm, cache, object, index, get(value)).is_some()
                    {
                        next!(())
                    }
                }
                CreateClosure { dst, context, function } => {
                    frame.set_pc(pc);
                    next!(
                        frame.set(
                            dst,
                            Closure::new(vm, Gc::at(frame.constant(function).address()), get(context).address())
                        )
                    )
                }

                CallProperty { dst, callee, receiver, arguments, slot } => {
                    break 'instruction Some((
                        get(callee),
                        Call::plain(get(receiver), frame.list(arguments), dst),
                        slot,
                    ));
                }
                CallUndefinedReceiver { dst, callee, arguments, slot } => {
                    break 'instruction Some((
                        get(callee),
                        Call::plain(Value::UNDEFINED, frame.list(arguments), dst),
                        slot,
                    ));
                }
                Return { value } if !SINGLE => {
                    let value = get(value);
                    frame.set_pc(pc);
                    let Some(caller) = calls::leave(vm, frame, value) else { return Ok(Some(value)) };
                    frame = caller;
                    go!(frame.pc())
                }
                _ => {}
            }
            None
        };

        frame.set_pc(pc);
        if let Some((callee, call, slot)) = pending_call {
            fuel = fuel.saturating_sub(1);
            if !SINGLE
                && let Some(closure) = callee.as_closure()
                && let Some(code) = closure.info().get().code()
                && closure.info().budget.get() >= 0
                && closure.info().tiering.entry.get().is_none()
                && closure.info().tiering.body.get().is_none()
                && !vm.is_interrupted()
                && fuel != 0
            {
                frame.feedback::<CallCache>(slot).record(frame.info(), closure.object());
                frame = calls::push_frame(vm, closure, code, &call)?;
                go!(code.instructions)
            }
            calls::call(vm, frame, callee, &{ call }, frame.feedback(slot))?;
        } else if let Some(result) = step(vm, frame)? {
            return Ok(Some(result));
        }
        scope.clear();
        if SINGLE || fuel == 0 {
            return Ok(None);
        } else if let Some(result) = baseline::take_over(vm)? {
            return Ok(Some(result));
        }
        frame = Active::current(vm);
        pc = frame.pc();
    }
}
