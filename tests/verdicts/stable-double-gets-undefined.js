// Double gets undefined: the optimized code stays.
function target(a,b) { return a*b; }
%PrepareFunctionForOptimization(target);
target(1.5,2);
target(2.5,3);
%OptimizeFunctionOnNextCall(target);
target(1.5,2);
console.log(%ActiveTierIsTurbofan(target));
console.log(target(undefined,2));
console.log(%ActiveTierIsTurbofan(target));
