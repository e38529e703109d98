//! A finding's headline, why it is slow, and what to do.

use super::analysis::Incident;
use super::phrase::{code, sentence};
use super::{Finding, Kind, builtins};
use crate::text::{Locale, Text, advice, findings as words};
use events::{Change, Event, Fact, Guard, ShapeLayout, SiteKind, Teacher, ValueType, Wanted};

/// The headline is a [phrase](super::phrase).
pub struct Summary {
    pub headline: String,
    /// The engine's own word for it, as the log or V8 has it.
    pub term: String,
    pub why: Text,
    pub fix: Option<Text>,
}

pub fn summarize(finding: &Finding, locale: Locale) -> Summary {
    let (incident, site) = (finding.incidents.first(), finding.sites.first());
    let reason = incident.map_or("", |incident| &incident.reason);
    let root = finding.culprit.and_then(|culprit| Some(&culprit.shape.as_ref()?.root));
    let elements = root.map_or("", |root| &root.elements_kind);
    let mut subject = String::new();
    let (headline, term, (why, fix)) = match finding.kind {
        Kind::FailedGuard => (words::DEOPTIMIZED, reason, failed_guard(incident.and_then(|it| it.guard()))),
        Kind::ColdPath => (words::DEOPTIMIZED, "", (advice::COLD, advice::COLD)),
        Kind::BrokenAssumption => (words::INVALIDATED, reason.trim_start_matches("dependent "), broken(incident)),
        Kind::DeoptLoop => (words::DEOPT_LOOP, "deopt loop", (advice::DEOPT_LOOP, advice::DEOPT_LOOP_FIX)),
        Kind::TooLarge => (words::TOO_LARGE, "", (advice::TOO_LARGE, advice::SPLIT_FIX)),
        Kind::NeverOptimized => (words::NEVER_OPTIMIZED, "", (advice::NEVER_OPTIMIZED, advice::NEVER_OPTIMIZED_FIX)),
        Kind::CostlyCompile => (words::COSTLY_COMPILE, "", (advice::COSTLY_COMPILE, advice::SPLIT_FIX)),
        Kind::ManyShapes => {
            let (headline, fix) = variety(&layouts(finding));
            let (term, why) = match finding.is_megamorphic() {
                true => ("megamorphic", advice::MEGAMORPHIC),
                false => ("polymorphic", advice::POLYMORPHIC),
            };
            (headline, term, (why, fix))
        }
        Kind::ManyKeys => (words::MANY_KEYS, "megamorphic", (advice::MANY_KEYS, advice::MANY_KEYS_FIX)),
        Kind::Dictionary => {
            let change = finding.culprit.and_then(|culprit| Some(culprit.origin.as_ref()?.change));
            let deletes = finding.sites.iter().any(|site| site.name == "DeleteProperty");
            let is_table = site.is_some_and(|site| site.name.contains("Keyed") || site.name == "TestIn");
            let (headline, fix) = match change {
                _ if is_table => (words::TABLE, advice::TABLE_FIX),
                Some(Change::Deleted) => (words::DELETE, advice::DELETE_FIX),
                None if deletes => (words::DELETE_IN, advice::DELETE_FIX),
                Some(Change::GainedAccessor) => (words::DICTIONARY, advice::ACCESSOR_FIX),
                Some(_) => (words::DICTIONARY, advice::LITERAL_FIX),
                None => (words::DICTIONARY, advice::DELETE_FIX),
            };
            (headline, "dictionary", (advice::DICTIONARY, fix))
        }
        Kind::Widened => (words::WIDENED, elements, (advice::WIDENED, advice::WIDENED_FIX)),
        Kind::Holey => (words::HOLEY, elements, (advice::HOLEY, advice::HOLEY_FIX)),
        Kind::Sparse => (words::SPARSE, "DICTIONARY_ELEMENTS", (advice::SPARSE, advice::SPARSE_FIX)),
        Kind::MissingElement => (words::MISSING, "out of bounds", (advice::MISSING, advice::MISSING_FIX)),
        Kind::MixedTypes => (words::MIXED_TYPES, "Any", (advice::MIXED_TYPES, advice::MIXED_TYPES_FIX)),
        Kind::ManyTargets => (words::MANY_TARGETS, "megamorphic call", (advice::MANY_TARGETS, advice::TARGET_FIX)),
        Kind::Runtime => {
            let site = site.expect("time in the runtime is a site's");
            let advice = builtins::advice(site);
            let is_named = site.kind == SiteKind::Call && !site.subject().is_empty();
            let name = advice.name.or((!is_named).then_some(words::THE_RUNTIME));
            subject = name.map_or_else(|| code(site.subject()), |name| locale.say(name, &[]));
            (words::RUNTIME, "", (advice.why, advice.fix))
        }
        Kind::Allocation => (words::ALLOCATION, "", (advice::ALLOCATION, advice::ALLOCATION_FIX)),
        Kind::PlainWork => (words::PLAIN_WORK, "", (advice::PLAIN_WORK, advice::PLAIN_WORK_FIX)),
    };
    let headline = sentence(locale.say(headline, &[&locale.function(finding.function), &subject]));
    Summary { headline, term: term.into(), why, fix: (finding.kind != Kind::ColdPath).then_some(fix) }
}

