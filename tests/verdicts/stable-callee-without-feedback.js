// A callee that has hardly run is not inlined, so its surprises are its own.
function sq(x){return x*x}
function target(a) { return sq(a) }
%PrepareFunctionForOptimization(target);
target(2);
target(2);
%OptimizeFunctionOnNextCall(target);
target(2);
console.log(%ActiveTierIsTurbofan(target));
try { target(0.5); } catch {}
console.log(%ActiveTierIsTurbofan(target));
