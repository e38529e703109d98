// Making another closure of an optimized function is no deopt, and each closure keeps its own variables.
function make(step) {
  return function target(x, midway) {
    midway?.();
    return x + step;
  };
}
function nothing() {}
%NeverOptimizeFunction(nothing);
let second;
const first = make(1);
%PrepareFunctionForOptimization(first);
first(1, nothing);
first(2, () => {});
%OptimizeFunctionOnNextCall(first);
first(3, nothing);
console.log(first(4, () => (second = make(10))));
console.log(second(4, nothing), first(4, nothing));
