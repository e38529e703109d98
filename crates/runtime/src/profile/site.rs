//! What one instruction has met, how often, and which slow paths that put it on.

use super::stopwatch::Timing;
use crate::{Code, Info, Mode, Object, ValueExt, Vm, type_of_value};
use bytecode::{BinaryOperator, CompareOperator, FeedbackSlot, Instruction, Offset, Operand, SlotKind};
use contract::{Action, TargetState, Types, is_steady_access, probed_operands};
use events::{CacheState, Change, Seen, SiteKind, SlowPath, ValueType};
use layout::{ElementsKind, Value};
use rustc_hash::FxHashMap;

/// A site that meets more kinds of thing than this counts the rest only in its total.
const MOST_BUCKETS: usize = 256;
/// A method call with no more targets than this has each of them inlined.
const MOST_INLINED_TARGETS: usize = 4;

pub struct Site {
    pub function: usize,
    pub info: Info,
    pub offset: Offset,
    pub instruction: Instruction,
    pub kind: SiteKind,
    slot: FeedbackSlot,
    pub count: u64,
    pub unseen: u64,
    pub buckets: Vec<Seen>,
    pub paths: Vec<(SlowPath, u64)>,
    pub states: Vec<(u32, FeedbackState)>,
    pub timing: Timing,
    /// How often generated code has called the runtime from here.
    pub helper_calls: u64,
    /// Reads with a number that is no index, such as -1, which is looked up as a name.
    pub odd_reads: u64,
    /// The latest callee was the user's own. Compiling and entering it is not this site's time.
    pub calls_user_code: bool,
    /// The latest callee that was a built-in written in JavaScript.
    pub builtin: Option<Info>,
    pub bytes: u64,
    /// The latest execution that was looked at, and the latest after which the feedback was still steady.
    latest: Option<Execution>,
    steady: Option<Execution>,
    /// The first name that a keyed access was given, and whether there have been others.
    names: (Option<Value>, bool),
}

#[derive(Clone, Copy, PartialEq)]
pub enum FeedbackState {
    Cache(CacheState),
    /// By V8's name.
    Lattice(&'static str),
}

#[derive(Clone, Copy)]
struct Execution {
    key: u64,
    bucket: Option<u16>,
    path: Option<SlowPath>,
    milestones: u32,
}

impl Site {
    pub fn new(function: usize, info: Info, offset: Offset) -> Site {
        let instruction = code(info).bytecode.instructions[offset.index()];
        let slot = instruction.slot().filter(|_| probed_operands(&instruction).is_some());
        let kind = slot.map_or(SiteKind::Other, |slot| match slot.0 {
            SlotKind::Types => SiteKind::Operator,
            SlotKind::Call => SiteKind::Call,
            _ => SiteKind::Property,
        });
        Site {
            function,
            info,
            offset,
            instruction,
            kind,
            slot: slot.map_or(FeedbackSlot(0), |slot| slot.1),
            count: 0,
            unseen: 0,
            buckets: Vec::new(),
            paths: Vec::new(),
            states: Vec::new(),
            timing: Timing::default(),
            helper_calls: 0,
            odd_reads: 0,
            calls_user_code: false,
            builtin: None,
            bytes: 0,
            latest: None,
            steady: None,
            names: (None, false),
        }
    }

    /// The name in `object.name`.
    pub fn property_name(&self) -> Option<crate::Name> {
        let mut name = None;
        self.instruction.for_each_operand(&mut |operand| {
            if let (Operand::Constant(index), SiteKind::Property) = (operand, self.kind) {
                name = Some(crate::Name::at(code(self.info).constants[index.0 as usize].address()));
            }
        });
        name
    }

    fn types(&self) -> Types {
        Types::from_bits_retain(code(self.info).word(self.slot).get())
    }

    /// Also whether the feedback is steady.
    fn state(&self) -> (FeedbackState, bool) {
        use FeedbackState::{Cache, Lattice};
        match self.kind {
            SiteKind::Operator | SiteKind::Other => (Lattice(lattice_name(self.types())), self.types().is_steady()),
            SiteKind::Property => {
                let feedback = code(self.info).property_cache(self.slot).feedback();
                (Cache(feedback.state), is_steady_access(&self.instruction, feedback.state, feedback.seen))
            }
            SiteKind::Call => match code(self.info).call_cache(self.slot).feedback().state {
                TargetState::Uninitialized => (Cache(CacheState::Uninitialized), false),
                TargetState::Exact | TargetState::AnyClosure => (Cache(CacheState::Monomorphic), true),
                TargetState::Generic => (Cache(CacheState::Megamorphic), false),
            },
        }
    }

