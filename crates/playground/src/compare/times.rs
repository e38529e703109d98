//! A program's times, and whether two programs' times really differ.

/// Smaller differences are not worth acting on, however steady. The second is about the step of a browser's clock.
const LEAST_RATIO: f64 = 1.05;
const LEAST_MILLISECONDS: f64 = 1.0;
const ENOUGH_RUNS: usize = 4;
/// With fewer runs than that, only a gap as wide as this counts.
const OBVIOUS_RATIO: f64 = 2.0;

/// Milliseconds, in rising order.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Times(Vec<f64>);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    /// Holds the ratio of the medians, which is above 1 for both.
    Faster(f64),
    Slower(f64),
    WithinNoise,
    TooFewRuns,
}

impl Times {
    pub fn add(&mut self, milliseconds: f64) {
        // A coarse clock can give 0, which has no ratio.
        let milliseconds = milliseconds.max(0.1);
        self.0.insert(self.0.partition_point(|&time| time < milliseconds), milliseconds);
    }

    pub fn all(&self) -> &[f64] {
        &self.0
    }

    pub fn median(&self) -> Option<f64> {
        let count = self.0.len();
        Some((self.0.get(count / 2)? + self.0[(count - 1) / 2]) / 2.0)
    }

    /// The Mann-Whitney test. Of all pairs of one run from each, few may go the other way: none of 4 × 4 and 9 of 9 × 9.
    /// Equal programs then pass it 3 times in 100 and 4 times in 1,000.
    fn nearly_always_beats(&self, other: &Times) -> bool {
        let upsets: usize = self.0.iter().map(|&own| other.0.iter().filter(|&&others| others <= own).count()).sum();
        upsets <= (self.0.len() * other.0.len() - ENOUGH_RUNS * ENOUGH_RUNS) / 7
    }

    /// Nothing until both have a time.
    pub fn against(&self, other: &Times) -> Option<Verdict> {
        let (own, others) = (self.median()?, other.median()?);
        let (quick, slow) = if own < others { (self, other) } else { (other, self) };
        let (ratio, gap) = (own.max(others) / own.min(others), slow.0.first()? / quick.0.last()?);
        let has_enough = self.0.len().min(other.0.len()) >= ENOUGH_RUNS;
        let is_clear = if has_enough { quick.nearly_always_beats(slow) } else { gap > OBVIOUS_RATIO };
        Some(if is_clear && ratio >= LEAST_RATIO && (own - others).abs() > LEAST_MILLISECONDS {
            if own < others { Verdict::Faster(ratio) } else { Verdict::Slower(ratio) }
        } else if has_enough {
            Verdict::WithinNoise
        } else {
            Verdict::TooFewRuns
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn times(all: &[f64]) -> Times {
        let mut times = Times::default();
        all.iter().for_each(|&time| times.add(time));
        times
    }

    fn verdict(own: &[f64], others: &[f64]) -> Option<Verdict> {
        times(own).against(&times(others))
    }

    #[test]
    fn the_median_is_the_middle() {
        assert_eq!(
            [&[][..], &[9.0, 1.0, 4.0], &[8.0, 2.0]].map(|all| times(all).median()),
            [None, Some(4.0), Some(5.0)]
        );
    }

    #[test]
    fn a_difference_must_stand_out_from_the_spread() {
        assert_eq!(verdict(&[9.0, 10.0, 10.0, 11.0], &[19.0, 20.0, 20.0, 30.0]), Some(Verdict::Faster(2.0)));
        assert_eq!(verdict(&[19.0, 20.0, 20.0, 30.0], &[9.0, 10.0, 10.0, 11.0]), Some(Verdict::Slower(2.0)));
        assert_eq!(verdict(&[9.0, 10.0, 10.0, 21.0], &[19.0, 20.0, 20.0, 30.0]), Some(Verdict::WithinNoise));
    }

    #[test]
    fn one_fluke_in_nine_does_not_hide_a_difference() {
        let quick = [10.0, 10.0, 10.0, 10.0, 10.0, 10.0, 10.0, 10.0, 90.0];
        assert_eq!(verdict(&quick, &[15.0; 9]), Some(Verdict::Faster(1.5)));
    }

    #[test]
    fn a_steady_but_tiny_difference_is_noise() {
        assert_eq!(verdict(&[100.0; 9], &[103.0; 9]), Some(Verdict::WithinNoise));
        assert_eq!(verdict(&[0.0; 9], &[1.0; 9]), Some(Verdict::WithinNoise));
    }

    #[test]
    fn few_runs_show_only_what_is_obvious() {
        assert_eq!(verdict(&[], &[1.0]), None);
        assert_eq!(verdict(&[4000.0], &[5000.0]), Some(Verdict::TooFewRuns));
        assert_eq!(verdict(&[1000.0], &[5000.0]), Some(Verdict::Faster(5.0)));
    }

    #[test]
    fn equal_programs_are_rarely_told_apart() {
        let mut state = 1u32;
        let mut noisy = || {
            let mut all = Times::default();
            for _ in 0..crate::compare::ROUNDS {
                state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
                all.add(50.0 + f64::from(state >> 24) / 4.0);
            }
            all
        };
        let wrong = (0..2000).filter(|_| noisy().against(&noisy()) != Some(Verdict::WithinNoise)).count();
        assert!(wrong < 20, "{wrong} in 2000");
    }
}
