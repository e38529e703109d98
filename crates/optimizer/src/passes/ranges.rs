//! Dropping overflow and bounds checks that cannot fail.
//!
//! ```js
//! for (let i = 0; i < a.length; i++) sum += a[i] & 0xff;
//! ```
//!
//! `i` starts at zero and only grows, and inside the loop it is below `a.length`. So `a[i]` is in bounds, and `i++`
//! cannot overflow. The pass gives each int32 an interval, and notes the comparisons that hold in each block.

use crate::Why;
use crate::ir::{BlockId, Condition, Domain, Dominators, Graph, IntOp, NodeId, Op, Region, Transfer};
use bytecode::BinaryOperator;
use layout::ElementsKind;

pub fn remove_range_checks(graph: &mut Graph) {
    let dominators = Dominators::of(graph);
    let mut known = Knowledge { ranges: vec![Range::INT32; graph.nodes.len()], facts: Vec::new(), latest: None };
    let mut at_end = Vec::new();
    for block in graph.block_ids() {
        known.latest = at_end.get(dominators.parent(block).index()).copied().flatten();
        known.enter(graph, block);
        graph.rewrite(block, |graph, id| {
            known.ranges[id.index()] = known.visit(graph, id);
            None
        });
        at_end.push(known.latest);
    }
}

/// Both ends are included.
#[derive(Clone, Copy)]
struct Range(i64, i64);

impl Range {
    const INT32: Range = Range(i32::MIN as i64, i32::MAX as i64);
    const NATURAL: Range = Range(0, i32::MAX as i64);

    fn union(self, other: Range) -> Range {
        Range(self.0.min(other.0), self.1.max(other.1))
    }

    fn contains(self, value: i64) -> bool {
        self.0 <= value && value <= self.1
    }

    fn fits(self) -> bool {
        Range::INT32.contains(self.0) && Range::INT32.contains(self.1)
    }

    /// The exact results of an operation, which may not fit.
    fn of(op: IntOp, a: Range, b: Range) -> Range {
        let shift = (b.0 == b.1).then_some(b.0 & 31);
        match (op, shift) {
            (IntOp::Add, _) => Range(a.0 + b.0, a.1 + b.1),
            (IntOp::Sub, _) => Range(a.0 - b.1, a.1 - b.0),
            (IntOp::Mul, _) => [a.0 * b.1, a.1 * b.0, a.1 * b.1]
                .iter()
                .fold(Range(a.0 * b.0, a.0 * b.0), |all, &n| all.union(Range(n, n))),
            (IntOp::Mod, _) if b.0 > 0 => Range(if a.0 < 0 { 1 - b.1 } else { 0 }, b.1 - 1),
            (IntOp::And, _) if a.0 >= 0 && b.0 >= 0 => Range(0, a.1.min(b.1)),
            (IntOp::And, _) if a.0 >= 0 || b.0 >= 0 => Range(0, if a.0 >= 0 { a.1 } else { b.1 }),
            (IntOp::Or | IntOp::Xor, _) if a.0 >= 0 && b.0 >= 0 => {
                Range(0, (a.1.max(b.1) as u64 + 1).next_power_of_two() as i64 - 1)
            }
            (IntOp::ShiftLeft, Some(shift)) => Range(a.0 << shift, a.1 << shift),
            (IntOp::ShiftRight, Some(shift)) => Range(a.0 >> shift, a.1 >> shift),
            (IntOp::ShiftRight | IntOp::ShiftRightUnsigned, _) if a.0 >= 0 => Range(0, a.1 >> shift.unwrap_or(0)),
            (IntOp::ShiftRightUnsigned, _) => Range(0, i64::from(u32::MAX) >> shift.unwrap_or(0)),
            _ => Range(i64::MIN, i64::MAX),
        }
    }
}

/// `lesser + gap <= greater`. The facts of a block are a list that goes on into those of its dominators.
struct Fact {
    lesser: NodeId,
    gap: i64,
    greater: NodeId,
    previous: Option<usize>,
}

struct Knowledge {
    ranges: Vec<Range>,
    facts: Vec<Fact>,
    latest: Option<usize>,
}

impl Knowledge {
    fn nearby_facts(&self) -> impl Iterator<Item = &Fact> {
        std::iter::successors(self.latest, |&index| self.facts[index].previous).take(12).map(|index| &self.facts[index])
    }

    fn learn(&mut self, graph: &Graph, lesser: NodeId, gap: i64, greater: NodeId) {
        let (lesser, greater) = (graph.original(lesser), graph.original(greater));
        self.facts.push(Fact { lesser, gap, greater, previous: self.latest });
        self.latest = Some(self.facts.len() - 1);
    }

    /// What holds wherever the node is visible.
    fn everywhere(&self, graph: &Graph, id: NodeId) -> Range {
        graph.int32(id).map_or(self.ranges[id.index()], |value| Range(value.into(), value.into()))
    }

    fn here(&self, graph: &Graph, id: NodeId) -> Range {
        let (Range(mut low, mut high), id) = (self.everywhere(graph, id), graph.original(id));
        for fact in self.nearby_facts() {
            if fact.lesser == id {
                high = high.min(self.everywhere(graph, fact.greater).1 - fact.gap);
            } else if fact.greater == id {
                low = low.max(self.everywhere(graph, fact.lesser).0 + fact.gap);
            }
        }
        if low <= high { Range(low, high) } else { Range::INT32 }
    }

