//! Two oracles: one that writes down another's answers, and one that reads them out again.
//!
//! The tape holds no questions, since the compiler will ask the same ones in the same order. Only `describe` is looked
//! up by its argument, because only those who print ask it.

use crate::{Answers, Function};
use bytecode::{ConstantIndex, FeedbackSlot, FunctionKind, Offset};
use contract::*;
use layout::{Address, ElementsKind, Tag, Value};
use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};
use std::cell::{Cell, RefCell};

/// Code that copies a longer list of constants never names them one by one.
const DESCRIBED_IN_LIST: usize = 64;

pub struct Recorder<'a> {
    live: &'a dyn Oracle,
    answers: RefCell<Answers>,
    /// What a listing may have to name.
    mentioned: RefCell<FxHashSet<Value>>,
}

impl<'a> Recorder<'a> {
    pub fn new(live: &'a dyn Oracle) -> Self {
        Recorder { live, answers: RefCell::default(), mentioned: RefCell::default() }
    }

    pub fn mention(&self, value: Value) {
        if value.is_cell() && !value.address().is_null() {
            self.mentioned.borrow_mut().insert(value);
        }
    }

    /// Call it before the program runs on. `id_of` gives the id of the function whose info is at an address.
    pub fn finish(self, id_of: fn(Address) -> u32) -> Answers {
        let (mut answers, mentioned) = (self.answers.into_inner(), self.mentioned.into_inner());
        answers.descriptions = mentioned.into_iter().map(|value| (value, self.live.describe(value))).collect();
        answers.functions.iter_mut().for_each(|(info, id)| *id = id_of(*info));
        answers
    }

    fn write(&self, answer: &impl Serialize) {
        let tape = &mut self.answers.borrow_mut().tape;
        postcard::to_extend(answer, tape).expect("an answer is plain data");
    }
}

/// What a compiler was told about one feedback slot.
#[derive(Clone, Debug)]
pub enum Feedback {
    Types(Types),
    Site(SiteFacts),
    Call(CallFeedback),
    LiteralShape(Option<Address>),
}

/// It borrows for ever because [`Callable::Native`] does.
pub struct Replay {
    answers: &'static Answers,
    rest: Cell<&'static [u8]>,
    descriptions: FxHashMap<Value, &'static str>,
    functions: FxHashMap<Address, &'static Function>,
    /// What has been read out so far, by function info.
    pub feedback: RefCell<FxHashMap<(Address, FeedbackSlot), Feedback>>,
    constants: RefCell<FxHashMap<(Address, ConstantIndex), Value>>,
    globals: RefCell<FxHashMap<Value, Address>>,
    cells: RefCell<FxHashMap<Address, (CellState, Value)>>,
    /// The instructions at which guesses had failed before.
    pub doubts: RefCell<FxHashMap<(Address, Offset), Trust>>,
}

impl Replay {
    /// `known` has the functions of this snapshot and of all before it. Nothing if one is missing.
    pub fn new(answers: &'static Answers, known: &FxHashMap<u32, &'static Function>) -> Option<Replay> {
        let functions = answers.functions.iter().map(|(info, id)| Some((*info, *known.get(id)?)));
        Some(Replay {
            answers,
            rest: Cell::new(&answers.tape),
            descriptions: answers.descriptions.iter().map(|(value, text)| (*value, &**text)).collect(),
            functions: functions.collect::<Option<_>>()?,
            feedback: RefCell::default(),
            constants: RefCell::default(),
            globals: RefCell::default(),
            cells: RefCell::default(),
            doubts: RefCell::default(),
        })
    }

    /// For a function that the compiler asked about.
    pub fn function_at(&self, info: Address) -> &'static Function {
        self.functions[&info]
    }

    /// What has been read out about the global variable that a function's constant names.
    pub fn variable(&self, info: Address, name: ConstantIndex) -> Option<(CellState, Value)> {
        let name = *self.constants.borrow().get(&(info, name))?;
        let cell = *self.globals.borrow().get(&name)?;
        self.cells.borrow().get(&cell).copied()
    }

    fn next<T: Deserialize<'static>>(&self) -> T {
        let (answer, rest) = postcard::take_from_bytes(self.rest.get()).expect("a compiler repeats its questions");
        self.rest.set(rest);
        answer
    }
}

