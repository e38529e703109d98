//! Mutants of the programs in tests/.
//!
//! Most changes end a program at once, with a syntax error or a `TypeError`. So each top-level statement runs as a
//! script of its own, and one mutant can carry many changes.

use crate::host::Bench;
use fuzz::{Rng, mutate, pick};
use std::fs;

const BETWEEN_SCRIPTS: &str = "\n// next script\n";
const TYPESCRIPT: &str = "typescript";
const MODES: &[&str] = &[
    "--optimization-threshold=4 --no-sparkplug --turbo-verify --trace-turbo-inlining",
    "--optimization-threshold=20 --baseline-threshold=2 --turbo-verify --print-ir",
    "--eager-jit --turbo-verify --print-bytecode",
    "--always-sparkplug --no-opt --trace-ic --trace-maps --trace-elements-transitions",
    "--jitless --gc-interval=200 --max-valid-polymorphic-map-count=1",
    "--optimization-threshold=8 --max-valid-polymorphic-map-count=255 --profile",
];

pub const VALUES: &[&str] = &[
    "0",
    "(-0)",
    "(-1)",
    "0.5",
    "NaN",
    "Infinity",
    "(-Infinity)",
    "255",
    "65536",
    "2147483647",
    "2147483648",
    "(-2147483648)",
    "4294967295",
    "4294967296",
    "9007199254740991",
    "1e21",
    "5e-324",
    "1n",
    "(-(2n ** 64n))",
    "undefined",
    "null",
    "true",
    "''",
    "'length'",
    "'__proto__'",
    "'-0'",
    "'汉🌏\\ud800'",
    "Symbol.iterator",
    "[]",
    "[, 1.5]",
    "({})",
    "this",
    "arguments",
    "globalThis",
    "Object.create(null)",
    "Object.freeze([1])",
    "Array.prototype",
    "Object.prototype",
    "new Proxy([], {})",
    "new Proxy(function () {}, {})",
    "new Uint8Array(2)",
    "new ArrayBuffer(8, { maxByteLength: 16 })",
    "new Map([[1, 2]])",
    "/(a)|/gy",
    "new Date(NaN)",
    "new Error()",
    "(class extends null {})",
    "(function* () { yield 1; })()",
    "(async () => {})",
    "({ length: 5, 4294967294: 1 })",
    "({ valueOf() { gc(); return 3; } })",
    "({ get length() { throw 1; } })",
];
const OPERATORS: &[&str] = &[
    "+",
    "-",
    "*",
    "/",
    "%",
    "**",
    "|",
    "&",
    "^",
    "<<",
    ">>>",
    "<",
    ">=",
    "==",
    "===",
    "&&",
    "||",
    "??",
    "=",
    "+=",
    "||=",
    ",",
    " in ",
    " instanceof ",
];
const SYNTAX: &[&str] = &[
    "(",
    ")",
    "{",
    "}",
    "[",
    "]",
    "`",
    "${",
    "'",
    "/",
    "\\",
    "\\u{",
    "?.",
    "...",
    "=>",
    "#x",
    ";",
    "\r",
    "\u{2028}",
    "汉",
    "a:",
    "!",
    "<T>",
    ": any",
    " as T",
    "new ",
    "delete ",
    "typeof ",
    "await ",
    "yield ",
    "async ",
    "static ",
    "get ",
    "super",
    "new.target",
    "eval('var a')",
    "import",
    "export ",
    "let ",
    "using ",
    "var ",
    "function f() {}",
    "class A {}",
    "with (this) ",
    "do ",
    "break;",
    "continue;",
    "return;",
    "try {} finally {}",
    "'use strict';",
    "enum E { A }",
    "namespace N {}",
    "declare ",
    "abstract ",
];

struct Program {
    scripts: Vec<String>,
    is_typescript: bool,
}

pub struct Corpus {
    programs: Vec<Program>,
    /// Every name that follows a dot.
    properties: Vec<String>,
}

fn is_in_word(character: char) -> bool {
    character.is_alphanumeric() || matches!(character, '_' | '$')
}

/// Runs of letters, of operators and of spaces. Any other character stands alone.
fn tokens(text: &str) -> Vec<String> {
    let characters: Vec<char> = text.chars().collect();
    let is_operator = |character| "+-*/%|&^<>=!?".contains(character);
    let goes_on = |&a: &char, &b: &char| {
        is_in_word(a) && is_in_word(b) || is_operator(a) && is_operator(b) || a == ' ' && b == ' '
    };
    characters.chunk_by(goes_on).map(String::from_iter).collect()
}

