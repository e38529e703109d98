// Cold global: the optimized code stays.
var late=1;
function target(c) { return c ? late : 1; }
%PrepareFunctionForOptimization(target);
target(false);
target(false);
%OptimizeFunctionOnNextCall(target);
target(false);
console.log(%ActiveTierIsTurbofan(target));
console.log(target(true));
console.log(%ActiveTierIsTurbofan(target));
