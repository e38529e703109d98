// Optional chain null: the optimized code stays.
function target(o) { return o?.x; }
%PrepareFunctionForOptimization(target);
target({x:1});
target({x:2});
%OptimizeFunctionOnNextCall(target);
target({x:1});
console.log(%ActiveTierIsTurbofan(target));
console.log(target(null));
console.log(%ActiveTierIsTurbofan(target));
