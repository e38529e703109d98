//! The iterator protocol, from Rust. <https://tc39.es/ecma262/#sec-operations-on-iterator-objects>

use crate::{Object, Result, Thrown, ValueExt, Vm};
use contract::Protector;
use layout::Value;
use std::ops::ControlFlow;

#[derive(Clone, Copy)]
pub struct IteratorRecord {
    pub iterator: Object,
    pub next: Value,
}

crate::impl_trace!(IteratorRecord { iterator, next });

impl Vm {
    /// `{value, done}`
    pub fn iterator_result(&self, value: Value, done: bool) -> Object {
        let result = self.new_object_with_shape(self.realm().iterator_result_shape);
        result.store(layout::CellKind::Object.fixed_size(), [value, done.into()]);
        result
    }

    /// Whether iterating over the value is the same as reading its elements up to its current length.
    #[inline]
    pub fn is_plain_array(&self, value: Value) -> bool {
        let is_plain = |array: Object| array.is_array() && self.iterates_plainly(array.shape());
        value.as_object().is_some_and(is_plain) && self.is_intact(Protector::ArrayIteration)
    }

    pub fn not_iterable(&self, value: Value) -> Thrown {
        let subject = self.show_with_type(value);
        self.type_error(format!("{subject} is not iterable (cannot read property Symbol(Symbol.iterator))"))
    }

    pub fn get_iterator(&self, iterable: Value) -> Result<IteratorRecord> {
        let method = if iterable.is_nullish() { iterable } else { self.get(iterable, self.symbols.iterator)? };
        self.iterator_from_method(iterable, method.as_callable().ok_or_else(|| self.not_iterable(iterable))?)
    }

    pub fn iterator_from_method(&self, iterable: Value, method: Object) -> Result<IteratorRecord> {
        let complaint = || self.type_error("Result of the Symbol.iterator method is not an object");
        let iterator = self.call(method, iterable, &[])?.as_object().ok_or_else(complaint)?;
        Ok(IteratorRecord { iterator, next: self.get(iterator, self.names.next)? })
    }

    pub fn iterator_result_object(&self, result: Value) -> Result<Object> {
        let complaint = || self.type_error(format!("Iterator result {} is not an object", self.show(result)));
        result.as_object().ok_or_else(complaint)
    }

    /// `IteratorStepValue`
    pub fn iterator_step(&self, record: IteratorRecord) -> Result<Option<Value>> {
        let result = self.iterator_result_object(self.call(record.next, record.iterator, &[])?)?;
        let is_done = self.get(result, self.names.done)?.is_truthy();
        (!is_done).then(|| self.get(result, self.names.value)).transpose()
    }

    pub fn iterator_close(&self, iterator: Object) -> Result<()> {
        let Some(method) = self.get_method(iterator, self.names.return_)? else { return Ok(()) };
        self.iterator_result_object(self.call(method, iterator, &[])?).map(drop)
    }

    /// Closes the iterator because of an exception, which wins over any that closing throws.
    pub fn iterator_close_after(&self, iterator: Object, thrown: Thrown) -> Thrown {
        let rethrow = || {
            let exception = self.catch(thrown)?;
            self.iterator_close(iterator).or_else(|second| self.catch(second).map(drop))?;
            Ok(self.throw(exception))
        };
        rethrow().unwrap_or_else(|termination| termination)
    }

    /// Runs a `for-of` loop. Each turn has a root scope of its own, so `visit` must store what it keeps in the heap.
    pub fn iterate(&self, iterable: Value, mut visit: impl FnMut(Value) -> Result<ControlFlow<()>>) -> Result<()> {
        self.iterate_dynamic(iterable, &mut visit)
    }

    fn iterate_dynamic(&self, iterable: Value, visit: &mut dyn FnMut(Value) -> Result<ControlFlow<()>>) -> Result<()> {
        let array = self.root(iterable).as_object().filter(|_| self.is_plain_array(iterable));
        let record = array.is_none().then(|| self.get_iterator(iterable)).transpose()?;
        let scope = self.scope();
        for index in 0.. {
            scope.clear();
            self.poll()?;
            let next = match (array, record) {
                (Some(array), _) if index < array.length() => Some(self.get_index(array, index.into())?),
                (_, Some(record)) => self.iterator_step(record)?,
                _ => None,
            };
            match (next.map(&mut *visit), record) {
                (Some(Ok(ControlFlow::Continue(()))), _) => {}
                (Some(Ok(_)), Some(record)) => return self.iterator_close(record.iterator),
                (Some(Err(thrown)), Some(record)) => return Err(self.iterator_close_after(record.iterator, thrown)),
                (Some(Err(thrown)), None) => return Err(thrown),
                _ => break,
            }
        }
        Ok(())
    }

    /// `[...iterable]`
    pub fn iterable_to_array(&self, iterable: Value) -> Result<Object> {
        let array = self.new_array(&[]);
        self.iterate(iterable, |value| {
            self.append(array, value);
            Ok(ControlFlow::Continue(()))
        })?;
        Ok(array)
    }
}
