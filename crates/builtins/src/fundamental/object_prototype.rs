//! <https://tc39.es/ecma262/#sec-properties-of-the-object-prototype-object>

use super::object::{change_prototype, prototype_of};
use bytecode::TypeName;
use runtime::{Accessor, Args, Builtin, CellKind, Class, Descriptor, ErrorData, Object, Result, Value, ValueExt, Vm};

pub static METHODS: &[Builtin] = &[
    Builtin::function("Object.prototype.__defineGetter__", 2, |vm, args| define_accessor(vm, args, true)),
    Builtin::function("Object.prototype.__defineSetter__", 2, |vm, args| define_accessor(vm, args, false)),
    Builtin::function("Object.prototype.hasOwnProperty", 1, |vm, args| {
        let key = vm.to_key(args[0])?;
        Ok(vm.get_own_property(vm.to_object(args.this)?, key)?.is_some().into())
    })
    .with_shortcut(|vm, this, key, _, _| vm.quick_has_own(this, key).map(Value::from)),
    Builtin::function("Object.prototype.__lookupGetter__", 1, |vm, args| look_up(vm, args, Accessor::getter)),
    Builtin::function("Object.prototype.__lookupSetter__", 1, |vm, args| look_up(vm, args, Accessor::setter)),
    Builtin::function("Object.prototype.isPrototypeOf", 1, |vm, args| {
        let Some(object) = args[0].as_object() else { return Ok(Value::FALSE) };
        Ok(vm.inherits_from(object, vm.to_object(args.this)?)?.into())
    }),
    Builtin::function("Object.prototype.propertyIsEnumerable", 1, |vm, args| {
        let key = vm.to_key(args[0])?;
        Ok(vm.get_own_property(vm.to_object(args.this)?, key)?.is_some_and(|own| own.is_enumerable()).into())
    }),
    Builtin::function("Object.prototype.toString", 0, to_string),
    Builtin::function("Object.prototype.valueOf", 0, |vm, args| Ok(vm.to_object(args.this)?.into())),
    Builtin::function("get Object.prototype.__proto__", 0, |vm, args| prototype_of(vm, args.this)),
    Builtin::function("set Object.prototype.__proto__", 1, set_prototype),
    Builtin::function("Object.prototype.toLocaleString", 0, |vm, args| vm.invoke(args.this, vm.names.to_string, &[])),
];

fn set_prototype(vm: &Vm, args: &Args) -> Result {
    if args.this.is_nullish() {
        return Err(vm.type_error("set Object.prototype.__proto__ called on null or undefined"));
    }
    if let Some(object) = args.this.as_object().filter(|_| args[0].is_object() || args[0].is_null()) {
        change_prototype(vm, object, args[0].as_object())?;
    }
    Ok(Value::UNDEFINED)
}

fn define_accessor(vm: &Vm, args: &Args, is_getter: bool) -> Result {
    let object = vm.to_object(args.this)?;
    let function = Value::from(args[1].as_callable().ok_or_else(|| vm.not_a_function(args[1]))?);
    let (get, set) = (is_getter.then_some(function), (!is_getter).then_some(function));
    let descriptor = Descriptor { get, set, enumerable: Some(true), configurable: Some(true), ..Default::default() };
    vm.define_property(object, vm.to_key(args[0])?, &descriptor).map(|()| Value::UNDEFINED)
}

fn look_up(vm: &Vm, args: &Args, half: fn(Accessor) -> Value) -> Result {
    let (mut next, key) = (Some(vm.to_object(args.this)?), vm.to_key(args[0])?);
    while let Some(object) = next {
        if let Some(own) = vm.get_own_property(object, key)? {
            return Ok(own.accessor().map_or(Value::UNDEFINED, half));
        }
        next = vm.get_prototype_of(object)?;
    }
    Ok(Value::UNDEFINED)
}

fn builtin_tag(vm: &Vm, object: Object) -> Result<&'static str> {
    Ok(match (object.kind(), object.wrapped_primitive().map(Value::type_name)) {
        _ if vm.is_array(object.into())? => "Array",
        _ if object.is_callable() => "Function",
        (CellKind::Arguments, _) => "Arguments",
        (_, Some(TypeName::Boolean)) => "Boolean",
        (_, Some(TypeName::Number)) => "Number",
        (_, Some(TypeName::String)) => "String",
        _ if object.data::<ErrorData>().is_some() => "Error",
        _ => match object.shape().root().class {
            Some(class @ (Class::Date | Class::RegExp)) => class.name(),
            _ => object.as_exotic().map_or("Object", |exotic| exotic.builtin_tag()),
        },
    })
}

fn to_string(vm: &Vm, args: &Args) -> Result {
    let tag = match args.this {
        Value::UNDEFINED => "Undefined",
        Value::NULL => "Null",
        this => {
            let object = vm.to_object(this)?;
            let builtin = builtin_tag(vm, object)?;
            if let Some(tag) = vm.get(object, vm.symbols.to_string_tag)?.as_string() {
                return Ok(vm.concat(vm.concat(vm.new_string("[object "), tag)?, vm.new_string("]"))?.into());
            }
            builtin
        }
    };
    // Interned, since the result is nearly always compared with a literal.
    let text: smallvec::SmallVec<u8, 24> = "[object ".bytes().chain(tag.bytes()).chain(*b"]").collect();
    Ok(vm.intern_chars(runtime::Chars::Latin1(&text)).into())
}
