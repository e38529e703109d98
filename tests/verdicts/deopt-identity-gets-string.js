// A comparison of objects and null deopts on a string.
function target(a,b) { return a===b }
%PrepareFunctionForOptimization(target);
target({},null);
target({},null);
%OptimizeFunctionOnNextCall(target);
target({},null);
console.log(%ActiveTierIsTurbofan(target));
try { target('a','b'); } catch {}
console.log(%ActiveTierIsTurbofan(target));
