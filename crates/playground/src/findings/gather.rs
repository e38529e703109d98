//! Files each symptom under its cause, and ranks the causes by what they cost.

use super::analysis::{Analysis, Cache, Incident};
use super::{Finding, Kind, Place, builtins, place};
use events::{
    CacheState, Change, Event, FunctionProfile, FunctionRef, Location, Profile, ShapeLayout, SiteKind, SiteProfile,
    SlowPath, ValueRef, ValueType, Wanted,
};
use sorting::SortCompactly;
use std::collections::HashMap;

/// So many deopts of one function, with no common cause, are a loop.
const LOOP_DEOPTS: u32 = 4;
/// Finding the function that builds a family of objects searches this many.
const MOST_CACHES: usize = 500;
/// Work that is as fast as it can be ranks below any cause that takes this share of the run.
const PLAIN_WORK_RANK: f64 = 0.15;

#[derive(Default)]
struct Ledger<'a> {
    findings: Vec<Finding<'a>>,
    /// Those that are not monomorphic.
    caches: Vec<&'a Cache>,
    by_cause: HashMap<(Kind, Place), usize>,
    /// The finding that a site, a shape, or a function's widened array has been filed under.
    by_site: HashMap<Place, usize>,
    by_shape: HashMap<Place, usize>,
    widened_in: HashMap<Place, usize>,
}

/// The costliest first. Without a profile, those in hotter functions come first.
pub fn gather<'a>(analysis: &'a Analysis, profile: Option<&'a Profile>) -> Vec<Finding<'a>> {
    let caches = analysis.caches.iter().filter(|cache| cache.state != CacheState::Monomorphic).take(MOST_CACHES);
    let mut ledger = Ledger { caches: caches.collect(), ..Ledger::default() };
    let (functions, sites) = profile.map_or((&[][..], &[][..]), |it| (&it.functions, &it.sites));
    let function = |id| functions.iter().map(|it| &it.function).find(|function| function.id == id);
    let measured = |function: &FunctionRef| functions.iter().find(|it| it.function.location == function.location);
    // What is known of a site's receivers explains its call, and what is known of an array explains the sum of it.
    for kind in [SiteKind::Property, SiteKind::Other, SiteKind::Call, SiteKind::Operator] {
        for site in sites.iter().filter(|site| site.kind == kind && is_slow(site)) {
            function(site.function).inspect(|function| ledger.add_site(site, function));
        }
    }
    analysis.caches.iter().for_each(|cache| ledger.add_cache(cache));

    let causes: Vec<_> = analysis.incidents.iter().map(|incident| ledger.known_cause(incident)).collect();
    let mut unexplained: HashMap<Place, usize> = HashMap::new();
    for (incident, _) in analysis.incidents.iter().zip(&causes).filter(|(it, cause)| cause.is_none() && !it.is_cold()) {
        *unexplained.entry(home(&incident.code.function)).or_default() += incident.count as usize;
    }
    for (incident, cause) in analysis.incidents.iter().zip(causes) {
        let function = &incident.code.function;
        let Some(state) = analysis.function(function) else { continue };
        let is_loop = state.given_up.is_some()
            || (cause.is_none()
                && unexplained.get(&home(function)).is_some_and(|&count| count >= LOOP_DEOPTS as usize));
        let index = match cause {
            _ if is_loop && !incident.is_cold() => ledger.open(Kind::DeoptLoop, function, function.location.as_ref()),
            Some(index) => index,
            None if incident.is_cold() => {
                ledger.open_as((Kind::ColdPath, home(function)), function, incident.event.location())
            }
            None if matches!(incident.event, Event::Deoptimized(_)) => {
                ledger.open(Kind::FailedGuard, function, incident.event.location())
            }
            None => ledger.open(Kind::BrokenAssumption, function, incident.event.location()),
        };
        let finding = &mut ledger.findings[index];
        finding.event = finding.event.filter(|_| !finding.incidents.is_empty()).or(Some(incident.index));
        finding.incidents.push(incident);
        if let Some(measured) = measured(function).filter(|it| it.relearning_milliseconds > 0.0 || it.compilations > 0)
        {
            let again = measured.compilations.saturating_sub(1).min(state.deopts);
            let compiling = measured.compile_milliseconds * f64::from(again) / f64::from(measured.compilations.max(1));
            let part =
                (measured.relearning_milliseconds + compiling) * f64::from(incident.count) / f64::from(state.deopts);
            finding.deopt_milliseconds += part;
            finding.milliseconds += part;
            finding.share = Some(0.0);
        }
    }

    for state in &analysis.functions {
        if let Some((event, true)) = state.given_up {
            let index = ledger.open(Kind::TooLarge, &state.function, state.function.location.as_ref());
            ledger.findings[index].event = Some(event);
        }
    }
    for function in functions {
        ledger.add_function(function, sites);
    }

    let mut findings = ledger.findings;
    let total = profile.map_or(1.0, |profile| profile.milliseconds);
    // Slow paths go on past the end of a profile that was cut short. A deopt is paid for only once.
    let whole = if profile.is_some_and(|it| it.is_final) { total } else { total.max(analysis.milliseconds) };
    for finding in &mut findings {
        let once = if finding.kind == Kind::DeoptLoop { 0.0 } else { finding.deopt_milliseconds };
        finding.share = finding.share.map(|_| ((finding.milliseconds - once) / total + once / whole).clamp(0.0, 1.0));
        finding.measured = measured(finding.function);
        finding.event = finding.event.or(analysis.function(finding.function).and_then(|function| function.event));
    }
    findings.retain(Finding::matters);
    let rank = |finding: &Finding| {
        let heat = analysis
            .function(finding.function)
            .map_or(0, |it| it.versions.min(1) * 2 + u32::from(it.has_baseline_code));
        let guess = f64::from(heat + u32::from(finding.kind == Kind::DeoptLoop) * 4) * 1e-6;
        let share =
            finding.share.unwrap_or(guess).min(if finding.kind == Kind::PlainWork { PLAIN_WORK_RANK } else { 1.0 });
        !(u64::from(!finding.is_harmless()) << 63 | share.to_bits())
    };
    let mut order: Vec<_> = findings.iter().map(rank).zip(0usize..).collect();
    order.sort_compactly();
    let mut findings: Vec<_> = findings.into_iter().map(Some).collect();
    order.into_iter().filter_map(|(_, index)| findings[index].take()).collect()
}

