//! Accesses that need no safepoint: they run no JavaScript, root nothing, and teach their site nothing new. Each gives
//! up, having changed nothing, if there is more to do.

use super::PropertyCache;
use crate::{Mode, Name, Object, PropertyCell, ValueExt, Vm};
use contract::{Action, Plan, Seen};
use layout::Value;

/// The name that a key stands for, if finding it takes no hashing. It may also be a string that spells an index.
#[inline(always)]
fn known_name(key: Value) -> Option<Name> {
    if key.is_symbol() { Some(Name::at(key.address())) } else { key.as_string()?.atom() }
}

/// Such objects have countless names, which would crowd everything else out of the shared table.
#[inline(always)]
pub(super) fn is_table(shape: crate::Shape) -> bool {
    shape.mode() == Mode::Dictionary && shape.root().kind == layout::CellKind::Object
}

impl Vm {
    #[inline(always)]
    fn quick_plan(
        &self,
        cache: &PropertyCache,
        table: &super::site::SharedTable,
        object: Value,
        name: Name,
    ) -> Option<Plan> {
        let shape = self.shape_of(object)?;
        if !cache.is_megamorphic() {
            cache.find(shape)
        } else if is_table(shape) {
            Some(Plan { action: Action::Dictionary, ..Plan::default() })
        } else {
            table.find(shape, name)
        }
    }

    /// `object.name`
    #[inline(always)]
    pub fn quick_load(&self, cache: &PropertyCache, object: Value, name: Name) -> Option<Value> {
        let plan = self.quick_plan(cache, &self.shared_cache.loads, object, name)?;
        if plan.action == Action::Dictionary {
            load_from_table(Object::at(object.address()), name)
        } else {
            self.try_load(&plan, object)
        }
    }

    /// `object.name = value`
    #[inline(always)]
    pub fn quick_store(&self, cache: &PropertyCache, object: Value, name: Name, value: Value) -> Option<()> {
        let (plan, object) = (self.quick_plan(cache, &self.shared_cache.stores, object, name)?, object.as_object()?);
        if plan.action != Action::Dictionary {
            return self.try_store(&plan, object, value).then_some(());
        }
        object.dictionary().write().find_mut(name).filter(|own| own.is_writable()).map(|own| own.value = value)
    }

    /// `object[key]`
    #[inline(always)]
    pub fn quick_load_keyed(&self, cache: &PropertyCache, value: Value, key: Value) -> Option<Value> {
        let Some(index) = key.as_smi() else { return self.quick_load(cache, value, cache.accepts(key)?) };
        cache.knows_elements_of(self.shape_of(value)?).then_some(())?;
        match value.as_object() {
            Some(array) if array.is_typed_array() => array.typed_element(self, index as u32),
            Some(object) if object.hidden_value().is_none() => object
                .elements()
                .or_else(|| object.locked_elements())?
                .get(index as usize)
                .copied()
                .filter(|value| !value.is_hole()),
            _ => Some((*self.characters.get(usize::from(value.as_string()?.chars().get(index as usize)?))?).into()),
        }
    }

    /// `object[key] = value`
    #[inline(always)]
    pub fn quick_store_keyed(&self, cache: &PropertyCache, object: Value, key: Value, value: Value) -> Option<()> {
        let Some(index) = key.as_smi() else { return self.quick_store(cache, object, cache.accepts(key)?, value) };
        let object = object
            .as_object()
            .filter(|object| cache.knows_elements_of(object.shape()) && object.hidden_value().is_none())?;
        if object.is_typed_array() {
            return object.set_typed_element(index as u32, value).then_some(());
        }
        let encoded = object.elements_kind().encode(value)?;
        *object.elements_mut()?.get_mut(index as usize).filter(|old| !old.is_hole())? = encoded;
        heap::write_barrier(object.address(), value);
        Some(())
    }

    /// `Object.hasOwn(object, key)`
    #[inline]
    pub fn quick_has_own(&self, object: Value, key: Value) -> Option<bool> {
        let (object, name) = (object.as_object()?, known_name(key)?);
        let (shape, is_plain) = (object.shape(), object.kind() == layout::CellKind::Object);
        let is_found = match shape.mode() {
            Mode::Fast => {
                let plan = self.shared_cache.loads.find(shape, name);
                plan.is_some_and(|plan| plan.action == Action::InlineField) || shape.find(name).is_some()
            }
            Mode::Dictionary | Mode::Cells => object.dictionary().read().find(name).is_some(),
            Mode::Lazy => false,
        };
        (!object.kind().is_exotic() && (is_found || (is_plain && !may_be_index(name)))).then_some(is_found)
    }
}

impl PropertyCache {
    /// The key as a name, if this keyed site has nothing to learn from it.
    #[inline(always)]
    fn accepts(&self, key: Value) -> Option<Name> {
        let (name, feedback) = (known_name(key)?, self.feedback());
        (feedback.name == name.address() || (self.is_megamorphic() && feedback.seen.contains(Seen::NAME)))
            .then_some(name)
    }
}

fn may_be_index(name: Name) -> bool {
    name.as_string().and_then(|text| text.chars().get(0)).is_some_and(|first| (0x30..=0x39).contains(&first))
}

#[inline(never)]
fn load_from_table(object: Object, name: Name) -> Option<Value> {
    if let Some(own) = object.dictionary().read().find(name) {
        return own.accessor().is_none().then_some(own.value);
    }
    (!may_be_index(name) && !name.is_private()).then_some(())?;
    for prototype in std::iter::successors(object.shape().prototype(), |above| above.shape().prototype()) {
        (prototype.kind() == layout::CellKind::Object).then_some(())?;
        if let Some(inherited) = prototype.dictionary().read().find(name) {
            return Some(PropertyCell::at(inherited.value.address()).value()).filter(|value| !value.is_internal());
        }
    }
    Some(Value::UNDEFINED)
}
