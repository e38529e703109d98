// Negate zero: a guard fails with "minus zero".
function target(a) { return -a; }
%PrepareFunctionForOptimization(target);
target(1);
target(2);
%OptimizeFunctionOnNextCall(target);
target(1);
console.log(%ActiveTierIsTurbofan(target));
console.log(target(0));
console.log(target(5));
console.log(%ActiveTierIsTurbofan(target));
