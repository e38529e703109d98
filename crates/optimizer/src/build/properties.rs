//! Named properties.
//!
//! ```js
//! shape.area()
//! ```
//!
//! The site's cache lists the shapes that it has seen, and the oracle gives a [`Plan`] for each. With one plan the code
//! is a guard and a load; with several, a chain of comparisons that ends in a guard. A plan's other conditions (the
//! prototypes are unchanged, the field holds only Smis, the method is never replaced) cost nothing at run time: they
//! become assumptions, and breaking one throws the code away.

use super::Builder;
use super::instructions::type_named;
use crate::ir::{Field, NodeId, Op, Region};
use bytecode::{FeedbackSlot, Instruction};
use contract::*;
use events::CacheState;
use layout::cell::{accessor, object, storage, string};
use layout::{Address, CellKind, Value};
use sorting::SortCompactly;

pub const SHAPE: Field = Field::word(object::SHAPE, Region::SHAPE);
pub const SLOTS: Field = Field::word(object::SLOTS, Region::STORAGE);
pub const CAPACITY: Field = Field::word(storage::CAPACITY_BEFORE.wrapping_neg(), Region::STORAGE);
pub const STRING_LENGTH: Field = Field::word(string::LENGTH, Region::IMMUTABLE);

impl Builder<'_> {
    /// The shapes to compile an access for: what the graph knows, or else what the site has seen.
    pub(super) fn expected_shapes(&self, object: NodeId, site: &SiteFacts) -> Option<Vec<Address>> {
        let original = self.graph.original(object);
        if !self.speculates() {
            return None;
        }
        if let Some(constant) =
            self.graph.value(original).filter(|value| value.is_object() && self.trust() > Trust::Doubted)
        {
            return Some(vec![self.oracle.shape_of(constant.address())]);
        }
        let is_shared = self.frame().function.is_builtin || site.state == CacheState::Megamorphic;
        let hint = self.shape_hints.get(&original).copied().filter(|_| is_shared && self.trust() == Trust::Full);
        if let Some(shapes) = self.state.memory.shapes_of(original).or(hint) {
            return Some(self.graph.shapes(shapes).members.to_vec());
        }
        let is_possible = |shape: &Address| {
            self.ty(object).may_be(self.oracle.shape(*shape).primitive.map_or(Type::OBJECT, type_named))
        };
        let shapes: Vec<_> = site.plans.iter().map(|plan| plan.shape).filter(is_possible).collect();
        Some(shapes).filter(|shapes| !shapes.is_empty() && site.state != CacheState::Megamorphic)
    }

    pub(super) fn check_shapes(&mut self, value: NodeId, shapes: &[Address]) -> NodeId {
        if let Some(primitive) = self.oracle.shape(shapes[0]).primitive {
            let reason = match type_named(primitive) {
                Type::STRING => Reason::NotAString,
                Type::NUMBER => Reason::NotANumber,
                Type::BIGINT => Reason::NotABigInt,
                Type::SYMBOL => Reason::NotASymbol,
                _ => Reason::WrongMap,
            };
            return self.check_type(value, type_named(primitive), reason);
        }
        let set = self.shape_set(shapes);
        let constant = self.graph.value(self.graph.original(value)).filter(|value| value.is_object());
        if let Some(constant) = constant.filter(|constant| shapes.contains(&self.oracle.shape_of(constant.address())))
            && self.graph.shapes(set).stable
        {
            self.graph.assume_stable(set);
            return self.constant(constant);
        }
        let checked = self.add(Op::CheckShape(set), &[value], Type::OBJECT);
        self.shape_hints.insert(self.graph.original(value), set);
        if constant.is_some() { checked } else { self.rename(value, checked) }
    }

    /// Whether an object has one of these shapes.
    pub(super) fn has_shape(&mut self, object: NodeId, shapes: &[Address]) -> NodeId {
        let (actual, yes, no) = (self.load(SHAPE, object, Type::INTERNAL), self.boolean(true), self.boolean(false));
        shapes.iter().fold(no, |found, &shape| {
            let shape = self.internal(shape);
            let same = self.test(Op::Same, &[actual, shape]);
            self.test(Op::Select, &[found, yes, same])
        })
    }

    /// Builds `case` for each group of shapes, and joins the results. A primitive's shape is a group of its own.
    pub(super) fn dispatch(
        &mut self,
        value: NodeId,
        groups: &[Vec<Address>],
        mut case: impl FnMut(&mut Self, usize, NodeId) -> Option<NodeId>,
    ) -> Option<NodeId> {
        if let [shapes] = groups {
            let checked = self.check_shapes(value, shapes);
            return case(self, 0, checked);
        }
        // Made before the paths part, so that they all share it.
        self.checkpoint();
        let (mut done, mut unmatched, mut object) = (Vec::new(), Vec::new(), None);
        let primitive = |index: &usize| self.oracle.shape(groups[*index][0]).primitive;
        let mut order: Vec<_> = (0..groups.len()).map(|index| (index, primitive(&index))).collect();
        order.sort_compactly_by_key(|(_, primitive)| primitive.is_none());
        for (index, primitive) in order {
            let (matches, op, ty) = match primitive.map(type_named) {
                Some(ty) => (self.test(Op::HasType(ty), &[value]), Op::Narrow, ty),
                None => {
                    if object.is_none() {
                        let is_object = self.test(Op::HasType(Type::OBJECT), &[value]);
                        unmatched.extend(self.branch(is_object, true, Some(true)));
                        object = self.block.map(|_| self.narrow(value, Type::OBJECT));
                    }
                    let Some(object) = object else { break };
                    (
                        self.has_shape(object, &groups[index]),
                        Op::AssumeShape(self.shape_set(&groups[index])),
                        Type::OBJECT,
                    )
                }
            };
            let otherwise = self.branch(matches, true, None);
            let narrowed = self.block.map(|_| self.add(op, &[object.unwrap_or(value)], ty));
            done.extend(narrowed.and_then(|narrowed| case(self, index, narrowed)).map(|result| self.leave(result)));
            if self.join(otherwise).is_none() {
                break;
            }
        }
        unmatched.extend(self.block.map(|_| self.leave(self.undefined)));
        if self.join(unmatched).is_some() {
            let all = self.shape_set(&groups.concat());
            self.add(Op::CheckShape(all), &[value], Type::OBJECT);
            self.block = None;
        }
        self.join(done)
    }

    /// `value` is what to store. Returns what the access yields.
    pub(super) fn named(
        &mut self,
        access: Access,
        object: NodeId,
        name: Value,
        value: Option<NodeId>,
        slot: FeedbackSlot,
    ) -> Option<NodeId> {
        let site = self.oracle.site(self.info(), slot);
        self.leave_if_cold(site.state == CacheState::Uninitialized, Reason::ColdNamedAccess)?;
        if let Some(prototype) = (access == Access::Load).then(|| self.instance_prototype(object, name)).flatten() {
            return Some(prototype);
        }
        if let Some(holder) = self.graph.value(object).filter(|holder| holder.is_object() && access == Access::Load) {
            self.oracle.expect_reads(holder.address(), name);
        }
        match self.plans(object, name, access, &site) {
            Some(plans) => self.follow_plans(access, [object, object], value, &plans, &site),
            None => {
                let (key, feedback) = (self.int(name.address().0 as i32), self.slot_address(slot));
                Some(match (self.current_instruction(), value) {
                    (Instruction::GetNamedProperty { .. }, _) => {
                        let slow = |this: &mut Self| Some(this.helper(Helper::GetNamed, &[object, key, feedback]));
                        match site.state {
                            CacheState::Megamorphic => self.load_shared(access, object, key, slow)?,
                            _ => slow(self)?,
                        }
                    }
                    (Instruction::SetNamedProperty { strict, .. }, Some(value)) => {
                        let strict = self.boolean(strict);
                        self.helper(Helper::SetNamed, &[object, key, value, feedback, strict])
                    }
                    _ => self.execute(),
                })
            }
        }
    }

    /// For a megamorphic site: looks in the table that all such sites share before it calls the runtime.
    pub(super) fn load_shared(
        &mut self,
        access: Access,
        object: NodeId,
        name: NodeId,
        slow: impl FnOnce(&mut Self) -> Option<NodeId>,
    ) -> Option<NodeId> {
        let table = self.known(Known::SharedLoads);
        let found = self.add(Op::LoadShared, &[object, name, table], Type::ANY);
        let has_missed = self.test(Op::HasType(Type::HOLE), &[found]);
        let result = if access == Access::Has { self.boolean(true) } else { found };
        self.either(has_missed, Some(false), slow, |_| Some(result))
    }

    pub(super) fn super_property(
        &mut self,
        object: NodeId,
        receiver: NodeId,
        name: Value,
        slot: FeedbackSlot,
    ) -> Option<NodeId> {
        let site = self.oracle.site(self.info(), slot);
        let reads_receiver = |plan: &Plan| plan.action == Action::TypedArrayLength;
        match self.plans(object, name, Access::Load, &site).filter(|plans| !plans.iter().any(reads_receiver)) {
            Some(plans) => self.follow_plans(Access::Load, [object, receiver], None, &plans, &site),
            None => Some(self.execute()),
        }
    }

    /// A plan for each expected shape, if the compiler can follow them all.
    pub(super) fn plans(&self, object: NodeId, name: Value, access: Access, site: &SiteFacts) -> Option<Vec<Plan>> {
        let plans = self.expected_shapes(object, site)?.into_iter().map(|shape| self.oracle.plan(shape, name, access));
        plans.map(|plan| self.can_follow(&plan, access).then_some(plan)).collect()
    }

    fn can_follow(&self, plan: &Plan, access: Access) -> bool {
        use Action::*;
        let is_store = matches!(access, Access::Store | Access::Define);
        match plan.action {
            Generic | Dictionary | Element | PlainArray => false,
            _ if access == Access::Has => true,
            OwnAccessor => false,
            InlineField | OutOfLineField => !is_store || !self.oracle.field(plan.target).constant,
            AddInlineField | AddOutOfLineField => true,
            OwnCell if is_store => self.can_store_cell(plan.target),
            OwnCell | PrototypeCell => !is_store && !self.oracle.cell(plan.target).1.is_hole(),
            Accessor => self.accessor(plan.target, access).is_some(),
            Missing | ArrayLength | StringLength | TypedArrayLength => !is_store,
        }
    }

    fn accessor(&self, cell: Address, access: Access) -> Option<Value> {
        let (_, pair) = Some(self.oracle.cell(cell)).filter(|(state, _)| *state == CellState::Constant)?;
        let offset = if access == Access::Load { accessor::GETTER } else { accessor::SETTER };
        Some(self.oracle.read(pair.address(), offset)).filter(|function| function.is_object())
    }

    pub(super) fn follow_plans(
        &mut self,
        access: Access,
        [object, receiver]: [NodeId; 2],
        value: Option<NodeId>,
        plans: &[Plan],
        site: &SiteFacts,
    ) -> Option<NodeId> {
        // Shapes that keep the property in the same place share one path.
        let mut groups: Vec<Vec<Plan>> = Vec::new();
        for plan in plans {
            let key = |plan: &Plan| {
                let is_field = matches!(plan.action, Action::InlineField | Action::OutOfLineField);
                let target = if is_field && value.is_none() { Address::NULL } else { plan.target };
                (plan.action, plan.offset, target, self.oracle.shape(plan.shape).primitive)
            };
            match groups.iter_mut().find(|group| key(&group[0]) == key(plan)) {
                Some(group) => group.push(*plan),
                None => groups.push(vec![*plan]),
            }
            if !plan.validity.is_null() {
                self.graph.assume(Assumption::PrototypeChain(plan.validity));
            }
        }
        let shapes: Vec<Vec<_>> = groups.iter().map(|group| group.iter().map(|plan| plan.shape).collect()).collect();
        if site.seen.contains(Seen::MIGRATION) && self.trust() != Trust::Full {
            self.migrate(object, &shapes.concat());
        }
        self.dispatch(object, &shapes, |this, group, checked| {
            let (plans, receiver) = (&groups[group][..], if receiver == object { checked } else { receiver });
            match (access, value) {
                (Access::Has, _) => {
                    if plans[0].action == Action::OwnCell {
                        this.graph.assume(Assumption::Cell(plans[0].target));
                    }
                    Some(this.boolean(plans[0].action != Action::Missing))
                }
                (_, Some(value)) => this.store_as_planned(checked, &plans[0], value),
                (_, None) => this.load_as_planned(checked, receiver, plans),
            }
        })
    }

    /// Lets an object that still has a deprecated shape catch up, and so pass the guard that follows.
    fn migrate(&mut self, value: NodeId, shapes: &[Address]) {
        let is_object = self.test(Op::HasType(Type::OBJECT), &[value]);
        let attempt = |this: &mut Self| {
            let object = this.narrow(value, Type::OBJECT);
            let is_current = this.has_shape(object, shapes);
            let is_other = this.test(Op::Not, &[is_current]);
            this.rarely(is_other, |this| this.reshape(Helper::Migrate, &[object]));
            Some(this.undefined)
        };
        self.checkpoint();
        self.either(is_object, Some(true), attempt, |this| Some(this.undefined));
    }

    pub(super) fn reshape(&mut self, helper: Helper, inputs: &[NodeId]) {
        self.helper(helper, inputs);
        self.add(Op::CheckValid, &[], Type::empty());
    }

    fn load_as_planned(&mut self, object: NodeId, receiver: NodeId, plans: &[Plan]) -> Option<NodeId> {
        let Plan { action, target, .. } = plans[0];
        Some(match action {
            Action::InlineField | Action::OutOfLineField => {
                let fields: Vec<_> = plans.iter().map(|plan| self.oracle.field(plan.target)).collect();
                self.constant_field(object, plans).unwrap_or_else(|| self.load_field(object, &fields))
            }
            Action::PrototypeCell | Action::OwnCell => self.load_cell(target).expect("the plan was vetted"),
            Action::Accessor => return self.call_accessor(target, Access::Load, receiver, &[]),
            Action::ArrayLength => self.array_length(object, plans.iter().map(|plan| plan.shape)),
            Action::StringLength => self.load(STRING_LENGTH, object, Type::INT32),
            Action::TypedArrayLength => {
                self.graph.assume(Assumption::Cell(target));
                self.typed_field(super::elements::TYPED_LENGTH, object, Type::INT32)
            }
            _ => self.undefined,
        })
    }

    fn array_length(&mut self, array: NodeId, mut shapes: impl Iterator<Item = Address>) -> NodeId {
        if shapes.all(|shape| self.oracle.shape(shape).elements_kind.is_fast()) {
            return self.load(super::elements::LENGTH, array, Type::INT32);
        }
        // A sparse array can be longer than any int32.
        let length = self.load(Field { region: Region::RUNTIME, ..super::elements::LENGTH }, array, Type::INT32);
        self.add(Op::Uint32ToFloat64, &[length], Type::NUMBER)
    }

    fn call_accessor(
        &mut self,
        cell: Address,
        access: Access,
        receiver: NodeId,
        arguments: &[NodeId],
    ) -> Option<NodeId> {
        self.graph.assume(Assumption::Cell(cell));
        let function = self.constant(self.accessor(cell, access).expect("the plan was vetted"));
        self.call(function, receiver, arguments, None)
    }

    fn field_address(&mut self, object: NodeId, facts: &FieldFacts, encoding: Encoding) -> (Field, Vec<NodeId>) {
        let region = self.region(facts.name);
        self.graph.region_names.entry(region).or_insert(facts.name);
        let address =
            if facts.is_inline { vec![object] } else { vec![self.load(SLOTS, object, Type::RAW), self.int(0), object] };
        (Field::new(facts.offset, encoding, region), address)
    }

    /// A field of a constant object that has never been assigned. The guard must admit no shape but the present one.
    fn constant_field(&mut self, object: NodeId, plans: &[Plan]) -> Option<NodeId> {
        let holder = self.graph.value(self.graph.original(object)).filter(|holder| holder.is_object())?.address();
        let field = self.oracle.field(plans[0].target);
        (field.constant && plans.iter().all(|plan| plan.shape == self.oracle.shape_of(holder))).then_some(())?;
        self.graph.assume(Assumption::FieldConstant(field.owner));
        let cell = if field.is_inline { holder } else { self.oracle.read_word(holder, object::SLOTS) };
        let value = self.oracle.read(cell, field.offset);
        Some(self.constant(value.as_number().map_or(value, Value::number)))
    }

    /// The fields are one for each shape that the object may have, all in the same place.
    fn load_field(&mut self, object: NodeId, fields: &[FieldFacts]) -> NodeId {
        let first = &fields[0];
        let shape = first.shape.filter(|_| fields.iter().all(|field| field.shape == first.shape));
        let mut ty = Type::empty();
        for field in fields {
            self.rely_on_field(field, shape.is_some());
            ty |= match field.representation {
                Representation::Smi => Type::INT32,
                Representation::Double => Type::DOUBLE,
                Representation::HeapObject if shape.is_some() => Type::OBJECT,
                Representation::HeapObject => Type::NON_NUMBER,
                Representation::Tagged => Type::PRESENT,
            };
        }
        let (field, address) = self.field_address(object, first, Encoding::Value);
        let value = self.add(Op::Load(field), &address, ty);
        let Some(shape) = shape.filter(|_| self.graph.value(value).is_none()) else { return value };
        let shapes = self.shape_set(&[shape]);
        self.graph.assume_stable(shapes);
        self.add(Op::TrustShape(shapes), &[value], Type::OBJECT)
    }

    fn rely_on_field(&mut self, field: &FieldFacts, on_shape: bool) {
        if field.representation != Representation::Tagged {
            self.graph.assume(Assumption::FieldRepresentation(field.owner));
        }
        if on_shape {
            self.graph.assume(Assumption::FieldType(field.owner));
        }
    }

    /// Guards that storing the value leaves true what the field's history says.
    pub(super) fn check_fits(&mut self, field: &FieldFacts, value: NodeId) -> NodeId {
        self.rely_on_field(field, field.shape.is_some());
        match (field.representation, field.shape) {
            (Representation::Smi, _) => self.smi(value),
            (Representation::Double, _) => self.number(value, Reason::NotANumber),
            (Representation::HeapObject, Some(shape)) => self.check_shapes(value, &[shape]),
            (Representation::HeapObject, None) => self.add(Op::CheckType(Reason::Smi), &[value], Type::NON_NUMBER),
            (Representation::Tagged, _) => value,
        }
    }

    pub(super) fn store_field(&mut self, object: NodeId, facts: &FieldFacts, value: NodeId) {
        let encoding = if facts.representation == Representation::Double { Encoding::Double } else { Encoding::Value };
        let (field, address) = self.field_address(object, facts, encoding);
        self.add(Op::Store(field), &[&[value], &address[..]].concat(), Type::empty());
        self.barrier(object, value);
    }

    fn store_as_planned(&mut self, object: NodeId, plan: &Plan, value: NodeId) -> Option<NodeId> {
        match plan.action {
            Action::Accessor => _ = self.call_accessor(plan.target, Access::Store, object, &[value])?,
            Action::OwnCell => self.store_cell(plan.target, value).expect("the plan was vetted"),
            action => {
                let field = self.oracle.field(plan.target);
                let value = self.check_fits(&field, value);
                if action == Action::AddOutOfLineField {
                    let (slots, index) = (self.load(SLOTS, object, Type::RAW), self.int(field.offset as i32 / 8));
                    let capacity = self.capacity(slots, object);
                    let has_room = self.is_within(index, capacity);
                    let is_full = self.test(Op::Not, &[has_room]);
                    self.rarely(is_full, |this| _ = this.helper(Helper::GrowSlots, &[object, index]));
                }
                self.store_field(object, &field, value);
                if matches!(action, Action::AddInlineField | Action::AddOutOfLineField) {
                    self.graph.assume(Assumption::CurrentShape(plan.target));
                    self.set_shape(object, plan.target);
                }
            }
        }
        Some(self.undefined)
    }

    pub(super) fn capacity(&mut self, storage: NodeId, owner: NodeId) -> NodeId {
        if self.graph.int32(storage) == Some(storage::EMPTY.0 as i32) {
            return self.int(0);
        }
        let zero = self.int(0);
        self.add(Op::Load(CAPACITY), &[storage, zero, owner], Type::INT32)
    }

    /// `F.prototype` is a field that all functions share, so it is never constant. But the runtime watches it for each
    /// function that has constructed something.
    fn instance_prototype(&mut self, function: NodeId, name: Value) -> Option<NodeId> {
        let function = self.graph.value(self.graph.original(function)).filter(|value| value.is_object())?.address();
        let prototype =
            (name == self.oracle.known(Known::Prototype)).then(|| self.oracle.instance_prototype(function))??;
        self.graph.assume(Assumption::InitialShape(function));
        Some(self.constant(prototype))
    }

    /// Reads a data property of a constant object, if that takes no call.
    fn property_of_constant(&mut self, object: NodeId, name: Known) -> Option<NodeId> {
        let (shape, name) = (self.oracle.shape_of(self.graph.value(object)?.address()), self.oracle.known(name));
        self.instance_prototype(object, name).or_else(|| {
            let plan = self.oracle.plan(shape, name, Access::Load);
            let is_data = matches!(
                plan.action,
                Action::InlineField | Action::OutOfLineField | Action::PrototypeCell | Action::OwnCell
            );
            (is_data && self.can_follow(&plan, Access::Load)).then_some(())?;
            let site = SiteFacts { state: CacheState::Monomorphic, seen: Seen::empty(), name: None, plans: Vec::new() };
            self.follow_plans(Access::Load, [object, object], None, &[plan], &site)
        })
    }

    pub(super) fn instance_of(&mut self, value: NodeId, mut constructor: NodeId, slot: FeedbackSlot) -> Option<NodeId> {
        let feedback = self.oracle.call(self.info(), slot);
        self.leave_if_cold(feedback.state == TargetState::Uninitialized, Reason::ColdCompare)?;
        if feedback.state == TargetState::Exact && self.graph.value(constructor).is_none() && self.speculates() {
            let expected = self.object(feedback.target);
            self.check_value(constructor, expected, Reason::WrongValue);
            constructor = expected;
        }
        let is_ordinary = self.speculates()
            && self.graph.value(constructor).is_some()
            && matches!(self.kind_of(constructor), Some(CellKind::Closure | CellKind::Native))
            && self
                .property_of_constant(constructor, Known::HasInstance)
                .and_then(|test| self.graph.value(test))
                .is_some_and(|test| {
                    test.is_object()
                        && matches!(
                            self.oracle.callable(test.address()),
                            Callable::Native("Function.prototype[Symbol.hasInstance]")
                        )
                });
        let prototype = is_ordinary.then(|| self.property_of_constant(constructor, Known::Prototype)).flatten();
        let Some(prototype) = prototype else {
            let result = self.execute();
            return Some(self.narrow(result, Type::BOOLEAN));
        };
        let prototype = self.check_type(prototype, Type::OBJECT, Reason::NotAnObject);
        Some(self.test(Op::InheritsFrom, &[value, prototype]))
    }
}
