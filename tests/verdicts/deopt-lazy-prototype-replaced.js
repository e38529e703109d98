// Replacing a prototype invalidates code that allocates instances.
function P(){};
%PrepareFunctionForOptimization(P);
function target() { return new P }
%PrepareFunctionForOptimization(target);
target();
target();
%OptimizeFunctionOnNextCall(target);
target();
console.log(%ActiveTierIsTurbofan(target));
try { target(P.prototype={}); } catch {}
console.log(%ActiveTierIsTurbofan(target));
