//! A comparison in words and figures.

use super::times::Verdict;
use super::{Comparison, Output, RUN_LIMIT, Side, TIME_LIMIT, Trouble};
use crate::text::compare::*;
use crate::text::{Locale, Text};
use events::Totals;

/// How much of a differing line of output is shown.
const QUOTED_CHARACTERS: usize = 120;

/// A sentence, and the class that colours it.
#[derive(Debug, PartialEq)]
pub struct Remark(pub &'static str, pub String);

/// A row of the table: a count for each side, and whether that is below or above the first side's.
#[derive(Debug, PartialEq)]
pub struct Row {
    pub label: &'static str,
    pub cells: Vec<(&'static str, String)>,
}

type Count = (Text, fn(&Totals) -> u64);

pub const WORK: &[Count] = &[
    (EAGER_DEOPTS, |it| it.eager_deopts),
    (LAZY_DEOPTS, |it| it.lazy_deopts),
    (BASELINE_COMPILES, |it| it.baseline_compiles),
    (OPTIMIZED_COMPILES, |it| it.optimized_compiles),
    (CACHE_MISSES, |it| it.cache_misses),
    (MEGAMORPHIC_LOOKUPS, |it| it.megamorphic_lookups),
    (DICTIONARY_LOOKUPS, |it| it.dictionary_lookups),
    (ALLOCATIONS, |it| it.allocations),
    (COLLECTIONS, |it| it.collections),
];

pub const MEMORY: &[Count] = &[
    (ALLOCATED, |it| it.allocated_bytes),
    (BYTECODE, |it| it.bytecode_bytes),
    (FEEDBACK, |it| it.feedback_bytes),
    (BASELINE_CODE, |it| it.baseline_code_bytes),
    (OPTIMIZED_CODE, |it| it.optimized_code_bytes),
    (DEOPT_DATA, |it| it.deopt_data_bytes),
];

fn grouped(number: u64) -> String {
    if number < 1000 { number.to_string() } else { format!("{},{:03}", grouped(number / 1000), number % 1000) }
}

/// To a tenth, until that is more than a time can be trusted to.
fn rounded(number: f64) -> String {
    let tenths = (number * 10.0).round() as u64;
    if tenths < 1000 { format!("{}.{}", tenths / 10, tenths % 10) } else { grouped(number.round() as u64) }
}

fn ratio(ratio: f64) -> String {
    let hundredths = (ratio * 100.0).round() as u64;
    if hundredths < 200 { format!("1.{:02}", hundredths - 100) } else { rounded(ratio) }
}

/// Puts the values in place of `{0}`, `{1}` and so on. Braces in a value stay as they are.
fn fill(text: Text, locale: Locale, values: &[&str]) -> String {
    let mut pieces = text.get(locale).split('{');
    let start = pieces.next().unwrap_or_default().to_owned();
    pieces.fold(start, |done, piece| spaced(spaced(done, values[usize::from(piece.as_bytes()[0] - b'0')]), &piece[2..]))
}

/// Chinese has no spaces, except beside a Latin letter.
fn spaced(before: String, after: &str) -> String {
    let meet = before.chars().next_back().zip(after.chars().next());
    let is_border = meet.is_some_and(|(a, b)| a.is_alphabetic() && b.is_alphabetic() && a.is_ascii() != b.is_ascii());
    before + if is_border { " " } else { "" } + after
}

impl Side {
    pub fn median(&self) -> String {
        match self.times.median() {
            Some(median) => rounded(median) + " ms",
            None if self.trouble == Some(Trouble::TimedOut) => format!("> {} ms", rounded(RUN_LIMIT)),
            None => "–".into(),
        }
    }

    /// As in `9 runs, 11.0–14.2 ms`.
    pub fn spread(&self, locale: Locale) -> String {
        match self.times.all() {
            [] => String::new(),
            [_] => ONE_RUN.get(locale).into(),
            all @ [least, .., most] => {
                fill(SPREAD, locale, &[&all.len().to_string(), &rounded(*least), &rounded(*most)])
            }
        }
    }

    fn trouble(&self, locale: Locale) -> Option<Remark> {
        let label = self.label.get(locale);
        Some(match self.trouble.as_ref()? {
            Trouble::TimedOut => Remark("worse", fill(TIMED_OUT, locale, &[label, &grouped(RUN_LIMIT as u64 / 1000)])),
            Trouble::Failed(error) => Remark("failed", fill(FAILED, locale, &[label, &quoted(error, 0)])),
        })
    }

    fn speed_against(&self, other: &Side, locale: Locale) -> Option<Remark> {
        let (class, text, by) = match self.times.against(&other.times)? {
            Verdict::Faster(by) => ("better", FASTER, by),
            Verdict::Slower(by) => ("worse", SLOWER, by),
            Verdict::WithinNoise => ("even", WITHIN_NOISE, 1.0),
            Verdict::TooFewRuns => ("even", TOO_FEW_RUNS, 1.0),
        };
        Some(Remark(class, fill(text, locale, &[self.label.get(locale), other.label.get(locale), &ratio(by)])))
    }
}

fn quoted(line: &str, from: usize) -> String {
    let mut rest = line.chars().skip(from);
    let part: String = rest.by_ref().take(QUOTED_CHARACTERS).collect();
    [if from > 0 { "…" } else { "" }, &part, if rest.next().is_some() { "…" } else { "" }].concat()
}

/// Shows the two lines around the place where they part.
fn differing_lines(sides: [(&Side, &Output); 2], index: usize, locale: Locale) -> String {
    let [one, other] = sides.map(|(_, output)| output.lines.get(index).map_or("", String::as_str));
    let shared = one.chars().zip(other.chars()).take_while(|(one, other)| one == other).count();
    let mut text = fill(OUTPUTS_DIFFER, locale, &[&grouped(index as u64 + 1)]);
    for (side, output) in sides {
        let line = output.lines.get(index).map(|line| quoted(line, shared.saturating_sub(QUOTED_CHARACTERS / 2)));
        text += &format!("\n{}: {}", side.label.get(locale), line.as_deref().unwrap_or(NO_LINE.get(locale)));
    }
    text
}

impl Comparison {
    /// The conclusions: each side against the one before it, and then whatever makes them doubtful.
    pub fn remarks(&self, locale: Locale) -> Vec<Remark> {
        let mut remarks: Vec<_> = self.sides.iter().filter_map(|side| side.trouble(locale)).collect();
        let pairs = self.sides.windows(2).filter(|pair| pair.iter().all(|side| side.trouble.is_none()));
        remarks.extend(pairs.filter_map(|pair| pair[1].speed_against(&pair[0], locale)));
        remarks.extend(self.outputs(locale));
        let uncounted = self.sides.iter().filter(|side| side.is_too_long_to_count);
        remarks.extend(uncounted.map(|side| Remark("aside", fill(NOT_COUNTED, locale, &[side.label.get(locale)]))));
        if self.is_out_of_time {
            remarks.push(Remark("aside", fill(OUT_OF_TIME, locale, &[&grouped(TIME_LIMIT as u64 / 1000)])));
        }
        remarks
    }

    fn outputs(&self, locale: Locale) -> Option<Remark> {
        let printed: Vec<_> = self.sides.iter().filter_map(|side| Some((side, side.output.as_ref()?))).collect();
        let (&first, others) = printed.split_first().filter(|(_, others)| !others.is_empty())?;
        if let Some(side) = self.sides.iter().find(|side| side.output_varies) {
            return Some(Remark("aside", fill(OUTPUT_VARIES, locale, &[side.label.get(locale)])));
        }
        let differing = others.iter().find_map(|&other| Some((other, first.1.difference(other.1)?)));
        let kept = printed.iter().filter(|(_, output)| output.is_cut).map(|(_, output)| output.lines.len()).min();
        Some(match (differing, kept) {
            (Some((other, index)), _) => Remark("differs", differing_lines([first, other], index, locale)),
            (None, Some(kept)) => Remark("aside", fill(SAME_START, locale, &[&grouped(kept as u64)])),
            (None, None) => Remark("aside", SAME_OUTPUT.get(locale).into()),
        })
    }

    pub fn rows(&self, counts: &[Count], locale: Locale) -> Vec<Row> {
        let row = |&(label, count): &Count| {
            let first = self.sides[0].totals.as_ref().map(count);
            let cell = |side: &Side| match (side.totals.as_ref().map(count), first) {
                (None, _) => ("zero", "–".into()),
                (Some(own), Some(first)) if own < first => ("less", grouped(own)),
                (Some(own), Some(first)) if own > first => ("more", grouped(own)),
                (Some(own), _) => (if own == 0 { "zero" } else { "" }, grouped(own)),
            };
            Row { label: label.get(locale), cells: self.sides.iter().map(cell).collect() }
        };
        counts.iter().map(row).collect()
    }

    /// Where a time lies on the chart, in thousandths of its width.
    pub fn position(&self, milliseconds: f64) -> u32 {
        let longest = self.sides.iter().flat_map(|side| side.times.all()).fold(milliseconds, |most, &it| most.max(it));
        (milliseconds / longest * 1000.0) as u32
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn figures_are_exact_or_rounded_as_they_deserve() {
        assert_eq!([0, 999, 1000, 12_003_040].map(grouped), ["0", "999", "1,000", "12,003,040"]);
        assert_eq!([0.14, 9.96, 99.96, 1234.5].map(rounded), ["0.1", "10.0", "100", "1,235"]);
        assert_eq!([1.0, 1.054, 1.996, 31.24].map(ratio), ["1.00", "1.05", "2.0", "31.2"]);
    }

    #[test]
    fn chinese_is_spaced_only_around_latin_names() {
        assert_eq!(fill(FASTER, Locale::Chinese, &["B", "A", "2.0"]), "B 的速度是 A 的 2.0 倍。");
        assert_eq!(fill(FASTER, Locale::Chinese, &["基线", "解释器", "2.0"]), "基线的速度是解释器的 2.0 倍。");
    }

    #[test]
    fn a_programs_text_is_not_taken_for_a_placeholder() {
        assert_eq!(fill(Text("{1} and {0}!", ""), Locale::English, &["{1}", "{x"]), "{x and {1}!");
    }
}