fn home(function: &FunctionRef) -> Place {
    place(function.location.as_ref())
}

fn values(site: &SiteProfile) -> impl Iterator<Item = &ValueRef> {
    site.seen.iter().filter_map(|seen| seen.value.as_ref())
}

/// A native such as `%OptimizeFunctionOnNextCall` steers the engine, and is not part of the program's work.
fn is_slow(site: &SiteProfile) -> bool {
    !site.costs.is_empty() && !site.subject().starts_with('%')
}

fn is_holey(value: &ValueRef) -> bool {
    value.shape.as_ref().is_some_and(|layout| layout.root.elements_kind.starts_with("HOLEY"))
}

/// What is wrong with the object itself, whatever site meets it.
fn fault(value: &ValueRef) -> Option<Kind> {
    let root = &value.shape.as_ref()?.root;
    let is_widened = value.origin.as_ref().is_some_and(|origin| origin.change == Change::Widened);
    let has_wide_element = value.origin.as_ref().is_some_and(|origin| origin.element.is_some());
    match &*root.elements_kind {
        _ if root.is_dictionary => Some(Kind::Dictionary),
        "DICTIONARY_ELEMENTS" if root.is_extensible => Some(Kind::Sparse),
        _ if root.class != "Array" => None,
        _ if is_holey(value) && !(is_widened && has_wide_element) => Some(Kind::Holey),
        _ => is_widened.then_some(Kind::Widened),
    }
}

