//! `Iterator` and its helpers. <https://tc39.es/ecma262/#sec-iterator-objects>

use crate::install::{self, require_new, return_this};
use runtime::{Args, Builtin, Class, HostedSource, Name, Object, Result, Value, ValueExt, Vm};

static PROTOCOL: HostedSource = hosted!("protocol.js");
static HELPERS: HostedSource = hosted!("helpers.js");
static CONSUMERS: HostedSource = hosted!("consumers.js");
static SOURCES: HostedSource = hosted!("sources.js");

static CONSTRUCTOR: Builtin = Builtin::constructor("Iterator", 0, construct);

static STATICS: &[Builtin] = &[
    Builtin::hosted("Iterator.from", 1, &SOURCES, "from"),
    Builtin::hosted("Iterator.concat", 0, &SOURCES, "concat"),
    Builtin::hosted("Iterator.zip", 1, &SOURCES, "zip"),
    Builtin::hosted("Iterator.zipKeyed", 1, &SOURCES, "zipKeyed"),
];

static METHODS: &[Builtin] = &[
    Builtin::function("get Iterator.prototype.constructor", 0, |vm, _| Ok(vm.constructor(Class::Iterator).into())),
    Builtin::function("set Iterator.prototype.constructor", 1, |vm, args| set_on_heir(vm, args, vm.names.constructor)),
    Builtin::hosted("Iterator.prototype.reduce", 1, &CONSUMERS, "reduce"),
    Builtin::hosted("Iterator.prototype.toArray", 0, &CONSUMERS, "toArray"),
    Builtin::hosted("Iterator.prototype.forEach", 1, &CONSUMERS, "forEach"),
    Builtin::hosted("Iterator.prototype.some", 1, &CONSUMERS, "some"),
    Builtin::hosted("Iterator.prototype.every", 1, &CONSUMERS, "every"),
    Builtin::hosted("Iterator.prototype.find", 1, &CONSUMERS, "find"),
    Builtin::hosted("Iterator.prototype.includes", 1, &CONSUMERS, "includes"),
    Builtin::hosted("Iterator.prototype.map", 1, &HELPERS, "map"),
    Builtin::hosted("Iterator.prototype.filter", 1, &HELPERS, "filter"),
    Builtin::hosted("Iterator.prototype.take", 1, &HELPERS, "take"),
    Builtin::hosted("Iterator.prototype.drop", 1, &HELPERS, "drop"),
    Builtin::hosted("Iterator.prototype.flatMap", 1, &HELPERS, "flatMap"),
    Builtin::hosted("Iterator.prototype.chunks", 1, &HELPERS, "chunks"),
    Builtin::hosted("Iterator.prototype.windows", 1, &HELPERS, "windows"),
    Builtin::function("Iterator.prototype[Symbol.iterator]", 0, return_this),
    Builtin::hosted("Iterator.prototype[Symbol.dispose]", 0, &CONSUMERS, "dispose"),
    Builtin::function("get Iterator.prototype[Symbol.toStringTag]", 0, |vm, _| Ok(vm.name("Iterator").into())),
    Builtin::function("set Iterator.prototype[Symbol.toStringTag]", 1, |vm, args| {
        set_on_heir(vm, args, vm.symbols.to_string_tag)
    }),
];

static HELPER_METHODS: &[Builtin] = &[
    Builtin::hosted("Iterator Helper.prototype.next", 0, &PROTOCOL, "helperNext"),
    Builtin::hosted("Iterator Helper.prototype.return", 0, &PROTOCOL, "helperReturn"),
];

static WRAPPER_METHODS: &[Builtin] = &[
    Builtin::hosted("%WrapForValidIteratorPrototype%.next", 0, &SOURCES, "wrapperNext"),
    Builtin::hosted("%WrapForValidIteratorPrototype%.return", 0, &SOURCES, "wrapperReturn"),
];

static INTERNALS: &[Builtin] = &[
    install::shared(&PROTOCOL, "iteratorStep"),
    install::shared(&PROTOCOL, "iteratorSkip"),
    install::shared(&PROTOCOL, "iteratorCall"),
    install::shared(&PROTOCOL, "iteratorFail"),
    install::shared(&PROTOCOL, "iteratorRequire"),
    install::shared(&PROTOCOL, "iteratorBegin"),
    install::shared(&PROTOCOL, "iteratorOpenFlattenable"),
    install::shared(&PROTOCOL, "iteratorHelper"),
    Builtin::function("iteratorHelperCreate", 0, |vm, _| create(vm, Class::IteratorHelper)),
    Builtin::function("iteratorWrapperCreate", 0, |vm, _| create(vm, Class::WrapForValidIterator)),
    Builtin::function("iteratorInherits", 1, |vm, args| {
        vm.inherits_from(vm.to_object(args[0])?, vm.prototype(Class::Iterator)).map(Value::from)
    }),
    Builtin::function("iteratorNewList", 0, |vm, args| Ok(vm.new_array(args.values).into())),
    Builtin::function("iteratorOwnKeys", 1, |vm, args| {
        let keys = vm.own_keys(vm.to_object(args[0])?)?;
        Ok(vm.new_array(&keys.into_iter().map(|key| vm.key_to_value(key)).collect::<Vec<_>>()).into())
    }),
    Builtin::function("iteratorIsEnumerable", 2, |vm, args| {
        let property = vm.get_own_property(vm.to_object(args[0])?, vm.to_key(args[1])?)?;
        Ok(property.is_some_and(|property| property.is_enumerable()).into())
    }),
];

pub fn install(vm: &Vm) {
    install::class(vm, Class::Iterator, &CONSTRUCTOR, STATICS, METHODS);
    install::methods(vm, vm.prototype(Class::IteratorHelper), HELPER_METHODS);
    let next = vm.peek(vm.prototype(Class::IteratorHelper), vm.names.next);
    vm.define_internal("iteratorHelperNext", next.unwrap_or_default());
    install::to_string_tag(vm, vm.prototype(Class::IteratorHelper), "Iterator Helper");
    install::methods(vm, vm.prototype(Class::WrapForValidIterator), WRAPPER_METHODS);
    install::internals(vm, INTERNALS);
    // What a step gives when there are no more values. No program ever holds it.
    vm.define_internal("iteratorEnd", vm.new_object());
}

fn create(vm: &Vm, class: Class) -> Result {
    Ok(Object::new(vm, vm.instance_shape(class)).into())
}

fn construct(vm: &Vm, args: &Args) -> Result {
    if require_new(vm, args)? == args.callee.into() {
        return Err(vm.type_error("Abstract class Iterator not directly constructable"));
    }
    Ok(vm.new_object_with_shape(vm.shape_for(args.new_target, Class::Iterator)?).into())
}

/// Acts as if the prototype's property were read-only there, and writable in whatever inherits it.
///
/// <https://tc39.es/ecma262/#sec-SetterThatIgnoresPrototypeProperties>
fn set_on_heir(vm: &Vm, args: &Args, name: Name) -> Result {
    let heir = args.this.as_object().ok_or_else(|| install::incompatible_receiver(vm, args))?;
    if heir == vm.prototype(Class::Iterator) {
        return Err(vm.type_error(format!("Cannot assign to read only property '{name}' of object '[object Object]'")));
    }
    match vm.get_own_property(heir, name)? {
        Some(_) => vm.set(heir, name, args[0])?,
        None => vm.create_property(heir, name, args[0])?,
    }
    Ok(Value::UNDEFINED)
}
