//! Stubs for property access: one case for each plan that the site's inline cache holds. Any other shape goes to the
//! runtime, which consults and updates the cache as usual.

use crate::{Compiler, Path};
use bytecode::{ConstantIndex, FeedbackSlot, Register, TypeName};
use contract::{Access, Action, FieldFacts, Format, Helper, Known, Plan, Representation, Seen, SiteFacts, Type};
use emit::at;
use events::CacheState;
use layout::cell::{array, object, property_cell, shape, storage, string, validity};
use layout::{CellKind, ElementsKind};

impl Compiler<'_> {
    /// Runs `case` for each plan, with the receiver's address in the first scratch word.
    fn by_shape(&mut self, receiver: Register, plans: &[Plan], case: impl Fn(&mut Self, Plan)) {
        let ([value, _], [cell, ..]) = (self.values, self.words);
        self.load_into(receiver, value);
        self.asm.op().local_get(value).i32_wrap_i64().local_set(cell);
        let (primitives, objects): (Vec<Plan>, Vec<Plan>) =
            plans.iter().partition(|plan| self.oracle.shape(plan.shape).primitive.is_some());
        for plan in primitives {
            if self.oracle.shape(plan.shape).primitive == Some(TypeName::String) {
                self.note(Path::Shape(plan));
                self.asm.has_type(value, Type::ANY, Type::STRING);
                self.case(|this| case(this, plan));
            }
        }
        self.require_type(value, Type::OBJECT);
        for plan in objects {
            self.note(Path::Shape(plan));
            self.asm.op().local_get(cell).i32_load(at(object::SHAPE));
            self.push_cell(plan.shape);
            self.asm.op().i32_eq();
            self.asm.hint(true);
            self.case(|this| case(this, plan));
        }
        self.asm.br(self.slow);
    }

    fn require_validity(&mut self, cell: layout::Address) {
        if !cell.is_null() {
            self.push_cell(cell);
            self.asm.op().i32_load8_u(at(validity::HOLDS));
            self.slow_unless();
        }
    }

    pub(crate) fn get_named(&mut self, dst: Register, receiver: Register, name: ConstantIndex, slot: FeedbackSlot) {
        let (site, name) = (self.oracle.site(self.info(), slot), self.oracle.constant(self.info(), name).address());
        let in_full = |this: &mut Self| {
            this.run_helper(Helper::GetNamed, Some(dst), |this| {
                this.load(receiver);
                this.asm.address(name);
                this.push_slot(slot);
            });
        };
        if site.state != CacheState::Megamorphic {
            return self.named(receiver, &site, Access::Load, dst, &in_full);
        }
        let ([value, _], [cell, key, _]) = (self.values, self.words);
        let look_up = |this: &mut Self| {
            this.note(Path::SharedTable);
            this.load_into(receiver, value);
            this.require_type(value, Type::OBJECT);
            this.asm.op().local_get(value).i32_wrap_i64().local_set(cell).i32_const(name.0 as i32).local_set(key);
            this.asm.load_shared(cell, key, this.oracle.known(Known::SharedLoads).address());
            this.asm.op().local_set(value);
            this.require_type(value, Type::PRESENT);
            this.store(dst, |this| _ = this.asm.op().local_get(value));
        };
        self.stub_or(look_up, in_full);
    }

    pub(crate) fn set_named(
        &mut self,
        receiver: Register,
        name: ConstantIndex,
        value: Register,
        slot: FeedbackSlot,
        strict: bool,
    ) {
        let (site, name) = (self.oracle.site(self.info(), slot), self.oracle.constant(self.info(), name).address());
        self.named(receiver, &site, Access::Store, value, &|this| {
            this.run_helper(Helper::SetNamed, None, |this| {
                this.load(receiver);
                this.asm.address(name);
                this.load(value);
                this.push_slot(slot);
                this.asm.op().i32_const(strict.into());
            });
        });
    }

    /// `register` is where a load goes, or what a store writes.
    pub(crate) fn named(
        &mut self,
        receiver: Register,
        site: &SiteFacts,
        access: Access,
        register: Register,
        in_full: &dyn Fn(&mut Self),
    ) {
        use Action::*;
        let mut plans = site.plans.clone();
        plans.retain(|plan| {
            !matches!(plan.action, Generic | Accessor | OwnAccessor | Dictionary | Element | PlainArray)
        });
        if plans.is_empty() {
            return in_full(self);
        }
        let by_plan = |this: &mut Self| {
            this.by_shape(receiver, &plans, |this, plan| {
                this.require_validity(plan.validity);
                match access {
                    Access::Load => this.store(register, |this| this.load_property(plan)),
                    _ => this.store_property(plan, register),
                }
            });
        };
        self.stub_or(by_plan, in_full);
    }

    fn load_property(&mut self, plan: Plan) {
        let ([value, _], [cell, length, _]) = (self.values, self.words);
        match plan.action {
            Action::InlineField => _ = self.asm.op().local_get(cell).i64_load(at(plan.offset.into())),
            Action::OutOfLineField => {
                self.asm.op().local_get(cell).i32_load(at(object::SLOTS)).i64_load(at(plan.offset.into()));
            }
            Action::PrototypeCell | Action::OwnCell => {
                self.push_cell(plan.target);
                self.asm.op().i64_load(at(property_cell::VALUE)).local_tee(value);
                if plan.action == Action::OwnCell {
                    self.require_type(value, Type::PRESENT);
                }
            }
            Action::Missing => self.push_constant(layout::Value::UNDEFINED),
            action => {
                let field = if action == Action::StringLength { string::LENGTH } else { array::LENGTH };
                self.asm.op().local_get(cell).i32_load(at(field)).local_tee(length).i32_const(0).i32_lt_s();
                self.slow_if();
                self.asm.op().local_get(length);
                self.asm.convert(Type::INT32, Format::Boxed);
            }
        }
    }

    /// Loads the value to store into the second scratch value, as a double if that is all that may be stored.
    fn load_stored(&mut self, register: Register, accepted: Type) {
        let value = self.values[1];
        self.load_into(register, value);
        self.require_type(value, accepted);
        if accepted == Type::NUMBER {
            self.asm.op().local_get(value);
            self.asm.unbox(Type::NUMBER, Format::Float);
            self.asm.op().i64_reinterpret_f64().local_set(value);
        }
    }

    /// As `load_stored`. Returns the type that the value then has.
    pub(crate) fn load_for_field(&mut self, field: &FieldFacts, register: Register) -> Type {
        // A field's history only widens, so what it accepts today it always will.
        let accepted = match (field.representation, field.shape) {
            (Representation::Smi, _) => Type::INT32,
            (Representation::Double, _) => Type::NUMBER,
            (Representation::HeapObject, Some(_)) => Type::OBJECT,
            (Representation::HeapObject, None) => Type::ANY - Type::NUMBER,
            (Representation::Tagged, _) => Type::ANY,
        };
        self.load_stored(register, accepted);
        if let Some(shape) = field.shape {
            self.asm.op().local_get(self.values[1]).i32_wrap_i64().i32_load(at(object::SHAPE));
            self.push_cell(shape);
            self.asm.op().i32_ne();
            self.slow_if();
        }
        accepted
    }

    fn store_property(&mut self, plan: Plan, register: Register) {
        let ([_, value], [cell, ..]) = (self.values, self.words);
        if plan.action == Action::OwnCell {
            self.push_cell(plan.target);
            self.asm.op().local_set(cell);
            self.load_into(register, value);
            return self.store_in_cell(cell, value);
        }
        let field = self.oracle.field(plan.target);
        let accepted = self.load_for_field(&field, register);
        let is_added = matches!(plan.action, Action::AddInlineField | Action::AddOutOfLineField);
        if is_added {
            self.push_cell(plan.target);
            self.asm.op().i32_load8_u(at(shape::IS_DEPRECATED));
            if !field.is_inline {
                self.capacity(object::SLOTS);
                self.asm.op().i32_const(i32::from(plan.offset) / 8).i32_le_u().i32_or();
            }
            self.slow_if();
            self.asm.op().local_get(cell).i32_const(plan.target.0 as i32).i32_store(at(object::SHAPE));
        }
        self.asm.op().local_get(cell);
        if !field.is_inline {
            self.asm.op().i32_load(at(object::SLOTS));
        }
        self.asm.op().local_get(value).i64_store(at(plan.offset.into()));
        if accepted.may_be(Type::CELL) {
            self.write_barrier(cell, value);
        }
    }

    /// `[] -> [the capacity of the receiver's storage at this offset]`
    fn capacity(&mut self, field: u32) {
        let mut op = self.asm.op();
        op.local_get(self.words[0])
            .i32_load(at(field))
            .i32_const(storage::CAPACITY_BEFORE as i32)
            .i32_sub()
            .i32_load(at(0));
    }

    pub(crate) fn keyed(
        &mut self,
        receiver: Register,
        key: Register,
        slot: FeedbackSlot,
        access: Access,
        register: Register,
        in_full: &dyn Fn(&mut Self),
    ) {
        let site = self.oracle.site(self.info(), slot);
        let has_stub = |plan: &Plan| {
            let (facts, kind) = (self.oracle.shape(plan.shape), self.oracle.shape(plan.shape).elements_kind);
            let is_rare = matches!(kind, ElementsKind::Dictionary | ElementsKind::Float16 | ElementsKind::Uint8Clamped);
            plan.action == Action::Element && facts.primitive.is_none() && !is_rare && !kind.is_bigint()
        };
        let plans: Vec<Plan> = site.plans.iter().copied().filter(has_stub).collect();
        if plans.is_empty() {
            return in_full(self);
        }
        let ([value, _], [cell, index, element]) = (self.values, self.words);
        let by_plan = |this: &mut Self| {
            this.load_into(key, value);
            this.require_type(value, Type::INT32);
            this.asm.op().local_get(value).i32_wrap_i64().local_set(index);
            this.by_shape(receiver, &plans, |this, plan| {
                let facts = this.oracle.shape(plan.shape);
                let (kind, chain) = (facts.elements_kind, this.oracle.prototype_chain(plan.shape));
                if access != Access::Load
                    && facts.kind == CellKind::Array
                    && site.seen.contains(Seen::APPEND)
                    && chain.1
                {
                    this.append(kind, chain.0, register);
                }
                match facts.kind {
                    CellKind::Array | CellKind::TypedArray => {
                        _ = this.asm.op().local_get(cell).i32_load(at(array::LENGTH))
                    }
                    _ => this.capacity(object::ELEMENTS),
                }
                this.asm.op().local_get(index).i32_le_u();
                this.slow_if();
                this.find_element(kind);
                if kind.is_typed() {
                    return this.typed_element(kind, access, register);
                } else if access != Access::Load && site.seen.contains(Seen::HOLE) && chain.1 {
                    this.require_validity(chain.0);
                } else if access == Access::Load || kind.is_holey() {
                    this.asm.op().local_get(element).i64_load(at(0)).local_set(value);
                    this.require_type(value, if kind.is_holey() { Type::PRESENT } else { Type::ANY });
                }
                this.fast_element(kind, access, register);
            });
        };
        self.stub_or(by_plan, in_full);
    }

    /// Finishes the instruction if the index is the array's length, and there is room.
    fn append(&mut self, kind: ElementsKind, validity: layout::Address, register: Register) {
        let [cell, index, _] = self.words;
        self.asm.op().local_get(cell).i32_load(at(array::LENGTH)).local_get(index).i32_eq();
        self.case(|this| {
            this.capacity(object::ELEMENTS);
            this.asm.op().local_get(index).i32_le_u();
            this.slow_if();
            this.require_validity(validity);
            this.find_element(kind);
            this.fast_element(kind, Access::Store, register);
            this.asm.op().local_get(cell).local_get(index).i32_const(1).i32_add().i32_store(at(array::LENGTH));
        });
    }

    fn find_element(&mut self, kind: ElementsKind) {
        let ([cell, index, element], mut op) = (self.words, self.asm.op());
        op.local_get(cell).i32_load(at(object::ELEMENTS));
        op.local_get(index).i32_const(kind.size().ilog2() as i32).i32_shl().i32_add().local_set(element);
    }

    fn fast_element(&mut self, kind: ElementsKind, access: Access, register: Register) {
        let ([loaded, stored], [cell, _, element]) = (self.values, self.words);
        if access == Access::Load {
            return self.store(register, |this| _ = this.asm.op().local_get(loaded));
        }
        let accepted = if kind.is_smi() {
            Type::INT32
        } else if kind.is_double() {
            Type::NUMBER
        } else {
            Type::ANY
        };
        self.load_stored(register, accepted);
        self.asm.op().local_get(element).local_get(stored).i64_store(at(0));
        if accepted == Type::ANY {
            self.write_barrier(cell, stored);
        }
    }

    fn typed_element(&mut self, kind: ElementsKind, access: Access, register: Register) {
        let ([_, stored], [_, index, element]) = (self.values, self.words);
        let ty = if matches!(kind, ElementsKind::Float32 | ElementsKind::Float64) { Type::DOUBLE } else { Type::INT32 };
        if access != Access::Load {
            self.load_stored(register, ty | Type::INT32);
            self.asm.op().local_get(element).local_get(stored);
            self.asm.unbox(ty, ty.format());
            return self.asm.store(emit::Scalar::of(kind), at(0));
        }
        self.store(register, |this| {
            this.asm.op().local_get(element);
            this.asm.load(emit::Scalar::of(kind), at(0));
            if kind == ElementsKind::Uint32 {
                this.asm.op().local_tee(index).local_get(index).i32_const(0).i32_lt_s();
                this.slow_if();
            }
            this.asm.impure_floats = true;
            this.asm.convert(ty, Format::Boxed);
            this.asm.impure_floats = false;
        });
    }
}
