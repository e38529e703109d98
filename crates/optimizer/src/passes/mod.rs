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

use crate::ir::{Graph, NodeId};
use contract::Oracle;
use events::Options;

/// Calls `after` with the name of each pass that has run.
pub fn optimize(
    graph: &mut Graph,
    oracle: &dyn Oracle,
    options: &Options,
    after: &mut dyn FnMut(&'static str, &Graph),
) {
    let mut run = |name, enabled: bool, pass: &dyn Fn(&mut Graph)| {
        if enabled {
            pass(graph);
            after(name, graph);
        }
    };
    run("representation selection", true, &|graph| {
        representations::infer_types(graph);
        if options.turbo_hoisting {
            representations::unbox_loop_variables(graph, oracle);
        }
    });
    run("constant folding", true, &simplify);
    run("value numbering", options.turbo_value_numbering, &value_numbering::number_values);
    run("load elimination", options.turbo_load_elimination, &load_elimination::eliminate_loads);
    run("hoisting", options.turbo_hoisting, &|graph| hoisting::hoist_invariants(graph, oracle));
    // From here on no guard moves, so the states at the entries of loops are free to lose their values.
    run("dead code elimination", true, &dead_code::remove_dead_code);
    run("escape analysis", options.turbo_escape, &|graph| {
        escape_analysis::remove_allocations(graph);
        representations::infer_types(graph);
    });
    run("constant folding", true, &simplify);
    run("value numbering", options.turbo_value_numbering, &value_numbering::number_values);
    run("truncation", options.turbo_truncation, &truncation::truncate_to_int32);
    run("range analysis", options.turbo_range_analysis, &ranges::remove_range_checks);
    run("store elimination", options.turbo_load_elimination, &dead_stores::remove_dead_stores);
    run("dead code elimination", true, &dead_code::remove_dead_code);
    run("barrier elimination", true, &barriers::remove_barriers);
}

fn simplify(graph: &mut Graph) {
    fold::fold_constants(graph);
    branches::prune_branches(graph);
    representations::infer_types(graph);
}

fn may_hoist(graph: &Graph, oracle: &dyn Oracle, guard: NodeId) -> bool {
    let place = graph[guard].place;
    let always_fails =
        graph[guard].inputs.first().is_some_and(|&input| graph.value(input) == Some(layout::Value::FALSE));
    !always_fails && oracle.may_hoist(graph.activations[place.activation as usize].function, place.offset)
}
