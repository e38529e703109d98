//! Numbers as decimal digits, for the methods that round to a given place.
//!
//! `1.005` is really `1.00499999999999989...`, and `toFixed(2)` must round that exact value, to `1.00`. The exact
//! digits are slow to find, but the shortest digits that identify the number round the same way unless they end in a
//! tie or run out. So those are tried first.

use super::decompose;
use num_bigint::BigUint;
use smallvec::SmallVec;

/// Any decimal with this many digits survives a round trip through a normal number.
const TRUSTED_DIGITS: i32 = 15;

/// A magnitude, `0.DIGITS * 10^point`. The digits are ASCII with no zero at either end, so zero has none.
#[derive(Clone)]
pub struct Decimal {
    digits: SmallVec<u8, 24>,
    pub point: i32,
}

#[derive(Clone, Copy)]
pub enum Precision {
    /// This many digits after the point.
    Fraction(i32),
    Significant(i32),
}

impl Decimal {
    /// From text such as `12.5` or `1.25e+21`.
    pub fn parse(text: &str) -> Decimal {
        let end = text.bytes().position(|byte| byte == b'e').unwrap_or(text.len());
        let (mantissa, exponent) = (&text.as_bytes()[..end], text.get(end + 1..).and_then(|rest| rest.parse().ok()));
        let (mut digits, point) = (SmallVec::from(mantissa), mantissa.iter().position(|&byte| byte == b'.'));
        point.inspect(|&point| _ = digits.remove(point));
        let zeros = digits.iter().take_while(|&&digit| digit == b'0').count();
        digits.drain(..zeros);
        Decimal { digits, point: point.unwrap_or(end) as i32 - zeros as i32 + exponent.unwrap_or(0) }.trimmed()
    }

    /// The digits that `toString` shows. The number is finite, and its sign is ignored.
    pub fn shortest(number: f64) -> Decimal {
        Decimal::parse(ryu_js::Buffer::new().format_finite(number.abs()))
    }

    fn exact(number: f64) -> Decimal {
        let (mantissa, exponent) = decompose(number);
        // Dividing by 2^n is multiplying by 5^n and moving the point.
        let factor = BigUint::from(if exponent < 0 { 5u8 } else { 2 }).pow(exponent.unsigned_abs());
        let whole = Decimal::parse(&(factor * mantissa).to_string());
        Decimal { point: whole.point + exponent.min(0), ..whole }
    }

    /// The number's exact value, rounded.
    pub fn nearest(number: f64, precision: Precision) -> Decimal {
        let magnitude = number.abs();
        let places = match precision {
            Precision::Fraction(count) => Some(count),
            Precision::Significant(count) if magnitude < 1e15 => {
                (magnitude as u64).checked_ilog10().map(|power| count - 1 - power as i32)
            }
            Precision::Significant(_) => None,
        };
        if let Some(count @ -9..10) = places
            && let power = f64::from(10u32.pow(count.unsigned_abs()))
            && let scaled @ ..1e12 = if count < 0 { magnitude / power } else { magnitude * power }
            // The product is off by far less than this.
            && (scaled.fract() - 0.5).abs() > 0.001
        {
            let digits = SmallVec::from(itoa::Buffer::new().format((scaled + 0.5) as u64).as_bytes());
            return Decimal { point: digits.len() as i32 - count, digits }.trimmed();
        }
        let shortest = Decimal::shortest(number);
        let (kept, length) = (shortest.kept(precision), shortest.len());
        let is_tie = length == kept + 1 && shortest.digit(kept) == '5';
        let runs_out = length <= kept && length > 0 && (kept > TRUSTED_DIGITS || number.is_subnormal());
        if is_tie || runs_out { Decimal::exact(number) } else { shortest }.rounded(precision)
    }

    /// Halves round up.
    pub fn rounded(mut self, precision: Precision) -> Decimal {
        let kept = self.kept(precision);
        let carries = self.digit(kept) >= '5';
        self.digits.truncate(kept.max(0) as usize);
        if carries {
            self.drop_trailing(b'9');
            match self.digits.last_mut() {
                Some(digit) => *digit += 1,
                None => (self.digits, self.point) = ((*b"1").into(), self.point + 1),
            }
        }
        self.trimmed()
    }

    /// Multiplies by a power of ten.
    pub fn shifted(self, places: i32) -> Decimal {
        Decimal { point: self.point + places, ..self }.trimmed()
    }

    fn trimmed(mut self) -> Decimal {
        self.drop_trailing(b'0');
        if self.digits.is_empty() {
            self.point = 1;
        }
        self
    }

    fn drop_trailing(&mut self, dropped: u8) {
        self.digits.truncate(self.digits.iter().rposition(|&digit| digit != dropped).map_or(0, |last| last + 1));
    }

    fn kept(&self, precision: Precision) -> i32 {
        match precision {
            Precision::Fraction(count) => self.point + count,
            Precision::Significant(count) => count,
        }
    }

    /// How many significant digits it has.
    pub fn len(&self) -> i32 {
        self.digits.len() as i32
    }

    /// Zeros surround the significant digits, the first of which is at index 0.
    pub fn digit(&self, index: i32) -> char {
        self.digits.get(index as usize).map_or('0', |&digit| digit.into())
    }

    /// Appends it with this many digits after the point.
    pub fn write_fixed(&self, text: &mut String, fraction: i32) {
        text.extend((0.min(self.point - 1)..self.point).map(|index| self.digit(index)));
        self.write_fraction(text, self.point, fraction);
    }

    /// Appends it in scientific notation, with this many digits after the point.
    pub fn write_exponential(&self, text: &mut String, fraction: i32) {
        text.push(self.digit(0));
        self.write_fraction(text, 1, fraction);
        text.extend([if self.point > 0 { "e+" } else { "e" }, itoa::Buffer::new().format(self.point - 1)]);
    }

    pub fn write_fraction(&self, text: &mut String, first: i32, count: i32) {
        text.extend((count > 0).then_some('.'));
        text.extend((first..first + count).map(|index| self.digit(index)));
    }
}
