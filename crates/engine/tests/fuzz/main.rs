//! Fuzzes what reads a stranger's text: the JSON parser, the regex compiler, the built-ins, and everything from
//! source to execution.

mod builtins;
mod host;
mod programs;

use fuzz::{mutate, pick};
use host::Bench;
use serde::de::IgnoredAny;

fn literal(text: &str) -> String {
    serde_json::to_string(text).unwrap()
}

#[test]
fn fuzz_json() {
    const SEEDS: &[&str] = &[
        r#"{"a": [1, -2.5e+3, true, null], "b": {"c": "d\n\u00e9\ud83c\udf0f", "": {}}, "__proto__": 0, "7": []}"#,
        r#"[{"x": 1, "y": 2}, {"x": 1.5, "y": "汉字"}, {"y": 0, "x": -0}, {"x": 1, "x": 2147483648}]"#,
        r#""a string that is longer than the sixteen bytes that are scanned at once \\ \" \/""#,
        " 123456789012345678901234567890.0e-400 ",
    ];
    const WORDS: &[&str] = &[
        "{",
        "}",
        "[",
        "]",
        ",",
        ":",
        "\"",
        "\\",
        "\\u",
        "\\ud800",
        "0",
        "-",
        ".",
        "e",
        "1e999",
        "null",
        "false",
        "\n",
        "\t",
        "é",
        "🌏",
        "\u{feff}",
        "\"4294967295\":",
        "\"length\":",
        "[[",
        "]]",
        "\"k\":1,",
    ];
    fuzz::run(
        "fuzz_json",
        1500,
        |random| {
            let seed = pick(random, SEEDS);
            mutate(random, seed, WORDS)
        },
        |text| {
            let script = "try {
                const once = JSON.stringify(JSON.parse(text));
                const revived = JSON.stringify(JSON.parse(text, (key, value, { source }) => value), null, 2);
                console.log(JSON.stringify(JSON.parse(revived)) === once ? 'valid' : 'changed');
            } catch (error) {
                console.log(error.name);
            }";
            let output = Bench::new(&[]).run(&format!("const text = {}; {script}", literal(text)), false);
            let expected = if serde_json::from_str::<IgnoredAny>(text).is_ok() { "valid" } else { "SyntaxError" };
            assert_eq!(output, [expected]);
        },
    );
}

#[test]
fn fuzz_regexp() {
    const SEEDS: &[&str] = &[
        r"^(?<year>\d{4})-(\d\d?)(?:T|\s+)\k<year>$",
        r"(a|ab)(c|bcd)*?(d{2,5}|)\1\b",
        r"(?<=[^\W_])(?!x)[a-zß-ÿK]+(?<!\1y)(.)",
        r"[\p{L}--[a-f]][\q{ab|c}&&\w]\P{Script=Han}🌏{1,3}",
        r"(?i:a(?-i:b))(?:(?=(a))a|\u{1F30F}|\cJ|\x41|\0)+",
        "a",
    ];
    const WORDS: &[&str] = &[
        "(",
        ")",
        "(?:",
        "(?=",
        "(?<=",
        "(?<!",
        "(?<n>",
        "(?s:",
        "()",
        "(|a)",
        "[",
        "]",
        "[^",
        "[]",
        "[^]",
        "-",
        "--",
        "&&",
        "|",
        "*",
        "+",
        "?",
        "*?",
        "{0}",
        "{3}",
        "{2,}",
        "{0,70000}",
        "{4294967296}",
        "^",
        "$",
        ".",
        "\\",
        "\\b",
        "\\B",
        "\\1",
        "\\9",
        "\\k<n>",
        "\\S",
        "\\D",
        "\\ud83c",
        "\\udf0f",
        "\\u{10ffff}",
        "\\p{Lu}",
        "\\p{Emoji_Keycap_Sequence}",
        "\\q{}",
        "ſ",
        "İ",
        "汉",
        "ab",
    ];
    const FLAGS: &[&str] = &["", "g", "i", "u", "v", "iu", "giv", "my", "dgs", "gu"];
    fuzz::run(
        "fuzz_regexp",
        1000,
        |random| {
            let (flags, seed) = (pick(random, FLAGS), pick(random, SEEDS));
            format!("{flags}/{}", mutate(random, seed, WORDS))
        },
        |case| {
            let (flags, pattern) = case.split_once('/').unwrap();
            let script = r#"try {
                const regexp = new RegExp(pattern, flags);
                for (const subject of ["", "2027-01 2027", "abcdddab aBa_ÿK\n", "汉a🌏🌏\udf0fſab\ud83c"]) {
                    regexp.exec(subject), subject.replace(regexp, "$1$<n>$`"), subject.split(regexp);
                }
                console.log(new RegExp(regexp.source, flags).source === regexp.source ? "valid" : "changed");
            } catch (error) {
                console.log(error.name);
            }"#;
            let source = format!("const pattern = {}, flags = '{flags}'; {script}", literal(pattern));
            let output = Bench::new(&["--eager-jit", "--no-opt", "--no-sparkplug"]).run(&source, false);
            // A range error is a match that needs too much memory.
            assert!(["valid", "SyntaxError", "RangeError"].iter().any(|verdict| output == [*verdict]), "{output:?}");
        },
    );
}

#[test]
fn fuzz_builtins() {
    fuzz::run("fuzz_builtins", 60, builtins::calls, builtins::run);
}

#[test]
fn fuzz_source() {
    let corpus = programs::Corpus::read();
    fuzz::run("fuzz_source", 150, |random| corpus.mutant(random), programs::run);
}