/// Whether the fault is what sets an array apart from the other kinds that came to the same site. An array of objects has
/// not been widened by mistake, and a hole is nothing new among holey arrays.
fn stands_out<'a>(fault: Kind, mut others: impl Iterator<Item = &'a ShapeLayout>) -> bool {
    let holds_numbers = |kind: &str| kind.contains("SMI") || kind.contains("DOUBLE");
    match fault {
        Kind::Widened => others.any(|other| holds_numbers(&other.root.elements_kind)),
        Kind::Holey => others.any(|other| other.root.elements_kind.starts_with("PACKED")),
        _ => true,
    }
}

impl<'a> Ledger<'a> {
    fn open(&mut self, kind: Kind, function: &'a FunctionRef, location: Option<&'a Location>) -> usize {
        self.open_as((kind, place(location)), function, location)
    }

    fn open_as(&mut self, cause: (Kind, Place), function: &'a FunctionRef, location: Option<&'a Location>) -> usize {
        let index = *self.by_cause.entry(cause).or_insert(self.findings.len());
        if index == self.findings.len() {
            self.findings.push(Finding {
                kind: cause.0,
                function,
                location,
                culprit: None,
                incidents: Vec::new(),
                sites: Vec::new(),
                caches: Vec::new(),
                costs: Vec::new(),
                deopt_milliseconds: 0.0,
                milliseconds: 0.0,
                share: None,
                measured: None,
                event: None,
            });
        }
        index
    }

    /// Opens a finding at the statement that made the object slow.
    fn blame(&mut self, kind: Kind, culprit: &'a ValueRef, function: &'a FunctionRef, site: &'a Location) -> usize {
        let index = self.open(kind, function, Some(culprit.origin.as_ref().map_or(site, |origin| &origin.location)));
        self.findings[index].culprit.get_or_insert(culprit);
        if kind == Kind::Widened {
            self.widened_in.entry(home(function)).or_insert(index);
        }
        index
    }

    /// Sites that have met the same shape have met the same family of objects. So have those whose shapes were made by
    /// the same statement, and the stores in the function that builds them.
    fn family(&mut self, shapes: &[&events::ShapeRef], function: &'a FunctionRef, site: &'a Location) -> usize {
        let name = |shape: &&events::ShapeRef| match &shape.created_at {
            Some(location) if !shape.description.contains("_ELEMENTS") => place(Some(location)),
            _ => (0, shape.id),
        };
        let known = shapes.iter().find_map(|shape| self.by_shape.get(&name(shape)).copied());
        let own = self.caches.iter().filter(|cache| cache.function.location == function.location);
        let builds =
            || own.filter(|it| !it.kind.contains("Load")).find_map(|it| self.by_shape.get(&place(Some(&it.location))));
        let is_store = self.caches.iter().any(|cache| cache.location == *site && !cache.kind.contains("Load"));
        let known = known.or_else(|| is_store.then(builds).flatten().copied());
        let index = known.unwrap_or_else(|| self.open(Kind::ManyShapes, function, Some(site)));
        shapes.iter().for_each(|shape| _ = self.by_shape.entry(name(shape)).or_insert(index));
        index
    }

