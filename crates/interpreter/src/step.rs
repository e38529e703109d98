//! The whole meaning of each instruction that the loop does not always finish by itself.

use crate::calls::{self, Call};
use crate::frame::Active;
use bytecode::{BinaryOperator, FeedbackSlot, Instruction::*, Offset, Outcome, Register, Rhs, UnaryOperator};
use contract::Types;
use runtime::{Access, CallCache, Context, Coroutine, Hint, Link, Object, Result, StoreMode, Value, ValueExt, Vm};
use std::cell::Cell;

/// Runs the frame's instruction, and leaves the newest frame ready for the next. Gives the entry frame's result if
/// that frame ends here.
#[inline(never)]
pub fn step(vm: &Vm, frame: Active) -> Result<Option<Value>> {
    let get = |register| frame.get(register);
    let context = |register| Context::at(get(register).address());
    let object = |register| Object::at(get(register).address());
    match *frame.instruction() {
        LoadGlobal { inside_typeof, dst, name, slot } => {
            frame.set(dst, vm.load_global(frame.feedback(slot), frame.name(name), inside_typeof)?);
        }
        StoreGlobal { strict, value, name, slot } => {
            vm.store_global(frame.feedback(slot), frame.name(name), get(value), strict)?;
        }
        InitializeGlobal { value, name } => vm.initialize_global(frame.name(name), get(value)),
        LoadInternal { dst, name, slot } => {
            frame.set(dst, vm.load_internal(frame.feedback(slot), frame.info().script, frame.name(name))?);
        }
        CreateContext { dst, parent, length } => frame.set(dst, Context::new(vm, get(parent).address(), length)),
        CloneContext { dst, context: source } => {
            frame.set(dst, Context::from_values(vm, context(source).parent(), context(source).values()));
        }
        ThrowIfHole { name, .. } => return Err(vm.not_initialized(frame.name(name))),

        ToPropertyKey { dst, src } => frame.set(dst, vm.to_primitive(get(src), Hint::String)?),
        CoerceThis { dst, src } => frame.set(dst, vm.coerce_this(get(src))?),
        TypeOf { dst, src } => frame.set(dst, vm.type_of(get(src))),
        TestInstanceOf { dst, value, constructor, slot } => {
            let cache = frame.feedback::<CallCache>(slot);
            get(constructor).as_object().inspect(|&constructor| cache.record(frame.info(), constructor));
            frame.set(dst, vm.instance_of(get(value), get(constructor))?);
        }
        TestIn { dst, key, object, slot } => frame.set(dst, vm.has_keyed(frame.feedback(slot), get(key), get(object))?),

        JumpLoop { target } => return back_edge(vm, frame, target),
        JumpIfPlainArray { when, value, target, slot } => {
            return branch(frame, (vm.test_plain_array(frame.feedback(slot), get(value)) == when).then_some(target));
        }
        Switch { value, table } => {
            let table = &frame.code().bytecode.jump_tables[table as usize];
            let index = get(value).as_number().map(|number| number - f64::from(table.first));
            let is_exact =
                |index: &f64| Some(*index as usize as f64 + f64::from(table.first)) == get(value).as_number();
            return branch(frame, index.filter(is_exact).and_then(|index| table.targets.get(index as usize).copied()));
        }

        GetNamedProperty { dst, object, name, slot } => {
            let access = vm.load_named(frame.feedback(slot), get(object), frame.name(name))?;
            return finish_load(vm, frame, access, object, dst);
        }
        GetKeyedProperty { dst, object, key, slot } => {
            return finish_load(vm, frame, vm.load_keyed(frame.feedback(slot), get(object), get(key))?, object, dst);
        }
        GetSuperProperty { dst, object, receiver, name, slot } => {
            let access = vm.load_super(frame.feedback(slot), get(object), frame.name(name), get(receiver))?;
            return finish_load(vm, frame, access, receiver, dst);
        }
        SetNamedProperty { strict, object, value, name, slot } => {
            let mode = StoreMode::assignment(strict);
            let access = vm.store_named(frame.feedback(slot), get(object), frame.name(name), get(value), mode)?;
            return finish_store(vm, frame, access, object, value);
        }
        SetKeyedProperty { strict, object, key, value, slot } => {
            let mode = StoreMode::assignment(strict);
            let access = vm.store_keyed(frame.feedback(slot), get(object), get(key), get(value), mode)?;
            return finish_store(vm, frame, access, object, value);
        }
        DefineNamedProperty { object, value, name, slot } => {
            vm.store_named(frame.feedback(slot), get(object), frame.name(name), get(value), StoreMode::Define)?;
        }
        DefineKeyedProperty { object, key, value, slot } => {
            vm.store_keyed(frame.feedback(slot), get(object), get(key), get(value), StoreMode::Define)?;
        }
        DeleteProperty { strict, dst, object, key } => {
            frame.set(dst, vm.delete_property(get(object), get(key), strict)?)
        }
        GetPrototype { dst, object: source } => {
            frame.set(dst, object(source).shape().prototype().map_or(Value::NULL, Value::from));
        }

        CreateObjectLiteral { dst, values, keys, slot } => {
            let keys = Context::at(frame.constant(keys).address());
            frame.set(dst, vm.create_object_literal(frame.feedback(slot), keys, frame.list(values)));
        }
        CreateArrayLiteral { dst, values, slot } => {
            frame.set(dst, vm.create_array_literal(frame.feedback(slot), frame.list(values)));
        }
        CreateConstantArray { dst, values, slot } => {
            let values = Object::at(frame.constant(values).address()).elements().unwrap_or_default();
            frame.set(dst, vm.create_array_literal(frame.feedback(slot), values));
        }
        AppendElement { array, value } => vm.append(object(array), get(value)),
        CreateArguments { strict, dst } => {
            frame.set(dst, vm.new_arguments(strict, get(Register::CALLEE), &calls::arguments_of(frame)));
        }
        CreateRestParameter { dst, first } => {
            frame.set(dst, vm.new_rest_array(calls::arguments_of(frame).get(first.into()..).unwrap_or_default()));
        }

        CallWithSpread { dst, callee, receiver, array, slot } => {
            let arguments = vm.arguments_from(get(array))?;
            let call = Call::plain(get(receiver), &arguments, dst);
            return calls::call(vm, frame, get(callee), &call, frame.feedback(slot)).map(|()| None);
        }
        Construct { dst, callee, new_target, arguments, slot } => {
            return construct(vm, frame, [dst, callee, new_target], frame.list(arguments), slot);
        }
        ConstructWithSpread { dst, callee, new_target, array, slot } => {
            return construct(vm, frame, [dst, callee, new_target], &vm.arguments_from(get(array))?, slot);
        }
        Throw { value } => return Err(vm.throw(get(value))),

        ForInPrepare { dst, object } => frame.set(dst, vm.for_in_keys(get(object))?),
        ForInNext { dst, object, keys, index } => {
            let (key, next) = vm.for_in_next(get(object), context(keys), vm.to_uint32(get(index))?)?;
            frame.set(index, next);
            frame.set(dst, key);
        }

        CreateCoroutine { dst } => frame.set(dst, Coroutine::new(vm, frame.code().register_count.into())),
        Suspend { coroutine, value, .. } => {
            Coroutine::at(get(coroutine).address()).suspend(frame.offset(), frame.header().values());
            return Ok(finish(vm, frame, get(value)));
        }
        Resume { dst, coroutine, value, mode } => {
            let coroutine = Coroutine::at(get(coroutine).address());
            return calls::push_coroutine(vm, coroutine, get(value), get(mode), dst, Link::Call).map(|()| None);
        }
        _ => return operator(vm, frame),
    }
    frame.advance();
    Ok(None)
}

