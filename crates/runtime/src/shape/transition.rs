//! Moving between shapes, and widening what a shape says about its field.
//!
//! ```js
//! const a = {x: 1};     // x is a Smi
//! const b = {x: 1.5};   // x is a double
//! ```
//!
//! A Smi and a double are stored differently, and `a` cannot be found to be rewritten. So the old shape is
//! *deprecated* and a new one takes its place in the tree; `a` migrates when it next misses a cache. Every other
//! widening leaves the stored bits valid, and happens in place.

use super::{Root, Shape, ShapeData};
use crate::{Attributes, Name, Object, ValueExt, Vm};
use contract::{Assumption, Representation};
use events::ShapeEvent;
use layout::Value;
use sorting::SortCompactly;

/// As in V8. An object that needs one more becomes a dictionary.
const MOST_TRANSITIONS: usize = 1536;

impl Shape {
    pub fn transition(self, name: Name, attributes: Attributes) -> Option<Shape> {
        self.transitions.borrow().get(&(name, attributes)).copied()
    }

    pub(crate) fn can_add_transition(self) -> bool {
        self.transitions.borrow().len() < MOST_TRANSITIONS
    }

    pub fn tree_root(self) -> Shape {
        self.owners_in_reverse().last().and_then(|first| first.parent).unwrap_or(self)
    }

    /// The shape that a deprecated one's objects move to, if it exists yet. A current shape gives itself.
    pub fn replacement(self) -> Option<Shape> {
        let step = |shape: Shape, owner: Shape| shape.transition(owner.name?, owner.attributes);
        if self.is_deprecated() { self.owners().into_iter().try_fold(self.tree_root(), step) } else { Some(self) }
    }

    /// Itself and every shape below it, oldest first.
    fn subtree(self) -> Vec<Shape> {
        let (mut shapes, mut next) = (vec![self], 0);
        while let Some(&shape) = shapes.get(next) {
            shapes.extend(shape.transitions.borrow().values());
            next += 1;
        }
        shapes.sort_compactly_by_key(|shape| shape.id);
        shapes
    }

    /// Notes that an object is leaving this shape.
    #[inline]
    pub(crate) fn destabilize(self, vm: &Vm) {
        if self.is_stable.replace(false) {
            vm.invalidate(Assumption::StableShape(self.address()), "prototype chain changed");
        }
    }

    /// Notes that the owned field is being assigned.
    #[inline]
    pub(crate) fn make_mutable(self, vm: &Vm) {
        if self.is_constant.replace(false) {
            vm.invalidate(Assumption::FieldConstant(self.address()), "field type constness changed");
        }
    }

    /// Cuts the objects of a constructor's tree down to the most properties that any has been given.
    pub fn finish_slack_tracking(self) {
        if self.slack_countdown.replace(0) != 0 {
            let shapes = self.subtree();
            let needed = shapes.iter().map(|shape| shape.count).max().unwrap_or(0);
            let inline_capacity = needed.min(self.root().inline_capacity.into()) as u8;
            shapes.iter().for_each(|shape| shape.root.set(Root { inline_capacity, ..shape.root() }));
        }
    }
}

impl Vm {
    /// The shape after adding a property to `parent`, with a field that can hold `value`.
    pub(crate) fn child_shape(&self, parent: Shape, name: Name, attributes: Attributes, value: Value) -> Shape {
        match parent.transition(name, attributes) {
            Some(child) => self.widen_field(child, value),
            None => {
                let field_type = value.as_object().map(Object::shape).filter(|shape| shape.is_stable());
                self.add_transition(parent, name, attributes, Representation::of(value), field_type)
            }
        }
    }

    fn add_transition(
        &self,
        parent: Shape,
        name: Name,
        attributes: Attributes,
        representation: Representation,
        field_type: Option<Shape>,
    ) -> Shape {
        parent.destabilize(self);
        let child = self.register_shape(ShapeData {
            count: parent.count + 1,
            attributes,
            representation: representation.into(),
            name: Some(name),
            field_type: field_type.into(),
            parent: Some(parent),
            ..self.blank_shape(parent.root())
        });
        parent.transitions.borrow_mut().insert((name, attributes), child);
        child
    }

    /// Widens a current shape's field until it can hold `value`. Returns the field's owner, which may be a new one.
    #[inline]
    pub(crate) fn widen_field(&self, owner: Shape, value: Value) -> Shape {
        if owner.encode(value).is_some() { owner } else { self.widen_to(owner, Representation::of(value)) }
    }

    #[cold]
    fn widen_to(&self, owner: Shape, incoming: Representation) -> Shape {
        let (old, new) = (owner.representation(), owner.representation().join(incoming));
        if let (Representation::Smi, Representation::Double, Some(parent), Some(name)) =
            (old, new, owner.parent, owner.name)
        {
            self.report_field(owner, |shape, location| ShapeEvent::Deprecated { shape, location });
            for shape in owner.subtree() {
                shape.is_deprecated.set(true);
                self.invalidate(Assumption::CurrentShape(shape.address()), "map was deprecated");
                shape.destabilize(self);
            }
            let replacement = self.add_transition(parent, name, owner.attributes, new, None);
            replacement.is_constant.set(owner.is_constant());
            return replacement;
        }
        if new != old {
            self.report_field(owner, |shape, location| ShapeEvent::Widened { shape, location });
            owner.representation.set(new);
            self.invalidate(Assumption::FieldRepresentation(owner.address()), "field representation changed");
        }
        if owner.field_type.take().is_some() {
            self.invalidate(Assumption::FieldType(owner.address()), "field type changed");
        }
        owner
    }

    /// Gives a fast object the same fields in the tree of `root`, with the attributes that `attributes_of` picks.
    /// Migrating, freezing, and changing the prototype or the elements kind all come down to this.
    pub(crate) fn replay(&self, object: Object, root: Shape, attributes_of: impl Fn(Shape) -> Attributes) {
        let mut shape = root;
        for old in object.shape().owners() {
            let (Some(name), value) = (old.name, object.field(old.location())) else { continue };
            shape = match shape.transition(name, attributes_of(old)) {
                Some(child) => self.widen_field(child, value),
                None => self.add_transition(shape, name, attributes_of(old), old.representation(), None),
            };
            if !old.is_constant() {
                shape.make_mutable(self);
            }
            object.set_field(shape.location(), shape.encode(value).expect("a widened field holds the value"));
        }
        let old = object.shape();
        object.change_shape(self, shape);
        self.report_replay(old, shape);
    }

    /// Moves an object off a deprecated shape. Returns whether it was on one.
    #[inline]
    pub fn migrate(&self, object: Object) -> bool {
        let is_deprecated = object.shape().is_deprecated();
        if is_deprecated {
            self.replay(object, object.shape().tree_root(), |owner| owner.attributes);
        }
        is_deprecated
    }

    /// Changes something that the root of an object's shape fixes.
    pub(crate) fn change_root(&self, object: Object, change: impl FnOnce(&mut Root)) {
        let old = object.shape();
        let mut root = old.root();
        change(&mut root);
        if root == old.root() {
            return;
        }
        if old.cells.is_some() {
            self.break_chain(old);
            object.change_shape(self, self.new_root_shape(root, old.cells));
            self.report_replay(old, object.shape());
        } else {
            self.replay(object, self.root_shape(root), |owner| owner.attributes);
        }
    }
}
