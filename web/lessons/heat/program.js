function makeScaler(factor) {
  // Each factor gets new source text, and so a new function. //-
  //zh 每个系数都生成一段新的源码，也就是一个新函数。 //-
  return eval(`(function scale(n) { return n * ${factor}; })`); //-
  //+ // All these closures share one function, and its heat.
  //+ //zh 这些闭包共用同一个函数，也共用它的热度。
  //+ return function scale(n) { return n * factor; };
}

function sumOf(scale, count) {
  let total = 0;
  for (let n = 0; n < count; n++) total += scale(n);
  return total;
}

// 60,000 calls in all, but only 300 for each factor.
//zh 总共调用 60,000 次，但每个系数只有 300 次。
let total = 0;
for (let factor = 1; factor <= 200; factor++) {
  total += sumOf(makeScaler(factor), 300);
}
console.log(total);
