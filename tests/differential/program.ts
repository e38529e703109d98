// Programs that warm a few functions up on steady inputs, and then change types, shapes and prototypes under them.
import { Body, FIELDS, TYPED } from "./body.ts";
import { CALM_INTEGERS, WILD_INTEGERS } from "./integers.ts";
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

/**
 * What the programs in one script share, since compiling it for each would take most of the time. All that `note` is
 * given goes into the output, so a repeated or lost effect shows.
 */
export const SHARED = `
let noted = [null];
const bits = new Float64Array(1), words = new Int32Array(bits.buffer);
function digest(hash, value) {
  hash = Math.imul(hash, 31) ^ hash >>> 15;
  if (typeof value === "number") {
    bits[0] = value;
    return value !== value ? hash + 1 | 0 : hash + words[0] + Math.imul(words[1], 7) + (words[1] >>> 31) + 2 | 0;
  }
  if (Array.isArray(value)) {
    for (let i = 0; i < value.length; i++) hash = digest(hash, value[i]);
    return hash + 3 | 0;
  }
  const type = typeof value;
  const text = value instanceof Error ? value.name : type === "object" || type === "function" ? type : type[1] + value;
  for (let i = 0; i < text.length; i++) hash = (Math.imul(hash, 31) + text.charCodeAt(i)) | 0;
  return hash;
}
function tame(value) { return typeof value === "string" ? value.slice(0, 6) : Array.isArray(value) ? value.length : value; }
function note(value) { noted.push(value); }
function contents(value) {
  if (typeof value === "function") return value();
  return Object.values(value).map((part) => part === value ? "itself" : part === value.first ? part.x : part);
}
%NeverOptimizeFunction(contents);
`;

/** What each program has for itself. */
const PRELUDE = `
let kept = null, fuse = 0, change = null;
const keys = ["x", "y", "x", "z"], list = [4, 5, 6, 7];
const typed = [${TYPED.map((kind, index) => `new ${kind}Array(${index === 1 ? 8 : 4})`)}];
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
function* countDown(n) { try { while (n > 0) yield n--; } finally { note(n); } return n; }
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
    [random.oneIn(8) ? 1 : 0, () => random.pick(["Array.prototype[1] = 11;", "Object.prototype.z = 12;"])],
  ]);
}

/** The phases of a program about int32s: both numbers start small, and then come close to overflowing. */
function integerCalls(random: Random): string[] {
  const [calm, array] = [random.times(2, 2, () => random.pick(CALM_INTEGERS)), random.pick(["[n, 1, 2, 3]", "list"])];
  return random.times(3, 4, (index) => {
    const numbers = calm.map((old) => (index === 0 || random.oneIn(4) ? old : random.pick(WILD_INTEGERS)));
    return `${numbers.join(", ")}, null, ${array}`;
  });
}

/** The phases of any other program: in each, one argument now and then gets a value of another kind. */
function mixedCalls(random: Random): string[] {
  const inputs = [random.pick(NUMBERS), random.pick(NUMBERS), random.pick(OBJECTS), random.pick(ARRAYS)];
  return random.times(3, 5, (index) => {
    const changed = random.below(4);
    const pool = changed < 2 ? [SURPRISES, NUMBERS] : changed === 2 ? [ODD_OBJECTS, OBJECTS] : [ODD_ARRAYS, ARRAYS];
    const [old, next] = [inputs[changed], random.pick(random.pick(pool))];
    return inputs.with(changed, index === 0 || random.oneIn(3) ? `${old}` : `n % 3 ? ${old} : ${next}`).join(", ");
  });
}

/**
 * Needs `SHARED` before it, and prints one line. It leaves the built-ins as it found them, so that several can share an
 * engine.
 */
export function generate(seed: number): string {
  const random = new Random(seed);
  const globals = [`g${seed}`, `h${seed}`, "captured"];
  const names: string[] = [];
  const isAboutIntegers = random.oneIn(3);
  const functions = random.times(1, isAboutIntegers ? 1 : 3, (index) => {
    const [name, isGenerator] = [`f${index}`, !isAboutIntegers && random.oneIn(6)];
    const writer = new Body(random, [...names], globals, isGenerator);
    const body = isAboutIntegers ? writer.writeIntegers() : writer.write();
    const text = `(a, b, o, r) {${random.oneIn(3) ? ' "use strict";' : ""}\n${body}\n}`;
    names.push(name);
    return isGenerator
      ? `function* ${name}steps${text}\nfunction ${name}(a, b, o, r) { return drain(${name}steps(a, b, o, r)); }`
      : `function ${name}${text}`;
  });

  const phases = (isAboutIntegers ? integerCalls(random) : mixedCalls(random)).map((inputs, index) => {
    // The change happens between two phases, or inside whichever function burns the fuse down.
    const setUp = `change = () => { ${change(random, globals, names)} }; fuse = ${random.pick([1, 2, 5, 20])};`;
    const call = `try { note(${names.at(-1)}(${inputs})); } catch (error) { note(error); }`;
    const turns = index === 0 ? 30 : 18;
    return `${index > 0 && !isAboutIntegers ? `${setUp} try { trigger(); } catch {}` : ""}
for (let n = 0; n < ${turns}; n++) ${call}
out.push(digest(0, noted)); noted = [null];`;
  });

  // An optimized `main` inlines the rest once more for each phase, which is a good test but a slow one.
  return `var ${globals[0]} = 1;
let ${globals[1]} = 2;
(function main() {
${random.oneIn(10) ? "" : "%NeverOptimizeFunction(main);"}
let captured = 3;
const out = [];${PRELUDE}
${functions.join("\n")}
${phases.join("\n")}
delete Array.prototype[1]; Array.prototype.length = 0; delete Object.prototype.z;
out.push(digest(0, [shared.x, shared.y, list, typed.map((array) => [...array]), ${globals.join(", ")}]));
console.log("seed ${seed}: " + out);
})();
`;
}
