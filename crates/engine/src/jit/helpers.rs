//! What generated code calls. `contract::Helper` declares each one, and says what it may do.

use super::adapters::{call_anything, call_with_list, encode, read_frame};
use super::{Compiler, deopt, tiering};
use bytecode::{BinaryOperator, CompareOperator, Instruction, Offset, UnaryOperator};
use contract::{Helper, Types};
use layout::number;
use runtime::*;
use std::cell::Cell;

/// Defines a function with the C calling convention for each helper. Host profilers show it under the helper's name.
/// The body of a `safepoint` gives a `Result`, and the stack pointer is an implied second parameter.
macro_rules! helpers {
    (
        $(fn $leaf:ident($($argument:ident: $type:ty),*) $(-> $result:ty)? $body:block)*
        $(safepoint $name:ident($vm:ident $(, $operand:ident: $operand_type:ty)*) $(tries $quick:block)? $slow:block)*
    ) => {
        $(#[allow(non_snake_case)] extern "C" fn $leaf($($argument: $type),*) $(-> $result)? $body)*

        $(#[allow(non_snake_case)] extern "C" fn $name($vm: &Vm, sp: Address $(, $operand: $operand_type)*) -> Value {
            $(if let Some(result) = $quick { return result })?
            at_safepoint($vm, sp, move || $slow)
        })*

        pub fn table_index(helper: Helper) -> u32 {
            let function = match helper {
                $(Helper::$leaf => $leaf as *const (),)*
                $(Helper::$name => $name as *const (),)*
            };
            function.addr() as u32
        }
    };
}

