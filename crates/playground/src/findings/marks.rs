//! What the editor draws on the source. The other side is `Mark` in web/page/marks.ts.

use super::analysis::{Cache, Function};
use super::card::{more_seen, seen_label};
use super::phrase::{count, percent, sentence, unmarked};
use super::summary::summarize;
use super::{Analysis, Kind, cause, gather, is_top_level};
use crate::text::{Locale, Text, findings as words};
use events::{CacheState, FunctionProfile, Location, Profile, SiteKind, SiteProfile};
use serde::Serialize;
use std::collections::HashMap;

/// More notes would only hide the source.
const MOST_NOTES: usize = 300;
/// The editor takes all marks again whenever one changes.
const MOST_HOVERS: usize = 2_000;
/// An interpreted function gets a note if it takes this share of a run of some length.
const NOTED_SHARE: f64 = 0.05;

#[derive(Default, Serialize)]
struct Mark {
    start: u32,
    end: u32,
    kind: &'static str,
    /// Stands at the end of the line, unless it is empty.
    note: String,
    /// In percent of the run.
    heat: u32,
    /// These are shown on hover. A row is a label, a remark, a figure and the length of a bar in percent.
    title: String,
    state: String,
    text: String,
    rows: Vec<(String, String, String, u32)>,
}

/// What to mark: a whole run, or its state just after one event.
pub struct Moment<'a> {
    pub analysis: &'a Analysis,
    pub profile: Option<&'a Profile>,
    /// Unless it is the end of the run: before how many milestones a site must have met something for it to count.
    pub before: Option<u32>,
}

fn mark(location: &Location, kind: &'static str) -> Mark {
    Mark { start: location.start, end: location.end, kind, ..Mark::default() }
}

fn part(count: u64, total: u64) -> u32 {
    (count * 100).div_ceil(total.max(1)) as u32
}

