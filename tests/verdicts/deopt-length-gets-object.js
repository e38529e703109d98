// Length gets object: a guard fails with "wrong map".
function target(a) { return a.length; }
%PrepareFunctionForOptimization(target);
target([1,2]);
target([3,4]);
%OptimizeFunctionOnNextCall(target);
target([1,2]);
console.log(%ActiveTierIsTurbofan(target));
console.log(target({length:1}));
console.log(%ActiveTierIsTurbofan(target));
