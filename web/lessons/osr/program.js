// Called once, so there is no next call to optimize.
//zh 只调用一次，所以没有“下一次调用”可供优化。
function countPrimes(limit) {
  const crossed = new Uint8Array(limit);
  let count = 0;
  for (let n = 2; n < limit; n++) {
    if (crossed[n]) continue;
    count++;
    for (let k = 2 * n; k < limit; k += n) crossed[k] = 1;
  }
  return count;
}

console.log(countPrimes(2_000_000));
