// One key for each number, however it is stored.
const doubles = [0.5, 1, -0, NaN, 2 ** 31];
const map = new Map([[1, "one"], [0, "zero"], [0 / 0, "nan"], [2147483647 + 1, "big"], [2n ** 70n, "bigint"], ["ab", "text"]]);
console.log([...doubles, 2n ** 70n, 2n ** 71n, ["a", "b"].join("")].map((key) => map.get(key)));

// An iteration sees what is added, and keeps its place while the table closes up or is cleared.
const set = new Set(Array(100).keys()), seen = [];
for (const n of set) {
  seen.push(n);
  if (n === 3) for (let i = 0; i < 97; i++) set.delete(i);
  if (n === 98) set.clear(), set.add("late");
}
console.log(seen);

// Copying and spreading notice an iterator that has been replaced.
const source = new Set([1, 2, 3]), prototype = Object.getPrototypeOf(source.values()), { next } = prototype;
console.log([...new Set(source)], Array.from(source));
prototype.next = function () { next.call(this); return next.call(this); };
console.log([...source], Array.from(source), new Set(source).size);
prototype.next = next;

// A hot call site still throws for the wrong receiver or key.
const weak = new WeakMap(), get = (target, key) => Map.prototype.get.call(target, key), put = (key) => weak.set(key, 1);
for (let i = 0; i < 100000; i++) get(map, i), put(map);
for (const fail of [() => get(source, 1), () => put(1)]) try { fail(); } catch (error) { console.log(error.message); }

// A registry's callback runs once its target has been collected, unless it was unregistered.
const cleaned = [], token = {}, registry = new FinalizationRegistry((held) => cleaned.push(held));
(() => { registry.register({}, "collected"); registry.register({}, "unregistered", token); registry.register(map, "alive"); })();
registry.unregister(token);
(function churn() {
  if (cleaned.length > 0) return console.log(cleaned, map.size, typeof registry);
  globalThis.junk = Array.from({ length: 100 }, () => new Array(20000).fill(0));
  setTimeout(churn);
})();