fn operator(vm: &Vm, frame: Active) -> Result<Option<Value>> {
    let operands = |lhs, rhs, slot| {
        let (lhs, rhs) = (
            frame.get(lhs),
            match rhs {
                Rhs::Register(register) => frame.get(register),
                Rhs::Smi(value) => Value::smi(value),
            },
        );
        note(frame, slot, Types::of(lhs) | Types::of(rhs));
        (lhs, rhs)
    };
    let instruction = frame.instruction();
    let (dst, slot, result) = if let Some(binary) = instruction.as_binary() {
        let (lhs, rhs) = operands(binary.lhs, binary.rhs, binary.slot);
        if binary.operator == BinaryOperator::Add
            && (lhs.is_object() || rhs.is_object())
            && !vm.stack.has_room_for_code()
        {
            return convert_in_javascript(vm, frame, "addObjects", &[lhs, rhs], binary.dst);
        }
        (binary.dst, binary.slot, vm.binary_operation(binary.operator, lhs, rhs)?)
    } else if let Some(unary) = instruction.as_unary() {
        let (value, _) = operands(unary.src, Rhs::Register(unary.src), unary.slot);
        if value.is_object() && !vm.stack.has_room_for_code() {
            match unary.operator {
                UnaryOperator::ToString => {
                    return convert_in_javascript(vm, frame, "objectToText", &[value], unary.dst);
                }
                UnaryOperator::ToNumber => {
                    return convert_in_javascript(vm, frame, "objectToNumber", &[value], unary.dst);
                }
                _ => {}
            }
        }
        (unary.dst, unary.slot, vm.unary_operation(unary.operator, value)?)
    } else {
        let comparison = instruction.as_comparison().expect("the loop finishes every other instruction");
        let (lhs, rhs) = operands(comparison.lhs, comparison.rhs, comparison.slot);
        let result = vm.compare(comparison.operator, lhs, rhs)?;
        match comparison.outcome {
            Outcome::Store(dst) => (dst, comparison.slot, result.into()),
            Outcome::Jump { when, target } => return branch(frame, (result == when).then_some(target)),
        }
    };
    if result.is_double() {
        note(frame, slot, Types::DOUBLE_RESULT);
    }
    frame.set(dst, result);
    branch(frame, None)
}

