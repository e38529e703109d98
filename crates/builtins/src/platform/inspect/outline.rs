//! What stands before an object's entries, or instead of them.

use super::{Block, Identity, Inspector, Kind};
use crate::numeric::Date;
use crate::platform::kind::{collection_size, preview};
use crate::text::RegExp;
use bytecode::FunctionKind;
use runtime::{Key, Object, Result, Value, ValueExt};

impl Inspector<'_> {
    /// An error's outline shows some of its properties, and calls for others, so it edits `keys`.
    pub(super) fn outline(
        &mut self,
        object: Object,
        kind: Kind,
        identity: &Identity,
        keys: &mut Vec<Key>,
    ) -> Result<Block> {
        let headed = |heading: String| Block { heading: Some(heading), ..Block::default() };
        let described = |description| Block { description, ..Block::default() };
        let sized = |size: usize| identity.sized_title(&format!("({size})")) + " ";
        let is_plain = |class| identity.is(class) && identity.tag.is_empty();
        let unless_plain = |class| if is_plain(class) { String::new() } else { identity.title() + " " };
        Ok(match kind {
            Kind::Array if is_plain("Array") => Block::list(String::new(), Vec::new()),
            Kind::Array | Kind::TypedArray => Block::list(sized(object.length() as usize), Vec::new()),
            Kind::Map | Kind::Set => headed(sized(collection_size(object))),
            Kind::MapIterator | Kind::SetIterator => {
                let name = if kind == Kind::MapIterator { "Map" } else { "Set" };
                headed(format!(
                    "[{name} {}] ",
                    if preview(self.vm, object, 0).has_pairs { "Entries" } else { "Iterator" }
                ))
            }
            Kind::Function => described(self.function(object, identity)?),
            Kind::Arguments if identity.is("Object") => headed("[Arguments] ".into()),
            Kind::RegExp if let Some(regexp) = RegExp::of(object) => {
                described(format!("{}/{}/{}", unless_plain("RegExp"), regexp.source(self.vm)?, regexp.flags()))
            }
            Kind::Date if let Some(date) = object.data::<Date>() => {
                described(unless_plain("Date") + &date.read().describe())
            }
            Kind::Error => described(self.error(object, identity, keys)?),
            Kind::Wrapper => described(self.wrapper(object.wrapped_primitive().unwrap_or_default(), identity)),
            _ => headed(unless_plain("Object")),
        })
    }

    fn wrapper(&self, primitive: Value, identity: &Identity) -> String {
        let class = match identity.class.as_deref() {
            Some(class) if class == identity.sort => String::new(),
            class => format!(" ({})", class.unwrap_or("null prototype")),
        };
        format!("[{}{class}: {}]{}", identity.sort, self.primitive(primitive), identity.tag_suffix())
    }

    fn function(&mut self, function: Object, identity: &Identity) -> Result<String> {
        let (vm, kind) = (self.vm, function.as_closure().map(|closure| closure.info().kind()));
        let name = vm.get(function, vm.names.name)?;
        let name = name.as_string().map_or_else(|| self.value(name), |name| Ok(name.to_string()))?;
        let sort = match kind {
            Some(FunctionKind::BaseConstructor | FunctionKind::DerivedConstructor) => {
                return self.class(function, &name, identity);
            }
            Some(FunctionKind::Generator) => "GeneratorFunction",
            Some(FunctionKind::Async) => "AsyncFunction",
            Some(FunctionKind::AsyncGenerator) => "AsyncGeneratorFunction",
            _ => "Function",
        };
        let name = if name.is_empty() { " (anonymous)".into() } else { format!(": {name}") };
        let text = match &identity.class {
            None => format!("[{sort} (null prototype){name}]"),
            Some(class) if class == sort => format!("[{sort}{name}]"),
            Some(class) => format!("[{sort}{name}] {class}"),
        };
        Ok(text + &identity.tag_suffix())
    }

    fn class(&self, class: Object, name: &str, identity: &Identity) -> Result<String> {
        let vm = self.vm;
        let parent = match class.shape().prototype().map(|parent| vm.get(parent, vm.names.name)).transpose()? {
            None => " extends [null prototype]".into(),
            Some(name) if name.is_truthy() => format!(" extends {}", vm.show(name)),
            Some(_) => String::new(),
        };
        let name = if name.is_empty() { "(anonymous)" } else { name };
        Ok(format!("[class {name}{}{parent}]", identity.tag_suffix()))
    }
}
