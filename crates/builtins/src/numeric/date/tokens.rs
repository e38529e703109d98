//! The text of a date as numbers, words and symbols.

use super::calendar::MONTHS;
use runtime::{Chars, is_white_space};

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
    Space,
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
    rest: Chars<'a>,
    pub upcoming: Token,
}

impl<'a> Tokens<'a> {
    pub fn new(text: Chars<'a>) -> Tokens<'a> {
        let mut tokens = Tokens { rest: text, upcoming: Token::End };
        tokens.advance();
        tokens
    }

    pub fn advance(&mut self) -> Token {
        let scanned = self.scan();
        std::mem::replace(&mut self.upcoming, scanned)
    }

    /// Consumes the next token if `read` makes something of it.
    pub fn take<T>(&mut self, read: impl FnOnce(Token) -> Option<T>) -> Option<T> {
        read(self.upcoming).inspect(|_| _ = self.advance())
    }

    pub fn skip(&mut self, symbol: u8) -> bool {
        self.take(|token| (token == Token::Symbol(symbol)).then_some(())).is_some()
    }

    /// Consumes the first unit, and then as many as `continues` accepts.
    fn run(&mut self, continues: impl FnMut(&u16) -> bool) -> Chars<'a> {
        let (text, length) = (self.rest, 1 + self.rest.iter().skip(1).take_while(continues).count());
        self.rest = text.slice(length..text.len());
        text.slice(0..length)
    }

    fn scan(&mut self) -> Token {
        let is_digit = |unit: &u16| (48..58).contains(unit);
        let is_letter = |unit: &u16| *unit >= b'A'.into() && !is_white_space(*unit);
        match self.rest.get(0) {
            None | Some(0) => Token::End,
            Some(unit) if is_digit(&unit) => {
                let digits = self.run(is_digit).iter().map(|unit| i32::from(unit) - 48);
                let significant = digits.clone().skip_while(|&digit| digit == 0).take(MOST_DIGITS);
                Token::Number { value: significant.fold(0, |high, digit| high * 10 + digit), length: digits.len() }
            }
            Some(unit) if is_letter(&unit) => classify(self.run(is_letter)),
            Some(unit) if unit == b'('.into() => {
                let mut depth = 1;
                self.run(|&unit| {
                    let is_inside = depth > 0;
                    depth += i32::from(unit == b'('.into()) - i32::from(unit == b')'.into());
                    is_inside
                });
                Token::Comment
            }
            Some(unit) => {
                self.run(|_| false);
                if is_white_space(unit) { Token::Space } else { Token::Symbol(unit as u8) }
            }
        }
    }
}

/// Only a month's name may go on past the three letters that identify it.
fn classify(word: Chars) -> Token {
    let letters =
        [0, 1, 2, 3].map(|index| word.get(index).map_or(0, |unit| (unit.min(0x7F) as u8).to_ascii_lowercase()));
    let month = || MONTHS.iter().position(|month| month.as_bytes()[..3].eq_ignore_ascii_case(&letters[..3]));
    match &letters[..word.len().min(4)] {
        b"t" => Token::T,
        b"z" => Token::Z,
        b"am" => Token::HalfDay(0),
        b"pm" => Token::HalfDay(12),
        _ if let Some(month) = month() => Token::Month(month as i32 + 1),
        word => {
            ZONES.iter().find(|zone| zone.0.as_bytes() == word).map_or(Token::OtherWord, |zone| Token::Zone(zone.1))
        }
    }
}
