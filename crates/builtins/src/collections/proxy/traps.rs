//! A proxy's internal methods. Each calls the handler's trap, or passes the operation on to the target.

use super::Proxy;
use crate::collections::{array::like, not_a_method};
use runtime::{Descriptor, Exotic, Key, Name, Object, Property, Result, Thrown, Value, ValueExt, Vm};

/// One use of a proxy. It holds on to the target and the handler, since the trap may revoke the proxy.
pub(super) struct Trap<'a> {
    pub vm: &'a Vm,
    pub target: Object,
    name: Name,
    handler: Object,
    function: Option<Object>,
}

impl Trap<'_> {
    /// Calls the trap with the target and these arguments. Nothing if the handler has no such trap.
    fn call(&self, rest: impl FnOnce() -> [Option<Value>; 3]) -> Result<Option<Value>> {
        let Some(function) = self.function else { return Ok(None) };
        let rest = rest();
        let arguments =
            [self.target.into(), rest[0].unwrap_or_default(), rest[1].unwrap_or_default(), rest[2].unwrap_or_default()];
        self.vm.call(function, self.handler, &arguments[..1 + rest.iter().flatten().count()]).map(Some)
    }

    fn call_with_key(&self, key: Key, second: Option<Value>, third: Option<Value>) -> Result<Option<Value>> {
        self.call(|| [Some(self.vm.key_to_value(key)), second, third])
    }

    #[cold]
    pub fn violation(&self, complaint: &str) -> Thrown {
        self.vm.type_error(format!("'{}' on proxy: {complaint}", self.name))
    }
}

impl Proxy {
    fn trap<'a>(&self, vm: &'a Vm, name: Name) -> Result<Trap<'a>> {
        let revoked = || vm.type_error(format!("Cannot perform '{name}' on a proxy that has been revoked"));
        let (target, handler) = self.parts.get().ok_or_else(revoked)?;
        vm.root_all(&[target.into(), handler.into(), name.into()]);
        let function = vm.get(handler, name)?;
        if !function.is_nullish() && !function.is_callable() {
            return Err(not_a_method(vm, handler, name, function));
        }
        Ok(Trap { vm, target, name, handler, function: function.as_object() })
    }

    /// The trap for an operation on a key, which must outlive the trap's call.
    fn keyed_trap<'a>(&self, vm: &'a Vm, name: Name, key: Key) -> Result<Trap<'a>> {
        if let Key::Name(key) = key {
            vm.root(key);
        }
        self.trap(vm, name)
    }
}

fn object_or_null(object: Option<Object>) -> Value {
    object.map_or(Value::NULL, Value::from)
}

impl Exotic for Proxy {
    fn get_prototype_of(&self, vm: &Vm, _: Object) -> Result<Option<Object>> {
        let trap = self.trap(vm, vm.name("getPrototypeOf"))?;
        let Some(result) = trap.call(Default::default)? else { return vm.get_prototype_of(trap.target) };
        if !result.is_object() && !result.is_null() {
            return Err(trap.violation("trap returned neither object nor null"));
        }
        let complaint = "proxy target is non-extensible but the trap did not return its actual prototype";
        trap.check_prototype(result.as_object(), complaint).map(|()| result.as_object())
    }

    fn set_prototype_of(&self, vm: &Vm, _: Object, prototype: Option<Object>) -> Result<bool> {
        let trap = self.trap(vm, vm.name("setPrototypeOf"))?;
        let complaint = "trap returned truish for setting a new prototype on the non-extensible proxy target";
        match trap.call(|| [Some(object_or_null(prototype)), None, None])? {
            None => vm.set_prototype_of(trap.target, prototype),
            Some(result) if result.is_truthy() => trap.check_prototype(prototype, complaint).map(|()| true),
            Some(_) => Ok(false),
        }
    }

    fn is_extensible(&self, vm: &Vm, _: Object) -> Result<bool> {
        let trap = self.trap(vm, vm.name("isExtensible"))?;
        let (result, actual) = (trap.call(Default::default)?, vm.is_extensible(trap.target)?);
        if result.is_some_and(|result| result.is_truthy() != actual) {
            let complaint = format!("trap result does not reflect extensibility of proxy target (which is '{actual}')");
            return Err(trap.violation(&complaint));
        }
        Ok(actual)
    }

    fn prevent_extensions(&self, vm: &Vm, _: Object) -> Result<bool> {
        let trap = self.trap(vm, vm.name("preventExtensions"))?;
        let Some(result) = trap.call(Default::default)? else { return vm.prevent_extensions(trap.target) };
        if result.is_truthy() && vm.is_extensible(trap.target)? {
            return Err(trap.violation("trap returned truish but the proxy target is extensible"));
        }
        Ok(result.is_truthy())
    }

    fn get_own_property(&self, vm: &Vm, _: Object, key: Key) -> Result<Option<Property>> {
        let trap = self.keyed_trap(vm, vm.name("getOwnPropertyDescriptor"), key)?;
        match trap.call_with_key(key, None, None)? {
            None => vm.get_own_property(trap.target, key),
            Some(result) => trap.check_reported_property(key, result),
        }
    }

