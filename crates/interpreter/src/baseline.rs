//! Sharing frames with baseline code. Either tier can run the newest frame, and each asks the other to.

use crate::calls::Call;
use crate::frame::Active;
use crate::{calls, dispatch, run_frames};
use bytecode::{FunctionKind, Instruction, Offset, Register};
use contract::{HANDED_BACK, STEP_JUMPED, STEP_THREW};
use runtime::{BaselineBody, Closure, Link, Object, Result, Thrown, Value, Vm, stack_cost};

/// Lets baseline code run the newest frame, if there is any. Gives the entry frame's result if that frame ends.
#[inline(always)]
pub fn take_over(vm: &Vm) -> Result<Option<Value>> {
    let frame = Active::current(vm);
    match frame.info().tiering.body.get() {
        Some(body) if vm.stack.has_room_for_code() => run_body(vm, frame, body),
        _ => Ok(None),
    }
}

#[inline(never)]
fn run_body(vm: &Vm, frame: Active, body: BaselineBody) -> Result<Option<Value>> {
    let _depth = vm.use_host_stack(stack_cost::BASELINE_CALL + stack_cost::ADAPTER)?;
    match body(vm.stack.pointer.get(), frame.header(), frame.offset()) {
        Value::THROWN => Err(Thrown::PENDING),
        HANDED_BACK => {
            frame.info().tiering.count_miss();
            Ok(None)
        }
        result => Ok(calls::pop(vm, frame, result).is_none().then_some(result)),
    }
}

/// Runs a whole call in baseline code, with no trip through the interpreter. Nothing if that cannot be done just now.
#[inline(always)]
pub fn call(vm: &Vm, callee: Closure, call: &Call) -> Option<Result> {
    let (body, code) = (callee.info().tiering.body.get()?, callee.info().get().code()?);
    (vm.stack.has_room_for_code() && !vm.is_interrupted()).then(|| {
        let _record = vm.enter_activation()?;
        let (frame, pointer) = (calls::push_frame(vm, callee, code, call)?, vm.stack.pointer.get());
        let result = body(pointer, frame.header(), Offset(0));
        if matches!(result, Value::THROWN | HANDED_BACK) {
            vm.stack.pointer.set(pointer);
            return finish_for_baseline(vm, result);
        }
        frame.pop(vm);
        Ok(result)
    })
}

/// `new`, once its feedback is recorded.
#[inline]
pub fn construct_for_baseline(vm: &Vm, callee: Closure, new_target: Object, arguments: &[Value]) -> Result {
    let this = match callee.info().kind() {
        kind if !kind.is_constructor() => return Err(vm.bad_callee(callee.into(), true)),
        FunctionKind::DerivedConstructor => Value::HOLE,
        _ => vm.root(vm.allocate_this(new_target)?).into(),
    };
    crate::run(vm, callee, this, new_target.into(), arguments)
        .map(|result| if result.is_object() { result } else { this })
}

#[inline]
pub fn arguments_for_baseline(vm: &Vm, strict: bool) -> Object {
    let frame = Active::current(vm);
    vm.new_arguments(strict, frame.get(Register::CALLEE), &calls::arguments_of(frame))
}

/// Runs one instruction of the newest frame to its end, including any call that it makes.
#[inline]
pub fn step_for_baseline(vm: &Vm, pc: *const Instruction) -> u32 {
    let (frame, scope) = (Active::current(vm), vm.scope());
    // The loop is on the host's stack here, as it is in an activation.
    let _depth = vm.use_host_stack(stack_cost::ACTIVATION).expect("code runs only where there is room");
    frame.set_pc(pc);
    frame.info().tiering.count_miss();
    let mut outcome = dispatch::run::<true>(vm, &scope).map(drop);
    let callee = Active::current(vm);
    if callee != frame {
        let (link, result, this) = (callee.link(), callee.header().result, callee.get(Register::THIS));
        callee.set_link(Link::Entry);
        outcome = run_frames(vm, outcome.err()).map(|value| calls::deliver(frame, link, result, this, value));
    }
    match outcome {
        Err(_) => STEP_THREW,
        Ok(()) if frame.pc() == pc.wrapping_add(1) => 0,
        Ok(()) => STEP_JUMPED,
    }
}

/// Finishes and pops a frame that baseline code made, and whose body returned `status` instead of a result.
pub fn finish_for_baseline(vm: &Vm, status: Value) -> Result {
    let _depth = vm.use_host_stack(stack_cost::ACTIVATION).expect("code runs only where there is room");
    Active::current(vm).info().tiering.count_miss();
    run_frames(vm, (status == Value::THROWN).then_some(Thrown::PENDING))
}
