//! A list of any length, of which only the rows in view exist.

use leptos::prelude::*;
use leptos::{ev, html};

/// The first row moves in steps of this many, and as many again wait beyond each edge.
const SPARE_ROWS: usize = 8;

#[derive(Clone, Copy)]
pub struct List {
    /// In pixels. Every row has it.
    row_height: usize,
    pub scroller: NodeRef<html::Div>,
}

impl List {
    pub fn new(row_height: usize) -> Self {
        List { row_height, scroller: NodeRef::new() }
    }

    /// `row` makes one element. It runs again when a signal that it or `count` reads changes. Elements are reused
    /// for other rows, so keep the focus on the list itself, whose key events bubble.
    pub fn view(
        self,
        label: Signal<&'static str>,
        count: Box<dyn Fn() -> usize + Send + Sync>,
        row: Box<dyn Fn(usize) -> AnyView + Send + Sync>,
    ) -> AnyView {
        let List { row_height, scroller } = self;
        let measure = move || {
            let top = scroller.get_untracked().map_or(0, |scroller| scroller.scroll_top()) as usize;
            let height = window().inner_height().ok().and_then(|height| height.as_f64()).unwrap_or_default() as usize;
            ((top / row_height / SPARE_ROWS).saturating_sub(1) * SPARE_ROWS, height / row_height + 3 * SPARE_ROWS)
        };
        let in_view = RwSignal::new(measure());
        let update = move || in_view.maybe_update(|old| std::mem::replace(old, measure()) != *old);
        let listener = window_event_listener(ev::resize, move |_| update());
        on_cleanup(move || listener.remove());
        let rows = move || {
            let ((first, most), count) = (in_view.get(), count());
            let first = first.min(count.saturating_sub(1));
            let (height, top) = (count * row_height, first * row_height);
            let style = format!("--row: {row_height}px; height: {height}px; padding-top: {top}px");
            view! { <div class="rows" style=style>{(first..count.min(first + most)).map(&row).collect::<Vec<_>>()}</div> }
        };
        view! {
            <div class="scroller" role="group" tabindex="0" aria-label=label node_ref=scroller on:scroll=move |_| update()>
                {rows}
            </div>
        }
        .into_any()
    }

    /// Scrolls the row to the middle, unless it is in view. It waits a frame, so the row may be a new one.
    pub fn reveal(self, index: usize) {
        request_animation_frame(move || {
            let Some(scroller) = self.scroller.try_get_untracked().flatten() else { return };
            let (top, room) = ((index * self.row_height) as i32, scroller.client_height() - self.row_height as i32);
            if !(0..=room).contains(&(top - scroller.scroll_top())) {
                scroller.set_scroll_top(top - room / 2);
            }
        });
    }
}
