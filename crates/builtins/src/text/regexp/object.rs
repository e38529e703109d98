//! Making regular expression objects, and recognizing them.

use super::pattern::Pattern;
use regexp::Flags;
use runtime::{
    Args, Attributes, CellKind, Class, FieldLocation, Gc, JsString, Object, Protector, Result, Thrown, Value, ValueExt,
    Vm,
};

const LAST_INDEX: FieldLocation = FieldLocation::Inline(CellKind::Data.fixed_size());

/// A regular expression and its pattern, which is its hidden value. Any JavaScript that runs may give it another.
#[derive(Clone, Copy)]
pub struct RegExp {
    pub object: Object,
    pub(in crate::text) pattern: Gc<Pattern>,
}

impl RegExp {
    #[inline]
    pub fn of(value: impl Into<Value>) -> Option<RegExp> {
        let object = value.into().as_object()?;
        Some(RegExp { object, pattern: Gc::from_value(object.hidden_value()?)? })
    }

    /// The regular expression, if using it runs no code of the program's and reads only built-in properties.
    #[inline]
    pub(in crate::text) fn pristine(vm: &Vm, value: impl Into<Value>) -> Option<RegExp> {
        RegExp::of(value).filter(|regexp| regexp.plain_last_index().is_some() && vm.is_intact(Protector::RegExp))
    }

    #[inline]
    pub(super) fn with_pattern(vm: &Vm, pattern: Gc<Pattern>) -> RegExp {
        let object = vm.new_object_with_hidden_value(pattern.world.instance_shape, pattern.into());
        object.set_field(LAST_INDEX, Value::smi(0));
        RegExp { object, pattern }
    }

    /// A new regular expression with the same source and flags.
    pub fn duplicate(self, vm: &Vm) -> Object {
        RegExp::with_pattern(vm, self.pattern).object
    }

    pub fn flags(self) -> Flags {
        self.pattern.flags
    }

    #[inline]
    fn has_plain_shape(self) -> bool {
        self.object.shape() == self.pattern.world.instance_shape
    }

    /// `lastIndex`, if reading and writing it cannot fail or have effects.
    #[inline]
    pub(super) fn plain_last_index(self) -> Option<u32> {
        let number = self.has_plain_shape().then(|| self.object.field(LAST_INDEX))?;
        number.as_smi().map(|index| index.max(0) as u32).or_else(|| Some(number.as_number()? as u32))
    }

    #[inline]
    pub(super) fn set_last_index(self, vm: &Vm, index: u32) -> Result<()> {
        if !self.has_plain_shape() {
            return vm.set(self.object, vm.names.last_index, index);
        }
        self.object.set_field(LAST_INDEX, Value::smi(index as i32));
        Ok(())
    }
}

/// <https://tc39.es/ecma262/#sec-isregexp>
pub fn is_regexp(vm: &Vm, value: Value) -> Result<bool> {
    let matcher = if value.is_object() { vm.get(value, vm.symbols.match_)? } else { return Ok(false) };
    Ok(if matcher.is_undefined() { RegExp::of(value).is_some() } else { matcher.is_truthy() })
}

#[cold]
pub(super) fn incompatible_receiver(vm: &Vm, method: &str, receiver: Value) -> Thrown {
    vm.type_error(format!("Method RegExp.prototype.{method} called on incompatible receiver {}", vm.show(receiver)))
}

#[inline]
pub fn require_object(vm: &Vm, method: &str, receiver: Value) -> Result<Object> {
    receiver.as_object().ok_or_else(|| incompatible_receiver(vm, method, receiver))
}

/// The `flags` property of any object as text, and the flags that it mentions.
pub fn observed_flags(vm: &Vm, object: Object) -> Result<(JsString, Flags)> {
    let text = vm.to_string(vm.get(object, vm.names.flags)?)?;
    Ok((text, text.chars().iter().filter_map(Flags::from_letter).collect()))
}

#[inline]
fn pattern_from(vm: &Vm, source: Value, flags: Value) -> Result<Gc<Pattern>> {
    let text = |value: Value| if value.is_undefined() { Ok(vm.empty_string()) } else { vm.to_string(value) };
    let (source, letters) = (text(source)?, text(flags)?);
    let complaint = || vm.syntax_error(format!("Invalid flags supplied to RegExp constructor '{letters}'"));
    Pattern::get(vm, source, Flags::parse(letters.chars().iter()).ok_or_else(complaint)?)
}

/// <https://tc39.es/ecma262/#sec-regexpcreate>
#[inline]
pub fn create(vm: &Vm, source: Value, flags: Value) -> Result<Object> {
    Ok(RegExp::with_pattern(vm, pattern_from(vm, source, flags)?).object)
}

pub fn create_literal(vm: &Vm, args: &Args) -> Result {
    Ok(create(vm, args[0], args[1])?.into())
}

pub fn create_known_literal(vm: &Vm, _: Value, source: Value, flags: Value, _: Value) -> Option<Value> {
    let (source, flags) = (source.as_string()?.atom()?, Flags::parse(flags.as_string()?.chars().iter())?);
    let (pattern, _scope) = (Pattern::recent(vm, source, flags)?, vm.scope());
    Some(RegExp::with_pattern(vm, pattern).object.into())
}

pub fn construct(vm: &Vm, args: &Args) -> Result {
    let (model, mut flags) = (args[0], args[1]);
    let is_regexp = is_regexp(vm, model)?;
    if args.new_target.is_undefined()
        && is_regexp
        && flags.is_undefined()
        && vm.get(model, vm.names.constructor)? == args.callee.into()
    {
        return Ok(model);
    }
    let original = RegExp::of(model).map(|regexp| vm.root(regexp.pattern));
    let source = match original {
        Some(pattern) => pattern.source.into(),
        None if is_regexp => vm.get(model, vm.names.source)?,
        None => model,
    };
    if original.is_none() && is_regexp && flags.is_undefined() {
        flags = vm.get(model, vm.names.flags)?;
    }
    let shape = vm.shape_for(args.new_target, Class::RegExp)?;
    let pattern = original.filter(|_| flags.is_undefined()).map_or_else(|| pattern_from(vm, source, flags), Ok)?;
    if shape == vm.instance_shape(Class::RegExp) {
        return Ok(RegExp::with_pattern(vm, pattern).object.into());
    }
    let object = vm.new_object_with_hidden_value(shape, pattern.into());
    vm.put(object, vm.names.last_index, 0, Attributes::WRITABLE);
    Ok(object.into())
}

pub fn compile(vm: &Vm, args: &Args) -> Result {
    let RegExp { object, .. } = RegExp::of(args.this).ok_or_else(|| incompatible_receiver(vm, "compile", args.this))?;
    let pattern = match RegExp::of(args[0]) {
        Some(model) if args[1].is_undefined() => model.pattern,
        Some(_) => return Err(vm.type_error("Cannot supply flags when constructing one RegExp from another")),
        None => pattern_from(vm, args[0], args[1])?,
    };
    object.set_hidden_value(pattern.into());
    RegExp { object, pattern }.set_last_index(vm, 0)?;
    Ok(args.this)
}
