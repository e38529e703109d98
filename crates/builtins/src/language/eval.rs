//! Code made from strings: `eval` and the four `Function` constructors.

use super::{object, text};
use crate::install::{self};
use bytecode::SyntaxError;
use frontend::DynamicSource;
use runtime::{
    Address, Args, Builtin, Chars, Class, Closure, Gc, Info, JsString, Result, Script, Trace, Tracer, Value, ValueExt,
    Vm,
};
use rustc_hash::FxHashMap;
use std::any::Any;
use std::rc::Rc;

static EVAL: Builtin = Builtin::function("eval", 1, |vm, args| {
    let Some(source) = args[0].as_string() else { return Ok(args[0]) };
    let code = compile(vm, Source::Eval { text: source_text(source), scope: None }, None, Address::NULL)?;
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

/// Runs a string as a script of its own, whose `let` and `const` are global. Test suites need this.
static RUN_SCRIPT: &[Builtin] = &[Builtin::function("%RunScript", 1, |vm, args| {
    let options = frontend::ParseOptions { goal: frontend::Goal::Script, ..Default::default() };
    let parsed = frontend::parse(&vm.to_string(args[0])?.chars().to_string(), options);
    let script = Script::new(vm, "<anonymous>", parsed.map_err(|error| vm.syntax_error(error.message))?);
    vm.call(vm.instantiate(script, Address::NULL), Value::UNDEFINED, &[])
})];

pub fn install(vm: &Vm) {
    if vm.options.allow_natives_syntax {
        install::internals(vm, RUN_SCRIPT);
    }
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

/// Programs evaluate the same few strings again and again. Sharing the code saves parsing it, and lets it get hot.
#[derive(Default)]
struct Cache {
    /// By the source and the address of the script that asked, which the entry keeps alive.
    entries: FxHashMap<(Source, Option<u32>), Entry>,
}

/// The top level of the code, and the script that asked for it.
type Entry = (Info, Option<Gc<Script>>);

impl Trace for Cache {
    fn trace(&self, tracer: &mut Tracer) {
        self.entries.values().for_each(|entry| entry.trace(tracer));
    }
}

/// These two bound what the cache keeps alive. It is emptied when it is full.
const MOST_CACHED: usize = 128;
const LONGEST_CACHED: usize = 4096;
/// So short a source cannot nest deep enough to need a stack of its own, which takes longer to get than it does to parse.
const LONGEST_PARSED_IN_PLACE: usize = 128;

#[derive(PartialEq, Eq, Hash)]
enum Source {
    Eval { text: DynamicSource, scope: Option<u32> },
    Function { keyword: &'static str, parameters: DynamicSource, body: DynamicSource },
}

impl Source {
    fn length(&self) -> usize {
        match self {
            Source::Eval { text, .. } => text.length(),
            Source::Function { parameters, body, .. } => parameters.length() + body.length(),
        }
    }

    fn parse(&self, caller: Option<Gc<Script>>) -> std::result::Result<Rc<frontend::Script>, SyntaxError> {
        let caller = caller.and_then(|script| (&**script.get().parsed() as &dyn Any).downcast_ref());
        match self {
            Source::Eval { text, scope } => frontend::parse_eval(text, caller.zip(*scope)),
            Source::Function { keyword, parameters, body } => {
                frontend::parse_dynamic_function(keyword, parameters, body)
            }
        }
    }
}

fn source_text(string: JsString) -> DynamicSource {
    match string.chars() {
        chars @ Chars::Latin1(_) => chars.to_string().into(),
        chars => chars.iter().collect(),
    }
}

/// A closure that runs the source.
fn compile(vm: &Vm, source: Source, caller: Option<Gc<Script>>, context: Address) -> Result<Closure> {
    let caller = caller.or_else(|| Some(vm.current_position()?.script));
    let (cache, key) = (vm.state::<Cache>(), (source, caller.map(|script| script.address().0)));
    if let Some(&(info, _)) = cache.read().entries.get(&key) {
        return Ok(vm.root(Closure::new(vm, info, context)));
    }
    let parse = || key.0.parse(caller);
    let parsed = if key.0.length() > LONGEST_PARSED_IN_PLACE { vm.with_new_stack(parse) } else { parse() };
    let parsed = parsed.map_err(|error| vm.syntax_error(error.message))?;
    let script = Script::new(vm, "<anonymous>", parsed);
    if let Some(caller) = caller {
        script.data.set(vm.new_string(&referrer(caller)).into());
        script.barrier();
    }
    let (closure, text) = (vm.instantiate(script, context), script.get().parsed().source());
    // Each evaluation must give a tagged template a new array.
    if text.len() <= LONGEST_CACHED && !text.contains('`') {
        let entries = &mut cache.write().entries;
        if entries.len() == MOST_CACHED {
            entries.clear();
        }
        entries.insert(key, (closure.info(), caller));
    }
    Ok(closure)
}

/// The arguments are the source, and the caller's closure, scope and context. The caller runs the result itself, so
/// that nested `eval`s take no room on the host's stack.
fn compile_direct_eval(vm: &Vm, args: &Args) -> Result {
    let source = Source::Eval { text: source_text(text(args[0])), scope: args[2].as_smi().map(i32::cast_unsigned) };
    Ok(compile(vm, source, Some(Closure::at(args[1].address()).info().script), args[3].address())?.into())
}

/// <https://tc39.es/ecma262/#sec-createdynamicfunction>
fn create_function(vm: &Vm, args: &Args, keyword: &'static str, class: Class) -> Result {
    let mut parts = args.values.iter().map(|&part| vm.to_string(part)).collect::<Result<Vec<_>>>()?;
    let body = parts.pop().map(source_text).unwrap_or_default();
    let parameters =
        parts.iter().flat_map(|part| [u16::from(b',')].into_iter().chain(part.chars().iter())).skip(1).collect();
    let code = compile(vm, Source::Function { keyword, parameters, body }, None, Address::NULL)?;
    let function = vm.call(code, Value::UNDEFINED, &[])?;
    vm.ordinary_set_prototype_of(object(function), vm.shape_for(args.new_target, class)?.prototype());
    Ok(function)
}
