//! The JavaScript that a TypeScript source stands for, to show and to run elsewhere. The engine itself never needs it.
//!
//! ```ts
//! function area(r: Rect): number { return r.w! * r.h; }      function area(r) { return r.w * r.h; }
//! ```
//!
//! It is the source with a list of edits, so layout and comments survive and every position maps both ways. What takes
//! more than deleting (enums, namespaces, unused imports) is decided by the scope analysis that the engine runs on.

mod classes;
mod modules;
mod namespaces;
mod walk;

use crate::scope::{Analysis, FunctionNode, ScopeId, TOP_LEVEL};
use crate::syntax;
use oxc_ast_visit::Visit;
use oxc_span::Span;
use rustc_hash::{FxHashMap, FxHashSet};
use sorting::SortCompactly;

pub struct Erased {
    pub text: String,
    /// Each edit's range in the source and in `text`, in order. What lies between is the same in both.
    pub edits: Vec<[bytecode::Span; 2]>,
}

struct Eraser<'s, 'a> {
    analysis: &'s Analysis<'a>,
    source: &'a str,
    edits: Vec<(Span, String)>,
    scopes: Vec<ScopeId>,
    /// What the JavaScript calls the object of each enum or namespace, by its scope.
    objects: FxHashMap<ScopeId, String>,
    /// The names that an enum or namespace can merge with, and so must not declare again.
    declared: FxHashSet<(ScopeId, &'a str)>,
    /// The scopes that have a variable of each name.
    homes: FxHashMap<&'a str, Vec<ScopeId>>,
    /// The parameter properties of the class being visited.
    properties: Vec<&'a str>,
    has_module_syntax: bool,
}

pub fn erase(analysis: &Analysis) -> Erased {
    let FunctionNode::Program(program) = analysis[TOP_LEVEL].node else { unreachable!("the top level is a program") };
    let mut eraser = Eraser {
        analysis,
        source: program.source_text,
        edits: Vec::new(),
        scopes: vec![analysis[TOP_LEVEL].scope],
        objects: FxHashMap::default(),
        declared: FxHashSet::default(),
        homes: FxHashMap::default(),
        properties: Vec::new(),
        has_module_syntax: false,
    };
    if program.source_type.is_typescript() {
        for variable in analysis.variables.iter().filter(|_| !analysis.namespaces.is_empty()) {
            eraser.homes.entry(variable.name).or_default().push(variable.scope);
        }
        eraser.visit_statements(&program.body);
        if analysis.module.is_some() && !eraser.has_module_syntax {
            eraser.insert(eraser.source.len() as u32, "\nexport {};\n");
        }
    }
    eraser.finish()
}

impl<'a> Eraser<'_, 'a> {
    fn finish(mut self) -> Erased {
        self.edits.sort_compactly_by_key(|(span, _)| span.start);
        let (mut erased, mut copied) = (Erased { text: String::new(), edits: Vec::new() }, 0);
        let is_word = |c: char| oxc_syntax::identifier::is_identifier_part(c);
        for (span, replacement) in &self.edits {
            let (start, end) = (span.start.max(copied), span.end.max(copied));
            erased.text += &self.source[copied as usize..start as usize];
            let at = erased.text.len() as u32;
            let next = if replacement.is_empty() { &self.source[end as usize..] } else { replacement };
            if erased.text.ends_with(is_word) && next.starts_with(is_word) {
                erased.text.push(' ');
            }
            erased.text += replacement;
            erased.edits.push([Span::new(start, end), Span::new(at, erased.text.len() as u32)].map(syntax::span));
            copied = end;
        }
        erased.text += &self.source[copied as usize..];
        erased
    }

    fn scope(&self) -> ScopeId {
        *self.scopes.last().expect("the top level has a scope")
    }

    fn replace(&mut self, start: u32, end: u32, text: impl Into<String>) {
        self.edits.push((Span::new(start, end), text.into()));
    }

    fn insert(&mut self, position: u32, text: impl Into<String>) {
        self.replace(position, position, text);
    }

    fn remove(&mut self, start: u32, end: u32) {
        self.replace(start, end, "");
    }

    fn before(&self, position: u32) -> &'a str {
        &self.source[..position as usize]
    }

    fn after(&self, position: u32) -> &'a str {
        &self.source[position as usize..]
    }

    /// Where the first token at or after `position` starts.
    fn next_token(&self, position: u32) -> u32 {
        (self.source.len() - syntax::skip_trivia(self.after(position)).len()) as u32
    }

    /// The end of `token` if that comes next, and otherwise `position`.
    fn past(&self, position: u32, token: char) -> u32 {
        let next = self.next_token(position);
        if self.after(next).starts_with(token) { next + 1 } else { position }
    }

    /// A line break and the indentation of the line at `position`, if that starts a line, and otherwise a space.
    fn separator(&self, position: u32) -> String {
        let (before, line) = (self.before(position), self.before(position).trim_end_matches([' ', '\t']));
        if line.is_empty() || line.ends_with('\n') { format!("\n{}", &before[line.len()..]) } else { " ".into() }
    }

    /// A semicolon, if `next` would otherwise continue the code that ends before `position`.
    fn barrier(&self, position: u32, next: &str) -> &'static str {
        if !next.starts_with(['(', '[', '`', '+', '-', '*', '/', '<', '"', '\'']) {
            return "";
        }
        let line = self.before(position).trim_end();
        let is_closed = line.ends_with(';') && !line.rsplit('\n').next().is_some_and(|last| last.contains("//"));
        let follows_removal = self.edits.last().is_some_and(|(span, _)| span.end as usize >= line.len());
        if is_closed && !follows_removal { "" } else { ";" }
    }

    /// Removes a statement or a class member, with its lines if it has them to itself.
    fn remove_whole(&mut self, span: Span) {
        let barrier = self.barrier(span.start, self.after(self.next_token(span.end)));
        let before = self.before(span.start).trim_end_matches([' ', '\t']);
        let rest = self.after(span.end).trim_start_matches([' ', '\t', '\r']).strip_prefix('\n');
        match rest.filter(|_| barrier.is_empty() && (before.is_empty() || before.ends_with('\n'))) {
            Some(rest) => self.remove(before.len() as u32, (self.source.len() - rest.len()) as u32),
            None => self.replace(span.start, span.end, barrier),
        }
    }

    /// Where a type ended a statement with no semicolon, the next line might now continue it.
    fn terminate(&mut self, end: u32) {
        if self.edits.last().is_some_and(|(span, text)| span.end == end && text.is_empty()) {
            self.insert(end, ";");
        }
    }
}
