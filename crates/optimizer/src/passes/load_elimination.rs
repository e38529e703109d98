//! Remembering what is in memory.
//!
//! ```js
//! p.x = p.x + 1;
//! return p.x * p.y;
//! ```
//!
//! Only the first access needs to check the shape of `p`, and the second read of `p.x` is the sum that was just
//! stored. [`Memory`] carries such facts forward, and forgets each when something might have changed it: a store to
//! the same property of an object that could be `p`, or any call.

use super::fold::fold_and_explain;
use crate::Why;
use crate::ir::{Field, Graph, Loops, NodeId, Op, Region, Regions, ShapeSet};
use contract::Type;
use layout::Value;

pub fn eliminate_loads(graph: &mut Graph) {
    let (loops, homes) = (Loops::of(graph), graph.homes());
    let mut at_end: Vec<Memory> = Vec::with_capacity(graph.blocks.len());
    for block in graph.block_ids() {
        let mut incoming = graph[block].predecessors.iter().filter_map(|from| at_end.get(from.index()));
        let mut memory = incoming.next().cloned().unwrap_or_default();
        memory.losses.wanted = graph.explains();
        incoming.for_each(|other| memory.intersect(other));
        if let Some(each) = loops.headed_by(block) {
            let writers = each.writers(graph, &homes);
            writers.iter().filter(|_| graph.explains()).for_each(|&writer| memory.forget_after(graph, writer));
            memory.forget(graph, graph.written_by(&writers));
        }
        graph.rewrite(block, |graph, id| fold_and_explain(graph, id).or_else(|| memory.visit(graph, id, true)));
        at_end.push(memory);
    }
    graph.apply_replacements();
    super::representations::infer_types(graph);
}

/// The bytes that a load or store touches.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Location {
    pub base: NodeId,
    /// Nothing if the index is a constant, which the field's offset then includes.
    pub index: Option<NodeId>,
    pub field: Field,
}

impl Location {
    /// `address` is the inputs of a load, or those of a store after its value.
    pub fn new(graph: &Graph, mut field: Field, address: &[NodeId]) -> Location {
        let mut index = address.get(1).map(|&index| graph.original(index));
        if let Some(constant) = index.and_then(|index| graph.int32(index)).filter(|index| (0..1 << 20).contains(index))
        {
            (index, field.offset) = (None, field.offset + constant * 8);
        }
        Location { base: graph.original(address[0]), index, field }
    }

    fn is(&self, other: &Location) -> bool {
        let key = |location: &Location| (location.base, location.index, location.field.offset, location.field.region);
        key(self) == key(other)
    }

    fn may_overlap(&self, other: &Location, graph: &Graph) -> bool {
        let same_offset = self.index.is_some() || other.index.is_some() || self.field.offset == other.field.offset;
        self.field.region == other.field.region && same_offset && may_be_one_cell(graph, self.base, other.base)
    }
}

fn may_be_one_cell(graph: &Graph, a: NodeId, b: NodeId) -> bool {
    let is_not = |new, other: NodeId| {
        graph.is_allocation(new) && matches!(graph[other].op, Op::Allocate { .. } | Op::Constant(_) | Op::Parameter(_))
    };
    a == b || !(is_not(a, b) || is_not(b, a) || (graph.value(a).is_some() && graph.value(b).is_some()))
}

/// Turns a load into the value that is known to be there.
pub fn forward(graph: &mut Graph, load: NodeId, value: NodeId) -> Option<NodeId> {
    let ty = graph[load].ty;
    // A number that was stored as a double is still the same number.
    let acceptable = if ty.may_be(Type::DOUBLE | Type::RAW) { ty | Type::INT32 } else { ty };
    if graph[value].ty.is(acceptable) {
        return Some(value);
    }
    let node = &mut graph[load];
    (node.op, node.inputs) = (Op::Narrow, [value][..].into());
    None
}

