//! Reading and testing properties through a cache. No result is rooted.

use super::PropertyCache;
use super::site::{Label, is_valid};
use crate::{Accessor, FieldLocation, JsString, Key, Name, Object, PropertyCell, Result, Shape, ValueExt, Vm};
use contract::{Action, Plan, Protector, Seen};
use layout::{Address, Value};

/// How an access ends. The interpreter calls an accessor by pushing a frame, so that it needs no host stack.
#[derive(Clone, Copy)]
pub enum Access {
    Done(Value),
    /// Call this getter or setter on the receiver.
    Call(Value),
}

/// The accessor behind an `Accessor` or `OwnAccessor` plan.
#[inline]
pub(super) fn accessor_of(plan: &Plan, object: Value) -> Accessor {
    let value = match plan.action {
        Action::OwnAccessor => Object::at(object.address()).field(Shape::at(plan.target).location()),
        _ => PropertyCell::at(plan.target).value(),
    };
    Accessor::at(value.address())
}

impl Vm {
    /// Runs a plan that only reads memory, for a receiver of its shape. Nothing if it has more to do.
    #[inline(always)]
    pub fn try_load(&self, plan: &Plan, receiver: Value) -> Option<Value> {
        let object = || Object::at(receiver.address());
        match plan.action {
            Action::InlineField => Some(object().field(FieldLocation::Inline(plan.offset.into()))),
            Action::OutOfLineField => Some(object().field(FieldLocation::OutOfLine(plan.offset.into()))),
            Action::PrototypeCell if is_valid(plan) => Some(PropertyCell::at(plan.target).value()),
            Action::OwnCell => Some(PropertyCell::at(plan.target).value()).filter(|value| !value.is_hole()),
            Action::Missing if is_valid(plan) => Some(Value::UNDEFINED),
            Action::ArrayLength => Some(object().length().into()),
            Action::TypedArrayLength if is_valid(plan) => Some(object().length().into()),
            Action::StringLength => Some(Value::smi(JsString::at(receiver.address()).len() as i32)),
            _ => None,
        }
    }

    /// Nothing if a guard fails.
    #[inline]
    fn run_load(&self, plan: &Plan, object: Value, name: Name, receiver: Value) -> Option<Result<Access>> {
        if (object == receiver || plan.action != Action::TypedArrayLength)
            && let Some(value) = self.try_load(plan, object)
        {
            return Some(Ok(Access::Done(value)));
        }
        let call = |accessor: Accessor| match accessor.getter() {
            Value::UNDEFINED => Access::Done(Value::UNDEFINED),
            getter => Access::Call(getter),
        };
        Some(match plan.action {
            Action::Accessor | Action::OwnAccessor | Action::TypedArrayLength if is_valid(plan) => {
                Ok(call(accessor_of(plan, object)))
            }
            Action::Dictionary => {
                let dictionary = Object::at(object.address());
                let own = dictionary.dictionary().read().find(name);
                match (own, dictionary.shape().prototype()) {
                    (Some(own), _) => Ok(own.accessor().map_or(Access::Done(own.value), call)),
                    _ if name.is_private() => self.get_uncached(object, name.into()).map(Access::Done),
                    (None, Some(prototype)) => self.load_for(None, prototype.into(), name, receiver, ""),
                    (None, None) => Ok(Access::Done(Value::UNDEFINED)),
                }
            }
            Action::Generic => match object.as_object().filter(|_| object != receiver) {
                Some(holder) => self.get_with_receiver(holder, name.into(), receiver),
                None => self.get_uncached(object, name.into()),
            }
            .map(Access::Done),
            _ => return None,
        })
    }

    /// Migrates or materializes an object, so that a plan is made for the shape that it will keep.
    pub(super) fn settle(&self, cache: Option<&PropertyCache>, object: Value, name: Name) {
        let Some(object) = object.as_object() else { return };
        if self.migrate(object) {
            cache.inspect(|cache| cache.note(Seen::MIGRATION));
        }
        if self.is_lazy_name(name) {
            self.materialize(object);
        }
    }

    #[inline(always)]
    fn known_load(&self, cache: Option<&PropertyCache>, shape: Shape, name: Name) -> Option<Plan> {
        match cache.filter(|cache| !cache.is_megamorphic()) {
            Some(cache) => cache.find(shape),
            None => self.shared_cache.loads.find(shape, name),
        }
    }

    #[inline(never)]
    fn learn_load(&self, cache: Option<&PropertyCache>, object: Value, name: Name, kind: &'static str) -> Option<Plan> {
        self.count_miss(cache);
        self.settle(cache, object, name);
        let plan = self.plan_load(self.shape_of(object)?, name);
        cache.inspect(|cache| self.record(cache, plan, Label { cache: kind, name: Some(name) }));
        if cache.is_none_or(PropertyCache::is_megamorphic) {
            self.shared_cache.loads.add(plan, name);
        }
        Some(plan)
    }

    /// The usual case, kept small enough to inline.
    #[inline(always)]
    fn load_cached(
        &self,
        cache: Option<&PropertyCache>,
        object: Value,
        name: Name,
        kind: &'static str,
    ) -> Result<Access> {
        let known = self.shape_of(object).and_then(|shape| self.known_load(cache, shape, name));
        match known.and_then(|plan| self.try_load(&plan, object)) {
            Some(value) => Ok(Access::Done(value)),
            None => self.load_for(cache, object, name, object, kind),
        }
    }

