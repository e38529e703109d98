//! What a trap may not claim. A property that is not configurable, and an object that is not extensible, have made
//! promises that programs rely on, and a proxy must keep those of its target.

use super::traps::Trap;
use runtime::{Descriptor, Key, Object, Property, Result, Value, same_value};
use rustc_hash::FxHashSet;

impl Trap<'_> {
    fn fixed_property(&self, key: Key) -> Result<Option<Property>> {
        Ok(self.vm.get_own_property(self.target, key)?.filter(|property| !property.is_configurable()))
    }

    pub fn check_prototype(&self, claimed: Option<Object>, complaint: &str) -> Result<()> {
        let is_allowed = self.vm.is_extensible(self.target)? || self.vm.get_prototype_of(self.target)? == claimed;
        if is_allowed { Ok(()) } else { Err(self.violation(complaint)) }
    }

    /// The trap has said, by this `answer`, that there is no such property. The reasons are for when the target's is
    /// not configurable, and for when the target is not extensible.
    pub fn check_absence(&self, key: Key, answer: &str, reasons: [&str; 2]) -> Result<()> {
        let reason = match self.vm.get_own_property(self.target, key)? {
            Some(actual) if !actual.is_configurable() => reasons[0],
            Some(_) if !self.vm.is_extensible(self.target)? => reasons[1],
            _ => return Ok(()),
        };
        Err(self.violation(&format!("trap returned {answer} for property '{key}' {reason}")))
    }

    /// Turns the result of `getOwnPropertyDescriptor` into a property.
    pub fn check_reported_property(&self, key: Key, result: Value) -> Result<Option<Property>> {
        if result.is_undefined() {
            let reasons =
                ["which is non-configurable in the proxy target", "which exists in the non-extensible proxy target"];
            return self.check_absence(key, "undefined", reasons).map(|()| None);
        } else if !result.is_object() {
            return Err(self.violation(&format!("trap returned neither object nor undefined for property '{key}'")));
        }
        let (actual, extensible) = (self.vm.get_own_property(self.target, key)?, self.vm.is_extensible(self.target)?);
        let claimed = self.vm.to_descriptor(result)?.apply(self.vm, None);
        Err(self.violation(&if !Descriptor::from(claimed).is_compatible(extensible, actual) {
            format!("trap returned descriptor for property '{key}' that is {INCOMPATIBLE}")
        } else if !claimed.is_configurable() && actual.is_none_or(Property::is_configurable) {
            format!("trap reported non-configurability for property '{key}' {NOT_FIXED}")
        } else if !claimed.is_configurable() && !claimed.is_writable() && actual.is_some_and(Property::is_writable) {
            format!(
                "trap reported non-configurable and writable for property '{key}' which is non-configurable, \
                 non-writable in the proxy target"
            )
        } else {
            return Ok(Some(claimed));
        }))
    }

    pub fn check_definition(&self, key: Key, descriptor: &Descriptor) -> Result<()> {
        let (actual, extensible) = (self.vm.get_own_property(self.target, key)?, self.vm.is_extensible(self.target)?);
        let is_fixed_but_writable = actual.is_some_and(|actual| !actual.is_configurable() && actual.is_writable());
        let complaint = if actual.is_none() && !extensible {
            format!("adding property '{key}'  to the non-extensible proxy target")
        } else if !descriptor.is_compatible(extensible, actual) {
            format!("adding property '{key}'  that is {INCOMPATIBLE}")
        } else if descriptor.configurable == Some(false) && actual.is_none_or(Property::is_configurable) {
            format!("defining non-configurable property '{key}' {NOT_FIXED}")
        } else if descriptor.writable == Some(false) && is_fixed_but_writable {
            format!(
                "defining non-configurable property '{key}' which cannot be non-writable, unless there exists a \
                 corresponding non-configurable, non-writable own property of the target object."
            )
        } else {
            return Ok(());
        };
        Err(self.violation(&format!("trap returned truish for {complaint}")))
    }

    pub fn check_read(&self, key: Key, value: Value) -> Result<()> {
        let Some(actual) = self.fixed_property(key)? else { return Ok(()) };
        Err(self.violation(&match actual.accessor() {
            None if !actual.is_writable() && !same_value(actual.value, value) => format!(
                "property '{key}' is a read-only and non-configurable data property on the proxy target but the proxy \
                 did not return its actual value (expected '{}' but got '{}')",
                self.vm.show(actual.value),
                self.vm.show(value)
            ),
            Some(accessor) if accessor.getter().is_undefined() && !value.is_undefined() => format!(
                "property '{key}' is a non-configurable accessor property on the proxy target and does not have a \
                 getter function, but the trap did not return 'undefined' (got '{}')",
                self.vm.show(value)
            ),
            _ => return Ok(()),
        }))
    }

    pub fn check_write(&self, key: Key, value: Value) -> Result<()> {
        let Some(actual) = self.fixed_property(key)? else { return Ok(()) };
        let kind = match actual.accessor() {
            None if !actual.is_writable() && !same_value(actual.value, value) => "data property with a different value",
            Some(accessor) if accessor.setter().is_undefined() => "accessor property without a setter",
            _ => return Ok(()),
        };
        Err(self.violation(&format!(
            "trap returned truish for property '{key}' which exists in the proxy target as a non-configurable and \
             non-writable {kind}"
        )))
    }

    pub fn check_keys(&self, claimed: &[Key]) -> Result<()> {
        let mut unmatched: FxHashSet<Key> = claimed.iter().copied().collect();
        if unmatched.len() != claimed.len() {
            return Err(self.violation("trap returned duplicate entries"));
        }
        let (extensible, mut required) = (self.vm.is_extensible(self.target)?, Vec::new());
        for key in self.vm.own_keys(self.target)? {
            if self.fixed_property(key)?.is_some() || !extensible {
                required.push(key);
            }
        }
        match required.into_iter().find(|key| !unmatched.remove(key)) {
            Some(key) => Err(self.violation(&format!("trap result did not include '{key}'"))),
            None if extensible || unmatched.is_empty() => Ok(()),
            None => Err(self.violation("trap returned extra keys but proxy target is non-extensible")),
        }
    }
}

const INCOMPATIBLE: &str = "incompatible with the existing property in the proxy target";
const NOT_FIXED: &str = "which is either non-existent or configurable in the proxy target";
