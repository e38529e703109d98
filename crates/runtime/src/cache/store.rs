//! Writing properties through a cache.

use super::load::accessor_of;
use super::quick::is_table;
use super::site::{Label, is_valid};
use super::{Access, PropertyCache};
use crate::{
    AddedBy, Attributes, FieldLocation, Key, Name, Object, Property, PropertyCell, Result, Shape, ValueExt, Vm,
};
use contract::{Action, CellState, Plan, Seen};
use layout::Value;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum StoreMode {
    Sloppy,
    Strict,
    /// As a literal or a class field does, ignoring setters.
    Define,
}

impl StoreMode {
    #[inline(always)]
    pub fn assignment(strict: bool) -> StoreMode {
        if strict { StoreMode::Strict } else { StoreMode::Sloppy }
    }
}

const DONE: Access = Access::Done(Value::UNDEFINED);

/// One store to a name.
#[derive(Clone, Copy)]
struct Store {
    object: Value,
    name: Name,
    value: Value,
    mode: StoreMode,
    is_keyed: bool,
}

impl Vm {
    /// Runs a plan that only writes memory, for an object of its shape. False if it has more to do.
    #[inline(always)]
    pub fn try_store(&self, plan: &Plan, object: Object, value: Value) -> bool {
        let (inline, out_of_line) =
            (FieldLocation::Inline(plan.offset.into()), FieldLocation::OutOfLine(plan.offset.into()));
        let owner = || Shape::at(plan.target);
        let set = |location| owner().encode(value).map(|value| object.set_field(location, value)).is_some();
        let add = |location| {
            is_valid(plan)
                && owner().encode(value).map(|value| object.add_field(self, owner(), location, value)).is_some()
        };
        match plan.action {
            Action::InlineField => set(inline),
            Action::OutOfLineField => set(out_of_line),
            Action::AddInlineField => add(inline),
            Action::AddOutOfLineField => add(out_of_line),
            Action::OwnCell => PropertyCell::at(plan.target).try_set(value),
            _ => false,
        }
    }

    /// Nothing if a guard fails, or if there is no shortcut.
    #[inline]
    fn run_store(&self, plan: &Plan, store: Store) -> Option<Access> {
        let object = store.object.as_object()?;
        match plan.action {
            Action::Accessor | Action::OwnAccessor if is_valid(plan) => {
                Some(accessor_of(plan, store.object).setter()).filter(|setter| !setter.is_undefined()).map(Access::Call)
            }
            Action::OwnCell if PropertyCell::at(plan.target).state() != CellState::Dead => {
                PropertyCell::at(plan.target).set(self, store.value);
                Some(DONE)
            }
            Action::Dictionary => self.store_in_dictionary(object, store.name, store.value).then_some(DONE),
            _ => self.try_store(plan, object, store.value).then_some(DONE),
        }
    }

    /// Overwrites a writable property, or adds one that no prototype has a say in.
    fn store_in_dictionary(&self, object: Object, name: Name, value: Value) -> bool {
        if let Some(own) = object.dictionary().write().find_mut(name) {
            return own.is_writable().then(|| own.value = value).is_some();
        }
        let is_unknown_to = |prototype: Object| {
            !prototype.kind().is_exotic() && self.ordinary_get_own_property(prototype, name.into()).is_none()
        };
        let mut prototypes = std::iter::successors(object.shape().prototype(), |above| above.shape().prototype());
        let can_add = object.shape().root().extensible && !name.is_private() && prototypes.all(is_unknown_to);
        if can_add {
            object.dictionary().write().add(self, name, Property::new(value, Attributes::DEFAULT));
        }
        can_add
    }

    #[inline]
    fn store_cached(&self, cache: Option<&PropertyCache>, store: Store) -> Result<Access> {
        let known = self.shape_of(store.object).and_then(|shape| match cache.filter(|cache| !cache.is_megamorphic()) {
            Some(cache) => cache.find(shape),
            None if store.mode == StoreMode::Define => Some(self.plan_store(shape, store.name, store.mode)),
            None if is_table(shape) => Some(Plan { action: Action::Dictionary, ..Plan::default() }),
            None => self.shared_cache.stores.find(shape, store.name),
        });
        if let Some(access) = known.and_then(|plan| self.run_store(&plan, store)) {
            return Ok(access);
        }
        // A site has nothing more to learn about a proxy, or about the length of an array.
        let Store { object, name, value, mode, .. } = store;
        match object.as_object().filter(|_| known.is_some_and(|plan| plan.action == Action::Generic)) {
            Some(proxy) if proxy.kind().is_exotic() => {
                return self.store_uncached(object, self.root(name).into(), value, mode, AddedBy::Name).map(|()| DONE);
            }
            Some(array) if array.is_array() && array.elements_kind().is_fast() && name == self.names.length => {
                if let Some(length @ 0..) = value.as_smi().filter(|_| mode != StoreMode::Define) {
                    self.set_array_length(array, length as u32);
                    return Ok(DONE);
                }
            }
            _ => {}
        }
        self.store_miss(cache, store)
    }

