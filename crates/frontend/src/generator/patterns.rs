//! Destructuring. The syntax tree has one family of nodes for declarations and another for assignments; [`Target`]
//! is a view of both, so that the logic exists once.

use super::assignment::{Key, Place};
use super::builder::Argument::{Text, Value};
use super::iteration::Iteration;
use super::{Destination, Generator, SLOT};
use bytecode::{Constant, Instruction::*, Register, RegisterList};
use oxc_ast::ast::*;
use oxc_span::GetSpan;

/// Each target of a parallel assignment is compiled twice, and its value takes a register.
const MAX_PARALLEL_TARGETS: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum BindingMode {
    /// The names are declared in the current scope, and get their first values.
    Initialize,
    /// The names are assigned to, as `var` does.
    Assign,
}

impl BindingMode {
    pub fn of(declaration: &VariableDeclaration) -> BindingMode {
        if declaration.kind.is_var() { BindingMode::Assign } else { BindingMode::Initialize }
    }
}

#[derive(Clone, Copy)]
enum Node<'a> {
    Name(&'a str, BindingMode),
    Simple(&'a SimpleAssignmentTarget<'a>),
    ArrayBinding(&'a ArrayPattern<'a>, BindingMode),
    ObjectBinding(&'a ObjectPattern<'a>, BindingMode),
    Array(&'a ArrayAssignmentTarget<'a>),
    Object(&'a ObjectAssignmentTarget<'a>),
}

/// Something that takes a value: a name, a property or a pattern, perhaps with a default.
#[derive(Clone, Copy)]
pub struct Target<'a> {
    node: Node<'a>,
    default: Option<&'a Expression<'a>>,
    span: Span,
}

#[derive(Clone, Copy)]
enum PatternKey<'a> {
    Shorthand(&'a str),
    Written(&'a PropertyKey<'a>),
}

impl<'a> Target<'a> {
    pub fn binding(pattern: &'a BindingPattern<'a>, default: Option<&'a Expression<'a>>, mode: BindingMode) -> Self {
        let node = match pattern {
            BindingPattern::BindingIdentifier(id) => Node::Name(id.name.as_str(), mode),
            BindingPattern::ArrayPattern(array) => Node::ArrayBinding(array, mode),
            BindingPattern::ObjectPattern(object) => Node::ObjectBinding(object, mode),
            BindingPattern::AssignmentPattern(it) => return Target::binding(&it.left, Some(&it.right), mode),
        };
        Target { node, default, span: pattern.span() }
    }

    pub fn assignment(target: &'a AssignmentTarget<'a>, default: Option<&'a Expression<'a>>) -> Self {
        let node = match target {
            AssignmentTarget::ArrayAssignmentTarget(array) => Node::Array(array),
            AssignmentTarget::ObjectAssignmentTarget(object) => Node::Object(object),
            simple => Node::Simple(simple.to_simple_assignment_target()),
        };
        Target { node, default, span: target.span() }
    }

    fn element(element: &'a AssignmentTargetMaybeDefault<'a>) -> Self {
        match element {
            AssignmentTargetMaybeDefault::AssignmentTargetWithDefault(it) => {
                Target::assignment(&it.binding, Some(&it.init))
            }
            plain => Target::assignment(plain.to_assignment_target(), None),
        }
    }

    fn property(property: &'a AssignmentTargetProperty<'a>) -> (PatternKey<'a>, Self) {
        match property {
            AssignmentTargetProperty::AssignmentTargetPropertyIdentifier(it) => {
                let name = it.binding.name.as_str();
                let target = Target {
                    node: Node::Name(name, BindingMode::Assign),
                    default: it.init.as_ref(),
                    span: it.binding.span,
                };
                (PatternKey::Shorthand(name), target)
            }
            AssignmentTargetProperty::AssignmentTargetPropertyProperty(it) => {
                (PatternKey::Written(&it.name), Target::element(&it.binding))
            }
        }
    }
}

