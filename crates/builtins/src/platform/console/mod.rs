//! `console` and `print`. Their text is Node's, and leaves the engine as events.

mod format;
mod table;

use super::inspect::{Options, inspect_with};
use crate::install;
use events::{ConsoleLevel, Event};
use format::format;
use runtime::{Args, Attributes, Builtin, Result, Value, ValueExt, Vm};
use rustc_hash::FxHashMap;

#[derive(Default)]
struct Console {
    open_groups: usize,
    counts: FxHashMap<String, u64>,
    /// When each `console.time` was called.
    starts: FxHashMap<String, f64>,
}

runtime::impl_trace!(Console {});

static METHODS: &[Builtin] = &[
    Builtin::function("console.log", 0, log),
    Builtin::function("console.info", 0, |vm, args| write(vm, ConsoleLevel::Info, format(vm, args.values)?)),
    Builtin::function("console.debug", 0, log),
    Builtin::function("console.warn", 0, |vm, args| write(vm, ConsoleLevel::Warn, format(vm, args.values)?)),
    Builtin::function("console.error", 0, |vm, args| write(vm, ConsoleLevel::Error, format(vm, args.values)?)),
    Builtin::function("console.dir", 2, dir),
    Builtin::function("console.time", 0, time),
    Builtin::function("console.timeEnd", 0, |vm, args| report_time(vm, args, true)),
    Builtin::function("console.timeLog", 0, |vm, args| report_time(vm, args, false)),
    Builtin::function("console.trace", 0, trace),
    Builtin::function("console.assert", 1, assert),
    // As in Node when its output is no terminal, what was printed stays.
    Builtin::function("console.clear", 0, |_, _| Ok(Value::UNDEFINED)),
    Builtin::function("console.count", 0, count),
    Builtin::function("console.countReset", 0, count_reset),
    Builtin::function("console.group", 0, group),
    Builtin::function("console.groupEnd", 0, group_end),
    Builtin::function("console.table", 2, table),
    Builtin::function("console.dirxml", 0, log),
    Builtin::function("console.groupCollapsed", 0, group),
];

static GLOBALS: &[Builtin] = &[Builtin::function("print", 1, print)];

pub fn install(vm: &Vm) {
    let console = install::namespace(vm, "console", &[]);
    // Programs that wrap the console find its methods with `Object.keys`.
    for builtin in METHODS {
        vm.put(console, vm.name(builtin.name_parts().1), vm.new_native(builtin, &[]), Attributes::DEFAULT);
    }
    install::methods(vm, vm.global(), GLOBALS);
}

fn write(vm: &Vm, level: ConsoleLevel, mut text: String) -> Result {
    let open_groups = vm.state::<Console>().read().open_groups;
    if open_groups > 0 {
        let indentation = "  ".repeat(open_groups);
        text = format!("{indentation}{}", text.replace('\n', &format!("\n{indentation}")));
    }
    vm.host.emit(Event::Console { level, text, location: vm.current_position().map(|position| position.location()) });
    Ok(Value::UNDEFINED)
}

fn warn_of_misuse(vm: &Vm, message: String) -> Result {
    write(vm, ConsoleLevel::Warn, format!("Warning: {message}"))
}

fn log(vm: &Vm, args: &Args) -> Result {
    write(vm, ConsoleLevel::Log, format(vm, args.values)?)
}

/// As in V8's shell, it converts each argument with `String`.
fn print(vm: &Vm, args: &Args) -> Result {
    let text = |&value: &Value| Ok(if value.is_symbol() { vm.show(value) } else { vm.to_string(value)?.to_string() });
    write(vm, ConsoleLevel::Log, args.values.iter().map(text).collect::<Result<Vec<_>>>()?.join(" "))
}

fn dir(vm: &Vm, args: &Args) -> Result {
    let options = Options { custom_inspect: false, ..Options::default() }.read(vm, args[1])?;
    write(vm, ConsoleLevel::Log, inspect_with(vm, args[0], options)?)
}

fn table(vm: &Vm, args: &Args) -> Result {
    if !args[1].is_undefined() && !vm.is_array(args[1])? {
        return Err(vm.type_error("The \"properties\" argument must be an instance of Array"));
    }
    let keys = || vm.arguments_from(args[1])?.into_iter().map(|value| vm.to_key(value)).collect();
    let text = match args[0].as_object().filter(|data| !data.is_callable()) {
        Some(data) => table::table(vm, data, args[1].is_object().then(keys).transpose()?)?,
        None => format(vm, &[args[0]])?,
    };
    write(vm, ConsoleLevel::Log, text)
}

