//! A finding in plain words: what was assumed, what arrived, which line caused it, what it costs and what to do.

use super::analysis::Incident;
use super::phrase::{code, count, percent, plain, sentence};
use super::{Finding, Kind, builtins, cause};
use crate::text::{Locale, Text, advice, findings as words};
use events::{
    Change, Event, Fact, FrameRef, Guard, Location, ShapeLayout, SiteKind, SiteProfile, SlowPath, Teacher, ValueType,
    Wanted,
};

/// Of shapes, sites or deopts.
const MOST_LINES: usize = 6;

/// All strings but `term` are [phrases](super::phrase).
pub struct Summary {
    pub headline: String,
    /// The engine's own word for it, as the log or V8 has it.
    pub term: String,
    pub why: Text,
    pub fix: Option<Text>,
}

pub struct Row {
    pub label: Text,
    pub lines: Vec<Line>,
}

pub struct Line {
    pub phrase: String,
    pub location: Option<Location>,
}

fn line(phrase: String, location: Option<&Location>) -> Line {
    Line { phrase, location: location.cloned() }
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
fn layouts<'a>(finding: &Finding<'a>) -> Vec<(&'a ShapeLayout, u64)> {
    let widest = finding.sites.iter().take(1).flat_map(|site| &site.seen);
    widest.filter_map(|seen| Some((seen.value.as_ref()?.shape.as_deref()?, seen.count))).collect()
}

