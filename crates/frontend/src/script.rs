//! Parsing, and the object that keeps a syntax tree until its functions are called.

use crate::analysis::{self, Surroundings};
use crate::errors::{self, error};
use crate::limits::{self, SOURCE_MEGABYTES};
use crate::module::ModuleInterface;
use crate::scope::{Analysis, FunctionName, FunctionNode, ScopeId, TOP_LEVEL};
use crate::{DynamicSource, flatten, generator, surrogates, syntax};
use bytecode::{Bytecode, FunctionIndex, FunctionTemplate, ParsedScript, SyntaxError};
use oxc_allocator::Allocator;
use oxc_ast::ast::{Expression, Program, Statement};
use oxc_diagnostics::OxcDiagnostic;
use oxc_parser::Parser;
use oxc_semantic::{SemanticBuilder, Stats};
use oxc_span::{SourceType, Span};
use std::rc::Rc;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Goal {
    /// A module if it has `import`, `export` or top-level `await`, and otherwise a script.
    #[default]
    Detect,
    Script,
    Module,
    /// Built-ins written in JavaScript: a strict file of functions, whose free names are the engine's internals.
    ///
    /// - `const NAME = 1` at the top level and `Symbol.iterator` are constants.
    /// - `object.#name` needs no class: all built-ins share one set of private names.
    /// - These compile to single instructions: `%Call(f, receiver, ...)`, `%Resume(coroutine, value, mode)`,
    ///   `%IsObject(v)`, `%IsCallable(v)`, `%IsPlainArray(v)`, `%ToString(v)`, `%DefineElement(object, key, v)` and
    ///   `%DefineField(object.#name, v)`.
    SelfHosted,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct ParseOptions {
    pub typescript: bool,
    pub goal: Goal,
    /// Accept `%Name(...)`.
    pub allow_natives: bool,
}

struct Storage {
    source: Box<str>,
    arena: Allocator,
}

self_cell::self_cell!(
    struct Tree {
        owner: Storage,
        #[not_covariant]
        dependent: Analysis,
    }
);

pub struct Script {
    tree: Tree,
    options: ParseOptions,
    has_disguises: bool,
}

pub fn parse(source: &str, options: ParseOptions) -> Result<Rc<Script>, SyntaxError> {
    Script::new(source, false, options, Surroundings::None)
}

/// Parses the argument of `eval`. A direct call gives its script, and the number that its bytecode has for the scope.
pub fn parse_eval(source: &DynamicSource, caller: Option<(&Script, u32)>) -> Result<Rc<Script>, SyntaxError> {
    let allow_natives = caller.is_some_and(|(script, _)| script.options.allow_natives);
    let options = ParseOptions { goal: Goal::Script, allow_natives, typescript: false };
    let parse = |surroundings: Surroundings| Script::new(&source.text, source.has_disguises, options, surroundings);
    match caller {
        Some((script, scope)) => {
            script.tree.with_dependent(|_, outer| parse(Surroundings::DirectEval(outer, ScopeId(scope))))
        }
        None => parse(Surroundings::IndirectEval),
    }
}

/// Parses the text that `new Function` makes, with a keyword such as `async function`. Running the script yields the
/// function.
pub fn parse_dynamic_function(
    keyword: &str,
    parameters: &DynamicSource,
    body: &DynamicSource,
) -> Result<Rc<Script>, SyntaxError> {
    let has_disguises = parameters.has_disguises || body.has_disguises;
    let head = format!("({keyword} anonymous({}\n) ", parameters.text);
    let source = format!("{head}{{\n{}\n}})", body.text);
    let body = Span::new(head.len() as u32, source.len() as u32 - 1);
    let options = ParseOptions { goal: Goal::Script, ..ParseOptions::default() };
    Script::new(&source, has_disguises, options, Surroundings::DynamicFunction { body })
}

impl Script {
    fn new(
        source: &str,
        has_disguises: bool,
        options: ParseOptions,
        surroundings: Surroundings,
    ) -> Result<Rc<Script>, SyntaxError> {
        if source.len() > SOURCE_MEGABYTES << 20 {
            return Err(error(format!("The source is too large: the limit is {SOURCE_MEGABYTES} MB"), Span::empty(0)));
        }
        // oxc would start with 16 KB, which is far too much to keep for each `eval`.
        let arena = Allocator::with_capacity(source.len().min(1 << 20) * 4 + 1024);
        let storage = Storage { source: source.into(), arena };
        let tree = Tree::try_new(storage, |storage| limits::descend(|| storage.analyze(options, surroundings)))?;
        Ok(Rc::new(Script { tree, options, has_disguises }))
    }

    pub fn is_module(&self) -> bool {
        self.tree.with_dependent(|_, analysis| analysis.module.is_some())
    }

    pub fn module_interface(&self) -> Option<ModuleInterface> {
        self.tree.with_dependent(|_, analysis| analysis.module.clone())
    }
}

/// For the inspector.
impl Script {
    pub fn erase_types(&self) -> crate::Erased {
        self.tree.with_dependent(|_, analysis| crate::erase::erase(analysis))
    }

    pub fn outline(&self, function: FunctionIndex) -> Vec<crate::SyntaxNode> {
        self.tree.with_dependent(|storage, analysis| crate::outline::outline(analysis[function].node, &storage.source))
    }

    /// The source of each function, by its index. That of a constructor is not its whole class, if it is written out.
    pub fn extents(&self) -> Vec<bytecode::Span> {
        let extent = |function: &crate::scope::Function| match function.node {
            FunctionNode::Constructor(class) => syntax::constructor_of(class).map_or(class.span, |it| it.span),
            _ => function.span,
        };
        self.tree.with_dependent(|_, analysis| analysis.functions.iter().map(extent).map(syntax::span).collect())
    }
}

impl Storage {
    fn analyze(&self, options: ParseOptions, surroundings: Surroundings) -> Result<Analysis<'_>, SyntaxError> {
        let mut program = &*self.arena.alloc(self.program(options, surroundings)?);
        // This goes first because it refuses deep nesting, on which oxc's checker would overflow the stack.
        let analysis = analysis::analyze(program, &self.arena, options, surroundings)?;
        if options.goal == Goal::SelfHosted {
            return Ok(analysis);
        }
        if analysis.longest_chain > flatten::LONGEST_SAFE_CHAIN {
            let copy = self.arena.alloc(self.program(options, surroundings)?);
            flatten::flatten_chains(copy, &self.arena);
            program = copy;
        }
        // With an estimate of its tables' sizes, the checker does not walk the tree just to count.
        let [scopes, symbols] = [analysis.scopes.len(), analysis.variables.len()].map(|count| count as u32);
        let checker = SemanticBuilder::new().with_check_syntax_error(true).with_stats(Stats::new(
            0,
            scopes,
            symbols,
            symbols * 4,
        ));
        let diagnostics = checker.build(program).diagnostics;
        self.first_error(diagnostics.errors().filter(|it| !errors::mistakes_read(it, &analysis.restricted_reads)))?;
        Ok(analysis)
    }

    fn program(&self, options: ParseOptions, surroundings: Surroundings) -> Result<Program<'_>, SyntaxError> {
        let mut program = match options.goal {
            Goal::Script | Goal::SelfHosted => self.parse(SourceType::script(), options)?,
            Goal::Module => self.parse(SourceType::mjs(), options)?,
            // oxc takes some forms of top-level `await` for errors in a script.
            Goal::Detect => self
                .parse(SourceType::unambiguous(), options)
                .or_else(|error| self.parse(SourceType::mjs(), options).map_err(|_| error))?,
        };
        match surroundings {
            Surroundings::DirectEval(outer, scope) if outer[scope].strict => {
                // oxc learns that a script is strict only from a directive.
                let mut strict = Parser::new(&self.arena, "'use strict'", SourceType::script()).parse().program;
                strict.directives[0].span = Span::empty(0);
                strict.directives[0].expression.span = Span::empty(0);
                program.directives.append(&mut strict.directives);
            }
            Surroundings::DynamicFunction { body } if lone_function_body(&program) != Some(body) => {
                return Err(error("Arg string terminates parameters early", body));
            }
            _ => {}
        }
        Ok(program)
    }

    fn parse(&self, source_type: SourceType, options: ParseOptions) -> Result<Program<'_>, SyntaxError> {
        let is_self_hosted = options.goal == Goal::SelfHosted;
        let parsed = Parser::new(&self.arena, &self.source, source_type.with_typescript(options.typescript))
            .with_options(oxc_parser::ParseOptions {
                allow_v8_intrinsics: options.allow_natives || is_self_hosted,
                ..oxc_parser::ParseOptions::default()
            })
            .parse();
        self.first_error(parsed.diagnostics.errors())?;
        Ok(parsed.program)
    }

    fn first_error<'d>(&self, mut errors: impl Iterator<Item = &'d OxcDiagnostic>) -> Result<(), SyntaxError> {
        match errors.find(|diagnostic| !errors::depends_on_surroundings(diagnostic)) {
            Some(diagnostic) => Err(errors::reword(diagnostic, &self.source)),
            None => Ok(()),
        }
    }
}

