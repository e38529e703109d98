//! Constant folding, and dropping checks that a value's type already passes.
//!
//! ```js
//! function f(x) { return (x | 0) + 2 * 3; }
//! ```
//!
//! `2 * 3` is `6`, and `x | 0` needs no test to be an int32. Each rule looks at one node and its inputs. The graph
//! builder applies them as it goes, and the pass applies them again once other passes have learned more.

use crate::Why;
use crate::ir::{Checks, Condition, Domain, FloatOp, FloatUnaryOp, Graph, IntOp, NodeId, Op, Transfer};
use bytecode::BinaryOperator;
use contract::{Helper, Type};
use layout::{Value, number};

pub fn fold_constants(graph: &mut Graph) {
    for block in graph.block_ids() {
        graph.rewrite(block, fold_and_explain);
    }
    // Until the replacements are applied, a branch still names the node that became a constant.
    for terminator in graph.blocks.iter().filter(|_| graph.explains()).map(|block| &block.terminator) {
        if let (Transfer::Branch { .. }, Some(condition)) = (&terminator.kind, terminator.input)
            && graph.value(condition).is_none()
            && graph.value(graph.resolve(condition)).is_some()
        {
            graph.remark(Why::BranchDecided, condition, Some(graph.resolve(condition)));
        }
    }
    graph.apply_replacements();
}

/// The builder does without most remarks: it leaves it to folding to drop much that was never meant to stay.
pub fn fold_and_explain(graph: &mut Graph, id: NodeId) -> Option<NodeId> {
    let before = graph[id].op;
    let simpler = fold(graph, id);
    if graph.explains() {
        let checks_type = matches!(before, Op::CheckType(_) | Op::ToFloat64 { .. });
        let is_check = checks_type || matches!(before, Op::Check(..) | Op::CheckBounds);
        match simpler {
            Some(_) if is_check => graph.remark(Why::AlwaysPasses, id, graph[id].inputs.first().copied()),
            Some(value) if graph.value(value).is_some() => graph.remark(Why::Computed, id, simpler),
            None if graph[id].op == before && checks_type => {
                graph.remark(Why::TypeUnknown, id, Some(graph[id].inputs[0]));
            }
            None if graph[id].op == before => {}
            _ => graph.remark(Why::Simplified, id, simpler),
        }
    }
    simpler
}

