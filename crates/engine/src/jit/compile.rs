//! Running the optimizer, and putting its code to work.

use super::oracle::{self, LiveHeap};
use super::{Compiler, adapters, address_of, helpers};
use contract::{Code, Linkage, Oracle, Place};
use events::{CodeRef, Event};
use layout::cell::record::PAYLOAD;
use optimizer::{Entry, Request};
use runtime::{Address, Closure, FunctionInfo, Gc, Info, Object, Tiering, Trace, Tracer, Vm, WasmHost};
use snapshot::{Recorder, Subject};
use std::cell::{Cell, OnceCell};
use std::mem::offset_of;

/// Growing the table is slow, and on some hosts each module pays for the table's whole size.
const SLOTS_AT_ONCE: u32 = 128;
/// Few, since the loop may be an outer one whose every turn is long.
const FIRST_TURNS: u32 = 8;

/// One function's optimized code, for one entry.
pub struct Installed {
    pub id: u32,
    pub info: Info,
    pub entry: Entry,
    /// Its index in the table.
    pub slot: u32,
    pub first_site: u32,
    /// The code reads this after each call.
    pub invalidated: Cell<bool>,
    /// For a loop: how many turns the next entry gets.
    pub turns: Cell<u32>,
    /// The code, and for each exit the fingerprint of the feedback that its guard was made from.
    compiled: OnceCell<(Code, Vec<u64>)>,
}

impl Installed {
    pub fn code(&self) -> &Code {
        &self.compiled.get().expect("the code has been compiled").0
    }

    pub fn fingerprint(&self, exit: u32) -> u64 {
        self.compiled.get().map_or(0, |compiled| compiled.1[exit as usize])
    }

    /// The log leaves out the engine's own functions.
    pub fn is_reported(&self) -> bool {
        !self.info.script.is_builtin()
    }

    pub fn describe(&self) -> CodeRef {
        let osr_offset = match self.entry {
            Entry::Call => None,
            Entry::Loop(offset) | Entry::Resume(offset) => Some(offset.0),
        };
        CodeRef { id: self.id, function: self.info.describe(), osr_offset }
    }
}

impl Trace for Installed {
    fn trace(&self, tracer: &mut Tracer) {
        self.info.trace(tracer);
        let Some((code, _)) = self.compiled.get() else { return };
        code.references.iter().for_each(|&cell| tracer.mark(cell));
        code.assumptions.iter().filter_map(|assumption| assumption.cell()).for_each(|cell| tracer.mark(cell));
    }

    fn external_size(&self) -> usize {
        self.compiled.get().map_or(0, |(code, _)| 4096 + 256 * (code.sites.len() + code.exits.len()))
    }
}

fn subject(code: u32, Request { function, closure, entry, options, name, .. }: Request) -> Subject {
    let midway = match entry {
        Entry::Call => None,
        Entry::Loop(offset) => Some((offset, true)),
        Entry::Resume(offset) => Some((offset, false)),
    };
    Subject::Optimized { code, function, closure, midway, name: name.into(), flags: options.to_flags() }
}

/// A place in the user's own code: for an inlined built-in, its call.
fn locate(code: &Code, place: Place) -> String {
    let position = code.calls_at(place).find_map(|(activation, offset)| Info::at(activation.function).position(offset));
    position.map_or_else(|| format!("@{}", place.offset.0), |position| format!("<{}>", position.location()))
}

