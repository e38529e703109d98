// Stands for any call that the optimizer cannot see into.
//zh 代表任何一个优化器看不到内部的调用。
function progress() {}
%NeverOptimizeFunction(progress);

function total(order) {
  let sum = 0;
  for (let i = 0; i < order.prices.length; i++) {
    sum += order.prices[i];
    progress(); //-
  }
  //+ progress();
  return sum;
}

const prices = [];
for (let price = 0; price < 200; price++) prices.push(price);
const order = { prices };

function repeat(times) {
  let result;
  for (let i = 0; i < times; i++) result = total(order);
  return result;
}
console.log(repeat(20_000));

// The guards are still there, wherever they stand.
//zh 无论守卫被放在哪里，它们都还在。
console.log(total({ prices, gift: true }));