/// Runs an operator as a call, so that a conversion that recurses uses no more of the host's stack.
#[cold]
fn convert_in_javascript(
    vm: &Vm,
    frame: Active,
    name: &str,
    operands: &[Value],
    dst: Register,
) -> Result<Option<Value>> {
    let function = vm.internal(name).and_then(Value::as_object).expect("the standard library defines it");
    calls::enter(vm, frame, function, &Call::plain(Value::UNDEFINED, operands, dst), None).map(|()| None)
}

fn note(frame: Active, slot: FeedbackSlot, seen: Types) {
    frame.feedback::<Cell<Types>>(slot).update(|types| types | seen);
}

/// Jumps, or with no target moves on.
fn branch(frame: Active, target: Option<Offset>) -> Result<Option<Value>> {
    match target {
        Some(target) => frame.jump(target),
        None => frame.advance(),
    }
    Ok(None)
}

fn finish(vm: &Vm, frame: Active, value: Value) -> Option<Value> {
    calls::leave(vm, frame, value).is_none().then_some(value)
}

/// A back edge is a safepoint, and the place where a hot loop moves to optimized code.
fn back_edge(vm: &Vm, frame: Active, header: Offset) -> Result<Option<Value>> {
    frame.jump(header);
    vm.poll()?;
    if frame.info().budget.get() >= 0 {
        return Ok(None);
    }
    frame.info().budget.set(i32::MAX);
    let pointer = vm.stack.pointer.get();
    // If the optimized code throws, it has tried this frame's handlers already, so the frame stays replaced.
    frame.set_replaced(true);
    let outcome = vm.jit().and_then(|jit| jit.loop_is_hot(vm, frame.header()));
    vm.stack.pointer.set(pointer);
    frame.set_replaced(outcome.is_some());
    Ok(outcome.transpose()?.and_then(|result| finish(vm, frame, result)))
}

fn finish_load(vm: &Vm, frame: Active, access: Access, receiver: Register, dst: Register) -> Result<Option<Value>> {
    match access {
        Access::Done(value) => {
            frame.set(dst, value);
            frame.advance();
        }
        Access::Call(getter) => {
            calls::enter(vm, frame, Object::at(getter.address()), &Call::plain(frame.get(receiver), &[], dst), None)?;
        }
    }
    Ok(None)
}

fn finish_store(vm: &Vm, frame: Active, access: Access, receiver: Register, value: Register) -> Result<Option<Value>> {
    let Access::Call(setter) = access else { return branch(frame, None) };
    let arguments = [frame.get(value)];
    let call = Call { link: Link::Setter, ..Call::plain(frame.get(receiver), &arguments, value) };
    calls::enter(vm, frame, Object::at(setter.address()), &call, None).map(|()| None)
}

fn construct(
    vm: &Vm,
    frame: Active,
    [dst, callee, new_target]: [Register; 3],
    arguments: &[Value],
    slot: FeedbackSlot,
) -> Result<Option<Value>> {
    let call = Call { new_target: frame.get(new_target), ..Call::plain(Value::HOLE, arguments, dst) };
    calls::construct(vm, frame, frame.get(callee), &call, frame.feedback(slot)).map(|()| None)
}
