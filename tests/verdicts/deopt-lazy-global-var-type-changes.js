// Global var type changes: an assumption breaks, and the code is thrown away.
var g=1; g=2;
function target() { return g+1; }
%PrepareFunctionForOptimization(target);
target();
target();
%OptimizeFunctionOnNextCall(target);
target();
console.log(%ActiveTierIsTurbofan(target));
console.log(target((g=1.5,0)));
console.log(%ActiveTierIsTurbofan(target));
