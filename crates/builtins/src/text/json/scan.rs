//! The tokens of JSON, in text of either width.

use super::syntax_error::Problem;
use crate::text::units::hexadecimal_at;
use runtime::{Chars, StringBuilder, Value};
use smallvec::SmallVec;

pub trait Unit: Copy + Into<u16> {
    fn chars(units: &[Self]) -> Chars<'_>;

    /// How many units come before the first quote, backslash or control character.
    fn plain_length(units: &[Self]) -> usize;
}

fn is_plain(unit: u16) -> bool {
    unit >= 0x20 && unit != u16::from(b'"') && unit != u16::from(b'\\')
}

impl Unit for u16 {
    fn chars(units: &[u16]) -> Chars<'_> {
        Chars::Utf16(units)
    }

    #[inline]
    fn plain_length(units: &[u16]) -> usize {
        units.iter().take_while(|&&unit| is_plain(unit)).count()
    }
}

impl Unit for u8 {
    fn chars(units: &[u8]) -> Chars<'_> {
        Chars::Latin1(units)
    }

    /// Eight bytes at a time: subtracting from each byte borrows into its top bit if it was smaller.
    #[inline]
    fn plain_length(units: &[u8]) -> usize {
        let each = |byte: u8| u64::from_le_bytes([byte; 8]);
        let below = |word: u64, limit: u8| word.wrapping_sub(each(limit)) & !word & each(0x80);
        let (words, rest) = units.as_chunks::<8>();
        for (index, word) in words.iter().map(|&bytes| u64::from_le_bytes(bytes)).enumerate() {
            let special = below(word, 0x20) | below(word ^ each(b'"'), 1) | below(word ^ each(b'\\'), 1);
            if special != 0 {
                return index * 8 + special.trailing_zeros() as usize / 8;
            }
        }
        words.len() * 8 + rest.iter().take_while(|&&byte| is_plain(byte.into())).count()
    }
}

/// After an error, `position` is where the problem is.
pub struct Scanner<'a, U> {
    text: &'a [U],
    pub position: usize,
    unescaped: StringBuilder,
}

impl<'a, U: Unit> Scanner<'a, U> {
    pub fn new(text: &'a [U]) -> Self {
        Scanner { text, position: 0, unescaped: StringBuilder::default() }
    }

    pub fn is_at_end(&self) -> bool {
        self.position == self.text.len()
    }

    /// The next unit. The end, and units that no token starts with, give bytes that none starts with either.
    #[inline(always)]
    pub fn peek(&self) -> u8 {
        self.text.get(self.position).map_or(0, |&unit| unit.into().min(0xFF) as u8)
    }

    #[inline(always)]
    pub fn skip_space(&mut self) {
        while self.peek() <= b' ' && matches!(self.peek(), b' ' | b'\t' | b'\n' | b'\r') {
            self.position += 1;
        }
    }

    #[inline(always)]
    fn eat(&mut self, byte: u8) -> bool {
        let found = self.peek() == byte;
        self.position += usize::from(found);
        found
    }

    /// Skips white space, and then this punctuation if it is next.
    #[inline(always)]
    pub fn take(&mut self, byte: u8) -> bool {
        self.skip_space();
        self.eat(byte)
    }

    #[inline]
    pub fn word(&mut self, word: &str, value: Value) -> Result<Value, Problem> {
        if word.bytes().all(|byte| self.eat(byte)) { Ok(value) } else { Err(Problem::UnexpectedToken) }
    }

    /// Reads one digit or more. The value is right if there are at most nine.
    #[inline(always)]
    fn digits(&mut self, if_none: &'static str) -> Result<i32, Problem> {
        let (start, mut value) = (self.position, 0i32);
        while self.peek().is_ascii_digit() {
            value = value.wrapping_mul(10).wrapping_add((self.peek() - b'0').into());
            self.position += 1;
        }
        if self.position == start { Err(Problem::Described(if_none)) } else { Ok(value) }
    }

    #[inline]
    pub fn number(&mut self) -> Result<Value, Problem> {
        let (start, is_negative) = (self.position, self.eat(b'-'));
        let whole = if self.eat(b'0') { 0 } else { self.digits("No number after minus sign")? };
        if self.peek().is_ascii_digit() {
            return Err(Problem::UnexpectedToken);
        }
        let whole_end = self.position;
        if self.eat(b'.') {
            self.digits("Unterminated fractional number")?;
        }
        if self.eat(b'e') || self.eat(b'E') {
            _ = self.eat(b'+') || self.eat(b'-');
            self.digits("Exponent part is missing a number")?;
        }
        if self.position == whole_end && whole_end - start <= 9 && !(is_negative && whole == 0) {
            return Ok(Value::smi(if is_negative { -whole } else { whole }));
        }
        let bytes: SmallVec<u8, 32> = self.text[start..self.position].iter().map(|&unit| unit.into() as u8).collect();
        let number = str::from_utf8(&bytes).ok().and_then(|text| text.parse().ok());
        Ok(Value::number(number.expect("JSON's numbers are Rust's too")))
    }

    #[inline(always)]
    fn plain_run(&mut self) -> Chars<'a> {
        let rest = &self.text[self.position..];
        let length = U::plain_length(rest);
        self.position += length;
        U::chars(&rest[..length])
    }

    /// The rest of a string whose opening quote has been read.
    #[inline(always)]
    pub fn string(&mut self) -> Result<Chars<'_>, Problem> {
        let run = self.plain_run();
        if self.eat(b'"') { Ok(run) } else { self.string_with_escapes(run) }
    }

    /// Reads the rest of a string if it is exactly this text, which must need no escapes.
    #[inline(always)]
    pub fn take_string(&mut self, expected: &[u8]) -> bool {
        let found = self.text.get(self.position..=self.position + expected.len()).is_some_and(|units| {
            units[expected.len()].into() == u16::from(b'"')
                && units.iter().zip(expected).all(|(&unit, &byte)| unit.into() == u16::from(byte))
        });
        self.position += if found { expected.len() + 1 } else { 0 };
        found
    }

    fn string_with_escapes(&mut self, first_run: Chars) -> Result<Chars<'_>, Problem> {
        self.unescaped.truncate(0);
        self.unescaped.push_chars(first_run);
        while self.eat(b'\\') {
            let (unit, run) = (self.escape()?, self.plain_run());
            self.unescaped.push(unit);
            self.unescaped.push_chars(run);
        }
        match self.eat(b'"') {
            true => Ok(self.unescaped.chars()),
            false if self.is_at_end() => Err(Problem::Described("Unterminated string")),
            false => Err(Problem::Described("Bad control character in string literal")),
        }
    }

    fn escape(&mut self) -> Result<u16, Problem> {
        let byte = match self.peek() {
            byte @ (b'"' | b'\\' | b'/') => byte,
            b'b' => 8,
            b'f' => 12,
            b'n' => b'\n',
            b'r' => b'\r',
            b't' => b'\t',
            b'u' => {
                let (text, first) = (U::chars(self.text), self.position + 1);
                self.position = first + (0..4).take_while(|at| hexadecimal_at(text, first + at, 1).is_some()).count();
                return hexadecimal_at(text, first, 4).ok_or(Problem::Described("Bad Unicode escape"));
            }
            byte if byte == 0xFF || self.is_at_end() => return Err(Problem::UnexpectedToken),
            _ => return Err(Problem::Described("Bad escaped character")),
        };
        self.position += 1;
        Ok(byte.into())
    }
}
