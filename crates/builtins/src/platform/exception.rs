//! The errors of these globals: `DOMException`, and Node's complaints about arguments.

use super::{inspect, interface};
use runtime::{Args, Attributes, Builtin, Class, JsString, Object, Result, Shape, Thrown, Value, ValueExt, Vm};

/// The names that have a numeric code, which is their place here.
/// <https://webidl.spec.whatwg.org/#dfn-error-names-table>
const NUMBERED_NAMES: &str = "- IndexSize - HierarchyRequest WrongDocument InvalidCharacter - NoModificationAllowed \
    NotFound NotSupported InUseAttribute InvalidState Syntax InvalidModification Namespace InvalidAccess - \
    TypeMismatch Security Network Abort URLMismatch QuotaExceeded Timeout InvalidNodeType DataClone";

#[derive(Default)]
struct Prototype(Option<Object>);

runtime::impl_trace!(Prototype { 0 });

static CONSTRUCTOR: Builtin = Builtin::constructor("DOMException", 0, |vm, args| {
    let text =
        |value: Value, default| if value.is_undefined() { Ok(vm.new_string(default)) } else { vm.to_string(value) };
    let (message, options) = (text(args[0], "")?, args[1].as_object());
    let name = text(options.map_or(Ok(args[1]), |options| vm.get(options, vm.names.name))?, "Error")?;
    let exception = create(vm, interface::constructed_shape(vm, args)?, name, message, args.new_target.as_object());
    if let Some(options) = options
        && vm.has_property(options, vm.names.cause)?
    {
        vm.put(exception, vm.names.cause, vm.get(options, vm.names.cause)?, Attributes::HIDDEN);
    }
    Ok(exception.into())
});

static METHODS: &[Builtin] = &[Builtin::function("get DOMException.prototype.code", 0, |vm, args| {
    let name = vm.show(vm.get(args.this, vm.names.name)?);
    Ok(NUMBERED_NAMES.split(' ').position(|known| name.strip_suffix("Error") == Some(known)).unwrap_or(0).into())
})];

pub fn install(vm: &Vm) {
    let prototype = interface::install(vm, Class::Error, &CONSTRUCTOR, METHODS);
    vm.state::<Prototype>().write().0 = Some(prototype);
}

fn create(vm: &Vm, shape: Shape, name: JsString, message: JsString, skip: Option<Object>) -> Object {
    let exception = vm.new_error_with_shape(shape, Some(message), skip);
    vm.put(exception, vm.names.name, name, Attributes::HIDDEN);
    exception
}

pub fn dom_exception_prototype(vm: &Vm) -> Option<Object> {
    vm.state::<Prototype>().read().0
}

#[cold]
pub fn throw_dom_exception(vm: &Vm, name: &str, message: &str) -> Thrown {
    let shape = interface::instance_shape(vm, dom_exception_prototype(vm));
    vm.throw(create(vm, shape, vm.new_string(name), vm.new_string(message), None))
}

/// `expected` completes "must be", as in `of type function`.
#[cold]
pub fn wrong_argument(vm: &Vm, name: &str, expected: &str, value: Value) -> Thrown {
    let received = match value.as_object() {
        Some(function) if function.is_callable() => format!("function {}", vm.function_name(function)),
        Some(object) => format!("an instance of {}", vm.constructor_name(object)),
        None if value.is_nullish() => vm.show(value),
        None => format!("type {} ({})", vm.show(vm.type_of(value)), inspect(vm, value).unwrap_or_default()),
    };
    vm.type_error(format!("The \"{name}\" argument must be {expected}. Received {received}"))
}

/// The first argument, which may be `undefined` but may not be missing.
pub fn required_argument(vm: &Vm, args: &Args, name: &str) -> Result {
    args.values.first().copied().ok_or_else(|| vm.type_error(format!("The \"{name}\" argument must be specified")))
}
