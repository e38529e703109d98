//! Local time, by the host's rules.

use super::calendar::{DAY, MAX_TIME, clip};
use runtime::Vm;

/// Asking the host is slow, so its answers are kept for periods of 2^30 ms, about twelve days. No zone changes its
/// offset and changes it back within one.
const PERIOD_BITS: u32 = 30;

/// About seventy years.
const KEPT_PERIODS: usize = 2048;

/// Periods by their number, each with its offset if that is the same throughout.
struct Periods(Vec<Option<(i32, Option<i32>)>>);

runtime::impl_trace!(Periods {});

impl Default for Periods {
    fn default() -> Periods {
        Periods(vec![None; KEPT_PERIODS])
    }
}

impl Periods {
    #[inline]
    fn offset(&mut self, vm: &Vm, time: i64) -> i64 {
        let ask = |time: i64| vm.host.time_zone_offset(time.clamp(-MAX_TIME, MAX_TIME) as f64) as i32;
        let period = time >> PERIOD_BITS;
        let entry = &mut self.0[period as usize % KEPT_PERIODS];
        entry.take_if(|entry| entry.0 != period as i32);
        let (_, constant) = entry.get_or_insert_with(|| {
            let first = ask(period << PERIOD_BITS);
            (period as i32, (first == ask((period + 1) << PERIOD_BITS)).then_some(first))
        });
        constant.unwrap_or_else(|| ask(time)).into()
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Zone {
    Local,
    Utc,
}

impl Zone {
    /// What to add to a time value to get this zone's time.
    pub fn offset(self, vm: &Vm, time: i64) -> i64 {
        if self == Zone::Utc { 0 } else { vm.state::<Periods>().write().offset(vm, time) }
    }

    /// The time value at which this zone's clocks show `shown`. A time that they skip or repeat is read with the offset
    /// from before the change. <https://tc39.es/ecma262/#sec-utc-t>
    pub fn time_value(self, vm: &Vm, shown: f64) -> Option<i64> {
        let shown = (shown.abs() <= (MAX_TIME + DAY) as f64).then_some(shown as i64)?;
        if self == Zone::Utc {
            return clip(shown as f64);
        }
        let mut periods = vm.state::<Periods>().write();
        let (before, after) = (periods.offset(vm, shown - DAY), periods.offset(vm, shown + DAY));
        let mut fits = |offset| periods.offset(vm, shown - offset) == offset;
        clip((shown - if before != after && !fits(before) && fits(after) { after } else { before }) as f64)
    }
}
