//! The built-in prototypes, and the shapes that the engine makes objects with.

use crate::{Accessor, Attributes, Builtin, Mode, Object, Result, Root, Shape, ValueExt, Vm};
use bytecode::{FunctionKind, TypeName};
use layout::cell::{array::LENGTH, native::*, object::DATA};
use layout::{Address, CellKind, ElementsKind, Tag, Value};
use std::cell::Cell;

macro_rules! classes {
    ($($parent:ident => $kind:ident, $capacity:literal: $($class:ident $(= $elements:ident)?),+;)*) => {
        /// A built-in prototype, with its constructor if it has one. A parent comes before its children.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Class { $($($class,)+)* }

        /// Each class with its parent, and its instances' kind of cell, in-object properties and elements.
        const CLASSES: &[(Class, Class, CellKind, u8, ElementsKind)] = &[$($((
            Class::$class, Class::$parent, CellKind::$kind, $capacity,
            [$(ElementsKind::$elements,)? ElementsKind::Holey][0],
        ),)+)*];

        impl Class {
            pub fn name(self) -> &'static str {
                match self { $($(Class::$class => stringify!($class),)+)* }
            }
        }
    };
}

classes! {
    Object => Object, 4: Object, Function, Iterator, AsyncIterator, TypedArray;
    Function => Object, 0: GeneratorFunction, AsyncFunction, AsyncGeneratorFunction;
    Object => Array, 0: Array = PackedSmi;
    Object => StringWrapper, 0: String;
    Object => Data, 0: Number, Boolean, Symbol, BigInt, Date, Promise, Map, Set, WeakMap, WeakSet, WeakRef,
        FinalizationRegistry, ArrayBuffer, DataView;
    Object => Data, 1: RegExp;
    Object => Data, 4: Error;
    Error => Data, 4: AggregateError, EvalError, RangeError, ReferenceError, SuppressedError, SyntaxError, TypeError,
        URIError;
    Object => Object, 1: DisposableStack, AsyncDisposableStack;
    Iterator => Object, 1: Generator;
    Iterator => Data, 0: StringIterator, RegExpStringIterator, MapIterator, SetIterator;
    Iterator => Object, 3: ArrayIterator, IteratorHelper, WrapForValidIterator;
    AsyncIterator => Object, 1: AsyncGenerator;
    TypedArray => TypedArray, 0: Int8Array = Int8, Uint8Array = Uint8, Uint8ClampedArray = Uint8Clamped,
        Int16Array = Int16, Uint16Array = Uint16, Int32Array = Int32, Uint32Array = Uint32, Float16Array = Float16,
        Float32Array = Float32, Float64Array = Float64, BigInt64Array = BigInt64, BigUint64Array = BigUint64;
}

const CLASS_COUNT: usize = CLASSES.len();

static FUNCTION_PROTOTYPE: Builtin = Builtin::function("", 0, |_, _| Ok(Value::UNDEFINED));
static THROWER: Builtin = Builtin::function("", 0, |vm, args| {
    // Old code reads `caller` and `arguments` from sloppy functions, which V8 allows.
    if args.this.as_closure().is_some_and(|f| f.info().kind() == FunctionKind::Normal && !f.info().template.strict) {
        return Ok(Value::UNDEFINED);
    }
    Err(vm.type_error(
        "'caller', 'callee', and 'arguments' properties may not be accessed on strict mode functions or the arguments \
         objects for calls to them",
    ))
});

pub struct Realm {
    pub global: Object,
    prototypes: [Object; CLASS_COUNT],
    constructors: [Cell<Option<Object>>; CLASS_COUNT],
    instance_shapes: [Cell<Option<Shape>>; CLASS_COUNT],
    array_shapes: [Shape; 6],
    /// For ordinary, generator, async and async generator functions.
    closure_shapes: [Shape; 4],
    /// For booleans, numbers, strings, symbols and BigInts.
    primitive_shapes: [Shape; 5],
    pub(crate) native_shape: Shape,
    pub(crate) arguments_shapes: [Shape; 2],
    /// `{value, done}`
    pub iterator_result_shape: Shape,
    /// `%ThrowTypeError%` as both getter and setter.
    pub thrower_accessor: Accessor,
    /// The standard library fills in these functions, which the engine treats specially.
    pub array_values: Cell<Value>,
    pub function_call: Cell<Value>,
    pub function_apply: Cell<Value>,
    pub function_has_instance: Cell<Value>,
    pub(crate) stack_accessor: Cell<Option<Accessor>>,
}