/// What most often tells these shapes apart: a headline that says so, and the fix.
fn variety(layouts: &[(&ShapeLayout, u64)]) -> (Text, Text) {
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

/// Names the properties that some objects of one class have and others lack.
fn optional_properties(layouts: &[(&ShapeLayout, u64)], locale: Locale) -> Option<String> {
    let mut names: Vec<&str> = Vec::new();
    for field in layouts.iter().flat_map(|it| &it.0.fields).take(400) {
        let is_shared = layouts.iter().all(|it| it.0.fields.iter().any(|other| other.name == field.name));
        names.extend((!is_shared && !names.contains(&&*field.name)).then_some(&*field.name));
    }
    let applies = !names.is_empty() && variety(layouts).1 == advice::OPTIONAL_FIX;
    applies.then(|| locale.say(words::ONLY_SOME, &[&code(&names.join(", "))]))
}

/// `source` gives the text of a location's line.
pub fn rows(finding: &Finding, locale: Locale, source: &dyn Fn(&Location) -> Option<String>) -> Vec<Row> {
    let quote = |location: &Location| source(location).map(|text| code(&text)).unwrap_or_default();
    let mut rows = Vec::new();
    let mut add = |label, mut lines: Vec<Line>| {
        if lines.len() > MOST_LINES {
            let more = count((lines.len() - MOST_LINES + 1) as u64);
            lines.truncate(MOST_LINES - 1);
            lines.push(line(locale.say(words::AND_MORE, &[&more]), None));
        }
        rows.extend((!lines.is_empty()).then_some(Row { label, lines }));
    };

    let incident = finding.incidents.iter().find(|it| it.guard().is_some_and(|guard| guard.wanted == Wanted::Shape));
    let incident = incident.or(finding.incidents.first()).filter(|_| finding.kind != Kind::DeoptLoop);
    let guard = incident.and_then(|incident| incident.guard());
    let culprit = finding.culprit.or(guard.map(|guard| &guard.arrived).filter(|_| finding.kind == Kind::FailedGuard));
    if let Some((value, origin)) = culprit.and_then(|value| Some((value, value.origin.as_ref()?))) {
        let what = line(cause::origin(value, origin, locale), None);
        add(words::CAUSE, vec![line(quote(&origin.location), Some(&origin.location)), what]);
    } else if let Some(caller) = incident.filter(|_| finding.kind == Kind::FailedGuard).and_then(|it| it.deopt()) {
        let calls = caller.stack.iter().skip(1).chain(&caller.called_from);
        add(words::CALLED_FROM, calls.map(|call| line(quote(call), Some(call))).collect());
    }
    if let Some(incident) = incident.filter(|_| finding.kind != Kind::ManyShapes) {
        details(&incident.event, locale, &quote).into_iter().for_each(|row| add(row.label, row.lines));
    }
    if finding.kind == Kind::ManyShapes {
        add(
            words::CAUSE,
            optional_properties(&layouts(finding), locale).into_iter().map(|it| line(it, None)).collect(),
        );
    }
    if finding.kind == Kind::DeoptLoop {
        add(words::DEOPTS, finding.incidents.iter().map(|incident| brief(incident, locale)).collect());
    }
    if let Some(site) = finding.sites.first().filter(|_| finding.culprit.is_none()) {
        let label = if finding.kind == Kind::ManyShapes { words::SHAPES } else { words::SEEN };
        if matches!(finding.kind, Kind::ManyShapes | Kind::MixedTypes | Kind::ManyTargets) {
            add(label, seen(site, locale));
        }
    } else if let Some(cache) = finding.caches.first().filter(|_| finding.kind == Kind::ManyShapes) {
        let shape = |shape: &events::ShapeRef| line(code(&shape.description), shape.created_at.as_ref());
        add(words::SHAPES, cache.entries.iter().map(|entry| shape(&entry.0)).collect());
    }

    let mut places: Vec<&Location> = Vec::new();
    let sites = finding.sites.iter().map(|site| &site.location);
    for location in sites.chain(finding.caches.iter().map(|cache| &cache.location)).take(200) {
        places.extend((!places.iter().any(|known| known.line == location.line)).then_some(location));
    }
    let quoted = |(index, location): (usize, &Location)| {
        line(if index < MOST_LINES { quote(location) } else { String::new() }, Some(location))
    };
    add(words::SLOW_AT, places.into_iter().enumerate().map(quoted).collect());
    add(words::COST, costs(finding, locale).into_iter().map(|phrase| line(phrase, None)).collect());
    rows
}

/// What one deopt expected, and what it met.
pub fn details(event: &Event, locale: Locale, quote: &dyn Fn(&Location) -> String) -> Vec<Row> {
    let row = |label, lines| Row { label, lines };
    let at = event.location();
    if let Event::CodeInvalidated { assumption, .. } = event {
        let assumed = assumption.iter().map(|it| line(cause::assumed(it, locale), it.learned_at.as_ref()));
        let now = assumption.iter().flat_map(|it| &it.now).map(|now| line(locale.say(words::NOW, &[&code(now)]), None));
        let statement = at.map(|at| line(quote(at), Some(at)));
        return vec![
            row(words::ASSUMED, assumed.collect()),
            row(words::CAUSE, statement.into_iter().chain(now).collect()),
        ];
    }
    let Event::Deoptimized(events::Deopt { guard: Some(guard), .. }) = event else { return Vec::new() };
    let learned = line(locale.say(cause::teacher(guard.learned_from), &[]), guard.learned_at.as_ref());
    let differences = cause::differences(guard, locale).into_iter().map(|phrase| line(phrase, None));
    vec![
        row(words::EXPECTED, vec![line(cause::expected(guard, locale), None), learned]),
        row(words::GOT, std::iter::once(line(cause::arrived(guard, locale), at)).chain(differences).collect()),
    ]
}

fn brief(incident: &Incident, locale: Locale) -> Line {
    let what = match (&incident.event, incident.guard()) {
        (_, Some(guard)) => {
            locale.say(words::INSTEAD, &[&cause::expected(guard, locale), &cause::arrived(guard, locale)])
        }
        (Event::CodeInvalidated { assumption: Some(assumed), .. }, _) => {
            locale.say(words::HAD_ASSUMED, &[&cause::assumed(assumed, locale)])
        }
        _ => plain(&incident.reason),
    };
    line(if incident.count > 1 { format!("{what} ×{}", incident.count) } else { what }, incident.event.location())
}

/// One of the things that a site has met, as code.
pub fn seen_label(seen: &events::Seen, locale: Locale) -> String {
    match &seen.value {
        Some(value) if let Some(layout) = &value.shape => layout.shape.description.clone(),
        Some(value) if value.ty != ValueType::Function => format!("{:?}", value.ty),
        Some(value) if value.text.is_empty() => crate::text::ANONYMOUS.get(locale).into(),
        Some(value) => value.text.clone(),
        None if seen.types.is_empty() => words::UNSEEN.get(locale).into(),
        None => seen.types.iter().map(|ty| format!("{ty:?}")).collect::<Vec<_>>().join(", "),
    }
}

fn seen(site: &SiteProfile, locale: Locale) -> Vec<Line> {
    let shown = site.seen.iter().filter(|seen| seen.value.is_some() || !seen.types.is_empty()).take(MOST_LINES - 1);
    let entry = |seen: &events::Seen| {
        let origin = seen.value.as_ref().and_then(|value| Some(&value.origin.as_ref()?.location));
        line(format!("{} {}", code(&seen_label(seen, locale)), percent(seen.count as f64 / site.count as f64)), origin)
    };
    let mut lines: Vec<_> = shown.map(entry).collect();
    lines.extend(more_seen(site, lines.len(), locale).map(|phrase| line(phrase, None)));
    lines
}

/// Says how many more things the site has met than those shown.
pub fn more_seen(site: &SiteProfile, shown: usize, locale: Locale) -> Option<String> {
    let more = u64::from(site.distinct).checked_sub(shown as u64).filter(|&more| more > 0)?;
    // The profiler stops telling them apart at some point.
    let text = if site.distinct >= 256 { words::AND_HUNDREDS } else { words::AND_MORE };
    Some(locale.say(text, &[&count(more)]))
}

fn costs(finding: &Finding, locale: Locale) -> Vec<String> {
    let (Some(_), mut parts) = (finding.share, Vec::new()) else { return Vec::new() };
    let mut part = |text, number: u64, milliseconds: f64| {
        if milliseconds >= finding.milliseconds / 20.0 {
            let phrase = format!("{} ≈ {}", locale.say(text, &[&count(number)]), locale.duration(milliseconds));
            let at = parts.iter().filter(|known: &&(f64, String)| known.0 >= milliseconds).count();
            parts.insert(at, (milliseconds, phrase));
        }
    };
    for cost in &finding.costs {
        let text = match cost.path {
            SlowPath::Polymorphic => words::POLYMORPHIC_COUNT,
            SlowPath::Megamorphic | SlowPath::ManyKeys => words::MEGAMORPHIC_COUNT,
            SlowPath::Dictionary | SlowPath::SparseElements => words::DICTIONARY_COUNT,
            SlowPath::HoleyElements => words::HOLEY_COUNT,
            SlowPath::WidenedElements => words::WIDENED_COUNT,
            SlowPath::MissingElement => words::MISSING_COUNT,
            SlowPath::MixedTypes => words::MIXED_COUNT,
            SlowPath::ManyTargets => words::TARGETS_COUNT,
            SlowPath::Runtime => words::RUNTIME_COUNT,
            SlowPath::Allocation => words::ALLOCATION_COUNT,
        };
        part(
            text,
            if cost.path == SlowPath::Allocation { cost.count.div_ceil(1024) } else { cost.count },
            cost.milliseconds,
        );
    }
    if finding.deopts() > 0 {
        let text = if finding.deopts() == 1 { words::ONE_DEOPT } else { words::DEOPT_COUNT };
        part(text, finding.deopts().into(), finding.deopt_milliseconds);
    }
    if let Some(measured) = finding.measured {
        let [interpreted, baseline, _] = measured.operations;
        match finding.kind {
            Kind::TooLarge | Kind::NeverOptimized => {
                part(words::UNOPTIMIZED_COUNT, interpreted + baseline, finding.milliseconds)
            }
            Kind::CostlyCompile => part(words::COMPILE_COUNT, measured.compilations.into(), finding.milliseconds),
            Kind::PlainWork if measured.loop_turns > measured.calls => {
                part(words::TURN_COUNT, measured.loop_turns, finding.milliseconds)
            }
            Kind::PlainWork => part(words::CALL_COUNT, measured.calls, finding.milliseconds),
            _ => {}
        }
    }
    parts.into_iter().map(|part| part.1).collect()
}

/// The frames that the finding's first deopt rebuilt.
pub fn frames<'a>(finding: &Finding<'a>) -> &'a [FrameRef] {
    finding.incidents.iter().find_map(|incident| incident.deopt()).map_or(&[], |deopt| &deopt.frames)
}

/// The line that a location is on, or in a long line the part from there on.
pub fn source_line(source: &str, location: &Location) -> Option<String> {
    const LONGEST: usize = 72;
    let line = source.split('\n').nth(location.line.checked_sub(1)? as usize)?;
    let start =
        if line.trim().chars().nth(LONGEST).is_some() { (location.column as usize).saturating_sub(25) } else { 0 };
    let mut rest = line.chars().skip(start);
    let part: String = rest.by_ref().skip_while(|it| it.is_whitespace()).take(LONGEST).collect();
    let is_cut = line.chars().take(start).any(|it| !it.is_whitespace());
    let ellipsis = |is_needed| if is_needed { "…" } else { "" };
    Some([ellipsis(is_cut), part.trim_end(), ellipsis(rest.any(|it| !it.is_whitespace()))].concat())
}