pub fn to_json(Moment { analysis, profile, before }: Moment, file: &str, locale: Locale) -> String {
    let is_here = |location: &&Location| location.file == file;
    // Counts and costs are those of the whole run, so a moment in it has none.
    let totals = profile.filter(|_| before.is_none());
    let mut marks = Vec::new();
    if let Some((failure, at)) =
        analysis.failure.as_ref().and_then(|it| Some((it, it.location.as_ref().filter(is_here)?)))
    {
        let text: String = failure.text.lines().next().unwrap_or_default().chars().take(200).collect();
        marks.push(Mark { note: text.clone(), text, ..mark(at, "error") });
    }

    for finding in gather(analysis, totals).iter().filter(|it| it.kind != Kind::PlainWork).take(MOST_NOTES) {
        let summary = summarize(finding, locale);
        let headline = unmarked(&summary.headline);
        let kind = if finding.is_harmless() { "harmless" } else { "finding" };
        for incident in finding.incidents.iter().take(MOST_NOTES / 10) {
            let Some(at) = incident.event.location().filter(is_here) else { continue };
            let reason = if incident.is_cold() {
                words::WARM_UP.get(locale)
            } else {
                incident.reason.trim_start_matches("dependent ")
            };
            let note = if incident.count > 1 { format!("{reason} ×{}", incident.count) } else { reason.into() };
            let row = |label: Text, phrase: String| (label.get(locale).into(), unmarked(&phrase), String::new(), 0);
            let rows = incident.guard().map_or(Vec::new(), |guard| {
                vec![
                    row(words::EXPECTED, cause::expected(guard, locale)),
                    row(words::GOT, cause::arrived(guard, locale)),
                ]
            });
            let title =
                unmarked(&sentence(locale.say(words::DEOPTIMIZED, &[&locale.function(&incident.code.function)])));
            let kind = if incident.is_cold() { "harmless" } else { kind };
            marks.push(Mark { note, title, rows, ..mark(at, kind) });
        }
        let is_deopt = matches!(finding.kind, Kind::FailedGuard | Kind::ColdPath | Kind::BrokenAssumption);
        if let Some(at) =
            finding.location.filter(|at| is_here(at) && !is_deopt && (at.start > 0 || !is_top_level(finding.function)))
        {
            let note = match (&*summary.term, finding.share) {
                ("", Some(share)) => locale.say(words::OF_THE_RUN, &[&percent(share)]),
                (term, _) => term.into(),
            };
            let text = unmarked(&locale.say(summary.why, &[]));
            marks.push(Mark { note, title: headline, text, ..mark(at, kind) });
        }
    }

    for function in analysis.functions.iter().filter(|it| !is_top_level(&it.function)).take(MOST_HOVERS) {
        let Some(at) = function.function.location.as_ref().filter(is_here) else { continue };
        let measured = totals.and_then(|it| it.functions.iter().find(|it| it.function.location.as_ref() == Some(at)));
        marks.push(function_mark(function, at, measured.zip(totals), locale));
    }

    // A cache's events know its kind and its state at any moment. The profile knows how often it met each shape.
    let sites = profile.map_or(&[][..], |profile| &profile.sites);
    let mut measured = HashMap::new();
    for (index, site) in sites.iter().enumerate().filter(|(_, site)| is_here(&&site.location)) {
        if site.kind == SiteKind::Property {
            // `a.x += 1` has two caches in one place, and the load comes first.
            let twins = measured.entry((site.location.start, site.location.end)).or_insert([index; 2]);
            let is_earlier = site.bytecode_offset < sites[twins[0]].bytecode_offset;
            twins[usize::from(!is_earlier)] = index;
        } else if site.kind != SiteKind::Other {
            marks.extend(site_mark(site, before, locale));
        }
    }
    let caches = || analysis.caches.iter().filter(|cache| is_here(&&cache.location));
    let is_plain = |cache: &&Cache| cache.state == CacheState::Monomorphic;
    for cache in caches().filter(|it| !is_plain(it)).chain(caches().filter(is_plain)).take(MOST_HOVERS) {
        let twins = measured.get(&(cache.location.start, cache.location.end)).filter(|_| before.is_none());
        let site = twins.map(|twins| &sites[twins[usize::from(!cache.kind.contains("Load"))]]);
        marks.push(cache_mark(cache, site, locale));
    }
    serde_json::to_string(&marks).expect("marks are plain data")
}

fn function_mark(
    function: &Function,
    at: &Location,
    measured: Option<(&FunctionProfile, &Profile)>,
    locale: Locale,
) -> Mark {
    let is_inlined = measured.is_some_and(|(it, _)| function.versions == 0 && it.operations[2] > 0);
    let (kind, tier) = match (function.code.is_empty(), function.whole_versions) {
        (false, 0) => ("optimized", words::OPTIMIZED_IN_LOOP),
        (false, 1) => ("optimized", words::OPTIMIZED),
        (false, _) => ("optimized", words::OPTIMIZED_TIMES),
        _ if function.given_up.is_some() => ("cold", words::GIVEN_UP),
        _ if function.deopts > 0 => ("cold", words::NO_LONGER_OPTIMIZED),
        _ if is_inlined => ("optimized", words::INLINED),
        _ if function.versions > 0 => ("optimized", words::OPTIMIZED),
        _ if function.has_baseline_code => ("warm", words::BASELINE),
        _ => ("cold", words::INTERPRETED),
    };
    let state = locale.say(tier, &[&count(function.whole_versions.into())]);
    let mut mark = Mark { title: unmarked(&locale.function(&function.function)), ..mark(at, kind) };
    let mut is_noted = tier != words::INTERPRETED;
    mark.note.clone_from(&state);
    if let Some((measured, profile)) = measured {
        let (share, total) = (measured.milliseconds / profile.milliseconds, measured.operations.iter().sum());
        is_noted |= share >= NOTED_SHARE && measured.milliseconds >= 1.0;
        mark.heat = (share * 100.0).round() as u32;
        mark.note += &if mark.heat > 0 { format!(" · {}", percent(share)) } else { String::new() };
        mark.text = locale.say(words::HEAT, &[&percent(share), &count(measured.calls), &count(measured.loop_turns)]);
        let tiers =
            [words::IN_INTERPRETER, words::IN_BASELINE, words::IN_OPTIMIZED].into_iter().zip(measured.operations);
        let row =
            |(tier, number): (Text, u64)| (tier.get(locale).into(), String::new(), count(number), part(number, total));
        mark.rows = tiers.filter(|tier| tier.1 > 0).map(row).collect();
    }
    Mark { note: if is_noted { mark.note } else { String::new() }, state, ..mark }
}

