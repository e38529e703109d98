//! One JavaScript world: its heap, its stacks and its tables.

use crate::dependencies::Dependencies;
use crate::*;
use events::Options;
use heap::Heap;
use rustc_hash::FxHashMap;
use std::any::TypeId;
use std::cell::{Cell, OnceCell, RefCell};

/// Generated code changes the heap and the stack pointer by address, so the `Vm` is only ever shared, never `&mut`.
pub struct Vm {
    pub stack: Stack,
    pub options: Options,
    pub host: Box<dyn Host>,
    pub names: Names,
    pub symbols: Symbols,
    /// The strings of one Latin-1 character.
    pub characters: [JsString; 256],
    pub shared_cache: SharedCache,
    pub(crate) hooks: Hooks,
    pub(crate) roots: Roots,
    pub(crate) exception: RefCell<Option<Exception>>,
    pub(crate) atoms: Atoms,
    pub(crate) shapes: Shapes,
    pub(crate) dependencies: Dependencies,
    pub(crate) jobs: Jobs,
    pub(crate) destructors: Destructors,
    pub(crate) globals: Globals,
    pub(crate) number_strings: NumberStrings,
    /// By the address of their source.
    pub(crate) hosted_scripts: RefCell<FxHashMap<u32, Gc<Script>>>,
    pub(crate) last_function_id: Cell<u32>,
    profiler: Option<Box<Profiler>>,
    realm: OnceCell<Realm>,
    states: RefCell<FxHashMap<TypeId, Value>>,
    jit: OnceCell<Box<dyn Jit>>,
    /// Last, so that it is dropped last.
    pub heap: Box<Heap>,
}

impl Vm {
    /// A world with its prototypes but no built-in functions yet. `jit` is given the `Vm`, whose address is final.
    pub fn new(
        options: Options,
        host: Box<dyn Host>,
        hooks: Hooks,
        jit: impl FnOnce(&Vm) -> Option<Box<dyn Jit>>,
    ) -> Box<Vm> {
        let (heap, atoms) = (Heap::new(options.gc_interval), Atoms::default());
        let character = |code| atoms.intern(&heap, Chars::Latin1(&[code as u8])).to_string_unchecked();
        let vm = Box::new(Vm {
            stack: Stack::new(&heap),
            profiler: options.profile.then(Box::default),
            options,
            host,
            names: Names::new(&heap, &atoms),
            symbols: Symbols::new(&heap, &atoms),
            characters: std::array::from_fn(character),
            shared_cache: SharedCache::default(),
            hooks,
            roots: Roots::default(),
            exception: RefCell::default(),
            atoms,
            shapes: Shapes::default(),
            dependencies: Dependencies::default(),
            jobs: Jobs::default(),
            destructors: Destructors::default(),
            globals: Globals::default(),
            number_strings: NumberStrings::default(),
            hosted_scripts: RefCell::default(),
            last_function_id: Cell::new(0),
            realm: OnceCell::new(),
            states: RefCell::default(),
            jit: OnceCell::new(),
            heap,
        });
        vm.heap.shared.stack_limit.set(vm.stack.soft_limit().0);
        let scope = vm.scope();
        vm.realm.get_or_init(|| Realm::new(&vm));
        jit(&vm).map(|jit| vm.jit.set(jit));
        drop(scope);
        vm
    }

    #[inline(always)]
    pub fn realm(&self) -> &Realm {
        self.realm.get().expect("the realm is made first")
    }

    /// Nothing if every function stays in the interpreter.
    #[inline]
    pub fn jit(&self) -> Option<&dyn Jit> {
        self.jit.get().map(|jit| &**jit)
    }

    /// Nothing without `--profile`.
    #[inline(always)]
    pub fn profiler(&self) -> Option<&Profiler> {
        self.profiler.as_deref()
    }

    /// The one record of this type in this world, where a part of the standard library keeps its state.
    pub fn state<T: Trace + Default>(&self) -> Record<T> {
        let known = self.states.borrow().get(&TypeId::of::<T>()).copied();
        known.map(|state| Gc::at(state.address())).unwrap_or_else(|| {
            let state = Gc::new(self, RefCell::new(T::default()));
            self.states.borrow_mut().insert(TypeId::of::<T>(), state.into());
            state
        })
    }

    pub(crate) fn trace_roots(&self, tracer: &mut Tracer) {
        // These hold only tenured cells, which a minor collection would pass over anyway.
        if tracer.scope() == Scope::Full {
            let tenured: [&dyn Trace; 5] =
                [&self.names, &self.symbols, &self.characters, &self.globals, &self.hosted_scripts];
            tenured.into_iter().for_each(|table| table.trace(tracer));
            self.profiler().inspect(|profiler| profiler.trace(tracer));
        }
        let tables: [&dyn Trace; 4] = [&self.roots, &self.exception, &self.jobs, &self.realm];
        tables.into_iter().for_each(|table| table.trace(tracer));
        self.states.borrow().values().for_each(|state| state.trace(tracer));
        self.dependencies.protected.borrow().iter().for_each(|&(object, name, _)| (object, name).trace(tracer));
        self.number_strings.clear();
        self.trace_stacks(tracer);
        self.jit().inspect(|jit| jit.trace_roots(tracer));
    }
}

impl Drop for Vm {
    fn drop(&mut self) {
        self.destructors.run(true, |_| false);
    }
}
