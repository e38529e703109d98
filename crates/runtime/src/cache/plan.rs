//! Working out the fast path for a shape and a name. It needs no object, so the optimizer can ask too.

use super::StoreMode;
use crate::{Accessor, Attributes, Class, FieldLocation, Mode, Name, PropertyCell, Shape, ValueExt, Vm};
use bytecode::TypeName;
use contract::{Action, Plan};
use layout::{Address, CellKind};

/// What a shape, and the cells of its prototypes, say about a name.
enum Found {
    Field(Shape),
    OwnCell(PropertyCell, Attributes),
    InheritedCell(PropertyCell, Attributes),
    /// It depends on the object's dictionary.
    Dictionary,
    Missing,
    /// Something on the way is exotic or implied.
    Unknown,
}

fn plan(shape: Shape, action: Action, target: Address) -> Plan {
    Plan { shape: shape.address(), action, target, ..Plan::default() }
}

fn field_plan(shape: Shape, owner: Shape, [inline, out_of_line]: [Action; 2]) -> Plan {
    let (action, offset) = match owner.location() {
        FieldLocation::Inline(offset) => (inline, offset),
        FieldLocation::OutOfLine(offset) => (out_of_line, offset),
    };
    Plan { offset: offset as u16, ..plan(shape, action, owner.address()) }
}

const OWN_FIELD: [Action; 2] = [Action::InlineField, Action::OutOfLineField];

impl Vm {
    fn search(&self, receiver: Shape, name: Name, own_only: bool) -> Found {
        let is_private = name.is_private();
        for shape in std::iter::successors(Some(receiver), |shape| Some(shape.prototype()?.shape())) {
            let root = shape.root();
            let is_implied = match root.kind {
                CellKind::Array | CellKind::StringWrapper => name == self.names.length,
                CellKind::TypedArray => self.is_numeric_name(name),
                kind => kind.is_exotic() && !is_private,
            };
            let is_text_length = root.primitive == Some(TypeName::String) && name == self.names.length;
            if is_implied || is_text_length || (root.mode == Mode::Lazy && self.is_lazy_name(name)) {
                return Found::Unknown;
            } else if root.mode == Mode::Dictionary {
                return Found::Dictionary;
            } else if let Some(owner) = shape.find(name) {
                return Found::Field(owner);
            }
            match shape.cells.and_then(|cells| cells.read().find_cell(name)) {
                Some((cell, attributes)) if shape == receiver => return Found::OwnCell(cell, attributes),
                Some((cell, attributes)) => return Found::InheritedCell(cell, attributes),
                None if own_only || is_private => break,
                None => {}
            }
        }
        Found::Missing
    }

    fn guarded(&self, plan: Plan) -> Plan {
        Plan { validity: self.validity(Shape::at(plan.shape)).address(), ..plan }
    }

    /// How to read a name from, or test it on, a value of this shape.
    pub fn plan_load(&self, shape: Shape, name: Name) -> Plan {
        let (root, is_length) = (shape.root(), name == self.names.length);
        let simple = |action| plan(shape, action, Address::NULL);
        match self.search(shape, name, false) {
            Found::Field(owner) if owner.attributes.contains(Attributes::ACCESSOR) => {
                plan(shape, Action::OwnAccessor, owner.address())
            }
            Found::Field(owner) => field_plan(shape, owner, OWN_FIELD),
            Found::OwnCell(cell, attributes) | Found::InheritedCell(cell, attributes)
                if attributes.contains(Attributes::ACCESSOR) =>
            {
                let getter = Accessor::at(cell.value().address()).getter().as_object().and_then(|f| f.builtin());
                let is_typed_length = root.kind == CellKind::TypedArray
                    && getter.is_some_and(|builtin| builtin.name == "get TypedArray.prototype.length");
                let action = if is_typed_length { Action::TypedArrayLength } else { Action::Accessor };
                self.guarded(plan(shape, action, cell.address()))
            }
            Found::OwnCell(cell, _) => plan(shape, Action::OwnCell, cell.address()),
            Found::InheritedCell(cell, _) => self.guarded(plan(shape, Action::PrototypeCell, cell.address())),
            Found::Dictionary => simple(Action::Dictionary),
            Found::Missing if !name.is_private() => self.guarded(simple(Action::Missing)),
            _ if is_length && root.kind == CellKind::Array => simple(Action::ArrayLength),
            _ if is_length && root.primitive == Some(TypeName::String) => simple(Action::StringLength),
            Found::Missing | Found::Unknown => simple(Action::Generic),
        }
    }

    /// How to write a name to a value of this shape. A field that has never been assigned, and a transition that has
    /// never been taken, have no fast path yet.
    pub fn plan_store(&self, shape: Shape, name: Name, mode: StoreMode) -> Plan {
        let generic = plan(shape, Action::Generic, Address::NULL);
        let (root, is_define, is_private) = (shape.root(), mode == StoreMode::Define, name.is_private());
        let is_watched = shape.cells.is_some_and(|cells| cells.read().is_protected)
            || (root.kind == CellKind::Closure && name == self.names.prototype);
        let can_overwrite = |attributes: Attributes| match is_define {
            true => attributes == Attributes::DEFAULT && !is_private,
            false => attributes.contains(Attributes::WRITABLE),
        };
        let has_setter = |attributes: Attributes| attributes.contains(Attributes::ACCESSOR) && !is_define;
        match self.search(shape, name, is_define) {
            _ if is_watched || root.primitive.is_some() => generic,
            Found::Field(owner) if has_setter(owner.attributes) => plan(shape, Action::OwnAccessor, owner.address()),
            Found::Field(owner) if can_overwrite(owner.attributes) && !owner.is_constant() => {
                field_plan(shape, owner, OWN_FIELD)
            }
            Found::OwnCell(cell, attributes) | Found::InheritedCell(cell, attributes) if has_setter(attributes) => {
                self.guarded(plan(shape, Action::Accessor, cell.address()))
            }
            Found::OwnCell(cell, attributes) if can_overwrite(attributes) => {
                plan(shape, Action::OwnCell, cell.address())
            }
            Found::Dictionary if !is_define => plan(shape, Action::Dictionary, Address::NULL),
            Found::InheritedCell(_, attributes) if !attributes.contains(Attributes::WRITABLE) => generic,
            Found::Missing | Found::InheritedCell(..) if is_define || (!is_private && root.extensible) => {
                let attributes = if is_private { Attributes::WRITABLE } else { Attributes::DEFAULT };
                let child = shape.transition(name, attributes).filter(|_| root.extensible || is_private);
                let add = |child| field_plan(shape, child, [Action::AddInlineField, Action::AddOutOfLineField]);
                child.map(add).map_or(generic, |plan| if is_define { plan } else { self.guarded(plan) })
            }
            _ => generic,
        }
    }

    /// Whether arrays of this shape get their iterator from `Array.prototype`.
    #[inline]
    pub fn iterates_plainly(&self, shape: Shape) -> bool {
        shape.root().kind == CellKind::Array
            && shape.mode() == Mode::Fast
            && shape.prototype() == Some(self.prototype(Class::Array))
            && shape.find(self.symbols.iterator).is_none()
    }
}
