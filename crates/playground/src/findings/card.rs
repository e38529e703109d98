//! A finding's evidence: what was assumed, what arrived, which line caused it and what it costs.

use super::analysis::Incident;
use super::phrase::{code, count, percent, plain};
use super::summary::{layouts, variety};
use super::{Finding, Kind, cause};
use crate::text::{Locale, Text, advice, findings as words};
use events::{Event, FrameRef, Location, ShapeLayout, SiteProfile, SlowPath, ValueType, Wanted};

/// Of shapes, sites or deopts.
const MOST_LINES: usize = 6;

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
    let origin = culprit.and_then(|value| Some((value, value.origin.as_ref()?)));
    if let Some((value, origin)) = origin {
        let what = line(cause::origin(value, origin, locale), None);
        add(words::CAUSE, vec![line(quote(&origin.location), Some(&origin.location)), what]);
    }
    if let Some(incident) = incident.filter(|_| finding.kind != Kind::ManyShapes) {
        for mut row in details(&incident.event, locale, &quote) {
            // The card's heading has that position already.
            row.lines.iter_mut().for_each(|line| _ = line.location.take_if(|it| Some(&*it) == finding.location));
            add(row.label, row.lines);
        }
    }
    let deopt = incident.filter(|_| finding.kind == Kind::FailedGuard && origin.is_none()).and_then(|it| it.deopt());
    let calls = deopt.iter().flat_map(|deopt| deopt.stack.iter().skip(1).chain(&deopt.called_from));
    add(words::CALLED_FROM, calls.map(|call| line(quote(call), Some(call))).collect());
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
    let weight = |site: &SiteProfile| site.costs.iter().map(|cost| cost.milliseconds).sum::<f64>();
    let least = finding.sites.first().map_or(0.0, |site| weight(site) / 50.0);
    let sites = finding.sites.iter().filter(|site| weight(site) >= least).map(|site| &site.location);
    let caches = finding.caches.iter().filter(|_| finding.sites.is_empty()).map(|cache| &cache.location);
    for location in sites.chain(caches).take(200) {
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
            let phrase = format!("{} {}", locale.say(text, &[&count(number)]), locale.duration(milliseconds));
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
