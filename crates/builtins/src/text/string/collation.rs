//! `localeCompare`, in the order of a dictionary.
//!
//! ```js
//! ["b", "é", "B", "e", "a"].sort((x, y) => x.localeCompare(y));   // a b B e é
//! ```
//!
//! As in the Unicode Collation Algorithm, each character has three weights: its letter, its accent and its case. Two
//! strings are compared by all their letters first, so accents and case only break ties. The weights follow ICU for
//! Latin text and common punctuation; other scripts keep the order of their code points.

use super::this_string;
use crate::text::units::code_points;
use runtime::{Args, Chars, Result, Value, ValueExt, Vm};
use smallvec::SmallVec;
use std::cmp::Ordering;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::{canonical_combining_class, decompose_compatible};

const METHOD: &str = "String.prototype.localeCompare";

/// Those that sort as English does, and Spanish, where only `ñ` differs.
const LANGUAGES: [&str; 10] = ["default", "und", "en", "de", "es", "fr", "id", "it", "nl", "pt"];

const PUNCTUATION: &str = "\t\n\u{B}\u{C}\r _-‐–—,;:!¡?¿.·'‘’‚‹›\"“”„«»()[]{}§¶@*/\\&#%‰†‡•";
const SYMBOLS: &str = "`´^°©®+±÷×<=>¬|¦~";
const CURRENCIES: &str = "¤¢$£¥€";
const ACCENTS: &str =
    "\u{301}\u{300}\u{306}\u{302}\u{30C}\u{30A}\u{308}\u{30B}\u{303}\u{307}\u{338}\u{327}\u{328}\u{304}";

/// The first letter weight of each group. Within the last three it grows with the code point.
const FIRST_SYMBOL: u32 = 0x100;
const OTHER_SYMBOLS: u32 = 0x200;
const FIRST_CURRENCY: u32 = 0x20_0000;
const LETTERS: u32 = 0x30_0000;

/// The letter weights of ASCII. Zero is for the control characters, which are ignored.
static ASCII: [u32; 128] = {
    let mut weights = [0; 128];
    let groups = [(PUNCTUATION, 1), (SYMBOLS, FIRST_SYMBOL), (CURRENCIES, FIRST_CURRENCY)];
    let mut code = 0u8;
    while code < 128 {
        let mut group = 0;
        while group < groups.len() {
            let (members, mut offset) = (groups[group].0.as_bytes(), 0);
            while offset < members.len() {
                if members[offset] == code {
                    weights[code as usize] = groups[group].1 + offset as u32;
                }
                offset += 1;
            }
            group += 1;
        }
        if code.is_ascii_alphanumeric() {
            weights[code as usize] = letter_weight(code.to_ascii_lowercase() as char);
        }
        code += 1;
    }
    weights
};

/// Leaves a gap after each letter.
const fn letter_weight(letter: char) -> u32 {
    LETTERS + 2 * letter as u32
}

fn accent_weight(accent: char) -> u32 {
    ACCENTS.find(accent).map_or(accent.into(), |index| index as u32 + 1)
}

#[derive(Clone, Copy, PartialEq)]
struct Options {
    accents: bool,
    case: bool,
    upper_first: bool,
    numeric: bool,
    punctuation: bool,
    is_spanish: bool,
}

const DEFAULT: Options =
    Options { accents: true, case: true, upper_first: false, numeric: false, punctuation: true, is_spanish: false };

/// An accent is an element of its own, with no letter weight.
#[derive(Clone, Copy)]
struct Element {
    letter: u32,
    accent: u32,
    is_upper: bool,
    /// Whether it is a special form, such as part of a ligature.
    is_variant: bool,
}

type Elements = SmallVec<Element, 32>;

fn push_character(elements: &mut Elements, character: char, is_upper: bool, is_variant: bool) {
    let mut spell = |plain: &str| plain.chars().for_each(|part| push_character(elements, part, is_upper, true));
    let position = |group: &str, first: u32| Some(first + group.find(character)? as u32);
    let (letter, accent) = match character {
        '\0'..='\x7F' => (ASCII[character as usize], 0),
        'ß' => return spell("s\u{36F}s"),
        'æ' => return spell("a\u{36F}e"),
        'œ' => return spell("o\u{36F}e"),
        'ø' => return spell("o\u{338}"),
        'đ' => return spell("d\u{335}"),
        'ð' => return spell("d\u{36F}"),
        'ħ' => return spell("h\u{335}"),
        'ł' => return spell("l\u{335}"),
        'ς' => return spell("σ"),
        'ı' => (letter_weight('i') + 1, 0),
        'ŋ' => (letter_weight('n') + 1, 0),
        '\u{80}'..='\u{9F}' | '\u{AD}' | '\u{200B}'..='\u{200F}' | '\u{FE00}'..='\u{FE0F}' | '\u{FEFF}' => (0, 0),
        _ if canonical_combining_class(character) != 0 => (0, accent_weight(character)),
        _ if character.is_alphanumeric() => (letter_weight(character), 0),
        _ => {
            let listed = position(PUNCTUATION, 1).or(position(SYMBOLS, FIRST_SYMBOL));
            (listed.or(position(CURRENCIES, FIRST_CURRENCY)).unwrap_or(OTHER_SYMBOLS + u32::from(character)), 0)
        }
    };
    if letter != 0 || accent != 0 {
        elements.push(Element { letter, accent, is_upper: is_upper && letter != 0, is_variant });
    }
}

