// Counts the steps of the Collatz sequence from n down to 1.
//zh 计算考拉兹序列从 n 降到 1 需要多少步。
function steps(n) {
  let count = 0;
  while (n !== 1) {
    n = n & 1 ? 3 * n + 1 : n >> 1;
    count++;
  }
  return count;
}

function longest(limit) {
  let most = 0;
  for (let n = 1; n < limit; n++) most = Math.max(most, steps(n));
  return most;
}
console.log("longest:", longest(30_000));
