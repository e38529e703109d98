//! Modules. A graph goes through three steps, each finished for all its modules before the next begins:
//!
//! 1. **Load**: parse each module, and run it as far as its first `Suspend`, which makes its variables and functions.
//! 2. **Link**: hand each import the cell of the variable that it names.
//! 3. **Evaluate**: resume each module after those that it depends on.

mod evaluate;
mod link;
mod load;
mod namespace;

use super::promise::{self, Promise};
use super::{eval, object};
use frontend::module::ModuleInterface;
use runtime::*;
use rustc_hash::FxHashMap;
use std::rc::Rc;

pub static INTERNALS: &[Builtin] = &[
    Builtin::function("instantiateModule", 3, |_, args| {
        let mut module = Module::at(args[0].address()).write();
        module.coroutine = Some(Coroutine::at(args[1].address()));
        module.context = Some(Context::at(args[2].address()));
        Ok(Value::UNDEFINED)
    }),
    Builtin::function("importMeta", 1, import_meta),
    Builtin::function("importDynamically", 3, import_dynamically),
];

type Module = Record<ModuleRecord>;

#[derive(Default)]
struct ModuleRecord {
    name: String,
    interface: Rc<ModuleInterface>,
    /// One for each of the interface's requests.
    dependencies: Vec<Module>,
    context: Option<Context>,
    /// Nothing for a JSON module, which has no code.
    coroutine: Option<Coroutine>,
    /// The cell that holds its namespace object.
    namespace: Option<Context>,
    meta: Option<Object>,
    progress: evaluate::Progress,
}

impl_trace!(ModuleRecord { dependencies, context, coroutine, namespace, meta, progress });

#[derive(Default)]
struct Registry {
    /// By name, and whether it was imported as JSON.
    modules: FxHashMap<(String, bool), Module>,
    /// How many modules have had to wait for an `await`.
    waiting_count: u32,
}

impl_trace!(Registry { modules });

/// Runs a program that is a module, as far as it can go before the job queue runs.
pub fn run_module(vm: &Vm, name: &str, parsed: Rc<frontend::Script>) -> Result<()> {
    static FAIL: Builtin = Builtin::function("", 1, |vm, args| {
        vm.enqueue_microtask(Job { run: |vm, [error, ..]| Err(vm.throw(error)), values: [args[0]; 3] });
        Ok(Value::UNDEFINED)
    });
    let promise = evaluate::evaluate(vm, load::load_entry(vm, name, parsed)?)?;
    if let Some(Err(error)) = promise.data::<Promise>().and_then(|record| record.read().outcome) {
        return Err(vm.throw(error));
    }
    // An error after an `await` is just as uncaught.
    promise::when_settled(vm, promise, Value::UNDEFINED, vm.new_native(&FAIL, &[]));
    Ok(())
}

fn import_meta(vm: &Vm, args: &Args) -> Result {
    let mut module = Module::at(args[0].address()).write();
    let url = vm.new_string(&module.name);
    let meta = module.meta.get_or_insert_with(|| {
        let meta = vm.new_object_with_prototype(None);
        vm.put(meta, vm.name("url"), url, Attributes::DEFAULT);
        meta
    });
    Ok((*meta).into())
}

/// The arguments are the running closure, the specifier and the options.
/// <https://tc39.es/ecma262/#sec-evaluate-import-call>
fn import_dynamically(vm: &Vm, args: &Args) -> Result {
    let promise = promise::new_promise(vm);
    let request = || {
        let (specifier, attributes) = (vm.to_string(args[1])?.chars().to_string(), import_attributes(vm, args[2])?);
        let referrer = eval::referrer(Closure::at(args[0].address()).info().script);
        load::load_request(vm, &referrer, &specifier, &attributes).map(Value::from)
    };
    match promise::outcome_of(vm, request())? {
        Ok(module) => {
            vm.enqueue_microtask(Job { run: evaluate_import, values: [module, promise.into(), Value::UNDEFINED] })
        }
        failure => promise::settle(vm, promise, failure),
    }
    Ok(promise.into())
}

fn import_attributes(vm: &Vm, options: Value) -> Result<Vec<(String, String)>> {
    if !options.is_undefined() && !options.is_object() {
        return Err(vm.type_error("The second argument of import() must be an object"));
    }
    let attributes = if options.is_object() { vm.get(options, vm.name("with"))? } else { options };
    if attributes.is_undefined() {
        return Ok(Vec::new());
    }
    let attributes = attributes.as_object().ok_or_else(|| vm.type_error("The 'with' option must be an object"))?;
    let attribute = |key: Key| {
        let value = vm
            .get(attributes, key)?
            .as_string()
            .ok_or_else(|| vm.type_error("Import attribute values must be strings"))?;
        Ok((key.to_string(), value.chars().to_string()))
    };
    vm.enumerable_own_keys(attributes)?.into_iter().map(attribute).collect()
}

fn evaluate_import(vm: &Vm, [module, promise, _]: [Value; 3]) -> Result<()> {
    static FULFILLED: Builtin = Builtin::function("", 0, |vm, args| {
        let namespace = namespace::namespace_cell(vm, Module::at(args.captures().get(0).address()))?.get(0);
        promise::resolve(vm, object(args.captures().get(1)), namespace).map(|()| Value::UNDEFINED)
    });
    static REJECTED: Builtin = Builtin::function("", 1, |vm, args| {
        promise::settle(vm, object(args.captures().get(1)), Err(args[0]));
        Ok(Value::UNDEFINED)
    });
    let [fulfilled, rejected] = [&FULFILLED, &REJECTED].map(|builtin| vm.new_native(builtin, &[module, promise]));
    promise::when_settled(vm, evaluate::evaluate(vm, Module::at(module.address()))?, fulfilled, rejected);
    Ok(())
}
