//! What a run's events say about each function: which versions it had, and what became of them.

use crate::source::Source;
use bytecode::FunctionIndex;
use events::{CacheState, CodeRef, Deopt, Event, FunctionRef, Profile, SiteProfile};
use rustc_hash::FxHashMap;
use snapshot::{Function, Snapshot, Subject};

#[derive(Clone, Copy, PartialEq)]
pub enum Tier {
    Interpreter,
    /// The function's place in its batch.
    Baseline(usize),
    Optimized {
        code: u32,
        is_midway: bool,
    },
}

#[derive(Clone, Copy)]
pub struct Version {
    pub tier: Tier,
    /// Nothing in the interpreter, and after the engine stopped recording.
    pub snapshot: Option<&'static Snapshot>,
}

/// How a piece of optimized code ended. Each event comes with its index in the run.
#[derive(Default)]
pub struct Fate {
    pub deopts: Vec<(u32, Deopt)>,
    /// The reason.
    pub invalidation: Option<(u32, String)>,
}

/// What an event is about.
#[derive(Clone, Copy)]
pub struct Target {
    pub function: FunctionIndex,
    pub version: usize,
    /// The exit that was taken.
    pub exit: Option<u32>,
}

#[derive(Default)]
pub struct Run {
    /// Of the functions that have been called. The first is the interpreter's.
    versions: FxHashMap<FunctionIndex, Vec<Version>>,
    pub functions: FxHashMap<u32, &'static Function>,
    pub fates: FxHashMap<u32, Fate>,
    /// Each inline cache's last state and its shapes, by its range in UTF-16 units.
    pub caches: FxHashMap<[u32; 2], (CacheState, Vec<String>)>,
    /// What a counting run saw, by bytecode offset and the start of the range.
    pub profile: FxHashMap<[u32; 2], SiteProfile>,
    /// One for each event so far.
    pub targets: Vec<Option<Target>>,
    /// Grows whenever `caches` or `profile` change.
    pub feedback_changes: u32,
}

const INTERPRETED: Version = Version { tier: Tier::Interpreter, snapshot: None };

impl Run {
    pub fn versions(&self, function: FunctionIndex) -> &[Version] {
        self.versions.get(&function).map_or(&[INTERPRETED], |versions| versions)
    }

    pub fn has_run(&self, function: FunctionIndex) -> bool {
        self.versions.contains_key(&function)
    }

    pub fn fate(&self, version: Version) -> Option<&Fate> {
        let Tier::Optimized { code, .. } = version.tier else { return None };
        self.fates.get(&code)
    }

    fn versions_mut(&mut self, function: FunctionIndex) -> &mut Vec<Version> {
        self.versions.entry(function).or_insert_with(|| vec![INTERPRETED])
    }

    /// Takes the counts of a measuring run of the same program.
    pub fn measure(&mut self, source: &Source, profile: Profile) {
        let own = profile.sites.into_iter().filter(|site| site.location.file == source.file);
        self.profile = own.map(|site| ([site.bytecode_offset, site.location.start], site)).collect();
        self.feedback_changes += 1;
    }

    pub fn follow(&mut self, source: &Source, event: Event) {
        let index = self.targets.len() as u32;
        let target = match event {
            Event::CompileRecorded { snapshot } => {
                let snapshot = Snapshot::decode(&snapshot).expect("the engine is built with the inspector");
                self.record(source, Box::leak(Box::new(snapshot)));
                None
            }
            Event::CacheChanged { location, to, shape, .. } if location.file == source.file => {
                let (state, shapes) = self.caches.entry([location.start, location.end]).or_insert((to, Vec::new()));
                *state = to;
                if !shapes.contains(&shape.description) {
                    shapes.push(shape.description);
                }
                self.feedback_changes += 1;
                None
            }
            Event::FunctionStarted { function } => source.find(&function).map(|function| {
                self.versions_mut(function);
                Target { function, version: 0, exit: None }
            }),
            Event::BaselineCompiled { function } => self.version(source, &function, Tier::Baseline(0)),
            Event::CompileFinished { code, .. } | Event::OsrEntered { code } | Event::CodeRetired { code } => {
                self.code(source, &code)
            }
            Event::CodeInvalidated { code, reason, .. } => {
                self.fates.entry(code.id).or_default().invalidation = Some((index, reason));
                self.code(source, &code)
            }
            Event::Deoptimized(deopt) => {
                let target = self.code(source, &deopt.code).map(|target| Target { exit: Some(deopt.exit), ..target });
                self.fates.entry(deopt.code.id).or_default().deopts.push((index, deopt));
                target
            }
            _ => None,
        };
        self.targets.push(target);
    }

    fn code(&mut self, source: &Source, code: &CodeRef) -> Option<Target> {
        self.version(source, &code.function, Tier::Optimized { code: code.id, is_midway: code.osr_offset.is_some() })
    }

    /// Finds the version, and adds it if no snapshot has.
    fn version(&mut self, source: &Source, function: &FunctionRef, tier: Tier) -> Option<Target> {
        let function = source.find(function)?;
        let versions = self.versions_mut(function);
        let is_it = |it: &Version| it.tier == tier || matches!((it.tier, tier), (Tier::Baseline(_), Tier::Baseline(_)));
        let version = versions.iter().rposition(is_it).unwrap_or_else(|| {
            versions.push(Version { tier, snapshot: None });
            versions.len() - 1
        });
        Some(Target { function, version, exit: None })
    }

    fn record(&mut self, source: &Source, snapshot: &'static Snapshot) {
        self.functions.extend(snapshot.new_functions.iter().map(|function| (function.id, function)));
        let compiled = match &snapshot.subject {
            Subject::Optimized { code, function, midway, .. } => {
                vec![(*function, Tier::Optimized { code: *code, is_midway: midway.is_some() })]
            }
            Subject::Baseline { functions, .. } => {
                functions.iter().enumerate().map(|(number, it)| (it.info, Tier::Baseline(number))).collect()
            }
        };
        for (info, tier) in compiled {
            let id = snapshot.answers.functions.iter().find(|known| known.0 == info);
            if let Some(index) = id.and_then(|(_, id)| own_index(self.functions.get(id)?, source)) {
                self.versions_mut(index).push(Version { tier, snapshot: Some(snapshot) });
            }
        }
    }
}

/// Nothing unless the function is in the editor's source.
pub fn own_index(function: &Function, source: &Source) -> Option<FunctionIndex> {
    function.source.as_ref().filter(|(file, _)| *file == source.file).map(|&(_, index)| index)
}
