//! `Date`. <https://tc39.es/ecma262/#sec-date-objects>

mod calendar;
mod format;
mod locale;
mod parse;
mod tokens;
mod zone;

use crate::install;
use calendar::{Field, MINUTE, clip, join, split};
use locale::{Shows, to_locale_string};
use runtime::{Args, Attributes, Builtin, Class, Hint, Record, Result, Value, ValueExt, Vm};
use zone::Zone;

/// The hidden record of a date: milliseconds since 1970 in UTC, or nothing if it is invalid.
#[derive(Clone, Copy)]
pub(crate) struct Date(Option<i64>);

runtime::impl_trace!(Date {});

impl Date {
    /// As the console shows it.
    pub fn describe(self) -> String {
        self.0.map_or(format::INVALID.into(), format::iso)
    }
}

static CONSTRUCTOR: Builtin = Builtin::constructor("Date", 7, construct);

static STATICS: &[Builtin] = &[
    Builtin::function("Date.now", 0, |vm, _| Ok(now(vm).into())),
    Builtin::function("Date.parse", 1, |vm, args| Ok(to_value(parse::parse(vm, vm.to_string(args[0])?.chars())))),
    Builtin::function("Date.UTC", 7, |vm, args| from_fields(vm, args, Zone::Utc).map(to_value)),
];

macro_rules! methods {
    (
        get: $($getter:literal $read:ident),*;
        set: $($setter:literal $written:ident $count:literal),*;
        $($other:expr,)*
    ) => {
        &[
            $($other,)*
            $(methods!(@row "get" $getter 0, refuse)
                .with_shortcut(|vm, this, _, _, _| get(vm, this, Zone::Local, Field::$read)),)*
            $(methods!(@row "getUTC" $getter 0, refuse)
                .with_shortcut(|vm, this, _, _, _| get(vm, this, Zone::Utc, Field::$read)),)*
            $(methods!(@row "set" $setter $count, |vm, args| set(vm, args, Zone::Local, Field::$written, $count)),)*
            $(methods!(@row "setUTC" $setter $count, |vm, args| set(vm, args, Zone::Utc, Field::$written, $count)),)*
        ]
    };
    (@row $verb:literal $noun:literal $length:literal, $body:expr) => {
        Builtin::function(concat!("Date.prototype.", $verb, $noun), $length, $body)
    };
}

static METHODS: &[Builtin] = methods! {
    get: "FullYear" Year, "Month" Month, "Date" Day, "Day" Weekday, "Hours" Hour, "Minutes" Minute, "Seconds" Second,
        "Milliseconds" Millisecond;
    set: "FullYear" Year 3, "Month" Month 2, "Date" Day 1, "Hours" Hour 4, "Minutes" Minute 3, "Seconds" Second 2,
        "Milliseconds" Millisecond 1;
    Builtin::function("Date.prototype.toString", 0, |vm, args| to_text(vm, args, format::local)),
    Builtin::function("Date.prototype.toDateString", 0, |vm, args| to_text(vm, args, format::local_date)),
    Builtin::function("Date.prototype.toTimeString", 0, |vm, args| to_text(vm, args, format::local_time)),
    Builtin::function("Date.prototype.toISOString", 0, to_iso_string),
    Builtin::function("Date.prototype.toUTCString", 0, |vm, args| to_text(vm, args, format::utc)),
    Builtin::function("Date.prototype.toJSON", 1, to_json),
    Builtin::function("Date.prototype.toLocaleString", 0, |vm, args| to_locale_string(vm, args, Shows::Both)),
    Builtin::function("Date.prototype.toLocaleDateString", 0, |vm, args| to_locale_string(vm, args, Shows::Date)),
    Builtin::function("Date.prototype.toLocaleTimeString", 0, |vm, args| to_locale_string(vm, args, Shows::Time)),
    Builtin::function("Date.prototype.valueOf", 0, refuse).with_shortcut(get_time),
    Builtin::function("Date.prototype.getTime", 0, refuse).with_shortcut(get_time),
    Builtin::function("Date.prototype.setTime", 1, set_time),
    Builtin::function("Date.prototype.getTimezoneOffset", 0, get_time_zone_offset),
    Builtin::function("Date.prototype.getYear", 0, get_year),
    Builtin::function("Date.prototype.setYear", 1, set_year),
};

static TO_PRIMITIVE: Builtin = Builtin::function("Date.prototype[Symbol.toPrimitive]", 1, |vm, args| {
    let object = args.this.as_object().ok_or_else(|| install::incompatible_receiver(vm, args))?;
    match args[0].as_string().map(|hint| hint.chars()) {
        Some(hint) if hint == "number" => vm.ordinary_to_primitive(object, Hint::Number),
        Some(hint) if hint == "default" || hint == "string" => vm.ordinary_to_primitive(object, Hint::String),
        _ => Err(vm.type_error(format!("Invalid hint: {}", vm.show(args[0])))),
    }
});

pub fn install(vm: &Vm) {
    install::class(vm, Class::Date, &CONSTRUCTOR, STATICS, METHODS);
    let prototype = vm.prototype(Class::Date);
    let to_utc_string = vm.peek(prototype, vm.name("toUTCString")).unwrap_or_default();
    vm.put(prototype, vm.name("toGMTString"), to_utc_string, Attributes::HIDDEN);
    vm.put(prototype, vm.symbols.to_primitive, vm.new_native(&TO_PRIMITIVE, &[]), Attributes::CONFIGURABLE);
}

fn now(vm: &Vm) -> i64 {
    vm.host.wall_clock() as i64
}

