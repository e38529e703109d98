//! The horizontal axis: where a step is drawn, zooming, and the ruler's ticks.

use super::Timeline;

/// The share of the whole that is left free at each end.
const MARGIN: f64 = 0.02;
const MOST_TICKS: f64 = 6.0;
/// A browser's clock is no finer than this many milliseconds.
const NARROWEST_TIME: f64 = 0.25;
const FEWEST_STEPS: f64 = 6.0;

/// In milliseconds, or in steps counted from 1.
pub type Range = (f64, f64);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Axis {
    /// Spaces the steps evenly. In time they come in bursts.
    pub is_by_order: bool,
    /// Where the run ends, or has got to.
    pub end: f64,
    whole: Range,
    shown: Range,
}

impl Axis {
    pub fn new(timeline: &Timeline, elapsed: f64, is_by_order: bool, zoom: Option<Range>) -> Axis {
        let (start, end) = match (timeline.steps.first(), timeline.steps.last()) {
            (Some(first), Some(last)) if !is_by_order => {
                (first.time, elapsed.max(last.time).max(first.time + NARROWEST_TIME))
            }
            _ => (1.0, timeline.steps.len().max(1) as f64 + 1.0),
        };
        let whole = (start - (end - start) * MARGIN, end + (end - start) * MARGIN);
        Axis { is_by_order, end, whole, shown: zoom.unwrap_or(whole) }
    }

    pub fn value(&self, timeline: &Timeline, step: usize) -> f64 {
        if self.is_by_order { step as f64 + 1.0 } else { timeline.steps[step].time }
    }

    /// From 0 at the left edge to 1 at the right one.
    pub fn place(&self, value: f64) -> f64 {
        (value - self.shown.0) / self.width()
    }

    pub fn place_of(&self, timeline: &Timeline, step: usize) -> f64 {
        self.place(self.value(timeline, step))
    }

    fn width(&self) -> f64 {
        self.shown.1 - self.shown.0
    }

    /// The places of the edges, if the whole run were shown.
    pub fn overview(&self) -> Range {
        let place = |value| (value - self.whole.0) / (self.whole.1 - self.whole.0);
        (place(self.shown.0), place(self.shown.1))
    }

    /// Magnifies by `factor` around a place. Nothing means the whole run, however it grows.
    pub fn zoomed(&self, factor: f64, around: f64) -> Option<Range> {
        let width = (self.width() / factor).max(if self.is_by_order { FEWEST_STEPS } else { NARROWEST_TIME });
        self.fit(self.shown.0 + around * (self.width() - width), width)
    }

    /// Moves to the right by a share of what is shown.
    pub fn panned(&self, share: f64) -> Option<Range> {
        self.fit(self.shown.0 + share * self.width(), self.width())
    }

    fn fit(&self, from: f64, width: f64) -> Option<Range> {
        let from = from.min(self.whole.1 - width).max(self.whole.0);
        (width < (self.whole.1 - self.whole.0) * 0.999).then_some((from, from + width))
    }

    /// Round values, each with its place and the number of decimals that tells it from its neighbours.
    pub fn ticks(&self) -> Vec<(f64, f64, usize)> {
        let (mut power, mut decimals) = if self.is_by_order { (1.0, 0) } else { (0.01, 2_usize) };
        let gap = loop {
            match [power, 2.0 * power, 5.0 * power].into_iter().find(|gap| self.width() / gap <= MOST_TICKS) {
                Some(gap) => break gap,
                None => (power, decimals) = (power * 10.0, decimals.saturating_sub(1)),
            }
        };
        let first = (self.shown.0 / gap).ceil().max(f64::from(self.is_by_order)) as u64;
        let values = (first..).map(|index| index as f64 * gap).take_while(|&value| value < self.shown.1);
        values.map(|value| (value, self.place(value), decimals)).collect()
    }
}
