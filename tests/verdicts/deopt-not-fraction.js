// Not fraction: a guard fails with "not a Smi".
function target(a) { return ~a; }
%PrepareFunctionForOptimization(target);
target(8);
target(9);
%OptimizeFunctionOnNextCall(target);
target(8);
console.log(%ActiveTierIsTurbofan(target));
console.log(target(1.5));
console.log(%ActiveTierIsTurbofan(target));
