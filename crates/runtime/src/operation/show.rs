//! Values in words without running any JavaScript, for error messages and logs.

use crate::{Class, ErrorData, Name, Object, ValueExt, Vm};
use layout::{Tag, Value};

impl Vm {
    /// An own or inherited data property. Getters and proxies give nothing.
    pub fn peek(&self, object: Object, name: Name) -> Option<Value> {
        let mut holders = std::iter::successors(Some(object), |holder| holder.shape().prototype());
        let property = holders.find_map(|holder| self.ordinary_get_own_property(holder, name.into()))?;
        property.accessor().is_none().then_some(property.value)
    }

    pub fn function_name(&self, function: Object) -> String {
        let own = self.stored_property(function, self.names.name).and_then(|name| name.value.as_string());
        match (own.filter(|name| !name.is_empty()), function.as_closure()) {
            (Some(name), _) => name.to_string(),
            (None, closure) => closure.map(|closure| closure.info().debug_name()).unwrap_or_default(),
        }
    }

    /// The name of the class that an object or a prototype belongs to.
    pub fn constructor_name(&self, object: Object) -> String {
        let constructor = self.peek(object, self.names.constructor).and_then(Value::as_callable);
        constructor
            .map(|function| self.function_name(function))
            .filter(|name| !name.is_empty())
            .unwrap_or("Object".into())
    }

    /// `Function.prototype.toString`
    pub fn function_source(&self, function: Object) -> String {
        let name = match (function.as_closure().map(|closure| closure.info()), function.builtin()) {
            (Some(info), _) if !info.script.is_builtin() => return info.script.text(info.template.span).into(),
            (Some(info), _) => String::from_utf16_lossy(&info.template.name),
            (_, builtin) => builtin.map(|builtin| builtin.own_name()).unwrap_or_default(),
        };
        format!("function {name}() {{ [native code] }}")
    }

    /// How V8's error messages name a value in the place of the source text that it came from.
    pub fn show_with_type(&self, value: Value) -> String {
        match value.type_name().as_str() {
            _ if value.is_null() => "object null".into(),
            "string" => format!("string \"{}\"", self.show(value)),
            name @ ("number" | "boolean") => format!("{name} {}", self.show(value)),
            name => name.into(),
        }
    }

    /// A value as V8's error messages quote it.
    pub fn show(&self, value: Value) -> String {
        let Some(object) = value.as_object() else {
            return match value.tag() {
                Some(Tag::Symbol) => Name::at(value.address()).to_string(),
                _ => self.to_string(value).map(|text| text.to_string()).unwrap_or_default(),
            };
        };
        let text = |name| self.peek(object, name).and_then(Value::as_string).filter(|text| !text.is_empty());
        if object.is_callable() {
            self.function_source(object)
        } else if object.data::<ErrorData>().is_some() {
            let parts = [self.names.name, self.names.message].into_iter().filter_map(text);
            parts.map(|part| part.to_string()).collect::<Vec<_>>().join(": ")
        } else if self.peek(object, self.names.to_string)
            == self.peek(self.prototype(Class::Object), self.names.to_string)
        {
            format!("#<{}>", self.constructor_name(object))
        } else {
            let tag = text(self.symbols.to_string_tag).map(|tag| tag.to_string());
            format!("[object {}]", tag.unwrap_or(if object.is_array() { "Array" } else { "Object" }.into()))
        }
    }
}
