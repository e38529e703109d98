//! The graph as text.

use super::{Field, Graph, NodeId, Op, ShapeSet, Transfer};
use contract::Oracle;
use layout::Value;
use rustc_hash::FxHashMap;

/// Values are numbered in order of appearance, so the text does not depend on what was built and thrown away.
pub fn print(graph: &Graph, oracle: &dyn Oracle) -> String {
    let defined = graph.blocks.iter().flat_map(|block| block.phis.iter().chain(&block.nodes));
    let numbers = defined.filter(|&&node| !graph[node].ty.is_empty()).copied().zip(0..).collect();
    let printer = Printer { graph, oracle, numbers };
    let mut lines = Vec::new();
    for id in graph.block_ids() {
        let block = &graph[id];
        let is_loop = block.predecessors.iter().any(|&from| from >= id);
        lines.push(format!("b{}:{}", id.0, if is_loop { " loop" } else { "" }));
        lines.extend(block.phis.iter().chain(&block.nodes).map(|&node| printer.node(node)));
        let name = match block.terminator.kind {
            Transfer::Unreachable => "Unreachable",
            Transfer::Jump => "Jump",
            Transfer::Branch { .. } => "Branch",
            Transfer::Switch { .. } => "Switch",
            Transfer::Return => "Return",
        };
        let input = block.terminator.input.map(|input| printer.name(input));
        let operands: Vec<_> =
            input.into_iter().chain(block.terminator.targets.iter().map(|to| format!("b{}", to.0))).collect();
        lines.push(format!("  {name} {}", operands.join(", ")).trim_end().into());
    }
    lines.join("\n")
}

struct Printer<'a> {
    graph: &'a Graph,
    oracle: &'a dyn Oracle,
    numbers: FxHashMap<NodeId, u32>,
}

impl Printer<'_> {
    fn name(&self, id: NodeId) -> String {
        match (self.graph.value(id), self.numbers.get(&id)) {
            (Some(value), _) => self.oracle.describe(value),
            (None, Some(number)) => format!("v{number}"),
            (None, None) => "?".into(),
        }
    }

    fn shapes(&self, set: ShapeSet) -> String {
        let members = self.graph.shapes(set).members.iter();
        members.map(|&shape| self.oracle.describe(Value::internal(shape))).collect::<Vec<_>>().join(" | ")
    }

    fn field(&self, field: Field) -> String {
        let named = self.graph.region_names.get(&field.region).map(|&name| self.oracle.describe(Value::internal(name)));
        let region = field.region.fixed_name().map(String::from).or(named).unwrap_or_else(|| "variable".into());
        format!("{region} {:+}", field.offset)
    }

    fn node(&self, id: NodeId) -> String {
        let node = &self.graph[id];
        let op = match node.op {
            Op::CheckShape(set) => format!("CheckShape({})", self.shapes(set)),
            Op::AssumeShape(set) => format!("AssumeShape({})", self.shapes(set)),
            Op::TrustShape(set) => format!("TrustShape({})", self.shapes(set)),
            Op::Load(field) => format!("Load({})", self.field(field)),
            Op::Store(field) => format!("Store({})", self.field(field)),
            Op::CheckType(_) => "CheckType".into(),
            Op::ToFloat64 { .. } => "ToFloat64".into(),
            Op::Check(reason, _) => format!("Check({})", reason.text()),
            Op::HasType(ty) => format!("HasType({ty})"),
            Op::Allocate { size, .. } => format!("Allocate({size})"),
            Op::Call(super::Callee::Closure(_), _) => "Call(Closure)".into(),
            Op::Call(callee, _) => format!("Call({callee:?})"),
            Op::Arithmetic(operator, checks) => {
                let overflow = if checks.overflow { ", overflow" } else { "" };
                format!("Arithmetic({operator:?}{overflow}{})", if checks.minus_zero { ", minus zero" } else { "" })
            }
            op => format!("{op:?}"),
        };
        let inputs: Vec<_> = node.inputs.iter().map(|&input| self.name(input)).collect();
        let mut line = format!("{op} {}", inputs.join(", ")).trim_end().to_string();
        if !node.ty.is_empty() {
            line = format!("{} = {line} : {}", self.name(id), node.ty);
        }
        let exit = node.state.map(|state| format!("  (exits to @{})", self.graph[state].place.offset.0));
        format!("  {line}{}", exit.unwrap_or_default())
    }
}
