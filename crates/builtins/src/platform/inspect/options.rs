//! What `console.dir` and the other callers can choose.

use crate::fundamental::symbol::find_registered;
use runtime::{Name, Result, Value, ValueExt, Vm};

#[derive(Clone, Copy)]
pub struct Options {
    /// How many levels of objects open below the outermost.
    pub depth: f64,
    /// Whether properties that are not enumerable show.
    pub show_hidden: bool,
    /// Whether a proxy shows its handler too.
    pub show_proxy: bool,
    /// Whether objects may describe themselves.
    pub custom_inspect: bool,
    pub sorted: bool,
    pub max_array_length: usize,
    pub max_string_length: usize,
    pub break_length: usize,
    /// How many of the innermost levels may share a line.
    pub compact: usize,
}

impl Default for Options {
    fn default() -> Options {
        Options {
            depth: 2.0,
            show_hidden: false,
            show_proxy: false,
            custom_inspect: true,
            sorted: false,
            max_array_length: 100,
            max_string_length: 10_000,
            break_length: 80,
            compact: 3,
        }
    }
}

impl Options {
    /// Takes over what a program's options object sets. For a limit, `null` means none.
    pub fn read(self, vm: &Vm, source: Value) -> Result<Options> {
        let get = |name| {
            let value = source.as_object().map(|source| vm.get(source, vm.name(name))).transpose()?;
            Ok(value.filter(|value| !value.is_undefined()))
        };
        let flag = |name, default| get(name).map(|value| value.map_or(default, Value::is_truthy));
        let limit = |name, default| match get(name)? {
            Some(Value::NULL) => Ok(f64::INFINITY),
            Some(Value::TRUE) | None => Ok(default),
            Some(value) => vm.to_number(value),
        };
        let count = |name, default: usize| limit(name, default as f64).map(|limit| limit as usize);
        Ok(Options {
            depth: limit("depth", self.depth)?,
            show_hidden: flag("showHidden", self.show_hidden)?,
            show_proxy: flag("showProxy", self.show_proxy)?,
            custom_inspect: flag("customInspect", self.custom_inspect)?,
            sorted: flag("sorted", self.sorted)?,
            max_array_length: count("maxArrayLength", self.max_array_length)?,
            max_string_length: count("maxStringLength", self.max_string_length)?,
            break_length: count("breakLength", self.break_length)?,
            compact: count("compact", self.compact)?,
        })
    }

    /// The key of the method by which an object describes itself, if that is allowed and the program has made the key.
    pub fn custom_symbol(&self, vm: &Vm) -> Option<Name> {
        self.custom_inspect.then(|| find_registered(vm, "nodejs.util.inspect.custom")).flatten()
    }
}
