// A call that never ran is harmless when its target is unknown.
function f(){return 1}
function target(a) { if(a) return f(); return 0 }
%PrepareFunctionForOptimization(target);
target(false);
target(false);
%OptimizeFunctionOnNextCall(target);
target(false);
console.log(%ActiveTierIsTurbofan(target));
try { target(true); } catch {}
console.log(%ActiveTierIsTurbofan(target));
