//! Shapes in words, for logs and the page.

use super::{Mode, Shape};
use crate::{Attributes, Class, Vm};
use contract::Representation;
use events::{ShapeField, ShapeLayout, ShapeRef, ShapeRoot};
use layout::{CellKind, ElementsKind};

/// A longer list of names is cut short.
const MOST_NAMES: usize = 16;
/// In bytes. A key may be a whole document.
const LONGEST_NAME: usize = 100;

impl Shape {
    pub fn describe(self, vm: &Vm) -> ShapeRef {
        let created_at = self.created_at.map(|position| position.location());
        ShapeRef { id: self.id, description: self.description(vm), created_at }
    }

    /// Also reports the shape, so that the page can show where in its tree it is.
    pub fn layout(self, vm: &Vm) -> ShapeLayout {
        vm.report_shape(self);
        ShapeLayout {
            shape: self.describe(vm),
            root: self.describe_root(vm),
            fields: self.owners().into_iter().map(Shape::describe_field).collect(),
            is_deprecated: self.is_deprecated(),
        }
    }

    pub(super) fn describe_root(self, vm: &Vm) -> ShapeRoot {
        let root = self.root();
        ShapeRoot {
            class: root.prototype.map_or("null".into(), |prototype| vm.constructor_name(prototype)),
            prototype: root.prototype.map_or(0, |prototype| prototype.shape().id),
            elements_kind: root.elements_kind.name().into(),
            inline_capacity: root.inline_capacity,
            is_extensible: root.extensible,
            is_dictionary: root.mode == Mode::Dictionary,
            is_incidental: matches!(root.mode, Mode::Cells | Mode::Lazy) || root.kind.is_callable(),
        }
    }

    pub(super) fn describe_field(self) -> ShapeField {
        let representation = match self.representation() {
            Representation::Smi => "Smi",
            Representation::Double => "Double",
            Representation::HeapObject => "HeapObject",
            Representation::Tagged => "Tagged",
        };
        let first = if self.attributes.contains(Attributes::ACCESSOR) {
            (Attributes::ACCESSOR, 'A')
        } else {
            (Attributes::WRITABLE, 'W')
        };
        let letters = [first, (Attributes::ENUMERABLE, 'E'), (Attributes::CONFIGURABLE, 'C')];
        let letter = |(attribute, letter)| if self.attributes.contains(attribute) { letter } else { '_' };
        ShapeField {
            name: self.field_name(),
            representation: representation.into(),
            attributes: letters.into_iter().map(letter).collect(),
        }
    }

    fn field_name(self) -> String {
        let mut name = self.name.map(|name| name.to_string()).unwrap_or_default();
        if name.len() > LONGEST_NAME {
            name.replace_range(name.floor_char_boundary(LONGEST_NAME).., "...");
        }
        name
    }

    /// For instance `{x, y}`, `Point {x, y}` or `Array(PACKED_SMI_ELEMENTS)`.
    fn description(self, vm: &Vm) -> String {
        let root = self.root();
        if let Some(primitive) = root.primitive {
            return primitive.as_str().into();
        }
        let mut text = match root.prototype {
            _ if root.kind.is_exotic() => "exotic".into(),
            None => "[null prototype]".into(),
            Some(prototype) if prototype == vm.prototype(Class::Object) => String::new(),
            Some(prototype) => vm.constructor_name(prototype),
        };
        if root.kind == CellKind::Array || (root.elements_kind == ElementsKind::Dictionary && root.extensible) {
            text += &format!("({})", root.elements_kind.name());
        }
        let mut owners = self.owners();
        let is_cut = owners.len() > MOST_NAMES;
        if is_cut {
            owners.drain(MOST_NAMES / 2..owners.len() - MOST_NAMES / 2);
        }
        let mut names: Vec<String> = owners.into_iter().map(Shape::field_name).collect();
        if is_cut {
            names.insert(MOST_NAMES / 2, "...".into());
        }
        let fields = match root.mode {
            Mode::Dictionary => "{dictionary mode}".into(),
            Mode::Cells => "{prototype or global}".into(),
            _ if names.is_empty() && root.kind != CellKind::Object => String::new(),
            _ => format!("{{{}}}", names.join(", ")),
        };
        let suffix = if root.extensible { "" } else { " (not extensible)" };
        format!("{text} {fields}{suffix}").trim().into()
    }
}