fn elements(text: Chars, options: Options) -> Elements {
    let mut elements = Elements::new();
    for character in code_points(text).map(|code| char::from_u32(code).unwrap_or(char::REPLACEMENT_CHARACTER)).nfd() {
        decompose_compatible(character, |part| {
            let lower = part.to_lowercase().next().unwrap_or(part);
            push_character(&mut elements, lower, lower != part, part != character);
        });
    }
    join_accents(&mut elements, 'и', '\u{306}');
    if options.is_spanish {
        join_accents(&mut elements, 'n', '\u{303}');
    }
    if !options.punctuation {
        elements.retain(|element| !(1..FIRST_SYMBOL).contains(&element.letter));
    }
    if options.numeric { with_numbers(&elements) } else { elements }
}

/// Makes this letter with this accent a letter of its own, which follows the plain one.
fn join_accents(elements: &mut Elements, letter: char, accent: char) {
    elements.dedup_by(|next, kept| {
        let is_pair = kept.letter == letter_weight(letter) && next.accent == accent_weight(accent);
        kept.letter += u32::from(is_pair);
        is_pair
    });
}

/// Drops each number's leading zeros and puts its length before it, so that longer numbers come later.
fn with_numbers(elements: &[Element]) -> Elements {
    let is_digit = |element: &Element| (letter_weight('0')..=letter_weight('9')).contains(&element.letter);
    let mut result = Elements::new();
    for mut run in elements.chunk_by(|a, b| is_digit(a) && is_digit(b)) {
        if let Some(&first) = run.first().filter(|first| is_digit(first)) {
            run = &run[run.iter().take_while(|digit| digit.letter == letter_weight('0')).count()..];
            result.extend([letter_weight('0'), run.len() as u32 + 1].map(|letter| Element { letter, ..first }));
        }
        result.extend(run);
    }
    result
}

fn compare(a: Chars, b: Chars, options: Options) -> Ordering {
    let (a, b) = (elements(a, options), elements(b, options));
    let level = |is_wanted: bool, weight: &dyn Fn(&Element) -> Option<u32>| match is_wanted {
        true => a.iter().filter_map(weight).cmp(b.iter().filter_map(weight)),
        false => Ordering::Equal,
    };
    let case = |element: &Element| {
        let variant = u32::from(element.is_variant && options.accents);
        (element.letter != 0).then_some(2 * u32::from(element.is_upper != options.upper_first) + variant)
    };
    level(true, &|element| Some(element.letter).filter(|&letter| letter != 0))
        .then_with(|| level(options.accents, &|element| Some(element.accent)))
        .then_with(|| level(options.case, &case))
}

/// The default order, for as long as it can be told from printable ASCII.
fn compare_ascii(a: Chars, b: Chars) -> Option<Ordering> {
    let weight = |unit: u16| ASCII.get(usize::from(unit)).filter(|&&weight| weight != 0);
    let mut by_case = Ordering::Equal;
    for index in 0.. {
        let (x, y) = match (a.get(index), b.get(index)) {
            (Some(x), Some(y)) => (x, y),
            (None, None) => break,
            (x, y) => return weight(x.or(y)?).map(|_| a.len().cmp(&b.len())),
        };
        match weight(x)?.cmp(weight(y)?) {
            Ordering::Equal => by_case = by_case.then(y.cmp(&x)),
            order => return Some(order),
        }
    }
    Some(by_case)
}

fn read_options(vm: &Vm, bag: Value) -> Result<Options> {
    if bag.is_null() {
        return Err(super::called_on_nothing(vm, METHOD));
    }
    let flag = |name| Ok(vm.get(bag, vm.name(name))?.is_truthy());
    let choice = |name, choices: &[&'static str]| {
        let value = vm.get(bag, vm.name(name))?;
        let text = if value.is_undefined() { choices[0].into() } else { vm.to_string(value)?.to_string() };
        let complaint = || format!("Value {text} out of range for {METHOD} options property {name}");
        choices.iter().copied().find(|&choice| choice == text).ok_or_else(|| vm.range_error(complaint()))
    };
    let (numeric, upper_first) = (flag("numeric")?, choice("caseFirst", &["false", "lower", "upper"])? == "upper");
    let sensitivity = choice("sensitivity", &["variant", "base", "accent", "case"])?;
    let (accents, case) = (matches!(sensitivity, "variant" | "accent"), matches!(sensitivity, "variant" | "case"));
    Ok(Options { accents, case, upper_first, numeric, punctuation: !flag("ignorePunctuation")?, ..DEFAULT })
}

/// Refuses a locale whose order it would get wrong.
fn with_locale(vm: &Vm, locales: Value, options: Options) -> Result<Options> {
    let Some(tag) = super::first_locale(vm, locales)? else { return Ok(options) };
    let (name, extension) = tag.split_once("-u-").unwrap_or((&tag, ""));
    let (language, is_numeric) = (name.split('-').next().unwrap_or_default(), matches!(extension, "kn" | "kn-true"));
    if !LANGUAGES.contains(&language) || !(extension.is_empty() || is_numeric) {
        return Err(vm.range_error(format!("jitscope has no Intl, and cannot sort for the locale '{tag}'")));
    }
    Ok(Options { numeric: options.numeric || is_numeric, is_spanish: language == "es", ..options })
}

pub fn locale_compare(vm: &Vm, args: &Args) -> Result {
    let (a, b) = (this_string(vm, args)?.chars(), vm.to_string(args[0])?.chars());
    let options = if args[2].is_undefined() { DEFAULT } else { read_options(vm, args[2])? };
    let options = with_locale(vm, args[1], options)?;
    let quick = (options == DEFAULT).then(|| compare_ascii(a, b)).flatten();
    Ok(Value::smi(quick.unwrap_or_else(|| compare(a, b, options)) as i32))
}
