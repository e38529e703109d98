//! A deoptimization in words: what the code expected, what it got, and where that came from.

use super::compile::Installed;
use bytecode::BinaryOperator;
use contract::{Assumption, Exit, Expectation, Reason, Type};
use events::{Deopt, DeoptKind, Location};
use runtime::{Closure, Gc, Info, Shape, Value, ValueExt, Vm, format_number, number_operation};

/// A longer string is cut short.
const MOST_CHARACTERS: usize = 40;

pub fn deopt(vm: &Vm, installed: Gc<Installed>, index: u32, [actual, other]: [Value; 2]) -> Deopt {
    let code = installed.get().code();
    let exit = &code.exits[index as usize];
    let positions =
        code.calls_at(exit.place).filter_map(|(activation, offset)| Info::at(activation.function).position(offset));
    let both = |expected: String, got: String| (Some(expected), Some(got));
    let (expected, got) = match &exit.expectation {
        Expectation::Nothing => (None, None),
        Expectation::Type(ty) => both(type_in_words(*ty), value(vm, actual)),
        Expectation::Shapes(shapes) => {
            let shapes: Vec<_> = shapes.iter().map(|&address| expected_shape(vm, Shape::at(address))).collect();
            both(shapes.join(" or "), value(vm, actual))
        }
        Expectation::Value
            if actual.as_closure().zip(other.as_closure()).is_some_and(|(a, b)| a.info() == b.info()) =>
        {
            both(value(vm, other), "another closure of that function".into())
        }
        Expectation::Value => both(value(vm, other), value(vm, actual)),
        Expectation::Closure => {
            both(format!("a closure of {}", function(Info::at(other.address()))), value(vm, actual))
        }
        Expectation::Index => both(format!("an index from 0 to below {}", value(vm, other)), value(vm, actual)),
        Expectation::Element => both(format!("an element at index {}", value(vm, other)), "a hole".into()),
        Expectation::SmiResult(operator) => {
            let [lhs, rhs] = [actual, other].map(|operand| operand.as_number().unwrap_or_default());
            let result = value(vm, number_operation(*operator, lhs, rhs));
            both("a result that is a Smi".into(), format!("{lhs} {} {rhs} = {result}", symbol(*operator)))
        }
    };
    Deopt {
        kind: if exit.reason == Reason::Invalidated { DeoptKind::Lazy } else { DeoptKind::Eager },
        reason: reason(exit, actual).text().into(),
        code: installed.describe(),
        bytecode_offset: exit.place.offset.0,
        exit: index,
        stack: positions.map(|position| position.location()).collect(),
        expected,
        actual: got,
        actual_origin: matches!(exit.expectation, Expectation::Shapes(_)).then(|| origin(actual)).flatten(),
    }
}

/// Completes "assumed that". The heap may be in the middle of the change, so this reads only what never changes.
pub fn assumption(assumption: Assumption) -> String {
    let field = |owner| Shape::at(owner).name.map(|name| format!("the field {name}")).unwrap_or_default();
    match assumption {
        Assumption::PrototypeChain(_) => "no prototype gains, loses or redefines a property".into(),
        Assumption::Cell(_) => "a global variable or a prototype's property keeps its value, or its type".into(),
        Assumption::FieldRepresentation(owner) => format!("{} keeps holding one type of value", field(owner)),
        Assumption::FieldType(owner) => format!("all values of {} have one map", field(owner)),
        Assumption::FieldConstant(owner) => format!("{} is never reassigned", field(owner)),
        Assumption::StableShape(shape) => format!("no object leaves map {:#x}", Shape::at(shape).id),
        Assumption::CurrentShape(shape) => {
            format!("the Smi fields of map {:#x} never hold a fraction", Shape::at(shape).id)
        }
        Assumption::InitialShape(closure) => format!("{} keeps its prototype", function(Closure::at(closure).info())),
        Assumption::ArraySite(_) => "the arrays of a literal keep their elements kind".into(),
        Assumption::SingleClosure(info) => format!("there is only one closure of {}", function(Info::at(info))),
        Assumption::TypedData(_) => "a typed array's buffer is neither resized nor detached".into(),
        Assumption::Intact(_) => "nobody changes how arrays are iterated".into(),
    }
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

/// The statement that gave an object its shape.
fn origin(value: Value) -> Option<Location> {
    let object = value.as_object()?;
    let position = object.array_origin().and_then(|site| site.position).or(object.shape().created_at);
    position.map(|position| position.location())
}

fn expected_shape(vm: &Vm, shape: Shape) -> String {
    let shape = shape.describe(vm);
    let origin = shape.created_at.map(|location| format!(" from <{location}>")).unwrap_or_default();
    format!("map {:#x} {}{origin}", shape.id, shape.description)
}

fn function(info: Info) -> String {
    Some(info.debug_name())
        .filter(|name| !name.is_empty())
        .map_or("an anonymous function".into(), |name| format!("function {name}"))
}

/// Runs no JavaScript.
pub fn value(vm: &Vm, value: Value) -> String {
    if let Some(number) = value.as_number() {
        return if value == Value::double(-0.0) { "-0".into() } else { format_number(number) };
    } else if let Some(text) = value.as_string() {
        let start = vm.substring(text, 0, text.len().min(MOST_CHARACTERS as u32));
        return format!("{:?}{}", start.to_string(), if start.len() < text.len() { "..." } else { "" });
    }
    match (value.as_object(), value.as_closure()) {
        (_, Some(closure)) => function(closure.info()),
        (Some(object), _) if object.is_callable() => format!("function {}", vm.function_name(object)),
        (Some(object), _) => {
            let shape = object.shape().describe(vm);
            format!("map {:#x} {}", shape.id, shape.description)
        }
        _ if value.is_hole() => "a hole, which reads as undefined".into(),
        _ if value.is_internal() => "an internal value".into(),
        _ => vm.show(value) + if value.is_bigint() { "n" } else { "" },
    }
}

fn type_in_words(ty: Type) -> String {
    let words = [
        (Type::NON_NUMBER, "anything but a number"),
        (Type::NUMBER, "a number"),
        (Type::INT32, "a Smi (a 32-bit integer)"),
        (Type::STRING, "a string"),
        (Type::OBJECT, "an object"),
        (Type::BOOLEAN, "a boolean"),
        (Type::BIGINT, "a BigInt"),
        (Type::SYMBOL, "a symbol"),
        (Type::UNDEFINED, "undefined"),
        (Type::NULL, "null"),
    ];
    let mut rest = ty;
    let named = words.into_iter().filter(|&(group, _)| rest.contains(group).then(|| rest -= group).is_some());
    named.map(|(_, text)| text).collect::<Vec<_>>().join(" or ")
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