helpers! {
    fn ToInt32(number: f64) -> i32 { number::to_int32(number) }
    fn ToBoolean(value: Value) -> bool { value.is_truthy() }
    fn Remainder(lhs: f64, rhs: f64) -> f64 { number::remainder(lhs, rhs) }
    fn Exponentiate(base: f64, exponent: f64) -> f64 { number::exponentiate(base, exponent) }
    fn Sin(x: f64) -> f64 { libm::sin(x) }
    fn Cos(x: f64) -> f64 { libm::cos(x) }
    fn Exp(x: f64) -> f64 { libm::exp(x) }
    fn Log(x: f64) -> f64 { libm::log(x) }
    fn Atan2(y: f64, x: f64) -> f64 { libm::atan2(y, x) }
    fn SwitchKey(value: Value, absent: i32) -> i32 {
        value.as_number().and_then(|number| number::as_smi(number + 0.0)).unwrap_or(absent)
    }
    fn Remember(holder: Address) { heap::remember(holder) }

    fn StrictEqual(_vm: &Vm, lhs: Value, rhs: Value) -> bool { strict_equals(lhs, rhs) }
    fn StringsEqual(_vm: &Vm, lhs: JsString, rhs: JsString) -> bool { lhs.equals(rhs) }
    fn CompareStrings(_vm: &Vm, lhs: JsString, rhs: JsString) -> i32 { lhs.chars().cmp(&rhs.chars()) as i32 }
    fn TypeOf(vm: &Vm, value: Value) -> Address { vm.type_of(value).address() }
    fn IsPlainArray(vm: &Vm, value: Value) -> bool { vm.is_plain_array(value) }

    fn Refill(vm: &Vm, class: usize) -> Address { vm.heap.refill(class) }
    fn Flatten(_vm: &Vm, text: JsString) -> Address {
        text.chars();
        // SAFETY: every string has this field.
        unsafe { text.address().read(layout::cell::string::CHARACTERS) }
    }
    fn Concatenate(vm: &Vm, lhs: JsString, rhs: JsString) -> Value {
        JsString::concat(&vm.heap, lhs, rhs).map_or(Value::UNDEFINED, Value::from)
    }
    fn NumberToString(vm: &Vm, number: Value) -> JsString {
        let _scope = vm.scope();
        vm.number_to_string(number.as_number().unwrap_or_default())
    }
    fn CharacterString(vm: &Vm, code: u32) -> JsString {
        let _scope = vm.scope();
        vm.character_string(code as u16)
    }
    fn CoerceThis(vm: &Vm, value: Value) -> Object {
        let _scope = vm.scope();
        vm.coerce_this(value).expect("any value can be made an object")
    }
    fn NewContext(vm: &Vm, parent: Address, length: u32) -> Context { Context::new(vm, parent, length) }
    fn CloneContext(vm: &Vm, old: Context) -> Context { Context::from_values(vm, old.parent(), old.values()) }
    fn NewCoroutine(vm: &Vm, registers: u32) -> Coroutine { Coroutine::new(vm, registers) }
    fn NewArray(vm: &Vm, site: Gc<ArraySite>, length: u32) -> Object {
        let _scope = vm.scope();
        vm.new_array_of_length(Some(site), length)
    }
    fn NewArguments(vm: &Vm, strict: bool, frame: *const Value, count: u32) -> Object {
        // SAFETY: it is the frame that the running code was called with.
        let (callee, _, _, arguments) = unsafe { read_frame(frame, count) };
        vm.new_arguments(strict, callee.into(), arguments)
    }
    fn NewRest(vm: &Vm, first: usize, frame: *const Value, count: u32) -> Object {
        // SAFETY: as above.
        vm.new_rest_array(unsafe { read_frame(frame, count) }.3.get(first..).unwrap_or_default())
    }

    fn PassesStress(vm: &Vm) -> bool {
        Compiler::of(vm).is_some_and(|jit| {
            jit.stress.update(|count| (count + 1) % vm.options.deopt_every_n_times);
            jit.stress.get() != 0
        })
    }
    fn Observe(vm: &Vm, first: Value, second: Value) {
        vm.profiler().inspect(|profiler| profiler.observe(vm, [first, second], Tier::Optimized));
    }
    fn ObserveFrame(vm: &Vm, frame: &Frame) {
        vm.profiler().inspect(|profiler| _ = profiler.observe_frame(vm, frame, Tier::Baseline));
    }
    fn Tick(vm: &Vm) { vm.profiler().inspect(|profiler| profiler.tick(vm)); }
    fn BeginTiming(vm: &Vm) { vm.profiler().inspect(|profiler| profiler.begin(vm, true)); }
    fn EndTiming(vm: &Vm) { vm.profiler().inspect(|profiler| profiler.end(vm)); }
    fn Random(vm: &Vm) -> f64 { builtins::random(vm) }
    fn Shortcut(vm: &Vm, callee: Object, this: Value, a: Value, b: Value, c: Value) -> Value {
        let _scope = vm.scope();
        callee.builtin().and_then(|builtin| builtin.shortcut?(vm, this, a, b, c)).unwrap_or(Value::HOLE)
    }

    fn GrowElements(vm: &Vm, array: Object, count: u32) -> bool {
        // The elements of a prototype are watched.
        let is_plain = array.shape().mode() != Mode::Cells && count <= Storage::MAX_CAPACITY;
        is_plain.then(|| vm.reserve_elements(array, count)).is_some()
    }
    fn GrowSlots(vm: &Vm, object: Object, used: u32) { object.grow_slots(vm, used) }

    fn Step(vm: &Vm, sp: Address, pc: *const Instruction) -> u32 {
        vm.stack.pointer.set(sp);
        interpreter::step_for_baseline(vm, pc)
    }

    fn Apply(vm: &Vm, sp: Address, callee: Value, this: Value, list: Value) -> Value {
        // As in the interpreter, `apply` itself is in a stack trace only if it is what fails.
        let in_full = || match callee.as_callable() {
            Some(function) if list.is_nullish() => vm.call(function, this, &[]),
            Some(function) => {
                vm.root_all(&[callee, this, list]);
                vm.call(function, this, &vm.arguments_from(list)?)
            }
            None => vm.call(vm.realm().function_apply.get(), callee, &[this, list]),
        };
        call_with_list(vm, sp, callee, this, list).unwrap_or_else(|| at_safepoint(vm, sp, in_full))
    }

    fn CallWithList(_vm: &Vm, sp: Address, callee: Object, this: Value, first: *const Value, count: usize) -> Value {
        // SAFETY: they are registers of the running frame.
        call_anything(sp, callee, this, Value::UNDEFINED, unsafe { std::slice::from_raw_parts(first, count) })
    }

    safepoint CallBuiltinWithList(vm, callee: Object, this: Value, first: *const Value, count: usize) {
        // SAFETY: as above.
        let args = Args { callee, this, new_target: Value::UNDEFINED, values: unsafe { std::slice::from_raw_parts(first, count) } };
        vm.call_native(callee.builtin().expect("the stub has checked the callee"), &args)
    }
    safepoint ConstructWithList(vm, callee: Closure, new_target: Object, first: *const Value, count: usize) {
        // SAFETY: as above.
        interpreter::construct_for_baseline(vm, callee, new_target, unsafe { std::slice::from_raw_parts(first, count) })
    }
    safepoint LiteralFromList(vm, info: Info, offset: Offset, first: *const Value, count: usize) {
        // SAFETY: as above.
        Ok(new_literal(vm, info, offset, unsafe { std::slice::from_raw_parts(first, count) }).into())
    }
    safepoint FrameArguments(vm, strict: bool) { Ok(interpreter::arguments_for_baseline(vm, strict).into()) }
    safepoint InstanceOf(vm, value: Value, constructor: Value) { vm.instance_of(value, constructor).map(Value::from) }
    safepoint FinishFrame(vm, status: Value) { interpreter::finish_for_baseline(vm, status) }
    safepoint Migrate(vm, object: Value) { Ok(object.as_object().is_some_and(|object| vm.migrate(object)).into()) }
    safepoint WidenElements(vm, array: Object, kind: usize) {
        vm.widen_elements(array, ElementsKind::FAST[kind]);
        Ok(Value::UNDEFINED)
    }

    safepoint Poll(vm) { vm.poll().map(done) }
    safepoint Deoptimize(vm, code: Address, exit: u32, first: Value, second: Value) {
        deopt::leave(vm, Gc::at(code), exit, [first, second])
    }
    safepoint CallBuiltin(vm, frame: *const Value, count: u32) {
        // SAFETY: the convention. The caller's site keeps all of it alive.
        let (callee, this, new_target, values) = unsafe { read_frame(frame, count) };
        vm.call_native(callee.builtin().expect("the callee is a constant"), &Args { callee, this, new_target, values })
    }
    safepoint Construct(vm, frame: *const Value, count: u32) {
        // SAFETY: as above, except that the callee may be anything.
        let frame = unsafe { std::slice::from_raw_parts(frame, count as usize + 4) };
        construct(vm, frame[0], frame[3], &frame[4..])
    }
    safepoint NewLiteral(vm, frame: *const Value, count: u32) {
        // SAFETY: as above.
        let (info, offset, _, values) = unsafe { read_frame(frame, count) };
        Ok(new_literal(vm, Info::at(info.address()), Offset(offset.address().0), values).into())
    }
    safepoint Catch(vm) { vm.catch(Thrown::PENDING) }
    safepoint Resume(vm, coroutine: Coroutine, value: Value, mode: Value) { tiering::resume(vm, coroutine, value, mode) }
    safepoint Throw(vm, value: Value) { Err(vm.throw(value)) }
    safepoint ThrowNotCallable(vm, value: Value) { Err(vm.bad_callee(value, false)) }
    safepoint Binary(vm, lhs: Value, rhs: Value, seen: &Cell<Types>, operator: BinaryOperator) {
        observe(seen, [lhs, rhs], || vm.binary_operation(operator, lhs, rhs))
    }
    safepoint Unary(vm, value: Value, seen: &Cell<Types>, operator: UnaryOperator) {
        observe(seen, [value; 2], || vm.unary_operation(operator, value))
    }
    safepoint Compare(vm, lhs: Value, rhs: Value, seen: &Cell<Types>, operator: CompareOperator) {
        observe(seen, [lhs, rhs], || vm.compare(operator, lhs, rhs).map(Value::from))
    }
    safepoint GetNamed(vm, object: Value, name: Name, cache: &PropertyCache) tries { vm.quick_load(cache, object, name) } {
        vm.finish_load(vm.load_named(cache, object, name)?, object)
    }
    safepoint SetNamed(vm, object: Value, name: Name, value: Value, cache: &PropertyCache, strict: bool)
    tries { vm.quick_store(cache, object, name, value).map(done) } {
        let access = vm.store_named(cache, object, name, value, StoreMode::assignment(strict))?;
        vm.finish_store(access, object, value).map(done)
    }
    safepoint GetKeyed(vm, object: Value, key: Value, cache: &PropertyCache) tries { vm.quick_load_keyed(cache, object, key) } {
        vm.finish_load(vm.load_keyed(cache, object, key)?, object)
    }
    safepoint SetKeyed(vm, object: Value, key: Value, value: Value, cache: &PropertyCache, strict: bool)
    tries { vm.quick_store_keyed(cache, object, key, value).map(done) } {
        let access = vm.store_keyed(cache, object, key, value, StoreMode::assignment(strict))?;
        vm.finish_store(access, object, value).map(done)
    }
    safepoint Execute(vm, info: Info, offset: Offset, first: Value, second: Value, third: Value) {
        execute(vm, info, offset, [first, second, third])
    }
}

