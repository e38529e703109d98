//! Equality, order and `instanceof`. <https://tc39.es/ecma262/#sec-testing-and-comparison-operations>

use super::{Hint, parse_bigint};
use crate::{Closure, Object, Result, ValueExt, Vm};
use bytecode::CompareOperator;
use layout::Value;
use std::cmp::Ordering;

/// `===`
#[inline]
pub fn strict_equals(a: Value, b: Value) -> bool {
    if let (Some(a), Some(b)) = (a.as_number(), b.as_number()) {
        a == b
    } else if let (Some(a), Some(b)) = (a.as_string(), b.as_string()) {
        a.equals(b)
    } else {
        a == b || a.as_bigint().zip(b.as_bigint()).is_some_and(|(a, b)| a.compare(b).is_eq())
    }
}

/// Like `===`, but NaN equals itself.
#[inline]
pub fn same_value_zero(a: Value, b: Value) -> bool {
    strict_equals(a, b) || [a, b].iter().all(|value| value.as_number().is_some_and(f64::is_nan))
}

/// `Object.is`
pub fn same_value(a: Value, b: Value) -> bool {
    match (a.as_number(), b.as_number()) {
        (Some(a), Some(b)) => a.to_bits() == b.to_bits() || (a.is_nan() && b.is_nan()),
        _ => strict_equals(a, b),
    }
}

/// Applies a comparison to two operands of one type.
#[inline(always)]
pub fn compare_alike<T: PartialOrd>(operator: CompareOperator, a: T, b: T) -> bool {
    match operator {
        CompareOperator::Equal | CompareOperator::StrictEqual => a == b,
        CompareOperator::Less => a < b,
        CompareOperator::LessOrEqual => a <= b,
        CompareOperator::Greater => a > b,
        CompareOperator::GreaterOrEqual => a >= b,
    }
}

impl Vm {
    pub fn compare(&self, operator: CompareOperator, lhs: Value, rhs: Value) -> Result<bool> {
        match operator {
            CompareOperator::StrictEqual => Ok(strict_equals(lhs, rhs)),
            CompareOperator::Equal => self.loose_equals(lhs, rhs),
            _ if let (Some(a), Some(b)) = (lhs.as_bigint(), rhs.as_bigint()) => {
                Ok(compare_alike(operator, a.compare(b), Ordering::Equal))
            }
            _ => {
                self.root_all(&[lhs, rhs]);
                let order = self.order(self.to_primitive(lhs, Hint::Number)?, self.to_primitive(rhs, Hint::Number)?)?;
                Ok(order.is_some_and(|order| compare_alike(operator, order, Ordering::Equal)))
            }
        }
    }

    /// `==`
    pub fn loose_equals(&self, a: Value, b: Value) -> Result<bool> {
        if a.is_nullish() || b.is_nullish() {
            return Ok(a.is_nullish() && b.is_nullish());
        } else if a.tag() == b.tag() {
            return Ok(strict_equals(a, b));
        } else if a.is_object() || b.is_object() {
            self.root_all(&[a, b]);
            return self.loose_equals(self.to_primitive(a, Hint::Default)?, self.to_primitive(b, Hint::Default)?);
        }
        Ok(!a.is_symbol() && !b.is_symbol() && self.order(a, b)? == Some(Ordering::Equal))
    }

    /// How two primitives compare. Nothing if either is not a number.
    fn order(&self, a: Value, b: Value) -> Result<Option<Ordering>> {
        Ok(match (a.as_bigint(), b.as_bigint(), b.as_string()) {
            (Some(a), Some(b), _) => Some(a.compare(b)),
            (Some(a), _, Some(text)) => parse_bigint(text.chars()).map(|b| (*a.integer()).cmp(&b)),
            (Some(a), ..) => a.compare_with_number(self.to_number(b)?),
            (_, Some(_), _) => self.order(b, a)?.map(Ordering::reverse),
            (.., Some(b)) if let Some(a) = a.as_string() => Some(a.chars().cmp(&b.chars())),
            _ => self.to_number(a)?.partial_cmp(&self.to_number(b)?),
        })
    }

    /// <https://tc39.es/ecma262/#sec-instanceofoperator>
    pub fn instance_of(&self, value: Value, target: Value) -> Result<bool> {
        let Some(constructor) = target.as_object() else {
            return Err(self.type_error("Right-hand side of 'instanceof' is not an object"));
        };
        let known = self.shared_cache.loads.find(constructor.shape(), self.symbols.has_instance);
        if known.and_then(|plan| self.try_load(&plan, target)) == Some(self.realm().function_has_instance.get()) {
            return self.ordinary_has_instance(constructor, self.root(value));
        }
        self.root_all(&[value, target]);
        match self.get_method(constructor, self.symbols.has_instance)? {
            Some(method) if self.realm().function_has_instance.get() != method.into() => {
                Ok(self.call(method, constructor, &[value])?.is_truthy())
            }
            None if !constructor.is_callable() => {
                Err(self.type_error("Right-hand side of 'instanceof' is not callable"))
            }
            _ => self.ordinary_has_instance(constructor, value),
        }
    }

    /// <https://tc39.es/ecma262/#sec-ordinaryhasinstance>
    pub fn ordinary_has_instance(&self, constructor: Object, value: Value) -> Result<bool> {
        if let Some(bound) = constructor.as_bound() {
            return self.nested(crate::stack_cost::RUST, || self.instance_of(value, bound.target.into()));
        }
        let Some(object) = value.as_object().filter(|_| constructor.is_callable()) else { return Ok(false) };
        // An initial shape falls back to `Object.prototype`, so only another prototype is sure to be the property's.
        let known = constructor.as_closure().and_then(Closure::initial_shape).and_then(|shape| shape.prototype());
        let prototype = match known.filter(|prototype| prototype.shape().prototype().is_some()) {
            Some(prototype) => prototype.into(),
            None => self.get(constructor, self.names.prototype)?,
        };
        let complaint = || format!("Function has non-object prototype '{}' in instanceof check", self.show(prototype));
        self.inherits_from(object, prototype.as_object().ok_or_else(|| self.type_error(complaint()))?)
    }

    /// `prototype.isPrototypeOf(object)`
    #[inline]
    pub fn inherits_from(&self, mut object: Object, prototype: Object) -> Result<bool> {
        let mut proxies = 0;
        loop {
            let is_exotic = object.kind().is_exotic();
            proxies += u32::from(is_exotic);
            match if is_exotic { self.get_prototype_of(object)? } else { object.shape().prototype() } {
                Some(_) if proxies > 100_000 => return Err(self.stack_overflow()),
                Some(next) if next != prototype => object = next,
                found => return Ok(found.is_some()),
            }
        }
    }
}
