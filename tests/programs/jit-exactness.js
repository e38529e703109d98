// Shortcuts that are right for the values seen while warming up, and must not be taken for the last ones.
function warm(f, ...args) {
  for (let i = 0; i < 20000; i++) f(...args);
  return f;
}

// A quotient needs the whole of its dividend, even if only its own low bits are used.
const midpoint = warm((a, b) => ((a + b) / 2) | 0, 1, 2);
console.log(midpoint(2 ** 31 - 1, 2 ** 31 - 3));
const scaled = warm((a, b) => ((a + b + a + b) * 4194303) | 0, 1000, 2000);
console.log(scaled(2 ** 31 - 1, 2 ** 31 - 2));
const rest = warm((a, b, c) => ((a + b) % c) | 0, 1, 2, 0);
console.log(rest(2 ** 31 - 1, 2 ** 31 - 3, 1000));

// A site sees several shapes, and its receiver is a constant that keeps changing its own.
const readLast = (object) => object.last;
const wide = { a: 1, b: 2, c: 3, d: 4, e: 5, last: "wide" };
const settings = { last: "narrow" };
const read = () => readLast(settings);
const later = ["p", "q", "r"].map((_, count, names) => {
  const twin = { last: "twin" };
  for (const name of names.slice(0, count + 1)) twin[name] = 0;
  return twin;
});
for (const object of [wide, settings, ...later.slice(0, 2)]) warm(readLast, object);
for (const name of ["p", "q", "r"]) {
  console.log(warm(read)());
  settings[name] = 0;
}
console.log(read());

// `apply` and spread with lists that are not what they were.
const count = (...all) => all.length;
const applied = warm((list) => count.apply(null, list) + count(...Array.from(list ?? [])), [1, 2]);
console.log(applied([1, , 3]), applied({ length: 4 }), applied(null), applied(new Array(50).fill(0)));
function shortened(length) {
  arguments.length = length;
  return count.apply(null, arguments);
}
console.log(warm(shortened, 2, 0)(1, 0, 0), shortened(5));
function endless() {
  return endless.apply(this, arguments) + 1;
}
for (let round = 0; round < 3; round++) {
  try {
    endless(1, 2);
  } catch (error) {
    console.log(error.name);
  }
}
