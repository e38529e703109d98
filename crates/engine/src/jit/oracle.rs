//! Answering the optimizer's questions from the live heap. No answer may break an assumption.

use super::address_of;
use super::tiering::{self, Tier};
use bytecode::{ConstantIndex, FeedbackSlot, Instruction, Offset, SlotKind};
use contract::*;
use runtime::{
    Address, ArraySite, CellKind, Class, Code as Unit, ElementsKind, FieldLocation, Gc, Info, Key, Mode, Name, Object,
    PropertyCell, Shape, ShapeData, StoreMode, Value, Vm, kind_at,
};
use std::hash::{Hash, Hasher};

pub struct LiveHeap<'a>(pub &'a Vm);

fn unit<'a>(info: Address) -> &'a Unit {
    Info::at(info).get().code().expect("the compiler asks only about functions that have bytecode")
}

/// As in V8, neither a dictionary nor an array that could still widen ever counts as stable.
fn is_stable(shape: Shape) -> bool {
    shape.is_stable() && shape.mode() != Mode::Dictionary && shape.elements_kind() >= ElementsKind::Holey
}

fn judge(info: Address, offset: Offset) -> (Trust, bool) {
    let tier = Tier::existing(Info::at(info)).filter(|tier| tier.read().sites.contains_key(&offset));
    let verdict = tier.and_then(|tier| Some(tier.write().sites.get_mut(&offset)?.judge(Info::at(info), offset)));
    verdict.unwrap_or((Trust::Full, true))
}

/// A digest of all that the interpreter has learned at one instruction.
pub fn fingerprint(info: Info, offset: Offset) -> u64 {
    let (code, mut hasher) = (unit(info.address()), rustc_hash::FxHasher::default());
    let instruction = code.bytecode.instructions[offset.index()];
    let field = |owner: Shape| (owner.address(), owner.representation(), owner.field_type().is_some());
    let Some((kind, slot)) = instruction.slot() else { return 0 };
    let word = Address(code.word(slot).get());
    match kind {
        SlotKind::Types => word.hash(&mut hasher),
        SlotKind::Call => {
            let CallFeedback { target, inner, state, inner_state, .. } = code.call_cache(slot).feedback();
            (target, inner, state, inner_state).hash(&mut hasher);
            if inner_state == TargetState::Uninitialized && !inner.is_null() {
                Gc::<ArraySite>::at(inner).kind.get().hash(&mut hasher);
            }
        }
        SlotKind::Property => {
            let cache = code.property_cache(slot);
            (cache.feedback().state as u8, cache.feedback().seen).hash(&mut hasher);
            for plan in cache.plans() {
                (plan.shape, plan.action).hash(&mut hasher);
                match plan.action {
                    Action::InlineField
                    | Action::OutOfLineField
                    | Action::AddInlineField
                    | Action::AddOutOfLineField => {
                        field(Shape::at(plan.target)).hash(&mut hasher);
                    }
                    Action::OwnCell => PropertyCell::at(plan.target).state().hash(&mut hasher),
                    _ => {}
                }
            }
        }
        _ if word.0 < Address::RESERVED => {}
        SlotKind::Global => PropertyCell::at(word).state().hash(&mut hasher),
        SlotKind::Literal if matches!(instruction, Instruction::CreateObjectLiteral { .. }) => {
            Shape::at(word).owners_in_reverse().for_each(|owner| field(owner).hash(&mut hasher));
        }
        SlotKind::Literal => Gc::<ArraySite>::at(word).kind.get().hash(&mut hasher),
    }
    hasher.finish()
}

