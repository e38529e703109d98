//! Property access on any value, throwing V8's errors where the internal methods only say no.
//!
//! <https://tc39.es/ecma262/#sec-operations-on-objects>

use crate::{AddedBy, Attributes, Descriptor, Key, MOST_ARGUMENTS, Name, Object, Result, Thrown, ValueExt, Vm};
use layout::Value;

impl Vm {
    /// `base[key]`
    #[inline]
    pub fn get(&self, base: impl Into<Value>, key: impl Into<Key>) -> Result {
        match key.into() {
            Key::Name(name) => self.get_named(base.into(), name),
            key => self.get_uncached(base.into(), key),
        }
    }

    fn get_named(&self, base: Value, name: Name) -> Result {
        self.finish_load(self.load_shared(base, name)?, base).map(|value| self.root(value))
    }

    /// `base[index]`, for an array-like.
    #[inline]
    pub fn get_index(&self, object: Object, index: u64) -> Result {
        let elements = object.elements().or_else(|| object.locked_elements().filter(|_| object.is_array()));
        let stored = elements.and_then(|elements| elements.get(usize::try_from(index).ok()?));
        match stored.filter(|value| !value.is_hole()) {
            Some(&value) => Ok(self.root(value)),
            None => self.get(object, self.index_key(index)),
        }
    }

    pub(crate) fn get_uncached(&self, base: Value, key: Key) -> Result {
        if key.is_private() {
            let complaint =
                || format!("Cannot read private member {key} from an object whose class did not declare it");
            let own = base.as_object().and_then(|object| self.ordinary_get_own_property(object, key));
            return match own {
                Some(property) => self.read_property(property, base),
                None if base.is_nullish() => Err(self.cannot_access(base, key.to_string(), false)),
                None => Err(self.type_error(complaint())),
            };
        }
        match (base.as_string(), key) {
            (Some(text), Key::Index(index)) if index < text.len() => {
                Ok(self.character_string(text.chars().at(index as usize)).into())
            }
            (Some(text), Key::Name(name)) if name == self.names.length => Ok(text.len().into()),
            _ => {
                let start = base.as_object().or_else(|| self.shape_of(base)?.prototype());
                self.get_with_receiver(
                    start.ok_or_else(|| self.cannot_access(base, key.to_string(), false))?,
                    key,
                    base,
                )
            }
        }
    }

    /// The error for reading or writing a property of `undefined` or `null`.
    #[cold]
    pub fn cannot_access(&self, base: Value, key: String, is_store: bool) -> Thrown {
        let (verb, doing) = if is_store { ("set", "setting") } else { ("read", "reading") };
        self.type_error(format!("Cannot {verb} properties of {} ({doing} '{key}')", self.show(base)))
    }

    /// `base[key] = value` in strict code.
    #[inline]
    pub fn set(&self, base: impl Into<Value>, key: impl Into<Key>, value: impl Into<Value>) -> Result<()> {
        let (base, value) = (base.into(), value.into());
        match key.into() {
            Key::Name(name) => self.store_shared(base, name, value),
            key => self.set_uncached(base, key, value, true, AddedBy::Name),
        }
    }

    /// `base[key] = value`, which in sloppy code fails silently.
    pub fn assign(&self, base: Value, key: Key, value: Value, strict: bool) -> Result<()> {
        self.set_uncached(base, key, value, strict, AddedBy::Name)
    }

    pub(crate) fn set_uncached(&self, base: Value, key: Key, value: Value, strict: bool, by: AddedBy) -> Result<()> {
        if base.is_nullish() {
            return Err(self.cannot_access(base, key.to_string(), true));
        }
        self.root_all(&[base, value]);
        let object = self.to_object(base)?;
        let succeeded = if key.is_private() {
            match self.ordinary_get_own_property(object, key) {
                Some(own) if own.accessor().is_some_and(|accessor| accessor.setter().is_undefined()) => {
                    return Err(self.type_error(format!("'{key}' was defined without a setter")));
                }
                Some(own) if own.accessor().is_none() && !own.is_writable() => {
                    return Err(self.type_error(format!("Private method '{key}' is not writable")));
                }
                Some(own) => self.assign_over(Some(own), key, value, base)?,
                None => {
                    let complaint =
                        format!("Cannot write private member {key} to an object whose class did not declare it");
                    return Err(self.type_error(complaint));
                }
            }
        } else {
            self.set_as(object, key, value, base, by)?
        };
        if succeeded || !strict { Ok(()) } else { Err(self.failed_assignment(object, base, key)) }
    }

