//! The Code pane's state, and what each request does to it.

use crate::compilation::Compilation;
use crate::layers::{Scene, javascript};
use crate::listing::{Drawn, Link, Listing, band};
use crate::pickers::{best_version, busiest_function};
use crate::run::{Run, Tier};
use crate::selection::Highlight;
use crate::source::{Source, TOP_LEVEL};
use crate::words::Locale;
use bytecode::{FunctionIndex, Span};
use inspection::{Action, Frame, Layer, Request};
use serde::Serialize;
use std::collections::BTreeMap;

/// web/inspector/protocol.ts has the same type.
#[derive(Default, Serialize)]
pub struct Answer {
    pub frame: Frame,
    /// Those that the page does not have yet.
    pub listings: Vec<(Layer, Drawn)>,
    pub highlights: Vec<(Layer, Vec<Highlight>)>,
    pub source_highlights: Vec<Highlight>,
    /// The start of each line of source that has code in this version, with its colour.
    pub source_bands: Vec<(u32, String)>,
}

pub struct Pane {
    /// Or the syntax error.
    source: Result<Source, String>,
    run: Run,
    state: State,
}

/// What a listing was made from.
type Inputs = (Locale, FunctionIndex, [usize; 3]);

#[derive(Default)]
struct State {
    /// Until the reader has chosen these, they follow the run.
    function: Option<FunctionIndex>,
    version: Option<usize>,
    stage: Option<usize>,
    /// An event that the run has not got to yet.
    awaited: Option<u32>,
    open: Option<(FunctionIndex, usize)>,
    compilation: Compilation,
    selection: Link,
    listings: BTreeMap<Layer, (Inputs, Result<Listing, String>)>,
}

impl Pane {
    pub fn new(file: &str, text: &str, is_typescript: bool) -> Pane {
        Pane { source: Source::new(file, text, is_typescript), run: Run::default(), state: State::default() }
    }

    /// Takes events as JSON Lines.
    pub fn follow(&mut self, lines: &str) {
        let Ok(source) = &self.source else { return };
        for line in lines.lines() {
            self.run.follow(source, serde_json::from_str(line).expect("the engine is built with the inspector"));
        }
    }

    /// Takes a measuring run's `profiled` event, as JSON.
    pub fn measure(&mut self, line: &str) {
        if let (Ok(source), Ok(events::Event::Profiled(profile))) = (&self.source, serde_json::from_str(line)) {
            self.run.measure(source, *profile);
        }
    }

    pub fn module(&self) -> &[u8] {
        &self.state.compilation.wasm
    }

    pub fn ask(&mut self, request: Request) -> Answer {
        let (source, run, state) = match &self.source {
            Ok(source) => (source, &self.run, &mut self.state),
            Err(problem) => {
                let frame = Frame { problem: Some(problem.clone()), chosen: request.chosen, ..Frame::default() };
                return Answer { frame, ..Answer::default() };
            }
        };
        if let (None, Some(name)) = (state.open, &request.chosen) {
            let index = source.functions.iter().position(|function| function.name == *name);
            state.function = index.map(|index| FunctionIndex(index as u32));
        }
        let locale = Locale { is_chinese: request.is_chinese };
        state.act(source, run, locale, request.action);
        state.answer(source, run, locale, &request)
    }
}

impl State {
    /// Compiles the version that is to be shown, unless it is open.
    fn settle(&mut self, source: &Source, run: &Run) {
        let function = self.function.unwrap_or_else(|| busiest_function(source, run));
        let version = self.version.filter(|&index| index < run.versions(function).len());
        let version = version.unwrap_or_else(|| best_version(run, function));
        if self.open == Some((function, version)) {
            return;
        }
        // A selection outlasts a change of version as a range of source.
        let span = match self.open.filter(|open| open.0 == function).map(|_| self.scene(source, run, Locale::default()))
        {
            Some(scene) => self
                .selection
                .place
                .and_then(|place| self.compilation.spans(place).last().map(|span| scene.expression_at(span)))
                .or(self.selection.span),
            None => None,
        };
        self.selection = Link { span, ..Link::default() };
        self.compilation = Compilation::new(source, run, function, run.versions(function)[version]);
        self.open = Some((function, version));
    }