    fn define_own_property(&self, vm: &Vm, _: Object, key: Key, descriptor: &Descriptor) -> Result<bool> {
        vm.root_all(&[descriptor.value, descriptor.get, descriptor.set].map(Option::unwrap_or_default));
        let trap = self.keyed_trap(vm, vm.name("defineProperty"), key)?;
        match trap.call(|| [Some(vm.key_to_value(key)), Some(vm.descriptor_to_object(descriptor).into()), None])? {
            None => vm.define_own_property(trap.target, key, descriptor),
            Some(result) if result.is_truthy() => trap.check_definition(key, descriptor).map(|()| true),
            Some(_) => Ok(false),
        }
    }

    fn has_property(&self, vm: &Vm, _: Object, key: Key) -> Result<bool> {
        let trap = self.keyed_trap(vm, vm.names.has, key)?;
        match trap.call_with_key(key, None, None)? {
            None => vm.has_property(trap.target, key),
            Some(result) if result.is_truthy() => Ok(true),
            Some(_) => {
                let reasons =
                    ["which exists in the proxy target as non-configurable", "but the proxy target is not extensible"];
                trap.check_absence(key, "falsish", reasons).map(|()| false)
            }
        }
    }

    fn get(&self, vm: &Vm, _: Object, key: Key, receiver: Value) -> Result {
        let trap = self.keyed_trap(vm, vm.names.get, key)?;
        match trap.call_with_key(key, Some(receiver), None)? {
            None => vm.get_with_receiver(trap.target, key, receiver),
            Some(result) => trap.check_read(key, result).map(|()| result),
        }
    }

    fn set(&self, vm: &Vm, _: Object, key: Key, value: Value, receiver: Value) -> Result<bool> {
        let trap = self.keyed_trap(vm, vm.names.set, key)?;
        match trap.call_with_key(key, Some(value), Some(receiver))? {
            None => vm.set_with_receiver(trap.target, key, value, receiver),
            Some(result) if result.is_truthy() => trap.check_write(key, value).map(|()| true),
            Some(_) => Ok(false),
        }
    }

    fn delete(&self, vm: &Vm, _: Object, key: Key) -> Result<bool> {
        let trap = self.keyed_trap(vm, vm.name("deleteProperty"), key)?;
        match trap.call_with_key(key, None, None)? {
            None => vm.delete(trap.target, key),
            Some(result) if result.is_truthy() => {
                let reasons =
                    ["which is non-configurable in the proxy target", "but the proxy target is non-extensible"];
                trap.check_absence(key, "truish", reasons).map(|()| true)
            }
            Some(_) => Ok(false),
        }
    }

    fn own_keys(&self, vm: &Vm, _: Object) -> Result<Vec<Key>> {
        let trap = self.trap(vm, vm.name("ownKeys"))?;
        let Some(result) = trap.call(Default::default)? else { return vm.own_keys(trap.target) };
        let list = result.as_object().ok_or_else(|| vm.type_error("CreateListFromArrayLike called on non-object"))?;
        let length = vm.length_of(list)?;
        if !like::fits(length) {
            return Err(vm.range_error("Invalid array length"));
        }
        let key_at = |index| match vm.get_index(list, index)? {
            key if key.is_string() || key.is_symbol() => vm.to_key(key),
            key => Err(vm.type_error(format!("{} is not a valid property name", vm.show(key)))),
        };
        let keys = (0..length).map(key_at).collect::<Result<Vec<Key>>>()?;
        trap.check_keys(&keys).map(|()| keys)
    }

    fn forward_call(&self, vm: &Vm, _: Object, this: Value, arguments: &[Value]) -> Result<runtime::BoundFunction> {
        let trap = self.trap(vm, vm.names.apply)?;
        let (target, this, arguments) = match trap.function {
            Some(function) => {
                (function, trap.handler.into(), [trap.target.into(), this, vm.new_array(arguments).into()].into())
            }
            None => (trap.target, this, arguments.into()),
        };
        Ok(runtime::BoundFunction { target, this, arguments })
    }

    fn is_constructor(&self) -> bool {
        self.is_constructor
    }

    fn construct(&self, vm: &Vm, _: Object, arguments: &[Value], new_target: Object) -> Result<Object> {
        let trap = self.trap(vm, vm.name("construct"))?;
        match trap.call(|| [Some(vm.new_array(arguments).into()), Some(new_target.into()), None])? {
            None => vm.construct(trap.target, arguments, Some(new_target)),
            Some(result) => {
                let complaint = || trap.violation(&format!("trap returned non-object ('{}')", vm.show(result)));
                result.as_object().ok_or_else(complaint)
            }
        }
    }

    fn proxy_target(&self) -> Option<Option<Object>> {
        Some(self.parts.get().map(|(target, _)| target))
    }
}
