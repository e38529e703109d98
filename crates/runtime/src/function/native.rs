//! Built-in functions, written in Rust or in JavaScript.

use super::info::Source;
use super::{Closure, FunctionInfo, HostedSource, Script};
use crate::{Context, Gc, Object, Result, Vm};
use bytecode::{FunctionKind, FunctionTemplate, Span};
use layout::cell::native::*;
use layout::{Address, CellKind, Value};
use std::ops::Index;

pub type NativeFunction = fn(&Vm, &Args) -> Result;

/// The usual case of a built-in, given `this` and the first three arguments, or nothing where the body must run.
///
/// It never throws, collects or runs JavaScript, and changes no shape or elements kind. So calling it needs no record on
/// the stack, and optimized code saves no references first. That makes a call about three times quicker.
pub type Shortcut = fn(&Vm, Value, Value, Value, Value) -> Option<Value>;

/// One row of a table of built-ins.
pub struct Builtin {
    /// In full, as in `Math.floor`, `get Map.prototype.size` or `Array.prototype[Symbol.iterator]`. It gives the
    /// property's key and the function's `name`, and it is how stack traces and compilers know the function.
    pub name: &'static str,
    pub length: u8,
    pub body: Body,
    pub shortcut: Option<Shortcut>,
}

#[derive(Clone, Copy)]
pub enum Body {
    Function(NativeFunction),
    /// Also called without `new`, and then `new_target` is `undefined`. With it, the result must be an object.
    Constructor(NativeFunction),
    /// The top-level function of this name in a JavaScript file.
    Hosted(&'static HostedSource, &'static str),
}

impl Builtin {
    pub const fn function(name: &'static str, length: u8, function: NativeFunction) -> Builtin {
        Builtin { name, length, body: Body::Function(function), shortcut: None }
    }

    pub const fn constructor(name: &'static str, length: u8, function: NativeFunction) -> Builtin {
        Builtin { name, length, body: Body::Constructor(function), shortcut: None }
    }

    pub const fn hosted(
        name: &'static str,
        length: u8,
        file: &'static HostedSource,
        function: &'static str,
    ) -> Builtin {
        Builtin { name, length, body: Body::Hosted(file, function), shortcut: None }
    }

    /// For a function written in Rust. The shortcut is always tried first.
    pub const fn with_shortcut(self, shortcut: Shortcut) -> Builtin {
        Builtin { shortcut: Some(shortcut), ..self }
    }

    /// `"get "`, `"set "` or nothing, and then the last part of the name, such as `floor` or `[Symbol.iterator]`.
    pub fn name_parts(&self) -> (&'static str, &'static str) {
        let is_accessor = self.name.starts_with("get ") || self.name.starts_with("set ");
        let (prefix, path) = self.name.split_at(if is_accessor { 4 } else { 0 });
        (prefix, &path[path.find('[').or(path.rfind('.').map(|dot| dot + 1)).unwrap_or(0)..])
    }

    /// The function's `name` property.
    pub fn own_name(&self) -> String {
        let (prefix, key) = self.name_parts();
        [prefix, key].concat()
    }
}

/// A call of a built-in. Everything in it is rooted. Indexing past the end gives `undefined`.
pub struct Args<'a> {
    pub callee: Object,
    pub this: Value,
    pub new_target: Value,
    pub values: &'a [Value],
}

impl<'a> Args<'a> {
    pub fn len(&self) -> usize {
        self.values.len()
    }

    pub fn is_empty(&self) -> bool {
        self.values.is_empty()
    }

    /// The arguments from this index on.
    pub fn rest(&self, first: usize) -> &'a [Value] {
        self.values.get(first..).unwrap_or_default()
    }

    /// The values that were given to [`Vm::new_native`].
    pub fn captures(&self) -> Context {
        self.callee.load::<Option<Context>>(CAPTURES).expect("a function with captures")
    }
}

impl Index<usize> for Args<'_> {
    type Output = Value;

    #[inline(always)]
    fn index(&self, index: usize) -> &Value {
        self.values.get(index).unwrap_or(&Value::UNDEFINED)
    }
}

impl Object {
    /// For a built-in written in Rust.
    #[inline(always)]
    pub fn builtin(self) -> Option<&'static Builtin> {
        (self.kind() == CellKind::Native).then(|| self.load(BUILTIN))
    }
}

impl Vm {
    /// The function object for a row. A built-in written in Rust finds `captures` in [`Args::captures`].
    pub fn new_native(&self, builtin: &'static Builtin, captures: &[Value]) -> Object {
        if let Body::Hosted(file, function) = builtin.body {
            let template = FunctionTemplate {
                name: builtin.own_name().encode_utf16().collect(),
                inferred_name: Some(builtin.name.into()),
                kind: FunctionKind::Method,
                strict: true,
                length: builtin.length.into(),
                expected_properties: 0,
                span: Span::default(),
                name_span: Span::default(),
            };
            let info =
                FunctionInfo::with_template(self, self.hosted_script(file), Source::Declared(function), template);
            return self.root(Closure::new(self, info, Address::NULL)).object();
        }
        let function = self.new_object_with_shape(self.realm().native_shape);
        function.store(BUILTIN, builtin);
        function.store(CAPTURES, (!captures.is_empty()).then(|| Context::from_values(self, Address::NULL, captures)));
        function
    }

    fn hosted_script(&self, file: &'static HostedSource) -> Gc<Script> {
        let mut scripts = self.hosted_scripts.borrow_mut();
        *scripts.entry(std::ptr::from_ref(file).addr() as u32).or_insert_with(|| Script::hosted(self, file))
    }

    /// Calls a built-in written in Rust. The caller keeps the arguments alive; the result is not rooted.
    #[inline]
    pub fn call_native(&self, builtin: &Builtin, args: &Args) -> Result {
        let (Body::Function(function) | Body::Constructor(function)) = builtin.body else { unreachable!() };
        let _scope = self.scope();
        if let Some(result) = builtin.shortcut.and_then(|shortcut| shortcut(self, args.this, args[0], args[1], args[2]))
        {
            return Ok(result);
        }
        let _record = self.enter_native(args)?;
        function(self, args)
    }
}
