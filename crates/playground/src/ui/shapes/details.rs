//! The selected shape's fields, or the difference between the two shapes of a deopt.

use super::Pane;
use crate::shapes::diff::{closest, differences, field_in_words, root_facts, table};
use crate::shapes::{Origin, wrong_map};
use crate::text::{Text, shapes as words};
use crate::timeline::detail::subject;
use crate::ui::parts::{self, facts, group, heading, span};
use events::{Location, ShapeRef};
use leptos::prelude::*;

/// A shape may have a thousand.
const MOST_FIELDS: usize = 100;

pub fn details(pane: Pane) -> AnyView {
    let content = move || {
        let node = pane.node.get().and_then(|node| shape(pane, node));
        node.or_else(|| diff(pane, pane.deopt.get()?)).unwrap_or_else(|| hint(pane))
    };
    parts::details(pane.app, words::SELECTED, Box::new(content))
}

fn hint(pane: Pane) -> Vec<AnyView> {
    let locale = pane.app.locale.get();
    let meanings =
        [("Smi", words::SMI), ("Double", words::DOUBLE), ("HeapObject", words::HEAP_OBJECT), ("Tagged", words::TAGGED)];
    let entry = |(name, text): (&str, Text)| group("", vec![span("name", name), span("", text.get(locale))]);
    vec![span("prose aside", words::HINT.get(locale)), group("legend", meanings.into_iter().map(entry).collect())]
}

fn place(pane: Pane, location: Option<&Location>) -> AnyView {
    let elsewhere = || location.map_or(words::BUILT_IN.get(pane.app.locale.get()).into(), Location::to_string);
    pane.app.source_link(location).unwrap_or_else(|| span("aside", elsewhere()))
}

fn shape(pane: Pane, index: usize) -> Option<Vec<AnyView>> {
    let (forest, locale) = (pane.forest.read(), pane.app.locale.get());
    let node = forest.nodes.get(index)?;
    let title = vec![
        heading(Text("{}", "{}"), locale, (node.shape.description.clone(), true)),
        span("aside", format!("map {:#x}", node.shape.id)),
    ];
    let label = if matches!(node.origin, Origin::Move(_)) { words::MOVED_AT } else { words::CREATED_AT };
    let mut rows = vec![(label.get(locale).to_owned(), place(pane, node.location.as_ref()))];
    if let Some(location) = &node.deprecated_at {
        let value = vec![place(pane, Some(location)), span("", words::DEPRECATED_WHY.get(locale))];
        rows.push((words::DEPRECATED_AT.get(locale).into(), group("phrase", value)));
    }
    let owners = forest.owners(index);
    for (number, owner) in (1..).zip(&owners).skip(owners.len().saturating_sub(MOST_FIELDS)) {
        let Origin::Field(field) = &owner.origin else { continue };
        let now = field_in_words(&field.name, owner.representation()?, &field.attributes);
        let mut value = vec![span("name", now), place(pane, owner.location.as_ref())];
        if let Some(location) = &owner.widened_at {
            value.extend([
                span("aside", words::WIDENED.fill(locale, &field.representation)),
                place(pane, Some(location)),
            ]);
        }
        rows.push((words::FIELD.fill(locale, number as usize), group("phrase", value)));
    }
    // A constructor's objects shrink later, to what they turned out to need.
    rows.extend(
        root_facts(&node.root, words::SLOTS_AT_FIRST, locale)
            .map(|(label, value)| (label.get(locale).into(), span("", value))),
    );
    Some(vec![group("title", title), facts(rows)])
}

fn diff(pane: Pane, index: usize) -> Option<Vec<AnyView>> {
    let (app, locale) = (pane.app, pane.app.locale.get());
    app.run.number.track();
    let history = app.run.history.read_untracked();
    let event = history.events.get(index)?;
    let deopt = wrong_map(event)?;
    let chosen = pane.expected.get().filter(|&chosen| chosen < deopt.expected.len());
    let chosen = chosen.unwrap_or_else(|| closest(deopt.expected, deopt.actual));
    let (expected, actual) = (&deopt.expected[chosen], deopt.actual);

    let mut title = vec![heading(words::DIFF_TITLE, locale, subject(event, locale))];
    title.extend(app.source_link(event.location()));
    let mut content = vec![group("title", title)];
    if deopt.expected.len() > 1 {
        let choices = deopt.expected.iter().enumerate().map(|(index, layout)| {
            let (label, is_chosen) = (layout.shape.description.clone(), if index == chosen { "true" } else { "false" });
            view! { <button aria-pressed=is_chosen on:click=move |_| pane.expected.set(Some(index))>{label}</button> }
                .into_any()
        });
        let label = span("aside", words::COMPARE_WITH.get(locale));
        content.push(group("choices", std::iter::once(label).chain(choices).collect()));
    }
    content.extend(differences(expected, actual).iter().map(|it| span("prose verdict", it.words(locale))));

    let head = |class, label: Text, shape: &ShapeRef, origin| {
        let parts = vec![span(class, label.get(locale)), span("name", shape.description.clone()), place(pane, origin)];
        view! { <th scope="col">{group("phrase", parts)}</th> }
    };
    let mut rows = table(expected, actual, locale);
    if rows.len() > MOST_FIELDS {
        rows.retain(|row| row.differs);
        rows.truncate(MOST_FIELDS);
    }
    let rows = rows.into_iter().map(|row| {
        let [wanted, got] = row.sides;
        view! { <tr class:differs=row.differs><th scope="row">{row.label}</th><td>{wanted}</td><td>{got}</td></tr> }
    });
    let table = view! {
        <table class="diff">
            <thead>
                <tr>
                    <td></td>
                    {head("tag expected", words::EXPECTED, &expected.shape, expected.shape.created_at.as_ref())}
                    {head("tag actual", words::ACTUAL, &actual.shape, deopt.origin.or(actual.shape.created_at.as_ref()))}
                </tr>
            </thead>
            <tbody>{rows.collect::<Vec<_>>()}</tbody>
        </table>
    };
    content.push(table.into_any());
    Some(content)
}
