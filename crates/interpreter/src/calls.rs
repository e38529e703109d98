//! Entering and leaving functions.

use crate::frame::Active;
use bytecode::{FunctionKind, Instruction, Register};
use runtime::{
    Args, CallCache, Class, Closure, Code, Coroutine, GenericEntry, Link, Object, Result, Value, ValueExt, Vm,
};
use std::borrow::Cow;

/// Everything about a call but its callee.
#[derive(Clone, Copy)]
pub struct Call<'a> {
    pub this: Value,
    pub new_target: Value,
    pub arguments: &'a [Value],
    pub result: Register,
    pub link: Link,
}

impl Call<'_> {
    #[inline(always)]
    pub fn plain(this: Value, arguments: &[Value], result: Register) -> Call<'_> {
        Call { this, new_target: Value::UNDEFINED, arguments, result, link: Link::Call }
    }
}

#[inline(always)]
fn write_fixed_registers(frame: Active, callee: Closure, call: &Call) {
    frame.set(Register::CALLEE, callee);
    frame.set(Register::CONTEXT, Value::internal(callee.context()));
    frame.set(Register::THIS, call.this);
    frame.set(Register::NEW_TARGET, call.new_target);
}

#[inline(always)]
pub fn push_frame(vm: &Vm, callee: Closure, code: &Code, call: &Call) -> Result<Active> {
    let (first, registers) = (Register::FIRST_PARAMETER.index(), usize::from(code.register_count));
    let (declared, extra) = call.arguments.split_at(call.arguments.len().min(code.parameter_count.into()));
    let extra = if code.needs_all_arguments { extra } else { &[] };
    let frame = Active::push(vm, callee.info(), code, registers + extra.len(), call.result, call.link)?;
    frame.set_argument_count(call.arguments.len() as u32);
    write_fixed_registers(frame, callee, call);
    frame.initialize(first, declared);
    (first + declared.len()..registers).for_each(|index| frame.write(index, Value::UNDEFINED));
    frame.initialize(registers, extra);
    Ok(frame)
}

/// The arguments of a frame that has not yet written to its parameters.
pub fn arguments_of<'a>(frame: Active) -> Cow<'a, [Value]> {
    let (values, code) = (frame.header().values(), frame.code());
    let declared = (frame.header().argument_count as usize).min(code.parameter_count.into());
    match [&values[Register::FIRST_PARAMETER.index()..][..declared], &values[code.register_count.into()..]] {
        [all, []] | [[], all] => all.into(),
        parts => parts.concat().into(),
    }
}

pub fn push_coroutine(
    vm: &Vm,
    coroutine: Coroutine,
    value: Value,
    mode: Value,
    result: Register,
    link: Link,
) -> Result<()> {
    debug_assert!(coroutine.is_suspended());
    let saved = coroutine.registers();
    let info = Closure::at(saved[Register::CALLEE.index()].address()).info();
    let frame = Active::push(vm, info, info.prepare(vm)?, saved.len(), result, link)?;
    frame.initialize(0, saved);
    frame.jump(coroutine.offset());
    let Instruction::Suspend { received, mode: mode_register, .. } = *frame.instruction() else { unreachable!() };
    frame.set(received, value);
    frame.set(mode_register, mode);
    frame.advance();
    coroutine.set_suspended(false);
    Ok(())
}

/// Pops a frame that has its result. Gives the caller, moved past its call, or nothing if Rust was the caller.
#[inline(always)]
pub fn leave(vm: &Vm, frame: Active, value: Value) -> Option<Active> {
    frame.info().budget.update(|budget| budget.saturating_sub((frame.offset().0 + contract::CALL_COST) as i32));
    pop(vm, frame, value)
}

/// Like `leave`, where the function's budget has been charged already.
#[inline(always)]
pub fn pop(vm: &Vm, frame: Active, value: Value) -> Option<Active> {
    let caller = frame.pop(vm);
    if frame.link() == Link::Entry {
        return None;
    }
    deliver(caller, frame.link(), frame.header().result, frame.get(Register::THIS), value);
    Some(caller)
}

#[inline(always)]
pub fn deliver(caller: Active, link: Link, result: Register, this: Value, value: Value) {
    match link {
        Link::Construct if !value.is_object() => caller.set(result, this),
        Link::Setter => {}
        _ => caller.set(result, value),
    }
    caller.advance();
}

/// The optimized code that this call should run, if any.
#[inline]
pub fn choose_tier(vm: &Vm, callee: Closure) -> Result<Option<GenericEntry>> {
    let info = callee.info();
    info.prepare(vm)?;
    if info.budget.get() < 0 {
        info.budget.set(i32::MAX);
        vm.jit().inspect(|jit| jit.function_is_hot(vm, callee));
    }
    Ok(info.tiering.entry.get().filter(|_| vm.stack.has_room_for_code()))
}

