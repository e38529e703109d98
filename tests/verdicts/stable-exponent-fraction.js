// ** is always compiled for any number.
function target(a,b) { return a**b }
%PrepareFunctionForOptimization(target);
target(2,2);
target(2,2);
%OptimizeFunctionOnNextCall(target);
target(2,2);
console.log(%ActiveTierIsTurbofan(target));
try { target(2,0.5); } catch {}
console.log(%ActiveTierIsTurbofan(target));