fn internal(address: Address) -> Value {
    Value::internal(address)
}

fn object(address: Address) -> Value {
    Value::tagged(Tag::Object, address.0)
}

/// The shape that owns a field is slow to describe, and is in the code only where the field is added.
fn in_plan(plan: &Plan) -> [Value; 2] {
    let is_owner = matches!(plan.action, Action::InlineField | Action::OutOfLineField);
    [plan.shape, if is_owner { Address::NULL } else { plan.target }].map(internal)
}

fn in_field(field: &FieldFacts) -> [Value; 2] {
    [field.name, field.shape.unwrap_or_default()].map(internal)
}

fn in_call(call: &CallFeedback) -> [Value; 2] {
    let target = |address, state| match state {
        TargetState::Exact => object(address),
        TargetState::AnyClosure => internal(address),
        TargetState::Uninitialized | TargetState::Generic => Value::UNDEFINED,
    };
    let is_array_site = call.inner_state == TargetState::Uninitialized;
    [
        target(call.target, call.state),
        if is_array_site { internal(call.inner) } else { target(call.inner, call.inner_state) },
    ]
}

/// After `=>` come the cells that an answer mentions. After `also` comes what a replay does with it.
macro_rules! questions {
    ($(
        $name:ident($($argument:ident: $type:ty),*) -> $answer:ty
        $(, $it:ident => $mentioned:expr)? $(, [also $replay:ident, $read:ident => $also:expr])?;
    )*) => {
        impl Oracle for Recorder<'_> {
            $(fn $name(&self, $($argument: $type),*) -> $answer {
                let answer = self.live.$name($($argument),*);
                self.write(&answer);
                $(let $it = &answer; $mentioned.into_iter().for_each(|value| self.mention(value));)?
                answer
            })*

            fn function(&self, info: Address) -> Option<FunctionFacts<'_>> {
                let facts = self.live.function(info);
                self.write(&facts.map(|it| (it.kind, it.is_builtin, it.is_warm, it.never_optimize, it.feedback)));
                self.mention(internal(info));
                let functions = &mut self.answers.borrow_mut().functions;
                if facts.is_some() && functions.iter().rev().all(|known| known.0 != info) {
                    functions.push((info, 0));
                }
                facts
            }

            fn constant_list(&self, info: Address, index: ConstantIndex) -> &[Value] {
                let list = self.live.constant_list(info, index);
                list.iter().take(DESCRIBED_IN_LIST).for_each(|&value| self.mention(value));
                let position = self.answers.borrow().lists.len();
                self.write(&position);
                self.answers.borrow_mut().lists.push(list.into());
                list
            }

            fn describe(&self, value: Value) -> String {
                self.live.describe(value)
            }
        }

        impl Oracle for Replay {
            $(fn $name(&self, $($argument: $type),*) -> $answer {
                $(let _ = $argument;)*
                let answer: $answer = self.next();
                $(let ($replay, $read) = (self, answer.to_owned()); $also;)?
                answer
            })*

            fn function(&self, info: Address) -> Option<FunctionFacts<'_>> {
                let facts: Option<(FunctionKind, bool, bool, bool, Address)> = self.next();
                let (kind, is_builtin, is_warm, never_optimize, feedback) = facts?;
                let bytecode = &self.function_at(info).bytecode;
                Some(FunctionFacts { info, bytecode, kind, is_builtin, is_warm, never_optimize, feedback })
            }

            fn constant_list(&self, _: Address, _: ConstantIndex) -> &[Value] {
                &self.answers.lists[self.next::<usize>()]
            }

            fn describe(&self, value: Value) -> String {
                self.descriptions.get(&value).map_or_else(|| describe_unaided(value), |&text| text.into())
            }
        }
    };
}

