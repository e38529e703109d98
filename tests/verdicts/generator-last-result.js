// The undefined that ends a generator of small integers does not deopt its reader.
function* count(n) { for (let i = 0; i < n; i++) yield i; }
function target(iterator) { return iterator.next().done; }
const iterator = count(3);
%PrepareFunctionForOptimization(target);
target(iterator);
target(iterator);
%OptimizeFunctionOnNextCall(target);
console.log(target(iterator), target(iterator));
console.log(%ActiveTierIsTurbofan(target));
