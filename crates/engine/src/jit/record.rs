//! Sending each compilation's snapshot to whoever asked with `--record-compiles`.

use contract::Linkage;
use events::Event;
use runtime::{Info, Vm};
use rustc_hash::FxHashSet;
use snapshot::{Function, Recorder, Snapshot, Subject};
use std::cell::{Cell, RefCell};

/// Recording ends once a run's snapshots take this many bytes, which the page has to hold.
const MOST_BYTES: usize = 16 << 20;

#[derive(Default)]
pub struct Recordings {
    bytes: Cell<usize>,
    /// The ids of the functions whose bytecode has been sent.
    sent: RefCell<FxHashSet<u32>>,
}

impl Recordings {
    pub fn is_on(&self, vm: &Vm) -> bool {
        vm.options.record_compiles && self.bytes.get() < MOST_BYTES
    }

    pub fn send(&self, vm: &Vm, recorder: Recorder, subject: Subject, linkage: Linkage, wasm: &[u8]) {
        let (answers, mut sent) = (recorder.finish(|info| Info::at(info).id), self.sent.borrow_mut());
        let describe = |info: Info| {
            let source = (!info.script.is_builtin()).then(|| (info.script.name.clone(), info.index()));
            Some(Function { id: info.id, name: info.debug_name(), source, bytecode: info.code()?.bytecode.clone() })
        };
        let unsent = answers.functions.iter().filter(|&&(_, id)| sent.insert(id));
        let new_functions = unsent.filter_map(|&(info, _)| describe(Info::at(info))).collect();
        let snapshot = Snapshot { subject, linkage, answers, new_functions, digest: snapshot::digest(wasm) }.encode();
        self.bytes.update(|bytes| bytes + snapshot.len());
        vm.host.emit(Event::CompileRecorded { snapshot });
    }
}
