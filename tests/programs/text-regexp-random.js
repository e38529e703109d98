// Random patterns match random subjects as they do in V8. --jitless runs them in the interpreter, --eager-jit as wasm.
// To find the case behind a wrong checksum, set SHOW and compare the output with Node's.
const SHOW = false;
const BATCHES = 6;
let seed = 20240229;

const below = (limit) => (seed = (Math.imul(seed, 1103515245) + 12345) >>> 0, (seed >>> 8) % limit);
const pick = (list) => list[below(list.length)];
const several = (most, make) => Array.from({ length: below(most + 1) }, make).join("");

const NARROW = [..."aaabbbcAB1 _\n-éÉks"];
const WIDE = [...NARROW, ..."ΣσςſK😀😀𐐀𐐨\u2028", "\ud83d", "\ude00"];
const ATOMS = [
  ..."aaaabbbcA1 ..éσK😀𐐀",
  ...String.raw`\d \D \w \w \W \s \S \n [ab] [^a] [^] [] [a-c1] [^\w\n] [à-ÿ] [^é] [\s\S] [α-ω] [k-s] [^😀] \ud83d`.split(" "),
];
const PROPERTIES = String.raw`\p{L} \P{Ll} [\p{Lu}1] [^\p{Script=Greek}] \u{1F600} [😀-😎]`.split(" ");
const SET_OPERATIONS = String.raw`[\w--[ab]] [\p{L}&&\p{Script=Greek}] [[a-s]&&[^A]] [[ab][^\w]] [\q{ab|c|}b]`.split(" ");
const QUANTIFIERS = ["*", "*", "+", "+", "?", "?", "{2}", "{0,2}", "{1,3}", "{2,}", "{0}"];

function pattern(flags) {
  const atoms = [...ATOMS, ...(/[uv]/.test(flags) ? PROPERTIES : []), ...(flags.includes("v") ? SET_OPERATIONS : [])];
  let groups = 0;
  const choice = (depth) => [several(3, () => term(depth)), several(below(3), () => "|" + term(depth) + term(depth))].join("");
  const quantified = (atom) => (below(5) < 2 ? atom + pick(QUANTIFIERS) + (below(3) ? "" : "?") : atom);
  function term(depth) {
    const kind = below(20);
    if (kind < 2) return pick(["^", "$", "\\b", "\\B"]);
    if (kind < 3 && groups > 0) return quantified(`(?:\\${1 + below(groups)})`);
    if (kind < 13 || depth === 0) return quantified(pick(atoms));
    if (kind < 15) return `${pick(["(?=", "(?!", "(?<=", "(?<!"])}${choice(depth - 1)})`;
    if (kind < 17) return quantified(`${pick(["(?:", "(?:", "(?:", "(?s:", "(?-m:"])}${choice(depth - 1)})`);
    groups++;
    return quantified(`(${choice(depth - 1)})`);
  }
  // V8 would report an empty match between the halves of a surrogate pair.
  return /[uv]/.test(flags) ? `(?:${term(2)}${choice(2)})(?=[^]|$)` : term(2) + choice(2);
}

for (let batch = 0; batch < BATCHES; batch++) {
  let checksum = 0;
  let matches = 0;
  for (let count = 0; count < 150; count++) {
    const flags = "d" + pick(["", "", "i"]) + pick(["", "", "m", "s"]) + pick(["", "", "u", "v"]) + pick(["", "g", "g", "y"]);
    const regexp = new RegExp(pattern(flags), flags);
    for (let round = 0; round < 10; round++) {
      const subject = (round % 9 === 0 ? "-".repeat(14) : "") + several(8, () => pick(round < 6 ? NARROW : WIDE));
      const start = (regexp.lastIndex = below(3) ? 0 : [...subject].slice(0, below(4)).join("").length);
      const result = regexp.exec(subject);
      const line = JSON.stringify([regexp.source, flags, subject, start, result?.indices, regexp.lastIndex]);
      if (SHOW) console.log(line);
      if (result) matches++;
      for (let index = 0; index < line.length; index++) checksum = (Math.imul(checksum, 31) + line.charCodeAt(index)) | 0;
    }
  }
  console.log(batch, matches, checksum);
}
