//! What the visitor is looking at, beside the source. Links carry it.

use crate::link::Pane;
use crate::program::Program;
use leptos::prelude::*;

#[derive(Clone, Copy, Default)]
pub struct View {
    pub pane: RwSignal<Pane>,
    /// An index into the run's history. Marks, caches and shapes show the state just after it, or else at the end.
    /// A link sets it before the run has got that far.
    pub event: RwSignal<Option<usize>>,
    /// What the program is compared with. After a change, `App::save` puts it in the draft.
    pub second: RwSignal<Option<Program>>,
    pub lesson: RwSignal<Option<String>>,
}
