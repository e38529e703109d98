//! The details of a deopt, in the reader's language. Each function gives a [phrase](super::phrase).

use super::phrase::{code, plain};
use crate::shapes::diff;
use crate::text::{Locale, Text, findings as words};
use events::{Assumed, Change, Fact, Guard, Origin, Teacher, ValueRef, ValueType, VariableRef, Wanted};

pub fn type_name(ty: ValueType) -> Text {
    match ty {
        ValueType::Smi => words::A_SMI,
        ValueType::Double => words::A_DOUBLE,
        ValueType::Number => words::A_NUMBER,
        ValueType::String => words::A_STRING,
        ValueType::Boolean => words::A_BOOLEAN,
        ValueType::Undefined => Text("`undefined`", "`undefined`"),
        ValueType::Null => Text("`null`", "`null`"),
        ValueType::BigInt => words::A_BIGINT,
        ValueType::Symbol => words::A_SYMBOL,
        ValueType::Function => words::A_FUNCTION,
        ValueType::Object => words::AN_OBJECT,
        ValueType::Hole => words::A_HOLE,
        ValueType::NonNumber => words::NO_NUMBER,
    }
}

fn value(value: &ValueRef, locale: Locale) -> String {
    let (ty, text) = (locale.say(type_name(value.ty), &[]), code(&value.text));
    match value.ty {
        ValueType::Function if value.text.is_empty() => crate::text::ANONYMOUS.get(locale).into(),
        ValueType::Function => locale.say(words::THE_FUNCTION, &[&text]),
        ValueType::Undefined | ValueType::Null | ValueType::Hole => ty,
        _ => locale.say(words::VALUE_OF_TYPE, &[&text, &ty]),
    }
}

pub fn expected(guard: &Guard, locale: Locale) -> String {
    let reference = guard.reference.as_ref();
    let (whole, text) = reference.map(|it| (value(it, locale), code(&it.text))).unwrap_or_default();
    match guard.wanted {
        Wanted::Type => locale.either(guard.types.iter().map(|&ty| locale.say(type_name(ty), &[])).collect()),
        Wanted::Shape => {
            let shapes = locale.either(guard.shapes.iter().map(|layout| code(&layout.shape.description)).collect());
            locale.say(words::THE_SHAPE, &[&shapes])
        }
        Wanted::Value => whole,
        Wanted::Closure => locale.say(words::A_CLOSURE_OF, &[&whole]),
        // A site that has read past the end still has no path for a negative index.
        Wanted::Index if reference.is_some_and(|it| it.text == i32::MAX.to_string()) => {
            locale.say(words::NO_NEGATIVE, &[])
        }
        Wanted::Index => locale.say(words::AN_INDEX_BELOW, &[&text]),
        Wanted::Element => locale.say(words::AN_ELEMENT_AT, &[&text]),
        Wanted::SmiResult => locale.say(words::A_SMI_RESULT, &[]),
    }
}

pub fn arrived(guard: &Guard, locale: Locale) -> String {
    let text = code(&guard.arrived.text);
    match (guard.wanted, &guard.arrived.shape) {
        (Wanted::Element, _) => locale.say(words::A_HOLE, &[]),
        (Wanted::SmiResult | Wanted::Index, _) => text,
        _ if guard.got_sibling_closure() => locale.say(words::ANOTHER_CLOSURE, &[]),
        (Wanted::Shape, Some(layout)) => locale.say(words::VALUE_OF_SHAPE, &[&text, &code(&layout.shape.description)]),
        _ => value(&guard.arrived, locale),
    }
}

/// How the shape that arrived differs from the most similar of those that were expected.
pub fn differences(guard: &Guard, locale: Locale) -> Vec<String> {
    let Some(actual) = guard.arrived.shape.as_deref().filter(|_| !guard.shapes.is_empty()) else { return Vec::new() };
    let expected = &guard.shapes[diff::closest(&guard.shapes, actual)];
    diff::differences(expected, actual).iter().map(|difference| plain(&difference.words(locale))).collect()
}

pub fn teacher(teacher: Teacher) -> Text {
    match teacher {
        Teacher::Operator => words::FROM_OPERATOR,
        Teacher::InlineCache => words::FROM_CACHE,
        Teacher::Call => words::FROM_CALL,
        Teacher::Field => words::FROM_FIELD,
        Teacher::Elements => words::FROM_ELEMENTS,
        Teacher::Variable => words::FROM_VARIABLE,
    }
}

/// What the statement did to the value.
pub fn origin(value: &ValueRef, origin: &Origin, locale: Locale) -> String {
    let root = value.shape.as_ref().map(|layout| &layout.root);
    let kind = code(root.map_or("", |root| &root.elements_kind));
    let text = match origin.change {
        Change::Created if value.ty == ValueType::Function => words::DEFINED_FUNCTION,
        Change::Created if root.is_some_and(|root| root.is_dictionary) => words::BORN_DICTIONARY,
        Change::Created if root.is_some_and(|root| root.class == "Array") => words::MADE_ARRAY,
        Change::Created => words::MADE_SHAPE,
        Change::Widened if origin.element.is_some() => words::WIDENED_WITH,
        Change::Widened => words::WIDENED_TO,
        Change::Deleted => words::DELETED,
        Change::Grew => words::GREW,
        Change::GainedAccessor => words::GAINED_ACCESSOR,
    };
    locale.say(text, &[&kind, &code(origin.element.as_deref().unwrap_or_default())])
}

pub fn assumed(assumed: &Assumed, locale: Locale) -> String {
    let text = match assumed.fact {
        Fact::PrototypesUnchanged => words::PROTOTYPES_UNCHANGED,
        Fact::Variable | Fact::PrototypeProperty if assumed.subject.is_empty() => words::CELL_UNCHANGED,
        Fact::Variable => words::VARIABLE_UNCHANGED,
        Fact::PrototypeProperty => words::METHOD_UNCHANGED,
        Fact::FieldRepresentation => words::FIELD_KEEPS_TYPE,
        Fact::FieldShape => words::FIELD_KEEPS_SHAPE,
        Fact::FieldConstant => words::FIELD_CONSTANT,
        Fact::StableShape => words::SHAPE_STABLE,
        Fact::CurrentShape => words::SHAPE_CURRENT,
        Fact::ConstructorPrototype => words::KEEPS_PROTOTYPE,
        Fact::LiteralElementsKind => words::LITERAL_KEEPS_KIND,
        Fact::TypedArrayBuffer => words::BUFFER_KEPT,
        Fact::BuiltinsUntouched => words::BUILTINS_UNTOUCHED,
    };
    // A shape's subject starts with its id, which is for the log.
    let subject = assumed.subject.split_once(" {").filter(|it| it.0.starts_with("0x")).map(|it| format!("{{{}", it.1));
    locale.say(text, &[&code(subject.as_ref().unwrap_or(&assumed.subject))])
}

pub fn variable(variable: &VariableRef, locale: Locale) -> String {
    match &variable.value {
        Some(value) if variable.is_materialized => {
            locale.say(words::MATERIALIZED, &[&code(&format!("{} = {value}", variable.name))])
        }
        Some(value) => code(&format!("{} = {value}", variable.name)),
        None => locale.say(words::NOT_KEPT, &[&code(&variable.name)]),
    }
}
