//! The fixed formats of dates.

use super::calendar::{Fields, MINUTE, MONTHS, WEEKDAYS, split};
use super::zone::Zone;
use runtime::Vm;

pub const INVALID: &str = "Invalid Date";

fn clock([_, _, _, hour, minute, second, ..]: Fields) -> String {
    format!("{hour:02}:{minute:02}:{second:02}")
}

/// The weekday, month, day and year.
fn words([year, month, day, .., weekday]: Fields) -> [String; 4] {
    let year = if year < 0 { format!("{year:05}") } else { format!("{year:04}") };
    [WEEKDAYS[weekday as usize][..3].into(), MONTHS[month as usize][..3].into(), format!("{day:02}"), year]
}

/// `2020-02-29T12:30:00.000Z`
pub fn iso(time: i64) -> String {
    let fields @ [year, month, day, .., millisecond, _] = split(time);
    let year = if (0..=9999).contains(&year) { format!("{year:04}") } else { format!("{year:+07}") };
    format!("{year}-{:02}-{day:02}T{}.{millisecond:03}Z", month + 1, clock(fields))
}

/// `Sat, 29 Feb 2020 12:30:00 GMT`
pub fn utc(_: &Vm, time: i64) -> String {
    let [weekday, month, day, year] = words(split(time));
    format!("{weekday}, {day} {month} {year} {} GMT", clock(split(time)))
}

/// `Sat Feb 29 2020`
pub fn local_date(vm: &Vm, time: i64) -> String {
    words(split(time + Zone::Local.offset(vm, time))).join(" ")
}

/// `13:30:00 GMT+0100 (Central European Standard Time)`
pub fn local_time(vm: &Vm, time: i64) -> String {
    let offset = Zone::Local.offset(vm, time);
    let (minutes, name) = (offset / MINUTE, vm.host.time_zone_name(time as f64));
    format!("{} GMT{:+05} ({name})", clock(split(time + offset)), minutes / 60 * 100 + minutes % 60)
}

pub fn local(vm: &Vm, time: i64) -> String {
    format!("{} {}", local_date(vm, time), local_time(vm, time))
}