    fn add_site(&mut self, site: &'a SiteProfile, function: &'a FunctionRef) {
        let (here, at) = (place(Some(&site.location)), Some(&site.location));
        let faulty =
            |kinds: &[Kind]| values(site).find_map(|it| Some((fault(it).filter(|it| kinds.contains(it))?, it)));
        let is_any = site.states.last().is_some_and(|state| state.1 == "Any");
        let widened = self.widened_in.get(&home(function)).copied().filter(|_| is_any);
        let mut greatest: Option<(usize, f64)> = None;
        for &cost in &site.costs {
            let culprit = match cost.path {
                SlowPath::Dictionary | SlowPath::ManyKeys => faulty(&[Kind::Dictionary]),
                SlowPath::SparseElements => faulty(&[Kind::Sparse]),
                SlowPath::HoleyElements => values(site).find(|it| is_holey(it)).map(|value| (Kind::Holey, value)),
                SlowPath::WidenedElements => faulty(&[Kind::Widened]),
                SlowPath::Polymorphic => [Kind::Dictionary, Kind::Sparse, Kind::Widened, Kind::Holey]
                    .into_iter()
                    .filter(|&kind| stands_out(kind, values(site).filter_map(|value| value.shape.as_deref())))
                    .find_map(|kind| faulty(&[kind])),
                _ => None,
            };
            let same_site = self.by_site.get(&here).copied();
            let index = match (cost.path, culprit) {
                (_, Some((kind, value))) => self.blame(kind, value, function, &site.location),
                (SlowPath::Polymorphic | SlowPath::Megamorphic, _) => {
                    let shapes: Vec<_> = values(site).filter_map(|it| Some(&it.shape.as_ref()?.shape)).collect();
                    self.family(&shapes, function, &site.location)
                }
                (SlowPath::Dictionary, _) => self.open(Kind::Dictionary, function, at),
                (SlowPath::SparseElements, _) => self.open(Kind::Sparse, function, at),
                (SlowPath::HoleyElements, _) => self.open(Kind::Holey, function, at),
                (SlowPath::WidenedElements, _) => self.open(Kind::Widened, function, at),
                (SlowPath::ManyKeys, _) => self.open_as((Kind::ManyKeys, home(function)), function, at),
                (SlowPath::MissingElement, _) => self.open_as((Kind::MissingElement, home(function)), function, at),
                (SlowPath::ManyTargets, _) => same_site.unwrap_or_else(|| self.open(Kind::ManyTargets, function, at)),
                _ if let Some(index) = widened => index,
                (SlowPath::MixedTypes, _) => self.open_as((Kind::MixedTypes, home(function)), function, at),
                _ if site.name == "DeleteProperty" => self.open(Kind::Dictionary, function, at),
                _ if let Some((index, _)) = greatest.filter(|it| it.1 > 0.0 && site.kind != SiteKind::Call) => index,
                _ if let Some(topic) = builtins::topic(site) => {
                    self.open_as((Kind::Runtime, (topic, home(function).1)), function, at)
                }
                (SlowPath::Runtime, _) if site.kind != SiteKind::Other => self.open(Kind::Runtime, function, at),
                // The collector serves the whole program, so all that it allocates is one finding.
                _ => match self.by_cause.get(&(Kind::Runtime, here)) {
                    Some(&index) => index,
                    None => self.open_as((Kind::Allocation, (0, 0)), function, at),
                },
            };
            greatest = greatest.filter(|it| it.1 >= cost.milliseconds).or(Some((index, cost.milliseconds)));
            self.findings[index].add(site, cost, function);
        }
        let is_plain = |index: &usize| matches!(self.findings[*index].kind, Kind::Runtime | Kind::Allocation);
        if let Some(index) = greatest.map(|it| it.0).filter(|index| !is_plain(index)) {
            self.by_site.entry(here).or_insert(index);
        }
    }

    fn add_cache(&mut self, cache: &'a Cache) {
        let (here, at, function) = (place(Some(&cache.location)), Some(&cache.location), &cache.function);
        let is_dictionary = cache.entries.iter().any(|(shape, _)| shape.description.contains("{dictionary mode}"));
        let uses_table = is_dictionary && cache.entries.iter().any(|entry| entry.1 != "element");
        if cache.state != CacheState::Megamorphic && !uses_table {
            return;
        }
        let has_shape =
            |value: &ValueRef| value.shape.iter().any(|it| cache.entries.iter().any(|entry| entry.0.id == it.shape.id));
        let same_table =
            self.findings.iter().position(|it| it.kind == Kind::Dictionary && it.culprit.is_some_and(has_shape));
        let index = match self.by_site.get(&here) {
            Some(&index) => index,
            None if let Some(index) = same_table.filter(|_| uses_table) => index,
            None if uses_table => self.open_as((Kind::Dictionary, home(function)), function, at),
            None if cache.has_many_keys => self.open_as((Kind::ManyKeys, home(function)), function, at),
            None => self.family(&cache.entries.iter().map(|it| &it.0).collect::<Vec<_>>(), function, &cache.location),
        };
        self.by_site.insert(here, index);
        self.findings[index].caches.push(cache);
        self.findings[index].event.get_or_insert(cache.event);
    }

