//! From values to JSON text. <https://tc39.es/ecma262/#sec-json.stringify>

use super::quote::quote;
use super::{DEEPEST_NESTING, raw, wrap};
use runtime::{
    Args, Attributes, CellKind, Chars, FieldLocation, Key, Mode, Object, Result, RootScope, Shape, StringBuilder,
    Thrown, Value, ValueExt, Vm,
};
use rustc_hash::FxHashSet;

/// Up to this depth, looking for a cycle among the open objects is quicker than keeping a set of them.
const DEEPEST_SCAN: usize = 32;

const WIDEST_GAP: usize = 10;

/// An array or object that is being written.
struct Level<'a> {
    object: Object,
    /// Its key in the level before.
    key: Key,
    members: Members,
    is_empty: bool,
    scope: RootScope<'a>,
}

enum Members {
    Elements {
        next: u64,
        length: u64,
    },
    /// Those on the stack of properties above `first`. Their locations hold while the object has this shape.
    Properties {
        first: usize,
        shape: Shape,
    },
}

struct Writer<'a> {
    vm: &'a Vm,
    output: StringBuilder,
    replacer: Option<Object>,
    /// The only keys to write, if the replacer is an array.
    allowed: Option<Vec<Key>>,
    gap: Chars<'a>,
    levels: Vec<Level<'a>>,
    deep_objects: FxHashSet<Object>,
    /// The properties that are still to be written, the next on top.
    properties: Vec<(Key, Option<FieldLocation>)>,
}

pub fn stringify(vm: &Vm, args: &Args) -> Result {
    let replacer = args[1].as_callable();
    let mut writer = Writer {
        vm,
        output: StringBuilder::with_capacity(256),
        replacer,
        allowed: allowed_keys(vm, args[1])?,
        gap: gap(vm, args[2])?,
        levels: Vec::new(),
        deep_objects: FxHashSet::default(),
        properties: Vec::new(),
    };
    let (holder, key) = (replacer.map_or(vm.global(), |_| wrap(vm, args[0])), vm.names.empty.into());
    let Some(value) = writer.resolve(holder, key, args[0])? else { return Ok(Value::UNDEFINED) };
    writer.begin_value(key, value)?;
    while !writer.levels.is_empty() && !writer.output.is_too_long() {
        writer.step()?;
    }
    Ok(writer.output.finish(vm)?.into())
}

/// Converts a `Number` or `String` object as its methods say, and unwraps a `Boolean` or `BigInt` one.
fn unwrap(vm: &Vm, value: Value) -> Result {
    match value.as_object().and_then(Object::wrapped_primitive) {
        Some(primitive) if primitive.is_number() => vm.to_number(value).map(Value::number),
        Some(primitive) if primitive.is_string() => vm.to_string(value).map(Value::from),
        Some(primitive) if primitive.is_bigint() || primitive.as_boolean().is_some() => Ok(primitive),
        _ => Ok(value),
    }
}

fn allowed_keys(vm: &Vm, replacer: Value) -> Result<Option<Vec<Key>>> {
    let Some(list) = replacer.as_object().filter(|list| !list.is_callable()) else { return Ok(None) };
    if !vm.is_array(replacer)? {
        return Ok(None);
    }
    let (mut keys, mut seen) = (Vec::new(), FxHashSet::default());
    for index in 0..vm.length_of(list)? {
        let item = vm.get_index(list, index)?;
        let primitive = item.as_object().and_then(Object::wrapped_primitive).unwrap_or(item);
        if primitive.is_string() || primitive.is_number() {
            let key = vm.key_from_chars(vm.to_string(item)?.chars());
            keys.extend(seen.insert(key).then_some(key));
        }
    }
    Ok(Some(keys))
}

fn gap<'a>(vm: &Vm, space: Value) -> Result<Chars<'a>> {
    let space = unwrap(vm, space)?;
    let text = space.as_string().map_or(Chars::Latin1(&[b' '; WIDEST_GAP]), |text| text.chars());
    let wanted = if space.is_string() { text.len() } else { space.as_number().unwrap_or(0.0) as usize };
    Ok(text.slice(0..wanted.min(WIDEST_GAP)))
}

