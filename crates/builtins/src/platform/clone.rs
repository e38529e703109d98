//! `structuredClone`. <https://html.spec.whatwg.org/multipage/structured-data.html>
//!
//! Each object is first copied empty and remembered, so that a second path to it, or a cycle, finds the copy. Filling
//! it goes on a stack of steps, so data of any depth can be cloned.

use super::exception::{dom_exception_prototype, required_argument, throw_dom_exception};
use super::interface;
use super::kind::{Kind, preview};
use crate::collections::binary::{Buffer, View, data_view, typed_array};
use crate::collections::keyed::Table;
use crate::install;
use crate::numeric::Date;
use crate::text::RegExp;
use runtime::{Args, Attributes, Builtin, CellKind, Class, ErrorData, Key, Object, Record, Result, Thrown, Value};
use runtime::{ValueExt, Vm};
use rustc_hash::FxHashMap;

static GLOBALS: &[Builtin] = &[Builtin::function("structuredClone", 2, structured_clone)];

/// Any other error becomes a plain `Error`.
const ERRORS: [Class; 6] =
    [Class::EvalError, Class::RangeError, Class::ReferenceError, Class::SyntaxError, Class::TypeError, Class::URIError];

enum Step {
    Property {
        source: Object,
        copy: Object,
        key: Key,
        attributes: Attributes,
    },
    /// Gives a map's key its turn before the value's.
    Visit(Value),
    Entry(Record<Table>, [Value; 2]),
}

/// Everything in it is rooted until the call ends.
struct Cloner<'a> {
    vm: &'a Vm,
    copies: FxHashMap<Object, Object>,
    /// The next one is last.
    steps: Vec<Step>,
}

pub fn install(vm: &Vm) {
    install::methods(vm, vm.global(), GLOBALS);
}

fn refuse(vm: &Vm, message: &str) -> Thrown {
    throw_dom_exception(vm, "DataCloneError", message)
}

fn structured_clone(vm: &Vm, args: &Args) -> Result {
    let (value, transferred) = (required_argument(vm, args, "value")?, transfer_list(vm, args[1])?);
    let mut cloner = Cloner { vm, copies: FxHashMap::default(), steps: Vec::new() };
    let copy = cloner.value(value)?;
    while let Some(step) = cloner.steps.pop() {
        vm.poll()?;
        cloner.take(step)?;
    }
    transferred.into_iter().for_each(|buffer| buffer.write().detach(vm));
    Ok(copy)
}

fn transfer_list(vm: &Vm, options: Value) -> Result<Vec<Record<Buffer>>> {
    let list = if options.is_nullish() { Value::UNDEFINED } else { vm.get(options, vm.name("transfer"))? };
    let items = if list.is_undefined() { Vec::new() } else { vm.arguments_from(vm.iterable_to_array(list)?.into())? };
    if items.iter().map(|item| item.bits()).collect::<rustc_hash::FxHashSet<_>>().len() < items.len() {
        return Err(refuse(vm, "Transfer list contains duplicate ArrayBuffer"));
    }
    items
        .into_iter()
        .map(|item| item.data().ok_or_else(|| refuse(vm, "Found invalid value in transferList.")))
        .collect()
}

