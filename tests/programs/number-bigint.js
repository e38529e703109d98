// BigInt operators on both sides of the sizes where the representation or the algorithm changes.
const near = (bits) => [-1n, 0n, 1n].flatMap((step) => [(1n << bits) + step, -(1n << bits) - step]);
const values = [0n, ...[1n, 32n, 63n, 64n, 127n, 128n, 1100n, 1130n, 1164n].flatMap(near), 3n ** 700n, 3n ** 720n - 1n];
const toInteger = (result) => (typeof result === "bigint" ? result : BigInt(parseInt(String(result).replace(/\W/g, "").slice(-9), 36)));
const operators = {
  "+": (a, b) => a + b, "-": (a, b) => a - b, "*": (a, b) => a * b, "/": (a, b) => b && a / b, "%": (a, b) => b && a % b,
  "&": (a, b) => a & b, "|": (a, b) => a | b, "^": (a, b) => a ^ b, "<<": (a, b) => a << b % 131n, ">>": (a, b) => a >> b % 131n,
  "**": (a, b) => a ** (b & 3n), compare: (a, b) => [a < b, a === b, a + b - b === a, a == Number(b), a > String(b)],
  unary: (a) => [-a, ~a, !a, Number(a), BigInt(String(a)), a.toString(36), BigInt.asIntN(64, a), BigInt.asUintN(33, a), ++a, --a],
};
const digest = (results) => results.flat(2).reduce((hash, result) => (hash * 31n + toInteger(result)) % 1000000007n, 0n);
for (const [name, operate] of Object.entries(operators)) {
  console.log(name, digest(values.map((a, i) => values.filter((_, j) => (i + j) % 5 < 2).map((b) => operate(a, b)))));
}
console.log(BigInt(String(7n ** 20000n)) === 7n ** 20000n, new Set([2n ** 128n - 1n, (2n ** 129n - 2n) / 2n]).size);
console.log(10 ** -5, 10 ** 308, 1.05 ** 30, (-1.1) ** -7, 2 ** -1074, 0.1 ** 400, 1e300 ** 3);