/// Simplifies a node in place, or returns another that does its job.
pub fn fold(graph: &mut Graph, id: NodeId) -> Option<NodeId> {
    if let Some(value) = evaluate(graph, id) {
        let is_arithmetic = matches!(graph[id].op, Op::Arithmetic(..) | Op::Int32(_) | Op::Float64(_) | Op::Helper(_));
        if is_arithmetic && graph.keeps_arithmetic {
            return None;
        }
        let constant = graph.constant(value);
        if is_arithmetic {
            graph.remark(Why::Computed, id, Some(constant));
        }
        return Some(constant);
    }
    let (op, ty) = (graph[id].op, graph[id].ty);
    let first = *graph[id].inputs.first()?;
    let second = graph[id].inputs.get(1).copied().unwrap_or(first);
    let (first_op, first_type, second_type) = (graph[first].op, graph[first].ty, graph[second].ty);
    let both = first_type | second_type;
    let mut become_ = |op, inputs: &[NodeId]| {
        (graph[id].op, graph[id].inputs) = (op, inputs.into());
        fold(graph, id)
    };
    match op {
        Op::Compare(Domain::Float64, condition) if both.is(Type::INT32) => {
            become_(Op::Compare(Domain::Int32, condition), &[first, second])
        }
        Op::StrictEqual if both.is(Type::NUMBER) => {
            become_(Op::Compare(Domain::Float64, Condition::Equal), &[first, second])
        }
        Op::StrictEqual if !compares_contents(first_type, second_type) => become_(Op::Same, &[first, second]),
        Op::Same if is_singleton(second_type) => become_(Op::HasType(second_type), &[first]),
        Op::Same if is_singleton(first_type) => become_(Op::HasType(first_type), &[second]),
        Op::CheckType(_) | Op::Cast if first_type.is(ty) => Some(first),
        Op::CheckType(_) if first_op == Op::Uint32ToFloat64 && ty == Type::INT32 => {
            let inputs = [graph[first].inputs[0], graph.constant(Value::smi(0))];
            let checks = Checks { overflow: true, minus_zero: false };
            (graph[id].op, graph[id].inputs) =
                (Op::Arithmetic(BinaryOperator::ShiftRightLogical, checks), inputs[..].into());
            None
        }
        Op::ToFloat64 { .. } if first_type.is(Type::NUMBER) => Some(first),
        Op::ToFloat64 { oddballs: true, .. } if first_type == Type::BOOLEAN => {
            let inputs = [first, graph.constant(Value::smi(1)), graph.constant(Value::smi(0))];
            (graph[id].op, graph[id].inputs, graph[id].ty) = (Op::Select, inputs[..].into(), Type::INT32);
            fold(graph, id)
        }
        // These treat the hole as they treat `undefined`.
        Op::CheckType(_) | Op::CheckShape(_) | Op::ToFloat64 { .. } | Op::ToBoolean
            if first_op == Op::HoleToUndefined && !ty.may_be(Type::UNDEFINED) =>
        {
            graph[id].inputs[0] = graph[first].inputs[0];
            fold(graph, id)
        }
        Op::Narrow if graph.value(first).is_some() && first_type.is(ty) => Some(first),
        Op::Check(..) if graph.value(first) == Some(Value::TRUE) => Some(second),
        Op::CheckBounds => {
            let (index, length) = (graph.int32(first)?, graph.int32(second)?);
            (0..length).contains(&index).then_some(first)
        }
        Op::TruncateToInt32 if first_type.is(Type::INT32) => Some(first),
        Op::TruncateToInt32 if first_op == Op::Uint32ToFloat64 => Some(graph[first].inputs[0]),
        Op::Float64Unary(FloatUnaryOp::Floor | FloatUnaryOp::Ceil | FloatUnaryOp::Trunc)
            if first_type == Type::INT32 =>
        {
            (graph[id].op, graph[id].ty) = (Op::Rounded, Type::INT32);
            fold(graph, id)
        }
        Op::Rounded => matches!(first_op, Op::Constant(_) | Op::Int32(_) | Op::Rounded).then_some(first),
        Op::Int32(op) => {
            use IntOp::*;
            let identity = match op {
                Add | Sub | Or | Xor | ShiftLeft | ShiftRight | ShiftRightUnsigned => 0,
                Mul | Div | DivUnsigned => 1,
                And => -1,
                Mod | ModUnsigned => return None,
            };
            // `(a + b) | 0` stays, since it tells the truncation pass that the sum may wrap.
            let may_wrap = matches!(first_op, Op::Arithmetic(..) | Op::Phi);
            (graph.int32(second)? == identity && !may_wrap).then_some(first)
        }
        Op::Arithmetic(operator, mut checks) => {
            if operator == BinaryOperator::Mul && [first, second].iter().any(|&n| graph.int32(n).is_some_and(|n| n > 0))
            {
                checks.minus_zero = false;
                graph[id].op = Op::Arithmetic(operator, checks);
            }
            let adds = matches!(operator, BinaryOperator::Add | BinaryOperator::Sub);
            (adds && graph.int32(second) == Some(0)).then_some(first)
        }
        Op::Compare(Domain::Float64, condition) => {
            let (lhs, rhs) = (as_uint32(graph, first)?, as_uint32(graph, second)?);
            (graph[id].op, graph[id].inputs) = (Op::Compare(Domain::Uint32, condition), [lhs, rhs][..].into());
            None
        }
        Op::ToBoolean if first_type.is(Type::BOOLEAN) => Some(first),
        Op::Not if first_op == Op::Not => Some(graph[first].inputs[0]),
        Op::Select => Some(graph[id].inputs[if graph.value(first)? == Value::TRUE { 1 } else { 2 }]),
        Op::HoleToUndefined if !first_type.may_be(Type::HOLE) => Some(first),
        Op::CoerceThis if first_type.is(Type::OBJECT) => Some(first),
        Op::WriteBarrier if !second_type.may_be(Type::CELL) => Some(first),
        _ => None,
    }
}

/// The int32 with the same bits, if the number is known to be a uint32.
pub fn as_uint32(graph: &mut Graph, id: NodeId) -> Option<NodeId> {
    if graph[id].op == Op::Uint32ToFloat64 {
        return Some(graph[id].inputs[0]);
    }
    let number = graph.value(id)?.as_number()?;
    (f64::from(number as u32) == number).then(|| graph.constant(Value::smi(number as u32 as i32)))
}

