//! Using plain 32-bit arithmetic where nobody can tell the difference.
//!
//! ```js
//! hash = (hash * 31 + code) | 0;
//! ```
//!
//! `| 0` keeps the low 32 bits, and those are the same whether or not the product and the sum overflowed. So neither
//! needs a check, or a detour through doubles. This holds while the exact result would stay below 2^53, beyond which
//! JavaScript rounds.

use super::fold::as_uint32;
use crate::Why;
use crate::ir::{Checks, FloatOp, Graph, IntOp, Loops, NodeId, Op};
use bytecode::BinaryOperator;
use contract::{Format, Helper, Type};
use layout::{Value, number};

/// How many bits a result may grow beyond an int32 and still be exact in a double.
const SPARE_BITS: u8 = 53 - 32;

pub fn truncate_to_int32(graph: &mut Graph) {
    drop_unobservable_checks(graph);
    // Last, since the integer operations that this makes count on their inputs being exact.
    narrow_float_arithmetic(graph);
}

/// Sites that have overflowed compute in doubles. Under a truncation, they can go back to integers.
fn narrow_float_arithmetic(graph: &mut Graph) {
    for block in graph.block_ids() {
        let mut nodes = Vec::new();
        for id in std::mem::take(&mut graph[block].nodes) {
            nodes.push(id);
            if graph[id].op == Op::TruncateToInt32 {
                let input = graph[id].inputs[0];
                let narrowed = match magnitude(graph, input, 0) {
                    Some(_) => Some(low_bits(graph, input, &mut nodes)),
                    None => integer_division(graph, input, &mut nodes),
                };
                if matches!(graph[input].op, Op::Float64(_) | Op::Helper(Helper::Remainder)) {
                    graph.remark(if narrowed.is_some() { Why::BackToIntegers } else { Why::MayRound }, input, Some(id));
                }
                narrowed.into_iter().for_each(|narrowed| graph.replace(id, narrowed));
            }
        }
        graph[block].nodes = nodes;
    }
    graph.apply_replacements();
}

/// If the number is whole and exact, a power of two that its size does not exceed.
fn magnitude(graph: &Graph, id: NodeId, depth: u32) -> Option<u32> {
    let node = &graph[id];
    let operand = |index: usize| magnitude(graph, node.inputs[index], depth + 1);
    let bits = match node.op {
        Op::Constant(value) => {
            let number = value.as_number().filter(|number| number.fract() == 0.0)?;
            u64::BITS - (number.abs() as u64).leading_zeros()
        }
        Op::Int32(IntOp::And) => {
            graph.int32(node.inputs[1]).filter(|&mask| mask >= 0).map_or(Some(31), |_| operand(1))?
        }
        _ if node.ty == Type::INT32 => 31,
        Op::Uint32ToFloat64 => 32,
        Op::Float64(FloatOp::Add | FloatOp::Sub) if depth < 8 => operand(0)?.max(operand(1)?) + 1,
        Op::Float64(FloatOp::Mul) if depth < 8 => operand(0)? + operand(1)?,
        _ => return None,
    };
    (bits <= 53).then_some(bits)
}

fn low_bits(graph: &mut Graph, id: NodeId, nodes: &mut Vec<NodeId>) -> NodeId {
    let op = match graph[id].op {
        Op::Constant(value) => return graph.constant(Value::smi(value.as_number().map_or(0, number::to_int32))),
        Op::Uint32ToFloat64 => return graph[id].inputs[0],
        Op::Float64(FloatOp::Add) => IntOp::Add,
        Op::Float64(FloatOp::Sub) => IntOp::Sub,
        Op::Float64(FloatOp::Mul) => IntOp::Mul,
        _ => return id,
    };
    let inputs = [0, 1].map(|index| low_bits(graph, graph[id].inputs[index], nodes));
    nodes.push(graph.add(Op::Int32(op), &inputs, Type::INT32, graph[id].place));
    nodes[nodes.len() - 1]
}

fn integer_division(graph: &mut Graph, id: NodeId, nodes: &mut Vec<NodeId>) -> Option<NodeId> {
    let (signed, unsigned) = match graph[id].op {
        Op::Float64(FloatOp::Div) => (IntOp::Div, IntOp::DivUnsigned),
        Op::Helper(Helper::Remainder) => (IntOp::Mod, IntOp::ModUnsigned),
        _ => return None,
    };
    let [lhs, rhs] = [0, 1].map(|index| graph[id].inputs[index]);
    let (op, inputs) = match graph[lhs].ty | graph[rhs].ty {
        Type::INT32 => (signed, [lhs, rhs]),
        _ => (unsigned, [as_uint32(graph, lhs)?, as_uint32(graph, rhs)?]),
    };
    nodes.push(graph.add(Op::Int32(op), &inputs, Type::INT32, graph[id].place));
    nodes.last().copied()
}

/// How much of a value its uses look at, from least to most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Demand {
    /// The low 32 bits, after arithmetic that makes it this many bits larger.
    LowBits(u8),
    /// All but the sign of zero.
    Magnitude,
    Exact,
}

/// The most that is asked of a value, and for remarks, who asks and how.
#[derive(Clone, Copy)]
struct Need(Demand, Why, Option<NodeId>);

impl Need {
    fn raise(&mut self, demand: Demand, why: Why, user: Option<NodeId>) {
        if demand > self.0 {
            *self = Need(demand, why, user);
        }
    }
}

