// toFixed, toPrecision, toExponential and other radixes, on ties, extremes and a seeded stream of bit patterns.
const show = (x, digits) => [x.toFixed(digits), x.toPrecision(digits + 1), x.toExponential(digits)].join(" ");
for (const x of [0, -0, 0.5, 1.5, 2.5, -2.5, 1.005, 1.45, 8.345, 0.000001, 1e-7, -1e-7, 999.995, 99.5, 1e21, 5e-324]) {
  console.log(show(x, 0), "|", show(x, 2), "|", show(x, 20), "|", x.toExponential());
}
console.log((2 ** 50 + 0.25).toFixed(1), (1e20).toFixed(2), (0.1).toFixed(100), Number.MAX_VALUE.toPrecision(100));
console.log((255.5).toString(16), (-0.1).toString(3), (2 ** 70).toString(7), (1 / 3).toString(3), (0.9999).toString(36));

let state = 1;
const next = () => (state = (Math.imul(state, 1103515245) + 12345) >>> 0) >>> 8;
let hash = 0;
const mix = (text) => { for (let i = 0; i < text.length; i++) hash = (Math.imul(hash, 31) + text.charCodeAt(i)) | 0; };
for (let i = 1; i <= 3000; i++) {
  const x = i % 3 ? (next() * next() + next()) / 2 ** (next() % 90) : (next() % 100000) / 1000;
  const radix = 2 + (next() % 35);
  mix(show(x, next() % 24) + x.toString(radix) + (x * 2 ** 40).toString(radix));
  mix(String(parseInt((x * 2 ** 40).toString(radix), radix)));
  if (i % 500 === 0) console.log(i, hash);
}

for (const text of ["12px", " -0x1f", "0x", "", "1e3", "1e", "1e+", ".5.5", "-.", "+Infinityx", "-0", "\u3000 7", "9".repeat(30)]) {
  console.log(parseInt(text), parseInt(text, 16), parseInt(text, 37), parseFloat(text));
}
for (const fail of [() => (1).toFixed(101), () => (1).toPrecision(0), () => (1).toExponential(-1), () => (1).toString(1),
  () => Number.prototype.toFixed.call("1"), () => BigInt(1.5), () => BigInt("1x"), () => BigInt(undefined), () => new BigInt(1),
  () => BigInt.asIntN(-1, 1n), () => 1n.toString(99)]) {
  try { fail(); } catch (error) { console.log(error.name, error.message); }
}
console.log(BigInt.asIntN(64, 2n ** 63n), BigInt.asUintN(70, -1n), BigInt.asIntN(70, 2n ** 69n), BigInt.asIntN(0, 5n));
console.log(Number(2n ** 64n + 2049n), Number(2n ** 200n + 2n ** 147n + 1n), Number(2n ** 1024n), Math.hypot(3, 4, 12.1));
