// Cold object literal: a guard fails with "Insufficient type feedback for generic named access".
function target(c) { return c ? typeof {a:c} : 1; }
%PrepareFunctionForOptimization(target);
target(false);
target(false);
%OptimizeFunctionOnNextCall(target);
target(false);
console.log(%ActiveTierIsTurbofan(target));
console.log(target(true));
console.log(%ActiveTierIsTurbofan(target));
