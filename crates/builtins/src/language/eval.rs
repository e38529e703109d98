//! Code made from strings: `eval` and the four `Function` constructors.

use super::{object, text};
use crate::install::{self};
use bytecode::SyntaxError;
use runtime::{Address, Args, Builtin, Class, Closure, Gc, Result, Script, Value, ValueExt, Vm};
use std::any::Any;
use std::rc::Rc;

static EVAL: Builtin = Builtin::function("eval", 1, |vm, args| {
    let Some(source) = args[0].as_string() else { return Ok(args[0]) };
    let code = instantiate(vm, frontend::parse_eval(&source.chars().to_string(), None), Address::NULL)?;
    vm.call(code, Value::UNDEFINED, &[])
});

static INTERNALS: &[Builtin] = &[
    Builtin::function("compileDirectEval", 4, compile_direct_eval),
    Builtin::function("firstElement", 1, |vm, args| match object(args[0]) {
        array if array.length() == 0 => Ok(Value::UNDEFINED),
        array => vm.get_index(array, 0),
    }),
];

static FUNCTION: Builtin =
    Builtin::constructor("Function", 1, |vm, args| create_function(vm, args, "function", Class::Function));
pub static GENERATOR_FUNCTION: Builtin = Builtin::constructor("GeneratorFunction", 1, |vm, args| {
    create_function(vm, args, "function*", Class::GeneratorFunction)
});
pub static ASYNC_FUNCTION: Builtin = Builtin::constructor("AsyncFunction", 1, |vm, args| {
    create_function(vm, args, "async function", Class::AsyncFunction)
});
pub static ASYNC_GENERATOR_FUNCTION: Builtin = Builtin::constructor("AsyncGeneratorFunction", 1, |vm, args| {
    create_function(vm, args, "async function*", Class::AsyncGeneratorFunction)
});

pub fn install(vm: &Vm) {
    let eval = vm.new_native(&EVAL, &[]);
    install::global(vm, "eval", eval);
    vm.define_internal("eval", eval);
    install::internals(vm, INTERNALS);
    install::class(vm, Class::Function, &FUNCTION, &[], &[]);
}

/// The file that an `import()` in this script is relative to. Code made from a string uses that of its maker.
pub fn referrer(script: Gc<Script>) -> String {
    script.data.get().as_string().map_or_else(|| script.name.clone(), |name| name.chars().to_string())
}

fn instantiate(
    vm: &Vm,
    parsed: std::result::Result<Rc<frontend::Script>, SyntaxError>,
    context: Address,
) -> Result<Closure> {
    let script = Script::new(vm, "<anonymous>", parsed.map_err(|error| vm.syntax_error(error.message))?);
    if let Some(maker) = vm.current_position() {
        script.data.set(vm.new_string(&referrer(maker.script)).into());
        script.barrier();
    }
    Ok(vm.instantiate(script, context))
}

/// The arguments are the source, and the caller's closure, scope and context. The caller runs the result itself, so
/// that nested `eval`s take no room on the host's stack.
fn compile_direct_eval(vm: &Vm, args: &Args) -> Result {
    let caller = Closure::at(args[1].address()).info().script;
    let caller = (&**caller.parsed() as &dyn Any).downcast_ref().zip(args[2].as_smi().map(i32::cast_unsigned));
    Ok(instantiate(vm, frontend::parse_eval(&text(args[0]).chars().to_string(), caller), args[3].address())?.into())
}

/// <https://tc39.es/ecma262/#sec-createdynamicfunction>
fn create_function(vm: &Vm, args: &Args, keyword: &str, class: Class) -> Result {
    let parts = args.values.iter().map(|&part| Ok(vm.to_string(part)?.chars().to_string()));
    let mut parts = parts.collect::<Result<Vec<_>>>()?;
    let body = parts.pop().unwrap_or_default();
    let code = instantiate(vm, frontend::parse_dynamic_function(keyword, &parts.join(","), &body), Address::NULL)?;
    let function = vm.call(code, Value::UNDEFINED, &[])?;
    vm.ordinary_set_prototype_of(object(function), vm.shape_for(args.new_target, class)?.prototype());
    Ok(function)
}