impl Compiler {
    /// Nothing if the host has no room for more code.
    pub(super) fn compile(&self, vm: &Vm, closure: Closure, entry: Entry) -> Option<Gc<Installed>> {
        let (wasm, info, _scope) = (vm.host.wasm()?, closure.info(), vm.scope());
        let installed = Installed {
            id: self.next_id.replace(self.next_id.get() + 1),
            info,
            entry,
            slot: self.take_slot(wasm),
            first_site: self.next_site.get(),
            invalidated: Cell::new(false),
            turns: Cell::new(FIRST_TURNS),
            compiled: OnceCell::new(),
        };
        let installed = Gc::tenured(vm, installed);
        let report = |event: &dyn Fn(CodeRef) -> Event| {
            installed.is_reported().then(|| vm.host.emit(event(installed.describe())))
        };
        report(&|code| Event::CompileStarted { code });

        let name = format!("{}{}", info.debug_name(), if entry == Entry::Call { "" } else { " (entered midway)" });
        let closure = (info.closure_count.get() < 2).then(|| closure.address());
        let (options, linkage) = (&vm.options, self.linkage(vm, installed));
        let request = Request { function: info.address(), closure, entry, options, linkage, name: &name };
        let (heap, started) = (LiveHeap(vm), vm.host.monotonic_clock());
        let recorder = (self.recordings.is_on(vm) && installed.is_reported()).then(|| Recorder::new(&heap));
        let oracle: &dyn Oracle = recorder.as_ref().map_or(&heap, |recorder| recorder);
        let mut built = None;
        let mut code = if options.print_ir {
            let optimizer::Inspection { stages, code, .. } = optimizer::inspect(request, oracle);
            for stage in stages.iter().filter(|stage| stage.changed || !stage.remarks.is_empty()) {
                let listing = optimizer::view::print(stage, &|place| locate(&code, place));
                report(&|code| Event::GraphPrinted { code, pass: stage.pass.name().into(), listing: listing.clone() });
            }
            code
        } else {
            optimizer::compile(request, oracle, &mut |_, _| _ = built.get_or_insert_with(|| vm.host.monotonic_clock()))
        };
        let (module, compiled) = (std::mem::take(&mut code.wasm), vm.host.monotonic_clock());
        if options.trace_turbo_inlining {
            for decision in &code.inlining {
                let caller = Info::at(code.activations[decision.place.activation as usize].function);
                let Some(position) = caller.position(decision.place.offset) else { continue };
                let (callee, refusal) = (Info::at(decision.callee).describe(), decision.refusal.map(String::from));
                report(&|code| Event::InliningDecided {
                    code,
                    callee: callee.clone(),
                    location: position.location(),
                    refusal: refusal.clone(),
                });
            }
        }

        let imports: Vec<_> = code.imports.iter().map(|&helper| helpers::table_index(helper)).collect();
        if !wasm.instantiate(&module, &imports, &[installed.slot]) {
            self.free_slots.borrow_mut().push(installed.slot);
            return None;
        }
        vm.profiler().inspect(|profiler| profiler.optimized(vm, info, module.len(), code.deopt_data_size(), started));
        self.install(vm, installed, code);
        let built = built.unwrap_or(started);
        let milliseconds = [built - started, compiled - built, vm.host.monotonic_clock() - compiled];
        if let Some(recorder) = recorder {
            closure.inspect(|&closure| recorder.mention(Object::at(closure).into()));
            self.recordings.send(vm, recorder, subject(installed.id, request), linkage, &module);
        }
        report(&|code| Event::CompileFinished { code, milliseconds });
        if options.print_opt_code {
            report(&|code| Event::CodePrinted { code, wat: wasm.disassemble(&module) });
        }
        Some(installed)
    }

    pub(super) fn take_slot(&self, wasm: &dyn WasmHost) -> u32 {
        let mut free = self.free_slots.borrow_mut();
        free.pop().unwrap_or_else(|| {
            let count = SLOTS_AT_ONCE.max(self.code.borrow().len() as u32);
            let first = wasm.grow_table(count);
            free.extend((first + 1..first + count).rev());
            first
        })
    }

    /// The part that is the same for all code.
    pub(super) fn shared_linkage(&self, vm: &Vm) -> Linkage {
        Linkage {
            vm: address_of(vm),
            shared: address_of(&vm.heap.shared),
            entries_offset: PAYLOAD + (offset_of!(FunctionInfo, tiering) + offset_of!(Tiering, entries)) as u32,
            adapters: adapters::table_indices(),
            exit_buffer: address_of(&self.exit_pointer),
            running_probe: vm.profiler().map_or(Address::NULL, |profiler| address_of(profiler.running_probe())),
            ..Linkage::default()
        }
    }

    fn linkage(&self, vm: &Vm, installed: Gc<Installed>) -> Linkage {
        Linkage {
            invalidated: address_of(&installed.invalidated),
            code: installed.address().0,
            first_site: installed.first_site,
            ..self.shared_linkage(vm)
        }
    }

    fn install(&self, vm: &Vm, installed: Gc<Installed>, code: Code) {
        let mut buffer = self.exit_buffer.borrow_mut();
        if buffer.len() < code.saved_values as usize {
            buffer.resize(code.saved_values as usize, 0);
            self.exit_pointer.set(Address(buffer.as_mut_ptr().expose_provenance() as u32).0);
        }
        self.next_site.update(|next| next + code.sites.len().max(1) as u32);
        self.code.borrow_mut().insert(installed.id, installed);
        self.by_site.borrow_mut().push(installed);
        code.assumptions.iter().for_each(|&assumption| vm.depend(assumption, installed.id));
        if installed.entry == Entry::Call {
            adapters::set_entries(installed.info, code.signature, installed.slot);
        }
        let function = |exit: &contract::Exit| Info::at(code.activations[exit.place.activation as usize].function);
        let fingerprints =
            code.exits.iter().map(|exit| oracle::fingerprint(function(exit), exit.place.offset)).collect();
        installed.compiled.get_or_init(|| (code, fingerprints));
        vm.add_pressure(installed.external_size());
    }
}
