// Random operations on an array, and on a twin behind a proxy, which takes the generic path of every method.
let seed = 1;
const random = (n) => (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0, (seed >>> 8) % n);
const pools = [[0, 1, 2, -3, 10, 9], [0, -0, 1.5, NaN, 2, 2 ** 31], [1, "1", "é", "世", "abcdefghi", "abcdefghj", null, undefined, true, 2n, 0.5]];
const show = (v) => Array.isArray(v) ? `[${Array.from({ length: v.length }, (_, i) => (i in v ? show(v[i]) : "hole"))}]`
  : Object.is(v, -0) ? "-0" : typeof v + String(v);
let hash = 0, mismatches = 0;
for (let round = 0; round < 60; round++) {
  const value = () => { const pool = pools[random(20) ? round % 3 : random(3)]; return pool[random(pool.length)]; };
  const values = (n) => Array.from({ length: random(n) }, value);
  const array = values(70), twin = new Proxy([...array], {});
  const index = () => random(2 * array.length + 5) - array.length - 2;
  const byText = (a, b) => String(a).length - String(b).length;
  const calls = [
    () => ["push", ...values(9)], () => ["unshift", ...values(9)], () => ["pop"], () => ["shift"],
    () => ["splice", index(), random(6), ...values(7)], () => ["slice", index(), index()], () => ["slice"],
    () => ["concat", values(6), value(), [, 1]], () => ["reverse"], () => ["fill", value(), index(), index() >> 2],
    () => ["copyWithin", index(), index(), index()], () => ["at", index()], () => ["join", "世"],
    () => ["indexOf", value()], () => ["indexOf", value(), index()], () => ["lastIndexOf", value(), index()],
    () => ["includes", value()], () => ["includes", value(), index()], () => ["sort"], () => ["sort", byText],
    () => ["toSorted"], () => ["toReversed"], () => ["toSpliced", index(), random(4), ...values(4)],
    () => ["map", (v, i) => (i % 5 ? v : i / 2)], () => ["filter", Boolean], () => ["flatMap", (v) => [v, [v]]],
  ];
  for (let step = 0; step < 60; step++) {
    if (round % 2 && !random(8)) { const at = random(array.length + 1); delete array[at], delete twin[at]; }
    const [name, ...rest] = calls[random(calls.length)]();
    const [fast, generic] = [array, twin].map((target) => show(target[name](...rest)) + show(target));
    if (fast !== generic && mismatches++ < 3) console.log(name, fast, generic);
    for (let i = 0; i < fast.length; i++) hash = (Math.imul(hash, 31) + fast.charCodeAt(i)) | 0;
  }
}
console.log(mismatches, hash);

// Both ends work as a queue in constant time.
const deque = [];
for (let i = 0; i < 200000; i++) i % 3 ? deque.unshift({ i }) : deque.push({ i });
let sum = 0;
while (deque.length > 1) sum += deque.shift().i - deque.pop().i;
console.log(sum);

const cycle = [1, 2];
cycle.push([cycle, 3]);
console.log(String(cycle));
for (const callback of [{}, "a", 1, null]) try { [1].map(callback); } catch (error) { console.log(error.message); }

// A mostly empty array is walked by the indices that it has.
const sparse = [];
sparse[7] = "b", sparse[2e6] = "a", sparse[3e6] = "b";
console.log(sparse.indexOf("b", 8), sparse.includes("c"), sparse.includes(), Object.keys([0].concat(sparse)));
console.log(Object.entries(sparse.sort()), sparse.length);
