//! What JavaScript can call. web/engine/session.ts is the other side.

use crate::ceiling;
use crate::outbox::{Format, Outbox};
use crate::world::{Embedder, World};
use engine::{Engine, Progress};
use events::{Event, FLAGS, Failure, FailureKind, Flag, Language, Options};
use std::cell::{Cell, OnceCell, RefCell};
use std::panic::PanicHookInfo;
use std::rc::Rc;
use wasm_bindgen::prelude::*;

thread_local! {
    /// A panic reaches JavaScript as a bare trap, so its message waits here.
    static PANIC_MESSAGE: Cell<Option<String>> = const { Cell::new(None) };
}

fn note_panic(panic: &PanicHookInfo) {
    // The words of the heap and of oxc's arena, and of a `Vec` that would pass 2 GB.
    if let Some("out of memory" | "capacity overflow" | "Hash table capacity overflow") = panic.payload_as_str() {
        ceiling::note_exhaustion();
    } else {
        PANIC_MESSAGE.set(Some(panic.to_string()));
    }
}

#[wasm_bindgen]
pub struct Session {
    /// Made by the first run, so that a crash while it starts is reported like any other.
    engine: OnceCell<Engine>,
    options: Options,
    format: Format,
    world: World,
}

#[wasm_bindgen]
impl Session {
    #[wasm_bindgen(constructor)]
    pub fn new(
        flags: Vec<String>,
        #[wasm_bindgen(unchecked_param_type = "'text' | 'json' | 'capped'")] format: &str,
        embedder: Embedder,
    ) -> Result<Session, JsError> {
        std::panic::set_hook(Box::new(note_panic));
        let format = match format {
            "json" => Format::Json,
            "capped" => Format::Capped,
            _ => Format::Text,
        };
        let mut options = Options::from_flags(&flags)?;
        let outbox = Rc::new(RefCell::new(Outbox::new(options.clone(), format, embedder.clone())));
        if format == Format::Capped {
            // The page follows the caches whether or not it logs them, and a stranger's link may not raise a limit.
            (options.trace_ic, options.trace_gc, options.observed) = (true, true, true);
            options.max_heap_size = options.max_heap_size.min(Options::default().max_heap_size);
        }
        ceiling::set_for_heap(options.max_heap_size);
        let world = World { embedder, outbox, modules: Rc::default() };
        Ok(Session { engine: OnceCell::new(), options, format, world })
    }

    /// A number is the milliseconds to wait before calling `resume`.
    #[wasm_bindgen(unchecked_return_type = "'finished' | 'failed' | number")]
    pub fn run(&self, name: &str, source: &str, is_typescript: bool) -> JsValue {
        let language = if is_typescript { Language::TypeScript } else { Language::JavaScript };
        self.report(self.engine().run(name, source, language))
    }

    #[wasm_bindgen(unchecked_return_type = "'finished' | 'failed' | number")]
    pub fn resume(&self) -> JsValue {
        self.report(self.engine().resume())
    }

    /// Reports that a call ended in a trap or overflowed the host's stack. Neither unwinds Rust's frames, so the
    /// instance is of no use afterwards.
    #[wasm_bindgen(unchecked_return_type = "'failed' | 'crashed'")]
    pub fn abandon(&self, is_overflow: bool, error: &str) -> String {
        let (kind, text) = if ceiling::is_exhausted() {
            (FailureKind::Limit, self.options.out_of_memory())
        } else if is_overflow && engine::was_descending() {
            (FailureKind::Limit, "RangeError: the source nests too deeply to be compiled".into())
        } else {
            let panic = PANIC_MESSAGE.take().map(|message| message + "\n").unwrap_or_default();
            (FailureKind::Crash, format!("jitscope crashed, which is a bug in jitscope:\n{panic}{error}"))
        };
        let send = |outbox: &mut Outbox<Embedder>| {
            outbox.push(Event::Failed(Failure { kind, text, location: None, source_line: None }));
            outbox.finish();
        };
        match self.world.outbox.try_borrow_mut() {
            Ok(mut outbox) => send(&mut outbox),
            // The trap came while an event was being written.
            Err(_) => send(&mut Outbox::new(self.options.clone(), self.format, self.world.embedder.clone())),
        }
        if kind == FailureKind::Crash { "crashed" } else { "failed" }.into()
    }
}

impl Session {
    fn engine(&self) -> &Engine {
        self.engine.get_or_init(|| Engine::new(self.options.clone(), Box::new(self.world.clone())))
    }

    fn report(&self, progress: Progress) -> JsValue {
        let mut outbox = self.world.outbox.borrow_mut();
        let outcome = match progress {
            Progress::Finished => "finished",
            Progress::Failed => "failed",
            Progress::Waiting { milliseconds } => {
                outbox.flush();
                return milliseconds.into();
            }
        };
        outbox.finish();
        outcome.into()
    }
}

/// The engine's flags as JSON: an array of `[usage, help]`.
#[wasm_bindgen(js_name = describeFlags)]
pub fn describe_flags() -> String {
    let describe = |flag: &Flag| match flag.value(&Options::default()).as_str() {
        "false" | "0" => flag.help.to_owned(),
        "true" => format!("{} (default: on)", flag.help),
        default => format!("{} (default: {default})", flag.help),
    };
    let rows: Vec<_> = FLAGS.iter().map(|flag| (flag.usage(), describe(flag))).collect();
    serde_json::to_string(&rows).expect("flags are plain data")
}