impl Cloner<'_> {
    fn take(&mut self, step: Step) -> Result<()> {
        let vm = self.vm;
        match step {
            // A getter may have deleted the property since it was listed.
            Step::Property { source, copy, key, attributes } => {
                if let Some(property) = vm.get_own_property(source, key)? {
                    vm.put(copy, key, self.value(vm.read_property(property, source.into())?)?, attributes);
                }
            }
            Step::Visit(value) => _ = self.value(value)?,
            Step::Entry(table, [key, value]) => {
                let (key, value) = (self.value(key)?, self.value(value)?);
                table.write().set(vm, key, value);
            }
        }
        Ok(())
    }

    fn value(&mut self, value: Value) -> Result {
        let copy = match value.as_object() {
            None => (!value.is_symbol()).then_some(value),
            Some(source) if let Some(&copy) = self.copies.get(&source) => Some(copy.into()),
            Some(source) => {
                let copy = self.start(self.vm.root(source))?;
                self.copies.extend(copy.map(|copy| (source, copy)));
                copy.map(Value::from)
            }
        };
        let name =
            || if value.as_object().is_some_and(Object::is_proxy) { "#<Object>".into() } else { self.vm.show(value) };
        copy.ok_or_else(|| refuse(self.vm, &format!("{} could not be cloned.", name())))
    }

    /// The copy, with steps to fill it. Nothing if the object cannot be cloned.
    fn start(&mut self, source: Object) -> Result<Option<Object>> {
        let vm = self.vm;
        Ok(match Kind::of(vm, source) {
            Kind::Error if source.data::<ErrorData>().is_some() => Some(self.error(source)?),
            Kind::Ordinary | Kind::Error if source.kind() == CellKind::Object => {
                Some(self.properties(source, vm.new_object())?)
            }
            Kind::Array
                if let Some(elements) =
                    source.elements().filter(|all| all.iter().all(|e| !e.is_object() && !e.is_symbol()))
                    && vm.stored_names(source).is_empty() =>
            {
                Some(vm.new_array(elements))
            }
            Kind::Array => {
                // Starting empty keeps the copy of a packed array packed.
                let length =
                    if source.elements().is_some() && !source.elements_kind().is_holey() { 0 } else { source.length() };
                Some(self.properties(source, vm.new_array_of_length(None, length))?)
            }
            Kind::Map => Some(self.collection(source, Class::Map)?),
            Kind::Set => Some(self.collection(source, Class::Set)?),
            Kind::Date => {
                source.data::<Date>().map(|date| vm.new_data_object(vm.instance_shape(Class::Date), *date.read()))
            }
            Kind::RegExp => RegExp::of(source).map(|regexp| regexp.duplicate(vm)),
            Kind::Wrapper => {
                source.wrapped_primitive().filter(|p| !p.is_symbol()).map(|p| vm.to_object(p)).transpose()?
            }
            Kind::ArrayBuffer => source.data().map(|buffer| self.buffer(buffer)).transpose()?,
            Kind::TypedArray | Kind::DataView => self.view(source)?,
            _ => None,
        })
    }

    fn properties(&mut self, source: Object, copy: Object) -> Result<Object> {
        let keys = self.vm.enumerable_own_keys(source)?.into_iter().rev();
        self.steps.extend(keys.map(|key| Step::Property { source, copy, key, attributes: Attributes::DEFAULT }));
        Ok(copy)
    }

    fn collection(&mut self, source: Object, class: Class) -> Result<Object> {
        let (copy, table) = Table::create(self.vm, class, Value::UNDEFINED)?;
        let members = preview(self.vm, source, usize::MAX).members.into_iter().rev();
        self.steps.extend(members.flat_map(|member| [Step::Entry(table, member), Step::Visit(member[0])]));
        Ok(copy)
    }

    fn error(&mut self, source: Object) -> Result<Object> {
        let (vm, names) = (self.vm, &self.vm.names);
        let (name, prototype) = (vm.to_string(vm.get(source, names.name)?)?, source.shape().prototype());
        let is_dom_exception = prototype == dom_exception_prototype(vm);
        let class = ERRORS.into_iter().find(|class| name.chars() == class.name()).unwrap_or(Class::Error);
        let shape = if is_dom_exception { interface::instance_shape(vm, prototype) } else { vm.instance_shape(class) };
        let copy = vm.new_error_with_shape(shape, None, None);
        vm.set(copy, names.stack, vm.get(source, names.stack)?)?;
        let kept =
            [Some(names.cause), is_dom_exception.then_some(names.name), Some(names.message)].into_iter().flatten();
        self.steps.extend(kept.map(|name| Step::Property {
            source,
            copy,
            key: name.into(),
            attributes: Attributes::HIDDEN,
        }));
        Ok(copy)
    }

    fn buffer(&self, source: Record<Buffer>) -> Result<Object> {
        if source.read().is_detached() {
            return Err(refuse(self.vm, "An ArrayBuffer is detached and could not be cloned."));
        }
        let (length, max_length) = (source.read().len(), source.read().max_length);
        let (copy, buffer) = Buffer::create(self.vm, length, max_length)?;
        buffer.read().bytes().copy_from_slice(source.read().bytes());
        Ok(copy)
    }

    fn view(&mut self, source: Object) -> Result<Option<Object>> {
        let vm = self.vm;
        let Some((view, buffer)) = View::of(source).zip(View::buffer_of(vm, source)) else { return Ok(None) };
        let (buffer, offset, length) = (vm.to_object(self.value(buffer.into())?)?, view.offset, view.fixed_length);
        Ok(view.bytes().map(|_| match source.is_typed_array() {
            true => typed_array::on_buffer(
                vm,
                vm.instance_shape(typed_array::class_of(source.elements_kind())),
                buffer,
                offset,
                length,
            ),
            false => data_view::on_buffer(vm, vm.instance_shape(Class::DataView), buffer, offset, length),
        }))
    }
}