    #[cold]
    fn failed_assignment(&self, object: Object, base: Value, key: Key) -> Thrown {
        let mut holders = std::iter::successors(Some(object), |holder| holder.shape().prototype());
        let found = holders.clone().find_map(|holder| self.ordinary_get_own_property(holder, key));
        let (shown, type_name) = (self.show(base), base.type_name().as_str());
        self.type_error(match found {
            Some(found) if found.accessor().is_some() => {
                format!("Cannot set property {key} of {shown} which has only a getter")
            }
            None if holders.any(Object::is_proxy) => {
                format!("'set' on proxy: trap returned falsish for property '{key}'")
            }
            Some(found) if !found.is_writable() || base.is_object() => {
                format!("Cannot assign to read only property '{key}' of {type_name} '{shown}'")
            }
            _ if !base.is_object() => format!("Cannot create property '{key}' on {type_name} '{shown}'"),
            _ => format!("Cannot add property {key}, object is not extensible"),
        })
    }

    /// `DefinePropertyOrThrow`
    pub fn define_property(&self, object: Object, key: impl Into<Key>, descriptor: &Descriptor) -> Result<()> {
        let key = key.into();
        if self.define_own_property(object, key, descriptor)? {
            return Ok(());
        }
        Err(self.type_error(match self.ordinary_get_own_property(object, key) {
            _ if object.is_proxy() => format!("'defineProperty' on proxy: trap returned falsish for property '{key}'"),
            Some(_) => format!("Cannot redefine property: {key}"),
            None => format!("Cannot define property {key}, object is not extensible"),
        }))
    }

    /// `CreateDataPropertyOrThrow`, or for a private name `PrivateFieldAdd`.
    pub fn create_property(&self, object: Object, key: impl Into<Key>, value: impl Into<Value>) -> Result<()> {
        let (key, value) = (key.into(), value.into());
        if matches!(key, Key::Index(_)) && object.is_array() && object.elements_kind().is_fast() {
            self.put(object, key, value, Attributes::DEFAULT);
            return Ok(());
        } else if key.is_private() && self.ordinary_get_own_property(object, key).is_some() {
            return Err(self.type_error(format!("Cannot initialize {key} twice on the same object")));
        }
        let attributes = if key.is_private() { Attributes::WRITABLE } else { Attributes::DEFAULT };
        self.define_property(object, key, &Descriptor::data(value, attributes))
    }

    /// `delete base[key]`
    pub fn delete_property(&self, base: Value, key: Value, strict: bool) -> Result<bool> {
        let (object, key) = (self.root(self.to_object(base)?), self.to_key(self.root(key))?);
        let succeeded = self.delete(object, key)?;
        if strict && !succeeded { Err(self.cannot_delete(object, key)) } else { Ok(succeeded) }
    }

    #[cold]
    pub fn cannot_delete(&self, object: Object, key: Key) -> Thrown {
        self.type_error(match object.is_proxy() {
            true => format!("'deleteProperty' on proxy: trap returned falsish for property '{key}'"),
            false => format!("Cannot delete property '{key}' of {}", self.show(object.into())),
        })
    }

    /// Nothing if the property is `undefined` or `null`.
    pub fn get_method(&self, base: impl Into<Value>, name: Name) -> Result<Option<Object>> {
        let method = self.get(base, name)?;
        (!method.is_nullish()).then(|| method.as_callable().ok_or_else(|| self.not_a_function(method))).transpose()
    }

    /// `base[name](...arguments)`
    pub fn invoke(&self, base: impl Into<Value>, name: Name, arguments: &[Value]) -> Result {
        let base = base.into();
        self.call(self.get(base, name)?, base, arguments)
    }

    /// `LengthOfArrayLike`
    #[inline]
    pub fn length_of(&self, object: Object) -> Result<u64> {
        if object.is_array() {
            Ok(object.length().into())
        } else {
            self.to_length(self.get(object, self.names.length)?)
        }
    }

    /// `CreateListFromArrayLike`, for the arguments of a call. The values are rooted.
    pub fn arguments_from(&self, list: Value) -> Result<Vec<Value>> {
        let object = list.as_object().ok_or_else(|| self.type_error("CreateListFromArrayLike called on non-object"))?;
        let length = self.length_of(object)?;
        if length > MOST_ARGUMENTS as u64 {
            return Err(self.stack_overflow());
        }
        (0..length).map(|index| self.get_index(object, index)).collect()
    }

    /// <https://tc39.es/ecma262/#sec-speciesconstructor>
    pub fn species_constructor(&self, object: Object, default: Object) -> Result<Object> {
        let constructor = self.get(object, self.names.constructor)?;
        if !constructor.is_undefined() && !constructor.is_object() {
            return Err(self.type_error("The .constructor property is not an object"));
        }
        let species = if constructor.is_object() { self.get(constructor, self.symbols.species)? } else { constructor };
        let complaint = || self.type_error("object.constructor[Symbol.species] is not a constructor");
        if species.is_nullish() { Ok(default) } else { species.as_constructor().ok_or_else(complaint) }
    }
}
