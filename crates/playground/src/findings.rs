//! Folds a run's events into what the page says about it: which functions were optimized, and what went wrong where.

use events::{CacheState, DeoptKind, Event, Failure, FunctionRef, Location, ShapeRef};
use std::collections::{BTreeMap, HashMap, HashSet};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Cause {
    /// The engine gave up on the function.
    Disabled {
        reason: String,
    },
    Megamorphic {
        key: String,
    },
    /// An access such as `object[key]` went megamorphic because its key varies.
    ManyKeys,
    /// A named property is looked up in an object's own hash table.
    Dictionary {
        key: String,
    },
    /// A guard in the optimized code failed.
    Guard {
        reason: String,
    },
    /// The program changed something that the optimized code took for granted.
    Assumption {
        reason: String,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    pub cause: Cause,
    pub function: FunctionRef,
    pub location: Option<Location>,
    pub count: u32,
    /// This and the following describe the first occurrence.
    pub expected: Option<String>,
    pub actual: Option<String>,
    pub origin: Option<Location>,
    pub shapes: Vec<ShapeRef>,
}

/// Whether the code merely reached a path that had not run before it was optimized.
pub fn is_harmless(reason: &str) -> bool {
    reason.starts_with("Insufficient type feedback")
}

/// A script's own code has no name, and starts where the script does.
pub fn is_top_level(function: &FunctionRef) -> bool {
    function.name.is_empty() && function.location.as_ref().is_some_and(|location| location.start == 0)
}

impl Finding {
    pub fn is_harmless(&self) -> bool {
        matches!(&self.cause, Cause::Guard { reason } if is_harmless(reason))
    }
}

pub struct OptimizedFunction {
    pub function: FunctionRef,
    /// Versions that are entered by a call, as opposed to from a running loop.
    pub whole_versions: u32,
}

/// A property access, and what its inline cache has met.
pub struct Site {
    pub location: Location,
    pub cache: String,
    pub state: CacheState,
    first_key: String,
    /// The latest shapes, each with the way in which the cache serves it.
    pub entries: Vec<(ShapeRef, String)>,
}

/// A cache that keeps replacing its entries would otherwise list them without end.
const SITE_ENTRIES: usize = 8;

#[derive(Default)]
pub struct Analysis {
    pub optimizations: u32,
    pub deopts: u32,
    pub optimized: BTreeMap<u32, OptimizedFunction>,
    pub failure: Option<Failure>,
    /// The ids of the functions that have had baseline code.
    warm: HashSet<u32>,
    findings: Vec<Finding>,
    /// Indices into `findings`, by cause, function and place.
    index: HashMap<(Cause, u32, Option<u32>), usize>,
    /// By function, place and kind of cache, since `a.x += 1` has two caches.
    pub sites: BTreeMap<(u32, u32, u32, String), Site>,
}

impl Analysis {
    /// Returns whether the event changed anything that is shown.
    pub fn add(&mut self, event: &Event) -> bool {
        match event {
            Event::Failed(failure) => self.failure = Some(failure.clone()),
            Event::BaselineCompiled { function } => return self.warm.insert(function.id),
            Event::CompileFinished { code, .. } => {
                self.optimizations += 1;
                let first = || OptimizedFunction { function: code.function.clone(), whole_versions: 0 };
                self.optimized.entry(code.function.id).or_insert_with(first).whole_versions +=
                    u32::from(code.osr_offset.is_none());
            }
            // A lazy deopt only follows the invalidation below.
            Event::Deoptimized(deopt) if deopt.kind == DeoptKind::Eager => {
                self.deopts += 1;
                let cause = Cause::Guard { reason: deopt.reason.clone() };
                if let Some(finding) = self.count(cause, &deopt.code.function, event.location()) {
                    (finding.expected, finding.actual) = (deopt.expected.clone(), deopt.actual.clone());
                    finding.origin = deopt.actual_origin.clone();
                }
            }
            Event::CodeInvalidated { code, reason, .. } => {
                self.deopts += 1;
                self.count(Cause::Assumption { reason: reason.clone() }, &code.function, event.location());
            }
            Event::OptimizationDisabled { function, reason } => {
                self.count(Cause::Disabled { reason: reason.clone() }, function, event.location());
            }
            // The user can do nothing about the caches inside built-ins.
            Event::CacheChanged { cache, function, location, key, to, shape, handler, .. }
                if function.location.is_some() =>
            {
                let site =
                    self.sites.entry((function.id, location.start, location.end, cache.clone())).or_insert_with(|| {
                        Site {
                            location: location.clone(),
                            cache: cache.clone(),
                            state: *to,
                            first_key: key.clone(),
                            entries: Vec::new(),
                        }
                    });
                site.state = *to;
                site.entries.retain(|(known, _)| known.id != shape.id);
                site.entries.drain(..site.entries.len().saturating_sub(SITE_ENTRIES - 1));
                site.entries.push((shape.clone(), handler.clone()));
                let cause = match (to, handler.as_str()) {
                    (CacheState::Megamorphic, _) if *key != site.first_key => Cause::ManyKeys,
                    (CacheState::Megamorphic, _) => Cause::Megamorphic { key: key.clone() },
                    (_, "dictionary") => Cause::Dictionary { key: key.clone() },
                    _ => return true,
                };
                let shapes = site.entries.iter().map(|(shape, _)| shape.clone()).collect();
                if let Some(finding) = self.count(cause, function, Some(location)) {
                    finding.shapes = shapes;
                }
            }
            _ => return false,
        }
        true
    }

    /// Counts an occurrence, and returns the finding if it is the first.
    fn count(&mut self, cause: Cause, function: &FunctionRef, location: Option<&Location>) -> Option<&mut Finding> {
        let key = (cause.clone(), function.id, location.map(|location| location.start));
        let index = *self.index.entry(key).or_insert(self.findings.len());
        if let Some(finding) = self.findings.get_mut(index) {
            finding.count += 1;
            return None;
        }
        self.findings.push(Finding {
            cause,
            function: function.clone(),
            location: location.cloned(),
            count: 1,
            expected: None,
            actual: None,
            origin: None,
            shapes: Vec::new(),
        });
        self.findings.last_mut()
    }

    /// Functions that stay slow come first, and harmless deopts last. The rest go by how hot their function
    /// became, and then by how often they happened.
    pub fn ranked(&self) -> Vec<&Finding> {
        let mut findings: Vec<_> = self.findings.iter().collect();
        findings.sort_by_key(|finding| {
            let is_passing = !matches!(finding.cause, Cause::Disabled { .. });
            let id = &finding.function.id;
            let heat = if self.optimized.contains_key(id) { 2 } else { u8::from(self.warm.contains(id)) };
            (finding.is_harmless(), is_passing, std::cmp::Reverse((heat, finding.count)))
        });
        findings
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use events::{CodeRef, Deopt};

    fn function() -> FunctionRef {
        FunctionRef { id: 1, name: "f".into(), location: Some(Location::default()) }
    }

    fn deopt(reason: &str, start: u32) -> Event {
        Event::Deoptimized(Deopt {
            kind: DeoptKind::Eager,
            reason: reason.into(),
            code: CodeRef { id: 1, function: function(), osr_offset: None },
            bytecode_offset: 0,
            exit: 0,
            stack: vec![Location { start, ..Location::default() }],
            expected: None,
            actual: None,
            actual_origin: None,
            guard: None,
            invalidation: None,
            called_from: None,
            frames: Vec::new(),
        })
    }

    #[test]
    fn repeats_are_merged_and_harmless_deopts_come_last() {
        let mut analysis = Analysis::default();
        let unseen = deopt("Insufficient type feedback for call", 1);
        for event in [unseen.clone(), unseen, deopt("overflow", 2), deopt("wrong map", 3), deopt("wrong map", 3)] {
            assert!(analysis.add(&event));
        }
        let order: Vec<_> =
            analysis.ranked().iter().map(|it| (it.location.as_ref().unwrap().start, it.count)).collect();
        assert_eq!(order, [(3, 2), (2, 1), (1, 2)]);
    }

    #[test]
    fn a_megamorphic_site_lists_each_shape_once() {
        let mut analysis = Analysis::default();
        for (id, to) in [(1, CacheState::Monomorphic), (1, CacheState::Monomorphic), (2, CacheState::Megamorphic)] {
            assert_eq!(analysis.ranked().len(), 0);
            analysis.add(&Event::CacheChanged {
                cache: "LoadIC".into(),
                function: function(),
                location: Location::default(),
                key: "x".into(),
                from: CacheState::Uninitialized,
                to,
                shape: ShapeRef { id, description: String::new(), created_at: None },
                handler: "field".into(),
            });
        }
        assert_eq!(analysis.ranked()[0].shapes.iter().map(|shape| shape.id).collect::<Vec<_>>(), [1, 2]);
    }
}
