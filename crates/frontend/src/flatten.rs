//! oxc's checker recurses once for each term of `a + b + c + ...`, so a few thousand terms overflow a browser's stack.
//! Operators do not matter to it, and it is given a copy of the tree in which each chain is a flat list.

use oxc_allocator::{Allocator, ArenaVec, TakeIn};
use oxc_ast::ast::{Expression, Program};
use oxc_ast::builder::DummyAstBuilder;
use oxc_ast_visit::{VisitJsMut, walk_js_mut};
use oxc_span::GetSpan;

/// A tree whose chains are no longer than this is checked as it is.
pub const LONGEST_SAFE_CHAIN: usize = 400;

struct Flattener<'a>(&'a Allocator);

pub fn flatten_chains<'a>(program: &mut Program<'a>, arena: &'a Allocator) {
    Flattener(arena).visit_program(program);
}

impl<'a> VisitJsMut<'a> for Flattener<'a> {
    fn visit_expression(&mut self, expression: &mut Expression<'a>) {
        if let Expression::BinaryExpression(_) | Expression::LogicalExpression(_) = expression {
            let (span, mut terms, mut rest) =
                (expression.span(), ArenaVec::new_in(&self.0), expression.take_in(&self.0));
            let first = loop {
                let (left, right) = match &mut rest {
                    Expression::BinaryExpression(it) => (it.left.take_in(&self.0), it.right.take_in(&self.0)),
                    Expression::LogicalExpression(it) => (it.left.take_in(&self.0), it.right.take_in(&self.0)),
                    _ => break rest,
                };
                terms.push(right);
                rest = left;
            };
            terms.push(first);
            terms.reverse();
            *expression = Expression::new_sequence_expression(span, terms, &DummyAstBuilder::new(self.0));
        }
        walk_js_mut::walk_expression(self, expression);
    }
}
