//! Shapes, which V8 calls maps or hidden classes.
//!
//! An object could be a hash table, but then `p.x` would hash on every run. Instead an object holds only its values,
//! and points at a shape that says which value is which. Objects that are built the same way share a shape:
//!
//! ```text
//!                                   {} --x--> {x} --y--> {x, y}
//! const p = {}; p.x = 1; p.y = 2;    |                     ^-- p
//! const q = {}; q.y = 1; q.x = 2;    '--y--> {y} --x--> {y, x}  <-- q
//! ```
//!
//! Each shape adds one property to its parent, and is that field's *owner*: it records what the field has held, for
//! every shape below it. The root of a tree fixes the rest: the prototype, the kind of object and of its elements.
//!
//! The invariant: two objects with one shape have the same own named properties in the same places, and the same
//! prototype. So one comparison of the shape stands in for a whole lookup.
//!
//! Two kinds of object keep their names in a table instead, as [`Mode`] explains.

mod describe;
mod prototype;
mod report;
mod transition;

use crate::{Attributes, Context, Dictionary, Gc, Name, Object, Position, Record, Trace, Validity, Vm};
use bytecode::TypeName;
use contract::Representation;
use heap::{Tracer, is_marked};
use layout::{Address, CellKind, ElementsKind, Value};
use rustc_hash::FxHashMap;
use std::cell::{Cell, RefCell};
use std::mem::offset_of;

/// Shapes are tenured, so objects and caches point at them with no barrier.
pub type Shape = Gc<ShapeData>;

/// Up to this many properties, walking the parents is as quick as a table.
const LONGEST_WALK: u16 = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Mode {
    Fast,
    /// A function that has not been given its `length`, `name` and `prototype` yet. Most never need them.
    Lazy,
    /// The object has a table of its own, and shares a shape that says nothing about its properties.
    Dictionary,
    /// For prototypes and the global object: a table of property cells, and a shape that no other object has.
    Cells,
}

/// What all shapes of one tree have in common.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(C)]
pub struct Root {
    pub prototype: Option<Object>,
    pub elements_kind: ElementsKind,
    pub kind: CellKind,
    pub mode: Mode,
    pub extensible: bool,
    /// How many properties fit in the object itself.
    pub inline_capacity: u8,
    /// Set if this is the stand-in shape under which caches know a type of primitive.
    pub primitive: Option<TypeName>,
    /// For an object with a hidden value, the built-in class that made it.
    pub class: Option<crate::Class>,
}

const _: () = {
    use layout::cell::{record::PAYLOAD, shape};
    assert!(offset_of!(ShapeData, is_deprecated) == (shape::IS_DEPRECATED - PAYLOAD) as usize);
    assert!(offset_of!(ShapeData, root) + offset_of!(Root, prototype) == (shape::PROTOTYPE - PAYLOAD) as usize);
    assert!(offset_of!(ShapeData, root) + offset_of!(Root, elements_kind) == (shape::ELEMENTS_KIND - PAYLOAD) as usize);
};

/// Built-ins look a root up for each object that they make, so this hashes one word of what usually tells them apart.
impl std::hash::Hash for Root {
    #[inline]
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        let traits = [self.elements_kind as u8, self.kind as u8, self.mode as u8, self.inline_capacity];
        let prototype = self.prototype.map_or(0, |prototype| prototype.address().0);
        state.write_u32(prototype.rotate_left(13) ^ u32::from_le_bytes(traits));
    }
}

impl Root {
    pub fn new(kind: CellKind, prototype: Option<Object>, inline_capacity: u8) -> Root {
        let (elements_kind, mode) = (ElementsKind::Holey, Mode::Fast);
        Root { prototype, elements_kind, kind, mode, extensible: true, inline_capacity, primitive: None, class: None }
    }
}

#[repr(C)]
pub struct ShapeData {
    /// Changes only when a constructor's objects are cut down to the size that they turned out to need.
    root: Cell<Root>,
    is_deprecated: Cell<bool>,
    /// How many properties its objects have, in the fast mode.
    pub count: u16,
    /// The attributes, name and history of the field that this shape owns.
    pub attributes: Attributes,
    representation: Cell<Representation>,
    pub name: Option<Name>,
    field_type: Cell<Option<Shape>>,
    /// If the field is an accessor, the one that it was first added with.
    pub(crate) first_accessor: Cell<Option<crate::Accessor>>,
    is_constant: Cell<bool>,

