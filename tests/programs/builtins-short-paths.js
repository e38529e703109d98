// Cases on both sides of the conditions under which a built-in takes a shorter path.
"use strict";
const show = (label, action) => {
  try {
    console.log(label, JSON.stringify(action()));
  } catch (error) {
    console.log(label, error.name);
  }
};
let seed = 7;
const random = (limit) => (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32 * limit;
const digest = (count, make) => {
  let sum = 0;
  for (let index = 0; index < count; index++) for (const letter of String(make(index))) sum = (Math.imul(sum, 31) + letter.codePointAt(0)) | 0;
  return sum;
};

for (const lock of [Object.freeze, Object.seal, Object.preventExtensions]) {
  for (const make of [() => [1, 2, 3], () => [1.5, 2, NaN], () => ["a", {}, undefined], () => [1, , 3]]) {
    const changes = [
      () => {},
      (list) => (list[1] = "new"),
      (list) => (list[3] = "past"),
      (list) => delete list[1],
      (list) => (list.length = 1),
      (list) => (list.length = 5),
      // V8 wrongly makes the other elements of a sealed array configurable again.
      (list) => lock === Object.seal || Object.defineProperty(list, 0, { writable: false }),
      (list) => Object.defineProperty(list, 0, { get: () => "got" }),
      (list) => list.reverse(),
      (list) => Object.freeze(list),
    ];
    show(lock.name, () => digest(changes.length, (index) => {
      const list = lock(make());
      let failure;
      try {
        changes[index](list);
      } catch (error) {
        failure = error.name;
      }
      return JSON.stringify([
        failure, [...list], list.slice(1), list.join("-"), list.indexOf(2), list.includes(NaN), list.includes(undefined),
        list.lastIndexOf(3), list.map((item) => item), Object.getOwnPropertyDescriptors(list), Object.isFrozen(list), list[1], list[4],
      ]);
    }));
  }
}
show("sealed holds young objects", () => {
  const list = Object.seal([0, 0, 0]);
  for (let turn = 0; turn < 100000; turn++) list[turn % 3] = { turn, before: list[(turn + 2) % 3].turn };
  return list;
});

for (const extra of [{}, { 3: "index" }, { [Symbol.iterator]: 1 }]) {
  const table = Object.assign(Object.fromEntries(Array.from({ length: 500 }, (_, index) => [`k${index}`, index])), extra);
  delete table.k5;
  const copy = { ...table };
  copy.k6 = "changed";
  show("large spread", () => [table.k6, digest(1, () => Reflect.ownKeys(copy).map(String)), "k5" in copy]);
  const loaded = { ...table, ["__proto__"]: { marker: 1 } };
  show("large assign", () => [Object.assign({}, table).k7, Object.assign({}, loaded).marker, { ...loaded }.marker, Object.assign({ k5: 1 }, table).k5]);
  show("large assign", () => Object.assign(Object.preventExtensions({}), table));
  Object.defineProperties(table, { k1: { enumerable: false }, k2: { get: () => "got" } });
  show("large spread", () => Object.getOwnPropertyDescriptor({ ...table }, "k2").value + ("k1" in { ...table }));
}

show("groupBy", () => Object.keys(Object.groupBy([0, -0, 1.5, 1n, null, [1]], (item) => item)));
for (const other of [new Set([3, 2, 9]), new Set([3]), Object.assign(new Set([2]), { has: () => true, keys: () => [7].values() })]) {
  const own = new Set([1, 2, 3]);
  show("sets", () => ["union", "intersection", "difference", "symmetricDifference"].map((name) => [[...own[name](other)], [...own[name](own)]]));
}
show("reviver", () => [
  JSON.parse("[1.0]", (key, value) => value),
  JSON.parse("[1.0]", (key, value, context) => context.source ?? value),
  JSON.parse("[1.0]", (key, value, { source } = {}) => source ?? value),
  JSON.parse("[1.0]", (...all) => all[2].source ?? all[1]),
  JSON.parse("[1.0]", function () { return arguments[2].source ?? arguments[1]; }),
  JSON.parse("[1.0]", function () { return eval("arguments[2].source ?? arguments[1]"); }),
  JSON.parse("[1.0]", ((_, key, value, context) => context.source ?? value).bind(null, 0)),
]);
show("helpers", () => {
  const inner = [1, 2, 3].values().map((item) => item * 2);
  const outer = inner.filter((item) => item !== 4);
  return [outer.next(), inner.next(), outer.toArray(), inner.next()];
});
show("borrowed next", () => Iterator.prototype.toArray.call({ next: [].values().map(String).next }));
show("running helper", () => { const helper = [1].values().map(() => helper.toArray()); return helper.toArray(); });

show("searches", () => digest(3000, (index) => ("\x01\x80b".repeat(index % 40) + "\0a\xff").indexOf("\0a\x7f\xff\x81"[index % 5], index % 11)));
show("digits", () => digest(6000, (index) => {
  const number = [random(10 ** (index % 17)), Math.round(random(2000)) / 8, 10 ** (index % 16) - 0.5 ** (index % 30)][index % 3];
  return [number.toPrecision(1 + (index % 13)), (-number).toExponential(index % 11), number.toFixed(index % 7)];
}));
show("dates", () => digest(3000, (index) => {
  const date = new Date(Math.round(random(2) * 8.64e15 - 8.64e15) / [1, 5000][index % 2]);
  return [date.toISOString(), Date.parse(date.toISOString()), date.getUTCDay(), date.setUTCMonth(index), date.getTime()];
}));
show("bigints", () => digest(1500, (index) => {
  let value = [2n ** BigInt(index * 2), 10n ** BigInt(index >> 1), -(7n ** BigInt(index))][index % 3];
  return [value--, value++, ++value, value - 0n, 0n - value, BigInt(String(value)) === value, value < -value];
}));
for (const text of ["12a", "0x", "0b102", "0xfG", "1_0", "-", "1".repeat(40) + "é"]) show("digits only", () => String(BigInt(text)));
show("replacements", () => [["", "-"], ["aa", "$&$"], ["aa", "漢"], ["b", ""]].map((pair) => ["aaaab".replaceAll(...pair), "aaaab".replace(...pair)]));
const wanted = [0, -0, 1, -1, 1.5, 0.1, 255, 65535, -32768, 2 ** 31, 2 ** 32 + 1, NaN, Infinity, "1", null, undefined, 0n, 1n, -1n, 2n ** 64n - 1n, 2n ** 64n + 1n];
for (const Kind of [Int8Array, Uint8ClampedArray, Int16Array, Uint16Array, Int32Array, Uint32Array, Float32Array, Float64Array, BigInt64Array, BigUint64Array]) {
  const array = Kind.from([...wanted, ...wanted].filter((value) => (typeof value === "bigint") === Kind.name.startsWith("Big")));
  show(Kind.name, () => digest(wanted.length, (index) => ["indexOf", "lastIndexOf", "includes"].map((name) => [array[name](wanted[index]), array[name](wanted[index], -9)])));
}
show("BigInt elements", () => {
  const array = new BigInt64Array(3);
  for (let turn = 0; turn < 30000; turn++) array[turn % 4] = (array[turn % 3] + 1n) * 31n;
  return String(array);
});
show("BigInts and numbers", () => digest(64, (bit) => [2n ** BigInt(bit) + 1n, -(2n ** BigInt(bit)) - 1n].flatMap((value) => [2 ** bit, -(2 ** bit), 2 ** bit + 1.5, NaN].map((number) => [value < number, value == number, Number(value)]))));
show("length", () => digest(400, (turn) => {
  const list = turn % 50 === 49 ? Object.seal([1, 2, 3]) : [1, 2, 3];
  try {
    list.length = [0, 2, 5, 1.5, -1, "1", 3][turn % 7];
  } catch (error) {
    return error.name;
  }
  return [list, 3 in list];
}));
show("assign to a table", () => {
  const log = [], source = Object.fromEntries(Array.from({ length: 300 }, (_, index) => [`k${index}`, index]));
  const target = Object.assign(Object.create({ set k250(value) { log.push(value); } }), source);
  return [log, Object.keys(target).length, Reflect.set(Object.preventExtensions(target), "more", 1)];
});
class Plain extends RegExp {}
class Loud extends RegExp { exec(text) { return Object.assign(super.exec(text) ?? [], { 0: "aa" }).index === undefined ? null : Object.assign(["ab"], { index: this.lastIndex - 1 }); } }
class Once extends RegExp { get global() { return false; } }
for (const pattern of [new Plain("(?<x>a)", "g"), new Plain("a", "y"), new Plain("", "gu"), new Loud("a", "g"), new Once("a", "g"), Object.freeze(/a/g), Object.freeze(/a/)]) {
  show("subclass", () => ["ab😀ab".replace(pattern, "[$&$<x>]"), pattern.lastIndex]);
}
show("common first unit", () => digest(300, (count) => ["a", "漢"].map((unit) => (unit.repeat(count) + "b" + unit).indexOf(unit.repeat(3) + "b" + unit.repeat(count % 3)))));
show("surrogates", () => ["漢", "😀😀", "漢\ud83d", "\ude00\ud83d", "\ud83d😀", "😀\ude00"].map((text) => text.isWellFormed()));
show("radixes", () => digest(2000, (index) => {
  const radix = 2 + (index % 35), text = Math.floor(random(2 ** (index % 60))).toString(radix);
  return [text, parseInt(text, radix)];
}));
show("not a date", () => Date.prototype.getDay.call({}));
show("letters", () => digest(128, (code) => ["i", "iu"].map((flags) => [..."aAkKsSzZ@`[{\u017f\u212a"].filter((letter) => new RegExp(`\\x${code.toString(16).padStart(2, "0")}`, flags).test(letter)))));

// A bound function has the length and name that its target had when it was bound.
for (const touch of [() => {}, (target) => target.name]) {
  const makers = [() => function named(a, b, c) {}, () => (a) => a, () => ({ 方法(a, b) {} }).方法, () => class K {}, () => Math.hypot.bind(null)];
  for (const make of makers) {
    const target = make();
    touch(target);
    const [bound, twice] = [target.bind(null, 1), target.bind(null).bind(null, 1, 2, 3, 4)];
    Object.defineProperties(target, { name: { value: "late" }, length: { value: 9 } });
    const late = target.bind(null, 1);
    show("bind", () => [bound, twice, late].map((it) => [Object.getOwnPropertyDescriptors(it), it.prototype]));
  }
}
show("bind a built-in", () => [Math.atan2.bind(null, 1)].map((it) => [delete it.length, it.length, it.name, Reflect.ownKeys(it)]));
show("pad", () => [0, 3, 4, 34, 35, 36, 70].map((length) => "abc".padStart(length, "xyz") + "é".padEnd(length, "ü汉")));
