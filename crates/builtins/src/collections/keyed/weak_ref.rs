//! `WeakRef` and `FinalizationRegistry`. <https://tc39.es/ecma262/#sec-managing-memory>

use super::weak_collection::can_be_held_weakly;
use super::{tagged_class, this_record};
use crate::install::require_new;
use runtime::{Args, Builtin, Class, Job, Record, Result, Trace, Tracer, Value, ValueExt, Vm, is_marked};
use rustc_hash::FxHashMap;
use std::collections::{BTreeMap, VecDeque};

pub struct WeakRef {
    /// `undefined` once it has been collected.
    pub target: Value,
}

impl Trace for WeakRef {
    fn trace(&self, _: &mut Tracer) {}

    fn holds_weakly(&self) -> bool {
        true
    }

    fn sweep(&mut self, _: &Vm) {
        if self.target.is_cell() && !is_marked(self.target.address()) {
            self.target = Value::UNDEFINED;
        }
    }
}

/// One call of `register`.
struct Registration {
    /// Held weakly, and `undefined` once it has been collected.
    target: Value,
    held: Value,
}

const REGISTRATION_SIZE: usize = 64;

#[derive(Default)]
struct Registry {
    /// This record itself, for the job that calls the callback.
    itself: Value,
    callback: Value,
    /// By serial number, so that the callback is called in the same order on every run.
    registrations: BTreeMap<u64, Registration>,
    last_serial: u64,
    /// The tokens are held weakly.
    serials_by_token: FxHashMap<Value, Vec<u64>>,
    /// The registrations whose targets are gone, and which wait for the callback.
    due: VecDeque<u64>,
}

impl Trace for Registry {
    fn trace(&self, tracer: &mut Tracer) {
        self.callback.trace(tracer);
        self.registrations.values().for_each(|registration| registration.held.trace(tracer));
        tracer.count_work(self.external_size());
    }

    fn holds_weakly(&self) -> bool {
        true
    }

    fn sweep(&mut self, vm: &Vm) {
        let was_idle = self.due.is_empty();
        for (&serial, Registration { target, .. }) in &mut self.registrations {
            if target.is_cell() && !is_marked(target.address()) {
                *target = Value::UNDEFINED;
                self.due.push_back(serial);
            }
        }
        self.serials_by_token.retain(|token, serials| {
            serials.retain(|serial| self.registrations.contains_key(serial));
            !serials.is_empty() && is_marked(token.address())
        });
        if was_idle && !self.due.is_empty() {
            vm.set_timer(0.0, Job { run: clean_up, values: [self.itself; 3] });
        }
    }

    fn external_size(&self) -> usize {
        self.registrations.len() * REGISTRATION_SIZE
    }
}

static WEAK_REF: Builtin = Builtin::constructor("WeakRef", 1, construct_weak_ref);
static WEAK_REF_METHODS: &[Builtin] = &[Builtin::function("WeakRef.prototype.deref", 0, deref)];
static REGISTRY: Builtin = Builtin::constructor("FinalizationRegistry", 1, construct_registry);
static REGISTRY_METHODS: &[Builtin] = &[
    Builtin::function("FinalizationRegistry.prototype.register", 2, register),
    Builtin::function("FinalizationRegistry.prototype.unregister", 1, unregister),
];

pub fn install(vm: &Vm) {
    tagged_class(vm, Class::WeakRef, &WEAK_REF, &[], WEAK_REF_METHODS);
    tagged_class(vm, Class::FinalizationRegistry, &REGISTRY, &[], REGISTRY_METHODS);
}

fn construct_weak_ref(vm: &Vm, args: &Args) -> Result {
    let (new_target, target) = (require_new(vm, args)?, args[0]);
    if !can_be_held_weakly(target) {
        return Err(vm.type_error("WeakRef: invalid target"));
    }
    vm.keep_during_job(target);
    Ok(vm.new_data_object(vm.shape_for(new_target, Class::WeakRef)?, WeakRef { target }).into())
}

fn deref(vm: &Vm, args: &Args) -> Result {
    let target = this_record::<WeakRef>(vm, args)?.read().target;
    vm.keep_during_job(target);
    Ok(target)
}

fn construct_registry(vm: &Vm, args: &Args) -> Result {
    let new_target = require_new(vm, args)?;
    if !args[0].is_callable() {
        return Err(vm.type_error("FinalizationRegistry: cleanup must be callable"));
    }
    let registry = vm.new_record(Registry { callback: args[0], ..Registry::default() });
    registry.write().itself = registry.into();
    Ok(vm.new_object_with_hidden_value(vm.shape_for(new_target, Class::FinalizationRegistry)?, registry.into()).into())
}

fn require_token(vm: &Vm, token: Value) -> Result {
    let complaint = || vm.type_error(format!("Invalid unregisterToken ('{}')", vm.show(token)));
    can_be_held_weakly(token).then_some(token).ok_or_else(complaint)
}

fn register(vm: &Vm, args: &Args) -> Result {
    let (registry, target, held) = (this_record::<Registry>(vm, args)?, args[0], args[1]);
    if !can_be_held_weakly(target) {
        return Err(vm.type_error("FinalizationRegistry.prototype.register: invalid target"));
    } else if target == held {
        return Err(vm.type_error("FinalizationRegistry.prototype.register: target and holdings must not be same"));
    }
    let token = (!args[2].is_undefined()).then(|| require_token(vm, args[2])).transpose()?;
    let registry = &mut *registry.write();
    registry.last_serial += 1;
    registry.registrations.insert(registry.last_serial, Registration { target, held });
    if let Some(token) = token {
        registry.serials_by_token.entry(token).or_default().push(registry.last_serial);
    }
    vm.add_pressure(REGISTRATION_SIZE);
    Ok(Value::UNDEFINED)
}

fn unregister(vm: &Vm, args: &Args) -> Result {
    let (registry, token) = (this_record::<Registry>(vm, args)?, require_token(vm, args[0])?);
    let mut registry = registry.write();
    let serials = registry.serials_by_token.remove(&token).unwrap_or_default();
    Ok((serials.iter().filter_map(|serial| registry.registrations.remove(serial)).count() != 0).into())
}

fn clean_up(vm: &Vm, [registry, ..]: [Value; 3]) -> Result<()> {
    let (registry, scope) = (Record::<Registry>::at(registry.address()), vm.scope());
    loop {
        scope.clear();
        let Some(serial) = registry.write().due.pop_front() else { return Ok(()) };
        let Some(Registration { held, .. }) = registry.write().registrations.remove(&serial) else { continue };
        let callback = registry.read().callback;
        vm.call(callback, Value::UNDEFINED, &[vm.root(held)])?;
    }
}
