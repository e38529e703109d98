//! Closures, the properties that functions get late, and the objects that constructors make.

use super::{FunctionInfo, Info, Script};
use crate::{Attributes, Chars, Class, Gc, Mode, Name, Object, Result, Root, Shape, ValueExt, Vm};
use bytecode::FunctionKind;
use contract::Assumption;
use layout::cell::closure::*;
use layout::{Address, CellKind};

/// As in V8: a constructor's first objects get this many spare fields, and after this many objects the size is cut
/// down to what they used.
const SLACK: u16 = 8;
const SLACK_CONSTRUCTIONS: u8 = 7;
pub const MOST_INLINE_PROPERTIES: u16 = 252;

handle! {
    /// A function written in JavaScript, with the context that it was made in.
    Closure, Object
}

impl Closure {
    /// Not rooted. The context may be null.
    #[inline]
    pub fn new(vm: &Vm, info: Info, context: Address) -> Closure {
        if info.closure_count.get() < 2 && info.closure_count.replace(info.closure_count.get() + 1) == 1 {
            vm.invalidate(Assumption::SingleClosure(info.address()), "function context changed");
        }
        let closure = Closure::at(Object::new(vm, vm.closure_shape(info.kind())).address());
        closure.store(INFO, [info.address(), context, Address::NULL]);
        closure
    }

    #[inline(always)]
    pub fn object(self) -> Object {
        Object::at(self.address())
    }

    #[inline(always)]
    pub fn info(self) -> Info {
        self.load(INFO)
    }

    #[inline(always)]
    pub fn context(self) -> Address {
        self.load(CONTEXT)
    }

    /// The shape that its objects start with, once it has constructed one.
    #[inline(always)]
    pub fn initial_shape(self) -> Option<Shape> {
        self.load(INITIAL_SHAPE)
    }
}

impl Object {
    #[inline(always)]
    pub fn as_closure(self) -> Option<Closure> {
        (self.kind() == CellKind::Closure).then(|| Closure::at(self.address()))
    }
}

impl Vm {
    /// A closure of a script's top level.
    pub fn instantiate(&self, script: Gc<Script>, context: Address) -> Closure {
        self.root(Closure::new(self, FunctionInfo::new(self, script, script.parsed().top_level()), context))
    }

    #[inline]
    pub(crate) fn is_lazy_name(&self, name: Name) -> bool {
        name == self.names.prototype || name == self.names.length || name == self.names.name
    }

    /// Gives a function its own properties, if it has not needed them so far.
    #[inline]
    pub fn materialize(&self, object: Object) {
        if object.shape().mode() == Mode::Lazy {
            self.materialize_function(object);
        }
    }

    #[cold]
    fn materialize_function(&self, function: Object) {
        self.change_root(function, |root| root.mode = Mode::Fast);
        let (length, name) = self.original_length_and_name(function);
        self.put(function, self.names.length, length, Attributes::CONFIGURABLE);
        self.put(function, self.names.name, name, Attributes::CONFIGURABLE);

        let inherit = |class| self.new_object_with_prototype(Some(self.prototype(class)));
        let prototype = match function.as_closure().map(|closure| closure.info().kind()) {
            Some(FunctionKind::Normal) => {
                let prototype = self.new_object();
                self.put(prototype, self.names.constructor, function, Attributes::HIDDEN);
                prototype
            }
            Some(FunctionKind::Generator) => inherit(Class::Generator),
            Some(FunctionKind::AsyncGenerator) => inherit(Class::AsyncGenerator),
            _ => return,
        };
        self.put(function, self.names.prototype, prototype, Attributes::WRITABLE);
    }

    fn original_length_and_name(&self, function: Object) -> (i32, Name) {
        if let Some(closure) = function.as_closure() {
            let template = &closure.info().get().template;
            (template.length.into(), self.intern_chars(Chars::Utf16(&template.name)))
        } else if let Some(bound) = function.as_bound() {
            let (length, name) = self.original_length_and_name(bound.target);
            let name: Vec<_> = "bound ".encode_utf16().chain(name.to_string_unchecked().chars().iter()).collect();
            ((length - bound.arguments.len() as i32).max(0), self.intern_chars(Chars::Utf16(&name)))
        } else {
            function.builtin().map_or((0, self.names.empty), |it| (it.length.into(), self.name(&it.own_name())))
        }
    }

    pub(crate) fn forget_initial_shape(&self, function: Object) {
        if function.as_closure().and_then(Closure::initial_shape).is_some() {
            function.store(INITIAL_SHAPE, Address::NULL);
            self.invalidate(Assumption::InitialShape(function.address()), "initial map changed");
        }
    }

    /// The `this` of a base constructor. Not rooted. Only if `new_target` is no closure can it run JavaScript.
    #[inline]
    pub fn allocate_this(&self, new_target: Object) -> Result<Object> {
        match new_target.as_closure().and_then(Closure::initial_shape) {
            Some(shape) if shape.slack_countdown.get() == 0 => Ok(Object::new(self, shape)),
            _ => self.allocate_first_objects(new_target),
        }
    }

    #[cold]
    fn allocate_first_objects(&self, new_target: Object) -> Result<Object> {
        let _scope = self.scope();
        let Some(closure) = new_target.as_closure() else {
            return Ok(Object::new(self, self.shape_for(new_target.into(), Class::Object)?));
        };
        let shape = closure.initial_shape().unwrap_or_else(|| self.make_initial_shape(closure));
        match shape.slack_countdown.get() {
            1 => shape.finish_slack_tracking(),
            count => shape.slack_countdown.set(count.saturating_sub(1)),
        }
        Ok(Object::new(self, shape))
    }

    fn make_initial_shape(&self, constructor: Closure) -> Shape {
        let prototype = self.stored_property(constructor.object(), self.names.prototype);
        let prototype = prototype.and_then(|property| property.value.as_object());
        let base_of = |derived: &Closure| derived.object().shape().prototype()?.as_closure();
        let classes = std::iter::successors(Some(constructor), base_of);
        let expected = classes.fold(SLACK, |sum, class| sum.saturating_add(class.info().template.expected_properties));
        let capacity = expected.min(MOST_INLINE_PROPERTIES) as u8;
        let root = Root::new(CellKind::Object, prototype.or(Some(self.prototype(Class::Object))), capacity);
        let shape = self.new_root_shape(root, None);
        shape.slack_countdown.set(SLACK_CONSTRUCTIONS + 1);
        constructor.store(INITIAL_SHAPE, shape);
        shape
    }
}
