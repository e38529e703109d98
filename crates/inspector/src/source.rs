//! The editor's text, parsed as the engine parsed it.

use crate::positions::Positions;
use bytecode::{Bytecode, FunctionIndex, ParsedScript, Span, SyntaxError};
use events::FunctionRef;
use frontend::{Erased, Goal, ParseOptions, Script, SyntaxNode};
use rustc_hash::FxHashMap;
use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

pub const TOP_LEVEL: FunctionIndex = FunctionIndex(0);
/// A longer piece of source is cut short.
const QUOTED_CHARACTERS: usize = 80;

pub struct Function {
    pub name: String,
    pub name_span: Span,
    pub extent: Span,
}

pub struct Source {
    /// What events call it.
    pub file: String,
    script: Rc<Script>,
    pub positions: Positions,
    pub functions: Vec<Function>,
    /// By the range that events give for them, which a class's functions share.
    by_location: FxHashMap<[u32; 2], Vec<FunctionIndex>>,
    erased: OnceCell<(Erased, Positions)>,
    last_outline: RefCell<Option<(FunctionIndex, Rc<[SyntaxNode]>)>>,
}

fn parse(text: &str, typescript: bool) -> Result<Rc<Script>, String> {
    frontend::parse(text, ParseOptions { typescript, goal: Goal::Detect, allow_natives: true })
        .map_err(|error| describe(&error, &Positions::new(text)))
}

fn describe(error: &SyntaxError, positions: &Positions) -> String {
    format!("SyntaxError: {} ({})", error.message, positions.label(error.span.start))
}

/// The JavaScript for a TypeScript source, or its syntax error.
pub fn erase_types(text: &str) -> Result<String, String> {
    Ok(parse(text, true)?.erase_types().text)
}

pub fn contains(outer: Span, inner: Span) -> bool {
    outer.start <= inner.start && inner.end <= outer.end
}

impl Source {
    pub fn new(file: &str, text: &str, typescript: bool) -> Result<Source, String> {
        let (script, positions) = (parse(text, typescript)?, Positions::new(text));
        let mut by_location = FxHashMap::<_, Vec<_>>::default();
        let functions = (0..).map(FunctionIndex).zip(script.extents()).map(|(index, extent)| {
            let template = script.template(index);
            by_location.entry(positions.units(template.name_span)).or_default().push(index);
            let name = template.inferred_name.map_or_else(|| String::from_utf16_lossy(&template.name), String::from);
            Function { name, name_span: template.name_span, extent }
        });
        let (functions, erased, last_outline) = (functions.collect(), OnceCell::new(), RefCell::default());
        Ok(Source { file: file.into(), script, positions, functions, by_location, erased, last_outline })
    }

    pub fn function(&self, index: FunctionIndex) -> &Function {
        &self.functions[index.0 as usize]
    }

    /// Nothing for a built-in, or for code from `eval`.
    pub fn find(&self, function: &FunctionRef) -> Option<FunctionIndex> {
        let location = function.location.as_ref().filter(|location| location.file == self.file)?;
        let found = self.by_location.get(&[location.start, location.end])?;
        found.iter().find(|&&index| self.function(index).name == function.name).or(found.first()).copied()
    }

    /// The innermost function around a range.
    pub fn function_at(&self, span: Span) -> FunctionIndex {
        let around = (0..).zip(&self.functions).filter(|(_, function)| contains(function.extent, span));
        let innermost = around.min_by_key(|&(index, it)| (it.extent.end - it.extent.start, index == TOP_LEVEL.0));
        innermost.map_or(TOP_LEVEL, |(index, _)| FunctionIndex(index))
    }

    pub fn bytecode(&self, function: FunctionIndex) -> Result<Bytecode, String> {
        self.script.generate(function).map_err(|error| describe(&error, &self.positions))
    }

    pub fn outline(&self, function: FunctionIndex) -> Rc<[SyntaxNode]> {
        let mut last = self.last_outline.borrow_mut();
        last.take_if(|last| last.0 != function);
        last.get_or_insert_with(|| (function, self.script.outline(function).into())).1.clone()
    }

    pub fn erased(&self) -> &(Erased, Positions) {
        self.erased.get_or_init(|| {
            let erased = self.script.erase_types();
            let positions = Positions::new(&erased.text);
            (erased, positions)
        })
    }

    fn text(&self, span: Span) -> &str {
        let text = self.script.source();
        &text[text.floor_char_boundary(span.start as usize)..text.floor_char_boundary(span.end as usize)]
    }

    /// The line that a position is on, without the space around it.
    pub fn line_at(&self, byte: u32) -> Span {
        let line = self.positions.line(byte);
        let whole = Span { start: self.positions.line_start(line), end: self.positions.line_start(line + 1) };
        let text = self.text(whole);
        let start = whole.start + (text.len() - text.trim_start().len()) as u32;
        Span { start, end: start + text.trim().len() as u32 }
    }

    /// The start of a piece of source, on one line.
    pub fn quote(&self, span: Span) -> String {
        let text = self.text(span);
        let quoted: String = text.chars().take_while(|&c| c != '\n').take(QUOTED_CHARACTERS).collect();
        if quoted.len() < text.len() { quoted + "…" } else { quoted }
    }
}
