//! What an object is called: the name of its class, and its `Symbol.toStringTag`.

use super::{Inspector, Options, inspect_with};
use runtime::{Object, Result, Value, ValueExt, Vm};

pub struct Identity {
    /// Nothing if the object has no prototype.
    pub class: Option<String>,
    /// Empty if it has none, or shows among the properties anyway.
    pub tag: String,
    /// The sort of object that it is, for when it has no class.
    pub sort: &'static str,
}

impl Identity {
    /// Such as `Map`, `Point [Tag]` or `[Object: null prototype]`.
    pub fn title(&self) -> String {
        self.sized_title("")
    }

    pub fn sized_title(&self, size: &str) -> String {
        let name = self.class.as_deref().unwrap_or(self.sort);
        let (name, tag) = match self.tag.rsplit('.').next() == Some(name) {
            true => (&self.tag[..], ""),
            false => (name, &self.tag[..]),
        };
        let title =
            if self.class.is_some() { [name, size].concat() } else { format!("[{name}{size}: null prototype]") };
        if tag.is_empty() { title } else { format!("{title} [{tag}]") }
    }

    /// What stands for an object that is too deep to open.
    pub fn summary(&self) -> String {
        if self.class.is_some() { format!("[{}]", self.title()) } else { self.title() }
    }

    /// The tag in brackets after a space, if it adds anything.
    pub fn tag_suffix(&self) -> String {
        let is_news = !self.tag.is_empty() && self.class.as_ref() != Some(&self.tag);
        if is_news { format!(" [{}]", self.tag) } else { String::new() }
    }

    pub fn is(&self, class: &str) -> bool {
        self.class.as_deref() == Some(class)
    }
}

fn own_constructor(vm: &Vm, holder: Object) -> Result<Option<Object>> {
    Ok(vm.get_own_property(holder, vm.names.constructor)?.and_then(|property| property.value.as_callable()))
}

pub fn is_builtin_prototype(vm: &Vm, holder: Object) -> Result<bool> {
    let is_builtin = |function: Object| {
        function.builtin().is_some() || function.as_closure().is_some_and(|f| f.info().script.is_builtin())
    };
    Ok(own_constructor(vm, holder)?.is_some_and(is_builtin))
}

impl Inspector<'_> {
    pub(super) fn identity(&self, object: Object, sort: &'static str) -> Result<Identity> {
        let (vm, key) = (self.vm, self.vm.symbols.to_string_tag);
        let class = self.class_name(object, sort, self.remaining_depth())?;
        let is_listed =
            vm.stored_property(object, key).is_some_and(|own| own.is_enumerable() || self.options.show_hidden);
        let tag = self.get_quietly(object, key)?.as_string().filter(|_| !is_listed);
        Ok(Identity { class, tag: tag.map(|tag| tag.to_string()).unwrap_or_default(), sort })
    }

    /// A getter that throws gives `undefined`.
    pub(super) fn get_quietly(&self, object: Object, name: runtime::Name) -> Result {
        self.vm.get(object, name).or_else(|thrown| self.vm.catch(thrown).map(|_| Value::UNDEFINED))
    }

    /// The name of the nearest `constructor` that the object is an instance of.
    fn class_name(&self, object: Object, sort: &str, depth: f64) -> Result<Option<String>> {
        let (vm, _depth) = (self.vm, self.vm.descend()?);
        for holder in std::iter::successors(Some(object), |holder| holder.shape().prototype()) {
            let Some(constructor) = own_constructor(vm, vm.root(holder))? else { continue };
            let is_instance = vm.ordinary_has_instance(vm.root(constructor), object.into());
            let name = vm.show(vm.get(constructor, vm.names.name)?);
            if is_instance.or_else(|thrown| vm.catch(thrown).map(|_| false))? && !name.is_empty() {
                return Ok(Some(name));
            }
        }
        let Some(prototype) = object.shape().prototype() else { return Ok(None) };
        let lineage = match depth < 0.0 {
            true => "Complex prototype".into(),
            false if let Some(name) = self.class_name(prototype, sort, depth - 1.0)? => name,
            false => {
                inspect_with(vm, prototype.into(), Options { depth: -1.0, custom_inspect: false, ..self.options })?
            }
        };
        Ok(Some(format!("{sort} <{lineage}>")))
    }
}
