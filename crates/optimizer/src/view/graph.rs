//! Making the view of a graph.

use super::{Block, Guard, Node, Remark, Stage};
use crate::Pass;
use crate::ir::{BlockId, Callee, Field, Graph, NodeId, Op, ShapeSet, StateId, Transfer};
use crate::remarks::Record;
use bytecode::BinaryOperator;
use contract::{Format, Oracle, Reason, Type};
use layout::Value;

pub struct Viewer<'a> {
    oracle: &'a dyn Oracle,
    pub stages: Vec<Stage>,
    /// By node id.
    seen: Vec<Seen>,
    named: u32,
}

#[derive(Clone, Default)]
struct Seen {
    /// Values are numbered as they appear, so the text does not depend on what was built and thrown away.
    number: Option<u32>,
    /// In the last stage that had the node.
    text: Option<String>,
    /// A bit for each remark that has been made about it.
    remarked: u128,
}

const _: () = assert!(crate::Why::ALL.len() <= u128::BITS as usize);

impl<'a> Viewer<'a> {
    pub fn new(oracle: &'a dyn Oracle) -> Viewer<'a> {
        Viewer { oracle, stages: Vec::new(), seen: Vec::new(), named: 0 }
    }

    /// Adds a stage, and takes the graph's remarks for it.
    pub fn look(&mut self, pass: Pass, graph: &Graph) {
        self.seen.resize(graph.nodes.len(), Seen::default());
        for &id in graph.blocks.iter().flat_map(|block| block.phis.iter().chain(&block.nodes)) {
            if !graph[id].ty.is_empty() && self.seen[id.index()].number.is_none() {
                self.seen[id.index()].number = Some(self.named);
                self.named += 1;
            }
        }
        let mut remarks = Vec::new();
        if pass == Pass::GraphBuilding {
            for (decision, &why) in graph.inlining.iter().zip(&graph.inlining_reasons) {
                let subject = self.oracle.describe(Value::internal(decision.callee));
                remarks.push(Remark { why, place: decision.place, node: None, subject, cause: None });
            }
        }
        for Record { why, node, cause } in graph.remarks.as_ref().map(|records| records.take()).unwrap_or_default() {
            let remarked = &mut self.seen[node.index()].remarked;
            if std::mem::replace(remarked, *remarked | 1 << why as u32) & 1 << why as u32 == 0 {
                let cause = cause.map(|cause| (cause.0, self.as_found(graph, cause)));
                let (place, subject) = (graph[node].place, self.as_found(graph, node));
                remarks.push(Remark { why, place, node: Some(node.0), subject, cause });
            }
        }
        let blocks: Vec<_> = graph.block_ids().map(|id| self.block(graph, id)).collect();
        for node in blocks.iter().flat_map(|block| &block.nodes) {
            self.seen[node.id as usize].text = Some(node.text.clone());
        }
        let changed = self.stages.last().is_none_or(|before| before.blocks != blocks);
        self.stages.push(Stage { pass, changed, blocks, remarks });
    }

    fn as_found(&self, graph: &Graph, id: NodeId) -> String {
        let seen = &self.seen[id.index()];
        let text = seen.text.clone().unwrap_or_else(|| self.text(graph, id));
        seen.number.map(|number| format!("v{number} = ")).unwrap_or_default() + &text
    }

    fn block(&self, graph: &Graph, id: BlockId) -> Block {
        let block = &graph[id];
        let name = match block.terminator.kind {
            Transfer::Unreachable => "Unreachable",
            Transfer::Jump => "Jump",
            Transfer::Branch { .. } => "Branch",
            Transfer::Switch { .. } => "Switch",
            Transfer::Return => "Return",
        };
        let input = block.terminator.input.map(|input| self.name(graph, input));
        let mut operands = input.into_iter().chain(block.terminator.targets.iter().map(|to| format!("b{}", to.0)));
        let nodes = block.phis.iter().chain(&block.nodes).map(|&node| self.node(graph, node)).collect();
        Block::of(graph, id, nodes, with_operands(name.into(), &mut operands))
    }

    fn node(&self, graph: &Graph, id: NodeId) -> Node {
        let (node, has_result) = (&graph[id], !graph[id].ty.is_empty());
        let guard = |state: StateId| Guard {
            reasons: reasons(graph, id),
            resumes_at: graph[state].place,
            hoisted: node.hoisted,
        };
        Node {
            id: id.0,
            origin: id.0,
            name: has_result.then(|| self.name(graph, id)),
            text: self.text(graph, id),
            inputs: node.inputs.iter().filter(|&&input| graph.value(input).is_none()).map(|input| input.0).collect(),
            ty: has_result.then(|| node.ty.to_string()),
            guard: node.state.map(guard),
            place: node.place,
        }
    }

    fn name(&self, graph: &Graph, id: NodeId) -> String {
        match (graph.value(id), self.seen[id.index()].number) {
            (Some(value), _) => self.oracle.describe(value),
            (None, Some(number)) => format!("v{number}"),
            (None, None) => "?".into(),
        }
    }

    fn shapes(&self, graph: &Graph, set: ShapeSet) -> String {
        let members = graph.shapes(set).members.iter();
        members.map(|&shape| self.oracle.describe(Value::internal(shape))).collect::<Vec<_>>().join(" | ")
    }

    fn field(&self, graph: &Graph, field: Field) -> String {
        let named = graph.region_names.get(&field.region).map(|&name| self.oracle.describe(Value::internal(name)));
        let region = field.region.fixed_name().map(String::from).or(named).unwrap_or_else(|| "variable".into());
        format!("{region} {:+}", field.offset)
    }

    fn text(&self, graph: &Graph, id: NodeId) -> String {
        let op = match graph[id].op {
            Op::Constant(value) => self.oracle.describe(value),
            Op::CheckShape(set) => format!("CheckShape({})", self.shapes(graph, set)),
            Op::AssumeShape(set) => format!("AssumeShape({})", self.shapes(graph, set)),
            Op::TrustShape(set) => format!("TrustShape({})", self.shapes(graph, set)),
            Op::Load(field) => format!("Load({})", self.field(graph, field)),
            Op::Store(field) => format!("Store({})", self.field(graph, field)),
            Op::CheckType(_) => "CheckType".into(),
            Op::ToFloat64 { .. } => "ToFloat64".into(),
            Op::Check(reason, _) => format!("Check({})", reason.text()),
            Op::HasType(ty) => format!("HasType({ty})"),
            Op::Allocate { size, .. } => format!("Allocate({size})"),
            Op::Call(Callee::Closure(_), _) => "Call(Closure)".into(),
            Op::Call(callee, _) => format!("Call({callee:?})"),
            Op::Arithmetic(operator, checks) => {
                let overflow = if checks.overflow { ", overflow" } else { "" };
                format!("Arithmetic({operator:?}{overflow}{})", if checks.minus_zero { ", minus zero" } else { "" })
            }
            op => format!("{op:?}"),
        };
        with_operands(op, &mut graph[id].inputs.iter().map(|&input| self.name(graph, input)))
    }
}

fn with_operands(mut text: String, operands: &mut dyn Iterator<Item = String>) -> String {
    for (index, operand) in operands.enumerate() {
        text += if index == 0 { " " } else { ", " };
        text += &operand;
    }
    text
}

/// What the log may say when this guard fails.
fn reasons(graph: &Graph, id: NodeId) -> Vec<Reason> {
    let node = &graph[id];
    vec![match node.op {
        Op::CheckType(_) if node.ty == Type::INT32 && graph[node.inputs[0]].ty.format() == Format::Float => {
            Reason::LostPrecisionOrNaN
        }
        Op::CheckType(reason) | Op::Check(reason, _) | Op::ToFloat64 { reason, .. } => reason,
        Op::CheckWhole => Reason::LostPrecisionOrNaN,
        Op::CheckShape(_) => Reason::WrongMap,
        Op::CheckBounds => Reason::OutOfBounds,
        Op::CheckValid => Reason::Invalidated,
        Op::CountTurn => Reason::Reenter,
        Op::InheritsFrom => Reason::WrongInstanceType,
        Op::Arithmetic(operator, checks) => {
            let has_safe_divisor = graph.int32(node.inputs[1]).is_some_and(|divisor| divisor > 0);
            let inexact: &[Reason] = match operator {
                _ if !checks.overflow => &[],
                BinaryOperator::Div if has_safe_divisor => &[Reason::LostPrecision],
                BinaryOperator::Div => &[Reason::DivisionByZero, Reason::Overflow, Reason::LostPrecision],
                BinaryOperator::Mod if has_safe_divisor => &[],
                BinaryOperator::Mod => &[Reason::DivisionByZero],
                BinaryOperator::ShiftRightLogical => &[Reason::LostPrecision],
                _ => &[Reason::Overflow],
            };
            return inexact.iter().copied().chain(checks.minus_zero.then_some(Reason::MinusZero)).collect();
        }
        op => unreachable!("{op:?} is no guard"),
    }]
}
