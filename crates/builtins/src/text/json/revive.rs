//! Passing each parsed value through a reviver, the innermost first.
//!
//! <https://tc39.es/ecma262/#sec-internalizejsonproperty>

use super::{DEEPEST_NESTING, parse::parse, wrap};
use runtime::{Attributes, Descriptor, JsString, Key, Object, Result, RootScope, Value, ValueExt, Vm, same_value};
use rustc_hash::FxHashMap;

/// What the parser put in a property, and for a primitive the text that it read.
#[derive(Clone, Copy)]
pub struct Origin {
    pub value: Value,
    pub span: (u32, u32),
}

pub type Origins = FxHashMap<(Object, Key), Origin>;

/// An object whose members are being revived.
struct Level<'a> {
    object: Object,
    /// Its key in the level before.
    key: Key,
    /// Nothing for an array.
    keys: Option<Vec<Key>>,
    count: u64,
    next: u64,
    /// Whether it is where the parser put it. The reviver may have moved things.
    is_original: bool,
    scope: RootScope<'a>,
}

impl Level<'_> {
    fn new(vm: &Vm, object: Object, key: Key, is_original: bool) -> Result<Level<'_>> {
        let keys = (!vm.is_array(object.into())?).then(|| vm.enumerable_own_keys(object)).transpose()?;
        let count = keys.as_ref().map_or_else(|| vm.length_of(object), |keys| Ok(keys.len() as u64))?;
        Ok(Level { object, key, keys, count, next: 0, is_original, scope: vm.scope() })
    }

    fn next_key(&mut self, vm: &Vm) -> Option<Key> {
        let index = Some(self.next).filter(|&index| index < self.count)?;
        self.next += 1;
        Some(self.keys.as_ref().map_or_else(|| vm.index_key(index), |keys| keys[index as usize]))
    }
}

pub fn parse_and_revive(vm: &Vm, text: JsString, reviver: Object) -> Result {
    let mut origins = Origins::default();
    // Most revivers have no way to see their third argument, which costs more than all the rest.
    let info = reviver.as_closure().map(|closure| closure.info());
    let code = info.map(|info| info.prepare(vm)).transpose()?;
    let wants_context = code.is_none_or(|code| code.parameter_count > 2 || code.needs_all_arguments);
    let value = parse(vm, text.chars(), wants_context.then_some(&mut origins))?;
    let (root, key, end) = (wrap(vm, value), vm.names.empty.into(), text.chars().trim_end());
    origins
        .insert((root, key), Origin { value, span: ((end.len() - end.trim_start().len()) as u32, end.len() as u32) });

    let mut levels = vec![Level::new(vm, root, key, true)?];
    loop {
        let (depth, level) = (levels.len(), levels.last_mut().expect("the root's level is never left"));
        level.scope.clear();
        vm.poll()?;
        let (key, value, span) = match level.next_key(vm) {
            None => {
                let finished = (level.key, level.object.into(), None);
                levels.pop();
                finished
            }
            Some(_) if depth > DEEPEST_NESTING => return Err(vm.stack_overflow()),
            Some(key) => {
                let value = vm.get(level.object, key)?;
                let origin = origins.get(&(level.object, key));
                let origin = origin.filter(|origin| level.is_original && same_value(origin.value, value));
                if let Some(object) = value.as_object() {
                    levels.push(Level::new(vm, object, key, origin.is_some())?);
                    continue;
                }
                (key, value, origin.map(|origin| origin.span))
            }
        };

        let (holder, context) = (levels[levels.len() - 1].object, wants_context.then(|| vm.new_object()));
        if let Some((context, (start, end))) = context.zip(span) {
            vm.put(context, vm.names.source, vm.substring(text, start, end), Attributes::DEFAULT);
        }
        let arguments = [vm.key_to_value(key), value, context.map_or(Value::UNDEFINED, Value::from)];
        let revived = vm.call(reviver, holder, &arguments[..2 + usize::from(wants_context)])?;
        if levels.len() == 1 {
            return Ok(revived);
        } else if revived.is_undefined() {
            vm.delete(holder, key)?;
        } else {
            vm.define_own_property(holder, key, &Descriptor::data(revived, Attributes::DEFAULT))?;
        }
    }
}
