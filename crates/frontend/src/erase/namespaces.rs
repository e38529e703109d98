//! Enums and namespaces, written out as `tsc` writes them: a function that fills in an object.

use super::Eraser;
use crate::scope::{Binding, ScopeKind};
use crate::syntax;
use bytecode::Constant;
use oxc_ast::ast::*;
use oxc_ast_visit::Visit;
use oxc_span::GetSpan;

fn quoted(text: &[u16]) -> String {
    let escape = |decoded: Result<char, std::char::DecodeUtf16Error>| match decoded {
        Ok(c @ ('"' | '\\')) => format!("\\{c}"),
        Ok(c) if c < ' ' => format!("\\u{:04x}", u32::from(c)),
        Ok(c) => c.into(),
        Err(error) => format!("\\u{:04x}", error.unpaired_surrogate()),
    };
    format!("\"{}\"", char::decode_utf16(text.iter().copied()).map(escape).collect::<String>())
}

/// Whether an enum's member is a string, which gets no reverse mapping, if its form shows that.
fn is_string(value: &Expression) -> Option<bool> {
    match value.get_inner_expression() {
        Expression::StringLiteral(_) | Expression::TemplateLiteral(_) => Some(true),
        Expression::NumericLiteral(_) => Some(false),
        Expression::UnaryExpression(it) => Some(it.operator == UnaryOperator::Typeof),
        Expression::BinaryExpression(it) if it.operator != BinaryOperator::Addition => Some(false),
        _ => None,
    }
}

