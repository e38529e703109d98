// Subtract overflow: a guard fails with "overflow".
function target(a,b) { return a-b; }
%PrepareFunctionForOptimization(target);
target(1,2);
target(3,1);
%OptimizeFunctionOnNextCall(target);
target(1,2);
console.log(%ActiveTierIsTurbofan(target));
console.log(target(-2147483648,1));
console.log(%ActiveTierIsTurbofan(target));
