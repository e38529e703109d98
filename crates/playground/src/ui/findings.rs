//! The findings pane: a card for each thing that slowed the program down.

use super::App;
use super::run::Status;
use crate::advice::advise;
use crate::findings::{Finding, is_top_level};
use crate::text::{self, Locale, Text};
use events::ShapeRef;
use leptos::prelude::*;

const MOST_CARDS: usize = 50;

pub fn findings(app: App) -> AnyView {
    let analysis = app.run.analysis;
    let summary = move || {
        let (locale, analysis) = (app.locale.get(), analysis.read());
        let optimizations = text::OPTIMIZATIONS.fill(locale, analysis.optimizations);
        format!("{optimizations} · {}", text::DEOPTS.fill(locale, analysis.deopts))
    };
    let content = move || {
        let (locale, analysis) = (app.locale.get(), analysis.read());
        let ranked = analysis.ranked();
        let remark = match (ranked.len(), app.run.status.get()) {
            (0, Status::Finished { .. }) if analysis.optimizations == 0 => Some(text::NOTHING_HOT),
            (0, Status::Finished { .. }) => Some(text::NO_FINDINGS),
            (0, _) => Some(text::FINDINGS_PENDING),
            (count, _) => (count > MOST_CARDS).then_some(text::MORE_FINDINGS),
        };
        let remark = remark.map(|text| text.fill(locale, ranked.len().saturating_sub(MOST_CARDS)));
        let cards: Vec<_> = ranked.iter().take(MOST_CARDS).map(|finding| card(app, finding, locale)).collect();
        (cards, remark.map(|remark| view! { <p class="empty">{remark}</p> }))
    };
    view! {
        <section class="findings" aria-label=app.say(text::FINDINGS)>
            <header><h2>{app.say(text::FINDINGS)}</h2><span class="status">{summary}</span></header>
            <div class="scroller" tabindex="0">{content}</div>
        </section>
    }
    .into_any()
}

fn card(app: App, finding: &Finding, locale: Locale) -> AnyView {
    let advice = advise(finding);
    let name = match finding.function.name.as_str() {
        _ if is_top_level(&finding.function) => text::TOP_LEVEL.get(locale).into_any(),
        "" => text::ANONYMOUS.get(locale).into_any(),
        name => view! { <code>{name.to_owned()}</code> }.into_any(),
    };
    let (before, after) = advice.headline.get(locale).split_once("{}").unwrap_or_default();
    let shape = |shape: &ShapeRef| {
        view! { <div><code>{shape.description.clone()}</code>{app.source_link(shape.created_at.as_ref())}</div> }
    };
    let shapes = (!finding.shapes.is_empty()).then(|| finding.shapes.iter().map(shape).collect::<Vec<_>>().into_any());
    let facts: [(Text, Option<AnyView>); 5] = [
        (text::EXPECTED, finding.expected.clone().map(IntoAny::into_any)),
        (text::ACTUAL, finding.actual.clone().map(IntoAny::into_any)),
        (text::ORIGIN, app.source_link(finding.origin.as_ref())),
        (text::SHAPES, shapes),
        (text::FIX, advice.fix.map(|fix| fix.get(locale).into_any())),
    ];
    let facts: Vec<_> = facts
        .into_iter()
        .filter_map(|(label, value)| value.map(|value| view! { <dt>{label.get(locale)}</dt><dd>{value}</dd> }))
        .collect();
    let badges = [
        (finding.count > 1).then(|| format!("×{}", finding.count)),
        finding.is_harmless().then(|| text::HARMLESS.get(locale).into()),
    ];
    let badges: Vec<_> =
        badges.into_iter().flatten().map(|badge| view! { <span class="badge">{badge}</span> }).collect();
    view! {
        <article class:harmless=finding.is_harmless() on:click=app.source_selector(finding.location.as_ref())>
            <header>
                <h3>{before} {name} {after}</h3>
                {(!finding.is_harmless()).then(|| view! { <span class="badge term">{advice.term}</span> })}
                {badges}
                {app.source_link(finding.location.as_ref())}
            </header>
            <p>{advice.explanation.get(locale)}</p>
            {(!finding.is_harmless()).then(|| view! { <dl>{facts}</dl> })}
        </article>
    }
    .into_any()
}