impl Writer<'_> {
    #[inline(always)]
    fn push(&mut self, byte: u8) {
        self.output.push(byte.into());
    }

    #[inline(always)]
    fn push_ascii(&mut self, text: &str) {
        self.output.push_chars(Chars::Latin1(text.as_bytes()));
    }

    #[inline]
    fn break_line(&mut self) {
        if !self.gap.is_empty() {
            self.push(b'\n');
            (0..self.levels.len()).for_each(|_| self.output.push_chars(self.gap));
        }
    }

    /// Writes the innermost level's next member, or closes it.
    #[inline]
    fn step(&mut self) -> Result<()> {
        let (vm, depth) = (self.vm, self.levels.len());
        let level = &mut self.levels[depth - 1];
        level.scope.clear();
        vm.poll()?;
        let (object, is_element) = (level.object, matches!(level.members, Members::Elements { .. }));
        let (key, value) = match &mut level.members {
            Members::Elements { next, length } if *next < *length => {
                *next += 1;
                (vm.index_key(*next - 1), vm.get_index(object, *next - 1)?)
            }
            Members::Properties { first, shape } if self.properties.len() > *first => match self.properties.pop() {
                Some((key, Some(location))) if object.shape() == *shape => (key, object.field(location)),
                Some((key, _)) => (key, vm.get(object, key)?),
                None => unreachable!("the stack is higher than `first`"),
            },
            _ => {
                self.close(if is_element { b']' } else { b'}' });
                return Ok(());
            }
        };
        let Some(value) = self.resolve(object, key, value)?.or(is_element.then_some(Value::NULL)) else {
            return Ok(());
        };
        if !std::mem::take(&mut self.levels[depth - 1].is_empty) {
            self.push(b',');
        }
        self.break_line();
        if !is_element {
            quote(&mut self.output, vm.to_string(vm.key_to_value(key))?.chars());
            self.push(b':');
            if !self.gap.is_empty() {
                self.push(b' ');
            }
        }
        self.begin_value(key, value)
    }

    /// What to write for a property, once `toJSON` and the replacer have had their say. Nothing if it is left out.
    #[inline(always)]
    fn resolve(&self, holder: Object, key: Key, mut value: Value) -> Result<Option<Value>> {
        let vm = self.vm;
        if (value.is_object() || value.is_bigint())
            && let Some(to_json) = vm.get(vm.root(value), vm.names.to_json)?.as_callable()
        {
            value = vm.call(to_json, value, &[vm.key_to_value(key)])?;
        }
        if let Some(replacer) = self.replacer {
            value = vm.call(replacer, holder, &[vm.key_to_value(key), value])?;
        }
        if value.is_object() {
            value = unwrap(vm, value)?;
        }
        Ok(Some(value).filter(|value| !(value.is_undefined() || value.is_symbol() || value.is_callable())))
    }

    /// Writes a primitive, or opens a level.
    #[inline(always)]
    fn begin_value(&mut self, key: Key, value: Value) -> Result<()> {
        if let Some(string) = value.as_string() {
            quote(&mut self.output, string.chars());
        } else if let Some(integer) = value.as_smi() {
            self.push_ascii(itoa::Buffer::new().format(integer));
        } else if let Some(object) = value.as_object() {
            return self.open(key, object);
        } else if let Some(number) = value.as_number().filter(|number| number.is_finite()) {
            self.push_ascii(ryu_js::Buffer::new().format_finite(number));
        } else if value.is_bigint() {
            return Err(self.vm.type_error("Do not know how to serialize a BigInt"));
        } else {
            self.push_ascii(value.as_boolean().map_or("null", |is_true| if is_true { "true" } else { "false" }));
        }
        Ok(())
    }

    fn open(&mut self, key: Key, object: Object) -> Result<()> {
        let (vm, depth) = (self.vm, self.levels.len());
        if let Some(text) = raw::text_of(object.into()) {
            self.output.push_string(text);
            return Ok(());
        } else if self.levels.iter().take(DEEPEST_SCAN).any(|level| level.object == object)
            || (depth >= DEEPEST_SCAN && !self.deep_objects.insert(object))
        {
            return Err(self.circular(key, object));
        } else if depth >= DEEPEST_NESTING {
            return Err(vm.stack_overflow());
        }
        let members = if vm.is_array(object.into())? {
            self.push(b'[');
            Members::Elements { next: 0, length: vm.length_of(object)? }
        } else {
            self.push(b'{');
            let members = Members::Properties { first: self.properties.len(), shape: vm.root(object.shape()) };
            self.list_properties(object)?;
            members
        };
        self.levels.push(Level { object, key, members, is_empty: true, scope: vm.scope() });
        Ok(())
    }

    fn list_properties(&mut self, object: Object) -> Result<()> {
        let shape = object.shape();
        let has_only_fields = object.kind() == CellKind::Object
            && shape.mode() == Mode::Fast
            && object.elements().is_some_and(<[Value]>::is_empty);
        if let Some(keys) = &self.allowed {
            self.properties.extend(keys.iter().rev().map(|&key| (key, None)));
        } else if has_only_fields {
            for owner in shape.owners_in_reverse().filter(|owner| owner.attributes.contains(Attributes::ENUMERABLE)) {
                let location = (!owner.attributes.contains(Attributes::ACCESSOR)).then(|| owner.location());
                if let Some(name) = owner.name.filter(|name| name.as_symbol().is_none()) {
                    self.properties.push((name.into(), location));
                }
            }
        } else {
            self.properties.extend(self.vm.enumerable_own_keys(object)?.into_iter().rev().map(|key| (key, None)));
        }
        Ok(())
    }

    fn close(&mut self, bracket: u8) {
        let Some(level) = self.levels.pop() else { return };
        if self.levels.len() >= DEEPEST_SCAN {
            self.deep_objects.remove(&level.object);
        }
        if !level.is_empty {
            self.break_line();
        }
        self.push(bracket);
    }

    /// Draws the cycle as V8 does, leaving out the middle of a long one.
    #[cold]
    fn circular(&self, closing_key: Key, object: Object) -> Thrown {
        let start = self.levels.iter().position(|level| level.object == object).unwrap_or(0);
        let describe_object = |object| format!("object with constructor '{}'", self.vm.constructor_name(object));
        let describe_key = |key: Key, holder: &Level| match holder.members {
            Members::Elements { .. } => format!("index {key}"),
            _ if key == self.vm.names.empty.into() => "<anonymous>".into(),
            _ => format!("property '{key}'"),
        };
        let mut lines = vec![format!("--> starting at {}", describe_object(object))];
        let links = self.levels[start..].windows(2);
        for (index, link) in links.clone().enumerate() {
            if index < 2 || index + 1 == links.len() {
                lines.push(format!(
                    "|     {} -> {}",
                    describe_key(link[1].key, &link[0]),
                    describe_object(link[1].object)
                ));
            } else if index == 2 {
                lines.push("|     ...".into());
            }
        }
        lines.push(format!("--- {} closes the circle", describe_key(closing_key, &self.levels[self.levels.len() - 1])));
        self.vm.type_error(format!("Converting circular structure to JSON\n    {}", lines.join("\n    ")))
    }
}
