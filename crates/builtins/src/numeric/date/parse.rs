//! `Date.parse`.
//!
//! The specification defines one format, `2020-02-29T12:30:00Z`. Programs also rely on whatever else V8 takes, such as
//! `Feb 29, 2020 12:30 PM EST` or `2020/2/29`. So this reads the ISO format for as long as the text follows it, and
//! then sorts each remaining token into the date, the time or the zone by what stands around it.

use super::calendar::join;
use super::tokens::{MOST_DIGITS, Token, Tokens, to_ascii};
use super::zone::Zone;
use runtime::{Chars, Vm};
use smallvec::SmallVec;
use std::ops::RangeInclusive;

/// The largest hour, minute, second and millisecond.
const CLOCK_LIMITS: [i32; 4] = [23, 59, 59, 999];

#[derive(Clone, Copy)]
struct Offset {
    sign: i32,
    hours: i32,
    /// Nothing while they may still follow.
    minutes: Option<i32>,
}

impl Offset {
    fn hours(hours: i32) -> Offset {
        Offset { sign: 1, hours, minutes: Some(0) }
    }
}

struct Parser<'a> {
    tokens: Tokens<'a>,
    /// The numbers of the date, as they are written.
    date: SmallVec<i32, 4>,
    named_month: Option<i32>,
    clock: SmallVec<i32, 4>,
    half_day: Option<i32>,
    offset: Option<Offset>,
    is_iso: bool,
}

pub fn parse(vm: &Vm, text: Chars) -> Option<i64> {
    let (date, clock) = Default::default();
    let text = to_ascii(text);
    let tokens = Tokens::new(&text);
    let mut parser = Parser { tokens, date, named_month: None, clock, half_day: None, offset: None, is_iso: false };
    if parser.iso_date().is_some() && matches!(parser.tokens.upcoming, Token::T | Token::End) {
        parser.iso_time()?;
    }
    parser.free_form()?;

    let ([year, month, day], [hour, minute, second, millisecond]) = (parser.resolve_date()?, parser.resolve_clock()?);
    let shown = join([year, month - 1, day, hour, minute, second, millisecond].map(f64::from));
    let Some(offset) = parser.offset else { return Zone::Local.time_value(vm, shown) };
    let seconds = offset.hours.checked_mul(3600)?.checked_add(offset.minutes.unwrap_or(0) * 60)? * offset.sign;
    Zone::Utc.time_value(vm, shown - f64::from(seconds) * 1000.0)
}

fn number(token: Token) -> Option<(i32, usize)> {
    if let Token::Number { value, length } = token { Some((value, length)) } else { None }
}

fn sign(token: Token) -> Option<i32> {
    [(b'+', 1), (b'-', -1)].into_iter().find(|entry| token == Token::Symbol(entry.0)).map(|entry| entry.1)
}

/// The digits after a decimal point, as thousandths.
fn milliseconds(token: Token) -> Option<i32> {
    number(token).map(|(value, length)| (i64::from(value) * 1000 / 10i64.pow(length.min(MOST_DIGITS) as u32)) as i32)
}

fn require(condition: bool) -> Option<()> {
    condition.then_some(())
}

