// An array's shape includes the kind of its elements:
// integers, doubles or anything.
//zh 数组的形状包含其元素类型：整数、浮点数或任意值。
function total(prices) {
  let sum = 0;
  for (let i = 0; i < prices.length; i++) sum += prices[i];
  return sum;
}

const prices = [12, 7, 30, 18, 5];
for (let i = 0; i < 50_000; i++) total(prices);
console.log(total(prices));

// This store is the cause, but the deopt comes later,
// when total looks at the array.
//zh 起因是这次赋值，但去优化要等到 total 再次访问数组时才发生。
prices[2] = "30";
console.log(total(prices));
