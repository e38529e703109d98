// Property gets null: a guard fails with "wrong map".
function target(o) { try { return o.x; } catch { return -1; } }
%PrepareFunctionForOptimization(target);
target({x:1});
target({x:2});
%OptimizeFunctionOnNextCall(target);
target({x:1});
console.log(%ActiveTierIsTurbofan(target));
console.log(target(null));
console.log(%ActiveTierIsTurbofan(target));
