// Cold keyed: a guard fails with "Insufficient type feedback for generic keyed access".
function target(a,c) { return c ? a[0] : 1; }
%PrepareFunctionForOptimization(target);
target([1],false);
target([1],false);
%OptimizeFunctionOnNextCall(target);
target([1],false);
console.log(%ActiveTierIsTurbofan(target));
console.log(target([1],true));
console.log(%ActiveTierIsTurbofan(target));
