// Optimized code takes much for granted about objects that are constants. Each part here then changes one.
const TURNS = 30000;
function repeat(action) {
  let last;
  for (let i = 0; i < TURNS; i++) last = action(i);
  return last;
}

const buffer = new ArrayBuffer(16, { maxByteLength: 4096 });
const words = new Int32Array(buffer).fill(7);
const lastWord = (change) => {
  const before = words[3];
  change?.();
  return [before, words[3], words.length].join();
};
console.log(repeat(() => lastWord()));
console.log(lastWord(() => buffer.resize(4096)), repeat(() => lastWord()));
console.log(lastWord(() => buffer.resize(8)), repeat(() => lastWord()));
console.log(lastWord(() => buffer.transfer()));

const namespace = {};
for (let i = 0; i < 200; i++) namespace["member" + i] = i;
const member = () => namespace.member150;
console.log(repeat(member));
namespace.member150 = "assigned";
console.log(repeat(member));
delete namespace.member150;
console.log(repeat(member), Object.keys(namespace).length);
Object.defineProperty(namespace, "member150", { get: () => "getter" });
console.log(repeat(member));

function Thing() {}
const thing = new Thing();
const isThing = () => `${thing instanceof Thing} ${Thing.prototype === Object.getPrototypeOf(thing)}`;
console.log(repeat(isThing));
Thing.prototype = {};
console.log(repeat(isThing));
Object.defineProperty(Thing, Symbol.hasInstance, { value: () => true });
console.log(repeat(isThing));

const bound = function (a, b) {
  return this.base + a * b;
}.bind({ base: 1 }, 2);
console.log(repeat(bound), bound(0.25), bound("3"));

const remainder = (a, b) => a % b;
repeat((i) => remainder(i * 1e7, 1e7 + 1));
const pairs = [[2 ** 52 - 1, 3], [2 ** 53, 7], [-8, 4], [0, -1], [-0, 1], [5.5, 2], [7, 0], [7, Infinity], [7, -2]];
console.log(pairs.map(([a, b]) => remainder(a, b)));

const table = Object.create(Object.assign(Object.create(null), { inherited: 1 }));
for (let i = 0; i < 40; i++) table["key" + i] = i;
table[3] = "element";
const keys = ["key1", "inherited", "missing", "3", "key39"];
console.log(repeat(() => keys.map((key) => `${table[key]} ${Object.hasOwn(table, key)}`).join()));
