//! The text of a date as numbers, words and symbols.

use super::calendar::MONTHS;
use runtime::{Chars, is_white_space};
use smallvec::SmallVec;

/// Each with its hours east of Greenwich.
#[rustfmt::skip]
const ZONES: [(&str, i32); 11] = [
    ("ut", 0), ("utc", 0), ("gmt", 0), ("edt", -4), ("est", -5), ("cdt", -5), ("cst", -6), ("mdt", -6), ("mst", -7),
    ("pdt", -7), ("pst", -8),
];

/// The digits of a number past these many significant ones are dropped.
pub const MOST_DIGITS: usize = 9;

#[derive(Clone, Copy, PartialEq)]
pub enum Token {
    Number {
        value: i32,
        length: usize,
    },
    Symbol(u8),
    /// January is 1.
    Month(i32),
    /// `am` or `pm`, with the hours that it adds.
    HalfDay(i32),
    Zone(i32),
    Z,
    T,
    OtherWord,
    /// Anything in parentheses.
    Comment,
    End,
}

pub struct Tokens<'a> {
    rest: &'a [u8],
    pub upcoming: Token,
}

impl<'a> Tokens<'a> {
    /// The text comes from [`to_ascii`].
    pub fn new(text: &'a [u8]) -> Tokens<'a> {
        let mut tokens = Tokens { rest: text, upcoming: Token::End };
        tokens.advance();
        tokens
    }

    #[inline(never)]
    pub fn advance(&mut self) -> Token {
        let scanned = self.scan();
        std::mem::replace(&mut self.upcoming, scanned)
    }

    /// Consumes the next token if `read` makes something of it.
    #[inline(always)]
    pub fn take<T>(&mut self, read: impl FnOnce(Token) -> Option<T>) -> Option<T> {
        read(self.upcoming).inspect(|_| _ = self.advance())
    }

    pub fn skip(&mut self, symbol: u8) -> bool {
        let is_next = matches!(self.upcoming, Token::Symbol(next) if next == symbol);
        if is_next {
            self.advance();
        }
        is_next
    }

    /// Consumes the first byte, and then as many as `continues` accepts.
    fn run(&mut self, mut continues: impl FnMut(u8) -> bool) -> &'a [u8] {
        let run;
        (run, self.rest) = self.rest.split_at(1 + self.rest[1..].iter().take_while(|&&byte| continues(byte)).count());
        run
    }

    #[inline(always)]
    fn scan(&mut self) -> Token {
        match self.rest.first() {
            None | Some(0) => Token::End,
            Some(b'0'..=b'9') => {
                const FULL: i32 = 10i32.pow(MOST_DIGITS as u32 - 1);
                let (mut value, mut length) = (0, 0);
                while let [digit @ b'0'..=b'9', rest @ ..] = self.rest {
                    value = if value < FULL { value * 10 + i32::from(digit - b'0') } else { value };
                    (self.rest, length) = (rest, length + 1);
                }
                Token::Number { value, length }
            }
            Some(b'A'..) => classify(self.run(|byte| byte >= b'A')),
            Some(b'(') => {
                let mut depth = 1;
                self.run(|byte| {
                    let is_inside = depth > 0;
                    depth += i32::from(byte == b'(') - i32::from(byte == b')');
                    is_inside
                });
                Token::Comment
            }
            Some(&symbol) => {
                self.rest = &self.rest[1..];
                Token::Symbol(symbol)
            }
        }
    }
}

/// In lower case, with all white space as spaces, and any other character beyond ASCII as a letter of no keyword.
pub fn to_ascii(text: Chars) -> SmallVec<u8, 64> {
    let mut bytes = smallvec::from_elem(b' ', text.len());
    for (byte, unit) in bytes.iter_mut().zip(text.iter()) {
        if matches!(unit, 0x21..0x7F) || !is_white_space(unit) {
            *byte = (unit.min(0x7F) as u8).to_ascii_lowercase();
        }
    }
    bytes
}

/// Only a month's name may go on past the three letters that identify it.
fn classify(word: &[u8]) -> Token {
    let is_month = |month: &&str| matches!((word, month.as_bytes()), ([a, b, c, ..], [x, y, z, ..]) if *a == x | 0x20 && b == y && c == z);
    match word {
        b"t" => Token::T,
        b"z" => Token::Z,
        b"am" => Token::HalfDay(0),
        b"pm" => Token::HalfDay(12),
        _ if let Some(month) = MONTHS.iter().position(is_month) => Token::Month(month as i32 + 1),
        _ => ZONES.iter().find(|zone| zone.0.as_bytes() == word).map_or(Token::OtherWord, |zone| Token::Zone(zone.1)),
    }
}
