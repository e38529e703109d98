//! The passes, and their order.

mod barriers;
mod branches;
mod dead_code;
mod dead_stores;
mod escape_analysis;
mod fold;
mod hoisting;
mod load_elimination;
mod ranges;
mod representations;
mod truncation;
mod value_numbering;

pub use fold::fold;
pub use load_elimination::{Location, Memory};

use crate::Pass;
use crate::ir::{Graph, NodeId};
use contract::Oracle;
use events::Options;

/// Calls `after` with each pass that has run.
pub fn optimize(graph: &mut Graph, oracle: &dyn Oracle, options: &Options, after: &mut dyn FnMut(Pass, &Graph)) {
    let mut run = |name, enabled: bool, pass: &dyn Fn(&mut Graph)| {
        if enabled {
            pass(graph);
            after(name, graph);
        }
    };
    let (folds, removes_dead_code) = (options.turbo_constant_folding, options.turbo_dead_code_elimination);
    // This one has no switch: a phi has no proper type until it has run.
    run(Pass::Representations, true, &|graph| {
        representations::infer_types(graph);
        if options.turbo_hoisting {
            representations::unbox_loop_variables(graph, oracle);
        }
        representations::explain(graph);
    });
    run(Pass::Folding, folds, &simplify);
    run(Pass::ValueNumbering, options.turbo_value_numbering, &value_numbering::number_values);
    run(Pass::LoadElimination, options.turbo_load_elimination, &load_elimination::eliminate_loads);
    run(Pass::Hoisting, options.turbo_hoisting, &|graph| hoisting::hoist_invariants(graph, oracle));
    // From here on no guard moves, so the states at the entries of loops are free to lose their values.
    run(Pass::DeadCode, removes_dead_code, &dead_code::remove_dead_code);
    run(Pass::Escape, options.turbo_escape, &|graph| {
        escape_analysis::remove_allocations(graph);
        representations::infer_types(graph);
    });
    run(Pass::Folding, folds, &simplify);
    run(Pass::ValueNumbering, options.turbo_value_numbering, &value_numbering::number_values);
    // Truncation goes by a value's uses, so those that are dead must be gone.
    run(Pass::DeadCode, removes_dead_code && options.turbo_truncation, &dead_code::remove_dead_code);
    run(Pass::Truncation, options.turbo_truncation, &truncation::truncate_to_int32);
    run(Pass::Ranges, options.turbo_range_analysis, &ranges::remove_range_checks);
    run(Pass::StoreElimination, options.turbo_store_elimination, &dead_stores::remove_dead_stores);
    run(Pass::DeadCode, removes_dead_code, &dead_code::remove_dead_code);
    run(Pass::Barriers, options.turbo_barrier_elimination, &barriers::remove_barriers);
}

fn simplify(graph: &mut Graph) {
    fold::fold_constants(graph);
    branches::prune_branches(graph);
    representations::infer_types(graph);
}

fn always_fails(graph: &Graph, guard: NodeId) -> bool {
    graph[guard].inputs.first().is_some_and(|&input| graph.value(input) == Some(layout::Value::FALSE))
}

fn may_hoist(graph: &Graph, oracle: &dyn Oracle, guard: NodeId) -> bool {
    let place = graph[guard].place;
    !always_fails(graph, guard) && oracle.may_hoist(graph.activations[place.activation as usize].function, place.offset)
}
