//! Indexed properties: arrays, typed arrays and the characters of strings.
//!
//! ```js
//! list[i]
//! ```
//!
//! The shape says what kind of elements there are, so after one guard of the shape and one of the index, a load from
//! an array of doubles is an `f64.load`. What a site has met besides (holes, reads past the end, appends) is in its
//! feedback, and the code handles just that.

use super::Builder;
use super::properties::STRING_LENGTH;
use crate::ir::{Field, IntOp, NodeId, Op, Region, Wanted};
use bytecode::{FeedbackSlot, Instruction, TypeName};
use contract::*;
use events::CacheState;
use layout::cell::{array, object, string, typed_array};
use layout::{Address, CellKind, ElementsKind};

pub const ELEMENTS: Field = Field::word(object::ELEMENTS, Region::STORAGE);
pub const LENGTH: Field = Field::word(array::LENGTH, Region::LENGTH);
pub const TYPED_LENGTH: Field = Field::word(typed_array::LENGTH, Region::RUNTIME);
const TYPED_DATA: Field = Field::word(object::ELEMENTS, Region::RUNTIME);

pub fn element(kind: ElementsKind) -> Field {
    Field::new(0, if kind.is_double() { Encoding::Double } else { Encoding::Value }, Region::ELEMENT)
}

fn element_type(kind: ElementsKind) -> Type {
    let present = if kind.is_smi() {
        Type::INT32
    } else if kind.is_double() {
        Type::DOUBLE
    } else {
        Type::PRESENT
    };
    if kind.is_holey() { present | Type::HOLE } else { present }
}

