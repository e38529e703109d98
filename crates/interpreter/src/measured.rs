//! The loop under `--profile`: one instruction at a time, each shown to the profiler first. It spends budgets as the
//! usual loop does, so functions change tiers at the same moments.

use crate::frame::Active;
use crate::{baseline, calls, dispatch};
use bytecode::Instruction;
use runtime::{Profiler, Result, RootScope, Tier, Value, Vm};

/// Instructions between two visits to the host.
const FUEL: u32 = 20_000;

#[cold]
pub fn run(vm: &Vm, profiler: &Profiler, scope: &RootScope) -> Result<Option<Value>> {
    for _ in 0..FUEL {
        let frame = Active::current(vm);
        let (instruction, offset) = (*frame.instruction(), frame.offset());
        // Baseline code has counted a back edge that it hands over.
        let is_counted = matches!(instruction, Instruction::JumpLoop { .. }) && has_baseline_code(vm, frame);
        let may_be_slow = !is_counted && profiler.observe_frame(vm, frame.header(), Tier::Interpreter);
        let budget = &frame.info().budget;
        let result = match instruction {
            Instruction::Return { value } => {
                let value = frame.get(value);
                calls::leave(vm, frame, value).is_none().then_some(value)
            }
            Instruction::JumpLoop { target } => {
                budget.update(|left| left.saturating_sub((offset.0 - target.0) as i32 + 1));
                dispatch::run::<true>(vm, scope)?
            }
            _ if may_be_slow => {
                profiler.begin(vm, false);
                let result = dispatch::run::<true>(vm, scope);
                profiler.end(vm);
                result?
            }
            _ => dispatch::run::<true>(vm, scope)?,
        };
        if result.is_some() {
            return Ok(result);
        }
        let is_at_entry = Active::current(vm).offset().0 == 0 || matches!(instruction, Instruction::JumpLoop { .. });
        if (is_at_entry || matches!(instruction, Instruction::Resume { .. }))
            && let Some(result) = baseline::take_over(vm)?
        {
            return Ok(Some(result));
        }
    }
    profiler.tick(vm);
    Ok(None)
}

fn has_baseline_code(vm: &Vm, frame: Active) -> bool {
    frame.info().tiering.body.get().is_some() && vm.stack.has_room_for_code()
}
