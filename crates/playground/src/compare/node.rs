//! The `node` command that runs a program as the page's flags would.

use crate::text::Text;
use crate::text::compare::{LOGS_TO_FILE, NO_COUNTERPART, PRINTS_NODE_TOO};
use events::Options;

/// Flags that Node 26 spells as we do.
const SAME: &[&str] = &[
    "--trace-opt",
    "--trace-deopt",
    "--trace-osr",
    "--trace-turbo-inlining",
    "--trace-elements-transitions",
    "--trace-gc",
    "--print-bytecode",
    "--print-bytecode-filter",
    "--print-opt-code",
    "--jitless",
    "--no-sparkplug",
    "--always-sparkplug",
    "--no-use-osr",
    "--deopt-every-n-times",
    "--turbo-verify",
    "--expose-gc",
    "--gc-interval",
    "--max-heap-size",
    "--max-valid-polymorphic-map-count",
    "--random-seed",
];

/// V8 has two optimizers, so turning something off takes a flag for each.
const RENAMED: &[(&str, &str)] = &[
    ("--trace-ic", "--log-ic"),
    ("--trace-maps", "--log-maps"),
    ("--print-ir", "--trace-turbo-graph"),
    ("--no-opt", "--no-opt --no-maglev"),
    ("--optimization-threshold", "--invocation-count-for-turbofan"),
    ("--no-turbo-inlining", "--no-turbo-inlining --no-maglev-inlining"),
    ("--no-turbo-escape", "--no-turbo-escape --no-maglev-escape-analysis"),
    ("--no-turbo-load-elimination", "--no-turbo-load-elimination --no-turboshaft-load-elimination"),
    ("--no-fatal-rejections", "--unhandled-rejections=warn"),
];

#[derive(Debug, PartialEq)]
pub struct Command {
    pub line: String,
    /// Each has a place for the flags that come with it.
    pub notes: Vec<(Text, String)>,
}

/// People paste the command into a shell, and a value may come from a stranger's link. So a value holds only what a
/// function's name can, and every shell takes it literally.
fn in_node(flag: &str) -> Option<String> {
    let (name, value) = flag.split_once('=').map_or((flag, None), |(name, value)| (name, Some(value)));
    let name = RENAMED.iter().find(|row| row.0 == name).map(|row| row.1).or(SAME.contains(&name).then_some(name))?;
    match value {
        None => Some(name.into()),
        // V8's numbers are signed.
        Some(value) if value.parse::<u32>().is_ok_and(|number| number > i32::MAX as u32) => None,
        Some(value) if value.chars().all(|it| it.is_alphanumeric() || it == '_') => Some(format!("{name}={value}")),
        Some(value) if value.chars().all(|it| it.is_alphanumeric() || "_$*.# ".contains(it)) => {
            Some(format!("'{name}={value}'"))
        }
        Some(_) => None,
    }
}

pub fn command(flags: &[String], file: &str) -> Command {
    let options = Options::from_flags(flags).unwrap_or_default();
    let (mut line, mut missing, mut logged) = (String::from("node --allow-natives-syntax"), Vec::new(), Vec::new());
    for flag in options.to_flags().into_iter().filter(|flag| flag != "--allow-natives-syntax") {
        match in_node(&flag) {
            Some(translated) => {
                line = line + " " + &translated;
                logged.extend(translated.starts_with("--log-").then_some(translated));
            }
            None => missing.push(flag),
        }
    }
    let unfiltered =
        (options.print_bytecode && options.print_bytecode_filter == "*").then(|| "--print-bytecode".into());
    let notes = [(NO_COUNTERPART, missing), (LOGS_TO_FILE, logged), (PRINTS_NODE_TOO, Vec::from_iter(unfiltered))];
    let notes = notes.into_iter().filter(|note| !note.1.is_empty()).map(|(text, flags)| (text, flags.join(" ")));
    Command { line: line + " " + file, notes: notes.collect() }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn command_for(flags: &[&str]) -> Command {
        command(&flags.iter().map(|&flag| flag.into()).collect::<Vec<_>>(), "app.js")
    }

    #[test]
    fn flags_are_kept_renamed_or_named_as_missing() {
        let Command { line, notes } =
            command_for(&["--trace_deopt", "--trace-ic", "--no-opt", "--max-deopts=3", "--optimization-threshold=50"]);
        let flags = "--trace-deopt --log-ic --no-opt --no-maglev --invocation-count-for-turbofan=50";
        assert_eq!(line, format!("node --allow-natives-syntax {flags} app.js"));
        assert_eq!(notes, [(NO_COUNTERPART, "--max-deopts=3".into()), (LOGS_TO_FILE, "--log-ic".into())]);
    }

    #[test]
    fn every_flag_in_the_tables_is_one_of_ours() {
        let names: Vec<_> = events::FLAGS.iter().map(events::Flag::name).collect();
        for flag in SAME.iter().chain(RENAMED.iter().map(|row| &row.0)) {
            assert!(
                names.iter().any(|name| name == flag.trim_start_matches("--no-").trim_start_matches("--")),
                "{flag}"
            );
        }
    }

    #[test]
    fn a_value_never_reaches_the_shell_as_code() {
        let line = |value: &str| command_for(&[&format!("--print-bytecode-filter={value}")]).line;
        assert_eq!(line("求和"), "node --allow-natives-syntax --print-bytecode-filter=求和 app.js");
        assert_eq!(line("$to*"), "node --allow-natives-syntax '--print-bytecode-filter=$to*' app.js");
        for value in ["a'; echo '", "$(echo)", "a\necho", "a&echo", "`echo`"] {
            assert_eq!(line(value), "node --allow-natives-syntax app.js");
        }
    }
}
