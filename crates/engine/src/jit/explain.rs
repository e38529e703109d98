//! The whole cause of a deoptimization: what the code expected and who taught it that, what it got and where that came
//! from, and the frames that took its place.

use super::compile::Installed;
use super::tiering::Tier;
use bytecode::{BinaryOperator, Instruction, NamedVariable, Offset, Operand, SlotKind};
use contract::{Action, Assumption, Exit, Expectation, Protector, Reason, Recipe, Source, TargetState, Type};
use events::{
    Assumed, Deopt, DeoptKind, Fact, FrameRef, Guard, Location, Teacher, ValueRef, ValueType, VariableRef, Wanted,
};
use interpreter::RebuiltFrame;
use runtime::{
    ArraySite, Closure, Context, Gc, Info, Name, Object, Position, PropertyCell, Shape, Value, Vm, number_operation,
};

/// Of one frame.
const MOST_VARIABLES: usize = 24;

pub fn deopt(vm: &Vm, installed: Gc<Installed>, index: u32, operands: [Value; 2], frames: &[RebuiltFrame]) -> Deopt {
    let code = installed.get().code();
    let exit = &code.exits[index as usize];
    let sites = || code.calls_at(exit.place).map(|(activation, offset)| (Info::at(activation.function), offset));
    let stack: Vec<Location> = sites().filter_map(|(info, offset)| locate(info.position(offset))).collect();
    let guard = sites().next().and_then(|site| guard(vm, exit, operands, site, stack.first()));
    let origin = guard.as_ref().filter(|guard| guard.wanted == Wanted::Shape).and_then(|it| it.arrived.origin.as_ref());
    let is_lazy = exit.reason == Reason::Invalidated;
    let recipe = &code.recipes[exit.recipe as usize];
    let shown = (0..frames.len()).rev().filter(|&depth| !frames[depth].info.script.is_builtin());
    Deopt {
        kind: if is_lazy { DeoptKind::Lazy } else { DeoptKind::Eager },
        reason: reason(exit, operands[0]).text().into(),
        code: installed.describe(),
        bytecode_offset: exit.place.offset.0,
        exit: index,
        stack,
        expected: guard.as_ref().map(Guard::expected),
        actual: guard.as_ref().map(Guard::actual),
        actual_origin: origin.map(|origin| origin.location.clone()),
        guard: guard.map(Box::new),
        invalidation: is_lazy.then(|| Tier::of(vm, installed.info).read().invalidation(installed.id)).flatten(),
        called_from: locate(vm.current_position()),
        frames: shown.map(|depth| frame(vm, &frames[depth], recipe, depth)).collect(),
    }
}

fn locate(position: Option<Position>) -> Option<Location> {
    position.map(|position| position.location())
}

fn instruction_at((info, offset): (Info, Offset)) -> Option<Instruction> {
    info.code()?.bytecode.instructions.get(offset.index()).copied()
}

fn guard(vm: &Vm, exit: &Exit, operands: [Value; 2], site: (Info, Offset), place: Option<&Location>) -> Option<Guard> {
    let [actual, other] = operands;
    let wanted = match exit.expectation {
        Expectation::Nothing => return None,
        Expectation::Type(_) => Wanted::Type,
        Expectation::Shapes(_) => Wanted::Shape,
        Expectation::Value => Wanted::Value,
        Expectation::Closure => Wanted::Closure,
        Expectation::Index => Wanted::Index,
        Expectation::Element => Wanted::Element,
        Expectation::SmiResult(_) => Wanted::SmiResult,
    };
    let (learned_from, learned_at) = teacher(exit, site);
    let mut guard = Guard {
        wanted,
        types: Vec::new(),
        shapes: Vec::new(),
        reference: None,
        arrived: vm.describe_value(actual),
        learned_from,
        learned_at: learned_at.or(place.cloned()),
    };
    match &exit.expectation {
        Expectation::Type(ty) => guard.types = value_types(*ty),
        Expectation::Shapes(shapes) => guard.shapes = shapes.iter().map(|&it| Shape::at(it).layout(vm)).collect(),
        Expectation::Closure => guard.reference = Some(Info::at(other.address()).describe_closure()),
        Expectation::SmiResult(operator) => {
            let [lhs, rhs] = operands.map(|operand| operand.as_number().unwrap_or_default());
            let result = number_operation(*operator, lhs, rhs);
            let [lhs, rhs, result] = [actual, other, result].map(|value| vm.preview(value, false));
            let text = format!("{lhs} {} {rhs} = {result}", symbol(*operator));
            guard.arrived = ValueRef { ty: ValueType::Double, text, ..guard.arrived };
        }
        _ => guard.reference = Some(vm.describe_value(other)),
    }
    Some(guard)
}