fn handler(name: &str, locale: Locale) -> String {
    let names = words::HANDLERS.get(Locale::English).split('|').zip(words::HANDLERS.get(locale).split('|'));
    names.into_iter().find(|pair| pair.0 == name).map_or(name, |pair| pair.1).into()
}

fn seen_rows(site: &SiteProfile, before: Option<u32>, locale: Locale) -> Vec<(String, String, String, u32)> {
    let row = |seen: &events::Seen| {
        let handler = handler(seen.handler.as_deref().unwrap_or_default(), locale);
        match before {
            None => (seen_label(seen, locale), handler, count(seen.count), part(seen.count, site.count)),
            Some(_) => (seen_label(seen, locale), handler, String::new(), 0),
        }
    };
    let mut rows: Vec<_> =
        site.seen.iter().filter(|it| before.is_none_or(|before| it.since < before)).map(row).collect();
    let shown = site.seen.iter().filter(|seen| seen.value.is_some() || !seen.types.is_empty()).count();
    let more = more_seen(site, shown, locale).filter(|_| before.is_none());
    rows.extend(more.map(|more| (String::new(), more, String::new(), 0)));
    rows
}

/// Nothing if the site had not run by then.
fn site_mark(site: &SiteProfile, before: Option<u32>, locale: Locale) -> Option<Mark> {
    let state = &site.states.iter().rfind(|state| before.is_none_or(|before| state.0 < before))?.1;
    let title = if site.kind == SiteKind::Call { words::CALL_FEEDBACK } else { words::TYPE_FEEDBACK };
    let is_mixed = site.kind == SiteKind::Operator && state == "Any" && !site.costs.is_empty();
    let kind = if is_mixed || state == "MEGAMORPHIC" { "polymorphic" } else { "site" };
    let lattice = (site.kind == SiteKind::Operator).then(|| lattice(state));
    Some(Mark {
        title: title.get(locale).into(),
        state: state.clone(),
        text: lattice.unwrap_or_default(),
        rows: seen_rows(site, before, locale),
        ..mark(&site.location, kind)
    })
}

/// The way through the lattice that the state is on, with the state in brackets.
fn lattice(state: &str) -> String {
    let numbers = ["None", "SignedSmall", "Number", "NumberOrOddball", "Any"];
    let way = if numbers.contains(&state) { &numbers[..] } else { &["None", state, "Any"] };
    way.iter().map(|&it| if it == state { format!("[{it}]") } else { it.into() }).collect::<Vec<_>>().join(" → ")
}

fn cache_mark(cache: &Cache, site: Option<&SiteProfile>, locale: Locale) -> Mark {
    let entry =
        |(shape, how): &(events::ShapeRef, String)| (shape.description.clone(), handler(how, locale), String::new(), 0);
    let rows = site.map_or_else(|| cache.entries.iter().map(entry).collect(), |site| seen_rows(site, None, locale));
    let kind = match cache.state {
        CacheState::Megamorphic => "slow",
        _ if cache.entries.iter().any(|entry| entry.1 == "dictionary") => "slow",
        CacheState::Polymorphic => "polymorphic",
        _ => "site",
    };
    Mark { title: cache.kind.clone(), state: cache.state.to_string(), rows, ..mark(&cache.location, kind) }
}