impl Builder<'_> {
    /// `value` is what to store. Returns what the access yields.
    pub(super) fn keyed(
        &mut self,
        access: Access,
        object: NodeId,
        key: NodeId,
        value: Option<NodeId>,
        slot: FeedbackSlot,
    ) -> Option<NodeId> {
        let site = self.oracle.site(self.info(), slot);
        let constant_name = self.graph.value(key).and_then(|key| self.oracle.name(key));
        let cold = if constant_name.is_some() || access == Access::Has {
            Reason::ColdNamedAccess
        } else {
            Reason::ColdKeyedAccess
        };
        self.leave_if_cold(site.state == CacheState::Uninitialized, cold)?;
        if let Some(name) = constant_name.or(site.name.filter(|_| site.state != CacheState::Megamorphic)) {
            if let Some(plans) = self.plans(object, name, access, &site) {
                let name = self.constant(name);
                if constant_name.is_none() {
                    self.check_value(key, name, Reason::WrongName);
                }
                return self.follow_plans(access, [object, object], value, &plans, &site);
            }
        } else if let Some(groups) = self.element_groups(access, object, key, &site) {
            return self.indexed(access, object, key, value, groups, site.seen, slot);
        }
        let slow = |this: &mut Self| Some(this.generic_keyed(object, key, value, slot));
        if value.is_some() || site.state != CacheState::Megamorphic || site.seen.contains(Seen::INDEX) {
            return slow(self);
        }
        // A key that is no string or symbol, or was never interned, is looked up as null and so not found.
        let (names, zero) = (Type::STRING | Type::SYMBOL, self.int(0));
        let is_name = self.test(Op::HasType(names), &[key]);
        let atom = |this: &mut Self| {
            let key = this.narrow(key, names);
            Some(this.load(Field::word(string::ATOM, Region::RUNTIME), key, Type::INT32))
        };
        let name = self.either(is_name, Some(true), atom, |_| Some(zero))?;
        self.load_shared(access, object, name, slow)
    }

    fn generic_keyed(&mut self, object: NodeId, key: NodeId, value: Option<NodeId>, slot: FeedbackSlot) -> NodeId {
        let feedback = self.slot_address(slot);
        match (self.current_instruction(), value) {
            (Instruction::GetKeyedProperty { .. }, _) => self.helper(Helper::GetKeyed, &[object, key, feedback]),
            (Instruction::SetKeyedProperty { strict, .. }, Some(value)) => {
                let strict = self.boolean(strict);
                self.helper(Helper::SetKeyed, &[object, key, value, feedback, strict])
            }
            (Instruction::TestIn { .. }, _) => {
                let found = self.execute();
                self.narrow(found, Type::BOOLEAN)
            }
            _ => self.execute(),
        }
    }

    /// The expected shapes, sorted into those that one piece of code serves. Nothing if some have no fast path.
    fn element_groups(
        &self,
        access: Access,
        object: NodeId,
        key: NodeId,
        site: &SiteFacts,
    ) -> Option<Vec<Vec<Address>>> {
        let sees_indices = site.seen & (Seen::INDEX | Seen::NAME) == Seen::INDEX;
        (sees_indices || self.ty(key) == Type::INT32).then_some(())?;
        let mut groups: Vec<(_, Vec<Address>)> = Vec::new();
        for shape in self.expected_shapes(object, site)? {
            let ShapeFacts { kind, elements_kind, primitive, .. } = self.oracle.shape(shape);
            let is_supported = match (primitive, kind) {
                (Some(primitive), _) => primitive == TypeName::String && access == Access::Load,
                (_, CellKind::TypedArray) => {
                    !elements_kind.is_bigint()
                        && elements_kind != ElementsKind::Float16
                        && matches!(access, Access::Load | Access::Store)
                }
                (_, kind) => elements_kind.is_fast() && !kind.is_exotic() && kind != CellKind::StringWrapper,
            };
            is_supported.then_some(())?;
            // All fast elements are values, so one load serves them all. A store must know what the kind allows.
            let stored_as = match elements_kind {
                _ if elements_kind.is_typed() => elements_kind,
                _ if matches!(access, Access::Load | Access::Has) => ElementsKind::Holey,
                _ => elements_kind.join(ElementsKind::HoleySmi),
            };
            let key = (primitive, kind == CellKind::Array, stored_as);
            match groups.iter_mut().find(|group| group.0 == key) {
                Some(group) => group.1.push(shape),
                None => groups.push((key, vec![shape])),
            }
        }
        Some(groups.into_iter().map(|group| group.1).collect())
    }

    pub(super) fn index(&mut self, key: NodeId, may_be_double: bool) -> NodeId {
        let key = if may_be_double { self.number(key, Reason::NotAnArrayIndex) } else { key };
        self.check_type(key, Type::INT32, Reason::NotAnArrayIndex)
    }

    #[allow(clippy::too_many_arguments)]
    fn indexed(
        &mut self,
        access: Access,
        object: NodeId,
        key: NodeId,
        value: Option<NodeId>,
        mut groups: Vec<Vec<Address>>,
        seen: Seen,
        slot: FeedbackSlot,
    ) -> Option<NodeId> {
        match value.filter(|_| seen.contains(Seen::WIDENING)) {
            Some(value) if self.frame().function.is_builtin => self.widen_to_fit(object, value, &mut groups),
            Some(_) => self.widen_to_widest(object, &mut groups),
            None => {}
        }
        self.dispatch(object, &groups, |this, group, checked| {
            let (shapes, facts) = (&groups[group][..], this.oracle.shape(groups[group][0]));
            let index = this.index(key, seen.contains(Seen::ODD_KEY));
            let slow = |this: &mut Self| Some(this.generic_keyed(object, key, value, slot));
            match value {
                _ if facts.primitive.is_some() => {
                    let length = this.load(STRING_LENGTH, checked, Type::INT32);
                    this.within_bounds(index, length, seen, |this, index| Some(this.character(checked, index)), slow)
                }
                _ if facts.elements_kind.is_typed() => this.typed(facts.elements_kind, checked, index, value, seen),
                None => this.read_element(access, shapes, checked, index, seen, slow),
                Some(value) => this.write_element(shapes, checked, index, value, seen, slow),
            }
        })
    }

    /// The shapes of plain arrays among these.
    fn plain_arrays(&self, groups: &[Vec<Address>]) -> Vec<(Address, ElementsKind)> {
        let kind_of = |shape| {
            ElementsKind::FAST.into_iter().find(|&kind| self.oracle.known(Known::ArrayShape(kind)).address() == shape)
        };
        groups.iter().flatten().filter_map(|&shape| Some((shape, kind_of(shape)?))).collect()
    }

    /// A built-in's feedback is from all its callers, so one `map` that returns objects must not widen what every
    /// other returns. There, an array widens only for a value that needs it.
    fn widen_to_fit(&mut self, object: NodeId, value: NodeId, groups: &mut Vec<Vec<Address>>) {
        let (plain, array) = (self.plain_arrays(groups), self.check_type(object, Type::OBJECT, Reason::WrongMap));
        for (misfit, wider) in [(Type::NON_NUMBER, ElementsKind::Packed), (Type::DOUBLE, ElementsKind::PackedDouble)] {
            let is_narrow = |kind: ElementsKind| kind.is_smi() || (kind.is_double() && !wider.is_double());
            let (narrow, kinds): (Vec<_>, Vec<_>) = plain.iter().copied().filter(|pair| is_narrow(pair.1)).unzip();
            if narrow.is_empty() || !self.ty(value).may_be(misfit) {
                continue;
            }
            self.checkpoint();
            let tests = [self.test(Op::HasType(misfit), &[value]), self.has_shape(array, &narrow), self.boolean(false)];
            let (must_widen, kind) = (self.test(Op::Select, &tests), self.int(wider as i32));
            self.rarely(must_widen, |this| this.reshape(Helper::WidenElements, &[array, kind]));
            for kind in kinds {
                let shape = self.oracle.known(Known::ArrayShape(kind.join(wider))).address();
                if groups.iter().all(|group| !group.contains(&shape)) {
                    groups.push(vec![shape]);
                }
            }
        }
        if self.ty(value).is(Type::NON_NUMBER) {
            let is_left =
                |shape: &Address| plain.iter().any(|&(own, kind)| own == *shape && (kind.is_smi() || kind.is_double()));
            groups.iter_mut().for_each(|group| group.retain(|shape| !is_left(shape)));
            groups.retain(|group| !group.is_empty());
        }
    }

    /// A store that has widened arrays will meet more of the narrow ones. It widens them up front, as V8 does.
    fn widen_to_widest(&mut self, object: NodeId, groups: &mut Vec<Vec<Address>>) {
        let plain = self.plain_arrays(groups);
        let Some(widest) = plain.iter().map(|pair| pair.1).reduce(ElementsKind::join) else { return };
        let narrow: Vec<_> = plain.iter().filter(|pair| pair.1 != widest).map(|pair| pair.0).collect();
        if narrow.is_empty() {
            return;
        }
        let array = self.check_type(object, Type::OBJECT, Reason::WrongMap);
        self.checkpoint();
        let (is_narrow, kind) = (self.has_shape(array, &narrow), self.int(widest as i32));
        self.rarely(is_narrow, |this| this.reshape(Helper::WidenElements, &[array, kind]));
        groups.iter_mut().for_each(|group| group.retain(|shape| plain.iter().all(|pair| pair.0 != *shape)));
        groups.retain(|group| !group.is_empty());
        groups.insert(0, vec![self.oracle.known(Known::ArrayShape(widest)).address()]);
    }

    /// Guards the index, or branches to `outside` if the site has been out of bounds before.
    pub(super) fn within_bounds(
        &mut self,
        index: NodeId,
        length: NodeId,
        seen: Seen,
        inside: impl FnOnce(&mut Self, NodeId) -> Option<NodeId>,
        outside: impl FnOnce(&mut Self) -> Option<NodeId>,
    ) -> Option<NodeId> {
        if !seen.contains(Seen::OUT_OF_BOUNDS) {
            let index = self.add(Op::CheckBounds, &[index, length], Type::INT32);
            return inside(self, index);
        }
        let is_inside = self.is_within(index, length);
        let pinned = |this: &mut Self| {
            // Unlike `narrow`, this holds even a constant in place.
            let (pin, block) = (this.graph.add(Op::Narrow, &[index], Type::INT32, this.frame().place), this.block?);
            this.graph[block].nodes.push(pin);
            inside(this, pin)
        };
        self.either(is_inside, Some(true), pinned, outside)
    }

    /// Whether a missing element is missing from the prototypes too, which the code then assumes.
    pub(super) fn inherits_no_elements(&mut self, shapes: &[Address]) -> bool {
        let chains: Vec<_> = shapes.iter().map(|&shape| self.oracle.prototype_chain(shape)).collect();
        let holds = chains.iter().all(|chain| chain.1);
        chains.iter().filter(|_| holds).for_each(|chain| self.graph.assume(Assumption::PrototypeChain(chain.0)));
        holds
    }

    /// The storage, and how many of its elements are valid.
    fn storage_and_bound(&mut self, object: NodeId, shape: Address) -> (NodeId, NodeId) {
        let storage = self.load(ELEMENTS, object, Type::RAW);
        let is_array = self.oracle.shape(shape).kind == CellKind::Array;
        (storage, if is_array { self.load(LENGTH, object, Type::INT32) } else { self.capacity(storage, object) })
    }

    pub(super) fn load_element(&mut self, shapes: &[Address], [storage, index, object]: [NodeId; 3]) -> NodeId {
        let ty =
            shapes.iter().fold(Type::empty(), |ty, &shape| ty | element_type(self.oracle.shape(shape).elements_kind));
        self.add(Op::Load(element(ElementsKind::Holey)), &[storage, index, object], ty)
    }

    fn read_element(
        &mut self,
        access: Access,
        shapes: &[Address],
        object: NodeId,
        index: NodeId,
        seen: Seen,
        slow: impl Fn(&mut Self) -> Option<NodeId> + Copy,
    ) -> Option<NodeId> {
        let (storage, bound) = self.storage_and_bound(object, shapes[0]);
        let absent = if access == Access::Has { self.boolean(false) } else { self.undefined };
        let inside = |this: &mut Self, index| {
            let value = this.load_element(shapes, [storage, index, object]);
            let (ty, is_hole) = (this.ty(value), this.test(Op::HasType(Type::HOLE), &[value]));
            let is_present = this.test(Op::Not, &[is_hole]);
            let present = |this: &mut Self, value| if access == Access::Has { this.boolean(true) } else { value };
            // As in V8, an ordinary array's holes read as `undefined` from the start, except among doubles.
            let is_ordinary = ty != Type::DOUBLE | Type::HOLE
                && shapes.iter().all(|&shape| this.oracle.shape(shape).has_plain_prototype);
            if !ty.may_be(Type::HOLE) {
                Some(present(this, value))
            } else if (is_ordinary || seen.contains(Seen::HOLE)) && this.inherits_no_elements(shapes) {
                let ty = (ty - Type::HOLE) | Type::UNDEFINED;
                Some(if access == Access::Has { is_present } else { this.add(Op::HoleToUndefined, &[value], ty) })
            } else if seen.contains(Seen::HOLE) {
                this.either(is_present, Some(true), |this| Some(present(this, value)), slow)
            } else {
                let value =
                    this.add(Op::Check(Reason::Hole, Wanted::Element), &[is_present, value, index], ty - Type::HOLE);
                Some(present(this, value))
            }
        };
        let outside = |this: &mut Self| {
            // A negative number is a name, and the shape says nothing about it here.
            if this.trust() == Trust::Doubted || seen.contains(Seen::ODD_KEY) || !this.inherits_no_elements(shapes) {
                return slow(this);
            }
            let limit = this.int(i32::MAX);
            this.add(Op::CheckBounds, &[index, limit], Type::INT32);
            Some(absent)
        };
        self.within_bounds(index, bound, seen, inside, outside)
    }

    /// Guards that the elements kind can hold the value.
    pub(super) fn check_element(&mut self, kind: ElementsKind, value: NodeId) -> NodeId {
        if kind.is_smi() {
            self.smi(value)
        } else if kind.is_double() {
            self.number(value, Reason::NotANumber)
        } else {
            value
        }
    }

    pub(super) fn store_element(&mut self, kind: ElementsKind, value: NodeId, [storage, index, object]: [NodeId; 3]) {
        self.add(Op::Store(element(kind)), &[value, storage, index, object], Type::empty());
        self.barrier(object, value);
    }

    fn write_element(
        &mut self,
        shapes: &[Address],
        object: NodeId,
        index: NodeId,
        value: NodeId,
        mut seen: Seen,
        slow: impl Fn(&mut Self) -> Option<NodeId> + Copy,
    ) -> Option<NodeId> {
        let facts = self.oracle.shape(shapes[0]);
        let appends = seen.contains(Seen::APPEND) && facts.kind == CellKind::Array;
        // Filling a gap adds a property, which a setter on a prototype would intercept.
        let fills_gaps = appends || shapes.iter().any(|&shape| self.oracle.shape(shape).elements_kind.is_holey());
        if fills_gaps && !self.inherits_no_elements(shapes) {
            return slow(self);
        }
        let value = self.check_element(facts.elements_kind, value);
        let (storage, bound) = self.storage_and_bound(object, shapes[0]);
        let inside = |this: &mut Self, index| {
            this.store_element(facts.elements_kind, value, [storage, index, object]);
            Some(this.undefined)
        };
        let goes_beyond = seen.contains(Seen::OUT_OF_BOUNDS);
        seen.set(Seen::OUT_OF_BOUNDS, goes_beyond || seen.contains(Seen::APPEND));
        let outside = |this: &mut Self| {
            let append = |this: &mut Self| {
                this.append(facts.elements_kind, object, &[value]);
                Some(this.undefined)
            };
            if !appends {
                return slow(this);
            } else if goes_beyond {
                let is_next = this.test(Op::Same, &[index, bound]);
                return this.either(is_next, None, append, slow);
            }
            let one = this.int(1);
            let limit = this.int32(IntOp::Add, bound, one);
            this.add(Op::CheckBounds, &[index, limit], Type::INT32);
            append(this)
        };
        self.within_bounds(index, bound, seen, inside, outside)
    }

    /// Adds values that fit the kind to the end of an array, and returns its new length.
    pub(super) fn append(&mut self, kind: ElementsKind, array: NodeId, values: &[NodeId]) -> NodeId {
        let (storage, length) = (self.load(ELEMENTS, array, Type::RAW), self.load(LENGTH, array, Type::INT32));
        let (capacity, count) = (self.capacity(storage, array), self.int(values.len() as i32));
        let new_length = self.int32(IntOp::Add, length, count);
        let is_full = self.less(capacity, new_length);
        self.checkpoint();
        let grow = |this: &mut Self| {
            let has_grown = this.helper(Helper::GrowElements, &[array, new_length]);
            this.check(has_grown, Reason::CouldNotGrow);
            Some(this.load(ELEMENTS, array, Type::RAW))
        };
        let storage = self.either(is_full, Some(false), grow, |_| Some(storage)).expect("both ways go on");
        for (offset, &value) in (0..).zip(values) {
            let offset = self.int(offset);
            let index = self.int32(IntOp::Add, length, offset);
            self.store_element(kind, value, [storage, index, array]);
        }
        self.store(LENGTH, array, new_length);
        new_length
    }

    /// The length and address of a constant typed array are constants, until its buffer is detached or resized.
    pub(super) fn typed_field(&mut self, field: Field, array: NodeId, ty: Type) -> NodeId {
        let known =
            self.graph.value(self.graph.original(array)).filter(|array| array.is_object()).map(|array| array.address());
        let is_typed = |array: &Address| self.oracle.shape(self.oracle.shape_of(*array)).kind == CellKind::TypedArray;
        match known.filter(is_typed).filter(|&array| !self.oracle.read_word(array, typed_array::LENGTH).is_null()) {
            Some(array) => {
                self.graph.assume(Assumption::TypedData(array));
                self.int(self.oracle.read_word(array, field.offset as u32).0 as i32)
            }
            None => self.load(field, array, ty),
        }
    }

    fn typed(
        &mut self,
        kind: ElementsKind,
        array: NodeId,
        index: NodeId,
        value: Option<NodeId>,
        seen: Seen,
    ) -> Option<NodeId> {
        let is_float = matches!(kind, ElementsKind::Float32 | ElementsKind::Float64);
        let value = value.map(|value| self.float(value));
        let value = value
            .map(|value| if is_float || kind == ElementsKind::Uint8Clamped { value } else { self.truncate(value) });
        let length = self.typed_field(TYPED_LENGTH, array, Type::INT32);
        let inside = |this: &mut Self, index| {
            let address = [this.typed_field(TYPED_DATA, array, Type::RAW), index, array];
            let Some(value) = value else {
                let loaded = this.add(Op::LoadTyped(kind), &address, if is_float { Type::NUMBER } else { Type::INT32 });
                return Some(if kind == ElementsKind::Uint32 {
                    this.add(Op::Uint32ToFloat64, &[loaded], Type::NUMBER)
                } else {
                    loaded
                });
            };
            this.add(Op::StoreTyped(kind), &[value, address[0], index, array], Type::empty());
            Some(this.undefined)
        };
        // Past either end, a typed array reads as `undefined` and ignores stores.
        let seen = if seen.contains(Seen::APPEND) { Seen::OUT_OF_BOUNDS } else { seen };
        self.within_bounds(index, length, seen, inside, |this| Some(this.undefined))
    }

    /// The one-character string at an index within the string.
    pub(super) fn character(&mut self, text: NodeId, index: NodeId) -> NodeId {
        let code = self.add(Op::CharCodeAt, &[text, index], Type::INT32);
        self.string_from_code(code)
    }

    pub(super) fn string_from_code(&mut self, code: NodeId) -> NodeId {
        let (table, count) = (self.known(Known::CharacterStrings), self.int(256));
        let cached = |this: &mut Self, code| {
            Some(this.add(Op::LoadTyped(ElementsKind::Int32), &[table, code, table], Type::STRING))
        };
        let made = |this: &mut Self| Some(this.helper(Helper::CharacterString, &[code]));
        self.within_bounds(code, count, Seen::OUT_OF_BOUNDS, cached, made).expect("both ways go on")
    }

    /// For `for-of`, spread and destructuring, which walk a plain array by index.
    pub(super) fn is_plain_array(&mut self, value: NodeId, slot: FeedbackSlot) -> NodeId {
        let site = self.oracle.site(self.info(), slot);
        if site.state != CacheState::Uninitialized
            && site.plans.iter().all(|plan| plan.action == Action::Missing)
            && site.state != CacheState::Megamorphic
        {
            // The iterator protocol is right for any value, only slower.
            return self.boolean(false);
        }
        let is_plain = |shape: &Address| {
            ElementsKind::FAST.iter().any(|&kind| self.oracle.known(Known::ArrayShape(kind)).address() == *shape)
        };
        match self.expected_shapes(value, &site) {
            Some(shapes) if shapes.iter().all(is_plain) && self.oracle.is_intact(Protector::ArrayIteration) => {
                self.graph.assume(Assumption::Intact(Protector::ArrayIteration));
                self.check_shapes(value, &shapes);
                self.boolean(true)
            }
            _ => self.helper(Helper::IsPlainArray, &[value]),
        }
    }
}