crate::impl_trace!(Realm {
    global,
    prototypes,
    constructors,
    instance_shapes,
    array_shapes,
    closure_shapes,
    primitive_shapes,
    native_shape,
    arguments_shapes,
    iterator_result_shape,
    thrower_accessor,
    array_values,
    function_call,
    function_apply,
    function_has_instance,
    stack_accessor,
});

impl Realm {
    pub(crate) fn new(vm: &Vm) -> Realm {
        let make = |root: Root| Object::new(vm, vm.root_shape(root));
        let native = |parent, builtin: &'static Builtin| {
            let function = make(Root::new(CellKind::Native, parent, 0));
            function.store(BUILTIN, builtin);
            function.store(CAPTURES, Address::NULL);
            function
        };
        let mut prototypes: Vec<Object> = Vec::new();
        for &(class, parent, kind, _, elements_kind) in CLASSES {
            let parent = prototypes.get(parent as usize).copied();
            let prototype = match class {
                Class::Function => native(parent, &FUNCTION_PROTOTYPE),
                Class::Array | Class::String | Class::Number | Class::Boolean => {
                    make(Root { elements_kind, ..Root::new(kind, parent, 0) })
                }
                _ => make(Root::new(CellKind::Object, parent, 0)),
            };
            match class {
                Class::Array => prototype.store(LENGTH, [0u32, 0]),
                Class::String => prototype.store(DATA, Value::from(vm.names.empty)),
                Class::Number => prototype.store(DATA, Value::smi(0)),
                Class::Boolean => prototype.store(DATA, Value::FALSE),
                _ => {}
            }
            vm.use_cells(prototype);
            prototypes.push(prototype);
        }

        let of = |class: Class| Some(prototypes[class as usize]);
        let function_shape = |kind, class| vm.root_shape(Root { mode: Mode::Lazy, ..Root::new(kind, of(class), 0) });
        let thrower = native(of(Class::Function), &THROWER);
        for (function, attributes) in
            [(prototypes[Class::Function as usize], Attributes::CONFIGURABLE), (thrower, Attributes::empty())]
        {
            vm.put(function, vm.names.length, 0, attributes);
            vm.put(function, vm.names.name, vm.names.empty, attributes);
        }
        vm.change_root(thrower, |root| (root.extensible, root.elements_kind) = (false, ElementsKind::Dictionary));
        let thrower_accessor = Accessor::new(vm, thrower.into(), thrower.into());

        // The fields start out as wide as they can be, so that these shapes never change.
        let fixed_shape = |kind, fields: &[(crate::Name, Attributes)]| {
            let root = vm.new_root_shape(Root::new(kind, of(Class::Object), fields.len() as u8), None);
            fields.iter().fold(root, |parent, &(name, attributes)| {
                vm.widen_field(vm.child_shape(parent, name, attributes, Value::NULL), Value::smi(0))
            })
        };
        let arguments_shape = |callee| {
            let (names, hidden) = (&vm.names, Attributes::HIDDEN);
            fixed_shape(
                CellKind::Arguments,
                &[(names.length, hidden), (names.callee, callee), (vm.symbols.iterator, hidden)],
            )
        };
        let primitives = [
            (TypeName::Boolean, Class::Boolean),
            (TypeName::Number, Class::Number),
            (TypeName::String, Class::String),
            (TypeName::Symbol, Class::Symbol),
            (TypeName::BigInt, Class::BigInt),
        ];
        let global = make(Root::new(CellKind::Object, of(Class::Object), 0));
        vm.use_cells(global);
        Realm {
            global,
            constructors: [const { Cell::new(None) }; _],
            instance_shapes: [const { Cell::new(None) }; _],
            array_shapes: ElementsKind::FAST.map(|elements_kind| {
                vm.root_shape(Root { elements_kind, ..Root::new(CellKind::Array, of(Class::Array), 0) })
            }),
            closure_shapes: [
                Class::Function,
                Class::GeneratorFunction,
                Class::AsyncFunction,
                Class::AsyncGeneratorFunction,
            ]
            .map(|class| function_shape(CellKind::Closure, class)),
            primitive_shapes: primitives.map(|(name, class)| {
                vm.root_shape(Root { primitive: Some(name), ..Root::new(CellKind::Object, of(class), 0) })
            }),
            native_shape: function_shape(CellKind::Native, Class::Function),
            arguments_shapes: [Attributes::HIDDEN, Attributes::ACCESSOR].map(arguments_shape),
            iterator_result_shape: fixed_shape(
                CellKind::Object,
                &[vm.names.value, vm.names.done].map(|name| (name, Attributes::DEFAULT)),
            ),
            thrower_accessor,
            array_values: Cell::default(),
            function_call: Cell::default(),
            function_apply: Cell::default(),
            function_has_instance: Cell::default(),
            stack_accessor: Cell::default(),
            prototypes: std::array::from_fn(|index| prototypes[index]),
        }
    }
}

