//! The engine's view of the world, built from the JavaScript host's own objects.

use crate::modules::Modules;
use crate::outbox::{Outbox, Sink};
use engine::{Host, ModuleSource, WasmHost};
use events::Event;
use js_sys::{Array, Date, Error, Math, Object, Reflect, Uint8Array, WebAssembly};
use std::cell::{Cell, RefCell};
use std::rc::Rc;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// The `Embedder` of web/engine/session.ts.
    #[derive(Clone)]
    pub type Embedder;
    #[wasm_bindgen(method, js_name = write)]
    fn write_text(this: &Embedder, text: &str, is_error: bool);
    #[wasm_bindgen(method, catch, js_name = loadModule)]
    fn load_module(this: &Embedder, referrer: &str, specifier: &str) -> Result<Source, Error>;
    #[wasm_bindgen(method, js_name = callOnNewStack)]
    pub fn call_on_new_stack(this: &Embedder, function: &js_sys::Function, argument: u32) -> JsValue;

    #[wasm_bindgen(method)]
    fn disassemble(this: &Embedder, module: &[u8]) -> String;

    type Source;
    #[wasm_bindgen(method, getter)]
    fn name(this: &Source) -> String;
    #[wasm_bindgen(method, getter)]
    fn text(this: &Source) -> String;

    #[wasm_bindgen(js_namespace = performance, js_name = now)]
    fn performance_now() -> f64;
}

impl Sink for Embedder {
    fn write(&self, text: &str, is_error: bool) {
        self.write_text(text, is_error);
    }

    fn now(&self) -> f64 {
        performance_now()
    }
}

#[derive(Clone)]
pub struct World {
    pub embedder: Embedder,
    pub outbox: Rc<RefCell<Outbox<Embedder>>>,
    pub modules: Rc<RefCell<Modules>>,
}

impl Host for World {
    fn emit(&self, event: Event) {
        self.outbox.borrow_mut().push(event);
    }

    fn poll(&self) {
        self.outbox.borrow_mut().poll();
    }

    fn wall_clock(&self) -> f64 {
        Date::now()
    }

    fn monotonic_clock(&self) -> f64 {
        performance_now()
    }

    fn time_zone_offset(&self, utc_milliseconds: f64) -> f64 {
        // `getTimezoneOffset` drops the seconds that old local mean times have.
        let date = Date::new(&utc_milliseconds.into());
        let minutes = date.get_timezone_offset();
        if minutes.is_nan() {
            return 0.0;
        }
        let seconds = (f64::from(date.get_seconds()) - f64::from(date.get_utc_seconds())).rem_euclid(60.0);
        let seconds = if minutes > 0.0 && seconds > 0.0 { seconds - 60.0 } else { seconds };
        (seconds - minutes.trunc() * 60.0) * 1000.0
    }

    fn time_zone_name(&self, utc_milliseconds: f64) -> String {
        let time = String::from(Date::new(&utc_milliseconds.into()).to_time_string());
        time.split_once('(').and_then(|(_, name)| name.strip_suffix(')')).unwrap_or_default().into()
    }

    fn random_seed(&self) -> u64 {
        Math::random().to_bits()
    }

    fn load_module(&self, referrer: &str, specifier: &str) -> Result<ModuleSource, String> {
        let source = self.embedder.load_module(referrer, specifier).map_err(|error| String::from(error.message()))?;
        Ok(ModuleSource { name: source.name(), text: source.text() })
    }

    fn wasm(&self) -> Option<&dyn WasmHost> {
        Some(self)
    }
}

impl WasmHost for World {
    fn grow_table(&self, count: u32) -> u32 {
        table().grow(count).expect("the table is growable")
    }

    fn instantiate(&self, module: &[u8], imports: &[u32], exports: &[u32]) -> bool {
        let mut modules = self.modules.borrow_mut();
        exports.iter().for_each(|&slot| modules.release(slot));
        if !modules.has_room_for(module) {
            return false;
        }
        let table = table();
        let functions: Array = imports.iter().map(|&index| table.get(index).expect("a filled slot")).collect();
        let engine = object([("memory", &wasm_bindgen::memory()), ("table", &table)]);
        let instance = WebAssembly::Module::new(&Uint8Array::from(module))
            .and_then(|module| WebAssembly::Instance::new(&module, &object([("e", &engine), ("f", &functions)])));
        let functions = match instance {
            Ok(instance) => instance.exports(),
            Err(error) if is_our_fault(&error) => panic!("{}", error.unchecked_into::<Error>().message()),
            Err(_) => {
                modules.note_refusal();
                return false;
            }
        };
        modules.add(exports);
        for (name, &index) in (0..).zip(exports) {
            let function = Reflect::get_u32(&functions, name).expect("exports are an object");
            table.set(index, function.unchecked_ref()).expect("an exported function and a slot for it");
        }
        true
    }

    fn call_on_new_stack(&self, function: u32, argument: u32, is_done: &Cell<bool>) {
        let function = table().get(function).expect("a filled slot");
        crate::stacks::call(&self.embedder, &function, argument, is_done);
    }

    fn clear_slot(&self, index: u32) {
        self.modules.borrow_mut().release(index);
        table().set(index, JsValue::NULL.unchecked_ref()).expect("a slot of the table");
    }

    fn disassemble(&self, module: &[u8]) -> String {
        self.embedder.disassemble(module)
    }
}

fn table() -> WebAssembly::Table {
    wasm_bindgen::function_table().unchecked_into()
}

fn object(properties: [(&str, &JsValue); 2]) -> Object {
    let object = Object::new();
    for (name, value) in properties {
        Reflect::set(&object, &name.into(), value).expect("a new object takes any property");
    }
    object
}

/// Browsers agree on the errors for an invalid module, but not on those for running out of room.
fn is_our_fault(error: &JsValue) -> bool {
    error.is_instance_of::<WebAssembly::CompileError>()
        || error.is_instance_of::<WebAssembly::LinkError>()
        || error.is_instance_of::<js_sys::TypeError>()
}
