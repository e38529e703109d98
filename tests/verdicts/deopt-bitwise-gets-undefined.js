// A bitwise operator on numbers deopts on undefined.
function target(a,b) { return a|b }
%PrepareFunctionForOptimization(target);
target(1.5,2);
target(1.5,2);
%OptimizeFunctionOnNextCall(target);
target(1.5,2);
console.log(%ActiveTierIsTurbofan(target));
try { target(undefined,1); } catch {}
console.log(%ActiveTierIsTurbofan(target));
