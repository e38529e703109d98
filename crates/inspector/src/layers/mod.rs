//! One listing for each layer.

mod bytecode;
pub mod graph;
pub mod javascript;
pub mod stubs;
mod syntax;
pub mod wasm;

use crate::compilation::Compilation;
use crate::listing::{Link, Listing, MOST_LINES, band};
use crate::run::{Run, Tier, Version};
use crate::source::Source;
use crate::words::Locale;
use ::bytecode::FunctionIndex;
use contract::Place;
use events::Deopt;
use inspection::Layer;

/// All that the pane is looking at.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub source: &'a Source,
    pub run: &'a Run,
    pub locale: Locale,
    pub function: FunctionIndex,
    /// Its index among the function's.
    pub version: usize,
    pub compilation: &'a Compilation,
    /// An index into the compilation's stages, if it has any.
    pub stage: usize,
}

impl Scene<'_> {
    pub fn version(&self) -> Version {
        self.run.versions(self.function)[self.version]
    }

    /// The listing, or why there is none.
    pub fn list(&self, layer: Layer) -> Result<Listing, String> {
        let locale = self.locale;
        let mut listing = match layer {
            Layer::JavaScript => self.javascript(),
            Layer::Syntax => self.syntax(),
            Layer::Bytecode => self.compilation.problem.clone().map_or_else(|| Ok(self.bytecode()), Err)?,
            Layer::Stubs => self.stubs()?,
            Layer::Graph if !self.compilation.stages.is_empty() => self.graph(),
            Layer::Wasm if !self.compilation.wasm.is_empty() => self.wasm(),
            Layer::Graph | Layer::Wasm => return Err(self.why_no_code(layer)),
        };
        if let count @ 1.. = listing.omitted {
            let note = say!(
                locale,
                "{count} more lines after the first {MOST_LINES}",
                "前 {MOST_LINES} 行之后还有 {count} 行"
            );
            listing.push_beyond_limit(String::new(), &note, "heading".into(), Link::default());
        }
        Ok(listing)
    }

    fn why_no_code(&self, layer: Layer) -> String {
        let (locale, version) = (self.locale, self.version());
        let has_some =
            |it: &Version| matches!((it.tier, layer), (Tier::Optimized { .. }, _) | (Tier::Baseline(_), Layer::Wasm));
        if has_some(&version) {
            not_recorded(locale)
        } else if self.run.versions(self.function).iter().any(has_some) {
            say!(
                locale,
                "This version has none. Choose a later one above.",
                "这个版本没有这一层，请在上方选择更晚的版本。"
            )
        } else if self.run.has_run(self.function) {
            say!(
                locale,
                "This function was never optimized. That takes about a thousand calls or turns of a loop, or %OptimizeFunctionOnNextCall.",
                "这个函数从未被优化。优化需要大约一千次调用或循环，或者使用 %OptimizeFunctionOnNextCall。"
            )
        } else {
            say!(locale, "This function was not called.", "这个函数没有被调用。")
        }
    }

    /// The exits that were taken, each with its guard.
    pub fn failures(&self) -> impl Iterator<Item = (Link, &(u32, Deopt))> {
        let deopts = self.run.fate(self.version()).into_iter().flat_map(|fate| &fate.deopts);
        deopts.filter_map(|it| Some((*self.compilation.exits.get(it.1.exit as usize)?, it)))
    }

    /// The colour of the line of source that an instruction comes from.
    fn band(&self, place: Place) -> String {
        let span = self.compilation.spans(place).next();
        span.map(|span| band(self.source.positions.line(span.start))).unwrap_or_default()
    }

    /// That, and whether a guard failed here.
    fn class(&self, link: Link) -> String {
        let is_it = |guard: Link| if link.node.is_some() { guard.node == link.node } else { guard.place == link.place };
        let failed = if self.failures().any(|(guard, _)| is_it(guard)) { " failed" } else { "" };
        link.place.map(|place| self.band(place) + failed).unwrap_or_default()
    }
}

fn not_recorded(locale: Locale) -> String {
    say!(
        locale,
        "This version was not recorded: a run keeps only its first 16 MB of compilations.",
        "这个版本没有被记录：每次运行只保留前 16 MB 的编译记录。"
    )
}