fn is_singleton(ty: Type) -> bool {
    matches!(ty, Type::UNDEFINED | Type::NULL | Type::HOLE)
}

/// Whether two values of these types can be strictly equal with different bits, or unequal with the same.
fn compares_contents(lhs: Type, rhs: Type) -> bool {
    let numbers = lhs.may_be(Type::NUMBER) && rhs.may_be(Type::NUMBER) && (lhs | rhs).may_be(Type::DOUBLE);
    numbers || (lhs & rhs).may_be(Type::STRING | Type::BIGINT)
}

/// The node's value, if it is the same on every run.
fn evaluate(graph: &Graph, id: NodeId) -> Option<Value> {
    let node = &graph[id];
    let ty = |index: usize| graph[node.inputs[index]].ty;
    let value = |index: usize| graph.value(node.inputs[index]);
    let float = |index| value(index)?.as_number();
    let int = |index| value(index)?.as_smi();
    Some(match node.op {
        Op::CheckType(_) if node.ty == Type::INT32 => Value::smi(number::as_smi(float(0)?)?),
        Op::Arithmetic(operator, _) => {
            let (lhs, rhs) = (float(0)?, float(1)?);
            Value::smi(number::as_smi(match operator {
                BinaryOperator::Add => lhs + rhs,
                BinaryOperator::Sub => lhs - rhs,
                BinaryOperator::Mul => lhs * rhs,
                BinaryOperator::Div => lhs / rhs,
                BinaryOperator::Mod => number::remainder(lhs, rhs),
                _ => return None,
            })?)
        }
        Op::Int32(op) => Value::smi(op.apply(int(0)?, int(1)?)),
        Op::Float64(FloatOp::Add) => Value::number(float(0)? + float(1)?),
        Op::Float64(FloatOp::Sub) => Value::number(float(0)? - float(1)?),
        Op::Float64(FloatOp::Mul) => Value::number(float(0)? * float(1)?),
        Op::Float64(FloatOp::Div) => Value::number(float(0)? / float(1)?),
        Op::Float64Unary(FloatUnaryOp::Negate) => Value::number(-float(0)?),
        Op::Helper(Helper::Remainder) => Value::number(number::remainder(float(0)?, float(1)?)),
        Op::Helper(Helper::Exponentiate) => Value::number(number::exponentiate(float(0)?, float(1)?)),
        Op::Uint32ToFloat64 => Value::from(int(0)? as u32),
        Op::TruncateToInt32 => Value::smi(number::to_int32(float(0)?)),
        Op::Compare(domain, condition) => {
            let operand =
                |index| if domain == Domain::Uint32 { Some(f64::from(int(index)? as u32)) } else { float(index) };
            let (lhs, rhs) = (operand(0)?, operand(1)?);
            Value::boolean(match condition {
                Condition::Equal => lhs == rhs,
                Condition::Less => lhs < rhs,
                Condition::LessOrEqual => lhs <= rhs,
            })
        }
        Op::Same => {
            let [lhs, rhs] = [0, 1].map(|index| graph.original(node.inputs[index]));
            let is_unique = |id| graph.is_allocation(id) || graph.value(id).is_some();
            let differ = !ty(0).may_be(ty(1)) || (is_unique(lhs) && is_unique(rhs));
            (lhs == rhs || differ).then_some(Value::boolean(lhs == rhs))?
        }
        Op::StrictEqual if value(0).is_some_and(Value::is_string) && value(0) == value(1) => Value::TRUE,
        Op::HasType(wanted) if ty(0).is(wanted) => Value::TRUE,
        Op::HasType(wanted) if !ty(0).may_be(wanted) => Value::FALSE,
        Op::HasKind(..) | Op::InheritsFrom if !ty(0).may_be(Type::OBJECT) => Value::FALSE,
        Op::ToBoolean if ty(0).is(Type::OBJECT | Type::SYMBOL) => Value::TRUE,
        Op::ToBoolean if ty(0).is(Type::NULLISH) => Value::FALSE,
        Op::ToBoolean => Value::boolean(float(0)?.abs() > 0.0),
        Op::Not => Value::boolean(!value(0)?.as_boolean()?),
        Op::HoleToUndefined => value(0)?.hole_to_undefined(),
        _ => return None,
    })
}