questions! {
    constant(info: Address, index: ConstantIndex) -> Value, it => [*it],
        [also replay, it => replay.constants.borrow_mut().insert((info, index), it)];
    closure_shape(info: Address) -> Option<Address>, it => it.map(internal);
    has_run(info: Address, slot: FeedbackSlot) -> bool;
    types(info: Address, slot: FeedbackSlot) -> Types,
        [also replay, it => replay.feedback.borrow_mut().insert((info, slot), Feedback::Types(it))];
    site(info: Address, slot: FeedbackSlot) -> SiteFacts, it => it.plans.iter().flat_map(in_plan).chain(it.name),
        [also replay, it => replay.feedback.borrow_mut().insert((info, slot), Feedback::Site(it))];
    call(info: Address, slot: FeedbackSlot) -> CallFeedback, it => in_call(it),
        [also replay, it => replay.feedback.borrow_mut().insert((info, slot), Feedback::Call(it))];
    literal_shape(info: Address, slot: FeedbackSlot) -> Option<Address>, it => it.map(internal),
        [also replay, it => replay.feedback.borrow_mut().insert((info, slot), Feedback::LiteralShape(it))];
    literal_site(info: Address, slot: FeedbackSlot) -> Address, it => [internal(*it)];
    trust(info: Address, offset: Offset) -> Trust,
        [also replay, it => (it != Trust::Full).then(|| replay.doubts.borrow_mut().insert((info, offset), it))];
    may_hoist(info: Address, offset: Offset) -> bool;

    global(name: Value, access: Access) -> Option<Address>, it => it.map(internal),
        [also replay, it => it.map(|cell| replay.globals.borrow_mut().insert(name, cell))];
    internal(info: Address, name: Value) -> Option<Value>, it => *it;
    is_lexical(cell: Address) -> bool;
    cell(cell: Address) -> (CellState, Value), it => [it.1],
        [also replay, it => replay.cells.borrow_mut().insert(cell, it)];

    shape_of(object: Address) -> Address, it => [internal(*it)];
    shape(shape: Address) -> ShapeFacts, it => [internal(shape), it.prototype];
    field(owner: Address) -> FieldFacts, it => in_field(it);
    fields(shape: Address) -> Vec<FieldFacts>, it => it.iter().flat_map(in_field);
    name(key: Value) -> Option<Value>, it => *it;
    expect_reads(object: Address, name: Value) -> ();
    plan(shape: Address, name: Value, access: Access) -> Plan, it => in_plan(it);
    prototype_chain(shape: Address) -> (Address, bool), it => [internal(it.0)];
    array_site_kind(site: Address) -> ElementsKind;
    initial_shape(closure: Address) -> Option<Address>, it => it.map(internal);
    instance_prototype(closure: Address) -> Option<Value>, it => *it;
    callable(function: Address) -> Callable, it => match *it {
        Callable::Closure { info, context } => [object(function), internal(info), internal(context)],
        _ => [object(function); 3],
    };
    has_shortcut(builtin: Address) -> bool;
    bound(function: Address) -> Vec<Value>, it => it.iter().copied();
    is_intact(protector: Protector) -> bool;

    read(cell: Address, offset: u32) -> Value, it => [*it];
    read_word(cell: Address, offset: u32) -> Address;
    known(what: Known) -> Value, it => [*it];
}

/// Constant folding makes numbers and oddballs that no answer held.
fn describe_unaided(value: Value) -> String {
    match (value.as_number(), value.as_boolean(), value.tag()) {
        (Some(number), ..) if number == 0.0 && number.is_sign_negative() => "-0".into(),
        (Some(number), ..) => ryu_js::Buffer::new().format(number).into(),
        (_, Some(boolean), _) => boolean.to_string(),
        (.., Some(Tag::Undefined)) => "undefined".into(),
        (.., Some(Tag::Null)) => "null".into(),
        _ if value.is_hole() => "hole".into(),
        _ if value.address().is_null() => "<none>".into(),
        _ => "<cell>".into(),
    }
}
