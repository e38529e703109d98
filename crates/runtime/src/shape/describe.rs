//! Shapes in words, for logs and the page.

use super::{Mode, Shape};
use crate::{Class, Vm};
use events::ShapeRef;
use layout::{CellKind, ElementsKind};

/// A longer list of names is cut short.
const MOST_NAMES: usize = 16;

impl Shape {
    pub fn describe(self, vm: &Vm) -> ShapeRef {
        let created_at = self.created_at.map(|position| position.location());
        ShapeRef { id: self.id, description: self.description(vm), created_at }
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
        let mut names: Vec<String> = self.owners().iter().filter_map(|owner| Some(owner.name?.to_string())).collect();
        if names.len() > MOST_NAMES {
            names.splice(MOST_NAMES / 2..names.len() - MOST_NAMES / 2, ["...".into()]);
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
