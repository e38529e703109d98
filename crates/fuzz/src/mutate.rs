//! Changes to text that know nothing of its grammar.

use fastrand::Rng;

pub fn pick<'a, T>(random: &mut Rng, choices: &'a [T]) -> &'a T {
    &choices[random.usize(..choices.len())]
}

/// Makes a few edits: a stretch is cut, copied or repeated, or gives way to one of `words` or to any character.
pub fn mutate(random: &mut Rng, text: &str, words: &[&str]) -> String {
    let mut characters: Vec<char> = text.chars().collect();
    for _ in 0..random.usize(1..=4) {
        let mut stretch = |longest: usize| {
            let start = random.usize(..=characters.len());
            start..random.usize(start..=characters.len().min(start + longest))
        };
        let (place, other) = (stretch(3), stretch(24));
        let replacement = match random.u8(..16) {
            0 | 1 => Vec::new(),
            2..=4 => characters[other].to_vec(),
            5 => characters[other].repeat(random.usize(2..300)),
            6 => vec![random.char(..)],
            7 => vec![random.char('\0'..='\u{ff}')],
            _ => pick(random, words).chars().collect(),
        };
        characters.splice(place, replacement);
    }
    characters.into_iter().collect()
}