#[derive(Clone, Copy)]
struct KnownShape {
    object: NodeId,
    shapes: ShapeSet,
    /// The name under which the object is known to have the shapes, if it has one on every path.
    witness: Option<NodeId>,
    /// Unknown code has run since, so this is true only as long as the shapes stay stable.
    if_stable: bool,
}

#[derive(Clone, Copy)]
enum Fact {
    Value(Location),
    ShapeOf(NodeId),
}

/// For remarks: what was known once, and what put an end to that.
#[derive(Clone, Default)]
struct Losses {
    wanted: bool,
    /// Why facts are being dropped just now.
    blame: Option<(Why, Option<NodeId>)>,
    list: Vec<(Fact, Why, Option<NodeId>)>,
}

impl Losses {
    /// Returns `holds`.
    fn unless(&mut self, holds: bool, fact: Fact) -> bool {
        if let (true, false, Some((why, cause))) = (self.wanted, holds, self.blame) {
            if self.list.len() == 4 * Memory::CAPACITY {
                self.list.drain(..Memory::CAPACITY);
            }
            self.list.push((fact, why, cause));
        }
        holds
    }

    fn explain(&self, graph: &Graph, id: NodeId, missed: Fact) {
        let latest = self.list.iter().rfind(|loss| match (loss.0, missed) {
            (Fact::Value(a), Fact::Value(b)) => a.is(&b),
            (Fact::ShapeOf(a), Fact::ShapeOf(b)) => a == b,
            _ => false,
        });
        latest.into_iter().for_each(|&(_, why, cause)| graph.remark(why, id, cause));
    }
}

#[derive(Clone, Default)]
pub struct Memory {
    losses: Losses,
    values: Vec<(Location, NodeId)>,
    shapes: Vec<KnownShape>,
}

impl Memory {
    /// Enough for any loop body that matters, and it keeps the lists quick to search.
    const CAPACITY: usize = 96;

    /// Learns from a node, or finds that it has nothing to add and names the one that takes its place, if
    /// `eliminates` allows that.
    pub fn visit(&mut self, graph: &mut Graph, id: NodeId, eliminates: bool) -> Option<NodeId> {
        let before = graph[id].op;
        let known = self.learn(graph, id).filter(|_| eliminates);
        if known.is_some() || graph[id].op != before {
            graph.remark(if let Op::Load(_) = before { Why::ValueKnown } else { Why::ShapeKnown }, id, known);
        }
        known
    }

    fn learn(&mut self, graph: &mut Graph, id: NodeId) -> Option<NodeId> {
        match graph[id].op {
            Op::Load(field) => {
                let location = Location::new(graph, field, &graph[id].inputs);
                if field.region == Region::SHAPE
                    && let Some(known) =
                        self.shapes.iter().find(|known| known.object == location.base && !known.if_stable)
                    && let [shape] = graph.shapes(known.shapes).members[..]
                {
                    return Some(graph.constant(Value::internal(shape)));
                }
                if let Some(value) = self.value_at(location) {
                    return forward(graph, id, value);
                }
                self.losses.explain(graph, id, Fact::Value(location));
                self.remember(location, id);
            }
            Op::Store(field) => {
                let location = Location::new(graph, field, &graph[id].inputs[1..]);
                self.losses.blame = Some((Why::StoreBetween, Some(id)));
                self.values
                    .retain(|known| self.losses.unless(!known.0.may_overlap(&location, graph), Fact::Value(known.0)));
                if field.region == Region::SHAPE {
                    self.shapes.retain(|known| known.object != location.base);
                    self.doubt_shapes(graph, |object| may_be_one_cell(graph, object, location.base));
                } else {
                    self.remember(location, graph[id].inputs[0]);
                }
            }
            Op::CheckShape(wanted) => {
                let object = graph.original(id);
                let is_enough = |known: &KnownShape| {
                    graph.shapes(known.shapes).members.iter().all(|shape| graph.shapes(wanted).members.contains(shape))
                };
                let Some(known) = self.shapes.iter().copied().find(|known| known.object == object && is_enough(known))
                else {
                    self.losses.explain(graph, id, Fact::ShapeOf(object));
                    self.learn_shapes(object, wanted, id);
                    return None;
                };
                if known.if_stable {
                    graph.assume_stable(known.shapes);
                }
                if known.witness.is_some() {
                    return known.witness;
                }
                graph[id].op = Op::AssumeShape(known.shapes);
                self.learn_shapes(object, known.shapes, id);
            }
            Op::AssumeShape(shapes) | Op::TrustShape(shapes) => self.learn_shapes(graph.original(id), shapes, id),
            _ => self.forget_after(graph, id),
        }
        None
    }

