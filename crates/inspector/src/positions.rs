//! The front end counts UTF-8 bytes, editors count UTF-16 units, and people count lines.

use bytecode::Span;

pub struct Positions {
    /// The byte and the unit after each character that is not ASCII.
    anchors: Vec<[u32; 2]>,
    line_starts: Vec<u32>,
}

impl Positions {
    pub fn new(text: &str) -> Positions {
        let (mut anchors, mut line_starts, mut unit) = (vec![[0, 0]], vec![0], 0);
        for (byte, c) in text.char_indices() {
            let next = (byte + c.len_utf8()) as u32;
            unit += c.len_utf16() as u32;
            if c == '\n' {
                line_starts.push(next);
            } else if !c.is_ascii() {
                anchors.push([next, unit]);
            }
        }
        Positions { anchors, line_starts }
    }

    fn convert(&self, position: u32, from: usize) -> u32 {
        let anchor = self.anchors[self.anchors.partition_point(|anchor| anchor[from] <= position) - 1];
        anchor[1 - from] + position - anchor[from]
    }

    pub fn unit(&self, byte: u32) -> u32 {
        self.convert(byte, 0)
    }

    pub fn units(&self, span: Span) -> [u32; 2] {
        [self.unit(span.start), self.unit(span.end)]
    }

    pub fn byte(&self, unit: u32) -> u32 {
        self.convert(unit, 1)
    }

    /// Counted from 1.
    pub fn line(&self, byte: u32) -> u32 {
        self.line_starts.partition_point(|&start| start <= byte) as u32
    }

    pub fn line_start(&self, line: u32) -> u32 {
        self.line_starts.get(line as usize - 1).copied().unwrap_or(u32::MAX)
    }

    /// `line:column`
    pub fn label(&self, byte: u32) -> String {
        let line = self.line(byte);
        format!("{line}:{}", self.unit(byte) - self.unit(self.line_start(line)) + 1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bytes_and_units_convert_both_ways() {
        let text = "a = '汉字😀';\né + b";
        let positions = Positions::new(text);
        for (byte, _) in text.char_indices() {
            let unit = text[..byte].encode_utf16().count() as u32;
            assert_eq!((positions.unit(byte as u32), positions.byte(unit)), (unit, byte as u32));
        }
        assert_eq!(positions.label(text.len() as u32 - 1), "2:5");
    }
}
