//! Small questions about oxc's syntax tree that both walks ask.

use bytecode::Text;
use oxc_ast::ast::*;
use oxc_ecmascript::BoundNames;
use oxc_str::JSStr;

pub fn span(span: Span) -> bytecode::Span {
    bytecode::Span { start: span.start, end: span.end }
}

pub fn text(string: &str) -> Text {
    // A string never has more UTF-16 units than UTF-8 bytes, so this allocates once.
    let mut units = Vec::with_capacity(string.len());
    units.extend(string.encode_utf16());
    units.into()
}

/// A literal, unlike a name, may hold lone surrogates.
pub fn literal_text(value: JSStr) -> Text {
    value.as_str().map_or_else(|| value.encode_utf16().collect(), text)
}

pub fn cooked_text(element: &TemplateElement) -> Option<Text> {
    element.value.cooked.map(literal_text)
}

pub fn number_text(number: f64) -> Text {
    text(ryu_js::Buffer::new().format(number))
}

/// The key as a string, if it is known without running anything.
pub fn key_text(key: &PropertyKey) -> Option<Text> {
    Some(match key {
        PropertyKey::StaticIdentifier(identifier) => text(&identifier.name),
        PropertyKey::PrivateIdentifier(identifier) => text(&private_name(identifier)),
        PropertyKey::StaticStringLiteral(string) | PropertyKey::StringLiteral(string) => literal_text(string.value),
        PropertyKey::StaticNumericLiteral(number) | PropertyKey::NumericLiteral(number) => number_text(number.value),
        PropertyKey::StaticBigIntLiteral(bigint) | PropertyKey::BigIntLiteral(bigint) => text(&bigint.value),
        _ => return None,
    })
}

/// Whether [`key_text`] has no answer.
pub fn is_computed(key: &PropertyKey) -> bool {
    use PropertyKey::*;
    key.is_computed() && !matches!(key, StringLiteral(_) | NumericLiteral(_) | BigIntLiteral(_))
}

pub fn private_name(identifier: &PrivateIdentifier) -> String {
    format!("#{}", identifier.name)
}

/// True for every array index, and for a few other keys that are just as well served by keyed access.
pub fn may_be_index(key: &[u16]) -> bool {
    !key.is_empty() && key.iter().all(|&unit| u8::try_from(unit).is_ok_and(|byte| byte.is_ascii_digit()))
}

/// Whether this is `__proto__: value`, which sets the prototype of an object literal.
pub fn sets_prototype(property: &ObjectProperty) -> bool {
    !property.key.is_computed() && !property.shorthand && property.key.is_specific_static_name("__proto__")
}

/// Whether the expression is a function or class that takes its name from where it is stored.
pub fn is_anonymous_function(expression: &Expression) -> bool {
    match expression.get_inner_expression() {
        Expression::ArrowFunctionExpression(_) => true,
        Expression::FunctionExpression(function) => function.id.is_none(),
        Expression::ClassExpression(class) => class.id.is_none(),
        _ => false,
    }
}

pub fn is_direct_eval(call: &CallExpression) -> bool {
    !call.optional
        && matches!(call.callee.get_inner_expression(), Expression::Identifier(callee) if callee.name == "eval")
}

pub fn has_simple_parameters(parameters: &FormalParameters) -> bool {
    let is_simple = |item: &FormalParameter| item.pattern.is_binding_identifier() && item.initializer.is_none();
    parameters.rest.is_none() && parameters.items.iter().all(is_simple)
}

/// The variable that an assignment writes, seen through TypeScript's casts.
pub fn assigned_identifier<'a, 'b>(target: &'b SimpleAssignmentTarget<'a>) -> Option<&'b IdentifierReference<'a>> {
    match target {
        SimpleAssignmentTarget::AssignmentTargetIdentifier(identifier) => Some(identifier),
        _ => target.get_expression()?.get_identifier_reference(),
    }
}

/// The declaration that a statement makes, exported or not.
pub fn declaration_of<'a, 'b>(statement: &'b Statement<'a>) -> Option<&'b Declaration<'a>> {
    match statement {
        Statement::ExportDeclaration(export) => Some(&export.declaration),
        _ => statement.as_declaration(),
    }
}

pub fn constructor_of<'a, 'b>(class: &'b Class<'a>) -> Option<&'b Function<'a>> {
    class.body.body.iter().find_map(|element| match element {
        ClassElement::MethodDefinition(method) if method.kind.is_constructor() && method.value.body.is_some() => {
            Some(&*method.value)
        }
        _ => None,
    })
}

