//! Calls of every built-in, with arguments that no sensible program would pass.

use crate::host::Bench;
use crate::programs::VALUES;
use fuzz::{Rng, pick};

const CALLS: usize = 150;

/// `attempt` calls the built-in of that number. If `receiver` is a number too, it picks a receiver of the right class.
const PRELUDE: &str = r#"
const { getOwnPropertyDescriptor, ownKeys, apply, construct } = Reflect;
const buffer = new ArrayBuffer(16, { maxByteLength: 64 });
const subjects = [
  [1, 2, 3], [1.5, , "a"], Array(40).fill({}), "abc", "汉🌏\ud800 a", 7.5, -1e21, 2n ** 70n, Symbol(), true, /(?<a>a)|b/dg, /./uy,
  new Date(0), new Map([[1, 2]]), new Set([1, "a"]), new WeakMap(), new WeakSet(), new WeakRef(buffer), new Error("a"),
  new FinalizationRegistry(() => {}), buffer, new Uint8Array(buffer), new Float64Array(buffer, 8, 1), new BigInt64Array(3),
  new DataView(buffer, 4), Promise.resolve(1), new TextEncoder(), new TextDecoder(), new DisposableStack(), function (a, b) {},
  [1, 2].values(), new Map([[1, 2]]).keys(), "ab"[Symbol.iterator](), "aa".matchAll(/a/g), [1].values().map((a) => a),
  (function* () { yield 1; })(), (async function* () { yield 1; })(),
];
const upset = () => { subjects[0].length = subjects[2].length = 0; buffer.detached || buffer.resize(2); gc(); return 1; };
const builtins = [], seen = new Set([globalThis, null]);
for (const root of [...ownKeys(globalThis).map((key) => globalThis[key]), ...subjects.map((it) => Object(it).__proto__)]) {
  if (typeof root === "function") builtins.push({ holder: globalThis, method: root });
  for (const holder of [root, root?.prototype, Object(root).__proto__]) {
    if (Object(holder) !== holder || seen.has(holder)) continue;
    seen.add(holder);
    const fitting = subjects.filter((subject) => Object.prototype.isPrototypeOf.call(holder, Object(subject)));
    for (const key of ownKeys(holder)) {
      const { value, get, set } = getOwnPropertyDescriptor(holder, key);
      for (const method of [value, get, set]) if (typeof method === "function") builtins.push({ holder, method, fitting });
    }
  }
}
const show = console.log;
function attempt(number, receiver, ...values) {
  const { holder, method, fitting } = builtins[number % builtins.length];
  if (holder === globalThis && number % 2) return show(construct(method, values));
  if (typeof receiver === "number") receiver = fitting?.length ? fitting[receiver % fitting.length] : holder;
  show(apply(method, receiver, values));
}"#;

const MORE_VALUES: &[&str] = &[
    "1",
    "2",
    "8",
    "36",
    "100",
    "upset",
    "({ valueOf: upset, toString: upset })",
    "((a, b) => a)",
    "'a'",
    "'$1$<a>$&'",
    "'%s%o%d%'",
    "'1e1000'",
    "'2027-13-01T25:00+99'",
    "'QQ=='",
    "'utf-16le'",
    "'en-US'",
    "'[1, {\"a\": 2}]'",
    "8.64e15",
    "(-1e300)",
    "({ size: 1e9, has: upset, keys: () => [1].values() })",
    "({ maximumFractionDigits: 100, style: 'percent', depth: null })",
];

fn value(random: &mut Rng) -> String {
    match random.u8(..4) {
        0 => format!("subjects[{} % subjects.length]", random.u16(..)),
        1 => pick(random, VALUES).to_string(),
        _ => pick(random, MORE_VALUES).to_string(),
    }
}

/// One call a line.
pub fn calls(random: &mut Rng) -> String {
    let call = |_| {
        let receiver = if random.u8(..4) == 0 { value(random) } else { random.u16(..).to_string() };
        let values: Vec<_> = (0..random.u8(..=3)).map(|_| value(random)).collect();
        format!("attempt({}, {receiver}, {});\n", random.u32(..1 << 30), values.join(", "))
    };
    (0..CALLS).map(call).collect()
}

/// Any outcome will do but a panic.
pub fn run(calls: &str) {
    let bench = Bench::new(&["--jitless", "--expose-gc"]);
    assert_eq!(bench.run(&format!("{PRELUDE} show(builtins.length > 500);"), false), ["true"]);
    for call in calls.lines() {
        bench.run(call, false);
    }
}
