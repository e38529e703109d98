//! Listing an object's keys, for reflection and for `for-in`.

use crate::{Attributes, Context, Key, Mode, Name, Object, Property, Result, ValueExt, Vm};
use layout::{Address, CellKind, Value};
use rustc_hash::FxHashSet;

/// Whether its shape lists all of its properties.
fn has_only_fields(object: Object) -> bool {
    object.shape().mode() == Mode::Fast && !object.may_have_elements()
}

impl Vm {
    /// `Object.keys`
    pub fn enumerable_key_array(&self, object: Object) -> Result<Object> {
        let is_cacheable = has_only_fields(object) && self.inherits_no_elements(object);
        let list = is_cacheable.then(|| self.for_in_keys(object.into())).transpose()?;
        if let Some(list) = list.filter(|list| list.get(0) == object.shape().into()) {
            return Ok(self.root(self.new_rest_array(&list.values()[1..])));
        }
        let keys: Vec<Value> =
            self.enumerable_own_keys(object)?.into_iter().map(|key| self.key_to_value(key)).collect();
        Ok(self.root(self.new_rest_array(&keys)))
    }

    /// Indices in order, then strings and then symbols as they were created. The keys are rooted.
    pub fn ordinary_own_keys(&self, object: Object) -> Vec<Key> {
        self.keys_with(object, Attributes::empty())
    }

    /// The keys of an object that is not exotic, leaving out named properties that lack the attributes.
    fn keys_with(&self, object: Object, wanted: Attributes) -> Vec<Key> {
        let text = object.wrapped_primitive().and_then(Value::as_string);
        let implied = if object.is_typed_array() { object.length() } else { text.map_or(0, |text| text.len()) };
        let (mut keys, mut symbols) = (Vec::with_capacity(implied as usize + 16), Vec::new());
        if object.may_have_elements() {
            keys.extend((0..implied).chain(object.stored_indices()).map(Key::Index));
        }
        if wanted.is_empty() && (object.is_array() || object.kind() == CellKind::StringWrapper) {
            keys.push(self.names.length.into());
        }
        self.visit_stored_names(object, |name, attributes| {
            if attributes.contains(wanted) && !name.is_private() {
                if name.as_symbol().is_some() { &mut symbols } else { &mut keys }.push(Key::Name(self.root(name)));
            }
        });
        keys.append(&mut symbols);
        keys
    }

    /// The keys of `Object.keys`.
    pub fn enumerable_own_keys(&self, object: Object) -> Result<Vec<Key>> {
        let is_plain = !object.kind().is_exotic() && object.sparse().is_none();
        let mut keys = if is_plain { self.keys_with(object, Attributes::ENUMERABLE) } else { self.own_keys(object)? };
        keys.retain(|key| key.as_symbol().is_none());
        if is_plain {
            return Ok(keys);
        }
        let is_enumerable = |key| Ok(self.get_own_property(object, key)?.is_some_and(|own| own.is_enumerable()));
        keys.into_iter().filter_map(|key| is_enumerable(key).map(|is| is.then_some(key)).transpose()).collect()
    }

    /// Reads each own enumerable property in order, as `Object.values` and spreading do. The values are rooted.
    pub fn for_each_enumerable(
        &self,
        object: Object,
        include_symbols: bool,
        visit: &mut dyn FnMut(Key, Value) -> Result<()>,
    ) -> Result<()> {
        // While the object keeps a shape with only strings, the shape says all that the search would.
        let shape = self.root(object.shape());
        let is_simple = has_only_fields(object)
            && shape.owners_in_reverse().all(|owner| owner.name.and_then(Name::as_string).is_some());
        let mut owners = if is_simple { shape.owners() } else { Default::default() }.into_iter();
        while object.shape() == shape
            && let Some(owner) = owners.next()
        {
            if let Some(name) = owner.name.filter(|_| owner.attributes.contains(Attributes::ENUMERABLE)) {
                visit(
                    name.into(),
                    self.read_property(Property::new(object.field(owner.location()), owner.attributes), object.into())?,
                )?;
            }
        }
        let rest = if is_simple {
            owners.filter_map(|owner| owner.name).map(Key::Name).collect()
        } else {
            self.own_keys(object)?
        };
        for key in rest.into_iter().filter(|key| include_symbols || key.as_symbol().is_none()) {
            match self.get_own_property(object, key)?.filter(|own| own.is_enumerable()) {
                Some(_) if object.kind().is_exotic() => visit(key, self.get(object, key)?)?,
                Some(own) => visit(key, self.read_property(own, object.into())?)?,
                None => {}
            }
        }
        Ok(())
    }

    /// The list for `ForInNext`. Its first entry is a shape, or `undefined`: while the object has that shape, it has
    /// all the keys that follow as its own. Objects of one shape share the list.
    pub fn for_in_keys(&self, value: Value) -> Result<Context> {
        if value.is_nullish() {
            return Ok(Context::from_values(self, Address::NULL, &[Value::UNDEFINED]));
        }
        let object = self.to_object(value)?;

        let cached = object.shape().enumeration.get().filter(|(_, validity)| validity.holds());
        if let Some((keys, _)) = cached.filter(|_| has_only_fields(object)) {
            return Ok(keys);
        }

        let (mut keys, mut holders) = (vec![Value::UNDEFINED], Vec::new());
        let (mut next, mut inherits, mut seen) = (Some(object), false, FxHashSet::default());
        while let Some(holder) = next {
            let enumerable = self.enumerable_own_keys(holder)?;
            if !enumerable.is_empty() {
                keys.reserve(enumerable.len());
                for below in holders.drain(..) {
                    seen.extend(self.own_keys(below)?);
                }
            }
            for key in enumerable.into_iter().filter(|key| !seen.contains(key)) {
                keys.push(self.key_to_value(key));
                inherits |= holder != object;
            }
            holders.push(holder);
            // A proxy can make the chain endless.
            if holders.len() > 100_000 {
                return Err(self.stack_overflow());
            }
            next = self.get_prototype_of(holder)?;
        }

        let (shape, validity) = (object.shape(), self.validity(object.shape()));
        let is_cacheable = has_only_fields(object) && validity.no_elements();
        if is_cacheable && !inherits {
            keys[0] = shape.into();
        }
        let keys = Context::from_values(self, Address::NULL, &keys);
        if is_cacheable {
            shape.enumeration.set(Some((keys, validity)));
            shape.barrier();
        }
        Ok(keys)
    }

    /// The next key that the object still has and the index after it, or `undefined`.
    #[inline]
    pub fn for_in_next(&self, value: Value, keys: Context, mut index: u32) -> Result<(Value, u32)> {
        while let Some(&key) = keys.values().get(index as usize + 1) {
            index += 1;
            let Some(object) = value.as_object() else { return Ok((key, index)) };
            if keys.get(0) == object.shape().into() || self.has_property(object, self.to_key(key)?)? {
                return Ok((key, index));
            }
        }
        Ok((Value::UNDEFINED, index))
    }
}
