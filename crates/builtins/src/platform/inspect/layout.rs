//! Where lines break: entries go all on one line, one on each line, or for a long list of short ones into a grid.

use super::Options;
use unicode_width::UnicodeWidthChar;

/// A list of up to this many entries is never a grid.
const LONGEST_WITHOUT_GRID: usize = 6;
const MOST_COLUMNS: usize = 15;
/// How many times taller than wide a character is taken to be, to make a grid look square.
const CHARACTER_ASPECT: f64 = 2.5;
const SEPARATOR: &str = ", ";

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Arrangement {
    /// In braces.
    #[default]
    Record,
    /// In square brackets, and perhaps as a grid.
    List,
    /// A list whose grid aligns to the right.
    Numbers,
}

/// ```text
/// [Function: f] { a: 1 }        Map(1) { 'a' => 1 }
/// description     entries       heading  entries
/// ```
#[derive(Default)]
pub struct Block {
    pub description: String,
    /// With a space at its end, unless it is empty. Where there is none, empty brackets are left out.
    pub heading: Option<String>,
    pub entries: Vec<String>,
    pub arrangement: Arrangement,
}

/// The columns that text takes in a terminal, where a Chinese character takes two.
pub fn width(text: &str) -> usize {
    text.chars().map(|c| c.width().unwrap_or(0)).sum()
}

impl Block {
    fn brackets(&self) -> (char, char) {
        if self.arrangement == Arrangement::Record { ('{', '}') } else { ('[', ']') }
    }

    pub fn without_entries(self) -> String {
        let (open, close) = self.brackets();
        self.heading.map_or(self.description, |heading| format!("{heading}{open}{close}"))
    }

    pub fn lay_out(self, options: &Options, indentation: usize, may_share_line: bool) -> String {
        let (open, close) = self.brackets();
        let gap = if self.description.is_empty() { "" } else { " " };
        let start = format!("{}{gap}{}{open}", self.description, self.heading.as_deref().unwrap_or_default());
        let grid = self.grid(options, indentation);
        if grid.is_none() && may_share_line {
            let parts = self.entries.iter().chain([&start]);
            let units = parts.clone().flat_map(|part| part.encode_utf16());
            let length = units.take(options.break_length.saturating_add(1)).count() - gap.len();
            // Node leaves ten columns for the key that may stand before the block.
            let needed = indentation + 10 + length + self.entries.len() * SEPARATOR.len();
            if needed <= options.break_length && !parts.into_iter().any(|part| part.contains('\n')) {
                return format!("{start} {} {close}", self.entries.join(SEPARATOR));
            }
        }
        let line = format!("\n{}", " ".repeat(indentation));
        format!("{start}{line}  {}{line}{close}", grid.unwrap_or(self.entries).join(&format!(",{line}  ")))
    }

    fn grid(&self, options: &Options, indentation: usize) -> Option<Vec<String>> {
        if self.arrangement == Arrangement::Record || self.entries.len() <= LONGEST_WITHOUT_GRID {
            return None;
        }
        // The note that more items follow has a line of its own.
        let (cells, note) =
            self.entries.split_at(self.entries.len() - usize::from(self.entries.len() > options.max_array_length));
        let widths: Vec<usize> = cells.iter().map(|cell| width(cell)).collect();
        let columns = column_count(&widths, self.entries.len(), options, indentation)?;
        let column_widths: Vec<usize> =
            (0..columns).map(|column| widths.iter().skip(column).step_by(columns).fold(0, |a, &b| a.max(b))).collect();

        let rows = cells.chunks(columns).zip(widths.chunks(columns)).map(|(cells, widths)| {
            let mut row = String::new();
            for (column, cell) in cells.iter().enumerate() {
                let padding = " ".repeat(column_widths[column] - widths[column]);
                row.extend(match (self.arrangement, column + 1 == cells.len()) {
                    (Arrangement::Numbers, true) => [&padding, cell, ""],
                    (Arrangement::Numbers, false) => [&padding, cell, SEPARATOR],
                    (_, true) => [cell, "", ""],
                    (_, false) => [cell, SEPARATOR, &padding],
                });
            }
            row
        });
        Some(rows.chain(note.iter().cloned()).collect())
    }
}

/// Nothing if three cells do not fit on a line, or if one is so much wider than the rest that a grid is mostly blank.
fn column_count(widths: &[usize], entry_count: usize, options: &Options, indentation: usize) -> Option<usize> {
    let room = options.break_length.checked_sub(indentation)?;
    let widest = widths.iter().max()? + SEPARATOR.len();
    let total = widths.iter().sum::<usize>() + widths.len() * SEPARATOR.len();
    if widest * 3 >= room || (widest > 8 && total <= widest * 5) {
        return None;
    }
    let unevenness = (widest as f64 - total as f64 / entry_count as f64).sqrt();
    let typical = (widest as f64 - 3.0 - unevenness).max(1.0);
    let square = ((CHARACTER_ASPECT * typical * widths.len() as f64).sqrt() / typical).round() as usize;
    Some(square.min(room / widest).min(options.compact.saturating_mul(4)).min(MOST_COLUMNS)).filter(|&count| count > 1)
}