    is_stable: Cell<bool>,
    is_reported: Cell<bool>,
    /// How many more objects are followed when they are replayed from it.
    replays_left: Cell<u8>,
    /// On a constructor's root: how many more objects it makes before their size is final.
    pub(crate) slack_countdown: Cell<u8>,
    pub parent: Option<Shape>,
    /// Covers the prototypes, and in the cells mode the object itself. It may be out of date.
    validity: Cell<Option<Validity>>,
    /// In the cells mode, the object's table.
    pub(crate) cells: Option<Record<Dictionary>>,
    /// The keys that `for-in` visits while the validity holds.
    pub(crate) enumeration: Cell<Option<(Context, Validity)>>,
    /// Held weakly.
    transitions: RefCell<FxHashMap<(Name, Attributes), Shape>>,
    /// The owner of each name. Empty until a long chain is searched.
    owners: RefCell<FxHashMap<Name, Shape>>,
    pub id: u32,
    /// Where the program was when the shape was first needed.
    pub created_at: Option<Position>,
}

/// Where a field's value is, in bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FieldLocation {
    Inline(u32),
    OutOfLine(u32),
}

impl ShapeData {
    #[inline(always)]
    pub fn root(&self) -> Root {
        self.root.get()
    }

    #[inline(always)]
    pub fn prototype(&self) -> Option<Object> {
        self.root().prototype
    }

    #[inline(always)]
    pub fn elements_kind(&self) -> ElementsKind {
        self.root().elements_kind
    }

    #[inline(always)]
    pub fn mode(&self) -> Mode {
        self.root().mode
    }

    #[inline(always)]
    pub fn object_size(&self) -> u32 {
        self.root().kind.fixed_size() + u32::from(self.root().inline_capacity) * 8
    }

    /// Where the property with this index is.
    #[inline(always)]
    pub fn location_of(&self, index: u16) -> FieldLocation {
        match index.checked_sub(self.root().inline_capacity.into()) {
            None => FieldLocation::Inline(self.root().kind.fixed_size() + u32::from(index) * 8),
            Some(index) => FieldLocation::OutOfLine(u32::from(index) * 8),
        }
    }

    /// Where the field that this shape owns is.
    #[inline(always)]
    pub fn location(&self) -> FieldLocation {
        self.location_of(self.count - 1)
    }

    pub fn representation(&self) -> Representation {
        self.representation.get()
    }

    /// The one shape that each value of the owned field had when it was stored.
    pub fn field_type(&self) -> Option<Shape> {
        self.field_type.get()
    }

    /// Whether the owned field has never been assigned since it was added.
    pub fn is_constant(&self) -> bool {
        self.is_constant.get()
    }

    /// Whether another shape has taken its place. Objects move there when they next miss a cache.
    pub fn is_deprecated(&self) -> bool {
        self.is_deprecated.get()
    }

    /// Whether no object has ever left it.
    pub fn is_stable(&self) -> bool {
        self.is_stable.get()
    }

    /// The value as the owned field stores it, or nothing if the field's history would have to widen.
    #[inline(always)]
    pub fn encode(&self, value: Value) -> Option<Value> {
        let fits = match (self.representation.get(), self.field_type.get()) {
            (Representation::Tagged, _) => true,
            (Representation::Smi, _) => value.is_smi(),
            (Representation::Double, _) => {
                return value.as_number().filter(|_| !self.is_deprecated()).map(Value::double);
            }
            (Representation::HeapObject, None) => !value.is_number(),
            (Representation::HeapObject, Some(shape)) => {
                value.is_object() && Object::at(value.address()).shape() == shape
            }
        };
        (fits && !self.is_deprecated()).then_some(value)
    }
}

