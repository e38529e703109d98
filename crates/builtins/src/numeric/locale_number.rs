//! `toLocaleString` for numbers and BigInts: grouping, digit counts, percentages, currencies and compact notation.

use super::decimal::{Decimal, Precision};
use super::locale::LocaleOptions;
use runtime::{Args, Result, Value, ValueExt, Vm};

/// The currencies that en-US shows by a symbol. Any other is shown by its code.
#[rustfmt::skip]
const CURRENCY_SYMBOLS: [(&str, &str); 22] = [
    ("AUD", "A$"), ("BRL", "R$"), ("CAD", "CA$"), ("CNY", "CN¥"), ("EUR", "€"), ("GBP", "£"), ("HKD", "HK$"),
    ("ILS", "₪"), ("INR", "₹"), ("JPY", "¥"), ("KRW", "₩"), ("MXN", "MX$"), ("NZD", "NZ$"), ("PHP", "₱"),
    ("TWD", "NT$"), ("USD", "$"), ("VND", "₫"), ("XAF", "FCFA\u{A0}"), ("XCD", "EC$"), ("XCG", "Cg.\u{A0}"),
    ("XOF", "F\u{202F}CFA\u{A0}"), ("XPF", "CFPF\u{A0}"),
];

/// The currencies that do not have two digits after the point, by how many they have.
const CURRENCY_DIGITS: [(i32, &str); 2] = [
    (
        0,
        "AFN ALL BIF CLP COP DJF GNF HUF IDR IQD IRR ISK JPY KMF KPW KRW LAK LBP MGA MMK PKR PYG RWF SLL SOS SYP UGX \
         VND VUV XAF XOF XPF YER",
    ),
    (3, "BHD JOD KWD LYD OMR TND"),
];

const SHORT_SCALES: [&str; 5] = ["", "K", "M", "B", "T"];
const LONG_SCALES: [&str; 5] = ["", " thousand", " million", " billion", " trillion"];

const UNSUPPORTED: [(&str, &str); 7] = [
    ("numberingSystem", "latn"),
    ("currencySign", "standard"),
    ("roundingIncrement", "1"),
    ("roundingMode", "halfExpand"),
    ("roundingPriority", "auto"),
    ("trailingZeroDisplay", "auto"),
    ("unitDisplay", "short"),
];

/// The least and the most digits to show.
#[derive(Clone, Copy)]
enum Rounding {
    Fraction(i32, i32),
    Significant(i32, i32),
    /// Whole numbers, but with two significant digits below ten.
    Compact,
}

struct Format {
    currency: String,
    is_percent: bool,
    /// The names of the powers of a thousand, in compact notation.
    scales: Option<[&'static str; 5]>,
    least_whole_digits: i32,
    rounding: Rounding,
    /// The fewest whole digits that are split into groups.
    grouped_from: i32,
    sign_display: &'static str,
}

pub fn to_locale_string(vm: &Vm, value: Value, args: &Args) -> Result {
    let format = Format::read(vm, &LocaleOptions::new(vm, args)?)?;
    let number = value.as_number().unwrap_or_default();
    let (is_negative, magnitude) = match value.as_bigint().map(|bigint| bigint.to_text(10)) {
        Some(text) => (text.starts_with('-'), Some(Decimal::parse(text.trim_start_matches('-')))),
        None => (number.is_sign_negative() && !number.is_nan(), number.is_finite().then(|| Decimal::shortest(number))),
    };
    let digits = match magnitude {
        Some(magnitude) => format.digits(magnitude),
        None => if number.is_nan() { "NaN" } else { "∞" }.into(),
    };
    let is_zero = !digits.contains(|c| matches!(c, '1'..='9' | '∞'));
    let sign = match (format.sign_display, is_negative) {
        ("never", _) => "",
        ("exceptZero" | "negative", _) if is_zero => "",
        (_, true) => "-",
        ("always" | "exceptZero", false) => "+",
        _ => "",
    };
    let currency = if digits.starts_with(char::is_numeric) { &format.currency } else { format.currency.trim_end() };
    Ok(vm.new_string(&[sign, currency, &digits, if format.is_percent { "%" } else { "" }].concat()).into())
}

impl Format {
    fn read(vm: &Vm, options: &LocaleOptions) -> Result<Format> {
        options.require_defaults(&UNSUPPORTED)?;
        let style = options.choice("style", &["decimal", "percent", "currency"])?;
        let is_compact = options.choice("notation", &["standard", "compact"])? == Some("compact");
        let is_long = options.choice("compactDisplay", &["short", "long"])? == Some("long");
        let (currency, defaults) = match style {
            Some("currency") => {
                let (symbol, digits) = read_currency(vm, options)?;
                (symbol, if is_compact { (0, 3) } else { (digits, digits) })
            }
            Some("percent") => (String::new(), (0, 0)),
            _ => (String::new(), (0, 3)),
        };
        let grouping = options.get("useGrouping")?.map(|value| (value.is_truthy(), vm.show(value)));
        Ok(Format {
            currency,
            is_percent: style == Some("percent"),
            scales: is_compact.then_some(if is_long { LONG_SCALES } else { SHORT_SCALES }),
            least_whole_digits: options.count("minimumIntegerDigits", 1..=21)?.unwrap_or(1),
            rounding: read_rounding(options, defaults, is_compact)?,
            grouped_from: match grouping {
                Some((false, _)) => i32::MAX,
                Some((_, strategy)) => 4 + i32::from(strategy == "min2"),
                None => 4 + i32::from(is_compact),
            },
            sign_display: options
                .choice("signDisplay", &["auto", "never", "always", "exceptZero", "negative"])?
                .unwrap_or("auto"),
        })
    }