fn done((): ()) -> Value {
    Value::UNDEFINED
}

#[inline]
fn at_safepoint(vm: &Vm, sp: Address, run: impl FnOnce() -> Result) -> Value {
    vm.stack.pointer.set(sp);
    let _scope = vm.scope();
    encode(run())
}

/// Generic code goes on collecting feedback, for whoever compiles this function next.
#[inline(always)]
fn observe(seen: &Cell<Types>, [lhs, rhs]: [Value; 2], operation: impl FnOnce() -> Result) -> Result {
    seen.update(|types| types | Types::of(lhs) | Types::of(rhs));
    operation()
        .inspect(|result| seen.update(|types| if result.is_double() { types | Types::DOUBLE_RESULT } else { types }))
}

fn construct(vm: &Vm, callee: Value, new_target: Value, arguments: &[Value]) -> Result {
    let callee = callee.as_constructor().ok_or_else(|| vm.bad_callee(callee, true))?;
    vm.construct(callee, arguments, new_target.as_object()).map(Value::from)
}

fn instruction_at<'a>(info: Info, offset: Offset) -> (&'a Code, Instruction) {
    let code = info.get().code().expect("compiled code has bytecode");
    (code, code.bytecode.instructions[offset.index()])
}

fn new_literal(vm: &Vm, info: Info, offset: Offset, values: &[Value]) -> Object {
    match instruction_at(info, offset) {
        (code, Instruction::CreateObjectLiteral { keys, slot, .. }) => {
            vm.create_object_literal(code.word(slot), Context::at(code.constants[keys.0 as usize].address()), values)
        }
        (code, Instruction::CreateArrayLiteral { slot, .. }) => vm.create_array_literal(code.word(slot), values),
        (_, other) => unreachable!("{other:?} is no literal"),
    }
}

