// In other shape: a guard fails with "wrong map".
function target(o) { return "x" in o; }
%PrepareFunctionForOptimization(target);
target({x:1});
target({x:2});
%OptimizeFunctionOnNextCall(target);
target({x:1});
console.log(%ActiveTierIsTurbofan(target));
console.log(target({y:1}));
console.log(%ActiveTierIsTurbofan(target));
