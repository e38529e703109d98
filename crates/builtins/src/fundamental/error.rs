//! <https://tc39.es/ecma262/#sec-error-objects>, with V8's stack traces.

use crate::install;
use runtime::{Args, Attributes, Builtin, Class, Descriptor, ErrorData, Object, Result, Value, ValueExt, Vm};

macro_rules! plain_error {
    ($class:ident) => {
        (
            Class::$class,
            Builtin::constructor(stringify!($class), 1, |vm, args| {
                Ok(construct(vm, args, Class::$class, args[0], args[1])?.into())
            }),
        )
    };
}

static CONSTRUCTORS: &[(Class, Builtin)] = &[
    plain_error!(Error),
    plain_error!(EvalError),
    plain_error!(RangeError),
    plain_error!(ReferenceError),
    plain_error!(SyntaxError),
    plain_error!(TypeError),
    plain_error!(URIError),
    (Class::AggregateError, Builtin::constructor("AggregateError", 2, aggregate_error)),
    (Class::SuppressedError, Builtin::constructor("SuppressedError", 3, suppressed_error)),
];

static STATICS: &[Builtin] = &[
    Builtin::function("Error.captureStackTrace", 2, capture_stack_trace),
    Builtin::function("Error.isError", 1, |_, args| Ok(args[0].data::<ErrorData>().is_some().into())),
];

static METHODS: &[Builtin] = &[Builtin::function("Error.prototype.toString", 0, to_string)];

pub fn install(vm: &Vm) {
    for &(class, ref builtin) in CONSTRUCTORS {
        let (constructor, prototype) = (install::class(vm, class, builtin, &[], &[]), vm.prototype(class));
        vm.put(prototype, vm.names.name, vm.name(builtin.name), Attributes::HIDDEN);
        vm.put(prototype, vm.names.message, vm.names.empty, Attributes::HIDDEN);
        if class != Class::Error {
            vm.ordinary_set_prototype_of(constructor, Some(vm.constructor(Class::Error)));
        }
    }
    install::methods(vm, vm.constructor(Class::Error), STATICS);
    install::methods(vm, vm.prototype(Class::Error), METHODS);
    vm.put(vm.constructor(Class::Error), vm.names.stack_trace_limit, 10, Attributes::DEFAULT);
}

fn construct(vm: &Vm, args: &Args, class: Class, message: Value, options: Value) -> Result<Object> {
    let shape = vm.shape_for(args.new_target, class)?;
    let message = (!message.is_undefined()).then(|| vm.to_string(message)).transpose()?;
    let error = vm.new_error_with_shape(shape, message, args.new_target.as_object().or(Some(args.callee)));
    if let Some(options) = options.as_object()
        && vm.has_property(options, vm.names.cause)?
    {
        vm.put(error, vm.names.cause, vm.get(options, vm.names.cause)?, Attributes::HIDDEN);
    }
    Ok(error)
}

fn aggregate_error(vm: &Vm, args: &Args) -> Result {
    let error = construct(vm, args, Class::AggregateError, args[1], args[2])?;
    vm.put(error, vm.names.errors, vm.iterable_to_array(args[0])?, Attributes::HIDDEN);
    Ok(error.into())
}

fn suppressed_error(vm: &Vm, args: &Args) -> Result {
    let error = construct(vm, args, Class::SuppressedError, args[2], Value::UNDEFINED)?;
    vm.put(error, vm.name("error"), args[0], Attributes::HIDDEN);
    vm.put(error, vm.name("suppressed"), args[1], Attributes::HIDDEN);
    Ok(error.into())
}

fn capture_stack_trace(vm: &Vm, args: &Args) -> Result {
    let object = args[0].as_object().ok_or_else(|| vm.type_error(format!("Invalid argument {}", vm.show(args[0]))))?;
    if let Some(text) = vm.capture_stack(object, args[1].as_callable().or(Some(args.callee))) {
        vm.define_property(object, vm.names.stack, &Descriptor::data(text, Attributes::HIDDEN))?;
    }
    Ok(Value::UNDEFINED)
}

fn to_string(vm: &Vm, args: &Args) -> Result {
    let error = args.this.as_object().ok_or_else(|| install::incompatible_receiver(vm, args))?;
    let text = |name, default| match vm.get(error, name)? {
        Value::UNDEFINED => Ok(vm.new_string(default)),
        value => vm.to_string(value),
    };
    let (name, message) = (text(vm.names.name, "Error")?, text(vm.names.message, "")?);
    let separator = vm.new_string(if name.is_empty() || message.is_empty() { "" } else { ": " });
    Ok(vm.concat(vm.concat(name, separator)?, message)?.into())
}
