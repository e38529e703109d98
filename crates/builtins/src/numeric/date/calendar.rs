//! Between time values, which are milliseconds since 1970, and the fields of the Gregorian calendar.
//!
//! The arithmetic counts years from March. That puts the leap day last, where it moves no other day, and makes the
//! months' lengths repeat in fives: 31, 30, 31, 30, 31, or 153 days.

pub const MINUTE: i64 = 60_000;
pub const HOUR: i64 = 60 * MINUTE;
pub const DAY: i64 = 24 * HOUR;
/// A time value is at most this far from 1970.
pub const MAX_TIME: i64 = 100_000_000 * DAY;

/// The calendar repeats every 400 years.
const DAYS_IN_CYCLE: i64 = 146_097;
/// From March 1 of the year 0 to January 1, 1970.
const EPOCH_DAY: i64 = 719_468;

pub const WEEKDAYS: [&str; 7] = ["Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday"];
#[rustfmt::skip]
pub const MONTHS: [&str; 12] = [
    "January", "February", "March", "April", "May", "June",
    "July", "August", "September", "October", "November", "December",
];

/// In the order of the `Date` constructor's arguments.
#[derive(Clone, Copy, PartialEq)]
pub enum Field {
    Year,
    /// January is 0.
    Month,
    Day,
    Hour,
    Minute,
    Second,
    Millisecond,
    /// Sunday is 0. It follows from the others.
    Weekday,
}

/// Indexed by [`Field`].
pub type Fields = [i32; 8];

fn days_before_year(year: i32) -> i32 {
    year * 365 + year.div_euclid(4) - year.div_euclid(100) + year.div_euclid(400)
}

fn days_before_month(months_since_march: u32) -> u32 {
    (153 * months_since_march + 2) / 5
}

/// The time is within a day or so of the valid ones.
#[inline]
pub fn split(time: i64) -> Fields {
    // Starting whole cycles earlier makes every number positive, and all but the first fit 32 bits.
    const CYCLES: i64 = 700;
    let time = (time + (CYCLES * DAYS_IN_CYCLE + EPOCH_DAY) * DAY) as u64;
    let (day, clock) = ((time / DAY as u64) as u32, (time % DAY as u64) as u32);
    // In quarter days, centuries and years are all of one length.
    let (century, day_of_century) = ((4 * day + 3) / DAYS_IN_CYCLE as u32, (4 * day + 3) % DAYS_IN_CYCLE as u32 / 4);
    let (year, day_of_year) = ((4 * day_of_century + 3) / 1461, (4 * day_of_century + 3) % 1461 / 4);
    let month = (5 * day_of_year + 2) / 153;
    [
        (century * 100 + year + u32::from(month >= 10)) as i32 - 400 * CYCLES as i32,
        ((month + 2) % 12) as i32,
        (day_of_year - days_before_month(month) + 1) as i32,
        (clock / HOUR as u32) as i32,
        (clock / MINUTE as u32 % 60) as i32,
        (clock / 1000 % 60) as i32,
        (clock % 1000) as i32,
        ((day + 3) % 7) as i32,
    ]
}

/// Any field may be out of its range, and carries into the others. <https://tc39.es/ecma262/#sec-makedate>
pub fn join(mut fields: [f64; 7]) -> f64 {
    fields.iter_mut().for_each(|field| *field = field.trunc());
    let [year, month, day, hour, minute, second, millisecond] = fields;
    // V8's limits, which keep the integers below small.
    if !(year.abs() <= 1e6 && month.abs() <= 1e7) {
        return f64::NAN;
    }
    let months = year as i32 * 12 + month as i32 - 2;
    let days = days_before_year(months.div_euclid(12)) + days_before_month(months.rem_euclid(12) as u32) as i32;
    let first = i64::from(days) - EPOCH_DAY;
    let clock = hour * HOUR as f64 + minute * MINUTE as f64 + second * 1000.0 + millisecond;
    ((first - 1) as f64 + day) * DAY as f64 + clock
}

/// Nothing for an invalid date. <https://tc39.es/ecma262/#sec-timeclip>
pub fn clip(time: f64) -> Option<i64> {
    (time.abs() <= MAX_TIME as f64).then_some(time as i64)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_day_of_two_cycles_has_valid_fields_that_join_again() {
        for day in -EPOCH_DAY - DAYS_IN_CYCLE..-EPOCH_DAY + DAYS_IN_CYCLE {
            let fields = split(day * DAY);
            assert!((0..12).contains(&fields[1]) && (1..=31).contains(&fields[2]), "{fields:?}");
            assert_eq!(join(std::array::from_fn(|index| fields[index].into())), (day * DAY) as f64);
        }
    }

    #[test]
    fn the_extremes_split_as_the_specification_says() {
        assert_eq!(split(MAX_TIME), [275760, 8, 13, 0, 0, 0, 0, 6]);
        assert_eq!(split(-MAX_TIME), [-271821, 3, 20, 0, 0, 0, 0, 2]);
        assert_eq!(split(-1), [1969, 11, 31, 23, 59, 59, 999, 3]);
    }
}