    /// Does the whole operation first, since that makes the transition or widens the field that the plan will use.
    #[inline(never)]
    fn store_miss(&self, cache: Option<&PropertyCache>, store: Store) -> Result<Access> {
        let Store { object, name, value, mode, is_keyed } = store;
        self.count_miss(cache);
        self.settle(cache, object, name);
        object.as_object().inspect(|&object| self.materialize(object));
        let shape = self.shape_of(object).ok_or_else(|| self.cannot_access(object, name.to_string(), true))?;
        let shape = self.root(shape);
        let mut plan = self.plan_store(shape, name, mode);
        let access = self.run_store(&plan, store);
        if access.is_none() {
            let by = if is_keyed { AddedBy::ComputedKey } else { AddedBy::Name };
            self.store_uncached(object, self.root(name).into(), value, mode, by)?;
            plan = self.plan_store(shape.replacement().unwrap_or(shape), name, mode);
        }
        let kind = [["StoreIC", "KeyedStoreIC"], ["DefineNamedOwnIC", "DefineKeyedOwnIC"]];
        let kind = kind[usize::from(mode == StoreMode::Define)][usize::from(is_keyed)];
        cache.inspect(|cache| self.record(cache, plan, Label { cache: kind, name: Some(name) }));
        if mode != StoreMode::Define && cache.is_none_or(PropertyCache::is_megamorphic) {
            self.shared_cache.stores.add(plan, name);
        }
        Ok(access.unwrap_or(DONE))
    }

    fn store_uncached(&self, object: Value, key: Key, value: Value, mode: StoreMode, by: AddedBy) -> Result<()> {
        match mode {
            StoreMode::Define => self.create_property(self.root(self.to_object(object)?), key, self.root(value)),
            _ => self.set_uncached(object, key, value, mode == StoreMode::Strict, by),
        }
    }

    /// `object.name = value`
    pub fn store_named(
        &self,
        cache: &PropertyCache,
        object: Value,
        name: Name,
        value: Value,
        mode: StoreMode,
    ) -> Result<Access> {
        self.store_cached(Some(cache), Store { object, name, value, mode, is_keyed: false })
    }

    /// `object.name = value` in strict code, with no site of its own.
    pub(crate) fn store_shared(&self, object: Value, name: Name, value: Value) -> Result<()> {
        let store = Store { object, name, value, mode: StoreMode::Strict, is_keyed: false };
        self.finish_store(self.store_cached(None, store)?, object, value)
    }

    /// Calls the setter, if that is what a store came to.
    #[inline]
    pub fn finish_store(&self, access: Access, receiver: Value, value: Value) -> Result<()> {
        match access {
            Access::Done(_) => Ok(()),
            Access::Call(setter) => self.call(setter, receiver, &[value]).map(drop),
        }
    }

    /// `object[key] = value`
    pub fn store_keyed(
        &self,
        cache: &PropertyCache,
        object: Value,
        key: Value,
        value: Value,
        mode: StoreMode,
    ) -> Result<Access> {
        const KIND: &str = "KeyedStoreIC";
        self.root(value);
        let (shape, converted) = self.site_key(cache, object, key, true)?;
        let index = match converted {
            Key::Name(name) if !key.is_smi() => {
                self.note_key(cache, shape, Label { cache: KIND, name: Some(name) });
                return self.store_cached(Some(cache), Store { object, name, value, mode, is_keyed: true });
            }
            Key::Name(_) => u32::MAX,
            Key::Index(index) => index,
        };
        self.note_element(cache, shape, KIND);
        let fast =
            object.as_object().filter(|object| object.elements_kind().is_fast() && object.hidden_value().is_none());
        match fast {
            Some(array) if array.is_array() && index == array.length() => cache.note(Seen::APPEND),
            _ => self.note_miss(cache, object, index),
        }
        self.root(shape);
        match fast.filter(|&fast| index != u32::MAX && (mode == StoreMode::Define || self.inherits_no_elements(fast))) {
            Some(fast) => self.put_element(fast, index, Property::new(value, Attributes::DEFAULT)),
            None => self.store_uncached(object, converted, value, mode, AddedBy::ComputedKey)?,
        }
        if let Some(after) = fast.map(Object::shape).filter(|after| after.elements_kind() != shape.elements_kind()) {
            cache.note(Seen::WIDENING);
            self.note_element(cache, after, KIND);
        }
        Ok(DONE)
    }
}
