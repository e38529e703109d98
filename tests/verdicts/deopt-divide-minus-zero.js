// Divide minus zero: a guard fails with "minus zero".
function target(a,b) { return a/b; }
%PrepareFunctionForOptimization(target);
target(8,2);
target(9,3);
%OptimizeFunctionOnNextCall(target);
target(8,2);
console.log(%ActiveTierIsTurbofan(target));
console.log(target(0,-3));
console.log(%ActiveTierIsTurbofan(target));
