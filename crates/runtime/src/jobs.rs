//! Work that waits for the running script to end: promise reactions and timers.

use crate::{Object, Result, Vm};
use layout::Value;
use rustc_hash::{FxHashMap, FxHashSet};
use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, VecDeque};

#[derive(Clone, Copy)]
pub struct Job {
    pub run: fn(&Vm, [Value; 3]) -> Result<()>,
    pub values: [Value; 3],
}

crate::impl_trace!(Job { values });

/// Orders timers by when they are due, in microseconds, and then by when they were set.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TimerKey(u64, u64);

#[derive(Default)]
pub(crate) struct Jobs {
    microtasks: RefCell<VecDeque<Job>>,
    /// Each with the reading of the host's clock before which it should not run.
    timers: RefCell<BTreeMap<TimerKey, (Job, f64)>>,
    /// The timers that fire only if the run lasts that long anyway.
    unawaited: RefCell<FxHashSet<TimerKey>>,
    /// When the running timer was due. Delays count from here, so that the order of timers never depends on the clock.
    timer_time: Cell<u64>,
    /// Rejected promises with no handler yet: their reasons, and a number that orders them.
    rejections: RefCell<FxHashMap<Object, (Value, f64)>>,
    last_number: Cell<u64>,
    /// What a `WeakRef` has handed out during this job.
    kept: RefCell<Vec<Value>>,
}

crate::impl_trace!(Jobs { microtasks, timers, rejections, kept });

impl Jobs {
    fn next_number(&self) -> u64 {
        self.last_number.replace(self.last_number.get() + 1)
    }
}

impl Vm {
    pub fn enqueue_microtask(&self, job: Job) {
        self.jobs.microtasks.borrow_mut().push_back(job);
    }

    pub fn set_timer(&self, delay_milliseconds: f64, job: Job) -> TimerKey {
        let due = self.jobs.timer_time.get() + (delay_milliseconds * 1e3).round() as u64;
        let key = TimerKey(due, self.jobs.next_number());
        self.jobs.timers.borrow_mut().insert(key, (job, self.host.monotonic_clock() + delay_milliseconds));
        key
    }

    pub fn cancel_timer(&self, key: TimerKey) {
        self.jobs.timers.borrow_mut().remove(&key);
        self.await_timer(key, true);
    }

    /// Whether a pending timer keeps the run from ending, as a new one does.
    pub fn await_timer(&self, key: TimerKey, is_awaited: bool) {
        let mut unawaited = self.jobs.unawaited.borrow_mut();
        _ = if is_awaited { unawaited.remove(&key) } else { unawaited.insert(key) };
    }

    /// Notes that a promise was rejected with no handler, or with no reason that it has gained one.
    pub fn track_rejection(&self, promise: Object, reason: Option<Value>) {
        let mut rejections = self.jobs.rejections.borrow_mut();
        match reason {
            Some(reason) => rejections.insert(promise, (reason, self.jobs.next_number() as f64)),
            None => rejections.remove(&promise),
        };
    }

    pub fn keep_during_job(&self, value: Value) {
        let mut kept = self.jobs.kept.borrow_mut();
        if kept.last() != Some(&value) {
            kept.push(value);
        }
    }

    fn run_job(&self, job: Job) -> Result<()> {
        let _scope = self.scope();
        self.root_all(&job.values);
        self.poll()?;
        (job.run)(self, job.values)
    }

    /// Empties the queue. Then, as in Node, it throws the reason of the first rejection that is still unhandled.
    pub fn run_microtasks(&self) -> Result<()> {
        let next = || self.jobs.microtasks.borrow_mut().pop_front();
        std::iter::from_fn(next).try_for_each(|job| self.run_job(job))?;
        self.jobs.kept.take();
        let first = self.jobs.rejections.take().into_values().min_by(|a, b| a.1.total_cmp(&b.1));
        first.filter(|_| self.options.fatal_rejections).map_or(Ok(()), |(reason, _)| Err(self.throw(reason)))
    }

    /// How many milliseconds from now the next timer is due.
    pub fn next_timer_delay(&self) -> Option<f64> {
        let timers = self.jobs.timers.borrow();
        let next = timers.first_key_value().filter(|_| timers.len() > self.jobs.unawaited.borrow().len());
        next.map(|(_, (_, deadline))| (deadline - self.host.monotonic_clock()).max(0.0))
    }

    pub fn run_next_timer(&self) -> Result<()> {
        let Some((key, (job, _))) = self.jobs.timers.borrow_mut().pop_first() else { return Ok(()) };
        self.jobs.timer_time.set(key.0);
        self.await_timer(key, true);
        self.run_job(job)
    }

    /// Drops all waiting work, after a failure.
    pub fn abandon_jobs(&self) {
        self.jobs.microtasks.take();
        self.jobs.timers.take();
        self.jobs.unawaited.take();
        self.jobs.rejections.take();
    }
}
