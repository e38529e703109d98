//! What is accepted, what is refused, and in which words.

use bytecode::ParsedScript;
use frontend::{ParseOptions, parse, parse_dynamic_function};

/// The message, and the text that it points at.
fn error(source: &str, typescript: bool) -> (String, &str) {
    let error = parse(source, ParseOptions { typescript, ..ParseOptions::default() }).err().expect(source);
    (error.message, &source[error.span.start as usize..error.span.end as usize])
}

#[test]
fn syntax_errors_read_as_in_v8() {
    for (source, message, text) in [
        ("let a = ;", "Unexpected token ';'", ";"),
        ("let 名 = 1 字", "Unexpected identifier '字'", "字"),
        ("function f() {", "Unexpected end of input", ""),
        ("let a; let a;", "Identifier 'a' has already been declared", "a"),
        ("const a;", "Missing initializer in const declaration", "a"),
        ("1 = 2", "Invalid left-hand side in assignment", "1"),
        ("return", "Illegal return statement", "return"),
        ("'abc", "Invalid or unexpected token", "'abc"),
        ("l\0e\0t\0", "Invalid or unexpected token: a NUL character. If the file is UTF-16, save it as UTF-8", "\0"),
        ("super.x", "'super' keyword unexpected here", "super"),
        ("class A { f() { this.#x } }", "Private field '#x' must be declared in an enclosing class", "#x"),
        ("class A { #x; f() { const { #x: x } = this } }", "Unexpected identifier '#x'", "#x"),
        (
            "function f() { await g() }",
            "await is only valid in async functions and the top level bodies of modules",
            "await",
        ),
    ] {
        assert_eq!(error(source, false), (message.into(), text));
    }
}

#[test]
fn what_cannot_run_is_refused_by_name() {
    for (source, what) in [
        ("@sealed class A {}", "decorators"),
        ("class A { accessor x = 1 }", "`accessor` fields"),
        ("import fs = require('fs')", "`import = require()`"),
        ("export = 1", "`export =`"),
    ] {
        assert_eq!(error(source, true).0, format!("jitscope does not support {what}"));
    }
}

#[test]
fn modules_are_detected() {
    let is_module = |source| parse(source, ParseOptions::default()).unwrap().is_module();
    for source in
        ["import 'a'", "export {}", "import.meta", "await f()", "for await (const x of y);", "await using x = y"]
    {
        assert!(is_module(source), "{source}");
    }
    for source in ["import('a')", "var await = 1", "with (a) b", "\u{FEFF}let a\r\nlet b", "#!/usr/bin/env node\n1"] {
        assert!(!is_module(source), "{source}");
    }
}

#[test]
fn chains_are_not_nesting() {
    for source in [format!("x = a{}", " + a".repeat(200_000)), format!("if (a) b;{}", " else if (a) b;".repeat(1100))] {
        let script = parse(&source, ParseOptions::default()).unwrap();
        assert!(script.generate(script.top_level()).unwrap().register_count < 16);
    }
    let source = format!("'use strict'; x = 010{}", " || a".repeat(200_000));
    assert_eq!(error(&source, false).1, "010");
    let source = format!("a{}", ".b".repeat(2100));
    assert_eq!(error(&source, false).0, "The source nests too deeply: the limit is 2000 levels");
}

#[test]
fn the_parts_of_a_dynamic_function_stay_apart() {
    let parse = |parameters: &str, body: &str| {
        parse_dynamic_function("function", &parameters.encode_utf16().collect(), &body.encode_utf16().collect())
    };
    assert!(parse("a, b // note", "return a // note").is_ok());
    assert!(parse("/*", "*/) {").is_err());
    assert!(parse("", "}); (function () {").is_err());
}

#[test]
fn strict_patterns_may_read_arguments_but_not_assign_to_it() {
    let source = "'use strict'; function f(a) { [a = arguments, a = eval('1')] = []; ({ a = g(arguments) } = {}); }";
    assert!(parse(source, ParseOptions::default()).is_ok());
    for statement in ["[arguments] = []", "({ eval = 1 } = {})", "arguments++", "var eval"] {
        assert_eq!(
            error(&format!("'use strict'; {statement}"), false).0,
            "Unexpected eval or arguments in strict mode"
        );
    }
}