    fn scene<'a>(&'a self, source: &'a Source, run: &'a Run, locale: Locale) -> Scene<'a> {
        let ((function, version), stages) = (self.open.unwrap_or((TOP_LEVEL, 0)), &self.compilation.stages);
        let finished = stages.iter().rposition(|stage| stage.pass != optimizer::Pass::Lowering).unwrap_or(0);
        let stage = self.stage.filter(|&stage| stage < stages.len()).unwrap_or(finished);
        Scene { source, run, locale, function, version, compilation: &self.compilation, stage }
    }

    fn act(&mut self, source: &Source, run: &Run, locale: Locale, action: Action) {
        if action != Action::Refresh {
            // What the reader works on stays put while the program runs on.
            (self.function, self.version) =
                self.open.map_or((self.function, None), |open| (Some(open.0), Some(open.1)));
            self.awaited = None;
        }
        match action {
            Action::Refresh => {}
            Action::Function(index) if (index as usize) < source.functions.len() => {
                (self.function, self.version) = (Some(FunctionIndex(index)), None);
            }
            Action::Function(_) => {}
            Action::Version(index) => self.version = Some(index as usize),
            Action::Stage(index) => self.stage = Some(index as usize),
            Action::Remark(index) => {
                let stage = self.compilation.stages.get(self.scene(source, run, locale).stage);
                if let Some(remark) = stage.and_then(|stage| stage.remarks.get(index as usize)) {
                    self.selection = Link { node: remark.node, ..Link::place(remark.place) };
                }
            }
            Action::Event(index) => self.awaited = Some(index),
            Action::Select(None, start, end) => {
                let [start, end] = [start, end].map(|unit| source.positions.byte(unit));
                self.select_source(source, run, Span { start, end });
            }
            Action::Select(Some(Layer::JavaScript), start, end) => {
                self.select_source(source, run, javascript::to_source(source, start, end));
            }
            Action::Select(Some(layer), position, _) => {
                let listing = self.listings.get(&layer).and_then(|(_, listing)| listing.as_ref().ok());
                self.selection = listing.map(|listing| listing.link_at(position)).unwrap_or_default();
            }
        }
        let target = self.awaited.and_then(|index| run.targets.get(index as usize)).inspect(|_| self.awaited = None);
        if let Some(Some(target)) = target {
            (self.function, self.version, self.stage) = (Some(target.function), Some(target.version), None);
            self.settle(source, run);
            let guard = target.exit.and_then(|exit| self.compilation.exits.get(exit as usize));
            self.selection = guard.copied().unwrap_or_default();
        }
        self.settle(source, run);
    }

    /// Moves to the function that the range is in, unless that is inlined into the open version.
    fn select_source(&mut self, source: &Source, run: &Run, span: Span) {
        let line = source.line_at(span.start);
        let is_caret = span.start == span.end;
        let caret = span.start.min(line.end.saturating_sub(1)).max(line.start);
        let function = source.function_at(if is_caret { Span { start: caret, end: caret + 1 } } else { span });
        let is_blank = is_caret && line.start == line.end;
        if !is_blank && self.compilation.units.iter().all(|unit| unit.own != Some(function)) {
            (self.function, self.version) = (Some(function), None);
        }
        self.settle(source, run);
        let span = if is_caret { self.scene(source, run, Locale::default()).around_caret(caret) } else { span };
        self.selection = if is_blank { Link::default() } else { Link::span(span) };
    }

    fn answer(&mut self, source: &Source, run: &Run, locale: Locale, request: &Request) -> Answer {
        let mut listings = std::mem::take(&mut self.listings);
        let (scene, mut answer) = (self.scene(source, run, locale), Answer::default());
        let failures = scene.failures().count();
        for &layer in &request.layers {
            let details = match layer {
                Layer::JavaScript | Layer::Syntax => [0; 3],
                Layer::Bytecode if scene.compilation.replay.is_none() => {
                    [scene.version, run.feedback_changes as usize, 0]
                }
                Layer::Graph if !scene.compilation.stages.is_empty() => [scene.version, failures, scene.stage],
                Layer::Bytecode | Layer::Wasm if scene.compilation.replay.is_some() => [scene.version, failures, 0],
                _ => [scene.version, run.versions(scene.function).len(), run.has_run(scene.function).into()],
            };
            let inputs = (locale, scene.function, details);
            if listings.get(&layer).is_none_or(|known| known.0 != inputs) {
                let mut listing = scene.list(layer);
                let drawn = listing.as_mut().map(|listing| std::mem::take(&mut listing.drawn));
                answer.listings.push((layer, drawn.unwrap_or_default()));
                listings.insert(layer, (inputs, listing));
            }
            match &listings[&layer].1 {
                Ok(listing) => answer.highlights.push((layer, scene.highlights(self.selection, layer, listing))),
                Err(why) => answer.frame.empty.push((layer, why.clone())),
            }
        }
        answer.source_highlights = scene.source_highlights(self.selection, &|span| source.positions.units(span));
        let spans = self.compilation.places().filter_map(|place| self.compilation.own_span(place));
        let mut lines: Vec<_> = spans.map(|span| source.positions.line(span.start)).collect();
        lines.sort_unstable();
        lines.dedup();
        let start = |line| source.positions.unit(source.positions.line_start(line));
        answer.source_bands = lines.into_iter().map(|line| (start(line), band(line))).collect();
        answer.frame = Frame {
            functions: scene.functions(&request.filter),
            function_count: source.functions.len() as u32,
            chosen: self.function.map(|index| source.function(index).name.clone()).filter(|name| !name.is_empty()),
            versions: scene.versions(),
            stage: request.layers.contains(&Layer::Graph).then(|| scene.stage_summary()).flatten(),
            details: scene.details(self.selection),
            module: (!self.compilation.wasm.is_empty()).then(|| file_name(&scene)),
            ..answer.frame
        };
        self.listings = listings;
        answer
    }
}

fn file_name(scene: &Scene) -> String {
    let name = scene.source.function(scene.function).name.replace(|c: char| !c.is_alphanumeric(), "_");
    let tier = if matches!(scene.version().tier, Tier::Baseline(_)) { "baseline" } else { "optimized" };
    format!("{}-{}-{tier}.wasm", if name.is_empty() { "anonymous" } else { &name }, scene.version)
}
