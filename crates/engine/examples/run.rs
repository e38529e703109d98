//! Runs files natively, in the interpreter only, for debuggers and profilers: `run [flags] FILE...`

use engine::{Engine, Host, ModuleSource, Progress, WasmHost};
use events::{Event, Language, Options};
use std::path::Path;
use std::process::ExitCode;
use std::time::{Duration, Instant, SystemTime};

struct Terminal {
    options: Options,
    start: Instant,
}

impl Host for Terminal {
    fn emit(&self, event: Event) {
        if event.is_error_output() {
            eprintln!("{event}");
        } else if event.is_logged(&self.options) {
            println!("{event}");
        }
    }

    fn poll(&self) {}

    fn wall_clock(&self) -> f64 {
        SystemTime::UNIX_EPOCH.elapsed().map_or(0.0, |time| time.as_millis() as f64)
    }

    fn monotonic_clock(&self) -> f64 {
        self.start.elapsed().as_secs_f64() * 1e3
    }

    fn time_zone_offset(&self, _: f64) -> f64 {
        0.0
    }

    fn time_zone_name(&self, _: f64) -> String {
        "Coordinated Universal Time".into()
    }

    fn random_seed(&self) -> u64 {
        self.wall_clock() as u64
    }

    fn load_module(&self, referrer: &str, specifier: &str) -> Result<ModuleSource, String> {
        let path = Path::new(referrer).with_file_name(specifier).canonicalize().map_err(|error| error.to_string())?;
        let text = std::fs::read_to_string(&path).map_err(|error| error.to_string())?;
        Ok(ModuleSource { name: path.display().to_string(), text })
    }

    fn wasm(&self) -> Option<&dyn WasmHost> {
        None
    }
}

fn main() -> Result<ExitCode, Box<dyn std::error::Error>> {
    let (flags, files): (Vec<_>, Vec<_>) = std::env::args().skip(1).partition(|argument| argument.starts_with("--"));
    let options = Options::from_flags(&flags)?;
    let engine = Engine::new(options.clone(), Box::new(Terminal { options, start: Instant::now() }));
    for file in files {
        let language = if file.ends_with("ts") { Language::TypeScript } else { Language::JavaScript };
        let name = Path::new(&file).canonicalize()?.display().to_string();
        let mut progress = engine.run(&name, &std::fs::read_to_string(&file)?, language);
        while let Progress::Waiting { milliseconds } = progress {
            std::thread::sleep(Duration::from_secs_f64(milliseconds / 1e3));
            progress = engine.resume();
        }
        if progress == Progress::Failed {
            return Ok(ExitCode::FAILURE);
        }
    }
    Ok(ExitCode::SUCCESS)
}