    fn round(&self, magnitude: Decimal) -> Decimal {
        let precision = match self.rounding {
            Rounding::Fraction(_, most) => Precision::Fraction(most),
            Rounding::Significant(_, most) => Precision::Significant(most),
            Rounding::Compact => Precision::Significant(magnitude.point.max(2)),
        };
        magnitude.rounded(precision)
    }

    fn digits(&self, magnitude: Decimal) -> String {
        let magnitude = magnitude.shifted(if self.is_percent { 2 } else { 0 });
        let largest_scale = self.scales.map_or(0, |scales| scales.len() as i32 - 1);
        let mut scale = ((magnitude.point - 1) / 3).clamp(0, largest_scale);
        let mut rounded = self.round(magnitude.shifted(-3 * scale));
        // 999,999 rounds to 1000K, which is 1M.
        if rounded.point > 3 && scale < largest_scale {
            (scale, rounded) = (scale + 1, rounded.shifted(-3));
        }

        let (mut text, whole) = (String::new(), rounded.point.max(self.least_whole_digits));
        for remaining in (1..=whole).rev() {
            text.extend((remaining % 3 == 0 && remaining < whole && whole >= self.grouped_from).then_some(','));
            text.push(rounded.digit(rounded.point - remaining));
        }
        let least_fraction = match self.rounding {
            Rounding::Fraction(least, _) => least,
            Rounding::Significant(least, _) => least - rounded.point,
            Rounding::Compact => 0,
        };
        rounded.write_fraction(&mut text, rounded.point, least_fraction.max(rounded.len() - rounded.point));
        text + self.scales.map_or("", |scales| scales[scale as usize])
    }
}

/// What stands before the amount, and how many digits follow the point.
fn read_currency(vm: &Vm, options: &LocaleOptions) -> Result<(String, i32)> {
    let code = match options.text("currency")? {
        Some(code) if code.len() == 3 && code.bytes().all(|byte| byte.is_ascii_alphabetic()) => code.to_uppercase(),
        Some(code) => return Err(vm.range_error(format!("Invalid currency code : {code}"))),
        None => return Err(vm.type_error("Currency code is required with currency style.")),
    };
    let wants_code = options.choice("currencyDisplay", &["symbol", "code"])? == Some("code");
    let symbol = CURRENCY_SYMBOLS.iter().find(|entry| entry.0 == code && !wants_code);
    let digits = CURRENCY_DIGITS.iter().find(|entry| entry.1.contains(&code)).map_or(2, |entry| entry.0);
    Ok((symbol.map_or(code + "\u{A0}", |entry| entry.1.into()), digits))
}

fn read_rounding(options: &LocaleOptions, defaults: (i32, i32), is_compact: bool) -> Result<Rounding> {
    let bounds = |kind: &str, range: std::ops::RangeInclusive<u8>, (least, most): (i32, i32)| {
        let maximum = format!("maximum{kind}Digits");
        Ok(match (options.count(&format!("minimum{kind}Digits"), range.clone())?, options.count(&maximum, range)?) {
            (Some(least), Some(most)) if least > most => return Err(options.out_of_range(&maximum)),
            (Some(least), Some(most)) => Some((least, most)),
            (Some(least), None) => Some((least, most.max(least))),
            (None, Some(most)) => Some((least.min(most), most)),
            (None, None) => None,
        })
    };
    Ok(match (bounds("Significant", 1..=21, (1, 21))?, bounds("Fraction", 0..=100, defaults)?) {
        (Some((least, most)), _) => Rounding::Significant(least, most),
        (_, Some((least, most))) => Rounding::Fraction(least, most),
        _ if is_compact => Rounding::Compact,
        _ => Rounding::Fraction(defaults.0, defaults.1),
    })
}
