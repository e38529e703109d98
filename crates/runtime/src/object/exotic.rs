//! Objects that decide for themselves what property access means.

use crate::{Descriptor, Gc, Key, Object, Property, Result, Root, Trace, Vm};
use layout::{CellKind, Value};

/// The internal methods of an exotic object, which is passed as `this`. Each defaults to the ordinary one. Private
/// names never arrive here. Return the implementation from [`Trace::as_exotic`] too.
///
/// <https://tc39.es/ecma262/#table-essential-internal-methods>
pub trait Exotic: Trace {
    fn get_prototype_of(&self, _vm: &Vm, this: Object) -> Result<Option<Object>> {
        Ok(this.shape().prototype())
    }

    fn set_prototype_of(&self, vm: &Vm, this: Object, prototype: Option<Object>) -> Result<bool> {
        Ok(vm.ordinary_set_prototype_of(this, prototype))
    }

    fn is_extensible(&self, _vm: &Vm, this: Object) -> Result<bool> {
        Ok(this.shape().root().extensible)
    }

    fn prevent_extensions(&self, vm: &Vm, this: Object) -> Result<bool> {
        Ok(vm.ordinary_prevent_extensions(this))
    }

    fn get_own_property(&self, vm: &Vm, this: Object, key: Key) -> Result<Option<Property>> {
        Ok(vm.ordinary_get_own_property(this, key))
    }

    fn define_own_property(&self, vm: &Vm, this: Object, key: Key, descriptor: &Descriptor) -> Result<bool> {
        vm.ordinary_define_own_property(this, key, descriptor)
    }

    fn has_property(&self, vm: &Vm, this: Object, key: Key) -> Result<bool> {
        let inherited = || this.shape().prototype().map_or(Ok(false), |prototype| vm.has_property(prototype, key));
        if self.get_own_property(vm, this, key)?.is_some() { Ok(true) } else { inherited() }
    }

    fn get(&self, vm: &Vm, this: Object, key: Key, receiver: Value) -> Result {
        match (self.get_own_property(vm, this, key)?, this.shape().prototype()) {
            (Some(property), _) => vm.read_property(property, receiver),
            (None, Some(prototype)) => vm.get_with_receiver(prototype, key, receiver),
            (None, None) => Ok(Value::UNDEFINED),
        }
    }

    fn set(&self, vm: &Vm, this: Object, key: Key, value: Value, receiver: Value) -> Result<bool> {
        match (self.get_own_property(vm, this, key)?, this.shape().prototype()) {
            (None, Some(prototype)) => vm.set_with_receiver(prototype, key, value, receiver),
            (found, _) => vm.assign_over(found, key, value, receiver),
        }
    }

    fn delete(&self, vm: &Vm, this: Object, key: Key) -> Result<bool> {
        Ok(vm.ordinary_delete(this, key))
    }

    fn own_keys(&self, vm: &Vm, this: Object) -> Result<Vec<Key>> {
        Ok(vm.ordinary_own_keys(this))
    }

    /// The call that a call of this object comes down to, all rooted. The caller makes it, so that the interpreter needs
    /// no host stack for it.
    fn forward_call(
        &self,
        vm: &Vm,
        callee: Object,
        _this: Value,
        _arguments: &[Value],
    ) -> Result<crate::BoundFunction> {
        Err(vm.not_a_function(callee.into()))
    }

    fn is_constructor(&self) -> bool {
        false
    }

    fn construct(&self, vm: &Vm, callee: Object, _arguments: &[Value], _new_target: Object) -> Result<Object> {
        Err(vm.not_a_constructor(callee.into()))
    }

    /// For a proxy, its target, which is nothing once it is revoked.
    fn proxy_target(&self) -> Option<Option<Object>> {
        None
    }

    /// What `Object.prototype.toString` calls it.
    fn builtin_tag(&self) -> &'static str {
        "Object"
    }
}

impl Object {
    #[inline]
    pub fn as_exotic<'a>(self) -> Option<&'a dyn Exotic> {
        // SAFETY: the object keeps its record alive.
        self.kind()
            .is_exotic()
            .then(|| unsafe { &*crate::payload(self.hidden_value().unwrap_or_default().address()) })?
            .as_exotic()
    }

    /// What was given to [`Vm::new_exotic`], if it is of this type.
    pub fn exotic_data<T: Exotic>(self) -> Option<Gc<T>> {
        Gc::from_value(self.hidden_value()?)
    }

    pub fn is_proxy(self) -> bool {
        self.as_exotic().is_some_and(|exotic| exotic.proxy_target().is_some())
    }
}

impl Vm {
    pub fn new_exotic<T: Exotic>(&self, prototype: Option<Object>, is_callable: bool, data: T) -> Object {
        let kind = if is_callable { CellKind::CallableExotic } else { CellKind::Exotic };
        // Its elements are never fast, since the fast paths would read them without asking it.
        let root = Root { elements_kind: layout::ElementsKind::Dictionary, ..Root::new(kind, prototype, 0) };
        self.new_object_with_hidden_value(self.root_shape(root), Gc::new(self, data).into())
    }

    /// <https://tc39.es/ecma262/#sec-isarray>
    pub fn is_array(&self, value: Value) -> Result<bool> {
        let Some(mut object) = crate::ValueExt::as_object(value) else { return Ok(false) };
        while let Some(target) = object.as_exotic().and_then(Exotic::proxy_target) {
            let revoked = || self.type_error("Cannot perform 'IsArray' on a proxy that has been revoked");
            object = target.ok_or_else(revoked)?;
        }
        Ok(object.is_array())
    }
}
