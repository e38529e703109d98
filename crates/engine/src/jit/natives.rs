//! V8's `%Natives()` that steer and inspect tiering, for `--allow-natives-syntax`.

use super::tiering::{self, Tier};
use super::{Compiler, deopt};
use optimizer::Entry;
use runtime::{Args, Builtin, Info, Result, Value, ValueExt, Vm};

static NATIVES: &[Builtin] = &[
    Builtin::function("%PrepareFunctionForOptimization", 1, count_as_warm),
    Builtin::function("%EnsureFeedbackVectorForFunction", 1, count_as_warm),
    Builtin::function("%OptimizeFunctionOnNextCall", 1, optimize_on_next_call),
    Builtin::function("%OptimizeMaglevOnNextCall", 1, optimize_on_next_call),
    Builtin::function("%OptimizeOsr", 0, |vm, _| {
        vm.current_site().filter(|_| Compiler::of(vm).is_some()).inspect(|&(info, _)| {
            Tier::of(vm, info).write().wants_loop = true;
            info.budget.set(-1);
        });
        Ok(Value::UNDEFINED)
    }),
    Builtin::function("%CompileBaseline", 1, |vm, args| {
        if let Some((jit, info)) = Compiler::of(vm).zip(function(args)) {
            info.prepare(vm)?;
            jit.compile_baseline_now(vm, info);
        }
        Ok(args[0])
    }),
    Builtin::function("%NeverOptimizeFunction", 1, |vm, args| {
        function(args).inspect(|&info| Tier::of(vm, info).write().never_optimize = true);
        Ok(Value::UNDEFINED)
    }),
    Builtin::function("%DeoptimizeFunction", 1, |vm, args| deoptimize(vm, function(args))),
    Builtin::function("%DeoptimizeNow", 0, |vm, _| deoptimize(vm, vm.current_site().map(|site| site.0))),
    Builtin::function("%ActiveTierIsTurbofan", 1, |_, args| Ok(function(args).is_some_and(is_optimized).into())),
    Builtin::function("%GetOptimizationStatus", 1, |vm, args| Ok(status(vm, function(args)).into())),
];

pub fn install_natives(vm: &Vm) {
    let _scope = vm.scope();
    NATIVES.iter().for_each(|builtin| vm.define_internal(builtin.name, vm.new_native(builtin, &[])));
}

fn function(args: &Args) -> Option<Info> {
    args[0].as_closure().map(|closure| closure.info())
}

/// Feedback is collected from the first call anyway. This lets the function be inlined however little it has run.
fn count_as_warm(vm: &Vm, args: &Args) -> Result {
    if let Some(info) = function(args) {
        Tier::of(vm, info);
        info.prepare(vm)?;
    }
    Ok(Value::UNDEFINED)
}

fn optimize_on_next_call(vm: &Vm, args: &Args) -> Result {
    if let Some(info) = function(args).filter(|&info| Compiler::of(vm).is_some() && !is_optimized(info)) {
        Tier::of(vm, info).write().is_requested = true;
        tiering::renew_budget(vm, info);
    }
    Ok(Value::UNDEFINED)
}

fn deoptimize(vm: &Vm, info: Option<Info>) -> Result {
    let code = info.and_then(Tier::existing).map(|tier| tier.read().code.clone()).unwrap_or_default();
    code.into_iter().for_each(|installed| deopt::invalidate(vm, installed, "testing".into(), None));
    Ok(Value::UNDEFINED)
}

fn is_optimized(info: Info) -> bool {
    Tier::existing(info).is_some_and(|tier| tier.read().code_for(Entry::Call).is_some())
}

/// The bits are those of Node 26.
fn status(vm: &Vm, info: Option<Info>) -> i32 {
    const IS_FUNCTION: i32 = 1;
    const NEVER_OPTIMIZE: i32 = 1 << 1;
    const OPTIMIZED: i32 = 1 << 3;
    const TURBOFANNED: i32 = 1 << 5;
    const INTERPRETED: i32 = 1 << 6;
    const MARKED_FOR_OPTIMIZATION: i32 = 1 << 7;
    const BASELINE: i32 = 1 << 14;
    const IS_LAZY: i32 = 1 << 17;
    let flags = if Compiler::of(vm).is_none() || !vm.options.opt { NEVER_OPTIMIZE } else { 0 };
    let Some(info) = info else { return flags };
    let tier = Tier::of(vm, info);
    let state = match tier.read() {
        _ if is_optimized(info) => OPTIMIZED | TURBOFANNED,
        _ if info.code().is_none() => IS_LAZY,
        _ if info.tiering.body.get().is_none() => INTERPRETED,
        // V8 goes back to baseline code only at the call after a deoptimization, and reports no tier until then.
        tier if tier.budget_after_discard == Some(info.budget.get()) => 0,
        _ => BASELINE,
    };
    let marked = if tier.read().is_requested { MARKED_FOR_OPTIMIZATION } else { 0 };
    IS_FUNCTION | flags | state | marked
}
