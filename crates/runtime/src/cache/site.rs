//! The plans that one site holds, how its state moves on, and the table that megamorphic sites share.

use crate::{Gc, Name, Record, Shape, Trace, Validity, Vm};
use contract::{Action, Plan, PropertyFeedback, Seen, SharedCacheEntry};
use events::{CacheState, Event};
use heap::Tracer;
use layout::Address;
use smallvec::SmallVec;
use std::cell::{Cell, RefCell};

/// A `Property` slot of a feedback vector. Everything that it points at is tenured, so it needs no barrier.
#[repr(transparent)]
pub struct PropertyCache(Cell<PropertyFeedback>);

struct MorePlans(SmallVec<Plan, 3>);

impl Trace for MorePlans {
    fn trace(&self, tracer: &mut Tracer) {
        self.0.iter().for_each(|plan| trace_plan(plan, tracer));
    }
}

fn trace_plan(plan: &Plan, tracer: &mut Tracer) {
    [plan.shape, plan.validity, plan.target].into_iter().for_each(|cell| tracer.mark(cell));
}

/// Whether the plan's second guard passes.
#[inline(always)]
pub(super) fn is_valid(plan: &Plan) -> bool {
    plan.validity.is_null() || Validity::at(plan.validity).holds()
}

impl PropertyCache {
    #[inline(always)]
    pub fn feedback(&self) -> PropertyFeedback {
        self.0.get()
    }

    pub fn update(&self, change: impl FnOnce(&mut PropertyFeedback)) {
        let mut feedback = self.0.get();
        change(&mut feedback);
        self.0.set(feedback);
    }

    #[inline(always)]
    pub fn note(&self, seen: Seen) {
        // SAFETY: nothing else refers to the slot during this one store.
        unsafe { (*self.0.as_ptr()).seen |= seen };
    }

    #[inline(always)]
    fn more(&self) -> Option<Record<MorePlans>> {
        let more = self.feedback().more;
        (!more.is_null()).then(|| Gc::at(more))
    }

    pub fn plans(&self) -> SmallVec<Plan, 4> {
        let mut plans: SmallVec<_, _> =
            Some(self.feedback().first).filter(|plan| !plan.shape.is_null()).into_iter().collect();
        self.more().inspect(|more| plans.extend(&more.read().0));
        plans
    }

    #[inline(always)]
    pub fn find(&self, shape: Shape) -> Option<Plan> {
        let first = self.feedback().first;
        if first.shape == shape.address() {
            return Some(first);
        }
        self.more()?.read().0.iter().find(|plan| plan.shape == shape.address()).copied()
    }

    #[inline(always)]
    pub fn is_megamorphic(&self) -> bool {
        self.feedback().state == CacheState::Megamorphic
    }

    /// Whether an indexed access to an object of this shape would teach a keyed site nothing.
    #[inline(always)]
    pub fn knows_elements_of(&self, shape: Shape) -> bool {
        let PropertyFeedback { first, name, seen, .. } = self.feedback();
        (name.is_null() && (first.shape == shape.address() || self.find(shape).is_some()))
            || (self.is_megamorphic() && seen.contains(Seen::INDEX))
    }

    pub(crate) fn trace(&self, tracer: &mut Tracer) {
        let feedback = self.feedback();
        trace_plan(&feedback.first, tracer);
        tracer.mark(feedback.name);
        tracer.mark(feedback.more);
    }
}

/// What the log says about a change.
#[derive(Clone, Copy)]
pub(super) struct Label {
    /// V8's name for the kind of site.
    pub cache: &'static str,
    pub name: Option<Name>,
}

impl Vm {
    /// Adds a plan, in place of any for the same shape and of those that can no longer be used.
    #[inline(never)]
    pub(super) fn record(&self, cache: &PropertyCache, plan: Plan, label: Label) {
        if cache.is_megamorphic() || cache.find(Gc::at(plan.shape)) == Some(plan) {
            return;
        }
        let mut plans = cache.plans();
        plans.retain(|old| old.shape != plan.shape && !Shape::at(old.shape).is_deprecated());
        plans.push(plan);
        if plans.len() > self.options.max_valid_polymorphic_map_count.max(1).into() {
            return self.go_megamorphic(cache, plan, label);
        }
        let more = (plans.len() > 1).then(|| Gc::tenured(self, RefCell::new(MorePlans(plans[1..].into()))));
        let from = cache.feedback().state;
        cache.update(|feedback| {
            feedback.first = plans[0];
            feedback.more = more.map_or(Address::NULL, Gc::address);
            feedback.state = if more.is_some() { CacheState::Polymorphic } else { CacheState::Monomorphic };
        });
        self.report_change(cache, from, plan, label);
    }

