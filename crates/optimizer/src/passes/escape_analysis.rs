//! Removing objects that nobody else gets to see.
//!
//! ```js
//! const d = subtract(p, q);        // inlined: new Vector(p.x - q.x, p.y - q.y)
//! return d.x * d.x + d.y * d.y;
//! ```
//!
//! `d` is only written and read. It is never passed, returned, compared or stored in anything that is, so its fields
//! can be plain values and the allocation can go. The interpreter would expect the object, so each frame state that
//! mentions it gets a list of its fields, from which a deoptimization makes it after all.
//!
//! Arrays, closures, contexts and `arguments` are all allocations followed by stores, and go the same way.

use super::load_elimination::{Location, forward};
use crate::Why;
use crate::ir::{BlockId, Field, Graph, Loops, NodeId, Op, StateId};
use contract::Type;
use layout::Value;
use rustc_hash::{FxHashMap, FxHashSet};
use sorting::SortCompactly;

pub fn remove_allocations(graph: &mut Graph) {
    let mut candidates = Candidates::find(graph);
    // A failed attempt names one more allocation that must stay. A few attempts are nearly always enough.
    for _ in 0..8 {
        if candidates.cells.is_empty() {
            return;
        }
        match Simulation::run(graph, &candidates) {
            Ok(simulation) => return simulation.commit(graph, &candidates),
            Err(escape) => candidates.escape(graph, escape),
        }
    }
    let cells = graph.blocks.iter().flat_map(|block| &block.nodes).filter(|id| candidates.cells.contains(id));
    cells.for_each(|&cell| graph.remark(Why::GaveUp, cell, None));
}

/// A cell that must stay, why, and the node that is to blame.
type Escape = (NodeId, Why, Option<NodeId>);

struct Candidates {
    cells: FxHashSet<NodeId>,
    /// If the first cell escapes, so does the second. Last comes the store that put one in the other.
    links: Vec<(NodeId, NodeId, NodeId)>,
}

impl Candidates {
    fn find(graph: &Graph) -> Candidates {
        let all = || graph.blocks.iter().flat_map(|block| block.phis.iter().chain(&block.nodes)).copied();
        let cells: FxHashSet<_> = all().filter(|&id| graph.is_allocation(id)).collect();
        let mut candidates = Candidates { cells, links: Vec::new() };
        if candidates.cells.is_empty() {
            return candidates;
        }
        let returned = graph.blocks.iter().filter_map(|block| block.terminator.input);
        let mut escaped: Vec<Escape> = returned.map(|value| (graph.original(value), Why::Returned, None)).collect();
        for id in all() {
            let node = &graph[id];
            match (node.op, access(graph, node)) {
                (Op::Narrow | Op::Cast | Op::AssumeShape(_) | Op::TrustShape(_) | Op::WriteBarrier, _) => {}
                (_, Some(location)) if location.index.is_none() && graph.is_allocation(location.base) => {
                    let value = graph.original(node.inputs[0]);
                    if matches!(node.op, Op::Store(_)) && graph.is_allocation(value) {
                        candidates.links.push((location.base, value, id));
                        // Only its owner keeps storage alive, so the two stay or go together.
                        candidates.links.extend((graph[value].ty == Type::RAW).then_some((value, location.base, id)));
                    }
                }
                _ => {
                    for (index, &input) in node.inputs.iter().enumerate() {
                        let why = match node.op {
                            Op::Call(..) | Op::Helper(_) => Why::PassedToCall,
                            Op::Phi | Op::Select => Why::Merged,
                            Op::Store(_) if index == 0 => Why::StoredOutside,
                            Op::Load(_) | Op::Store(_) if node.inputs.len() > 2 => Why::VariableIndex,
                            _ => Why::NeedsAddress,
                        };
                        let cell = graph.original(input);
                        escaped.extend(graph.is_allocation(cell).then_some((cell, why, Some(id))));
                    }
                }
            }
        }
        candidates.links.sort_compactly();
        escaped.into_iter().for_each(|escape| candidates.escape(graph, escape));
        candidates
    }

