// The sum of the squares below count, modulo a prime.
//zh 小于 count 的各数的平方和，对一个质数取模。
function checksum(count) {
  let sum = 0n; //-
  for (let i = 0n; i < count; i++) { //-
    sum = (sum + i * i) % 1_000_003n; //-
  } //-
  //+ // Nothing here passes 2 ** 53, so numbers are exact.
  //+ //zh 这里的值都不超过 2 ** 53，所以用 number 也是精确的。
  //+ let sum = 0;
  //+ for (let i = 0; i < count; i++) {
  //+   sum = (sum + i * i) % 1_000_003;
  //+ }
  return Number(sum);
}

for (let i = 0; i < 300; i++) checksum(1000);
console.log(checksum(1000));

// Beyond 2 ** 53 only a BigInt is exact.
//zh 超过 2 ** 53 之后，只有 BigInt 是精确的。
console.log(2 ** 53 + 1, 2n ** 53n + 1n);
