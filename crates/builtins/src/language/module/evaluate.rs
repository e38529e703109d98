//! Running modules in order. <https://tc39.es/ecma262/#sec-moduleevaluation>
//!
//! The walk is Tarjan's: modules that import each other form one component, which succeeds or fails together. A module
//! with a top-level `await` does not hold up the walk. Those that depend on it are left waiting, and run when it ends.

use super::{Module, Registry};
use crate::language::{object, promise};
use frontend::ResumeMode;
use runtime::*;
use sorting::SortCompactly;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Status {
    #[default]
    New,
    /// The walk has entered it, and has not finished its component.
    OnStack,
    /// The walk is done with it, though it may still be waiting.
    Visited,
}

#[derive(Default)]
pub struct Progress {
    status: Status,
    error: Option<Value>,
    /// The lowest place on the walk's stack that it can reach.
    lowest: usize,
    /// The first module of its component.
    root: Option<Module>,
    /// While it awaits or waits for others, its turn among the waiting modules.
    waiting: Option<u32>,
    unfinished_dependencies: u32,
    waiting_importers: Vec<Module>,
    /// Settled when it ends, if anybody has asked.
    promise: Option<Object>,
}

impl_trace!(Progress { error, root, waiting_importers, promise });

fn progress<T>(module: Module, action: impl FnOnce(&mut Progress) -> T) -> T {
    action(&mut module.write().progress)
}

fn root_of(module: Module) -> Module {
    progress(module, |it| it.root).unwrap_or(module)
}

fn awaits(module: Module) -> bool {
    module.read().interface.has_top_level_await
}

/// Starts a module and its dependencies, and gives a promise for their end.
pub fn evaluate(vm: &Vm, module: Module) -> Result<Object> {
    let module = root_of(module);
    if let Some(promise) = progress(module, |it| it.promise) {
        return Ok(promise);
    }
    let promise = progress(module, |it| *it.promise.insert(promise::new_promise(vm)));
    let mut stack = Vec::new();
    let outcome = promise::outcome_of(vm, visit(vm, module, &mut stack).map(|()| Value::UNDEFINED))?;
    for member in stack {
        progress(member, |it| (it.status, it.error) = (Status::Visited, outcome.err()));
    }
    if outcome.is_err() || progress(module, |it| it.waiting.is_none()) {
        promise::settle(vm, promise, outcome);
    }
    Ok(promise)
}

fn rethrow(vm: &Vm, module: Module) -> Result<()> {
    progress(module, |it| it.error).map_or(Ok(()), |error| Err(vm.throw(error)))
}

/// <https://tc39.es/ecma262/#sec-innermoduleevaluation>
fn visit(vm: &Vm, module: Module, stack: &mut Vec<Module>) -> Result<()> {
    if progress(module, |it| it.status) != Status::New {
        return rethrow(vm, module);
    }
    let (_depth, place) = (vm.descend()?, stack.len());
    progress(module, |it| (it.status, it.lowest) = (Status::OnStack, place));
    stack.push(module);
    let dependencies = module.read().dependencies.clone();
    for mut dependency in dependencies {
        visit(vm, dependency, stack)?;
        match progress(dependency, |it| (it.status, it.lowest)) {
            (Status::OnStack, lowest) => progress(module, |it| it.lowest = it.lowest.min(lowest)),
            _ => dependency = root_of(dependency),
        }
        rethrow(vm, dependency)?;
        if progress(dependency, |it| it.waiting.is_some()) {
            progress(module, |it| it.unfinished_dependencies += 1);
            progress(dependency, |it| it.waiting_importers.push(module));
        }
    }
    let is_ready = progress(module, |it| it.unfinished_dependencies == 0);
    if !is_ready || awaits(module) {
        let mut registry = vm.state::<Registry>().write();
        registry.waiting_count += 1;
        progress(module, |it| it.waiting = Some(registry.waiting_count));
    }
    if is_ready {
        execute(vm, module)?;
    }
    if progress(module, |it| it.lowest) == place {
        stack
            .drain(place..)
            .for_each(|member| progress(member, |it| (it.status, it.root) = (Status::Visited, Some(module))));
    }
    Ok(())
}

fn execute(vm: &Vm, module: Module) -> Result {
    static FULFILLED: Builtin = Builtin::function("", 0, |vm, args| {
        finish_waiting(vm, Module::at(args.captures().get(0).address())).map(|()| Value::UNDEFINED)
    });
    static REJECTED: Builtin = Builtin::function("", 1, |vm, args| {
        fail(vm, Module::at(args.captures().get(0).address()), args[0]);
        Ok(Value::UNDEFINED)
    });
    let Some(coroutine) = module.write().coroutine.take() else { return Ok(Value::UNDEFINED) };
    let result = vm.resume(vm.root(coroutine), Value::UNDEFINED, Value::smi(ResumeMode::Next as i32))?;
    if awaits(module) {
        let [fulfilled, rejected] = [&FULFILLED, &REJECTED].map(|builtin| vm.new_native(builtin, &[module.into()]));
        promise::when_settled(vm, object(result), fulfilled, rejected);
    }
    Ok(result)
}

fn has_failed(module: Module) -> bool {
    [module, root_of(module)].iter().any(|&each| progress(each, |it| it.error.is_some()))
}

fn succeed(vm: &Vm, module: Module) {
    progress(module, |it| it.waiting = None);
    progress(module, |it| it.promise).inspect(|&promise| promise::settle(vm, promise, Ok(Value::UNDEFINED)));
}

/// Runs the modules that were waiting only for this one. <https://tc39.es/ecma262/#sec-async-module-execution-fulfilled>
fn finish_waiting(vm: &Vm, module: Module) -> Result<()> {
    if progress(module, |it| it.error.is_some()) {
        return Ok(());
    }
    succeed(vm, module);
    let (mut ready, mut finishing) = (Vec::new(), vec![module]);
    while let Some(next) = finishing.pop() {
        for importer in progress(next, |it| it.waiting_importers.clone()).into_iter().filter(|&it| !has_failed(it)) {
            progress(importer, |it| it.unfinished_dependencies -= 1);
            if progress(importer, |it| it.unfinished_dependencies == 0) {
                ready.push(importer);
                finishing.extend(Some(importer).filter(|&it| !awaits(it)));
            }
        }
    }
    ready.sort_compactly_by_key(|&module| progress(module, |it| it.waiting));
    for module in ready.into_iter().filter(|&module| progress(module, |it| it.error.is_none())) {
        match promise::outcome_of(vm, execute(vm, module))? {
            Err(error) => fail(vm, module, error),
            Ok(_) if awaits(module) => {}
            Ok(_) => succeed(vm, module),
        }
    }
    Ok(())
}

/// Fails a module and all that wait for it. <https://tc39.es/ecma262/#sec-async-module-execution-rejected>
fn fail(vm: &Vm, module: Module, error: Value) {
    let mut pending = vec![module];
    while let Some(module) = pending.pop() {
        let progress = &mut module.write().progress;
        if progress.error.is_none() {
            (progress.error, progress.waiting) = (Some(error), None);
            progress.promise.inspect(|&promise| promise::settle(vm, promise, Err(error)));
            pending.extend(progress.waiting_importers.iter().rev());
        }
    }
}
