// Literal field gets double: a guard fails with "not a Smi".
function target(v) { return {q:v}.q; }
%PrepareFunctionForOptimization(target);
target(1);
target(2);
%OptimizeFunctionOnNextCall(target);
target(1);
console.log(%ActiveTierIsTurbofan(target));
console.log(target(1.5));
console.log(%ActiveTierIsTurbofan(target));
