//! The table inside a `Map` or a `Set`.

use crate::install::require_new;
use runtime::{
    Args, BigInt, Class, Cursor, JsString, Object, OrderedTable, Record, Result, Trace, Tracer, Value, ValueExt, Vm,
};
use rustc_hash::FxBuildHasher;
use std::hash::BuildHasher;

/// A set is a map from each member to itself.
pub struct Table {
    /// `Map` or `Set`.
    pub class: Class,
    entries: OrderedTable<(Value, Value)>,
}

impl Trace for Table {
    fn trace(&self, tracer: &mut Tracer) {
        self.entries.trace(tracer);
    }

    fn external_size(&self) -> usize {
        self.entries.external_size()
    }
}

/// A value as the table stores it, with its hash. A number has one spelling only, so that keys other than strings and
/// BigInts are equal exactly if their bits are.
#[derive(Clone, Copy)]
struct Key {
    value: Value,
    hash: u32,
}

impl Key {
    #[inline(always)]
    fn new(value: Value) -> Key {
        let value = match value.as_number() {
            // Adding zero turns -0 into 0.
            Some(number) if value.is_double() => Value::number(number + 0.0),
            _ => value,
        };
        let bits = value.as_bigint().map_or(value.bits(), hash_bigint);
        // A cell never moves, so its address serves as its hash.
        Key {
            value,
            hash: value.as_string().map_or(bits as u32 ^ ((bits >> 32) as u32).swap_bytes(), JsString::hash_code),
        }
    }

    #[inline(always)]
    fn matches(self) -> impl Fn(&(Value, Value)) -> bool {
        move |&(stored, _)| stored == self.value || runtime::strict_equals(stored, self.value)
    }
}

#[inline(never)]
fn hash_bigint(key: BigInt) -> u64 {
    FxBuildHasher.hash_one(key.integer())
}

impl Table {
    pub fn new(class: Class) -> Table {
        Table { class, entries: OrderedTable::default() }
    }

    /// An empty `Map` or `Set`, and its table.
    pub fn create(vm: &Vm, class: Class, new_target: Value) -> Result<(Object, Record<Table>)> {
        let (shape, table) = (vm.shape_for(new_target, class)?, vm.new_record(Table::new(class)));
        Ok((vm.new_object_with_hidden_value(shape, table.into()), table))
    }

    /// The constructor of `Map` or of `Set`.
    pub(super) fn construct(vm: &Vm, args: &Args, class: Class) -> Result {
        let (collection, table) = Table::create(vm, class, require_new(vm, args)?)?;
        let (name, original) = match class {
            Class::Map => (vm.names.set, "Map.prototype.set"),
            _ => (vm.names.add, "Set.prototype.add"),
        };
        let Some(adder) = super::find_adder(vm, collection, args[0], name)? else { return Ok(collection.into()) };
        if adder.builtin().is_none_or(|builtin| builtin.name != original) {
            super::add_all(vm, args[0], class, &|arguments| vm.call(adder, collection, arguments).map(drop))?;
        } else if let Some(source) = Table::of(args[0], class).filter(|_| super::iterates_plainly(vm, args[0], class)) {
            table.write().copy_from(vm, &source.read());
        } else {
            super::add_all(vm, args[0], class, &|arguments| {
                table.write().set(vm, arguments[0], arguments[arguments.len() - 1]);
                Ok(())
            })?;
        }
        Ok(collection.into())
    }

    /// The table inside a value of this class.
    #[inline]
    pub(super) fn of(value: Value, class: Class) -> Option<Record<Table>> {
        value.data::<Table>().filter(|table| table.read().class == class)
    }

    /// Gives an empty table the entries of another.
    pub(super) fn copy_from(&mut self, vm: &Vm, other: &Table) {
        self.entries = other.entries.clone();
        vm.add_pressure(self.external_size());
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn next(&self, cursor: &mut Cursor) -> Option<(Value, Value)> {
        self.entries.next(cursor).copied()
    }

    pub fn get(&self, key: Value) -> Option<Value> {
        let key = Key::new(key);
        self.entries.find(key.hash, key.matches()).map(|entry| entry.1)
    }

    pub fn has(&self, key: Value) -> bool {
        self.get(key).is_some()
    }

    /// A set ignores the value.
    pub fn set(&mut self, vm: &Vm, key: Value, value: Value) {
        let key = Key::new(key);
        let value = if self.class == Class::Set { key.value } else { value };
        match self.entries.find_mut(key.hash, key.matches()) {
            Some(entry) => entry.1 = value,
            None => {
                self.entries.push(key.hash, (key.value, value));
                vm.add_pressure(OrderedTable::<(Value, Value)>::ENTRY_SIZE);
            }
        }
    }

    pub fn delete(&mut self, key: Value) -> bool {
        let key = Key::new(key);
        self.entries.remove(key.hash, key.matches()).is_some()
    }

    pub(super) fn clear(&mut self) -> Value {
        self.entries.clear();
        Value::UNDEFINED
    }
}