impl Vm {
    pub fn global(&self) -> Object {
        self.realm().global
    }

    #[inline]
    pub fn prototype(&self, class: Class) -> Object {
        self.realm().prototypes[class as usize]
    }

    /// The built-in constructor, whatever the global of that name holds now.
    #[inline]
    pub fn constructor(&self, class: Class) -> Object {
        self.constructor_if_installed(class).unwrap_or_else(|| panic!("{class:?} has no constructor"))
    }

    #[inline]
    pub(crate) fn constructor_if_installed(&self, class: Class) -> Option<Object> {
        self.realm().constructors[class as usize].get()
    }

    #[inline]
    pub fn is_builtin_constructor(&self, value: Value, class: Class) -> bool {
        self.constructor_if_installed(class).is_some_and(|constructor| value == constructor.into())
    }

    pub fn set_constructor(&self, class: Class, constructor: Object) {
        self.realm().constructors[class as usize].set(Some(constructor));
    }

    /// The shape of a new instance of a built-in class.
    #[inline]
    pub fn instance_shape(&self, class: Class) -> Shape {
        let known = &self.realm().instance_shapes[class as usize];
        known.get().unwrap_or_else(|| {
            let shape = self.instance_shape_with(class, self.prototype(class));
            known.set(Some(shape));
            shape
        })
    }

    fn instance_shape_with(&self, class: Class, prototype: Object) -> Shape {
        let (_, _, kind, capacity, elements_kind) = CLASSES[class as usize];
        let class = (kind == CellKind::Data).then_some(class);
        self.root_shape(Root { elements_kind, class, ..Root::new(kind, Some(prototype), capacity) })
    }

    /// The shape for a built-in constructor's new object, whose prototype a subclass may have chosen. `new_target` may
    /// be `undefined`. <https://tc39.es/ecma262/#sec-getprototypefromconstructor>
    #[inline]
    pub fn shape_for(&self, new_target: Value, class: Class) -> Result<Shape> {
        if new_target.is_undefined() || self.is_builtin_constructor(new_target, class) {
            return Ok(self.instance_shape(class));
        }
        Ok(match self.get(new_target, self.names.prototype)?.as_object() {
            Some(prototype) if prototype != self.prototype(class) => self.instance_shape_with(class, prototype),
            None if new_target.as_object().and_then(|it| it.as_exotic()?.proxy_target()) == Some(None) => {
                return Err(self.type_error("Cannot perform 'construct' on a proxy that has been revoked"));
            }
            _ => self.instance_shape(class),
        })
    }

    /// The shape of an array of a fast kind with no named properties and the built-in prototype.
    #[inline(always)]
    pub fn array_shape(&self, kind: ElementsKind) -> Shape {
        self.realm().array_shapes[kind as usize]
    }

    #[inline]
    pub fn closure_shape(&self, kind: FunctionKind) -> Shape {
        self.realm().closure_shapes[match kind {
            FunctionKind::Generator => 1,
            FunctionKind::Async => 2,
            FunctionKind::AsyncGenerator => 3,
            _ => 0,
        }]
    }

    /// The shape under which caches know a value. `undefined` and `null` have none.
    #[inline(always)]
    pub fn shape_of(&self, value: Value) -> Option<Shape> {
        if let Some(object) = value.as_object() {
            return Some(object.shape());
        }
        let index = match value.tag() {
            Some(Tag::String) => 2,
            Some(Tag::Boolean) => 0,
            Some(Tag::Smi) | None => 1,
            Some(Tag::Symbol) => 3,
            Some(Tag::BigInt) => 4,
            _ => return None,
        };
        Some(self.realm().primitive_shapes[index])
    }
}
