// Keyed store other key: a guard fails with "wrong name".
function target(o,k) { o[k]=2; return 1; }
%PrepareFunctionForOptimization(target);
target({a:1,b:1},"a");
target({a:1,b:1},"a");
%OptimizeFunctionOnNextCall(target);
target({a:1,b:1},"a");
console.log(%ActiveTierIsTurbofan(target));
console.log(target({a:1,b:1},"b"));
console.log(%ActiveTierIsTurbofan(target));