impl Parser<'_> {
    fn digits(&mut self, length: usize, range: RangeInclusive<i32>) -> Option<i32> {
        self.tokens.take(|token| number(token).filter(|n| n.1 == length && range.contains(&n.0)).map(|n| n.0))
    }

    fn iso_date(&mut self) -> Option<()> {
        let year = match self.tokens.take(sign) {
            // Minus zero is no year. It is dropped, and the rest is read freely.
            Some(sign) => self.digits(6, 0..=999_999).filter(|&year| year > 0 || sign > 0)? * sign,
            None => self.digits(4, 0..=9999)?,
        };
        self.date.push(year);
        for largest in [12, 31] {
            if !self.tokens.skip(b'-') {
                break;
            }
            let field = self.digits(2, 1..=largest)?;
            self.date.push(field);
        }
        Some(())
    }

    /// After a `T`, the text must follow the format to its end. A date with no time is in UTC.
    fn iso_time(&mut self) -> Option<()> {
        self.is_iso = true;
        if self.tokens.advance() == Token::End {
            self.offset = Some(Offset::hours(0));
            return Some(());
        }
        let [hour, minute] = self.hours_and_minutes(24)?;
        let (mut second, mut millisecond) = (0, 0);
        if self.tokens.skip(b':') {
            second = self.digits(2, 0..=59)?;
            millisecond = if self.tokens.skip(b'.') { self.tokens.take(milliseconds)? } else { 0 };
        }
        self.clock = SmallVec::from([hour, minute, second, millisecond]);
        if let Some(sign) = self.tokens.take(sign) {
            let [hours, minutes] = match self.digits(4, 0..=2359) {
                Some(both) => Some([both / 100, both % 100]).filter(|both| both[1] < 60)?,
                None => self.hours_and_minutes(23)?,
            };
            self.offset = Some(Offset { sign, hours, minutes: Some(minutes) });
        } else {
            self.offset = self.tokens.take(|token| (token == Token::Z).then_some(Offset::hours(0)));
        }
        require(self.tokens.upcoming == Token::End)
    }

    fn hours_and_minutes(&mut self, last_hour: i32) -> Option<[i32; 2]> {
        let hours = self.digits(2, 0..=last_hour)?;
        require(self.tokens.skip(b':'))?;
        Some([hours, self.digits(2, 0..=59)?])
    }

    fn free_form(&mut self) -> Option<()> {
        loop {
            // Before the first number, anything may stand, such as the name of a weekday.
            let has_begun = !self.date.is_empty() || !self.clock.is_empty();
            let is_utc = self.offset.is_some_and(|offset| offset.hours == 0 && offset.minutes == Some(0));
            match self.tokens.advance() {
                Token::End => return Some(()),
                Token::Number { value, .. } => self.place_number(value)?,
                Token::HalfDay(hours) if !self.clock.is_empty() => self.half_day = Some(hours),
                Token::Month(month) => {
                    self.named_month = Some(month);
                    self.tokens.skip(b'-');
                }
                Token::Zone(hours) if has_begun => self.offset = Some(Offset::hours(hours)),
                Token::Z if has_begun => self.offset = Some(Offset::hours(0)),
                Token::HalfDay(_) | Token::Zone(_) | Token::Z | Token::T | Token::OtherWord => {
                    require(!has_begun && number(self.tokens.upcoming).is_none())?;
                }
                token @ Token::Symbol(b'+' | b'-') if is_utc || !self.clock.is_empty() => {
                    self.read_offset(sign(token)?)?
                }
                Token::Symbol(b'+' | b'-' | b')') => require(!has_begun)?,
                Token::Symbol(_) | Token::Comment => {}
            }
        }
    }

    fn place_number(&mut self, value: i32) -> Option<()> {
        let continues_clock = (1..4).contains(&self.clock.len()) && value <= CLOCK_LIMITS[self.clock.len()];
        if self.tokens.skip(b':') {
            self.clock.push(value);
            if self.tokens.skip(b':') {
                require(self.clock.len() == 1)?;
                self.clock.push(0);
            } else {
                self.tokens.skip(b'.');
            }
        } else if self.tokens.skip(b'.') && continues_clock {
            self.clock.extend([value, self.tokens.take(milliseconds)?]);
            self.clock.resize(4, 0);
        } else if let Some(offset) = self.offset.as_mut().filter(|offset| offset.minutes.is_none() && value < 60) {
            offset.minutes = Some(value);
        } else if continues_clock {
            self.clock.push(value);
            self.clock.resize(4, 0);
            require(matches!(self.tokens.upcoming, Token::End | Token::Z | Token::Symbol(b' ' | b'+' | b'-')))?;
        } else {
            self.date.push(value);
            self.tokens.skip(b'-');
        }
        require(self.clock.len() <= 4 && self.date.len() <= 3)
    }

    /// `+1`, `+0100`, or the start of `+01:00`.
    fn read_offset(&mut self, sign: i32) -> Option<()> {
        let (value, length) = self.tokens.take(number).unwrap_or_default();
        let (hours, minutes) = match length {
            _ if self.tokens.upcoming == Token::Symbol(b':') => (value, None),
            1 | 2 => (value, Some(0)),
            3 | 4 => (value / 100, Some(value % 100)),
            _ => return None,
        };
        self.offset = Some(Offset { sign, hours, minutes });
        Some(())
    }

    /// The year, month and day. The year comes last, unless the first number cannot be a day.
    fn resolve_date(&self) -> Option<[i32; 3]> {
        let is_day = |day| (1..=31).contains(&day);
        let (first, [second, third]) = (*self.date.first()?, [1, 2].map(|at| self.date.get(at).copied().unwrap_or(1)));
        let [year, month, day] = match (self.named_month, self.is_iso || !is_day(first)) {
            (None, true) => [first, second, third],
            (None, false) => [third, first, second],
            (Some(month), true) => [first, month, second],
            (Some(month), false) => [second, month, first],
        };
        let century = match year {
            0..50 if !self.is_iso => 2000,
            50..100 if !self.is_iso => 1900,
            _ => 0,
        };
        ((1..=12).contains(&month) && is_day(day)).then_some([century + year, month, day])
    }

    fn resolve_clock(&self) -> Option<[i32; 4]> {
        let mut clock = std::array::from_fn(|index| self.clock.get(index).copied().unwrap_or(0));
        if let Some(hours) = self.half_day {
            require(clock[0] <= 12)?;
            clock[0] = clock[0] % 12 + hours;
        }
        (clock == [24, 0, 0, 0] || clock.iter().zip(CLOCK_LIMITS).all(|(&field, limit)| field <= limit))
            .then_some(clock)
    }
}
