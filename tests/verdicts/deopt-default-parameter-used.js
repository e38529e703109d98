// Default parameter used: a guard fails with "Insufficient type feedback for binary operation".
function target(a,b=a+1) { return b; }
%PrepareFunctionForOptimization(target);
target(1,2);
target(3,4);
%OptimizeFunctionOnNextCall(target);
target(1,2);
console.log(%ActiveTierIsTurbofan(target));
console.log(target(5));
console.log(%ActiveTierIsTurbofan(target));