fn trace(vm: &Vm, args: &Args) -> Result {
    let holder = vm.new_object();
    vm.put(holder, vm.names.name, vm.name("Trace"), Attributes::DEFAULT);
    vm.put(holder, vm.names.message, vm.new_string(&format(vm, args.values)?), Attributes::DEFAULT);
    write(vm, ConsoleLevel::Error, vm.show(vm.capture_stack(holder, Some(args.callee)).unwrap_or_default()))
}

fn assert(vm: &Vm, args: &Args) -> Result {
    if args[0].is_truthy() {
        return Ok(Value::UNDEFINED);
    }
    let separator = if args[1].is_string() { ": " } else { " " };
    let details = if args.len() > 1 { [separator, &format(vm, args.rest(1))?].concat() } else { String::new() };
    write(vm, ConsoleLevel::Warn, format!("Assertion failed{details}"))
}

fn group(vm: &Vm, args: &Args) -> Result {
    if !args.is_empty() {
        log(vm, args)?;
    }
    vm.state::<Console>().write().open_groups += 1;
    Ok(Value::UNDEFINED)
}

fn group_end(vm: &Vm, _: &Args) -> Result {
    let mut console = vm.state::<Console>().write();
    console.open_groups = console.open_groups.saturating_sub(1);
    Ok(Value::UNDEFINED)
}

fn label(vm: &Vm, args: &Args) -> Result<String> {
    Ok(if args[0].is_undefined() { "default".into() } else { vm.to_string(args[0])?.to_string() })
}

fn count(vm: &Vm, args: &Args) -> Result {
    let label = label(vm, args)?;
    let count = *vm.state::<Console>().write().counts.entry(label.clone()).and_modify(|count| *count += 1).or_insert(1);
    write(vm, ConsoleLevel::Log, format!("{label}: {count}"))
}

fn count_reset(vm: &Vm, args: &Args) -> Result {
    let label = label(vm, args)?;
    let existed = vm.state::<Console>().write().counts.remove(&label).is_some();
    if existed { Ok(Value::UNDEFINED) } else { warn_of_misuse(vm, format!("Count for '{label}' does not exist")) }
}

fn time(vm: &Vm, args: &Args) -> Result {
    let (label, console) = (label(vm, args)?, vm.state::<Console>());
    if console.read().starts.contains_key(&label) {
        return warn_of_misuse(vm, format!("Label '{label}' already exists for console.time()"));
    }
    console.write().starts.insert(label, vm.host.monotonic_clock());
    Ok(Value::UNDEFINED)
}

fn report_time(vm: &Vm, args: &Args, is_end: bool) -> Result {
    let (now, label, console) = (vm.host.monotonic_clock(), label(vm, args)?, vm.state::<Console>());
    let start = if is_end { console.write().starts.remove(&label) } else { console.read().starts.get(&label).copied() };
    let Some(start) = start else {
        let method = if is_end { "timeEnd" } else { "timeLog" };
        return warn_of_misuse(vm, format!("No such label '{label}' for console.{method}()"));
    };
    let heading = ["%s: %s", &label, &duration(now - start)].map(|text| vm.new_string(text).into());
    write(vm, ConsoleLevel::Log, format(vm, &[&heading[..], if is_end { &[] } else { args.rest(1) }].concat())?)
}

fn duration(milliseconds: f64) -> String {
    let whole = milliseconds.round() as u64;
    let (hours, minutes, seconds, rest) = (whole / 3_600_000, whole / 60_000 % 60, whole / 1000 % 60, whole % 1000);
    match whole {
        ..1000 => runtime::format_number((milliseconds * 1000.0).round() / 1000.0) + "ms",
        1000..60_000 => format!("{seconds}.{rest:03}s"),
        60_000..3_600_000 => format!("{minutes}:{seconds:02}.{rest:03} (m:ss.mmm)"),
        _ => format!("{hours}:{minutes:02}:{seconds:02}.{rest:03} (h:mm:ss.mmm)"),
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn durations_change_units_as_they_grow() {
        let texts = [0.12345, 12.5, 1500.0, 61_001.0, 3_723_004.0].map(super::duration);
        assert_eq!(texts, ["0.123ms", "12.5ms", "1.500s", "1:01.001 (m:ss.mmm)", "1:02:03.004 (h:mm:ss.mmm)"]);
    }
}
