//! `toLocaleString`, `toLocaleDateString` and `toLocaleTimeString`, in the patterns of en-US.

use super::calendar::{Fields, MINUTE, MONTHS, WEEKDAYS, split};
use super::format::INVALID;
use super::this_time;
use super::zone::Zone;
use crate::numeric::locale::LocaleOptions;
use runtime::{Args, Result, ValueExt, Vm};

const DIGITS: &[&str] = &["numeric", "2-digit"];
const STYLES: &[&str] = &["full", "long", "medium", "short"];

/// The zones that en-US abbreviates to their initials.
const ABBREVIATED_ZONES: [&str; 6] = ["Atlantic", "Eastern", "Central", "Mountain", "Pacific", "Alaska"];

/// What a method shows when the options name no fields.
#[derive(Clone, Copy, PartialEq)]
pub enum Shows {
    Date,
    Time,
    Both,
}

/// How a field is written, in the options' own words, if it is shown.
type Style = Option<&'static str>;

#[derive(Default)]
struct Pattern {
    /// The weekday, year, month and day.
    date: [Style; 4],
    /// The hour, minute and second.
    clock: [Style; 3],
    fraction_digits: Option<i32>,
    /// Such as `h12`, for the hours 1 to 12.
    hour_cycle: &'static str,
    zone_name: Style,
}

pub fn to_locale_string(vm: &Vm, args: &Args, shows: Shows) -> Result {
    let Some(time) = this_time(vm, args)? else { return Ok(vm.new_string(INVALID).into()) };
    let options = LocaleOptions::new(vm, args)?;
    options.require_defaults(&[("calendar", "gregory"), ("numberingSystem", "latn")])?;
    let zone = options.choice("timeZone", &["UTC", "utc", "Etc/UTC"])?.map_or(Zone::Local, |_| Zone::Utc);
    let pattern = Pattern::read(vm, &options, shows)?;

    let fields = split(time + zone.offset(vm, time));
    let (date, clock) = (pattern.write_date(fields), pattern.write_clock(fields));
    let zone_name = pattern.zone_name.map(|style| zone_name(vm, zone, time, style));
    let separator = match pattern.date {
        [_, _, Some("long"), _] => " at ",
        [_, None, None, None] if !clock.is_empty() => " ",
        _ => ", ",
    };
    Ok(vm.new_string(&join([Some(date), Some(join([Some(clock), zone_name], " "))], separator)).into())
}

fn join<const N: usize>(parts: [Option<String>; N], separator: &str) -> String {
    parts.into_iter().flatten().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(separator)
}

fn write_number(number: i32, style: &str) -> String {
    if style == "2-digit" { format!("{:02}", number % 100) } else { number.to_string() }
}

fn write_name(name: &str, style: &str) -> Option<String> {
    let length = [("long", name.len()), ("short", 3), ("narrow", 1)].into_iter().find(|entry| entry.0 == style)?.1;
    Some(name[..length].into())
}

fn zone_name(vm: &Vm, zone: Zone, time: i64, style: &str) -> String {
    const UNIVERSAL: &str = "Coordinated Universal Time";
    let name = if zone == Zone::Utc { UNIVERSAL.into() } else { vm.host.time_zone_name(time as f64) };
    let minutes = zone.offset(vm, time) / MINUTE;
    match name.split(' ').collect::<Vec<_>>()[..] {
        _ if style == "long" => name,
        _ if name == UNIVERSAL => "UTC".into(),
        [region, season, "Time"] if ABBREVIATED_ZONES.contains(&region) && season != "Africa" => {
            name.chars().filter(char::is_ascii_uppercase).collect()
        }
        _ if minutes == 0 => "GMT".into(),
        _ if minutes % 60 == 0 => format!("GMT{:+}", minutes / 60),
        _ => format!("GMT{:+}:{:02}", minutes / 60, minutes.abs() % 60),
    }
}

