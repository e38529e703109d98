// An index that is a fraction deopts.
function target(a,b) { return a[b] }
%PrepareFunctionForOptimization(target);
target([1,2],0);
target([1,2],0);
%OptimizeFunctionOnNextCall(target);
target([1,2],0);
console.log(%ActiveTierIsTurbofan(target));
try { target([1,2],0.5); } catch {}
console.log(%ActiveTierIsTurbofan(target));