    pub(super) fn go_megamorphic(&self, cache: &PropertyCache, cause: Plan, label: Label) {
        let from = cache.feedback().state;
        if from != CacheState::Megamorphic {
            cache.update(|feedback| {
                (feedback.first, feedback.more, feedback.name) = Default::default();
                feedback.state = CacheState::Megamorphic;
            });
            self.report_change(cache, from, cause, label);
        }
    }

    /// Notes the name, or with none an index, that a keyed site is given. A second kind of key ends its plans.
    #[inline]
    pub(super) fn note_key(&self, cache: &PropertyCache, shape: Shape, label: Label) {
        let name = label.name.map_or(Address::NULL, Name::address);
        cache.note(if name.is_null() { Seen::INDEX } else { Seen::NAME });
        match cache.feedback().state {
            CacheState::Uninitialized => cache.update(|feedback| feedback.name = name),
            CacheState::Megamorphic => {}
            _ if cache.feedback().name == name => {}
            _ => self.go_megamorphic(cache, Plan { shape: shape.address(), ..Plan::default() }, label),
        }
    }

    /// Notes an indexed access to a value of this shape.
    #[inline]
    pub(super) fn note_element(&self, cache: &PropertyCache, shape: Shape, kind: &'static str) {
        if !cache.knows_elements_of(shape) {
            let (label, root) = (Label { cache: kind, name: None }, shape.root());
            let is_unusual = root.kind.is_exotic() || root.kind == layout::CellKind::StringWrapper;
            let is_stored = root.primitive.map_or(!is_unusual, |primitive| primitive == bytecode::TypeName::String);
            let action = if is_stored { Action::Element } else { Action::Generic };
            self.count_miss(Some(cache));
            self.note_key(cache, shape, label);
            self.record(cache, Plan { shape: shape.address(), action, ..Plan::default() }, label);
        }
    }

    /// The runtime's own lookups have no site, and do not count.
    #[inline]
    pub(super) fn count_miss(&self, cache: Option<&PropertyCache>) {
        cache.and(self.profiler()).inspect(|profiler| profiler.count(|totals| totals.cache_misses += 1));
    }

    fn report_change(&self, cache: &PropertyCache, from: CacheState, plan: Plan, label: Label) {
        let Some((info, offset)) = self.options.trace_ic.then(|| self.current_site()).flatten() else { return };
        let Some(position) = info.position(offset) else { return };
        self.host.emit(Event::CacheChanged {
            cache: label.cache.into(),
            function: info.describe(),
            location: position.location(),
            key: label.name.map_or("[index]".into(), |name| name.to_string()),
            from,
            to: cache.feedback().state,
            shape: Shape::at(plan.shape).describe(self),
            handler: handler_name(plan.action).into(),
        });
    }
}

/// How a site serves a shape, as events say it.
pub(crate) fn handler_name(action: Action) -> &'static str {
    match action {
        Action::Generic => "slow",
        Action::InlineField | Action::OutOfLineField => "field",
        Action::AddInlineField | Action::AddOutOfLineField => "transition",
        Action::PrototypeCell => "prototype",
        Action::OwnCell => "cell",
        Action::Accessor | Action::OwnAccessor => "accessor",
        Action::Missing => "missing",
        Action::ArrayLength | Action::StringLength | Action::TypedArrayLength => "length",
        Action::Dictionary => "dictionary",
        Action::Element | Action::PlainArray => "element",
    }
}

/// Plans by shape and name, each overwriting whatever it collides with. A full collection empties it.
pub struct SharedCache {
    pub loads: Box<SharedTable>,
    pub stores: Box<SharedTable>,
}

#[repr(transparent)]
pub struct SharedTable([Cell<SharedCacheEntry>; SharedCacheEntry::COUNT as usize]);

impl Default for SharedCache {
    fn default() -> SharedCache {
        // SAFETY: an entry of zeros is an empty one.
        unsafe { SharedCache { loads: Box::new_zeroed().assume_init(), stores: Box::new_zeroed().assume_init() } }
    }
}

impl SharedCache {
    pub(crate) fn clear(&self) {
        self.loads.0.iter().chain(&self.stores.0).for_each(|entry| entry.set(SharedCacheEntry::default()));
    }
}

impl SharedTable {
    #[inline(always)]
    pub fn find(&self, shape: Shape, name: Name) -> Option<Plan> {
        let entry = self.0[SharedCacheEntry::index(shape.address(), name.address())].get();
        (entry.plan.shape == shape.address() && entry.name == name.address()).then_some(entry.plan)
    }

    pub(super) fn add(&self, plan: Plan, name: Name) {
        self.0[SharedCacheEntry::index(plan.shape, name.address())]
            .set(SharedCacheEntry { plan, name: name.address() });
    }
}