    fn escape(&mut self, graph: &Graph, escape: Escape) {
        let mut work = vec![escape];
        while let Some((cell, why, cause)) = work.pop() {
            if self.cells.remove(&cell) {
                graph.remark(why, cell, cause);
                let links = &self.links[self.links.partition_point(|link| link.0 < cell)..];
                for &(_, other, store) in links.iter().take_while(|link| link.0 == cell) {
                    let is_stored = graph.original(graph[store].inputs[0]) == other;
                    work.push((other, if is_stored { Why::StoredOutside } else { Why::StorageStays }, Some(store)));
                }
            }
        }
    }

    /// The allocation that a node names, if it is one that may go.
    fn named_by(&self, graph: &Graph, id: NodeId) -> Option<NodeId> {
        Some(graph.original(id)).filter(|&cell| graph.is_allocation(cell) && self.cells.contains(&cell))
    }

    fn accessed_by(&self, graph: &Graph, id: NodeId) -> Option<Location> {
        access(graph, &graph[id]).filter(|location| self.cells.contains(&location.base))
    }
}

fn access(graph: &Graph, node: &crate::ir::Node) -> Option<Location> {
    match node.op {
        Op::Load(field) => Some(Location::new(graph, field, &node.inputs)),
        Op::Store(field) => Some(Location::new(graph, field, &node.inputs[1..])),
        _ => None,
    }
}

type Fields = Vec<(Field, NodeId)>;
type Contents = FxHashMap<NodeId, std::rc::Rc<Fields>>;

/// Runs the stores to the candidates at compile time. It adds nodes, but changes nothing until it is committed.
#[derive(Default)]
struct Simulation {
    phis: Vec<(BlockId, NodeId)>,
    loads: Vec<(NodeId, NodeId)>,
    states: FxHashMap<StateId, Vec<(NodeId, Fields)>>,
}

impl Simulation {
    fn run(graph: &mut Graph, candidates: &Candidates) -> Result<Simulation, Escape> {
        let unknown = |cell| (cell, Why::GaveUp, None);
        let (mut simulation, loops) = (Simulation::default(), Loops::of(graph));
        let mut at_end: Vec<Contents> = Vec::new();
        let mut loop_phis = Vec::new();
        for block in graph.block_ids() {
            let mut contents = simulation.merge(graph, block, &at_end);
            let in_loop = loops.headed_by(block).into_iter().flat_map(|each| &each.members);
            let stores =
                in_loop.flat_map(|&member| &graph[member].nodes).filter(|&&id| matches!(graph[id].op, Op::Store(_)));
            for Location { base, field, .. } in
                stores.filter_map(|&id| candidates.accessed_by(graph, id)).collect::<Vec<_>>()
            {
                let Some(fields) = contents.get_mut(&base) else { continue };
                let (_, entry) = get(fields, field).ok_or(unknown(base))?;
                if !simulation.phis.contains(&(block, entry)) {
                    let phi = simulation.phi(graph, block, base, &[entry]);
                    set(fields, field, phi);
                    loop_phis.push((block, phi, base, field));
                }
            }
            for id in graph[block].nodes.clone() {
                if let Some(state) = graph[id].state {
                    simulation.states.entry(state).or_insert_with(|| describe(graph, candidates, &contents, state));
                }
                if candidates.cells.contains(&id) {
                    contents.insert(id, Default::default());
                } else if let Some(Location { base, field, .. }) = candidates.accessed_by(graph, id) {
                    let fields = contents.get_mut(&base).ok_or(unknown(base))?;
                    if let Op::Store(_) = graph[id].op {
                        set(fields, field, graph[id].inputs[0]);
                    } else {
                        let (_, value) = get(fields, field).ok_or(unknown(base))?;
                        candidates
                            .named_by(graph, value)
                            .map_or(Ok(()), |cell| Err((cell, Why::ReadBack, Some(id))))?;
                        simulation.loads.push((id, value));
                    }
                }
            }
            at_end.push(contents);
        }
        for (header, phi, cell, field) in loop_phis {
            let (_, value) = get(&at_end[graph[header].predecessors[1].index()][&cell], field).ok_or(unknown(cell))?;
            graph[phi].inputs.push(value);
        }
        // A phi could be either of two cells, and has to point at a real one.
        let mut merged = simulation.phis.iter().flat_map(|&(_, phi)| &graph[phi].inputs);
        merged
            .find_map(|&input| candidates.named_by(graph, input))
            .map_or(Ok(simulation), |cell| Err((cell, Why::Merged, None)))
    }