/// The arguments go in a frame that is replaced from the start, so that they are roots while the code runs.
#[inline]
pub fn run_optimized(vm: &Vm, entry: GenericEntry, callee: Closure, call: &Call) -> Result {
    let (first, info) = (Register::FIRST_PARAMETER.index(), callee.info());
    let frame = Active::push(vm, info, info.prepare(vm)?, first + call.arguments.len(), call.result, call.link)?;
    frame.set_replaced(true);
    write_fixed_registers(frame, callee, call);
    frame.initialize(first, call.arguments);
    let pointer = vm.stack.pointer.get();
    let result = entry(runtime::below_adapter(pointer), frame.slot(0), call.arguments.len() as u32);
    vm.stack.pointer.set(pointer);
    frame.pop(vm);
    if result == Value::THROWN { Err(runtime::Thrown::PENDING) } else { Ok(result) }
}

/// Makes the call that `caller` stands at. Afterwards the newest frame is ready to run: the callee's, or the caller's
/// at its next instruction.
#[inline(never)]
pub fn enter(vm: &Vm, caller: Active, callee: Object, call: &Call, cache: Option<&CallCache>) -> Result<()> {
    let value = if let Some(closure) = callee.as_closure() {
        let Some(entry) = choose_tier(vm, closure)? else {
            push_frame(vm, closure, closure.info().prepare(vm)?, call)?;
            return vm.poll();
        };
        run_optimized(vm, entry, closure, call)?
    } else if let Some(builtin) = callee.builtin() {
        let (realm, function) = (vm.realm(), Value::from(callee));
        if (function == realm.function_call.get() || function == realm.function_apply.get()) && call.this.is_callable()
        {
            return forward(vm, caller, function == realm.function_apply.get(), call, cache);
        } else if vm.is_builtin_constructor(function, Class::Array)
            && (call.new_target.is_undefined() || call.new_target == function)
        {
            let site = cache
                .filter(|cache| cache.feedback().target == callee.address())
                .and_then(|cache| cache.array_site(vm));
            vm.construct_array(site, call.arguments)?.into()
        } else {
            let (this, new_target) = (call.this, call.new_target);
            vm.call_native(builtin, &Args { callee: vm.root(callee), this, new_target, values: call.arguments })?
        }
    } else if let Some(new_target) = call.new_target.as_object() {
        vm.construct(callee, call.arguments, Some(new_target))?.into()
    } else if let Some(bound) = callee.as_bound() {
        let _depth = bound.target.as_closure().is_none().then(|| vm.descend()).transpose()?;
        let joined = if bound.arguments.is_empty() { Vec::new() } else { [&bound.arguments, call.arguments].concat() };
        let arguments = if joined.is_empty() { call.arguments } else { &joined };
        vm.root(callee);
        return enter(vm, caller, bound.target, &Call { this: bound.this, arguments, ..*call }, None);
    } else {
        let (_depth, exotic) = (vm.descend()?, vm.root(callee).as_exotic().expect("every other function is exotic"));
        let next = exotic.forward_call(vm, callee, call.this, call.arguments)?;
        return enter(vm, caller, next.target, &Call { this: next.this, arguments: &next.arguments, ..*call }, None);
    };
    deliver(caller, call.link, call.result, call.this, value);
    Ok(())
}

/// `f.call(...)` and `f.apply(...)` become a call of `f`.
fn forward(vm: &Vm, caller: Active, is_apply: bool, call: &Call, cache: Option<&CallCache>) -> Result<()> {
    let target = Object::at(call.this.address());
    cache.inspect(|cache| cache.record_inner(caller.info(), target));
    let (&this, rest) = call.arguments.split_first().unwrap_or((&Value::UNDEFINED, &[]));
    let spread = match rest.first().filter(|list| is_apply && !list.is_nullish()) {
        Some(&list) => vm.arguments_from(list)?,
        None => Vec::new(),
    };
    let _depth = target.as_closure().is_none().then(|| vm.descend()).transpose()?;
    enter(vm, caller, target, &Call { this, arguments: if is_apply { &spread } else { rest }, ..*call }, None)
}

/// Checks and records the callee of a call instruction, and enters it.
pub fn call(vm: &Vm, caller: Active, callee: Value, call: &Call, cache: &CallCache) -> Result<()> {
    let callee = callee.as_callable().ok_or_else(|| vm.bad_callee(callee, false))?;
    cache.record(caller.info(), callee);
    enter(vm, caller, callee, call, Some(cache))
}

/// Likewise for a construct instruction, whose `call` has no `this` yet.
pub fn construct(vm: &Vm, caller: Active, callee: Value, call: &Call, cache: &CallCache) -> Result<()> {
    let callee = callee.as_constructor().ok_or_else(|| vm.bad_callee(callee, true))?;
    let new_target = Object::at(call.new_target.address());
    cache.record(caller.info(), callee);
    if new_target != callee && callee.as_closure().is_some() {
        cache.record_inner(caller.info(), new_target);
    }
    let (this, link) = match callee.as_closure().map(|closure| closure.info().kind()) {
        None => (Value::UNDEFINED, Link::Call),
        Some(FunctionKind::DerivedConstructor) => (Value::HOLE, Link::Call),
        Some(_) => (vm.allocate_this(new_target)?.into(), Link::Construct),
    };
    enter(vm, caller, callee, &Call { this, link, ..*call }, Some(cache))
}
