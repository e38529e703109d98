//! How the trees of shapes grow and change.

use crate::{Location, ShapeRef};
use serde::{Deserialize, Serialize};
use std::fmt::{self, Display, Formatter};

/// How many [`ShapeEvent`]s a run reports to the page. A program can make shapes without end, and describing one
/// costs more than making it.
pub const MOST_SHAPE_EVENTS: usize = 5_000;

/// The property that a shape adds to its parent.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ShapeField {
    pub name: String,
    /// `Smi`, `Double`, `HeapObject` or `Tagged`.
    pub representation: String,
    /// As V8 prints them: `WEC` is writable, enumerable and configurable, `_` is an absent one, and `A` an accessor.
    pub attributes: String,
}

/// What all shapes of one tree have in common.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ShapeRoot {
    /// The name of the prototype's constructor, or `null`.
    pub class: String,
    /// Tells two prototypes of one name apart.
    pub prototype: u32,
    /// For instance `PACKED_SMI_ELEMENTS`.
    pub elements_kind: String,
    /// How many properties fit in the object itself.
    pub inline_capacity: u8,
    pub is_extensible: bool,
    pub is_dictionary: bool,
    /// For functions, prototypes and the global object, whose shapes a program rarely means to make.
    pub is_incidental: bool,
}

/// All that one shape says, at one moment.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ShapeLayout {
    pub shape: ShapeRef,
    pub root: ShapeRoot,
    pub fields: Vec<ShapeField>,
    pub is_deprecated: bool,
}

/// A shape is reported before any event that names it. One that the engine made for itself is reported only then,
/// and has no `created_at`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "change", rename_all = "kebab-case")]
pub enum ShapeEvent {
    Root {
        shape: ShapeRef,
        root: ShapeRoot,
    },
    Added {
        shape: ShapeRef,
        parent: u32,
        field: ShapeField,
    },
    /// The shape's own field became `Tagged`, in place.
    Widened {
        shape: u32,
        location: Option<Location>,
    },
    /// The shape's own field met a fraction. It and all shapes below it are out of use.
    Deprecated {
        shape: u32,
        location: Option<Location>,
    },
    /// Objects left for another tree, by becoming dictionaries or by changing their elements kind, prototype or
    /// extensibility. Reported once for each place.
    Moved {
        from: u32,
        to: u32,
        location: Option<Location>,
    },
}

impl ShapeEvent {
    pub fn location(&self) -> Option<&Location> {
        match self {
            ShapeEvent::Root { shape, .. } | ShapeEvent::Added { shape, .. } => shape.created_at.as_ref(),
            ShapeEvent::Widened { location, .. }
            | ShapeEvent::Deprecated { location, .. }
            | ShapeEvent::Moved { location, .. } => location.as_ref(),
        }
    }
}

impl Display for ShapeEvent {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            ShapeEvent::Root { shape, .. } => write!(f, "[new map {:#x} {}", shape.id, shape.description),
            ShapeEvent::Added { shape, parent, .. } => {
                write!(f, "[new map {:#x} {} from {parent:#x}", shape.id, shape.description)
            }
            ShapeEvent::Widened { shape, .. } => write!(f, "[generalized the last field of map {shape:#x} to Tagged"),
            ShapeEvent::Deprecated { shape, .. } => write!(f, "[deprecated map {shape:#x}"),
            ShapeEvent::Moved { from, to, .. } => write!(f, "[transition from map {from:#x} to {to:#x}"),
        }?;
        self.location().iter().try_for_each(|location| write!(f, " at {location}"))?;
        f.write_str("]")
    }
}