impl<'a> Generator<'_, 'a> {
    /// Evaluates a target's parts, which must last until `end`. A pattern has none.
    fn place_of(&mut self, target: Target<'a>, end: u32) -> Option<Place<'a>> {
        match target.node {
            Node::Name(name, BindingMode::Initialize) => self.analysis.find(self.scope, name).map(Place::Uninitialized),
            Node::Name(name, BindingMode::Assign) => Some(Place::Name(self.reference(name, target.span))),
            Node::Simple(simple) => Some(self.simple_place(simple, end)),
            _ => None,
        }
    }

    /// `target = source`
    pub fn assign_expression(
        &mut self,
        target: Target<'a>,
        source: &'a Expression<'a>,
        span: Span,
        dst: Destination,
    ) -> Register {
        let Some(place) = self.place_of(target, span.end) else {
            let value = self.value(source);
            let value = self.preserve(value, target.span.start, target.span.end);
            self.destructure(target, value, Some(source.span()));
            return self.deliver(value, dst);
        };
        let value = self.expression(source, self.direct_register(place));
        self.at(span);
        self.store(place, value);
        self.deliver(value, dst)
    }

    /// `[a, b] = [b, a]` as a statement, which needs no array unless a program has changed how arrays iterate.
    pub fn assign_in_parallel(&mut self, assignment: &'a AssignmentExpression<'a>) -> Option<()> {
        let (AssignmentTarget::ArrayAssignmentTarget(pattern), Expression::ArrayExpression(literal)) =
            (&assignment.left, &assignment.right)
        else {
            return None;
        };
        if pattern.rest.is_some()
            || pattern.elements.len() != literal.elements.len()
            || literal.elements.len() > MAX_PARALLEL_TARGETS
        {
            return None;
        }
        let targets = pattern
            .elements
            .iter()
            .map(|element| element.as_assignment_target().filter(|it| it.is_simple_assignment_target()));
        let targets: Vec<_> = targets.collect::<Option<_>>()?;
        let sources: Vec<_> = literal.elements.iter().map(|element| element.as_expression()).collect::<Option<_>>()?;
        let values = self.fresh_register_list(sources.into_iter());
        let (is_plain, end) = (self.label(), self.label());
        let array = self.at(pattern.span).load_constant(Constant::List(Box::default()), None);
        self.emit(JumpIfPlainArray { when: true, value: array, target: is_plain, slot: SLOT });
        self.emit(CreateArrayLiteral { dst: array, values, slot: SLOT });
        self.destructure(Target::assignment(&assignment.left, None), array, None);
        self.jump(end);
        self.bind(is_plain);
        targets
            .into_iter()
            .zip(values.iter())
            .for_each(|(target, value)| self.assign_value(Target::assignment(target, None), value));
        self.bind(end);
        Some(())
    }

    /// Assigns the value in a register that the caller no longer needs.
    pub fn assign_value(&mut self, target: Target<'a>, value: Register) {
        self.assign_with(target, target.span.end, |_, _| value);
    }

    /// Evaluates the target, then has `produce` make the value, in the given register or one that may be overwritten.
    pub fn assign_with(
        &mut self,
        target: Target<'a>,
        end: u32,
        produce: impl FnOnce(&mut Self, Destination) -> Register,
    ) {
        let mark = self.mark();
        let place = self.place_of(target, target.default.map_or(end, |default| default.span().end));
        let direct = place.filter(|_| target.default.is_none()).and_then(|place| self.direct_register(place));
        self.at(target.span);
        let value = produce(self, direct);
        if let Some(default) = target.default {
            let is_present = self.label();
            self.emit(JumpIfUndefined { when: false, value, target: is_present });
            self.evaluate_into(default, value);
            self.bind(is_present);
        }
        self.at(target.span);
        match place {
            Some(place) => self.store(place, value),
            None => self.destructure(target, value, None),
        }
        self.release(mark);
    }

    /// `source` is the expression that the value came from, for error messages.
    fn destructure(&mut self, pattern: Target<'a>, value: Register, source: Option<Span>) {
        let mark = self.at(pattern.span).mark();
        match pattern.node {
            Node::ArrayBinding(it, mode) => {
                let elements = it
                    .elements
                    .iter()
                    .map(|element| element.as_binding_pattern().map(|it| Target::binding(it, None, mode)));
                let rest = it.rest.as_ref().map(|rest| Target::binding(&rest.argument, None, mode));
                self.destructure_array(elements.collect(), rest, value, source);
            }
            Node::Array(it) => {
                let elements =
                    it.elements.iter().map(|element| element.as_assignment_target_maybe_default().map(Target::element));
                let rest = it.rest.as_ref().map(|rest| Target::assignment(&rest.target, None));
                self.destructure_array(elements.collect(), rest, value, source);
            }
            Node::ObjectBinding(it, mode) => {
                let properties = it
                    .properties
                    .iter()
                    .map(|it| (PatternKey::Written(&it.key), Target::binding(&it.value, None, mode)));
                let rest = it.rest.as_ref().map(|rest| Target::binding(&rest.argument, None, mode));
                self.destructure_object(properties.collect(), rest, value, source);
            }
            Node::Object(it) => {
                let rest = it.rest.as_ref().map(|rest| Target::assignment(&rest.target, None));
                self.destructure_object(it.properties.iter().map(Target::property).collect(), rest, value, source);
            }
            Node::Name(..) | Node::Simple(_) => unreachable!("these have a place"),
        }
        self.release(mark);
    }

    fn destructure_object(
        &mut self,
        properties: Vec<(PatternKey<'a>, Target<'a>)>,
        rest: Option<Target<'a>>,
        object: Register,
        source: Option<Span>,
    ) {
        let first_key = match properties.first() {
            Some((PatternKey::Shorthand(name), _)) => name,
            Some((PatternKey::Written(PropertyKey::StaticIdentifier(id)), _)) => id.name.as_str(),
            _ => "",
        };
        let arguments = [Value(object), Text(self.quote(source)), Text(first_key)];
        self.skip_if(
            |target| JumpIfNullish { when: false, value: object, target },
            |code| code.throw("makeDestructuringError", &arguments),
        );
        let taken = rest.map(|_| self.empty_array());
        for (key, target) in properties {
            let mark = self.mark();
            let key = match key {
                PatternKey::Shorthand(name) => Key::Named(self.name(name)),
                PatternKey::Written(key) => self.property_key(key),
            };
            if let Some(array) = taken {
                let value = self.key_register(key);
                self.emit(AppendElement { array, value });
            }
            self.assign_with(target, target.span.end, |this, dst| {
                this.load(Place::Property { object, key, span: target.span }, dst)
            });
            self.release(mark);
        }
        if let Some((rest, taken)) = rest.zip(taken) {
            self.assign_with(rest, rest.span.end, |this, dst| {
                this.call_internal("copyRemainingProperties", &[Value(object), Value(taken)], dst)
            });
        }
    }

    pub fn empty_array(&mut self) -> Register {
        self.produce(None, |dst| CreateArrayLiteral { dst, values: RegisterList::default(), slot: SLOT })
    }

    fn destructure_array(
        &mut self,
        elements: Vec<Option<Target<'a>>>,
        rest: Option<Target<'a>>,
        value: Register,
        source: Option<Span>,
    ) {
        let iteration = self.open_iteration(value, source);
        let (result, end) = (self.temporary(), self.label());
        let guarded = self.guarded(result, |this| {
            for element in elements {
                let Some(target) = element else {
                    this.take_element(iteration, None, |_| {});
                    continue;
                };
                this.assign_with(target, target.span.end, |this, dst| {
                    let dst = dst.unwrap_or_else(|| this.temporary());
                    this.take_element(iteration, Some(dst), |this| this.emit(LoadUndefined { dst }));
                    dst
                });
            }
            if let Some(rest) = rest {
                this.assign_with(rest, rest.span.end, |this, _| this.take_remaining(iteration));
            }
        });
        self.emit(JumpIfNullish { when: true, value: iteration.state, target: end });
        self.run_internal("closeIterator", &[Value(iteration.object)]);
        self.jump(end);
        // A `yield` in the pattern can make the generator return.
        self.close_on_exits(guarded, result, |this, threw| this.close_iteration(iteration, threw));
        self.bind(end);
    }

    /// Takes the next element, or runs `exhausted` if there is none.
    fn take_element(&mut self, iteration: Iteration, dst: Destination, exhausted: impl FnOnce(&mut Self)) {
        let (array, done, end, state) = (self.label(), self.label(), self.label(), iteration.state);
        self.emit(JumpIfUndefined { when: true, value: state, target: array });
        self.emit(JumpIfNull { when: true, value: state, target: done });
        // An iterator that throws counts as finished, and is not closed.
        self.emit(LoadNull { dst: state });
        self.step_iterator(iteration, false, dst, done);
        self.emit(LoadBoolean { value: true, dst: state });
        self.jump(end);
        self.bind(array);
        self.step_array(iteration, dst, done);
        self.jump(end);
        self.bind(done);
        self.emit(LoadNull { dst: state });
        exhausted(self);
        self.bind(end);
    }

    fn take_remaining(&mut self, iteration: Iteration) -> Register {
        let (array, value) = (self.empty_array(), self.temporary());
        let (header, end) = (self.loop_header(), self.label());
        self.take_element(iteration, Some(value), |this| this.jump(end));
        self.emit(AppendElement { array, value });
        self.emit(JumpLoop { target: header });
        self.bind(end);
        array
    }
}
