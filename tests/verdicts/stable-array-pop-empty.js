// Array pop empty: the optimized code stays.
function target(a) { return a.pop(); }
%PrepareFunctionForOptimization(target);
target([1,2]);
target([3,4]);
%OptimizeFunctionOnNextCall(target);
target([1,2]);
console.log(%ActiveTierIsTurbofan(target));
console.log(target([1].slice(1)));
console.log(%ActiveTierIsTurbofan(target));
