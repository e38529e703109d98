// Line breaking and grids, on structures from a seeded generator.
let state = 7;
const below = (limit) => ((state = (Math.imul(state, 1103515245) + 12345) >>> 0) >>> 8) % limit;
const word = () => ["a", "word", "longer-word", "中文字", "x".repeat(below(40)), "a line\n".repeat(below(14))][below(6)];
const leaves = [() => below(10), () => below(100000) / 8, () => BigInt(below(999)), word, () => null, () => below(2) > 0];
function make(depth) {
  const leaf = leaves[below(leaves.length)];
  const items = (limit, item) => Array.from({ length: below(limit) }, item);
  switch (depth === 0 ? 0 : below(7)) {
    case 0: return leaf();
    case 1: return items(leaf === word ? 12 : 30, leaf);
    case 2: return items(9, () => make(depth - 1));
    case 3: return new Map(items(3, () => [leaf(), make(depth - 1)]));
    case 4: return new Set(items(9, leaf));
    default: return Object.fromEntries(items(5, (_, index) => ["key" + "s".repeat(below(6)) + index, make(depth - 1)]));
  }
}
const rounds = globalThis.ROUNDS ?? 24;
for (let round = 0; round < rounds; round++) console.dir(make(1 + (round % 4)), { depth: round % 5 });
console.log(Object.assign(Array.from({ length: 8 }, (_, i) => i * i), { extra: 1 }), new Uint16Array(120).fill(300));
