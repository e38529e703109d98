// Programs that warm a few functions up on steady inputs, and then change types, shapes and prototypes under them.
import { Body, FIELDS } from "./body.ts";
import { Random } from "./random.ts";

const NUMBERS = ["n", "n", "n & 3", "n + 1", "-n", "n * 0.5", "n * 123456789", "2147483640 + n"];
const SURPRISES = [
  "1.5",
  "-0",
  "NaN",
  "2147483647",
  "-2147483648",
  "4294967296",
  "0",
  "-1",
  "Infinity",
  `"7"`,
  `"k"`,
  `""`,
  "null",
  "undefined",
  "true",
  "3n",
  "{ valueOf() { trigger(); note(1); return 2; } }",
];
const OBJECTS = ["({ x: n, y: 2 })", "new Point(n, 3)", "new Base(n, 1)", "new Derived(2, n)", "shared", "fixed"];
const ODD_OBJECTS = [
  "({ y: n, x: 1 })",
  "({ x: 1.5, y: n, z: 3 })",
  "new Point('s', null)",
  "Object.create(shared)",
  "7",
  "null",
  "({ get x() { trigger(); return n; }, set x(value) { note(value); }, y: 1 })",
  "Object.freeze(new Point(n, 1))",
  "new Proxy(shared, {})",
  "Object.assign(Object.create(null), { x: n })",
];
const ARRAYS = ["[n, 1, 2, 3]", "[n, 1, 2, 3]", "[0.5, n, 2]", "list", "new Int32Array([n, 2, 3, 4])"];
const ODD_ARRAYS = ["[1, , n]", "[]", "['a', n, null]", "new Array(4)", "Object.freeze([n, 2])", "new Float64Array(3)"];

/** What every program has. `note` folds each value into the output, so a repeated or lost effect shows. */
const PRELUDE = `
let hash = 0, kept = null, fuse = 0, change = null;
const keys = ["x", "y", "x", "z"], list = [4, 5, 6, 7];
const typed = [new Uint8Array(4), new Int32Array(8), new Float32Array(4), new Uint32Array(3)];
function Point(x, y) { this.x = x; this.y = y; }
Point.prototype.scaled = function (k) { return this.x * k; };
class Base {
  #hidden = 1;
  constructor(x, y) { this.x = x; this.y = y; }
  get sum() { return this.x - this.y + this.#hidden; }
  set sum(value) { this.#hidden = value | 0; }
  scaled(k) { return this.y * k; }
}
class Derived extends Base {
  constructor(x, y) { super(y, x); this.z = 0; }
  scaled(k) { return super.scaled(k) - 1; }
}
const shared = new Point(1, 2), fixed = { x: 3, y: 4, scaled: (k) => k };
function tame(value) { return typeof value === "string" ? value.slice(0, 6) : Array.isArray(value) ? value.length : value; }
function text(value) {
  if (value instanceof Error) return value.name;
  if (Array.isArray(value)) return Array.from(value, text).join();
  return typeof value === "object" || typeof value === "function" ? typeof value : Object.is(value, -0) ? "-0" : typeof value + value;
}
function note(value) {
  const all = text(value);
  for (let i = 0; i < all.length; i++) hash = (Math.imul(hash, 31) + all.charCodeAt(i)) | 0;
}
function trigger() { if (--fuse === 0) change(); }
function drain(generator) {
  let last, count = 0;
  while (count < 6 && !(last = generator.next(count++)).done) note(last.value);
  return last.done ? last.value : generator.return(9).value;
}`;

/** A statement that breaks some assumption. */
function change(random: Random, globals: string[], names: string[]): string {
  const value = () => random.pick(SURPRISES);
  const field = () => random.pick(FIELDS);
  const holder = () => random.pick(["shared", "fixed", "Point.prototype", "Base.prototype", "kept"]);
  return random.weighted([
    [4, () => `${holder()}.${field()} = ${value()};`],
    [3, () => `${random.pick(globals)} = ${value()};`],
    [2, () => `list[${random.pick(["0", "2", "6"])}] = ${value()};`],
    [2, () => `new ${random.pick(["Point", "Derived"])}(${value()}, ${value()});`],
    [2, () => `${holder()}.scaled = function (k) { return k + ${random.below(9)}; };`],
    [1, () => `delete ${holder()}.${random.pick([...FIELDS, "scaled", "sum"])};`],
    [1, () => `Object.defineProperty(${holder()}, "${field()}", { get() { return 8; }, configurable: true });`],
    [1, () => `Object.setPrototypeOf(${holder()}, ${random.pick(["{ z: 6, sum: 2 }", "null"])});`],
    [1, () => `Object.${random.pick(["freeze", "seal", "preventExtensions"])}(${random.pick([holder(), "list"])});`],
    [1, () => random.pick(["list.length = 1;", "delete list[1];", "Point.prototype = { z: 1 };", "keys[1] = 'z';"])],
    [1, () => `${random.pick(names)} = (a) => a;`],
    [random.oneIn(4) ? 1 : 0, () => random.pick(["Array.prototype[1] = 11;", "Object.prototype.z = 12;"])],
  ]);
}

/** Prints one line. It leaves the built-ins as it found them, so that several can share an engine. */
export function generate(seed: number): string {
  const random = new Random(seed);
  const globals = [`g${seed}`, `h${seed}`, "captured"];
  const names: string[] = [];
  const functions = random.times(1, 3, (index) => {
    const [name, isGenerator] = [`f${index}`, random.oneIn(8)];
    const body = new Body(random, [...names], globals, isGenerator).write();
    const text = `(a, b, o, r) {${random.oneIn(3) ? ' "use strict";' : ""}\n${body}\n}`;
    names.push(name);
    return isGenerator
      ? `function* ${name}steps${text}\nfunction ${name}(a, b, o, r) { return drain(${name}steps(a, b, o, r)); }`
      : `function ${name}${text}`;
  });

  const inputs = [random.pick(NUMBERS), random.pick(NUMBERS), random.pick(OBJECTS), random.pick(ARRAYS)];
  const phases = random.times(3, 5, (index) => {
    const changed = random.below(4);
    const pool = changed < 2 ? [SURPRISES, NUMBERS] : changed === 2 ? [ODD_OBJECTS, OBJECTS] : [ODD_ARRAYS, ARRAYS];
    const [old, next] = [inputs[changed], random.pick(random.pick(pool))];
    const used = inputs.with(changed, index === 0 || random.oneIn(3) ? `${old}` : `n % 3 ? ${old} : ${next}`);
    // The change happens between two phases, or inside whichever function burns the fuse down.
    const setUp = `change = () => { ${change(random, globals, names)} }; fuse = ${random.pick([1, 2, 5, 20])};`;
    const call = `try { note(${names.at(-1)}(${used.join(", ")})); } catch (error) { note(error); }`;
    return `${index > 0 ? `${setUp} try { trigger(); } catch {}` : ""}
for (let n = 0; n < ${index === 0 ? 40 : 24}; n++) ${call}
out.push(hash);`;
  });

  return `var ${globals[0]} = 1;
let ${globals[1]} = 2;
(function () {
let captured = 3;
const out = [];${PRELUDE}
${functions.join("\n")}
${phases.join("\n")}
delete Array.prototype[1]; Array.prototype.length = 0; delete Object.prototype.z;
note([shared.x, shared.y, list, typed.map((array) => [...array]), ${globals.join(", ")}]);
console.log(${seed} + ": " + out + "," + hash);
})();
`;
}
