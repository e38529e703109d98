//! Throwing, error objects and their stack traces.

use crate::*;
use std::fmt::Display;
use std::ops::ControlFlow;

/// Says that an exception is waiting in the [`Vm`]. Pass it up with `?`, or end it with [`Vm::catch`].
#[derive(Debug)]
pub struct Thrown(());

impl Thrown {
    /// For code that has just seen [`Value::THROWN`].
    pub const PENDING: Thrown = Thrown(());
}

pub type Result<T = Value> = std::result::Result<T, Thrown>;

pub enum Exception {
    /// A thrown value, and for a primitive or plain object, which has no stack, where it was thrown.
    Value(Value, Option<Position>),
    /// The run must end, for this reason. No `catch` or `finally` sees it.
    Termination(String),
}

impl Trace for Exception {
    fn trace(&self, tracer: &mut Tracer) {
        if let Exception::Value(value, position) = self {
            (*value, *position).trace(tracer);
        }
    }
}

/// The hidden record of an error object.
#[derive(Default)]
pub struct ErrorData {
    /// The text of `stack`, or the hole until somebody reads it.
    stack: Value,
    frames: Vec<TracedCall>,
}

impl_trace!(ErrorData { stack, frames });

/// One line of a stack trace. It keeps no receiver or closure alive.
struct TracedCall {
    function: Callee,
    receiver: Option<Shape>,
    is_construct: bool,
}

enum Callee {
    Script(Info, bytecode::Offset),
    Native(&'static str),
}

impl Trace for TracedCall {
    fn trace(&self, tracer: &mut Tracer) {
        self.receiver.trace(tracer);
        if let Callee::Script(info, _) = self.function {
            info.trace(tracer);
        }
    }
}

impl ErrorData {
    /// Where the error was made.
    pub fn position(&self) -> Option<Position> {
        self.frames.iter().find_map(|call| match call.function {
            Callee::Script(info, offset) => info.position(offset),
            Callee::Native(_) => None,
        })
    }
}

static GET_STACK: Builtin = Builtin::function("", 0, |vm, args| {
    let mut holders = std::iter::successors(args.this.as_object(), |object| object.shape().prototype());
    let found = holders.find_map(|holder| Some((holder, holder.data::<ErrorData>()?)));
    let Some((holder, error)) = found else { return Ok(Value::UNDEFINED) };
    // As in Node, the name and the message are read only now, after a subclass's constructor has set them.
    if error.read().stack.is_hole() {
        error.write().stack = Value::UNDEFINED;
        let heading = [vm.get(vm.root(holder), vm.names.name)?, vm.get(holder, vm.names.message)?];
        let text = vm.stack_text(heading, &error.read().frames);
        error.write().stack = text;
    }
    Ok(error.read().stack)
});

static SET_STACK: Builtin = Builtin::function("", 1, |vm, args| {
    match (args.this.data::<ErrorData>(), args.this.as_object()) {
        (Some(error), _) => error.write().stack = args[0],
        (_, Some(heir)) => {
            _ = vm.define_own_property(heir, vm.names.stack, &Descriptor::data(args[0], Attributes::HIDDEN))?
        }
        _ => {}
    }
    Ok(Value::UNDEFINED)
});

macro_rules! throwers {
    ($($method:ident: $class:ident),*) => {
        impl Vm {
            $(#[cold] pub fn $method(&self, message: impl Display) -> Thrown {
                self.throw_error(Class::$class, &message)
            })*
        }
    };
}

throwers!(type_error: TypeError, range_error: RangeError, reference_error: ReferenceError, syntax_error: SyntaxError);

impl Vm {
    #[cold]
    pub fn throw(&self, value: impl Into<Value>) -> Thrown {
        let value = value.into();
        let position = if value.data::<ErrorData>().is_some() { None } else { self.current_position() };
        self.exception.replace(Some(Exception::Value(value, position)));
        Thrown(())
    }

    #[cold]
    #[inline(never)]
    pub fn throw_error(&self, class: Class, message: &dyn Display) -> Thrown {
        self.throw(self.new_error(class, &message.to_string()))
    }

    pub fn terminate(&self, reason: String) -> Thrown {
        self.exception.replace(Some(Exception::Termination(reason)));
        Thrown(())
    }

    /// Takes the thrown value. A termination cannot be caught, and comes back as an error.
    pub fn catch(&self, thrown: Thrown) -> Result {
        match self.take_exception(thrown) {
            Exception::Value(value, _) => Ok(self.root(value)),
            Exception::Termination(reason) => Err(self.terminate(reason)),
        }
    }

    pub fn take_exception(&self, _: Thrown) -> Exception {
        self.exception.take().expect("an exception is pending")
    }

    pub fn new_error(&self, class: Class, message: &str) -> Object {
        self.new_error_with_shape(self.instance_shape(class), Some(self.new_string(message)), None)
    }