    /// Notes what the latest execution did to the feedback, and adds the executions that optimized code counted.
    pub fn settle(&mut self, steady: u64, unseen: u64) {
        if let Some(latest) = self.latest {
            let (state, is_steady) = self.state();
            if self.states.last().is_none_or(|last| last.1 != state) {
                self.states.push((latest.milestones, state));
            }
            self.steady = if is_steady { self.latest } else { self.steady };
        }
        match self.steady {
            Some(execution) if steady > 0 => self.add(execution, steady),
            Some(_) => {}
            None => self.count += steady,
        }
        self.count += unseen;
        self.unseen += unseen;
    }

    fn add(&mut self, execution: Execution, count: u64) {
        self.count += count;
        execution.bucket.inspect(|&bucket| self.buckets[usize::from(bucket)].count += count);
        if let Some(path) = execution.path {
            match self.paths.iter_mut().find(|known| known.0 == path) {
                Some(known) => known.1 += count,
                None => self.paths.push((path, count)),
            }
        }
    }

    /// `index` and `known` find this site's buckets by their keys.
    pub fn observe(
        &mut self,
        vm: &Vm,
        operands: [Value; 2],
        milestones: u32,
        index: u32,
        known: &mut FxHashMap<(u32, u64), u16>,
    ) {
        let (key, path) = match self.kind {
            SiteKind::Operator => self.sort_operands(operands),
            SiteKind::Property => self.sort_access(vm, operands),
            SiteKind::Call => self.sort_call(operands[0]),
            SiteKind::Other => return self.count += 1,
        };
        let bucket = match self.latest.filter(|latest| latest.key == key) {
            Some(latest) => latest.bucket,
            None => known.get(&(index, key)).copied().or_else(|| {
                let bucket = Some(self.buckets.len()).filter(|&count| count < MOST_BUCKETS)? as u16;
                self.buckets.push(self.describe(vm, operands, milestones));
                known.insert((index, key), bucket);
                Some(bucket)
            }),
        };
        let execution = Execution { key, bucket, path, milestones };
        self.latest = Some(execution);
        self.add(execution, 1);
    }

    #[cold]
    fn describe(&self, vm: &Vm, operands: [Value; 2], since: u32) -> Seen {
        let mut seen = Seen { count: 0, since, types: Vec::new(), value: None, handler: None };
        let has_two = probed_operands(&self.instruction).is_some_and(|operands| operands.1.is_some());
        if self.kind == SiteKind::Operator {
            seen.types = operands[..1 + usize::from(has_two)].iter().map(|&value| type_of_value(value)).collect();
            return seen;
        }
        seen.value = Some(vm.describe_value(operands[0]));
        if let Some(shape) = vm.shape_of(operands[0]).filter(|_| self.kind == SiteKind::Property) {
            let is_store = self.instruction.result().is_none() && self.instruction.target().is_none();
            let key = operands[1].as_string().and_then(|text| text.atom());
            let action = match self.property_name().or(key).map(|name| vm.plan_load(shape, name).action) {
                Some(Action::Missing) if is_store => Action::AddInlineField,
                Some(action) => action,
                None if operands[1].is_number() || !has_two => Action::Element,
                None if shape.mode() == Mode::Dictionary => Action::Dictionary,
                None => Action::InlineField,
            };
            seen.handler = Some(crate::cache::handler_name(action).into());
        }
        seen
    }

    fn sort_operands(&self, operands: [Value; 2]) -> (u64, Option<SlowPath>) {
        let [lhs, rhs] = operands.map(type_of_value);
        let is_number = |ty| matches!(ty, ValueType::Smi | ValueType::Double);
        // Joining a number to a string is what the program means. Numbers that go the same way are held up by it,
        // and any other operator has to parse a string.
        let is_generic = self.types().intersects(Types::STRING | Types::OBJECT | Types::BIGINT);
        let strings = [lhs, rhs].into_iter().filter(|&ty| ty == ValueType::String).count();
        let is_held_up = is_generic && is_number(lhs) && is_number(rhs);
        let is_mixed = match (self.instruction.as_binary(), self.instruction.as_comparison(), self.instruction) {
            (Some(binary), ..) => is_held_up || (binary.operator != BinaryOperator::Add && strings > 0),
            (_, Some(comparison), _) if comparison.operator == CompareOperator::StrictEqual => false,
            (_, Some(_), _) => is_held_up || (strings == 1 && (is_number(lhs) || is_number(rhs))),
            (.., Instruction::ToString { .. }) => false,
            _ => strings > 0 || (is_generic && is_number(lhs)),
        };
        ((lhs as u64) << 8 | rhs as u64, is_mixed.then_some(SlowPath::MixedTypes))
    }

