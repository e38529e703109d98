//! A comparison's conclusions, its chart and its counts.

use super::Showing;
use crate::compare::report::{MEMORY, Remark, Row, WORK};
use crate::compare::{Comparison, Side};
use crate::text::compare::*;
use crate::text::{Locale, Text};
use crate::ui::App;
use crate::ui::parts::{button, paragraph};
use leptos::prelude::*;

pub fn results(app: App, showing: Showing) -> AnyView {
    let (comparison, locale) = (app.comparing.comparison, app.locale.get());
    let heading = if matches!(showing, Showing::Waiting | Showing::Measuring) {
        let progress = move || comparison.with(|it| it.as_ref().map_or((0, 1), Comparison::progress));
        let stop = button("icon-stop", STOP_MEASURING.get(locale), move || app.show_in_compare(Showing::Stopped));
        let bar = view! { <progress aria-label=MEASURING.get(locale) value=move || progress().0 max=move || progress().1></progress> };
        vec![view! { <div class="progress">{MEASURING.get(locale)} {bar} {stop}</div> }.into_any()]
    } else {
        let mut remarks = comparison.with(|it| it.as_ref().map(|it| it.remarks(locale))).unwrap_or_default();
        remarks.extend((showing == Showing::Stopped).then(|| Remark("aside", STOPPED.get(locale).into())));
        remarks.into_iter().map(|Remark(class, text)| paragraph(class, text)).collect()
    };
    let figures = move || comparison.with(|it| it.as_ref().map(|it| figures(it, locale)));
    view! { <div class="remarks" role="status">{heading}</div> {figures} }.into_any()
}

fn figures(comparison: &Comparison, locale: Locale) -> AnyView {
    let bars: Vec<_> = comparison.sides.iter().map(|side| bar(comparison, side, locale)).collect();
    view! {
        <h2>{TIME.get(locale)}</h2>
        <div class="bars">{bars}</div>
        {paragraph("aside", NOT_V8.get(locale).into())}
        <table>
            {counts(comparison, COUNTS, comparison.rows(WORK, locale), locale)}
            {counts(comparison, BYTES, comparison.rows(MEMORY, locale), locale)}
        </table>
    }
    .into_any()
}

fn bar(comparison: &Comparison, side: &Side, locale: Locale) -> AnyView {
    let at = |time: f64| format!("--at: {}", comparison.position(time));
    let dots: Vec<_> = side.times.all().iter().map(|&time| view! { <i style=at(time)></i> }).collect();
    view! {
        <div>
            <b>{side.label.get(locale)}</b>
            <code>{side.program.flags.join(" ")}</code>
            <small>{side.spread(locale)}</small>
            <strong>{side.median()}</strong>
            <div class="track" style=side.times.median().map(at).unwrap_or_default()>{dots}</div>
        </div>
    }
    .into_any()
}

fn counts(comparison: &Comparison, title: Text, rows: Vec<Row>, locale: Locale) -> AnyView {
    let titles = std::iter::once(title).chain(comparison.sides.iter().map(|side| side.label));
    let titles: Vec<_> = titles.map(|title| view! { <th scope="col">{title.get(locale)}</th> }).collect();
    let row = |Row { label, cells }| {
        let cells: Vec<_> = cells.into_iter().map(|(class, count)| view! { <td class=class>{count}</td> }).collect();
        view! { <tr><th scope="row">{label}</th>{cells}</tr> }
    };
    view! { <tbody><tr>{titles}</tr>{rows.into_iter().map(row).collect::<Vec<_>>()}</tbody> }.into_any()
}