    fn remember(&mut self, location: Location, value: NodeId) {
        if self.values.len() == Self::CAPACITY {
            self.losses.blame = Some((Why::TooManyFacts, None));
            self.values
                .drain(..Self::CAPACITY / 4)
                .for_each(|known| _ = self.losses.unless(false, Fact::Value(known.0)));
        }
        self.values.push((location, value));
    }

    fn learn_shapes(&mut self, object: NodeId, shapes: ShapeSet, witness: NodeId) {
        self.shapes.retain(|known| known.object != object);
        if self.shapes.len() == Self::CAPACITY / 2 {
            self.shapes.remove(0);
        }
        self.shapes.push(KnownShape { object, shapes, witness: Some(witness), if_stable: false });
    }

    fn doubt_shapes(&mut self, graph: &Graph, may_change: impl Fn(NodeId) -> bool) {
        self.shapes.retain_mut(|known| {
            known.if_stable |= may_change(known.object);
            self.losses.unless(!known.if_stable || graph.shapes(known.shapes).stable, Fact::ShapeOf(known.object))
        });
    }

    fn forget_after(&mut self, graph: &Graph, writer: NodeId) {
        let op = graph[writer].op;
        let why = if matches!(op, Op::Store(_)) { Why::StoreBetween } else { Why::CallBetween };
        self.losses.blame = Some((why, Some(writer)));
        self.forget(graph, op.effects().writes);
    }

    pub fn forget(&mut self, graph: &Graph, written: Regions) {
        if written != Regions::NONE {
            self.values.retain(|known| {
                self.losses.unless(!written.intersects(known.0.field.region.set()), Fact::Value(known.0))
            });
        }
        if written.intersects(Region::SHAPE.set()) {
            self.doubt_shapes(graph, |_| true);
        }
    }

    /// Keeps what is true on both of two paths that meet.
    pub fn intersect(&mut self, other: &Memory) {
        self.losses.blame = Some((Why::KnownElsewhere, None));
        if self.losses.wanted {
            for known in &other.values {
                self.losses.unless(self.values.contains(known), Fact::Value(known.0));
            }
            for known in &other.shapes {
                self.losses.unless(self.shapes_of(known.object).is_some(), Fact::ShapeOf(known.object));
            }
        }
        self.values.retain(|known| self.losses.unless(other.values.contains(known), Fact::Value(known.0)));
        self.shapes.retain_mut(|known| {
            let same = other.shapes.iter().find(|other| (other.object, other.shapes) == (known.object, known.shapes));
            if let Some(other) = same {
                known.witness = known.witness.filter(|_| known.witness == other.witness);
                known.if_stable |= other.if_stable;
            }
            self.losses.unless(same.is_some(), Fact::ShapeOf(known.object))
        });
    }

    pub fn value_at(&self, location: Location) -> Option<NodeId> {
        self.values.iter().find(|known| known.0.is(&location)).map(|known| known.1)
    }

    /// A `CheckShape` for these shapes would cost nothing.
    pub fn shapes_of(&self, object: NodeId) -> Option<ShapeSet> {
        self.shapes.iter().find(|known| known.object == object).map(|known| known.shapes)
    }
}