    fn sort_call(&mut self, callee: Value) -> (u64, Option<SlowPath>) {
        self.calls_user_code = callee.as_closure().is_some_and(|closure| !closure.info().script.is_builtin());
        let Some(closure) = callee.as_closure() else {
            let builtin = callee.as_object().and_then(Object::builtin);
            return (builtin.map_or(0, |builtin| std::ptr::from_ref(builtin).addr() as u64), None);
        };
        if !self.calls_user_code {
            self.builtin = Some(closure.info());
        }
        let is_method = matches!(self.instruction, Instruction::CallProperty { .. });
        let is_slow = self.buckets.len() > if is_method { MOST_INLINED_TARGETS } else { 1 }
            && !matches!(self.instruction, Instruction::TestInstanceOf { .. });
        (u64::MAX - u64::from(closure.info().id), is_slow.then_some(SlowPath::ManyTargets))
    }

    fn sort_access(&mut self, vm: &Vm, [receiver, key]: [Value; 2]) -> (u64, Option<SlowPath>) {
        let Some(shape) = vm.shape_of(receiver) else { return (0, None) };
        let object = receiver.as_object();
        // Arrays and dictionaries share shapes, but not the statements that are to blame for them.
        let origin = object.filter(|it| it.is_array() || shape.mode() == Mode::Dictionary).and_then(Object::origin);
        let blame = origin.filter(|origin| origin.1 != Change::Created).map_or(0, |origin| origin.0.span.start + 1);
        if let Some(name) =
            key.as_string().and_then(|text| text.atom()).map(Value::from).or(key.is_symbol().then_some(key))
        {
            self.names.1 |= *self.names.0.get_or_insert(name) != name;
        } else {
            self.names.1 |= key.is_string();
        }
        let by_state = match code(self.info).property_cache(self.slot).feedback().state {
            CacheState::Megamorphic if self.names.1 && !key.is_number() => Some(SlowPath::ManyKeys),
            CacheState::Megamorphic => Some(SlowPath::Megamorphic),
            CacheState::Polymorphic => Some(SlowPath::Polymorphic),
            _ => None,
        };
        let path = match (object, key.as_number()) {
            (Some(object), Some(index)) => self.element_path(object, index, origin.map(|it| it.1), by_state),
            _ if shape.mode() == Mode::Dictionary => Some(SlowPath::Dictionary),
            _ => by_state,
        };
        let is_odd = key.as_number().is_some_and(|index| f64::from(index as u32) != index);
        self.odd_reads += u64::from(is_odd && path == Some(SlowPath::MissingElement));
        (u64::from(blame) << 32 | u64::from(shape.id), path)
    }

    fn element_path(
        &self,
        object: Object,
        index: f64,
        made: Option<Change>,
        by_state: Option<SlowPath>,
    ) -> Option<SlowPath> {
        let kind = object.elements_kind();
        let is_index = f64::from(index as u32) == index;
        let element = object.elements().and_then(|all| all.get(index as usize).copied()).filter(|_| is_index);
        let is_present = element.is_some_and(|it| !it.is_hole())
            || (object.is_typed_array() && is_index && (index as u32) < object.length());
        let is_read = matches!(self.instruction, Instruction::GetKeyedProperty { .. });
        let holds_anything = matches!(kind, ElementsKind::Packed | ElementsKind::Holey);
        match () {
            () if kind == ElementsKind::Dictionary => Some(SlowPath::SparseElements),
            () if is_read && !is_present && !object.kind().is_exotic() => Some(SlowPath::MissingElement),
            () if by_state == Some(SlowPath::Megamorphic) => by_state,
            () if holds_anything && made == Some(Change::Widened) && element.is_some_and(Value::is_number) => {
                Some(SlowPath::WidenedElements)
            }
            () if by_state.is_none() && is_read && object.is_array() && kind.is_holey() => {
                Some(SlowPath::HoleyElements)
            }
            () => by_state,
        }
    }
}

fn code<'a>(info: Info) -> &'a Code {
    info.get().code().expect("a function that has run has bytecode")
}

fn lattice_name(types: Types) -> &'static str {
    let numbers = Types::SMI | Types::DOUBLE | Types::DOUBLE_RESULT;
    let lattice = [
        (Types::empty(), "None"),
        (Types::SMI, "SignedSmall"),
        (numbers, "Number"),
        (numbers | Types::BOOLEAN | Types::NULLISH, "NumberOrOddball"),
        (Types::STRING, "String"),
        (Types::BIGINT, "BigInt"),
        (Types::SYMBOL, "Symbol"),
        (Types::OBJECT, "Receiver"),
        (Types::OBJECT | Types::NULLISH, "ReceiverOrNullOrUndefined"),
    ];
    lattice.into_iter().find(|point| point.0.contains(types)).map_or("Any", |point| point.1)
}