impl Shape {
    /// The owners of its fields, the last first.
    #[inline]
    pub fn owners_in_reverse(self) -> impl Iterator<Item = Shape> {
        std::iter::successors(Some(self), |shape| shape.parent).take(self.count.into())
    }

    /// The owners of its fields, in the order in which they were added.
    pub fn owners(self) -> smallvec::SmallVec<Shape, 16> {
        let mut owners: smallvec::SmallVec<_, _> = self.owners_in_reverse().collect();
        owners.reverse();
        owners
    }

    /// The owner of the field with this name.
    #[inline]
    pub fn find(self, name: Name) -> Option<Shape> {
        if self.count <= LONGEST_WALK {
            return self.owners_in_reverse().find(|owner| owner.name == Some(name));
        }
        let mut table = self.get().owners.borrow_mut();
        if table.is_empty() {
            // An object that grows one property at a time has just left the parent, so take over its table.
            *table = self.parent.map(|parent| parent.get().owners.take()).unwrap_or_default();
            let missing = self.owners_in_reverse().take(usize::from(self.count) - table.len());
            table.extend(missing.filter_map(|owner| Some((owner.name?, owner))));
        }
        table.get(&name).copied()
    }
}

impl Trace for ShapeData {
    fn trace(&self, tracer: &mut Tracer) {
        self.prototype().trace(tracer);
        (self.name, self.parent).trace(tracer);
        (self.field_type.get(), self.validity.get()).trace(tracer);
        (self.cells, self.enumeration.get()).trace(tracer);
        (self.created_at, self.first_accessor.get()).trace(tracer);
    }

    fn holds_weakly(&self) -> bool {
        !self.transitions.borrow().is_empty()
    }

    fn sweep(&mut self, _: &Vm) {
        self.transitions.get_mut().retain(|_, child| is_marked(child.address()));
    }
}

/// The tables that all shapes share. They hold their cells weakly.
#[derive(Default)]
pub(crate) struct Shapes {
    roots: RefCell<FxHashMap<Root, Shape>>,
    /// For each validity, those of the prototypes that inherit from its object.
    heirs: RefCell<FxHashMap<Address, Vec<Validity>>>,
    last_id: Cell<u32>,
    reports: report::Reports,
}

impl Shapes {
    pub fn sweep(&self) {
        self.roots.borrow_mut().retain(|_, shape| is_marked(shape.address()));
        self.heirs.borrow_mut().retain(|&validity, heirs| {
            heirs.retain(|heir| is_marked(heir.address()) && heir.holds());
            is_marked(validity)
        });
    }
}

impl Vm {
    /// The shape that all empty objects of this description share.
    pub fn root_shape(&self, root: Root) -> Shape {
        let known = self.shapes.roots.borrow().get(&root).copied();
        self.root(known.unwrap_or_else(|| {
            let shape = self.new_root_shape(root, None);
            self.shapes.roots.borrow_mut().insert(root, shape);
            shape
        }))
    }

    /// The root of a tree of its own.
    pub(crate) fn new_root_shape(&self, root: Root, cells: Option<Record<Dictionary>>) -> Shape {
        root.prototype.inspect(|&prototype| self.use_cells(prototype));
        self.register_shape(ShapeData { cells, ..self.blank_shape(root) })
    }

    fn blank_shape(&self, root: Root) -> ShapeData {
        ShapeData {
            root: root.into(),
            count: 0,
            attributes: Attributes::empty(),
            representation: Representation::Tagged.into(),
            name: None,
            field_type: None.into(),
            first_accessor: None.into(),
            is_constant: true.into(),
            is_deprecated: false.into(),
            is_stable: true.into(),
            is_reported: false.into(),
            replays_left: u8::MAX.into(),
            slack_countdown: 0.into(),
            parent: None,
            validity: None.into(),
            cells: None,
            enumeration: None.into(),
            transitions: RefCell::default(),
            owners: RefCell::default(),
            id: self.shapes.last_id.replace(self.shapes.last_id.get() + 1) + 1,
            created_at: self.current_position(),
        }
    }

    fn register_shape(&self, data: ShapeData) -> Shape {
        let shape = Gc::tenured(self, data);
        self.report_new_shape(shape);
        shape
    }
}
