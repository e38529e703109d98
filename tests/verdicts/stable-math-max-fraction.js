// Math max fraction: the optimized code stays.
function target(a,b) { return Math.max(a,b); }
%PrepareFunctionForOptimization(target);
target(1,2);
target(3,1);
%OptimizeFunctionOnNextCall(target);
target(1,2);
console.log(%ActiveTierIsTurbofan(target));
console.log(target(1.5,2));
console.log(%ActiveTierIsTurbofan(target));