/// The place is left out if it is the site itself.
fn teacher(exit: &Exit, site: (Info, Offset)) -> (Teacher, Option<Location>) {
    let Some((instruction, (kind, slot))) = instruction_at(site).and_then(|it| Some((it, it.slot()?))) else {
        return (Teacher::Elements, None);
    };
    let plans = || site.0.code().map(|code| code.property_cache(slot).plans()).unwrap_or_default();
    // A store checks its receiver and its key, and then that the value fits.
    let is_about_value = match &exit.expectation {
        Expectation::Type(_) => exit.reason != Reason::NotAnArrayIndex,
        Expectation::Shapes(shapes) if kind == SlotKind::Property => {
            let is_field_type = |owner| Shape::at(owner).field_type().is_some_and(|it| **shapes == [it.address()]);
            plans().iter().any(|plan| has_owner(plan.action) && is_field_type(plan.target))
                && !plans().iter().any(|plan| shapes.contains(&plan.shape))
        }
        _ => false,
    };
    let field = || {
        let owner = plans().into_iter().find(|plan| has_owner(plan.action));
        (Teacher::Field, owner.and_then(|plan| locate(Shape::at(plan.target).created_at)))
    };
    let is_push = || {
        let call = site.0.code().map(|code| code.call_cache(slot).feedback()).unwrap_or_default();
        let builtin = (call.state == TargetState::Exact).then(|| Object::at(call.target).builtin()).flatten();
        builtin.is_some_and(|builtin| builtin.name == "Array.prototype.push")
    };
    match (kind, instruction) {
        (_, Instruction::SetNamedProperty { .. } | Instruction::DefineNamedProperty { .. }) if is_about_value => {
            field()
        }
        (_, Instruction::SetKeyedProperty { .. } | Instruction::DefineKeyedProperty { .. }) if is_about_value => {
            if plans().iter().any(|plan| has_owner(plan.action)) {
                field()
            } else {
                (Teacher::Elements, None)
            }
        }
        (_, Instruction::CreateObjectLiteral { .. }) => (Teacher::Field, None),
        (SlotKind::Literal, _) => (Teacher::Elements, None),
        (SlotKind::Types, _) => (Teacher::Operator, None),
        (SlotKind::Property, _) => (Teacher::InlineCache, None),
        (SlotKind::Call, _) if is_about_value && is_push() => (Teacher::Elements, None),
        (SlotKind::Call, _) => (Teacher::Call, None),
        (SlotKind::Global, _) => (Teacher::Variable, None),
    }
}

fn has_owner(action: Action) -> bool {
    matches!(action, Action::InlineField | Action::OutOfLineField | Action::AddInlineField | Action::AddOutOfLineField)
}

fn frame(vm: &Vm, frame: &RebuiltFrame, recipe: &Recipe, depth: usize) -> FrameRef {
    let all = frame.info.code().map_or(&[][..], |code| &code.bytecode.variables);
    let source =
        |of: &NamedVariable| recipe.frames[depth].registers.iter().find(|it| it.0 == of.register).map(|it| it.1);
    // A captured variable lives on in its closures, even once the frame has let go of its context.
    let is_shown =
        |it: &&NamedVariable| (it.start..it.end).contains(&frame.offset) && (it.slot.is_none() || source(it).is_some());
    let in_scope = || all.iter().filter(is_shown);
    let describe = |variable: &NamedVariable| {
        let source = source(variable);
        let held = source.map(|_| frame.values[variable.register.index()]);
        let value = match variable.slot {
            Some(slot) => held.filter(|it| it.is_internal()).map(|it| Context::at(it.address()).get(slot)),
            None => held,
        };
        VariableRef {
            name: variable.name.to_string(),
            value: value.map(|value| vm.preview(value, true)),
            is_materialized: variable.slot.is_none() && matches!(source, Some(Source::Cell(_))),
        }
    };
    // In a long list, the innermost scopes say most.
    let omitted = in_scope().count().saturating_sub(MOST_VARIABLES);
    FrameRef {
        function: frame.info.describe(),
        location: locate(frame.info.position(frame.offset)),
        variables: in_scope().skip(omitted).map(describe).collect(),
        omitted: omitted as u32,
    }
}

