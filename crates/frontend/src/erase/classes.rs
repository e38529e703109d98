//! Modifiers, members that exist only for the type checker, and parameter properties.

use super::Eraser;
use crate::syntax;
use oxc_ast::ast::*;
use oxc_ast_visit::{Visit, walk};
use oxc_span::GetSpan;

const MODIFIERS: [&str; 6] = ["public", "private", "protected", "readonly", "override", "abstract"];

impl<'a> Eraser<'_, 'a> {
    pub(super) fn class(&mut self, class: &'a Class<'a>) {
        let properties = syntax::parameter_properties(class).map(|id| id.name.as_str()).collect();
        let outer = std::mem::replace(&mut self.properties, properties);
        if class.r#abstract {
            self.remove_modifiers(class.span.start, class.body.span.start);
        }
        if let Some(first) = class.implements.first() {
            let keyword = self.before(first.span.start).rfind("implements").expect("the keyword comes first");
            self.remove(keyword as u32, class.body.span.start);
        }
        if let Some(first) = class.body.body.first().filter(|_| !self.properties.is_empty()) {
            let separator = self.separator(first.span().start);
            let fields: String = self.properties.iter().map(|name| format!("{separator}{name};")).collect();
            self.insert(class.body.span.start + 1, fields);
        }
        let body = syntax::constructor_of(class).and_then(|constructor| constructor.body.as_ref());
        if let Some(body) = body.filter(|_| class.heritage.is_none() && !self.properties.is_empty()) {
            let separator = body.statements.first().map_or(" ".into(), |first| self.separator(first.span().start));
            let end = if body.statements.is_empty() { " " } else { "" };
            self.insert(body.span.start + 1, self.assignments(&separator, ";") + end);
        }
        walk::walk_class(self, class);
        self.properties = outer;
    }

    pub(super) fn assignments(&self, before: &str, after: &str) -> String {
        self.properties.iter().map(|name| format!("{before}this.{name} = {name}{after}")).collect()
    }

    /// Puts the parameter properties after a `super()` that has a line of a block to itself, if this is one.
    pub(super) fn calls_super(&mut self, statement: &ExpressionStatement<'a>) -> bool {
        let Expression::CallExpression(call) = &statement.expression else { return false };
        if !call.callee.is_super() || self.properties.is_empty() {
            return false;
        }
        // After `if (x)` or `else`, more statements would need a block.
        let is_in_list = self.before(statement.span.start).trim_end().ends_with(['{', ';']);
        let (open, close) = if is_in_list { ("", "") } else { ("{ ", " }") };
        self.insert(statement.span.start, open);
        walk::walk_call_expression(self, call);
        let assignments = self.assignments(&self.separator(statement.span.start), ";");
        self.replace(call.span.end, statement.span.end, format!(";{assignments}{close}"));
        true
    }

    pub(super) fn class_element(&mut self, element: &ClassElement<'a>) {
        let (key, is_marked) = match element {
            ClassElement::StaticBlock(block) => return self.visit_static_block(block),
            ClassElement::MethodDefinition(it) if it.value.body.is_some() => (&it.key, it.optional),
            ClassElement::PropertyDefinition(it) if syntax::is_real_field(it) => (&it.key, it.optional || it.definite),
            _ => return self.remove_whole(element.span()),
        };
        self.remove_modifiers(element.span().start, key.span().start);
        if is_marked {
            self.remove_mark(if key.is_computed() { self.past(key.span().end, ']') } else { key.span().end });
        }
        walk::walk_class_element(self, element);
        self.terminate(element.span().end);
    }

    /// Looks at the words from `start`, up to a name at `end`, a `class`, or anything that is no word.
    fn remove_modifiers(&mut self, start: u32, end: u32) {
        let (mut position, mut is_first) = (start, true);
        while position < end {
            let word = self.after(position).split(|c: char| !c.is_ascii_alphabetic()).next().unwrap_or_default();
            if word.is_empty() || word == "class" {
                return;
            }
            let next = self.next_token(position + word.len() as u32);
            if MODIFIERS.contains(&word) {
                self.replace(position, next, if is_first { self.barrier(start, self.after(next)) } else { "" });
            } else {
                is_first = false;
            }
            position = next;
        }
    }
}
