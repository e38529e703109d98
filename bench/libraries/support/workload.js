// Seeded input, and a checksum of the output, so that every engine does the same work.
let seed = 20_270_104;
let checksum = 0;

/** An integer from 0 up to, but not including, `limit`. */
export function random(limit) {
  seed = (Math.imul(seed, 1_664_525) + 1_013_904_223) >>> 0;
  return (seed >>> 8) % limit;
}

export function pick(choices) {
  return choices[random(choices.length)];
}

export function times(count, make) {
  return Array.from({ length: count }, (_, index) => make(index));
}

const SYLLABLES = ["ka", "lo", "mi", "ren", "tu", "vas", "el", "or", "pin", "sha", "ne", "dri"];

export function word() {
  return times(2 + random(3), () => pick(SYLLABLES)).join("");
}

export function sentence() {
  return times(4 + random(10), word).join(" ");
}

export function record(value) {
  const text = String(value);
  for (let index = 0; index < text.length; index++) checksum = (Math.imul(checksum, 31) + text.charCodeAt(index)) | 0;
}

export function report() {
  print(`result: ${checksum}`);
}