    /// The finding of which this deopt is a symptom.
    fn known_cause(&mut self, incident: &'a Incident) -> Option<usize> {
        let (function, site) = (&incident.code.function, incident.event.location()?);
        let here = place(Some(site));
        let at_widening = [Kind::Widened, Kind::Holey].iter().find_map(|&it| self.by_cause.get(&(it, here)).copied());
        let Some(guard) = incident.guard() else { return at_widening.filter(|_| !incident.is_cold()) };
        let arrived = &guard.arrived;
        let is_new = |kind: &Kind| guard.wanted == Wanted::Shape && stands_out(*kind, guard.shapes.iter());
        if let Some(kind) = fault(arrived).filter(is_new) {
            return Some(self.blame(kind, arrived, function, site));
        }
        let is_from_array = guard.wanted == Wanted::Type && arrived.ty != ValueType::Undefined;
        let from_array = self.widened_in.get(&home(function)).copied().filter(|&index| {
            let element = self.findings[index].culprit.and_then(|it| it.origin.as_ref()?.element.as_ref());
            is_from_array && element.is_some_and(|element| element.ends_with(&format!("= {}", arrived.text)))
        });
        let is_symptom = |index: &usize| match self.findings[*index].kind {
            Kind::ManyShapes => self.findings[*index].is_megamorphic(),
            Kind::Holey | Kind::Widened => guard.wanted == Wanted::Type,
            Kind::MissingElement => guard.wanted != Wanted::Shape,
            _ => {
                self.findings[*index].costs.iter().any(|cost| cost.count >= 100)
                    || !self.findings[*index].caches.is_empty()
            }
        };
        let is_miss = matches!(guard.wanted, Wanted::Index | Wanted::Element);
        let missing = self.findings.iter().position(|it| {
            is_miss && it.kind == Kind::MissingElement && it.sites.iter().any(|known| known.location == *site)
        });
        missing.or(at_widening).or(from_array).or(self.by_site.get(&here).copied().filter(is_symptom))
    }

    fn add_function(&mut self, measured: &'a FunctionProfile, sites: &'a [SiteProfile]) {
        let (function, [interpreted, baseline, optimized]) = (&measured.function, measured.operations);
        let at = function.location.as_ref();
        let own = || sites.iter().filter(|site| site.function == function.id);
        let is_too_large = self.by_cause.contains_key(&(Kind::TooLarge, home(function)));
        let slow: f64 = own().flat_map(|site| &site.costs).map(|cost| cost.milliseconds).sum();
        let plain = measured.milliseconds - slow - measured.unoptimized_milliseconds - measured.compile_milliseconds;
        let is_never_optimized = measured.compilations == 0 && interpreted + baseline > optimized;
        let each = measured.compile_milliseconds / f64::from(measured.compilations.max(1));
        let candidates = [
            (is_too_large, Kind::TooLarge, measured.unoptimized_milliseconds),
            (!is_too_large && is_never_optimized, Kind::NeverOptimized, measured.unoptimized_milliseconds),
            (each >= 10.0, Kind::CostlyCompile, measured.compile_milliseconds),
            (plain >= 1.0, Kind::PlainWork, plain),
        ];
        for (_, kind, milliseconds) in candidates.into_iter().filter(|candidate| candidate.0) {
            // A loop and the callback that it inlines are one piece of work, which its busiest function stands for.
            let cause = (kind, if kind == Kind::PlainWork { (0, 0) } else { home(function) });
            let index = self.open_as(cause, function, at);
            let finding = &mut self.findings[index];
            (finding.milliseconds, finding.share) = (finding.milliseconds + milliseconds, Some(0.0));
        }
    }
}
