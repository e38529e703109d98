//! Values as Node's `util.inspect` shows them.
//!
//! An object is shown in three steps. Its `outline` is what stands around the contents, such as `Map(1) {`. Its
//! `entries` are the contents, each shown in turn by these same steps. Then `layout` decides where the lines break.
//!
//! ```js
//! console.log(new Map([["a", [1, , 3]]]))  // Map(1) { 'a' => [ 1, <1 empty item>, 3 ] }
//! ```

mod entries;
mod error;
mod identity;
mod layout;
mod options;
mod outline;
mod primitive;

pub(super) use identity::is_builtin_prototype;
pub(super) use layout::width;
pub(super) use options::Options;

use super::kind::{Kind, builtin_class, proxy_parts};
use identity::Identity;
use layout::{Arrangement, Block};
use runtime::{Attributes, Builtin, Class, Object, Result, Value, ValueExt, Vm};

/// With no depth limit, shared parts can make the text exponentially long. Past this many bytes, no more objects open.
const LONGEST_TEXT: usize = 1 << 27;

/// What a program's own inspection method receives, to show the parts of its object.
static INSPECT: Builtin = Builtin::function("inspect", 2, |vm, args| {
    Ok(vm.new_string(&inspect_with(vm, args[0], Options::default().read(vm, args[1])?)?).into())
});
static STYLIZE: Builtin = Builtin::function("stylize", 2, |_, args| Ok(args[0]));

/// A value as `console.log` shows it inside an array. It may run the program's getters.
pub fn inspect(vm: &Vm, value: Value) -> Result<String> {
    inspect_with(vm, value, Options::default())
}

pub(super) fn inspect_with(vm: &Vm, value: Value, options: Options) -> Result<String> {
    Inspector { vm, options, open: Vec::new(), circular: Vec::new(), indentation: 0, latest_level: 0 }.value(value)
}

struct Inspector<'a> {
    vm: &'a Vm,
    options: Options,
    /// The objects whose entries are being shown, the outermost first.
    open: Vec<Object>,
    /// The objects that were found inside themselves. `[Circular *1]` means the first.
    circular: Vec<Object>,
    indentation: usize,
    /// How deep the most recently opened object was.
    latest_level: usize,
}

