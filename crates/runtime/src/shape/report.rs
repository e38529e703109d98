//! Tells the host how the trees of shapes grow and change.
//!
//! The engine makes hundreds of shapes while it starts. One of those is reported only when the program's own shapes
//! lead to it.

use super::{Mode, Shape};
use crate::{Name, Position, Vm};
use events::{Event, Location, MOST_SHAPE_EVENTS, ShapeEvent};
use layout::CellKind;
use rustc_hash::FxHashSet;
use std::cell::{Cell, RefCell};

#[derive(Default)]
pub(super) struct Reports {
    count: Cell<usize>,
    moves: RefCell<FxHashSet<Move>>,
    /// A loop repeats one move, and this spares it the table.
    last_move: Cell<Move>,
}

/// The ids of the two shapes, and where in the source the statement starts.
type Move = (u32, u32, u32);

impl Reports {
    fn is_new(&self, key: Move) -> bool {
        let mut moves = self.moves.borrow_mut();
        if moves.len() == MOST_SHAPE_EVENTS {
            moves.clear();
        }
        moves.insert(key)
    }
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

    pub(super) fn report_new_shape(&self, shape: Shape) {
        // An object that is moving to a table cannot be read, and describing a shape might read it.
        if !self.reports_shapes() || shape.created_at.is_none() || shape.mode() != Mode::Fast {
            return;
        }
        // Built-ins that are written in JavaScript keep their state in private fields.
        let is_in_builtin = || self.current_site().is_some_and(|(info, _)| info.script.is_builtin());
        if !(shape.name.is_none_or(Name::is_private) && is_in_builtin()) {
            self.report_shape(shape);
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

    /// Reports a change of prototype, extensibility or attributes. Finding the place costs as much as the change, so
    /// only a shape's first objects are followed.
    pub(super) fn report_replay(&self, from: Shape, to: Shape) {
        let (old, new) = (from.root(), to.root());
        // Arrays report their own widening. A migration is no news, nor is a function that gets its properties.
        let is_widening = new.kind == CellKind::Array && new.elements_kind != old.elements_kind;
        let is_news = from != to && !from.is_deprecated() && new.mode == old.mode && !is_widening;
        if self.reports_shapes() && is_news && from.replays_left.get() > 0 {
            from.replays_left.update(|left| left - 1);
            self.report_move(from, to, self.current_position());
        }
    }

    /// Reports that an object has left its path in the tree, unless one has done so at this place before.
    #[inline]
    pub(crate) fn report_move(&self, from: Shape, to: Shape, position: Option<Position>) {
        if let Some(position) = position.filter(|_| self.reports_shapes()) {
            let key = (from.id, to.id, position.span.start);
            if self.shapes.reports.last_move.replace(key) != key && self.shapes.reports.is_new(key) {
                self.report_shape(from);
                self.report_shape(to);
                self.emit_shape(|| ShapeEvent::Moved { from: from.id, to: to.id, location: Some(position.location()) });
            }
        }
    }
}
