//! Finding and parsing a module and all that it depends on.

use super::{Module, ModuleRecord, Registry, link};
use frontend::module::{Export, ModuleInterface};
use frontend::{Goal, ParseOptions};
use runtime::*;
use std::rc::Rc;

/// One attempt to load a graph.
struct Loader<'vm> {
    vm: &'vm Vm,
    /// The modules that this attempt has added to the registry.
    added: Vec<((String, bool), Module)>,
}

pub fn load_entry(vm: &Vm, name: &str, parsed: Rc<frontend::Script>) -> Result<Module> {
    load_graph(vm, |loader| loader.add_code(name.into(), parsed))
}

pub fn load_request(vm: &Vm, referrer: &str, specifier: &str, attributes: &[(String, String)]) -> Result<Module> {
    load_graph(vm, |loader| loader.find(referrer, specifier, attributes))
}

/// If anything fails, no half-linked module stays behind.
fn load_graph(vm: &Vm, root: impl FnOnce(&mut Loader) -> Result<Module>) -> Result<Module> {
    let mut loader = Loader { vm, added: Vec::new() };
    let result = root(&mut loader).and_then(|root| loader.complete().map(|()| root));
    if result.is_err() {
        loader.added.iter().for_each(|(key, _)| _ = vm.state::<Registry>().write().modules.remove(key));
    }
    result
}

impl Loader<'_> {
    fn complete(&mut self) -> Result<()> {
        let mut next = 0;
        while let Some(((name, _), module)) = self.added.get(next).cloned() {
            let interface = module.read().interface.clone();
            for request in &interface.requests {
                let dependency = self.find(&name, &request.specifier, &request.attributes)?;
                module.write().dependencies.push(dependency);
            }
            next += 1;
        }
        self.added.iter().rev().try_for_each(|&(_, module)| link::link(self.vm, module))
    }

    fn find(&mut self, referrer: &str, specifier: &str, attributes: &[(String, String)]) -> Result<Module> {
        let vm = self.vm;
        if let Some((key, value)) = attributes.iter().find(|(key, value)| key != "type" || value != "json") {
            return Err(vm.syntax_error(format!("Import attribute \"{key}\" with value \"{value}\" is not supported")));
        }
        let source = vm.host.load_module(referrer, specifier).map_err(|why| vm.throw_error(Class::Error, &why))?;
        let key = (source.name, !attributes.is_empty());
        if let Some(&known) = vm.state::<Registry>().read().modules.get(&key) {
            return Ok(known);
        }
        let (name, is_json) = key;
        if is_json {
            return self.add_json(name, &source.text);
        }
        let typescript = [".ts", ".mts", ".cts"].iter().any(|extension| name.ends_with(extension));
        let options = ParseOptions { typescript, goal: Goal::Module, allow_natives: vm.options.allow_natives_syntax };
        let parsed = vm.with_new_stack(|| frontend::parse(&source.text, options)).map_err(|error| {
            let place = location_in(&name, &source.text, error.span);
            vm.syntax_error(format!("{} ({name}:{}:{})", error.message, place.line, place.column))
        })?;
        self.add_code(name, parsed)
    }

    fn add(&mut self, name: String, is_json: bool, interface: ModuleInterface) -> Module {
        let module =
            self.vm.new_record(ModuleRecord { name: name.clone(), interface: interface.into(), ..Default::default() });
        self.vm.state::<Registry>().write().modules.insert((name.clone(), is_json), module);
        self.added.push(((name, is_json), module));
        module
    }

    fn add_code(&mut self, name: String, parsed: Rc<frontend::Script>) -> Result<Module> {
        let interface = parsed.module_interface().unwrap_or_default();
        let code = self.vm.instantiate(Script::new(self.vm, &name, parsed), Address::NULL);
        let module = self.add(name, false, interface);
        self.vm.call(code, Value::UNDEFINED, &[module.into()])?;
        Ok(module)
    }

    fn add_json(&mut self, name: String, text: &str) -> Result<Module> {
        let vm = self.vm;
        let parse = vm.internal("parseJson").unwrap_or_default();
        let value = vm.call(parse, Value::UNDEFINED, &[vm.new_string(text.trim_start_matches('\u{FEFF}')).into()])?;
        let module = self.add(
            name,
            true,
            ModuleInterface { exports: vec![("default".into(), Export::Local(0))], ..Default::default() },
        );
        let cell = Context::from_values(vm, Address::NULL, &[value]);
        module.write().context = Some(Context::from_values(vm, Address::NULL, &[cell.into()]));
        Ok(module)
    }
}
