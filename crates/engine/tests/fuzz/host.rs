//! An engine whose compilers run, although their wasm cannot: each module is validated, and then refused.

use engine::{Engine, Host, ModuleSource, Progress, WasmHost};
use events::{Event, Language, Options};
use std::cell::{Cell, RefCell};
use std::rc::Rc;

/// An interval would go on for ever.
const MOST_TIMERS: usize = 20;

#[derive(Default)]
struct Recorder {
    output: Rc<RefCell<Vec<String>>>,
    clock: Cell<f64>,
    slots: Cell<u32>,
}

pub struct Bench {
    engine: Engine,
    output: Rc<RefCell<Vec<String>>>,
}

impl Bench {
    pub fn new(flags: &[&str]) -> Bench {
        let options = Options { max_heap_size: 64, observed: true, ..Options::from_flags(flags).unwrap() };
        let recorder = Recorder::default();
        Bench { output: recorder.output.clone(), engine: Engine::new(options, Box::new(recorder)) }
    }

    /// Returns the console's lines, and the report of a failure.
    pub fn run(&self, source: &str, is_typescript: bool) -> Vec<String> {
        let language = if is_typescript { Language::TypeScript } else { Language::JavaScript };
        let mut progress = self.engine.run("case", source, language);
        for _ in 0..MOST_TIMERS {
            if let Progress::Waiting { .. } = progress {
                progress = self.engine.resume();
            }
        }
        self.output.take()
    }
}

impl Host for Recorder {
    fn emit(&self, event: Event) {
        let line = event.to_string();
        if matches!(event, Event::Console { .. } | Event::Failed(_)) {
            self.output.borrow_mut().push(line);
        }
    }

    fn poll(&self) {}

    fn wall_clock(&self) -> f64 {
        1.8e12 + self.monotonic_clock()
    }

    fn monotonic_clock(&self) -> f64 {
        self.clock.replace(self.clock.get() + 50.0)
    }

    fn time_zone_offset(&self, _: f64) -> f64 {
        8.0 * 3600e3
    }

    fn time_zone_name(&self, _: f64) -> String {
        "China Standard Time".into()
    }

    fn random_seed(&self) -> u64 {
        1
    }

    fn load_module(&self, _: &str, _: &str) -> Result<ModuleSource, String> {
        Err("there are no files".into())
    }

    fn wasm(&self) -> Option<&dyn WasmHost> {
        Some(self)
    }
}

impl WasmHost for Recorder {
    fn grow_table(&self, count: u32) -> u32 {
        1 + self.slots.replace(self.slots.get() + count)
    }

    fn instantiate(&self, module: &[u8], _: &[u32], _: &[u32]) -> bool {
        wasmparser::validate(module).map(drop).expect("generated wasm is valid");
        false
    }

    fn call_on_new_stack(&self, _: u32, _: u32, _: &Cell<bool>) {}

    fn clear_slot(&self, _: u32) {}

    fn disassemble(&self, _: &[u8]) -> String {
        String::new()
    }
}