    /// The stack trace starts below the innermost call of `skip`, if that is given.
    pub fn new_error_with_shape(&self, shape: Shape, message: Option<JsString>, skip: Option<Object>) -> Object {
        let error = self.new_data_object(shape, ErrorData::default());
        let accessor = self.realm().stack_accessor.get().unwrap_or_else(|| {
            Accessor::new(self, self.new_native(&GET_STACK, &[]).into(), self.new_native(&SET_STACK, &[]).into())
        });
        self.realm().stack_accessor.set(Some(accessor));
        self.put(error, self.names.stack, accessor, Attributes::ACCESSOR | Attributes::CONFIGURABLE);
        message.inspect(|&message| self.put(error, self.names.message, message, Attributes::HIDDEN));
        self.capture_stack(error, skip);
        error
    }

    /// `Error.captureStackTrace`. Returns the text at once for an object that is no error, and has nowhere to wait.
    pub fn capture_stack(&self, object: Object, skip: Option<Object>) -> Option<Value> {
        let constructor = self.constructor_if_installed(Class::Error);
        let limit = constructor.and_then(|error| self.peek(error, self.names.stack_trace_limit)?.as_number());
        let mut frames = self.traced_calls(limit.unwrap_or(0.0) as usize, skip);
        if frames.is_empty() && skip.is_some() {
            frames = self.traced_calls(limit.unwrap_or(0.0) as usize, None);
        }
        let heading = || [self.names.name, self.names.message].map(|name| self.peek(object, name).unwrap_or_default());
        match object.data::<ErrorData>() {
            Some(error) => *error.write() = ErrorData { stack: Value::HOLE, frames },
            None => return Some(self.stack_text(heading(), &frames)),
        }
        None
    }

    fn traced_calls(&self, limit: usize, mut skip: Option<Object>) -> Vec<TracedCall> {
        let mut frames = Vec::new();
        _ = self.walk_stack(&mut |call| {
            if let Some(skipped) = skip {
                let is_inlined = skipped.as_closure().is_some_and(|f| call.site.is_some_and(|site| site.0 == f.info()));
                skip = skip.filter(|_| call.callee.map_or(!is_inlined, |callee| callee != skipped));
                return ControlFlow::Continue(());
            }
            let function = match (call.site, call.callee.and_then(Object::builtin)) {
                (Some((info, offset)), _) if !info.script.is_builtin() || is_public(&info.debug_name()) => {
                    Callee::Script(info, offset)
                }
                (None, Some(builtin)) if is_public(builtin.name) => Callee::Native(builtin.name),
                _ => return ControlFlow::Continue(()),
            };
            if frames.len() == limit {
                return ControlFlow::Break(());
            }
            let receiver = self.shape_of(call.this).filter(|_| call.this != self.global().into());
            frames.push(TracedCall { function, receiver, is_construct: call.is_construct });
            ControlFlow::Continue(())
        });
        frames
    }

    fn stack_text(&self, [name, message]: [Value; 2], frames: &[TracedCall]) -> Value {
        let text = |value: Value, default: &str| if value.is_undefined() { default.into() } else { self.show(value) };
        let parts = [text(name, "Error"), text(message, "")];
        let mut text = parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(": ");
        text.reserve(frames.len() * 64);
        frames.iter().for_each(|call| self.write_call(&mut text, call));
        self.new_string(&text).into()
    }

    /// Appends a line of a stack trace.
    fn write_call(&self, text: &mut String, call: &TracedCall) {
        *text += "\n    at ";
        let (name, location) = match call.function {
            Callee::Native(name) => (name.into(), None),
            Callee::Script(info, offset) => (info.debug_name(), info.position(offset).map(|it| it.location())),
        };
        let name = if name.contains('.') { name.replace(".prototype", "") } else { name };
        let is_hosted = location.is_none() && matches!(call.function, Callee::Script(..));
        let is_method = location.is_some() && !call.is_construct && !name.contains(['.', ' ']);
        let start = text.len();
        if call.is_construct && !is_hosted {
            *text += "new ";
        } else if let Some(prototype) = call.receiver.filter(|_| is_method).and_then(|shape| shape.prototype()) {
            *text += &self.constructor_name(prototype);
            text.push('.');
        }
        *text += if name.is_empty() && text.len() > start { "<anonymous>" } else { &name };
        let [open, close] = if text.len() > start { [" (", ")"] } else { [""; 2] };
        let (mut line, mut column) = (itoa::Buffer::new(), itoa::Buffer::new());
        match &location {
            Some(at) => text.extend([open, &at.file, ":", line.format(at.line), ":", column.format(at.column), close]),
            None => *text += " (<anonymous>)",
        }
    }
}

/// Whether a built-in belongs in a stack trace. Internal ones have plain lower-case names, and V8 leaves out the two
/// that only forward a call.
fn is_public(name: &str) -> bool {
    (name.contains(['.', '[']) && !name.starts_with("Function.prototype.")) || name.starts_with(char::is_uppercase)
}