fn to_value(number: Option<i64>) -> Value {
    number.map_or(Value::NAN, Value::from)
}

fn this_date(vm: &Vm, args: &Args) -> Result<Record<Date>> {
    args.this.data().ok_or_else(|| match args.callee.builtin().map_or("", |builtin| builtin.name_parts().1) {
        name if (name.starts_with("get") && name != "getYear") || name == "valueOf" => {
            vm.type_error("this is not a Date object.")
        }
        _ => install::incompatible_receiver(vm, args),
    })
}

fn this_time(vm: &Vm, args: &Args) -> Result<Option<i64>> {
    Ok(this_date(vm, args)?.read().0)
}

fn store(date: Record<Date>, time: Option<i64>) -> Result {
    date.write().0 = time;
    Ok(to_value(time))
}

fn construct(vm: &Vm, args: &Args) -> Result {
    if args.new_target.is_undefined() {
        return Ok(vm.new_string(&format::local(vm, now(vm))).into());
    }
    let time = match (args.len(), args[0].data::<Date>()) {
        (0, _) => Some(now(vm)),
        (1, Some(date)) => date.read().0,
        (1, None) => match vm.to_primitive(args[0], Hint::Default)? {
            primitive if let Some(text) = primitive.as_string() => parse::parse(vm, text.chars()),
            primitive => clip(vm.to_number(primitive)?),
        },
        _ => from_fields(vm, args, Zone::Local)?,
    };
    Ok(vm.new_data_object(vm.shape_for(args.new_target, Class::Date)?, Date(time)).into())
}

/// Converts the arguments into these fields. Only the first is converted if it is missing.
fn read_fields(vm: &Vm, args: &Args, fields: &mut [f64]) -> Result<()> {
    for (index, field) in fields.iter_mut().enumerate().take(args.len().max(1)) {
        *field = vm.to_number(args[index])?;
    }
    Ok(())
}

/// A year of two digits is in the 1900s.
fn full_year(year: f64) -> f64 {
    if (0.0..100.0).contains(&year.trunc()) { 1900.0 + year.trunc() } else { year }
}

fn from_fields(vm: &Vm, args: &Args, zone: Zone) -> Result<Option<i64>> {
    let mut fields = [0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0];
    read_fields(vm, args, &mut fields)?;
    fields[0] = full_year(fields[0]);
    Ok(zone.time_value(vm, join(fields)))
}

/// An invalid date has the fields of the start of 1970.
fn editable_fields(vm: &Vm, time: Option<i64>, zone: Zone) -> [f64; 7] {
    let fields = split(time.map_or(0, |time| time + zone.offset(vm, time)));
    std::array::from_fn(|index| fields[index].into())
}

/// The body of a method whose shortcut serves every date.
fn refuse(vm: &Vm, args: &Args) -> Result {
    this_date(vm, args).map(|_| unreachable!("the shortcut is tried first"))
}

fn get_time(_: &Vm, this: Value, _: Value, _: Value, _: Value) -> Option<Value> {
    Some(to_value(this.data::<Date>()?.read().0))
}

#[inline(never)]
fn get(vm: &Vm, this: Value, zone: Zone, field: Field) -> Option<Value> {
    let time = this.data::<Date>()?.read().0;
    Some(time.map_or(Value::NAN, |time| split(time + zone.offset(vm, time))[field as usize].into()))
}

fn get_year(vm: &Vm, args: &Args) -> Result {
    let year = get(vm, args.this, Zone::Local, Field::Year).map_or_else(|| refuse(vm, args), Ok)?;
    Ok((vm.to_number(year)? - 1900.0).into())
}

fn get_time_zone_offset(vm: &Vm, args: &Args) -> Result {
    Ok(to_value(this_time(vm, args)?.map(|time| -Zone::Local.offset(vm, time) / MINUTE)))
}

/// Replaces up to `count` fields from `first` on. Only a new year makes an invalid date valid again.
fn set(vm: &Vm, args: &Args, zone: Zone, first: Field, count: usize) -> Result {
    let date = this_date(vm, args)?;
    let time = date.read().0;
    let mut fields = editable_fields(vm, time, zone);
    read_fields(vm, args, &mut fields[first as usize..][..count])?;
    if time.is_none() && first != Field::Year { Ok(Value::NAN) } else { store(date, zone.time_value(vm, join(fields))) }
}

fn set_year(vm: &Vm, args: &Args) -> Result {
    let date = this_date(vm, args)?;
    let mut fields = editable_fields(vm, date.read().0, Zone::Local);
    fields[0] = full_year(vm.to_number(args[0])?);
    store(date, Zone::Local.time_value(vm, join(fields)))
}

fn set_time(vm: &Vm, args: &Args) -> Result {
    store(this_date(vm, args)?, clip(vm.to_number(args[0])?))
}

fn to_text(vm: &Vm, args: &Args, write: fn(&Vm, i64) -> String) -> Result {
    Ok(vm.new_string(&this_time(vm, args)?.map_or(format::INVALID.into(), |time| write(vm, time))).into())
}

fn to_iso_string(vm: &Vm, args: &Args) -> Result {
    let time = this_time(vm, args)?.ok_or_else(|| vm.range_error("Invalid time value"))?;
    Ok(vm.new_string(&format::iso(time)).into())
}

fn to_json(vm: &Vm, args: &Args) -> Result {
    let object = vm.to_object(args.this)?;
    match vm.to_primitive(object.into(), Hint::Number)?.as_number() {
        Some(time) if !time.is_finite() => Ok(Value::NULL),
        _ => vm.invoke(object, vm.name("toISOString"), &[]),
    }
}
