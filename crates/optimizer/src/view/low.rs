//! Making the view of the low level.

use super::{Block, Guard, Node, Stage};
use crate::Pass;
use crate::ir::{Graph, NodeId};
use crate::low::{Edge, Ending, Expression, Op, Register, SP, Statement};
use crate::lower::Lowered;
use contract::{Format, Oracle};
use emit::{Conversion, Scalar, ValType};
use layout::Value;

pub fn stage(graph: &Graph, lowered: &Lowered, oracle: &dyn Oracle) -> Stage {
    let (words, function) = (Words { lowered, oracle }, &lowered.function);
    let mut blocks = Vec::new();
    for (id, block) in graph.block_ids().zip(&function.blocks) {
        let (mut nodes, mut depth) = (Vec::new(), 0);
        for index in block.statements.clone() {
            let (statement, origin) = function.statements[index];
            let source = &graph[NodeId(origin)];
            depth -= usize::from(matches!(statement, Statement::Else | Statement::End | Statement::RepeatIf(_)));
            let text = "  ".repeat(depth) + &words.statement(statement);
            depth += usize::from(matches!(statement, Statement::If { .. } | Statement::Else | Statement::Loop));
            let guard = match (statement, source.state) {
                (Statement::ExitIf { exit, .. }, Some(state)) => {
                    let reasons = vec![lowered.exits[exit as usize].reason];
                    Some(Guard { reasons, resumes_at: graph[state].place, hoisted: source.hoisted })
                }
                _ => None,
            };
            let id = (graph.nodes.len() + index) as u32;
            nodes.push(Node { id, origin, name: None, text, inputs: Vec::new(), ty: None, guard, place: source.place });
        }
        blocks.push(Block::of(graph, id, nodes, words.ending(&block.ending)));
    }
    Stage { pass: Pass::Lowering, changed: true, blocks, remarks: Vec::new() }
}

struct Words<'a> {
    lowered: &'a Lowered,
    oracle: &'a dyn Oracle,
}

impl Words<'_> {
    fn register(&self, register: Register) -> String {
        match self.lowered.function.registers[register as usize] {
            _ if register == SP => "sp".into(),
            ValType::I32 => format!("w{register}"),
            ValType::I64 => format!("x{register}"),
            _ => format!("d{register}"),
        }
    }

    fn memory(&self, scalar: Scalar, address: Expression, offset: u32) -> String {
        match (self.lowered.function.parts(address).0, self.expression(address)) {
            (Op::Word(0), _) => format!("{}[{offset}]", scalar.name()),
            (_, address) if offset == 0 => format!("{}[{address}]", scalar.name()),
            (_, address) => format!("{}[{address} + {offset}]", scalar.name()),
        }
    }

    /// In parentheses if it has an operator between its own operands.
    fn operand(&self, expression: Expression) -> String {
        match self.lowered.function.parts(expression).0 {
            Op::Primitive(primitive) if primitive.symbol().starts_with(char::is_alphabetic) => {
                self.expression(expression)
            }
            Op::Primitive(_) | Op::HasTag(_) | Op::Choose { .. } => format!("({})", self.expression(expression)),
            _ => self.expression(expression),
        }
    }

    fn expression(&self, expression: Expression) -> String {
        let (op, operands) = self.lowered.function.parts(expression);
        let operand = |index: usize| self.operand(operands[index]);
        let name = match op {
            Op::Get(register) => return self.register(register),
            Op::Word(word) => return word.to_string(),
            Op::Literal(value, format) => {
                let name = if value == Value::THROWN { "thrown".into() } else { self.oracle.describe(value) };
                return match format {
                    Format::Boxed => format!("Boxed({name})"),
                    _ if value.is_cell() => format!("&{name}"),
                    _ => name,
                };
            }
            Op::Primitive(primitive) if primitive.symbol().starts_with(char::is_alphabetic) => primitive.symbol(),
            Op::Primitive(primitive) => return format!("{} {} {}", operand(0), primitive.symbol(), operand(1)),
            Op::Load(scalar, offset) => return self.memory(scalar, operands[0], offset),
            Op::HasTag(run) => return format!("tag({}) {run}", operand(0)),
            Op::Convert(Conversion::AddTag(tag)) => &format!("Box{tag:?}"),
            Op::Convert(conversion) => &format!("{conversion:?}"),
            Op::Select => "Select",
            Op::Choose { .. } => return format!("{} ? {} : {}", operand(0), operand(1), operand(2)),
            Op::Inline(routine) => &format!("inline {}", routine.name()),
            Op::CallHelper(helper) => &format!("call {}", helper.name()),
            Op::CallSelf => "call self",
            Op::CallIndirect(_) => "call indirect",
        };
        format!("{name}({})", operands.iter().map(|&operand| self.expression(operand)).collect::<Vec<_>>().join(", "))
    }

    fn condition(&self, condition: Expression, likely: Option<bool>) -> String {
        let hint = likely.map_or("", |likely| if likely { "likely " } else { "unlikely " });
        format!("if {hint}{}", self.expression(condition))
    }

    fn assignment(&self, register: Register, value: Expression) -> String {
        format!("{} = {}", self.register(register), self.expression(value))
    }

    fn statement(&self, statement: Statement) -> String {
        match statement {
            Statement::Set(register, value) => self.assignment(register, value),
            Statement::Store { scalar, address, offset, value } => {
                format!("{} = {}", self.memory(scalar, address, offset), self.expression(value))
            }
            Statement::Do(call) => self.expression(call),
            Statement::Allocate(register, bytes) => format!("{} = Allocate({bytes})", self.register(register)),
            Statement::ExitIf { condition, exit, saves, .. } => {
                let reason = self.lowered.exits[exit as usize].reason.text();
                let mut text = format!("exit {exit} ({reason}) {}", self.condition(condition, None));
                for (index, &register) in self.lowered.function.saves[saves as usize].iter().enumerate() {
                    text += if index == 0 { ", saving " } else { " " };
                    text += &self.register(register);
                }
                text
            }
            Statement::ReturnIfThrown(result) => format!("return if thrown: {}", self.expression(result)),
            Statement::If { condition, likely } => self.condition(condition, likely),
            Statement::Else => "else".into(),
            Statement::End => "end".into(),
            Statement::Loop => "loop".into(),
            Statement::RepeatIf(condition) => format!("repeat {}", self.condition(condition, None)),
        }
    }

    fn edge(&self, edge: &Edge) -> String {
        let mut text = format!("goto b{}", edge.target);
        for (index, &(register, value)) in edge.moves.iter().enumerate() {
            text += if index == 0 { " with " } else { ", " };
            text += &self.assignment(register, value);
        }
        text
    }

    fn ending(&self, ending: &Ending) -> String {
        match ending {
            Ending::Unreachable => "unreachable".into(),
            Ending::Return(value) => format!("return {}", self.expression(*value)),
            Ending::Jump(edge) => self.edge(edge),
            Ending::Branch { condition, likely, if_true, if_false } => {
                format!("{} {} else {}", self.condition(*condition, *likely), self.edge(if_true), self.edge(if_false))
            }
            Ending::Switch { index, targets } => {
                let head = format!("switch {} goto", self.expression(*index));
                targets.iter().fold(head, |text, target| text + &format!(" b{target}"))
            }
        }
    }
}
