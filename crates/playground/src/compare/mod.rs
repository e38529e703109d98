//! Measuring programs against each other.
//!
//! Counts are exact, and come from one run of each program under `--profile`. Times are not: the host compiles our
//! wasm in the background, and other work shares the machine. So each program is timed several times, in turns, and a
//! difference is reported only when it stands out from the spread.
//!
//! [`Comparison`] says which run is due and takes its result. The page does the running.

pub mod node;
pub mod report;
pub mod times;

use crate::program::Program;
use crate::text::{Text, compare as words};
use events::{Event, Options, Totals};
use times::Times;

/// Timed runs of each program.
pub const ROUNDS: usize = 9;
/// In milliseconds, as are the next two. A run that takes longer is ended.
pub const RUN_LIMIT: f64 = 10_000.0;
/// No run starts after this.
pub const TIME_LIMIT: f64 = 30_000.0;
/// A program's first run also pays for warming up the engine itself. It counts only if it is long enough to hide that.
const LONG_RUN: f64 = 1_000.0;

/// Why a program cannot be timed.
#[derive(Clone, Debug, PartialEq)]
pub enum Trouble {
    TimedOut,
    Failed(String),
}

/// What a run printed, as far as the console keeps it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Output {
    pub lines: Vec<String>,
    pub is_cut: bool,
}

#[derive(Clone, Debug)]
pub struct Side {
    pub label: Text,
    pub program: Program,
    pub times: Times,
    pub totals: Option<Totals>,
    /// Counting is slower, so a program may be short enough to time and still be this.
    pub is_too_long_to_count: bool,
    pub output: Option<Output>,
    /// Whether two of its own runs printed different things.
    pub output_varies: bool,
    pub trouble: Option<Trouble>,
}

/// One run.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Trial {
    pub side: usize,
    pub purpose: Purpose,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Purpose {
    WarmUp,
    Count,
    Time,
}

#[derive(Clone, Debug)]
pub struct Comparison {
    pub sides: Vec<Side>,
    /// How far through the schedule it is, skipped runs included.
    step: usize,
    pub is_out_of_time: bool,
}

fn is_log(flag: &str) -> bool {
    flag.starts_with("--trace-") || flag.starts_with("--print-") || flag == "--profile"
}

/// The flags that change what the engine does. The others only log, which takes time.
pub fn engine_flags(flags: &[String]) -> Vec<String> {
    let mut flags = Options::from_flags(flags).unwrap_or_default().to_flags();
    flags.retain(|flag| !is_log(flag));
    flags
}

/// The program that stands beside the first. A second with no code of its own runs the first's.
pub fn second_of(first: &Program) -> Program {
    let second = first.second.as_deref().unwrap_or(first);
    let source = if second.source.trim().is_empty() { &first.source } else { &second.source };
    Program { source: source.clone(), language: first.language, flags: second.flags.clone(), second: None }
}

impl Side {
    fn new(label: Text, program: &Program, more_flags: &[&str]) -> Side {
        let flags: Vec<_> = program.flags.iter().cloned().chain(more_flags.iter().map(|&flag| flag.into())).collect();
        let (source, language) = (program.source.clone(), program.language);
        Side {
            label,
            program: Program { source, language, flags: engine_flags(&flags), second: None },
            times: Times::default(),
            totals: None,
            is_too_long_to_count: false,
            output: None,
            output_varies: false,
            trouble: None,
        }
    }
}

impl Comparison {
    fn of(sides: Vec<Side>) -> Comparison {
        Comparison { sides, step: 0, is_out_of_time: false }
    }

    pub fn of_versions(first: &Program) -> Comparison {
        Comparison::of(vec![Side::new(words::A, first, &[]), Side::new(words::B, &second_of(first), &[])])
    }

    /// Each side adds a tier to the one before.
    pub fn of_tiers(program: &Program) -> Comparison {
        Comparison::of(vec![
            Side::new(words::INTERPRETER, program, &["--jitless"]),
            Side::new(words::BASELINE, program, &["--no-jitless", "--sparkplug", "--no-opt"]),
            Side::new(words::OPTIMIZER, program, &["--no-jitless", "--sparkplug", "--opt"]),
        ])
    }

    /// Runs done, and runs in all.
    pub fn progress(&self) -> (usize, usize) {
        (self.step, self.sides.len() * (ROUNDS + 2))
    }

    /// The run that is due, `elapsed` milliseconds after the first began.
    pub fn next(&mut self, elapsed: f64) -> Option<Trial> {
        let count = self.sides.len();
        while self.step < self.progress().1 {
            let (round, place) = (self.step / count, self.step % count);
            // Every second round goes backwards, so that a drift in the machine's speed favours no side.
            let side = if round % 2 == 0 { place } else { count - 1 - place };
            let purpose = [Purpose::WarmUp, Purpose::Count].get(round).copied().unwrap_or(Purpose::Time);
            // A program that fails has no time worth comparing, but its work until then can be counted.
            if matches!((&self.sides[side].trouble, purpose), (None, _) | (Some(Trouble::Failed(_)), Purpose::Count)) {
                self.is_out_of_time = elapsed >= TIME_LIMIT;
                return (!self.is_out_of_time).then_some(Trial { side, purpose });
            }
            self.step += 1;
        }
        None
    }

    /// All runs share a seed, so that `Math.random` gives them the same work.
    pub fn flags(&self, trial: Trial, seed: u32) -> Vec<String> {
        let mut flags = vec!["--allow-natives-syntax".into(), format!("--random-seed={seed}")];
        flags.extend(self.sides[trial.side].program.flags.iter().cloned());
        flags.extend((trial.purpose == Purpose::Count).then(|| "--profile".into()));
        flags
    }

    /// `outcome` is as in web/page/compare.ts.
    pub fn record(&mut self, trial: Trial, outcome: &str, milliseconds: f64, events: Vec<Event>) {
        self.step += 1;
        let (mut output, mut totals, mut failure) = (Output::default(), None, None);
        for event in events {
            match event {
                Event::Console { text, .. } if !output.is_cut => {
                    output.lines.extend(text.split('\n').map(String::from))
                }
                Event::Omitted { .. } => output.is_cut = true,
                Event::Failed(it) => failure = it.text.lines().next().map(String::from),
                Event::Profiled(profile) if profile.is_final => totals = Some(profile.totals),
                _ => {}
            }
        }
        let side = &mut self.sides[trial.side];
        match (trial.purpose, outcome) {
            (Purpose::Count, _) => (side.totals, side.is_too_long_to_count) = (totals, outcome == "timed out"),
            (_, "finished") => {
                if trial.purpose == Purpose::Time || milliseconds >= LONG_RUN {
                    side.times.add(milliseconds);
                }
                side.output_varies |= side.output.as_ref().is_some_and(|first| first.difference(&output).is_some());
                side.output.get_or_insert(output);
            }
            (_, "timed out") => side.trouble = Some(Trouble::TimedOut),
            _ => side.trouble = Some(Trouble::Failed(failure.unwrap_or_else(|| outcome.into()))),
        }
    }
}

impl Output {
    /// The index of the first line that differs. Lines that one side did not keep are not known to differ.
    pub fn difference(&self, other: &Output) -> Option<usize> {
        let shorter = if self.lines.len() <= other.lines.len() { self } else { other };
        let ends_early = !shorter.is_cut && (self.lines.len() != other.lines.len() || self.is_cut || other.is_cut);
        let differing = self.lines.iter().zip(&other.lines).position(|(one, other)| one != other);
        differing.or(ends_early.then_some(shorter.lines.len()))
    }
}

#[cfg(test)]
mod tests;