    #[inline(never)]
    fn load_for(
        &self,
        cache: Option<&PropertyCache>,
        object: Value,
        name: Name,
        receiver: Value,
        kind: &'static str,
    ) -> Result<Access> {
        let known = self.shape_of(object).and_then(|shape| self.known_load(cache, shape, name));
        let access = known.and_then(|plan| self.run_load(&plan, object, name, receiver));
        let access =
            access.or_else(|| self.run_load(&self.learn_load(cache, object, name, kind)?, object, name, receiver));
        access.unwrap_or_else(|| Err(self.cannot_access(object, name.to_string(), false)))
    }

    /// `object.name`
    #[inline]
    pub fn load_named(&self, cache: &PropertyCache, object: Value, name: Name) -> Result<Access> {
        self.load_cached(Some(cache), object, name, "LoadIC")
    }

    /// `super.name`
    pub fn load_super(&self, cache: &PropertyCache, object: Value, name: Name, receiver: Value) -> Result<Access> {
        self.load_for(Some(cache), object, name, receiver, "LoadSuperIC")
    }

    /// `object.name` with no site of its own.
    #[inline]
    pub fn load_shared(&self, object: Value, name: Name) -> Result<Access> {
        self.load_cached(None, object, name, "")
    }

    /// Calls the getter, if that is what a load came to.
    #[inline]
    pub fn finish_load(&self, access: Access, receiver: Value) -> Result {
        match access {
            Access::Done(value) => Ok(value),
            Access::Call(getter) => self.call(getter, receiver, &[]),
        }
    }

    /// Converts the key of a keyed site, after checking the object as the language does.
    #[inline]
    pub(super) fn site_key(
        &self,
        cache: &PropertyCache,
        object: Value,
        key: Value,
        is_store: bool,
    ) -> Result<(Shape, Key)> {
        let shape = || self.shape_of(object).ok_or_else(|| self.cannot_access(object, self.show(key), is_store));
        let converted = match self.as_key(key) {
            Some(key) => key,
            None => shape().and_then(|_| {
                self.root(object);
                self.to_key(key)
            })?,
        };
        if !key.is_smi() && (matches!(converted, Key::Index(_)) || !(key.is_string() || key.is_symbol())) {
            cache.note(Seen::ODD_KEY);
        }
        Ok((shape()?, converted))
    }

    /// `object[key]`
    pub fn load_keyed(&self, cache: &PropertyCache, object: Value, key: Value) -> Result<Access> {
        const KIND: &str = "KeyedLoadIC";
        let (shape, converted) = self.site_key(cache, object, key, false)?;
        let index = match converted {
            Key::Name(name) if !key.is_smi() => {
                self.note_key(cache, shape, Label { cache: KIND, name: Some(name) });
                return self.load_cached(Some(cache), object, name, KIND);
            }
            Key::Name(_) => u32::MAX,
            Key::Index(index) => index,
        };
        self.note_element(cache, shape, KIND);
        self.note_miss(cache, object, index);
        let is_missing = |object: Object| {
            let is_absent = object.elements().is_some_and(|all| all.get(index as usize).is_none_or(|v| v.is_hole()));
            is_absent && object.hidden_value().is_none() && index != u32::MAX && self.inherits_no_elements(object)
        };
        match object.as_object().is_some_and(is_missing) {
            true => Ok(Access::Done(Value::UNDEFINED)),
            false => self.get_uncached(object, converted).map(Access::Done),
        }
    }

    /// Notes whether an index is past the end or at a hole.
    pub(super) fn note_miss(&self, cache: &PropertyCache, value: Value, index: u32) {
        let (bound, is_hole) = match (value.as_object(), value.as_string()) {
            (Some(object), _) if object.is_typed_array() => (object.length(), false),
            (Some(object), _) if let Some(elements) = object.elements() => {
                (elements.len() as u32, elements.get(index as usize).is_some_and(|value| value.is_hole()))
            }
            (_, Some(text)) => (text.len(), false),
            _ => return,
        };
        if index >= bound {
            cache.note(Seen::OUT_OF_BOUNDS);
        } else if is_hole {
            cache.note(Seen::HOLE);
        }
    }

    /// `key in object`
    pub fn has_keyed(&self, cache: &PropertyCache, key: Value, value: Value) -> Result<bool> {
        const KIND: &str = "KeyedHasIC";
        let Some(object) = value.as_object() else {
            let (key, value) = (self.show(key), self.show(value));
            return Err(self.type_error(format!("Cannot use 'in' operator to search for '{key}' in {value}")));
        };
        let (shape, key) = self.site_key(cache, value, key, false)?;
        match key {
            Key::Index(index) => {
                self.note_element(cache, shape, KIND);
                self.note_miss(cache, value, index);
            }
            Key::Name(name) => {
                self.note_key(cache, shape, Label { cache: KIND, name: Some(name) });
                let known = self.known_load(Some(cache), shape, name).filter(is_valid);
                match known.or_else(|| self.learn_load(Some(cache), value, name, KIND)).map(|plan| plan.action) {
                    None | Some(Action::Generic | Action::Dictionary | Action::OwnCell) => {}
                    action => return Ok(action != Some(Action::Missing)),
                }
            }
        }
        self.has_property(object, key)
    }

    /// For `JumpIfPlainArray`.
    #[inline]
    pub fn test_plain_array(&self, cache: &PropertyCache, value: Value) -> bool {
        let Some(shape) = self.shape_of(value) else { return false };
        let action = cache.find(shape).map(|plan| plan.action).unwrap_or_else(|| {
            let action = if self.iterates_plainly(shape) { Action::PlainArray } else { Action::Missing };
            let plan =
                Plan { shape: shape.address(), action, offset: 0, validity: Address::NULL, target: Address::NULL };
            self.record(cache, plan, Label { cache: "LoadIC", name: Some(self.symbols.iterator) });
            action
        });
        action == Action::PlainArray && self.is_intact(Protector::ArrayIteration)
    }
}
