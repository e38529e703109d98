//! The optimizing compiler: bytecode and feedback in, wasm out.
//!
//! ```js
//! function add(a, b) { return a + b; }
//! ```
//!
//! `+` can add numbers, join strings or call `valueOf`, and the interpreter asks which every time. If this one has
//! only ever seen small integers, the compiler bets that it always will. It emits two *guards* and an `i32.add`. A
//! guard that fails leaves the compiled code, and the interpreter goes on from the same place: a *deoptimization*.
//! So compiled code never has to handle what it has not seen, and everything after a guard knows its result.
//!
//! Read [`ir`] for the graph, `build` for how feedback becomes guards, `passes` for what is made of them, and `lower` and
//! `low` for the way to wasm. [`view`] shows it all. The compiler is a pure function of what its [`Oracle`] answers.
#![forbid(unsafe_code)]

mod build;
pub mod ir;
mod low;
mod lower;
mod passes;
mod remarks;
pub mod view;

pub use remarks::{Pass, Why};

use bytecode::Offset;
use contract::{Code, Linkage, Oracle, Place, Signature};
use events::Options;
use layout::{Address, Value};
use lower::Lowered;

/// Where the code takes over.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Entry {
    Call,
    /// At the header of a running loop: on-stack replacement. The code's parameters are the stack pointer, the
    /// interpreter's registers, and the number of turns after which it should exit to be entered again.
    Loop(Offset),
    /// After a `Suspend`, with the registers passed likewise.
    Resume(Offset),
}

#[derive(Clone, Copy)]
pub struct Request<'a> {
    /// The function info.
    pub function: Address,
    /// Set if this is the function's only closure, which makes it and its context constants.
    pub closure: Option<Address>,
    pub entry: Entry,
    pub options: &'a Options,
    pub linkage: Linkage,
    /// What the host's profiler calls the code.
    pub name: &'a str,
}

/// A compilation with all its steps.
pub struct Inspection {
    pub stages: Vec<view::Stage>,
    /// The same as [`compile`] gives.
    pub code: Code,
    /// Offsets in the module, in order, each with the node that the instructions from there on come from, and its
    /// place. The way in and the exits' shared blocks have none.
    pub places: Vec<(u32, Option<(u32, Place)>)>,
    /// For each of the code's exits, the node that is its guard.
    pub exit_nodes: Vec<u32>,
}

/// Calls `observe` with the graph once it is built, and after each pass.
pub fn compile(request: Request, oracle: &dyn Oracle, observe: &mut dyn FnMut(Pass, &ir::Graph)) -> Code {
    let (graph, lowered) = optimize(request, oracle, false, observe);
    assemble(request, graph, lowered).0
}

/// Asks the oracle what [`compile`] does, in the same order, and besides only to describe values.
pub fn inspect(request: Request, oracle: &dyn Oracle) -> Inspection {
    let mut viewer = view::Viewer::new(oracle);
    let (graph, lowered) = optimize(request, oracle, true, &mut |pass, graph| viewer.look(pass, graph));
    let mut stages = viewer.stages;
    stages.push(view::low::stage(&graph, &lowered, oracle));

    let exits = lowered.function.statements.iter().filter(|each| matches!(each.0, low::Statement::ExitIf { .. }));
    let exit_nodes = exits.map(|&(_, node)| node).collect();
    let node_places: Vec<_> = graph.nodes.iter().map(|node| node.place).collect();
    let (code, marks) = assemble(request, graph, lowered);
    let places = marks.into_iter().map(|(offset, node)| (offset, node.map(|id| (id, node_places[id as usize]))));
    Inspection { stages, code, places: places.collect(), exit_nodes }
}

fn optimize(
    request: Request,
    oracle: &dyn Oracle,
    explains: bool,
    observe: &mut dyn FnMut(Pass, &ir::Graph),
) -> (ir::Graph, Lowered) {
    let verifies = cfg!(debug_assertions) || request.options.turbo_verify;
    let fail = |problem: String, stage: &view::Stage| -> ! {
        let listing = view::print(stage, &|place| format!("@{}", place.offset.0));
        panic!("after {} of {}: {problem}\n{listing}", stage.pass.name(), request.name);
    };
    let mut after = |pass: Pass, graph: &ir::Graph| {
        if verifies && let Err(problem) = ir::verify(graph) {
            let mut viewer = view::Viewer::new(oracle);
            viewer.look(pass, graph);
            fail(problem, &viewer.stages[0]);
        }
        observe(pass, graph);
    };
    let bytecode = oracle.function(request.function).expect("a function has bytecode before it is hot").bytecode;
    let signature = if request.entry == Entry::Call { Signature::of(bytecode) } else { Signature::InMemory };
    let mut graph = build::build(request, signature, oracle, explains);
    after(Pass::GraphBuilding, &graph);
    passes::optimize(&mut graph, oracle, request.options, &mut after);
    let lowered = lower::lower(&graph, signature, request.entry != Entry::Call, request.linkage);
    if verifies && let Err(problem) = low::verify(&lowered.function) {
        fail(problem, &view::low::stage(&graph, &lowered, oracle));
    }
    (graph, lowered)
}

fn assemble(request: Request, graph: ir::Graph, lowered: Lowered) -> (Code, emit::Marks) {
    let Lowered { function, sites, exits, recipes, references } = lowered;
    let low::Module { wasm, imports, frame_size, marks } =
        low::assemble(&function, request.linkage, request.name, graph.explains());
    let cells = references.into_iter().map(Value::address).filter(|address| !address.is_null());
    let shapes = graph.shape_sets.iter().flat_map(|set| set.members.iter().copied());
    let references = cells.chain(shapes).chain(graph.activations.iter().map(|each| each.function)).collect();
    let code = Code {
        wasm,
        imports,
        signature: function.signature,
        frame_size,
        activations: graph.activations,
        sites,
        exits,
        recipes,
        saved_values: function.saves.iter().map(Vec::len).max().unwrap_or(0) as u32,
        assumptions: graph.assumptions,
        references,
        inlining: graph.inlining,
    };
    (code, marks)
}
