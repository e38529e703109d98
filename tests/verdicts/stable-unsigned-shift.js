// The result of >>> may exceed a Smi, as long as nothing needs it to be one.
function target(a,b) { return a>>>b }
%PrepareFunctionForOptimization(target);
target(1,0);
target(1,0);
%OptimizeFunctionOnNextCall(target);
target(1,0);
console.log(%ActiveTierIsTurbofan(target));
try { target(-1,0); } catch {}
console.log(%ActiveTierIsTurbofan(target));
