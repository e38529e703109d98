//! Folds a run's events into the state of its functions and caches, and a list of what went wrong.

use super::{Place, is_harmless, place};
use events::{CacheState, CodeRef, Deopt, DeoptKind, Event, Failure, FunctionRef, Guard, Location, ShapeRef};
use std::collections::HashMap;

/// A cache that keeps replacing its entries would otherwise list them without end.
const CACHE_ENTRIES: usize = 8;

pub struct Function {
    pub function: FunctionRef,
    pub has_baseline_code: bool,
    /// The optimized code that is in use.
    pub code: Vec<u32>,
    /// Versions that are entered by a call, as opposed to from a running loop.
    pub whole_versions: u32,
    pub versions: u32,
    pub deopts: u32,
    /// The event at which the engine gave up on it, and whether that was for its size.
    pub given_up: Option<(usize, bool)>,
    /// Its latest compilation.
    pub event: Option<usize>,
}

/// A property access, and what its inline cache has met.
pub struct Cache {
    pub function: FunctionRef,
    pub location: Location,
    pub kind: String,
    pub state: CacheState,
    pub key: String,
    pub has_many_keys: bool,
    /// The latest shapes, each with the way in which the cache serves it.
    pub entries: Vec<(ShapeRef, String)>,
    /// Its latest change.
    pub event: usize,
}

/// The deopts of one function at one place for one reason. The details are those of the first.
pub struct Incident {
    pub index: usize,
    pub event: Event,
    pub code: CodeRef,
    pub reason: String,
    pub count: u32,
    /// For an invalidation, the first frame that had to leave the code.
    pub lazy: Option<Deopt>,
}

impl Incident {
    pub fn deopt(&self) -> Option<&Deopt> {
        if let Event::Deoptimized(deopt) = &self.event { Some(deopt) } else { self.lazy.as_ref() }
    }

    pub fn guard(&self) -> Option<&Guard> {
        self.deopt()?.guard.as_deref()
    }

    pub fn is_cold(&self) -> bool {
        is_harmless(&self.reason)
    }
}

#[derive(Default)]
pub struct Analysis {
    pub optimizations: u32,
    pub deopts: u32,
    pub milestones: u32,
    /// How long the run took, once it is over.
    pub milliseconds: f64,
    pub failure: Option<Failure>,
    pub functions: Vec<Function>,
    pub caches: Vec<Cache>,
    pub incidents: Vec<Incident>,
    events: usize,
    /// Indices into the three lists.
    index: HashMap<(Place, Place, String), usize>,
}

const NOWHERE: Place = (0, 0);

impl Analysis {
    pub fn of(events: &[Event]) -> Analysis {
        let mut analysis = Analysis::default();
        events.iter().for_each(|event| _ = analysis.add(event));
        analysis
    }

    pub fn function(&self, function: &FunctionRef) -> Option<&Function> {
        Some(&self.functions[*self.index.get(&function_key(function))?])
    }

    fn function_mut(&mut self, function: &FunctionRef) -> &mut Function {
        let index = *self.index.entry(function_key(function)).or_insert(self.functions.len());
        if index == self.functions.len() {
            self.functions.push(Function {
                function: function.clone(),
                has_baseline_code: false,
                code: Vec::new(),
                whole_versions: 0,
                versions: 0,
                deopts: 0,
                given_up: None,
                event: None,
            });
        }
        &mut self.functions[index]
    }

    /// Takes each event of the history in turn. Returns whether it changed anything that is shown.
    pub fn add(&mut self, event: &Event) -> bool {
        let index = self.events;
        self.events += 1;
        self.milestones += u32::from(event.is_milestone());
        match event {
            Event::Failed(failure) => self.failure = Some(failure.clone()),
            Event::FunctionStarted { function } => _ = self.function_mut(function),
            Event::BaselineCompiled { function } => self.function_mut(function).has_baseline_code = true,
            Event::CompileFinished { code, .. } => {
                self.optimizations += 1;
                let function = self.function_mut(&code.function);
                function.code.push(code.id);
                function.event = Some(index);
                function.versions += 1;
                function.whole_versions += u32::from(code.osr_offset.is_none());
            }
            Event::CodeRetired { code } => self.function_mut(&code.function).code.retain(|&id| id != code.id),
            Event::Deoptimized(deopt) if deopt.kind == DeoptKind::Lazy => {
                let invalidated = self.incidents.iter_mut().rev().take(64).find(|it| it.code.id == deopt.code.id);
                invalidated.map(|incident| incident.lazy.get_or_insert_with(|| deopt.clone()));
            }
            // `--deopt-every-n-times` leaves the code in use.
            Event::Deoptimized(deopt) if deopt.reason == "forced" => self.deopts += 1,
            Event::Deoptimized(Deopt { code, reason, .. }) | Event::CodeInvalidated { code, reason, .. } => {
                self.deopts += 1;
                let function = self.function_mut(&code.function);
                function.code.retain(|&id| id != code.id);
                function.deopts += 1;
                let key = (place(code.function.location.as_ref()), place(event.location()), reason.clone());
                let known = *self.index.entry(key).or_insert(self.incidents.len());
                if known == self.incidents.len() {
                    let (event, code, reason) = (event.clone(), code.clone(), reason.clone());
                    self.incidents.push(Incident { index, event, code, reason, count: 0, lazy: None });
                }
                self.incidents[known].count += 1;
            }
            Event::OptimizationDisabled { function, reason } => {
                self.function_mut(function).given_up = Some((index, reason.contains("too large")));
            }
            // The user can do nothing about the caches inside built-ins.
            Event::CacheChanged { cache, function, location, key, to, shape, handler, .. }
                if function.location.is_some() =>
            {
                // `a.x += 1` has two caches.
                let identity = (place(Some(location)), (0, location.end), cache.clone());
                let known = *self.index.entry(identity).or_insert(self.caches.len());
                if known == self.caches.len() {
                    self.caches.push(Cache {
                        function: function.clone(),
                        location: location.clone(),
                        kind: cache.clone(),
                        state: *to,
                        key: key.clone(),
                        has_many_keys: false,
                        entries: Vec::new(),
                        event: index,
                    });
                }
                let cache = &mut self.caches[known];
                (cache.state, cache.event) = (*to, index);
                cache.has_many_keys |= cache.kind.contains("Keyed") && *key != cache.key;
                cache.entries.retain(|(known, _)| known.id != shape.id);
                cache.entries.drain(..cache.entries.len().saturating_sub(CACHE_ENTRIES - 1));
                cache.entries.push((shape.clone(), handler.clone()));
            }
            _ => return false,
        }
        true
    }
}

/// Top-level code and a function at the very start differ in their ends.
fn function_key(function: &FunctionRef) -> (Place, Place, String) {
    let end = function.location.as_ref().map_or(NOWHERE, |location| (0, location.end));
    (place(function.location.as_ref()), end, String::new())
}
