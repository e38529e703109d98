//! Tells the host how the trees of shapes grow and change.
//!
//! The engine makes hundreds of shapes while it starts. One of those is reported only when the program's own shapes
//! lead to it.

use super::Shape;
use crate::Vm;
use events::{Event, Location, MOST_SHAPE_EVENTS, ShapeEvent};
use rustc_hash::FxHashSet;
use std::cell::{Cell, RefCell};

#[derive(Default)]
pub(super) struct Reports {
    count: Cell<usize>,
    /// The two shapes of each move, and where in the source it starts.
    moves: RefCell<FxHashSet<(u32, u32, u32)>>,
}

impl Vm {
    #[inline]
    fn reports_shapes(&self) -> bool {
        self.options.trace_maps || (self.options.observed && self.shapes.reports.count.get() < MOST_SHAPE_EVENTS)
    }

    fn emit_shape(&self, event: impl FnOnce() -> ShapeEvent) {
        if self.reports_shapes() {
            self.shapes.reports.count.update(|count| count.saturating_add(1));
            self.host.emit(Event::Shape(event()));
        }
    }

    /// Reports the shape and its ancestors, unless that has been done.
    pub(super) fn report_shape(&self, shape: Shape) {
        if !self.reports_shapes() {
            return;
        }
        let ancestry = std::iter::successors(Some(shape), |shape| shape.parent);
        let unknown: Vec<_> = ancestry.take_while(|shape| !shape.is_reported.replace(true)).collect();
        for shape in unknown.into_iter().rev() {
            self.emit_shape(|| match shape.parent {
                Some(parent) => {
                    ShapeEvent::Added { shape: shape.describe(self), parent: parent.id, field: shape.describe_field() }
                }
                None => ShapeEvent::Root { shape: shape.describe(self), root: shape.describe_root(self) },
            });
        }
    }

    /// Reports a change that is about to be made to the field that `owner` owns.
    pub(super) fn report_field(&self, owner: Shape, event: fn(u32, Option<Location>) -> ShapeEvent) {
        if let Some(position) = self.reports_shapes().then(|| self.current_position()).flatten() {
            self.report_shape(owner);
            self.emit_shape(|| event(owner.id, Some(position.location())));
        }
    }

    /// Reports that an object has left its tree.
    pub(crate) fn report_move(&self, from: Shape, to: Shape) {
        let Some(position) = self.reports_shapes().then(|| self.current_position()).flatten() else { return };
        let mut moves = self.shapes.reports.moves.borrow_mut();
        if moves.len() == MOST_SHAPE_EVENTS {
            moves.clear();
        }
        if moves.insert((from.id, to.id, position.span.start)) {
            drop(moves);
            self.report_shape(from);
            self.report_shape(to);
            self.emit_shape(|| ShapeEvent::Moved { from: from.id, to: to.id, location: Some(position.location()) });
        }
    }
}
