//! What generated code calls. `contract::Helper` declares each one, and says what it may do.

use super::adapters::{encode, read_frame};
use super::{Compiler, deopt, tiering};
use bytecode::{BinaryOperator, CompareOperator, Instruction, Offset, UnaryOperator};
use contract::{Helper, Types};
use layout::number;
use runtime::*;
use std::cell::Cell;

/// The table index of a closure with no captures, as a function with the C calling convention.
macro_rules! leaf {
    (|$($name:ident: $type:ty),*| $(-> $result:ty)? $body:block) => {{
        extern "C" fn helper($($name: $type),*) $(-> $result)? $body
        (helper as *const ()).addr() as u32
    }};
}

/// Likewise for a helper that may collect or throw. Its body gives a `Result`.
macro_rules! safepoint {
    (|$vm:ident $(, $name:ident: $type:ty)*| $body:expr) => {
        leaf!(|$vm: &Vm, sp: Address $(, $name: $type)*| -> Value {
            $vm.stack.pointer.set(sp);
            let _scope = $vm.scope();
            let run = || -> Result { $body };
            encode(run())
        })
    };
}

pub fn table_index(helper: Helper) -> u32 {
    match helper {
        Helper::ToInt32 => leaf!(|number: f64| -> i32 { number::to_int32(number) }),
        Helper::ToBoolean => leaf!(|value: Value| -> bool { value.is_truthy() }),
        Helper::Remainder => leaf!(|lhs: f64, rhs: f64| -> f64 { number::remainder(lhs, rhs) }),
        Helper::Exponentiate => leaf!(|base: f64, exponent: f64| -> f64 { number::exponentiate(base, exponent) }),
        Helper::Sin => leaf!(|x: f64| -> f64 { libm::sin(x) }),
        Helper::Cos => leaf!(|x: f64| -> f64 { libm::cos(x) }),
        Helper::Exp => leaf!(|x: f64| -> f64 { libm::exp(x) }),
        Helper::Log => leaf!(|x: f64| -> f64 { libm::log(x) }),
        Helper::Atan2 => leaf!(|y: f64, x: f64| -> f64 { libm::atan2(y, x) }),
        Helper::SwitchKey => leaf!(|value: Value, absent: i32| -> i32 {
            value.as_number().and_then(|number| number::as_smi(number + 0.0)).unwrap_or(absent)
        }),
        Helper::Remember => leaf!(|holder: Address| { heap::remember(holder) }),

        Helper::StrictEqual => leaf!(|_vm: &Vm, lhs: Value, rhs: Value| -> bool { strict_equals(lhs, rhs) }),
        Helper::StringsEqual => leaf!(|_vm: &Vm, lhs: JsString, rhs: JsString| -> bool { lhs.equals(rhs) }),
        Helper::CompareStrings => {
            leaf!(|_vm: &Vm, lhs: JsString, rhs: JsString| -> i32 { lhs.chars().cmp(&rhs.chars()) as i32 })
        }
        Helper::TypeOf => leaf!(|vm: &Vm, value: Value| -> Address { vm.type_of(value).address() }),
        Helper::IsPlainArray => leaf!(|vm: &Vm, value: Value| -> bool { vm.is_plain_array(value) }),

        Helper::Refill => leaf!(|vm: &Vm, class: usize| -> Address { vm.heap.refill(class) }),
        Helper::Flatten => leaf!(|_vm: &Vm, text: JsString| -> Address {
            text.chars();
            // SAFETY: every string has this field.
            unsafe { text.address().read(layout::cell::string::CHARACTERS) }
        }),
        Helper::Concatenate => leaf!(|vm: &Vm, lhs: JsString, rhs: JsString| -> Value {
            JsString::concat(&vm.heap, lhs, rhs).map_or(Value::UNDEFINED, Value::from)
        }),
        Helper::NumberToString => leaf!(|vm: &Vm, number: Value| -> JsString {
            let _scope = vm.scope();
            vm.number_to_string(number.as_number().unwrap_or_default())
        }),
        Helper::CharacterString => leaf!(|vm: &Vm, code: u32| -> JsString {
            let _scope = vm.scope();
            vm.character_string(code as u16)
        }),
        Helper::CoerceThis => leaf!(|vm: &Vm, value: Value| -> Object {
            let _scope = vm.scope();
            vm.coerce_this(value).expect("any value can be made an object")
        }),
        Helper::NewContext => {
            leaf!(|vm: &Vm, parent: Address, length: u32| -> Context { Context::new(vm, parent, length) })
        }
        Helper::CloneContext => {
            leaf!(|vm: &Vm, old: Context| -> Context { Context::from_values(vm, old.parent(), old.values()) })
        }
        Helper::NewCoroutine => leaf!(|vm: &Vm, registers: u32| -> Coroutine { Coroutine::new(vm, registers) }),
        Helper::NewArray => leaf!(|vm: &Vm, site: Gc<ArraySite>, length: u32| -> Object {
            let _scope = vm.scope();
            vm.new_array_of_length(Some(site), length)
        }),
        Helper::NewArguments => leaf!(|vm: &Vm, strict: bool, frame: *const Value, count: u32| -> Object {
            // SAFETY: it is the frame that the running code was called with.
            let (callee, _, _, arguments) = unsafe { read_frame(frame, count) };
            vm.new_arguments(strict, callee.into(), arguments)
        }),
        Helper::NewRest => leaf!(|vm: &Vm, first: usize, frame: *const Value, count: u32| -> Object {
            // SAFETY: as above.
            vm.new_rest_array(unsafe { read_frame(frame, count) }.3.get(first..).unwrap_or_default())
        }),

        Helper::PassesStress => leaf!(|vm: &Vm| -> bool {
            Compiler::of(vm).is_some_and(|jit| {
                jit.stress.update(|count| (count + 1) % vm.options.deopt_every_n_times);
                jit.stress.get() != 0
            })
        }),

        Helper::GrowElements => leaf!(|vm: &Vm, array: Object, count: u32| -> bool {
            // The elements of a prototype are watched.
            let is_plain = array.shape().mode() != Mode::Cells && count <= Storage::MAX_CAPACITY;
            is_plain.then(|| vm.reserve_elements(array, count)).is_some()
        }),
        Helper::GrowSlots => leaf!(|vm: &Vm, object: Object, used: u32| { object.grow_slots(vm, used) }),

        Helper::Shortcut => leaf!(|vm: &Vm, callee: Object, this: Value, a: Value, b: Value, c: Value| -> Value {
            let _scope = vm.scope();
            callee.builtin().and_then(|builtin| builtin.shortcut?(vm, this, a, b, c)).unwrap_or(Value::HOLE)
        }),

        Helper::Migrate => {
            safepoint!(|vm, value: Value| Ok(value.as_object().is_some_and(|object| vm.migrate(object)).into()))
        }
        Helper::WidenElements => safepoint!(|vm, array: Object, kind: usize| {
            vm.widen_elements(array, ElementsKind::FAST[kind]);
            Ok(Value::UNDEFINED)
        }),

        Helper::Step => leaf!(|vm: &Vm, sp: Address, pc: *const Instruction| -> u32 {
            vm.stack.pointer.set(sp);
            interpreter::step_for_baseline(vm, pc)
        }),
        Helper::FinishFrame => safepoint!(|vm, status: Value| interpreter::finish_for_baseline(vm, status)),
        Helper::Poll => safepoint!(|vm| vm.poll().map(|()| Value::UNDEFINED)),
        Helper::Deoptimize => safepoint!(|vm, code: Address, exit: u32, first: Value, second: Value| {
            deopt::leave(vm, Gc::at(code), exit, [first, second])
        }),
        Helper::CallBuiltin => safepoint!(|vm, frame: *const Value, count: u32| {
            // SAFETY: the convention. The caller's site keeps all of it alive.
            let (callee, this, new_target, values) = unsafe { read_frame(frame, count) };
            vm.call_native(
                callee.builtin().expect("the callee is a constant"),
                &Args { callee, this, new_target, values },
            )
        }),
        Helper::Construct => safepoint!(|vm, frame: *const Value, count: u32| {
            // SAFETY: as above, except that the callee may be anything.
            let frame = unsafe { std::slice::from_raw_parts(frame, count as usize + 4) };
            construct(vm, frame[0], frame[3], &frame[4..])
        }),
        Helper::NewLiteral => safepoint!(|vm, frame: *const Value, count: u32| {
            // SAFETY: as above.
            let (info, offset, _, values) = unsafe { read_frame(frame, count) };
            Ok(new_literal(vm, Info::at(info.address()), Offset(offset.address().0), values).into())
        }),
        Helper::Catch => safepoint!(|vm| vm.catch(Thrown::PENDING)),
        Helper::Throw => safepoint!(|vm, value: Value| Err(vm.throw(value))),
        Helper::ThrowNotCallable => safepoint!(|vm, value: Value| Err(vm.bad_callee(value, false))),
        Helper::Binary => safepoint!(|vm, lhs: Value, rhs: Value, seen: &Cell<Types>, operator: BinaryOperator| {
            observe(seen, [lhs, rhs], || vm.binary_operation(operator, lhs, rhs))
        }),
        Helper::Unary => safepoint!(|vm, value: Value, seen: &Cell<Types>, operator: UnaryOperator| {
            observe(seen, [value; 2], || vm.unary_operation(operator, value))
        }),
        Helper::Compare => safepoint!(|vm, lhs: Value, rhs: Value, seen: &Cell<Types>, operator: CompareOperator| {
            observe(seen, [lhs, rhs], || vm.compare(operator, lhs, rhs).map(Value::from))
        }),
        Helper::GetNamed => leaf!(|vm: &Vm, sp: Address, object: Value, name: Name, cache: &PropertyCache| -> Value {
            let known = vm.shape_of(object).and_then(|shape| match cache.is_megamorphic() {
                true => vm.shared_cache.loads.find(shape, name),
                false => cache.find(shape),
            });
            known
                .and_then(|plan| vm.try_load(&plan, object))
                .unwrap_or_else(|| slowly(vm, sp, || vm.finish_load(vm.load_named(cache, object, name)?, object)))
        }),
        Helper::SetNamed => {
            safepoint!(|vm, object: Value, name: Name, value: Value, cache: &PropertyCache, strict: bool| {
                let access = vm.store_named(cache, object, name, value, StoreMode::assignment(strict))?;
                vm.finish_store(access, object, value).map(|()| Value::UNDEFINED)
            })
        }
        Helper::GetKeyed => leaf!(|vm: &Vm, sp: Address, object: Value, key: Value, cache: &PropertyCache| -> Value {
            let known = object
                .as_object()
                .filter(|object| cache.knows_elements_of(object.shape()) && object.hidden_value().is_none());
            let element = known.and_then(|object| object.elements()?.get(key.as_smi()? as usize).copied());
            element
                .filter(|element| !element.is_hole())
                .unwrap_or_else(|| slowly(vm, sp, || vm.finish_load(vm.load_keyed(cache, object, key)?, object)))
        }),
        Helper::SetKeyed => {
            safepoint!(|vm, object: Value, key: Value, value: Value, cache: &PropertyCache, strict: bool| {
                let access = vm.store_keyed(cache, object, key, value, StoreMode::assignment(strict))?;
                vm.finish_store(access, object, value).map(|()| Value::UNDEFINED)
            })
        }
        Helper::Execute => safepoint!(|vm, info: Info, offset: Offset, first: Value, second: Value, third: Value| {
            execute(vm, info, offset, [first, second, third])
        }),
    }
}

#[inline(never)]
fn slowly(vm: &Vm, sp: Address, run: impl FnOnce() -> Result) -> Value {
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
    let done = |()| Value::UNDEFINED;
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
        Resume { .. } => tiering::resume(vm, Coroutine::at(first.address()), second, third),
        other => unreachable!("{other:?} has code of its own"),
    }
}
