//! Runs numbered cases, each made from its number alone, and reports those that panic or crash.
//!
//! A case may loop for ever or take the process down, so the test starts itself again as a child that runs the cases.
//! When a child ends early, the next one goes on from the following case.
#![forbid(unsafe_code)]

mod mutate;

pub use fastrand::Rng;
pub use mutate::{mutate, pick};

use std::collections::BTreeMap;
use std::ops::Range;
use std::process::Command;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{env, fs, thread};

/// `FIRST..END`, in place of the few cases that a test usually runs.
const CASES: &str = "FUZZ_CASES";
const IS_CHILD: &str = "FUZZ_IS_CHILD";
const MARKER: &str = "\nstarting case ";
/// A case that takes longer is passed over: a mutant is free to be slow.
const PATIENCE: Duration = Duration::from_secs(1);
const OUT_OF_PATIENCE: i32 = 3;
const STACK_BYTES: usize = 256 << 20;

/// `test` is the name of the calling test. `check` panics if the input shows a fault.
pub fn run(test: &str, usual_count: u64, generate: impl Fn(&mut Rng) -> String + Sync, check: impl Fn(&str) + Sync) {
    let cases = env::var(CASES).map_or(0..usual_count, |text| parse_range(&text).expect("FUZZ_CASES is FIRST..END"));
    let input = |case| generate(&mut Rng::with_seed(case));
    if env::var_os(IS_CHILD).is_some() {
        return run_cases(cases, &|case| check(&input(case)));
    }
    let faults = supervise(test, cases);
    for (report, case) in faults.values() {
        let path = env::temp_dir().join(format!("{test}-{case}.txt"));
        fs::write(&path, input(*case)).expect("the temporary folder is writable");
        eprintln!("Case {case}, saved as {}:\n{report}\n", path.display());
    }
    assert!(faults.is_empty(), "{} kinds of fault", faults.len());
}

fn parse_range(text: &str) -> Option<Range<u64>> {
    let (first, end) = text.split_once("..")?;
    Some(first.parse().ok()?..end.parse().ok()?)
}

fn run_cases(cases: Range<u64>, run_case: &(dyn Fn(u64) + Sync)) {
    let (progress, watch) = mpsc::channel();
    thread::scope(|scope| {
        let work = move || {
            for case in cases {
                eprintln!("{MARKER}{case}");
                run_case(case);
                progress.send(()).expect("the watcher outlives the cases");
            }
        };
        thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work).expect("a thread");
        if std::iter::repeat_with(|| watch.recv_timeout(PATIENCE)).find_map(Result::err)
            == Some(RecvTimeoutError::Timeout)
        {
            std::process::exit(OUT_OF_PATIENCE);
        }
    });
}

/// The first report and case of each kind of fault, by the place of its panic.
fn supervise(test: &str, cases: Range<u64>) -> BTreeMap<String, (String, u64)> {
    let (mut faults, mut first, mut slow) = (BTreeMap::new(), cases.start, 0);
    while first < cases.end {
        let child = Command::new(env::current_exe().expect("the test's own program"))
            .args([test, "--nocapture"])
            .envs([(IS_CHILD, "1"), (CASES, &format!("{first}..{}", cases.end))])
            .output()
            .expect("the test starts again");
        let log = String::from_utf8_lossy(&child.stderr);
        let last = log.rsplit_once(MARKER).and_then(|(_, last)| last.split_once('\n'));
        let (case, report) = match (last, child.status.code()) {
            (Some((case, report)), _) => (case.parse().expect("a case's number"), report),
            (None, Some(OUT_OF_PATIENCE)) => (first, ""),
            (None, _) => panic!("no case of {test} ran: {log}"),
        };
        let place = report.split_once("panicked at ").and_then(|(_, rest)| rest.lines().next());
        match (child.status.code(), place) {
            (Some(0), _) => break,
            (Some(OUT_OF_PATIENCE), None) => slow += 1,
            _ => {
                let kind = place.map_or_else(|| child.status.to_string(), String::from);
                faults.entry(kind).or_insert_with(|| (format!("{}\n{}", child.status, report.trim()), case));
            }
        }
        first = case + 1;
    }
    eprintln!("{test}: cases {cases:?}, of which {slow} were passed over as slow");
    faults
}
