// Property gets string: a guard fails with "wrong map".
function target(o) { return o.x; }
%PrepareFunctionForOptimization(target);
target({x:1});
target({x:2});
%OptimizeFunctionOnNextCall(target);
target({x:1});
console.log(%ActiveTierIsTurbofan(target));
console.log(target("s"));
console.log(%ActiveTierIsTurbofan(target));
