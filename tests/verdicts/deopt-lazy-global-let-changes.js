// Global let changes: an assumption breaks, and the code is thrown away.
let g=1;
function target() { return g; }
%PrepareFunctionForOptimization(target);
target();
target();
%OptimizeFunctionOnNextCall(target);
target();
console.log(%ActiveTierIsTurbofan(target));
console.log(target((g=2,0)));
console.log(%ActiveTierIsTurbofan(target));
