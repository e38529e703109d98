//! <https://tc39.es/ecma262/#sec-symbol-objects>

use crate::install;
use runtime::{Args, Attributes, Builtin, Class, Name, Result, StringBuilder, Symbol, Value, ValueExt, Vm};
use rustc_hash::FxHashMap;

static CONSTRUCTOR: Builtin = Builtin::constructor("Symbol", 0, |vm, args| {
    if !args.new_target.is_undefined() {
        return Err(vm.type_error("Symbol is not a constructor"));
    }
    Ok(vm.new_symbol((!args[0].is_undefined()).then(|| vm.to_string(args[0])).transpose()?).into())
});

static STATICS: &[Builtin] =
    &[Builtin::function("Symbol.for", 1, symbol_for), Builtin::function("Symbol.keyFor", 1, key_for)];

static METHODS: &[Builtin] = &[
    Builtin::function("Symbol.prototype.toString", 0, to_string),
    Builtin::function("Symbol.prototype.valueOf", 0, |vm, args| Ok(this_symbol(vm, args)?.into())),
    Builtin::function("get Symbol.prototype.description", 0, |vm, args| Ok(description(this_symbol(vm, args)?))),
];

static TO_PRIMITIVE: Builtin =
    Builtin::function("Symbol.prototype[Symbol.toPrimitive]", 1, |vm, args| Ok(this_symbol(vm, args)?.into()));

pub fn install(vm: &Vm) {
    let (constructor, prototype) =
        (install::class(vm, Class::Symbol, &CONSTRUCTOR, STATICS, METHODS), vm.prototype(Class::Symbol));
    for (name, symbol) in vm.symbols.all() {
        vm.put(constructor, vm.name(name), symbol, Attributes::empty());
    }
    install::to_string_tag(vm, prototype, "Symbol");
    vm.put(prototype, vm.symbols.to_primitive, vm.new_native(&TO_PRIMITIVE, &[]), Attributes::CONFIGURABLE);
}

#[derive(Default)]
struct Registry(FxHashMap<Name, Symbol>);

runtime::impl_trace!(Registry { 0 });

fn this_symbol(vm: &Vm, args: &Args) -> Result<Symbol> {
    install::this_primitive(vm, args, Value::is_symbol, "Symbol").map(|symbol| Symbol::at(symbol.address()))
}

fn description(symbol: Symbol) -> Value {
    symbol.description().map_or(Value::UNDEFINED, Value::from)
}

fn symbol_for(vm: &Vm, args: &Args) -> Result {
    let key = vm.intern(vm.to_string(args[0])?);
    let symbol = *vm.state::<Registry>().write().0.entry(key).or_insert_with(|| vm.new_symbol(key.as_string()));
    symbol.set_registered();
    Ok(symbol.into())
}

/// What `Symbol.for` has given for this text, if it has been asked.
pub fn find_registered(vm: &Vm, text: &str) -> Option<Name> {
    vm.state::<Registry>().read().0.get(&vm.name(text)).map(|symbol| symbol.name())
}

fn key_for(vm: &Vm, args: &Args) -> Result {
    let symbol = args[0].as_symbol().ok_or_else(|| vm.type_error(format!("{} is not a symbol", vm.show(args[0]))))?;
    Ok(if symbol.is_registered() { description(symbol) } else { Value::UNDEFINED })
}

fn to_string(vm: &Vm, args: &Args) -> Result {
    let mut text = StringBuilder::default();
    text.push_str("Symbol(");
    this_symbol(vm, args)?.description().inspect(|&description| text.push_string(description));
    text.push_str(")");
    Ok(text.finish(vm)?.into())
}
