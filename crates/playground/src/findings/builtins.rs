//! Advice on the built-ins and operations that programs most often spend their time in. All of it holds in V8.

use crate::text::{Text, advice as words};
use events::{SiteKind, SiteProfile};

pub struct Advice {
    /// What the line does, in place of the built-in's name.
    pub name: Option<Text>,
    pub why: Text,
    pub fix: Text,
}

const fn about(why: Text, fix: Text) -> Advice {
    Advice { name: None, why, fix }
}

const fn named(name: Text, why: Text, fix: Text) -> Advice {
    Advice { name: Some(name), why, fix }
}

/// Each row has the names of built-ins, of the engine's own functions or of instructions. A `*` matches any rest.
const TOPICS: &[(&str, Advice)] = &[
    (
        "Array.prototype.indexOf Array.prototype.lastIndexOf Array.prototype.includes",
        about(words::SEARCH, words::SEARCH_FIX),
    ),
    ("Array.prototype.shift Array.prototype.unshift Array.prototype.splice", about(words::SHIFT, words::SHIFT_FIX)),
    ("spreadInto appendPackedElements", named(words::ARRAY_SPREAD, words::COPY, words::COPY_FIX)),
    (
        "Array.prototype.concat Array.prototype.slice Array.from Array.prototype.toReversed Array.prototype.toSpliced Array.prototype.with",
        about(words::COPY, words::COPY_FIX),
    ),
    (
        "cloneProperties copyProperties copyRemainingProperties",
        named(words::OBJECT_SPREAD, words::CLONE, words::CLONE_FIX),
    ),
    ("Object.assign", about(words::CLONE, words::CLONE_FIX)),
    ("Object.keys Object.values Object.entries Object.getOwnPropertyNames", about(words::KEYS, words::KEYS_FIX)),
    ("ForInPrepare ForInNext", named(words::FOR_IN, words::KEYS, words::KEYS_FIX)),
    ("JSON.* structuredClone", about(words::SERIALIZE, words::SERIALIZE_FIX)),
    ("RegExp", about(words::NEW_REGEXP, words::HOIST_FIX)),
    (
        "RegExp.prototype* String.prototype.match* String.prototype.replace* String.prototype.search String.prototype.split",
        about(words::SCAN, words::SCAN_FIX),
    ),
    ("*Error", about(words::ERROR, words::ERROR_FIX)),
    ("Throw", named(words::THROW, words::ERROR, words::ERROR_FIX)),
    ("defineClass defineDerivedClass defineMethod", named(words::CLASS, words::NEW_CLASS, words::HOIST_FIX)),
    ("eval compileDirectEval Function", about(words::EVAL, words::HOIST_FIX)),
    (
        "Object.setPrototypeOf Object.defineProperty Object.defineProperties Object.freeze Object.seal",
        about(words::RESHAPE, words::RESHAPE_FIX),
    ),
    ("Array.prototype.sort *.toSorted", about(words::SORT, words::SORT_FIX)),
    ("Array.prototype.find* Array.prototype.some", about(words::SEARCH, words::SEARCH_FIX)),
    (
        "Array.prototype.map Array.prototype.filter Array.prototype.forEach Array.prototype.reduce* Array.prototype.flat*",
        about(words::CALLBACKS, words::CALLBACKS_FIX),
    ),
    ("console.*", about(words::PRINT, words::PRINT_FIX)),
    ("BigInt", named(words::BIGINT_ARITHMETIC, words::BIGINT, words::BIGINT_FIX)),
    ("Proxy", named(words::PROXY_ACCESS, words::PROXY, words::PROXY_FIX)),
];

/// Which row is about the site.
pub fn topic(site: &SiteProfile) -> Option<usize> {
    let first = site.seen.first().and_then(|seen| seen.value.as_ref());
    let subject = match site.kind {
        SiteKind::Operator if site.states.last().is_some_and(|state| state.1 == "BigInt") => "BigInt",
        SiteKind::Property if first?.shape.as_ref()?.shape.description.starts_with("exotic") => "Proxy",
        SiteKind::Operator | SiteKind::Property => return None,
        // The user's own functions have an origin, and may have any name.
        SiteKind::Call if first?.origin.is_some() || site.subject() == "Proxy" => return None,
        SiteKind::Call | SiteKind::Other => site.subject(),
    };
    let matches = |pattern: &str| match pattern.split_once('*') {
        Some((start, end)) => subject.starts_with(start) && subject.ends_with(end),
        None => subject == pattern,
    };
    TOPICS.iter().position(|(patterns, _)| patterns.split(' ').any(matches))
}

pub fn advice(site: &SiteProfile) -> &'static Advice {
    const OTHER: Advice = about(words::RUNTIME, words::RUNTIME_FIX);
    topic(site).map_or(&OTHER, |topic| &TOPICS[topic].1)
}
