// Testing a negative number for evenness makes -0 on the way.
function target(a) { return a%2===0 }
%PrepareFunctionForOptimization(target);
target(5);
target(5);
%OptimizeFunctionOnNextCall(target);
target(5);
console.log(%ActiveTierIsTurbofan(target));
try { target(-4); } catch {}
console.log(%ActiveTierIsTurbofan(target));
