//! The whole engine behind one small API: source goes in, and events come out through a [`Host`].

mod failure;
mod jit;

use events::{Language, Options};
use frontend::{Goal, ParseOptions};
use runtime::{Address, Result, Script, Value, Vm};

pub use frontend::was_descending;
pub use runtime::{Host, ModuleSource, WasmHost};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Progress {
    Finished,
    /// An `Event::Failed` has said why.
    Failed,
    /// A timer is pending. Wait this long, and call [`Engine::resume`].
    Waiting {
        milliseconds: f64,
    },
}

pub struct Engine {
    vm: Box<Vm>,
}

impl Engine {
    pub fn new(options: Options, host: Box<dyn Host>) -> Engine {
        let vm = Vm::new(options, host, jit::HOOKS, jit::Compiler::for_vm);
        jit::install_natives(&vm);
        builtins::install_all(&vm);
        Engine { vm }
    }

    /// Runs a script or module, and the promise jobs that follow from it. Later runs see the globals of earlier ones.
    pub fn run(&self, file_name: &str, source: &str, language: Language) -> Progress {
        let vm = &*self.vm;
        let goal = match file_name.rsplit_once('.') {
            Some((_, "mjs" | "mts")) => Goal::Module,
            Some((_, "cjs" | "cts")) => Goal::Script,
            _ => Goal::Detect,
        };
        let (typescript, allow_natives) = (language == Language::TypeScript, vm.options.allow_natives_syntax);
        let parsed =
            match vm.with_new_stack(|| frontend::parse(source, ParseOptions { typescript, goal, allow_natives })) {
                Ok(parsed) => parsed,
                Err(error) => return failure::report_syntax(vm, file_name, source, error),
            };
        self.run_task(|| {
            if parsed.is_module() {
                return builtins::run_module(vm, file_name, parsed);
            }
            let top_level = vm.instantiate(Script::new(vm, file_name, parsed), Address::NULL);
            vm.call(top_level, Value::UNDEFINED, &[]).map(drop)
        })
    }

    /// Runs the next timer.
    pub fn resume(&self) -> Progress {
        self.run_task(|| self.vm.run_next_timer())
    }

    fn run_task(&self, task: impl FnOnce() -> Result<()>) -> Progress {
        let (vm, _scope) = (&*self.vm, self.vm.scope());
        jit::make_current(vm);
        let progress = match task().and_then(|()| vm.run_microtasks()) {
            Ok(()) => {
                vm.next_timer_delay().map_or(Progress::Finished, |milliseconds| Progress::Waiting { milliseconds })
            }
            Err(thrown) => {
                vm.abandon_jobs();
                failure::report_exception(vm, thrown)
            }
        };
        match (vm.profiler(), progress) {
            (Some(profiler), Progress::Waiting { milliseconds }) => profiler.wait(vm, milliseconds),
            (Some(profiler), _) => profiler.report(vm, true),
            (None, _) => {}
        }
        progress
    }
}
