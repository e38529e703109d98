//! From JSON text to values.
//!
//! An array or object is made only at its closing bracket, when its size, its kind of elements and its shape are known.
//! Until then its members wait on a stack. Nothing here can collect garbage, so they need no roots.

use super::revive::{Origin, Origins};
use super::scan::{Scanner, Unit};
use super::syntax_error::{self, Problem};
use runtime::{
    Attributes, CellKind, Chars, Class, Key, MOST_INLINE_PROPERTIES, Mode, Name, Object, Root, Shape, Value, Vm,
};

/// As in V8, an object with more properties than this is a dictionary.
const MOST_FIELDS: usize = 127;

const SUCCESSOR_COUNT: usize = 128;

/// With `origins`, it records where each member came from, and roots them all.
pub fn parse(vm: &Vm, text: Chars, origins: Option<&mut Origins>) -> runtime::Result {
    fn run<U: Unit>(vm: &Vm, text: &[U], origins: Option<&mut Origins>) -> Result<Value, (usize, Problem)> {
        let (scanner, shapes) = (Scanner::new(text), [None; _]);
        let mut parser = Parser {
            vm,
            scanner,
            values: Vec::new(),
            keys: Vec::new(),
            spans: Vec::new(),
            shapes,
            successors: [None; _],
            latest_key: 0,
            origins,
        };
        parser.document().map_err(|problem| (parser.scanner.position, problem))
    }
    let result = match text {
        Chars::Latin1(units) => run(vm, units, origins),
        Chars::Utf16(units) => run(vm, units, origins),
    };
    result.map(|value| vm.root(value)).map_err(|(position, problem)| syntax_error::throw(vm, text, position, problem))
}

/// An array or object that is open, with the height of the stack of values when it began.
#[derive(Clone, Copy)]
enum Open {
    Array(usize),
    Object(usize),
}

struct Parser<'a, U> {
    vm: &'a Vm,
    scanner: Scanner<'a, U>,
    values: Vec<Value>,
    keys: Vec<Key>,
    /// The text of each waiting value, if origins are wanted.
    spans: Vec<(u32, u32)>,
    /// Shapes of earlier objects, by a hash of their keys. Most documents repeat a few.
    shapes: [Option<Shape>; 32],
    /// By the hash of a key, the key that came after it last time. A right guess saves interning.
    successors: [Option<Name>; SUCCESSOR_COUNT],
    latest_key: usize,
    origins: Option<&'a mut Origins>,
}

