//! The cause of a deoptimization in the log's English.

use crate::{Assumed, Change, Fact, FrameRef, Guard, Origin, ShapeLayout, Teacher, ValueRef, ValueType, Wanted};
use std::fmt::{self, Display, Formatter};

impl Guard {
    /// Completes "expected".
    pub fn expected(&self) -> String {
        let reference = self.reference.as_ref().map(ValueRef::to_string).unwrap_or_default();
        let made = |layout: &ShapeLayout| {
            let origin = layout.shape.created_at.as_ref().map(|location| format!(" from <{location}>"));
            map(layout) + &origin.unwrap_or_default()
        };
        match self.wanted {
            Wanted::Type => self.types.iter().map(|ty| ty.words().into()).collect::<Vec<String>>().join(" or "),
            Wanted::Shape => self.shapes.iter().map(made).collect::<Vec<_>>().join(" or "),
            Wanted::Value => reference,
            Wanted::Closure => format!("a closure of {reference}"),
            Wanted::Index => format!("an index from 0 to below {reference}"),
            Wanted::Element => format!("an element at index {reference}"),
            Wanted::SmiResult => "a result that is a Smi".into(),
        }
    }

    /// Completes "got".
    pub fn actual(&self) -> String {
        match self.wanted {
            Wanted::Element => "a hole".into(),
            _ if self.got_sibling_closure() => "another closure of that function".into(),
            _ => self.arrived.to_string() + &self.hidden_difference().unwrap_or_default(),
        }
    }

    /// What sets apart a shape that reads like one of those wanted.
    fn hidden_difference(&self) -> Option<String> {
        let actual = self.arrived.shape.as_ref()?;
        let twin = self.shapes.iter().find(|layout| layout.shape.description == actual.shape.description)?;
        let changed = actual.fields.iter().zip(&twin.fields).find(|(a, b)| a.representation != b.representation);
        match changed {
            _ if twin.root.prototype != actual.root.prototype => Some(" with another prototype".into()),
            Some((field, _)) => Some(format!(" with {} as {}", field.name, field.representation)),
            None => None,
        }
    }

    pub fn got_sibling_closure(&self) -> bool {
        let is_same_source = |wanted: &ValueRef| wanted.origin.is_some() && wanted.origin == self.arrived.origin;
        self.arrived.ty == ValueType::Function && self.reference.as_ref().is_some_and(is_same_source)
    }
}

fn map(layout: &ShapeLayout) -> String {
    format!("map {:#x} {}", layout.shape.id, layout.shape.description)
}

impl ValueType {
    fn words(self) -> &'static str {
        match self {
            ValueType::Smi => "a Smi (a 32-bit integer)",
            ValueType::Double | ValueType::Number => "a number",
            ValueType::String => "a string",
            ValueType::Boolean => "a boolean",
            ValueType::Undefined => "undefined",
            ValueType::Null => "null",
            ValueType::BigInt => "a BigInt",
            ValueType::Symbol => "a symbol",
            ValueType::Function => "a function",
            ValueType::Object => "an object",
            ValueType::Hole => "a hole, which reads as undefined",
            ValueType::NonNumber => "anything but a number",
        }
    }
}

impl Display for ValueRef {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match (self.ty, &self.shape) {
            (ValueType::Function, _) if self.text.is_empty() => f.write_str("an anonymous function"),
            (ValueType::Function, _) => write!(f, "function {}", self.text),
            (ValueType::Hole, _) => f.write_str(self.ty.words()),
            (_, Some(layout)) => f.write_str(&map(layout)),
            _ => f.write_str(&self.text),
        }
    }
}

/// Follows what arrived.
impl Display for Origin {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        write!(f, ", which it became at <{}>", self.location)?;
        f.write_str(match self.change {
            Change::Created | Change::Widened => "",
            Change::Deleted => " by a delete",
            Change::Grew => " by gaining too many properties",
            Change::GainedAccessor => " by gaining an accessor of its own",
        })?;
        self.element.iter().try_for_each(|element| write!(f, "; it holds {element}"))
    }
}

/// Completes "learned from".
impl Display for Teacher {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.write_str(match self {
            Teacher::Operator => "the type feedback",
            Teacher::InlineCache => "the inline cache",
            Teacher::Call => "the call feedback",
            Teacher::Field => "the values of the field added",
            Teacher::Elements => "the elements kind of the arrays",
            Teacher::Variable => "the values of the variable",
        })
    }
}

/// Completes "assumed that".
impl Display for Assumed {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let (before, after) = match self.fact {
            Fact::PrototypesUnchanged => return f.write_str("no prototype gains, loses or redefines a property"),
            Fact::Variable | Fact::PrototypeProperty if self.subject.is_empty() => {
                ("a global variable or a prototype's property", " keeps its value, or its type")
            }
            Fact::Variable => ("the global variable ", " keeps its value, or its type"),
            Fact::PrototypeProperty => ("the prototype's property ", " keeps its value"),
            Fact::FieldRepresentation => ("the field ", " keeps holding one type of value"),
            Fact::FieldShape => ("all values of the field ", " have one map"),
            Fact::FieldConstant => ("the field ", " is never reassigned"),
            Fact::StableShape => ("no object leaves the map ", ""),
            Fact::CurrentShape => ("the Smi fields of the map ", " never hold a fraction"),
            Fact::ConstructorPrototype => ("the function ", " keeps its prototype"),
            Fact::LiteralElementsKind => ("the arrays of a literal keep their elements kind", ""),
            Fact::TypedArrayBuffer => ("a typed array's buffer is neither resized nor detached", ""),
            Fact::BuiltinsUntouched => ("nobody changes the built-ins behind ", ""),
        };
        write!(f, "{before}{}{after}", self.subject)
    }
}

impl Display for FrameRef {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.write_str(self.function.display_name())?;
        self.location.iter().try_for_each(|location| write!(f, " at <{location}>"))?;
        for (index, variable) in self.variables.iter().enumerate() {
            let value = variable.value.as_deref().unwrap_or("(optimized out)");
            let note = if variable.is_materialized { " (materialized)" } else { "" };
            write!(f, "{} {} = {value}{note}", if index == 0 { ":" } else { "," }, variable.name)?;
        }
        if self.omitted > 0 { write!(f, ", and {} more", self.omitted) } else { Ok(()) }
    }
}
