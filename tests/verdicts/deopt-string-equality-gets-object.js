// A comparison of string literals deopts on an object.
function target(a,b) { return a===b }
%PrepareFunctionForOptimization(target);
target('a','b');
target('a','b');
%OptimizeFunctionOnNextCall(target);
target('a','b');
console.log(%ActiveTierIsTurbofan(target));
try { target({},'a'); } catch {}
console.log(%ActiveTierIsTurbofan(target));