impl Inspector<'_> {
    fn value(&mut self, value: Value) -> Result<String> {
        let Some(object) = value.as_object() else { return Ok(self.primitive(value)) };
        let (vm, _scope) = (self.vm, self.vm.scope());
        // A level of objects takes about 550 bytes of the host's stack, which is more than two descents allow for.
        let _first = vm.descend()?;
        let _second = vm.descend()?;
        let _third = vm.descend()?;
        vm.root(object);
        vm.poll()?;
        if self.options.show_proxy
            && let Some(Some(parts)) = proxy_parts(object)
        {
            return self.proxy_internals(object, parts);
        }

        // Looking straight at the target sets off no traps.
        let (mut target, mut proxies) = (Some(object), 0);
        while let Some(parts) = target.and_then(proxy_parts) {
            (target, proxies) = (parts.map(|[target, _]| vm.root(target)), proxies + usize::from(parts.is_some()));
        }
        let text = match target {
            None => "<Revoked Proxy>".into(),
            Some(target) if let Some(text) = self.custom(target, object)? => return Ok(text),
            Some(target) if self.open.contains(&target) => return Ok(self.circular_reference(target)),
            Some(target) => self.object(target)?,
        };
        Ok(if proxies == 0 { text } else { ["Proxy(".repeat(proxies), text, ")".repeat(proxies)].concat() })
    }

    /// A value inside another.
    fn nested(&mut self, value: Value) -> Result<String> {
        self.indentation += 2;
        let text = self.value(value);
        self.indentation -= 2;
        text
    }

    /// How many more levels of objects may open.
    fn remaining_depth(&self) -> f64 {
        self.options.depth - self.open.len() as f64
    }

    /// Lines after the first move right, to where the value stands.
    fn indent(&self, text: &str) -> String {
        text.replace('\n', &format!("\n{}", " ".repeat(self.indentation)))
    }

    fn circular_reference(&mut self, object: Object) -> String {
        let index = self.circular.iter().position(|&known| known == object).unwrap_or_else(|| {
            self.circular.push(object);
            self.circular.len() - 1
        });
        format!("[Circular *{}]", index + 1)
    }

    /// What the object's `Symbol.for("nodejs.util.inspect.custom")` method makes of it.
    fn custom(&mut self, target: Object, receiver: Object) -> Result<Option<String>> {
        let vm = self.vm;
        let Some(symbol) = self.options.custom_symbol(vm) else { return Ok(None) };
        let is_prototype = || vm.stored_property(target, vm.names.constructor).is_some();
        let Some(method) = vm.get(target, symbol)?.as_callable().filter(|_| !is_prototype()) else { return Ok(None) };
        let options = vm.new_object();
        vm.put(options, vm.name("depth"), self.options.depth, Attributes::DEFAULT);
        vm.put(options, vm.name("stylize"), vm.new_native(&STYLIZE, &[]), Attributes::DEFAULT);
        let arguments = [self.remaining_depth().into(), options.into(), vm.new_native(&INSPECT, &[]).into()];
        match vm.call(method, receiver, &arguments)? {
            result if result == receiver.into() => Ok(None),
            result if let Some(text) = result.as_string() => Ok(Some(self.indent(&text.to_string()))),
            result => self.value(result).map(Some),
        }
    }

    fn proxy_internals(&mut self, proxy: Object, parts: [Object; 2]) -> Result<String> {
        if self.remaining_depth() < 0.0 {
            return Ok("Proxy [Array]".into());
        }
        self.open.push(proxy);
        let entries = parts.map(|part| self.vm.root(part)).map(|part| self.nested(part.into()));
        let entries = entries.into_iter().collect::<Result<_>>();
        let text = entries.map(|entries| self.lay_out(Block::list("Proxy ".into(), entries)));
        self.open.pop();
        text
    }

    fn object(&mut self, object: Object) -> Result<String> {
        let identity = self.identity(object, builtin_class(self.vm, object))?;
        let kind = match Kind::of(self.vm, object) {
            // Such as `Number.prototype`, which wraps a zero.
            Kind::Wrapper | Kind::Date | Kind::RegExp | Kind::Error if identity.is("Object") => Kind::Ordinary,
            kind => kind,
        };
        let mut keys = self.keys(object, kind)?;
        let mut block = self.outline(object, kind, &identity, &mut keys)?;
        let is_bare = keys.is_empty() && self.has_no_contents(object, kind);
        if is_bare || (kind == Kind::RegExp && self.remaining_depth() < 0.0) {
            return Ok(block.without_entries());
        } else if self.remaining_depth() < 0.0 {
            return Ok(identity.summary());
        }

        self.open.push(object);
        self.latest_level = self.open.len();
        let text = self.entries(object, kind, &keys, &mut block).map(|()| {
            if let Some(index) = self.circular.iter().position(|&known| known == object) {
                block.description = format!("<ref *{}> {}", index + 1, block.description).trim_end().into();
            }
            self.lay_out(block)
        });
        self.open.pop();
        if text.as_ref().is_ok_and(|text| text.len() > LONGEST_TEXT) {
            self.options.depth = -1.0;
        }
        text.or_else(|thrown| self.explain_overflow(thrown, &identity))
    }

    /// Running out of stack ends only the part that is too deep.
    #[cold]
    fn explain_overflow(&self, thrown: runtime::Thrown, identity: &Identity) -> Result<String> {
        let (vm, error) = (self.vm, self.vm.catch(thrown)?);
        let is_range_error = vm.shape_of(error).and_then(|s| s.prototype()) == Some(vm.prototype(Class::RangeError));
        if !is_range_error || !vm.show(error).ends_with("call stack size exceeded") {
            return Err(vm.throw(error));
        }
        Ok(format!("[{}: Inspection interrupted prematurely. Maximum call stack size exceeded.]", identity.title()))
    }

    fn lay_out(&self, block: Block) -> String {
        // Only the innermost levels of a structure may share a line.
        let is_near_leaves = self.latest_level.saturating_sub(self.open.len()) < self.options.compact;
        block.lay_out(&self.options, self.indentation, is_near_leaves)
    }
}

impl Block {
    fn list(heading: String, entries: Vec<String>) -> Block {
        Block { heading: Some(heading), entries, arrangement: Arrangement::List, ..Block::default() }
    }
}
