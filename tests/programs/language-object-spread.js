// A copy that shares its source's shape is still a separate, plain, writable object.
const wide = { a: 1, b: 2.5, c: "c" };
for (let i = 0; i < 12; i++) wide["k" + i] = i;
const copy = { ...wide, a: "changed", extra: 0 };
copy.k11 = 0.5;
console.log(wide.a, wide.k11, "extra" in wide, copy.a, copy.b, copy.k11, Object.keys(copy).length);
class Point { #secret = 1; x = 1; static has(o) { return #secret in o; } }
const symbol = Symbol("s");
const sources = [new Point(), Object.freeze({ x: 1 }), Object.preventExtensions({ x: 1 }), { get x() { return 1; } },
  { __proto__: { inherited: 1 }, x: 1 }, Object.defineProperty({ x: 1 }, "hidden", { value: 1 }), { x: 1, 0: 0, [symbol]: 2 }];
for (const source of sources) {
  const clone = { ...source }, { x, ...rest } = source;
  clone.x++;
  clone.added = true;
  console.log(clone, rest, source.x, Point.has(clone), Object.getPrototypeOf(clone) === Object.prototype);
}
console.log({ ...null, ..."ab" }, { ...5 });