/// Walks backwards, so that a node's uses come before the node.
fn drop_unobservable_checks(graph: &mut Graph) {
    let mut needs = vec![Need(Demand::LowBits(0), Why::MayRound, None); graph.nodes.len()];
    let mut seen_states = vec![false; graph.states.len()];
    for each in Loops::of(graph).all {
        for &phi in &graph[each.header].phis {
            for input in &graph[phi].inputs {
                needs[input.index()].raise(Demand::Exact, Why::WholeResultUsed, Some(phi));
            }
        }
    }
    for block in graph.block_ids().rev() {
        if let Some(input) = graph[block].terminator.input {
            needs[input.index()].raise(Demand::Exact, Why::WholeResultUsed, None);
        }
        for id in [&graph[block].phis[..], &graph[block].nodes[..]].concat().into_iter().rev() {
            let (before, Need(demand, why, user)) = (graph[id].op, needs[id.index()]);
            let wanted = relax(graph, id, demand);
            match (before, graph[id].op) {
                (Op::Arithmetic(..), Op::Int32(_)) => graph.remark(Why::Wraps, id, None),
                (Op::Arithmetic(..), after) => {
                    if after != before {
                        graph.remark(Why::ZeroSignUnseen, id, None);
                    }
                    if after.effects().exits {
                        graph.remark(if demand < Demand::Magnitude { Why::MayRound } else { why }, id, user);
                    }
                }
                _ => {}
            }
            for (index, input) in graph[id].inputs.iter().enumerate() {
                needs[input.index()].raise(wanted[index.min(1)], Why::WholeResultUsed, Some(id));
            }
            if !graph[id].op.effects().exits {
                graph[id].state = None;
            }
            if let Some(state) =
                graph[id].state.filter(|state| !std::mem::replace(&mut seen_states[state.index()], true))
            {
                graph.for_each_in_state(state, |value| {
                    needs[value.index()].raise(Demand::Exact, Why::ExitNeedsResult, Some(id))
                });
            }
        }
    }
}

/// Weakens a node to what is demanded of it. Returns what it then demands of its first input, and of the others.
fn relax(graph: &mut Graph, id: NodeId, demand: Demand) -> [Demand; 2] {
    use BinaryOperator::*;
    use Demand::*;
    let (operator, checks) = match graph[id].op {
        Op::Arithmetic(operator, checks) => (operator, checks),
        Op::Int32(_) | Op::CountLeadingZeros | Op::Uint32ToFloat64 => return [LowBits(0); 2],
        Op::Compare(..) | Op::ToBoolean => return [Magnitude; 2],
        Op::CheckType(_) if demand < Exact && converts_float(graph, id) => {
            graph.remark(Why::ZeroSignUnseen, id, None);
            graph[id].op = Op::CheckWhole;
            return [Exact; 2];
        }
        Op::CheckBounds | Op::Rounded => return [demand.max(Magnitude), Magnitude],
        Op::StoreTyped(kind) if kind.size() < 8 && !is_float_or_clamped(kind) => return [LowBits(0), Magnitude],
        Op::Load(_) | Op::LoadTyped(_) | Op::CharCodeAt => return [Magnitude; 2],
        Op::Phi if graph[id].ty == Type::INT32 => return [demand; 2],
        _ => return [Exact; 2],
    };
    let constant = graph[id].inputs.iter().find_map(|&input| graph.int32(input));
    let growth = match operator {
        Add | Sub | ShiftRightLogical => Some(1),
        Mul => constant.map(|factor| (u32::BITS - factor.unsigned_abs().leading_zeros()) as u8),
        // A fraction or NaN does not survive further arithmetic.
        _ => (demand == LowBits(0)).then_some(0),
    };
    if let (LowBits(so_far), Some(growth), Some(op)) = (demand, growth, IntOp::truncating(operator))
        && so_far + growth <= SPARE_BITS
    {
        graph[id].op = Op::Int32(op);
        return match operator {
            Add | Sub | Mul => [LowBits(so_far + growth); 2],
            ShiftRightLogical => [LowBits(0); 2],
            _ => [Magnitude; 2],
        };
    }
    // V8 keeps the check of a remainder, so `n % 2 === 0` deoptimizes there for a negative even `n`, and must here.
    let minus_zero = checks.minus_zero && (demand == Exact || operator == Mod);
    graph[id].op = Op::Arithmetic(operator, Checks { minus_zero, ..checks });
    match operator {
        ShiftRightLogical => [LowBits(0); 2],
        _ if demand != Exact => [Magnitude; 2],
        // A sum is minus zero only if both operands are, so it is enough to rule that out for one.
        Add if constant.is_some() => [Magnitude; 2],
        Add if matches!(graph[graph[id].inputs[0]].op, Op::Arithmetic(Mul | Mod, _)) => [Magnitude, Exact],
        Add | Sub => [Exact, Magnitude],
        _ => [Exact; 2],
    }
}

fn converts_float(graph: &Graph, check: NodeId) -> bool {
    graph[check].ty == Type::INT32 && graph[graph[check].inputs[0]].ty.format() == Format::Float
}

fn is_float_or_clamped(kind: layout::ElementsKind) -> bool {
    use layout::ElementsKind::*;
    matches!(kind, Float16 | Float32 | Float64 | Uint8Clamped)
}
