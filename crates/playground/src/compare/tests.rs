use super::report::{Remark, WORK};
use super::*;
use crate::text::Locale;
use events::{ConsoleLevel, Language, Profile};

fn program(source: &str, flags: &[&str]) -> Program {
    let flags = flags.iter().map(|&flag| flag.into()).collect();
    Program { source: source.into(), language: Language::JavaScript, flags, second: None }
}

fn versions() -> Comparison {
    Comparison::of_versions(&program("a", &[]))
}

fn printed(lines: &[&str]) -> Vec<Event> {
    lines.iter().map(|&text| Event::Console { level: ConsoleLevel::Log, text: text.into(), location: None }).collect()
}

/// Runs the whole schedule on a clock that only the runs move.
fn finish(comparison: &mut Comparison, mut run: impl FnMut(Trial) -> (&'static str, f64, Vec<Event>)) -> Vec<Trial> {
    let (mut trials, mut elapsed) = (Vec::new(), 0.0);
    while let Some(trial) = comparison.next(elapsed) {
        let (outcome, milliseconds, events) = run(trial);
        comparison.record(trial, outcome, milliseconds, events);
        elapsed += milliseconds;
        trials.push(trial);
    }
    trials
}

fn remarks(run: impl FnMut(Trial) -> (&'static str, f64, Vec<Event>)) -> Vec<String> {
    let mut comparison = versions();
    finish(&mut comparison, run);
    comparison.remarks(Locale::English).into_iter().map(|Remark(_, text)| text).collect()
}

#[test]
fn sides_take_turns_and_neither_always_goes_first() {
    let mut comparison = versions();
    let trials = finish(&mut comparison, |_| ("finished", 5.0, vec![]));
    assert_eq!(trials.iter().take(8).map(|trial| trial.side).collect::<Vec<_>>(), [0, 1, 1, 0, 0, 1, 1, 0]);
    assert!(comparison.sides.iter().all(|side| side.times.all().len() == ROUNDS));
    assert_eq!(comparison.progress(), (trials.len(), trials.len()));
}

#[test]
fn only_the_counting_run_is_slowed_and_no_run_logs() {
    let comparison = Comparison::of_versions(&program("a", &["--trace_ic", "--print-ir", "--profile", "--no-opt"]));
    let flags = |purpose| comparison.flags(Trial { side: 1, purpose }, 7).join(" ");
    assert_eq!(flags(Purpose::Time), "--allow-natives-syntax --random-seed=7 --no-opt");
    assert_eq!(flags(Purpose::Count), "--allow-natives-syntax --random-seed=7 --no-opt --profile");
}

#[test]
fn a_second_with_no_code_runs_the_firsts_under_its_own_flags() {
    let with = |source| Program { second: Some(Box::new(program(source, &["--jitless"]))), ..program("a", &[]) };
    assert_eq!(second_of(&with(" \n")), program("a", &["--jitless"]));
    assert_eq!(second_of(&with("b")), program("b", &["--jitless"]));
}

#[test]
fn the_tiers_override_the_programs_own_choice_of_tier() {
    let tiers = Comparison::of_tiers(&program("a", &["--jitless", "--no-sparkplug", "--expose-gc"]));
    let flags: Vec<_> = tiers.sides.iter().map(|side| side.program.flags.join(" ")).collect();
    assert_eq!(flags, ["--jitless --no-sparkplug --expose-gc", "--no-opt --expose-gc", "--expose-gc"]);
}

#[test]
fn a_faster_side_is_named() {
    let said = remarks(|trial| ("finished", [30.0, 10.0][trial.side], printed(&["1"])));
    assert_eq!(said, ["B is 3.0× as fast as A.", "The outputs are the same."]);
}

#[test]
fn an_endless_side_is_run_once_and_the_other_is_still_timed() {
    let mut comparison = versions();
    let trials = finish(&mut comparison, |trial| {
        [("timed out", RUN_LIMIT, vec![]), ("finished", 5.0, vec![])][trial.side].clone()
    });
    assert_eq!(trials.iter().filter(|trial| trial.side == 0).count(), 1);
    assert_eq!(comparison.sides[1].times.all().len(), ROUNDS);
    assert_eq!(comparison.sides.iter().map(Side::median).collect::<Vec<_>>(), ["> 10,000 ms", "5.0 ms"]);
    assert_eq!(comparison.remarks(Locale::English), [Remark("worse", "A did not finish in 10 seconds.".into())]);
}

#[test]
fn a_failing_side_is_counted_but_not_timed() {
    let trials = finish(&mut versions(), |trial| (["failed", "finished"][trial.side], 5.0, vec![]));
    let purposes: Vec<_> = trials.iter().filter(|trial| trial.side == 0).map(|trial| trial.purpose).collect();
    assert_eq!(purposes, [Purpose::WarmUp, Purpose::Count]);
}

#[test]
fn a_side_that_is_too_long_to_count_is_still_timed() {
    let outcome =
        |trial: Trial| if (trial.side, trial.purpose) == (1, Purpose::Count) { "timed out" } else { "finished" };
    let said = remarks(|trial| (outcome(trial), 5.0, vec![]));
    assert_eq!(said[0], "The difference between A and B is within the noise.");
    assert!(said[2].starts_with("B has no counts"), "{}", said[2]);
}

#[test]
fn slow_programs_get_fewer_runs() {
    let mut comparison = versions();
    let trials = finish(&mut comparison, |_| ("finished", 8000.0, vec![]));
    assert_eq!((trials.len(), comparison.is_out_of_time), (4, true));
    assert_eq!(comparison.remarks(Locale::English)[0].1, "There are too few runs to tell B from A.");
}

#[test]
fn differing_outputs_are_shown_where_they_part() {
    let said = remarks(|trial| ("finished", 5.0, printed([&["1\n2"][..], &["1"]][trial.side])));
    assert_eq!(said[1], "The outputs differ, first at line 2.\nA: 2\nB: (no such line)");
    let long = |end| "字".repeat(500) + end;
    let said = remarks(|trial| ("finished", 5.0, printed(&[&long(["x", "y"][trial.side])])));
    assert!(said[1].contains("字x\nB: …字") && said[1].ends_with("字y"), "{}", said[1]);
}

#[test]
fn output_that_is_unsteady_or_cut_is_not_called_the_same() {
    let mut runs = 0;
    let said = remarks(|_| {
        runs += 1;
        ("finished", 5.0, printed(&[&runs.to_string()]))
    });
    assert!(said[1].starts_with("A prints something else on each run"), "{}", said[1]);
    let cut = |lines| [printed(lines), vec![Event::Omitted { count: 9 }], printed(&["end"])].concat();
    let said = remarks(|trial| ("finished", 5.0, cut([&["1", "2"][..], &["1", "2", "3"]][trial.side])));
    assert_eq!(said[1], "The first 2 lines of output are the same. The rest were not compared.");
}

#[test]
fn only_a_finished_count_is_shown() {
    let mut comparison = versions();
    finish(&mut comparison, |trial| {
        let totals = Totals { eager_deopts: 1200, ..Totals::default() };
        let profile = Profile { is_final: trial.side == 0, totals, ..Profile::default() };
        ("finished", 5.0, vec![Event::Profiled(Box::new(profile))])
    });
    assert_eq!(comparison.rows(WORK, Locale::English)[0].cells, [("", "1,200".into()), ("zero", "–".into())]);
}
