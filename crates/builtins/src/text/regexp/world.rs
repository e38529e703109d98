//! What all the regular expressions of one world share. It is made when the first of them is.

use super::code::Machine;
use runtime::{Attributes, Class, ElementsKind, Gc, JsString, Name, Object, Shape, Value, Vm};
use std::cell::{Cell, RefCell};

pub struct World {
    /// The shape of a regular expression with nothing but a writable `lastIndex`.
    pub instance_shape: Shape,
    /// The shape of the array that `exec` returns.
    pub result_shape: Shape,
    /// The subject and captures of the latest match of any pattern.
    pub subject: Cell<JsString>,
    pub captures: RefCell<Vec<u32>>,
    /// `RegExp.input`, if it has been assigned since.
    pub input: Cell<Option<JsString>>,
    pub machine: Machine,
    /// Memory for the interpreter to work in.
    pub frame: RefCell<Vec<u32>>,
}

runtime::impl_trace!(World { instance_shape, result_shape, subject, input });

impl World {
    pub fn get(vm: &Vm) -> Gc<World> {
        let state = vm.state::<Option<Gc<World>>>();
        let known = *state.read();
        known.unwrap_or_else(|| *state.write().insert(Gc::new(vm, World::new(vm))))
    }

    fn new(vm: &Vm) -> World {
        let names = &vm.names;
        let instance = vm.new_object_with_hidden_value(vm.instance_shape(Class::RegExp), Value::UNDEFINED);
        let result = vm.new_array_with_capacity(ElementsKind::Packed, 0);
        World {
            instance_shape: with_widest_fields(vm, instance, &[names.last_index], Attributes::WRITABLE),
            result_shape: with_widest_fields(
                vm,
                result,
                &[names.index, names.input, names.groups],
                Attributes::DEFAULT,
            ),
            subject: Cell::new(vm.empty_string()),
            captures: RefCell::new(vec![0, 0]),
            input: Cell::new(None),
            machine: Machine::default(),
            frame: RefCell::default(),
        }
    }
}

/// Adds fields that have already changed and held anything. So the shape is never deprecated, and storing into these
/// fields needs no check.
fn with_widest_fields(vm: &Vm, object: Object, names: &[Name], attributes: Attributes) -> Shape {
    for &name in names {
        vm.put(object, name, Value::NULL, attributes);
        vm.put(object, name, 0, attributes);
    }
    object.shape()
}
