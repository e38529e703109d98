// Sites that are warm on one kind of value and then get its neighbours, where a stub must hold or step aside.
const show = (value) => (Object.is(value, -0) ? "-0" : typeof value === "object" ? JSON.stringify(value) : `${typeof value} ${value}`);

function attempt(f, args) {
  try {
    return show(f(...args));
  } catch (error) {
    return error.name;
  }
}

function check(name, f, warm, late) {
  for (let i = 0; i < 3000; i++) attempt(f, warm[i % warm.length]);
  console.log(name, [...warm, ...late].map((args) => attempt(f, args)).join(" | "));
}

check("increment", (a) => ++a, [["1"], [1], [1.5]], [["x"], [2147483647]]);
check("add", (a, b) => a + b, [["a", 1], [1, 2], [0.5, "b"]], [[2147483647, 1], ["a", Symbol()], [{}, ""]]);
check("or", (a, b) => a | b, [[1.5, 2], [3, 4]], [[2 ** 53, 1], [NaN, -1.9], [1e30, 0], [2 ** 31, 0]]);
check("shift", (a, b) => a >>> b, [[1.5, 0], [-1, 0]], [[-1.5, 32], [-8, 1.5], [2 ** 32, 0]]);
check("remainder", (a, b) => a % b, [[5.5, 2], [7, 2]], [[-4, 2], [1, 0], [-0, 1], [2 ** 60, 7], [3, -2.5]]);
check("loose", (a, b) => a == b, [[null, {}], [undefined, null], [0, null], ["", undefined]], [[0, ""], [null, null]]);
check("strict", (a, b) => a === b, [["a", 1], ["ab", "a" + "b".repeat(1)], [null, "a"]], [[1, 1], [NaN, NaN], [1, 1.0]]);

function Point(x) {
  this.x = x;
  if (x < 0) return [x];
  if (x === 0) return 7;
}
class Line extends Point {}
const make = (C, x) => new C(x);
check("new", make, [[Point, 1], [Line, 2], [function (x) { this.y = x; }, 3]], [[Point, -1], [Line, 0], [() => 1, 1], [Array, 2]]);
check("instanceof", (a, C) => a instanceof C, [[new Line(1), Point], [1, Line]], [[{}, {}], [1, { [Symbol.hasInstance]: () => 1 }]]);

function sum() {
  return [this?.x, ...arguments];
}
check("call", (f, a) => f.call(a, 1, 2), [[sum, { x: 1 }]], [[Math.max, null], [sum.bind({ x: 5 }), null], [{ call: (a) => a }, 3]]);
check("apply", (f, a) => f.apply({ x: 1 }, a), [[sum, [1, 2]]], [[sum, null], [sum, { length: 8 }], [sum, 1], [sum, [1, , 3]]]);
check("many", (f) => f(1, 2, 3, 4, 5, 6, 7, 8), [[sum], [(a, b, c, d, e, f, g) => g]], [[Math.min], [0]]);

check("literal", (a, b) => ({ a, b }), [[1, 0.5]], [[1, 2], [1.5, 2], ["a", null], [1, 0.5]]);
check("append", (a, v) => ((a[a.length] = v), a.splice(1)), [[[0, 0, 0], 1]], [[[0], 0.5], [Object.freeze([1]), 2], [[], "x"]]);

const shapes = "abcdef".split("").map((key, x) => [{ [key]: 0, x }]);
check("megamorphic", (o) => o.x, shapes, [[{}], [{ get x() { return 9; } }], ["text"], [null], [Object.create({ x: 4 })]]);
