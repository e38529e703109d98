// A call that never ran deopts when its target is a constant.
const f=(x)=>x;
function target(a) { if(a) return f(a); return 0 }
%PrepareFunctionForOptimization(target);
target(false);
target(false);
%OptimizeFunctionOnNextCall(target);
target(false);
console.log(%ActiveTierIsTurbofan(target));
try { target(true); } catch {}
console.log(%ActiveTierIsTurbofan(target));
