//! V8's natives that look at objects, and `gc()`. Those that steer the tiers are the engine's.

use crate::install;
use events::{ConsoleLevel, Event};
use runtime::{Args, Builtin, ElementsKind, Mode, Object, Result, Scope, Value, ValueExt, Vm};

static NATIVES: &[Builtin] = &[
    Builtin::function("%IsSmi", 1, |_, args| Ok(args[0].is_smi().into())),
    Builtin::function("%HaveSameMap", 2, |vm, args| Ok((vm.shape_of(args[0]) == vm.shape_of(args[1])).into())),
    Builtin::function("%HasFastProperties", 1, |vm, args| {
        test(args, |object| object.shape().mode() != Mode::Dictionary && object != vm.global())
    }),
    Builtin::function("%HasSmiElements", 1, |_, args| test(args, |object| object.elements_kind().is_smi())),
    Builtin::function("%HasDoubleElements", 1, |_, args| test(args, |object| object.elements_kind().is_double())),
    Builtin::function("%HasHoleyElements", 1, |_, args| test(args, |object| object.elements_kind().is_holey())),
    Builtin::function("%HasObjectElements", 1, |_, args| {
        test(args, |object| matches!(object.elements_kind(), ElementsKind::Packed | ElementsKind::Holey))
    }),
    Builtin::function("%HasDictionaryElements", 1, |_, args| {
        test(args, |object| object.elements_kind() == ElementsKind::Dictionary)
    }),
    Builtin::function("%CollectGarbage", 1, collect),
    Builtin::function("%DebugPrint", 1, debug_print),
];

static GC: Builtin = Builtin::function("gc", 0, collect);

pub fn install(vm: &Vm) {
    if vm.options.allow_natives_syntax {
        install::internals(vm, NATIVES);
    }
    if vm.options.expose_gc {
        install::global(vm, "gc", vm.new_native(&GC, &[]));
    }
}

fn test(args: &Args, question: impl FnOnce(Object) -> bool) -> Result {
    Ok(args[0].as_object().is_some_and(question).into())
}

fn collect(vm: &Vm, _: &Args) -> Result {
    vm.collect(Scope::Full);
    Ok(Value::UNDEFINED)
}

fn debug_print(vm: &Vm, args: &Args) -> Result {
    let mut lines = vec![format!("DebugPrint: {}", summary(vm, args[0]))];
    if let Some(object) = args[0].as_object() {
        let names = vm.stored_names(object);
        let (shape, described) = (object.shape(), object.shape().describe(vm));
        let mode = if shape.mode() == Mode::Dictionary { "DictionaryProperties" } else { "FastProperties" };
        lines.push(format!(" - map: {:#x} {} [{mode}]", described.id, described.description));
        lines.push(format!(" - elements: [{}]", shape.elements_kind().name()));
        if object.is_array() || object.is_typed_array() {
            lines.push(format!(" - length: {}", object.length()));
        }
        for (name, _) in names {
            let Some(property) = vm.stored_property(object, name) else { continue };
            let value =
                if property.accessor().is_some() { "<AccessorPair>".into() } else { summary(vm, property.value) };
            let field = shape.find(name).map(|owner| {
                let constness = if owner.is_constant() { "const " } else { "" };
                let place = if owner.count <= shape.root().inline_capacity.into() { "in-object" } else { "properties" };
                format!(" ({constness}data field {}, {:?}), location: {place}", owner.count - 1, owner.representation())
            });
            lines.push(format!("    #{name}: {value}{}", field.unwrap_or_default()));
        }
    }
    let location = vm.current_position().map(|position| position.location());
    vm.host.emit(Event::Console { level: ConsoleLevel::Log, text: lines.join("\n"), location });
    Ok(args[0])
}

fn summary(vm: &Vm, value: Value) -> String {
    match value.as_object() {
        Some(function) if function.is_callable() => format!("<JSFunction {}>", vm.function_name(function)),
        Some(object) => format!("<{}>", vm.constructor_name(object)),
        None if value.is_smi() => format!("Smi: {}", vm.show(value)),
        None if value.is_double() => format!("<HeapNumber {}>", vm.show(value)),
        None if value.is_string() => format!("{:?}", vm.show(value)),
        None => vm.show(value),
    }
}
