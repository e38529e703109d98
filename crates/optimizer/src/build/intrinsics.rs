//! Built-in functions that the compiler writes out in place.
//!
//! ```js
//! Math.floor(text.charCodeAt(i) / 2)
//! ```
//!
//! Each is known by its name, and stands for the usual case only: numbers for `Math`, an index within the string for
//! `charCodeAt`. Anything else fails a guard. Calls record no types, so the failure itself is the feedback: from then
//! on that site calls the real function.

use super::Builder;
use super::elements::{ELEMENTS, LENGTH};
use super::properties::STRING_LENGTH;
use crate::ir::{Condition, Domain, FloatOp, FloatUnaryOp, IntOp, NodeId, Op};
use contract::*;
use layout::{Address, CellKind, ElementsKind, Value};

/// V8 makes a longer `new Array(n)` a dictionary.
const LONGEST_NEW_ARRAY: i32 = 32 << 20;

impl Builder<'_> {
    /// Nothing if there is no special code for this call. Otherwise its result, or nothing if the path has ended.
    pub(super) fn intrinsic(
        &mut self,
        name: &str,
        callee: NodeId,
        this: NodeId,
        arguments: &[NodeId],
        feedback: Option<CallFeedback>,
    ) -> Option<Option<NodeId>> {
        let argument = |index: usize| arguments.get(index).copied().unwrap_or(self.undefined);
        let (first, second) = (argument(0), argument(1));
        let forwarded = |builder: &mut Self, arguments: &[NodeId]| {
            let site = feedback.unwrap_or_default();
            let target = builder.check_target(this, site.inner_state, site.inner);
            builder.call(
                target,
                first,
                arguments,
                feedback.map(|site| CallFeedback { count: site.count, ..Default::default() }),
            )
        };
        match name {
            "Function.prototype.call" => return Some(forwarded(self, arguments.get(1..).unwrap_or_default())),
            "Function.prototype.apply" => {
                let list =
                    if self.ty(second).is(Type::NULLISH) { Some(Vec::new()) } else { self.known_elements(second) };
                return Some(match list {
                    Some(list) => forwarded(self, &list),
                    None => Some(self.helper(Helper::Apply, &[this, first, second])),
                });
            }
            "Math.random" => return Some(Some(self.helper(Helper::Random, &[]))),
            "toObject" if self.ty(first) == Type::OBJECT => return Some(Some(first)),
            "toInteger" | "toNumber" | "Number" if self.ty(first) == Type::INT32 => return Some(Some(first)),
            "String" if self.ty(first) == Type::STRING => return Some(Some(first)),
            "Boolean" => return Some(Some(self.test(Op::ToBoolean, &[first]))),
            // Scripts compiled from other languages say this to mean "is an integer".
            "parseInt" if arguments.len() == 1 => {
                let is_whole = self.test(Op::HasType(Type::INT32), &[first]);
                let parse = |builder: &mut Self| Some(builder.call_builtin_in_full(callee, this, arguments));
                return Some(self.either(is_whole, None, |builder| Some(builder.narrow(first, Type::INT32)), parse));
            }
            _ if !self.speculates() || feedback.is_some_and(|site| site.count == 0) => {
                return None;
            }
            // These have more to learn than the call's own feedback shows.
            "Array" | "Array.prototype.push" | "Array.prototype.pop" | "String.prototype.charCodeAt" => {}
            _ if self.trust() == Trust::Doubted => return None,
            _ => {}
        }
        Some(Some(match name {
            "String.prototype.charCodeAt" | "String.prototype.charAt" if arguments.len() == 1 => {
                let (text, index) = (self.check_type(this, Type::STRING, Reason::NotAString), self.index(first, false));
                let length = self.load(STRING_LENGTH, text, Type::INT32);
                let seen = if self.trust() == Trust::Doubted { Seen::OUT_OF_BOUNDS } else { Seen::empty() };
                let inside = |this: &mut Self, index| match name.ends_with("CodeAt") {
                    true => Some(this.add(Op::CharCodeAt, &[text, index], Type::INT32)),
                    false => Some(this.character(text, index)),
                };
                return Some(self.within_bounds(index, length, seen, inside, |this| Some(this.constant(Value::NAN))));
            }
            "String.prototype.codePointAt" if arguments.len() == 1 => {
                let (text, index) = (self.check_type(this, Type::STRING, Reason::NotAString), self.index(first, false));
                let length = self.load(STRING_LENGTH, text, Type::INT32);
                let index = self.add(Op::CheckBounds, &[index, length], Type::INT32);
                self.code_point(text, index, length)?
            }
            "String.fromCharCode" if arguments.len() == 1 => {
                let (code, mask) = (self.float(first), self.int(0xFFFF));
                let code = self.truncate(code);
                let code = self.int32(IntOp::And, code, mask);
                self.string_from_code(code)
            }
            "Array.prototype.push" => {
                let groups = self.array_groups(this)?;
                return Some(self.dispatch(this, &groups, |builder, group, array| {
                    let kind = builder.oracle.shape(groups[group][0]).elements_kind;
                    let values: Vec<_> = arguments.iter().map(|&value| builder.check_element(kind, value)).collect();
                    Some(builder.append(kind, array, &values))
                }));
            }
            "Array.prototype.pop" => {
                let shapes = self.array_groups(this)?.concat();
                return Some(self.pop(this, &shapes));
            }
            "Array.isArray" => {
                let is_proxy = self.has_kind(first, CellKind::Exotic, CellKind::Exotic);
                let is_ordinary = self.test(Op::Not, &[is_proxy]);
                self.check(is_ordinary, Reason::WrongInstanceType);
                self.has_kind(first, CellKind::Array, CellKind::Array)
            }
            "Array" => self.new_array_call(
                arguments,
                feedback.filter(|site| site.inner_state == TargetState::Uninitialized)?.inner,
            )?,
            "Number.isInteger" if self.ty(first).is(Type::NUMBER) => {
                let (whole, zero) =
                    (self.add(Op::Float64Unary(FloatUnaryOp::Trunc), &[first], Type::NUMBER), self.int(0));
                let fraction = self.float64(FloatOp::Sub, first, whole);
                self.test(Op::Compare(Domain::Float64, Condition::Equal), &[fraction, zero])
            }
            "isNaN" => {
                let number = self.float(first);
                let is_ordered = self.test(Op::Compare(Domain::Float64, Condition::Equal), &[number, number]);
                self.test(Op::Not, &[is_ordered])
            }
            _ => self.math(name.strip_prefix("Math.")?, arguments)?,
        }))
    }

    /// The index is within the string.
    fn code_point(&mut self, text: NodeId, index: NodeId, length: NodeId) -> Option<NodeId> {
        let [one, ten, high, low, count, plane] =
            [1, 10, 0xD800, 0xDC00, 0x400, 0x10000].map(|number| self.int(number));
        let unit = self.add(Op::CharCodeAt, &[text, index], Type::INT32);
        let upper = self.int32(IntOp::Sub, unit, high);
        let join = |this: &mut Self, next| {
            let next = this.narrow(next, Type::INT32);
            let second = this.add(Op::CharCodeAt, &[text, next], Type::INT32);
            let (lower, shifted) = (this.int32(IntOp::Sub, second, low), this.int32(IntOp::ShiftLeft, upper, ten));
            let (is_pair, bits) = (this.is_within(lower, count), this.int32(IntOp::Add, shifted, lower));
            let point = this.int32(IntOp::Add, bits, plane);
            Some(this.add(Op::Select, &[is_pair, point, unit], Type::INT32))
        };
        let after_lead = |this: &mut Self| {
            let next = this.int32(IntOp::Add, index, one);
            let has_next = this.less(next, length);
            this.either(has_next, None, |this| join(this, next), |_| Some(unit))
        };
        let is_lead = self.is_within(upper, count);
        self.either(is_lead, Some(false), after_lead, |_| Some(unit))
    }

    fn math(&mut self, name: &str, arguments: &[NodeId]) -> Option<NodeId> {
        let unary = |op| (Op::Float64Unary(op), 1);
        let (op, count) = match name {
            "abs" => unary(FloatUnaryOp::Abs),
            "sqrt" => unary(FloatUnaryOp::Sqrt),
            "floor" => unary(FloatUnaryOp::Floor),
            "ceil" | "round" => unary(FloatUnaryOp::Ceil),
            "trunc" => unary(FloatUnaryOp::Trunc),
            "fround" => unary(FloatUnaryOp::Fround),
            "sin" => (Op::Helper(Helper::Sin), 1),
            "cos" => (Op::Helper(Helper::Cos), 1),
            "exp" => (Op::Helper(Helper::Exp), 1),
            "log" => (Op::Helper(Helper::Log), 1),
            "atan2" => (Op::Helper(Helper::Atan2), 2),
            "pow" => (Op::Helper(Helper::Exponentiate), 2),
            "min" => (Op::Float64(FloatOp::Min), arguments.len().max(2)),
            "max" => (Op::Float64(FloatOp::Max), arguments.len().max(2)),
            "imul" => (Op::Int32(IntOp::Mul), 2),
            "clz32" => (Op::CountLeadingZeros, 1),
            _ => return None,
        };
        let numbers: Vec<_> = arguments.get(..count)?.iter().map(|&argument| self.float(argument)).collect();
        let are_whole = numbers.iter().all(|&number| self.ty(number) == Type::INT32);
        Some(match op {
            Op::Int32(_) | Op::CountLeadingZeros => {
                let integers: Vec<_> = numbers.into_iter().map(|number| self.truncate(number)).collect();
                self.add(op, &integers, Type::INT32)
            }
            Op::Float64(choice) => numbers.into_iter().reduce(|a, b| {
                if !are_whole {
                    return self.float64(choice, a, b);
                }
                let takes_first = if choice == FloatOp::Min { self.less(a, b) } else { self.less(b, a) };
                self.add(Op::Select, &[takes_first, a, b], Type::INT32)
            })?,
            _ if name == "round" && !are_whole => {
                // Up, unless that goes more than a half too far. This keeps the sign of zero, as adding a half would not.
                let (above, half, one) =
                    (self.add(op, &numbers, Type::NUMBER), self.constant(Value::double(0.5)), self.int(1));
                let (middle, below) = (self.float64(FloatOp::Sub, above, half), self.float64(FloatOp::Sub, above, one));
                let is_lower = self.test(Op::Compare(Domain::Float64, Condition::Less), &[numbers[0], middle]);
                self.add(Op::Select, &[is_lower, below, above], Type::NUMBER)
            }
            _ if name == "pow" && self.graph.int32(numbers[1]) == Some(2) => {
                self.float64(FloatOp::Mul, numbers[0], numbers[0])
            }
            _ => self.add(op, &numbers, Type::NUMBER),
        })
    }

    /// The shapes that loading the method has just checked, by what their elements can hold, if all are fast arrays.
    fn array_groups(&mut self, array: NodeId) -> Option<Vec<Vec<Address>>> {
        let original = self.graph.original(array);
        let shapes = match self.graph.value(original) {
            Some(constant) => vec![constant.is_object().then(|| self.oracle.shape_of(constant.address()))?],
            None => self
                .graph
                .shapes(self.state.memory.shapes_of(original).or(self.shape_hints.get(&original).copied())?)
                .members
                .to_vec(),
        };
        let facts = |shape: &Address| self.oracle.shape(*shape);
        shapes
            .iter()
            .map(facts)
            .all(|facts| facts.kind == CellKind::Array && facts.elements_kind.is_fast())
            .then_some(())?;
        let group = |kind| {
            shapes
                .iter()
                .copied()
                .filter(|shape| facts(shape).elements_kind.join(ElementsKind::HoleySmi) == kind)
                .collect()
        };
        let mut groups: Vec<Vec<_>> =
            [ElementsKind::Holey, ElementsKind::HoleyDouble, ElementsKind::HoleySmi].map(group).into();
        groups.retain(|group| !group.is_empty());
        self.inherits_no_elements(&shapes).then_some(groups)
    }

    fn pop(&mut self, array: NodeId, shapes: &[Address]) -> Option<NodeId> {
        let array = self.check_shapes(array, shapes);
        let (length, zero, one) = (self.load(LENGTH, array, Type::INT32), self.int(0), self.int(1));
        let has_element = self.less(zero, length);
        let take = |this: &mut Self| {
            let (storage, last) = (this.load(ELEMENTS, array, Type::RAW), this.int32(IntOp::Sub, length, one));
            let value = this.load_element(shapes, [storage, last, array]);
            this.store(LENGTH, array, last);
            Some(this.add(Op::HoleToUndefined, &[value], (this.ty(value) - Type::HOLE) | Type::UNDEFINED))
        };
        self.either(has_element, Some(true), take, |this| Some(this.undefined))
    }

    fn new_array_call(&mut self, arguments: &[NodeId], site: Address) -> Option<NodeId> {
        let [length] = *arguments else { return self.array_at_site(arguments, site) };
        let kind = (!site.is_null()).then(|| self.oracle.array_site_kind(site)).filter(|kind| kind.is_holey())?;
        self.graph.assume(Assumption::ArraySite(site));
        let (length, limit, site) = (self.smi(length), self.int(LONGEST_NEW_ARRAY), self.internal(site));
        let length = self.add(Op::CheckBounds, &[length, limit], Type::INT32);
        let (array, shapes) = (
            self.helper(Helper::NewArray, &[site, length]),
            self.shape_set(&[self.oracle.known(Known::ArrayShape(kind)).address()]),
        );
        self.shape_hints.insert(array, shapes);
        Some(self.add(Op::AssumeShape(shapes), &[array], Type::OBJECT))
    }
}
