// Math round minus zero: the optimized code stays.
function target(a) { return Math.round(a)+1; }
%PrepareFunctionForOptimization(target);
target(1.2);
target(2.7);
%OptimizeFunctionOnNextCall(target);
target(1.2);
console.log(%ActiveTierIsTurbofan(target));
console.log(target(-0.2));
console.log(%ActiveTierIsTurbofan(target));
