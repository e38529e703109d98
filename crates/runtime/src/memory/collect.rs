//! One garbage collection: the roots, what each kind of cell points at, and the weak tables.

use super::record::{growth_since_counted, kind_at, payload};
use crate::{Accessor, Context, JsString, Object, PropertyCell, Result, Symbol, Trace, Vm};
use events::Event;
use heap::{Scope, Tracer, is_marked};
use layout::{Address, CellKind};

impl Vm {
    /// A safepoint: collects garbage if that is due. It fails only if the program must end.
    #[inline(always)]
    pub fn poll(&self) -> Result<()> {
        if self.is_interrupted() { self.handle_interrupt() } else { Ok(()) }
    }

    #[inline(always)]
    pub fn is_interrupted(&self) -> bool {
        self.heap.shared.stack_limit.get() == layout::Shared::INTERRUPT
    }

    #[cold]
    fn handle_interrupt(&self) -> Result<()> {
        if let Some(scope) = self.heap.due() {
            self.collect(scope);
            if self.heap.size() as u64 > self.heap_limit() && scope == Scope::Minor {
                self.collect(Scope::Full);
            }
        }
        self.heap.shared.stack_limit.set(self.stack.soft_limit().0);
        self.host.poll();
        self.reserve(0)
    }

    fn heap_limit(&self) -> u64 {
        u64::from(self.options.max_heap_size) << 20
    }

    /// Ends the run if one allocation of this size, or with 0 the live data, is past the heap's limit.
    pub fn reserve(&self, bytes: u64) -> Result<()> {
        if (if bytes == 0 { self.heap.size() as u64 } else { bytes }) <= self.heap_limit() {
            return Ok(());
        }
        Err(self.terminate(self.options.out_of_memory()))
    }

    /// Counts memory that a record has gained outside the heap towards the next collection.
    pub fn add_pressure(&self, bytes: usize) {
        self.heap.add_pressure(bytes);
    }

    /// Like a call into JavaScript, this frees whatever is not rooted.
    pub fn collect(&self, mut scope: Scope) {
        let started = (self.options.trace_gc || self.options.profile).then(|| self.host.monotonic_clock());
        let bytes_before = self.heap.size() as u32;
        let (mut tracer, mut weak) = self.mark(if self.heap.is_stressed() { Scope::Minor } else { scope });
        if self.heap.is_stressed() {
            scope = Scope::Full;
            (tracer, weak) = self.heap.verify_barriers(|| self.mark(Scope::Full));
        }

        for record in weak {
            // SAFETY: the record is alive, and no guard or reference is held across a collection.
            unsafe { (*payload(record)).sweep(self) };
        }
        if scope == Scope::Full {
            self.atoms.sweep();
            self.shapes.sweep();
            self.shared_cache.clear();
        }
        self.jit().inspect(|jit| jit.sweep(self, scope));
        self.destructors.run(scope == Scope::Full, is_marked);
        self.heap.finish(tracer);

        if let Some(started) = started {
            let (bytes_after, milliseconds) = (self.heap.size() as u32, self.host.monotonic_clock() - started);
            self.profiler().inspect(|profiler| profiler.collected(scope == Scope::Full, bytes_after, milliseconds));
            let (full, syntax_bytes) = (scope == Scope::Full, self.heap.inert_size() as u32);
            self.host.emit(Event::Collected { full, bytes_before, bytes_after, syntax_bytes, milliseconds });
        }
    }

    /// Returns the records that hold something weakly, too.
    fn mark(&self, scope: Scope) -> (Tracer, Vec<Address>) {
        let (mut tracer, mut weak) = (self.heap.begin(scope), Vec::new());
        self.trace_roots(&mut tracer);
        while let Some(cell) = tracer.next_cell() {
            let tracer = &mut tracer;
            match kind_at(cell) {
                CellKind::String => JsString::at(cell).trace_contents(tracer),
                CellKind::Symbol => Symbol::at(cell).description().trace(tracer),
                CellKind::Bytes | CellKind::Validity => {}
                CellKind::Context => {
                    tracer.mark(Context::at(cell).parent());
                    tracer.mark_values(Context::at(cell).values());
                }
                CellKind::Coroutine => tracer.mark_values(Context::at(cell).values()),
                CellKind::PropertyCell => tracer.mark_value(PropertyCell::at(cell).value()),
                CellKind::Accessor => tracer.mark_values(&[Accessor::at(cell).getter(), Accessor::at(cell).setter()]),
                CellKind::Record => {
                    // SAFETY: a marked record is alive.
                    let record = unsafe { &*payload(cell) };
                    record.trace(tracer);
                    tracer.count_external(growth_since_counted(cell, record.external_size(), scope));
                    if record.holds_weakly() {
                        weak.push(cell);
                    }
                }
                _ => Object::at(cell).trace_contents(tracer),
            }
        }
        (tracer, weak)
    }
}