/// The names in TypeScript's `constructor(private x, readonly y)`.
pub fn parameter_properties<'a, 'b>(class: &'b Class<'a>) -> impl Iterator<Item = &'b BindingIdentifier<'a>> {
    let parameters = constructor_of(class).into_iter().flat_map(|constructor| &constructor.params.items);
    parameters.filter(|item| item.has_modifier()).filter_map(|item| item.pattern.get_binding_identifier())
}

/// Whether a class field exists when the program runs, and not only for the type checker.
pub fn is_real_field(field: &PropertyDefinition) -> bool {
    !field.declare && field.r#type == PropertyDefinitionType::PropertyDefinition
}

/// Whether a namespace holds anything but types.
pub fn is_instantiated(namespace: &TSNamespaceDeclaration) -> bool {
    let block = match &namespace.body {
        TSNamespaceDeclarationBody::TSNamespaceDeclaration(inner) => return is_instantiated(inner),
        TSNamespaceDeclarationBody::TSModuleBlock(block) => block,
    };
    block.body.iter().any(|statement| match declaration_of(statement) {
        Some(Declaration::TSTypeAliasDeclaration(_) | Declaration::TSInterfaceDeclaration(_)) => false,
        Some(Declaration::TSNamespaceDeclaration(inner)) => is_instantiated(inner),
        Some(Declaration::TSImportEqualsDeclaration(_)) => matches!(statement, Statement::ExportDeclaration(_)),
        _ => true,
    })
}

/// Skips white space and comments.
pub fn skip_trivia(mut text: &str) -> &str {
    loop {
        text = text.trim_start();
        text = match (text.strip_prefix("/*"), text.strip_prefix("//")) {
            (Some(comment), _) => comment.split_once("*/").map_or("", |(_, rest)| rest),
            (_, Some(comment)) => comment.trim_start_matches(|c| !oxc_syntax::line_terminator::is_line_terminator(c)),
            _ => return text,
        };
    }
}

/// Calls `each` with the names that a declaration gives values to.
pub fn declared_names<'a>(declaration: &Declaration<'a>, mut each: impl FnMut(&'a str)) {
    match declaration {
        Declaration::VariableDeclaration(variables) => variables.bound_names(&mut |id| each(id.name.as_str())),
        Declaration::TSTypeAliasDeclaration(_) | Declaration::TSInterfaceDeclaration(_) => {}
        Declaration::TSNamespaceDeclaration(namespace) if !is_instantiated(namespace) => {}
        _ => declaration.id().into_iter().for_each(|id| each(id.name.as_str())),
    }
}

/// The parts of `import x = root.a.b`, or nothing for `import x = require(...)`.
pub fn alias_path<'a>(alias: &'a TSImportEqualsDeclaration<'a>) -> Option<(&'a IdentifierReference<'a>, Vec<&'a str>)> {
    let mut qualified = match &alias.module_reference {
        TSModuleReference::IdentifierReference(root) => return Some((root, Vec::new())),
        TSModuleReference::QualifiedName(qualified) => qualified,
        TSModuleReference::ExternalModuleReference(_) => return None,
    };
    let mut path = Vec::new();
    loop {
        path.insert(0, qualified.right.name.as_str());
        match &qualified.left {
            TSTypeName::IdentifierReference(root) => return Some((root, path)),
            TSTypeName::QualifiedName(left) => qualified = left,
            TSTypeName::ThisExpression(_) => return None,
        }
    }
}

/// A call that passes `arguments` to what is probably a built-in that only reads it.
pub struct Forwarding {
    /// Which argument it is.
    pub position: usize,
    /// The internals that the called method and its receiver must be.
    pub method: &'static str,
    pub receiver: Option<&'static str>,
}

/// Recognizes `f.apply(x, arguments)` and `slice.call(arguments, ...)`.
pub fn forwarding(call: &CallExpression) -> Option<Forwarding> {
    let Expression::StaticMemberExpression(callee) = &call.callee else { return None };
    let forwarding = match callee.property.name.as_str() {
        "apply" => Forwarding { position: 1, method: "functionApply", receiver: None },
        "call" => Forwarding { position: 0, method: "functionCall", receiver: Some("builtinSlice") },
        _ => return None,
    };
    let is_arguments =
        matches!(call.arguments.get(forwarding.position)?, Argument::Identifier(id) if id.name == "arguments");
    (is_arguments && !call.arguments[0].is_spread()).then_some(forwarding)
}