/// The heap may be in the middle of the change, so this looks into no object.
pub fn assumption(vm: &Vm, assumption: Assumption, reason: &str) -> Option<Assumed> {
    let plain = |fact| Assumed { fact, subject: String::new(), learned_at: None, now: None };
    let field = |fact, owner: Shape| {
        let subject = owner.name.map(|name| name.to_string()).unwrap_or_default();
        Assumed { subject, learned_at: locate(owner.created_at), ..plain(fact) }
    };
    let shape = |fact, shape: Shape| {
        let subject = format!("{:#x} {{{}}}", shape.id, field_names(shape));
        Assumed { subject, learned_at: locate(shape.created_at), ..plain(fact) }
    };
    Some(match assumption {
        Assumption::PrototypeChain(_) => plain(Fact::PrototypesUnchanged),
        Assumption::Cell(cell) => {
            let (name, value) = (stored_name(vm), PropertyCell::at(cell).value());
            let is_global = name.and_then(|name| vm.global_cell(name)).is_some_and(|it| it.0.address() == cell);
            let fact = if is_global || reason.contains("context") { Fact::Variable } else { Fact::PrototypeProperty };
            let now = (!value.is_hole() && !value.is_internal()).then(|| vm.preview(value, false));
            Assumed { subject: name.map(|name| name.to_string()).unwrap_or_default(), now, ..plain(fact) }
        }
        Assumption::FieldRepresentation(owner) => {
            Assumed { now: Some("Tagged".into()), ..field(Fact::FieldRepresentation, Shape::at(owner)) }
        }
        Assumption::FieldType(owner) => field(Fact::FieldShape, Shape::at(owner)),
        Assumption::FieldConstant(owner) => field(Fact::FieldConstant, Shape::at(owner)),
        Assumption::StableShape(it) if Shape::at(it).is_deprecated() => shape(Fact::CurrentShape, Shape::at(it)),
        Assumption::StableShape(it) => shape(Fact::StableShape, Shape::at(it)),
        Assumption::CurrentShape(it) => shape(Fact::CurrentShape, Shape::at(it)),
        Assumption::InitialShape(closure) => {
            let function = Closure::at(closure).info().describe();
            Assumed { subject: function.name, learned_at: function.location, ..plain(Fact::ConstructorPrototype) }
        }
        Assumption::ArraySite(site) => {
            let site = Gc::<ArraySite>::at(site);
            let now = Some(site.kind.get().name().into());
            Assumed { learned_at: locate(site.position), now, ..plain(Fact::LiteralElementsKind) }
        }
        Assumption::TypedData(_) => plain(Fact::TypedArrayBuffer),
        Assumption::Intact(protector) => {
            let subject = match protector {
                Protector::ArrayIteration => "Array.prototype[Symbol.iterator]",
                Protector::ArraySpecies => "Array[Symbol.species]",
                Protector::TypedArraySpecies => "TypedArray[Symbol.species]",
                Protector::ConcatSpreadable => "Array.prototype.concat",
                Protector::CollectionIteration => "Map, Set, String [Symbol.iterator]",
                Protector::RegExp => "RegExp",
                Protector::Promise => "Promise",
            };
            Assumed { subject: subject.into(), ..plain(Fact::BuiltinsUntouched) }
        }
        Assumption::SingleClosure(_) => return None,
    })
}

fn field_names(shape: Shape) -> String {
    let mut names: Vec<String> = shape.owners().iter().take(9).filter_map(|it| Some(it.name?.to_string())).collect();
    names.iter_mut().skip(8).for_each(|last| *last = "...".into());
    names.join(", ")
}

/// The name that the running instruction assigns to.
fn stored_name(vm: &Vm) -> Option<Name> {
    let site = vm.current_site()?;
    let (instruction, mut name) = (instruction_at(site)?, None);
    let is_store = matches!(
        instruction,
        Instruction::StoreGlobal { .. } | Instruction::InitializeGlobal { .. } | Instruction::SetNamedProperty { .. }
    );
    instruction.for_each_operand(&mut |operand| {
        if let (Operand::Constant(index), true) = (operand, is_store) {
            name = site.0.code().map(|code| Name::at(code.constants[index.0 as usize].address()));
        }
    });
    name
}

/// Before V8 reads a value's map it must rule out a Smi, which has none, and that check has a reason of its own.
fn reason(exit: &Exit, actual: Value) -> Reason {
    use Reason::*;
    let reads_map = matches!(
        exit.reason,
        WrongMap
            | WrongName
            | WrongInstanceType
            | NotAString
            | NotASymbol
            | NotAnObject
            | NotAnObjectOrNullish
            | WrongFeedbackCell
    );
    match exit.reason {
        _ if reads_map && actual.is_smi() => Smi,
        NotAnArrayIndex if actual.is_double() => LostPrecisionOrNaN,
        NotAnArrayIndex if !actual.is_string() => NotAString,
        LostPrecisionOrNaN if actual == Value::double(-0.0) => MinusZero,
        reason => reason,
    }
}

fn value_types(ty: Type) -> Vec<ValueType> {
    let groups = [
        (Type::NON_NUMBER, ValueType::NonNumber),
        (Type::NUMBER, ValueType::Number),
        (Type::INT32, ValueType::Smi),
        (Type::DOUBLE, ValueType::Double),
        (Type::STRING, ValueType::String),
        (Type::OBJECT, ValueType::Object),
        (Type::BOOLEAN, ValueType::Boolean),
        (Type::BIGINT, ValueType::BigInt),
        (Type::SYMBOL, ValueType::Symbol),
        (Type::UNDEFINED, ValueType::Undefined),
        (Type::NULL, ValueType::Null),
    ];
    let mut rest = ty;
    let named = groups.into_iter().filter(|&(group, _)| rest.contains(group).then(|| rest -= group).is_some());
    named.map(|(_, named)| named).collect()
}

fn symbol(operator: BinaryOperator) -> &'static str {
    use BinaryOperator::*;
    match operator {
        Add => "+",
        Sub => "-",
        Mul => "*",
        Div => "/",
        Mod => "%",
        Exp => "**",
        BitwiseAnd => "&",
        BitwiseOr => "|",
        BitwiseXor => "^",
        ShiftLeft => "<<",
        ShiftRight => ">>",
        ShiftRightLogical => ">>>",
    }
}
