//! Shapes in words, for logs and the page.

use super::{Mode, Shape};
use crate::{Attributes, Class, Vm};
use contract::Representation;
use events::{ShapeField, ShapeLayout, ShapeRef, ShapeRoot};
use layout::{CellKind, ElementsKind};
use std::fmt::Write;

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
        let mut name = String::new();
        self.write_field_name(&mut name);
        ShapeField {
            name,
            representation: representation.into(),
            attributes: letters.into_iter().map(letter).collect(),
        }
    }

    fn write_field_name(self, text: &mut String) {
        let end = text.len() + LONGEST_NAME;
        self.name.inspect(|name| _ = write!(text, "{name}"));
        if text.len() > end {
            text.replace_range(text.floor_char_boundary(end).., "...");
        }
    }

    fn write_field_names(self, text: &mut String) {
        let owners = self.owners();
        let cut = MOST_NAMES / 2..owners.len().saturating_sub(MOST_NAMES / 2);
        for (index, owner) in owners.into_iter().enumerate() {
            if !cut.contains(&index) {
                text.push_str(if index == 0 { "" } else { ", " });
                owner.write_field_name(text);
            } else if index == cut.start {
                text.push_str(", ...");
            }
        }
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
        text.reserve(200);
        text.push(' ');
        match root.mode {
            Mode::Dictionary => text += "{dictionary mode}",
            Mode::Cells => text += "{prototype or global}",
            _ if self.count == 0 && root.kind != CellKind::Object => {}
            _ => {
                text.push('{');
                self.write_field_names(&mut text);
                text.push('}');
            }
        }
        text += if root.extensible { "" } else { " (not extensible)" };
        text.trim().into()
    }
}