/// The programs loop until their functions are hot, which low thresholds make needless.
fn shorten_loops(text: &str) -> String {
    let mut tokens = tokens(text);
    for index in 2..tokens.len() {
        let is_long = tokens[index].replace('_', "").parse::<f64>().is_ok_and(|bound| bound > 40.0);
        if is_long && matches!(&*tokens[index - 2], "<" | "<=") {
            tokens[index] = "40".into();
        }
    }
    tokens.concat()
}

fn statements(text: &str) -> Vec<String> {
    let lines: Vec<&str> = text.lines().filter(|line| !line.is_empty() && !line.starts_with("//")).collect();
    let goes_on = |last: &&str, next: &&str| {
        !(last.ends_with([';', '}']) && next.starts_with(|c| is_in_word(c) || "{(%".contains(c)))
    };
    lines.chunk_by(goes_on).map(|lines| lines.join("\n")).collect()
}

impl Corpus {
    pub fn read() -> Corpus {
        let folders = ["programs", "verdicts"].map(|name| format!("{}/../../tests/{name}", env!("CARGO_MANIFEST_DIR")));
        let mut paths: Vec<_> =
            folders.iter().flat_map(|it| fs::read_dir(it).unwrap()).map(|it| it.unwrap().path()).collect();
        paths.sort();
        let (mut programs, mut properties) = (Vec::new(), Vec::new());
        for path in paths {
            let Some(ending @ ("js" | "ts")) = path.extension().and_then(|ending| ending.to_str()) else { continue };
            let text = shorten_loops(&fs::read_to_string(&path).unwrap());
            let names = text.split('.').filter_map(|rest| rest.split(|c| !is_in_word(c)).next());
            properties.extend(names.filter(|name| name.starts_with(char::is_alphabetic)).map(String::from));
            programs.push(Program { scripts: statements(&text), is_typescript: ending == "ts" });
        }
        properties.sort();
        properties.dedup();
        Corpus { programs, properties }
    }

    /// Its first line is a comment with the flags.
    pub fn mutant(&self, random: &mut Rng) -> String {
        // The verdicts are many and small, so the larger of two is taken.
        let pair = [pick(random, &self.programs), pick(random, &self.programs)];
        let program = pair.into_iter().max_by_key(|program| program.scripts.len()).unwrap();
        let language = if program.is_typescript || random.u8(..8) == 0 { TYPESCRIPT } else { "javascript" };
        let mut scripts = vec![format!("// {language} {}", pick(random, MODES))];
        for script in &program.scripts {
            // The rest of the program needs its helpers whole.
            let odds = if script.starts_with("function") || script.starts_with("const") { 16 } else { 5 };
            scripts.push(match random.u8(..odds) {
                0 => mutate(random, script, SYNTAX),
                1..=3 => self.change_tokens(random, script),
                _ => script.clone(),
            });
            if random.u8(..16) == 0 {
                let other = pick(random, &self.programs);
                scripts.push(pick(random, &other.scripts).clone());
            }
        }
        scripts.join(BETWEEN_SCRIPTS)
    }

    /// Puts others of the same sort in place of some tokens, which mostly leaves the syntax right.
    fn change_tokens(&self, random: &mut Rng, script: &str) -> String {
        let mut tokens = tokens(script);
        for _ in 0..random.usize(1..=2 + tokens.len() / 24) {
            let index = random.usize(..tokens.len());
            let (token, before) = (&*tokens[index], &*tokens[index.saturating_sub(1)]);
            let is_word = token.starts_with(is_in_word);
            tokens[index] = if token.starts_with(|c: char| c.is_ascii_digit()) && before != "." {
                pick(random, VALUES).to_string()
            } else if is_word && before == "." {
                pick(random, &self.properties).clone()
            } else if (is_word || token == ")") && before == "(" {
                format!("{}, {token}", pick(random, VALUES))
            } else if OPERATORS.contains(&token) && token != "=" && token != "," {
                pick(random, OPERATORS).to_string()
            } else {
                continue;
            };
        }
        tokens.concat()
    }
}

/// Any outcome will do but a panic.
pub fn run(mutant: &str) {
    let heading: Vec<&str> = mutant.lines().next().unwrap().split(' ').collect();
    let bench = Bench::new(&[&["--allow-natives-syntax", "--expose-gc"], &heading[2..]].concat());
    for script in mutant.split(BETWEEN_SCRIPTS) {
        bench.run(script, heading[1] == TYPESCRIPT);
    }
}
