// An identity comparison checks only its left side.
function target(a,b) { return a===b }
%PrepareFunctionForOptimization(target);
target({},{});
target({},{});
%OptimizeFunctionOnNextCall(target);
target({},{});
console.log(%ActiveTierIsTurbofan(target));
try { target({},2); } catch {}
console.log(%ActiveTierIsTurbofan(target));
