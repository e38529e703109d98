//! What stands between an object's brackets: first its hidden contents, then its properties.

use super::identity::is_builtin_prototype;
use super::primitive::{self, more, plural};
use super::{Arrangement, Block, Inspector, Kind};
use crate::collections::binary::Buffer;
use crate::language::promise::Promise;
use crate::platform::kind::{Preview, collection_size, preview};
use runtime::{CellKind, Key, Object, Property, Result, Value, ValueExt};
use sorting::SortCompactly;

impl Inspector<'_> {
    /// The properties to list. Those of a list of elements are left out, since there may be millions.
    pub(super) fn keys(&self, object: Object, kind: Kind) -> Result<Vec<Key>> {
        let vm = self.vm;
        let is_list = matches!(kind, Kind::Array | Kind::TypedArray) || object.kind() == CellKind::StringWrapper;
        let mut keys = if is_list {
            let length = (kind != Kind::TypedArray).then_some(vm.names.length);
            let names = length.into_iter().chain(vm.stored_names(object).into_iter().map(|entry| vm.root(entry.0)));
            let mut keys: Vec<_> = names.map(Key::Name).filter(|key| !key.is_private()).collect();
            keys.sort_compactly_by_key(|key| key.as_symbol().is_some());
            if kind == Kind::Wrapper {
                keys.splice(..0, object.stored_indices().into_iter().map(Key::Index));
            }
            keys
        } else {
            vm.own_keys(object)?
        };
        // A module's exports are not stored as properties, and are all enumerable.
        let is_hidden = |key| vm.ordinary_get_own_property(object, key).is_some_and(|own| !own.is_enumerable());
        keys.retain(|&key| self.options.show_hidden || !is_hidden(key));
        Ok(keys)
    }

    pub(super) fn has_no_contents(&self, object: Object, kind: Kind) -> bool {
        match kind {
            Kind::Array | Kind::TypedArray => object.length() == 0 && !self.options.show_hidden,
            Kind::Map | Kind::Set => collection_size(object) == 0,
            Kind::MapIterator | Kind::SetIterator | Kind::WeakCollection => false,
            Kind::ArrayBuffer | Kind::DataView | Kind::Promise | Kind::Module => false,
            _ => true,
        }
    }

    pub(super) fn entries(&mut self, object: Object, kind: Kind, keys: &[Key], block: &mut Block) -> Result<()> {
        block.entries = self.contents(object, kind)?;
        for name in self.inherited_getters(kind) {
            let value = self.get_quietly(object, self.vm.name(name))?;
            block.entries.push(format!("[{name}]: {}", self.nested(value)?));
        }
        let first_sorted = if block.arrangement == Arrangement::Record { 0 } else { block.entries.len() };
        for &key in keys {
            block.entries.extend(self.own_property(object, key, kind)?);
        }
        if self.options.show_hidden {
            block.entries.extend(self.inherited_properties(object)?);
        }
        if self.options.sorted {
            block.entries[first_sorted..].sort_compactly();
        }
        let is_numeric = |index| {
            let element = self.vm.ordinary_get_own_property(object, Key::Index(index));
            element.is_some_and(|element| element.value.is_number() || element.value.is_bigint())
        };
        if block.arrangement == Arrangement::List && (0..block.entries.len() as u32).all(is_numeric) {
            block.arrangement = Arrangement::Numbers;
        }
        Ok(())
    }

    fn inherited_getters(&self, kind: Kind) -> &'static [&'static str] {
        match kind {
            Kind::ArrayBuffer => &["byteLength"],
            Kind::DataView => &["byteLength", "byteOffset", "buffer"],
            Kind::TypedArray if self.options.show_hidden => {
                &["BYTES_PER_ELEMENT", "length", "byteLength", "byteOffset", "buffer"]
            }
            _ => &[],
        }
    }

    fn contents(&mut self, object: Object, kind: Kind) -> Result<Vec<String>> {
        Ok(match kind {
            Kind::Array | Kind::TypedArray => self.elements(object)?,
            Kind::Map | Kind::Set | Kind::MapIterator | Kind::SetIterator => self.members(object, kind)?,
            Kind::WeakCollection => vec!["<items unknown>".into()],
            // A typed array has just shown the same bytes as its elements.
            Kind::ArrayBuffer if self.open.iter().rev().nth(1).is_some_and(|view| view.is_typed_array()) => Vec::new(),
            Kind::ArrayBuffer => match object.data::<Buffer>().filter(|buffer| !buffer.read().is_detached()) {
                Some(buffer) => vec![self.bytes(buffer.read().bytes())],
                None => vec!["(detached)".into()],
            },
            Kind::Promise => vec![match object.data::<Promise>().and_then(|promise| promise.read().outcome) {
                None => "<pending>".into(),
                Some(Ok(value)) => self.nested(value)?,
                Some(Err(reason)) => format!("<rejected> {}", self.nested(reason)?),
            }],
            _ => Vec::new(),
        })
    }

    /// A run of holes is one entry.
    fn elements(&mut self, list: Object) -> Result<Vec<String>> {
        let (mut entries, mut index, length) = (Vec::new(), 0, list.length());
        let mut stored: Option<Vec<u32>> = None;
        while index < length && entries.len() < self.options.max_array_length {
            if let Some(element) = self.vm.ordinary_get_own_property(list, Key::Index(index)) {
                entries.push(self.property_value(element)?);
                index += 1;
                continue;
            }
            let stored = stored.get_or_insert_with(|| list.stored_indices());
            let next = stored.get(stored.partition_point(|&at| at <= index)).copied().unwrap_or(length);
            entries.push(format!("<{} empty item{}>", next - index, plural((next - index) as usize)));
            index = next;
        }
        entries.extend((index < length).then(|| more((length - index) as usize, "item")));
        Ok(entries)
    }

    fn members(&mut self, collection: Object, kind: Kind) -> Result<Vec<String>> {
        let Preview { members, has_pairs, omitted } = preview(self.vm, collection, self.options.max_array_length);
        let mut entries = Vec::new();
        for [key, value] in members {
            entries.push(match (has_pairs, kind) {
                (false, _) => self.nested(value)?,
                (true, Kind::Map) => format!("{} => {}", self.nested(key)?, self.nested(value)?),
                (true, _) => {
                    let pair = Block::list(String::new(), vec![self.nested(key)?, self.nested(value)?]);
                    pair.lay_out(&self.options, self.indentation + 2, true)
                }
            });
        }
        entries.extend((omitted > 0).then(|| more(omitted, "item")));
        Ok(entries)
    }

    fn bytes(&self, bytes: &[u8]) -> String {
        let mut shown: Vec<_> = bytes.iter().take(self.options.max_array_length).map(|b| format!("{b:02x}")).collect();
        shown.extend((shown.len() < bytes.len()).then(|| more(bytes.len() - shown.len(), "byte")));
        format!("[Uint8Contents]: <{}>", shown.join(" "))
    }

    /// Nothing if showing an earlier property has deleted this one.
    fn own_property(&mut self, object: Object, key: Key, kind: Kind) -> Result<Option<String>> {
        match self.vm.get_own_property(object, key) {
            Err(thrown) if kind == Kind::Module => {
                self.vm.catch(thrown).map(|_| Some(format!("{}: <uninitialized>", primitive::key(key))))
            }
            property => property?.map(|property| self.property(key, property)).transpose(),
        }
    }

    fn property(&mut self, key: Key, property: Property) -> Result<String> {
        let (key, value) = (primitive::key(key), self.property_value(property)?);
        Ok(if property.is_enumerable() { format!("{key}: {value}") } else { format!("[{key}]: {value}") })
    }

    fn property_value(&mut self, property: Property) -> Result<String> {
        let Some(accessor) = property.accessor() else { return self.nested(property.value) };
        Ok(match [accessor.getter(), accessor.setter()].map(Value::is_object) {
            [true, true] => "[Getter/Setter]",
            [true, false] => "[Getter]",
            [false, true] => "[Setter]",
            [false, false] => "undefined",
        }
        .into())
    }

    /// What the nearest three of the program's own prototypes have, apart from methods.
    fn inherited_properties(&mut self, object: Object) -> Result<Vec<String>> {
        let (vm, mut entries) = (self.vm, Vec::new());
        let mut known = vec![Key::Name(vm.names.constructor)];
        for holder in std::iter::successors(Some(object), |holder| holder.shape().prototype()).skip(1).take(3) {
            if is_builtin_prototype(vm, vm.root(holder))? {
                break;
            }
            for key in vm.own_keys(holder)? {
                let is_shadowed = known.contains(&key) || vm.ordinary_get_own_property(object, key).is_some();
                let property = vm.get_own_property(holder, key)?;
                if let Some(property) = property.filter(|p| !is_shadowed && !p.value.is_callable()) {
                    entries.push(self.property(key, property)?);
                }
                known.push(key);
            }
        }
        Ok(entries)
    }
}
