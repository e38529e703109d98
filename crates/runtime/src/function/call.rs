//! Calling and constructing anything, from Rust.

use super::{Args, Body, Closure};
use crate::{Attributes, Coroutine, Gc, Mode, Object, Result, Root, Thrown, ValueExt, Vm, stack_cost};
use bytecode::FunctionKind;
use layout::{CellKind, Value};

/// V8's stack overflows at about this many arguments.
pub const MOST_ARGUMENTS: usize = 120_000;

/// How the runtime reaches the interpreter, which it does not depend on.
#[derive(Clone, Copy)]
pub struct Hooks {
    /// Runs a closure with `this`, `new.target` and arguments, in its best tier.
    pub run: fn(&Vm, Closure, Value, Value, &[Value]) -> Result,
    /// Continues a suspended coroutine with a value and a mode.
    pub resume: fn(&Vm, Coroutine, Value, Value) -> Result,
}

/// A function with its receiver and its leading arguments.
pub struct BoundFunction {
    pub target: Object,
    pub this: Value,
    pub arguments: Box<[Value]>,
}

crate::impl_trace!(BoundFunction { target, this, arguments });

impl Object {
    pub fn as_bound<'a>(self) -> Option<&'a BoundFunction> {
        Gc::from_value(self.hidden_value()?).map(Gc::get)
    }

    pub fn is_constructor(self) -> bool {
        let target = std::iter::successors(Some(self), |function| Some(function.as_bound()?.target)).last();
        let Some(function) = target else { return false };
        match (function.as_closure(), function.builtin()) {
            (Some(closure), _) => closure.info().kind().is_constructor(),
            (_, Some(builtin)) => matches!(builtin.body, Body::Constructor(_)),
            _ => function.as_exotic().is_some_and(|exotic| exotic.is_constructor()),
        }
    }
}

impl Vm {
    /// <https://tc39.es/ecma262/#sec-function.prototype.bind>
    pub fn bind(&self, bound: BoundFunction) -> Result<Object> {
        let (target, given) = (bound.target, bound.arguments.len() as f64);
        let root = Root::new(CellKind::Bound, self.get_prototype_of(target)?, 0);
        let create = |root| self.new_object_with_hidden_value(self.root_shape(root), Gc::new(self, bound).into());
        // Such a target still has its original `length` and `name`, so the result's can be worked out at any time.
        if target.shape().mode() == Mode::Lazy && target.kind() != CellKind::Bound {
            return Ok(create(Root { mode: Mode::Lazy, ..root }));
        }
        let (function, names) = (create(root), &self.names);
        let own_length = self.get_own_property(target, names.length)?.map(|_| self.get(target, names.length));
        let length = own_length.transpose()?.and_then(Value::as_number).unwrap_or(0.0).trunc() - given;
        self.put(function, names.length, if length > 0.0 { length } else { 0.0 }, Attributes::CONFIGURABLE);
        let name = self.get(target, names.name)?.as_string().unwrap_or(self.empty_string());
        self.put(function, names.name, self.concat(self.new_string("bound "), name)?, Attributes::CONFIGURABLE);
        Ok(function)
    }

    /// <https://tc39.es/ecma262/#sec-call>
    pub fn call(&self, callee: impl Into<Value>, this: impl Into<Value>, arguments: &[Value]) -> Result {
        let callee = callee.into();
        let function = callee.as_callable().ok_or_else(|| self.not_a_function(callee))?;
        self.invoke_function(function, this.into(), Value::UNDEFINED, arguments).map(|result| self.root(result))
    }