impl<U: Unit> Parser<'_, U> {
    fn document(&mut self) -> Result<Value, Problem> {
        let (vm, mut open) = (self.vm, Vec::new());
        let scope = self.origins.is_none().then(|| vm.scope());
        loop {
            scope.as_ref().inspect(|scope| scope.clear());
            self.scanner.skip_space();
            let start = self.scanner.position;
            let mut value = match self.scanner.peek() {
                b'-' | b'0'..=b'9' => self.scanner.number()?,
                b't' => self.scanner.word("true", Value::TRUE)?,
                b'f' => self.scanner.word("false", Value::FALSE)?,
                b'n' => self.scanner.word("null", Value::NULL)?,
                _ if self.scanner.take(b'"') => vm.string_from_chars(self.scanner.string()?).into(),
                _ if self.scanner.take(b'[') => {
                    if !self.scanner.take(b']') {
                        open.push(Open::Array(self.values.len()));
                        continue;
                    }
                    vm.new_array(&[]).into()
                }
                _ if self.scanner.take(b'{') => {
                    if !self.scanner.take(b'}') {
                        open.push(Open::Object(self.values.len()));
                        self.key("Expected property name or '}'")?;
                        continue;
                    }
                    vm.new_object().into()
                }
                _ => return Err(Problem::UnexpectedToken),
            };
            while let Some(&innermost) = open.last() {
                self.values.push(value);
                if self.origins.is_some() {
                    self.spans.push((start as u32, self.scanner.position as u32));
                }
                let Some(finished) = self.after_member(innermost)? else { break };
                value = finished.into();
                open.pop();
            }
            if open.is_empty() {
                self.scanner.skip_space();
                return if self.scanner.is_at_end() { Ok(value) } else { Err(Problem::TextAfterValue) };
            }
        }
    }

    #[inline]
    fn key(&mut self, if_missing: &'static str) -> Result<(), Problem> {
        if !self.scanner.take(b'"') {
            return Err(Problem::Described(if_missing));
        }
        let successor = &mut self.successors[self.latest_key % SUCCESSOR_COUNT];
        let key = match successor.map(|name| (name, name.to_string_unchecked().chars())) {
            Some((name, Chars::Latin1(text))) if self.scanner.take_string(text) => name.into(),
            _ => {
                let (start, text) = (self.scanner.position, self.scanner.string()?);
                let (key, length) = (self.vm.key_from_chars(text), text.len());
                let has_no_escapes = self.scanner.position == start + length + 1;
                *successor = if let (Key::Name(name), true) = (key, has_no_escapes) { Some(name) } else { None };
                key
            }
        };
        self.latest_key = hash(key);
        self.keys.push(key);
        if self.scanner.take(b':') { Ok(()) } else { Err(Problem::Described("Expected ':' after property name")) }
    }

    /// Reads up to the next member, or else gives the finished array or object.
    #[inline(always)]
    fn after_member(&mut self, open: Open) -> Result<Option<Object>, Problem> {
        match (open, self.scanner.take(b',')) {
            (Open::Array(_), true) => Ok(None),
            (Open::Object(_), true) => self.key("Expected double-quoted property name").map(|()| None),
            (Open::Array(first), _) if self.scanner.take(b']') => {
                let array = self.vm.new_array(&self.values[first..]);
                self.pop_members(array, first, None);
                Ok(Some(array))
            }
            (Open::Object(first), _) if self.scanner.take(b'}') => {
                let first_key = self.keys.len() - (self.values.len() - first);
                let object = build_object(self.vm, &mut self.shapes, &self.keys[first_key..], &self.values[first..]);
                self.pop_members(object, first, Some(first_key));
                Ok(Some(object))
            }
            (Open::Array(_), _) => Err(Problem::Described("Expected ',' or ']' after array element")),
            (Open::Object(_), _) => Err(Problem::Described("Expected ',' or '}' after property value")),
        }
    }

    fn pop_members(&mut self, holder: Object, first: usize, first_key: Option<usize>) {
        if let Some(origins) = &mut self.origins {
            for (index, (&value, span)) in self.values[first..].iter().zip(self.spans.drain(first..)).enumerate() {
                let key = first_key.map_or(Key::Index(index as u32), |first| self.keys[first + index]);
                origins.insert((holder, key), Origin { value: self.vm.root(value), span });
            }
        }
        self.values.truncate(first);
        self.keys.truncate(first_key.unwrap_or(usize::MAX));
    }
}

fn hash(key: Key) -> usize {
    if let Key::Name(name) = key { name.hash_code() as usize } else { 0 }
}

fn build_object(vm: &Vm, shapes: &mut [Option<Shape>], keys: &[Key], values: &[Value]) -> Object {
    let known = &mut shapes[(hash(keys[0]) ^ (hash(keys[keys.len() - 1]) >> 8) ^ keys.len()) % shapes.len()];
    if let Some(object) = known.and_then(|shape| fill(vm, shape, keys, values)) {
        return object;
    }
    let fields = keys.iter().filter(|key| matches!(key, Key::Name(_))).count();
    let capacity = if fields > MOST_FIELDS { 0 } else { fields.min(MOST_INLINE_PROPERTIES.into()) as u8 };
    let root = Root::new(CellKind::Object, Some(vm.prototype(Class::Object)), capacity);
    let object = vm.new_object_with_shape(vm.root_shape(root));
    if fields > MOST_FIELDS {
        vm.use_dictionary(object, events::Change::Grew);
    }
    keys.iter().zip(values).for_each(|(&key, &value)| vm.put(object, key, value, Attributes::DEFAULT));
    let shape = object.shape();
    if shape.mode() == Mode::Fast && shape.count == capacity.into() && fields == keys.len() {
        *known = Some(shape);
    }
    object
}

/// Nothing unless the shape, whose fields are all in the object, has exactly these keys and can hold these values.
#[inline]
fn fill(vm: &Vm, shape: Shape, keys: &[Key], values: &[Value]) -> Option<Object> {
    let has_keys = usize::from(shape.count) == keys.len()
        && shape.owners_in_reverse().zip(keys.iter().rev()).all(|(owner, &key)| owner.name.map(Key::Name) == Some(key));
    has_keys.then(|| vm.fill_literal(shape, values))?
}
