//! A function's syntax tree as a flat list, to show.

use crate::scope::FunctionNode;
use crate::syntax;
use oxc_ast::AstKind;
use oxc_ast::ast::*;
use oxc_ast_visit::{Visit, walk};
use oxc_span::GetSpan;
use oxc_syntax::scope::ScopeFlags;

/// A chain such as `a + b + c + ...` is as deep as it is long.
const DEEPEST: u32 = 200;

pub struct SyntaxNode {
    pub depth: u32,
    /// oxc's name for it, which is mostly ESTree's.
    pub kind: String,
    /// Its name, value or operator.
    pub detail: String,
    pub span: bytecode::Span,
    /// Its children are left out: it is another function, or lies too deep.
    pub is_folded: bool,
}

struct Outliner<'a> {
    source: &'a str,
    /// Where the function whose tree this is starts.
    own: Option<u32>,
    depth: u32,
    nodes: Vec<SyntaxNode>,
}

pub fn outline(node: FunctionNode, source: &str) -> Vec<SyntaxNode> {
    let own = match node {
        FunctionNode::Function(function) => Some(function.span.start),
        FunctionNode::Arrow(arrow) => Some(arrow.span.start),
        FunctionNode::Constructor(class) => syntax::constructor_of(class).map(|function| function.span.start),
        FunctionNode::Program(_) | FunctionNode::Fields { .. } => None,
    };
    let mut outliner = Outliner { source, own, depth: 0, nodes: Vec::new() };
    match node {
        FunctionNode::Program(program) => outliner.visit_program(program),
        FunctionNode::Function(function) => outliner.visit_function(function, ScopeFlags::Function),
        FunctionNode::Arrow(arrow) => outliner.visit_arrow_function_expression(arrow),
        FunctionNode::Constructor(class) | FunctionNode::Fields { class, .. } => outliner.visit_class(class),
    }
    outliner.nodes
}

impl Outliner<'_> {
    fn add(&mut self, kind: String, detail: &str, span: Span, is_folded: bool) {
        let detail = detail.chars().take(60).map(|c| if c.is_control() { ' ' } else { c }).collect();
        self.nodes.push(SyntaxNode { depth: self.depth, kind, detail, span: syntax::span(span), is_folded });
    }
}

impl<'a> Visit<'a> for Outliner<'_> {
    fn enter_node(&mut self, kind: AstKind<'a>) {
        use AstKind as Kind;
        let detail = match kind {
            Kind::BinaryExpression(it) => it.operator.as_str(),
            Kind::LogicalExpression(it) => it.operator.as_str(),
            Kind::AssignmentExpression(it) => it.operator.as_str(),
            Kind::UnaryExpression(it) => it.operator.as_str(),
            Kind::UpdateExpression(it) => it.operator.as_str(),
            Kind::VariableDeclaration(it) => it.kind.as_str(),
            Kind::IdentifierName(_)
            | Kind::IdentifierReference(_)
            | Kind::BindingIdentifier(_)
            | Kind::LabelIdentifier(_)
            | Kind::PrivateIdentifier(_)
            | Kind::TemplateElement(_) => kind.span().source_text(self.source),
            _ if kind.is_literal() => kind.span().source_text(self.source),
            _ => "",
        };
        self.add(format!("{:?}", kind.ty()), detail, kind.span(), false);
        self.depth += 1;
    }

    fn leave_node(&mut self, _: AstKind<'a>) {
        self.depth -= 1;
    }

    fn visit_function(&mut self, it: &Function<'a>, flags: ScopeFlags) {
        if self.own == Some(it.span.start) || it.body.is_none() {
            return walk::walk_function(self, it, flags);
        }
        self.add("Function".into(), it.id.as_ref().map_or("", |id| id.name.as_str()), it.span, true);
    }

    fn visit_arrow_function_expression(&mut self, it: &ArrowFunctionExpression<'a>) {
        if self.own == Some(it.span.start) {
            return walk::walk_arrow_function_expression(self, it);
        }
        self.add("ArrowFunctionExpression".into(), "", it.span, true);
    }

    fn visit_expression(&mut self, it: &Expression<'a>) {
        if self.depth < DEEPEST {
            return walk::walk_expression(self, it);
        }
        self.add("Expression".into(), "", it.span(), true);
    }

    fn visit_statement(&mut self, it: &Statement<'a>) {
        if self.depth < DEEPEST {
            return walk::walk_statement(self, it);
        }
        self.add("Statement".into(), "", it.span(), true);
    }
}