/// The inputs are the registers that the instruction reads, in the order of its operands.
fn execute(vm: &Vm, info: Info, offset: Offset, [first, second, third]: [Value; 3]) -> Result {
    use Instruction::*;
    let (code, instruction) = instruction_at(info, offset);
    let constant = |index: bytecode::ConstantIndex| code.constants[index.0 as usize];
    let name = |index| Name::at(constant(index).address());
    match instruction {
        LoadGlobal { inside_typeof, name: index, slot, .. } => {
            vm.load_global(code.word(slot), name(index), inside_typeof)
        }
        StoreGlobal { strict, name: index, slot, .. } => {
            vm.store_global(code.word(slot), name(index), first, strict).map(done)
        }
        InitializeGlobal { name: index, .. } => {
            vm.initialize_global(name(index), first);
            Ok(Value::UNDEFINED)
        }
        LoadInternal { name: index, slot, .. } => vm.load_internal(code.word(slot), info.script, name(index)),
        ThrowIfHole { name: index, .. } => Err(vm.not_initialized(name(index))),
        ToPropertyKey { .. } => vm.to_primitive(first, Hint::String),
        TestInstanceOf { .. } => vm.instance_of(first, second).map(Value::from),
        TestIn { slot, .. } => vm.has_keyed(code.property_cache(slot), first, second).map(Value::from),
        GetSuperProperty { name: index, slot, .. } => {
            vm.finish_load(vm.load_super(code.property_cache(slot), first, name(index), second)?, second)
        }
        DefineNamedProperty { name: index, slot, .. } => {
            vm.store_named(code.property_cache(slot), first, name(index), second, StoreMode::Define).map(|_| first)
        }
        DefineKeyedProperty { slot, .. } => {
            vm.store_keyed(code.property_cache(slot), first, second, third, StoreMode::Define).map(|_| first)
        }
        DeleteProperty { strict, .. } => vm.delete_property(first, second, strict).map(Value::from),
        GetPrototype { .. } => Ok(Object::at(first.address()).shape().prototype().map_or(Value::NULL, Value::from)),
        CreateConstantArray { values, slot, .. } => {
            let values = Object::at(constant(values).address()).elements().unwrap_or_default();
            Ok(vm.create_array_literal(code.word(slot), values).into())
        }
        AppendElement { .. } => {
            vm.append(Object::at(first.address()), second);
            Ok(Value::UNDEFINED)
        }
        CreateClosure { function, .. } => {
            Ok(Closure::new(vm, Info::at(constant(function).address()), first.address()).into())
        }
        CallWithSpread { .. } => {
            let arguments = vm.arguments_from(third)?;
            vm.call(first.as_callable().ok_or_else(|| vm.bad_callee(first, false))?, second, &arguments)
        }
        ConstructWithSpread { .. } => construct(vm, first, second, &vm.arguments_from(third)?),
        ForInPrepare { .. } => vm.for_in_keys(first).map(Value::from),
        // Gives the next index, which at the end is past the keys.
        ForInNext { .. } => {
            let keys = Context::at(second.address());
            let (key, next) = vm.for_in_next(first, keys, vm.to_uint32(third)?)?;
            Ok(if key.is_undefined() { keys.values().len().into() } else { next.into() })
        }
        other => unreachable!("{other:?} has code of its own"),
    }
}
