//! The trees as boxes and arrows. Only the rows and columns in view exist.

use super::{Pane, compared};
use crate::shapes::grid::Cell;
use crate::shapes::{Node, Origin};
use crate::text::{Locale, shapes as words};
use crate::ui::parts::{figure, group, span};
use leptos::ev;
use leptos::prelude::*;

/// In pixels, as in the style sheet.
pub const ROW_HEIGHT: usize = 56;
const COLUMN_WIDTH: usize = 160;
/// More than any screen shows.
const COLUMNS: usize = 32;

pub fn graph(pane: Pane) -> AnyView {
    let first_column = RwSignal::new(0);
    let scrolled = move |event: ev::Event| {
        let first = event_target::<web_sys::Element>(&event).scroll_left() as usize / COLUMN_WIDTH / 4 * 4;
        first_column.maybe_update(|old| std::mem::replace(old, first) != first);
    };
    let rows = pane.list.view(
        pane.app.say(words::GRAPH),
        Box::new(move || pane.grid.read().rows()),
        Box::new(move |index| row(pane, index, first_column.get().saturating_sub(4))),
    );
    let width = move || format!("--width: {}px", pane.grid.read().columns * COLUMN_WIDTH);
    view! { <div class="graph" style=width on:scroll:capture=scrolled>{rows}</div> }.into_any()
}

pub fn reveal(pane: Pane, node: usize) {
    let Some(cell) = pane.grid.read().cell_of(node) else { return };
    pane.list.reveal(cell.row);
    request_animation_frame(move || {
        let Some(scroller) = pane.list.scroller.try_get_untracked().flatten() else { return };
        let (left, width) = ((cell.column * COLUMN_WIDTH) as i32, COLUMN_WIDTH as i32);
        scroller.set_scroll_left(scroller.scroll_left().max(left + width + 8 - scroller.client_width()).min(left));
    });
}

fn at(column: usize) -> String {
    format!("left: {}px", column * COLUMN_WIDTH)
}

fn row(pane: Pane, index: usize, first_column: usize) -> AnyView {
    let (grid, forest, compared) = (pane.grid.read(), pane.forest.read(), compared(pane.app, pane.deopt.get()));
    let columns = first_column..first_column + COLUMNS;
    let trunk = |(column, up, down): (usize, bool, bool)| {
        figure(
            if !up {
                "trunk down"
            } else if down {
                "trunk up down"
            } else {
                "trunk up"
            },
            at(column),
            None,
        )
    };
    let cells = grid.row(index);
    let boxes = cells.iter().filter(|cell| columns.contains(&cell.column)).map(|&cell| {
        let is_first_child = cell.column > cells[0].column;
        node(pane, cell, &forest.nodes[cell.node], is_first_child, &compared)
    });
    let trunks = grid.trunks(index).into_iter().filter(|trunk| columns.contains(&trunk.0)).map(trunk);
    group(if cells[0].column == 0 { "tree" } else { "" }, trunks.chain(boxes).collect())
}

/// A box's two lines. For a move, they say what changed.
fn caption(node: &Node, parent: Option<&Node>, locale: Locale) -> (String, String) {
    let (root, say) = (&node.root, |text: crate::text::Text| text.get(locale).to_owned());
    let elements = root.elements_kind.trim_end_matches("_ELEMENTS");
    let elements = if matches!(elements, "PACKED" | "HOLEY") { &root.elements_kind } else { elements };
    match (&node.origin, parent) {
        (Origin::Field(field), _) if field.attributes.starts_with('A') => (field.name.clone(), say(words::ACCESSOR)),
        (Origin::Field(field), _) => (field.name.clone(), node.representation().unwrap_or_default().into()),
        (_, Some(from)) if root.is_dictionary && !from.root.is_dictionary => {
            (say(words::DICTIONARY_MODE), String::new())
        }
        (_, Some(from)) if root.is_extensible != from.root.is_extensible => (say(words::LOCKED), String::new()),
        (_, Some(from)) if root.prototype != from.root.prototype => (root.class.clone(), say(words::PROTOTYPE)),
        (_, Some(from)) if root.elements_kind != from.root.elements_kind => (elements.into(), String::new()),
        (_, Some(_)) => (say(words::REDEFINED), String::new()),
        _ if root.is_dictionary => (root.class.clone(), say(words::DICTIONARY)),
        _ if !root.is_extensible => (root.class.clone(), say(words::LOCKED)),
        _ if node.shape.description.contains("_ELEMENTS)") => (root.class.clone(), elements.into()),
        // Literals have a tree for each size.
        _ if root.class != "Object" => (root.class.clone(), say(words::EMPTY)),
        _ => (root.class.clone(), words::SLOTS_IN_BRIEF.fill(locale, root.inline_capacity)),
    }
}

fn node(pane: Pane, cell: Cell, node: &Node, is_first_child: bool, compared: &[u32]) -> AnyView {
    let (app, locale, forest) = (pane.app, pane.app.locale.get(), pane.forest.read());
    let (name, note) = caption(node, node.parent.map(|parent| &forest.nodes[parent]), locale);
    let role = match compared.iter().position(|&id| id == node.shape.id) {
        Some(0) => Some(("tag actual", words::ACTUAL)),
        Some(_) => Some(("tag expected", words::EXPECTED)),
        None => node.deprecated_at.as_ref().map(|_| ("tag", words::DEPRECATED)),
    };
    let kind = match node.origin {
        Origin::Root => "root",
        Origin::Field(_) => "field",
        Origin::Move(_) => "move",
    };
    let states = [
        (is_first_child, " first"),
        (node.deprecated_at.is_some(), " deprecated"),
        (pane.node.get() == Some(cell.node), " selected"),
    ];
    let class = states.into_iter().filter(|state| state.0).fold(format!("node {kind}"), |class, state| class + state.1);
    let is_wide = matches!(node.representation(), Some("Double" | "Tagged"));
    let line = node.location.as_ref().filter(|location| location.file == app.run.file());
    let line = line.map(|location| words::LINE.fill(locale, location.line)).unwrap_or_default();
    let mut content =
        vec![span("name", name), span(if is_wide { "holds wide" } else { "holds" }, note), span("at", line)];
    content.extend(role.map(|(class, text)| span(class, text.get(locale))));
    let select = move |_| pane.node.set(Some(cell.node));
    view! { <div class=class style=at(cell.column) title=node.shape.description.clone() on:click=select>{content}</div> }
        .into_any()
}
