// Nested int32 arithmetic. The optimizer drops checks here by reasoning about whole expressions, so a mistake shows
// only when an inner result passes 2^31 or 2^53, or is a fraction or minus zero.
import type { Random } from "./random.ts";

const SMALL = ["1", "2", "2", "3", "4", "7", "8", "31", "255", "-1", "-2", "0"];
const LARGE = ["46341", "65536", "2097151", "2097152", "4194304", "1073741824", "2147483647", "-2147483648"];
const GROWING = ["+", "+", "+", "-", "-", "*"];
const BITWISE = ["&", "|", "^", "<<", ">>", ">>>"];
const TRUNCATIONS = ["| 0", "| 0", ">> 1", ">>> 0", ">>> 1", "& 255", "^ 1", "<< 1"];

/** For warming up, in terms of the turn `n`. Multiples of 8 keep divisions exact. */
export const CALM_INTEGERS = ["n", "n + 1", "8 * n + 8", "8 * n + 8", "16 * n", "-8 * n - 8", "n & 3", "20 - n"];
export const WILD_INTEGERS = [
  "2147483647 - n",
  "2147483640 - 8 * n",
  "-2147483648 + n",
  "-2147483648 + 8 * n",
  "1073741824 + 8 * n",
  "(n * 0x9e3779b9) | 0",
  "46330 + n",
  "2147483647",
  "-2147483648",
  "-1",
  "0",
  "-n",
];

export function integer(random: Random, leaf: () => string, depth: number): string {
  const constant = () => `(${random.pick(random.oneIn(4) ? LARGE : SMALL)})`;
  if (depth <= 0) return random.oneIn(5) ? constant() : leaf();
  const inner = () => integer(random, leaf, depth - 1 - Number(random.oneIn(3)));
  const divisor = () => (random.oneIn(3) ? inner() : `(${random.pick(["2", "2", "4", "8", "-2", "-1", "1", "3"])})`);
  return random.weighted([
    [8, () => `(${inner()} ${random.pick(GROWING)} ${inner()})`],
    [2, () => `(${inner()} * ${constant()})`],
    [4, () => `(${inner()} ${random.pick(["/", "/", "%"])} ${divisor()})`],
    [2, () => `(${inner()} ${random.pick(BITWISE)} ${random.oneIn(2) ? constant() : inner()})`],
    [1, () => `(${random.pick(["-", "~", "Math.abs", "Math.floor", "Math.clz32"])}(${inner()}))`],
    [1, () => `Math.${random.pick(["round", "ceil", "trunc"])}(${inner()} / 64)`],
    [1, () => `Math.${random.pick(["round", "ceil", "floor"])}(${inner()} / ${divisor()})`],
    [1, () => `Math.${random.pick(["min", "max", "imul"])}(${inner()}, ${inner()})`],
    [1, () => `(${inner()} ${random.pick(["<", "<=", "===", ">"])} ${inner()} ? ${inner()} : ${inner()})`],
  ]);
}

/** An expression under a use that sees only part of it. */
export function truncated(random: Random, leaf: () => string, depth: number): string {
  const whole = () => integer(random, leaf, depth);
  return random.weighted([
    [8, () => `(${whole()} ${random.pick(TRUNCATIONS)})`],
    [1, () => `(${whole()} ${random.pick(["<", ">=", "==="])} ${integer(random, leaf, 0)} ? 1 : 2)`],
    [1, () => `(${whole()} ? 3 : 4)`],
    [2, whole],
  ]);
}
