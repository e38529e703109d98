//! Timing calls into the runtime with a coarse clock.
//!
//! A call of 5 µs sees a 100 µs clock tick one time in twenty, so the sum over many calls is right even though each
//! reading is wrong. What that sum may owe to chance is taken off, so that an estimate errs on the low side.

use crate::Vm;

/// A site's first calls are all timed, but kept apart: they also load and compile the engine's own code. In
/// milliseconds, that may take this long.
const FIRST_CALLS: u64 = 200;
const LONGEST_START: f64 = 100.0;
/// Later calls are all timed if they take more than this on average. A sample of them would see too few ticks.
const LONG: f64 = 0.000_1;
/// Otherwise one in this many is. A prime keeps out of step with the program's own periods.
const GAP: u64 = 17;
/// A call that takes this many times the average was interrupted, or did some work that the others do not share.
const OUTLIER: f64 = 100.0;

/// All in milliseconds.
#[derive(Default)]
pub struct Timing {
    calls: u64,
    first_sum: f64,
    first_longest: f64,
    sum: f64,
    variance: f64,
}

#[derive(Default)]
pub struct Stopwatch {
    /// What reading the clock takes, and its smallest step.
    overhead: f64,
    resolution: f64,
    open: Option<Interval>,
}

struct Interval {
    site: usize,
    depth: u32,
    /// When it began, and how many calls it stands for.
    sample: Option<(f64, f64)>,
}

impl Stopwatch {
    pub fn calibrate(&mut self, vm: &Vm) {
        (self.overhead, self.resolution) = (f64::MAX, f64::MAX);
        for _ in 0..4 {
            let (mut readings, start) = (0u32, vm.host.monotonic_clock());
            let mut last = start;
            while last - start < 1.0 {
                let now = vm.host.monotonic_clock();
                self.resolution = if now > last { self.resolution.min(now - last) } else { self.resolution };
                (readings, last) = (readings + 1, now);
            }
            self.overhead = self.overhead.min((last - start) / f64::from(readings));
        }
    }

    pub fn begin(&mut self, vm: &Vm, site: usize, timing: &mut Timing) {
        if let Some(open) = self.open.as_mut().filter(|open| open.site == site) {
            return open.depth += 1;
        }
        timing.calls += 1;
        let is_always = timing.calls <= FIRST_CALLS || timing.average() > LONG;
        let weight = if is_always { Some(1.0) } else { timing.calls.is_multiple_of(GAP).then_some(GAP as f64) };
        self.open = Some(Interval { site, depth: 1, sample: weight.map(|weight| (vm.host.monotonic_clock(), weight)) });
    }

    /// `site` is the running one. If it is another than at the beginning, the user's code has run meanwhile, and the
    /// interval is dropped. Returns the time if the clock was read.
    pub fn end(&mut self, vm: &Vm, site: usize, timing: &mut Timing) -> Option<f64> {
        self.open.as_mut()?.depth -= 1;
        let open = self.open.take_if(|open| open.depth == 0 || open.site != site).filter(|open| open.site == site)?;
        let ((started, weight), now) = (open.sample?, vm.host.monotonic_clock());
        let elapsed = now - started;
        if timing.calls <= FIRST_CALLS {
            timing.first_sum += elapsed - self.overhead;
            timing.first_longest = timing.first_longest.max(elapsed);
        } else if elapsed <= (OUTLIER * timing.average()).max(1.5 * self.resolution).max(0.05) {
            timing.sum += weight * (elapsed - self.overhead);
            timing.variance += weight * weight * elapsed.clamp(0.0, self.resolution) * self.resolution;
        }
        Some(now)
    }

    /// Takes time that was no site's own, such as a collection's, out of the open interval.
    pub fn excuse(&mut self, milliseconds: f64) {
        if let Some(Interval { sample: Some((started, _)), .. }) = &mut self.open {
            *started += milliseconds;
        }
    }
}

impl Timing {
    fn average(&self) -> f64 {
        (self.first_sum - self.first_longest + self.sum) / self.calls as f64
    }

    pub fn milliseconds(&self) -> f64 {
        (self.first_sum - LONGEST_START).max(0.0) + (self.sum - 2.0 * self.variance.sqrt()).max(0.0)
    }
}