    fn enter(&mut self, graph: &Graph, block: BlockId) {
        let predecessors = &graph[block].predecessors;
        if let [from] = predecessors[..]
            && let (Transfer::Branch { .. }, Some(condition)) =
                (&graph[from].terminator.kind, graph[from].terminator.input)
            && let Op::Compare(Domain::Int32, condition_kind @ (Condition::Less | Condition::LessOrEqual)) =
                graph[condition].op
        {
            let (lhs, rhs) = (graph[condition].inputs[0], graph[condition].inputs[1]);
            let gap = i64::from(condition_kind == Condition::Less);
            if graph[from].terminator.targets[0] == block {
                self.learn(graph, lhs, gap, rhs)
            } else {
                self.learn(graph, rhs, 1 - gap, lhs)
            }
        }
        let is_loop = predecessors.iter().any(|&from| from >= block);
        for &phi in graph[block].phis.iter().filter(|&&phi| graph[phi].ty == contract::Type::INT32) {
            let mut inputs = graph[phi].inputs.iter().map(|&input| self.everywhere(graph, input));
            self.ranges[phi.index()] = match (is_loop.then(|| step(graph, phi)), inputs.next()) {
                (None, Some(first)) => inputs.fold(first, Range::union),
                (Some(Some(0..)), Some(start)) => Range(start.0, Range::INT32.1),
                (Some(Some(..0)), Some(start)) => Range(Range::INT32.0, start.1),
                _ => Range::INT32,
            };
        }
    }

    fn visit(&mut self, graph: &mut Graph, id: NodeId) -> Range {
        let inputs = graph[id].inputs.clone();
        let operand = |index: usize| self.here(graph, inputs[index]);
        let range = match graph[id].op {
            Op::Int32(op) => Range::of(op, operand(0), operand(1)),
            Op::Arithmetic(operator, before) => {
                let mut checks = before;
                let (lhs, rhs) = (operand(0), operand(1));
                let range = IntOp::truncating(operator).map_or(Range::INT32, |op| Range::of(op, lhs, rhs));
                checks.overflow &= !range.fits();
                checks.minus_zero &= match operator {
                    BinaryOperator::Mul => (lhs.contains(0) && rhs.0 < 0) || (rhs.contains(0) && lhs.0 < 0),
                    BinaryOperator::Div => lhs.contains(0) && rhs.0 < 0,
                    _ => lhs.0 < 0,
                };
                if before.overflow {
                    graph.remark(if checks.overflow { Why::MayOverflow } else { Why::CannotOverflow }, id, None);
                }
                if before.minus_zero {
                    graph.remark(if checks.minus_zero { Why::MayBeMinusZero } else { Why::NeverMinusZero }, id, None);
                }
                graph[id].op = Op::Arithmetic(operator, checks);
                Range(range.0.clamp(Range::INT32.0, Range::INT32.1), range.1.clamp(Range::INT32.0, Range::INT32.1))
            }
            Op::CheckBounds => {
                let (index, length) = (operand(0), operand(1));
                let pair = (graph.original(inputs[0]), graph.original(inputs[1]));
                let is_below = index.1 < length.0
                    || self.nearby_facts().any(|fact| (fact.lesser, fact.greater) == pair && fact.gap > 0);
                if index.0 >= 0 && is_below {
                    graph.remark(Why::InBounds, id, None);
                    graph[id].op = Op::Narrow;
                    graph[id].inputs.truncate(1);
                } else {
                    let (why, cause) =
                        if is_below { (Why::MayBeNegative, inputs[0]) } else { (Why::MayPassEnd, inputs[1]) };
                    graph.remark(why, id, Some(cause));
                    self.learn(graph, inputs[0], 1, inputs[1]);
                }
                Range(index.0.max(0), index.1.min(length.1 - 1).max(index.0.max(0)))
            }
            Op::Narrow | Op::Rounded if graph[inputs[0]].ty == contract::Type::INT32 => operand(0),
            Op::Load(field) if field.region == Region::LENGTH || field.offset < 0 => Range::NATURAL,
            Op::LoadTyped(ElementsKind::Int8) => Range(-128, 127),
            Op::LoadTyped(ElementsKind::Uint8 | ElementsKind::Uint8Clamped) => Range(0, 255),
            Op::LoadTyped(ElementsKind::Int16) => Range(-32768, 32767),
            Op::LoadTyped(ElementsKind::Uint16) | Op::CharCodeAt => Range(0, 65535),
            Op::CountLeadingZeros => Range(0, 32),
            _ => Range::INT32,
        };
        if range.fits() { range } else { Range::INT32 }
    }
}

/// The constant that each turn adds to a loop's phi, with no wrapping.
fn step(graph: &Graph, phi: NodeId) -> Option<i64> {
    let next = &graph[graph.original(graph[phi].inputs[1])];
    let sign = match next.op {
        Op::Arithmetic(BinaryOperator::Add, _) => 1,
        Op::Arithmetic(BinaryOperator::Sub, _) => -1,
        _ => return None,
    };
    (graph.original(next.inputs[0]) == phi).then_some(sign * i64::from(graph.int32(next.inputs[1])?))
}