    fn phi(&mut self, graph: &mut Graph, block: BlockId, cell: NodeId, inputs: &[NodeId]) -> NodeId {
        let phi = graph.add(Op::Phi, inputs, Type::empty(), graph[cell].place);
        self.phis.push((block, phi));
        phi
    }

    fn merge(&mut self, graph: &mut Graph, block: BlockId, at_end: &[Contents]) -> Contents {
        let incoming: Vec<_> = graph[block].predecessors.iter().filter_map(|from| at_end.get(from.index())).collect();
        let mut merged = incoming.first().map(|&first| first.clone()).unwrap_or_default();
        merged.retain(|cell, _| incoming.iter().all(|other| other.contains_key(cell)));
        let mut differing: Vec<_> =
            merged.keys().copied().filter(|cell| incoming.iter().any(|other| other[cell] != merged[cell])).collect();
        differing.sort_compactly();
        for cell in differing {
            let mut fields = Fields::new();
            for &(field, _) in incoming.iter().flat_map(|contents| contents[&cell].iter()) {
                if get(&fields, field).is_none() {
                    // A field that only some paths have set lies beyond what the shape covers on the others.
                    let unset = graph.constant(Value::smi(0));
                    let stored = incoming.iter().map(|contents| get(&contents[&cell], field));
                    let is_uniform = stored.clone().flatten().all(|stored| stored.0.encoding == field.encoding);
                    let inputs: Vec<_> = stored.map(|stored| stored.map_or(unset, |stored| stored.1)).collect();
                    let same = inputs.iter().all(|&input| input == inputs[0]);
                    let value = if same { inputs[0] } else { self.phi(graph, block, cell, &inputs) };
                    if !is_uniform {
                        // No one encoding is right. Merging the cell itself makes it escape.
                        self.phi(graph, block, cell, &[cell]);
                    }
                    fields.push((field, value));
                }
            }
            merged.insert(cell, fields.into());
        }
        merged
    }

    fn commit(self, graph: &mut Graph, candidates: &Candidates) {
        self.phis.into_iter().for_each(|(block, phi)| graph[block].phis.push(phi));
        self.states.into_iter().for_each(|(state, removed)| graph[state].removed.extend(removed));
        for block in graph.block_ids() {
            let mut nodes = std::mem::take(&mut graph[block].nodes);
            nodes.retain(|&id| match (graph[id].op, candidates.named_by(graph, id)) {
                (_, Some(cell)) => {
                    graph.remark(Why::NeverEscapes, cell, None);
                    graph.replace(id, cell);
                    false
                }
                (Op::Store(_), _) => candidates.accessed_by(graph, id).is_none(),
                (Op::WriteBarrier, _) => candidates.named_by(graph, graph[id].inputs[0]).is_none(),
                _ => true,
            });
            graph[block].nodes = nodes;
        }
        for (load, value) in self.loads {
            if let Some(value) = forward(graph, load, value) {
                graph.replace(load, value);
            }
        }
        graph.apply_replacements();
    }
}

fn get(fields: &Fields, field: Field) -> Option<(Field, NodeId)> {
    fields.iter().copied().find(|known| known.0.offset == field.offset)
}

fn set(fields: &mut std::rc::Rc<Fields>, field: Field, value: NodeId) {
    let fields = std::rc::Rc::make_mut(fields);
    fields.retain(|known| known.0.offset != field.offset);
    fields.push((field, value));
}

/// The fields of each candidate that a state reaches.
fn describe(graph: &Graph, candidates: &Candidates, contents: &Contents, state: StateId) -> Vec<(NodeId, Fields)> {
    let (mut work, mut cells) = (Vec::new(), Vec::<(NodeId, Fields)>::new());
    graph.for_each_in_state(state, |value| work.extend(candidates.named_by(graph, value)));
    while let Some(cell) = work.pop() {
        if cells.iter().all(|known| known.0 != cell) {
            work.extend(contents[&cell].iter().filter_map(|field| candidates.named_by(graph, field.1)));
            cells.push((cell, contents[&cell].to_vec()));
        }
    }
    cells
}
