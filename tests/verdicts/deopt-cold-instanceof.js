// instanceof has feedback too.
class A{}
function target(a,b) { if(a) return b instanceof A; return 0 }
%PrepareFunctionForOptimization(target);
target(false,1);
target(false,1);
%OptimizeFunctionOnNextCall(target);
target(false,1);
console.log(%ActiveTierIsTurbofan(target));
try { target(true,1); } catch {}
console.log(%ActiveTierIsTurbofan(target));
