// An integer addition deopts when >>> gives it more than a Smi holds.
function target(a) { return (a>>>0)+1 }
%PrepareFunctionForOptimization(target);
target(1);
target(1);
%OptimizeFunctionOnNextCall(target);
target(1);
console.log(%ActiveTierIsTurbofan(target));
try { target(-1); } catch {}
console.log(%ActiveTierIsTurbofan(target));