fn lone_function_body(program: &Program) -> Option<Span> {
    let [Statement::ExpressionStatement(statement)] = &program.body[..] else { return None };
    let Expression::FunctionExpression(function) = statement.expression.without_parentheses() else { return None };
    function.body.as_ref().map(|body| body.span)
}

impl ParsedScript for Script {
    fn source(&self) -> &str {
        &self.tree.borrow_owner().source
    }

    fn top_level(&self) -> FunctionIndex {
        TOP_LEVEL
    }

    fn declared_function(&self, name: &str) -> Option<FunctionIndex> {
        self.tree.with_dependent(|_, analysis| {
            let hoisted = &analysis[analysis[TOP_LEVEL].scope].hoisted;
            hoisted.iter().rfind(|&&(declared, _)| declared == name).map(|&(_, index)| index)
        })
    }

    fn template(&self, index: FunctionIndex) -> FunctionTemplate {
        self.tree.with_dependent(|storage, analysis| {
            let function = &analysis[index];
            let parameters = function.node.parameters().map_or(&[][..], |parameters| &parameters.items);
            FunctionTemplate {
                name: function.name.text(),
                inferred_name: match function.name {
                    FunctionName::Inferred(span) => Some(span.source_text(&storage.source).into()),
                    _ => None,
                },
                kind: function.kind,
                strict: analysis[function.scope].strict,
                length: parameters.iter().take_while(|parameter| parameter.initializer.is_none()).count() as u16,
                expected_properties: function.expected_properties,
                span: syntax::span(function.span),
                name_span: syntax::span(function.name_span),
            }
        })
    }

    fn generate(&self, function: FunctionIndex) -> Result<Bytecode, SyntaxError> {
        let is_self_hosted = self.options.goal == Goal::SelfHosted;
        let mut bytecode = self.tree.with_dependent(|storage, analysis| {
            limits::descend(|| generator::generate(analysis, &storage.source, function, is_self_hosted))
        })?;
        if self.has_disguises {
            bytecode.constants.iter_mut().for_each(surrogates::restore);
        }
        Ok(bytecode)
    }

    fn size(&self) -> usize {
        self.tree.with_dependent(|storage, analysis| storage.source.len() + storage.arena.capacity() + analysis.size())
    }
}

impl FunctionName<'_> {
    pub(crate) fn text(self) -> bytecode::Text {
        match self {
            FunctionName::Anonymous | FunctionName::Inferred(_) => Default::default(),
            FunctionName::Plain(name) => syntax::text(name),
            FunctionName::Key(prefix, key) => {
                prefix.encode_utf16().chain(syntax::key_text(key).unwrap_or_default()).collect()
            }
        }
    }
}