    /// <https://tc39.es/ecma262/#sec-construct>. `new_target` defaults to the callee.
    pub fn construct(
        &self,
        callee: impl Into<Value>,
        arguments: &[Value],
        new_target: Option<Object>,
    ) -> Result<Object> {
        let callee = callee.into();
        let function = callee.as_constructor().ok_or_else(|| self.not_a_constructor(callee))?;
        let new_target = self.root(new_target.unwrap_or(function));
        let this = match function.as_closure().map(|closure| closure.info().kind()) {
            None | Some(FunctionKind::DerivedConstructor) => Value::HOLE,
            Some(_) => {
                self.root(function);
                self.root_all(arguments);
                self.root(self.allocate_this(new_target)?).into()
            }
        };
        let result = self.invoke_function(function, this, new_target.into(), arguments)?;
        Ok(self.root(result.as_object().or(this.as_object()).expect("a constructor yields an object")))
    }

    /// A call, or with a `new_target` the part of a construct after making `this`. The result is not rooted.
    fn invoke_function(&self, callee: Object, this: Value, new_target: Value, values: &[Value]) -> Result {
        if let Some(closure) = callee.as_closure() {
            return self.nested(stack_cost::REENTRY, move || (self.hooks.run)(self, closure, this, new_target, values));
        }
        self.nested(stack_cost::RELAY, move || self.invoke_other(callee, this, new_target, values))
    }

    #[inline(never)]
    fn invoke_other(&self, callee: Object, this: Value, new_target: Value, values: &[Value]) -> Result {
        let _scope = self.scope();
        self.root_all(&[callee.into(), this]);
        self.root_all(values);
        if let Some(builtin) = callee.builtin() {
            return self.call_native(builtin, &Args { callee, this: this.hole_to_undefined(), new_target, values });
        }
        match (callee.as_bound(), callee.as_exotic(), new_target.as_object()) {
            (Some(bound), _, new_target) => {
                let values = [&bound.arguments, values].concat();
                match new_target {
                    None => self.call(bound.target, bound.this, &values),
                    Some(_) => Ok(self.construct(bound.target, &values, new_target.filter(|&f| f != callee))?.into()),
                }
            }
            (_, Some(exotic), Some(new_target)) => Ok(exotic.construct(self, callee, values, new_target)?.into()),
            (_, Some(exotic), None) => {
                let call = exotic.forward_call(self, callee, this, values)?;
                self.call(call.target, call.this, &call.arguments)
            }
            _ => Err(self.not_a_function(callee.into())),
        }
    }

    /// Runs a suspended coroutine until it next suspends or ends, and gives the value that it does so with.
    pub fn resume(&self, coroutine: Coroutine, value: Value, mode: Value) -> Result {
        let result = self.nested(stack_cost::RUST, move || (self.hooks.resume)(self, coroutine, value, mode))?;
        Ok(self.root(result))
    }

    pub fn not_a_function(&self, value: Value) -> Thrown {
        self.type_error(format!("{} is not a function", self.show(value)))
    }

    pub fn not_a_constructor(&self, value: Value) -> Thrown {
        self.type_error(format!("{} is not a constructor", self.show(value)))
    }

    /// The error for a call or construct instruction whose callee cannot do that. It quotes the source.
    #[cold]
    pub fn bad_callee(&self, value: Value, is_construct: bool) -> Thrown {
        let quoted = self.current_site().filter(|(info, _)| !info.script.is_builtin()).and_then(|(info, offset)| {
            let spans = &info.code()?.bytecode.callee_spans;
            let span = spans[spans.binary_search_by_key(&offset, |entry| entry.0).ok()?].1;
            Some(summarize_expression(info.script.text(span)))
        });
        let role = if is_construct { "constructor" } else { "function" };
        self.type_error(format!("{} is not a {role}", quoted.unwrap_or_else(|| self.show(value))))
    }
}

/// As V8 quotes a callee: `a.b(1, 2)\n  .c` becomes `a.b(...).c`.
fn summarize_expression(source: &str) -> String {
    let (mut text, mut depth) = (String::new(), 0usize);
    for c in source.lines().flat_map(|line| line.trim().chars()) {
        match c {
            '(' if depth == 0 => text += if text.is_empty() { "(intermediate value)" } else { "(...)" },
            ')' => depth = depth.saturating_sub(1),
            _ if depth == 0 => text.push(c),
            _ => {}
        }
        depth += usize::from(c == '(');
    }
    text
}