impl Oracle for LiveHeap<'_> {
    fn function(&self, info: Address) -> Option<FunctionFacts<'_>> {
        let (function, code) = (Info::at(info), Info::at(info).get().code()?);
        Some(FunctionFacts {
            info,
            bytecode: &code.bytecode,
            kind: function.kind(),
            is_builtin: function.script.is_builtin(),
            is_warm: tiering::is_warm(self.0, function),
            never_optimize: Tier::existing(function).is_some_and(|tier| tier.read().never_optimize),
            feedback: address_of(code.feedback.as_ptr()),
        })
    }

    fn constant(&self, info: Address, index: ConstantIndex) -> Value {
        unit(info).constants[index.0 as usize]
    }

    fn constant_list(&self, info: Address, index: ConstantIndex) -> &[Value] {
        Object::at(self.constant(info, index).address()).elements().unwrap_or_default()
    }

    fn closure_shape(&self, info: Address) -> Option<Address> {
        (Info::at(info).closure_count.get() >= 2).then(|| self.0.closure_shape(Info::at(info).kind()).address())
    }

    fn has_run(&self, info: Address, slot: FeedbackSlot) -> bool {
        unit(info).word(slot).get() != 0
    }

    fn types(&self, info: Address, slot: FeedbackSlot) -> Types {
        Types::from_bits_retain(unit(info).word(slot).get())
    }

    fn site(&self, info: Address, slot: FeedbackSlot) -> SiteFacts {
        let cache = unit(info).property_cache(slot);
        let PropertyFeedback { state, seen, name, .. } = cache.feedback();
        let mut plans: Vec<Plan> = Vec::new();
        for plan in cache.plans() {
            let shape = Shape::at(plan.shape).replacement().map_or(plan.shape, Shape::address);
            // The replacement stores some field in another way, so of the old plan only the shape carries over.
            let is_current = shape == plan.shape;
            let plan =
                if is_current { plan } else { Plan { shape, action: contract::Action::Generic, ..Plan::default() } };
            match plans.iter_mut().find(|known| known.shape == shape) {
                Some(known) if is_current => *known = plan,
                Some(_) => {}
                None => plans.push(plan),
            }
        }
        SiteFacts { state, seen, name: (!name.is_null()).then(|| Name::at(name).into()), plans }
    }

    fn call(&self, info: Address, slot: FeedbackSlot) -> CallFeedback {
        unit(info).call_cache(slot).feedback()
    }

    fn literal_shape(&self, info: Address, slot: FeedbackSlot) -> Option<Address> {
        let shape = Some(Address(unit(info).word(slot).get())).filter(|shape| !shape.is_null())?;
        Shape::at(shape).replacement().map(Shape::address)
    }

    fn literal_site(&self, info: Address, slot: FeedbackSlot) -> Address {
        Address(unit(info).word(slot).get())
    }

    fn trust(&self, info: Address, offset: Offset) -> Trust {
        judge(info, offset).0
    }

    fn may_hoist(&self, info: Address, offset: Offset) -> bool {
        judge(info, offset).1
    }

    fn global(&self, name: Value, access: Access) -> Option<Address> {
        let (cell, is_writable) = self.0.global_cell(Name::at(name.address()))?;
        (access == Access::Load || is_writable).then(|| cell.address())
    }

    fn internal(&self, info: Address, name: Value) -> Option<Value> {
        self.0.internal_cell(Info::at(info).script, Name::at(name.address())).map(PropertyCell::value)
    }

    fn is_lexical(&self, cell: Address) -> bool {
        PropertyCell::at(cell).is_lexical()
    }

    fn cell(&self, cell: Address) -> (CellState, Value) {
        (PropertyCell::at(cell).state(), PropertyCell::at(cell).value())
    }

    fn shape_of(&self, object: Address) -> Address {
        Object::at(object).shape().address()
    }

    fn shape(&self, shape: Address) -> ShapeFacts {
        let (shape, root) = (Shape::at(shape), Shape::at(shape).root());
        ShapeFacts {
            kind: root.kind,
            elements_kind: root.elements_kind,
            primitive: root.primitive,
            prototype: root.prototype.map_or(Value::NULL, Value::from),
            has_plain_prototype: [Class::Array, Class::Object]
                .iter()
                .any(|&class| root.prototype == Some(self.0.prototype(class))),
            object_size: shape.object_size(),
            stable: is_stable(shape),
        }
    }

    fn field(&self, owner: Address) -> FieldFacts {
        let shape = Shape::at(owner);
        let (FieldLocation::Inline(offset) | FieldLocation::OutOfLine(offset)) = shape.location();
        FieldFacts {
            owner,
            name: shape.name.map_or(Address::NULL, Name::address),
            is_inline: matches!(shape.location(), FieldLocation::Inline(_)),
            offset,
            representation: shape.representation(),
            shape: shape.field_type().filter(|&shape| is_stable(shape)).map(Shape::address),
            constant: shape.is_constant(),
        }
    }

    fn fields(&self, shape: Address) -> Vec<FieldFacts> {
        Shape::at(shape).owners().into_iter().map(|owner| self.field(owner.address())).collect()
    }

    fn name(&self, key: Value) -> Option<Value> {
        match self.0.as_key(key).filter(|_| key.is_string() || key.is_symbol())? {
            Key::Name(name) => Some(name.into()),
            Key::Index(_) => None,
        }
    }

    fn expect_reads(&self, object: Address, name: Value) {
        // A namespace with this many members has become a dictionary by its size alone. In cells they are constants.
        const NAMESPACE: usize = 128;
        let (vm, object) = (self.0, Object::at(object));
        if object.shape().mode() == Mode::Dictionary
            && vm.stored_property(object, Name::at(name.address())).is_some()
            && vm.stored_names(object).len() >= NAMESPACE
        {
            vm.use_cells(object);
        }
    }

    fn plan(&self, shape: Address, name: Value, access: Access) -> Plan {
        let (shape, name) = (Shape::at(shape), Name::at(name.address()));
        let plan = match access {
            Access::Load | Access::Has => return self.0.plan_load(shape, name),
            Access::Store => self.0.plan_store(shape, name, StoreMode::Strict),
            Access::Define => self.0.plan_store(shape, name, StoreMode::Define),
        };
        if shape.is_deprecated() { Plan { action: Action::Generic, ..plan } } else { plan }
    }

    fn prototype_chain(&self, shape: Address) -> (Address, bool) {
        let validity = self.0.validity(Shape::at(shape));
        (validity.address(), validity.no_elements())
    }

    fn array_site_kind(&self, site: Address) -> ElementsKind {
        Gc::<ArraySite>::at(site).kind.get()
    }

    fn initial_shape(&self, closure: Address) -> Option<Address> {
        // As in V8, compiling an allocation settles the size of the objects.
        Object::at(closure)
            .as_closure()?
            .initial_shape()
            .inspect(|shape| shape.finish_slack_tracking())
            .map(Shape::address)
    }

    fn callable(&self, object: Address) -> Callable {
        match (Object::at(object).as_closure(), Object::at(object).builtin()) {
            (Some(closure), _) => Callable::Closure { info: closure.info().address(), context: closure.context() },
            (_, Some(builtin)) => Callable::Native(builtin.name),
            _ if Object::at(object).as_bound().is_some() => Callable::Bound,
            _ => Callable::Other,
        }
    }

    fn has_shortcut(&self, builtin: Address) -> bool {
        Object::at(builtin).builtin().is_some_and(|builtin| builtin.shortcut.is_some())
    }

    fn bound(&self, function: Address) -> Vec<Value> {
        let parts =
            |bound: &runtime::BoundFunction| [&[bound.target.into(), bound.this], &bound.arguments[..]].concat();
        Object::at(function).as_bound().map(parts).unwrap_or_default()
    }

    fn instance_prototype(&self, closure: Address) -> Option<Value> {
        let prototype = Value::from(Object::at(closure).as_closure()?.initial_shape()?.prototype()?);
        Some(self.0.stored_property(Object::at(closure), self.0.names.prototype)?.value)
            .filter(|&value| value == prototype)
    }

    fn is_intact(&self, protector: Protector) -> bool {
        self.0.is_intact(protector)
    }

    fn read(&self, cell: Address, offset: u32) -> Value {
        // SAFETY: the compiler reads only what the code that it is building would read.
        unsafe { cell.read(offset) }
    }

    fn read_word(&self, cell: Address, offset: u32) -> Address {
        // SAFETY: as above.
        unsafe { cell.read(offset) }
    }

    fn known(&self, what: Known) -> Value {
        let vm = self.0;
        match what {
            Known::GlobalThis => vm.global().into(),
            Known::Prototype => vm.names.prototype.into(),
            Known::HasInstance => vm.symbols.has_instance.into(),
            Known::TypeName(name) => vm.name(name.as_str()).into(),
            Known::CharacterStrings => Value::smi(address_of(&vm.characters).0 as i32),
            Known::SharedLoads => Value::smi(address_of(&*vm.shared_cache.loads).0 as i32),
            Known::ArrayShape(kind) => vm.array_shape(kind).into(),
            Known::ArgumentsShape { strict } => vm.arguments_shape(strict).into(),
            Known::ArgumentsField(index) => vm.arguments_fields(true, Value::UNDEFINED, 0)[index + 1],
        }
    }

    fn describe(&self, value: Value) -> String {
        if value.is_hole() {
            return "hole".into();
        } else if !value.is_internal() {
            return match value.is_object() && !runtime::ValueExt::is_callable(value) {
                true => format!("<{}>", Object::at(value.address()).shape().describe(self.0).description),
                false => self.0.preview(value, false),
            };
        } else if let Some(shape) = Gc::<ShapeData>::from_value(value) {
            return shape.describe(self.0).description;
        } else if let Some(info) = Info::from_value(value) {
            return format!("<code of {}>", info.debug_name());
        }
        match (!value.address().is_null()).then(|| kind_at(value.address())) {
            Some(CellKind::String | CellKind::Symbol) => format!(".{}", Name::at(value.address())),
            Some(kind) => format!("<{kind:?}>"),
            None => "<none>".into(),
        }
    }
}