fn failed_guard(guard: Option<&Guard>) -> (Text, Text) {
    let Some(guard) = guard else { return (advice::OTHER_GUARD, advice::SAME_TYPES_FIX) };
    let is_array = |layout: &ShapeLayout| layout.root.class.ends_with("Array");
    match (guard.wanted, guard.learned_from) {
        (_, Teacher::Field) => (advice::FIELD_GUARD, advice::FIELD_FIX),
        (_, Teacher::Elements) => (advice::ELEMENTS_GUARD, advice::WIDENED_FIX),
        (_, Teacher::Variable) => (advice::VARIABLE_GUARD, advice::VARIABLE_FIX),
        (Wanted::Shape, _) if guard.arrived.shape.is_none() => (advice::TYPE_GUARD, advice::SAME_TYPES_FIX),
        (Wanted::Shape, _) if guard.shapes.iter().all(is_array) => (advice::ARRAY_GUARD, advice::ONE_KIND_FIX),
        (Wanted::Shape, _) => {
            let layouts: Vec<_> = guard.shapes.iter().chain(guard.arrived.shape.as_deref()).map(|it| (it, 0)).collect();
            (advice::SHAPE_GUARD, variety(&layouts).1)
        }
        (Wanted::SmiResult, _) => (advice::OVERFLOW, advice::OVERFLOW_FIX),
        (Wanted::Index | Wanted::Element, _) => (advice::BOUNDS_GUARD, advice::MISSING_FIX),
        (Wanted::Value | Wanted::Closure, Teacher::Call) => (advice::TARGET_GUARD, advice::TARGET_FIX),
        (Wanted::Value | Wanted::Closure, _) => (advice::MANY_KEYS, advice::MANY_KEYS_FIX),
        (Wanted::Type, _) if guard.arrived.ty == ValueType::Undefined => (advice::TYPE_GUARD, advice::UNDEFINED_FIX),
        (Wanted::Type, _) => (advice::TYPE_GUARD, advice::SAME_TYPES_FIX),
    }
}

fn broken(incident: Option<&&Incident>) -> (Text, Text) {
    let Some(Event::CodeInvalidated { assumption: Some(assumed), .. }) = incident.map(|it| &it.event) else {
        return (advice::DISCARDED, advice::SETUP_FIX);
    };
    let fix = match assumed.fact {
        Fact::FieldRepresentation | Fact::FieldShape | Fact::CurrentShape => advice::FIELD_FIX,
        Fact::FieldConstant | Fact::Variable => advice::ONCE_FIX,
        Fact::StableShape => advice::OPTIONAL_FIX,
        Fact::LiteralElementsKind => advice::WIDENED_FIX,
        _ => advice::SETUP_FIX,
    };
    (advice::ASSUMPTION, fix)
}

/// The shapes that the finding's sites have met, each with its count at the busiest.
pub(super) fn layouts<'a>(finding: &Finding<'a>) -> Vec<(&'a ShapeLayout, u64)> {
    let widest = finding.sites.iter().take(1).flat_map(|site| &site.seen);
    widest.filter_map(|seen| Some((seen.value.as_ref()?.shape.as_deref()?, seen.count))).collect()
}

/// What most often tells these shapes apart: a headline that says so, and the fix.
pub(super) fn variety(layouts: &[(&ShapeLayout, u64)]) -> (Text, Text) {
    let kinds = [
        (words::MANY_SHAPES, advice::OPTIONAL_FIX),
        (words::MANY_ORDERS, advice::ORDER_FIX),
        (words::MANY_PROTOTYPES, advice::PROTOTYPE_FIX),
        (words::MANY_CLASSES, advice::CLASSES_FIX),
        (words::MANY_ARRAYS, advice::ONE_KIND_FIX),
        (words::MANY_SHAPES, advice::ONE_MAKER_FIX),
    ];
    let mut votes = [0; 6];
    for pair in layouts.windows(2) {
        let (a, b) = (pair[0].0, pair[1].0);
        let has = |layout: &ShapeLayout, name| layout.fields.iter().any(|field| &field.name == name);
        let same_names = a.fields.len() == b.fields.len() && a.fields.iter().all(|field| has(b, &field.name));
        let same_order = a.fields.iter().map(|it| &it.name).eq(b.fields.iter().map(|it| &it.name));
        votes[match () {
            () if a.root.class.ends_with("Array") && b.root.class.ends_with("Array") => 4,
            () if a.root.class != b.root.class => 3,
            () if a.root.prototype != b.root.prototype => 2,
            () if same_order => 5,
            () if same_names => 1,
            () => 0,
        }] += 1;
    }
    kinds[(0..votes.len()).rev().max_by_key(|&kind| votes[kind]).unwrap_or_default()]
}