impl<'a> Eraser<'_, 'a> {
    /// Turns the bare name of a member into a property access.
    pub(super) fn qualify(&mut self, name: &'a str, span: Span, is_shorthand: bool) {
        if !self.objects.is_empty()
            && let Binding::Member(object) = self.analysis.lookup(self.scope(), name, span.start, |_| {})
            && let Some(object) = self.objects.get(&self.analysis[object].scope)
        {
            let key = if is_shorthand { format!("{name}: ") } else { String::new() };
            self.insert(span.start, format!("{key}{object}."));
        }
    }

    /// Puts the value of a `const enum`'s member in place of its name.
    pub(super) fn inline(&mut self, span: Span, value: &Constant) {
        let value = match *value {
            Constant::String(ref text) => quoted(text),
            Constant::Number(number) => {
                let digits = String::from_utf16_lossy(&syntax::number_text(number.abs()));
                if number.is_sign_negative() { format!("(-{digits})") } else { digits }
            }
            _ => unreachable!("members are numbers and strings"),
        };
        self.replace(
            span.start,
            span.end,
            format!("{value} /* {} */", span.source_text(self.source).replace("*/", "")),
        );
    }

    /// Wraps what `fill` visits, in the scope that starts at `scope_start`, in a function. `head` is what that replaces.
    fn object(
        &mut self,
        id: &BindingIdentifier<'a>,
        (head, scope_start, end): (Span, u32, u32),
        (parent, is_merged): (Option<String>, bool),
        fill: impl FnOnce(&mut Self, &str),
    ) {
        let (name, scope) = (id.name.as_str(), self.analysis.scope_at[&scope_start]);
        let is_inside = |&home| self.analysis.chain(home).any(|around| around == scope);
        let is_shadowed = self.homes.get(name).is_some_and(|homes| homes.iter().any(is_inside));
        let object = if is_shadowed { format!("{name}_{}", scope.0) } else { name.into() };
        let is_block = matches!(self.analysis[self.scope()].kind, ScopeKind::Block | ScopeKind::Switch);
        let variable = match (is_merged, is_block) {
            (true, _) => self.barrier(head.start, "(").into(),
            (_, true) => format!("let {name};{}", self.separator(head.start)),
            _ => format!("var {name};{}", self.separator(head.start)),
        };
        self.replace(head.start, head.end, format!("{variable}(function ({object}) "));
        self.objects.insert(scope, object.clone());
        self.in_scope(scope_start, |this| fill(this, &object));
        self.insert(
            end,
            match parent {
                Some(parent) => format!(")({name} = {parent}.{name} || ({parent}.{name} = {{}}));"),
                None => format!(")({name} || ({name} = {{}}));"),
            },
        );
    }

    pub(super) fn enum_declaration(&mut self, it: &'a TSEnumDeclaration<'a>, parent: Option<String>, is_merged: bool) {
        let (body, mut next) = (it.body.span, (Some(0.0), String::new()));
        let places = (Span::new(it.span.start, body.start), body.start, body.end);
        self.object(&it.id, places, (parent, is_merged), |this, object| {
            for member in &it.body.members {
                let key = quoted(&syntax::text(crate::analysis::enum_member_name(member)));
                let (property, value) = (format!("{object}[{key}]"), member.initializer.as_ref());
                let (before, after) = match value.map_or(Some(false), is_string) {
                    Some(false) => (format!("{object}[{property} = "), format!("] = {key};")),
                    Some(true) => (format!("{property} = "), ";".into()),
                    None => (
                        format!("{property} = "),
                        format!("; if (typeof {property} !== \"string\") {object}[{property}] = {key};"),
                    ),
                };
                let number = match (value, &next) {
                    (Some(value), _) => {
                        this.replace(member.span.start, value.span().start, before);
                        this.visit_expression(value);
                        if let Expression::NumericLiteral(literal) = value { Some(literal.value) } else { None }
                    }
                    (None, (number, previous)) => {
                        let known = number.map(|number| String::from_utf16_lossy(&syntax::number_text(number)));
                        let value = known.unwrap_or_else(|| format!("{previous} + 1"));
                        this.replace(member.span.start, member.span.end, before + &value);
                        *number
                    }
                };
                this.insert(member.span.end, after);
                let end = this.past(member.span.end, ',');
                this.remove(member.span.end.max(end - 1), end);
                next = (number.map(|number| number + 1.0), property);
            }
        });
    }

    pub(super) fn namespace(&mut self, it: &'a TSNamespaceDeclaration<'a>, parent: Option<String>, is_merged: bool) {
        let places = (Span::new(it.span.start, it.body.span().start), it.span.start, it.span.end);
        self.object(&it.id, places, (parent, is_merged), |this, object| match &it.body {
            TSNamespaceDeclarationBody::TSModuleBlock(block) => this.visit_statements(&block.body),
            TSNamespaceDeclarationBody::TSNamespaceDeclaration(inner) => {
                this.insert(inner.span.start, "{ ");
                this.namespace(inner, Some(object.into()), false);
                this.insert(inner.span.end, " }");
            }
        });
    }

    /// An exported variable is only a property, so declaring it is assigning to that.
    pub(super) fn exported_variables(&mut self, it: &'a VariableDeclaration<'a>, parent: &str) {
        let first = &it.declarations[0];
        let barrier = if first.id.is_binding_identifier() { "" } else { ";" };
        self.replace(it.span.start, first.span.start, barrier);
        for declarator in &it.declarations {
            let is_pattern = declarator.id.is_object_pattern();
            self.insert(declarator.span.start, if is_pattern { "(" } else { "" });
            self.assign_to_members(&declarator.id, parent);
            if declarator.definite {
                self.remove_mark(declarator.id.span().end);
            }
            declarator.type_annotation.iter().for_each(|ty| self.visit_ts_type_annotation(ty));
            declarator.init.iter().for_each(|value| self.visit_expression(value));
            self.insert(declarator.span.end, if is_pattern { ")" } else { "" });
        }
    }

    fn assign_to_members(&mut self, pattern: &BindingPattern<'a>, parent: &str) {
        match pattern {
            BindingPattern::BindingIdentifier(id) => self.insert(id.span.start, format!("{parent}.")),
            BindingPattern::AssignmentPattern(it) => {
                self.assign_to_members(&it.left, parent);
                self.visit_expression(&it.right);
            }
            BindingPattern::ArrayPattern(it) => {
                let elements = it
                    .elements
                    .iter()
                    .filter_map(|element| element.as_binding_pattern())
                    .chain(it.rest.iter().map(|rest| &rest.argument));
                elements.for_each(|element| self.assign_to_members(element, parent));
            }
            BindingPattern::ObjectPattern(it) => {
                for property in &it.properties {
                    if property.shorthand {
                        self.insert(property.span.start, format!("{}: ", property.key.span().source_text(self.source)));
                    } else {
                        self.visit_property_key(&property.key);
                    }
                    self.assign_to_members(&property.value, parent);
                }
                it.rest.iter().for_each(|rest| self.assign_to_members(&rest.argument, parent));
            }
        }
    }
}
