//! What is drawn in one lane. However many steps it has, the pieces are few.

use super::axis::Axis;
use super::{Kind, Lane, Tier, Timeline};

/// The lane has room for this many marks.
const SPOTS: f64 = 120.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Piece {
    Tier(Tier),
    /// A compiler or the collector is at work.
    Busy,
    /// The step with this index.
    Mark(Kind, usize),
}

/// The pieces from back to front, each with the places of its ends.
pub fn pieces(timeline: &Timeline, lane: &Lane, axis: &Axis) -> Vec<(Piece, f64, f64)> {
    let (mut tiers, mut busy, mut marks) = (Vec::new(), Vec::new(), Vec::<(Piece, f64, f64)>::new());
    let known =
        timeline.last_known.map_or(axis.end, |(step, time)| if axis.is_by_order { step as f64 + 1.0 } else { time });
    for (position, &index) in lane.steps.iter().enumerate() {
        let (step, place) = (timeline.steps[index], axis.place_of(timeline, index));
        if let Some(tier) = step.tier {
            let next = lane.steps.get(position + 1).map_or(axis.end, |&next| axis.value(timeline, next));
            add_bar(&mut tiers, Piece::Tier(tier), place, axis.place(next.min(known)));
        }
        if step.milliseconds > 0.0 && !axis.is_by_order {
            add_bar(&mut busy, Piece::Busy, axis.place(step.time - step.milliseconds), place);
        }
        if step.kind != Kind::Started && (0.0..=1.0).contains(&place) {
            let mark = (Piece::Mark(step.kind, index), place, place);
            match marks.last_mut() {
                Some(last) if (last.1 * SPOTS) as u32 == (place * SPOTS) as u32 => {
                    if matches!(last.0, Piece::Mark(kind, _) if kind < step.kind) {
                        *last = mark;
                    }
                }
                _ => marks.push(mark),
            }
        }
    }
    [tiers, busy, marks].concat()
}

/// A bar too thin to see gives way to the next one.
fn add_bar(bars: &mut Vec<(Piece, f64, f64)>, piece: Piece, from: f64, to: f64) {
    let (from, to, thinnest) = (from.max(0.0), to.min(1.0), 0.5 / SPOTS);
    match bars.last_mut() {
        _ if from >= to => {}
        Some(last) if from - last.1 < thinnest || (last.0 == piece && from <= last.2) => *last = (piece, last.1, to),
        _ => bars.push((piece, from, to)),
    }
}

/// The step that a click at this place means, in one lane or else in all. On one spot it is the one that is drawn.
pub fn nearest(timeline: &Timeline, lane: Option<&Lane>, axis: &Axis, place: f64) -> Option<usize> {
    let steps = lane.map_or_else(|| (0..timeline.steps.len()).collect(), |lane| lane.steps.clone());
    let distance = |step: usize| (axis.place_of(timeline, step) - place).abs();
    let reach = steps.iter().map(|&step| distance(step)).fold(f64::MAX, f64::min) + 0.5 / SPOTS;
    let weight = |step: usize| (timeline.steps[step].kind, -distance(step));
    let near = steps.into_iter().filter(|&step| distance(step) <= reach);
    near.reduce(|best, step| if weight(step) > weight(best) { step } else { best })
}
