// A global that is always given one value deopts on another.
var k=1;
function target(a) { k=a }
%PrepareFunctionForOptimization(target);
target(1);
target(1);
%OptimizeFunctionOnNextCall(target);
target(1);
console.log(%ActiveTierIsTurbofan(target));
try { target(2); } catch {}
console.log(%ActiveTierIsTurbofan(target));
