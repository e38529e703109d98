use super::axis::Axis;
use super::track::{Piece, nearest, pieces};
use super::*;
use events::CodeRef;

fn function(id: u32) -> FunctionRef {
    FunctionRef { id, name: format!("f{id}"), location: None }
}

fn code(id: u32, owner: u32, osr_offset: Option<u32>) -> CodeRef {
    CodeRef { id, function: function(owner), osr_offset }
}

fn started(id: u32) -> Event {
    Event::FunctionStarted { function: function(id) }
}

fn compiled(code: CodeRef) -> Event {
    Event::CompileFinished { code, milliseconds: [0.25, 0.125, 0.125] }
}

fn deopt(code: CodeRef, reason: &str) -> Event {
    let deopt = serde_json::json!({
        "event": "deoptimized", "kind": "Eager", "reason": reason, "code": code,
        "bytecode_offset": 0, "exit": 0, "stack": [], "frames": [],
    });
    serde_json::from_value(deopt).unwrap()
}

fn collected() -> Event {
    Event::Collected { full: false, bytes_before: 2, bytes_after: 1, syntax_bytes: 0, milliseconds: 0.0 }
}

/// Each event comes a millisecond after the one before.
fn timeline(events: &[Event]) -> Timeline {
    Timeline::new(events, &|index| index as f64, "")
}

#[test]
fn a_lane_has_the_best_code_that_is_left() {
    let (looping, whole, again) = (code(0, 1, Some(4)), code(1, 1, None), code(2, 1, None));
    let timeline = timeline(&[
        started(1),
        compiled(looping.clone()),
        compiled(whole.clone()),
        deopt(whole.clone(), "forced"),
        deopt(whole, "wrong map"),
        Event::BaselineCompiled { function: function(1) },
        deopt(looping, "Insufficient type feedback for call"),
        compiled(again.clone()),
        Event::CodeRetired { code: again },
    ]);
    use Tier::*;
    let tiers: Vec<_> = timeline.steps.iter().filter_map(|step| step.tier).collect();
    assert_eq!(tiers, [Interpreter, Loop, Optimized, Optimized, Loop, Loop, Baseline, Optimized, Baseline]);
    assert_eq!((timeline.lanes[0].deopts, timeline.total(&[Kind::Compiled])), (2, (3, 1.5)));
}

#[test]
fn troubled_and_hot_functions_come_first() {
    let (hot, troubled) = (code(0, 2, None), code(1, 3, None));
    let mut events = vec![started(1), started(2), started(3), compiled(hot), compiled(troubled.clone())];
    events.extend([deopt(troubled, "overflow"), collected()]);
    assert_eq!(timeline(&events).lanes.iter().map(|lane| lane.steps[0]).collect::<Vec<_>>(), [6, 2, 1, 0]);
    let filtered = Timeline::new(&events, &|_| 0.0, "F2 ");
    assert_eq!(filtered.steps.iter().map(|step| step.event).collect::<Vec<_>>(), [1, 3]);
}

#[test]
fn stepping_skips_what_is_not_on_the_timeline() {
    let gap = Event::Omitted { count: 1 };
    let timeline = timeline(&[gap.clone(), started(1), gap, collected(), deopt(code(0, 1, None), "overflow")]);
    let step = |from, is_forward| timeline.neighbour(from, is_forward, Kind::Started);
    assert_eq!([step(None, true), step(Some(1), true), step(Some(4), true)], [Some(1), Some(3), None]);
    assert_eq!([step(None, false), step(Some(2), false), step(Some(1), false)], [Some(4), Some(1), None]);
    assert_eq!(timeline.neighbour(Some(1), true, Kind::HarmlessDeopt), Some(4));
    assert_eq!([timeline.step_at(0), timeline.step_at(2)], [None, Some(0)]);
}

#[test]
fn zooming_keeps_its_anchor_and_stays_within_the_run() {
    let timeline = timeline(&[started(1), collected()]);
    let axis = |zoom| Axis::new(&timeline, 100.0, false, zoom);
    let (whole, anchor) = (axis(None), axis(None).place(30.0));
    let close = axis(whole.zoomed(4.0, anchor));
    assert!((close.place(30.0) - anchor).abs() < 1e-9);
    assert_eq!((axis(close.panned(-50.0)).overview().0, close.zoomed(0.1, 0.5)), (0.0, None));
    let values = |axis: Axis| axis.ticks().iter().map(|tick| tick.0).collect::<Vec<_>>();
    assert_eq!(values(whole), [0.0, 20.0, 40.0, 60.0, 80.0, 100.0]);
    assert_eq!(values(close), [25.0, 30.0, 35.0, 40.0, 45.0]);
    assert!(axis(whole.zoomed(1e12, 0.5)).ticks().iter().all(|tick| tick.2 == 2));
}

#[test]
fn a_crowded_lane_has_few_pieces_and_keeps_its_deopt() {
    let mut events = vec![started(1)];
    for id in 0..2000 {
        let code = code(id, 1, None);
        let end = if id == 700 { deopt(code.clone(), "hole") } else { Event::CodeRetired { code: code.clone() } };
        events.extend([compiled(code), end]);
    }
    let timeline = timeline(&events);
    for is_by_order in [false, true] {
        let (lane, axis) = (&timeline.lanes[0], Axis::new(&timeline, 4001.0, is_by_order, None));
        let pieces = pieces(&timeline, lane, &axis);
        assert!(pieces.len() < 600, "{}", pieces.len());
        let deopt = pieces.iter().find(|piece| piece.0 == Piece::Mark(Kind::Deopt, 1402)).unwrap();
        assert_eq!(nearest(&timeline, Some(lane), &axis, deopt.1 + 0.002), Some(1402));
    }
}

#[test]
fn tiers_end_where_the_events_that_change_them_were_cut_off() {
    let most = compiled(code(0, 1, None)).allowance().unwrap().1;
    let mut events: Vec<_> = (0..most).map(|id| Event::BaselineCompiled { function: function(id as u32) }).collect();
    assert!(!timeline(&events[1..]).is_cut_short);
    events.push(collected());
    let timeline = timeline(&events);
    let axis = Axis::new(&timeline, 2.0 * most as f64, false, None);
    let bar = pieces(&timeline, &timeline.lanes[1], &axis)[0];
    assert_eq!((timeline.is_cut_short, bar.2), (true, axis.place(most as f64 - 1.0)));
}