impl Pattern {
    fn read(vm: &Vm, options: &LocaleOptions, shows: Shows) -> Result<Pattern> {
        let hour_cycle = options.choice("hourCycle", &["h11", "h12", "h23", "h24"])?.unwrap_or("h12");
        let mut pattern = Pattern {
            hour_cycle: options
                .get("hour12")?
                .map_or(hour_cycle, |value| if value.is_truthy() { "h12" } else { "h23" }),
            date: [
                options.choice("weekday", &["long", "short", "narrow"])?,
                options.choice("year", DIGITS)?,
                options.choice("month", &["numeric", "2-digit", "long", "short", "narrow"])?,
                options.choice("day", DIGITS)?,
            ],
            clock: [
                options.choice("hour", DIGITS)?,
                options.choice("minute", DIGITS)?,
                options.choice("second", DIGITS)?,
            ],
            fraction_digits: options.count("fractionalSecondDigits", 1..=3)?,
            zone_name: options.choice("timeZoneName", &["long", "short"])?,
        };
        ["era", "dayPeriod"].into_iter().try_for_each(|unsupported| options.choice(unsupported, &[]).map(drop))?;

        let has_date = pattern.date != [None; 4];
        let has_clock = pattern.clock != [None; 3] || pattern.fraction_digits.is_some();
        let (date_style, time_style) = (options.choice("dateStyle", STYLES)?, options.choice("timeStyle", STYLES)?);
        let numeric = Some("numeric");
        if date_style.or(time_style).is_none() {
            if shows != Shows::Time && !has_date && (shows == Shows::Date || !has_clock) {
                pattern.date = [None, numeric, numeric, numeric];
            }
            if shows != Shows::Date && !has_clock && (shows == Shows::Time || !has_date) {
                pattern.clock = [numeric; 3];
            }
            return Ok(pattern);
        }
        match (shows, date_style, time_style) {
            _ if has_date || has_clock || pattern.zone_name.is_some() => Err(vm.type_error("Invalid option : option")),
            (Shows::Date, _, Some(_)) => Err(vm.type_error("Invalid option : timeStyle")),
            (Shows::Time, Some(_), _) => Err(vm.type_error("Invalid option : dateStyle")),
            _ => Ok(Pattern::from_styles(date_style, time_style, pattern.hour_cycle)),
        }
    }

    fn from_styles(date_style: Style, time_style: Style, hour_cycle: &'static str) -> Pattern {
        let (numeric, long, short) = (Some("numeric"), Some("long"), Some("short"));
        let date = match date_style {
            Some("full") => [long, numeric, long, numeric],
            Some("long") => [None, numeric, long, numeric],
            Some("medium") => [None, numeric, short, numeric],
            Some(_) => [None, Some("2-digit"), numeric, numeric],
            None => [None; 4],
        };
        let (clock, zone_name) = match time_style {
            Some("full") => ([numeric; 3], long),
            Some("long") => ([numeric; 3], short),
            Some("medium") => ([numeric; 3], None),
            Some(_) => ([numeric, numeric, None], None),
            None => ([None; 3], None),
        };
        Pattern { date, clock, zone_name, hour_cycle, fraction_digits: None }
    }

    fn write_date(&self, [year, month, day, .., weekday]: Fields) -> String {
        let [weekday_style, year_style, month_style, day_style] = self.date;
        let weekday = weekday_style.and_then(|style| write_name(WEEKDAYS[weekday as usize], style));
        // Years before 1 count backwards, with no year 0.
        let year = year_style.map(|style| write_number(if year < 1 { 1 - year } else { year }, style));
        let day = day_style.map(|style| write_number(day, style));
        let Some(month_style) = month_style else { return join([year, day, weekday], " ") };
        let has_day = day.is_some();
        let date = match write_name(MONTHS[month as usize], month_style) {
            Some(name) => join([Some(join([Some(name), day], " ")), year], if has_day { ", " } else { " " }),
            None => join([Some(write_number(month + 1, month_style)), day, year], "/"),
        };
        if has_day { join([weekday, Some(date)], ", ") } else { join([Some(date), weekday], " ") }
    }

    fn write_clock(&self, [_, _, _, hour, minute, second, millisecond, _]: Fields) -> String {
        let [hour_style, minute_style, second_style] = self.clock;
        let (shown_hour, has_half_days) = match self.hour_cycle {
            "h11" => (hour % 12, true),
            "h12" => ((hour + 11) % 12 + 1, true),
            _ => (hour, false),
        };
        let padded = if self.clock.iter().flatten().count() > 1 { "2-digit" } else { "numeric" };
        let digits = [
            hour_style.map(|style| write_number(shown_hour, if has_half_days { style } else { "2-digit" })),
            minute_style.map(|_| write_number(minute, padded)),
            second_style.map(|_| write_number(second, padded)),
        ];
        let fraction = self.fraction_digits.map(|count| format!("{millisecond:03}")[..count as usize].into());
        let half_day = hour_style.filter(|_| has_half_days).map(|_| if hour < 12 { "AM" } else { "PM" }.into());
        join([Some(join([Some(join(digits, ":")), fraction], ".")), half_day], " ")
    }
}
