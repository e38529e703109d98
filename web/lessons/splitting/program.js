// Every list in the program goes through this one site.
//zh 程序里的每个列表都要经过这一个访问点。
function totalCost(items) {
  let total = 0;
  for (let i = 0; i < items.length; i++) total += items[i].cost;
  return total;
}
//+ // The same code again, with a cache of its own.
//+ //zh 同样的代码再写一遍，它就有了自己的缓存。
//+ function totalFare(trips) {
//+   let total = 0;
//+   for (let i = 0; i < trips.length; i++) total += trips[i].cost;
//+   return total;
//+ }

// Small lists of other things, summed now and then.
//zh 其他东西的小列表，偶尔求一次和。
const others = [{ rent: 1 }, { food: 1 }, { tax: 1 }, { gift: 1 }]
  .map((item) => [Object.assign(item, { cost: 5 })]);
for (let i = 0; i < 20; i++) others.forEach(totalCost);

// The hot list, all of one shape.
//zh 热点列表，里面只有一种形状。
const trips = [];
for (let km = 0; km < 100; km++) trips.push({ km, cost: 2 * km });

function repeat(times) {
  let result;
  for (let i = 0; i < times; i++) result = totalCost(trips); //-
  //+ for (let i = 0; i < times; i++) result = totalFare(trips);
  return result;
}
console.log(repeat(50_000));
