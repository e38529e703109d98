//! Values as events carry them. Nothing here runs JavaScript or changes an object.

use crate::{Info, Mode, Object, Position, ValueExt, Vm, format_number};
use events::{Change, Origin, ValueRef, ValueType};
use layout::{CellKind, ElementsKind, Tag, Value};

/// A longer string is cut short.
const MOST_CHARACTERS: u32 = 40;
/// Reading any part of a rope copies all of it, and printing a BigInt is slower still. In characters or bits.
const LONGEST_READ: u32 = 4096;
/// Of an object's properties or elements.
const MOST_ENTRIES: usize = 4;
/// How far to search an array for the element that widened it.
const MOST_SEARCHED: usize = 1 << 17;

#[inline]
pub fn type_of_value(value: Value) -> ValueType {
    match value.tag() {
        None => ValueType::Double,
        Some(Tag::Smi) => ValueType::Smi,
        Some(Tag::Boolean) => ValueType::Boolean,
        Some(Tag::Undefined) => ValueType::Undefined,
        Some(Tag::Null) => ValueType::Null,
        Some(Tag::Special) => ValueType::Hole,
        Some(Tag::String) => ValueType::String,
        Some(Tag::BigInt) => ValueType::BigInt,
        Some(Tag::Symbol) => ValueType::Symbol,
        Some(Tag::Object) if value.is_callable() => ValueType::Function,
        Some(Tag::Object | Tag::Internal) => ValueType::Object,
    }
}

impl Info {
    /// Stands for any of the function's closures.
    pub fn describe_closure(self) -> ValueRef {
        let function = self.describe();
        let origin = function.location.map(|location| Origin { change: Change::Created, location, element: None });
        ValueRef { ty: ValueType::Function, text: function.name, shape: None, origin }
    }
}

impl Object {
    /// The statement that gave the object its shape or its elements kind.
    pub fn origin(self) -> Option<(Position, Change)> {
        let of_array = self.array_origin().and_then(|site| match site.widened_from {
            Some(_) => Some((site.position?, Change::Widened)),
            None => {
                let taught = site.taught_at.get().filter(|_| site.kind.get() == self.elements_kind());
                taught.map(|position| (position, Change::Widened)).or(Some((site.position?, Change::Created)))
            }
        });
        // All arrays share a few shapes, and whoever first needed one has nothing to do with this array.
        let is_own_shape = !self.is_array() || self.shape().count > 0;
        let of_shape = self.shape().created_at.filter(|_| is_own_shape).map(|position| (position, Change::Created));
        self.dictionary_origin().or(of_array.filter(|_| self.shape().count == 0)).or(of_shape)
    }
}

impl Vm {
    pub fn describe_value(&self, value: Value) -> ValueRef {
        let (ty, object) = (type_of_value(value), value.as_object());
        if let Some(closure) = value.as_closure() {
            return closure.info().describe_closure();
        } else if let Some(function) = value.as_callable() {
            let text = function.builtin().map_or_else(|| self.function_name(function), |builtin| builtin.name.into());
            return ValueRef { ty, text, shape: None, origin: None };
        }
        let origin = object.and_then(|object| {
            let (position, change) = object.origin()?;
            let element = (change == Change::Widened).then(|| self.widest_element(object)).flatten();
            Some(Origin { change, location: position.location(), element })
        });
        let shape = object.map(|object| Box::new(object.shape().layout(self)));
        ValueRef { ty, text: self.preview(value, true), shape, origin }
    }

    fn widest_element(&self, array: Object) -> Option<String> {
        let is_double = array.elements_kind().is_double();
        let is_wide = |value: &Value| match value.as_number() {
            Some(number) => is_double && !Value::number(number).is_smi(),
            None => !value.is_hole(),
        };
        let (index, &value) = array.elements()?.iter().take(MOST_SEARCHED).enumerate().find(|(_, it)| is_wide(it))?;
        Some(format!("[{index}] = {}", self.preview(value, false)))
    }

    /// The value as source would have it, cut short. An object shows its contents only if `is_outermost`.
    pub fn preview(&self, value: Value, is_outermost: bool) -> String {
        let _scope = self.scope();
        if let Some(number) = value.as_number() {
            return if value == Value::double(-0.0) { "-0".into() } else { format_number(number) };
        } else if let Some(text) = value.as_string() {
            if text.len() > LONGEST_READ {
                return format!("String({})", text.len());
            }
            let start = text.chars().slice(0..text.len().min(MOST_CHARACTERS) as usize);
            return format!("{:?}{}", start.to_string(), if text.len() > MOST_CHARACTERS { "..." } else { "" });
        }
        match value.as_object() {
            Some(function) if function.is_callable() => {
                let name = self.function_name(function);
                cut(format!("function {}", if name.is_empty() { "(anonymous)" } else { &name }))
            }
            Some(object) => self.preview_object(object, is_outermost),
            None if value.is_hole() => "<empty>".into(),
            None if value.is_internal() => "<internal>".into(),
            None if value.as_bigint().is_some_and(|big| big.integer().bits() > LONGEST_READ.into()) => {
                "BigInt(...)".into()
            }
            None => cut(self.show(value)) + if value.is_bigint() { "n" } else { "" },
        }
    }

    fn preview_object(&self, object: Object, shows_contents: bool) -> String {
        let shape = object.shape();
        let class = shape.prototype().map(|prototype| cut(self.constructor_name(prototype))).unwrap_or_default();
        let shown = if shows_contents { MOST_ENTRIES } else { 0 };
        let list = |mut entries: Vec<String>, count: usize| {
            entries.extend((entries.len() < count).then(|| "...".into()));
            entries.join(", ")
        };
        if object.is_array() || object.is_typed_array() {
            let elements = object.elements().filter(|_| object.elements_kind() != ElementsKind::Dictionary);
            let entries = elements.unwrap_or_default().iter().take(shown).map(|&value| self.preview(value, false));
            let (entries, length) = (entries.collect::<Vec<_>>(), object.length() as usize);
            return match entries.len() {
                count if count == length && class == "Array" => format!("[{}]", list(entries, length)),
                0 => format!("{class}({length})"),
                _ => format!("{class}({length}) [{}]", list(entries, length)),
            };
        }
        let entry = |owner: crate::Shape| {
            let name = cut(owner.name.map(|name| name.to_string()).unwrap_or_default());
            format!("{name}: {}", self.preview(object.field(owner.location()), false))
        };
        let is_whole = shape.mode() == Mode::Fast && object.kind() == CellKind::Object;
        let count = usize::from(shape.count) + usize::from(!is_whole);
        let fields = list(shape.owners().into_iter().take(shown).map(entry).collect(), count);
        if class.is_empty() || class == "Object" { format!("{{{fields}}}") } else { format!("{class} {{{fields}}}") }
    }
}

fn cut(mut text: String) -> String {
    if let Some((end, _)) = text.char_indices().nth(MOST_CHARACTERS as usize) {
        text.replace_range(end.., "...");
    }
    text
}
